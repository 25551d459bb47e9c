//! One message: why it is where it is, its journey, and what is in it.

use std::fmt::Display;

use glassmq_core::{Body, Envelope, Millis};
use glassmq_sim::picture::ChipKey;
use glassmq_sim::why::{Story, Why};
use glassmq_sim::{Action, Entry, Verb};
use yew::prelude::*;

use super::selector::selectors;
use super::{Panel, Side, answer, pair, remarks, section};
use crate::command::Command;
use crate::dock::{Change, Filter, Tab, moment, tone};
use crate::view::View;
use crate::widgets::{hint, plain, tag, when, words};
use crate::wording;

/// The latest steps of a journey that the panel lists. The dock has them all.
const STEPS_LISTED: usize = 14;

/// A message that the panel follows as it moves.
#[derive(Clone)]
pub struct Inspected {
    pub key: ChipKey,
    /// As it was when it was picked, for when no trace of it is kept.
    pub envelope: Option<Envelope>,
    /// It was picked by its row in the store.
    pub is_row: bool,
}

impl Inspected {
    pub fn of(envelope: &Envelope) -> Self {
        Self { key: ChipKey::of(envelope), envelope: Some(envelope.clone()), is_row: false }
    }

    pub fn show(self) -> Command {
        Command::Show(Some(Side::Message(self)))
    }

    /// Whether a chip is this message or a trace of it. The original stands for all of its copies.
    pub fn covers(&self, chip: ChipKey) -> bool {
        self.key.message == chip.message && [0, chip.copy].contains(&self.key.copy)
    }
}

pub fn message(view: &View, inspected: &Inspected) -> Panel {
    let story = view.sim.explain_message(inspected.key);
    let envelope = story.as_ref().map(|story| &story.envelope).or(inspected.envelope.as_ref());
    let why = story.as_ref().map_or_else(|| view.get("story.unknown"), |it| wording::why(view, it, view.picture.now));
    let parts = [
        answer(view.get("story.question"), plain(why)),
        acknowledgement(view, inspected).unwrap_or_default(),
        story.as_ref().map(|story| notes(view, story, inspected.is_row)).unwrap_or_default(),
        envelope.map(|envelope| selectors(view, envelope)).unwrap_or_default(),
        story.as_ref().map(|story| journey(view, story)).unwrap_or_default(),
        envelope.map(|envelope| contents(view, envelope)).unwrap_or_default(),
    ];
    let preview = envelope.map(|it| wording::preview(&it.message.content.body)).unwrap_or_default();
    let title = format!("#{} {preview}", inspected.key.message).into();
    Panel { eyebrow: view.get("column.message"), title, body: Html::from_iter(parts) }
}

fn notes(view: &View, story: &Story, is_row: bool) -> Html {
    let has_it = matches!(
        story.why,
        Why::Dispatching { .. }
            | Why::Prefetched { .. }
            | Why::InHand { .. }
            | Why::Unacknowledged { .. }
            | Why::Done { .. }
    );
    let choice = story.dispatch.as_ref().filter(|_| has_it).map(|(client, why)| wording::dispatch(view, client, *why));
    let spent = is_row && !story.envelope.message.destination.is_queue() && matches!(story.why, Why::Done { .. });
    let notes = story.notes.iter().filter_map(|note| wording::note(view, note));
    remarks(
        view,
        "story.notes",
        spent.then(|| view.get("note.rowRemains")).into_iter().chain(notes).chain(choice).map(plain).collect(),
    )
}

fn journey(view: &View, story: &Story) -> Html {
    let earlier = story.steps.len().saturating_sub(STEPS_LISTED);
    let step = |entry: &Entry| {
        tag("li", tone(entry), [moment(view, entry).draw(), words("span", "", wording::event(view, entry))])
    };
    let search = Change::Find(Filter::ALL, format!("#{}", story.envelope.id().0));
    let buttons =
        [view.dock_button("story.diagram", Change::Open(Tab::Sequence)), view.dock_button("story.log", search)];
    let parts = [
        when(!story.complete, || hint(view.get("story.incomplete"))),
        when(earlier > 0, || hint(view.count("story.earlier", earlier))),
        tag("ol", "journey", story.steps[earlier..].iter().map(step)),
        tag("div", "buttons", buttons.map(|button| button.draw())),
    ];
    section(view, "story.journey", Html::from_iter(parts))
}

fn contents(view: &View, envelope: &Envelope) -> Html {
    let content = &envelope.message.content;
    let body_title = match content.body {
        Body::Bytes(_) => "message.bytes",
        Body::Map(_) => "message.map",
        Body::Empty | Body::Text(_) | Body::External(_) => "message.text",
    };
    let properties: Vec<Html> =
        content.properties.iter().flat_map(|(name, value)| pair(name, &wording::typed(value))).collect();
    Html::from_iter([
        section(view, "message.headers", headers(envelope)),
        when(!properties.is_empty(), || section(view, "message.properties", tag("dl", "", properties))),
        section(view, body_title, words("pre", "", wording::body(&content.body))),
    ])
}

/// In individual mode it matters which message is acknowledged, and in client mode it is a lesson that it does not.
fn acknowledgement(view: &View, inspected: &Inspected) -> Option<Html> {
    let mut consumers = view.picture.consumers.iter();
    let holder = consumers.find(|it| it.unacknowledged.first.iter().any(|chip| inspected.covers(chip.key)))?;
    let action = Action::Acknowledge { client: holder.client.name.to_string(), message: inspected.key.message };
    let button = || tag("div", "buttons", [view.button("message.acknowledge", Command::Act(action)).draw()]);
    holder.client.actions.contains(&Verb::Acknowledge).then(button)
}

fn headers(envelope: &Envelope) -> Html {
    fn some(value: &Option<impl Display>) -> Option<&dyn Display> {
        value.as_ref().map(|value| value as _)
    }
    let (message, content) = (&envelope.message, &envelope.message.content);
    let milliseconds = |time: Millis| format!("{time} ms");
    let (timestamp, expiration) = (milliseconds(message.timestamp), message.expires_at().map(milliseconds));
    let headers: [(&str, Option<&dyn Display>); 12] = [
        ("JMSDestination", Some(&message.destination)),
        ("JMSDeliveryMode", Some(if message.persistent { &"PERSISTENT" } else { &"NON_PERSISTENT" })),
        ("JMSPriority", Some(&message.priority)),
        ("JMSTimestamp", Some(&timestamp)),
        ("JMSExpiration", some(&expiration)),
        ("JMSRedelivered", Some(&(envelope.redeliveries > 0))),
        ("JMSXDeliveryCount", Some(&envelope.deliveries())),
        ("JMSCorrelationID", some(&content.correlation_id)),
        ("JMSReplyTo", some(&content.reply_to)),
        ("JMSType", some(&content.jms_type)),
        ("JMSXGroupID", some(&content.group_id)),
        ("OriginalDestination", some(&message.original_destination)),
    ];
    tag("dl", "", headers.into_iter().filter_map(|(name, value)| Some(pair(name, value?))).flatten())
}
