//! What happened and why, recorded where each decision is made.

use std::rc::Rc;

use crate::view::{BrokerStatus, ConnectionState};
use crate::{
    BrokerIndex, ConnectionId, ConsumerId, Destination, DurableName, Envelope, Message, Millis, ProducerId, SessionId,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub at: Millis,
    pub kind: EventKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    /// One step in the journey of a message. The envelope is the copy concerned, as it was then.
    Message(Envelope, Fate),
    Committed(SessionId),
    RolledBack(SessionId, RollbackCause),
    Broker(BrokerIndex, BrokerStatus),
    Connection(ConnectionId, ConnectionState),
    DestinationCreated(Destination),
    DestinationRemoved(Destination),
    /// The broker began to serve a consumer.
    Subscribed(ConsumerId, Destination),
    Unsubscribed(ConsumerId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    Sent(ProducerId),
    /// Flow control holds the send until there is room.
    Blocked(ProducerId),
    HeldInTransaction(SessionId),
    Scheduled {
        due: Millis,
    },
    /// It asked for a delay, but the broker has no scheduler.
    ScheduleIgnored,
    /// This is a copy that the broker made of the given message.
    Copied(Rc<Message>, CopyCause),
    /// Its destination took it. `stored` tells whether it got a row.
    Enqueued {
        stored: bool,
    },
    /// A broker that was starting found its row.
    Recovered,
    /// A topic put it in line for one subscription.
    Matched(Subscriber),
    /// A topic did not give it to one subscription.
    NotMatched(Subscriber, Mismatch),
    Dispatched(ConsumerId, DispatchReason),
    /// It reached the consumer's prefetch buffer.
    Buffered(ConsumerId),
    /// The application got it.
    Delivered(ConsumerId),
    /// The broker let go of it for this consumer, which is done with it.
    Acknowledged(ConsumerId),
    /// The client itself will hand it over again.
    Retrying {
        consumer: ConsumerId,
        due: Millis,
        cause: RetryCause,
    },
    /// The client emptied its buffer because its broker went away.
    Unbuffered(ConsumerId),
    /// Its consumer went away without acknowledging it. `marked` tells whether it now counts as redelivered.
    Returned {
        consumer: ConsumerId,
        crashed: bool,
        marked: bool,
    },
    DeadLettered {
        to: Destination,
        cause: DeathCause,
    },
    /// This copy is gone. `subscriber` is set if it was one subscription's copy of a topic message.
    Dropped {
        reason: DropReason,
        subscriber: Option<Subscriber>,
    },
}

/// One subscription to a topic.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subscriber {
    Plain(ConsumerId),
    Durable(DurableName),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyCause {
    Composite,
    VirtualTopic,
    /// The scheduler fired. If the job repeats, each firing is a message with a number of its own.
    Schedule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    Selector,
    NoLocal,
    /// Its selector threw, as `n * 2` does for a string.
    SelectorFault,
    /// The selector of a subscription before it threw, which ends a topic's fan-out.
    EarlierFault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DispatchReason {
    OnlyConsumer,
    /// Round robin.
    ItsTurn,
    /// Those ahead of it in the rotation had no room or did not want the message.
    OthersPassed,
    HigherPriority,
    StrictOrder,
    Exclusive,
    NewGroup,
    GroupOwner,
    /// It has prefetch 0, and asked.
    Pulled,
    /// Every subscriber to a topic gets a copy.
    Subscribed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RetryCause {
    Rollback,
    Recover,
    ListenerThrew,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollbackCause {
    Asked,
    SessionClosed,
    ConnectionLost,
    /// The commit failed, because a failover had put the transaction in doubt.
    Failover,
    /// The commit failed, because the broker had refused one of its sends or acknowledgements.
    Failed,
}

/// Why a message is given up on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeathCause {
    Expired,
    /// It used up the consumer's `max_redeliveries`.
    Poison {
        consumer: ConsumerId,
        limit: u32,
    },
    /// After a failover it reached a second consumer of a connection that had already been given it.
    Duplicate {
        consumer: ConsumerId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DropReason {
    /// The topic had no subscription that wanted it.
    NoSubscriber,
    /// The transaction that sent it did not commit.
    RolledBack(RollbackCause),
    /// It would have been a dead letter, but for the given rule.
    NotDeadLettered(DeathCause, DeadLetterRule),
    /// A plain subscriber went away, and its subscription with it.
    SubscriberLeft,
    /// Its durable subscription was removed, or began afresh with another topic or selector.
    Unsubscribed,
    /// It is not persistent, and its durable subscription has not been online since the broker started.
    NotYetResumed,
    /// It was only in the memory of a broker that stopped.
    BrokerStopped,
    /// It was on its way to the broker when the connection went.
    ConnectionLost,
    /// The broker refused it: its temporary destination no longer exists, or its schedule is not allowed.
    Refused,
    Purged,
    DestinationDeleted,
    /// The destination, or the client, had already seen this message.
    Duplicate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadLetterRule {
    NonPersistent,
    PolicyDiscardsExpired,
    PlainSubscriber,
    /// Another copy is a dead letter already, or this one is.
    AlreadyDead,
}
