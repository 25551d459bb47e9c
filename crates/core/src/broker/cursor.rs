//! The messages of a queue that have not been paged in, as in ActiveMQ's `StoreQueueCursor`.

use super::Held;
use crate::collections::Lanes;

/// Persistent and non-persistent messages wait in separate lines, and one is emptied before the other gets a turn.
#[derive(Clone)]
pub(super) struct Cursor {
    lines: [Lanes<Held>; 2],
    current: usize,
}

impl Cursor {
    pub fn new(prioritized: bool) -> Self {
        Self { lines: [Lanes::new(prioritized), Lanes::new(prioritized)], current: 0 }
    }

    pub fn len(&self) -> usize {
        self.lines[0].len() + self.lines[1].len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn push(&mut self, held: Held) {
        self.lines[usize::from(held.row.is_none())].push_back(held.message().priority, held);
    }

    pub fn pop(&mut self) -> Option<Held> {
        if self.lines[self.current].is_empty() && !self.is_empty() {
            self.current ^= 1;
        }
        self.lines[self.current].pop_front()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Held> {
        self.lines[self.current].iter().chain(self.lines[self.current ^ 1].iter())
    }
}
