//! Runs programs, a few instructions at a time, in the engine's virtual time.

mod console;
mod heap;
mod interpret;
mod natives;
mod process;
mod resources;
mod thread;

pub use console::{Console, Line, Stream};
use glassmq_core::{Engine, Millis, Notice};
pub(crate) use natives::find_native;
pub use process::{Fault, Process, State};
pub use resources::{Resource, ResourceId, ResourceKind};
pub use thread::{Activity, ThreadView};

use crate::{Program, Span};

/// One run of a program. They count up from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ProcessId(pub usize);

/// Where a thread is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub process: ProcessId,
    pub thread: u32,
    /// The innermost statement of the user's, if there is one.
    pub statement: Option<Span>,
}

/// Why [`Machine::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// No thread can run until a notice comes, input is typed or time passes.
    Idle,
    OutOfBudget,
    /// This thread called the engine, or ended its program. It is the cause of the engine's next events.
    Called(Position),
    /// This thread is about to run a statement at which the caller asked to pause.
    Before(Position),
}

/// Any number of programs. A clone is independent, and cheap: it shares whatever neither has changed.
///
/// To drive it, repeat: settle the engine and offer each notice to [`Machine::accept`], then call [`Machine::run`].
/// Let time pass only after [`Pause::Idle`]. What happens then depends neither on budgets nor on pauses.
#[derive(Clone, Default)]
pub struct Machine {
    processes: Vec<Process>,
    turns: Turns,
}

/// Orders the threads that become ready at one instant.
#[derive(Clone, Default)]
struct Turns(u64);

impl Turns {
    fn next(&mut self) -> u64 {
        self.0 += 1;
        self.0
    }
}

impl Machine {
    pub fn start(&mut self, program: &Program, arguments: &[&str], now: Millis) -> ProcessId {
        let id = ProcessId(self.processes.len());
        self.processes.push(Process::new(id, program, arguments, now, &mut self.turns));
        id
    }

    /// Kills the program, as an IDE's Stop button does: its connections drop without a word to the broker.
    pub fn stop(&mut self, process: ProcessId, engine: &mut Engine) {
        self.processes.get_mut(process.0).into_iter().for_each(|it| it.end(State::Stopped, engine));
    }

    /// Every run so far, ended ones too, by id.
    pub fn processes(&self) -> &[Process] {
        &self.processes
    }

    /// Adds to the program's standard input. `None` is the end of input.
    pub fn type_input(&mut self, process: ProcessId, text: Option<&str>, now: Millis) {
        self.processes.get_mut(process.0).into_iter().for_each(|it| it.type_input(text, now, &mut self.turns));
    }

    /// Takes a notice that concerns one of its programs, and hands any other back.
    pub fn accept(&mut self, notice: Notice, now: Millis) -> Option<Notice> {
        let Some(owner) = self.processes.iter_mut().find(|process| process.owns(&notice)) else { return Some(notice) };
        owner.accept(notice, now, &mut self.turns);
        None
    }

    /// When a thread will next be ready, even if nothing else happens.
    pub fn next_deadline(&self) -> Option<Millis> {
        self.next_thread().map(|((time, _), ..)| time)
    }

    /// Runs threads, and takes one from `budget` for each instruction. `pauses_at` is asked before each statement,
    /// which gives both stepping and breakpoints.
    pub fn run(&mut self, engine: &mut Engine, budget: &mut u64, pauses_at: &dyn Fn(Position) -> bool) -> Pause {
        loop {
            let now = engine.now();
            if self.next_deadline().is_none_or(|time| time > now) {
                self.processes.iter_mut().for_each(|process| process.shut_down_if_done(engine, &mut self.turns));
            }
            let Some((_, process, thread)) = self.next_thread().filter(|((time, _), ..)| *time <= now) else {
                return Pause::Idle;
            };
            if let Some(pause) = self.processes[process].run(thread, engine, &mut self.turns, budget, pauses_at) {
                return pause;
            }
        }
    }

    /// A running thread keeps its turn until it waits, so it stays first however often it is paused.
    fn next_thread(&self) -> Option<((Millis, u64), usize, usize)> {
        let threads = self.processes.iter().flat_map(|process| {
            process.threads.iter().enumerate().filter_map(|(index, thread)| Some((thread.turn?, process.id.0, index)))
        });
        threads.min()
    }
}
