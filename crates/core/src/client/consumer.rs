//! The life of a consumer, from its creation to its close.

use std::collections::VecDeque;
use std::rc::Rc;

use super::acknowledging::LazyAck;
use super::receiving::Receiver;
use super::redelivery::PendingRetry;
use super::transaction::Participant;
use super::{Client, Purpose, closed};
use crate::collections::{Audit, Lanes, SortedMap};
use crate::selector::Selector;
use crate::wire::{Command, ConsumerInfo, LastDelivered, Parcel};
use crate::world::World;
use crate::*;

#[derive(Clone)]
pub(super) struct Consumer {
    pub info: Rc<ConsumerInfo>,
    pub mode: AckMode,
    pub redelivery: RedeliveryPolicy,
    /// Its messages may be handed over out of order, so a transaction acknowledges each one, not a range.
    pub acks_singly: bool,
    /// The prefetch buffer.
    pub buffer: Lanes<Arrival>,
    /// False while its connection is stopped, and while it waits out a redelivery delay.
    pub running: bool,
    pub has_listener: bool,
    pub receivers: VecDeque<Receiver>,
    /// Whether its last pull was one that waits.
    pub last_pull: Option<bool>,
    /// Handed over and not acknowledged, oldest first.
    pub delivered: VecDeque<Parcel>,
    pub last_delivered: LastDelivered,
    pub lazy_ack: LazyAck,
    pub retries: Vec<PendingRetry>,
    pub last_delay: Millis,
    /// With failover, the topic messages that it has been given.
    pub audit: Audit,
    /// What its transaction had received before a failover, and whether the new broker has sent each again.
    pub in_doubt: SortedMap<MessageId, (Envelope, bool)>,
    pub browse_ended: bool,
    /// Closed, and only kept until its session's transaction has been rolled back.
    pub disposed: bool,
}

/// A dispatch from the broker. One with no parcel says that there is nothing, or nothing more.
#[derive(Clone)]
pub(super) struct Arrival {
    pub parcel: Option<Parcel>,
    /// It has been checked for being a duplicate.
    pub audited: bool,
}

impl Arrival {
    pub fn audited(parcel: Parcel) -> Self {
        Self { parcel: Some(parcel), audited: true }
    }

    pub fn envelope(&self) -> Option<&Envelope> {
        self.parcel.as_ref().map(|parcel| &parcel.envelope)
    }

    pub fn priority(&self) -> u8 {
        self.envelope().map_or(0, |envelope| envelope.message.priority)
    }
}

impl Client {
    pub fn create_consumer(
        &mut self,
        world: &mut World,
        session: SessionId,
        destination: Destination,
        options: &ConsumerOptions,
        browser: bool,
    ) -> Result<Opening<ConsumerId>> {
        let owner = self.session(session)?;
        let (connection, mode, running) = (owner.connection, owner.mode, owner.running);
        self.check_subscribable(connection, &destination, options, browser)?;
        let selector = Selector::parse_optional(options.selector.as_deref().unwrap_or_default())?.map(Rc::new);

        let id = ConsumerId(self.new_object());
        let settings = &self.connections[&connection].options;
        let default_prefetch = match (destination.is_queue(), &options.durable, mode) {
            (true, ..) | (_, Some(_), AckMode::Auto) => 1000,
            (_, Some(_), _) => 100,
            _ => 32_767,
        };
        let info = Rc::new(ConsumerInfo {
            id,
            session,
            connection,
            destination,
            selector,
            durable: options.durable.clone(),
            prefetch: options.prefetch.or(settings.prefetch).unwrap_or(default_prefetch),
            priority: options.priority,
            no_local: options.no_local,
            exclusive: options.exclusive,
            retroactive: options.retroactive,
            browser,
        });
        let consumer = Consumer {
            info: info.clone(),
            mode,
            redelivery: settings.redelivery,
            acks_singly: settings.redelivery.non_blocking || settings.client_priority,
            buffer: Lanes::new(settings.client_priority),
            running,
            has_listener: false,
            receivers: VecDeque::new(),
            last_pull: None,
            delivered: VecDeque::new(),
            last_delivered: LastDelivered::Nothing,
            lazy_ack: LazyAck::default(),
            retries: Vec::new(),
            last_delay: 0,
            audit: Audit::default(),
            in_doubt: SortedMap::default(),
            browse_ended: false,
            disposed: false,
        };
        self.consumers.insert(id, consumer);
        self.sessions[&session].consumers.push(id);
        Ok(Opening { id, reply: self.ask(world, connection, Command::AddConsumer(info), Purpose::Nothing) })
    }

    fn check_subscribable(
        &self,
        connection: ConnectionId,
        destination: &Destination,
        options: &ConsumerOptions,
        browser: bool,
    ) -> Result<()> {
        if browser && !destination.is_queue() {
            return Err(ErrorKind::InvalidDestination.because("Only a queue can be browsed"));
        }
        if options.durable.is_some() && destination.is_queue() {
            return Err(ErrorKind::InvalidDestination.because("A durable subscription needs a topic"));
        }
        if options.durable.is_some() && self.connections[&connection].client_id.is_none() {
            return Err(ErrorKind::Jms.because("A durable subscription needs a client id on its connection"));
        }
        if destination.is_temporary() && destination.owner() != Some(connection) {
            return Err(ErrorKind::InvalidDestination.because(format!("{destination} belongs to another connection")));
        }
        self.check_not_deleted(connection, destination)
    }

    pub fn close_consumer(&mut self, world: &mut World, id: ConsumerId) -> Reply {
        let Some(consumer) = self.consumers.get(&id) else { return Reply::Now(()) };
        let (session, browser) = (consumer.info.session, consumer.info.browser);
        let has_received = !consumer.delivered.is_empty();
        match &mut self.sessions[&session].transaction {
            // ActiveMQ's browser commits its session when it is done, whatever else that session had begun.
            Some(transaction) if browser && !transaction.committing => {
                let call = self.new_call();
                self.commit_and_close(world, call, id);
                return Reply::Later(call);
            }
            Some(transaction) if has_received => transaction.participants.push(Participant::Closing(id)),
            _ => self.remove_consumer(world, id),
        }
        Reply::Now(())
    }

    pub(super) fn remove_consumer(&mut self, world: &mut World, id: ConsumerId) {
        let Some(consumer) = self.consumers.get(&id) else { return };
        let (connection, last) = (consumer.info.connection, consumer.last_delivered);
        self.discard_consumer(world, id, None);
        self.tell(world, connection, Command::RemoveConsumer(id, last));
    }

    pub(super) fn discard_consumer(&mut self, world: &mut World, id: ConsumerId, failure: Option<&JmsError>) {
        let Some(session) = self.consumers.get(&id).map(|consumer| consumer.info.session) else { return };
        self.dispose_consumer(world, id, failure);
        self.forget_consumer(world, id);
        let session = &mut self.sessions[&session];
        session.consumers.retain(|&other| other != id);
        session.inbox.extract(|(consumer, _)| *consumer == id);
    }

    /// Settles what a closing consumer owes, and ends its blocked receives.
    pub(super) fn dispose_consumer(&mut self, world: &mut World, id: ConsumerId, failure: Option<&JmsError>) {
        self.flush_acks(world, id);
        let consumer = &mut self.consumers[&id];
        consumer.disposed = true;
        let mut unseen: Vec<_> = consumer.buffer.take_all().into_iter().filter_map(|it| it.parcel).collect();
        if consumer.mode != AckMode::Transacted {
            unseen.extend(consumer.delivered.drain(..));
        }
        let doubted = std::mem::take(&mut consumer.in_doubt);
        for envelope in unseen.iter().map(|parcel| &parcel.envelope).chain(doubted.values().map(|(it, _)| it)) {
            self.expect_again(id, envelope);
        }
        while !self.consumers[&id].receivers.is_empty() {
            self.answer_receiver(world, id, failure.cloned().map_or(Ok(None), Err));
        }
    }

    pub(super) fn forget_consumer(&mut self, world: &mut World, id: ConsumerId) {
        let Some(consumer) = self.consumers.remove(&id) else { return };
        let timeouts = consumer.receivers.iter().filter_map(|receiver| receiver.timeout);
        for timer in consumer.retries.iter().map(|retry| retry.timer).chain(timeouts) {
            world.timers.remove(&timer);
        }
    }

    pub(super) fn consumer(&mut self, id: ConsumerId) -> Result<&mut Consumer> {
        self.consumers.get_mut(&id).ok_or_else(|| closed("consumer"))
    }
}
