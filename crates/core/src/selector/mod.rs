//! Message selectors, as ActiveMQ parses and evaluates them. `docs/selectors.md` lists the surprises.

mod error;
mod evaluate;
mod lexer;
mod like;
mod operand;
mod parser;
mod tree;

use std::ops::Range;

pub use error::{Expected, Fault, Problem, SelectorError};
use evaluate::Evaluator;
use tree::Node;

use crate::{Envelope, Value};

/// The most characters that a selector may have.
pub const MAX_LENGTH: usize = 65_536;
/// The most levels of brackets or operators. A run of `AND`s or of `OR`s is one level, however long.
pub const MAX_DEPTH: usize = 64;

/// At the start of a selector, this lets a string be compared with a number or a boolean.
const CONVERT_STRINGS: &str = "convert_string_expressions:";

#[derive(Debug, PartialEq)]
pub struct Selector {
    source: Box<str>,
    root: Node,
    converts_strings: bool,
}

/// What one sub-expression came to for one message.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Its place in the source, counted in characters from 0.
    pub span: Range<usize>,
    /// 0 for the whole selector, 1 for its operands, and so on.
    pub depth: usize,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// Null is a missing property, or a condition that is unknown.
    Value(Value),
    /// The result was settled without it.
    Skipped,
    Failed(Fault),
}

impl Selector {
    pub fn parse(source: &str) -> Result<Self, SelectorError> {
        if source.chars().nth(MAX_LENGTH).is_some() {
            return Err(Problem::TooLong.at(MAX_LENGTH));
        }
        let converts_strings = source.starts_with(CONVERT_STRINGS);
        let tokens = lexer::tokenize(source, if converts_strings { CONVERT_STRINGS.len() } else { 0 })?;
        Ok(Self { source: source.into(), root: parser::parse(&tokens)?, converts_strings })
    }

    /// As a client reads its selector argument: a blank one is no selector.
    pub fn parse_optional(source: &str) -> Result<Option<Self>, SelectorError> {
        if source.chars().all(|c| c <= ' ') { Ok(None) } else { Self::parse(source).map(Some) }
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// False also where [`Self::evaluate`] fails.
    pub fn matches(&self, envelope: &Envelope) -> bool {
        self.evaluate(envelope) == Ok(true)
    }

    /// Whether the message is selected. Fails where ActiveMQ throws, as for arithmetic on a string.
    pub fn evaluate(&self, envelope: &Envelope) -> Result<bool, Fault> {
        Evaluator { envelope, converts_strings: self.converts_strings, observer: None }.selects(&self.root)
    }

    /// Every sub-expression, each before its operands. The message is selected if the first came to true.
    pub fn explain(&self, envelope: &Envelope) -> Vec<Step> {
        let mut outcomes = vec![Outcome::Skipped; self.root.number + 1];
        let observer = Some(&mut outcomes[..]);
        // A fault is among the outcomes.
        let _ = Evaluator { envelope, converts_strings: self.converts_strings, observer }.selects(&self.root);
        let mut steps = Vec::new();
        let mut waiting = vec![(&self.root, 0)];
        while let Some((node, depth)) = waiting.pop() {
            steps.push(Step { span: node.span.clone(), depth, outcome: outcomes[node.number].clone() });
            waiting.extend(node.operands.iter().rev().map(|operand| (operand, depth + 1)));
        }
        steps
    }
}
