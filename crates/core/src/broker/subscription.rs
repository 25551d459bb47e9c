//! What the broker keeps for a consumer, above all its prefetch window.

use std::collections::VecDeque;
use std::rc::Rc;

use super::Held;
use super::durable::Durable;
use crate::view::Obstacle;
use crate::wire::{ConsumerInfo, Response};
use crate::world::World;
use crate::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SubscriptionId(pub u64);

#[derive(Clone)]
pub(super) struct Subscription {
    /// Of its consumer, or for an offline durable subscription its last one.
    pub info: Rc<ConsumerInfo>,
    pub kind: Kind,
    pub destinations: Vec<Destination>,
    /// It leaves out what this connection sent.
    pub no_local: Option<ConnectionId>,
    /// Sent to the consumer and not acknowledged, in the order sent.
    pub dispatched: VecDeque<Dispatched>,
    /// How far the window reaches past the prefetch, for messages that the application has but is not done with.
    /// With prefetch 0, whether the consumer has asked for one.
    pub extension: usize,
    pub dispatch_count: u64,
    /// The last message that a topic gave it. A composite send can bring the same one through several.
    pub last_matched: Option<MessageId>,
    /// It has a policy entry, which is what makes a plain subscription drop such repeats.
    pub audits: bool,
}

#[derive(Clone)]
pub(super) enum Kind {
    Queue,
    /// With the number of its queues that it has yet to finish.
    Browser(usize),
    /// A non-durable subscription to a topic, with what did not fit its window.
    Plain(VecDeque<Held>),
    Durable(Durable),
}

#[derive(Clone)]
pub(super) struct Dispatched {
    pub held: Held,
    /// Its key in its queue's page.
    pub key: u64,
}

impl Subscription {
    pub fn new(info: Rc<ConsumerInfo>, kind: Kind) -> Self {
        Self {
            no_local: info.no_local.then_some(info.connection),
            info,
            kind,
            destinations: Vec::new(),
            dispatched: VecDeque::new(),
            extension: 0,
            dispatch_count: 0,
            last_matched: None,
            audits: false,
        }
    }

    pub fn subscriber(&self) -> Subscriber {
        match &self.kind {
            Kind::Durable(durable) => Subscriber::Durable(durable.name.clone()),
            _ => Subscriber::Plain(self.info.id),
        }
    }

    pub fn pulls(&self) -> bool {
        self.info.prefetch == 0
    }

    /// Why it can take no message now, whichever that is.
    pub fn fullness(&self) -> Option<Obstacle> {
        if self.pulls() {
            (self.extension == 0).then_some(Obstacle::NotPulling)
        } else {
            let in_window = self.dispatched.len().saturating_sub(self.extension);
            (in_window >= self.info.prefetch as usize).then_some(Obstacle::WindowFull)
        }
    }

    pub fn has_room(&self) -> bool {
        self.fullness().is_none()
    }

    pub fn mismatch(&self, envelope: &Envelope) -> Option<Mismatch> {
        if self.no_local.is_some() && self.no_local == envelope.message.origin {
            return Some(Mismatch::NoLocal);
        }
        match self.info.selector.as_ref()?.evaluate(envelope) {
            Ok(selected) => (!selected).then_some(Mismatch::Selector),
            Err(_) => Some(Mismatch::SelectorFault),
        }
    }

    pub fn dispatch(&mut self, world: &mut World, held: Held, key: u64, reason: DispatchReason) {
        if !self.info.browser {
            let reason = if self.pulls() { DispatchReason::Pulled } else { reason };
            world.trace(&held.envelope, || Fate::Dispatched(self.info.id, reason));
        }
        world.respond(self.info.connection, Response::Dispatch(self.info.id, Some(held.parcel())));
        self.dispatched.push_back(Dispatched { held, key });
        self.dispatch_count += 1;
        if self.pulls() {
            self.extension = 0;
        }
    }

    pub fn dispatch_nothing(&self, world: &mut World) {
        world.respond(self.info.connection, Response::Dispatch(self.info.id, None));
    }

    pub fn widen(&mut self, by: usize) {
        if !self.pulls() {
            self.extension += by;
        }
    }

    pub fn narrow(&mut self, by: usize) {
        if !self.pulls() {
            self.extension = self.extension.saturating_sub(by);
        }
    }
}
