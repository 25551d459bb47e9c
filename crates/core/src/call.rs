//! How calls end, and what else the engine tells the application.

use crate::*;

/// What a JMS call gives back when it does not fail at once.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub enum Reply<T = ()> {
    Now(T),
    /// In Java the calling thread would be blocked. A [`Notice::Returned`] with this id ends the call.
    Later(CallId),
}

/// A new object. It may be used once `reply` has come, and does not exist if that is an error.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Opening<T> {
    pub id: T,
    pub reply: Reply,
}

/// How long `receive` waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// `receiveNoWait`. With prefetch 0 it still asks the broker, so the reply comes later.
    No,
    For(Millis),
    Forever,
}

/// A message in the application's hands.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    pub envelope: Envelope,
    pub session: SessionId,
    pub consumer: ConsumerId,
    pub mode: AckMode,
}

/// Something that the application must act on.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// A blocked call is over. Only `receive` gives a message.
    Returned(CallId, Result<Option<Delivery>>),
    /// A listener is called. Its session calls no other until [`Engine::listener_finished`].
    OnMessage(Delivery),
    /// What an `ExceptionListener` would be told: the connection failed, or a call that had returned did.
    Exception(ConnectionId, JmsError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListenerOutcome {
    Returned,
    Threw,
}
