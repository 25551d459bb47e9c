use glassmq_core::Millis;

settings! {
    /// One timed action. Steps at the same time happen in the order written, and everything settles between them.
    ScriptStep {
        /// When, counted from the start.
        at: Millis,
        #[serde(rename = "do")]
        verb: Verb,
        /// The name of a client, a destination such as queue://orders, or a broker: A, B, C, or the master if left out.
        on: String,
        /// How often it is done.
        times: u32 = 1,
    }
}

choice! {
    /// What a button does.
    Verb {
        /// A producer sends its count of messages.
        #[default]
        Send,
        /// A producer begins to send at its steady rate.
        StartRate,
        /// A producer stops its steady rate.
        StopRate,
        /// A consumer in receive mode calls receive once.
        Receive,
        /// A browser reads its queue.
        Browse,
        /// A consumer calls acknowledge on its oldest unacknowledged message.
        Acknowledge,
        /// A consumer calls recover on its session.
        Recover,
        /// A client commits its session.
        Commit,
        /// A client rolls its session back.
        Rollback,
        /// A client starts its connection.
        Start,
        /// A client stops its connection, which pauses delivery.
        Stop,
        /// A client finishes the message in hand and closes whatever it does not share with an open client.
        Close,
        /// A client that is closed, crashed or failed opens afresh.
        Reconnect,
        /// A consumer closes, and its durable subscription is removed.
        Unsubscribe,
        /// A client's process dies now, and with it all that share its connection.
        Crash,
        /// A consumer will crash when it is next handed a message, before the work.
        CrashBeforeWork,
        /// A consumer will crash when it has next done the work, before it acknowledges or commits.
        CrashBeforeAck,
        /// A consumer will not crash after all.
        CancelCrash,
        /// The network drops a client's connection.
        Cut,
        /// Empty a queue.
        Purge,
        /// Delete a destination, which the broker refuses while it has a consumer.
        Delete,
        /// Stop a broker in an orderly way and start it again.
        RestartBroker,
        /// Stop a broker in an orderly way.
        StopBroker,
        /// Pull a broker's plug.
        KillBroker,
        /// Start a broker that is down.
        StartBroker,
        /// The next write to the store fails, which shuts the master down.
        FailNextWrite,
    }
}

impl Verb {
    pub fn is_for_destination(self) -> bool {
        matches!(self, Self::Purge | Self::Delete)
    }

    pub fn is_for_broker(self) -> bool {
        matches!(
            self,
            Self::RestartBroker | Self::StopBroker | Self::KillBroker | Self::StartBroker | Self::FailNextWrite
        )
    }

    pub fn is_for_client(self) -> bool {
        !self.is_for_destination() && !self.is_for_broker()
    }
}
