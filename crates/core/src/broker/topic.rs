//! A topic. It keeps nothing itself: each subscription gets a copy, and durable ones share its rows.

use std::rc::Rc;

use super::books::Books;
use super::progress::Progress;
use super::subscription::{Kind, Subscription, SubscriptionId};
use super::{Broker, Held};
use crate::collections::Lanes;
use crate::world::{BrokerTimer, Timer, World};
use crate::*;

#[derive(Clone, Default)]
pub(super) struct Topic {
    pub subscriptions: Vec<SubscriptionId>,
    /// Its stored messages, which stay until a clean-up finds that no subscription needs them.
    pub rows: Lanes<Held>,
    rows_after_cleanup: usize,
    pub last_image: Option<Held>,
}

impl Subscription {
    /// Takes a topic's message, or tells why not.
    fn offer(&mut self, world: &mut World, books: &mut Books, held: &Held) -> Option<Mismatch> {
        if let Some(mismatch) = self.mismatch(&held.envelope) {
            world.trace(&held.envelope, || Fate::NotMatched(self.subscriber(), mismatch));
            return Some(mismatch);
        }
        let is_repeat = self.last_matched.replace(held.envelope.id()) == Some(held.envelope.id());
        let has_room = self.has_room();
        let refusal = match &mut self.kind {
            Kind::Durable(durable) if is_repeat && held.message().persistent => {
                // Its row must count as read, or a restart would bring this copy back.
                if let Some(progress) = durable.progress(held.destination()) {
                    progress.need(held);
                    progress.acknowledge(world, held);
                }
                Some(DropReason::Duplicate)
            }
            Kind::Durable(durable) => (!durable.collect(books, held)).then_some(DropReason::NotYetResumed),
            Kind::Plain(_) if is_repeat && self.audits => Some(DropReason::Duplicate),
            Kind::Plain(backlog) => {
                books.hold(held);
                // With room it goes out unchecked, so only the client will see if it has expired.
                if has_room && backlog.is_empty() {
                    world.trace(&held.envelope, || Fate::Matched(Subscriber::Plain(self.info.id)));
                    self.dispatch(world, held.clone(), 0, DispatchReason::Subscribed);
                    return None;
                }
                backlog.push_back(held.clone());
                None
            }
            Kind::Queue | Kind::Browser(_) => return None,
        };
        match refusal {
            Some(reason) => {
                world.trace(&held.envelope, || Fate::Dropped { reason, subscriber: Some(self.subscriber()) })
            }
            None => world.trace(&held.envelope, || Fate::Matched(self.subscriber())),
        }
        self.dispatch_backlog(world, books);
        None
    }

    /// Fills the window of a topic's subscriber.
    pub fn dispatch_backlog(&mut self, world: &mut World, books: &mut Books) {
        if matches!(self.kind, Kind::Durable(_)) {
            return self.dispatch_durable(world, books);
        }
        while self.has_room()
            && let Kind::Plain(backlog) = &mut self.kind
            && let Some(held) = backlog.pop_front()
        {
            if !held.message().is_expired(world.now) {
                self.dispatch(world, held, 0, DispatchReason::Subscribed);
                continue;
            }
            // ActiveMQ books the discard to the topic that last dispatched here, if one has.
            if self.dispatch_count > 0 {
                books.count_dequeue(held.destination());
            }
            books.release(&held);
            books.dying.push_back((held.envelope, DeathCause::Expired));
        }
    }
}

impl Broker {
    /// `JDBCPersistenceAdapter`'s `cleanupPeriod`.
    const CLEANUP_PERIOD: Millis = 5 * 60 * 1000;
    /// A topic that gains this many rows is cleaned up without waiting, so that consumed ones cannot fill a tab.
    const CLEANUP_ROWS: usize = 4096;

    pub(super) fn has_durable_subscription(&self, topic: &Destination) -> bool {
        self.topics[topic].subscriptions.iter().any(|id| matches!(self.subscriptions[id].kind, Kind::Durable(_)))
    }

    pub(super) fn publish(&mut self, world: &mut World, held: Held) -> Result<()> {
        let name = held.destination();
        let topic = &mut self.topics[name];
        if self.books.accounts[name].policy.last_image {
            topic.last_image = Some(held.clone());
        }
        let (mut wanted, mut faulted) = (false, false);
        for id in &topic.subscriptions {
            let subscription = &mut self.subscriptions[id];
            if faulted {
                world.trace(&held.envelope, || Fate::NotMatched(subscription.subscriber(), Mismatch::EarlierFault));
                continue;
            }
            let mismatch = subscription.offer(world, &mut self.books, &held);
            wanted |= mismatch.is_none();
            faulted = mismatch == Some(Mismatch::SelectorFault);
        }
        if !wanted {
            world.trace(&held.envelope, || Fate::dropped(DropReason::NoSubscriber));
        }
        if held.row.is_some() && held.message().expiration.is_some() {
            self.books.request_sweep(world, name);
        }
        self.keep_row(world, held);
        if faulted {
            Err(ErrorKind::Jms.because("A subscriber's selector could not be evaluated for this message"))
        } else {
            Ok(())
        }
    }

    /// The topic lets go of a message that it has offered to its subscriptions, all but the row.
    pub(super) fn keep_row(&mut self, world: &mut World, held: Held) {
        self.books.release(&held);
        if held.row.is_none() {
            return;
        }
        let name = held.destination().clone();
        let topic = &mut self.topics[&name];
        topic.rows.push_back(0, held);
        if topic.rows.len() > 2 * topic.rows_after_cleanup + Self::CLEANUP_ROWS {
            self.clean_up_topic(world, &name);
        }
        self.request_cleanup(world);
    }

    pub(super) fn join_topic(&mut self, world: &mut World, name: &Destination, id: SubscriptionId) {
        let subscription = &mut self.subscriptions[&id];
        let info = subscription.info.clone();
        if let Some(durable) = subscription.durable() {
            let prioritized = self.books.accounts[name].policy.prioritized;
            // A retroactive subscription begins with whatever rows the topic still has.
            let place = if info.retroactive { RowId(0) } else { world.journal.last_row() };
            let row = Rc::new(SubscriptionRow {
                durable: durable.name.clone(),
                container: name.clone(),
                subscribed: info.destination.clone(),
                selector: info.selector.as_ref().map(|selector| selector.source().into()),
                last_acked: vec![place; if prioritized { 10 } else { 1 }],
                skipped: Vec::new(),
            });
            let progress = Progress::new(world.journal.insert(Row::Subscription(row.clone())), row);
            return self.follow_topic(world, name, id, progress);
        }
        let topic = &mut self.topics[name];
        topic.subscriptions.push(id);
        if let Some(image) = topic.last_image.as_ref().filter(|_| info.retroactive) {
            subscription.offer(world, &mut self.books, image);
        }
    }

    /// Gives a durable subscription the topic's rows that lie past its progress.
    pub(super) fn follow_topic(
        &mut self,
        world: &mut World,
        name: &Destination,
        id: SubscriptionId,
        progress: Progress,
    ) {
        let (topic, subscription) = (&mut self.topics[name], &mut self.subscriptions[&id]);
        topic.subscriptions.push(id);
        let unread = topic.rows.iter().filter(|held| !progress.is_done_with(held));
        let wanted = unread.filter(|held| subscription.mismatch(&held.envelope).is_none());
        let wanted: Vec<_> = wanted.filter_map(|held| Some(Held::from_row(held.row?, held.envelope.clone()))).collect();
        let Some(durable) = subscription.durable() else { return };
        durable.add_topic(name.clone(), progress, self.books.accounts[name].policy.prioritized);
        for held in &wanted {
            durable.collect(&mut self.books, held);
            world.trace(&held.envelope, || Fate::Matched(Subscriber::Durable(durable.name.clone())));
            if held.message().expiration.is_some() {
                self.books.request_sweep(world, name);
            }
        }
        subscription.dispatch_durable(world, &mut self.books);
    }

    /// A plain subscription ends with its consumer, and so do its messages.
    pub(super) fn leave_topics(&mut self, world: &mut World, id: SubscriptionId, mut subscription: Subscription) {
        for topic in &subscription.destinations {
            self.topics[topic].subscriptions.retain(|&other| other != id);
        }
        let subscriber = subscription.subscriber();
        let Kind::Plain(backlog) = subscription.kind else { return };
        for held in subscription.dispatched.drain(..).map(|dispatched| dispatched.held).chain(backlog) {
            let reason = DropReason::SubscriberLeft;
            world.trace(&held.envelope, || Fate::Dropped { reason, subscriber: Some(subscriber.clone()) });
            self.books.release(&held);
        }
    }

    pub(super) fn request_cleanup(&mut self, world: &mut World) {
        if !std::mem::replace(&mut self.cleanup_pending, true) {
            let due = world.next_tick(self.started, Self::CLEANUP_PERIOD);
            world.set_timer(due, Timer::Broker(BrokerTimer::TopicCleanup));
        }
    }

    pub(super) fn clean_up_topics(&mut self, world: &mut World) {
        self.cleanup_pending = false;
        for name in self.topics.keys_where(|_, topic| !topic.rows.is_empty()) {
            self.clean_up_topic(world, &name);
        }
    }

    fn clean_up_topic(&mut self, world: &mut World, name: &Destination) {
        let topic = &mut self.topics[name];
        topic.rows.extract(|held| {
            let mut needs = |id| {
                let progress = self.subscriptions[id].durable().and_then(|durable| durable.progress(name));
                progress.is_some_and(|progress| progress.needs(held))
            };
            let needed = topic.subscriptions.iter().any(&mut needs);
            if let Some(row) = held.row.filter(|_| !needed) {
                world.journal.delete(row);
            }
            !needed
        });
        topic.rows_after_cleanup = topic.rows.len();
    }
}
