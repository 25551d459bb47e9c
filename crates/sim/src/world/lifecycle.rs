//! Opening, closing, failing and crashing.

use std::rc::Rc;

use glassmq_core::view::ConnectionState;
use glassmq_core::{AckMode, ConnectionId, ConsumerOptions, ErrorKind, JmsError, Reply, Result};

use super::client::Objects;
use super::work::Work;
use super::{Client, Handle, Lane, World};
use crate::picture::ClientState;
use crate::plan::ClientPlan;
use crate::scene::Mode;
use crate::{BrokerName, Loss, ResumedClient, Said};

/// One JMS call, or none if the client has no need of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setup {
    Connect,
    SetClientId,
    Start,
    Session,
    SideSession,
    ReplyQueue,
    Producer,
    Consumer,
    Opened,
    CloseMain,
    CloseProducer,
    CloseSide,
    DeleteReplyQueue,
    Closed,
    Unsubscribe,
}

use Setup::*;

const OPENING: [Setup; 9] = [Connect, SetClientId, Start, Session, SideSession, ReplyQueue, Producer, Consumer, Opened];
const CLOSING: [Setup; 5] = [CloseMain, CloseProducer, CloseSide, DeleteReplyQueue, Closed];
const DONE: Result<Reply> = Ok(Reply::Now(()));

impl Setup {
    pub fn closes(self) -> bool {
        !OPENING.contains(&self)
    }
}

impl World {
    pub(super) fn add_client(&mut self, plan: &Rc<ClientPlan>, resumed: Option<&ResumedClient>) {
        let mut client = Client::new(self.next_serial() as u32, plan.clone());
        if let Some(resumed) = resumed {
            (client.counter, client.paused) = (resumed.sent, resumed.paused);
        }
        self.clients.push(client);
        if !resumed.map_or(plan.starts_closed, |resumed| resumed.closed) {
            self.open(self.clients.len() - 1);
        }
    }

    /// Opens it, after any closing that is under way.
    pub(super) fn open(&mut self, index: usize) {
        if !self.clients[index].is_alive() {
            self.clients[index].turn = self.next_serial();
            self.clients[index].setup.extend(OPENING);
        }
    }

    pub(super) fn close(&mut self, index: usize) {
        if self.clients[index].is_alive() {
            self.set_state(index, ClientState::Closing);
            self.wind_down(index);
        }
    }

    /// It finishes the work in hand, as a real program would, though it can no longer acknowledge it.
    pub(super) fn fail(&mut self, index: usize, error: JmsError) {
        let client = &self.clients[index];
        if client.is_open() || client.state == ClientState::Opening {
            self.set_state(index, ClientState::Failed(error));
            self.wind_down(index);
        }
    }

    fn wind_down(&mut self, index: usize) {
        let client = &mut self.clients[index];
        client.setup.retain(|step| step.closes());
        if !client.setup.contains(&Closed) {
            client.setup_call = None;
            client.setup.extend(CLOSING);
        }
        client.work.truncate(client.work.iter().position(|work| *work == Work::Finish).map_or(0, |last| last + 1));
        if client.hand.is_none() {
            client.timer = None;
        }
    }

    /// Its process dies, and so does every client that shares its connection.
    pub(super) fn crash(&mut self, index: usize) {
        let Some(connection) = self.clients[index].jms.connection else { return };
        let leaving = (0..self.clients.len()).filter(|&index| self.clients[index].jms.leaving == Some(connection));
        for index in [self.users_of(connection), leaving.collect()].concat() {
            self.set_state(index, ClientState::Crashed);
            let client = &mut self.clients[index];
            (client.jms, client.armed, client.setup_call) = (Objects::default(), None, None);
            client.setup.clear();
            let undone = client.hand.take().filter(|hand| hand.acknowledged && hand.outcome.is_none());
            self.abandon_work(index);
            if let Some(hand) = undone {
                self.lose(index, hand.delivery.envelope, Loss::CrashedAfterAck);
            }
        }
        self.engine.crash_connection(connection);
    }

    pub(super) fn users_of(&self, connection: ConnectionId) -> Vec<usize> {
        (0..self.clients.len()).filter(|&index| self.clients[index].jms.connection == Some(connection)).collect()
    }

    pub(super) fn can_set_up(&self, client: &Client, next: &Setup) -> bool {
        let unsettles_connection = |other: &Client| {
            other.key != client.key
                && other.plan.connection_host == client.plan.connection_host
                && other.jms.connection.is_some()
                && !other.is_open()
        };
        client.setup_call.is_none()
            && match next {
                // Work that is blocked in a call might never end, so Close does not wait for it.
                CloseMain => client.hand.is_none() || self.is_session_blocked(client),
                Connect => !self.clients.iter().any(unsettles_connection),
                _ => true,
            }
    }

    pub(super) fn set_up(&mut self, index: usize) {
        let Some(step) = self.clients[index].setup.pop_front() else { return };
        let result = if step.closes() { self.closing_call(index, step) } else { self.opening_call(index, step) };
        match result {
            Ok(Reply::Now(())) => {}
            Ok(Reply::Later(call)) => self.clients[index].setup_call = Some(call),
            Err(error) => self.setup_failed(index, error),
        }
    }

    pub(super) fn setup_failed(&mut self, index: usize, error: JmsError) {
        match self.clients[index].state {
            ClientState::Opening => self.fail(index, error),
            // Whatever its closing throws only repeats why it failed.
            ClientState::Failed(_) => {}
            _ => self.report(index, error),
        }
    }

    fn opening_call(&mut self, index: usize, step: Setup) -> Result<Reply> {
        if step == Connect {
            return self.connect(index);
        }
        let Client { plan, jms, .. } = &self.clients[index];
        let (plan, connection) = (plan.clone(), made(jms.connection)?);
        let aside = jms.side_session.or(jms.session);
        match step {
            SetClientId => {
                plan.connection.client_id.as_ref().map_or(DONE, |id| self.engine.set_client_id(connection, id))
            }
            Start if plan.connection.started => self.engine.start_connection(connection),
            Session => {
                let sharer = self.clients.iter().find(|it| it.is_open() && it.plan.session_host == plan.session_host);
                if let Some(session) = sharer.and_then(|sharer| sharer.jms.session) {
                    self.clients[index].jms.session = Some(session);
                    return DONE;
                }
                let session = self.engine.create_session(connection, plan.mode)?;
                self.clients[index].jms.session = Some(session.id);
                self.own(self.find(&plan.session_host).unwrap_or(index), Handle::Session(session.id));
                Ok(session.reply)
            }
            SideSession if plan.needs_side_session() => {
                let session = self.engine.create_session(connection, AckMode::Auto)?;
                self.clients[index].jms.side_session = Some(session.id);
                self.own(index, Handle::Session(session.id));
                Ok(session.reply)
            }
            ReplyQueue if plan.requests() => {
                let queue = self.engine.create_temporary_queue(made(aside)?)?;
                self.clients[index].jms.reply_queue = Some(queue.id);
                Ok(queue.reply)
            }
            Producer if plan.forwards() || plan.producer().is_some() => {
                let session = if plan.forwards() { aside } else { jms.session };
                // With no destination of its own, it can be pointed elsewhere without reopening.
                let producer = self.engine.create_producer(made(session)?, None)?;
                self.clients[index].jms.producer = Some(producer.id);
                self.own(index, Handle::Producer(producer.id));
                Ok(producer.reply)
            }
            Consumer if !plan.has_mode(Mode::Browser) => self.subscribe(index),
            Opened => self.opened(index, connection),
            _ => DONE,
        }
    }

    fn connect(&mut self, index: usize) -> Result<Reply> {
        self.set_state(index, ClientState::Opening);
        let client = &mut self.clients[index];
        let plan = client.plan.clone();
        client.undone.clear();
        client.lane = plan.durable().map_or(Lane::of_client(client.key), |durable| Lane::of_durable(&durable));
        let sharer = self.clients.iter().find(|it| it.is_open() && it.plan.connection_host == plan.connection_host);
        if let Some(connection) = sharer.and_then(|sharer| sharer.jms.connection) {
            self.clients[index].jms.connection = Some(connection);
            self.clients[index].setup.retain(|step| !matches!(step, SetClientId | Start));
        } else {
            self.clients[index].jms.connection = Some(self.engine.create_connection(plan.connection.options.clone())?);
        }
        DONE
    }

    fn subscribe(&mut self, index: usize) -> Result<Reply> {
        let Client { plan, jms, .. } = &self.clients[index];
        let consumer = match (plan.consumer(), &jms.reply_queue) {
            (Some(it), _) => self.engine.create_consumer(made(jms.session)?, plan.destination.clone(), &it.options)?,
            (None, Some(queue)) => {
                self.engine.create_consumer(made(jms.side_session)?, queue.clone(), &ConsumerOptions::default())?
            }
            (None, None) => return DONE,
        };
        self.clients[index].jms.consumer = Some(consumer.id);
        self.own(index, Handle::Consumer(consumer.id));
        Ok(consumer.reply)
    }

    fn opened(&mut self, index: usize, connection: ConnectionId) -> Result<Reply> {
        let Client { plan, jms, work, .. } = &mut self.clients[index];
        if plan.has_mode(Mode::Loop) {
            work.push_back(Work::Receive);
        } else if plan.has_mode(Mode::Listener) || plan.requests() {
            self.engine.set_listener(made(jms.consumer)?, true)?;
        }
        self.set_state(index, open_state(self.engine.connection_state(connection)));
        self.restart_rate(index);
        DONE
    }

    fn closing_call(&mut self, index: usize, step: Setup) -> Result<Reply> {
        let jms = &mut self.clients[index].jms;
        match step {
            CloseMain => {
                let result = self.close_main(index);
                self.abandon_work(index);
                result
            }
            CloseProducer => jms.producer.take().map_or(DONE, |it| self.engine.close_producer(it).map(Reply::Now)),
            CloseSide => jms.side_session.take().map_or(DONE, |session| self.engine.close_session(session)),
            DeleteReplyQueue => jms.reply_queue.take().map_or(DONE, |queue| self.engine.delete_temporary(&queue)),
            Unsubscribe => {
                self.engine.delete_durable(&made(self.clients[index].plan.durable())?)?;
                self.say(index, Said::Unsubscribed);
                DONE
            }
            _ => {
                *jms = Objects::default();
                if self.clients[index].state == ClientState::Closing {
                    self.set_state(index, ClientState::Closed);
                }
                DONE
            }
        }
    }

    /// Closes the largest of connection, session and consumer that no other client uses.
    fn close_main(&mut self, index: usize) -> Result<Reply> {
        let mine = std::mem::take(&mut self.clients[index].jms);
        let Some(connection) = mine.connection else { return DONE };
        if self.users_of(connection).is_empty() {
            return self.engine.close_connection(connection);
        }
        let shared = self.clients.iter().any(|other| other.jms.session == mine.session);
        let consumer = mine.consumer.filter(|_| self.clients[index].plan.consumer().is_some());
        self.clients[index].jms =
            Objects { connection: None, leaving: Some(connection), session: None, consumer: None, ..mine };
        match mine.session {
            Some(session) if !shared => self.engine.close_session(session),
            _ => consumer.map_or(DONE, |consumer| self.engine.close_consumer(consumer)),
        }
    }
}

pub(super) fn open_state(connection: ConnectionState) -> ClientState {
    match connection {
        ConnectionState::Connected(broker) => ClientState::Open(BrokerName::ALL[broker]),
        _ => ClientState::Reconnecting,
    }
}

/// A JMS object that a closed client no longer has.
pub(super) fn made<T>(object: Option<T>) -> Result<T> {
    object.ok_or_else(closed)
}

pub(super) fn closed() -> JmsError {
    ErrorKind::IllegalState.because("The Session is closed")
}
