//! The logical rows of the store, after ActiveMQ's JDBC tables, and the batches in which they change.

use std::rc::Rc;

use crate::{Destination, Envelope, Message, Millis, RowId, Rows};

#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    /// A row of `ACTIVEMQ_MSGS`, on the queue or topic that is the message's destination.
    Message(Envelope),
    Subscription(Rc<SubscriptionRow>),
    Job(Rc<JobRow>),
    /// A virtual topic's consumer queue, which comes back after a restart even if it is empty.
    Queue(Destination),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DurableName {
    pub client_id: Rc<str>,
    pub name: Rc<str>,
}

/// The rows of `ACTIVEMQ_ACKS` for one durable subscription on one topic.
#[derive(Clone, Debug, PartialEq)]
pub struct SubscriptionRow {
    pub durable: DurableName,
    /// The topic whose messages it follows.
    pub container: Destination,
    /// What it subscribed to, which may be a wildcard.
    pub subscribed: Destination,
    pub selector: Option<Rc<str>>,
    /// Message rows up to this id are done with. One id, or on a prioritized topic one for each priority.
    pub last_acked: Vec<RowId>,
    /// Rows before `last_acked` that it has not acknowledged after all, in order.
    pub skipped: Vec<RowId>,
}

/// A message that the scheduler holds.
#[derive(Clone, Debug, PartialEq)]
pub struct JobRow {
    pub message: Rc<Message>,
    pub due: Millis,
    pub period: Millis,
    /// How many more copies follow the next one; negative for no end.
    pub repeats: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Adds a row, or replaces the one with this id.
    Put(RowId, Row),
    Delete(RowId),
}

/// Changes that must be stored all together or not at all, and after those of every lower number.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub number: u64,
    pub changes: Vec<Change>,
}

impl Change {
    pub fn apply_to(self, rows: &mut Rows) {
        match self {
            Self::Put(id, row) => rows.insert(id, row),
            Self::Delete(id) => rows.remove(&id),
        };
    }
}

impl Batch {
    pub fn apply_to(&self, rows: &mut Rows) {
        self.changes.iter().for_each(|change| change.clone().apply_to(rows));
    }
}
