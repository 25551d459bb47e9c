//! Makes the picture from the engine's snapshot.

mod chips;

use glassmq_core::view::{BrokerStatus, ConsumerView, DestinationView, InFlight, Snapshot, SubscriptionView};
use glassmq_core::{ConsumerId, Destination, MessageId, Subscriber};

use chips::Easel;
pub(crate) use chips::{copy_of, dead_letter_cause};

use super::{Client, Handle, World};
use crate::picture::*;
use crate::scene::Mode;
use crate::{BrokerName, Outcome, Verb};

const CLIENT_VERBS: [Verb; 19] = {
    use Verb::*;
    [
        Send,
        StartRate,
        StopRate,
        Receive,
        Browse,
        Acknowledge,
        Recover,
        Commit,
        Rollback,
        Start,
        Stop,
        Close,
        Reconnect,
        Unsubscribe,
        Crash,
        CrashBeforeWork,
        CrashBeforeAck,
        CancelCrash,
        Cut,
    ]
};

impl World {
    pub fn picture(&self, limit: usize) -> Picture {
        // One more, in case the message in hand is taken from a pile.
        let snapshot = self.engine.snapshot(limit.saturating_add(1));
        let easel = &mut Easel::new(limit);
        let clients = || self.plan.clients.iter().filter_map(|plan| self.client(&plan.name));
        let (producers, consumers): (Vec<_>, Vec<_>) = clients().partition(|client| client.plan.producer().is_some());
        // The places where messages really are come first, and so get the keys without an echo.
        let mut picture = Picture {
            now: self.now(),
            destinations: self.destination_cards(&snapshot, easel),
            subscriptions: snapshot.subscriptions.iter().map(|view| self.subscription_card(view, easel)).collect(),
            transactions: self.transaction_cards(&snapshot, easel),
            scheduled: easel.noted(
                snapshot.scheduled.len,
                snapshot.scheduled.first.iter().map(|(envelope, due)| (envelope, None, ChipNote::Due(*due))),
            ),
            consumers: consumers.iter().map(|client| self.consumer_card(client, &snapshot, easel)).collect(),
            producers: producers.iter().map(|client| self.producer_card(client, &snapshot, easel)).collect(),
            wire: snapshot
                .in_flight
                .iter()
                .chain(&self.waiting_sends())
                .filter_map(|cargo| self.on_wire(cargo, easel))
                .collect(),
            dropped: Chips::default(),
            brokers: self
                .plan
                .brokers()
                .iter()
                .zip(&snapshot.brokers)
                .map(|(name, it)| self.broker_card(*name, *it))
                .collect(),
            store: StoreCard {
                rows: self.engine.rows().len(),
                locked_by: self.engine.master().map(|master| BrokerName::ALL[master]),
                next_write_fails: self.next_write_fails,
            },
            memory_used: snapshot.memory_used,
            memory_limit: self.plan.config.memory_limit,
            policies_await_restart: snapshot.destinations.iter().any(|view| {
                view.policy
                    != self.plan.config.policy_entry(&view.destination).map(|(_, policy)| *policy).unwrap_or_default()
            }),
            refusal: self.refusal.clone(),
            tally: self.journal.tally,
        };
        let markers = &self.journal.markers;
        let dropped = markers.iter().rev().map(|it| (&it.envelope, it.lane, ChipNote::Dropped(it.loss)));
        picture.dropped = easel.noted(self.journal.marked, dropped);
        for (card, client) in picture.consumers.iter_mut().zip(consumers) {
            card.done = done_chips(client, self.consumer_views(client, &snapshot).next(), easel);
            let browsed = client.browsed.iter().map(|envelope| (envelope, None, ChipNote::None));
            card.browsed = easel.traces(client.browsed.total() as usize, browsed);
        }
        for (card, client) in picture.producers.iter_mut().zip(producers) {
            card.replies = done_chips(client, None, easel);
        }
        picture
    }

    /// The client's consumer, and any that it closed inside a transaction that is still open.
    pub fn consumer_views<'a>(
        &'a self,
        client: &'a Client,
        snapshot: &'a Snapshot,
    ) -> impl Iterator<Item = &'a ConsumerView> {
        let is_its =
            |view: &&ConsumerView| self.owner(Handle::Consumer(view.id)).is_some_and(|it| it.key == client.key);
        snapshot.consumers.iter().rev().filter(is_its)
    }

    pub fn is_started(client: &Client, snapshot: &Snapshot) -> bool {
        snapshot.connections.iter().any(|view| Some(view.id) == client.jms.connection && view.started)
    }

    fn client_card(&self, client: &Client, snapshot: &Snapshot, easel: &mut Easel) -> ClientCard {
        let started = Self::is_started(client, snapshot);
        let subscribed = |verb: &Verb| {
            let durable = client.plan.durable().map(Subscriber::Durable);
            *verb != Verb::Unsubscribe
                || snapshot.subscriptions.iter().any(|it| Some(&it.subscriber) == durable.as_ref())
        };
        let blocked = snapshot.blocked.iter().filter(|send| Some(send.producer) == client.jms.producer);
        ClientCard {
            name: client.plan.name.clone(),
            destination: client.plan.destination.clone(),
            state: client.state.clone(),
            transacted: client.plan.is_transacted(),
            blocked: easel.noted(blocked.clone().count(), blocked.map(|send| (&send.envelope, None, ChipNote::None))),
            actions: CLIENT_VERBS.into_iter().filter(|verb| client.offers(*verb, started)).filter(subscribed).collect(),
            lines: client.console.total(),
        }
    }

    fn producer_card(&self, client: &Client, snapshot: &Snapshot, easel: &mut Easel) -> ProducerCard {
        ProducerCard {
            client: self.client_card(client, snapshot, easel),
            running: client.plan.rate().is_some() && !client.paused && client.is_open(),
            unsent: client.unsent(),
            reply_queue: client.jms.reply_queue.clone(),
            replies: Chips::default(),
        }
    }

    fn consumer_card(&self, client: &Client, snapshot: &Snapshot, easel: &mut Easel) -> ConsumerCard {
        let lane = Some(client.lane);
        let hand = client.hand.as_ref().filter(|hand| hand.outcome.is_none());
        let mut card = ConsumerCard {
            client: self.client_card(client, snapshot, easel),
            started: Self::is_started(client, snapshot),
            prefetch: None,
            buffer: Chips::default(),
            in_hand: hand.map(|hand| (easel.chip(&hand.delivery.envelope, lane), hand.span)),
            unacknowledged: Chips::default(),
            retries: Vec::new(),
            done: Chips::default(),
            browsed: Chips::default(),
            receiving: client.receiving.map(|receiving| (receiving.since, receiving.until)),
            armed: client.armed,
            lingering: false,
        };
        for view in self.consumer_views(client, snapshot).filter(|_| !client.plan.has_mode(Mode::Browser)) {
            let in_hand = hand.filter(|hand| hand.delivery.consumer == view.id && !hand.acknowledged);
            let in_hand = in_hand.map(|hand| hand.delivery.envelope.id());
            card.prefetch = card.prefetch.or(Some(view.prefetch));
            card.lingering |= view.closing;
            easel.append(&mut card.buffer, &view.buffer, lane, None);
            easel.append(&mut card.unacknowledged, &view.unacknowledged, lane, in_hand);
            card.retries.extend(view.retries.iter().take(easel.limit.max(1)).map(|retry| RetryCard {
                messages: easel.pile(&retry.messages, lane),
                cause: retry.cause,
                wait: Span { since: retry.since, until: retry.due },
            }));
        }
        card
    }

    fn broker_card(&self, name: BrokerName, status: BrokerStatus) -> BrokerCard {
        let mut actions = match status {
            BrokerStatus::Master | BrokerStatus::Standby => {
                vec![Verb::RestartBroker, Verb::StopBroker, Verb::KillBroker]
            }
            _ => vec![Verb::StartBroker],
        };
        if status == BrokerStatus::Master && !self.next_write_fails {
            actions.push(Verb::FailNextWrite);
        }
        BrokerCard { name, status, actions }
    }

    /// What the master has, and what the scene names, so that the layout holds still while there is no master.
    fn destination_cards(&self, snapshot: &Snapshot, easel: &mut Easel) -> Vec<DestinationCard> {
        let named =
            self.plan.clients.iter().flat_map(|client| client.destination.parts()).filter(|it| !it.is_wildcard());
        let existing = snapshot.destinations.iter().map(|view| view.destination.clone());
        let mut all: Vec<Destination> = existing.chain(self.plan.declared.iter().cloned()).chain(named).collect();
        all.sort();
        all.dedup();
        let card = |destination: Destination| {
            let view = snapshot.destinations.iter().find(|view| view.destination == destination);
            let mut card = DestinationCard {
                declared: self.plan.declared.contains(&destination),
                destination,
                stats: None,
                waiting: Chips::default(),
                dispatched: Chips::default(),
                rotation: Vec::new(),
                exclusive_consumer: None,
                groups: Vec::new(),
                last_image: None,
                actions: Vec::new(),
            };
            if let Some(view) = view {
                self.fill_destination_card(&mut card, view, easel);
            }
            card
        };
        all.into_iter().map(card).collect()
    }

    fn fill_destination_card(&self, card: &mut DestinationCard, view: &DestinationView, easel: &mut Easel) {
        let name = |consumer: &ConsumerId| self.name_of(Handle::Consumer(*consumer));
        card.stats = Some(view.stats);
        card.waiting = easel.pile(&view.waiting, None);
        card.dispatched = easel.dispatched(&view.dispatched, None);
        card.rotation = view.rotation.iter().filter_map(name).collect();
        card.exclusive_consumer = view.exclusive_consumer.as_ref().and_then(name);
        card.groups = view.groups.iter().filter_map(|(group, owner)| Some((group.clone(), name(owner)?))).collect();
        card.last_image = easel.traces(1, view.last_image.iter().map(|it| (it, None, ChipNote::None))).first.pop();
        card.actions.extend(view.destination.is_queue().then_some(Verb::Purge));
        card.actions.push(Verb::Delete);
        if view.destination.is_temporary() {
            card.actions.clear();
        }
    }

    fn subscription_card(&self, view: &SubscriptionView, easel: &mut Easel) -> SubscriptionCard {
        let lane = self.subscriber_lane(&view.subscriber);
        let holder = view.consumer.and_then(|consumer| self.name_of(Handle::Consumer(consumer)));
        SubscriptionCard {
            destination: view.destination.clone(),
            client: holder.or_else(|| self.subscriber_name(&view.subscriber)),
            durable: if let Subscriber::Durable(durable) = &view.subscriber { Some(durable.clone()) } else { None },
            online: view.consumer.is_some(),
            selector: view.selector.clone(),
            waiting: easel.pile(&view.waiting, lane),
            dispatched: easel.dispatched(&view.dispatched, lane),
        }
    }

    fn transaction_cards(&self, snapshot: &Snapshot, easel: &mut Easel) -> Vec<TransactionCard> {
        let with_sends = snapshot.transactions.iter().filter(|view| view.sends.len > 0);
        let card = |view: &glassmq_core::view::TransactionView| {
            Some(TransactionCard {
                client: self.name_of(Handle::Session(view.session))?,
                sends: easel.pile(&view.sends, None),
            })
        };
        with_sends.filter_map(card).collect()
    }

    /// Sends that a `failover:` client holds until there is a master. They are drawn as on their way.
    fn waiting_sends(&self) -> Vec<InFlight> {
        let waiting = self.clients.iter().filter(|it| it.state == ClientState::Reconnecting && it.work_call.is_some());
        waiting.filter_map(|client| Some(InFlight::Send(client.jms.producer?, client.last_sent.clone()?))).collect()
    }

    fn on_wire(&self, in_flight: &InFlight, easel: &mut Easel) -> Option<OnWire> {
        let handle = match *in_flight {
            InFlight::Send(producer, _) => Handle::Producer(producer),
            InFlight::Dispatch(consumer, _) | InFlight::Ack(consumer, _) => Handle::Consumer(consumer),
            InFlight::Commit(session) | InFlight::Rollback(session) => Handle::Session(session),
        };
        let owner = self.owner(handle)?;
        let cargo = match in_flight {
            InFlight::Send(_, envelope) => Cargo::Send(easel.chip(envelope, None)),
            InFlight::Dispatch(_, envelope) => Cargo::Dispatch(easel.chip(envelope, Some(owner.lane))),
            InFlight::Ack(_, envelope) => Cargo::Ack(envelope.id().0),
            InFlight::Commit(_) => Cargo::Commit,
            InFlight::Rollback(_) => Cargo::Rollback,
        };
        Some(OnWire { client: owner.name.clone(), cargo })
    }
}

/// Its finished work, leaving out what still shows as unacknowledged.
fn done_chips(client: &Client, view: Option<&ConsumerView>, easel: &mut Easel) -> Chips {
    let lane = Some(client.lane);
    let unfinished = client.hand.as_ref().filter(|hand| hand.outcome.is_none()).map(|hand| hand.delivery.envelope.id());
    let held = view.map(|view| &view.unacknowledged);
    let mut listed: Vec<_> = held.iter().flat_map(|held| &held.first).map(|envelope| envelope.id()).collect();
    let unlisted = held.map_or(0, |held| held.len - listed.len());
    // The pile lists its oldest, so the rest of it is the newest work, but for what is not finished.
    let is_unfinished = |id: &MessageId| Some(*id) == unfinished || client.undone.contains(id);
    let all_unfinished = client.undone.len() + usize::from(unfinished.is_some());
    let listed_unfinished = listed.extract_if(.., |id| is_unfinished(id)).count();
    let newest = unlisted.saturating_sub(all_unfinished.saturating_sub(listed_unfinished));
    let len = (client.done.total() as usize).saturating_sub(newest + listed.len());
    let shown = client.done.iter().rev().skip(newest).filter(|(envelope, _)| {
        listed.iter().position(|id| *id == envelope.id()).map(|place| listed.swap_remove(place)).is_none()
    });
    let note = |outcome: &Outcome| match outcome {
        Outcome::DoneAgain => ChipNote::DoneAgain,
        Outcome::Skipped => ChipNote::Skipped,
        _ => ChipNote::None,
    };
    easel.noted(len, shown.take(len).map(|(envelope, outcome)| (envelope, lane, note(outcome))))
}
