//! A session, and the one thread on which it sorts arrivals into its consumers' buffers and calls their listeners.

use super::consumer::Arrival;
use super::transaction::Transaction;
use super::{Client, Purpose, closed};
use crate::collections::Lanes;
use crate::wire::{Command, LastDelivered, Parcel};
use crate::world::World;
use crate::*;

#[derive(Clone)]
pub(super) struct Session {
    pub connection: ConnectionId,
    pub mode: AckMode,
    pub consumers: Vec<ConsumerId>,
    /// What has come for its consumers and waits for its thread.
    pub inbox: Lanes<(ConsumerId, Arrival)>,
    pub running: bool,
    pub awake: bool,
    /// One of its consumers may have become ready. Without this, each delivery would look at them all.
    pub stirred: bool,
    /// The listener call in progress.
    pub listening: Option<(ConsumerId, Parcel)>,
    pub transaction: Option<Transaction>,
}

impl Session {
    pub fn is_committing(&self) -> bool {
        self.transaction.as_ref().is_some_and(|transaction| transaction.committing)
    }
}

impl Client {
    pub fn create_session(
        &mut self,
        world: &mut World,
        connection: ConnectionId,
        mode: AckMode,
    ) -> Result<Opening<SessionId>> {
        let mut reply = self.announce(world, connection)?;
        if reply == Reply::Now(()) && !self.is_connected(connection) {
            reply = self.ask(world, connection, Command::Ping, Purpose::Nothing);
        }
        let id = SessionId(self.new_object());
        let owner = &self.connections[&connection];
        let session = Session {
            connection,
            mode,
            consumers: Vec::new(),
            inbox: Lanes::new(owner.options.client_priority),
            running: owner.started,
            awake: false,
            stirred: false,
            listening: None,
            transaction: None,
        };
        self.sessions.insert(id, session);
        Ok(Opening { id, reply })
    }

    pub fn close_session(&mut self, world: &mut World, id: SessionId) -> Reply {
        let Some(connection) = self.sessions.get(&id).map(|session| session.connection) else { return Reply::Now(()) };
        let last = self.dispose_session(world, id, None);
        self.tell(world, connection, Command::RemoveSession(id, last));
        self.continue_closing(world, connection);
        Reply::Now(())
    }

    /// Closes all that is in the session. The broker learns of one last delivery for the lot, not one for each consumer.
    pub(super) fn dispose_session(
        &mut self,
        world: &mut World,
        id: SessionId,
        failure: Option<&JmsError>,
    ) -> LastDelivered {
        let consumers = self.sessions[&id].consumers.clone();
        for &consumer in &consumers {
            self.dispose_consumer(world, consumer, failure);
        }
        let delivered = consumers.iter().map(|consumer| self.consumers[consumer].last_delivered);
        let last = delivered.max().unwrap_or(LastDelivered::Nothing);
        if !self.sessions[&id].is_committing() {
            let cause = if failure.is_some() { RollbackCause::ConnectionLost } else { RollbackCause::SessionClosed };
            self.abandon_transaction(world, id, cause, None);
        }
        self.forget_session(world, id);
        last
    }

    pub(super) fn forget_session(&mut self, world: &mut World, id: SessionId) {
        for consumer in self.sessions.remove(&id).into_iter().flat_map(|session| session.consumers) {
            self.forget_consumer(world, consumer);
        }
        self.producers.retain(|_, producer| producer.session != id);
    }

    pub fn check_session(&mut self, id: SessionId) -> Result<()> {
        self.session(id).map(drop)
    }

    pub(super) fn session(&mut self, id: SessionId) -> Result<&mut Session> {
        self.sessions.get_mut(&id).ok_or_else(|| closed("session"))
    }

    /// Starting a session also ends the pause of a consumer that waits out a redelivery delay.
    pub(super) fn set_running(&mut self, id: SessionId, running: bool) {
        let session = &mut self.sessions[&id];
        (session.running, session.stirred) = (running, true);
        // Its thread only looks at the buffers if its inbox gives it a reason to run.
        let mut has_work = !session.inbox.is_empty();
        for consumer in &session.consumers {
            let consumer = &mut self.consumers[consumer];
            consumer.running = running;
            has_work |= !consumer.receivers.is_empty();
        }
        if has_work {
            self.wake(id);
        }
    }

    /// Call it when the consumer may have become ready.
    pub(super) fn stir(&mut self, id: ConsumerId) {
        self.sessions[&self.consumers[&id].info.session].stirred = true;
    }

    pub(super) fn wake(&mut self, id: SessionId) {
        if let Some(session) = self.sessions.get_mut(&id)
            && !std::mem::replace(&mut session.awake, true)
        {
            self.awake.push_back(id);
        }
    }

    pub(super) fn accept_dispatch(&mut self, world: &mut World, id: ConsumerId, parcel: Option<Parcel>) {
        let Some(consumer) = self.consumers.get(&id) else { return };
        if let Some(parcel) = &parcel {
            world.trace(&parcel.envelope, || Fate::Buffered(id));
        }
        let (session, arrival) = (consumer.info.session, Arrival { parcel, audited: false });
        self.sessions[&session].inbox.push_back(arrival.priority(), (id, arrival));
        self.wake(session);
    }

    /// Lets one session's thread do one thing. It keeps its turn until it has nothing left to do.
    pub fn step(&mut self, world: &mut World) -> bool {
        while let Some(&id) = self.awake.front() {
            let is_free = self.sessions.get(&id).is_some_and(|it| it.listening.is_none() && !it.is_committing());
            if is_free && self.run_session(world, id) {
                return true;
            }
            self.awake.pop_front();
            if let Some(session) = self.sessions.get_mut(&id) {
                session.awake = false;
            }
        }
        false
    }

    fn run_session(&mut self, world: &mut World, id: SessionId) -> bool {
        let session = &mut self.sessions[&id];
        let find_ready = || session.consumers.iter().copied().find(|consumer| self.consumers[consumer].is_ready());
        let ready = if session.stirred { find_ready() } else { None };
        debug_assert_eq!(ready, find_ready(), "whatever makes a consumer ready must stir its session");
        session.stirred = ready.is_some();
        if let Some(consumer) = ready {
            self.serve(world, consumer);
        } else if let Some((consumer, arrival)) = session.running.then(|| session.inbox.pop_front()).flatten() {
            self.dispatch(world, consumer, arrival);
        } else {
            return false;
        }
        true
    }
}
