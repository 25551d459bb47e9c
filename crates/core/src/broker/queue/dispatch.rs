//! Paging messages in, and choosing a consumer for each.

use super::{Entry, Queue, Waiting};
use crate::broker::Subscriptions;
use crate::broker::books::Books;
use crate::broker::subscription::{Subscription, SubscriptionId};
use crate::view::Obstacle;
use crate::world::World;
use crate::*;

impl Queue {
    /// One round of dispatch, as ActiveMQ's `Queue.iterate` makes it.
    pub fn run(&mut self, world: &mut World, books: &mut Books, subscriptions: &mut Subscriptions) {
        let browsing = !self.browses.is_empty();
        let has_space = !self.rotation.is_empty() && self.waiting.len() < self.policy.page_size;
        let page_size = if browsing || has_space { self.policy.page_size } else { 0 };
        self.page_in_and_offer(world, books, subscriptions, page_size);
        if browsing {
            self.continue_browses(world, books, subscriptions);
        }
        if self.sweep_has_work(subscriptions) {
            books.request_sweep(world, &self.name);
        }
    }

    /// Pages in the head of the queue whether or not it has consumers, and expires what it finds there.
    pub fn sweep(&mut self, world: &mut World, books: &mut Books, subscriptions: &mut Subscriptions) {
        for _ in 0..=self.cursor.len() / Self::SWEEP_SIZE {
            if self.page.len() < Self::SWEEP_SIZE && !self.cursor.is_empty() {
                self.page_in_and_offer(world, books, subscriptions, Self::SWEEP_SIZE);
            }
        }
        self.may_expire = false;
        let (mut index, mut alive) = (0, 0);
        while let Some(&Waiting { key, .. }) = self.waiting.get(index).filter(|_| alive < Self::SWEEP_SIZE) {
            let message = self.page[&key].held.message();
            if message.is_expired(world.now) {
                self.expire_paged(world, books, key);
            } else {
                self.may_expire |= message.expiration.is_some();
                (index, alive) = (index + 1, alive + 1);
            }
        }
        self.wake(books);
    }

    fn sweep_has_work(&self, subscriptions: &Subscriptions) -> bool {
        let starved = || self.waiting.len() < self.policy.page_size && self.anyone_has_room(subscriptions);
        (self.may_expire && !self.waiting.is_empty())
            || (!self.cursor.is_empty() && (self.page.len() < Self::SWEEP_SIZE || starved()))
    }

    fn page_in_and_offer(
        &mut self,
        world: &mut World,
        books: &mut Books,
        subscriptions: &mut Subscriptions,
        page_size: usize,
    ) {
        let first_new = world.serial();
        let paged_some = self.page_in(world, books, page_size);
        // A prioritized queue lets new messages compete with those that wait. Any other serves the waiting first.
        let serves_waiting = !self.policy.prioritized && !self.waiting.is_empty();
        let mut faulted = serves_waiting && !self.offer_waiting(world, books, subscriptions);
        let has_waiting =
            !self.waiting.is_empty() && self.waiting.iter().any(|waiting| !self.page[&waiting.key].stranded);
        for (&key, entry) in self.page.iter_from(&first_new) {
            self.waiting.push_back(entry.held.message().priority, Waiting { key, returned: false });
        }
        if self.policy.prioritized || !has_waiting {
            faulted = !self.offer_waiting(world, books, subscriptions) && !has_waiting;
        } else if paged_some && !faulted {
            // Each queue has a thread of its own, so this one does not wait for others that were woken meanwhile.
            books.awake.push_front(self.name.clone());
        }
        if faulted {
            for key in self.page.keys_where(|key, entry| *key > first_new && entry.owner.is_none()) {
                self.page[&key].stranded = true;
            }
        }
    }

    fn page_in(&mut self, world: &mut World, books: &mut Books, page_size: usize) -> bool {
        let mut count = 0;
        while count < page_size
            && let Some(held) = self.cursor.pop()
        {
            if held.message().is_expired(world.now) {
                Self::expire(world, books, held);
                continue;
            }
            let key = world.serial();
            self.may_expire |= held.message().expiration.is_some();
            self.page.insert(key, Entry { held, owner: None, acked: false, stranded: false });
            count += 1;
        }
        count > 0
    }

    /// Tells whether it got through them without a selector throwing.
    pub(super) fn offer_waiting(
        &mut self,
        world: &mut World,
        books: &mut Books,
        subscriptions: &mut Subscriptions,
    ) -> bool {
        let mut index = 0;
        while let Some(&Waiting { key, .. }) = self.waiting.get(index) {
            let entry = &self.page[&key];
            let seats = self.rotation.iter().filter(|_| !entry.acked && !entry.stranded);
            let mut answers = seats.map(|seat| self.obstacle(seat.id, subscriptions, &entry.held.envelope)).enumerate();
            match answers.find(|(_, obstacle)| matches!(obstacle, None | Some(Obstacle::SelectorFault))) {
                Some((seat, None)) => {
                    self.waiting.remove(index);
                    self.give(world, books, &mut subscriptions[&self.rotation[seat].id], seat, key);
                }
                Some(_) => return false,
                None if self.anyone_has_room(subscriptions) => index += 1,
                None => break,
            }
        }
        true
    }

    fn anyone_has_room(&self, subscriptions: &Subscriptions) -> bool {
        let mut eligible = self.rotation.iter().filter(|seat| self.exclusive.is_none_or(|id| id == seat.id));
        eligible.any(|seat| subscriptions[&seat.id].has_room())
    }

    /// What keeps this consumer from getting this message now.
    pub fn obstacle(&self, id: SubscriptionId, subscriptions: &Subscriptions, envelope: &Envelope) -> Option<Obstacle> {
        let subscription = &subscriptions[&id];
        let other = |holder: Option<SubscriptionId>| holder.filter(|&it| it != id).map(|it| subscriptions[&it].info.id);
        let fullness = subscription.fullness();
        let mismatch = if fullness.is_none() { subscription.mismatch(envelope) } else { None };
        ((mismatch == Some(Mismatch::SelectorFault)).then_some(Obstacle::SelectorFault))
            .or_else(|| other(self.exclusive).map(Obstacle::ExclusiveConsumer))
            .or_else(|| other(self.groups.owner(&envelope.message.content)).map(Obstacle::GroupOwner))
            .or(fullness)
            .or(mismatch.map(|_| Obstacle::Selector))
    }

    fn give(&mut self, world: &mut World, books: &mut Books, to: &mut Subscription, seat: usize, key: u64) {
        let id = self.rotation[seat].id;
        let by_rotation = self.reason_for(seat);
        let entry = &mut self.page[&key];
        let content = &entry.held.envelope.message.content;
        let (in_group, opens_group) = (content.group_id.is_some(), self.groups.give(content, id));
        entry.held.envelope.first_of_group |= opens_group;
        entry.owner = Some(id);
        if entry.held.message().is_expired(world.now) {
            self.expire_paged(world, books, key);
        } else {
            let reason = match (in_group && self.exclusive.is_none(), opens_group) {
                (true, true) => DispatchReason::NewGroup,
                (true, false) => DispatchReason::GroupOwner,
                (false, _) => by_rotation,
            };
            self.send_out(world, to, key, reason);
        }
        // An expired message uses up the consumer's turn too.
        if !self.policy.strict_order && self.exclusive.is_none() && self.rotation.len() > 1 {
            let served = self.rotation.remove(seat);
            self.rotation.push(served);
            self.sort_rotation();
        }
    }

    pub(super) fn send_out(&mut self, world: &mut World, to: &mut Subscription, key: u64, reason: DispatchReason) {
        let held = &mut self.page[&key].held;
        let outgoing = held.clone();
        // The queue's own copy is marked before it first goes out, even to a browser.
        if self.policy.persist_redelivered && held.envelope.redeliveries == 0 {
            held.envelope.redeliveries = 1;
            if let Some(row) = held.row {
                world.journal.update(row, Row::Message(held.envelope.clone()));
                world.journal.promise();
            }
        }
        to.dispatch(world, outgoing, key, reason);
    }

    fn reason_for(&self, seat: usize) -> DispatchReason {
        let priority = self.rotation[seat].priority;
        match () {
            () if self.rotation.len() == 1 => DispatchReason::OnlyConsumer,
            () if self.exclusive.is_some() => DispatchReason::Exclusive,
            () if seat > 0 => DispatchReason::OthersPassed,
            () if self.rotation[1].priority < priority => DispatchReason::HigherPriority,
            () if self.policy.strict_order => DispatchReason::StrictOrder,
            () => DispatchReason::ItsTurn,
        }
    }
}
