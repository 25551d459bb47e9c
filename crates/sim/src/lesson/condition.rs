//! The vocabulary of goals, and what each word means in the simulator.

use glassmq_core::view::BrokerStatus;
use glassmq_core::{Fate, Millis, Row};
use serde::Deserialize;
use serde_json::Value;

use super::with_settings_of;
use crate::picture::ClientState;
use crate::world::World;
use crate::{Entry, Outcome, Scene, What};

/// One of `event`, `count` and `setting`, with whatever narrows it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "an object")]
pub struct Condition {
    pub event: Option<Event>,
    pub count: Option<Count>,
    /// A field of a client or of a policy, such as `prefetch` or `redelivery/delay`.
    pub setting: String,
    /// The client, destination or broker concerned.
    pub of: String,
    /// Only events of a message with this text.
    pub body: String,
    /// Only events of a message with this delivery count.
    pub delivery: Option<u32>,
    /// Only events of a message that was sent at least this long before.
    pub age: Millis,
    /// The event happens to messages with these texts, in this order.
    pub sequence: Vec<String>,
    /// The exact number, or a setting's value.
    pub is: Value,
    /// The least number. It is 1 if neither this nor `is` is given.
    pub at_least: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Event {
    Sent,
    Held,
    Enqueued,
    Kept,
    Prefetched,
    Delivered,
    Done,
    DoneAgain,
    Skipped,
    Failed,
    Acknowledged,
    Returned,
    DeadLettered,
    Dropped,
    Committed,
    RolledBack,
    Exception,
    Connected,
    Closed,
    Crashed,
    BrokerUp,
    BrokerDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Count {
    Consumers,
    Pending,
    Enqueued,
    Dequeued,
    Rows,
    Buffered,
    Unacknowledged,
}

impl Event {
    pub(super) fn is_of_broker(self) -> bool {
        matches!(self, Self::BrokerUp | Self::BrokerDown)
    }

    fn of(what: &What) -> Option<Self> {
        Some(match what {
            What::Message(_, Fate::Sent(_)) => Self::Sent,
            What::Message(_, Fate::HeldInTransaction(_)) => Self::Held,
            What::Message(_, Fate::Enqueued { .. }) => Self::Enqueued,
            What::Message(_, Fate::Matched(_)) => Self::Kept,
            What::Message(_, Fate::Buffered(_)) => Self::Prefetched,
            What::Message(_, Fate::Delivered(_)) => Self::Delivered,
            What::Message(_, Fate::Acknowledged(_)) => Self::Acknowledged,
            What::Message(_, Fate::Returned { .. }) => Self::Returned,
            What::Message(_, Fate::DeadLettered { .. }) => Self::DeadLettered,
            What::Message(_, Fate::Dropped { .. }) | What::Lost(..) => Self::Dropped,
            What::Worked(_, Outcome::Done) => Self::Done,
            What::Worked(_, Outcome::DoneAgain) => Self::DoneAgain,
            What::Worked(_, Outcome::Skipped) => Self::Skipped,
            What::Worked(_, Outcome::Failed(_)) => Self::Failed,
            What::Committed => Self::Committed,
            What::RolledBack(_) => Self::RolledBack,
            What::Exception(_) => Self::Exception,
            What::Client(ClientState::Open(_)) => Self::Connected,
            What::Client(ClientState::Closed) => Self::Closed,
            What::Client(ClientState::Crashed) => Self::Crashed,
            What::Broker(_, BrokerStatus::Master) => Self::BrokerUp,
            What::Broker(_, status) if !status.is_running() => Self::BrokerDown,
            _ => return None,
        })
    }
}

impl Count {
    pub(super) fn is_of_consumer(self) -> bool {
        matches!(self, Self::Buffered | Self::Unacknowledged)
    }

    fn read(self, world: &World, of: &str) -> u64 {
        if self.is_of_consumer() {
            let Some(client) = world.client(of) else { return 0 };
            let snapshot = world.engine.snapshot(0);
            let views = world.consumer_views(client, &snapshot);
            return views
                .map(|it| if self == Self::Buffered { it.buffer.len } else { it.unacknowledged.len } as u64)
                .sum();
        }
        let stats = || of.parse().ok().and_then(|it| world.engine.stats(&it)).unwrap_or_default();
        match self {
            Self::Consumers => stats().consumers,
            Self::Pending => stats().pending,
            Self::Enqueued => stats().enqueued,
            Self::Dequeued => stats().dequeued,
            _ => world.engine.rows().values().filter(|row| matches!(row, Row::Message(_))).count() as u64,
        }
    }
}

impl Condition {
    /// Whether the entry is one more of its events, after `seen` of them.
    pub(super) fn counts(&self, entry: &Entry, seen: u64) -> bool {
        let event = Event::of(&entry.what);
        let done_again = self.event == Some(Event::Done) && event == Some(Event::DoneAgain);
        if self.event.is_none() || self.event != event && !done_again {
            return false;
        }
        let envelope = entry.envelope();
        let subject = match &entry.what {
            What::Broker(name, _) => Some(name.as_str()),
            _ => entry.client.as_deref(),
        };
        let is_its = self.of.is_empty()
            || subject == Some(&self.of)
            || envelope.is_some_and(|it| self.of.parse().ok().as_ref() == Some(&it.message.destination));
        let body = self.sequence.get(seen as usize).unwrap_or(&self.body);
        is_its
            && (body.is_empty() || envelope.and_then(|it| it.message.content.body.as_text()) == Some(body))
            && (self.delivery.is_none() || envelope.map(|it| it.deliveries()) == self.delivery)
            && (self.age == 0 || envelope.is_some_and(|it| entry.at.saturating_sub(it.message.timestamp) >= self.age))
    }

    pub(super) fn is_set_in(&self, scene: &Scene) -> bool {
        let (json, owner) = with_settings_of(scene, &self.of);
        let value = json.pointer(&format!("{owner}/{}", self.setting)).unwrap_or(&Value::Null);
        // A rate of 2 is written back as 2.0.
        *value == self.is || value.is_number() && value.as_f64() == self.is.as_f64()
    }

    /// `seen` is how many of its events there have been or, for a setting, 1 if it is set.
    pub(super) fn holds(&self, world: &World, seen: u64) -> bool {
        if !self.setting.is_empty() {
            return seen > 0;
        }
        let number = self.count.map_or(seen, |count| count.read(world, &self.of));
        let least = self.at_least.map_or(self.sequence.len().max(1) as u64, u64::from);
        self.is.as_u64().map_or(number >= least, |exactly| number == exactly)
    }
}
