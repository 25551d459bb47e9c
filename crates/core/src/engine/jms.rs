//! The JMS API.

use super::Engine;
use crate::*;

impl Engine {
    pub fn create_connection(&mut self, options: ConnectionOptions) -> Result<ConnectionId> {
        let master = self.master();
        self.client.create_connection(&mut self.world, options, master)
    }

    pub fn set_client_id(&mut self, connection: ConnectionId, client_id: &str) -> Result<Reply> {
        self.client.set_client_id(&mut self.world, connection, client_id)
    }

    /// For the consumers made from now on.
    pub fn set_redelivery_policy(&mut self, connection: ConnectionId, policy: RedeliveryPolicy) {
        self.client.set_redelivery_policy(connection, policy);
    }

    pub fn start_connection(&mut self, connection: ConnectionId) -> Result<Reply> {
        self.client.start_connection(&mut self.world, connection)
    }

    pub fn stop_connection(&mut self, connection: ConnectionId) -> Result<()> {
        self.client.stop_connection(connection)
    }

    /// As in Java, it waits for the connection's running listeners to finish.
    pub fn close_connection(&mut self, connection: ConnectionId) -> Result<Reply> {
        Ok(self.client.close_connection(&mut self.world, connection))
    }

    pub fn create_session(&mut self, connection: ConnectionId, mode: AckMode) -> Result<Opening<SessionId>> {
        self.client.create_session(&mut self.world, connection, mode)
    }

    /// Fails as any method of a closed session does, such as `createTextMessage`.
    pub fn check_session(&mut self, session: SessionId) -> Result<()> {
        self.client.check_session(session)
    }

    pub fn close_session(&mut self, session: SessionId) -> Result<Reply> {
        Ok(self.client.close_session(&mut self.world, session))
    }

    /// Until it returns, the session hands over no message, and refuses to send, commit or roll back.
    pub fn commit(&mut self, session: SessionId) -> Result<Reply> {
        self.client.commit(&mut self.world, session)
    }

    pub fn rollback(&mut self, session: SessionId) -> Result<Reply> {
        self.client.rollback(&mut self.world, session)
    }

    pub fn recover(&mut self, session: SessionId) -> Result<()> {
        self.client.recover(&mut self.world, session)
    }

    pub fn unsubscribe(&mut self, session: SessionId, name: &str) -> Result<Reply> {
        self.client.unsubscribe(&mut self.world, session, name)
    }

    pub fn create_temporary_queue(&mut self, session: SessionId) -> Result<Opening<Destination>> {
        self.client.create_temporary(&mut self.world, session, DestinationKind::TemporaryQueue)
    }

    pub fn create_temporary_topic(&mut self, session: SessionId) -> Result<Opening<Destination>> {
        self.client.create_temporary(&mut self.world, session, DestinationKind::TemporaryTopic)
    }

    /// `delete()` on a temporary destination, by the connection that made it.
    pub fn delete_temporary(&mut self, destination: &Destination) -> Result<Reply> {
        self.client.delete_temporary(&mut self.world, destination)
    }

    pub fn create_producer(
        &mut self,
        session: SessionId,
        destination: Option<Destination>,
    ) -> Result<Opening<ProducerId>> {
        self.client.create_producer(&mut self.world, session, destination)
    }

    pub fn close_producer(&mut self, producer: ProducerId) -> Result<()> {
        self.client.close_producer(producer);
        Ok(())
    }

    /// The message gets the number that [`Engine::next_message_id`] gave just before.
    pub fn send(&mut self, producer: ProducerId, draft: Draft, options: &SendOptions) -> Result<Reply> {
        self.client.send(&mut self.world, producer, draft, options)
    }

    pub fn create_consumer(
        &mut self,
        session: SessionId,
        destination: Destination,
        options: &ConsumerOptions,
    ) -> Result<Opening<ConsumerId>> {
        self.client.create_consumer(&mut self.world, session, destination, options, false)
    }

    /// Read a browser with [`Engine::browse_next`], and close it with [`Engine::close_consumer`].
    pub fn create_browser(
        &mut self,
        session: SessionId,
        queue: Destination,
        selector: Option<&str>,
    ) -> Result<Opening<ConsumerId>> {
        // A browser is sent the whole queue, so its window never closes.
        let options =
            ConsumerOptions { selector: selector.map(Into::into), prefetch: Some(u32::MAX), ..Default::default() };
        self.client.create_consumer(&mut self.world, session, queue, &options, true)
    }

    /// `hasMoreElements` and `nextElement` in one. No message means the end.
    pub fn browse_next(&mut self, browser: ConsumerId) -> Result<Reply<Option<Delivery>>> {
        self.client.browse_next(&mut self.world, browser)
    }

    pub fn close_consumer(&mut self, consumer: ConsumerId) -> Result<Reply> {
        Ok(self.client.close_consumer(&mut self.world, consumer))
    }

    pub fn receive(&mut self, consumer: ConsumerId, wait: Wait) -> Result<Reply<Option<Delivery>>> {
        self.client.receive(&mut self.world, consumer, wait)
    }

    /// Gives up a blocked `receive`, as an interrupt does, with no notice. Tells whether it was still blocked.
    pub fn cancel_receive(&mut self, call: CallId) -> bool {
        self.client.cancel_receive(&mut self.world, call)
    }

    /// `setMessageListener`, with a listener or with null.
    pub fn set_listener(&mut self, consumer: ConsumerId, listening: bool) -> Result<()> {
        self.client.set_listener(consumer, listening)
    }

    /// Ends the listener call that [`Notice::OnMessage`] began.
    pub fn listener_finished(&mut self, session: SessionId, outcome: ListenerOutcome) {
        self.client.listener_finished(&mut self.world, session, outcome);
    }

    /// `acknowledge()` on a message.
    pub fn acknowledge(&mut self, delivery: &Delivery) -> Result<()> {
        self.client.acknowledge(&mut self.world, delivery)
    }
}
