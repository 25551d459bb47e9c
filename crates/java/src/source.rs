//! Source text, and places in it.

use std::rc::Rc;

/// One compilation unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The file's name, for diagnostics.
    pub name: Rc<str>,
    pub text: Rc<str>,
    /// The number of the text's first line, which is above 1 for code that was cut out of an article.
    pub first_line: u32,
}

/// A range of bytes in one of a program's sources.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    /// The index of the source.
    pub source: u32,
    pub start: u32,
    pub end: u32,
}

/// Both count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub line: u32,
    pub column: u32,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.into(), first_line: 1 }
    }

    pub fn locate(&self, offset: u32) -> Location {
        let before = self.text.get(..offset as usize).unwrap_or(&self.text);
        let line_start = before.rfind('\n').map_or(0, |index| index + 1);
        Location {
            line: self.first_line + before.bytes().filter(|&byte| byte == b'\n').count() as u32,
            column: before[line_start..].chars().count() as u32 + 1,
        }
    }
}

impl Span {
    pub(crate) fn to(self, last: Span) -> Span {
        Span { end: last.end.max(self.start), ..self }
    }

    /// Generated code has an empty span, at the declaration that it comes from.
    pub(crate) fn emptied(self) -> Span {
        Span { end: self.start, ..self }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.start == self.end
    }
}
