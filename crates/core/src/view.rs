//! Plain data about where everything is now.

use std::rc::Rc;

use crate::{
    BrokerIndex, ConnectionId, ConsumerId, Destination, Envelope, Millis, Policy, ProducerId, RetryCause, SessionId,
    Subscriber,
};

/// The counters of ActiveMQ's web console.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub consumers: u64,
    /// Always 0 for a topic.
    pub pending: u64,
    pub enqueued: u64,
    pub dequeued: u64,
}

/// The messages in one place: how many there are, and the first of them in the order they will leave.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pile {
    pub len: usize,
    pub first: Vec<Envelope>,
}

impl Pile {
    pub(crate) fn new<'a>(len: usize, envelopes: impl Iterator<Item = &'a Envelope>, limit: usize) -> Self {
        Self { len, first: envelopes.take(limit.min(len)).cloned().collect() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub brokers: Vec<BrokerStatus>,
    /// This and the next five fields describe the master, and are empty while there is none.
    pub destinations: Vec<DestinationView>,
    pub subscriptions: Vec<SubscriptionView>,
    pub transactions: Vec<TransactionView>,
    pub scheduled: Scheduled,
    pub blocked: Vec<BlockedSend>,
    pub memory_used: usize,
    pub connections: Vec<ConnectionView>,
    pub consumers: Vec<ConsumerView>,
    pub in_flight: Vec<InFlight>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrokerStatus {
    /// It holds the store's lock.
    Master,
    Standby,
    Stopped,
    Killed,
    /// A write failed, so it shut down.
    StoreFailed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DestinationView {
    pub destination: Destination,
    pub stats: Stats,
    /// The one in force, which is the one it was made with.
    pub policy: Policy,
    /// A queue's messages that no consumer has. A topic's are in its subscriptions.
    pub waiting: Pile,
    /// A queue's messages that are out with a consumer, unacknowledged.
    pub dispatched: Pile,
    /// A queue's consumers, the one whose turn is next first.
    pub rotation: Vec<ConsumerId>,
    pub exclusive_consumer: Option<ConsumerId>,
    pub groups: Vec<(Rc<str>, ConsumerId)>,
    pub last_image: Option<Envelope>,
    pub memory_used: usize,
}

/// A subscription to a topic.
#[derive(Clone, Debug, PartialEq)]
pub struct SubscriptionView {
    pub subscriber: Subscriber,
    pub destination: Destination,
    pub selector: Option<Rc<str>>,
    /// `None` while a durable subscription is offline.
    pub consumer: Option<ConsumerId>,
    pub waiting: Pile,
    pub dispatched: Pile,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TransactionView {
    pub session: SessionId,
    pub sends: Pile,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scheduled {
    pub len: usize,
    /// The soonest, each with its due time.
    pub first: Vec<(Envelope, Millis)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BlockedSend {
    pub producer: ProducerId,
    pub envelope: Envelope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConnectionState {
    Connected(BrokerIndex),
    /// A `failover:` connection that waits for a master.
    Reconnecting,
    /// Its broker went away for good. Only `close` is left to call.
    Failed,
    Closed,
    Crashed,
}

/// Closed and crashed connections are not listed.
#[derive(Clone, Debug, PartialEq)]
pub struct ConnectionView {
    pub id: ConnectionId,
    pub state: ConnectionState,
    pub started: bool,
}

/// A consumer as its own client sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct ConsumerView {
    pub id: ConsumerId,
    pub prefetch: u32,
    pub buffer: Pile,
    /// Handed to the application and not yet acknowledged, oldest first. One in a running listener is among them.
    pub unacknowledged: Pile,
    /// Messages that the client will hand over again. They are not in `buffer`.
    pub retries: Vec<Retry>,
    /// It was closed inside a transaction, so it stays until that ends.
    pub closing: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Retry {
    pub messages: Pile,
    pub cause: RetryCause,
    pub since: Millis,
    pub due: Millis,
}

/// Something on its way between a client and the broker.
#[derive(Clone, Debug, PartialEq)]
pub enum InFlight {
    Send(ProducerId, Envelope),
    Dispatch(ConsumerId, Envelope),
    /// The last message that an acknowledgement covers.
    Ack(ConsumerId, Envelope),
    Commit(SessionId),
    Rollback(SessionId),
}

/// Why a queue gives a waiting message to no consumer, or not to a certain one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The queue has not paged it in: its page is full of other messages.
    BeyondPage {
        page_size: usize,
    },
    /// The consumer's prefetch window is full.
    WindowFull,
    /// The consumer has prefetch 0 and has not asked.
    NotPulling,
    Selector,
    /// The consumer's selector throws on it, which ends the round of dispatch for those behind it too.
    SelectorFault,
    /// A selector threw while its page was being dispatched. ActiveMQ then forgets the page until a restart.
    Stranded,
    ExclusiveConsumer(ConsumerId),
    GroupOwner(ConsumerId),
}
