//! The operator's side: the web console's actions, the brokers that share the store's lock, and faults.

use super::Engine;
use crate::broker::Broker;
use crate::view::BrokerStatus;
use crate::wire::Command;
use crate::world::{Timer, World};
use crate::*;

impl Engine {
    /// New policies apply to destinations made from now on, as do all after a restart; the rest applies at once.
    pub fn reconfigure(&mut self, config: BrokerConfig) {
        let count = config.brokers.clamp(1, MAX_BROKERS);
        (count..self.brokers.len()).for_each(|broker| self.stop_broker(broker));
        let existing = self.brokers.len();
        self.brokers.resize(count, BrokerStatus::Stopped);
        if let Some((_, master)) = &mut self.master {
            master.reconfigure(&mut self.world, config.clone());
        }
        self.config = config;
        (existing..count).for_each(|broker| self.start_broker(broker));
    }

    pub fn create_destination(&mut self, destination: &Destination) -> Result<()> {
        self.on_master(|master, world| master.create(world, destination))
    }

    pub fn purge(&mut self, queue: &Destination) -> Result<()> {
        self.on_master(|master, world| master.purge(world, queue))
    }

    /// As the web console's Delete, which ActiveMQ refuses while a consumer is on the destination.
    pub fn delete_destination(&mut self, destination: &Destination) -> Result<()> {
        self.on_master(|master, world| master.delete(world, destination))
    }

    /// As the web console's Delete for an offline durable subscription.
    pub fn delete_durable(&mut self, durable: &DurableName) -> Result<()> {
        self.on_master(|master, world| master.delete_durable(world, durable))
    }

    /// It becomes master if the lock is free, and a standby otherwise.
    pub fn start_broker(&mut self, broker: BrokerIndex) {
        if self.broker_status(broker).is_none_or(BrokerStatus::is_running) {
            return;
        }
        self.set_status(broker, BrokerStatus::Standby);
        if self.master.is_none() {
            self.take_lock(broker);
        }
    }

    /// An orderly stop: what the broker has accepted is still written.
    pub fn stop_broker(&mut self, broker: BrokerIndex) {
        if self.master() == Some(broker) {
            while self.move_request() || self.move_response() {}
        }
        self.end_broker(broker, BrokerStatus::Stopped);
    }

    /// Changes that no batch has taken yet are lost, and so is all that is on the wire.
    pub fn kill_broker(&mut self, broker: BrokerIndex) {
        if self.master() == Some(broker) {
            self.world.journal.lose_untaken();
        }
        self.end_broker(broker, BrokerStatus::Killed);
    }

    /// The client's process dies, with no word to the broker. Its blocked calls never return.
    pub fn crash_connection(&mut self, connection: ConnectionId) {
        self.client.crash(&mut self.world, connection);
    }

    /// The network drops the connection. Both ends live on, and a `failover:` client comes back.
    pub fn cut_connection(&mut self, connection: ConnectionId) {
        self.clear_wire(|other| other == connection);
        if let Some((_, master)) = &mut self.master {
            master.drop_connection(&mut self.world, connection);
        }
        self.clear_wire(|other| other == connection);
        self.client.lose_broker(&mut self.world, |other| other == connection);
    }

    pub(super) fn end_broker(&mut self, broker: BrokerIndex, status: BrokerStatus) {
        if !self.broker_status(broker).is_some_and(BrokerStatus::is_running) {
            return;
        }
        self.set_status(broker, status);
        self.world.timers.retain(|_, timer| !matches!(timer, Timer::Takeover(it) if *it == broker));
        if self.heir == Some(broker) {
            self.heir = None;
        }
        if let Some((_, master)) = self.master.take_if(|(index, _)| *index == broker) {
            master.stop(&mut self.world);
            self.world.timers.retain(|_, timer| matches!(timer, Timer::Client(_)));
            self.clear_wire(|_| true);
            self.client.lose_broker(&mut self.world, |_| true);
        }
        let standby = self.brokers.iter().position(|status| *status == BrokerStatus::Standby);
        if let Some(standby) = standby.filter(|_| self.master.is_none()) {
            self.world.set_timer(self.world.after(self.config.takeover_delay), Timer::Takeover(standby));
        }
    }

    /// The first to find the lock free gets it, and starts once the last master's writes have landed or failed.
    pub(super) fn take_lock(&mut self, broker: BrokerIndex) {
        self.heir.get_or_insert(broker);
        self.world.timers.retain(|_, timer| !matches!(timer, Timer::Takeover(_)));
        self.crown_heir();
    }

    pub(super) fn crown_heir(&mut self) -> bool {
        let Some(heir) = self.heir.take_if(|_| self.world.journal.is_settled()) else { return false };
        self.set_status(heir, BrokerStatus::Master);
        self.master = Some((heir, Broker::start(&mut self.world, self.config.clone())));
        true
    }

    fn set_status(&mut self, broker: BrokerIndex, status: BrokerStatus) {
        self.brokers[broker] = status;
        self.world.note(|| EventKind::Broker(broker, status));
    }

    fn clear_wire(&mut self, is_cut: impl Fn(ConnectionId) -> bool) {
        for request in std::mem::take(&mut self.world.wire.to_broker) {
            if !is_cut(request.connection) {
                self.world.wire.to_broker.push_back(request);
            } else if let Command::Send(sending) = request.command {
                self.world.trace_new(&sending.message, || Fate::dropped(DropReason::ConnectionLost));
            }
        }
        self.world.wire.to_clients.retain(|(connection, _)| !is_cut(*connection));
        self.world.wire.held.retain(|(_, connection, _)| !is_cut(*connection));
    }

    fn on_master(&mut self, act: impl FnOnce(&mut Broker, &mut World) -> Result<()>) -> Result<()> {
        let (_, master) = self.master.as_mut().ok_or_else(|| ErrorKind::Jms.because("No broker is running"))?;
        act(master, &mut self.world)
    }
}

impl BrokerStatus {
    pub fn is_running(self) -> bool {
        matches!(self, Self::Master | Self::Standby)
    }
}
