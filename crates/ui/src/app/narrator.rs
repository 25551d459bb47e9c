//! What a screen reader is told as the scene plays: each step while paused, and little while it runs.

use glassmq_core::Fate;
use glassmq_sim::{Entry, Sim, What};
use yew::AttrValue;

use crate::text::Text;
use crate::wording;

/// Milliseconds between two sentences while the scene runs, which is about as long as one takes to hear.
const BREATH: f64 = 5000.0;
/// How many entries of the log are searched for an outcome.
const RECENT: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Tempo {
    Paused,
    /// Playing, with nothing more to come.
    AtRest,
    Running,
    /// Too quick to follow.
    Flowing,
}

#[derive(Default)]
pub struct Narrator {
    pub sentence: AttrValue,
    /// The tick that was last told of, and when; `None` before the scene's first picture, which is not news.
    told: Option<(u64, f64)>,
}

impl Narrator {
    pub fn follow(&mut self, text: &Text, sim: &Sim, tempo: Tempo, now: f64) {
        let (tick, at) = *self.told.get_or_insert((sim.tick(), now));
        if tick == sim.tick() || matches!(tempo, Tempo::Running | Tempo::Flowing) && now - at < BREATH {
            return;
        }
        self.told = Some((sim.tick(), now));
        let (tally, len) = (sim.tally(), sim.log(None, 0..0).len);
        let recent = sim.log(None, len.saturating_sub(RECENT)..len).items;
        let outcome = recent.iter().rfind(|entry| tempo != Tempo::Paused && entry.tick > tick && is_outcome(entry));
        self.sentence = match outcome.or(sim.latest_hop()) {
            _ if tempo == Tempo::Flowing => text.fill("time.flowing", &[("sent", &tally.sent), ("done", &tally.done)]),
            Some(entry) => match (wording::event(text, entry), entry.envelope()) {
                (what, Some(envelope)) => text.fill("time.message", &[("n", &envelope.id().0), ("what", &what)]),
                (what, None) => what,
            },
            None => AttrValue::default(),
        };
    }
}

fn is_outcome(entry: &Entry) -> bool {
    let ends = matches!(entry.fate(), Some(Fate::DeadLettered { .. } | Fate::Dropped { .. }));
    ends || entry.is_fault() || matches!(entry.what, What::Worked(..) | What::Lost(..))
}

#[cfg(test)]
mod tests {
    use glassmq_sim::Scene;

    use super::*;

    #[test]
    fn a_minute_of_traffic_gets_a_dozen_sentences() {
        let text = Text { language: "en".into(), catalogue: serde_json::json!({ "time.flowing": "{sent}" }) };
        let mut scene = Scene::starter();
        scene.producers[0].rate = Some(10.0);
        let (mut sim, mut narrator) = (Sim::new(scene).unwrap(), Narrator::default());
        let mut hear = |time: u64| {
            sim.run_until(time, u64::MAX);
            narrator.follow(&text, &sim, Tempo::Flowing, time as f64);
            narrator.sentence.clone()
        };
        let mut heard: Vec<_> = (0..60_000).step_by(100).map(&mut hear).collect();
        heard.dedup();
        assert_eq!((heard.len(), &*heard[1]), (12, "51"));
    }
}
