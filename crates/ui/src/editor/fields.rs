//! Every setting that a form offers, as data. A field's key names its words in the catalogue: the label, and perhaps
//! a `.hint`, a `.blank` placeholder, and a `.tag` (or `.usual`, for its default) to show on the card.

use glassmq_sim::scene::limits;

pub struct Field {
    pub key: &'static str,
    pub kind: Kind,
}

impl Field {
    /// Its JSON pointer within the thing being edited.
    pub fn path(&self) -> String {
        format!("/{}", self.key.split_once('.').map_or(self.key, |(_, path)| path))
    }
}

#[derive(Clone, Copy)]
pub enum Kind {
    Line,
    Lines,
    Destination,
    /// A whole number from the first to the second.
    Whole(i64, i64),
    /// The same, or blank.
    MaybeWhole(i64, i64),
    /// Any number, or blank.
    MaybeNumber,
    Switch,
    /// The keys of the options. Each ends in its JSON value.
    Choice(&'static [&'static str]),
    /// Another client, or none.
    Client,
    /// One of the brokers, or none.
    Broker,
    /// A switch for an object whose fields follow.
    Section,
    /// A list of typed names and values.
    Entries,
}

pub struct Group {
    /// Its title, which has a `.hint`. A group with none is always open.
    pub key: Option<&'static str>,
    pub fields: &'static [Field],
}

use Kind::*;

const TIME: Kind = Whole(0, limits::MILLIS as i64);
const MAYBE_TIME: Kind = MaybeWhole(0, limits::MILLIS as i64);
const COUNT: i64 = limits::COUNT as i64;
const WINDOW: i64 = limits::WINDOW as i64;
const MEMORY: i64 = limits::MEMORY as i64;

macro_rules! fields {
    ($($key:literal: $kind:expr),* $(,)?) => { &[$(Field { key: $key, kind: $kind }),*] };
}

const fn first(fields: &'static [Field]) -> Group {
    Group { key: None, fields }
}

const fn folded(key: &'static str, fields: &'static [Field]) -> Group {
    Group { key: Some(key), fields }
}

pub const ENTRY: &[Field] = fields! {
    "entry.name": Line,
    "entry.type": Choice(&[
        "type.string", "type.boolean", "type.byte", "type.short", "type.int", "type.long", "type.float", "type.double",
    ]),
    "entry.value": Line,
};

const CONNECTION: Group = folded(
    "group.connection",
    fields! {
        "client.failover": Switch,
        "client.broker": Broker,
        "client.closed": Switch,
        "consumer.started": Switch,
        "client.connectionOf": Client,
        "client.sessionOf": Client,
    },
);

pub const PRODUCER: &[Group] = &[
    first(fields! {
        "client.name": Line,
        "client.destination": Destination,
        "producer.body": Lines,
        "producer.count": Whole(1, COUNT),
        "producer.persistent": Switch,
        "producer.transacted": Switch,
        "producer.commitEvery": MaybeWhole(1, COUNT),
    }),
    folded("group.rate", fields! { "producer.rate": MaybeNumber, "producer.paused": Switch }),
    folded(
        "group.content",
        fields! {
            "producer.bodyType": Choice(&["bodyType.text", "bodyType.bytes", "bodyType.map"]),
            "producer.entries": Entries,
            "producer.properties": Entries,
            "producer.firstNumber": Whole(0, u32::MAX as i64),
        },
    ),
    folded(
        "group.headers",
        fields! {
            "producer.priority": Whole(0, 9),
            "producer.ttl": TIME,
            "producer.groupId": Line,
            "producer.correlationId": Line,
            "producer.jmsType": Line,
            "producer.request": Switch,
        },
    ),
    folded(
        "group.schedule",
        fields! { "producer.delay": TIME, "producer.period": TIME, "producer.repeat": Whole(0, COUNT) },
    ),
    CONNECTION,
];

pub const CONSUMER: &[Group] = &[
    first(fields! {
        "client.name": Line,
        "client.destination": Destination,
        "consumer.mode": Choice(&["mode.listener", "mode.receive", "mode.loop", "mode.browser"]),
        "consumer.timeout": MAYBE_TIME,
        "consumer.ack": Choice(&["ack.auto", "ack.client", "ack.dupsOk", "ack.individual", "ack.transacted"]),
        "consumer.manual": Switch,
        "consumer.processingTime": TIME,
    }),
    folded(
        "group.subscription",
        fields! {
            "consumer.clientId": Line,
            "consumer.durable": Line,
            "consumer.retroactive": Switch,
            "consumer.noLocal": Switch,
        },
    ),
    folded(
        "group.dispatch",
        fields! {
            "consumer.prefetch": MaybeWhole(0, WINDOW),
            "consumer.selector": Line,
            "consumer.exclusive": Switch,
            "consumer.priority": Whole(i8::MIN as i64, i8::MAX as i64),
            "consumer.clientPriority": Switch,
        },
    ),
    folded(
        "group.failure",
        fields! {
            "consumer.fail": Section,
            "consumer.fail/text": Line,
            "consumer.fail/selector": Line,
            "consumer.fail/by": Choice(&["failBy.throw", "failBy.rollback", "failBy.recover"]),
            "consumer.fail/times": MaybeWhole(1, COUNT),
            "consumer.fail/afterForwarding": Switch,
            "consumer.idempotent": Switch,
        },
    ),
    folded(
        "group.redelivery",
        fields! {
            "consumer.redelivery/maxRedeliveries": Whole(-1, COUNT),
            "consumer.redelivery/initialDelay": TIME,
            "consumer.redelivery/delay": TIME,
            "consumer.redelivery/backoff": MaybeNumber,
            "consumer.redelivery/maxDelay": MAYBE_TIME,
            "consumer.redelivery/nonBlocking": Switch,
        },
    ),
    folded(
        "group.forward",
        fields! {
            "consumer.forward": Section,
            "consumer.forward/to": Destination,
            "consumer.forward/body": Lines,
            "consumer.forward/ownSession": Switch,
        },
    ),
    CONNECTION,
];

/// For a destination, with its own policy, and for a policy that stands alone.
pub const POLICY: &[Group] = &[
    first(fields! { "policy.name": Line, "policy.destination": Destination }),
    folded(
        "group.order",
        fields! {
            "policy.prioritized": Switch,
            "policy.strictOrder": Switch,
            "policy.pageSize": Whole(1, WINDOW),
            "policy.lastImage": Switch,
        },
    ),
    folded(
        "group.deadLetters",
        fields! {
            "policy.individualDeadLetters": Switch,
            "policy.deadLetterNonPersistent": Switch,
            "policy.deadLetterExpired": Switch,
            "policy.expirePeriod": TIME,
            "policy.persistRedelivered": Switch,
        },
    ),
    folded("group.flowControl", fields! { "policy.memoryLimit": MaybeWhole(1, MEMORY) }),
];

pub const BROKER: &[Group] = &[first(fields! {
    "broker.count": Whole(1, glassmq_core::MAX_BROKERS as i64),
    "broker.takeoverDelay": TIME,
    "broker.scheduler": Switch,
    "broker.memoryLimit": Whole(1, MEMORY),
})];
