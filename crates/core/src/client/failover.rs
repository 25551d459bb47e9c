//! Losing the broker, and with `failover:` finding the next one and telling it everything again.

use super::consumer::Consumer;
use super::transaction::in_doubt;
use super::{Client, Purpose};
use crate::collections::Audit;
use crate::view::ConnectionState;
use crate::wire::{AckKind, Command, LastDelivered, Parcel, Request};
use crate::world::World;
use crate::*;

impl Consumer {
    /// Its transaction received something that the new broker has not sent it again.
    pub fn lost_some_in_failover(&self) -> bool {
        self.in_doubt.values().any(|(_, sent_again)| !sent_again)
    }
}

impl Client {
    pub fn crash(&mut self, world: &mut World, id: ConnectionId) {
        if !self.connections.contains(&id) {
            return;
        }
        self.tell(world, id, Command::Disconnect(LastDelivered::Unknown));
        self.connections.remove(&id);
        for session in self.sessions_of(id) {
            self.forget_session(world, session);
        }
        self.calls.retain(|_, call| call.connection != id);
        world.note(|| EventKind::Connection(id, ConnectionState::Crashed));
    }

    /// The broker is gone for the connections that `is_lost` picks.
    pub fn lose_broker(&mut self, world: &mut World, is_lost: impl Fn(ConnectionId) -> bool) {
        let error = ErrorKind::Jms.because("The connection to the broker was lost");
        for id in self.connections.keys_where(|&id, _| is_lost(id) && self.is_connected(id)) {
            let connection = &mut self.connections[&id];
            let fails_over = connection.fails_over();
            connection.state = if fails_over { ConnectionState::Reconnecting } else { ConnectionState::Failed };
            world.note(|| EventKind::Connection(id, connection.state));
            if fails_over {
                self.may_reconnect = true;
                self.sessions_of(id).into_iter().for_each(|session| self.interrupt(world, session));
                continue;
            }
            connection.started = false;
            self.notices.push_back(Notice::Exception(id, error.clone()));
            for session in self.sessions_of(id) {
                self.dispose_session(world, session, Some(&error));
            }
            self.fail_calls(world, id, &error);
            self.continue_closing(world, id);
        }
        let of_closed = |call: &super::Call| is_lost(call.connection) && !self.connections.contains(&call.connection);
        for call in self.calls.keys_where(|_, call| of_closed(call)) {
            let was_closing = matches!(self.calls[&call].command, Command::Disconnect(_));
            self.finish_call(world, call, if was_closing { Ok(()) } else { Err(error.clone()) });
        }
    }

    pub(super) fn fail_calls(&mut self, world: &mut World, id: ConnectionId, error: &JmsError) {
        for call in self.calls.keys_where(|_, call| call.connection == id) {
            self.finish_call(world, call, Err(error.clone()));
        }
    }

    /// Empties the buffers, since the next broker will send those messages again if it has them.
    fn interrupt(&mut self, world: &mut World, id: SessionId) {
        let session = &mut self.sessions[&id];
        for (consumer, arrival) in session.inbox.take_all() {
            arrival.envelope().inspect(|envelope| world.trace(envelope, || Fate::Unbuffered(consumer)));
        }
        for consumer_id in session.consumers.clone() {
            for parcel in self.consumers[&consumer_id].buffer.take_all().into_iter().filter_map(|it| it.parcel) {
                world.trace(&parcel.envelope, || Fate::Unbuffered(consumer_id));
                self.expect_again(consumer_id, &parcel.envelope);
            }
            let consumer = &mut self.consumers[&consumer_id];
            let (mode, delivered) = (consumer.mode, Vec::from(consumer.delivered.clone()));
            if mode != AckMode::Transacted && !delivered.is_empty() {
                consumer.delivered.clear();
                consumer.lazy_ack.pending = None;
            }
            // In the other modes the audit still holds them, so if they come again they count as duplicates.
            if mode == AckMode::Client {
                delivered.iter().for_each(|parcel| self.expect_again(consumer_id, &parcel.envelope));
            } else if mode == AckMode::Transacted && !delivered.is_empty() {
                self.expect_in_transaction(consumer_id, &delivered, false);
                self.doom_transaction(id);
            }
            self.pull(world, consumer_id);
        }
    }

    /// Lets the oldest connection that waits for a master restore its state there.
    pub fn reconnect_one(&mut self, world: &mut World, master: BrokerIndex) -> bool {
        if !self.may_reconnect {
            return false;
        }
        let waiting = self.connections.iter().find(|(_, it)| it.state == ConnectionState::Reconnecting);
        self.may_reconnect = waiting.is_some();
        let Some((&id, _)) = waiting else { return false };
        let connection = &mut self.connections[&id];
        connection.state = ConnectionState::Connected(master);
        connection.temporaries.retain(|destination, _| destination.owner() == Some(id));
        world.note(|| EventKind::Connection(id, ConnectionState::Connected(master)));
        for command in self.state_of(id) {
            self.tell(world, id, command);
        }
        for call in self.calls.keys_where(|_, call| call.connection == id) {
            self.resume_call(world, call);
        }
        for consumer in self.consumers.keys_where(|_, consumer| consumer.info.connection == id) {
            self.repeat_pull(world, consumer);
        }
        true
    }

    /// The commands that make a broker know what the last one did, less those that a blocked call will repeat.
    fn state_of(&self, id: ConnectionId) -> Vec<Command> {
        let connection = &self.connections[&id];
        let blocked = || self.calls.values().filter(|call| call.connection == id);
        if !connection.announced || blocked().any(|call| matches!(call.command, Command::Connect { .. })) {
            return Vec::new();
        }
        let mut commands = vec![Command::Connect { client_id: connection.client_id.clone() }];
        let own_temporaries = connection.temporaries.keys_where(|_, _| true);
        commands.extend(own_temporaries.into_iter().map(Command::AddTemporary));
        let sessions = self.sessions_of(id);
        for session in &sessions {
            let producers = self.producers.values().filter(|producer| producer.session == *session);
            commands.extend(producers.filter_map(|producer| producer.destination.clone()).map(Command::AddProducer));
            let is_opening = |consumer| {
                blocked().any(|call| matches!(&call.command, Command::AddConsumer(info) if info.id == consumer))
            };
            let consumers = self.sessions[session].consumers.iter().filter(|&&consumer| !is_opening(consumer));
            commands.extend(consumers.map(|consumer| Command::AddConsumer(self.consumers[consumer].info.clone())));
        }
        for session in sessions {
            let commit_was_sent =
                blocked().any(|call| call.sent && matches!(call.command, Command::Commit(it) if it == session));
            let transaction = self.sessions[&session].transaction.iter().filter(|_| !commit_was_sent);
            commands.extend(transaction.flat_map(|it| &it.sends).cloned().map(Command::Send));
        }
        commands
    }

    fn resume_call(&mut self, world: &mut World, id: CallId) {
        let call = &mut self.calls[&id];
        let command = match &call.command {
            // The old broker may or may not have committed, and nobody can say.
            Command::Commit(session) if call.sent || !self.sessions.contains(session) => {
                return self.finish_call(world, id, Err(in_doubt()));
            }
            // Its transaction has just replayed it, or has rolled back meanwhile.
            Command::Send(sending) if sending.transaction.is_some() => Command::Ping,
            Command::AddConsumer(info) if !self.consumers.contains(&info.id) => Command::Ping,
            command => command.clone(),
        };
        call.sent = true;
        if let Purpose::Send(producer) = call.purpose {
            self.throttle(producer, false);
        }
        world.wire.to_broker.push_back(Request { connection: self.calls[&id].connection, call: Some(id), command });
    }

    /// A failover connection hides a message that it has handed over before. Tells whether it hid this one.
    pub(super) fn suppress_duplicate(&mut self, world: &mut World, id: ConsumerId, parcel: &Parcel) -> bool {
        let envelope = &parcel.envelope;
        self.audit(id, envelope).is_some_and(|audit| audit.is_repeat(envelope.id()))
            && self.suppress_repeat(world, id, envelope)
    }

    #[cold]
    fn suppress_repeat(&mut self, world: &mut World, id: ConsumerId, envelope: &Envelope) -> bool {
        let consumer = &mut self.consumers[&id];
        if let Some((_, sent_again)) = consumer.in_doubt.get_mut(&envelope.id()) {
            *sent_again = true;
            if consumer.acks_singly {
                self.ack_singly_in_transaction(world, id, envelope);
            } else {
                let ack = consumer.ack_one(AckKind::Delivered, envelope);
                self.send_ack(world, ack);
            }
            return true;
        }
        let connection = consumer.info.connection;
        let ack = consumer.ack_one(AckKind::Poison(DeathCause::Duplicate { consumer: id }), envelope);
        // Another consumer's transaction had it, and that one is bound to roll back.
        if self
            .consumers
            .values()
            .any(|other| other.info.connection == connection && other.in_doubt.contains(&envelope.id()))
        {
            return false;
        }
        self.send_ack(world, ack);
        true
    }

    /// The application is not done with this message, so it is no duplicate if it comes again.
    pub(super) fn expect_again(&mut self, id: ConsumerId, envelope: &Envelope) {
        if let Some(audit) = self.audit(id, envelope) {
            audit.forget(envelope.id());
        }
    }

    pub(super) fn expect_in_transaction(&mut self, id: ConsumerId, parcels: &[Parcel], sent_again: bool) {
        let consumer = &mut self.consumers[&id];
        if consumer.mode == AckMode::Transacted && self.connections[&consumer.info.connection].fails_over() {
            for parcel in parcels {
                consumer.in_doubt.insert(parcel.envelope.id(), (parcel.envelope.clone(), sent_again));
            }
        }
    }

    /// What the new broker did not send again is not this consumer's to retry.
    pub(super) fn drop_lost_in_failover(&mut self, world: &mut World, id: ConsumerId) {
        let consumer = &mut self.consumers[&id];
        let mut lost = std::mem::take(&mut consumer.in_doubt);
        lost.retain(|_, (_, sent_again)| !sent_again);
        for (envelope, _) in lost.values() {
            let delivered = &mut self.consumers[&id].delivered;
            delivered
                .iter()
                .rposition(|parcel| parcel.envelope.id() == envelope.id())
                .and_then(|index| delivered.remove(index));
            world.trace(envelope, || Fate::Unbuffered(id));
            self.expect_again(id, envelope);
        }
    }

    fn audit(&mut self, id: ConsumerId, envelope: &Envelope) -> Option<&mut Audit> {
        let consumer = &mut self.consumers[&id];
        let connection = &mut self.connections[&consumer.info.connection];
        if !connection.fails_over() || consumer.info.browser {
            return None;
        }
        let destination = &envelope.message.destination;
        Some(if destination.is_queue() {
            connection.audits.get_or_default(destination.clone())
        } else {
            &mut consumer.audit
        })
    }
}
