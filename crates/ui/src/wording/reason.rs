//! Why a client is idle or blocked, and what is surprising about a counter.

use glassmq_core::{Millis, Mismatch};
use glassmq_sim::Name;
use glassmq_sim::picture::ClientState;
use glassmq_sim::why::{CounterNote, Reason};
use yew::AttrValue;

use super::{Prose, exact, remaining, sentence};
use crate::side::Counter;
use crate::text::Text;

/// A paragraph about the client called `me`.
pub fn reason(text: &Text, me: &Name, is_producer: bool, reason: &Reason, now: Millis) -> AttrValue {
    let mut prose = Prose::new(text);
    let until = |time: &Millis| remaining(*time, now);
    match reason {
        Reason::NotOpen(ClientState::Opening | ClientState::Open(_)) => prose.about("idle.opening", me),
        Reason::NotOpen(ClientState::Reconnecting) => prose.about("idle.reconnecting", me),
        Reason::NotOpen(ClientState::Closing) => prose.about("idle.closing", me),
        Reason::NotOpen(ClientState::Closed) => prose.about("idle.closed", me),
        Reason::NotOpen(ClientState::Crashed) => prose.about("idle.crashed", me),
        Reason::NotOpen(ClientState::Failed(error)) => prose.say("idle.failed", &[("client", me), ("it", error)]),
        Reason::FlowControl(memory) => prose.flow_control(me, memory),
        Reason::Uncommitted { client, count } => prose.say("idle.uncommitted", &[("client", client), ("n", count)]),
        Reason::NotAsked => prose.about(if is_producer { "idle.notSending" } else { "idle.notBrowsing" }, me),
        Reason::Calling => prose.about("idle.calling", me),
        Reason::NextSend { due } => prose.say("idle.nextSend", &[("client", me), ("time", &until(due))]),
        Reason::Held { hold, buffered } => {
            prose.hold(me, hold, now);
            if *buffered > 0 {
                prose.say("idle.buffered", &[("n", buffered)]);
            }
        }
        Reason::BeyondPrefetch { held, prefetch } => {
            prose.say("idle.beyondPrefetch", &[("client", me), ("n", held), ("limit", prefetch)]);
        }
        Reason::Hindered { message, hindrance } => {
            prose.say("idle.hindered", &[("client", me), ("message", message)]);
            prose.hindrances(std::slice::from_ref(hindrance));
        }
        Reason::PrefetchedBy { client, count, hold } => {
            prose.say("idle.prefetchedBy", &[("client", client), ("n", count)]);
            prose.hold(client, hold, now);
            prose.about("idle.toShare", client);
        }
        Reason::OtherChosen { client, message, reason } => {
            prose.say("idle.otherChosen", &[("client", client), ("message", message)]);
            prose.about(&format!("{}.hint", super::story::dispatch_key(*reason)), client);
        }
        Reason::NotMatched { message, mismatch } => {
            let key = match mismatch {
                Mismatch::Selector => "idle.notSelected",
                Mismatch::NoLocal => "idle.noLocal",
                Mismatch::SelectorFault => "idle.selectorFault",
                Mismatch::EarlierFault => "idle.earlierFault",
            };
            prose.say(key, &[("client", me), ("message", message)]);
        }
        Reason::SubscribedTooLate { missed } => prose.say("idle.tooLate", &[("client", me), ("n", missed)]),
        Reason::Scheduled { due } => prose.say("idle.scheduled", &[("client", me), ("time", &until(due))]),
        Reason::Namesake { producer, destination } => {
            let key = if destination.is_queue() { "idle.readsTopic" } else { "idle.readsQueue" };
            prose.say(key, &[("client", me), ("other", producer), ("it", destination)]);
        }
        Reason::NoMessages => prose.about("idle.noMessages", me),
    }
    prose.end()
}

/// The sentence, and the counter that it is about if it is about just one.
pub fn counter_note(text: &Text, note: &CounterNote) -> (AttrValue, Option<Counter>) {
    let (key, n, counter) = match *note {
        CounterNote::Absent => ("counter.absent", 0, None),
        CounterNote::ResetAtRestart { at } => return (sentence(text, "counter.reset", &[("time", &exact(at))]), None),
        CounterNote::RecoveredNotEnqueued { count } => ("counter.recovered", count as usize, None),
        CounterNote::PendingIncludesDispatched { count } => ("counter.dispatched", count, Some(Counter::Pending)),
        CounterNote::PendingIncludesExpired { count } => ("counter.stale", count, Some(Counter::Pending)),
        CounterNote::DequeuedIncludesExpired { count } => ("counter.expired", count, Some(Counter::Dequeued)),
        CounterNote::DequeuedPerSubscriber { subscribers } => ("counter.each", subscribers, Some(Counter::Dequeued)),
        CounterNote::DequeuedIncludesRollbacks { count } => ("counter.rollbacks", count, Some(Counter::Dequeued)),
        CounterNote::ConsumersIncludeOffline { count } => ("counter.offline", count, Some(Counter::Consumers)),
        CounterNote::RowsOutliveAcknowledgement { rows } => ("counter.rows", rows, None),
    };
    (sentence(text, key, &[("n", &n)]), counter)
}
