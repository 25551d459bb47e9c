//! How far a durable subscription has got through the stored messages of one topic.

use std::rc::Rc;

use super::Held;
use crate::collections::SortedMap;
use crate::world::World;
use crate::*;

/// ActiveMQ's JDBC store keeps only the last acknowledged id, and so loses what was skipped before it.
/// We keep those too, as its KahaDB store does.
#[derive(Clone)]
pub(super) struct Progress {
    id: RowId,
    row: Rc<SubscriptionRow>,
    /// The rows that the subscription still needs, for each entry of the row's `last_acked`.
    needed: Vec<SortedMap<RowId, ()>>,
}

impl SubscriptionRow {
    pub(super) fn lane(&self, priority: u8) -> usize {
        usize::from(priority).min(self.last_acked.len().saturating_sub(1))
    }

    pub(super) fn is_done_with(&self, id: RowId, priority: u8) -> bool {
        self.last_acked.get(self.lane(priority)).is_some_and(|last| id <= *last)
            && self.skipped.binary_search(&id).is_err()
    }
}

impl Progress {
    pub fn new(id: RowId, row: Rc<SubscriptionRow>) -> Self {
        Self { id, needed: vec![SortedMap::default(); row.last_acked.len().max(1)], row }
    }

    pub fn is_done_with(&self, held: &Held) -> bool {
        held.row.is_none_or(|id| self.row.is_done_with(id, held.message().priority))
    }

    pub fn needs(&self, held: &Held) -> bool {
        held.row.is_some_and(|id| self.needed[self.row.lane(held.message().priority)].contains(&id))
    }

    pub fn need(&mut self, held: &Held) {
        if let Some(id) = held.row {
            self.needed[self.row.lane(held.message().priority)].insert(id, ());
        }
    }

    /// Tells whether the message was needed.
    pub fn pass_over(&mut self, held: &Held) -> bool {
        held.row.is_some_and(|id| self.needed[self.row.lane(held.message().priority)].remove(&id).is_some())
    }

    pub fn acknowledge(&mut self, world: &mut World, held: &Held) {
        let Some(id) = held.row.filter(|_| self.pass_over(held)) else { return };
        let row = Rc::make_mut(&mut self.row);
        row.last_acked.resize(self.needed.len(), RowId(0));
        let lane = row.lane(held.message().priority);
        row.last_acked[lane] = row.last_acked[lane].max(id);
        row.skipped.clear();
        for (needed, last) in self.needed.iter().zip(&row.last_acked) {
            row.skipped.extend(needed.iter().map(|(id, ())| *id).take_while(|id| id < last));
        }
        row.skipped.sort_unstable();
        world.journal.update(self.id, Row::Subscription(self.row.clone()));
    }

    pub fn delete(&self, world: &mut World) {
        world.journal.delete(self.id);
        world.journal.promise();
    }
}
