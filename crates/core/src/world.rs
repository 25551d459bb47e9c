//! What lies outside both state machines: the clock and its timers, the wire, the store and the event log.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::journal::Journal;
use crate::wire::{Response, Wire};
use crate::*;

#[derive(Clone)]
pub(crate) enum Timer {
    Client(ClientTimer),
    Broker(BrokerTimer),
    /// A standby finds the lock free.
    Takeover(BrokerIndex),
    /// The broker drops a connection whose client id it refused.
    HangUp(ConnectionId),
}

#[derive(Clone)]
pub(crate) enum ClientTimer {
    ReceiveTimeout(ConsumerId),
    Retry(ConsumerId),
}

#[derive(Clone)]
pub(crate) enum BrokerTimer {
    ExpirySweep(Destination),
    TopicCleanup,
    Job(RowId, Rc<JobRow>),
}

/// When a timer is due, then its place among those due at the same time.
pub(crate) type TimerKey = (Millis, u64);

#[derive(Clone)]
pub(crate) struct World {
    pub now: Millis,
    pub timers: BTreeMap<TimerKey, Timer>,
    pub wire: Wire,
    pub journal: Journal,
    pub next_message: MessageId,
    /// `None` while nobody listens.
    pub events: Option<Vec<Event>>,
    serial: u64,
}

impl World {
    /// Serial numbers start above any row id. A recovered message takes its row id for its sequence, and so
    /// counts as older than all that a client has seen.
    const FIRST_SERIAL: u64 = 1 << 48;

    pub fn new(journal: Journal, now: Millis) -> Self {
        let stored = journal.rows().values().filter_map(|row| match row {
            Row::Message(envelope) => Some(envelope.id().0),
            Row::Job(job) => Some(job.message.id.0),
            _ => None,
        });
        let next_message = MessageId(stored.max().unwrap_or(0) + 1);
        let (timers, wire) = Default::default();
        Self { now, timers, wire, journal, next_message, events: None, serial: Self::FIRST_SERIAL }
    }

    /// A number above all given before.
    pub fn serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    pub fn number_message(&mut self) -> MessageId {
        self.next_message.0 += 1;
        MessageId(self.next_message.0 - 1)
    }

    pub fn set_timer(&mut self, due: Millis, timer: Timer) -> TimerKey {
        let key = (due, self.serial());
        self.timers.insert(key, timer);
        key
    }

    pub fn after(&self, delay: Millis) -> Millis {
        self.now.saturating_add(delay)
    }

    /// The next of the instants `start + n * period` that lie ahead.
    pub fn next_tick(&self, start: Millis, period: Millis) -> Millis {
        self.after(period - (self.now - start) % period)
    }

    /// Stored first, promised second: the response leaves only once all that the broker has promised is confirmed.
    pub fn respond(&mut self, connection: ConnectionId, response: Response) {
        match self.journal.awaited_batch() {
            Some(batch) => self.wire.held.push_back((batch, connection, response)),
            None => self.wire.to_clients.push_back((connection, response)),
        }
    }

    pub fn confirm_batch(&mut self, number: u64) {
        self.journal.confirm(number);
        let released = self.wire.held.partition_point(|(batch, ..)| *batch <= self.journal.confirmed());
        let responses = self.wire.held.drain(..released).map(|(_, connection, response)| (connection, response));
        self.wire.to_clients.extend(responses);
    }

    #[inline]
    pub fn note(&mut self, kind: impl FnOnce() -> EventKind) {
        if self.events.is_some() {
            self.record(kind());
        }
    }

    #[cold]
    #[inline(never)]
    fn record(&mut self, kind: EventKind) {
        self.events.get_or_insert_default().push(Event { at: self.now, kind });
    }

    pub fn trace(&mut self, envelope: &Envelope, fate: impl FnOnce() -> Fate) {
        self.note(|| EventKind::Message(envelope.clone(), fate()));
    }

    pub fn trace_new(&mut self, message: &Rc<Message>, fate: impl FnOnce() -> Fate) {
        self.note(|| EventKind::Message(Envelope::new(message.clone()), fate()));
    }
}

impl Fate {
    pub(crate) fn dropped(reason: DropReason) -> Self {
        Self::Dropped { reason, subscriber: None }
    }
}
