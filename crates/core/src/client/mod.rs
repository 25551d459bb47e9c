//! ActiveMQ's Java client: connections, sessions, prefetch buffers, redelivery and failover.

mod acknowledging;
mod connection;
mod consumer;
mod failover;
mod producer;
mod receiving;
mod redelivery;
mod session;
mod transaction;
mod view;

use std::collections::VecDeque;

use connection::Connection;
use consumer::Consumer;
use producer::Producer;
use session::Session;

use crate::collections::SortedMap;
use crate::view::ConnectionState;
use crate::wire::{Command, Request, Response};
use crate::world::{ClientTimer, World};
use crate::*;

/// Every client of one engine. A closed object is removed, so an unknown id means a closed one.
#[derive(Clone, Default)]
pub(crate) struct Client {
    connections: SortedMap<ConnectionId, Connection>,
    sessions: SortedMap<SessionId, Session>,
    producers: SortedMap<ProducerId, Producer>,
    consumers: SortedMap<ConsumerId, Consumer>,
    calls: SortedMap<CallId, Call>,
    /// Sessions whose thread may have work.
    awake: VecDeque<SessionId>,
    /// False if no connection waits for a master.
    may_reconnect: bool,
    pub notices: VecDeque<Notice>,
    last_object: u32,
    last_call: u64,
}

/// A call that waits for the broker's receipt.
#[derive(Clone)]
struct Call {
    connection: ConnectionId,
    /// Kept to say again after a failover.
    command: Command,
    sent: bool,
    purpose: Purpose,
}

/// What the client must do with a receipt before the call returns.
#[derive(Clone)]
enum Purpose {
    Nothing,
    Producer(ProducerId),
    Send(ProducerId),
    /// The commit that ends a browse, whose failure ActiveMQ only logs.
    EndBrowse,
    /// The rollback that a commit turned into.
    Fail(JmsError),
}

fn closed(what: &str) -> JmsError {
    ErrorKind::IllegalState.because(format!("The {what} is closed"))
}

impl Client {
    pub fn handle(&mut self, world: &mut World, connection: ConnectionId, response: Response) {
        match response {
            Response::Receipt(call, result) => self.finish_call(world, call, result),
            Response::Dispatch(consumer, parcel) => self.accept_dispatch(world, consumer, parcel),
            Response::Error(error) if self.connections.contains(&connection) => {
                self.notices.push_back(Notice::Exception(connection, error));
            }
            Response::Error(_) => {}
            Response::Temporary { destination, exists } => self.note_temporary(connection, destination, exists),
            Response::Throttle(producer) => self.throttle(producer, true),
        }
    }

    pub fn fire(&mut self, world: &mut World, timer: ClientTimer) {
        match timer {
            ClientTimer::ReceiveTimeout(consumer) => self.time_out_receives(world, consumer),
            ClientTimer::Retry(consumer) => self.retry_due(world, consumer),
        }
    }

    fn new_object(&mut self) -> u32 {
        self.last_object += 1;
        self.last_object
    }

    fn new_call(&mut self) -> CallId {
        self.last_call += 1;
        CallId(self.last_call)
    }

    fn is_connected(&self, connection: ConnectionId) -> bool {
        self.connections.get(&connection).is_some_and(|it| matches!(it.state, ConnectionState::Connected(_)))
    }

    /// Sends a command that needs no receipt. With no broker it is dropped: the next one will know nothing to undo.
    fn tell(&self, world: &mut World, connection: ConnectionId, command: Command) -> bool {
        let connected = self.is_connected(connection);
        if connected {
            world.wire.to_broker.push_back(Request { connection, call: None, command });
        }
        connected
    }

    fn ask(&mut self, world: &mut World, connection: ConnectionId, command: Command, purpose: Purpose) -> Reply {
        let call = self.new_call();
        self.ask_as(world, call, connection, command, purpose);
        Reply::Later(call)
    }

    fn ask_as(&mut self, world: &mut World, id: CallId, connection: ConnectionId, command: Command, purpose: Purpose) {
        let sent = self.is_connected(connection);
        if sent {
            world.wire.to_broker.push_back(Request { connection, call: Some(id), command: command.clone() });
        }
        self.calls.insert(id, Call { connection, command, sent, purpose });
    }

    fn finish_call(&mut self, world: &mut World, id: CallId, result: Result<()>) {
        let Some(call) = self.calls.remove(&id) else { return };
        match (call.command, &result) {
            (Command::Commit(session), _) => self.finish_commit(world, session, result.is_ok()),
            (Command::Connect { .. }, Err(_)) => self.undo_announcement(world, call.connection),
            (Command::AddConsumer(info), Err(_)) => self.discard_consumer(world, info.id, None),
            _ => {}
        }
        let result = match call.purpose {
            Purpose::Nothing => result,
            Purpose::Producer(producer) => result.inspect_err(|_| drop(self.producers.remove(&producer))),
            Purpose::Send(producer) => {
                self.throttle(producer, false);
                result
            }
            Purpose::EndBrowse => Ok(()),
            Purpose::Fail(error) => Err(error),
        };
        self.notices.push_back(Notice::Returned(id, result.map(|()| None)));
    }
}
