//! A scene on a bench. Consoles and places read as short text, so that a test is a transcript.

use std::rc::Rc;

use glassmq_core::{Millis, Row};
use glassmq_sim::picture::{ChipKey, Chips, ConsumerCard, DestinationCard, Picture};
use glassmq_sim::why::{CounterNote, Note, Story, Why};
use glassmq_sim::{Action, Said, Scene, Sim, Verb};
use serde_json::{Value, json};

pub struct Play {
    pub sim: Sim,
}

/// Fills in what most tests share: clients use `queue://q`, and bodies are `m1`, `m2`...
pub fn scene(mut json: Value) -> Scene {
    for list in ["producers", "consumers"] {
        for client in json.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten() {
            let client = client.as_object_mut().unwrap();
            client.entry("destination").or_insert(json!("queue://q"));
            if list == "producers" {
                client.entry("body").or_insert(json!("m{n}"));
            }
        }
    }
    Scene::from_json(&json.to_string()).unwrap_or_else(|errors| panic!("{}", errors[0]))
}

macro_rules! play {
    ($($json:tt)*) => {
        $crate::play::Play::new(glassmq_sim::Sim::new($crate::play::scene(serde_json::json!({ $($json)* }))).unwrap())
    };
}
pub(crate) use play;

pub fn numbers(chips: &Chips) -> Vec<u64> {
    chips.first.iter().map(|chip| chip.key.message).collect()
}

impl Play {
    pub fn new(sim: Sim) -> Self {
        let mut play = Self { sim };
        play.wait(0);
        play
    }

    pub fn act(&mut self, action: Action) -> &mut Self {
        self.sim.act(action).unwrap();
        self.wait(0)
    }

    pub fn press(&mut self, on: &str, verb: Verb) -> &mut Self {
        self.act(Action::on(on, verb))
    }

    pub fn press_all(&mut self, on: &str, verbs: &[Verb]) -> &mut Self {
        verbs.iter().fold(self, |play, verb| play.press(on, *verb))
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Scene)) -> &mut Self {
        let mut scene = Scene::clone(self.sim.scene());
        change(&mut scene);
        self.act(Action::Edit(Rc::new(scene)))
    }

    pub fn wait(&mut self, time: Millis) -> &mut Self {
        assert!(self.sim.run_until(self.sim.now() + time, 5_000_000), "it does not settle");
        self
    }

    fn said(&self, client: &str) -> impl Iterator<Item = Said> {
        self.sim.console(client, 0..usize::MAX).items.into_iter().map(|line| line.said)
    }

    pub fn console(&self, client: &str) -> String {
        self.said(client).map(|said| said.to_string()).collect::<Vec<_>>().join("; ")
    }

    /// The texts that it was handed, each with its delivery count if that is above 1: `m1 m2 m2*2`.
    pub fn heard(&self, client: &str) -> String {
        let texts = self.said(client).filter_map(|said| {
            let (Said::Received(it) | Said::Reply(it) | Said::Browsed(it)) = said else { return None };
            let again = if it.redeliveries > 0 { format!("*{}", it.deliveries()) } else { String::new() };
            Some(format!("{}{again}", it.message.content.body.as_text().unwrap()))
        });
        texts.collect::<Vec<_>>().join(" ")
    }

    /// Consumers, pending, enqueued and dequeued.
    pub fn stats(&self, destination: &str) -> [u64; 4] {
        let stats = self.sim.stats(&destination.parse().unwrap()).expect("the destination exists");
        [stats.consumers, stats.pending, stats.enqueued, stats.dequeued]
    }

    /// Sent, done, done twice, dead-lettered, lost and discarded.
    pub fn tally(&self) -> [u64; 6] {
        let it = self.sim.tally();
        [it.sent, it.done, it.done_twice, it.dead_lettered, it.lost, it.discarded]
    }

    pub fn message_rows(&self) -> usize {
        self.sim.store_rows(0..usize::MAX).items.iter().filter(|(_, row)| matches!(row, Row::Message(_))).count()
    }

    pub fn picture(&self) -> Picture {
        self.sim.picture(20)
    }

    pub fn consumer(&self, name: &str) -> ConsumerCard {
        self.picture().consumers.into_iter().find(|card| &*card.client.name == name).unwrap()
    }

    pub fn destination(&self, name: &str) -> DestinationCard {
        self.picture().destinations.into_iter().find(|card| card.destination.to_string() == name).unwrap()
    }

    pub fn story(&self, message: u64) -> Story {
        self.sim.explain_message(ChipKey { message, copy: 0, echo: 0 }).expect("the message is known")
    }

    pub fn why(&self, message: u64) -> Why {
        self.story(message).why
    }

    pub fn notes(&self, message: u64) -> Vec<Note> {
        self.story(message).notes
    }

    pub fn counter_notes(&self, destination: &str) -> Vec<CounterNote> {
        self.sim.explain_counters(&destination.parse().unwrap())
    }
}
