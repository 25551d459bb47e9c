//! Seeded scenes and actions that use a bit of everything.

use std::rc::Rc;

use fastrand::Rng;
use glassmq_sim::scene::*;
use glassmq_sim::{Action, Sim};

const SOURCES: [&str; 7] = [
    "queue://a",
    "queue://a",
    "queue://b",
    "topic://t",
    "topic://>",
    "queue://Consumer.X.VirtualTopic.v",
    "queue://ActiveMQ.DLQ",
];
const TARGETS: [&str; 6] =
    ["queue://a", "queue://a", "queue://b", "topic://t", "queue://a,topic://t", "topic://VirtualTopic.v"];

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

fn rarely(rng: &mut Rng) -> bool {
    rng.u8(..5) == 0
}

fn producer(rng: &mut Rng, name: &str) -> Producer {
    Producer {
        count: rng.u32(1..5),
        rate: rarely(rng).then_some(7.0),
        persistent: !rarely(rng),
        priority: pick(rng, &[4, 4, 9]),
        ttl: pick(rng, &[0, 0, 0, 150]),
        delay: pick(rng, &[0, 0, 0, 100]),
        repeat: pick(rng, &[0, 0, 0, 0, 1]),
        properties: vec![Property { name: "n".into(), value: "{1|2|3}".into(), value_type: PropertyType::Int }],
        group_id: pick(rng, &["", "", "{x|y}"]).into(),
        request: rarely(rng),
        transacted: rarely(rng),
        commit_every: rng.bool().then_some(2),
        failover: rng.bool(),
        session_of: if rarely(rng) { "C0" } else { "" }.into(),
        ..Producer::new(name, pick(rng, &TARGETS))
    }
}

fn consumer(rng: &mut Rng, name: &str) -> Consumer {
    let (shares, by) = (name != "C0" && rarely(rng), pick(rng, &[FailBy::Throw, FailBy::Rollback, FailBy::Recover]));
    Consumer {
        mode: pick(rng, &[Mode::Listener, Mode::Listener, Mode::Listener, Mode::Receive, Mode::Loop, Mode::Browser]),
        timeout: pick(rng, &[None, Some(0), Some(300)]),
        ack: pick(rng, &[Ack::Auto, Ack::Client, Ack::DupsOk, Ack::Individual, Ack::Transacted]),
        manual: rarely(rng),
        prefetch: pick(rng, &[None, None, Some(0), Some(1), Some(2)]),
        processing_time: pick(rng, &[0, 30, 200]),
        client_id: name.into(),
        durable: pick(rng, &["", name]).into(),
        selector: pick(rng, &["", "", "n > 1"]).into(),
        exclusive: rarely(rng),
        redelivery: Redelivery {
            max_redeliveries: 1,
            initial_delay: pick(rng, &[0, 100]),
            non_blocking: rarely(rng),
            ..Default::default()
        },
        started: rng.u8(..10) > 0,
        idempotent: rarely(rng),
        fail: rarely(rng).then(|| Fail { selector: "n = 2".into(), by, ..Default::default() }),
        forward: rarely(rng).then(|| Forward {
            to: pick(rng, &["", "queue://out"]).into(),
            own_session: rng.bool(),
            ..Default::default()
        }),
        failover: rng.bool(),
        connection_of: if shares { "C0" } else { "" }.into(),
        session_of: if shares && rng.bool() { "C0" } else { "" }.into(),
        ..Consumer::new(name, pick(rng, &SOURCES))
    }
}

pub fn scene(rng: &mut Rng) -> Scene {
    loop {
        let policy = Policy {
            destination: "queue://>".into(),
            prioritized: rng.bool(),
            expire_period: 400,
            ..Default::default()
        };
        let scene = Scene {
            broker: Broker {
                count: rng.usize(1..=2),
                takeover_delay: 100,
                scheduler: rng.bool(),
                memory_limit: pick(rng, &[8000, 1 << 20, 1 << 20]),
                policies: vec![policy],
            },
            producers: ["P0", "P1"].map(|name| producer(rng, name)).into(),
            consumers: ["C0", "C1", "C2"][..rng.usize(1..=3)].iter().map(|name| consumer(rng, name)).collect(),
            script: vec![ScriptStep { at: rng.u64(..500), verb: Verb::Send, on: "P0".into(), times: 2 }],
            ..Scene::default()
        };
        if scene.problems().is_empty() {
            return scene;
        }
    }
}

/// One of the buttons that the picture offers, or an edit.
pub fn action(rng: &mut Rng, sim: &Sim) -> Action {
    let picture = sim.picture(0);
    let clients = picture.producers.iter().map(|it| &it.client).chain(picture.consumers.iter().map(|it| &it.client));
    let mut buttons: Vec<_> =
        clients.flat_map(|it| it.actions.iter().map(|verb| (*verb, it.name.to_string()))).collect();
    buttons
        .extend(picture.brokers.iter().flat_map(|it| it.actions.iter().map(|verb| (*verb, it.name.as_str().into()))));
    buttons.extend(
        picture.destinations.iter().flat_map(|it| it.actions.iter().map(|verb| (*verb, it.destination.to_string()))),
    );
    use Verb::*;
    let useful = |verb: &Verb| {
        matches!(verb, Send | Receive | Browse | Commit | Rollback | Acknowledge | Reconnect | StartBroker | Start)
    };
    let useful: Vec<_> = buttons.iter().filter(|(verb, _)| useful(verb)).cloned().collect();
    match rng.u8(..30) {
        0 => Action::Edit(Rc::new(scene(rng))),
        roll => {
            let (verb, on) = pick(rng, if roll < 9 || useful.is_empty() { &buttons } else { &useful });
            Action::Do(verb, on)
        }
    }
}

/// How many seeds a property runs. `SIM_SEEDS=5000` asks for more.
pub fn seeds(usual: u64) -> impl Iterator<Item = (u64, Rng)> {
    let count = std::env::var("SIM_SEEDS").map_or(usual, |count| count.parse().unwrap());
    (0..count).map(|seed| (seed, Rng::with_seed(seed)))
}

/// Plays random actions hop by hop, some of them before the last has settled, and looks after each hop.
pub fn play(rng: &mut Rng, sim: &mut Sim, actions: usize, mut look: impl FnMut(&mut Sim)) {
    for _ in 0..actions {
        let action = action(rng, sim);
        // An edit that is still waiting may have changed what the client can do.
        sim.act(action).ok();
        let until = sim.now() + pick(rng, &[0, 0, 20, 150]);
        let mut hops = if rarely(rng) { rng.usize(..6) } else { usize::MAX };
        while hops > 0 && sim.next_deadline().is_some_and(|due| due <= until) {
            sim.advance(until);
            if sim.step().is_some() {
                look(sim);
                hops -= 1;
            }
        }
        sim.advance(until);
    }
    assert!(sim.run_until(sim.now(), 1_000_000));
}
