//! A scene, checked and put in the core's terms.

mod check;
mod client;
mod consumer;
mod producer;
mod template;

use std::rc::Rc;

use glassmq_core::{BrokerConfig, Destination, DestinationKind, MAX_BROKERS};

use check::Checker;
pub(crate) use client::ClientPlan;
pub(crate) use consumer::ConsumerPlan;
pub(crate) use producer::{ProducerPlan, value_type};
use template::{Filling, Template};

use crate::scene::{self, ScriptStep, limits};
use crate::{Action, BrokerName, Mistake, Problem, Scene, Verb};

pub(crate) struct Plan {
    pub config: BrokerConfig,
    pub declared: Vec<Destination>,
    /// Consumers first, so that they are there for the first message.
    pub clients: Vec<Rc<ClientPlan>>,
    /// In the order of time.
    pub script: Vec<ScriptStep>,
}

impl Plan {
    pub fn new(scene: &Scene) -> Result<Self, Vec<Problem>> {
        let mut checker = Checker::default();
        checker.require(
            scene.version <= scene::VERSION,
            "version",
            Mistake::NewerVersion { supported: scene::VERSION },
        );
        checker.count("version", scene.version, 1, scene::VERSION);
        let config = checker.within("broker", |checker| config(checker, &scene.broker));
        let mut declared = declare(&mut checker, "queues", DestinationKind::Queue, &scene.queues);
        declared.extend(declare(&mut checker, "topics", DestinationKind::Topic, &scene.topics));
        let clients = client::plan_all(&mut checker, scene);
        let mut plan = Self { config, declared, clients, script: Vec::new() };
        // A step for a client that could not be planned would only repeat that client's problem.
        if checker.problems.is_empty() {
            plan.script = checker.each("script", &scene.script, limits::SCRIPT_STEPS, |checker, step| {
                checker.millis("at", step.at);
                checker.count("times", step.times, 1, limits::TIMES);
                plan.check_button(checker, step.verb, &step.on);
                Some(step.clone())
            });
            plan.script.sort_by_key(|step| step.at);
        }
        if checker.problems.is_empty() { Ok(plan) } else { Err(checker.problems) }
    }

    pub fn check(&self, action: &Action) -> Result<(), Vec<Problem>> {
        let mut checker = Checker::default();
        match action {
            Action::Do(verb, on) => _ = self.check_button(&mut checker, *verb, on),
            Action::Acknowledge { client, .. } => _ = self.check_button(&mut checker, Verb::Acknowledge, client),
            Action::DeleteDurable { .. } => {}
            Action::Edit(scene) => checker.problems = scene.problems(),
        }
        if checker.problems.is_empty() { Ok(()) } else { Err(checker.problems) }
    }

    pub fn brokers(&self) -> &'static [BrokerName] {
        &BrokerName::ALL[..self.config.brokers]
    }

    fn check_button(&self, checker: &mut Checker, verb: Verb, on: &str) -> Option<()> {
        if verb.is_for_destination() {
            let destination = checker.destination("on", on)?;
            checker.require(verb != Verb::Purge || destination.is_queue(), "on", Mistake::NeedsQueue)
        } else if verb.is_for_broker() {
            let names = self.brokers().iter().map(|broker| broker.as_str());
            if !on.is_empty() && !names.clone().any(|name| name == on) {
                checker.unknown("on", on, names);
            }
            Some(())
        } else {
            checker.name("on", on)?;
            let Some(client) = self.clients.iter().find(|client| *client.name == *on) else {
                checker.unknown("on", on, self.clients.iter().map(|client| &*client.name));
                return None;
            };
            checker.require(client.supports(verb), "do", Mistake::CannotDo)
        }
    }
}

fn config(checker: &mut Checker, broker: &scene::Broker) -> BrokerConfig {
    checker.range("count", broker.count as f64, 1.0, MAX_BROKERS as f64);
    checker.millis("takeoverDelay", broker.takeover_delay);
    check_memory(checker, broker.memory_limit);
    let mut seen = Vec::new();
    let policies = checker.each("policies", &broker.policies, limits::DESTINATIONS, |checker, policy| {
        checker.range("pageSize", policy.page_size as f64, 1.0, limits::WINDOW.into());
        checker.millis("expirePeriod", policy.expire_period);
        check_memory(checker, policy.memory_limit.unwrap_or(limits::MEMORY));
        let destination = checker.destination("destination", &policy.destination)?;
        checker.unique("destination", destination.clone(), &mut seen);
        let policy = glassmq_core::Policy {
            prioritized: policy.prioritized,
            strict_order: policy.strict_order,
            page_size: policy.page_size,
            expire_period: policy.expire_period,
            persist_redelivered: policy.persist_redelivered,
            last_image: policy.last_image,
            individual_dead_letters: policy.individual_dead_letters,
            dead_letter_non_persistent: policy.dead_letter_non_persistent,
            dead_letter_expired: policy.dead_letter_expired,
            memory_limit: policy.memory_limit,
        };
        Some((destination, policy))
    });
    BrokerConfig {
        brokers: broker.count,
        takeover_delay: broker.takeover_delay,
        scheduler: broker.scheduler,
        memory_limit: broker.memory_limit,
        policies,
    }
}

fn check_memory(checker: &mut Checker, limit: usize) {
    checker.range("memoryLimit", limit as f64, 1.0, limits::MEMORY as f64);
}

fn declare(checker: &mut Checker, field: &str, kind: DestinationKind, names: &[String]) -> Vec<Destination> {
    let mut seen = Vec::new();
    checker.each(field, names, limits::DESTINATIONS, |checker, name| {
        checker.name("", name)?;
        let plain = |it: &Destination| !it.is_composite() && !it.is_wildcard() && name.parse::<Destination>().is_err();
        let destination = Destination::new(kind, name).ok().filter(plain);
        checker.require(destination.is_some(), "", Mistake::NotAPlainName)?;
        checker.unique("", destination.clone(), &mut seen);
        destination
    })
}
