//! What a screen reader is told as the scene plays: each step while paused, and little while it runs.

use glassmq_sim::Sim;
use yew::AttrValue;

use crate::text::Text;

/// Milliseconds between two sentences while the scene runs, which is about as long as one takes to hear.
const BREATH: f64 = 5000.0;

#[derive(Default)]
pub struct Narrator {
    pub sentence: AttrValue,
    /// The tick that was last told of, and when; `None` before the scene's first picture, which is not news.
    told: Option<(u64, f64)>,
}

impl Narrator {
    pub fn follow(&mut self, text: &Text, sim: &Sim, running: bool, _flowing: bool, now: f64) {
        let (tick, at) = *self.told.get_or_insert((sim.tick(), now));
        if tick == sim.tick() || running && now - at < BREATH {
            return;
        }
        self.told = Some((sim.tick(), now));
        let tally = sim.tally();
        self.sentence = text.fill("time.flowing", &[("sent", &tally.sent), ("done", &tally.done)]);
    }
}
