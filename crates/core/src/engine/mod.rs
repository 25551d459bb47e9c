//! The public face of the core: clients and brokers, wired together in memory.

mod administration;
mod inspection;
mod jms;

use crate::broker::Broker;
use crate::client::Client;
use crate::journal::{Journal, Keeping};
use crate::view::BrokerStatus;
use crate::world::{Timer, World};
use crate::*;

/// Clients, brokers and their store. A call only changes its client and puts commands on the wire;
/// [`Engine::step`] does the rest. A clone is an independent copy that shares the messages.
#[derive(Clone)]
pub struct Engine {
    world: World,
    client: Client,
    config: BrokerConfig,
    brokers: Vec<BrokerStatus>,
    master: Option<(BrokerIndex, Broker)>,
    /// A standby that has the lock and is about to become master.
    heir: Option<BrokerIndex>,
}

/// Driving.
impl Engine {
    /// An engine whose store is in memory, so every write is confirmed as it is made. Broker 0 is master.
    pub fn in_memory(config: BrokerConfig, now: Millis) -> Self {
        Self::new(config, Journal::new(Rows::new(), Keeping::InMemory), now)
    }

    /// As [`Engine::in_memory`], but quicker and smaller because it keeps no rows: a restart finds nothing.
    pub fn without_store(config: BrokerConfig, now: Millis) -> Self {
        Self::new(config, Journal::new(Rows::new(), Keeping::Nowhere), now)
    }

    /// An engine over stored rows. The caller stores what [`Engine::take_batch`] gives, and confirms it.
    pub fn over_store(config: BrokerConfig, rows: Rows, now: Millis) -> Self {
        Self::new(config, Journal::new(rows, Keeping::InStore), now)
    }

    /// Numbers later messages from at least `next`. By itself the engine only avoids the numbers in its rows.
    pub fn number_messages_from(&mut self, next: MessageId) {
        self.world.next_message = self.world.next_message.max(next);
    }

    pub fn next_message_id(&self) -> MessageId {
        self.world.next_message
    }

    pub fn now(&self) -> Millis {
        self.world.now
    }

    /// Does one thing that takes no time: moves one command over the wire, lets one queue dispatch, calls one
    /// listener, or fires one timer that is due. Returns false if there was nothing to do.
    pub fn step(&mut self) -> bool {
        // In ActiveMQ these are threads. This order, quickest first, is the one that its recorded runs agree with.
        self.client.step(&mut self.world)
            || self.step_wire()
            || self.crown_heir()
            || self.master().is_some_and(|master| self.client.reconnect_one(&mut self.world, master))
            || self.fire_timer()
    }

    /// The part of [`Engine::step`] that gets a call its answer: the broker and the wire. It hands over no message.
    pub fn step_wire(&mut self) -> bool {
        self.master.as_mut().is_some_and(|(_, master)| master.step(&mut self.world))
            || self.move_request()
            || self.move_response()
    }

    /// Steps until nothing is left to do.
    pub fn settle(&mut self) {
        while self.step() {}
    }

    pub fn next_notice(&mut self) -> Option<Notice> {
        self.client.notices.pop_front()
    }

    /// When the next timer is due. Housekeeping that would find nothing to do sets no timer.
    pub fn next_deadline(&self) -> Option<Millis> {
        self.world.timers.first_key_value().map(|((due, _), _)| self.world.now.max(*due))
    }

    /// Moves the clock forward. Stop at each [`Engine::next_deadline`] and settle, for timers to fire on time.
    pub fn advance_to(&mut self, now: Millis) {
        self.world.now = self.world.now.max(now);
    }

    /// Events are recorded only while this is on.
    pub fn record_events(&mut self, on: bool) {
        self.world.events = on.then(|| self.take_events());
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.world.events.as_mut().map(std::mem::take).unwrap_or_default()
    }

    fn new(config: BrokerConfig, journal: Journal, now: Millis) -> Self {
        let (world, client) = (World::new(journal, now), Client::default());
        let mut engine = Self { world, client, config: config.clone(), brokers: Vec::new(), master: None, heir: None };
        engine.reconfigure(config);
        engine
    }

    fn move_request(&mut self) -> bool {
        let Some((_, master)) = &mut self.master else { return false };
        let Some(request) = self.world.wire.to_broker.pop_front() else { return false };
        master.handle(&mut self.world, request);
        true
    }

    fn move_response(&mut self) -> bool {
        let Some((connection, response)) = self.world.wire.to_clients.pop_front() else { return false };
        self.client.handle(&mut self.world, connection, response);
        true
    }

    fn fire_timer(&mut self) -> bool {
        let due = self.world.timers.first_entry().filter(|entry| entry.key().0 <= self.world.now);
        let Some(timer) = due.map(|entry| entry.remove()) else { return false };
        match (timer, &mut self.master) {
            (Timer::Client(timer), _) => self.client.fire(&mut self.world, timer),
            (Timer::Broker(timer), Some((_, master))) => master.fire(&mut self.world, timer),
            (Timer::Takeover(broker), None) => self.take_lock(broker),
            (Timer::HangUp(connection), _) => self.cut_connection(connection),
            (Timer::Broker(_) | Timer::Takeover(_), _) => {}
        }
        true
    }
}

/// The store.
impl Engine {
    /// Every change since the last batch. It never splits a transaction.
    pub fn take_batch(&mut self) -> Option<Batch> {
        self.world.journal.take_batch()
    }

    /// There are changes to take, but only such as acks, which nobody waits for.
    pub fn batch_can_wait(&self) -> bool {
        self.world.journal.has_only_unpromised()
    }

    /// This batch and all before it are durable, so the replies and dispatches that waited for them may leave.
    pub fn confirm_batch(&mut self, number: u64) {
        self.world.confirm_batch(number);
    }

    /// No unconfirmed batch was stored, or will be. The master shuts down.
    pub fn fail_batches(&mut self) {
        self.world.journal.lose_unconfirmed();
        if let Some(master) = self.master() {
            self.end_broker(master, BrokerStatus::StoreFailed);
        }
    }

    /// The confirmed rows.
    pub fn rows(&self) -> &Rows {
        self.world.journal.rows()
    }
}
