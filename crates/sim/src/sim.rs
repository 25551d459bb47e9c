#![allow(unused_variables)]
use std::ops::Range;
use std::rc::Rc;

use glassmq_core::view::Stats;
use glassmq_core::{Batch, Destination, Millis, Row, RowId, Rows};

use crate::picture::Picture;
use crate::*;

/// What the caller must store, whole or not at all, before it shows the present picture.
#[derive(Clone, Debug, PartialEq)]
pub enum StoreWrite {
    Changes(Batch),
    /// History forked, so these take the place of all stored rows.
    Replace(Rows),
}

/// A scene being played.
pub struct Sim {}

impl Sim {
    /// A scene whose rows are kept nowhere else. Its clients are already open.
    pub fn new(scene: Scene) -> Result<Self, Vec<Problem>> {
        todo!()
    }
    /// A scene over stored rows, as after a broker crash. The caller stores what [`Sim::take_write`] gives.
    pub fn over_store(scene: Scene, rows: Rows, resume: &Resume) -> Result<Self, Vec<Problem>> {
        todo!()
    }
    /// The scene with every edit so far, including those that wait their turn.
    pub fn scene(&self) -> &Rc<Scene> {
        todo!()
    }
    pub fn now(&self) -> Millis {
        todo!()
    }
    /// Takes an action, which happens in a later step at this instant, once everything before it has settled.
    /// If it has problems, nothing changes.
    pub fn act(&mut self, action: Action) -> Result<(), Vec<Problem>> {
        todo!()
    }
    /// Makes one visible hop, which takes no time, and gives its first entry. `None` means that all has settled.
    pub fn step(&mut self) -> Option<Entry> {
        todo!()
    }
    /// Runs until the clock reads `until` and all has settled, and says so; or gives up after `budget` ticks, each
    /// about a microsecond of work. It leaves the clock at the last thing done when it gives up.
    pub fn run_until(&mut self, until: Millis, budget: u64) -> bool {
        todo!()
    }
    /// Moves the clock towards `until`, but not past anything that is due, which [`Sim::step`] then shows.
    pub fn advance(&mut self, until: Millis) {
        todo!()
    }
    /// When something next happens by itself: now, unless all has settled. `None` means that a page can sleep.
    pub fn next_deadline(&self) -> Option<Millis> {
        todo!()
    }
    /// Roughly how many messages have yet to move at this instant, so that a player can hurry.
    pub fn backlog(&self) -> u64 {
        todo!()
    }
    /// All changes to the rows since the last call.
    pub fn take_write(&mut self) -> Option<StoreWrite> {
        todo!()
    }
    /// What to keep for a reload. It goes with the rows that have been handed out.
    pub fn resume(&self) -> Resume {
        todo!()
    }
    /// Lists at most `limit` chips for each place. Its cost does not grow with a backlog.
    pub fn picture(&self, limit: usize) -> Picture {
        todo!()
    }
    pub fn stats(&self, destination: &Destination) -> Option<Stats> {
        todo!()
    }
    /// Lines of a client's console, oldest first.
    pub fn console(&self, client: &str, range: Range<usize>) -> Window<Line> {
        todo!()
    }
    /// Rows of the store, oldest first: messages, durable subscriptions and scheduled jobs.
    pub fn store_rows(&self, range: Range<usize>) -> Window<(RowId, Row)> {
        todo!()
    }
}
