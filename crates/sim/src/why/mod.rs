//! Typed answers to "why?", for the UI to word. Each is read from the engine's state, its recorded events, or its own
//! rules of dispatch. An answer may search a whole backlog, so ask when the picture changes, not on every frame.

mod client;
mod counters;
mod message;
mod notes;
mod selector;

use glassmq_core::selector::Outcome;
use glassmq_core::view::Obstacle;
use glassmq_core::{CopyCause, Destination, DispatchReason, DurableName, Envelope, Millis, Mismatch, RetryCause};

use crate::picture::{ClientState, DeadLetterCause};
use crate::{Entry, Loss, Name};

/// All about one copy of a message.
#[derive(Clone, Debug, PartialEq)]
pub struct Story {
    /// The copy as it is now, or was last.
    pub envelope: Envelope,
    pub why: Why,
    /// Why the broker chose the consumer that has it or had it last.
    pub dispatch: Option<(Name, DispatchReason)>,
    /// What is surprising about it.
    pub notes: Vec<Note>,
    /// What the log holds about this number, for all of its copies, with the calls and faults that moved it on.
    pub journey: Vec<Entry>,
    /// The journey without the steps of its fellow copies. A dead letter keeps them all.
    pub steps: Vec<Entry>,
    /// False if the journey began before a reload, or further back than the log keeps.
    pub complete: bool,
}

/// Where a message is and why. The doc comments also say what would change that.
#[derive(Clone, Debug, PartialEq)]
pub enum Why {
    /// On the wire to the broker, or in a `failover:` client until there is one.
    Sending {
        client: Name,
    },
    /// Flow control holds it, until consumers make room or the limit is raised.
    Blocked {
        client: Name,
        memory: Memory,
    },
    /// Nobody can see it until the client commits; a rollback or close discards it.
    Uncommitted {
        client: Name,
    },
    /// The broker has taken it, and holds it until its row is written.
    BeingStored,
    Scheduled {
        due: Millis,
    },
    /// It waits for a consumer of its queue. `namesake` listens to a topic of the same name, which is unrelated.
    NoConsumer {
        queue: Destination,
        namesake: Option<Name>,
    },
    /// It waits on its queue, for these reasons. A consumer that is not listed would take it in its turn.
    Waiting {
        queue: Destination,
        hindrances: Vec<Hindrance>,
    },
    /// It waits in a subscription: until the subscriber is back if offline, or else has room in its prefetch window.
    InSubscription {
        client: Option<Name>,
        durable: Option<DurableName>,
        online: bool,
    },
    /// On the wire to a consumer.
    Dispatching {
        client: Name,
    },
    /// In a consumer's prefetch buffer, out of other consumers' reach until this one closes.
    Prefetched {
        client: Name,
        hold: Hold,
    },
    InHand {
        client: Name,
        until: Millis,
    },
    /// Handed over, and waiting for a commit or an acknowledge; a rollback, recover or close brings it again.
    /// With `threw`, its work failed, and the next acknowledge or commit will take it along all the same.
    Unacknowledged {
        client: Name,
        transacted: bool,
        threw: bool,
    },
    /// The client itself will hand it over again, so the broker offers it to nobody else. If `blocking`, the client's
    /// other messages wait behind it. It is given up after `failures_left` more failures; `None` is never.
    Retrying {
        client: Name,
        cause: RetryCause,
        due: Millis,
        blocking: bool,
        failures_left: Option<u32>,
    },
    /// It is only a row in the store, until a broker starts.
    NoMaster,
    /// The work on it was done this many times, the last by `client`.
    Done {
        client: Name,
        times: u32,
    },
    /// Its work is done, but this topic subscriber is in dups-ok mode, and acknowledges in batches.
    AcknowledgementPutOff {
        client: Name,
    },
    /// Its work had been done before, so this idempotent consumer let it go.
    Skipped {
        client: Name,
    },
    /// It is gone, for this reason. `client` is the subscriber or consumer concerned.
    Lost {
        loss: Loss,
        client: Option<Name>,
    },
    /// The broker replaced it with copies, which have keys of their own.
    Copied(CopyCause),
}

/// What keeps a waiting message from one consumer.
#[derive(Clone, Debug, PartialEq)]
pub struct Hindrance {
    pub client: Name,
    pub obstacle: Obstacle,
    /// The name of the exclusive consumer or group owner that the obstacle refers to.
    pub owner: Option<Name>,
}

/// Why a consumer is not taking the next message from its prefetch buffer.
#[derive(Clone, Debug, PartialEq)]
pub enum Hold {
    /// Its connection is not started.
    NotStarted,
    /// It was closed inside a transaction, and keeps its messages until that ends.
    Lingering,
    /// It delivers nothing until the retry of this message.
    BehindRetry { message: u64, due: Millis },
    /// It is working on this message.
    Busy { message: u64 },
    /// A session runs one listener at a time, and this client's is running.
    SessionBusy { client: Name },
    /// Nobody has called `receive`.
    NotAsked,
    /// Nothing holds it: it is about to.
    None,
}

/// The limit that blocks a producer.
#[derive(Clone, Debug, PartialEq)]
pub struct Memory {
    /// Set if the limit is this destination's own, from a policy; otherwise it is the broker's.
    pub destination: Option<Destination>,
    pub used: usize,
    pub limit: usize,
}

/// Something about a message that learners do not expect.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// It is a dead letter, from this destination.
    DeadLetter { from: Destination, cause: DeadLetterCause },
    /// The redelivery limit is judged by the newest message of a transaction, and this many went together.
    DeadWithItsBatch { size: usize },
    /// It arrived over the limit, as each close without an ack counts, and this consumer never handed it over.
    DeadUnseen { client: Name },
    /// It was dispatched when this consumer was the only one. Consumers share only what comes after both exist.
    TakenBeforeOthersCame { client: Name },
    /// Persistent and non-persistent messages wait in separate lines, and this later one went first.
    OvertakenInMixedBacklog { by: u64 },
    /// Its topic dropped it, while this consumer reads a queue of the same name, which is unrelated.
    QueueOfSameName { client: Name },
    /// It is not persistent, yet an offline durable subscription keeps it, until the broker stops.
    KeptInMemoryOnly,
    /// It counts as redelivered, though the consumer that went away never handed it over.
    MarkedUnseen { client: Name, crashed: bool },
    /// This consumer handed it over and closed, yet it does not count as redelivered.
    SeenButUnmarked { client: Name },
    /// The broker does not count a client's own retries, so the count fell when it changed consumer.
    DeliveryCountFell { from: u32, to: u32 },
    /// It had been delivered, but the store does not keep that, so after the restart it looks new.
    RedeliveredForgotten,
    /// Nobody called commit: browsing a queue to its end commits the session.
    CommittedByBrowsing { client: Name },
    /// It has expired, but stays until something looks at it.
    ExpiredUnnoticed { since: Millis },
    /// Its priority changes nothing without the `prioritized` policy or client-side priority.
    PriorityIgnored,
    /// This message of lower priority was already prefetched, and stayed ahead of it.
    PriorityTooLate { behind: u64 },
    /// It asked for a delay, but the broker has no scheduler.
    ScheduleIgnored,
    /// A wildcard such as `price.>` matches `price` itself.
    WildcardMatchesParent { client: Name },
    /// Its transaction was open at a failover, and the client sent it again to the new master.
    ReplayedAfterFailover,
    /// It had been received in a transaction that was open at a failover, so this client's commit failed.
    RolledBackByFailover { client: Name },
}

/// Why a client is doing nothing, or less than expected.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    NotOpen(ClientState),
    /// A producer is blocked by flow control.
    FlowControl(Memory),
    /// This many sends wait for the client's commit. It may be the client asked about, or one that sends to it.
    Uncommitted {
        client: Name,
        count: usize,
    },
    /// A producer waits for Send, or a browser for Browse.
    NotAsked,
    /// It waits for the broker to answer a call.
    Calling,
    /// A producer's next steady send is due then.
    NextSend {
        due: Millis,
    },
    /// A consumer does not take messages now. It has `buffered` of them in its prefetch buffer.
    Held {
        hold: Hold,
        buffered: usize,
    },
    /// It holds more unacknowledged and buffered messages than its prefetch: receiving reopens the window.
    BeyondPrefetch {
        held: usize,
        prefetch: u32,
    },
    /// Its queue has this message waiting, but will not give it to this consumer.
    Hindered {
        message: u64,
        hindrance: Hindrance,
    },
    /// Another consumer of its queue has this many in its buffer or waiting to retry.
    PrefetchedBy {
        client: Name,
        count: usize,
        hold: Hold,
    },
    /// Its queue gave this message to another consumer, and not by mere round robin.
    OtherChosen {
        client: Name,
        message: u64,
        reason: DispatchReason,
    },
    /// Its topic did not give it this message.
    NotMatched {
        message: u64,
        mismatch: Mismatch,
    },
    /// Its topic had this many messages while it was not subscribed.
    SubscribedTooLate {
        missed: usize,
    },
    /// The scheduler holds a message for its destination.
    Scheduled {
        due: Millis,
    },
    /// This producer sends to a topic where it reads a queue of the same name, or the other way round.
    Namesake {
        producer: Name,
        destination: Destination,
    },
    /// There is nothing for it.
    NoMessages,
}

/// What is surprising about a destination's counters or rows.
#[derive(Clone, Debug, PartialEq)]
pub enum CounterNote {
    /// The master has no such destination: it is made on first use, and an empty one is forgotten at a restart.
    Absent,
    /// The counters began again when a broker started then.
    ResetAtRestart { at: Millis },
    /// This many came from the store, which does not count as enqueued. So dequeued can exceed enqueued.
    RecoveredNotEnqueued { count: u64 },
    /// Pending includes this many that are out with consumers.
    PendingIncludesDispatched { count: usize },
    /// Pending includes at least this many that have expired, unnoticed.
    PendingIncludesExpired { count: usize },
    /// Dequeued includes this many that expired.
    DequeuedIncludesExpired { count: usize },
    /// A topic counts a dequeue for each subscriber.
    DequeuedPerSubscriber { subscribers: usize },
    /// Dequeued includes this many rollbacks on a durable subscription.
    DequeuedIncludesRollbacks { count: usize },
    /// Consumers includes this many durable subscriptions that are offline.
    ConsumersIncludeOffline { count: usize },
    /// This many rows remain of topic messages that no subscription still needs, until the store's clean-up.
    RowsOutliveAcknowledgement { rows: usize },
}

/// What one consumer's selector makes of a message.
#[derive(Clone, Debug, PartialEq)]
pub struct SelectorReading {
    pub client: Name,
    pub selects: bool,
    /// The whole selector, and then each sub-expression that is not a literal, in the order written.
    pub parts: Vec<SelectorPart>,
    pub notes: Vec<SelectorNote>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SelectorPart {
    pub text: String,
    /// 0 for the whole selector, 1 for its operands, and so on.
    pub depth: usize,
    /// It names a property or a header, so null means missing. Of any other part null means unknown.
    pub is_property: bool,
    pub outcome: Outcome,
}

/// A rule of ActiveMQ's selectors that learners do not expect, and that a reading touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectorNote {
    /// `NOT n = 2` means `(NOT n) = 2`.
    NotBindsTightly,
    /// A missing property makes a comparison unknown, except on the right of `=` and `<>`.
    Missing,
    /// `n = 5` selects a byte or a short, and `5 = n` does not.
    SmallNumber,
    /// The string `'5'` is not the number 5.
    NumberAsString,
    /// `7 / 2` is 3.5.
    DivisionIsExact,
}
