//! Turns the engine's events into the log, in the user's terms.

use glassmq_core::view::{BrokerStatus, ConnectionState};
use glassmq_core::{ConsumerId, DeathCause, DropReason, Envelope, EventKind, Fate, ProducerId, SessionId, Subscriber};

use super::journal::{Count, Marker};
use super::lifecycle::open_state;
use super::{Lane, World};
use crate::scene::Mode;
use crate::{BrokerName, Entry, Loss, Name, What};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Handle {
    Session(SessionId),
    Producer(ProducerId),
    Consumer(ConsumerId),
}

#[derive(Clone)]
pub(crate) struct Owner {
    pub key: u32,
    pub name: Name,
    /// Its subscription, if it takes a topic's messages.
    pub lane: Lane,
}

impl World {
    pub(super) fn own(&mut self, index: usize, handle: Handle) {
        let client = &self.clients[index];
        self.owners.insert(handle, Owner { key: client.key, name: client.plan.name.clone(), lane: client.lane });
    }

    pub(super) fn rename_owner(&mut self, index: usize) {
        let client = &self.clients[index];
        for owner in self.owners.values_mut().filter(|owner| owner.key == client.key) {
            owner.name = client.plan.name.clone();
        }
    }

    pub fn owner(&self, handle: Handle) -> Option<&Owner> {
        self.owners.get(&handle)
    }

    pub fn name_of(&self, handle: Handle) -> Option<Name> {
        self.owner(handle).map(|owner| owner.name.clone())
    }

    pub fn subscriber_name(&self, subscriber: &Subscriber) -> Option<Name> {
        match subscriber {
            Subscriber::Plain(consumer) => self.name_of(Handle::Consumer(*consumer)),
            Subscriber::Durable(durable) => {
                let named = self.clients.iter().filter(|client| client.plan.durable().as_ref() == Some(durable));
                named.min_by_key(|client| !client.is_open()).map(|client| client.plan.name.clone())
            }
        }
    }

    pub fn subscriber_lane(&self, subscriber: &Subscriber) -> Option<Lane> {
        match subscriber {
            Subscriber::Plain(consumer) => self.owner(Handle::Consumer(*consumer)).map(|owner| owner.lane),
            Subscriber::Durable(durable) => Some(Lane::of_durable(durable)),
        }
    }

    /// The subscription whose copy an entry is about, if its message is a topic's.
    pub fn lane_in(&self, entry: &Entry) -> Option<Lane> {
        let fate = match &entry.what {
            What::Message(_, fate) => fate,
            What::Lost(_, Loss::Dropped(_)) => return None,
            _ => return self.client(entry.client.as_ref()?).map(|client| client.lane),
        };
        match handle_in(fate) {
            Some(consumer @ Handle::Consumer(_)) => self.owner(consumer).map(|owner| owner.lane),
            _ => self.subscriber_lane(subscriber_in(fate)?),
        }
    }

    pub(super) fn log(&mut self, client: Option<Name>, what: What) {
        let entry = Entry { at: self.now(), tick: self.ticks, client, what };
        if entry.is_fault() {
            self.journal.faults.push(entry.clone());
        }
        self.journal.log.push(entry);
    }

    pub(super) fn log_for(&mut self, index: usize, what: What) {
        self.log(Some(self.clients[index].plan.name.clone()), what);
    }

    pub(super) fn observe(&mut self) {
        loop {
            let events = self.engine.take_events();
            if events.is_empty() {
                return;
            }
            for event in events {
                self.observe_event(event.kind);
            }
        }
    }

    fn observe_event(&mut self, event: EventKind) {
        let (handle, what) = match event {
            EventKind::Message(envelope, fate) => return self.observe_fate(envelope, fate),
            EventKind::Connection(
                connection,
                state @ (ConnectionState::Connected(_) | ConnectionState::Reconnecting),
            ) => {
                for index in self.users_of(connection) {
                    if self.clients[index].is_open() {
                        self.set_state(index, open_state(state));
                    }
                }
                return;
            }
            EventKind::Connection(..) => return,
            EventKind::Broker(broker, status) => {
                if status == BrokerStatus::Master {
                    self.declare_destinations();
                }
                (None, What::Broker(BrokerName::ALL[broker], status))
            }
            EventKind::Committed(session) => (Some(Handle::Session(session)), What::Committed),
            EventKind::RolledBack(session, cause) => (Some(Handle::Session(session)), What::RolledBack(cause)),
            EventKind::DestinationCreated(destination) => (None, What::DestinationCreated(destination)),
            EventKind::DestinationRemoved(destination) => (None, What::DestinationRemoved(destination)),
            EventKind::Subscribed(consumer, to) => (Some(Handle::Consumer(consumer)), What::Subscribed(to)),
            EventKind::Unsubscribed(consumer) => (Some(Handle::Consumer(consumer)), What::Unsubscribed),
        };
        self.log(handle.and_then(|handle| self.name_of(handle)), what);
    }

    fn observe_fate(&mut self, envelope: Envelope, fate: Fate) {
        let is_unheard = matches!(fate, Fate::Dropped { reason: DropReason::NoSubscriber, .. });
        if is_unheard && self.has_just_reached_a_queue(&envelope) {
            return;
        }
        let owner = handle_in(&fate).and_then(|handle| self.owner(handle));
        let lane = owner.map(|owner| owner.lane);
        let index = owner.and_then(|owner| self.clients.iter().position(|client| client.key == owner.key));
        let name = owner.map(|owner| owner.name.clone()).or_else(|| self.subscriber_name(subscriber_in(&fate)?));
        self.count_fate(&envelope, &fate, &name);
        let mut is_consumed = false;
        if let Some(index) = index {
            let client = &mut self.clients[index];
            client.undone.remove(&envelope.id());
            let hand =
                client.hand.as_mut().filter(|it| it.outcome.is_none() && it.delivery.envelope.id() == envelope.id());
            match (&fate, hand) {
                (Fate::Sent(_), _) => client.last_sent = Some(envelope.clone()),
                (Fate::Acknowledged(_), Some(hand)) => hand.acknowledged = true,
                (Fate::Acknowledged(_), None) => is_consumed = !client.plan.has_mode(Mode::Browser),
                _ => {}
            }
        }
        let lane = lane.filter(|_| !envelope.message.destination.is_queue());
        let is_lost = is_consumed && !self.journal.done.contains(Lane::of(&envelope, lane), envelope.id());
        let lost = is_lost.then(|| Marker {
            envelope: envelope.clone(),
            loss: Loss::AcknowledgedUndone,
            client: name.clone(),
            lane,
        });
        self.log(name, What::Message(envelope, fate));
        if let Some(marker) = lost {
            self.record_loss(marker, Count::Lost);
        }
    }
}

fn handle_in(fate: &Fate) -> Option<Handle> {
    match *fate {
        Fate::Sent(producer) | Fate::Blocked(producer) => Some(Handle::Producer(producer)),
        Fate::HeldInTransaction(session) => Some(Handle::Session(session)),
        Fate::Dispatched(consumer, _)
        | Fate::Buffered(consumer)
        | Fate::Delivered(consumer)
        | Fate::Acknowledged(consumer)
        | Fate::Unbuffered(consumer)
        | Fate::Retrying { consumer, .. }
        | Fate::Returned { consumer, .. } => Some(Handle::Consumer(consumer)),
        Fate::DeadLettered { cause, .. } | Fate::Dropped { reason: DropReason::NotDeadLettered(cause, _), .. } => {
            match cause {
                DeathCause::Poison { consumer, .. } | DeathCause::Duplicate { consumer } => {
                    Some(Handle::Consumer(consumer))
                }
                DeathCause::Expired => None,
            }
        }
        _ => None,
    }
}

fn subscriber_in(fate: &Fate) -> Option<&Subscriber> {
    match fate {
        Fate::Matched(subscriber) | Fate::NotMatched(subscriber, _) => Some(subscriber),
        Fate::Dropped { subscriber, .. } => subscriber.as_ref(),
        _ => None,
    }
}
