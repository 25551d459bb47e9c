//! The way of a sent message to its destinations: composites, the scheduler, virtual topics, then the store.

use std::rc::Rc;

use super::subscription::SubscriptionId;
use super::transaction::Work;
use super::{Broker, Held};
use crate::world::World;
use crate::*;

/// A message that its destination has accepted, and that enters it now or at its transaction's commit.
#[derive(Clone)]
pub(super) struct Arrival {
    pub held: Held,
    /// A topic decides at the send whether a durable subscription makes a row worthwhile.
    store: bool,
}

impl Message {
    pub(super) fn redirected(&self, to: Destination) -> Self {
        Self { destination: to, original_destination: Some(self.destination.clone()), ..self.clone() }
    }
}

impl Broker {
    pub(super) fn route(
        &mut self,
        world: &mut World,
        message: Rc<Message>,
        transaction: Option<SessionId>,
    ) -> Result<()> {
        if !message.destination.is_composite() {
            return self.schedule_or_deliver(world, message, transaction);
        }
        for part in message.destination.parts() {
            let copy = copy_to(world, &message, part, CopyCause::Composite);
            self.schedule_or_deliver(world, copy, transaction)?;
        }
        Ok(())
    }

    fn schedule_or_deliver(
        &mut self,
        world: &mut World,
        message: Rc<Message>,
        transaction: Option<SessionId>,
    ) -> Result<()> {
        if !self.is_for_scheduler(world, &message)? {
            return self.deliver(world, message, transaction);
        }
        match transaction {
            Some(session) => self.hold_in_transaction(world, session, Work::Schedule(message)),
            None => self.schedule(world, message),
        }
        Ok(())
    }

    pub(super) fn deliver(
        &mut self,
        world: &mut World,
        message: Rc<Message>,
        transaction: Option<SessionId>,
    ) -> Result<()> {
        let created = self.create_one(world, &message.destination);
        created.inspect_err(|_| world.trace_new(&message, || Fate::dropped(DropReason::Refused)))?;
        for queue in self.virtual_queues(&message.destination) {
            let copy = copy_to(world, &message, queue, CopyCause::VirtualTopic);
            self.accept(world, Envelope::new(copy), transaction)?;
        }
        self.accept(world, Envelope::new(message), transaction)
    }

    /// The queues `Consumer.*.VirtualTopic.NAME` that exist for the topic `VirtualTopic.NAME`.
    pub(super) fn virtual_queues(&self, topic: &Destination) -> Vec<Destination> {
        if !topic.is_virtual_topic() {
            return Vec::new();
        }
        let pattern = Destination::named(DestinationKind::Queue, format!("Consumer.*.{}", topic.name()));
        self.queues.keys_where(|queue, _| pattern.overlaps(queue) && queue.name().starts_with("Consumer"))
    }

    /// The first consumer of a virtual topic's queue, if retroactive, gets the topic's last image. It is not stored.
    pub(super) fn copy_last_image(&mut self, world: &mut World, queue: &Destination, consumer: SubscriptionId) {
        for topic in self.topics.keys_where(|topic, _| self.virtual_queues(topic).contains(queue)) {
            let Some(image) = &self.topics[&topic].last_image else { continue };
            if self.subscriptions[&consumer].mismatch(&image.envelope).is_none() {
                let copy = copy_to(world, &image.envelope.message, queue.clone(), CopyCause::VirtualTopic);
                let held = Held { envelope: Envelope::new(copy), sequence: world.serial(), row: None };
                world.trace(&held.envelope, || Fate::Enqueued { stored: false });
                self.books.hold(&held);
                self.queues[queue].enqueue_first(world, &mut self.books, held);
            }
        }
    }

    pub(super) fn accept(
        &mut self,
        world: &mut World,
        envelope: Envelope,
        transaction: Option<SessionId>,
    ) -> Result<()> {
        let Message { destination, persistent, .. } = &*envelope.message;
        if envelope.message.is_expired(world.now) {
            self.books.dying.push_back((envelope, DeathCause::Expired));
            return Ok(());
        }
        let store = *persistent
            && !destination.is_temporary()
            && (destination.is_queue() || self.has_durable_subscription(destination));
        let arrival = Arrival { held: Held { envelope, sequence: world.serial(), row: None }, store };
        self.books.hold(&arrival.held);
        let Some(session) = transaction else { return self.enqueue(world, arrival) };
        self.hold_in_transaction(world, session, Work::Send(arrival));
        Ok(())
    }

    fn hold_in_transaction(&mut self, world: &mut World, session: SessionId, work: Work) {
        if world.events.is_some() {
            work.sent().inspect(|envelope| world.trace(envelope, || Fate::HeldInTransaction(session)));
        }
        let transaction = &mut self.transactions[&session];
        transaction.work.push(work);
        transaction.sends += 1;
    }

    pub(super) fn enqueue(&mut self, world: &mut World, Arrival { mut held, store }: Arrival) -> Result<()> {
        let (message, now) = (held.envelope.message.clone(), world.now);
        let Some(account) = self.books.accounts.get_mut(&message.destination) else {
            self.turn_away(world, &held, DropReason::DestinationDeleted);
            return Ok(());
        };
        if store && account.audit.is_repeat(message.id) {
            self.turn_away(world, &held, DropReason::Duplicate);
            return Ok(());
        }
        held.row = store.then(|| world.journal.insert(Row::Message(held.envelope.clone())));
        if !message.destination.is_queue() && message.is_expired(now) {
            self.books.dying.push_back((held.envelope.clone(), DeathCause::Expired));
            self.keep_row(world, held);
            return Ok(());
        }
        account.stats.enqueued += 1;
        world.trace(&held.envelope, || Fate::Enqueued { stored: store });
        let Some(queue) = self.queues.get_mut(&message.destination) else { return self.publish(world, held) };
        queue.enqueue(world, &mut self.books, held);
        Ok(())
    }

    fn turn_away(&mut self, world: &mut World, held: &Held, reason: DropReason) {
        world.trace(&held.envelope, || Fate::dropped(reason));
        self.books.release(held);
    }
}

fn copy_to(world: &mut World, message: &Rc<Message>, to: Destination, cause: CopyCause) -> Rc<Message> {
    let copy = Rc::new(message.redirected(to));
    world.trace_new(&copy, || Fate::Copied(message.clone(), cause));
    copy
}
