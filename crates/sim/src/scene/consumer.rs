use glassmq_core::{Millis, RedeliveryPolicy};

use super::BrokerName;

settings! {
    /// A client that receives or browses.
    Consumer {
        /// Unique among producers and consumers.
        name: String,
        /// Such as queue://orders, the wildcard topic://price.> or queue://Consumer.A.VirtualTopic.orders.
        destination: String,
        mode: Mode,
        /// How long a receive waits: 0 for receiveNoWait, and for ever if left out.
        timeout: Option<Millis>,
        ack: Ack,
        /// Wait for acknowledge or commit, instead of calling it after each message.
        manual: bool,
        /// ActiveMQ's default is 1000 on queues, 32767 on topics, and 100 when durable (1000 in auto mode).
        prefetch: Option<u32>,
        /// How long the work on one message takes.
        processing_time: Millis,
        /// The connection's client id, which a durable subscription needs.
        client_id: String,
        /// The name of a durable subscription to a topic.
        durable: String,
        selector: String,
        /// Leave out what was sent on its own connection.
        no_local: bool,
        /// Ask to be the only consumer of a queue that gets messages.
        exclusive: bool,
        /// A queue serves consumers of higher priority first, while they have room.
        priority: i8,
        /// Ask a topic for what its lastImage policy has kept.
        retroactive: bool,
        /// ActiveMQ's messagePrioritySupported: the client sorts its prefetch buffer by priority.
        client_priority: bool,
        redelivery: Redelivery,
        /// Whether it calls start on its connection.
        started: bool = true,
        /// Skip the work for a message that it has done before.
        idempotent: bool,
        /// Fail on chosen messages.
        fail: Option<Fail>,
        /// Send a message for each one received.
        forward: Option<Forward>,
        /// Use a failover: URL, so that it reconnects by itself.
        failover: bool,
        /// Connect to this broker only, instead of to whichever is master at the time.
        broker: Option<BrokerName>,
        /// It starts closed, and waits for reconnect.
        closed: bool,
        /// The name of a client whose connection it uses, with that client's connection settings.
        connection_of: String,
        /// The name of a client whose session it uses, and so its connection and ack mode too.
        session_of: String,
    }
}

choice! {
    /// How a consumer comes by its messages.
    Mode {
        /// A MessageListener.
        #[default]
        Listener,
        /// One call of receive each time that it is asked.
        Receive,
        /// It calls receive again and again, and closes when a call gives nothing.
        Loop,
        /// It reads a queue with a QueueBrowser each time that it is asked.
        Browser,
    }
}

choice! {
    /// The session's acknowledgement mode.
    Ack {
        #[default]
        Auto,
        Client,
        DupsOk,
        Individual,
        Transacted,
    }
}

settings! {
    /// ActiveMQ's RedeliveryPolicy.
    Redelivery {
        /// -1 for no limit.
        max_redeliveries: i32 = RedeliveryPolicy::default().max_redeliveries.map_or(-1, |limit| limit as i32),
        /// The wait before the first redelivery.
        initial_delay: Millis = RedeliveryPolicy::default().initial_delay,
        /// The wait before later ones.
        delay: Millis = RedeliveryPolicy::default().delay,
        /// The multiplier of exponential back-off.
        backoff: Option<f64>,
        /// Where back-off stops growing.
        max_delay: Option<Millis>,
        /// Later messages may overtake one that waits for its retry.
        non_blocking: bool,
    }
}

settings! {
    /// Which messages the work fails on, and how. With neither text nor selector, it fails on all.
    Fail {
        /// Only on messages whose whole text is this.
        text: String,
        /// Only on messages that match this selector.
        selector: String,
        by: FailBy,
        /// How many times it fails on each such message before it succeeds; always, if left out.
        times: Option<u32>,
        /// Fail after it has forwarded or replied, instead of before.
        after_forwarding: bool,
    }
}

choice! {
    /// What a consumer does when its work fails.
    FailBy {
        /// Throw a RuntimeException.
        #[default]
        Throw,
        /// Roll its transacted session back.
        Rollback,
        /// Call recover on its session, which must not be transacted.
        Recover,
    }
}

settings! {
    /// What a consumer sends on. It keeps the delivery mode, priority, properties, group and correlation id.
    Forward {
        /// A destination. If left out, it replies to the message's JMSReplyTo.
        to: String,
        /// A template in which {body} is the text received and {n} counts what it has sent. Just {body} keeps any body.
        body: String = "{body}".into(),
        /// Send on a second session that is not transacted, and so outside the consumer's transaction.
        own_session: bool,
    }
}

impl Consumer {
    pub fn new(name: &str, destination: &str) -> Self {
        Self { name: name.into(), destination: destination.into(), ..Self::default() }
    }

    /// The JSON names of the fields that its other settings leave with nothing to do, such as `timeout` or
    /// `redelivery/maxDelay`. A form hides them.
    pub fn idle_fields(&self) -> Vec<&'static str> {
        let shares_session = !self.session_of.is_empty();
        let topic = self.destination.contains("topic://");
        let queue = self.destination.contains("queue://");
        let browser = self.mode == Mode::Browser;
        super::idle_fields(&[
            (matches!(self.mode, Mode::Listener | Mode::Browser), &["timeout"]),
            (matches!(self.ack, Ack::Auto | Ack::DupsOk) && !shares_session, &["manual"]),
            (self.ack != Ack::Transacted && !shares_session, &["forward/ownSession"]),
            (!topic, &["durable", "retroactive"]),
            (!queue, &["exclusive", "priority"]),
            (browser, &["manual", "prefetch", "processingTime", "noLocal", "exclusive", "priority"]),
            (browser, &["idempotent", "fail", "forward"]),
            (self.forward.is_none(), &["fail/afterForwarding"]),
            (self.redelivery.backoff.is_none(), &["redelivery/maxDelay"]),
            (shares_session, &["ack", "connectionOf"]),
            (
                shares_session || !self.connection_of.is_empty(),
                &["clientId", "clientPriority", "redelivery", "started", "failover", "broker"],
            ),
            (self.failover, &["broker"]),
        ])
    }
}
