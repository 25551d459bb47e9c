//! A master broker. It lives from taking the store's lock until it stops; the next one knows only the rows.

mod acks;
mod books;
mod connections;
mod cursor;
mod dead_letters;
mod destinations;
mod durable;
mod expiry;
mod flow_control;
mod groups;
mod progress;
mod queue;
mod recovery;
mod routing;
mod scheduler;
mod subscription;
mod topic;
mod transaction;
mod view;

use std::collections::VecDeque;
use std::rc::Rc;

use books::Books;
use flow_control::BlockedSend;
use queue::Queue;
use subscription::{Subscription, SubscriptionId};
use topic::Topic;
use transaction::Transaction;

use crate::collections::{Audit, SortedMap};
use crate::wire::{Command, Parcel, Request, Response};
use crate::world::{BrokerTimer, World};
use crate::*;

type Subscriptions = SortedMap<SubscriptionId, Subscription>;

#[derive(Clone, Default)]
pub(crate) struct Broker {
    config: BrokerConfig,
    started: Millis,
    /// Each connection's client id, if it chose one.
    connections: SortedMap<ConnectionId, Option<Rc<str>>>,
    consumers: SortedMap<ConsumerId, SubscriptionId>,
    subscriptions: Subscriptions,
    queues: SortedMap<Destination, Queue>,
    topics: SortedMap<Destination, Topic>,
    transactions: SortedMap<SessionId, Transaction>,
    blocked: VecDeque<BlockedSend>,
    /// The messages that each policy entry, or the default, has been asked to dead-letter.
    dead_letter_audits: SortedMap<Option<Destination>, Audit>,
    scheduled: Audit,
    job_count: usize,
    cleanup_pending: bool,
    books: Books,
}

/// A message that a destination holds.
#[derive(Clone)]
struct Held {
    envelope: Envelope,
    /// Counts arrivals at the broker, across all destinations.
    sequence: u64,
    row: Option<RowId>,
}

impl Held {
    /// A message read from the store takes its row's id for its sequence.
    fn from_row(row: RowId, envelope: Envelope) -> Self {
        Self { envelope, sequence: row.0, row: Some(row) }
    }

    fn message(&self) -> &Message {
        &self.envelope.message
    }

    fn destination(&self) -> &Destination {
        &self.envelope.message.destination
    }

    fn parcel(&self) -> Parcel {
        Parcel {
            envelope: self.envelope.clone(),
            sequence: self.sequence,
            redeliveries_at_dispatch: self.envelope.redeliveries,
        }
    }
}

impl Broker {
    pub fn handle(&mut self, world: &mut World, request: Request) {
        let Request { connection, call, command } = request;
        let result = match command {
            Command::Connect { client_id } => self.connect(world, connection, client_id),
            Command::Disconnect(last) => {
                self.disconnect(world, connection, last);
                Ok(())
            }
            _ if !self.connections.contains(&connection) => {
                Err(ErrorKind::IllegalState.because("The broker has not accepted this connection"))
            }
            Command::Send(sending) => {
                self.send_or_block(world, BlockedSend { connection, call, sending });
                return self.tidy(world);
            }
            command => self.obey(world, connection, command),
        };
        self.tidy(world);
        reply(world, connection, call, result);
    }

    fn obey(&mut self, world: &mut World, connection: ConnectionId, command: Command) -> Result<()> {
        match command {
            Command::Connect { .. } | Command::Disconnect(_) | Command::Send(_) | Command::Ping => {}
            Command::AddProducer(destination) => return self.create(world, &destination),
            Command::AddConsumer(info) => return self.add_consumer(world, info),
            Command::RemoveConsumer(consumer, last) => self.remove_consumer(world, consumer, last),
            Command::RemoveSession(session, last) => self.remove_session(world, session, last),
            Command::AddTemporary(destination) => self.open(world, &destination),
            Command::RemoveTemporary(destination) => self.remove_destination(world, &destination),
            Command::Unsubscribe(name) => return self.unsubscribe(world, connection, name),
            Command::Ack(ack) => return self.acknowledge(world, connection, ack),
            Command::Pull { consumer, wait } => self.pull(world, consumer, wait),
            Command::Commit(session) => return self.commit(world, session),
            Command::Rollback(session, cause) => self.rollback(world, session, cause),
        }
        Ok(())
    }

    /// Lets one queue that was woken make one round of dispatch.
    pub fn step(&mut self, world: &mut World) -> bool {
        let Some(destination) = self.books.awake.pop_front() else { return false };
        self.run_queue(world, &destination);
        self.tidy(world);
        true
    }

    pub fn fire(&mut self, world: &mut World, timer: BrokerTimer) {
        match timer {
            BrokerTimer::ExpirySweep(destination) => self.sweep(world, &destination),
            BrokerTimer::TopicCleanup => self.clean_up_topics(world),
            BrokerTimer::Job(row, job) => self.fire_job(world, row, &job),
        }
        self.tidy(world);
    }

    pub fn reconfigure(&mut self, world: &mut World, config: BrokerConfig) {
        let scheduler_began = config.scheduler && !self.config.scheduler;
        self.config = config;
        if scheduler_began {
            self.resume_jobs(world);
        }
        self.books.freed_memory = true;
        self.tidy(world);
    }

    /// Finishes what a step set in motion, so that no batch of the store holds half of it.
    fn tidy(&mut self, world: &mut World) {
        loop {
            if let Some((envelope, cause)) = self.books.dying.pop_front() {
                self.dead_letter(world, envelope, cause);
            } else if std::mem::take(&mut self.books.freed_memory) && !self.blocked.is_empty() {
                self.admit_blocked(world);
            } else {
                return;
            }
        }
    }
}

fn reply(world: &mut World, connection: ConnectionId, call: Option<CallId>, result: Result<()>) {
    match (call, result) {
        (Some(call), result) => world.respond(connection, Response::Receipt(call, result)),
        (None, Err(error)) => world.respond(connection, Response::Error(error)),
        (None, Ok(())) => {}
    }
}
