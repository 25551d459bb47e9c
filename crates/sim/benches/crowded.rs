//! The simulator's share of a frame in a crowded scene. `cargo bench -p glassmq-sim` runs it.

use std::time::{Duration, Instant};

use glassmq_core::Rows;
use glassmq_sim::picture::ChipKey;
use glassmq_sim::scene::{Consumer, Producer};
use glassmq_sim::{Action, Resume, Scene, Sim, Verb};

const FRAME: u64 = 16;
const TOPIC: &str = "topic://backlog";

/// 20 clients, 5,000 persistent messages a second, and a backlog that nobody reads: on a queue, or for a durable
/// subscriber that has left.
fn crowded(backlog: u32, destination: &str) -> Sim {
    let queue = |index: usize| format!("queue://q{}", index % 5);
    let steady =
        (0..5).map(|index| Producer { rate: Some(1000.0), ..Producer::new(&format!("P{index}"), &queue(index)) });
    let bulk = Producer { count: backlog, ..Producer::new("Bulk", destination) };
    let away = Consumer { client_id: "away".into(), durable: "away".into(), ..Consumer::new("Away", TOPIC) };
    let consumers = (0..13).map(|index| Consumer::new(&format!("C{index}"), &queue(index))).chain([away]).collect();
    let scene = Scene { producers: steady.chain([bulk]).collect(), consumers, ..Scene::default() };
    let mut sim = Sim::over_store(scene, Rows::new(), &Resume::default()).expect("the scene is valid");
    sim.act(Action::on("Away", Verb::Close)).expect("Away can close");
    sim.act(Action::on("Bulk", Verb::Send)).expect("Bulk can send");
    sim.run_until(0, u64::MAX);
    sim
}

fn measure(what: &str, times: u64, mut work: impl FnMut(u64)) {
    let time = |index| {
        let start = Instant::now();
        work(index);
        start.elapsed()
    };
    let mut durations: Vec<Duration> = (0..times).map(time).collect();
    durations.sort();
    println!(
        "  {what:<28} median {:>9.2?}  worst {:>9.2?}",
        durations[durations.len() / 2],
        durations[durations.len() - 1]
    );
}

fn main() {
    for (backlog, destination) in [(1, "queue://backlog"), (100_000, "queue://backlog"), (100_000, TOPIC)] {
        println!("backlog of {backlog} on {destination}");
        let mut sim = crowded(backlog, destination);
        for frames in [200, 1800] {
            measure("play a 16 ms frame", frames, |_| {
                sim.run_until(sim.now() + FRAME, u64::MAX);
                sim.take_write();
            });
            let timeline = sim.timeline();
            let span = timeline.end - timeline.start;
            let what = format!("seek after {} s (keeps {} s)", timeline.end / 1000, span / 1000);
            measure(&what, 20, |index| sim.seek(timeline.end - span * (index + 1) / 21));
            measure("step back", 20, |_| _ = sim.step_back());
            sim.seek_end();
        }
        measure("picture of 20 chips a place", 100, |_| drop(sim.picture(20)));
        measure("explain a message", 20, |index| {
            drop(sim.explain_message(ChipKey { message: index * 5000, copy: 0, echo: 0 }))
        });
        measure("explain a consumer", 20, |_| drop(sim.explain_client("C0")));
    }
}
