//! What a destination's counters count.

use std::collections::BTreeSet;

use glassmq_core::view::{BrokerStatus, SubscriptionView};
use glassmq_core::{DeathCause, Destination, DropReason, Fate, RetryCause, Row};

use super::CounterNote;
use crate::{Entry, Sim, What};

impl Sim {
    /// What is surprising about the counters now. Counts of past events reach back as far as the log does.
    pub fn explain_counters(&self, destination: &Destination) -> Vec<CounterNote> {
        let world = &self.world;
        let snapshot = world.engine.snapshot(usize::MAX);
        let Some(view) = snapshot.destinations.iter().find(|view| view.destination == *destination) else {
            return vec![CounterNote::Absent];
        };
        let log = world.journal.log.iter().rev();
        let is_start = |entry: &&Entry| matches!(entry.what, What::Broker(_, BrokerStatus::Master));
        let restart = log.clone().find(is_start).filter(|entry| entry.tick > 0 || entry.at > 0);
        let since =
            log.take_while(|entry| !is_start(entry) && entry.what != What::DestinationRemoved(destination.clone()));
        let here = since.filter(|entry| entry.envelope().is_some_and(|it| it.message.destination == *destination));
        let count = |counts: &dyn Fn(&Entry) -> bool| here.clone().filter(|entry| counts(entry)).count();
        let mut notes: Vec<_> = restart.map(|entry| CounterNote::ResetAtRestart { at: entry.at }).into_iter().collect();
        let mut note = |amount: usize, note: fn(usize) -> CounterNote| notes.extend((amount > 0).then(|| note(amount)));
        if destination.is_queue() {
            let recovered = (view.stats.pending + view.stats.dequeued).saturating_sub(view.stats.enqueued);
            note(recovered as usize, |count| CounterNote::RecoveredNotEnqueued { count: count as u64 });
            note(view.dispatched.len, |count| CounterNote::PendingIncludesDispatched { count });
            let pending = view.waiting.first.iter().chain(&view.dispatched.first);
            let expired = pending.filter(|envelope| envelope.message.is_expired(world.now())).count();
            note(expired, |count| CounterNote::PendingIncludesExpired { count });
            note(count(&is_expiry), |count| CounterNote::DequeuedIncludesExpired { count });
            return notes;
        }
        let subscriptions: Vec<&SubscriptionView> =
            snapshot.subscriptions.iter().filter(|it| it.destination.covers(destination)).collect();
        let acknowledged = here.clone().filter(|entry| matches!(entry.fate(), Some(Fate::Acknowledged(_))));
        let readers = acknowledged.map(|entry| &entry.client).collect::<BTreeSet<_>>().len().max(subscriptions.len());
        note(if readers > 1 { readers } else { 0 }, |subscribers| CounterNote::DequeuedPerSubscriber { subscribers });
        let is_durable_rollback = |entry: &Entry| {
            matches!(entry.fate(), Some(Fate::Retrying { cause: RetryCause::Rollback, .. }))
                && entry
                    .client
                    .as_ref()
                    .and_then(|name| world.client(name))
                    .is_some_and(|it| it.plan.durable().is_some())
        };
        note(count(&is_durable_rollback), |count| CounterNote::DequeuedIncludesRollbacks { count });
        let offline = subscriptions.iter().filter(|it| it.consumer.is_none()).count();
        note(offline, |count| CounterNote::ConsumersIncludeOffline { count });
        let held = subscriptions.iter().flat_map(|it| it.waiting.first.iter().chain(&it.dispatched.first));
        let needed: BTreeSet<_> = held.map(|envelope| envelope.id()).collect();
        let is_spent = |row: &&Row| matches!(row, Row::Message(it) if it.message.destination == *destination && !needed.contains(&it.id()));
        note(world.engine.rows().values().filter(is_spent).count(), |rows| CounterNote::RowsOutliveAcknowledgement {
            rows,
        });
        notes
    }
}

fn is_expiry(entry: &Entry) -> bool {
    matches!(
        entry.fate(),
        Some(
            Fate::DeadLettered { cause: DeathCause::Expired, .. }
                | Fate::Dropped { reason: DropReason::NotDeadLettered(DeathCause::Expired, _), .. }
        )
    )
}
