//! A queue. Messages move from its cursor into its page, and from there to one consumer each.

mod browsing;
mod consumers;
mod dispatch;

use browsing::Browse;
use consumers::Seat;

use super::Held;
use super::books::Books;
use super::cursor::Cursor;
use super::groups::Groups;
use super::subscription::SubscriptionId;
use crate::collections::{Lanes, SortedMap};
use crate::world::World;
use crate::*;

#[derive(Clone)]
pub(super) struct Queue {
    pub name: Destination,
    policy: Policy,
    pub cursor: Cursor,
    /// All that has been paged in and not acknowledged, under keys that count up.
    pub page: SortedMap<u64, Entry>,
    /// The paged-in messages that no consumer has, those that one gave back first.
    pub waiting: Lanes<Waiting>,
    /// The consumers in the order that they are offered the next message.
    pub rotation: Vec<Seat>,
    pub exclusive: Option<SubscriptionId>,
    pub groups: Groups,
    browses: Vec<Browse>,
    /// One of `waiting` may have a time to live.
    may_expire: bool,
    /// The row that brings it back after a restart even if it is empty.
    pub row: Option<RowId>,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub held: Held,
    pub owner: Option<SubscriptionId>,
    /// Acknowledged in a transaction that is still open.
    pub acked: bool,
    /// See [`crate::view::Obstacle::Stranded`].
    pub stranded: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Waiting {
    pub key: u64,
    returned: bool,
}

impl Queue {
    /// How many messages an expiry sweep looks at.
    pub const SWEEP_SIZE: usize = 400;

    pub fn new(name: Destination, policy: Policy) -> Self {
        Self {
            name,
            policy,
            cursor: Cursor::new(policy.prioritized),
            page: SortedMap::default(),
            waiting: Lanes::new(policy.prioritized),
            rotation: Vec::new(),
            exclusive: None,
            groups: Groups::default(),
            browses: Vec::new(),
            may_expire: false,
            row: None,
        }
    }

    pub fn len(&self) -> usize {
        self.cursor.len() + self.page.len()
    }

    /// Asks for one more round of dispatch. A round pages in at most one page, so their number can matter.
    pub fn wake(&self, books: &mut Books) {
        if self.has_work() {
            books.awake.push_back(self.name.clone());
            if !books.busy.contains(&self.name) {
                books.busy.insert(self.name.clone(), ());
            }
        }
    }

    pub fn has_work(&self) -> bool {
        !(self.cursor.is_empty() && self.waiting.is_empty() && self.browses.is_empty())
    }

    pub fn enqueue(&mut self, world: &mut World, books: &mut Books, held: Held) {
        // The cursor for non-persistent messages turns away one that expired while its transaction was open.
        if held.row.is_none() && !self.name.is_temporary() && held.message().is_expired(world.now) {
            return Self::expire(world, books, held);
        }
        self.cursor.push(held);
        self.wake(books);
    }

    pub fn enqueue_first(&mut self, world: &mut World, books: &mut Books, held: Held) {
        let key = world.serial();
        self.waiting.push_front(held.message().priority, Waiting { key, returned: true });
        self.page.insert(key, Entry { held, owner: None, acked: false, stranded: false });
        self.wake(books);
    }

    /// Takes a paged-in message off the queue for good, unless something else already has.
    pub fn remove(&mut self, world: &mut World, books: &mut Books, key: u64) -> Option<Held> {
        let entry = self.page.remove(&key)?;
        if entry.owner.is_none()
            && let Some(index) = self.waiting_index(key)
        {
            self.waiting.remove(index);
        }
        Self::dequeue(world, books, &entry.held);
        Some(entry.held)
    }

    pub fn expire_paged(&mut self, world: &mut World, books: &mut Books, key: u64) {
        if let Some(held) = self.remove(world, books, key) {
            books.dying.push_back((held.envelope, DeathCause::Expired));
        }
    }

    pub fn purge(&mut self, world: &mut World, books: &mut Books, reason: DropReason) {
        self.waiting.take_all();
        let paged = std::iter::from_fn(|| self.page.pop_first().map(|(_, entry)| entry.held));
        for held in paged.chain(std::iter::from_fn(|| self.cursor.pop())) {
            Self::dequeue(world, books, &held);
            world.trace(&held.envelope, || Fate::dropped(reason));
        }
    }

    fn waiting_index(&self, key: u64) -> Option<usize> {
        self.waiting.iter().position(|waiting| waiting.key == key)
    }

    fn expire(world: &mut World, books: &mut Books, held: Held) {
        Self::dequeue(world, books, &held);
        books.dying.push_back((held.envelope, DeathCause::Expired));
    }

    fn dequeue(world: &mut World, books: &mut Books, held: &Held) {
        if let Some(row) = held.row {
            world.journal.delete(row);
        }
        books.count_dequeue(held.destination());
        books.release(held);
    }
}
