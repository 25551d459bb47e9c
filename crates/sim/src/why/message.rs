//! Where a message is, and why.

use glassmq_core::view::{ConsumerView, InFlight, Obstacle, Pile, Snapshot};
use glassmq_core::{AckMode, ConsumerId, CopyCause, Destination, Envelope, Fate, Row, Subscriber};

use super::{Hindrance, Hold, Memory, Story, Why};
use crate::picture::{ChipKey, ClientState};
use crate::scene::Mode;
use crate::world::{Client, Handle, Lane, World, copy_of};
use crate::{Entry, Loss, Name, Outcome, Sim, Verb, What};

/// How deep into each place to look before looking through everything.
pub(super) const FIRST_LOOK: usize = 256;

impl ChipKey {
    /// For a message chosen from a log, a console or a row. Of a topic message, some subscriber's copy is explained.
    pub fn of(envelope: &Envelope) -> Self {
        Self { message: envelope.id().0, copy: copy_of(envelope, None), echo: 0 }
    }
}

impl Sim {
    /// `None` if there is no such message at the moment shown, or no trace of it is kept.
    pub fn explain_message(&self, key: ChipKey) -> Option<Story> {
        let world = &self.world;
        let told = with_causes(world, key.message);
        let journey: Vec<Entry> = told.iter().filter(|entry| entry.envelope().is_some()).cloned().collect();
        let (near, all) =
            (world.engine.snapshot(FIRST_LOOK), std::cell::LazyCell::new(|| world.engine.snapshot(usize::MAX)));
        let found = [Some(key.copy), None].into_iter().find_map(|copy| {
            let search = Search { world, message: key.message, copy };
            search.live(&near, key.echo).or_else(|| search.live(&all, key.echo)).or_else(|| search.elsewhere(&journey))
        })?;
        let copy = Search { world, message: key.message, copy: Some(copy_of(&found.envelope, found.lane)) };
        let own: Vec<&Entry> = journey.iter().filter(|entry| copy.concerns(entry)).collect();
        let dispatch = own.iter().rev().find_map(|entry| match entry.fate()? {
            Fate::Dispatched(_, reason) => Some((entry.client.clone()?, *reason)),
            _ => None,
        });
        let notes = super::notes::notes(world, &near, &found.envelope, &found.why, &own, &journey);
        let complete = matches!(journey.first().and_then(Entry::fate), Some(Fate::Sent(_) | Fate::Copied(..)));
        let is_step = |entry: &&Entry| match entry.envelope() {
            _ if copy.copy == Some(0) => true,
            Some(_) => copy.concerns(entry),
            None => entry.client.is_none() || own.iter().any(|it| it.client == entry.client),
        };
        let steps = told.iter().filter(is_step).cloned().collect();
        Some(Story { envelope: found.envelope, why: found.why, dispatch, notes, complete, journey: told, steps })
    }
}

/// The message's own entries, and between them the commits, rollbacks and faults that it went through.
fn with_causes(world: &World, message: u64) -> Vec<Entry> {
    let (mut journey, mut own_until) = (Vec::new(), 0);
    // The clients whose open transaction or application has it.
    let mut holders: Vec<&Name> = Vec::new();
    for entry in world.journal.log.iter() {
        let is_own = entry.envelope().is_some_and(|envelope| envelope.id().0 == message);
        let client = entry.client.as_ref();
        let is_cause = match &entry.what {
            What::Message(_, fate) if is_own => {
                holders.retain(|holder| client.is_some_and(|client| client != *holder));
                holders.extend(client.filter(|_| matches!(fate, Fate::HeldInTransaction(_) | Fate::Delivered(_))));
                false
            }
            What::Called(Verb::Commit | Verb::Rollback | Verb::Recover) | What::Client(ClientState::Crashed) => {
                client.is_some_and(|client| holders.contains(&client))
            }
            What::Broker(_, status) => own_until > 0 && !status.is_running(),
            _ => false,
        };
        if is_own || is_cause {
            journey.push(entry.clone());
        }
        if is_own {
            own_until = journey.len();
        }
    }
    journey.truncate(own_until);
    journey
}

struct Search<'a> {
    world: &'a World,
    message: u64,
    /// `None` for any.
    copy: Option<u32>,
}

struct Found {
    envelope: Envelope,
    lane: Option<Lane>,
    why: Why,
}

fn found(envelope: &Envelope, lane: Option<Lane>, why: Why) -> Option<Found> {
    Some(Found { envelope: envelope.clone(), lane, why })
}

impl Search<'_> {
    fn is(&self, envelope: &Envelope, lane: Option<Lane>) -> bool {
        envelope.id().0 == self.message && self.copy.is_none_or(|copy| copy == copy_of(envelope, lane))
    }

    fn among<'a>(&self, pile: &'a Pile, lane: Option<Lane>) -> Option<&'a Envelope> {
        pile.first.iter().find(|envelope| self.is(envelope, lane))
    }

    /// Whether an entry of the journey is about this copy, or about the message before it was copied.
    fn concerns(&self, entry: &Entry) -> bool {
        let lane = self.world.lane_in(entry);
        entry.envelope().is_some_and(|envelope| self.is(envelope, lane) || copy_of(envelope, lane) == 0)
    }

    /// After a lost connection a message can be both back in the broker and still with a client. The order is the
    /// picture's, so that an echo finds the place where it was drawn.
    fn live(&self, snapshot: &Snapshot, echo: u32) -> Option<Found> {
        let world = self.world;
        let listed = world.plan.clients.iter().filter_map(|plan| world.client(&plan.name));
        let clients = listed.chain(world.clients.iter().filter(|client| client.removed));
        let at_clients = clients.filter_map(|it| self.at_client(it, snapshot));
        let on_wire = snapshot.in_flight.iter().filter_map(|cargo| self.on_wire(cargo));
        self.in_broker(snapshot).into_iter().chain(at_clients).chain(on_wire).take(echo.max(1) as usize).last()
    }

    fn at_client(&self, client: &Client, snapshot: &Snapshot) -> Option<Found> {
        let (lane, name) = (Some(client.lane), || client.plan.name.clone());
        if let Some(hand) =
            client.hand.as_ref().filter(|it| it.outcome.is_none() && self.is(&it.delivery.envelope, lane))
        {
            return found(&hand.delivery.envelope, lane, Why::InHand { client: name(), until: hand.span.until });
        }
        let policy = client.plan.connection.options.redelivery;
        let mut views = self.world.consumer_views(client, snapshot).filter(|_| !client.plan.has_mode(Mode::Browser));
        views.find_map(|view| {
            if let Some(envelope) = self.among(&view.buffer, lane) {
                let hold = hold(self.world, client, view, snapshot);
                return found(envelope, lane, Why::Prefetched { client: name(), hold });
            }
            if let Some(envelope) = self.among(&view.unacknowledged, lane) {
                let (transacted, threw) = (client.plan.is_transacted(), client.undone.contains(&envelope.id()));
                return found(envelope, lane, Why::Unacknowledged { client: name(), transacted, threw });
            }
            let (retry, envelope) = view.retries.iter().find_map(|it| Some((it, self.among(&it.messages, lane)?)))?;
            let newest = retry.messages.first.last().unwrap_or(envelope);
            let failures_left = policy.max_redeliveries.map(|limit| limit.saturating_sub(newest.redeliveries) + 1);
            let (cause, due, blocking) = (retry.cause, retry.due, !policy.non_blocking);
            found(envelope, lane, Why::Retrying { client: name(), cause, due, blocking, failures_left })
        })
    }

    fn in_broker(&self, snapshot: &Snapshot) -> Option<Found> {
        let world = self.world;
        if let Some(envelope) = snapshot.destinations.iter().find_map(|view| self.among(&view.waiting, None)) {
            return found(envelope, None, self.waiting(envelope, snapshot));
        }
        for view in &snapshot.subscriptions {
            let lane = world.subscriber_lane(&view.subscriber);
            if let Some(envelope) = self.among(&view.waiting, lane) {
                let durable = if let Subscriber::Durable(it) = &view.subscriber { Some(it.clone()) } else { None };
                let (client, online) = (world.subscriber_name(&view.subscriber), view.consumer.is_some());
                return found(envelope, lane, Why::InSubscription { client, durable, online });
            }
        }
        if let Some((view, envelope)) =
            snapshot.transactions.iter().find_map(|it| Some((it, self.among(&it.sends, None)?)))
        {
            return found(envelope, None, Why::Uncommitted { client: world.name_of(Handle::Session(view.session))? });
        }
        if let Some(send) = snapshot.blocked.iter().find(|send| self.is(&send.envelope, None)) {
            let (client, memory) =
                (world.name_of(Handle::Producer(send.producer))?, memory(world, &send.envelope, snapshot));
            return found(&send.envelope, None, Why::Blocked { client, memory });
        }
        let (envelope, due) = snapshot.scheduled.first.iter().find(|(envelope, _)| self.is(envelope, None))?;
        found(envelope, None, Why::Scheduled { due: *due })
    }

    fn waiting(&self, envelope: &Envelope, snapshot: &Snapshot) -> Why {
        let queue = envelope.message.destination.clone();
        if snapshot.destinations.iter().any(|view| view.destination == queue && !view.rotation.is_empty()) {
            let obstacles = self.world.engine.obstacles(&queue, envelope.id()).into_iter();
            let hindrances = obstacles.filter_map(|(consumer, it)| hindrance(self.world, consumer, it)).collect();
            return Why::Waiting { queue, hindrances };
        }
        Why::NoConsumer { namesake: namesake_reader(self.world, &queue), queue }
    }

    fn on_wire(&self, cargo: &InFlight) -> Option<Found> {
        match cargo {
            InFlight::Send(producer, envelope) if self.is(envelope, None) => {
                found(envelope, None, Why::Sending { client: self.world.name_of(Handle::Producer(*producer))? })
            }
            InFlight::Dispatch(consumer, envelope) => {
                let owner =
                    self.world.owner(Handle::Consumer(*consumer)).filter(|it| self.is(envelope, Some(it.lane)))?;
                found(envelope, Some(owner.lane), Why::Dispatching { client: owner.name.clone() })
            }
            _ => None,
        }
    }

    /// For a message that is in none of the snapshot's places.
    fn elsewhere(&self, journey: &[Entry]) -> Option<Found> {
        let own =
            journey.iter().filter(|entry| entry.envelope().is_some_and(|it| self.is(it, self.world.lane_in(entry))));
        let is_work = |entry: &&Entry| matches!(entry.what, What::Worked(_, Outcome::Done | Outcome::DoneAgain));
        let times = own.clone().filter(is_work).count() as u32;
        let last = own.rev().find(|entry| is_decisive(entry));
        let ending = last.and_then(|entry| {
            let client = entry.client.clone();
            let why = match &entry.what {
                What::Lost(_, loss) => Why::Lost { loss: *loss, client },
                What::Message(_, Fate::Dropped { reason, .. }) => Why::Lost { loss: Loss::Dropped(*reason), client },

                What::Worked(..) if self.world.engine.master().is_none() && self.stored().is_some() => return None,
                What::Worked(..) if self.is_put_off(entry) => Why::AcknowledgementPutOff { client: client? },
                What::Worked(_, Outcome::Skipped) => Why::Skipped { client: client? },
                What::Worked(..) => Why::Done { client: client?, times: times.max(1) },
                _ => return None,
            };
            found(entry.envelope()?, self.world.lane_in(entry), why)
        });
        ending.or_else(|| self.between_places(last?, journey)).or_else(|| self.remembered())
    }

    fn between_places(&self, last: &Entry, journey: &[Entry]) -> Option<Found> {
        let copied =
            journey.iter().find_map(|it| if let Fate::Copied(_, cause) = it.fate()? { Some(*cause) } else { None });
        let why = match (last.fate(), copied) {
            (Some(Fate::Sent(_)), None) => Why::Sending { client: last.client.clone()? },
            _ if self.world.engine.master().is_none() => return None,
            (Some(Fate::Scheduled { .. }), _) => Why::Copied(CopyCause::Schedule),
            (Some(Fate::Sent(_) | Fate::Blocked(_) | Fate::HeldInTransaction(_)), Some(cause)) => Why::Copied(cause),
            (Some(Fate::Enqueued { .. }), Some(cause)) if self.copy == Some(0) => Why::Copied(cause),
            // A topic message goes on as its subscribers' copies.
            (Some(Fate::Enqueued { .. } | Fate::Recovered), _) if !last.envelope()?.message.destination.is_queue() => {
                return None;
            }
            (Some(Fate::Enqueued { .. } | Fate::Dispatched(..)), _) if last.tick == self.world.ticks => {
                Why::BeingStored
            }
            // In dups-ok mode a client can forget a message that it failed on, while the broker still waits.
            (Some(Fate::Dispatched(..)), _) if self.is_out(self.world.lane_in(last)) => {
                Why::Unacknowledged { client: last.client.clone()?, transacted: false, threw: true }
            }
            _ => return None,
        };
        found(last.envelope()?, self.world.lane_in(last), why)
    }

    fn is_put_off(&self, work: &Entry) -> bool {
        let client = work.client.as_ref().and_then(|name| self.world.client(name));
        let on_topic = work.envelope().is_some_and(|it| !it.message.destination.is_queue());
        on_topic && client.is_some_and(|it| it.plan.mode == AckMode::DupsOk && self.is_out(Some(it.lane)))
    }

    fn is_out(&self, lane: Option<Lane>) -> bool {
        let snapshot = self.world.engine.snapshot(usize::MAX);
        let queues = snapshot.destinations.iter().map(|view| &view.dispatched);
        let own = snapshot.subscriptions.iter().filter(|view| self.world.subscriber_lane(&view.subscriber) == lane);
        queues.chain(own.map(|view| &view.dispatched)).any(|pile| self.among(pile, lane).is_some())
    }

    fn stored(&self) -> Option<Envelope> {
        self.world.engine.rows().values().find_map(|row| match row {
            Row::Message(envelope) if envelope.id().0 == self.message => Some(envelope.clone()),
            Row::Job(job) if job.message.id.0 == self.message => Some(Envelope::new(job.message.clone())),
            _ => None,
        })
    }

    /// What is still known of a message that the log has forgotten, or that no broker has loaded.
    fn remembered(&self) -> Option<Found> {
        let world = self.world;
        if let Some(envelope) = world.engine.master().is_none().then(|| self.stored()).flatten() {
            return found(&envelope, None, Why::NoMaster);
        }
        if let Some(marker) = world.journal.markers.iter().rev().find(|marker| self.is(&marker.envelope, marker.lane)) {
            return found(
                &marker.envelope,
                marker.lane,
                Why::Lost { loss: marker.loss, client: marker.client.clone() },
            );
        }
        world.clients.iter().find_map(|client| {
            let lane = Some(client.lane);
            let (envelope, outcome) = client.done.iter().rev().find(|(envelope, _)| self.is(envelope, lane))?;
            let (client, times) = (client.plan.name.clone(), 1 + u32::from(*outcome == Outcome::DoneAgain));
            found(
                envelope,
                lane,
                if *outcome == Outcome::Skipped { Why::Skipped { client } } else { Why::Done { client, times } },
            )
        })
    }
}

/// A client may go on handling its copy of a message that the broker has already dropped, which changes nothing.
fn is_decisive(entry: &Entry) -> bool {
    use Fate::*;
    match &entry.what {
        // A topic's row outlives its acknowledgement.
        What::Message(envelope, Recovered) => envelope.message.destination.is_queue(),
        What::Message(_, fate) => !matches!(
            fate,
            Buffered(_) | Delivered(_) | Retrying { .. } | Unbuffered(_) | Acknowledged(_) | NotMatched(..)
        ),
        what => !matches!(what, What::Worked(_, Outcome::Failed(_))),
    }
}

pub(super) fn hold(world: &World, client: &Client, view: &ConsumerView, snapshot: &Snapshot) -> Hold {
    let blocking = !client.plan.connection.options.redelivery.non_blocking;
    let retry = view.retries.first().filter(|_| blocking).and_then(|it| Some((it.messages.first.first()?, it.due)));
    let in_listener = |other: &&Client| {
        other.jms.session == client.jms.session && other.hand.as_ref().is_some_and(|hand| hand.in_listener)
    };
    if view.closing {
        Hold::Lingering
    } else if !World::is_started(client, snapshot) {
        Hold::NotStarted
    } else if let Some((envelope, due)) = retry {
        Hold::BehindRetry { message: envelope.id().0, due }
    } else if let Some(hand) = &client.hand {
        Hold::Busy { message: hand.delivery.envelope.id().0 }
    } else if let Some(other) = world.clients.iter().find(in_listener) {
        Hold::SessionBusy { client: other.plan.name.clone() }
    } else if client.plan.has_mode(Mode::Receive) && client.receiving.is_none() {
        Hold::NotAsked
    } else {
        Hold::None
    }
}

pub(super) fn hindrance(world: &World, consumer: ConsumerId, obstacle: Obstacle) -> Option<Hindrance> {
    let owner = match obstacle {
        Obstacle::ExclusiveConsumer(owner) | Obstacle::GroupOwner(owner) => world.name_of(Handle::Consumer(owner)),
        _ => None,
    };
    Some(Hindrance { client: world.name_of(Handle::Consumer(consumer))?, obstacle, owner })
}

/// The limit with the least room left, of those that a blocked message is subject to.
pub(super) fn memory(world: &World, blocked: &Envelope, snapshot: &Snapshot) -> Memory {
    let broker = Memory { destination: None, used: snapshot.memory_used, limit: world.plan.config.memory_limit };
    let targets = snapshot.destinations.iter().filter(|view| blocked.message.destination.covers(&view.destination));
    let own = targets.filter_map(|view| {
        Some(Memory {
            destination: Some(view.destination.clone()),
            used: view.memory_used,
            limit: view.policy.memory_limit?,
        })
    });
    own.chain([broker.clone()]).min_by_key(|memory| memory.limit.saturating_sub(memory.used)).unwrap_or(broker)
}

/// A consumer of the topic that has this queue's name, or the other way round.
pub(super) fn namesake_reader(world: &World, destination: &Destination) -> Option<Name> {
    let mut consumers = world.plan.clients.iter().filter(|client| client.consumer().is_some());
    consumers.find(|client| are_namesakes(&client.destination, destination)).map(|client| client.name.clone())
}

pub(super) fn are_namesakes(one: &Destination, other: &Destination) -> bool {
    one.name() == other.name() && one.is_queue() != other.is_queue()
}
