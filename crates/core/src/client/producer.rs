use std::num::NonZero;
use std::rc::Rc;

use super::{Client, Purpose, closed};
use crate::wire::{Command, Sending};
use crate::world::World;
use crate::*;

#[derive(Clone)]
pub(super) struct Producer {
    pub session: SessionId,
    pub destination: Option<Destination>,
    /// Flow control holds one of its sends.
    pub throttled: bool,
}

impl Client {
    pub fn create_producer(
        &mut self,
        world: &mut World,
        session: SessionId,
        destination: Option<Destination>,
    ) -> Result<Opening<ProducerId>> {
        let connection = self.session(session)?.connection;
        let id = ProducerId(self.new_object());
        let command = destination.clone().map_or(Command::Ping, Command::AddProducer);
        self.producers.insert(id, Producer { session, destination, throttled: false });
        Ok(Opening { id, reply: self.ask(world, connection, command, Purpose::Producer(id)) })
    }

    pub fn close_producer(&mut self, id: ProducerId) {
        self.producers.remove(&id);
    }

    pub fn send(&mut self, world: &mut World, id: ProducerId, content: Draft, options: &SendOptions) -> Result<Reply> {
        let producer = self.producers.get(&id).ok_or_else(|| closed("producer"))?;
        let destination = producer.destination_for(options)?;
        let (session, throttled) = (producer.session, producer.throttled);
        let connection = self.sessions[&session].connection;
        self.check_not_deleted(connection, &destination)?;
        let transacted = self.begin_sending(session)?;

        let message = Rc::new(Message {
            id: world.number_message(),
            content,
            destination,
            original_destination: None,
            persistent: options.persistent,
            priority: options.priority.clamp(0, 9) as u8,
            timestamp: world.now,
            expiration: NonZero::new(options.time_to_live).map(|time| time.saturating_add(world.now)),
            origin: Some(connection),
        });
        world.trace_new(&message, || Fate::Sent(id));
        let sending = Sending { producer: id, message, transaction: transacted.then_some(session) };
        if transacted {
            self.remember_for_failover(session, &sending);
        }
        // Only a persistent send outside a transaction needs a receipt; any other blocks only if it cannot leave.
        if (options.persistent && !transacted) || throttled || !self.is_connected(connection) {
            return Ok(self.ask(world, connection, Command::Send(sending), Purpose::Send(id)));
        }
        self.tell(world, connection, Command::Send(sending));
        Ok(Reply::Now(()))
    }

    pub(super) fn throttle(&mut self, id: ProducerId, throttled: bool) {
        if let Some(producer) = self.producers.get_mut(&id) {
            producer.throttled = throttled;
        }
    }
}

impl Producer {
    fn destination_for(&self, options: &SendOptions) -> Result<Destination> {
        match (&self.destination, &options.to) {
            (Some(own), Some(other)) if own != other => {
                Err(ErrorKind::UnsupportedOperation.because(format!("This producer can only send to {own}")))
            }
            (Some(destination), _) | (None, Some(destination)) => Ok(destination.clone()),
            (None, None) => Err(ErrorKind::UnsupportedOperation.because("The send must name a destination")),
        }
    }
}
