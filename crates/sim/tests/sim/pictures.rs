//! What the picture, the log and the charts show.

use std::collections::BTreeSet;

use glassmq_sim::Verb::*;
use glassmq_sim::picture::{Cargo, Chip, ChipKey, Chips, ClientState, Picture};
use glassmq_sim::why::Why;
use glassmq_sim::{Action, Entry, Scene, Sim};

use crate::play::{Play, play};
use crate::random;

/// Every chip, with the name of its place.
fn chips(picture: &Picture) -> Vec<(&'static str, Chip)> {
    let mut all = Vec::new();
    let mut add = |place, chips: &Chips| {
        assert!(chips.first.len() <= chips.len, "{place}");
        all.extend(chips.first.iter().map(|chip| (place, chip.clone())));
    };
    add("scheduled", &picture.scheduled);
    add("dropped", &picture.dropped);
    picture.transactions.iter().for_each(|it| add("transaction", &it.sends));
    let queues = picture.destinations.iter().map(|it| (&it.waiting, &it.dispatched));
    for (waiting, dispatched) in queues.chain(picture.subscriptions.iter().map(|it| (&it.waiting, &it.dispatched))) {
        add("waiting", waiting);
        add("dispatched", dispatched);
    }
    for producer in &picture.producers {
        add("blocked", &producer.client.blocked);
        add("done", &producer.replies);
    }
    for consumer in &picture.consumers {
        add("blocked", &consumer.client.blocked);
        add("buffer", &consumer.buffer);
        add("unacknowledged", &consumer.unacknowledged);
        add("done", &consumer.done);
        add("browsed", &consumer.browsed);
        consumer.retries.iter().for_each(|it| add("retry", &it.messages));
    }
    all.extend(picture.consumers.iter().filter_map(|it| Some(("hand", it.in_hand.clone()?.0))));
    all.extend(picture.wire.iter().filter_map(|it| match &it.cargo {
        Cargo::Send(chip) | Cargo::Dispatch(chip) => Some(("wire", chip.clone())),
        _ => None,
    }));
    all
}

#[test]
fn a_chip_keeps_its_key_from_send_to_done() {
    let mut sim = Sim::new(Scene::starter()).unwrap();
    sim.act(Action::on("Checkout", Send)).unwrap();
    let mut places = Vec::new();
    while sim.step().is_some() {
        let real: Vec<_> = chips(&sim.picture(5)).into_iter().filter(|(_, chip)| chip.key.echo == 0).collect();
        assert_eq!(real.len(), 1, "after {places:?}");
        places.push(real[0].0);
    }
    places.dedup();
    assert_eq!(places, ["wire", "waiting", "wire", "buffer", "hand", "done"]);
}

#[test]
fn every_chip_has_a_key_of_its_own_and_an_explanation_that_fits_its_place() {
    for (seed, mut rng) in random::seeds(30) {
        let mut sim = Sim::new(random::scene(&mut rng)).unwrap();
        let mut chooser = rng.fork();
        random::play(&mut rng, &mut sim, 40, |sim| {
            let picture = sim.picture(200);
            let chips = chips(&picture);
            assert_eq!(
                chips.iter().map(|(_, chip)| chip.key).collect::<BTreeSet<_>>().len(),
                chips.len(),
                "seed {seed}"
            );
            let Some((place, chip)) = chooser.choice(&chips) else { return };
            let why =
                sim.explain_message(chip.key).unwrap_or_else(|| panic!("seed {seed}: {place} {:?}", chip.key)).why;
            let fits = match *place {
                _ if chip.key.echo > 0 => true,
                "waiting" => matches!(why, Why::Waiting { .. } | Why::NoConsumer { .. } | Why::InSubscription { .. }),
                "buffer" => matches!(why, Why::Prefetched { .. }),
                "hand" => matches!(why, Why::InHand { .. }),
                "unacknowledged" => matches!(why, Why::Unacknowledged { .. }),
                "retry" => matches!(why, Why::Retrying { .. }),
                "transaction" => matches!(why, Why::Uncommitted { .. }),
                "blocked" => matches!(why, Why::Blocked { .. }),
                "scheduled" => matches!(why, Why::Scheduled { .. }),
                _ => true,
            };
            assert!(fits, "seed {seed}, tick {}: {place} {:?} {why:?}", sim.tick(), chip.key);
            assert!(picture.consumers.iter().all(|it| !sim.explain_client(&it.client.name).is_empty()));
        });
    }
}

#[test]
fn once_all_has_settled_every_message_has_a_place_and_no_client_is_stuck() {
    for (seed, mut rng) in random::seeds(60) {
        let mut sim = Sim::new(random::scene(&mut rng)).unwrap();
        random::play(&mut rng, &mut sim, 40, |_| {});
        let mut scene = Scene::clone(sim.scene());
        scene.broker.memory_limit = 100 << 20;
        let mut play = Play::new(sim);
        // The first start may meet a write that was set to fail.
        play.act(Action::Edit(scene.into())).press("A", StartBroker).wait(1000).press("A", StartBroker);
        let picture = play.sim.picture(usize::MAX);
        let drawn: BTreeSet<_> = chips(&picture).iter().map(|(_, chip)| chip.key.message).collect();
        for message in 1..play.sim.resume().next_message {
            let why = play.sim.explain_message(ChipKey { message, copy: 0, echo: 0 }).map(|story| story.why);
            let is_at_rest =
                !matches!(why, None | Some(Why::BeingStored | Why::Sending { .. } | Why::Dispatching { .. }));
            let has_chip =
                drawn.contains(&message) || matches!(why, Some(Why::Copied(_) | Why::Done { .. } | Why::Lost { .. }));
            assert!(is_at_rest && has_chip, "seed {seed}: #{message} {why:?} {:?}", journey(&play.sim, message));
        }
        let clients =
            picture.producers.iter().map(|it| &it.client).chain(picture.consumers.iter().map(|it| &it.client));
        for client in clients {
            let is_stuck =
                matches!(client.state, ClientState::Opening | ClientState::Closing | ClientState::Reconnecting);
            assert!(!is_stuck, "seed {seed}: {} {:?}: {}", client.name, client.state, play.console(&client.name));
        }
    }
}

fn journey(sim: &Sim, message: u64) -> Vec<String> {
    let entries = sim.log(Some(&|entry: &Entry| entry.mentions(&format!("#{message}"))), 0..usize::MAX).items;
    entries
        .iter()
        .map(|entry| format!("{} {:?} {:.40}", entry.at, entry.client, format!("{:?}", entry.fate())))
        .collect()
}

#[test]
fn buttons_follow_the_state() {
    let mut play = play!("consumers": [{"name": "C", "mode": "receive", "ack": "transacted"}]);
    assert_eq!(
        play.consumer("C").client.actions,
        [Receive, Commit, Rollback, Stop, Close, Crash, CrashBeforeWork, CrashBeforeAck, Cut]
    );
    assert_eq!(play.press("C", Crash).consumer("C").client.actions, [Reconnect]);
    assert_eq!(play.press("", KillBroker).picture().brokers[0].actions, [StartBroker]);
    assert_eq!(play.destination("queue://q").stats, None);
}

#[test]
fn the_backlog_counts_what_has_yet_to_move() {
    let mut play = play!("producers": [{"name": "P", "count": 500}], "consumers": [{"name": "C", "closed": true}]);
    for (on, verb) in [("P", Send), ("C", Reconnect)] {
        play.sim.act(Action::on(on, verb)).unwrap();
        play.sim.run_until(0, 60);
        assert!((450..=1000).contains(&play.sim.backlog()), "{}", play.sim.backlog());
        assert_eq!(play.wait(0).sim.backlog(), 0);
    }
}

#[test]
fn the_log_is_filtered_and_windowed() {
    let mut play = play!("producers": [{"name": "P", "count": 3, "body": "Order {n}"}], "consumers": [{"name": "C"}]);
    play.press("P", Send);
    let journey = play.story(2).journey;
    for text in ["#2", "order 2"] {
        let window = play.sim.log(Some(&|entry: &Entry| entry.mentions(text)), 1..3);
        assert_eq!((window.len, &window.items[..]), (journey.len(), &journey[1..3]));
    }
}

#[test]
fn samples_give_depth_rate_and_latency() {
    let mut play = play!("producers": [{"name": "P", "count": 3}], "consumers": [{"name": "C", "processingTime": 200}]);
    play.press("P", Send).wait(2000);
    let read = |since| {
        play.sim
            .samples(since)
            .iter()
            .map(|it| [it.at, it.depths[0].1, it.sent, it.done, it.max_latency])
            .collect::<Vec<_>>()
    };
    assert_eq!(read(0), [[0, 2, 3, 1, 200], [250, 1, 0, 1, 400], [500, 0, 0, 1, 600]]);
    assert_eq!(read(500).len(), 2);
}
