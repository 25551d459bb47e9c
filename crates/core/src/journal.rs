//! The store as the broker sees it: confirmed rows, and the changes on their way to joining them.

use std::collections::VecDeque;

use crate::{Batch, Change, Row, RowId, Rows};

/// What becomes of a change.
#[derive(Clone, Copy)]
pub(crate) enum Keeping {
    /// It waits for the caller to store it.
    InStore,
    InMemory,
    Nowhere,
}

#[derive(Clone)]
pub(crate) struct Journal {
    rows: Rows,
    keeping: Keeping,
    /// Changes that no batch has taken yet.
    open: Vec<Change>,
    unconfirmed: VecDeque<Batch>,
    batches_taken: u64,
    /// The last batch that holds something which a client must not hear of before it is stored.
    promised: u64,
    last_row: RowId,
}

impl Journal {
    pub fn new(rows: Rows, keeping: Keeping) -> Self {
        // A subscription's place may lie past every row that is left, and new rows must come after it.
        let places = rows.values().flat_map(|row| match row {
            Row::Subscription(subscription) => subscription.last_acked.as_slice(),
            _ => &[],
        });
        let last_row = places.copied().chain(rows.last_id()).max().unwrap_or(RowId(0));
        Self { rows, keeping, open: Vec::new(), unconfirmed: VecDeque::new(), batches_taken: 0, promised: 0, last_row }
    }

    pub fn rows(&self) -> &Rows {
        &self.rows
    }

    pub fn last_row(&self) -> RowId {
        self.last_row
    }

    pub fn insert(&mut self, row: Row) -> RowId {
        self.last_row.0 += 1;
        self.write(Change::Put(self.last_row, row));
        self.promise();
        self.last_row
    }

    pub fn update(&mut self, id: RowId, row: Row) {
        self.write(Change::Put(id, row));
    }

    pub fn delete(&mut self, id: RowId) {
        self.write(Change::Delete(id));
    }

    /// Whatever the broker says from now on waits until all changes so far are stored.
    pub fn promise(&mut self) {
        self.promised = self.batches_taken + u64::from(!self.open.is_empty());
    }

    /// The batch that a response made now must wait for.
    pub fn awaited_batch(&self) -> Option<u64> {
        (self.promised > self.confirmed()).then_some(self.promised)
    }

    pub fn has_only_unpromised(&self) -> bool {
        !self.open.is_empty() && self.promised <= self.batches_taken
    }

    pub fn confirmed(&self) -> u64 {
        self.batches_taken - self.unconfirmed.len() as u64
    }

    pub fn is_settled(&self) -> bool {
        self.open.is_empty() && self.unconfirmed.is_empty()
    }

    pub fn take_batch(&mut self) -> Option<Batch> {
        if self.open.is_empty() {
            return None;
        }
        self.batches_taken += 1;
        let batch = Batch { number: self.batches_taken, changes: std::mem::take(&mut self.open) };
        self.unconfirmed.push_back(batch.clone());
        Some(batch)
    }

    pub fn confirm(&mut self, number: u64) {
        let done = self.unconfirmed.partition_point(|batch| batch.number <= number);
        for change in self.unconfirmed.drain(..done).flat_map(|batch| batch.changes) {
            change.apply_to(&mut self.rows);
        }
    }

    pub fn lose_untaken(&mut self) {
        self.open.clear();
        self.promise();
    }

    pub fn lose_unconfirmed(&mut self) {
        self.unconfirmed.clear();
        self.lose_untaken();
    }

    fn write(&mut self, change: Change) {
        match self.keeping {
            Keeping::InStore => self.open.push(change),
            Keeping::InMemory => change.apply_to(&mut self.rows),
            Keeping::Nowhere => {}
        }
    }
}
