//! What clients and the broker say to each other: the part of OpenWire that decides behaviour.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::selector::Selector;
use crate::*;

/// A dispatched message, with the broker's own count of when it arrived.
#[derive(Clone)]
pub(crate) struct Parcel {
    pub envelope: Envelope,
    pub sequence: u64,
    /// The envelope's count as it came, before the client added its own redeliveries.
    pub redeliveries_at_dispatch: u32,
}

#[derive(Clone)]
pub(crate) struct ConsumerInfo {
    pub id: ConsumerId,
    pub session: SessionId,
    pub connection: ConnectionId,
    pub destination: Destination,
    pub selector: Option<Rc<Selector>>,
    pub durable: Option<Rc<str>>,
    pub prefetch: u32,
    pub priority: i8,
    pub no_local: bool,
    pub exclusive: bool,
    pub retroactive: bool,
    pub browser: bool,
}

/// All that the broker learns of what the application saw, when a consumer goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LastDelivered {
    /// The client went without a word.
    Unknown,
    Nothing,
    Sequence(u64),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AckKind {
    /// Done with a range of messages.
    Standard,
    /// Done with one message.
    Individual,
    /// The application has them, so more may be sent. It is not done with them.
    Delivered,
    Redelivered,
    Expired,
    Poison(DeathCause),
}

#[derive(Clone)]
pub(crate) struct Ack {
    pub consumer: ConsumerId,
    pub kind: AckKind,
    pub first: MessageId,
    pub last: Envelope,
    pub count: usize,
    pub transaction: Option<SessionId>,
}

#[derive(Clone)]
pub(crate) struct Sending {
    pub producer: ProducerId,
    pub message: Rc<Message>,
    pub transaction: Option<SessionId>,
}

#[derive(Clone)]
pub(crate) enum Command {
    Connect {
        client_id: Option<Rc<str>>,
    },
    Disconnect(LastDelivered),
    /// Asks only for a receipt, for a call that needs a broker but changes nothing on it.
    Ping,
    AddProducer(Destination),
    AddConsumer(Rc<ConsumerInfo>),
    RemoveConsumer(ConsumerId, LastDelivered),
    RemoveSession(SessionId, LastDelivered),
    AddTemporary(Destination),
    RemoveTemporary(Destination),
    Unsubscribe(Rc<str>),
    Send(Sending),
    Ack(Ack),
    /// With prefetch 0, asks for one message. Unless it may `wait`, the broker answers at once, if only with none.
    Pull {
        consumer: ConsumerId,
        wait: bool,
    },
    Commit(SessionId),
    Rollback(SessionId, RollbackCause),
}

#[derive(Clone)]
pub(crate) struct Request {
    pub connection: ConnectionId,
    /// Set if the client waits for a receipt.
    pub call: Option<CallId>,
    pub command: Command,
}

#[derive(Clone)]
pub(crate) enum Response {
    Receipt(CallId, Result<()>),
    /// No parcel answers a pull with nothing, or ends a browse.
    Dispatch(ConsumerId, Option<Parcel>),
    /// A command that asked for no receipt failed.
    Error(JmsError),
    /// The advisory by which clients know which temporary destinations exist.
    Temporary {
        destination: Destination,
        exists: bool,
    },
    /// Flow control holds a send of this producer, so its next one must wait for a receipt.
    Throttle(ProducerId),
}

#[derive(Clone, Default)]
pub(crate) struct Wire {
    pub to_broker: VecDeque<Request>,
    pub to_clients: VecDeque<(ConnectionId, Response)>,
    /// Responses that have not left the broker, each with the number of the batch that it waits for.
    pub held: VecDeque<(u64, ConnectionId, Response)>,
}
