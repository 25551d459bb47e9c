//! What a program prints.

use std::collections::VecDeque;
use std::rc::Rc;

use glassmq_core::Millis;

use crate::limits;

const PAGE_LINES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
    /// A logger's line, the program's own or the JMS client's.
    Log,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub stream: Stream,
    pub text: String,
    pub time: Millis,
}

/// Clones share all full pages.
#[derive(Clone, Default)]
pub struct Console {
    pages: VecDeque<Rc<Vec<Line>>>,
    dropped: usize,
    /// The last line has had no line break yet.
    is_open: bool,
}

impl Console {
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.pages.iter().flat_map(|page| page.iter())
    }

    /// How many lines came before those that are kept.
    pub fn dropped(&self) -> usize {
        self.dropped
    }

    pub(super) fn write(&mut self, stream: Stream, text: &str, time: Millis) {
        for piece in text.split_inclusive('\n') {
            if !self.is_open || self.lines().next_back().is_some_and(|line| line.stream != stream) {
                self.add(Line { stream, text: String::new(), time });
            }
            self.is_open = !piece.ends_with('\n');
            if let Some(line) = self.pages.back_mut().and_then(|page| Rc::make_mut(page).last_mut()) {
                let room = limits::LINE_BYTES.saturating_sub(line.text.len());
                let kept = piece.trim_end_matches(['\n', '\r']).char_indices().take_while(|it| it.0 < room);
                line.text.extend(kept.map(|it| it.1));
            }
        }
    }

    fn add(&mut self, line: Line) {
        match self.pages.back_mut().filter(|page| page.len() < PAGE_LINES) {
            Some(page) => Rc::make_mut(page).push(line),
            None => self.pages.push_back(Rc::new(vec![line])),
        }
        if (self.pages.len() - 1) * PAGE_LINES > limits::CONSOLE_LINES {
            self.pages.pop_front();
            self.dropped += PAGE_LINES;
        }
    }
}
