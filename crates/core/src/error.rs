use std::borrow::Cow;
use std::fmt;

pub type Result<T> = std::result::Result<T, JmsError>;

/// The exception that the same call throws in Java.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Jms,
    IllegalState,
    InvalidClientId,
    InvalidDestination,
    InvalidSelector,
    MessageFormat,
    MessageNotWriteable,
    TransactionRolledBack,
    IllegalArgument,
    NullPointer,
    NumberFormat,
    UnsupportedOperation,
}

impl ErrorKind {
    pub fn class_name(self) -> &'static str {
        match self {
            Self::Jms => "JMSException",
            Self::IllegalState => "IllegalStateException",
            Self::InvalidClientId => "InvalidClientIDException",
            Self::InvalidDestination => "InvalidDestinationException",
            Self::InvalidSelector => "InvalidSelectorException",
            Self::MessageFormat => "MessageFormatException",
            Self::MessageNotWriteable => "MessageNotWriteableException",
            Self::TransactionRolledBack => "TransactionRolledBackException",
            Self::IllegalArgument => "IllegalArgumentException",
            Self::NullPointer => "NullPointerException",
            Self::NumberFormat => "NumberFormatException",
            Self::UnsupportedOperation => "UnsupportedOperationException",
        }
    }

    pub fn because(self, message: impl Into<Cow<'static, str>>) -> JmsError {
        JmsError { kind: self, message: message.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JmsError {
    pub kind: ErrorKind,
    pub message: Cow<'static, str>,
}

impl fmt::Display for JmsError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.kind.class_name(), self.message)
    }
}

impl std::error::Error for JmsError {}
