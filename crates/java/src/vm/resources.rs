//! The JMS objects that a program has open, described for a stage.

use std::rc::Rc;

use glassmq_core::{AckMode, ConnectionId, ConsumerId, ConsumerOptions, Destination, ProducerId, SessionId};

use crate::Span;
use crate::arithmetic::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceId {
    Connection(ConnectionId),
    Session(SessionId),
    Producer(ProducerId),
    Consumer(ConsumerId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    pub id: ResourceId,
    /// A session's connection, or a producer's or consumer's session.
    pub parent: Option<ResourceId>,
    /// The statement that made it.
    pub origin: Option<Span>,
    pub kind: ResourceKind,
    /// A listener's consumer that was closed in a transacted session. It may be called until the transaction ends.
    pub is_closing: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ResourceKind {
    Connection { url: Rc<str>, fails_over: bool, client_id: Option<Rc<str>> },
    Session(AckMode),
    Producer(Option<Destination>),
    Consumer { destination: Destination, options: ConsumerOptions, has_listener: bool },
    Browser(Destination),
}

/// Parents come before their children. Each is kept with the Java object that stands for it.
#[derive(Clone, Default)]
pub(super) struct Resources(pub Vec<(Resource, Value)>);

impl Resources {
    pub fn object(&self, id: ResourceId) -> Option<Value> {
        self.0.iter().find(|it| it.0.id == id).map(|it| it.1)
    }

    pub fn kind_mut(&mut self, id: ResourceId) -> Option<&mut ResourceKind> {
        self.0.iter_mut().find(|it| it.0.id == id).map(|it| &mut it.0.kind)
    }

    pub fn connections(&self) -> impl Iterator<Item = ConnectionId> {
        self.0.iter().filter_map(|it| if let ResourceId::Connection(id) = it.0.id { Some(id) } else { None })
    }

    pub fn close_consumer(&mut self, id: ResourceId) {
        let Some(index) = self.0.iter().position(|it| it.0.id == id) else { return };
        let consumer = &self.0[index].0;
        let is_its_transaction = |it: &Resource| {
            Some(it.id) == consumer.parent && matches!(it.kind, ResourceKind::Session(AckMode::Transacted))
        };
        if matches!(consumer.kind, ResourceKind::Consumer { has_listener: true, .. })
            && self.0.iter().any(|it| is_its_transaction(&it.0))
        {
            self.0[index].0.is_closing = true;
        } else {
            self.0.remove(index);
        }
    }

    pub fn end_transaction(&mut self, session: ResourceId) {
        self.0.retain(|(resource, _)| !(resource.is_closing && resource.parent == Some(session)));
    }

    /// With all that is in it.
    pub fn remove(&mut self, id: ResourceId) {
        let mut gone = vec![id];
        self.0.retain(|(resource, _)| {
            let goes = resource.id == id || resource.parent.is_some_and(|parent| gone.contains(&parent));
            gone.extend(goes.then_some(resource.id));
            !goes
        });
    }
}
