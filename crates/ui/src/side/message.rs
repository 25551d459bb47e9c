//! One message: its body, headers and properties, and how it ended if it did.

use std::fmt::Display;

use glassmq_core::{Body, Envelope, Millis, ValueType};
use glassmq_sim::picture::{ChipKey, ChipNote};
use glassmq_sim::{Action, Verb};
use yew::prelude::*;

use super::Panel;
use crate::command::Command;
use crate::text::seconds;
use crate::view::View;
use crate::widgets::{tag, when, words};
use crate::wording;

/// A message as it was when it was chosen.
#[derive(Clone)]
pub struct Inspected {
    /// `None` for a row of the store.
    pub key: Option<ChipKey>,
    pub envelope: Envelope,
    pub note: ChipNote,
    pub at: Millis,
}

pub fn message(view: &View, inspected: &Inspected) -> Panel {
    let Inspected { envelope, note, at, .. } = inspected;
    let content = &envelope.message.content;
    let section = |key: &str, body: Html| tag("section", "", [words("h3", "", view.get(key)), body]);
    let body_title = match content.body {
        Body::Bytes(_) => "message.bytes",
        Body::Map(_) => "message.map",
        Body::Empty | Body::Text(_) | Body::External(_) => "message.text",
    };
    let property = |(name, value): (&str, &glassmq_core::Value)| {
        pair(name, &format!("{value} ({})", value.value_type().map_or("null", ValueType::name)))
    };
    let properties: Vec<Html> = content.properties.iter().flat_map(property).collect();
    let parts = [
        ending(view, *note).map(|sentence| words("p", "callout", sentence)).unwrap_or_default(),
        acknowledgement(view, inspected.key).unwrap_or_default(),
        section(body_title, words("pre", "", wording::body(&content.body))),
        section("message.headers", headers(envelope)),
        when(!properties.is_empty(), || section("message.properties", tag("dl", "", properties))),
    ];
    Panel {
        eyebrow: view.fill("message.asOf", &[("time", &seconds(*at))]),
        title: view.fill("stage.message", &[("n", &envelope.id().0)]),
        body: parts.into_iter().collect(),
    }
}

/// In individual mode it matters which message is acknowledged, and in client mode it is a lesson that it does not.
fn acknowledgement(view: &View, key: Option<ChipKey>) -> Option<Html> {
    let key = key?;
    let holder = view.picture.consumers.iter().find(|it| it.unacknowledged.first.iter().any(|chip| chip.key == key))?;
    let action = Action::Acknowledge { client: holder.client.name.to_string(), message: key.message };
    let button = || tag("div", "buttons", [view.button("message.acknowledge", Command::Act(action)).draw()]);
    holder.client.actions.contains(&Verb::Acknowledge).then(button)
}

fn ending(view: &View, note: ChipNote) -> Option<AttrValue> {
    Some(match note {
        ChipNote::None => return None,
        ChipNote::Due(due) => view.fill("message.due", &[("time", &seconds(due))]),
        ChipNote::DeadLetter(cause) => view.fill("message.dead", &[("cause", &view.get(wording::dead_letter(cause)))]),
        ChipNote::Dropped(loss) => wording::loss(view, loss),
        ChipNote::DoneAgain => view.get("message.doneAgain"),
        ChipNote::Skipped => view.get("message.skipped"),
    })
}

fn headers(envelope: &Envelope) -> Html {
    fn some(value: &Option<impl Display>) -> Option<&dyn Display> {
        value.as_ref().map(|value| value as _)
    }
    let (message, content) = (&envelope.message, &envelope.message.content);
    let milliseconds = |time: Millis| format!("{time} ms");
    let (timestamp, expiration) = (milliseconds(message.timestamp), message.expiration.map(milliseconds));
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

fn pair(name: &str, value: &dyn Display) -> [Html; 2] {
    [words("dt", "", name.to_owned()), words("dd", "", value.to_string())]
}
