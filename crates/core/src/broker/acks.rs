//! What each kind of acknowledgement does on the broker.

use std::ops::Range;

use super::Broker;
use super::subscription::{Dispatched, Kind, Subscription, SubscriptionId};
use super::transaction::Work;
use crate::collections::remove_at;
use crate::wire::{Ack, AckKind};
use crate::world::World;
use crate::*;

fn unmatched(ack: &Ack) -> JmsError {
    let (first, last) = (ack.first.0, ack.last.id().0);
    ErrorKind::Jms.because(format!("The acknowledgement of messages {first} to {last} is not of what was dispatched"))
}

impl Subscription {
    fn position(&self, id: MessageId) -> Option<usize> {
        self.dispatched.iter().position(|dispatched| dispatched.held.envelope.id() == id)
    }

    fn position_from_back(&self, id: MessageId) -> Option<usize> {
        self.dispatched.iter().rposition(|dispatched| dispatched.held.envelope.id() == id)
    }

    /// From `start` through the ack's last message, or through all the rest if that is not among them.
    fn range_from(&self, start: Option<usize>, ack: &Ack) -> (Range<usize>, bool) {
        let Some(start) = start else { return (0..0, false) };
        match (start..self.dispatched.len()).find(|&index| self.dispatched[index].held.envelope.id() == ack.last.id()) {
            Some(last) => (start..last + 1, true),
            None => (start..self.dispatched.len(), false),
        }
    }
}

impl Broker {
    pub(super) fn acknowledge(&mut self, world: &mut World, connection: ConnectionId, ack: Ack) -> Result<()> {
        let Some(&id) = self.consumers.get(&ack.consumer) else { return Ok(()) };
        if let Some(session) = ack.transaction {
            self.begin(session, connection);
        }
        if matches!(self.subscriptions[&id].kind, Kind::Plain(_)) {
            self.acknowledge_plain(world, id, ack);
            return Ok(());
        }
        // A failover can leave a client with messages that this broker never sent it. ActiveMQ ignores those acks
        // until it has dispatched something, but a transaction that lost a stored message's ack must not commit.
        let ignored = self.subscriptions[&id].dispatch_count == 0;
        let result = if ignored { Err(unmatched(&ack)) } else { self.acknowledge_tracked(world, id, &ack) };
        if let (Err(error), Some(session)) = (&result, ack.transaction)
            && (!ignored || ack.last.message.persistent)
        {
            self.transactions[&session].failure.get_or_insert_with(|| error.clone());
        }
        if ignored { Ok(()) } else { result }
    }

    /// For queues and durable subscriptions, which hold a message until it is acknowledged.
    fn acknowledge_tracked(&mut self, world: &mut World, id: SubscriptionId, ack: &Ack) -> Result<()> {
        let subscription = &mut self.subscriptions[&id];
        let is_recent =
            ack.kind == AckKind::Delivered || (ack.kind == AckKind::Individual && ack.transaction.is_some());
        let start =
            if is_recent { subscription.position_from_back(ack.last.id()) } else { subscription.position(ack.first) };
        let (range, found) = subscription.range_from(start, ack);
        match ack.kind {
            AckKind::Poison(cause) => {
                subscription.narrow(usize::from(found));
                self.poison(world, id, range, cause);
            }
            // ActiveMQ lets that pass in a transaction too, which then commits its sends without this receive.
            AckKind::Individual if !found && (ack.transaction.is_none() || !ack.last.message.persistent) => {
                return Ok(());
            }
            _ if !found => {}
            AckKind::Delivered => subscription.widen(ack.count),
            AckKind::Redelivered => {}
            AckKind::Expired => {
                subscription.narrow(1);
                self.expire_dispatched(world, id, range.start);
            }
            AckKind::Standard | AckKind::Individual => match ack.transaction {
                Some(session) => {
                    subscription.widen(usize::from(ack.kind == AckKind::Individual));
                    self.acknowledge_in_transaction(id, range, session);
                }
                None if range.len() != ack.count => return Err(unmatched(ack)),
                None => {
                    subscription.narrow(range.len());
                    for _ in range.clone() {
                        self.finish_dispatched(world, id, range.start, true);
                    }
                }
            },
        }
        if !found {
            return Err(unmatched(ack));
        }
        self.wake_queue(&ack.last.message.destination);
        self.refill(world, id);
        Ok(())
    }

    fn acknowledge_in_transaction(&mut self, id: SubscriptionId, range: Range<usize>, session: SessionId) {
        let subscription = &mut self.subscriptions[&id];
        for Dispatched { held, key } in subscription.dispatched.range_mut(range) {
            match subscription.kind {
                // A durable subscription counts the dequeue now, and never takes it back.
                Kind::Durable(_) => {
                    held.envelope.redeliveries = 0;
                    self.books.count_dequeue(held.destination());
                }
                Kind::Queue => {
                    let entry = self.queues.get_mut(held.destination()).and_then(|queue| queue.page.get_mut(key));
                    entry.into_iter().for_each(|entry| entry.acked = true);
                }
                Kind::Browser(_) | Kind::Plain(_) => {}
            }
            let work = Work::Ack { subscription: id, dispatched: Dispatched { held: held.clone(), key: *key } };
            self.transactions[&session].work.push(work);
        }
    }

    /// The consumer is done with the dispatched message at `index`.
    pub(super) fn finish_dispatched(&mut self, world: &mut World, id: SubscriptionId, index: usize, count: bool) {
        let Some(Dispatched { held, .. }) = self.let_go(world, id, index, count) else { return };
        let info = &self.subscriptions[&id].info;
        if !info.browser {
            world.trace(&held.envelope, || Fate::Acknowledged(info.id));
        }
    }

    /// Removes a dispatched message from its subscription and, unless that is a browser, from its destination.
    /// A queue always counts that as a dequeue; a topic only if told to `count` it.
    fn let_go(&mut self, world: &mut World, id: SubscriptionId, index: usize, count: bool) -> Option<Dispatched> {
        let subscription = &mut self.subscriptions[&id];
        let dispatched = remove_at(&mut subscription.dispatched, index)?;
        let destination = dispatched.held.destination();
        match &mut subscription.kind {
            Kind::Queue => drop(self.queues.get_mut(destination)?.remove(world, &mut self.books, dispatched.key)?),
            Kind::Browser(_) => {}
            Kind::Plain(_) => self.books.release(&dispatched.held),
            Kind::Durable(durable) => durable.settle(world, &mut self.books, &dispatched.held),
        }
        if count && !destination.is_queue() {
            self.books.count_dequeue(destination);
        }
        if dispatched.held.row.is_some() && !destination.is_queue() {
            self.request_cleanup(world);
        }
        Some(dispatched)
    }

    fn poison(&mut self, world: &mut World, id: SubscriptionId, range: Range<usize>, cause: DeathCause) {
        for _ in range.clone() {
            let dead = self.let_go(world, id, range.start, true);
            self.books.dying.extend(dead.map(|dispatched| (dispatched.held.envelope, cause)));
        }
    }

    fn expire_dispatched(&mut self, world: &mut World, id: SubscriptionId, index: usize) {
        let Some(Dispatched { held, key }) = self.let_go(world, id, index, false) else { return };
        if !self.subscriptions[&id].info.browser {
            self.books.dying.push_back((held.envelope, DeathCause::Expired));
        } else if let Some(queue) = self.queues.get_mut(held.destination()) {
            queue.expire_paged(world, &mut self.books, key);
        }
    }

    /// A plain subscriber's acks only move its window and the topic's counter.
    fn acknowledge_plain(&mut self, world: &mut World, id: SubscriptionId, ack: Ack) {
        let subscription = &mut self.subscriptions[&id];
        match (ack.kind, ack.transaction) {
            (AckKind::Redelivered, _) => return,
            (AckKind::Delivered, _) => subscription.widen(ack.count),
            (kind, Some(session)) => {
                subscription.widen(usize::from(kind == AckKind::Individual));
                self.transactions[&session].work.push(Work::PlainAck { subscription: id, ack });
            }
            (kind, None) => {
                let released = self.release_plain(world, id, &ack);
                let given_up = if matches!(kind, AckKind::Poison(_) | AckKind::Expired) { ack.count } else { 0 };
                self.subscriptions[&id].narrow(released + given_up);
            }
        }
        self.refill(world, id);
    }

    /// Tells how many messages the ack covered. An individual one covers all before it too.
    pub(super) fn release_plain(&mut self, world: &mut World, id: SubscriptionId, ack: &Ack) -> usize {
        let subscription = &self.subscriptions[&id];
        let start = if ack.kind == AckKind::Individual { Some(0) } else { subscription.position(ack.first) };
        let (range, _) = subscription.range_from(start, ack);
        let cause = match ack.kind {
            AckKind::Poison(cause) => Some(cause),
            AckKind::Expired => Some(DeathCause::Expired),
            _ => None,
        };
        for _ in range.clone() {
            let Some(cause) = cause else {
                self.finish_dispatched(world, id, range.start, true);
                continue;
            };
            if let Some(Dispatched { held, .. }) = self.let_go(world, id, range.start, true) {
                let reason = DropReason::NotDeadLettered(cause, DeadLetterRule::PlainSubscriber);
                let subscriber = Some(Subscriber::Plain(ack.consumer));
                world.trace(&held.envelope, || Fate::Dropped { reason, subscriber });
            }
        }
        range.len()
    }

    /// The subscription may have room again.
    pub(super) fn refill(&mut self, world: &mut World, id: SubscriptionId) {
        let subscription = &mut self.subscriptions[&id];
        if !subscription.info.destination.is_queue() {
            return subscription.dispatch_backlog(world, &mut self.books);
        }
        if subscription.destinations.len() > 1 && !subscription.info.browser {
            let (woken, queues) = (&mut self.books.busy, &self.queues);
            woken.retain(|name, ()| queues[name].has_work());
            if !woken.iter().any(|(name, ())| queues[name].rotation.iter().any(|seat| seat.id == id)) {
                return;
            }
        }
        for queue in &subscription.destinations {
            self.queues[queue].wake(&mut self.books);
        }
    }

    pub(super) fn pull(&mut self, world: &mut World, consumer: ConsumerId, wait: bool) {
        let Some(&id) = self.consumers.get(&consumer) else { return };
        let subscription = &mut self.subscriptions[&id];
        subscription.extension = 1;
        if subscription.info.destination.is_queue() {
            subscription.destinations.clone().iter().for_each(|queue| self.run_queue(world, queue));
        } else {
            subscription.dispatch_backlog(world, &mut self.books);
        }
        let subscription = &mut self.subscriptions[&id];
        if subscription.extension > 0 && !wait {
            // The empty answer goes through a durable subscription's feeds like a message, and moves them round.
            subscription.dispatch_durable(world, &mut self.books);
            subscription.extension = 0;
            subscription.dispatch_nothing(world);
        }
    }
}
