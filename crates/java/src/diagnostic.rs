//! What is wrong with a program's source.

use std::fmt;

use crate::{Location, Source, Span, limits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub file: String,
    pub span: Span,
    pub location: Location,
    pub problem: Problem,
}

/// Every string in a problem is Java (a name, a type or a token), so it needs no translation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    UnexpectedCharacter(char),
    UnclosedText,
    UnclosedComment,
    BadLiteral(String),
    /// `found` is empty at the end of the source, here and in the next three.
    Expected {
        token: &'static str,
        found: String,
    },
    ExpectedName {
        found: String,
    },
    ExpectedType {
        found: String,
    },
    ExpectedExpression {
        found: String,
    },
    NotAStatement,
    UnknownClass(String),
    UnknownVariable(String),
    UnknownField {
        class: String,
        name: String,
    },
    UnknownMethod {
        class: String,
        name: String,
    },
    /// A library class lacks the member: either it is misspelt, or GlassMQ does not have it.
    NotInLibrary {
        class: String,
        member: String,
    },
    /// Methods or constructors of this name exist, but none takes these arguments.
    WrongArguments {
        name: String,
        arguments: String,
    },
    Mismatch {
        expected: String,
        found: String,
    },
    BadOperands {
        operator: &'static str,
        types: String,
    },
    NotAssignable,
    FinalAssigned(String),
    /// A lambda or an inner class uses a local variable that changes.
    NotEffectivelyFinal(String),
    Unassigned(String),
    Duplicate(String),
    NeedsInstance(String),
    Abstract(String),
    Unimplemented {
        class: String,
        method: String,
    },
    BadSupertype(String),
    /// A lambda, a method reference or `{...}` stands where the given type is wanted.
    BadTarget(String),
    MissingReturn,
    /// `break`, `continue`, `yield`, `return`, `this` or `super` where it has no meaning.
    Misplaced(&'static str),
    NoMain,
    /// A class of the JDK, of ActiveMQ or of a known `product` that GlassMQ does not have.
    Unsupported {
        product: Option<&'static str>,
        name: String,
    },
    /// An imported class that is neither in the library nor among the sources.
    MissingClass(String),
    TooLarge(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    SourceBytes,
    Nesting,
    Programs,
    Classes,
    Members,
}

/// A problem whose span has not been turned into a line and a column yet.
pub(crate) type Error = Box<(Span, Problem)>;
pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Problem {
    pub(crate) fn at(self, span: Span) -> Error {
        Box::new((span, self))
    }

    /// Whether the code may well be valid Java.
    pub fn is_unsupported(&self) -> bool {
        matches!(
            self,
            Self::Unsupported { .. } | Self::NotInLibrary { .. } | Self::MissingClass(_) | Self::UnknownClass(_)
        )
    }
}

impl Diagnostic {
    pub(crate) fn new(source: &Source, span: Span, problem: Problem) -> Self {
        Self { file: source.name.to_string(), span, location: source.locate(span.start), problem }
    }
}

impl Limit {
    pub fn value(self) -> usize {
        match self {
            Self::SourceBytes => limits::SOURCE_BYTES,
            Self::Nesting => limits::NESTING,
            Self::Programs => limits::PROGRAMS,
            Self::Classes => limits::CLASSES,
            Self::Members => limits::MEMBERS,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.file, self.location.line, self.location.column, self.problem)
    }
}

impl std::error::Error for Diagnostic {}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut expected = |what: &str, found: &str| match found {
            "" => write!(f, "expected {what}, but the source ends"),
            _ => write!(f, "expected {what}, but found `{found}`"),
        };
        match self {
            Self::Expected { token, found } => expected(&format!("`{token}`"), found),
            Self::ExpectedName { found } => expected("a name", found),
            Self::ExpectedType { found } => expected("a type", found),
            Self::ExpectedExpression { found } => expected("a value", found),
            Self::UnexpectedCharacter(character) => {
                let shown = if character.is_control() { '\u{fffd}' } else { *character };
                write!(f, "`{shown}` (U+{:04X}) is not Java outside strings and comments", u32::from(*character))
            }
            Self::UnclosedText => f.write_str("the closing quote is missing"),
            Self::UnclosedComment => f.write_str("this comment has no `*/`"),
            Self::BadLiteral(text) => write!(f, "{text} is malformed, or too large for its type"),
            Self::NotAStatement => f.write_str("this is a value, not a statement"),
            Self::UnknownClass(name) => {
                write!(f, "{name} is misspelt, not supported, or a class of yours that was not pasted")
            }
            Self::UnknownVariable(name) => write!(f, "there is no variable or class called {name}"),
            Self::UnknownField { class, name } => write!(f, "{class} has no field {name}"),
            Self::UnknownMethod { class, name } => write!(f, "{class} has no method {name}"),
            Self::NotInLibrary { class, member } => write!(f, "{class}.{member} is misspelt or not supported"),
            Self::WrongArguments { name, arguments } => write!(f, "{name} cannot be called with ({arguments})"),
            Self::Mismatch { expected, found } => write!(f, "{found} cannot be converted to {expected}"),
            Self::BadOperands { operator, types } => write!(f, "`{operator}` cannot be applied to {types}"),
            Self::NotAssignable => f.write_str("only a variable can be assigned to"),
            Self::FinalAssigned(name) => write!(f, "{name} is final, so it cannot be assigned to"),
            Self::NotEffectivelyFinal(name) => write!(f, "a lambda or inner class uses {name}, so it must not change"),
            Self::Unassigned(name) => write!(f, "{name} might be read before it has a value"),
            Self::Duplicate(name) => write!(f, "{name} is already defined"),
            Self::NeedsInstance(name) => write!(f, "{name} belongs to an object, but this code is static"),
            Self::Abstract(name) => write!(f, "{name} is abstract"),
            Self::Unimplemented { class, method } => write!(f, "{class} must implement {method}"),
            Self::BadSupertype(name) => write!(f, "{name} cannot be extended or implemented here"),
            Self::BadTarget(expected) => write!(f, "this does not fit where {expected} is expected"),
            Self::MissingReturn => f.write_str("a value must be returned here"),
            Self::Misplaced(word) => write!(f, "`{word}` cannot be used like this here"),
            Self::NoMain => f.write_str("there is no class with a main method to run"),
            Self::Unsupported { product: Some(product), name } => write!(f, "{product}'s {name} is not supported"),
            Self::Unsupported { product: None, name } => write!(f, "{name} is not supported"),
            Self::MissingClass(name) => write!(f, "{name} is not supported; if it is yours, paste it too"),
            Self::TooLarge(limit) => {
                let unit = match limit {
                    Limit::SourceBytes => "bytes of source",
                    Limit::Nesting => "levels of nesting",
                    Limit::Programs => "programs or listings",
                    Limit::Classes => "classes and lambdas",
                    Limit::Members => "members or variables",
                };
                write!(f, "this is over the limit of {} {unit}", limit.value())
            }
        }
    }
}
