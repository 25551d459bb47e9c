//! The periodic sweep for expired messages. Everywhere else expiry is noticed by whatever touches the message.

use super::Broker;
use super::queue::Queue;
use crate::Destination;
use crate::world::World;

impl Broker {
    pub(super) fn sweep(&mut self, world: &mut World, destination: &Destination) {
        let Some(account) = self.books.accounts.get_mut(destination) else { return };
        account.sweep_pending = false;
        match self.queues.get_mut(destination) {
            Some(queue) => queue.sweep(world, &mut self.books, &mut self.subscriptions),
            None => self.sweep_topic(world, destination),
        }
    }

    /// Only the stored messages of offline subscriptions are swept.
    fn sweep_topic(&mut self, world: &mut World, name: &Destination) {
        let mut more_will_expire = false;
        for id in &self.topics[name].subscriptions {
            let Some(durable) = self.subscriptions[id].durable().filter(|durable| !durable.online) else { continue };
            let (mut index, now) = (0, world.now);
            for _ in 0..Queue::SWEEP_SIZE {
                let Some(line) = durable.feed(Some(name)).map(|feed| &mut feed.line) else { break };
                let Some(message) = line.get(index).map(|held| held.message()) else { break };
                more_will_expire |= message.expiration.is_some();
                match message.is_expired(now).then(|| line.remove(index)).flatten() {
                    Some(held) => durable.expire(world, &mut self.books, held),
                    None => index += 1,
                }
            }
        }
        if more_will_expire {
            self.books.request_sweep(world, name);
            self.request_cleanup(world);
        }
    }
}
