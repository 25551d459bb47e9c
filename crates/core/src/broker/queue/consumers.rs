//! Consumers joining and leaving a queue.

use std::cmp::Reverse;

use super::{Queue, Waiting};
use crate::broker::Subscriptions;
use crate::broker::books::Books;
use crate::broker::subscription::{Dispatched, SubscriptionId};
use crate::wire::{ConsumerInfo, LastDelivered};
use crate::world::World;
use crate::*;

#[derive(Clone, Copy)]
pub struct Seat {
    pub id: SubscriptionId,
    pub priority: i8,
    exclusive: bool,
}

impl Queue {
    pub fn add_consumer(&mut self, books: &mut Books, id: SubscriptionId, info: &ConsumerInfo) {
        let seat = Seat { id, priority: info.priority, exclusive: info.exclusive };
        let holder = self.rotation.iter().find(|other| Some(other.id) == self.exclusive);
        if seat.exclusive && holder.is_none_or(|holder| seat.priority > holder.priority || seat.priority == i8::MAX) {
            self.exclusive = Some(id);
        }
        self.rotation.push(seat);
        self.sort_rotation();
        self.wake(books);
    }

    /// Takes back what the consumer had not acknowledged, and offers it to the others at once.
    pub fn remove_consumer(
        &mut self,
        world: &mut World,
        books: &mut Books,
        subscriptions: &mut Subscriptions,
        (id, consumer): (SubscriptionId, ConsumerId),
        unacknowledged: &[&Dispatched],
        last: LastDelivered,
    ) {
        self.rotation.retain(|seat| seat.id != id);
        self.groups.remove_consumer(id);
        if self.exclusive == Some(id) {
            let candidates = self.rotation.iter().filter(|seat| seat.exclusive);
            self.exclusive = candidates.min_by_key(|seat| Reverse(seat.priority)).map(|seat| seat.id);
        }
        // Up to the last message that the application saw, and none if that one has been acknowledged.
        let marked = match last {
            LastDelivered::Unknown => unacknowledged.len(),
            LastDelivered::Nothing => 0,
            LastDelivered::Sequence(last) => {
                unacknowledged.iter().position(|it| it.held.sequence == last).map_or(0, |index| index + 1)
            }
        };
        let mut returned = Vec::new();
        for (index, dispatched) in unacknowledged.iter().enumerate() {
            let Some(entry) = self.page.get_mut(&dispatched.key) else { continue };
            let (crashed, marked) = (last == LastDelivered::Unknown, index < marked);
            entry.owner = None;
            entry.held.envelope.redeliveries += u32::from(marked);
            self.may_expire |= entry.held.message().expiration.is_some();
            world.trace(&entry.held.envelope, || Fate::Returned { consumer, crashed, marked });
            returned.push(dispatched.key);
        }
        self.line_up_returned(returned);
        if self.waiting.iter().any(|waiting| waiting.returned) {
            self.offer_waiting(world, books, subscriptions);
        }
        self.wake(books);
    }

    /// Behind those returned earlier, except that strict order restores the order of sending where it can.
    fn line_up_returned(&mut self, keys: Vec<u64>) {
        let sequence = |key: &u64| self.page[key].held.sequence;
        let first_returned = self.waiting.get(0).filter(|waiting| waiting.returned);
        let goes_first = self.policy.strict_order
            && !self.policy.prioritized
            && self.rotation.is_empty()
            && first_returned.zip(keys.last()).is_some_and(|(first, last)| sequence(&first.key) > sequence(last));
        if goes_first {
            keys.into_iter().rev().for_each(|key| self.waiting.push_front(0, Waiting { key, returned: true }));
            return;
        }
        for key in keys {
            let priority = self.page[&key].held.message().priority;
            self.waiting.insert_after(priority, Waiting { key, returned: true }, |waiting| waiting.returned);
        }
    }

    /// Higher priority first, then fewer groups. Among equals the order stays, which is what makes it round robin.
    pub(super) fn sort_rotation(&mut self) {
        let rank = |seat: &Seat| (Reverse(seat.priority), self.groups.load(seat.id));
        for sorted in 1..self.rotation.len() {
            if rank(&self.rotation[sorted - 1]) <= rank(&self.rotation[sorted]) {
                continue;
            }
            let place = self.rotation[..sorted].partition_point(|seat| rank(seat) <= rank(&self.rotation[sorted]));
            self.rotation[place..=sorted].rotate_right(1);
        }
    }
}
