//! What each selector makes of a message, part by part.

use glassmq_core::selector::{Fault, Outcome};
use glassmq_core::{Envelope, Value};
use glassmq_sim::why::{SelectorNote, SelectorPart, SelectorReading};
use yew::prelude::*;

use super::section;
use crate::view::View;
use crate::widgets::{hint, styled, tag, when, words};
use crate::wording::typed;

/// The parts that one selector lists. It counts the rest.
const PARTS_LISTED: usize = 100;

pub fn selectors(view: &View, envelope: &Envelope) -> Html {
    let readings = view.sim.explain_selectors(envelope);
    when(!readings.is_empty(), || section(view, "part.title", readings.iter().map(|it| reading(view, it)).collect()))
}

fn reading(view: &View, SelectorReading { client, selects, parts, notes }: &SelectorReading) -> Html {
    let (class, verdict) = if *selects { ("yes", "part.selects") } else { ("no", "part.rejects") };
    let unlisted = parts.len().saturating_sub(PARTS_LISTED);
    let fault =
        parts.iter().find_map(|part| if let Outcome::Failed(it) = part.outcome { Some(fault(it)) } else { None });
    let remarks = fault.into_iter().chain(notes.iter().copied().map(note));
    let children = [
        words("h4", class, view.fill(verdict, &[("client", client)])),
        tag("ul", "parts", parts.iter().take(PARTS_LISTED).map(|it| part(view, it))),
        when(unlisted > 0, || hint(view.count("part.unlisted", unlisted))),
        remarks.map(|key| hint(view.get(key))).collect(),
    ];
    tag("div", "reading", children)
}

fn part(view: &View, part: &SelectorPart) -> Html {
    let (class, value) = match &part.outcome {
        Outcome::Value(Value::Boolean(true)) => ("yes", "true".into()),
        Outcome::Value(Value::Boolean(false)) => ("no", "false".into()),
        Outcome::Value(Value::Null) => ("", view.get(if part.is_property { "part.missing" } else { "part.unknown" })),
        Outcome::Value(value) => ("", typed(value).into()),
        Outcome::Skipped => ("", view.get("part.skipped")),
        Outcome::Failed(_) => ("no", view.get("part.throws")),
    };
    let children = vec![words("code", "", part.text.clone()), words("span", class, value)];
    styled("li", "", format!("--depth:{}", part.depth), children)
}

fn note(note: SelectorNote) -> &'static str {
    match note {
        SelectorNote::NotBindsTightly => "part.not",
        SelectorNote::Missing => "part.null",
        SelectorNote::SmallNumber => "part.small",
        SelectorNote::NumberAsString => "part.string",
        SelectorNote::DivisionIsExact => "part.division",
    }
}

fn fault(fault: Fault) -> &'static str {
    match fault {
        Fault::ArithmeticOnNonNumber => "part.arithmetic",
        Fault::NegatedByteOrShort => "part.negated",
        Fault::DoubleComparedWithFloat => "part.float",
        Fault::BooleanComparedWithString => "part.boolean",
        Fault::NullInList => "part.nullInList",
    }
}
