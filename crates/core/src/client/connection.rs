use std::rc::Rc;

use super::{Client, Purpose, closed};
use crate::collections::{Audit, SortedMap};
use crate::view::ConnectionState;
use crate::wire::{Command, LastDelivered};
use crate::world::World;
use crate::*;

#[derive(Clone)]
pub(super) struct Connection {
    pub options: ConnectionOptions,
    pub state: ConnectionState,
    pub client_id: Option<Rc<str>>,
    /// The broker has been told of it, which fixes its client id.
    pub announced: bool,

    pub started: bool,
    /// Those that exist as far as it has heard, whoever made them.
    pub temporaries: SortedMap<Destination, ()>,
    /// With failover, the messages that its consumers have been given from each queue.
    pub audits: SortedMap<Destination, Audit>,
    /// Calls to `close` that wait for a running listener.
    pub closers: Vec<CallId>,
}

impl Connection {
    pub fn fails_over(&self) -> bool {
        self.options.address == Address::Failover
    }
}

impl Client {
    pub fn create_connection(
        &mut self,
        world: &mut World,
        options: ConnectionOptions,
        master: Option<BrokerIndex>,
    ) -> Result<ConnectionId> {
        let state = match (options.address, master) {
            (Address::Failover, None) => ConnectionState::Reconnecting,
            (Address::Failover | Address::Master, Some(master)) => ConnectionState::Connected(master),
            (Address::Broker(wanted), Some(master)) if wanted == master => ConnectionState::Connected(master),
            _ => return Err(ErrorKind::Jms.because("Could not connect to the broker: connection refused")),
        };
        let id = ConnectionId(self.new_object());
        let connection = Connection {
            options,
            state,
            client_id: None,
            announced: false,

            started: false,
            temporaries: SortedMap::default(),
            audits: SortedMap::default(),
            closers: Vec::new(),
        };
        self.connections.insert(id, connection);
        self.may_reconnect |= state == ConnectionState::Reconnecting;
        world.note(|| EventKind::Connection(id, state));
        Ok(id)
    }

    pub fn set_client_id(&mut self, world: &mut World, id: ConnectionId, client_id: &str) -> Result<Reply> {
        let connection = self.usable(id)?;
        if connection.announced {
            return Err(ErrorKind::IllegalState.because("The client id must be set before the connection is used"));
        }
        connection.client_id = Some(client_id.into());
        self.announce(world, id)
    }

    pub fn set_redelivery_policy(&mut self, id: ConnectionId, policy: RedeliveryPolicy) {
        if let Some(connection) = self.connections.get_mut(&id) {
            connection.options.redelivery = policy;
        }
    }

    pub fn start_connection(&mut self, world: &mut World, id: ConnectionId) -> Result<Reply> {
        let reply = self.announce(world, id)?;
        self.set_started(id, true);
        Ok(reply)
    }

    pub fn stop_connection(&mut self, id: ConnectionId) -> Result<()> {
        self.usable(id)?;
        self.set_started(id, false);
        Ok(())
    }

    pub fn close_connection(&mut self, world: &mut World, id: ConnectionId) -> Reply {
        if !self.connections.contains(&id) {
            return Reply::Now(());
        }
        self.set_started(id, false);
        let call = self.new_call();
        self.connections[&id].closers.push(call);
        self.continue_closing(world, id);
        Reply::Later(call)
    }

    /// Closes a connection that was asked to, once none of its listeners is running.
    pub(super) fn continue_closing(&mut self, world: &mut World, id: ConnectionId) {
        let Some(connection) = self.connections.get(&id).filter(|it| !it.closers.is_empty()) else { return };
        let known_to_broker = connection.announced && self.is_connected(id);
        let sessions = self.sessions_of(id);
        if sessions.iter().any(|session| self.sessions[session].listening.is_some()) {
            return;
        }
        let delivered = sessions.into_iter().map(|session| self.dispose_session(world, session, None));
        let last = delivered.max().unwrap_or(LastDelivered::Nothing);
        for call in std::mem::take(&mut self.connections[&id].closers) {
            if known_to_broker {
                self.ask_as(world, call, id, Command::Disconnect(last), Purpose::Nothing);
            } else {
                self.notices.push_back(Notice::Returned(call, Ok(None)));
            }
        }
        if !known_to_broker {
            self.fail_calls(world, id, &closed("connection"));
        }
        self.connections.remove(&id);
        world.note(|| EventKind::Connection(id, ConnectionState::Closed));
    }

    pub fn unsubscribe(&mut self, world: &mut World, session: SessionId, name: &str) -> Result<Reply> {
        let connection = self.session(session)?.connection;
        Ok(self.ask(world, connection, Command::Unsubscribe(name.into()), Purpose::Nothing))
    }

    pub fn create_temporary(
        &mut self,
        world: &mut World,
        session: SessionId,
        kind: DestinationKind,
    ) -> Result<Opening<Destination>> {
        let connection = self.session(session)?.connection;
        let id = Destination::temporary(kind, connection, self.new_object());
        self.note_temporary(connection, id.clone(), true);
        Ok(Opening { reply: self.ask(world, connection, Command::AddTemporary(id.clone()), Purpose::Nothing), id })
    }

    pub fn delete_temporary(&mut self, world: &mut World, destination: &Destination) -> Result<Reply> {
        let not_temporary = || ErrorKind::InvalidDestination.because(format!("{destination} is not temporary"));
        let owner = destination.owner().ok_or_else(not_temporary)?;
        self.usable(owner)?;
        if self.consumers.values().any(|consumer| consumer.info.destination == *destination) {
            return Err(ErrorKind::Jms.because("The temporary destination still has a consumer"));
        }
        self.note_temporary(owner, destination.clone(), false);
        Ok(self.ask(world, owner, Command::RemoveTemporary(destination.clone()), Purpose::Nothing))
    }

    pub(super) fn note_temporary(&mut self, id: ConnectionId, destination: Destination, exists: bool) {
        match self.connections.get_mut(&id) {
            Some(connection) if exists => connection.temporaries.insert(destination, ()),
            Some(connection) => connection.temporaries.remove(&destination).unwrap_or_default(),
            None => {}
        }
    }

    pub(super) fn check_not_deleted(&self, id: ConnectionId, destination: &Destination) -> Result<()> {
        if destination.is_temporary() && !self.connections[&id].temporaries.contains(destination) {
            return Err(ErrorKind::InvalidDestination.because(format!("{destination} has been deleted")));
        }
        Ok(())
    }

    /// The broker refused the client id, so the call that announced the connection has no effect.
    pub(super) fn undo_announcement(&mut self, world: &mut World, id: ConnectionId) {
        let Some(connection) = self.connections.get_mut(&id) else { return };
        (connection.announced, connection.started) = (false, false);
        self.sessions_of(id).into_iter().for_each(|session| self.forget_session(world, session));
    }

    /// The first use of a connection introduces it to the broker.
    pub(super) fn announce(&mut self, world: &mut World, id: ConnectionId) -> Result<Reply> {
        let connection = self.usable(id)?;

        if std::mem::replace(&mut connection.announced, true) {
            return Ok(Reply::Now(()));
        }
        let client_id = connection.client_id.clone();
        Ok(self.ask(world, id, Command::Connect { client_id }, Purpose::Nothing))
    }

    pub(super) fn sessions_of(&self, id: ConnectionId) -> Vec<SessionId> {
        self.sessions.keys_where(|_, session| session.connection == id)
    }

    fn usable(&mut self, id: ConnectionId) -> Result<&mut Connection> {
        match self.connections.get_mut(&id).filter(|connection| connection.closers.is_empty()) {
            None => Err(closed("connection")),
            Some(connection) if connection.state == ConnectionState::Failed => {
                Err(ErrorKind::Jms.because("The connection has failed: the broker went away"))
            }
            Some(connection) => Ok(connection),
        }
    }

    fn set_started(&mut self, id: ConnectionId, started: bool) {
        if std::mem::replace(&mut self.connections[&id].started, started) != started {
            for session in self.sessions_of(id) {
                self.set_running(session, started);
            }
        }
    }
}
