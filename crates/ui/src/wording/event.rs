//! One line for each entry of the event log.

use std::fmt::Display;

use glassmq_core::view::BrokerStatus;
use glassmq_core::{CopyCause, Envelope, Fate, Mismatch, RetryCause, RollbackCause, Subscriber};
use glassmq_sim::picture::ClientState;
use glassmq_sim::{Entry, FailBy, Loss, Outcome, Verb, What};
use yew::AttrValue;

use super::story::dispatch_key;
use super::{broker_status, client_state, death, exact, loss, sentence, verb};
use crate::text::Text;

/// The key of an entry's line, and of the words for its `{cause}`. It is cheap enough to search a whole log by.
pub fn event_keys(entry: &Entry) -> (&'static str, Option<&'static str>) {
    let key = match &entry.what {
        What::Message(envelope, fate) => return fate_keys(envelope, fate),
        What::Lost(_, lost) => return loss(*lost),
        What::Worked(_, Outcome::Done) => "event.done",
        What::Worked(_, Outcome::DoneAgain) => "event.doneAgain",
        What::Worked(_, Outcome::Skipped) => "event.skipped",
        What::Worked(_, Outcome::Failed(FailBy::Throw)) => "event.threw",
        What::Worked(_, Outcome::Failed(FailBy::Rollback | FailBy::Recover)) => "event.failed",
        What::Called(Verb::Commit) => "event.commit",
        What::Called(Verb::Rollback) => "event.rollback",
        What::Called(Verb::Recover) => "event.recover",
        What::Called(_) => "event.acknowledge",
        What::Committed => "event.committed",
        What::RolledBack(RollbackCause::Asked) => "event.rolledBack",
        What::RolledBack(RollbackCause::SessionClosed) => "event.rolledBackClosed",
        What::RolledBack(RollbackCause::ConnectionLost) => "event.rolledBackCut",
        What::RolledBack(RollbackCause::Failover) => "event.rolledBackFailover",
        What::RolledBack(RollbackCause::Failed) => "event.rolledBackRefused",
        What::Stored { .. } => "event.stored",
        What::Broker(_, BrokerStatus::Master) => "event.master",
        What::Broker(_, status) => return ("event.broker", Some(broker_status(*status).0)),
        What::Client(ClientState::Open(_)) => "event.connected",
        What::Client(ClientState::Failed(_)) => "event.clientFailed",
        What::Client(state) => return ("event.client", Some(client_state(state).0)),
        What::DestinationCreated(_) => "event.created",
        What::DestinationRemoved(_) => "event.removed",
        What::Subscribed(_) => "event.subscribed",
        What::Unsubscribed => "event.unsubscribed",
        What::NothingReceived => "event.nothing",
        What::Exception(_) if entry.client.is_none() => "event.refused",
        What::Exception(_) => "event.exception",
        What::Did(did, _) => return ("event.pressed", Some(verb(*did))),
        What::Edited => "event.edited",
    };
    (key, None)
}

fn fate_keys(envelope: &Envelope, fate: &Fate) -> (&'static str, Option<&'static str>) {
    let key = match fate {
        Fate::Sent(_) => "event.sent",
        Fate::Blocked(_) => "event.blocked",
        Fate::HeldInTransaction(_) => "event.held",
        Fate::Scheduled { .. } => "event.scheduled",
        Fate::ScheduleIgnored => "event.scheduleIgnored",
        Fate::Copied(_, CopyCause::Composite) => "event.copiedComposite",
        Fate::Copied(_, CopyCause::VirtualTopic) => "event.copiedVirtual",
        Fate::Copied(_, CopyCause::Schedule) => "event.copiedSchedule",
        Fate::Enqueued { stored: true } => "event.enqueued",
        Fate::Enqueued { stored: false } => "event.enqueuedInMemory",
        Fate::Recovered => "event.recovered",
        Fate::Matched(_) => "event.matched",
        Fate::NotMatched(_, Mismatch::Selector) => "event.notSelected",
        Fate::NotMatched(_, Mismatch::NoLocal) => "event.noLocal",
        Fate::NotMatched(_, Mismatch::SelectorFault) => "event.selectorFault",
        Fate::NotMatched(_, Mismatch::EarlierFault) => "event.earlierFault",
        Fate::Dispatched(_, reason) => return ("event.dispatched", Some(dispatch_key(*reason))),
        Fate::Buffered(_) => "event.buffered",
        Fate::Delivered(_) if envelope.redeliveries > 0 => "event.redelivered",
        Fate::Delivered(_) => "event.delivered",
        Fate::Acknowledged(_) => "event.acknowledged",
        Fate::Retrying { cause: RetryCause::Rollback, .. } => "event.retryRollback",
        Fate::Retrying { cause: RetryCause::Recover, .. } => "event.retryRecover",
        Fate::Retrying { cause: RetryCause::ListenerThrew, .. } => "event.retryThrew",
        Fate::Unbuffered(_) => "event.unbuffered",
        Fate::Returned { marked: true, .. } => "event.returnedMarked",
        Fate::Returned { marked: false, .. } => "event.returned",
        Fate::DeadLettered { cause, .. } => return ("event.deadLettered", Some(death(*cause))),
        Fate::Dropped { reason, .. } => return loss(Loss::Dropped(*reason)),
    };
    (key, None)
}

/// A line about a message does not name it: that is for the list around it to do.
pub fn event(text: &Text, entry: &Entry) -> AttrValue {
    let (key, cause) = event_keys(entry);
    let envelope = entry.envelope();
    // A durable subscription can outlive every client that used it.
    let durable = match entry.fate() {
        Some(Fate::Matched(Subscriber::Durable(it)) | Fate::NotMatched(Subscriber::Durable(it), _)) => &it.name,
        _ => "",
    };
    let (mut n, mut deleted, mut due) = (envelope.map_or(0, |it| it.deliveries() as usize), 0, entry.at);
    let mut it: &dyn Display = envelope.map_or(&"", |it| &it.message.destination);
    let broker;
    match &entry.what {
        What::Message(_, Fate::Scheduled { due: at } | Fate::Retrying { due: at, .. }) => due = *at,
        What::Message(_, Fate::DeadLettered { to, .. }) => it = to,
        What::DestinationCreated(to) | What::DestinationRemoved(to) | What::Subscribed(to) => it = to,
        What::Stored { written, deleted: gone } => (n, deleted) = (*written, *gone),
        What::Exception(error) | What::Client(ClientState::Failed(error)) => it = error,
        What::Did(_, on) => it = on,
        What::Broker(name, _) | What::Client(ClientState::Open(name)) => {
            broker = name.as_str();
            it = &broker;
        }
        _ => {}
    }
    sentence(
        text,
        key,
        &[
            ("client", &entry.client.as_deref().unwrap_or(durable)),
            ("cause", &cause.map(|key| text.get(key)).unwrap_or_default()),
            ("it", it),
            ("n", &n),
            ("deleted", &deleted),
            ("time", &exact(due.saturating_sub(entry.at))),
        ],
    )
}
