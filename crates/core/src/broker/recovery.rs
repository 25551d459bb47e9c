//! A broker's start from the rows of the store, and what is lost at its end.

use std::rc::Rc;

use super::durable::Durable;
use super::progress::Progress;
use super::subscription::{Kind, Subscription, SubscriptionId};
use super::{Broker, Held};
use crate::selector::Selector;
use crate::wire::ConsumerInfo;
use crate::world::World;
use crate::*;

impl Broker {
    pub fn start(world: &mut World, config: BrokerConfig) -> Self {
        let mut broker = Self { config, started: world.now, ..Self::default() };
        let rows: Vec<(RowId, Row)> = world.journal.rows().iter().map(|(id, row)| (*id, row.clone())).collect();
        let subscriptions = rows.iter().filter_map(|(id, row)| match row {
            Row::Subscription(subscription) => Some((*id, subscription.clone())),
            _ => None,
        });
        let subscriptions: Vec<_> = subscriptions.collect();
        for (id, row) in rows {
            match row {
                Row::Message(envelope) if is_consumed(id, &envelope.message, &subscriptions) => {
                    world.journal.delete(id)
                }
                Row::Message(envelope) => broker.recover_message(world, Held::from_row(id, envelope)),
                Row::Queue(name) if name.is_queue() => {
                    broker.open_empty(world, &name);
                    broker.queues[&name].row = Some(id);
                }
                Row::Queue(_) | Row::Subscription(_) | Row::Job(_) => {}
            }
        }
        for (id, row) in subscriptions.into_iter().filter(|(_, row)| !row.container.is_queue()) {
            broker.recover_subscription(world, id, row);
        }
        // A wildcard subscription also joins the topics that came to be while it had no row there.
        for name in broker.topics.keys_where(|_, _| true) {
            let missing = |it: &Subscription| it.info.destination.covers(&name) && !it.destinations.contains(&name);
            for id in broker.subscriptions.keys_where(|_, subscription| missing(subscription)) {
                broker.subscriptions[&id].destinations.push(name.clone());
                broker.join_topic(world, &name, id);
            }
        }
        if broker.config.scheduler {
            broker.resume_jobs(world);
        }
        broker
    }

    fn recover_message(&mut self, world: &mut World, held: Held) {
        let name = held.destination().clone();
        self.open_empty(world, &name);
        self.books.accounts[&name].audit.is_repeat(held.envelope.id());
        world.trace(&held.envelope, || Fate::Recovered);
        if let Some(queue) = self.queues.get_mut(&name) {
            self.books.hold(&held);
            queue.cursor.push(held);
            self.books.request_sweep(world, &name);
        } else {
            self.topics[&name].rows.push_back(0, held);
            self.request_cleanup(world);
        }
    }

    fn recover_subscription(&mut self, world: &mut World, row_id: RowId, row: Rc<SubscriptionRow>) {
        let topic = row.container.clone();
        self.open_empty(world, &topic);
        let id = self.find_durable(&row.durable).unwrap_or_else(|| {
            let id = SubscriptionId(world.serial());
            let kind = Kind::Durable(Durable::new(row.durable.clone(), false));
            self.subscriptions.insert(id, Subscription::new(Rc::new(offline_consumer(&row)), kind));
            id
        });
        self.subscriptions[&id].destinations.push(topic.clone());
        self.follow_topic(world, &topic, id, Progress::new(row_id, row));
    }

    /// Records the fate of all that was only in memory.
    pub fn stop(self, world: &mut World) {
        if world.events.is_none() {
            return;
        }
        let mut lose = |envelope: &Envelope, subscriber| {
            world.trace(envelope, || Fate::Dropped { reason: DropReason::BrokerStopped, subscriber });
        };
        for queue in self.queues.values() {
            let all = queue.page.values().map(|entry| &entry.held).chain(queue.cursor.iter());
            all.filter(|held| held.row.is_none()).for_each(|held| lose(&held.envelope, None));
        }
        for subscription in self.subscriptions.values().filter(|it| !it.info.destination.is_queue()) {
            let all = subscription.dispatched.iter().map(|it| &it.held).chain(subscription.backlog());
            let is_durable = matches!(subscription.kind, Kind::Durable(_));
            for held in all.filter(|held| !is_durable || held.row.is_none()) {
                lose(&held.envelope, Some(subscription.subscriber()));
            }
        }
        let uncommitted = self.transactions.values().flat_map(|it| &it.work).filter_map(|work| work.sent());
        let blocked = self.blocked.iter().map(|blocked| Envelope::new(blocked.sending.message.clone()));
        uncommitted.chain(blocked).for_each(|envelope| lose(&envelope, None));
    }
}

/// The JDBC store's first clean-up runs as it starts. It covers one priority, which on a plain topic is all rows.
fn is_consumed(id: RowId, message: &Message, subscriptions: &[(RowId, Rc<SubscriptionRow>)]) -> bool {
    let mut readers =
        subscriptions.iter().map(|(_, row)| row).filter(|row| row.container == message.destination).peekable();
    readers.peek().is_some()
        && readers.all(|row| row.lane(message.priority) == 0 && row.is_done_with(id, message.priority))
}

fn offline_consumer(row: &SubscriptionRow) -> ConsumerInfo {
    ConsumerInfo {
        id: ConsumerId(0),
        session: SessionId(0),
        connection: ConnectionId(0),
        destination: row.subscribed.clone(),
        selector: row.selector.as_deref().and_then(|source| Selector::parse(source).ok()).map(Rc::new),
        durable: Some(row.durable.name.clone()),
        prefetch: 0,
        priority: 0,
        no_local: false,
        exclusive: false,
        retroactive: false,
        browser: false,
    }
}
