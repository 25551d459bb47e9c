use glassmq_core::{BrokerIndex, Millis};

settings! {
    /// The brokers, which share one store and one configuration.
    Broker {
        /// How many there are, from 1 to 3. They are called A, B and C, and A starts as master.
        count: usize = 1,
        /// How long a standby takes to notice that the store's lock is free.
        takeover_delay: Millis = 2000,
        /// ActiveMQ's schedulerSupport. Without it a producer's delay, period and repeat are ignored.
        scheduler: bool,
        /// Producers block while the broker holds this many bytes. A message counts 1024 on top of its content.
        memory_limit: usize = 128 << 20,
        /// Only the most specific match applies. A change reaches a destination when it is next made, as at a restart.
        policies: Vec<Policy>,
    }
}

settings! {
    /// ActiveMQ's PolicyEntry.
    Policy {
        /// The destination or wildcard that it applies to, such as queue://orders or topic://>.
        destination: String,
        /// Dispatch higher priorities first.
        prioritized: bool,
        /// Fill one consumer's prefetch window before turning to the next.
        strict_order: bool,
        /// How many of a queue's messages are considered for dispatch at a time.
        page_size: usize = core_default().page_size,
        /// The time between sweeps for expired messages; 0 for none.
        expire_period: Millis = core_default().expire_period,
        /// Store the redelivered flag, so that it survives a restart.
        persist_redelivered: bool,
        /// Keep a topic's last message for retroactive subscribers.
        last_image: bool,
        /// Use a dead-letter queue of its own instead of ActiveMQ.DLQ.
        individual_dead_letters: bool,
        /// Dead-letter non-persistent messages too.
        dead_letter_non_persistent: bool,
        /// Dead-letter expired messages instead of discarding them.
        dead_letter_expired: bool = core_default().dead_letter_expired,
        /// Producers block while this destination holds this many bytes.
        memory_limit: Option<usize>,
    }
}

fn core_default() -> glassmq_core::Policy {
    glassmq_core::Policy::default()
}

choice! {
    /// One of the brokers.
    BrokerName {
        #[default]
        #[serde(rename = "A")]
        A,
        #[serde(rename = "B")]
        B,
        #[serde(rename = "C")]
        C,
    }
}

impl BrokerName {
    pub const ALL: [Self; glassmq_core::MAX_BROKERS] = [Self::A, Self::B, Self::C];

    pub fn index(self) -> BrokerIndex {
        self as BrokerIndex
    }

    pub fn as_str(self) -> &'static str {
        ["A", "B", "C"][self.index()]
    }
}
