//! What became of each message: the tally, and the markers of those that are gone.

use std::collections::BTreeSet;

use glassmq_core::{Change, DeadLetterRule, DropReason, Envelope, Fate, Row};

use super::journal::{Count, Marker};
use super::{Client, Lane, World, dead_letter_cause};
use crate::{Loss, Name, Outcome, What};

impl Client {
    /// The lane of its copy of a topic's message.
    fn own_lane(&self, envelope: &Envelope) -> Option<Lane> {
        (!envelope.message.destination.is_queue()).then_some(self.lane)
    }
}

impl World {
    pub(super) fn count_fate(&mut self, envelope: &Envelope, fate: &Fate, client: &Option<Name>) {
        match fate {
            Fate::Sent(_) => self.journal.count_send(envelope, self.engine.now()),
            Fate::DeadLettered { .. } => self.journal.tally.dead_lettered += 1,
            // A `failover:` client sends again what its broker did not confirm.
            Fate::Enqueued { .. } | Fate::HeldInTransaction(_) | Fate::Scheduled { .. } | Fate::Blocked(_) => {
                self.journal.unmark(envelope, None);
            }
            Fate::Dropped { reason, subscriber } => {
                let lane = subscriber.as_ref().and_then(|subscriber| self.subscriber_lane(subscriber));
                let marker =
                    Marker { envelope: envelope.clone(), loss: Loss::Dropped(*reason), client: client.clone(), lane };
                self.journal.mark(marker, count_of(*reason));
            }
            _ => {}
        }
    }

    /// A virtual topic needs no subscribers of its own, as its queues get their copies just before.
    pub(super) fn has_just_reached_a_queue(&self, original: &Envelope) -> bool {
        let log = self.journal.log.iter().rev();
        let mut latest = log.map_while(|entry| entry.envelope().filter(|it| it.id() == original.id()));
        latest.any(|copy| copy.message.original_destination.as_ref() == Some(&original.message.destination))
    }

    /// The broker is done with a message whose work a consumer has not done.
    pub(super) fn lose(&mut self, index: usize, envelope: Envelope, loss: Loss) {
        let client = &self.clients[index];
        let (lane, client) = (client.own_lane(&envelope), Some(client.plan.name.clone()));
        self.record_loss(Marker { envelope, loss, client, lane }, Count::Lost);
    }

    /// A send was still waiting inside its client, unknown to any broker, when the client gave up.
    pub(super) fn lose_unsent(&mut self, index: usize, envelope: Envelope) {
        let (loss, client) = (Loss::Dropped(DropReason::ConnectionLost), Some(self.clients[index].plan.name.clone()));
        self.record_loss(Marker { envelope, loss, client, lane: None }, Count::Discarded);
    }

    /// The new messages of a write that failed. A dead letter is not new if its old row is still there.
    pub(super) fn lose_unwritten(&mut self, changes: Vec<Change>) {
        let message_in = |row: &Row| if let Row::Message(envelope) = row { Some(envelope.id()) } else { None };
        let stored: BTreeSet<_> = self.engine.rows().values().filter_map(message_in).collect();
        let is_new = |envelope: &Envelope| dead_letter_cause(envelope).is_none() || !stored.contains(&envelope.id());
        for change in changes {
            let envelope = match change {
                Change::Put(id, _) if self.engine.rows().contains_key(&id) => continue,
                Change::Put(_, Row::Message(envelope)) if is_new(&envelope) => envelope,
                Change::Put(_, Row::Job(job)) => Envelope::new(job.message.clone()),
                _ => continue,
            };
            let loss = Loss::Dropped(DropReason::BrokerStopped);
            self.record_loss(Marker { envelope, loss, client: None, lane: None }, Count::Discarded);
        }
    }

    pub(super) fn record_loss(&mut self, marker: Marker, count: Count) {
        self.log(marker.client.clone(), What::Lost(marker.envelope.clone(), marker.loss));
        self.journal.mark(marker, Some(count));
    }

    pub(super) fn has_done(&self, index: usize, envelope: &Envelope) -> bool {
        self.journal.done.contains(Lane::of(envelope, self.clients[index].own_lane(envelope)), envelope.id())
    }

    pub(super) fn record_work(&mut self, index: usize, envelope: Envelope, mut outcome: Outcome) {
        if outcome == Outcome::Done {
            let (now, lane, journal) = (self.now(), self.clients[index].own_lane(&envelope), &mut self.journal);
            if journal.done.set(Lane::of(&envelope, lane), envelope.id(), true) {
                outcome = Outcome::DoneAgain;
                journal.tally.done_twice += 1;
            } else {
                journal.tally.done += 1;
                // The broker may have dropped it while the consumer had it.
                journal.unmark(&envelope, lane);
            }
            let (sample, latency) = (journal.touch(now), now.saturating_sub(envelope.message.timestamp));
            sample.done += 1;
            sample.total_latency += latency;
            sample.max_latency = sample.max_latency.max(latency);
        }
        if !matches!(outcome, Outcome::Failed(_)) {
            self.clients[index].done.push((envelope.clone(), outcome));
        }
        self.log_for(index, What::Worked(envelope, outcome));
    }
}

fn count_of(reason: DropReason) -> Option<Count> {
    use DropReason::*;
    match reason {
        Duplicate | NotDeadLettered(_, DeadLetterRule::AlreadyDead) => None,
        RolledBack(_) | ConnectionLost | Purged | DestinationDeleted | Unsubscribed => Some(Count::Discarded),
        _ => Some(Count::Lost),
    }
}
