//! Seeking, forking and the independence of speed.

use glassmq_core::{Change, RowId, Rows};
use glassmq_sim::Verb::*;
use glassmq_sim::scene::Producer;
use glassmq_sim::{Resume, Scene, Sim};

use crate::first_steps::store;
use crate::play::{Play, play};
use crate::random;

fn everything(sim: &Sim) -> impl PartialEq + std::fmt::Debug + use<> {
    (sim.picture(50), sim.log(None, 0..usize::MAX), sim.store_rows(0..usize::MAX), sim.samples(0))
}

#[test]
fn any_chunking_of_time_gives_the_same_result() {
    for (seed, mut rng) in random::seeds(60) {
        let mut live = Sim::new(random::scene(&mut rng)).unwrap();
        random::play(&mut rng, &mut live, 40, |_| {});
        let (scene, inputs) = live.recording();
        let inputs = serde_json::from_str(&serde_json::to_string(inputs).unwrap()).unwrap();
        let mut again = Sim::replaying(scene.clone(), inputs).unwrap();
        while !again.run_until(live.now().min(again.now() + rng.u64(..300)), rng.u64(1..200))
            || again.now() < live.now()
        {}
        assert!(everything(&again) == everything(&live), "seed {seed}");
    }
}

#[test]
fn seeking_shows_what_playing_showed() {
    for (seed, mut rng) in random::seeds(12) {
        let mut sim = Sim::new(random::scene(&mut rng)).unwrap();
        let mut seen = Vec::new();
        random::play(&mut rng, &mut sim, 150, |sim| seen.push((sim.tick(), sim.now(), sim.picture(3))));
        let present = everything(&sim);
        for _ in 0..10 {
            let (tick, now, picture) = &seen[rng.usize(..seen.len())];
            sim.seek_tick(*tick);
            assert!(sim.picture(3) == *picture, "seed {seed}, tick {tick}");
            sim.seek(*now);
            assert!(sim.tick() >= *tick && sim.now() == *now, "seed {seed}, time {now}");
        }
        sim.run_until(sim.timeline().end, u64::MAX);
        assert!(everything(&sim) == present && !sim.timeline().in_past, "seed {seed}");
    }
}

#[test]
fn the_stored_rows_follow_the_present_through_forks() {
    for (seed, mut rng) in random::seeds(40) {
        let (mut rows, mut sim) =
            (Rows::new(), Sim::over_store(random::scene(&mut rng), Rows::new(), &Resume::default()).unwrap());
        for _ in 0..4 {
            random::play(&mut rng, &mut sim, 15, |sim| store(sim, &mut rows));
            store(&mut sim, &mut rows);
            assert!(
                rows.iter().map(|(id, row)| (*id, row.clone())).eq(sim.store_rows(0..usize::MAX).items),
                "seed {seed}"
            );
            sim.seek_tick(rng.u64(..=sim.tick()));
            assert_eq!(sim.take_write(), None);
        }
    }
}

#[test]
fn stepping_back_undoes_each_hop() {
    let mut sim = Sim::new(Scene::starter()).unwrap();
    let mut pictures = vec![sim.picture(5)];
    sim.act(glassmq_sim::Action::on("Checkout", Send)).unwrap();
    while sim.step().is_some() {
        pictures.push(sim.picture(5));
    }
    for picture in pictures.iter().rev().skip(1) {
        assert!(sim.step_back());
        assert_eq!(sim.picture(5), *picture);
    }
    assert!(!sim.step_back());
    for picture in &pictures[1..] {
        assert!(sim.next_event().is_some());
        assert_eq!(sim.picture(5), *picture);
    }
    assert_eq!((sim.next_event(), sim.timeline().in_past), (None, false));
}

#[test]
fn stepping_back_works_between_the_sparse_checkpoints_of_a_backlog() {
    let mut play =
        play!("producers": [{"name": "P", "count": 20_000}, {"name": "R", "rate": 1000, "destination": "topic://t"}]);
    play.press("P", Send);
    for _ in 0..4 {
        play.wait(2000);
        let seen: Vec<_> = (0..3).map(|_| (play.sim.next_event(), play.picture()).1).collect();
        for picture in seen.iter().rev().skip(1) {
            assert!(play.sim.step_back() && play.picture() == *picture);
        }
    }
}

#[test]
fn acting_in_the_past_forks() {
    let mut play = Play::new(Sim::over_store(Scene::starter(), Rows::new(), &Resume::default()).unwrap());
    play.wait(100)
        .press("Billing", Crash)
        .wait(100)
        .press("Checkout", Send)
        .edit(|scene| scene.remove_client("Billing"));
    play.sim.seek(50);
    let sim = &play.sim;
    assert_eq!((sim.timeline().end, sim.timeline().marks.len(), sim.resume().now), (200, 1, 200));
    assert_eq!((sim.scene().consumers.len(), sim.present_scene().consumers.len()), (2, 1));
    play.press("Checkout", Send);
    assert_eq!((play.wait(1000).heard("Billing"), play.sim.timeline().marks.len()), ("order 1".into(), 0));
}

#[test]
fn a_fork_under_a_backlog_writes_only_the_rows_that_differ() {
    let producers = vec![Producer { count: 5000, ..Producer::new("P", "queue://q") }, Producer::new("Q", "queue://q")];
    let scene = Scene { producers, ..Scene::default() };
    let mut play = Play::new(Sim::over_store(scene, Rows::new(), &Resume::default()).unwrap());
    play.press("P", Send).wait(10).press("Q", Send).wait(10).sim.take_write();
    play.sim.seek(5);
    play.press("Q", Close);
    assert_eq!(play.sim.take_write().unwrap().changes, [Change::Delete(RowId(5001))]);
}

#[test]
fn an_edit_that_waits_its_turn_is_still_kept_while_looking_back() {
    let mut sim = Sim::new(Scene::starter()).unwrap();
    sim.act(glassmq_sim::Action::on("Checkout", Send)).unwrap();
    sim.step();
    sim.act(glassmq_sim::Action::Edit(Scene::default().into())).unwrap();
    assert!(sim.step_back());
    assert_eq!((&**sim.scene(), &**sim.present_scene()), (&Scene::starter(), &Scene::default()));
}

#[test]
fn the_next_event_skips_idle_time() {
    let mut play = play!("producers": [{"name": "P"}], "script": [{"at": 3_600_000, "do": "send", "on": "P"}]);
    assert_eq!(play.sim.next_event().map(|entry| entry.at), Some(3_600_000));
}

#[test]
fn large_messages_shorten_history() {
    let mut play =
        play!("producers": [{"name": "P", "rate": 1000, "body": "x".repeat(100_000), "destination": "topic://t"}]);
    let first = std::rc::Rc::downgrade(&play.story(1).envelope.message);
    assert_eq!((play.wait(3000).sim.timeline().truncated, first.strong_count()), (true, 0));
}

#[test]
fn steady_traffic_lets_go_of_the_past() {
    let mut play = play!("producers": [{"name": "P", "rate": 1000}], "consumers": [{"name": "C"}]);
    let first = std::rc::Rc::downgrade(&play.story(1).envelope.message);
    let timeline = play.wait(60_000).sim.timeline();
    assert!(timeline.truncated && timeline.start > 10_000 && first.strong_count() == 0);
    assert!(play.sim.log(None, 0..0).len < 51_000 && play.sim.console("C", 0..0).len < 1100);
    play.sim.seek(0);
    assert_eq!((play.sim.now(), play.sim.tally().done), (timeline.start, timeline.start + 1));
}
