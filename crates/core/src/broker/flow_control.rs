//! Producer flow control: at a memory limit, sends wait until consumers have made room.

use super::{Broker, reply};
use crate::wire::{Response, Sending};
use crate::world::World;
use crate::*;

#[derive(Clone)]
pub(super) struct BlockedSend {
    pub connection: ConnectionId,
    pub call: Option<CallId>,
    pub sending: Sending,
}

impl Broker {
    pub(super) fn send_or_block(&mut self, world: &mut World, send: BlockedSend) {
        let Sending { producer, message, .. } = &send.sending;
        let is_behind_another = self.blocked.iter().any(|blocked| blocked.sending.producer == *producer);
        if !is_behind_another && !self.is_full(&message.destination) {
            return self.admit(world, send);
        }
        world.trace_new(message, || Fate::Blocked(*producer));
        if send.call.is_none() {
            world.respond(send.connection, Response::Throttle(*producer));
        }
        self.blocked.push_back(send);
    }

    pub(super) fn admit_blocked(&mut self, world: &mut World) {
        let (mut index, mut still_blocked) = (0, Vec::new());
        while let Some(BlockedSend { sending, .. }) = self.blocked.get(index).filter(|_| !self.is_out_of_memory()) {
            if still_blocked.contains(&sending.producer) {
                index += 1;
            } else if self.is_full(&sending.message.destination) {
                still_blocked.push(sending.producer);
            } else if let Some(send) = self.blocked.remove(index) {
                self.admit(world, send);
            }
        }
    }

    /// Ends the wait of the matching sends: they are dropped for the given reason, or else taken over the limit.
    pub(super) fn end_blocked(
        &mut self,
        world: &mut World,
        matches: impl Fn(&BlockedSend) -> bool,
        drop: Option<DropReason>,
    ) {
        for send in std::mem::take(&mut self.blocked) {
            match drop {
                _ if !matches(&send) => self.blocked.push_back(send),
                None => self.admit(world, send),
                Some(reason) => {
                    world.trace_new(&send.sending.message, || Fate::dropped(reason));
                    let error = ErrorKind::Jms.because("The send was given up while it waited for room");
                    reply(world, send.connection, send.call, send.call.map_or(Ok(()), |_| Err(error)));
                }
            }
        }
    }

    fn admit(&mut self, world: &mut World, BlockedSend { connection, call, sending }: BlockedSend) {
        if let Some(session) = sending.transaction {
            self.begin(session, connection);
        }
        let result = self.route(world, sending.message, sending.transaction);
        if let (Err(error), Some(session)) = (&result, sending.transaction) {
            self.transactions[&session].failure.get_or_insert_with(|| error.clone());
        }
        reply(world, connection, call, result);
    }

    pub(super) fn is_full(&self, destination: &Destination) -> bool {
        let at_limit = |name: &Destination| {
            let account = self.books.accounts.get(name);
            account.is_some_and(|it| it.policy.memory_limit.is_some_and(|limit| it.memory_used >= limit.max(1)))
        };
        let any_at_limit = |part: &Destination| at_limit(part) || self.virtual_queues(part).iter().any(at_limit);
        self.is_out_of_memory()
            || if destination.is_composite() {
                destination.parts().iter().any(any_at_limit)
            } else {
                any_at_limit(destination)
            }
    }

    fn is_out_of_memory(&self) -> bool {
        self.books.memory_used >= self.config.memory_limit.max(1)
    }
}
