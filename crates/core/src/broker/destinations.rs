//! Making and removing destinations, and joining subscriptions to them.

use std::rc::Rc;

use super::Broker;
use super::books::Account;
use super::queue::Queue;
use super::subscription::{Kind, Subscription, SubscriptionId};
use super::topic::Topic;
use crate::wire::{ConsumerInfo, LastDelivered, Response};
use crate::world::World;
use crate::*;

impl BrokerConfig {
    /// The entry for the destination itself, or else the narrowest wildcard. Entries do not add up.
    pub fn policy_entry(&self, destination: &Destination) -> Option<&(Destination, Policy)> {
        let candidates = self.policies.iter().filter(|(pattern, _)| pattern.covers(destination));
        candidates.reduce(|best, next| {
            let (old, new) = (&best.0, &next.0);
            let takes_over = match (old.covers(new), new.covers(old)) {
                _ if old == destination || new == destination => new == destination,
                (true, false) => true,
                (false, true) => false,
                _ => new.name() <= old.name(),
            };
            if takes_over { next } else { best }
        })
    }
}

impl Destination {
    /// It matches `Consumer.>`, as the queues that virtual topics copy to do.
    pub(super) fn is_consumer_queue(&self) -> bool {
        self.kind() == DestinationKind::Queue && matches!(self.name().split('.').next(), Some("Consumer" | "*"))
    }
}

impl Broker {
    /// Makes the destination, or each part of it, if it is not there. Only its owner makes a temporary one.
    pub fn create(&mut self, world: &mut World, destination: &Destination) -> Result<()> {
        destination.parts().iter().try_for_each(|part| self.create_one(world, part))
    }

    pub(super) fn create_one(&mut self, world: &mut World, destination: &Destination) -> Result<()> {
        if destination.is_temporary() && !self.books.accounts.contains(destination) {
            return Err(ErrorKind::Jms.because(format!("{destination} does not exist")));
        }
        self.open(world, destination);
        Ok(())
    }

    pub(super) fn open(&mut self, world: &mut World, name: &Destination) {
        if !self.open_empty(world, name) {
            return;
        }
        if name.is_consumer_queue() {
            self.queues[name].row = Some(world.journal.insert(Row::Queue(name.clone())));
        }
        for id in self.subscriptions.keys_where(|_, it| !it.info.browser && it.info.destination.covers(name)) {
            self.join(world, name, id);
        }
        self.advise(world, name, true);
    }

    /// Tells whether the destination is new.
    pub(super) fn open_empty(&mut self, world: &mut World, name: &Destination) -> bool {
        if self.books.accounts.contains(name) {
            return false;
        }
        let entry = self.config.policy_entry(name);
        let mut policy = entry.map(|(_, policy)| *policy).unwrap_or_default();
        policy.page_size = policy.page_size.max(1);
        let policy_entry = entry.map(|(pattern, _)| pattern.clone());
        self.books
            .accounts
            .insert(name.clone(), Account { policy, policy_entry, created: world.now, ..Account::default() });
        if name.is_queue() {
            self.queues.insert(name.clone(), Queue::new(name.clone(), policy));
        } else {
            self.topics.insert(name.clone(), Topic::default());
        }
        world.note(|| EventKind::DestinationCreated(name.clone()));
        true
    }

    /// Makes a subscription on all that its destination matches now. Later matches join when they are made.
    pub(super) fn subscribe(&mut self, world: &mut World, info: Rc<ConsumerInfo>, kind: Kind) -> SubscriptionId {
        let (id, wanted) = (SubscriptionId(world.serial()), info.destination.clone());
        let audits = self.config.policy_entry(&wanted).is_some();
        self.subscriptions.insert(id, Subscription { audits, ..Subscription::new(info, kind) });
        for name in self.books.accounts.keys_where(|name, _| wanted == *name || wanted.overlaps(name)) {
            self.join(world, &name, id);
        }
        id
    }

    fn join(&mut self, world: &mut World, name: &Destination, id: SubscriptionId) {
        let subscription = &mut self.subscriptions[&id];
        let wanted = &subscription.info.destination;
        // A composite consumer gets only the parts of its own kind, and a virtual topic's wildcard queue is private.
        if wanted.kind() != name.kind()
            || (name.name().starts_with("Consumer.") && name.is_wildcard() && wanted != name)
        {
            return;
        }
        subscription.destinations.push(name.clone());
        match (self.queues.get_mut(name), &mut subscription.kind) {
            (Some(queue), Kind::Browser(unfinished)) => {
                *unfinished += 1;
                queue.add_browser(&mut self.books, id);
            }
            (Some(queue), _) => {
                queue.add_consumer(&mut self.books, id, &subscription.info);
                if subscription.info.retroactive && queue.rotation.len() == 1 {
                    self.copy_last_image(world, name, id);
                }
            }
            (None, _) => self.join_topic(world, name, id),
        }
    }

    pub fn purge(&mut self, world: &mut World, name: &Destination) -> Result<()> {
        let no_queue = || ErrorKind::InvalidDestination.because(format!("There is no queue {name}"));
        self.queues.get_mut(name).ok_or_else(no_queue)?.purge(world, &mut self.books, DropReason::Purged);
        self.tidy(world);
        Ok(())
    }

    pub fn delete(&mut self, world: &mut World, name: &Destination) -> Result<()> {
        if self.subscriptions.values().any(|subscription| subscription.destinations.contains(name)) {
            return Err(ErrorKind::Jms.because(format!("{name} still has a subscription")));
        }
        self.remove_destination(world, name);
        self.tidy(world);
        Ok(())
    }

    pub(super) fn remove_destination(&mut self, world: &mut World, name: &Destination) {
        if !self.books.accounts.contains(name) {
            return;
        }
        for consumer in self.consumers.keys_where(|_, id| self.subscriptions[id].destinations.contains(name)) {
            self.remove_consumer(world, consumer, LastDelivered::Nothing);
        }
        let mut rows = Vec::new();
        if let Some(mut queue) = self.queues.remove(name) {
            queue.purge(world, &mut self.books, DropReason::DestinationDeleted);
            rows.push(queue.row);
        }
        rows.extend(
            self.topics.remove(name).into_iter().flat_map(|mut topic| topic.rows.take_all()).map(|held| held.row),
        );
        rows.into_iter().flatten().for_each(|row| world.journal.delete(row));
        self.books.accounts.remove(name);
        self.books.busy.remove(name);
        self.books.freed_memory = true;
        world.note(|| EventKind::DestinationRemoved(name.clone()));
        self.advise(world, name, false);
    }

    fn advise(&self, world: &mut World, destination: &Destination, exists: bool) {
        for (&connection, _) in self.connections.iter().filter(|_| destination.is_temporary()) {
            world.respond(connection, Response::Temporary { destination: destination.clone(), exists });
        }
    }

    pub(super) fn wake_queue(&mut self, name: &Destination) {
        if let Some(queue) = self.queues.get(name) {
            queue.wake(&mut self.books);
        }
    }

    pub(super) fn run_queue(&mut self, world: &mut World, name: &Destination) {
        if let Some(queue) = self.queues.get_mut(name) {
            queue.run(world, &mut self.books, &mut self.subscriptions);
        }
    }
}
