//! Why a message is where it is, and what would change that. No match here has a catch-all, so a new reason does not
//! compile until it has words.

use glassmq_core::view::Obstacle;
use glassmq_core::{CopyCause, DispatchReason, Millis, RetryCause};
use glassmq_sim::Name;
use glassmq_sim::picture::DeadLetterCause;
use glassmq_sim::why::{Hindrance, Hold, Memory, Note, Story, Why};
use yew::AttrValue;

use super::{Prose, dead_letter, exact, loss, remaining, sentence};
use crate::text::Text;

/// The one paragraph. For a dead letter it begins with how it became one.
pub fn why(text: &Text, story: &Story, now: Millis) -> AttrValue {
    let mut prose = Prose::new(text);
    let death = story.notes.iter().find(|note| matches!(note, Note::DeadLetter { .. }));
    if let Some(death) = death {
        prose.note(death);
    }
    let until = |time: &Millis| remaining(*time, now);
    match &story.why {
        Why::Sending { client } => prose.about("why.sending", client),
        Why::Blocked { client, memory } => prose.flow_control(client, memory),
        Why::Uncommitted { client } => prose.about("why.uncommitted", client),
        Why::BeingStored => prose.say("why.beingStored", &[]),
        Why::Scheduled { due } => prose.say("why.scheduled", &[("time", &until(due))]),
        Why::NoConsumer { queue, .. } if death.is_some() => prose.say("why.deadWaits", &[("it", queue)]),
        Why::NoConsumer { queue, namesake } => {
            prose.say("why.noConsumer", &[("it", queue)]);
            namesake.iter().for_each(|client| prose.about("why.topicOfSameName", client));
        }
        Why::Waiting { queue, hindrances } => {
            prose.say(if hindrances.is_empty() { "why.inLine" } else { "why.waiting" }, &[("it", queue)]);
            prose.hindrances(hindrances);
        }
        Why::InSubscription { client, durable, online } => {
            let name = client.as_deref().or(durable.as_ref().map(|it| &*it.name)).unwrap_or_default();
            prose.about(if *online { "why.subscriberFull" } else { "why.subscriberOffline" }, name);
        }
        Why::Dispatching { client } => prose.about("why.dispatching", client),
        Why::Prefetched { client, hold } => {
            prose.about("why.prefetched", client);
            prose.hold(client, hold, now);
            if story.envelope.message.destination.is_queue() && *hold != Hold::None {
                prose.about("why.outOfReach", client);
            }
        }
        Why::InHand { client, until: end } if *end > now => {
            prose.say("why.inHand", &[("client", client), ("time", &until(end))]);
        }
        Why::InHand { client, .. } => prose.about("why.justTaken", client),
        Why::Unacknowledged { client, transacted, threw } => {
            prose.about(if *transacted { "why.receivedUncommitted" } else { "why.unacknowledged" }, client);
            if !story.envelope.message.destination.is_queue() {
                prose.say("why.onlyDurableKeeps", &[]);
            }
            if *threw {
                prose.say("why.threwYetCovered", &[]);
            }
        }
        Why::Retrying { client, cause, due, blocking, failures_left } => {
            let cause = match cause {
                RetryCause::Rollback => "why.rolledBack",
                RetryCause::Recover => "why.recovered",
                RetryCause::ListenerThrew => "why.threw",
            };
            prose.about(cause, client);
            prose.say("why.retrying", &[("time", &until(due))]);
            prose.about(if *blocking { "why.retryBlocks" } else { "why.retryLetsPass" }, client);
            let message = &story.envelope.message;
            let ending = match failures_left {
                None => "why.retriesForEver",
                Some(_) if message.persistent && message.destination.is_queue() && death.is_none() => "why.thenDead",
                Some(_) => "why.thenGivenUp",
            };
            prose.say(ending, &[("n", &failures_left.unwrap_or_default())]);
        }
        Why::NoMaster => prose.say("why.noMaster", &[]),
        Why::Done { client, times } => prose.say("why.done", &[("client", client), ("n", times)]),
        Why::AcknowledgementPutOff { client } => prose.about("why.ackPutOff", client),
        Why::Skipped { client } => prose.about("why.skipped", client),
        Why::Lost { loss: lost, client } => {
            let (key, cause) = loss(*lost);
            match client {
                Some(client) if !story.envelope.message.destination.is_queue() => prose.about("why.copyGone", client),
                _ => prose.say("why.gone", &[]),
            }
            prose.say(key, &[("cause", &cause.map(|key| text.get(key)).unwrap_or_default())]);
            prose.say(&format!("{key}.hint"), &[]);
        }
        Why::Copied(CopyCause::Composite) => prose.say("why.copiedComposite", &[]),
        Why::Copied(CopyCause::VirtualTopic) => prose.say("why.copiedVirtual", &[]),
        Why::Copied(CopyCause::Schedule) => prose.say("why.copiedSchedule", &[]),
    }
    prose.end()
}

/// `None` for one that [`why`] has told.
pub fn note(text: &Text, note: &Note) -> Option<AttrValue> {
    let mut prose = Prose::new(text);
    prose.note(note);
    (!matches!(note, Note::DeadLetter { .. })).then(|| prose.end())
}

/// Why the broker chose this consumer.
pub fn dispatch(text: &Text, client: &str, reason: DispatchReason) -> AttrValue {
    sentence(text, &format!("{}.hint", dispatch_key(reason)), &[("client", &client)])
}

/// A few words for a line of the log. Its `.hint` is a whole explanation.
pub(super) fn dispatch_key(reason: DispatchReason) -> &'static str {
    match reason {
        DispatchReason::OnlyConsumer => "chosen.only",
        DispatchReason::ItsTurn => "chosen.turn",
        DispatchReason::OthersPassed => "chosen.othersPassed",
        DispatchReason::HigherPriority => "chosen.priority",
        DispatchReason::StrictOrder => "chosen.strictOrder",
        DispatchReason::Exclusive => "chosen.exclusive",
        DispatchReason::NewGroup => "chosen.newGroup",
        DispatchReason::GroupOwner => "chosen.groupOwner",
        DispatchReason::Pulled => "chosen.pulled",
        DispatchReason::Subscribed => "chosen.subscribed",
    }
}

impl Prose<'_> {
    pub(super) fn about(&mut self, key: &str, client: &str) {
        self.say(key, &[("client", &client)]);
    }

    pub(super) fn flow_control(&mut self, client: &str, Memory { destination, used, limit }: &Memory) {
        self.about("why.blocked", client);
        match destination {
            Some(it) => self.say("why.destinationFull", &[("it", it), ("used", used), ("limit", limit)]),
            None => self.say("why.brokerFull", &[("used", used), ("limit", limit)]),
        }
    }

    pub(super) fn hold(&mut self, client: &Name, hold: &Hold, now: Millis) {
        match hold {
            Hold::NotStarted => self.about("hold.notStarted", client),
            Hold::Lingering => self.about("hold.lingering", client),
            Hold::BehindRetry { message, due } => {
                let time = remaining(*due, now);
                self.say("hold.behindRetry", &[("client", client), ("message", message), ("time", &time)]);
            }
            Hold::Busy { message } => self.say("hold.busy", &[("client", client), ("message", message)]),
            Hold::SessionBusy { client: other } => {
                self.say("hold.sessionBusy", &[("client", client), ("other", other)])
            }
            Hold::NotAsked => self.about("hold.notAsked", client),
            Hold::None => self.about("hold.none", client),
        }
    }

    /// Consumers that are kept from it in the same way share a sentence.
    pub(super) fn hindrances(&mut self, all: &[Hindrance]) {
        for (index, Hindrance { obstacle, owner, .. }) in all.iter().enumerate() {
            let is_alike = |other: &&Hindrance| other.obstacle == *obstacle;
            if all[..index].iter().any(|other| is_alike(&other)) {
                continue;
            }
            let names: Vec<&str> = all.iter().filter(is_alike).map(|it| &*it.client).collect();
            let (key, size) = match obstacle {
                Obstacle::BeyondPage { page_size } => ("obstacle.beyondPage", *page_size),
                Obstacle::WindowFull => ("obstacle.windowFull", 0),
                Obstacle::NotPulling => ("obstacle.notPulling", 0),
                Obstacle::Selector => ("obstacle.selector", 0),
                Obstacle::SelectorFault => ("obstacle.selectorFault", 0),
                Obstacle::Stranded => ("obstacle.stranded", 0),
                Obstacle::ExclusiveConsumer(_) => ("obstacle.exclusive", 0),
                Obstacle::GroupOwner(_) => ("obstacle.groupOwner", 0),
            };
            let (clients, owner) = (names.join(&self.text.get("why.comma")), owner.as_deref().unwrap_or_default());
            self.say(key, &[("client", &clients), ("n", &names.len()), ("other", &owner), ("size", &size)]);
        }
    }

    fn note(&mut self, note: &Note) {
        match note {
            Note::DeadLetter { from, cause } => {
                self.say("note.dead", &[("it", from), ("cause", &self.text.get(dead_letter(*cause)))]);
                if *cause == DeadLetterCause::Poison {
                    self.say("note.poison", &[]);
                }
            }
            Note::DeadWithItsBatch { size } => self.say("note.deadWithBatch", &[("n", size)]),
            Note::DeadUnseen { client } => self.about("note.deadUnseen", client),
            Note::TakenBeforeOthersCame { client } => self.about("note.takenFirst", client),
            Note::OvertakenInMixedBacklog { by } => self.say("note.overtaken", &[("message", by)]),
            Note::QueueOfSameName { client } => self.about("note.queueOfSameName", client),
            Note::KeptInMemoryOnly => self.say("note.memoryOnly", &[]),
            Note::MarkedUnseen { client, crashed: true } => self.about("note.markedByCrash", client),
            Note::MarkedUnseen { client, crashed: false } => self.about("note.markedByClose", client),
            Note::SeenButUnmarked { client } => self.about("note.unmarked", client),
            Note::DeliveryCountFell { from, to } => self.say("note.countFell", &[("from", from), ("to", to)]),
            Note::RedeliveredForgotten => self.say("note.redeliveredForgotten", &[]),
            Note::CommittedByBrowsing { client } => self.about("note.committedByBrowsing", client),
            Note::ExpiredUnnoticed { since } => self.say("note.expired", &[("time", &exact(*since))]),
            Note::PriorityIgnored => self.say("note.priorityIgnored", &[]),
            Note::PriorityTooLate { behind } => self.say("note.priorityTooLate", &[("message", behind)]),
            Note::ScheduleIgnored => self.say("note.scheduleIgnored", &[]),
            Note::WildcardMatchesParent { client } => self.about("note.wildcardParent", client),
            Note::ReplayedAfterFailover => self.say("note.replayed", &[]),
            Note::RolledBackByFailover { client } => self.about("note.rolledBackByFailover", client),
        }
    }
}
