//! Durable subscriptions, which go on collecting while their consumer is away.

use std::collections::VecDeque;
use std::rc::Rc;

use super::books::Books;
use super::progress::Progress;
use super::subscription::{Kind, Subscription, SubscriptionId};
use super::{Broker, Held};
use crate::collections::Lanes;
use crate::selector::Selector;
use crate::wire::{ConsumerInfo, LastDelivered};
use crate::world::World;
use crate::*;

#[derive(Clone)]
pub(super) struct Durable {
    pub name: DurableName,
    pub online: bool,
    /// It has been online since the broker started. Until then it keeps no non-persistent messages.
    has_been_online: bool,
    /// One for its non-persistent messages and one for each topic's persistent ones. They take turns to go first.
    pub feeds: VecDeque<Feed>,
}

#[derive(Clone)]
pub(super) struct Feed {
    pub line: Lanes<Held>,
    pub topic: Option<(Destination, Progress)>,
    /// ActiveMQ sized this feed by counting rows, the unwanted included, so it never takes it to be empty.
    overcounted: bool,
}

impl Durable {
    pub fn new(name: DurableName, prioritized: bool) -> Self {
        let non_persistent = Feed { line: Lanes::new(prioritized), topic: None, overcounted: false };
        Self { name, online: false, has_been_online: false, feeds: [non_persistent].into() }
    }

    pub fn add_topic(&mut self, topic: Destination, progress: Progress, prioritized: bool) {
        let topic = Some((topic, progress));
        self.feeds.push_back(Feed { line: Lanes::new(prioritized), topic, overcounted: false });
    }

    pub fn feed(&mut self, topic: Option<&Destination>) -> Option<&mut Feed> {
        self.feeds.iter_mut().find(|feed| feed.topic.as_ref().map(|(name, _)| name) == topic)
    }

    pub fn progress(&mut self, topic: &Destination) -> Option<&mut Progress> {
        self.feed(Some(topic))?.topic.as_mut().map(|(_, progress)| progress)
    }

    fn feed_for(&mut self, held: &Held) -> Option<&mut Feed> {
        self.feed(held.message().persistent.then(|| held.destination()))
    }

    /// Tells whether it kept the message.
    pub fn collect(&mut self, books: &mut Books, held: &Held) -> bool {
        let keeps = held.message().persistent || self.has_been_online;
        let Some(feed) = self.feed_for(held).filter(|_| keeps) else { return false };
        if let Some((_, progress)) = &mut feed.topic {
            progress.need(held);
        }
        books.hold(held);
        feed.line.push_back(held.message().priority, held.clone());
        true
    }

    pub fn settle(&mut self, world: &mut World, books: &mut Books, held: &Held) {
        if let Some(progress) = self.progress(held.destination()) {
            progress.acknowledge(world, held);
        }
        books.release(held);
    }

    pub fn expire(&mut self, world: &mut World, books: &mut Books, held: Held) {
        self.settle(world, books, &held);
        books.dying.push_back((held.envelope, DeathCause::Expired));
    }

    /// Stays with the `current` feed until that is empty. Each search for another moves the feeds round by one.
    fn next(&mut self, current: &mut Option<usize>) -> Option<Held> {
        if current.is_none_or(|index| self.feeds[index].line.is_empty() && !self.feeds[index].overcounted) {
            let count = self.feeds.len();
            *current =
                self.feeds.iter().position(|feed| !feed.line.is_empty()).map(|index| (index + count - 1) % count);
            self.feeds.rotate_left(1);
        }
        self.feeds[(*current)?].line.pop_front()
    }
}

impl Subscription {
    pub fn durable(&mut self) -> Option<&mut Durable> {
        match &mut self.kind {
            Kind::Durable(durable) => Some(durable),
            _ => None,
        }
    }

    /// ActiveMQ looks for more after each message that it has sent, and every look moves the feeds round.
    pub fn dispatch_durable(&mut self, world: &mut World, books: &mut Books) {
        let mut looks = 1;
        while looks > 0 {
            looks -= 1;
            let mut current = None;
            while self.has_room()
                && let Some(durable) = self.durable().filter(|durable| durable.online)
                && let Some(held) = durable.next(&mut current)
            {
                if held.message().is_expired(world.now) {
                    durable.expire(world, books, held);
                } else {
                    self.dispatch(world, held, 0, DispatchReason::Subscribed);
                    looks += 1;
                }
            }
        }
    }

    /// Puts back what its consumer had not acknowledged.
    pub fn go_offline(&mut self, world: &mut World, books: &mut Books, last: LastDelivered) {
        let Kind::Durable(durable) = &mut self.kind else { return };
        durable.online = false;
        self.extension = 0;
        let (consumer, crashed) = (self.info.id, last == LastDelivered::Unknown);
        for held in self.dispatched.iter_mut().map(|dispatched| &mut dispatched.held) {
            let marked = crashed || LastDelivered::Sequence(held.sequence) <= last;
            held.envelope.redeliveries += u32::from(marked);
            world.trace(&held.envelope, || Fate::Returned { consumer, crashed, marked });
        }
        for held in self.dispatched.drain(..).rev().map(|dispatched| dispatched.held) {
            if !held.message().persistent && held.message().is_expired(world.now) {
                durable.expire(world, books, held);
            } else if let Some(feed) = durable.feed_for(&held) {
                feed.line.push_front(held.message().priority, held);
            }
        }
    }
}

impl Broker {
    pub(super) fn add_durable_consumer(
        &mut self,
        world: &mut World,
        info: Rc<ConsumerInfo>,
        name: Rc<str>,
    ) -> Result<()> {
        if info.destination.is_temporary() {
            return Err(ErrorKind::Jms.because("A temporary topic cannot have a durable subscription"));
        }
        let name = self.durable_name(info.connection, name);
        let mut existing = self.find_durable(&name);
        if let Some(id) = existing {
            self.check_offline(id)?;
            let source = |info: &ConsumerInfo| info.selector.as_deref().map(Selector::source).map(Rc::<str>::from);
            let old = &self.subscriptions[&id].info;
            if old.destination != info.destination || source(old) != source(&info) {
                self.remove_durable(world, id);
                existing = None;
            }
        }
        let id = existing.unwrap_or_else(|| {
            let topics = self.topics.keys_where(|topic, _| info.destination.overlaps(topic));
            let prioritized = topics.iter().any(|topic| self.books.accounts[topic].policy.prioritized);
            self.subscribe(world, info.clone(), Kind::Durable(Durable::new(name, prioritized)))
        });
        self.consumers.insert(info.id, id);
        self.go_online(world, id, info);
        Ok(())
    }

    fn go_online(&mut self, world: &mut World, id: SubscriptionId, info: Rc<ConsumerInfo>) {
        let subscription = &mut self.subscriptions[&id];
        // A consumer without `noLocal` leaves the filter of an earlier one in place.
        subscription.no_local = info.no_local.then_some(info.connection).or(subscription.no_local);
        subscription.info = info;
        for name in subscription.destinations.clone() {
            let topic = &self.topics[&name];
            let image = topic.last_image.as_ref().filter(|_| subscription.info.retroactive);
            let image = image.filter(|image| subscription.mismatch(&image.envelope).is_none());
            let no_local = subscription.no_local;
            let Some(durable) = subscription.durable() else { return };
            let first_time = !durable.has_been_online;
            let Some(Feed { line, topic: Some((_, progress)), overcounted }) = durable.feed(Some(&name)) else {
                continue;
            };
            if first_time {
                for own in line.extract(|held| no_local.is_some() && held.message().origin == no_local) {
                    progress.pass_over(&own);
                    self.books.release(&own);
                }
                *overcounted = topic.rows.iter().filter(|held| !progress.is_done_with(held)).count() > line.len();
            }
            if let Some(image) = image.filter(|_| line.is_empty() && !*overcounted)
                && let Some(feed) = durable.feed(None)
            {
                self.books.hold(image);
                feed.line.push_back(image.message().priority, image.clone());
            }
        }
        if let Some(durable) = subscription.durable() {
            (durable.online, durable.has_been_online) = (true, true);
        }
        subscription.dispatch_durable(world, &mut self.books);
    }

    pub(super) fn unsubscribe(&mut self, world: &mut World, connection: ConnectionId, name: Rc<str>) -> Result<()> {
        self.delete_durable(world, &self.durable_name(connection, name))
    }

    pub fn delete_durable(&mut self, world: &mut World, name: &DurableName) -> Result<()> {
        let unknown =
            || ErrorKind::InvalidDestination.because(format!("There is no durable subscription {}", name.name));
        let id = self.find_durable(name).ok_or_else(unknown)?;
        self.check_offline(id)?;
        self.remove_durable(world, id);
        self.tidy(world);
        Ok(())
    }

    fn remove_durable(&mut self, world: &mut World, id: SubscriptionId) {
        let Some(mut subscription) = self.subscriptions.remove(&id) else { return };
        for topic in &subscription.destinations {
            self.topics[topic].subscriptions.retain(|&other| other != id);
        }
        let subscriber = Some(subscription.subscriber());
        for feed in subscription.durable().into_iter().flat_map(|durable| &mut durable.feeds) {
            feed.topic.iter().for_each(|(_, progress)| progress.delete(world));
            for held in feed.line.take_all() {
                let (reason, subscriber) = (DropReason::Unsubscribed, subscriber.clone());
                world.trace(&held.envelope, || Fate::Dropped { reason, subscriber });
                self.books.release(&held);
            }
        }
        self.request_cleanup(world);
    }

    fn durable_name(&self, connection: ConnectionId, name: Rc<str>) -> DurableName {
        DurableName { client_id: self.connections[&connection].clone().unwrap_or_default(), name }
    }

    pub(super) fn find_durable(&self, name: &DurableName) -> Option<SubscriptionId> {
        let is_it = |subscription: &Subscription| matches!(&subscription.kind, Kind::Durable(it) if it.name == *name);
        self.subscriptions.iter().find(|(_, subscription)| is_it(subscription)).map(|(id, _)| *id)
    }

    fn check_offline(&mut self, id: SubscriptionId) -> Result<()> {
        match self.subscriptions[&id].durable() {
            Some(durable) if durable.online => {
                Err(ErrorKind::Jms.because(format!("The durable subscription {} is in use", durable.name.name)))
            }
            _ => Ok(()),
        }
    }
}
