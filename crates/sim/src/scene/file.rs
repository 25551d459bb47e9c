//! Reads a scene file, and says where a mistake is.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::error::Category;
use serde_json::value::RawValue;

use super::{Mistake, Problem, Scene, VERSION, limits, nearest};

/// A mistake in a scene file.
#[derive(Clone, Debug, PartialEq)]
pub struct FileError {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    pub mistake: FileMistake,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileMistake {
    TooLarge {
        max: usize,
    },
    /// The text ends before the scene does.
    CutShort,
    /// It is not JSON. `found` is the character at fault, such as a curly quote; `detail` is the parser's English.
    Syntax {
        found: Option<char>,
        detail: String,
    },
    UnknownField {
        name: String,
        nearest: Option<String>,
    },
    /// A word that is not one of the field's choices.
    UnknownChoice {
        name: String,
        nearest: Option<String>,
    },
    RepeatedField {
        name: String,
    },
    WrongType {
        expected: Expected,
    },
    /// It is well formed, but cannot be played.
    Problem(Problem),
}

/// The kind of value that a field takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Text,
    /// `true` or `false`.
    Boolean,
    Number,
    /// A whole number from `min` to `max`.
    Integer {
        min: i64,
        max: u64,
    },
    List,
    Object,
}

impl Scene {
    /// Reads and checks a scene. It reports the first mistake of form, or else every problem.
    pub fn from_json(text: &str) -> Result<Self, Vec<FileError>> {
        read_file(text, VERSION, Self::problems)
    }
}

/// Reads a scene, or a file that holds one, whose version may be up to `supported`.
pub(crate) fn read_file<T: DeserializeOwned>(
    text: &str,
    supported: u32,
    problems: fn(&T) -> Vec<Problem>,
) -> Result<T, Vec<FileError>> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if text.len() > limits::FILE {
        return Err(vec![FileError::at(text, 0, FileMistake::TooLarge { max: limits::FILE })]);
    }
    let placed = |problem: Problem| FileError::at(text, locate(text, &problem.path), FileMistake::Problem(problem));
    // A later release's fields would be unknown here, and its version is the better explanation.
    if child(text, "version").and_then(|version| version.parse().ok()).is_some_and(|it: u64| it > supported.into()) {
        let mistake = Mistake::NewerVersion { supported };
        return Err(vec![placed(Problem { path: "/version".into(), mistake })]);
    }
    // Serde would take a list for an object's fields in order.
    if text.trim_start().starts_with('[') {
        let mistake = FileMistake::WrongType { expected: Expected::Object };
        return Err(vec![FileError::at(text, offset_in(text, text.trim_start()), mistake)]);
    }
    let read = serde_json::from_str(text).map_err(|error| vec![FileError::from_serde(text, &error)])?;
    let problems = problems(&read);
    if problems.is_empty() { Ok(read) } else { Err(problems.into_iter().take(ERRORS_LISTED).map(placed).collect()) }
}

const ERRORS_LISTED: usize = 20;

impl FileError {
    fn at(text: &str, offset: usize, mistake: FileMistake) -> Self {
        let before = &text[..offset];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        Self { line: before.matches('\n').count() + 1, column, mistake }
    }

    fn from_serde(text: &str, error: &serde_json::Error) -> Self {
        let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let wanted = (line_start + error.column()).saturating_sub(1).min(text.len());
        let offset = (0..=wanted).rev().find(|&offset| text.is_char_boundary(offset)).unwrap_or(0);
        let full = error.to_string();
        let detail = full.rsplit_once(" at line ").map_or(&*full, |(detail, _)| detail);
        let mistake = match error.classify() {
            Category::Eof => return Self::at(text, text.trim_end().len(), FileMistake::CutShort),
            Category::Data => data_mistake(detail),
            // This is how the parser refuses anything but a string for a choice.
            _ if detail == "expected value" && serde_json::from_str::<&RawValue>(text).is_ok() => {
                Some(FileMistake::WrongType { expected: Expected::Text })
            }
            _ => None,
        };
        match mistake {
            Some(mistake) => Self::at(text, token_start(text, offset), mistake),
            None => Self::at(
                text,
                offset,
                FileMistake::Syntax { found: text[offset..].chars().next(), detail: detail.into() },
            ),
        }
    }
}

/// Serde gives its reason only as English, in a few fixed forms.
fn data_mistake(detail: &str) -> Option<FileMistake> {
    if let Some(name) = detail.strip_prefix("duplicate field `") {
        return Some(FileMistake::RepeatedField { name: name.trim_end_matches('`').into() });
    }
    let (found, wanted) = detail.rsplit_once(", expected ")?;
    let unknown = |prefix: &str| {
        let name = found.strip_prefix(prefix)?.strip_suffix('`')?;
        let known: Vec<_> = wanted.split('`').skip(1).step_by(2).collect();
        Some((name.to_owned(), nearest(name, &known).map(String::from)))
    };
    if let Some((name, nearest)) = unknown("unknown field `") {
        return Some(FileMistake::UnknownField { name, nearest });
    }
    if let Some((name, nearest)) = unknown("unknown variant `") {
        return Some(FileMistake::UnknownChoice { name, nearest });
    }
    let expected = match wanted {
        "a boolean" => Expected::Boolean,
        "f64" => Expected::Number,
        "u8" => Expected::Integer { min: 0, max: 9 },
        "i8" => Expected::Integer { min: i8::MIN.into(), max: i8::MAX as u64 },
        "i32" => Expected::Integer { min: -1, max: limits::COUNT.into() },
        "u32" | "usize" => Expected::Integer { min: 0, max: u32::MAX.into() },
        "u64" => Expected::Integer { min: 0, max: limits::MILLIS },
        "a sequence" => Expected::List,
        "an object" => Expected::Object,
        _ => Expected::Text,
    };
    Some(FileMistake::WrongType { expected })
}

/// Serde points at the end of a string or number, or just before a bracket. A reader looks for the start.
fn token_start(text: &str, offset: usize) -> usize {
    let (mut start, mut quoted, mut escaped, mut in_word) = (0, false, false, false);
    for (index, byte) in text.bytes().enumerate().take(offset + 1) {
        if quoted {
            quoted = escaped || byte != b'"';
            escaped = !escaped && byte == b'\\';
        } else {
            let is_word = !b" \t\r\n,:[]{}\"".contains(&byte);
            quoted = byte == b'"';
            if quoted || (is_word && !in_word) {
                start = index;
            } else if b":,[".contains(&byte) {
                start = offset_in(text, text[index + 1..].trim_start());
            }
            in_word = is_word;
        }
    }
    start
}

/// Where the value at a JSON pointer begins or, if it was left out, the nearest object around it.
fn locate(text: &str, pointer: &str) -> usize {
    let mut value = text.trim_start();
    for key in pointer.split('/').skip(1) {
        let Some(inner) = child(value, key) else { break };
        value = inner;
    }
    offset_in(text, value)
}

pub(super) fn child<'a>(json: &'a str, key: &str) -> Option<&'a str> {
    match key.parse() {
        Ok(index) => items(json).into_iter().nth(index),
        Err(_) => members(json).into_iter().find(|(name, _)| name == key).map(|(_, value)| value),
    }
}

/// The text of each item of a JSON list.
pub(super) fn items(json: &str) -> Vec<&str> {
    serde_json::from_str::<Vec<&RawValue>>(json).unwrap_or_default().into_iter().map(RawValue::get).collect()
}

/// The name and the text of each member of a JSON object, in the order written.
pub(super) fn members(json: &str) -> Vec<(String, &str)> {
    let members = serde_json::from_str::<BTreeMap<String, &RawValue>>(json).unwrap_or_default();
    let mut members: Vec<_> = members.into_iter().map(|(name, value)| (name, value.get())).collect();
    members.sort_unstable_by_key(|(_, value)| value.as_ptr());
    members
}

fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}
