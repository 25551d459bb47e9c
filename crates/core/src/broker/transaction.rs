//! Open transactions: sends that no consumer can see yet, and acks that have not taken effect.

use std::rc::Rc;

use super::routing::Arrival;
use super::subscription::{Dispatched, SubscriptionId};
use super::{Broker, Held};
use crate::wire::Ack;
use crate::world::World;
use crate::*;

#[derive(Clone)]
pub(super) struct Transaction {
    pub connection: ConnectionId,
    pub work: Vec<Work>,
    /// How much of the work is sends.
    pub sends: usize,
    /// A send or an ack failed after its call had returned, so the commit must fail in its place.
    pub failure: Option<JmsError>,
}

#[derive(Clone)]
pub(super) enum Work {
    Send(Arrival),
    Schedule(Rc<Message>),
    Ack { subscription: SubscriptionId, dispatched: Dispatched },
    PlainAck { subscription: SubscriptionId, ack: Ack },
}

impl Work {
    pub fn sent(&self) -> Option<Envelope> {
        match self {
            Self::Send(arrival) => Some(arrival.held.envelope.clone()),
            Self::Schedule(message) => Some(Envelope::new(message.clone())),
            Self::Ack { .. } | Self::PlainAck { .. } => None,
        }
    }
}

impl Broker {
    pub(super) fn begin(&mut self, session: SessionId, connection: ConnectionId) {
        if !self.transactions.contains(&session) {
            self.transactions.insert(session, Transaction { connection, work: Vec::new(), sends: 0, failure: None });
        }
    }

    pub(super) fn commit(&mut self, world: &mut World, session: SessionId) -> Result<()> {
        self.end_blocked(world, |blocked| blocked.sending.transaction == Some(session), None);
        if let Some(failure) = self.transactions.get(&session).and_then(|it| it.failure.clone()) {
            self.rollback(world, session, RollbackCause::Failed);
            return Err(ErrorKind::Jms.because(format!("The transaction was rolled back: {}", failure.message)));
        }
        world.note(|| EventKind::Committed(session));
        for work in self.transactions.remove(&session).into_iter().flat_map(|transaction| transaction.work) {
            match work {
                // ActiveMQ fails the commit for a selector's fault, though it has committed. We only finish the work.
                Work::Send(arrival) => self.enqueue(world, arrival).unwrap_or_default(),
                Work::Schedule(message) => self.schedule(world, message),
                Work::Ack { subscription, dispatched } => self.commit_ack(world, subscription, dispatched),
                Work::PlainAck { subscription, ack } if self.subscriptions.contains(&subscription) => {
                    self.subscriptions[&subscription].narrow(ack.count);
                    self.release_plain(world, subscription, &ack);
                    self.refill(world, subscription);
                }
                Work::PlainAck { .. } => {}
            }
        }
        world.journal.promise();
        Ok(())
    }

    fn commit_ack(&mut self, world: &mut World, id: SubscriptionId, Dispatched { held, key }: Dispatched) {
        let is_it = |other: &Dispatched| other.held.sequence == held.sequence;
        if let Some(subscription) = self.subscriptions.get_mut(&id) {
            subscription.narrow(1);
            let browser = subscription.info.browser;
            if let Some(index) = subscription.dispatched.iter().position(is_it) {
                self.finish_dispatched(world, id, index, false);
            }
            self.subscriptions[&id].dispatch_durable(world, &mut self.books);
            // ActiveMQ wakes the queue for the subscription and again for the message, and each wake can page in more.
            if !browser {
                self.wake_queue(held.destination());
            }
        } else if let Some(queue) = self.queues.get_mut(held.destination()) {
            queue.remove(world, &mut self.books, key);
        }
        self.wake_queue(held.destination());
    }

    pub(super) fn rollback(&mut self, world: &mut World, session: SessionId, cause: RollbackCause) {
        let reason = DropReason::RolledBack(cause);
        self.end_blocked(world, |blocked| blocked.sending.transaction == Some(session), Some(reason));
        world.note(|| EventKind::RolledBack(session, cause));
        for work in self.transactions.remove(&session).into_iter().flat_map(|transaction| transaction.work) {
            work.sent().inspect(|envelope| world.trace(envelope, || Fate::dropped(reason)));
            match work {
                Work::Send(arrival) => self.books.release(&arrival.held),
                Work::Schedule(_) => {}
                Work::Ack { subscription, dispatched: Dispatched { held, key } } => {
                    self.narrow(subscription, 1);
                    self.unacknowledge(&held, key);
                }
                Work::PlainAck { subscription, ack } => self.narrow(subscription, ack.count),
            }
        }
    }

    fn narrow(&mut self, id: SubscriptionId, by: usize) {
        if let Some(subscription) = self.subscriptions.get_mut(&id) {
            subscription.narrow(by);
        }
    }

    fn unacknowledge(&mut self, held: &Held, key: u64) {
        if let Some(queue) = self.queues.get_mut(held.destination()) {
            queue.page.get_mut(&key).into_iter().for_each(|entry| entry.acked = false);
            queue.wake(&mut self.books);
        }
    }
}
