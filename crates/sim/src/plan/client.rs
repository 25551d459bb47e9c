use std::rc::Rc;

use glassmq_core::{AckMode, Address, ConnectionOptions, Destination, DurableName, RedeliveryPolicy};

use super::{Checker, ConsumerPlan, ProducerPlan};
use crate::scene::{Ack, Consumer, Mode, Producer, limits};
use crate::{BrokerName, Mistake, Name, Scene, Verb};

pub(crate) struct ClientPlan {
    pub name: Name,
    pub destination: Destination,
    pub starts_closed: bool,
    /// The client whose settings its connection has. Clients with the same host share a connection.
    pub connection_host: Name,
    pub connection: ConnectionPlan,
    /// Likewise for its session.
    pub session_host: Name,
    pub mode: AckMode,
    pub role: Role,
}

#[derive(Clone, PartialEq)]
pub(crate) struct ConnectionPlan {
    pub options: ConnectionOptions,
    pub client_id: Option<Rc<str>>,
    pub started: bool,
}

pub(crate) enum Role {
    Producer(Box<ProducerPlan>),
    Consumer(Box<ConsumerPlan>),
}

impl ClientPlan {
    pub fn producer(&self) -> Option<&ProducerPlan> {
        if let Role::Producer(producer) = &self.role { Some(producer) } else { None }
    }

    pub fn consumer(&self) -> Option<&ConsumerPlan> {
        if let Role::Consumer(consumer) = &self.role { Some(consumer) } else { None }
    }

    pub fn is_transacted(&self) -> bool {
        self.mode == AckMode::Transacted
    }

    pub fn acknowledges(&self) -> bool {
        matches!(self.mode, AckMode::Client | AckMode::Individual)
    }

    pub fn has_mode(&self, mode: Mode) -> bool {
        self.consumer().is_some_and(|consumer| consumer.mode == mode)
    }

    pub fn rate(&self) -> Option<f64> {
        self.producer()?.rate
    }

    pub fn durable(&self) -> Option<DurableName> {
        let name = self.consumer()?.options.durable.clone()?;
        Some(DurableName { client_id: self.connection.client_id.clone()?, name })
    }

    /// Whether it listens for replies to its requests.
    pub fn requests(&self) -> bool {
        self.producer().is_some_and(|producer| producer.request)
    }

    pub fn forwards(&self) -> bool {
        self.consumer().is_some_and(|consumer| consumer.forward.is_some())
    }

    /// Whether it has a second session, which is not transacted, for replies or forwards.
    pub fn needs_side_session(&self) -> bool {
        self.requests() || self.consumer().and_then(|it| it.forward.as_ref()).is_some_and(|it| it.own_session)
    }

    /// Whether both would make the same JMS objects, so that one can take the other's place without reopening.
    pub fn opens_like(&self, other: &Self) -> bool {
        let subscription =
            |plan: &Self| plan.consumer().map(|it| (plan.destination.clone(), it.mode, it.options.clone()));
        let extras = |plan: &Self| (plan.requests(), plan.forwards(), plan.needs_side_session());
        self.connection == other.connection
            && self.mode == other.mode
            && subscription(self) == subscription(other)
            && extras(self) == extras(other)
    }

    /// Whether the button ever makes sense for it.
    pub fn supports(&self, verb: Verb) -> bool {
        let consumes = self.consumer().is_some() && !self.has_mode(Mode::Browser);
        match verb {
            Verb::Send => self.producer().is_some(),
            Verb::StartRate | Verb::StopRate => self.rate().is_some(),
            Verb::Receive => self.has_mode(Mode::Receive),
            Verb::Browse => self.has_mode(Mode::Browser),
            Verb::Acknowledge | Verb::Recover => consumes && self.acknowledges(),
            Verb::Commit | Verb::Rollback => self.is_transacted(),
            Verb::Start | Verb::Stop => self.consumer().is_some() || self.requests(),
            Verb::Unsubscribe => self.durable().is_some(),
            Verb::CrashBeforeWork | Verb::CrashBeforeAck | Verb::CancelCrash => consumes,
            _ => verb.is_for_client(),
        }
    }
}

#[derive(Clone, Copy)]
enum Settings<'a> {
    Producer(&'a Producer),
    Consumer(&'a Consumer),
}

/// Reads a field that producers and consumers both have.
macro_rules! common {
    ($settings:expr, $field:ident) => {
        match $settings {
            Settings::Producer(it) => &it.$field,
            Settings::Consumer(it) => &it.$field,
        }
    };
}

pub(super) fn plan_all(checker: &mut Checker, scene: &Scene) -> Vec<Rc<ClientPlan>> {
    let producers: Vec<_> = scene.producers.iter().map(Settings::Producer).collect();
    let consumers: Vec<_> = scene.consumers.iter().map(Settings::Consumer).collect();
    let all = [&producers[..], &consumers[..]].concat();
    if all.len() > limits::CLIENTS {
        let longer = if producers.len() > consumers.len() { "producers" } else { "consumers" };
        checker.report(longer, Mistake::TooMany { max: limits::CLIENTS });
        return Vec::new();
    }
    let mut names = Vec::new();
    let [producers, consumers] = [("producers", producers), ("consumers", consumers)].map(|(field, list)| {
        checker.each(field, &list, limits::CLIENTS, |checker, &settings| {
            checker.name("name", settings.name());
            checker.unique("name", settings.name(), &mut names);
            settings.plan(checker, &all, scene.broker.count).map(Rc::new)
        })
    });
    [consumers, producers].concat()
}

impl<'a> Settings<'a> {
    fn name(self) -> &'a str {
        common!(self, name)
    }

    fn plan(self, checker: &mut Checker, all: &[Self], brokers: usize) -> Option<ClientPlan> {
        if let Some(broker) = common!(self, broker).filter(|broker| broker.index() >= brokers) {
            checker.unknown("broker", broker.as_str(), BrokerName::ALL.iter().take(brokers).map(|it| it.as_str()));
        }
        let (connection_host, session_host) = self.hosts(checker, all).unwrap_or((self, self));
        let destination = checker.destination("destination", common!(self, destination));
        let mode = session_host.mode();
        let role = match self {
            Self::Producer(producer) => {
                Role::Producer(ProducerPlan::new(checker, producer, destination.clone()).into())
            }
            Self::Consumer(it) => Role::Consumer(ConsumerPlan::new(checker, it, destination.as_ref(), mode).into()),
        };
        Some(ClientPlan {
            name: self.name().into(),
            destination: destination?,
            starts_closed: *common!(self, closed),
            connection_host: connection_host.name().into(),
            connection: connection_host.connection(),
            session_host: session_host.name().into(),
            mode,
            role,
        })
    }

    /// The clients whose connection and whose session it uses.
    fn hosts(self, checker: &mut Checker, all: &[Self]) -> Option<(Self, Self)> {
        let (field, name) = self.shares()?;
        let Some(&host) = all.iter().find(|other| other.name() == name) else {
            checker.unknown(field, name, all.iter().map(|other| other.name()));
            return None;
        };
        checker.require(host.shares().is_none(), field, Mistake::CannotShare)?;
        Some((host, if field == "sessionOf" { host } else { self }))
    }

    fn shares(self) -> Option<(&'static str, &'a str)> {
        let fields = [("sessionOf", common!(self, session_of)), ("connectionOf", common!(self, connection_of))];
        fields.into_iter().find(|(_, name)| !name.is_empty()).map(|(field, name)| (field, name.as_str()))
    }

    fn mode(self) -> AckMode {
        match self {
            Self::Producer(producer) if producer.transacted => AckMode::Transacted,
            Self::Producer(_) => AckMode::Auto,
            Self::Consumer(consumer) => match consumer.ack {
                Ack::Auto => AckMode::Auto,
                Ack::Client => AckMode::Client,
                Ack::DupsOk => AckMode::DupsOk,
                Ack::Individual => AckMode::Individual,
                Ack::Transacted => AckMode::Transacted,
            },
        }
    }

    fn connection(self) -> ConnectionPlan {
        let address = match common!(self, broker) {
            _ if *common!(self, failover) => Address::Failover,
            Some(broker) => Address::Broker(broker.index()),
            None => Address::Master,
        };
        let options = ConnectionOptions { address, ..Default::default() };
        let Self::Consumer(consumer) = self else { return ConnectionPlan { options, client_id: None, started: true } };
        let policy = &consumer.redelivery;
        let redelivery = RedeliveryPolicy {
            max_redeliveries: policy.max_redeliveries.try_into().ok(),
            initial_delay: policy.initial_delay,
            delay: policy.delay,
            backoff: policy.backoff,
            max_delay: policy.max_delay.filter(|_| policy.backoff.is_some()),
            non_blocking: policy.non_blocking,
        };
        ConnectionPlan {
            options: ConnectionOptions { client_priority: consumer.client_priority, redelivery, ..options },
            client_id: unless_blank(&consumer.client_id),
            started: consumer.started,
        }
    }
}

pub(super) fn unless_blank(text: &str) -> Option<Rc<str>> {
    (!text.trim().is_empty()).then(|| text.into())
}
