//! Turns screen time into hops and virtual time. It decides when they are shown, and never what they are.

mod controls;
mod pace;

pub use controls::Controls;
use glassmq_core::Millis;
use glassmq_sim::picture::{ClientState, Picture};
use glassmq_sim::{Action, Problem, Sim};
use pace::{HOPS_PER_MESSAGE, Pace};

/// The shortest time between two ticks, in milliseconds.
const FRAME: f64 = 16.0;
/// How often the page is drawn while only the clock moves, or while hops are too quick to follow.
pub const SLOW_FRAME: f64 = 100.0;
/// While the next deadline is further off than `FAR`, only the clock moves, and it is drawn this often.
const IDLE_FRAME: f64 = 1000.0;
const FAR: f64 = 5000.0;
/// With less screen time than this for a hop, the stage shows flow instead of travel.
const QUICKEST_TRAVEL: f64 = 4.0;
/// An action waits for what came before it to settle, which is then hurried so as to take about this long.
const HURRIED: f64 = 300.0;
const STEP_TRAVEL: f64 = 300.0;
/// Deadlines with nothing to show, such as a sweep that finds nothing, which one step may pass.
const MAX_SILENT_DEADLINES: usize = 100;

pub struct Player {
    pub sim: Sim,
    pace: Pace,
    /// Milliseconds of play that are yet to be spent. Below 0 while the last hop is being shown.
    credit: f64,
    /// The screen time of the last hop.
    hop_time: f64,
    steps_asked: usize,
    /// While skipping: the time that it began at, and how many actions were done by then.
    skip: Option<(Millis, usize)>,
}

impl Player {
    pub fn new(sim: Sim) -> Self {
        Self { sim, pace: Pace::default(), credit: 0.0, hop_time: STEP_TRAVEL, steps_asked: 0, skip: None }
    }

    pub fn act(&mut self, action: Action, controls: Controls) -> Result<(), Vec<Problem>> {
        let settled = self.is_settled();
        self.sim.act(action)?;
        (self.credit, self.skip) = (0.0, None);
        if settled && !controls.playing && !controls.held {
            self.ask_step();
        }
        Ok(())
    }

    pub fn ask_step(&mut self) {
        self.steps_asked += 1;
    }

    pub fn ask_skip(&mut self) {
        self.skip = Some((self.sim.now(), self.sim.actions_done()));
    }

    /// An instant may never end, as when a consumer forwards to its own queue.
    pub fn stop_skipping(&mut self) {
        self.skip = None;
    }

    pub fn step_back(&mut self) {
        self.sim.step_back();
        self.land(STEP_TRAVEL);
    }

    /// The last tick stands for the present, whose clock may have moved on since.
    pub fn seek(&mut self, tick: u64) {
        if tick < *self.sim.timeline().ticks.end() {
            self.sim.seek_tick(tick)
        } else {
            self.sim.seek_end()
        }
        self.land(QUICKEST_TRAVEL);
    }

    pub fn picture(&mut self, chips_per_place: usize) -> Picture {
        let picture = self.sim.picture(chips_per_place);
        let running =
            picture.producers.iter().filter(|it| it.running && matches!(it.client.state, ClientState::Open(_)));
        self.pace.steady_rate = running.filter_map(|it| self.sim.scene().producer(&it.client.name)?.rate).sum();
        picture
    }

    pub fn is_stepping(&self) -> bool {
        self.steps_asked > 0 || self.skip.is_some()
    }

    /// How long a chip should take to reach its new place; `None` if there are too many to follow.
    pub fn travel_time(&self) -> Option<f64> {
        (self.hop_time >= QUICKEST_TRAVEL).then_some(self.hop_time)
    }

    /// Spends `elapsed` milliseconds of screen time, or as much of it as it can while `has_time`. Tells whether
    /// anything happened.
    pub fn tick(&mut self, elapsed: f64, controls: Controls, has_time: &dyn Fn() -> bool) -> bool {
        let (before, mut hopped) = (self.sim.now(), self.is_stepping());
        for _ in 0..std::mem::take(&mut self.steps_asked) {
            self.hop_time = STEP_TRAVEL;
            self.step();
        }
        if self.skip.is_some() {
            self.go_on_skipping(has_time);
            return true;
        }
        if !controls.playing {
            return hopped;
        }
        let speed = controls.speed();
        self.credit += elapsed * speed;
        // A late tick must not bunch up hops that were meant to be followed.
        let most_owed = 2.0 * FRAME * speed;
        // Counting it costs far more than a hop, and once a tick is often enough.
        let mut backlog = None;
        while self.credit >= 0.0 {
            if self.sim.step().is_some() {
                hopped = true;
                let backlog = *backlog.get_or_insert_with(|| self.sim.backlog());
                let mut time = self.pace.hop(backlog);
                if self.sim.waiting_actions() > 0 {
                    time = time.min(HURRIED / (HOPS_PER_MESSAGE * (backlog + 1) as f64));
                }
                self.hop_time = time / speed;
                self.credit = self.credit.min(if self.travel_time().is_some() { most_owed } else { f64::MAX }) - time;
            } else if !self.wait() {
                break;
            }
            if !has_time() {
                self.credit = self.credit.min(0.0);
                break;
            }
        }
        hopped || self.sim.now() != before
    }

    /// How long until the next tick is due; `None` if nothing will happen until the user acts.
    pub fn next_tick(&self, controls: Controls) -> Option<f64> {
        if self.is_stepping() {
            return Some(0.0);
        }
        if !controls.playing {
            return None;
        }
        let Some(deadline) = self.sim.next_deadline() else {
            // One more tick, to come to rest.
            return (self.credit < 0.0).then_some(FRAME.max(-self.credit / controls.speed()));
        };
        let gap = deadline.saturating_sub(self.sim.now()) as f64;
        let wait = (gap - self.credit) / controls.speed();
        Some(if wait > FAR { IDLE_FRAME } else { wait.clamp(FRAME, SLOW_FRAME) })
    }

    /// Forgets the pace of what came before a jump.
    fn land(&mut self, travel_time: f64) {
        (self.pace, self.credit, self.hop_time) = (Pace::default(), 0.0, travel_time);
        (self.steps_asked, self.skip) = (0, None);
    }

    /// Runs up to the first hop of a later instant or a later action, or until nothing is left to happen.
    fn go_on_skipping(&mut self, has_time: &dyn Fn() -> bool) {
        self.hop_time = 0.0;
        while self.step() && self.skip == Some((self.sim.now(), self.sim.actions_done())) {
            if !has_time() {
                return;
            }
        }
        self.land(STEP_TRAVEL);
        self.credit = -STEP_TRAVEL;
    }

    fn is_settled(&self) -> bool {
        self.sim.next_deadline().is_none_or(|deadline| deadline > self.sim.now())
    }

    /// Tells whether it made a hop.
    fn step(&mut self) -> bool {
        for _ in 0..MAX_SILENT_DEADLINES {
            if self.sim.step().is_some() {
                return true;
            }
            let Some(deadline) = self.sim.next_deadline() else { break };
            self.sim.advance(deadline);
        }
        false
    }

    /// Spends credit on virtual time, and tells whether that reached a deadline.
    fn wait(&mut self) -> bool {
        let Some(deadline) = self.sim.next_deadline() else {
            (self.pace, self.credit, self.hop_time) = (Pace::default(), 0.0, self.hop_time.max(QUICKEST_TRAVEL));
            return false;
        };
        let before = self.sim.now();
        self.credit += self.pace.take_lag();
        self.sim.advance(deadline.min(before + self.credit as u64));
        let waited = self.sim.now() - before;
        self.credit -= waited as f64;
        self.pace.rest(waited);
        if deadline - before > SLOW_FRAME as u64 {
            self.hop_time = self.hop_time.max(QUICKEST_TRAVEL);
        }
        self.sim.now() >= deadline
    }
}

#[cfg(test)]
mod tests {
    use glassmq_sim::{Scene, Verb};

    use super::*;

    fn player(change: fn(&mut Scene)) -> Player {
        let mut scene = Scene::starter();
        change(&mut scene);
        Player::new(Sim::new(scene).unwrap())
    }

    /// Plays for `time` milliseconds on the screen, or until it comes to rest.
    fn play(player: &mut Player, controls: Controls, mut time: f64) {
        while let Some(delay) = player.next_tick(controls).filter(|_| time > 0.0) {
            player.picture(0);
            player.tick(delay, controls, &|| true);
            time -= delay;
        }
    }

    #[test]
    fn speed_never_changes_a_result() {
        let result = |gear| {
            let mut player = player(|scene| {
                (scene.producers[0].count, scene.producers[0].ttl) = (20, 450);
                scene.consumers[0].processing_time = 100;
            });
            let controls = Controls { gear, ..Controls::default() };
            player.act(Action::on("Checkout", Verb::Send), controls).unwrap();
            play(&mut player, controls, f64::MAX);
            player.picture(20)
        };
        assert_eq!(result(0).tally.dead_lettered, 5);
        assert!([-3, 8].map(result) == [0, 0].map(result));
    }

    #[test]
    fn nor_do_steps_skips_hold_ups_or_looking_back() {
        let scene = r#"{
            "producers": [{"name": "P", "count": 6, "ttl": 2500}],
            "consumers": [
                {"name": "A", "ack": "transacted", "processingTime": 300, "fail": {"text": "message 1", "by": "rollback"}},
                {"name": "B", "processingTime": 700}
            ],
            "script": [{"do": "send", "on": "P"}, {"at": 900, "do": "crash", "on": "B"}]
        }"#;
        let scene = scene.replace(r#"{"name""#, r#"{"destination": "queue://q", "name""#);
        let result = |seed: Option<u64>| {
            let mut player = Player::new(Sim::new(Scene::from_json(&scene).unwrap()).unwrap());
            let mut controls = Controls::default();
            let mut random = fastrand::Rng::with_seed(seed.unwrap_or(0));
            for _ in 0..seed.map_or(0, |_| 60) {
                match random.u8(..8) {
                    0 => player.ask_step(),
                    1 => player.ask_skip(),
                    2 => player.step_back(),
                    3 => player.seek(random.u64(..player.sim.tick() * 2)),
                    _ => controls.set_gear(random.i32(-3..5)),
                }
                let has_time = random.bool();
                player.tick(random.f64() * 250.0, controls, &|| has_time);
            }
            play(&mut player, controls, f64::MAX);
            (player.sim.log(None, 0..usize::MAX), player.sim.tally())
        };
        let plain = result(None);
        assert!(plain.1.done > 0 && plain.1.dead_lettered > 0);
        (0..30).for_each(|seed| assert!(result(Some(seed)) == plain, "seed {seed}"));
    }

    #[test]
    fn a_steady_rate_keeps_pace_with_the_screen() {
        let rates: [fn(&mut Scene); 2] =
            [|scene| scene.producers[0].rate = Some(1.0), |scene| scene.producers[0].rate = Some(200.0)];
        for mut player in rates.map(player) {
            play(&mut player, Controls::default(), 10_000.0);
            assert!((8500..=10_100).contains(&player.sim.now()), "{} ms", player.sim.now());
        }
    }
}
