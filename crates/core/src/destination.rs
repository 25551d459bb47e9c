use std::fmt;
use std::rc::Rc;
use std::str::FromStr;

use crate::{ConnectionId, ErrorKind, JmsError, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DestinationKind {
    Queue,
    Topic,
    TemporaryQueue,
    TemporaryTopic,
}

impl DestinationKind {
    const ALL: [Self; 4] = [Self::Queue, Self::Topic, Self::TemporaryQueue, Self::TemporaryTopic];

    fn prefix(self) -> &'static str {
        match self {
            Self::Queue => "queue://",
            Self::Topic => "topic://",
            Self::TemporaryQueue => "temp-queue://",
            Self::TemporaryTopic => "temp-topic://",
        }
    }
}

/// A queue or topic, written `queue://orders`. Its name may be a wildcard (`price.>`) or a composite (`a,topic://b`).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Destination(Rc<Named>);

/// With what every send asks about the name, worked out once.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Named {
    kind: DestinationKind,
    name: Box<str>,
    is_composite: bool,
    is_wildcard: bool,
    is_virtual_topic: bool,
}

impl Destination {
    /// Fails for an empty name. As in ActiveMQ, space around the name is dropped.
    pub fn new(kind: DestinationKind, name: &str) -> Result<Self> {
        let name = trim(name);
        if name.split(',').all(|part| trim(part).is_empty()) {
            return Err(ErrorKind::IllegalArgument.because("Invalid destination name: a non-empty name is required"));
        }
        Ok(Self::named(kind, name))
    }

    pub fn queue(name: &str) -> Result<Self> {
        Self::new(DestinationKind::Queue, name)
    }

    pub fn topic(name: &str) -> Result<Self> {
        Self::new(DestinationKind::Topic, name)
    }

    pub fn kind(&self) -> DestinationKind {
        self.0.kind
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// True for temporary queues too.
    pub fn is_queue(&self) -> bool {
        matches!(self.0.kind, DestinationKind::Queue | DestinationKind::TemporaryQueue)
    }

    pub fn is_temporary(&self) -> bool {
        matches!(self.0.kind, DestinationKind::TemporaryQueue | DestinationKind::TemporaryTopic)
    }

    pub fn is_composite(&self) -> bool {
        self.0.is_composite
    }

    pub fn is_virtual_topic(&self) -> bool {
        self.0.is_virtual_topic
    }

    pub fn is_wildcard(&self) -> bool {
        self.0.is_wildcard
    }

    /// The destinations that a composite lists, each once and in the order ActiveMQ serves them; for any other, itself.
    pub fn parts(&self) -> Vec<Self> {
        if !self.is_composite() {
            return vec![self.clone()];
        }
        let mut names: Vec<&str> = self.0.name.split(',').map(trim).collect();
        names.sort_by_key(|name| java_hash_bucket(name));
        let mut parts = Vec::new();
        for part in names.into_iter().filter_map(|name| Self::with_default_kind(name, self.0.kind).ok()) {
            if !parts.contains(&part) {
                parts.push(part);
            }
        }
        parts
    }

    /// Whether a subscription to `self` covers the plain destination `other`.
    pub fn covers(&self, other: &Self) -> bool {
        self.matches(other, false)
    }

    /// As [`Self::covers`], but wildcards count on both sides. That is how ActiveMQ looks up existing destinations,
    /// and a send to `work.*` makes one with a wildcard for its name.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.matches(other, true)
    }

    fn matches(&self, other: &Self, both_ways: bool) -> bool {
        if self.is_composite() {
            return self.parts().iter().any(|part| part.matches(other, both_ways));
        }
        if !(self.is_wildcard() || other.is_wildcard()) {
            return self == other;
        }
        let their_star_counts = both_ways || self.name().ends_with('>');
        let (mut ours, mut theirs) = (self.name().split('.'), other.name().split('.'));
        self.kind() == other.kind()
            && loop {
                match (ours.next(), theirs.next()) {
                    (None, None) | (Some(">"), _) => break true,
                    (_, Some(">")) if both_ways => break true,
                    (Some(our), Some(their)) if our == their || our == "*" || (their_star_counts && their == "*") => {}
                    _ => break false,
                }
            }
    }

    pub(crate) fn temporary(kind: DestinationKind, owner: ConnectionId, number: u32) -> Self {
        Self::named(kind, format!("ID:glassmq:{}:{number}", owner.0))
    }

    /// The connection that made a temporary destination, which its name tells.
    pub fn owner(&self) -> Option<ConnectionId> {
        let number = self.0.name.split(':').nth(2).filter(|_| self.is_temporary())?;
        number.parse().ok().map(ConnectionId)
    }

    pub(crate) fn named(kind: DestinationKind, name: impl Into<Box<str>>) -> Self {
        let name = name.into();
        let is_virtual_topic = kind == DestinationKind::Topic && name.split('.').next() == Some("VirtualTopic");
        let (is_composite, is_wildcard) = (name.contains(','), name.contains(['*', '>']));
        Self(Rc::new(Named { kind, name, is_composite, is_wildcard, is_virtual_topic }))
    }

    pub(crate) fn with_default_kind(text: &str, default: DestinationKind) -> Result<Self> {
        let (kind, name) = split_prefix(text).unwrap_or((default, text));
        Self::new(kind, name)
    }
}

fn split_prefix(text: &str) -> Option<(DestinationKind, &str)> {
    DestinationKind::ALL.into_iter().find_map(|kind| Some((kind, text.strip_prefix(kind.prefix())?)))
}

/// ActiveMQ keeps a composite's parts in a `HashSet`, which decides whose copy a shared consumer gets first.
fn java_hash_bucket(name: &str) -> u32 {
    let hash = name.encode_utf16().fold(0u32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
    (hash ^ hash >> 16) % 16
}

/// Java's `String.trim`.
fn trim(text: &str) -> &str {
    text.trim_matches(|c| c <= ' ')
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.0.kind.prefix(), self.0.name)
    }
}

impl FromStr for Destination {
    type Err = JmsError;

    fn from_str(text: &str) -> Result<Self> {
        let (kind, name) = split_prefix(trim(text)).ok_or_else(|| {
            ErrorKind::InvalidDestination.because(format!("\"{text}\" must start with queue:// or topic://"))
        })?;
        Self::new(kind, name)
    }
}
