//! Looking at an engine without changing it.

use super::Engine;
use crate::view::{BrokerStatus, ConnectionState, InFlight, Obstacle, Snapshot, Stats};
use crate::wire::{AckKind, Command, Response};
use crate::*;

impl Engine {
    pub fn config(&self) -> &BrokerConfig {
        &self.config
    }

    pub fn master(&self) -> Option<BrokerIndex> {
        self.master.as_ref().map(|(index, _)| *index)
    }

    pub fn broker_status(&self, broker: BrokerIndex) -> Option<BrokerStatus> {
        self.brokers.get(broker).copied()
    }

    pub fn connection_state(&self, connection: ConnectionId) -> ConnectionState {
        self.client.connection_state(connection)
    }

    /// `None` if the master has no such destination, or there is no master.
    pub fn stats(&self, destination: &Destination) -> Option<Stats> {
        self.master.as_ref()?.1.stats(destination)
    }

    /// The master's destinations, sorted.
    pub fn destinations(&self) -> Vec<Destination> {
        self.master.as_ref().map(|(_, master)| master.destinations()).unwrap_or_default()
    }

    /// The master's durable subscriptions, each with its topic and whether it is online.
    pub fn durable_subscriptions(&self) -> impl Iterator<Item = (&DurableName, &Destination, bool)> {
        self.master.iter().flat_map(|(_, master)| master.durable_subscriptions())
    }

    /// How many messages wait in the consumer's prefetch buffer, as ActiveMQ's `getMessageSize` counts.
    pub fn buffered(&self, consumer: ConsumerId) -> usize {
        self.client.buffered(consumer)
    }

    /// Where everything is, listing at most `limit` messages for each place. Its cost does not grow with a backlog.
    pub fn snapshot(&self, limit: usize) -> Snapshot {
        let mut snapshot = Snapshot { brokers: self.brokers.clone(), ..Snapshot::default() };
        self.client.describe(&mut snapshot, limit);
        if let Some((_, master)) = &self.master {
            master.describe(&self.world, &mut snapshot, limit);
        }
        let wire = &self.world.wire;
        let up = wire.to_broker.iter().filter_map(|request| match &request.command {
            Command::Send(sending) => Some(InFlight::Send(sending.producer, Envelope::new(sending.message.clone()))),
            Command::Ack(ack) if !matches!(ack.kind, AckKind::Delivered | AckKind::Redelivered) => {
                Some(InFlight::Ack(ack.consumer, ack.last.clone()))
            }
            Command::Commit(session) => Some(InFlight::Commit(*session)),
            Command::Rollback(session, _) => Some(InFlight::Rollback(*session)),
            _ => None,
        });
        let down = wire.to_clients.iter().filter_map(|(_, response)| match response {
            Response::Dispatch(consumer, Some(parcel)) => Some(InFlight::Dispatch(*consumer, parcel.envelope.clone())),
            _ => None,
        });
        snapshot.in_flight = up.take(limit).chain(down.take(limit)).collect();
        snapshot
    }

    /// What keeps a message that waits on a queue from each of the queue's consumers, by the rules of dispatch itself.
    pub fn obstacles(&self, queue: &Destination, message: MessageId) -> Vec<(ConsumerId, Obstacle)> {
        self.master.as_ref().map(|(_, master)| master.obstacles(queue, message)).unwrap_or_default()
    }
}
