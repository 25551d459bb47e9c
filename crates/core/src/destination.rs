use std::fmt;
use std::rc::Rc;
use std::str::FromStr;

use crate::{ErrorKind, JmsError, Result};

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
pub struct Destination {
    kind: DestinationKind,
    name: Rc<str>,
}

impl Destination {
    /// Fails for an empty name. As in ActiveMQ, space around the name is dropped.
    pub fn new(kind: DestinationKind, name: &str) -> Result<Self> {
        let name = trim(name);
        if name.split(',').all(|part| trim(part).is_empty()) {
            return Err(ErrorKind::IllegalArgument.because("Invalid destination name: a non-empty name is required"));
        }
        Ok(Self { kind, name: name.into() })
    }

    pub fn queue(name: &str) -> Result<Self> {
        Self::new(DestinationKind::Queue, name)
    }

    pub fn topic(name: &str) -> Result<Self> {
        Self::new(DestinationKind::Topic, name)
    }

    pub fn kind(&self) -> DestinationKind {
        self.kind
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// True for temporary queues too.
    pub fn is_queue(&self) -> bool {
        matches!(self.kind, DestinationKind::Queue | DestinationKind::TemporaryQueue)
    }

    pub fn is_temporary(&self) -> bool {
        matches!(self.kind, DestinationKind::TemporaryQueue | DestinationKind::TemporaryTopic)
    }

    pub fn is_composite(&self) -> bool {
        self.name.contains(',')
    }

    pub fn is_wildcard(&self) -> bool {
        self.name.contains(['*', '>'])
    }

    /// The destinations that a composite lists, each once; for any other, itself.
    pub fn parts(&self) -> Vec<Self> {
        if !self.is_composite() {
            return vec![self.clone()];
        }
        let mut parts = Vec::new();
        for part in self.name.split(',').filter_map(|text| Self::with_default_kind(trim(text), self.kind).ok()) {
            if !parts.contains(&part) {
                parts.push(part);
            }
        }
        parts
    }

    /// Whether a subscription to `self` covers the plain destination `other`.
    pub fn covers(&self, other: &Self) -> bool {
        if self.is_composite() {
            return self.parts().iter().any(|part| part.covers(other));
        }
        if self.kind != other.kind {
            return false;
        }
        let mut segments = other.name.split('.');
        for pattern in self.name.split('.') {
            if pattern == ">" {
                return true;
            }
            if !segments.next().is_some_and(|segment| pattern == "*" || pattern == segment) {
                return false;
            }
        }
        segments.next().is_none()
    }

    pub(crate) fn named(kind: DestinationKind, name: impl Into<Rc<str>>) -> Self {
        Self { kind, name: name.into() }
    }

    pub(crate) fn with_default_kind(text: &str, default: DestinationKind) -> Result<Self> {
        let (kind, name) = split_prefix(text).unwrap_or((default, text));
        Self::new(kind, name)
    }
}

fn split_prefix(text: &str) -> Option<(DestinationKind, &str)> {
    DestinationKind::ALL.into_iter().find_map(|kind| Some((kind, text.strip_prefix(kind.prefix())?)))
}

/// Java's `String.trim`.
fn trim(text: &str) -> &str {
    text.trim_matches(|c| c <= ' ')
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.kind.prefix(), self.name)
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
