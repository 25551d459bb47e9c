//! When the client acknowledges, in each mode.

use super::consumer::Consumer;
use super::{Client, closed};
use crate::wire::{Ack, AckKind, Command, LastDelivered, Parcel};
use crate::world::World;
use crate::*;

/// An ack that gathers messages until they are half the prefetch window.
#[derive(Clone, Default)]
pub(super) struct LazyAck {
    pub pending: Option<Ack>,
    /// A rollback subtracts messages that were reported already, so this can fall below 0.
    pub count: isize,
}

impl Consumer {
    /// Dups-ok is lazy only on topics.
    pub fn acks_in_batches(&self) -> bool {
        self.mode == AckMode::DupsOk && !self.info.destination.is_queue()
    }

    pub fn ack_one(&self, kind: AckKind, envelope: &Envelope) -> Ack {
        Ack { consumer: self.info.id, kind, first: envelope.id(), last: envelope.clone(), count: 1, transaction: None }
    }

    /// An ack for the range from the oldest to the newest message that it has handed over.
    pub fn ack_delivered(&self, kind: AckKind) -> Option<Ack> {
        let (first, last) = (self.delivered.front()?, self.delivered.back()?);
        Some(Ack { first: first.envelope.id(), count: self.delivered.len(), ..self.ack_one(kind, &last.envelope) })
    }
}

impl Client {
    pub fn acknowledge(&mut self, world: &mut World, delivery: &Delivery) -> Result<()> {
        if !matches!(delivery.mode, AckMode::Client | AckMode::Individual) {
            return Ok(());
        }
        if !self.consumers.contains(&delivery.consumer) {
            return Err(closed("consumer"));
        }
        if delivery.mode == AckMode::Individual {
            self.settle_one(world, delivery.consumer, AckKind::Individual, &delivery.envelope);
            return Ok(());
        }
        for consumer in self.sessions[&delivery.session].consumers.clone() {
            self.acknowledge_delivered(world, consumer);
        }
        Ok(())
    }

    /// Acknowledges all that the consumer has handed over. A transaction keeps them, in case it rolls back.
    pub(super) fn acknowledge_delivered(&mut self, world: &mut World, id: ConsumerId) {
        let consumer = &mut self.consumers[&id];
        let Some(mut ack) = consumer.ack_delivered(AckKind::Standard) else { return };
        consumer.lazy_ack = LazyAck { pending: None, count: (consumer.lazy_ack.count - ack.count as isize).max(0) };
        if consumer.mode == AckMode::Transacted {
            ack.transaction = Some(consumer.info.session);
        } else {
            consumer.delivered.clear();
        }
        self.send_ack(world, ack);
    }

    pub(super) fn settle_one(&mut self, world: &mut World, id: ConsumerId, kind: AckKind, envelope: &Envelope) {
        let consumer = &mut self.consumers[&id];
        let is_it = |parcel: &Parcel| parcel.envelope.id() == envelope.id();
        let index = match kind {
            AckKind::Expired => consumer.delivered.iter().rposition(is_it),
            _ => consumer.delivered.iter().position(is_it),
        };
        index.and_then(|index| consumer.delivered.remove(index));
        let ack = consumer.ack_one(kind, envelope);
        self.send_ack(world, ack);
    }

    pub(super) fn before_delivery(&mut self, world: &mut World, id: ConsumerId, parcel: Parcel) {
        let consumer = &mut self.consumers[&id];
        consumer.last_delivered = LastDelivered::Sequence(parcel.sequence);
        if consumer.acks_in_batches() {
            return;
        }
        if consumer.mode == AckMode::Transacted {
            if consumer.acks_singly {
                self.ack_singly_in_transaction(world, id, &parcel.envelope);
            } else {
                let transaction = self.enlist(id);
                self.ack_lazily(world, id, AckKind::Delivered, &parcel.envelope, Some(transaction));
            }
        }
        self.consumers[&id].delivered.push_back(parcel);
    }

    pub(super) fn after_delivery(&mut self, world: &mut World, id: ConsumerId, envelope: &Envelope) {
        let consumer = &self.consumers[&id];
        match consumer.mode {
            AckMode::Transacted => {}
            _ if consumer.acks_in_batches() => self.ack_lazily(world, id, AckKind::Standard, envelope, None),
            AckMode::Auto | AckMode::DupsOk => self.acknowledge_delivered(world, id),
            AckMode::Client | AckMode::Individual => {
                // A listener may have acknowledged it already.
                if consumer.delivered.back().is_some_and(|parcel| parcel.envelope.id() == envelope.id()) {
                    self.ack_lazily(world, id, AckKind::Delivered, envelope, None);
                }
            }
        }
    }

    pub(super) fn ack_singly_in_transaction(&mut self, world: &mut World, id: ConsumerId, envelope: &Envelope) {
        let transaction = Some(self.enlist(id));
        let ack = Ack { transaction, ..self.consumers[&id].ack_one(AckKind::Individual, envelope) };
        self.send_ack(world, ack);
    }

    /// Sends what an automatic mode still owes, as a closing consumer must.
    pub(super) fn flush_acks(&mut self, world: &mut World, id: ConsumerId) {
        let consumer = &mut self.consumers[&id];
        if consumer.acks_in_batches() {
            consumer.lazy_ack.pending.take().into_iter().for_each(|ack| self.send_ack(world, ack));
        } else if matches!(consumer.mode, AckMode::Auto | AckMode::DupsOk) {
            self.acknowledge_delivered(world, id);
        }
    }

    fn ack_lazily(
        &mut self,
        world: &mut World,
        id: ConsumerId,
        kind: AckKind,
        envelope: &Envelope,
        transaction: Option<SessionId>,
    ) {
        let consumer = &mut self.consumers[&id];
        let mut ack = Ack { transaction, ..consumer.ack_one(kind, envelope) };
        let lazy = &mut consumer.lazy_ack;
        lazy.count += 1;
        ack.count = lazy.count.max(0) as usize;
        ack.first = lazy.pending.take().map_or(ack.first, |earlier| earlier.first);
        if lazy.count as i64 * 2 < consumer.info.prefetch.into() {
            lazy.pending = Some(ack);
        } else {
            lazy.count = 0;
            self.send_ack(world, ack);
        }
    }

    pub(super) fn send_ack(&mut self, world: &mut World, ack: Ack) {
        let (connection, transaction) = (self.consumers[&ack.consumer].info.connection, ack.transaction);
        if !self.tell(world, connection, Command::Ack(ack))
            && let Some(session) = transaction
        {
            // Without its ack, the transaction would commit only its sends.
            self.doom_transaction(session);
        }
    }
}
