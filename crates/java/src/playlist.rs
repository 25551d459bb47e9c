//! Runs programs one after another, as a reader of an article would.

use glassmq_core::{Engine, Millis};

use crate::{Machine, Pause, Program};

/// How long a program may compute without waiting before the next one is started all the same.
const PATIENCE: Millis = 10_000;

/// Starts each program once the one before has finished or is waiting.
#[derive(Clone)]
pub struct Playlist {
    pub engine: Engine,
    pub machine: Machine,
    /// Given to every program.
    pub arguments: Vec<String>,
    /// All that every program can read. Without it, a program that reads waits for ever.
    pub input: Option<String>,
    /// The next is last.
    waiting: Vec<Program>,
    last_start: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Nothing more will ever happen.
    Quiet,
    TimeIsUp,
}

impl Playlist {
    pub fn new(engine: Engine, programs: &[Program]) -> Self {
        let (waiting, last_start) = (programs.iter().rev().cloned().collect(), engine.now());
        Self { engine, machine: Machine::default(), arguments: Vec::new(), input: None, waiting, last_start }
    }

    /// Runs until all is quiet or the clock reaches `until`. Gives nothing if `budget` instructions were not enough.
    pub fn run(&mut self, until: Millis, mut budget: u64) -> Option<Ending> {
        loop {
            self.settle();
            match self.machine.run(&mut self.engine, &mut budget, &|_| false) {
                Pause::OutOfBudget => return None,
                Pause::Called(_) | Pause::Before(_) => {}
                Pause::Idle if self.start_next() => {}
                Pause::Idle => {
                    match self.engine.next_deadline().into_iter().chain(self.machine.next_deadline()).min() {
                        None => return Some(Ending::Quiet),
                        Some(deadline) if deadline <= until => self.engine.advance_to(deadline),
                        Some(_) => {
                            self.engine.advance_to(until);
                            return Some(Ending::TimeIsUp);
                        }
                    }
                }
            }
        }
    }

    fn settle(&mut self) {
        self.engine.settle();
        while let Some(notice) = self.engine.next_notice() {
            // There are no other clients to hand a notice to.
            self.machine.accept(notice, self.engine.now());
        }
    }

    fn start_next(&mut self) -> bool {
        let now = self.engine.now();
        let is_busy =
            self.machine.processes().last().is_some_and(|it| it.is_busy()) && now < self.last_start + PATIENCE;
        let Some(program) = self.waiting.pop_if(|_| !is_busy) else { return false };
        let process = self.machine.start(&program, &self.arguments.iter().map(String::as_str).collect::<Vec<_>>(), now);
        if let Some(input) = &self.input {
            [Some(input.as_str()), None].into_iter().for_each(|text| self.machine.type_input(process, text, now));
        }
        self.last_start = now;
        true
    }
}
