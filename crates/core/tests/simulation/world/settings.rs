//! All that a seed decides before the run begins. Random numbers are never `usize`, whose width differs in wasm.

use fastrand::Rng;
use glassmq_core::{AckMode, Address, BrokerConfig, ConnectionOptions, Destination, Policy, RedeliveryPolicy};

pub fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.u32(0..items.len() as u32) as usize].clone()
}

pub fn chance(rng: &mut Rng, percent: u32) -> bool {
    rng.u32(0..100) < percent
}

pub fn dead_letter_queue() -> Destination {
    Destination::queue("ActiveMQ.DLQ").unwrap()
}

/// Where messages wait for a consumer: a queue, or a durable subscription to a topic.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    pub destination: Destination,
    /// Its client id, and its name.
    pub durable: Option<String>,
}

/// What one client does: it produces, consumes, or forwards.
#[derive(Clone, Debug)]
pub struct Role {
    pub connection: ConnectionOptions,
    pub mode: AckMode,
    pub source: Option<Source>,
    pub target: Option<Destination>,
    pub listens: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    CrashClient,
    CutConnection,
    KillBroker,
    StopBroker,
    /// Writes take very long for a while.
    StallDisk,
    FailWrite,
    /// Some writes land, nobody hears of it, and a new engine starts from the disk.
    Reload,
}

pub struct Settings {
    pub config: BrokerConfig,
    pub roles: Vec<Role>,
    pub faults: Vec<Fault>,
    /// The chance of a fault at each turn is one in this many.
    pub turns_per_fault: u32,
    pub turns: u32,
    pub traffic: Traffic,
}

/// Each is a percentage of messages.
#[derive(Clone, Copy)]
pub struct Traffic {
    pub non_persistent: u32,
    pub expiring: u32,
    pub poison: u32,
    pub refused: u32,
}

impl Settings {
    pub fn choose(rng: &mut Rng) -> Self {
        use Fault::*;
        let all_faults = [CrashClient, CutConnection, KillBroker, StopBroker, StallDisk, FailWrite, Reload];
        let mut faults: Vec<_> = all_faults.into_iter().filter(|_| rng.bool()).collect();
        faults.push(pick(rng, &all_faults));
        let mut share = || pick(rng, &[0, 0, 10, 30]);
        let traffic = Traffic { non_persistent: share(), expiring: share(), poison: share(), refused: share() };
        Self {
            config: config(rng),
            roles: roles(rng),
            faults,
            turns_per_fault: pick(rng, &[40, 100, 300]),
            turns: rng.u32(300..2000),
            traffic,
        }
    }
}

fn config(rng: &mut Rng) -> BrokerConfig {
    let mut policy = || Policy {
        prioritized: chance(rng, 20),
        strict_order: chance(rng, 20),
        page_size: pick(rng, &[1, 3, 200, 200]),
        // Never 0: in ActiveMQ it takes the sweep to free a queue whose page an expired message has filled.
        expire_period: pick(rng, &[100, 30_000]),
        persist_redelivered: chance(rng, 30),
        dead_letter_non_persistent: chance(rng, 20),
        dead_letter_expired: chance(rng, 70),
        ..Policy::default()
    };
    let everything = [Destination::queue(">"), Destination::topic(">")];
    BrokerConfig {
        policies: everything.map(|pattern| (pattern.unwrap(), policy())).into(),
        brokers: pick(rng, &[1, 2, 3]),
        takeover_delay: pick(rng, &[0, 0, 50]),
        memory_limit: pick(rng, &[4_000, 12_000, 1 << 30, 1 << 30]),
        ..BrokerConfig::default()
    }
}

/// A short pipeline. Messages only move forward along it, and each place has a consumer, so that all can drain.
fn roles(rng: &mut Rng) -> Vec<Role> {
    let places: Vec<_> = (0..rng.u32(1..=3))
        .map(|index| match chance(rng, 30) {
            true => Destination::topic(&format!("t{index}")).unwrap(),
            false => Destination::queue(&format!("q{index}")).unwrap(),
        })
        .collect();
    let mut roles = Vec::new();
    for (index, place) in places.iter().enumerate() {
        for _ in 0..rng.u32(u32::from(index == 0)..=2) {
            roles.push(role(rng, None, Some(place.clone())));
        }
        for _ in 0..rng.u32(1..=2) {
            let durable = (!place.is_queue()).then(|| format!("d{}", roles.len()));
            let target = places.get(index + 1).filter(|_| chance(rng, 60)).cloned();
            roles.push(role(rng, Some(Source { destination: place.clone(), durable }), target));
        }
    }
    roles.push(role(rng, Some(Source { destination: dead_letter_queue(), durable: None }), None));
    roles
}

fn role(rng: &mut Rng, source: Option<Source>, target: Option<Destination>) -> Role {
    use AckMode::*;
    let mode = match (&source, &target) {
        (Some(_), Some(_)) => pick(rng, &[Transacted, Transacted, Transacted, Client, Individual]),
        (Some(_), None) => pick(rng, &[Auto, DupsOk, Client, Individual, Transacted]),
        _ => pick(rng, &[Auto, Transacted]),
    };
    let listens = source.is_some() && rng.bool();
    let may_pull = !listens && source.as_ref().is_some_and(|source| source.durable.is_none());
    let is_last_resort = source.as_ref().is_some_and(|source| source.destination == dead_letter_queue());
    let redelivery = RedeliveryPolicy {
        max_redeliveries: pick(rng, &[None, Some(0), Some(1), Some(2), Some(6)]).filter(|_| !is_last_resort),
        initial_delay: pick(rng, &[0, 20, 1000]),
        delay: pick(rng, &[0, 20]),
        non_blocking: chance(rng, 15),
        ..RedeliveryPolicy::default()
    };
    let connection = ConnectionOptions {
        address: pick(rng, &[Address::Master, Address::Failover, Address::Failover]),
        prefetch: pick(rng, &[Some(u32::from(!may_pull)), Some(1), Some(2), Some(5), None]),
        // ActiveMQ's acks name a range in the broker's order, so those of a client that reorders can miss messages.
        client_priority: mode == Auto && chance(rng, 40),
        redelivery,
    };
    Role { connection, mode, source, target, listens }
}
