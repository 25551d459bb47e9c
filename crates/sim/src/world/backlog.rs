//! How much is about to move, for a player that sets its pace by it.

use glassmq_core::view::ConsumerView;

use super::{Client, World};
use crate::picture::ClientState;
use crate::scene::Mode;

impl World {
    /// What producers have yet to send, what is on the wire, and what consumers that take no time have yet to do.
    pub fn backlog(&self) -> u64 {
        if self.settled {
            return 0;
        }
        let snapshot = self.engine.snapshot(0);
        let queues = snapshot.destinations.iter().map(|it| (&it.rotation[..], &it.waiting, &it.dispatched));
        let topics = snapshot.subscriptions.iter().map(|it| (it.consumer.as_slice(), &it.waiting, &it.dispatched));
        let held = |view: &ConsumerView| {
            view.buffer.len + view.unacknowledged.len + view.retries.iter().map(|it| it.messages.len).sum::<usize>()
        };
        let is_eager = |view: &&ConsumerView| {
            let client = self.clients.iter().find(|client| client.jms.consumer == Some(view.id));
            let plan = client.filter(|client| Self::is_started(client, &snapshot)).and_then(|it| it.plan.consumer());
            view.retries.is_empty() && plan.is_some_and(|it| it.processing_time == 0 && it.mode != Mode::Receive)
        };
        let eager: Vec<_> = snapshot.consumers.iter().filter(is_eager).collect();
        let (mut moving, mut out) = (eager.iter().map(|view| view.buffer.len).sum::<usize>(), 0);
        for (consumers, waiting, dispatched) in queues.chain(topics) {
            out += dispatched.len;
            moving += if eager.iter().any(|view| consumers.contains(&view.id)) { waiting.len } else { 0 };
        }
        let on_the_wire = out.saturating_sub(snapshot.consumers.iter().map(held).sum());
        let is_stuck = |client: &&Client| {
            client.state == ClientState::Reconnecting
                || snapshot.blocked.iter().any(|send| Some(send.producer) == client.jms.producer)
        };
        let unsent: u64 = self.clients.iter().filter(|client| !is_stuck(client)).map(Client::unsent).sum();
        unsent + (moving + on_the_wire + self.follow_ups.len()) as u64
    }
}
