//! What each consumer's selector makes of a message, part by part.

use glassmq_core::selector::{Outcome, Step};
use glassmq_core::{Envelope, Value};

use super::{SelectorNote, SelectorPart, SelectorReading};
use crate::Sim;

impl Sim {
    /// What the selector of each consumer of the message's destination makes of it.
    pub fn explain_selectors(&self, envelope: &Envelope) -> Vec<SelectorReading> {
        let readers = self.world.plan.clients.iter().filter(|it| it.destination.covers(&envelope.message.destination));
        let readings = readers.filter_map(|client| {
            let selector = client.consumer()?.selector.as_ref()?;
            let (parts, notes) = read(selector.source(), selector.explain(envelope));
            Some(SelectorReading { client: client.name.clone(), selects: selector.matches(envelope), parts, notes })
        });
        readings.collect()
    }
}

fn read(source: &str, steps: Vec<Step>) -> (Vec<SelectorPart>, Vec<SelectorNote>) {
    let offsets: Vec<usize> = source.char_indices().map(|(offset, _)| offset).chain([source.len()]).collect();
    let (mut parts, mut notes) = (Vec::new(), Vec::new());
    let mut steps = steps.into_iter().peekable();
    while let Some(Step { span, depth, outcome }) = steps.next() {
        let (text, rest) = (&source[offsets[span.start]..offsets[span.end]], &source[offsets[span.end]..]);
        let is_leaf = steps.peek().is_none_or(|next| next.depth <= depth);
        if is_leaf && depth > 0 && is_literal(text) {
            continue;
        }
        let part = SelectorPart { text: text.into(), depth, is_property: is_leaf && !is_literal(text), outcome };
        notes.extend(surprise(&part, rest).filter(|note| !notes.contains(note)));
        parts.push(part);
    }
    (parts, notes)
}

fn is_literal(leaf: &str) -> bool {
    let bare = leaf.trim_matches(['(', ')', ' ']);
    !bare.starts_with(|c: char| c.is_ascii_alphabetic() || "_$".contains(c))
        || ["true", "false", "null"].iter().any(|keyword| bare.eq_ignore_ascii_case(keyword))
}

/// `rest` is the source after the part.
fn surprise(part: &SelectorPart, rest: &str) -> Option<SelectorNote> {
    let Outcome::Value(value) = &part.outcome else { return None };
    let is_negation = part.text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("not "));
    Some(match value {
        _ if is_negation && rest.trim_start().starts_with(['=', '<', '>']) => SelectorNote::NotBindsTightly,
        Value::Double(_) if part.text.contains('/') => SelectorNote::DivisionIsExact,
        _ if !part.is_property => return None,
        Value::Null => SelectorNote::Missing,
        Value::Byte(_) | Value::Short(_) => SelectorNote::SmallNumber,
        Value::String(text) if text.parse::<i64>().is_ok() => SelectorNote::NumberAsString,
        _ => return None,
    })
}
