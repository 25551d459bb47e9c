//! The catalogue key, or the sentence, for each of the simulator's words.

use glassmq_core::view::BrokerStatus;
use glassmq_core::{Body, DeadLetterRule, DeathCause, DestinationKind, DropReason, RollbackCause};
use glassmq_sim::picture::{ClientState, DeadLetterCause};
use glassmq_sim::{Loss, Verb};
use yew::AttrValue;

use crate::text::Text;

/// Characters of a body that a line or a row shows. The message's own panel shows all.
const PREVIEW: usize = 120;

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

pub fn loss(text: &Text, loss: Loss) -> AttrValue {
    let reason = match loss {
        Loss::CrashedAfterAck => return text.get("loss.crashedAfterAck"),
        Loss::AcknowledgedUndone => return text.get("loss.acknowledgedUndone"),
        Loss::Dropped(reason) => reason,
    };
    text.get(match reason {
        DropReason::NotDeadLettered(cause, rule) => return not_dead_lettered(text, cause, rule),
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
    })
}

fn not_dead_lettered(text: &Text, cause: DeathCause, rule: DeadLetterRule) -> AttrValue {
    let cause = dead_letter(match cause {
        DeathCause::Expired => DeadLetterCause::Expired,
        DeathCause::Poison { .. } => DeadLetterCause::Poison,
        DeathCause::Duplicate { .. } => DeadLetterCause::Duplicate,
    });
    let sentence = match rule {
        DeadLetterRule::NonPersistent => "loss.nonPersistent",
        DeadLetterRule::PolicyDiscardsExpired => "loss.policyDiscards",
        DeadLetterRule::PlainSubscriber => "loss.plainSubscriber",
        DeadLetterRule::AlreadyDead => "loss.alreadyDead",
    };
    text.fill(sentence, &[("cause", &text.get(cause))])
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

/// The start of a body, on one line.
pub fn preview(content: &Body) -> String {
    let whole = body(content);
    let mut characters = whole.trim_end().chars().map(|c| if c == '\n' { ' ' } else { c });
    let start: String = characters.by_ref().take(PREVIEW).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
