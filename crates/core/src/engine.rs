//! The public face of the core: clients and brokers, wired together in memory.
#![allow(unused_variables)]

use crate::view::{BrokerStatus, ConnectionState, Obstacle, Snapshot, Stats};
use crate::*;

/// What a JMS call gives back when it does not fail at once.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub enum Reply<T = ()> {
    Now(T),
    /// In Java the calling thread would be blocked. A [`Notice::Returned`] with this id ends the call.
    Later(CallId),
}

/// A new object. It may be used once `reply` has come, and does not exist if that is an error.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Opening<T> {
    pub id: T,
    pub reply: Reply,
}

/// How long `receive` waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// `receiveNoWait`. With prefetch 0 it still asks the broker, so the reply comes later.
    No,
    For(Millis),
    Forever,
}

/// A message in the application's hands.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    pub envelope: Envelope,
    pub session: SessionId,
    pub consumer: ConsumerId,
    pub mode: AckMode,
}

/// Something that the application must act on.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// A blocked call is over. Only `receive` gives a message.
    Returned(CallId, Result<Option<Delivery>>),
    /// A listener is called. Its session calls no other until [`Engine::listener_finished`].
    OnMessage(Delivery),
    /// What an `ExceptionListener` would be told: the connection failed, or a call that had returned did.
    Exception(ConnectionId, JmsError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListenerOutcome {
    Returned,
    Threw,
}

/// Clients, brokers and their store. A call only changes its client and puts commands on the wire;
/// [`Engine::step`] does the rest. A clone is an independent copy that shares the messages.
#[derive(Clone)]
pub struct Engine {}

/// Driving.
impl Engine {
    /// An engine whose store is in memory, so every write is confirmed as it is made. Broker 0 is master.
    pub fn in_memory(config: BrokerConfig, now: Millis) -> Self {
        todo!()
    }
    /// An engine over stored rows. The caller stores what [`Engine::take_batch`] gives, and confirms it.
    pub fn over_store(config: BrokerConfig, rows: Rows, now: Millis) -> Self {
        todo!()
    }
    /// Numbers later messages from at least `next`. By itself the engine only avoids the numbers in its rows.
    pub fn number_messages_from(&mut self, next: MessageId) {
        todo!()
    }
    pub fn next_message_id(&self) -> MessageId {
        todo!()
    }
    pub fn now(&self) -> Millis {
        todo!()
    }
    /// Does one thing that takes no time: moves one command over the wire, lets one queue dispatch, calls one
    /// listener, or fires one timer that is due. Returns false if there was nothing to do.
    pub fn step(&mut self) -> bool {
        todo!()
    }
    /// Steps until nothing is left to do.
    pub fn settle(&mut self) {
        todo!()
    }
    pub fn next_notice(&mut self) -> Option<Notice> {
        todo!()
    }
    /// When the next timer is due. Housekeeping that would find nothing to do sets no timer.
    pub fn next_deadline(&self) -> Option<Millis> {
        todo!()
    }
    /// Moves the clock forward. Stop at each [`Engine::next_deadline`] and settle, for timers to fire on time.
    pub fn advance_to(&mut self, now: Millis) {
        todo!()
    }
    /// Events are recorded only while this is on.
    pub fn record_events(&mut self, on: bool) {
        todo!()
    }
    pub fn take_events(&mut self) -> Vec<Event> {
        todo!()
    }
}

/// The store.
impl Engine {
    /// Every change since the last batch. It never splits a transaction.
    pub fn take_batch(&mut self) -> Option<Batch> {
        todo!()
    }
    /// This batch and all before it are durable, so the replies and dispatches that waited for them may leave.
    pub fn confirm_batch(&mut self, number: u64) {
        todo!()
    }
    /// No unconfirmed batch was stored, or will be. The master shuts down.
    pub fn fail_batches(&mut self) {
        todo!()
    }
    /// The confirmed rows.
    pub fn rows(&self) -> &Rows {
        todo!()
    }
}

/// The JMS API.
impl Engine {
    pub fn create_connection(&mut self, options: ConnectionOptions) -> Result<ConnectionId> {
        todo!()
    }
    pub fn set_client_id(&mut self, connection: ConnectionId, client_id: &str) -> Result<Reply> {
        todo!()
    }
    pub fn start_connection(&mut self, connection: ConnectionId) -> Result<Reply> {
        todo!()
    }
    pub fn stop_connection(&mut self, connection: ConnectionId) -> Result<()> {
        todo!()
    }
    pub fn close_connection(&mut self, connection: ConnectionId) -> Result<Reply> {
        todo!()
    }
    pub fn create_session(&mut self, connection: ConnectionId, mode: AckMode) -> Result<Opening<SessionId>> {
        todo!()
    }
    pub fn close_session(&mut self, session: SessionId) -> Result<Reply> {
        todo!()
    }
    pub fn commit(&mut self, session: SessionId) -> Result<Reply> {
        todo!()
    }
    pub fn rollback(&mut self, session: SessionId) -> Result<Reply> {
        todo!()
    }
    pub fn recover(&mut self, session: SessionId) -> Result<()> {
        todo!()
    }
    pub fn unsubscribe(&mut self, session: SessionId, name: &str) -> Result<Reply> {
        todo!()
    }
    pub fn create_temporary_queue(&mut self, session: SessionId) -> Result<Opening<Destination>> {
        todo!()
    }
    pub fn create_temporary_topic(&mut self, session: SessionId) -> Result<Opening<Destination>> {
        todo!()
    }
    /// `delete()` on a temporary destination, by the connection that made it.
    pub fn delete_temporary(&mut self, destination: &Destination) -> Result<Reply> {
        todo!()
    }
    pub fn create_producer(
        &mut self,
        session: SessionId,
        destination: Option<Destination>,
    ) -> Result<Opening<ProducerId>> {
        todo!()
    }
    pub fn close_producer(&mut self, producer: ProducerId) -> Result<()> {
        todo!()
    }
    /// The message gets the number that [`Engine::next_message_id`] gave just before.
    pub fn send(&mut self, producer: ProducerId, draft: Draft, options: &SendOptions) -> Result<Reply> {
        todo!()
    }
    pub fn create_consumer(
        &mut self,
        session: SessionId,
        destination: Destination,
        options: &ConsumerOptions,
    ) -> Result<Opening<ConsumerId>> {
        todo!()
    }
    /// Read a browser with [`Engine::browse_next`], and close it with [`Engine::close_consumer`].
    pub fn create_browser(
        &mut self,
        session: SessionId,
        queue: Destination,
        selector: Option<&str>,
    ) -> Result<Opening<ConsumerId>> {
        todo!()
    }
    /// `hasMoreElements` and `nextElement` in one. No message means the end.
    pub fn browse_next(&mut self, browser: ConsumerId) -> Result<Reply<Option<Delivery>>> {
        todo!()
    }
    pub fn close_consumer(&mut self, consumer: ConsumerId) -> Result<Reply> {
        todo!()
    }
    pub fn receive(&mut self, consumer: ConsumerId, wait: Wait) -> Result<Reply<Option<Delivery>>> {
        todo!()
    }
    /// `setMessageListener`, with a listener or with null.
    pub fn set_listener(&mut self, consumer: ConsumerId, listening: bool) -> Result<()> {
        todo!()
    }
    /// Ends the listener call that [`Notice::OnMessage`] began.
    pub fn listener_finished(&mut self, session: SessionId, outcome: ListenerOutcome) {
        todo!()
    }
    /// `acknowledge()` on a message.
    pub fn acknowledge(&mut self, delivery: &Delivery) -> Result<()> {
        todo!()
    }
}

/// Administration and faults.
impl Engine {
    /// New policies apply to destinations made from now on, as do all after a restart; the rest applies at once.
    pub fn reconfigure(&mut self, config: BrokerConfig) {
        todo!()
    }
    pub fn create_destination(&mut self, destination: &Destination) -> Result<()> {
        todo!()
    }
    pub fn purge(&mut self, queue: &Destination) -> Result<()> {
        todo!()
    }
    /// As the web console's Delete, which ActiveMQ refuses while a consumer is on the destination.
    pub fn delete_destination(&mut self, destination: &Destination) -> Result<()> {
        todo!()
    }
    /// As the web console's Delete for an offline durable subscription.
    pub fn delete_durable(&mut self, durable: &DurableName) -> Result<()> {
        todo!()
    }
    /// It becomes master if the lock is free, and a standby otherwise.
    pub fn start_broker(&mut self, broker: BrokerIndex) {
        todo!()
    }
    /// An orderly stop: what the broker has accepted is still written.
    pub fn stop_broker(&mut self, broker: BrokerIndex) {
        todo!()
    }
    /// Changes that no batch has taken yet are lost, and so is all that is on the wire.
    pub fn kill_broker(&mut self, broker: BrokerIndex) {
        todo!()
    }
    /// The client's process dies, with no word to the broker. Its blocked calls never return.
    pub fn crash_connection(&mut self, connection: ConnectionId) {
        todo!()
    }
    /// The network drops the connection. Both ends live on, and a `failover:` client comes back.
    pub fn cut_connection(&mut self, connection: ConnectionId) {
        todo!()
    }
}

/// Looking.
impl Engine {
    pub fn master(&self) -> Option<BrokerIndex> {
        todo!()
    }
    pub fn broker_status(&self, broker: BrokerIndex) -> Option<BrokerStatus> {
        todo!()
    }
    pub fn connection_state(&self, connection: ConnectionId) -> ConnectionState {
        todo!()
    }
    /// `None` if the master has no such destination, or there is no master.
    pub fn stats(&self, destination: &Destination) -> Option<Stats> {
        todo!()
    }
    /// How many messages wait in the consumer's prefetch buffer, as ActiveMQ's `getMessageSize` counts.
    pub fn buffered(&self, consumer: ConsumerId) -> usize {
        todo!()
    }
    /// Where everything is, listing at most `limit` messages for each place. Its cost does not grow with a backlog.
    pub fn snapshot(&self, limit: usize) -> Snapshot {
        todo!()
    }
    /// What keeps a message that waits on a queue from each of the queue's consumers, by the rules of dispatch itself.
    pub fn obstacles(&self, queue: &Destination, message: MessageId) -> Vec<(ConsumerId, Obstacle)> {
        todo!()
    }
}
