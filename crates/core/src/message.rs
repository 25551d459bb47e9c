use std::any::Any;
use std::fmt;
use std::num::NonZero;
use std::rc::Rc;

use crate::{ConnectionId, Destination, MessageId, Millis, Value};

/// What a message carries. The core only weighs it, and every copy of a message shares it.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Body {
    #[default]
    Empty,
    Text(Option<Rc<str>>),
    Bytes(Rc<[u8]>),
    Map(Rc<Entries>),
    /// Text that stays with its sender. Only the JavaScript library sends these, to save copying its strings.
    External(ExternalText),
}

#[derive(Clone)]
pub struct ExternalText {
    pub source: Rc<dyn TextSource>,
    /// What it counts for against a memory limit, in bytes.
    pub size: usize,
}

pub trait TextSource: Any {
    fn to_text(&self) -> String;
}

impl ExternalText {
    pub fn to_text(&self) -> String {
        self.source.to_text()
    }
}

impl PartialEq for ExternalText {
    fn eq(&self, other: &Self) -> bool {
        self.to_text() == other.to_text()
    }
}

impl fmt::Debug for ExternalText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_text().fmt(f)
    }
}

impl Body {
    pub fn text(text: impl Into<Rc<str>>) -> Self {
        Self::Text(Some(text.into()))
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => text.as_deref(),
            _ => None,
        }
    }

    fn size(&self) -> usize {
        match self {
            Self::Empty | Self::Text(None) => 0,
            Self::Text(Some(text)) => text.len(),
            Self::Bytes(bytes) => bytes.len(),
            Self::Map(entries) => entries.size(),
            Self::External(text) => text.size,
        }
    }
}

/// Properties, or the entries of a map message, sorted by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entries(Option<Rc<Vec<Entry>>>); // Never an empty list, so that having none is small and quick.

type Entry = (Rc<str>, Value);

impl Entries {
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.position(name).ok().map(|index| &self.list()[index].1)
    }

    pub fn set(&mut self, name: &str, value: Value) {
        match self.position(name) {
            Ok(index) => self.list_mut()[index].1 = value,
            Err(index) => self.list_mut().insert(index, (name.into(), value)),
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<Value> {
        let removed = self.position(name).ok().map(|index| self.list_mut().remove(index).1);
        self.0.take_if(|list| list.is_empty());
        removed
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.list().iter().map(|(name, value)| (&**name, value))
    }

    fn list(&self) -> &[Entry] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    fn list_mut(&mut self) -> &mut Vec<Entry> {
        Rc::make_mut(self.0.get_or_insert_default())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    fn position(&self, name: &str) -> Result<usize, usize> {
        self.list().binary_search_by(|(candidate, _)| (**candidate).cmp(name))
    }

    fn size(&self) -> usize {
        let value_size = |value: &Value| match value {
            Value::String(text) => text.len(),
            Value::Bytes(bytes) => bytes.len(),
            _ => 8,
        };
        self.iter().map(|(name, value)| name.len() + value_size(value)).sum()
    }
}

/// The part of a message that the application writes before it sends.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    pub body: Body,
    /// Write these with [`Draft::set_property`], which checks them and knows the names that stand for headers.
    pub properties: Entries,
    pub correlation_id: Option<Rc<str>>,
    pub jms_type: Option<Rc<str>>,
    pub reply_to: Option<Destination>,
    pub group_id: Option<Rc<str>>,
    pub group_sequence: i32,
}

impl Draft {
    pub fn new(body: Body) -> Self {
        Self { body, ..Self::default() }
    }
}

/// A sent message. It never changes; the broker makes a copy when it moves one to another destination.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub id: MessageId,
    pub content: Draft,
    pub destination: Destination,
    /// Where the producer sent it, if this is a copy or a dead letter.
    pub original_destination: Option<Destination>,
    pub persistent: bool,
    pub priority: u8,
    pub timestamp: Millis,
    /// As in JMS, 0 is never. [`Message::expires_at`] gives it as a plain number.
    pub expiration: Option<NonZero<Millis>>,
    /// The connection that sent it, for `noLocal`. It means nothing to another engine, so it is not kept on disk.
    pub origin: Option<ConnectionId>,
}

impl Message {
    /// ActiveMQ charges every message this much on top of its content.
    const OVERHEAD: usize = 1024;

    /// What the message counts for against a memory limit, in bytes.
    pub fn size(&self) -> usize {
        Self::OVERHEAD + self.content.body.size() + self.content.properties.size()
    }

    pub fn expires_at(&self) -> Option<Millis> {
        self.expiration.map(NonZero::get)
    }

    pub fn is_expired(&self, now: Millis) -> bool {
        self.expires_at().is_some_and(|expiration| now > expiration)
    }
}

/// A message in one place, with the headers that differ from place to place.
#[derive(Clone, Debug, PartialEq)]
pub struct Envelope {
    pub message: Rc<Message>,
    /// `JMSXDeliveryCount` less one. `JMSRedelivered` is true when this is above 0.
    pub redeliveries: u32,
    /// `JMSXGroupFirstForConsumer`.
    pub first_of_group: bool,
}

impl Envelope {
    pub fn new(message: Rc<Message>) -> Self {
        Self { message, redeliveries: 0, first_of_group: false }
    }

    pub fn id(&self) -> MessageId {
        self.message.id
    }

    /// `JMSXDeliveryCount`.
    pub fn deliveries(&self) -> u32 {
        self.redeliveries + 1
    }
}
