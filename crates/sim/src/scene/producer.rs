use glassmq_core::Millis;

use super::BrokerName;

settings! {
    /// A client that sends. In a template, {n} is its counter and {a|b|c} takes each choice in turn.
    Producer {
        /// Unique among producers and consumers.
        name: String,
        /// Such as queue://orders, topic://VirtualTopic.orders or the composite queue://a,b,topic://c.
        destination: String,
        /// A template for the text, or for the bytes in UTF-8.
        body: String = "message {n}".into(),
        body_type: BodyType,
        /// The entries of a map message.
        entries: Vec<Property>,
        /// Where the counter starts.
        first_number: u32 = 1,
        /// How many messages one Send sends.
        count: u32 = 1,
        /// Messages a second, sent without being asked.
        rate: Option<f64>,
        /// The steady rate waits for startRate.
        paused: bool,
        /// The delivery mode.
        persistent: bool = true,
        /// From 0 to 9.
        priority: u8 = 4,
        /// The time to live; 0 for a message that never expires.
        ttl: Millis,
        /// AMQ_SCHEDULED_DELAY.
        delay: Millis,
        /// AMQ_SCHEDULED_PERIOD.
        period: Millis,
        /// AMQ_SCHEDULED_REPEAT: how many more copies follow the first.
        repeat: u32,
        properties: Vec<Property>,
        /// A template for JMSXGroupID.
        group_id: String,
        /// A template for JMSCorrelationID.
        correlation_id: String,
        /// A template for JMSType.
        jms_type: String,
        /// Name a temporary queue in JMSReplyTo, and listen to it.
        request: bool,
        /// Sends wait in the broker until a commit.
        transacted: bool,
        /// Commit after this many sends, without being asked.
        commit_every: Option<u32>,
        /// Use a failover: URL, so that calls wait for a master instead of failing.
        failover: bool,
        /// Connect to this broker only, instead of to whichever is master at the time.
        broker: Option<BrokerName>,
        /// It starts closed, and waits for reconnect.
        closed: bool,
        /// The name of a client whose connection it uses, with that client's connection settings.
        connection_of: String,
        /// The name of a client whose session it uses, and so its connection too.
        session_of: String,
    }
}

choice! {
    /// The kind of message.
    BodyType {
        #[default]
        Text,
        Bytes,
        Map,
    }
}

settings! {
    /// A property of a message, or an entry of a map.
    Property {
        name: String,
        /// A template, always in quotes, whose result is read as the given type.
        value: String,
        #[serde(rename = "type")]
        value_type: PropertyType,
    }
}

choice! {
    /// A Java type.
    PropertyType {
        #[default]
        String,
        Boolean,
        Byte,
        Short,
        Int,
        Long,
        Float,
        Double,
    }
}

impl Producer {
    pub fn new(name: &str, destination: &str) -> Self {
        Self { name: name.into(), destination: destination.into(), ..Self::default() }
    }

    /// The JSON names of the fields that its other settings leave with nothing to do. A form hides them.
    pub fn idle_fields(&self) -> Vec<&'static str> {
        let map = self.body_type == BodyType::Map;
        let shares_session = !self.session_of.is_empty();
        super::idle_fields(&[
            (map, &["body"]),
            (!map, &["entries"]),
            (self.rate.is_none(), &["paused"]),
            (!self.transacted && !shares_session, &["commitEvery"]),
            (shares_session, &["transacted", "connectionOf"]),
            (shares_session || !self.connection_of.is_empty(), &["failover", "broker"]),
            (self.failover, &["broker"]),
        ])
    }
}
