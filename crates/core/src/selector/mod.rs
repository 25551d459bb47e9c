//! Message selectors, as ActiveMQ parses and evaluates them.

use crate::{Envelope, ErrorKind, JmsError};

#[derive(Debug, PartialEq)]
pub struct Selector {
    source: Box<str>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SelectorError {
    /// The index of the character at fault, counted in characters from 0.
    pub position: usize,
}

impl Selector {
    pub fn parse(_source: &str) -> Result<Self, SelectorError> {
        Err(SelectorError { position: 0 })
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn matches(&self, _envelope: &Envelope) -> bool {
        false
    }
}

impl From<SelectorError> for JmsError {
    fn from(error: SelectorError) -> Self {
        ErrorKind::InvalidSelector.because(format!("at character {}", error.position + 1))
    }
}
