//! The catalogue key, or the sentence, for each of the simulator's words.

mod event;
mod reason;
mod story;

pub use event::{event, event_keys};
use glassmq_core::view::BrokerStatus;
use glassmq_core::{
    Body, DeadLetterRule, DeathCause, DestinationKind, DropReason, Millis, RollbackCause, Value, ValueType,
};
use glassmq_sim::picture::{ClientState, DeadLetterCause};
use glassmq_sim::{Loss, Verb};
pub use reason::{counter_note, reason};
pub use story::{dispatch, note, why};
use yew::AttrValue;

use crate::text::{Text, Values, fill};

/// Characters of a body that a line or a row shows. The message's own panel shows all.
const PREVIEW: usize = 120;

/// Sentences that follow each other as one paragraph.
pub struct Prose<'a> {
    text: &'a Text,
    words: String,
}

impl<'a> Prose<'a> {
    pub fn new(text: &'a Text) -> Self {
        Self { text, words: String::new() }
    }

    /// An entry with two forms, as in `{n} row|{n} rows`, is chosen by the value `n`.
    pub fn say(&mut self, key: &str, values: Values) {
        let forms = self.text.get(key);
        let is_one = || values.iter().any(|(name, value)| *name == "n" && value.to_string() == "1");
        let form = forms.split_once('|').map_or(&*forms, |(one, other)| if is_one() { one } else { other });
        if !self.words.is_empty() {
            self.words += &self.text.get("why.gap");
        }
        self.words += &fill(form, values);
    }

    pub fn end(self) -> AttrValue {
        self.words.into()
    }
}

/// A paragraph of one entry.
pub fn sentence(text: &Text, key: &str, values: Values) -> AttrValue {
    let mut prose = Prose::new(text);
    prose.say(key, values);
    prose.end()
}

/// Virtual time to the millisecond, with no needless zeros: `2.0 s`, `0.25 s`.
pub fn exact(millis: Millis) -> String {
    let fraction = format!("{:03}", millis % 1000);
    format!("{}.{:0<1}\u{a0}s", millis / 1000, fraction.trim_end_matches('0'))
}

/// How long until something is due, as finely as the stage shows it unless that is under a second.
fn remaining(due: Millis, now: Millis) -> String {
    let time = due.saturating_sub(now);
    exact(if time < 1000 { time } else { time - time % 100 })
}

pub fn verb(verb: Verb) -> &'static str {
    match verb {
        Verb::Send => "verb.send",
        Verb::StartRate => "verb.startRate",
        Verb::StopRate => "verb.stopRate",
        Verb::Receive => "verb.receive",
        Verb::Browse => "verb.browse",
        Verb::Acknowledge => "verb.acknowledge",
        Verb::Recover => "verb.recover",
        Verb::Commit => "verb.commit",
        Verb::Rollback => "verb.rollback",
        Verb::Start => "verb.start",
        Verb::Stop => "verb.stop",
        Verb::Close => "verb.close",
        Verb::Reconnect => "verb.reconnect",
        Verb::Unsubscribe => "verb.unsubscribe",
        Verb::Crash => "verb.crash",
        Verb::CrashBeforeWork => "verb.crashBeforeWork",
        Verb::CrashBeforeAck => "verb.crashBeforeAck",
        Verb::CancelCrash => "verb.cancelCrash",
        Verb::Cut => "verb.cut",
        Verb::Purge => "verb.purge",
        Verb::Delete => "verb.delete",
        Verb::RestartBroker => "verb.restartBroker",
        Verb::StopBroker => "verb.stopBroker",
        Verb::KillBroker => "verb.killBroker",
        Verb::StartBroker => "verb.startBroker",
        Verb::FailNextWrite => "verb.failNextWrite",
    }
}

pub fn kind(kind: DestinationKind) -> &'static str {
    match kind {
        DestinationKind::Queue => "kind.queue",
        DestinationKind::Topic => "kind.topic",
        DestinationKind::TemporaryQueue => "kind.temporaryQueue",
        DestinationKind::TemporaryTopic => "kind.temporaryTopic",
    }
}

/// How a state is coloured and shaped: the name of a class in stage.css.
pub type Mood = &'static str;

pub fn client_state(state: &ClientState) -> (&'static str, Mood) {
    match state {
        ClientState::Opening => ("state.opening", "busy"),
        ClientState::Open(_) => ("state.open", "up"),
        ClientState::Reconnecting => ("state.reconnecting", "busy"),
        ClientState::Closing => ("state.closing", "busy"),
        ClientState::Closed => ("state.closed", "off"),
        ClientState::Crashed => ("state.crashed", "broken"),
        ClientState::Failed(_) => ("state.failed", "broken"),
    }
}

pub fn broker_status(status: BrokerStatus) -> (&'static str, Mood) {
    match status {
        BrokerStatus::Master => ("state.master", "up"),
        BrokerStatus::Standby => ("state.standby", "busy"),
        BrokerStatus::Stopped => ("state.stopped", "off"),
        BrokerStatus::Killed => ("state.killed", "broken"),
        BrokerStatus::StoreFailed => ("state.storeFailed", "broken"),
    }
}

pub fn dead_letter(cause: DeadLetterCause) -> &'static str {
    match cause {
        DeadLetterCause::Expired => "death.expired",
        DeadLetterCause::Poison => "death.poison",
        DeadLetterCause::Duplicate => "death.duplicate",
    }
}

fn death(cause: DeathCause) -> &'static str {
    dead_letter(match cause {
        DeathCause::Expired => DeadLetterCause::Expired,
        DeathCause::Poison { .. } => DeadLetterCause::Poison,
        DeathCause::Duplicate { .. } => DeadLetterCause::Duplicate,
    })
}

/// What happened, and the key of its `{cause}` if it has one. Its `.hint` says what would have saved the message.
fn loss(loss: Loss) -> (&'static str, Option<&'static str>) {
    let reason = match loss {
        Loss::CrashedAfterAck => return ("loss.crashedAfterAck", None),
        Loss::AcknowledgedUndone => return ("loss.acknowledgedUndone", None),
        Loss::Dropped(reason) => reason,
    };
    let key = match reason {
        DropReason::NotDeadLettered(cause, rule) => return (not_dead_lettered(rule), Some(death(cause))),
        DropReason::NoSubscriber => "loss.noSubscriber",
        DropReason::RolledBack(RollbackCause::Asked) => "loss.rolledBack",
        DropReason::RolledBack(RollbackCause::SessionClosed) => "loss.closedUncommitted",
        DropReason::RolledBack(RollbackCause::ConnectionLost | RollbackCause::Failover) => "loss.cutUncommitted",
        DropReason::RolledBack(RollbackCause::Failed) => "loss.commitFailed",
        DropReason::SubscriberLeft => "loss.subscriberLeft",
        DropReason::Unsubscribed => "loss.unsubscribed",
        DropReason::NotYetResumed => "loss.notYetResumed",
        DropReason::BrokerStopped => "loss.brokerStopped",
        DropReason::ConnectionLost => "loss.connectionLost",
        DropReason::Refused => "loss.refused",
        DropReason::Purged => "loss.purged",
        DropReason::DestinationDeleted => "loss.destinationDeleted",
        DropReason::Duplicate => "loss.duplicate",
    };
    (key, None)
}

fn not_dead_lettered(rule: DeadLetterRule) -> &'static str {
    match rule {
        DeadLetterRule::NonPersistent => "loss.nonPersistent",
        DeadLetterRule::PolicyDiscardsExpired => "loss.policyDiscards",
        DeadLetterRule::PlainSubscriber => "loss.plainSubscriber",
        DeadLetterRule::AlreadyDead => "loss.alreadyDead",
    }
}

pub fn body(body: &Body) -> String {
    match body {
        Body::Empty | Body::Text(None) => String::new(),
        Body::Text(Some(text)) => text.to_string(),
        Body::External(text) => text.to_text(),
        Body::Bytes(bytes) => bytes.iter().map(|byte| format!("{byte:02x} ")).collect(),
        Body::Map(entries) => entries.iter().map(|(name, value)| format!("{name} = {value}\n")).collect(),
    }
}

/// A value with its Java type, which decides what a selector makes of it.
pub fn typed(value: &Value) -> String {
    format!("{value} ({})", value.value_type().map_or("null", ValueType::name))
}

/// The start of a body, on one line.
pub fn preview(content: &Body) -> String {
    let whole = body(content);
    let mut characters = whole.trim_end().chars().map(|c| if c == '\n' { ' ' } else { c });
    let start: String = characters.by_ref().take(PREVIEW).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_exact_and_short() {
        assert_eq!(
            [0, 5, 250, 12_000].map(|time| exact(time).replace('\u{a0}', " ")),
            ["0.0 s", "0.005 s", "0.25 s", "12.0 s"]
        );
    }
}
