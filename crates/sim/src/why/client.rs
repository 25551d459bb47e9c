//! Why a consumer is idle, or a producer blocked.

use glassmq_core::view::{DestinationView, Snapshot};
use glassmq_core::{Destination, DispatchReason, Fate};

use super::message::{FIRST_LOOK, are_namesakes, hindrance, hold, memory};
use super::{Hold, Reason};
use crate::picture::ClientState;
use crate::scene::Mode;
use crate::world::{Client, Handle, World};
use crate::{Sim, What};

impl Sim {
    /// The reasons, the most telling first. It is empty only if there is no such client.
    pub fn explain_client(&self, name: &str) -> Vec<Reason> {
        let Some(client) = self.world.client(name) else { return Vec::new() };
        if !matches!(client.state, ClientState::Open(_)) {
            return vec![Reason::NotOpen(client.state.clone())];
        }
        let inquiry = Inquiry { world: &self.world, client, snapshot: self.world.engine.snapshot(FIRST_LOOK) };
        let mut reasons = inquiry.as_sender();
        if client.plan.consumer().is_some() && !client.plan.has_mode(Mode::Browser) {
            reasons.extend(inquiry.in_client());
            for queue in inquiry
                .snapshot
                .destinations
                .iter()
                .filter(|it| it.destination.is_queue() && inquiry.reads(&it.destination))
            {
                reasons.extend(inquiry.on_queue(queue));
            }
            reasons.extend(inquiry.in_the_log());
            reasons.extend(inquiry.upstream());
            if reasons.is_empty() {
                reasons.push(Reason::NoMessages);
            }
        } else if client.work_call.is_none() {
            reasons.push(client.timer.map_or(Reason::NotAsked, |(due, _)| Reason::NextSend { due }));
        } else if reasons.is_empty() {
            reasons.push(Reason::Calling);
        }
        reasons
    }
}

struct Inquiry<'a> {
    world: &'a World,
    client: &'a Client,
    snapshot: Snapshot,
}

impl Inquiry<'_> {
    fn reads(&self, destination: &Destination) -> bool {
        destination.parts().iter().any(|part| self.client.plan.destination.covers(part))
    }

    fn as_sender(&self) -> Vec<Reason> {
        let (jms, snapshot) = (&self.client.jms, &self.snapshot);
        let blocked = snapshot.blocked.iter().find(|send| Some(send.producer) == jms.producer);
        let open = snapshot.transactions.iter().find(|it| Some(it.session) == jms.session && it.sends.len > 0);
        let blocked = blocked.map(|send| Reason::FlowControl(memory(self.world, &send.envelope, snapshot)));
        let open = open.map(|it| Reason::Uncommitted { client: self.client.plan.name.clone(), count: it.sends.len });
        blocked.into_iter().chain(open).collect()
    }

    fn in_client(&self) -> Vec<Reason> {
        let Some(view) = self.world.consumer_views(self.client, &self.snapshot).next() else { return Vec::new() };
        let mut reasons = Vec::new();
        let hold = hold(self.world, self.client, view, &self.snapshot);
        if hold != Hold::None || view.buffer.len > 0 {
            reasons.push(Reason::Held { hold, buffered: view.buffer.len });
        }
        let (held, prefetch) = (view.buffer.len + view.unacknowledged.len, view.prefetch);
        if prefetch > 0 && held > prefetch as usize && view.unacknowledged.len > usize::from(self.client.hand.is_some())
        {
            reasons.push(Reason::BeyondPrefetch { held, prefetch });
        }
        reasons
    }

    fn on_queue(&self, queue: &DestinationView) -> Vec<Reason> {
        let (world, me) = (self.world, self.client.jms.consumer);
        let hindered = |envelope: &glassmq_core::Envelope| {
            let mut obstacles = world.engine.obstacles(&queue.destination, envelope.id()).into_iter();
            let (consumer, obstacle) = obstacles.find(|(consumer, _)| Some(*consumer) == me)?;
            Some(Reason::Hindered { message: envelope.id().0, hindrance: hindrance(world, consumer, obstacle)? })
        };
        // A message that it wants says more than the one at the head.
        let selector = self.client.plan.consumer().and_then(|consumer| consumer.selector.as_ref());
        let wanted = selector.and_then(|selector| {
            let mut all = world.engine.snapshot(usize::MAX).destinations.into_iter();
            all.find(|it| it.destination == queue.destination)?
                .waiting
                .first
                .into_iter()
                .find(|it| selector.matches(it))
        });
        let mut reasons: Vec<_> =
            wanted.as_ref().or(queue.waiting.first.first()).and_then(hindered).into_iter().collect();
        for other in world.clients.iter().filter(|other| other.key != self.client.key) {
            for view in world.consumer_views(other, &self.snapshot).filter(|view| queue.rotation.contains(&view.id)) {
                let count = view.buffer.len + view.retries.iter().map(|retry| retry.messages.len).sum::<usize>();
                let hold = hold(world, other, view, &self.snapshot);
                reasons.extend((count > 0).then(|| Reason::PrefetchedBy {
                    client: other.plan.name.clone(),
                    count,
                    hold,
                }));
            }
        }
        reasons
    }

    /// What has passed it by since it last got a message.
    fn in_the_log(&self) -> Vec<Reason> {
        let name = Some(&self.client.plan.name);
        let (mut passed, mut subscribed, mut missed) = (None, true, Vec::new());
        for entry in self.world.journal.log.iter().rev() {
            let is_mine = entry.client.as_ref() == name;
            let (envelope, fate) = match &entry.what {
                What::Subscribed(_) | What::Unsubscribed if is_mine => {
                    subscribed = entry.what == What::Unsubscribed;
                    continue;
                }
                What::Message(envelope, fate) if self.client.plan.destination.covers(&envelope.message.destination) => {
                    (envelope, fate)
                }
                _ => continue,
            };
            let message = envelope.id().0;
            match fate {
                Fate::Matched(_) | Fate::Dispatched(..) if is_mine => {
                    missed.retain(|missed| *missed != message);
                    break;
                }
                Fate::NotMatched(_, mismatch) if is_mine => {
                    passed.get_or_insert(Reason::NotMatched { message, mismatch: *mismatch });
                }
                Fate::Dispatched(_, reason) if subscribed && passed.is_none() && is_a_preference(*reason) => {
                    passed =
                        entry.client.clone().map(|client| Reason::OtherChosen { client, message, reason: *reason });
                }
                Fate::Enqueued { .. } if !subscribed && !envelope.message.destination.is_queue() => {
                    missed.push(message)
                }
                _ => {}
            }
        }
        let late = (!missed.is_empty()).then_some(Reason::SubscribedTooLate { missed: missed.len() });
        passed.into_iter().chain(late).collect()
    }

    /// What has not reached its destination.
    fn upstream(&self) -> Vec<Reason> {
        let others = self.snapshot.transactions.iter().filter(|it| Some(it.session) != self.client.jms.session);
        let for_it = others.filter(|it| it.sends.first.iter().any(|send| self.reads(&send.message.destination)));
        let uncommitted = for_it.filter_map(|it| {
            Some(Reason::Uncommitted { client: self.world.name_of(Handle::Session(it.session))?, count: it.sends.len })
        });
        let scheduled = self.snapshot.scheduled.first.iter().find(|(it, _)| self.reads(&it.message.destination));
        let mut producers = self.world.plan.clients.iter().filter(|client| client.producer().is_some());
        let namesake = producers.find(|producer| are_namesakes(&producer.destination, &self.client.plan.destination));
        let namesake =
            namesake.map(|it| Reason::Namesake { producer: it.name.clone(), destination: it.destination.clone() });
        uncommitted.chain(scheduled.map(|(_, due)| Reason::Scheduled { due: *due })).chain(namesake).collect()
    }
}

fn is_a_preference(reason: DispatchReason) -> bool {
    !matches!(reason, DispatchReason::OnlyConsumer | DispatchReason::ItsTurn | DispatchReason::Subscribed)
}
