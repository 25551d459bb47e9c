use std::ops::Range;
use std::rc::Rc;

use glassmq_core::view::Stats;
use glassmq_core::{Batch, Change, Destination, Millis, Row, RowId, Rows};

use crate::history::Checkpoints;
use crate::picture::{ClientState, Picture};
use crate::plan::Plan;
use crate::world::World;
use crate::{Action, Entry, Input, Line, Mistake, Problem, Resume, Sample, Scene, Tally, Window};

/// A scene being played.
pub struct Sim {
    pub(crate) world: World,
    /// The present, while `world` is in the past.
    pub(crate) future: Option<World>,
    pub(crate) checkpoints: Checkpoints,
    pub(crate) inputs: Vec<Input>,
    first_scene: Rc<Scene>,
    /// `None` if nobody stores the rows.
    outbox: Option<Outbox>,
}

#[derive(Default)]
struct Outbox {
    changes: Vec<Change>,
    writes: u64,
}

/// Playing.
impl Sim {
    /// A scene whose rows are kept nowhere else. Its clients are already open.
    pub fn new(scene: Scene) -> Result<Self, Vec<Problem>> {
        Self::start(scene, Rows::new(), &Resume::default(), None)
    }

    /// A scene over stored rows, as after a broker crash. The caller stores what [`Sim::take_write`] gives.
    pub fn over_store(scene: Scene, rows: Rows, resume: &Resume) -> Result<Self, Vec<Problem>> {
        Self::start(scene, rows, resume, Some(Outbox::default()))
    }

    /// A scene that will repeat what [`Sim::recording`] gave, each action at its time. Acting drops those to come.
    pub fn replaying(scene: Scene, inputs: Vec<Input>) -> Result<Self, Vec<Problem>> {
        let mut sim = Self::new(scene)?;
        let (mut plan, mut earliest) = (sim.world.plan.clone(), 0);
        for input in &inputs {
            if !(earliest..=Resume::LATEST).contains(&input.at) {
                let mistake = Mistake::OutOfRange { min: earliest as f64, max: Resume::LATEST as f64 };
                return Err(vec![Problem { path: "/at".into(), mistake }]);
            }
            earliest = input.at;
            match &input.action {
                Action::Edit(scene) => plan = Rc::new(Plan::new(scene)?),
                action => plan.check(action)?,
            }
        }
        sim.inputs = inputs;
        Ok(sim)
    }

    fn start(scene: Scene, rows: Rows, resume: &Resume, outbox: Option<Outbox>) -> Result<Self, Vec<Problem>> {
        let plan = Plan::new(&scene)?;
        let first_scene = Rc::new(scene);
        let world = World::new(first_scene.clone(), plan, rows, resume);
        let mut sim =
            Self { world, future: None, checkpoints: Checkpoints::default(), inputs: Vec::new(), first_scene, outbox };
        // Opening is not worth watching, unless stored messages begin to move.
        let mut seen = sim.world.journal.log.total();
        while sim.world.clients.iter().any(|client| client.state != ClientState::Closing && !client.setup.is_empty())
            && !sim.world.journal.log.since(seen).any(|entry| entry.envelope().is_some())
        {
            seen = sim.world.journal.log.total();
            if !sim.world.tick(&[]) {
                break;
            }
            sim.post_changes();
        }
        sim.checkpoints.keep_if_due(&sim.world);
        Ok(sim)
    }

    /// The scene with every edit so far, including those that wait their turn.
    pub fn scene(&self) -> &Rc<Scene> {
        self.waiting_edit().unwrap_or(&self.world.scene)
    }

    /// The scene that it began with, and the actions up to the moment shown.
    pub fn recording(&self) -> (&Scene, &[Input]) {
        (&self.first_scene, &self.inputs[..self.inputs_so_far()])
    }

    pub fn now(&self) -> Millis {
        self.world.now()
    }

    /// Takes an action, which happens in a later step at this instant, once everything before it has settled.
    /// If it has problems, nothing changes. In the past, it forks: what came after is forgotten.
    pub fn act(&mut self, action: Action) -> Result<(), Vec<Problem>> {
        match self.waiting_edit() {
            Some(scene) => Plan::new(scene)?.check(&action)?,
            None => self.world.plan.check(&action)?,
        }
        self.inputs.truncate(self.inputs_so_far());
        if let Some(future) = self.future.take() {
            self.checkpoints.forget_after(self.world.ticks);
            if let Some(outbox) = &mut self.outbox {
                outbox.changes.extend(future.engine.rows().changes_to(self.world.engine.rows()));
            }
        }
        self.inputs.push(Input { at: self.now(), action });
        Ok(())
    }

    /// Makes one visible hop, which takes no time, and gives its first entry. `None` means that all has settled.
    pub fn step(&mut self) -> Option<Entry> {
        let seen = self.world.journal.log.total();
        while self.play_tick() {
            if let Some(entry) = self.world.journal.log.since(seen).find(|entry| entry.is_visible()) {
                return Some(entry.clone());
            }
        }
        self.world.journal.log.since(seen).next().cloned()
    }

    /// Runs until the clock reads `until` and all has settled, and says so; or gives up after `budget` ticks, each
    /// about a microsecond of work. It leaves the clock at the last thing done when it gives up.
    pub fn run_until(&mut self, until: Millis, budget: u64) -> bool {
        let stop = self.world.ticks.saturating_add(budget);
        while self.world.ticks < stop {
            if !self.play_tick() {
                if self.now() >= until {
                    return true;
                }
                self.advance(until);
            }
        }
        false
    }

    /// Moves the clock towards `until`, but not past anything that is due, which [`Sim::step`] then shows.
    pub fn advance(&mut self, until: Millis) {
        self.move_clock(self.next_deadline().map_or(until, |due| due.min(until)));
    }

    /// When something next happens by itself: now, unless all has settled. `None` means that a page can sleep.
    pub fn next_deadline(&self) -> Option<Millis> {
        if self.world.settled { self.world.next_due(&self.inputs) } else { Some(self.now()) }
    }

    /// Roughly how many messages have yet to move at this instant, so that a player can hurry.
    pub fn backlog(&self) -> u64 {
        self.world.backlog() + self.waiting_actions() as u64
    }

    /// How many actions have had their turn, up to the moment shown.
    pub fn actions_done(&self) -> usize {
        self.world.inputs_done
    }

    /// How many actions have been taken but wait for their turn.
    pub fn waiting_actions(&self) -> usize {
        self.inputs_so_far() - self.world.inputs_done
    }

    pub(crate) fn play_tick(&mut self) -> bool {
        if !self.world.tick(&self.inputs) {
            return false;
        }
        if self.future.is_none() {
            self.post_changes();
            self.checkpoints.keep_if_due(&self.world);
        } else {
            self.world.written.clear();
            self.catch_up();
        }
        true
    }

    pub(crate) fn move_clock(&mut self, time: Millis) {
        self.world.advance(time);
        self.catch_up();
    }

    /// Ends a replay that has reached the present.
    pub(crate) fn catch_up(&mut self) {
        self.future.take_if(|head| self.world.ticks >= head.ticks && self.world.now() >= head.now());
    }

    pub(crate) fn head(&self) -> &World {
        self.future.as_ref().unwrap_or(&self.world)
    }

    /// The inputs that are done or that wait their turn, as against those of a future that a fork would drop.
    fn inputs_so_far(&self) -> usize {
        let done = self.world.inputs_done;
        let waiting = self.inputs[done..].iter().take_while(|input| self.future.is_none() && input.at <= self.now());
        done + waiting.count()
    }

    fn waiting_edit(&self) -> Option<&Rc<Scene>> {
        self.edit_waiting_in(&self.world).filter(|_| self.future.is_none())
    }

    fn edit_waiting_in(&self, world: &World) -> Option<&Rc<Scene>> {
        let waiting = self.inputs[world.inputs_done..].iter().take_while(|input| input.at <= world.now());
        waiting.filter_map(|input| if let Action::Edit(scene) = &input.action { Some(scene) } else { None }).last()
    }
}

/// Storing.
impl Sim {
    /// All changes to the rows since the last call, to be stored whole or not at all before the picture is shown. After
    /// a fork they turn the rows of the old present into those of the new one.
    pub fn take_write(&mut self) -> Option<Batch> {
        let outbox = self.outbox.as_mut()?;
        let changes = std::mem::take(&mut outbox.changes);
        outbox.writes += u64::from(!changes.is_empty());
        (!changes.is_empty()).then_some(Batch { number: outbox.writes, changes })
    }

    /// What to keep for a reload. Like the rows that have been handed out, it is of the present, not of the past.
    pub fn resume(&self) -> Resume {
        self.head().resume()
    }

    /// The scene to keep for a reload, which differs from [`Sim::scene`] while the picture is of the past.
    pub fn present_scene(&self) -> &Rc<Scene> {
        self.edit_waiting_in(self.head()).unwrap_or(&self.head().scene)
    }

    fn post_changes(&mut self) {
        let changes = std::mem::take(&mut self.world.written);
        if let Some(outbox) = &mut self.outbox {
            outbox.changes.extend(changes);
        }
    }
}

/// Looking.
impl Sim {
    /// Lists at most `limit` chips for each place. Its cost does not grow with a backlog.
    pub fn picture(&self, limit: usize) -> Picture {
        self.world.picture(limit)
    }

    pub fn stats(&self, destination: &Destination) -> Option<Stats> {
        self.world.engine.stats(destination)
    }

    pub fn tally(&self) -> Tally {
        self.world.journal.tally
    }

    /// Lines of a client's console, oldest first.
    pub fn console(&self, client: &str, range: Range<usize>) -> Window<Line> {
        let none = Window { len: 0, forgotten: 0, items: Vec::new() };
        self.world.client(client).map_or(none, |client| client.console.window(range))
    }

    /// Rows of the store, oldest first: messages, durable subscriptions and scheduled jobs.
    pub fn store_rows(&self, range: Range<usize>) -> Window<(RowId, Row)> {
        let rows = self.world.engine.rows();
        let items = rows.iter().skip(range.start).take(range.len()).map(|(id, row)| (*id, row.clone())).collect();
        Window { len: rows.len(), forgotten: 0, items }
    }

    /// Entries of the event log, oldest first. With a filter, `range` and `len` count only those that pass.
    pub fn log(&self, filter: Option<&dyn Fn(&Entry) -> bool>, range: Range<usize>) -> Window<Entry> {
        let log = &self.world.journal.log;
        let Some(filter) = filter else { return log.window(range) };
        let mut window = Window { len: 0, forgotten: log.forgotten(), items: Vec::new() };
        for entry in log.iter().filter(|entry| filter(entry)) {
            window.items.extend(range.contains(&window.len).then(|| entry.clone()));
            window.len += 1;
        }
        window
    }

    /// The series for charts of depth, rate and latency, from the last sample before `since` to the moment shown.
    pub fn samples(&self, since: Millis) -> Vec<Sample> {
        self.world.journal.samples(&self.world.engine, since)
    }
}
