//! Where everything is now, as plain data in the user's terms.

use std::rc::Rc;

use glassmq_core::view::{BrokerStatus, Stats};
use glassmq_core::{Destination, DurableName, Envelope, JmsError, Millis, RetryCause};

use crate::{BrokerName, Loss, Name, Tally, Verb};

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub now: Millis,
    /// In the scene's order. Their settings are in [`crate::Sim::scene`], at the same index.
    pub producers: Vec<ProducerCard>,
    pub consumers: Vec<ConsumerCard>,
    pub brokers: Vec<BrokerCard>,
    /// Sorted. These are also the rows of the console table.
    pub destinations: Vec<DestinationCard>,
    pub subscriptions: Vec<SubscriptionCard>,
    /// Sends that wait in the broker for a commit.
    pub transactions: Vec<TransactionCard>,
    /// What the scheduler holds, soonest first. Each chip is noted as `Due`.
    pub scheduled: Chips,
    /// Markers for messages that are gone, newest first. Each chip is noted as `Dropped`.
    pub dropped: Chips,
    pub wire: Vec<OnWire>,
    pub store: StoreCard,
    pub memory_used: usize,
    pub memory_limit: usize,
    /// An edit changed the policy of a destination that exists, which keeps its old one until a restart.
    pub policies_await_restart: bool,
    /// Why the broker refused the latest action, such as deleting a queue that has consumers.
    pub refusal: Option<JmsError>,
    pub tally: Tally,
}

/// Unique within a picture, and the same for a chip from place to place. A key that is new in a picture, such as a
/// subscriber's copy, came from wherever a chip of the same `message` was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChipKey {
    /// The number on the chip.
    pub message: u64,
    /// Tells apart the copies that subscriptions, virtual topics and composites get.
    pub copy: u32,
    /// 0 for the message itself. Above 0 for its traces: out and unacknowledged on its queue, or an earlier "done".
    pub echo: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chip {
    pub key: ChipKey,
    /// Headers, body and delivery count.
    pub envelope: Envelope,
    pub note: ChipNote,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChipNote {
    None,
    /// When the scheduler will send it.
    Due(Millis),
    DeadLetter(DeadLetterCause),
    Dropped(Loss),
    /// In `done`: this was not the first time.
    DoneAgain,
    /// In `done`: an idempotent consumer skipped it.
    Skipped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadLetterCause {
    Expired,
    /// It used up its redeliveries.
    Poison,
    Duplicate,
}

/// The messages in one place: how many, and the first few in the order they will leave.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chips {
    pub len: usize,
    pub first: Vec<Chip>,
}

/// A stretch of virtual time, for drawing an arc.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub since: Millis,
    pub until: Millis,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ClientState {
    /// It is making its connection, session and so on.
    Opening,
    /// Connected to this broker.
    Open(BrokerName),
    /// A `failover:` client that waits for a master.
    Reconnecting,
    /// It is finishing the message in hand, or its close has not returned.
    Closing,
    Closed,
    Crashed,
    /// It could not open, or lost its broker.
    Failed(JmsError),
}

/// What producers and consumers have in common.
#[derive(Clone, Debug, PartialEq)]
pub struct ClientCard {
    pub name: Name,
    pub destination: Destination,
    pub state: ClientState,
    /// Its session is transacted, be it its own or shared.
    pub transacted: bool,
    /// A send that flow control holds.
    pub blocked: Chips,
    /// The buttons that make sense now.
    pub actions: Vec<Verb>,
    /// How many lines its console has ever had, to tell when to read it again.
    pub lines: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProducerCard {
    pub client: ClientCard,
    /// Its steady rate is on.
    pub running: bool,
    /// Messages that it was asked for and has yet to send.
    pub unsent: u64,
    /// The temporary queue of a producer that makes requests.
    pub reply_queue: Option<Destination>,
    /// Newest first.
    pub replies: Chips,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ConsumerCard {
    pub client: ClientCard,
    /// Its connection is started.
    pub started: bool,
    /// The prefetch in force, while it is subscribed.
    pub prefetch: Option<u32>,
    pub buffer: Chips,
    /// The message that it is working on, and for how long.
    pub in_hand: Option<(Chip, Span)>,
    /// Handed over and not acknowledged or committed, apart from the one in hand.
    pub unacknowledged: Chips,
    pub retries: Vec<RetryCard>,
    /// The work that it has done, newest first. A message shows here once it has left `unacknowledged`.
    pub done: Chips,
    /// What a browser saw last time.
    pub browsed: Chips,
    /// It is blocked in `receive`: since when, and until when if there is a timeout.
    pub receiving: Option<(Millis, Option<Millis>)>,
    /// [`Verb::CrashBeforeWork`] or [`Verb::CrashBeforeAck`], if it is set to crash.
    pub armed: Option<Verb>,
    /// It was closed inside a shared transaction, and keeps its messages until that ends.
    pub lingering: bool,
}

/// Messages that the client will hand over again.
#[derive(Clone, Debug, PartialEq)]
pub struct RetryCard {
    pub messages: Chips,
    pub cause: RetryCause,
    pub wait: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BrokerCard {
    pub name: BrokerName,
    pub status: BrokerStatus,
    pub actions: Vec<Verb>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DestinationCard {
    pub destination: Destination,
    /// The scene lists it under `queues` or `topics`.
    pub declared: bool,
    /// The console's counters. `None` if the scene names it but no master has it.
    pub stats: Option<Stats>,
    /// A queue's messages that no consumer has. A topic's are in its subscriptions.
    pub waiting: Chips,
    /// A queue's messages that are out with a consumer, unacknowledged.
    pub dispatched: Chips,
    /// A queue's consumers, the one whose turn is next first.
    pub rotation: Vec<Name>,
    pub exclusive_consumer: Option<Name>,
    /// Each group id with its owner.
    pub groups: Vec<(Rc<str>, Name)>,
    pub last_image: Option<Chip>,
    pub actions: Vec<Verb>,
}

/// A subscription to a topic.
#[derive(Clone, Debug, PartialEq)]
pub struct SubscriptionCard {
    /// What it subscribed to, which may be a wildcard.
    pub destination: Destination,
    /// The client that has it or, if it is offline, whose settings name it.
    pub client: Option<Name>,
    pub durable: Option<DurableName>,
    pub online: bool,
    pub selector: Option<Rc<str>>,
    pub waiting: Chips,
    pub dispatched: Chips,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TransactionCard {
    /// The client whose session it is.
    pub client: Name,
    pub sends: Chips,
}

/// Something on its way between a client and the broker. Only `Dispatch` travels towards the client.
#[derive(Clone, Debug, PartialEq)]
pub struct OnWire {
    pub client: Name,
    pub cargo: Cargo,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cargo {
    Send(Chip),
    Dispatch(Chip),
    /// The number of the last message that it covers.
    Ack(u64),
    Commit,
    Rollback,
}

/// The rows themselves come from [`crate::Sim::store_rows`].
#[derive(Clone, Debug, PartialEq)]
pub struct StoreCard {
    /// Of every kind: messages, durable subscriptions and scheduled jobs.
    pub rows: usize,
    pub locked_by: Option<BrokerName>,
    pub next_write_fails: bool,
}
