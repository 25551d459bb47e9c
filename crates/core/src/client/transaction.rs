//! A session's local transaction. It begins with the first send or receive.

use super::session::Session;
use super::{Client, Purpose};
use crate::collections::SortedMap;
use crate::wire::{Command, Sending};
use crate::world::World;
use crate::*;

#[derive(Clone, Default)]
pub(super) struct Transaction {
    /// In the order they joined, which is the order they are told of its end.
    pub participants: Vec<Participant>,
    /// With failover, its sends so far, to replay on the next broker.
    pub sends: Vec<Sending>,
    /// A failover put its receives in doubt, so it can only roll back.
    pub doomed: bool,
    pub committing: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Participant {
    Received(ConsumerId),
    /// Closed while it had uncommitted messages, which takes effect when the transaction ends.
    Closing(ConsumerId),
}

pub(super) fn in_doubt() -> JmsError {
    ErrorKind::TransactionRolledBack.because("A failover put the transaction in doubt, so it counts as rolled back")
}

impl Session {
    fn check_transacted(&self) -> Result<()> {
        if self.mode != AckMode::Transacted {
            return Err(ErrorKind::IllegalState.because("The session is not transacted"));
        }
        if self.is_committing() {
            return Err(ErrorKind::IllegalState.because("The session is still waiting for its commit"));
        }
        Ok(())
    }
}

impl Client {
    pub fn commit(&mut self, world: &mut World, id: SessionId) -> Result<Reply> {
        let session = self.session(id)?;
        session.check_transacted()?;
        if session.transaction.is_none() {
            return Ok(Reply::Now(()));
        }
        let call = self.new_call();
        self.commit_as(world, call, id, Purpose::Nothing);
        Ok(Reply::Later(call))
    }

    pub fn rollback(&mut self, world: &mut World, id: SessionId) -> Result<Reply> {
        let session = self.session(id)?;
        session.check_transacted()?;
        if session.transaction.is_none() {
            return Ok(Reply::Now(()));
        }
        let call = self.new_call();
        self.abandon_transaction(world, id, RollbackCause::Asked, Some((call, Purpose::Nothing)));
        Ok(Reply::Later(call))
    }

    pub(super) fn commit_and_close(&mut self, world: &mut World, call: CallId, browser: ConsumerId) {
        let session = self.consumers[&browser].info.session;
        self.transaction(session).participants.push(Participant::Closing(browser));
        self.commit_as(world, call, session, Purpose::EndBrowse);
    }

    fn commit_as(&mut self, world: &mut World, call: CallId, id: SessionId, purpose: Purpose) {
        let receivers = self.receivers_in(id);
        let lost_some = receivers.iter().any(|consumer| self.consumers[consumer].lost_some_in_failover());
        let session = &self.sessions[&id];
        let connection = session.connection;
        let cannot_ack = !self.is_connected(connection) && !receivers.is_empty();
        if lost_some || cannot_ack || self.transaction(id).doomed {
            let purpose = if matches!(purpose, Purpose::EndBrowse) { purpose } else { Purpose::Fail(in_doubt()) };
            return self.abandon_transaction(world, id, RollbackCause::Failover, Some((call, purpose)));
        }
        self.acknowledge_receives(world, id);
        self.transaction(id).committing = true;
        self.ask_as(world, call, connection, Command::Commit(id), purpose);
    }

    pub(super) fn finish_commit(&mut self, world: &mut World, id: SessionId, committed: bool) {
        let Some(transaction) = self.sessions.get_mut(&id).and_then(|session| session.transaction.take()) else {
            return;
        };
        self.tell_participants(world, &transaction, committed);
        self.wake(id);
    }

    /// Rolls back, if a transaction is open. ActiveMQ acknowledges its receives first, as if to commit.
    pub(super) fn abandon_transaction(
        &mut self,
        world: &mut World,
        id: SessionId,
        cause: RollbackCause,
        call: Option<(CallId, Purpose)>,
    ) {
        self.acknowledge_receives(world, id);
        let session = &mut self.sessions[&id];
        let Some(transaction) = session.transaction.take() else { return };
        let (connection, command) = (session.connection, Command::Rollback(id, cause));
        match call {
            Some((call, purpose)) => self.ask_as(world, call, connection, command, purpose),
            None => drop(self.tell(world, connection, command)),
        }
        self.tell_participants(world, &transaction, false);
    }

    fn acknowledge_receives(&mut self, world: &mut World, id: SessionId) {
        for consumer_id in self.receivers_in(id) {
            let consumer = &self.consumers[&consumer_id];
            if !consumer.acks_singly && !consumer.lost_some_in_failover() {
                self.acknowledge_delivered(world, consumer_id);
            }
        }
    }

    fn tell_participants(&mut self, world: &mut World, transaction: &Transaction, committed: bool) {
        for participant in &transaction.participants {
            match *participant {
                Participant::Closing(id) => self.remove_consumer(world, id),
                Participant::Received(id) => match self.consumers.get_mut(&id) {
                    Some(consumer) if committed => {
                        consumer.delivered.clear();
                        consumer.in_doubt = SortedMap::default();
                        consumer.last_delay = 0;
                    }
                    Some(_) => self.redeliver(world, id, RetryCause::Rollback),
                    None => {}
                },
            }
        }
    }

    fn receivers_in(&self, id: SessionId) -> Vec<ConsumerId> {
        let participants = self.sessions[&id].transaction.iter().flat_map(|transaction| &transaction.participants);
        let receivers = participants.filter_map(|participant| match participant {
            Participant::Received(consumer) if self.consumers.contains(consumer) => Some(*consumer),
            _ => None,
        });
        receivers.collect()
    }

    /// Begins a transaction if the session is transacted, and tells whether it is.
    pub(super) fn begin_sending(&mut self, id: SessionId) -> Result<bool> {
        let session = &self.sessions[&id];
        if session.mode != AckMode::Transacted {
            return Ok(false);
        }
        session.check_transacted()?;
        if self.transaction(id).doomed {
            return Err(
                ErrorKind::IllegalState.because("A failover put the transaction in doubt, so it must roll back")
            );
        }
        Ok(true)
    }

    pub(super) fn enlist(&mut self, consumer: ConsumerId) -> SessionId {
        let session = self.consumers[&consumer].info.session;
        let participants = &mut self.transaction(session).participants;
        if !participants.contains(&Participant::Received(consumer)) {
            participants.push(Participant::Received(consumer));
        }
        session
    }

    pub(super) fn doom_transaction(&mut self, id: SessionId) {
        if let Some(transaction) = &mut self.sessions[&id].transaction {
            transaction.doomed = true;
        }
    }

    pub(super) fn remember_for_failover(&mut self, id: SessionId, sending: &Sending) {
        if self.connections[&self.sessions[&id].connection].fails_over() {
            self.transaction(id).sends.push(sending.clone());
        }
    }

    fn transaction(&mut self, id: SessionId) -> &mut Transaction {
        self.sessions[&id].transaction.get_or_insert_default()
    }
}
