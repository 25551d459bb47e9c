//! The surprises in a message's journey.

use glassmq_core::view::Snapshot;
use glassmq_core::{DeathCause, DispatchReason, DropReason, Envelope, Fate, RollbackCause, SendOptions};

use super::message::namesake_reader;
use super::{Note, Why};
use crate::world::{Handle, World, dead_letter_cause};
use crate::{Entry, Loss, Name, Verb, What};

/// `own` is the part of `journey` that is about this copy.
pub(super) fn notes(
    world: &World,
    snapshot: &Snapshot,
    envelope: &Envelope,
    why: &Why,
    own: &[&Entry],
    journey: &[Entry],
) -> Vec<Note> {
    let mut reader = Reader { world, snapshot, envelope, notes: Vec::new() };
    reader.read_state(why);
    reader.read_journey(own);
    // A dead letter of a copy has a key of its own, and its death is in the other copy's journey.
    if dead_letter_cause(envelope).is_some() && !own.iter().any(|entry| poisoner(entry).is_some()) {
        let killer = journey.iter().find_map(poisoner);
        reader.read_journey(
            &journey.iter().filter(|it| killer.is_some() && it.client.as_ref() == killer).collect::<Vec<_>>(),
        );
    }
    reader.notes
}

struct Reader<'a> {
    world: &'a World,
    snapshot: &'a Snapshot,
    envelope: &'a Envelope,
    notes: Vec<Note>,
}

impl<'a> Reader<'a> {
    fn note(&mut self, note: Option<Note>) {
        self.notes.extend(note.filter(|note| !self.notes.contains(note)));
    }

    /// The whole log from an entry of the journey on.
    fn log_from(&self, entry: &Entry) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let tick = entry.tick;
        self.world.journal.log.iter().skip_while(move |it| it.tick < tick)
    }

    /// The whole log back from an entry of the journey, newest first.
    fn log_before(&self, entry: &Entry) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let tick = entry.tick;
        self.world.journal.log.iter().rev().skip_while(move |it| it.tick > tick)
    }

    fn read_state(&mut self, why: &Why) {
        let message = &self.envelope.message;
        let dead = message.original_destination.clone().zip(dead_letter_cause(self.envelope));
        self.note(dead.map(|(from, cause)| Note::DeadLetter { from, cause }));
        let waits = matches!(
            why,
            Why::NoConsumer { .. } | Why::Waiting { .. } | Why::InSubscription { .. } | Why::Prefetched { .. }
        );
        let expired = message.expires_at().filter(|_| waits && message.is_expired(self.world.now()));
        self.note(expired.map(|since| Note::ExpiredUnnoticed { since }));
        let unheard = matches!(why, Why::Lost { loss: Loss::Dropped(DropReason::NoSubscriber), .. });
        let namesake = namesake_reader(self.world, &message.destination).filter(|_| unheard);
        self.note(namesake.map(|client| Note::QueueOfSameName { client }));
        let offline = matches!(why, Why::InSubscription { online: false, .. });
        self.note((offline && !message.persistent).then_some(Note::KeptInMemoryOnly));
        let mut readers = self.world.plan.clients.iter().filter(|it| it.destination.covers(&message.destination));
        let sorted = readers.any(|client| client.connection.options.client_priority);
        let unusual = i32::from(message.priority) != SendOptions::default().priority;
        self.note((unusual && !sorted && self.is_prioritized() == Some(false)).then_some(Note::PriorityIgnored));
    }

    fn is_prioritized(&self) -> Option<bool> {
        let view = self.snapshot.destinations.iter().find(|view| view.destination == self.envelope.message.destination);
        view.map(|view| view.policy.prioritized)
    }

    fn read_journey(&mut self, entries: &[&Entry]) {
        let (mut arrival, mut held) = (None, None);
        // Whether its present consumer has handed it over, and the count that it last had in anyone's hands.
        let (mut seen, mut deliveries) = (false, 0);
        for &entry in entries {
            let What::Message(envelope, fate) = &entry.what else { continue };
            let client = || entry.client.clone();
            let note = match fate {
                Fate::ScheduleIgnored => Some(Note::ScheduleIgnored),
                Fate::HeldInTransaction(_) => held.replace(entry).map(|_| Note::ReplayedAfterFailover),
                Fate::Enqueued { .. } => {
                    arrival = Some(entry);
                    held.take().and_then(|_| self.committed_by_browsing(entry))
                }
                Fate::Recovered => (std::mem::take(&mut deliveries) > 0 && envelope.redeliveries == 0)
                    .then_some(Note::RedeliveredForgotten),
                Fate::Dispatched(..) => {
                    seen = false;
                    self.read_dispatch(entry, arrival.take());
                    let (from, to) = (deliveries, envelope.deliveries());
                    (to < from && dead_letter_cause(envelope).is_none()).then_some(Note::DeliveryCountFell { from, to })
                }
                Fate::Delivered(_) => {
                    (seen, deliveries) = (true, envelope.deliveries());
                    self.rolled_back_by_failover(entry)
                }
                Fate::Acknowledged(_) => self.committed_by_browsing(entry),
                Fate::Returned { marked: true, crashed, .. } if !seen => {
                    client().map(|client| Note::MarkedUnseen { client, crashed: *crashed })
                }
                Fate::Returned { marked: false, .. } if seen => client().map(|client| Note::SeenButUnmarked { client }),
                _ if poisoner(entry).is_none() => None,
                _ if !seen => client().map(|client| Note::DeadUnseen { client }),
                _ => {
                    let together = self.log_from(entry).take_while(|it| it.tick == entry.tick);
                    let size = together.filter(|it| poisoner(it) == entry.client.as_ref()).count();
                    (size > 1).then_some(Note::DeadWithItsBatch { size })
                }
            };
            self.note(note);
        }
    }

    fn read_dispatch(&mut self, entry: &Entry, arrival: Option<&Entry>) {
        let (What::Message(envelope, Fate::Dispatched(consumer, reason)), Some(client)) = (&entry.what, &entry.client)
        else {
            return;
        };
        let (message, world) = (&envelope.message, self.world);
        let queue = self.snapshot.destinations.iter().find(|view| view.destination == message.destination);
        let is_other =
            |other: &glassmq_core::ConsumerId| world.name_of(Handle::Consumer(*other)).as_ref() != Some(client);
        let shared_now =
            queue.is_some_and(|queue| queue.rotation.contains(consumer) && queue.rotation.iter().any(is_other));
        let alone_then = *reason == DispatchReason::OnlyConsumer;
        self.note((alone_then && shared_now).then(|| Note::TakenBeforeOthersCame { client: client.clone() }));

        let plan = world.client(client).map(|client| &client.plan);
        let parent = plan.and_then(|plan| plan.destination.name().strip_suffix(".>"));
        let is_parent =
            parent.is_some_and(|parent| parent.split('.').count() == message.destination.name().split('.').count());
        self.note(is_parent.then(|| Note::WildcardMatchesParent { client: client.clone() }));

        let Some(arrival) = arrival else { return };
        let fellow = |other: &'a Entry| {
            let is_fellow =
                |it: &&Envelope| it.message.destination == message.destination && other.client == entry.client;
            Some((&*other.envelope().filter(is_fellow)?.message, other.fate()?))
        };
        let meanwhile = self
            .log_from(arrival)
            .filter_map(fellow)
            .take_while(|(it, fate)| it.id != message.id || Some(*fate) != entry.fate());
        let mut dispatched = meanwhile.filter(|(_, fate)| matches!(fate, Fate::Dispatched(..))).map(|(it, _)| it);
        let overtaker = dispatched
            .find(|it| it.id > message.id && it.persistent != message.persistent && it.priority == message.priority);
        self.note(overtaker.map(|it| Note::OvertakenInMixedBacklog { by: it.id.0 }));

        if self.is_prioritized() == Some(true) && plan.is_some_and(|plan| !plan.connection.options.client_priority) {
            // The last one dispatched before it arrived is ahead of it, unless that was handed over by then.
            let mut handed_over = Vec::new();
            let earlier = self.log_before(arrival).filter_map(fellow).find(|(it, fate)| {
                handed_over.extend(matches!(fate, Fate::Delivered(_)).then_some(it.id));
                matches!(fate, Fate::Dispatched(to, _) if to == consumer) && it.id != message.id
            });
            let ahead =
                earlier.map(|(it, _)| it).filter(|it| it.priority < message.priority && !handed_over.contains(&it.id));
            self.note(ahead.map(|it| Note::PriorityTooLate { behind: it.id.0 }));
        }
    }

    /// Whether the commit that caused this entry came from a browse, with no call of commit.
    fn committed_by_browsing(&self, entry: &Entry) -> Option<Note> {
        let mut at_once = self.log_before(entry).take_while(|it| it.at == entry.at);
        let cause = at_once.find(|it| matches!(it.what, What::Called(_) | What::Did(..) | What::Worked(..)))?;
        let browser = self.world.client(cause.client.as_ref()?).filter(|client| client.plan.is_transacted())?;
        matches!(cause.what, What::Did(Verb::Browse, _))
            .then(|| Note::CommittedByBrowsing { client: browser.plan.name.clone() })
    }

    fn rolled_back_by_failover(&self, delivered: &Entry) -> Option<Note> {
        let client = self.world.client(delivered.client.as_ref()?).filter(|client| client.plan.is_transacted())?;
        let mut of_session =
            self.log_from(delivered).filter(|it| it.client.as_ref() == Some(&client.plan.session_host));
        let end = of_session.find(|it| {
            matches!(
                it.what,
                What::Committed
                    | What::RolledBack(RollbackCause::Asked | RollbackCause::SessionClosed | RollbackCause::Failover)
            )
        })?;
        (end.what == What::RolledBack(RollbackCause::Failover))
            .then(|| Note::RolledBackByFailover { client: client.plan.name.clone() })
    }
}

/// The consumer whose redelivery limit the message ran out of, if that is what the entry records.
fn poisoner(entry: &Entry) -> Option<&Name> {
    let (Fate::DeadLettered { cause, .. } | Fate::Dropped { reason: DropReason::NotDeadLettered(cause, _), .. }) =
        entry.fate()?
    else {
        return None;
    };
    entry.client.as_ref().filter(|_| matches!(cause, DeathCause::Poison { .. }))
}
