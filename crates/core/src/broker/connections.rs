//! Connections and consumers coming and going.

use std::collections::VecDeque;
use std::rc::Rc;

use super::Broker;
use super::subscription::Kind;
use crate::wire::{ConsumerInfo, LastDelivered, Response};
use crate::world::{Timer, World};
use crate::*;

impl Broker {
    /// How long ActiveMQ leaves a refused connection open.
    const HANG_UP_DELAY: Millis = 2000;

    pub(super) fn connect(&mut self, world: &mut World, id: ConnectionId, client_id: Option<Rc<str>>) -> Result<()> {
        let is_taken = |wanted: &&Rc<str>| self.connections.values().any(|other| other.as_ref() == Some(wanted));
        if let Some(taken) = client_id.as_ref().filter(is_taken) {
            world.set_timer(world.after(Self::HANG_UP_DELAY), Timer::HangUp(id));
            return Err(ErrorKind::InvalidClientId.because(format!("The client id {taken} is already connected")));
        }
        self.connections.insert(id, client_id);
        for destination in self.books.accounts.keys_where(|name, _| name.is_temporary()) {
            world.respond(id, Response::Temporary { destination, exists: true });
        }
        Ok(())
    }

    /// The client is gone without a word.
    pub fn drop_connection(&mut self, world: &mut World, id: ConnectionId) {
        self.disconnect(world, id, LastDelivered::Unknown);
        self.tidy(world);
    }

    pub(super) fn disconnect(&mut self, world: &mut World, id: ConnectionId, last: LastDelivered) {
        self.connections.remove(&id);
        // A blocked send whose call has returned is as good as sent. One whose caller still waits is not.
        self.end_blocked(world, |it| it.connection == id && it.call.is_some(), Some(DropReason::ConnectionLost));
        self.end_blocked(world, |it| it.connection == id, None);
        self.remove_consumers(world, last, |info| info.connection == id);
        for temporary in self.books.accounts.keys_where(|name, _| name.owner() == Some(id)) {
            self.remove_destination(world, &temporary);
        }
        for session in self.transactions.keys_where(|_, transaction| transaction.connection == id) {
            self.rollback(world, session, RollbackCause::ConnectionLost);
        }
        // A close returns only once the connection's acks are stored.
        world.journal.promise();
    }

    pub(super) fn remove_session(&mut self, world: &mut World, id: SessionId, last: LastDelivered) {
        self.remove_consumers(world, last, |info| info.session == id);
    }

    fn remove_consumers(&mut self, world: &mut World, last: LastDelivered, matches: impl Fn(&ConsumerInfo) -> bool) {
        for consumer in self.consumers.keys_where(|_, id| matches(&self.subscriptions[id].info)) {
            self.remove_consumer(world, consumer, last);
        }
    }

    pub(super) fn add_consumer(&mut self, world: &mut World, info: Rc<ConsumerInfo>) -> Result<()> {
        let (consumer, destination) = (info.id, info.destination.clone());
        let creates_it = if destination.is_composite() {
            // For a durable subscription ActiveMQ takes the whole list for a topic, to which nothing is ever sent.
            info.durable.is_some()
        } else {
            !destination.is_wildcard() || destination.is_consumer_queue()
        };
        if creates_it {
            self.open(world, &destination);
        }
        if let Some(name) = info.durable.clone() {
            self.add_durable_consumer(world, info, name)?;
        } else {
            let kind = match (info.browser, destination.is_queue()) {
                // It counts as one unfinished queue until it has joined all of its own.
                (true, _) => Kind::Browser(1),
                (false, true) => Kind::Queue,
                (false, false) => Kind::Plain(VecDeque::new()),
            };
            let id = self.subscribe(world, info, kind);
            self.consumers.insert(consumer, id);
            self.subscriptions[&id].finish_browsing_one(world);
        }
        world.note(|| EventKind::Subscribed(consumer, destination));
        Ok(())
    }

    pub(super) fn remove_consumer(&mut self, world: &mut World, consumer: ConsumerId, last: LastDelivered) {
        let Some(id) = self.consumers.remove(&consumer) else { return };
        world.note(|| EventKind::Unsubscribed(consumer));
        let subscription = &mut self.subscriptions[&id];
        if subscription.durable().is_some() {
            subscription.go_offline(world, &mut self.books, last);
            let will_expire = |held: &super::Held| held.row.is_some() && held.message().expiration.is_some();
            let feeds = subscription.durable().into_iter().flat_map(|durable| &durable.feeds);
            for held in
                feeds.filter_map(|feed| feed.line.iter().take(super::Queue::SWEEP_SIZE).find(|it| will_expire(it)))
            {
                self.books.request_sweep(world, held.destination());
            }
            return;
        }
        let Some(subscription) = self.subscriptions.remove(&id) else { return };
        if matches!(subscription.kind, Kind::Plain(_)) {
            return self.leave_topics(world, id, subscription);
        }
        for name in &subscription.destinations {
            let queue = &mut self.queues[name];
            if subscription.info.browser {
                queue.remove_browser(&mut self.books, id);
                continue;
            }
            let unacknowledged: Vec<_> =
                subscription.dispatched.iter().filter(|it| it.held.destination() == name).collect();
            queue.remove_consumer(
                world,
                &mut self.books,
                &mut self.subscriptions,
                (id, consumer),
                &unacknowledged,
                last,
            );
        }
    }
}
