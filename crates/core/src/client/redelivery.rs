//! After a rollback, a recover or a throw it is the client that delivers again, to the same consumer.

use super::Client;
use super::consumer::Arrival;
use crate::wire::{AckKind, Parcel};
use crate::world::{ClientTimer, Timer, TimerKey, World};
use crate::*;

#[derive(Clone)]
pub(super) struct PendingRetry {
    pub parcels: Vec<Parcel>,
    pub cause: RetryCause,
    pub since: Millis,
    pub timer: TimerKey,
}

impl RedeliveryPolicy {
    fn delay_after(&self, previous: Millis) -> Millis {
        let Some(multiplier) = self.backoff.filter(|&multiplier| previous > 0 && multiplier > 1.0) else {
            return self.delay;
        };
        let next = (previous as f64 * multiplier) as Millis;
        self.max_delay.filter(|&max| next > max).map_or(next, |max| max.max(self.delay))
    }

    fn limit_passed_by(&self, redeliveries: u32) -> Option<u32> {
        self.max_redeliveries.filter(|&limit| redeliveries > limit)
    }
}

impl Client {
    pub fn recover(&mut self, world: &mut World, id: SessionId) -> Result<()> {
        let session = self.session(id)?;
        if session.mode == AckMode::Transacted {
            return Err(ErrorKind::IllegalState.because("A transacted session rolls back; it cannot recover"));
        }
        for consumer in session.consumers.clone() {
            self.redeliver(world, consumer, RetryCause::Recover);
        }
        Ok(())
    }

    /// Takes back all that the consumer has handed over. The newest message decides the fate of them all.
    pub(super) fn redeliver(&mut self, world: &mut World, id: ConsumerId, cause: RetryCause) {
        self.drop_lost_in_failover(world, id);
        let consumer = &mut self.consumers[&id];
        let Some(newest) = consumer.delivered.back() else { return };
        let (policy, is_repeat) = (consumer.redelivery, newest.envelope.redeliveries > 0);
        consumer.last_delay = if is_repeat { policy.delay_after(consumer.last_delay) } else { policy.initial_delay };
        for parcel in &mut consumer.delivered {
            parcel.envelope.redeliveries = parcel.envelope.redeliveries.saturating_add(1);
        }
        let limit = consumer.delivered.back().and_then(|newest| policy.limit_passed_by(newest.envelope.redeliveries));
        let report = match limit {
            Some(limit) => consumer.ack_delivered(AckKind::Poison(DeathCause::Poison { consumer: id, limit })),
            None => consumer.ack_delivered(AckKind::Redelivered).filter(|_| is_repeat),
        };
        let parcels = Vec::from(std::mem::take(&mut consumer.delivered));
        consumer.lazy_ack.count -= parcels.len() as isize;
        parcels.iter().for_each(|parcel| self.expect_again(id, &parcel.envelope));
        report.into_iter().for_each(|ack| self.send_ack(world, ack));

        let consumer = &mut self.consumers[&id];
        if limit.is_some() {
            consumer.last_delay = 0;
        } else if !consumer.disposed {
            self.schedule_retry(world, id, parcels, cause);
        }
    }

    fn schedule_retry(&mut self, world: &mut World, id: ConsumerId, parcels: Vec<Parcel>, cause: RetryCause) {
        self.expect_in_transaction(id, &parcels, true);
        let consumer = &mut self.consumers[&id];
        let due = world.after(consumer.last_delay);
        for parcel in &parcels {
            world.trace(&parcel.envelope, || Fate::Retrying { consumer: id, due, cause });
        }
        if !consumer.redelivery.non_blocking {
            consumer.running = false;
            if consumer.last_delay == 0 {
                return self.retry(id, parcels);
            }
        }
        let timer = world.set_timer(due, Timer::Client(ClientTimer::Retry(id)));
        consumer.retries.push(PendingRetry { parcels, cause, since: world.now, timer });
    }

    pub(super) fn retry_due(&mut self, world: &mut World, id: ConsumerId) {
        let retries = &mut self.consumers[&id].retries;
        if let Some(index) = retries.iter().position(|retry| !world.timers.contains_key(&retry.timer)) {
            let parcels = retries.remove(index).parcels;
            self.retry(id, parcels);
        }
    }

    fn retry(&mut self, id: ConsumerId, parcels: Vec<Parcel>) {
        let consumer = &mut self.consumers[&id];
        let session_id = consumer.info.session;
        let session = &mut self.sessions[&session_id];
        let arrivals = parcels.into_iter().map(Arrival::audited);
        if consumer.redelivery.non_blocking {
            arrivals.for_each(|arrival| session.inbox.push_back(arrival.priority(), (id, arrival)));
        } else {
            arrivals.rev().for_each(|arrival| consumer.buffer.push_front(arrival.priority(), arrival));
            consumer.running = session.running;
            if consumer.has_listener {
                self.redispatch(id);
            }
        }
        self.stir(id);
        self.wake(session_id);
    }

    /// A transacted consumer refuses a message that arrives already past its limit.
    pub(super) fn poison_if_over_limit(&mut self, world: &mut World, id: ConsumerId, parcel: &Parcel) -> bool {
        let (consumer, envelope) = (&self.consumers[&id], &parcel.envelope);
        let limit = consumer.redelivery.limit_passed_by(parcel.redeliveries_at_dispatch);
        let Some(limit) = limit.filter(|_| consumer.mode == AckMode::Transacted) else { return false };
        self.send_ack(world, consumer.ack_one(AckKind::Poison(DeathCause::Poison { consumer: id, limit }), envelope));
        true
    }
}
