//! Settings. Every default is ActiveMQ's.

use std::rc::Rc;

use crate::{BrokerIndex, Destination, Millis};

pub const MAX_BROKERS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct BrokerConfig {
    /// How many brokers share the store, from 1 to [`MAX_BROKERS`].
    pub brokers: usize,
    /// How long a standby takes to notice that the store's lock is free.
    pub takeover_delay: Millis,
    /// `schedulerSupport`. Without it the `AMQ_SCHEDULED_*` properties are ignored.
    pub scheduler: bool,
    /// Producers block while the broker holds this many bytes, as [`crate::Message::size`] counts them.
    pub memory_limit: usize,
    /// Each with the destination or wildcard that it applies to. Only the most specific match applies.
    pub policies: Vec<(Destination, Policy)>,
}

impl Default for BrokerConfig {
    fn default() -> Self {
        Self { brokers: 1, takeover_delay: 0, scheduler: false, memory_limit: 1 << 30, policies: Vec::new() }
    }
}

/// ActiveMQ's `PolicyEntry`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    pub prioritized: bool,
    pub strict_order: bool,
    pub page_size: usize,
    /// The time between sweeps for expired messages; 0 for none.
    pub expire_period: Millis,
    pub persist_redelivered: bool,
    /// Keep a topic's last message for retroactive subscribers.
    pub last_image: bool,
    /// `ActiveMQ.DLQ.Queue.NAME` or `ActiveMQ.DLQ.Topic.NAME` instead of `ActiveMQ.DLQ`.
    pub individual_dead_letters: bool,
    pub dead_letter_non_persistent: bool,
    pub dead_letter_expired: bool,
    /// Producers to this destination block while it holds this many bytes.
    pub memory_limit: Option<usize>,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            prioritized: false,
            strict_order: false,
            page_size: 200,
            expire_period: 30_000,
            persist_redelivered: false,
            last_image: false,
            individual_dead_letters: false,
            dead_letter_non_persistent: false,
            dead_letter_expired: true,
            memory_limit: None,
        }
    }
}

/// Which broker a connection talks to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Address {
    /// `tcp:` to the broker that is master now. The connection fails when that broker goes.
    #[default]
    Master,
    /// `tcp:` to one broker, which must be the master.
    Broker(BrokerIndex),
    /// `failover:` over all of them. Calls block while none is master, and the client then restores its state.
    Failover,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ConnectionOptions {
    pub address: Address,
    /// For every consumer. Otherwise 1000 on queues, 32767 on topics, and 100 when durable (1000 in auto mode).
    pub prefetch: Option<u32>,
    /// `messagePrioritySupported`: the client sorts its own buffers by priority.
    pub client_priority: bool,
    pub redelivery: RedeliveryPolicy,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RedeliveryPolicy {
    /// `None` for no limit.
    pub max_redeliveries: Option<u32>,
    pub initial_delay: Millis,
    pub delay: Millis,
    /// The multiplier of exponential back-off.
    pub backoff: Option<f64>,
    pub max_delay: Option<Millis>,
    /// Later messages may overtake one that waits for its retry.
    pub non_blocking: bool,
}

impl Default for RedeliveryPolicy {
    fn default() -> Self {
        Self {
            max_redeliveries: Some(6),
            initial_delay: 1000,
            delay: 1000,
            backoff: None,
            max_delay: None,
            non_blocking: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AckMode {
    #[default]
    Auto,
    Client,
    DupsOk,
    Individual,
    Transacted,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ConsumerOptions {
    pub selector: Option<Rc<str>>,
    pub no_local: bool,
    /// The name of a durable subscription.
    pub durable: Option<Rc<str>>,
    pub prefetch: Option<u32>,
    pub exclusive: bool,
    pub priority: i8,
    pub retroactive: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SendOptions {
    /// Needed if, and only if, the producer has no destination of its own.
    pub to: Option<Destination>,
    pub persistent: bool,
    /// Clamped to 0..=9.
    pub priority: i32,
    /// 0 for a message that never expires.
    pub time_to_live: Millis,
}

impl Default for SendOptions {
    fn default() -> Self {
        Self { to: None, persistent: true, priority: 4, time_to_live: 0 }
    }
}
