//! Why a selector is refused, and why one fails on a message.

use std::fmt;

use super::{MAX_DEPTH, MAX_LENGTH};
use crate::{ErrorKind, JmsError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SelectorError {
    /// The index of the character at fault, counted in characters from 0. It is the length if the text ends too soon.
    pub position: usize,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// Over [`MAX_LENGTH`].
    TooLong,
    /// Over [`MAX_DEPTH`].
    TooDeep,
    UnexpectedCharacter(char),
    /// A space that is not ASCII, a byte order mark or the like, which usually came with pasted text.
    InvisibleCharacter(char),
    /// Another language's spelling, such as `==`, or a look-alike, such as a full-width bracket.
    Misspelt {
        found: String,
        meant: String,
    },
    NonAsciiName,
    UnclosedString,
    NumberTooLarge,
    Expected(Expected),
    /// A number or a string where true or false is needed.
    NotACondition,
    /// A string literal, a condition or `NULL` beside `<`, `<=`, `>`, `>=` or `BETWEEN`.
    NotOrderable,
    EqualsNull,
    /// `TRUE = 1`.
    BooleanEqualsOtherLiteral,
    InNeedsProperty,
    EscapeNotOneCharacter,
    UnknownFunction(String),
    /// `INLIST` without exactly two arguments.
    InListArguments,
    /// ActiveMQ has this keyword or function, and GlassMQ does not.
    Unsupported(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Operand,
    OperatorOrEnd,
    OpeningBracket,
    ClosingBracket,
    /// After `LIKE` or `ESCAPE`, or in the list of `IN`.
    String,
    /// In `BETWEEN`.
    And,
    /// After `IS`.
    Null,
}

/// Why a valid selector has no answer for a message. ActiveMQ throws a `RuntimeException`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    ArithmeticOnNonNumber,
    NegatedByteOrShort,
    /// A double on the left of a comparison and a float on the right.
    DoubleComparedWithFloat,
    /// Only under `convert_string_expressions:`.
    BooleanComparedWithString,
    NullInList,
}

impl Problem {
    pub(super) fn at(self, position: usize) -> SelectorError {
        SelectorError { position, problem: self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::TooLong => return write!(f, "a selector can have at most {MAX_LENGTH} characters"),
            Self::TooDeep => return write!(f, "brackets and operators can be at most {MAX_DEPTH} levels deep"),
            Self::UnexpectedCharacter(c) => return write!(f, "{c} has no meaning in a selector"),
            Self::InvisibleCharacter(c) => return write!(f, "remove the invisible character U+{:04X}", *c as u32),
            Self::Misspelt { found, meant } => return write!(f, "write {meant} instead of {found}"),
            Self::UnknownFunction(name) => return write!(f, "there is no function {name}"),
            Self::Unsupported(name) => return write!(f, "GlassMQ does not support this use of ActiveMQ's {name}"),
            Self::NonAsciiName => "a name can have only A-Z, a-z, 0-9, _ and $; text goes in single quotes",
            Self::UnclosedString => "this string has no closing quote",
            Self::NumberTooLarge => "this number is too large",
            Self::Expected(Expected::Operand) => "expected a name or a value",
            Self::Expected(Expected::OperatorOrEnd) => "expected an operator or the end of the selector",
            Self::Expected(Expected::OpeningBracket) => "expected (",
            Self::Expected(Expected::ClosingBracket) => "expected )",
            Self::Expected(Expected::String) => "expected a string in single quotes",
            Self::Expected(Expected::And) => "expected the AND of BETWEEN",
            Self::Expected(Expected::Null) => "expected NULL or NOT NULL after IS",
            Self::NotACondition => "this is a value, where a condition is needed",
            Self::NotOrderable => "<, <=, >, >= and BETWEEN compare numbers, and this is not one",
            Self::EqualsNull => "write IS NULL or IS NOT NULL to test for null",
            Self::BooleanEqualsOtherLiteral => "TRUE and FALSE cannot be compared with a number or a string",
            Self::InNeedsProperty => "IN needs a property's name on its left",
            Self::EscapeNotOneCharacter => "ESCAPE takes exactly one character",
            Self::InListArguments => "INLIST takes a list and a value",
        })
    }
}

impl fmt::Display for SelectorError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "at character {}: {}", self.position + 1, self.problem)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::ArithmeticOnNonNumber => "the selector does arithmetic on a value that is not a number",
            Self::NegatedByteOrShort => "the selector negates a byte or a short",
            Self::DoubleComparedWithFloat => "the selector compares a double with a float on its right",
            Self::BooleanComparedWithString => "the selector compares a boolean with a string on its right",
            Self::NullInList => "the selector searches a list that holds null",
        })
    }
}

impl std::error::Error for SelectorError {}
impl std::error::Error for Fault {}

impl From<SelectorError> for JmsError {
    fn from(error: SelectorError) -> Self {
        ErrorKind::InvalidSelector.because(error.to_string())
    }
}

impl From<Fault> for JmsError {
    fn from(fault: Fault) -> Self {
        ErrorKind::Jms.because(fault.to_string())
    }
}
