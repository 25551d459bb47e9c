//! Text with `{n}`, `{a|b|c}` and `{body}` in it. Any other brace is plain text, so a JSON body needs no escapes.

use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub(crate) struct Template(Vec<Part>);

#[derive(Clone, PartialEq)]
enum Part {
    Text(String),
    Number,
    Body,
    Cycle(Vec<String>),
}

/// What a template is filled with.
#[derive(Clone, Copy)]
pub(crate) struct Filling<'a> {
    /// How many messages came before this one.
    pub index: u64,
    pub first_number: u64,
    /// The text received, where there is one. Without it `{body}` stays as written.
    pub body: Option<&'a str>,
}

impl Template {
    pub fn parse(source: &str) -> Self {
        let mut pieces = source.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        let mut parts = Vec::new();
        for piece in pieces {
            let placeholder = piece.split_once('}').and_then(|(inside, after)| Some((Part::named(inside)?, after)));
            match placeholder {
                Some((part, after)) if !text.ends_with('\\') => {
                    parts.extend([Part::Text(std::mem::replace(&mut text, after.into())), part]);
                }
                escaped => {
                    if escaped.is_some() {
                        text.pop();
                    }
                    text.push('{');
                    text.push_str(piece);
                }
            }
        }
        parts.push(Part::Text(text));
        parts.retain(|part| !matches!(part, Part::Text(text) if text.is_empty()));
        Self(parts)
    }

    pub fn fill(&self, filling: Filling) -> String {
        let mut out = String::new();
        for part in &self.0 {
            match part {
                Part::Text(text) => out.push_str(text),
                Part::Number => out.push_str(&(filling.first_number + filling.index).to_string()),
                Part::Body => out.push_str(filling.body.unwrap_or("{body}")),
                Part::Cycle(choices) => out.push_str(&choices[(filling.index % choices.len() as u64) as usize]),
            }
        }
        out
    }

    /// For a header, where an empty result means that it is not set.
    pub fn fill_header(&self, filling: Filling) -> Option<Rc<str>> {
        Some(self.fill(filling)).filter(|text| !text.is_empty()).map(Rc::from)
    }

    /// After this many messages, every choice has been taken.
    pub fn longest_cycle(&self) -> u64 {
        let length = |part: &Part| if let Part::Cycle(choices) = part { choices.len() as u64 } else { 1 };
        self.0.iter().map(length).max().unwrap_or(1)
    }

    pub fn copies_of_body(&self) -> usize {
        self.0.iter().filter(|part| **part == Part::Body).count()
    }

    pub fn is_only_body(&self) -> bool {
        self.0 == [Part::Body]
    }
}

impl Part {
    fn named(inside: &str) -> Option<Self> {
        match inside {
            "n" => Some(Self::Number),
            "body" => Some(Self::Body),
            _ if inside.contains('|') && !inside.contains('"') => {
                Some(Self::Cycle(inside.split('|').map(String::from).collect()))
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_placeholders_are_replaced() {
        for (source, expected) in [
            ("order {n}", "order 5"),
            ("{a|b|c}-{x|}", "b-x"),
            (r#"{"id":{n},"of":"a|b"}"#, r#"{"id":5,"of":"a|b"}"#),
            (r#"{"of":"a|b"}"#, r#"{"of":"a|b"}"#),
            (r"\{n} {m} {{ } \{ 订单{n}", r"{n} {m} {{ } \{ 订单5"),
            ("re: {body}", "re: hi"),
        ] {
            let filling = Filling { index: 4, first_number: 1, body: Some("hi") };
            assert_eq!(Template::parse(source).fill(filling), expected);
        }
    }
}
