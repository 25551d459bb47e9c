use super::queue::Queue;
use super::subscription::{Kind, Subscription, SubscriptionId};
use super::{Broker, Held};
use crate::view::*;
use crate::world::{BrokerTimer, Timer, World};
use crate::*;

impl Subscription {
    /// What a topic's subscription holds and has not dispatched.
    pub(super) fn backlog(&self) -> impl Iterator<Item = &Held> {
        let plain = if let Kind::Plain(backlog) = &self.kind { Some(backlog) } else { None };
        let feeds = if let Kind::Durable(durable) = &self.kind { Some(&durable.feeds) } else { None };
        plain.into_iter().flatten().chain(feeds.into_iter().flatten().flat_map(|feed| feed.line.iter()))
    }

    fn view(&self, limit: usize) -> Option<SubscriptionView> {
        let (online, waiting) = match &self.kind {
            Kind::Plain(backlog) => (true, backlog.len()),
            Kind::Durable(durable) => (durable.online, durable.feeds.iter().map(|feed| feed.line.len()).sum()),
            Kind::Queue | Kind::Browser(_) => return None,
        };
        Some(SubscriptionView {
            subscriber: self.subscriber(),
            destination: self.info.destination.clone(),
            selector: self.info.selector.as_ref().map(|selector| selector.source().into()),
            consumer: online.then_some(self.info.id),
            waiting: Pile::new(waiting, self.backlog().map(|held| &held.envelope), limit),
            dispatched: Pile::new(self.dispatched.len(), self.dispatched.iter().map(|it| &it.held.envelope), limit),
        })
    }
}

impl Queue {
    fn paged_waiting(&self) -> impl Iterator<Item = &Held> {
        self.waiting.iter().map(|waiting| &self.page[&waiting.key].held)
    }
}

impl Broker {
    pub fn stats(&self, name: &Destination) -> Option<Stats> {
        let stats = self.books.accounts.get(name)?.stats;
        let consumers = self.subscriptions.values().filter(|it| it.destinations.contains(name)).count() as u64;
        Some(Stats { consumers, pending: self.queues.get(name).map_or(0, Queue::len) as u64, ..stats })
    }

    pub fn destinations(&self) -> Vec<Destination> {
        self.books.accounts.keys_where(|_, _| true)
    }

    pub fn durable_subscriptions(&self) -> impl Iterator<Item = (&DurableName, &Destination, bool)> {
        self.subscriptions.values().filter_map(|subscription| match &subscription.kind {
            Kind::Durable(durable) => Some((&durable.name, &subscription.info.destination, durable.online)),
            _ => None,
        })
    }

    pub fn obstacles(&self, name: &Destination, message: MessageId) -> Vec<(ConsumerId, Obstacle)> {
        let Some(queue) = self.queues.get(name) else { return Vec::new() };
        let is_it = |held: &&Held| held.envelope.id() == message;
        let paged = queue.paged_waiting().find(is_it);
        let Some(held) = paged.or_else(|| queue.cursor.iter().find(is_it)) else { return Vec::new() };
        let beyond =
            paged.is_none().then(|| Obstacle::BeyondPage { page_size: self.books.accounts[name].policy.page_size });
        let stranded =
            queue.page.values().any(|entry| entry.stranded && is_it(&&entry.held)).then_some(Obstacle::Stranded);
        let obstacles = queue.rotation.iter().filter_map(|seat| {
            let obstacle =
                stranded.or_else(|| queue.obstacle(seat.id, &self.subscriptions, &held.envelope)).or(beyond)?;
            Some((self.consumer_of(seat.id), obstacle))
        });
        obstacles.collect()
    }

    pub fn describe(&self, world: &World, snapshot: &mut Snapshot, limit: usize) {
        snapshot.destinations =
            self.books.accounts.iter().map(|(name, _)| self.destination_view(name, limit)).collect();
        snapshot.subscriptions = self.subscriptions.values().filter_map(|it| it.view(limit)).collect();
        for (&session, transaction) in self.transactions.iter() {
            let first = transaction.work.iter().filter_map(|work| work.sent()).take(limit).collect();
            snapshot.transactions.push(TransactionView { session, sends: Pile { len: transaction.sends, first } });
        }
        let jobs = world.timers.values().filter_map(|timer| match timer {
            Timer::Broker(BrokerTimer::Job(_, job)) => Some((Envelope::new(job.message.clone()), job.due)),
            _ => None,
        });
        snapshot.scheduled = Scheduled { len: self.job_count, first: jobs.take(limit.min(self.job_count)).collect() };
        let blocked = self.blocked.iter().map(|it| &it.sending);
        snapshot.blocked = blocked
            .map(|it| BlockedSend { producer: it.producer, envelope: Envelope::new(it.message.clone()) })
            .collect();
        snapshot.memory_used = self.books.memory_used;
    }

    fn destination_view(&self, name: &Destination, limit: usize) -> DestinationView {
        let mut view = DestinationView {
            destination: name.clone(),
            stats: self.stats(name).unwrap_or_default(),
            policy: self.books.accounts[name].policy,
            waiting: Pile::default(),
            dispatched: Pile::default(),
            rotation: Vec::new(),
            exclusive_consumer: None,
            groups: Vec::new(),
            last_image: self.topics.get(name).and_then(|topic| Some(topic.last_image.as_ref()?.envelope.clone())),
            memory_used: self.books.accounts[name].memory_used,
        };
        if let Some(queue) = self.queues.get(name) {
            let waiting = queue.paged_waiting().chain(queue.cursor.iter()).map(|held| &held.envelope);
            view.waiting = Pile::new(queue.waiting.len() + queue.cursor.len(), waiting, limit);
            let dispatched = queue.page.values().filter(|entry| entry.owner.is_some()).map(|it| &it.held.envelope);
            view.dispatched = Pile::new(queue.page.len() - queue.waiting.len(), dispatched, limit);
            view.rotation = queue.rotation.iter().map(|seat| self.consumer_of(seat.id)).collect();
            view.exclusive_consumer = queue.exclusive.map(|id| self.consumer_of(id));
            view.groups = queue.groups.iter().map(|(group, owner)| (group.clone(), self.consumer_of(owner))).collect();
        }
        view
    }

    fn consumer_of(&self, id: SubscriptionId) -> ConsumerId {
        self.subscriptions[&id].info.id
    }
}
