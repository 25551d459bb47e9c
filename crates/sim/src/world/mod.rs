//! Everything that changes as a scene plays. A clone is a checkpoint.

mod actions;
mod backlog;
mod client;
mod consume;
mod draw;
mod edit;
mod journal;
mod ledger;
mod lifecycle;
mod observe;
mod produce;
mod tally;
mod work;

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use glassmq_core::view::ConnectionState;
use glassmq_core::{Change, Engine, JmsError, MessageId, Millis, Notice, Rows};

pub(crate) use client::Client;
pub(crate) use draw::{copy_of, dead_letter_cause};
use journal::Journal;
pub(crate) use ledger::Lane;
pub(crate) use observe::Handle;
use observe::Owner;

use crate::lesson::Progress;
use crate::picture::ClientState;
use crate::plan::Plan;
use crate::{Action, Input, Line, Resume, ResumedClient, Said, Scene, What};

#[derive(Clone)]
pub(crate) struct World {
    pub engine: Engine,
    pub scene: Rc<Scene>,
    pub plan: Rc<Plan>,
    pub clients: Vec<Client>,
    pub journal: Journal,
    /// Whose each of the engine's objects is, or was.
    owners: BTreeMap<Handle, Owner>,
    /// How many things have been done. With the clock, it names a point in history.
    pub ticks: u64,
    pub inputs_done: usize,
    script_done: usize,
    /// The rest of an action that has several parts.
    follow_ups: VecDeque<Action>,
    next_write_fails: bool,
    refusal: Option<JmsError>,
    /// Gives out client keys and turns.
    serial: u64,
    /// The last attempt to tick found nothing to do.
    pub settled: bool,
    /// The changes that the last tick stored.
    pub written: Vec<Change>,
    /// How far the goals of a lesson have been met.
    pub progress: Option<Progress>,
}

impl World {
    pub fn new(scene: Rc<Scene>, plan: Plan, rows: Rows, resume: &Resume) -> Self {
        let mut engine = Engine::over_store(plan.config.clone(), rows, resume.now.min(Resume::LATEST));
        engine.record_events(true);
        engine.number_messages_from(MessageId(resume.next_message));
        if resume.store_failed {
            engine.fail_batches();
        }
        let mut world = Self {
            engine,
            scene,
            plan: Rc::new(plan),
            clients: Vec::new(),
            journal: Journal::new(),
            owners: BTreeMap::new(),
            ticks: 0,
            inputs_done: 0,
            script_done: resume.script_done,
            follow_ups: VecDeque::new(),
            next_write_fails: false,
            refusal: None,
            serial: 0,
            settled: false,
            written: Vec::new(),
            progress: None,
        };
        world.declare_destinations();
        for plan in &world.plan.clone().clients {
            world.add_client(plan, resume.clients.iter().find(|client| *client.name == *plan.name));
        }
        world.observe();
        world
    }

    pub fn resume(&self) -> Resume {
        let resumed = |client: &Client| ResumedClient {
            name: client.plan.name.to_string(),
            sent: client.counter,
            // One that only lost its broker comes back with the page.
            closed: !client.is_alive() && !matches!(client.state, ClientState::Failed(_)),
            paused: client.paused,
        };
        Resume {
            version: Resume::VERSION,
            now: self.now(),
            next_message: self.engine.next_message_id().0,
            script_done: self.script_done,
            clients: self.clients.iter().filter(|client| !client.removed).map(resumed).collect(),
            store_failed: false,
        }
    }

    pub fn now(&self) -> Millis {
        self.engine.now()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.clients.iter().position(|client| !client.removed && *client.plan.name == *name)
    }

    pub fn client(&self, name: &str) -> Option<&Client> {
        self.find(name).map(|index| &self.clients[index])
    }

    /// Does the one most urgent thing that takes no time, if there is one. The order makes everything settle before
    /// the next call, timer or action, so the outcome depends on nothing but the scene and the timed inputs.
    pub fn tick(&mut self, inputs: &[Input]) -> bool {
        self.ticks += 1;
        let progressed = self.store() || self.run_engine() || self.run_client() || self.take_what_is_due(inputs);
        if progressed {
            self.observe();
            self.journal.touch(self.engine.now());
            if let Some(mut progress) = self.progress.take() {
                progress.follow(self);
                self.progress = Some(progress);
            }
        } else {
            self.ticks -= 1;
        }
        self.settled = !progressed;
        progressed
    }

    /// When the next timer, script step or input is due.
    pub fn next_due(&self, inputs: &[Input]) -> Option<Millis> {
        let script = self.plan.script.get(self.script_done).map(|step| step.at);
        let input = inputs.get(self.inputs_done).map(|input| input.at);
        let timer = self.next_timer().map(|(due, _)| due);
        [self.engine.next_deadline(), script, input, timer].into_iter().flatten().min().map(|due| due.max(self.now()))
    }

    /// Moves the clock. All must have settled, and nothing may be due before `time`.
    pub fn advance(&mut self, time: Millis) {
        if time > self.now() {
            self.journal.close_sample(&self.engine, time);
            self.engine.advance_to(time);
        }
    }

    fn run_engine(&mut self) -> bool {
        // Notices are taken in the tick that raised them, so that no picture falls between the two.
        let mut progressed = self.take_notices();
        if !progressed && self.engine.step() {
            self.take_notices();
            progressed = true;
        }
        progressed
    }

    fn take_notices(&mut self) -> bool {
        let mut any = false;
        while let Some(notice) = self.engine.next_notice() {
            any = true;
            self.observe();
            match notice {
                Notice::Returned(call, result) => self.call_returned(call, result),
                Notice::OnMessage(delivery) => self.on_message(delivery),
                Notice::Exception(connection, error) => {
                    let failed = self.engine.connection_state(connection) == ConnectionState::Failed;
                    for index in self.users_of(connection) {
                        if failed { self.fail(index, error.clone()) } else { self.report(index, error.clone()) }
                    }
                }
            }
        }
        any
    }

    fn store(&mut self) -> bool {
        let Some(batch) = self.engine.take_batch() else { return false };
        if std::mem::take(&mut self.next_write_fails) {
            self.engine.fail_batches();
            self.lose_unwritten(batch.changes);
        } else {
            let deleted = batch.changes.iter().filter(|change| matches!(change, Change::Delete(_))).count();
            self.log(None, What::Stored { written: batch.changes.len() - deleted, deleted });
            self.engine.confirm_batch(batch.number);
            self.written = batch.changes;
        }
        true
    }

    fn run_client(&mut self) -> bool {
        let ready = |(index, client): (usize, &Client)| {
            let urgency = match client.setup.front() {
                Some(next) if self.can_set_up(client, next) => u8::from(!next.closes()),
                _ if client.can_work() && !self.is_session_blocked(client) => {
                    2 + u8::from(client.plan.producer().is_some())
                }
                _ => return None,
            };
            Some((urgency, client.turn, index))
        };
        match self.clients.iter().enumerate().filter_map(ready).min() {
            Some((0 | 1, _, index)) => self.set_up(index),
            Some((_, _, index)) => self.work(index),
            None => return false,
        }
        self.clients.retain(|client| !client.removed || !client.setup.is_empty() || client.setup_call.is_some());
        true
    }

    fn take_what_is_due(&mut self, inputs: &[Input]) -> bool {
        let now = self.now();
        if let Some(action) = self.follow_ups.pop_front() {
            self.apply(&action);
        } else if let Some(step) = self.plan.script.get(self.script_done).filter(|step| step.at <= now) {
            self.script_done += 1;
            self.follow_ups.extend((0..step.times).map(|_| Action::on(&step.on, step.verb)));
        } else if let Some((_, index)) = self.next_timer().filter(|(due, _)| *due <= now) {
            self.clients[index].timer = None;
            self.send_what_fell_due(index);
        } else if let Some(input) = inputs.get(self.inputs_done).filter(|input| input.at <= now) {
            self.inputs_done += 1;
            self.apply(&input.action);
        } else {
            return false;
        }
        true
    }

    fn next_timer(&self) -> Option<(Millis, usize)> {
        let timers = self.clients.iter().enumerate().filter_map(|(index, client)| Some((client.timer?, index)));
        timers.min().map(|((due, _), index)| (due, index))
    }

    fn set_timer(&mut self, index: usize, due: Millis) {
        self.clients[index].timer = Some((due, self.next_serial()));
    }

    fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    fn say(&mut self, index: usize, said: Said) {
        let at = self.now();
        self.clients[index].console.push(Line { at, said });
    }

    fn report(&mut self, index: usize, error: JmsError) {
        self.say(index, Said::Exception(error.clone()));
        self.log_for(index, What::Exception(error));
    }

    fn set_state(&mut self, index: usize, state: ClientState) {
        if self.clients[index].state != state {
            self.clients[index].state = state.clone();
            if !matches!(state, ClientState::Opening | ClientState::Closing) {
                self.say(index, Said::State(state.clone()));
            }
            self.log_for(index, What::Client(state));
        }
    }
}
