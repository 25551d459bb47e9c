//! Typed values, and the conversions that JMS allows between them.

mod number_text;

use std::fmt;
use std::rc::Rc;

use crate::{Entries, ErrorKind, Result};

/// The value of a property or of a map entry.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Boolean(bool),
    Byte(i8),
    Short(i16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(Rc<str>),
    /// Only in a map; a property cannot hold bytes.
    Bytes(Rc<[u8]>),
}

/// The type that one of JMS's typed getters asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    Boolean,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Double,
    String,
    Bytes,
}

impl ValueType {
    /// The type's name in Java.
    pub fn name(self) -> &'static str {
        match self {
            Self::Boolean => "boolean",
            Self::Byte => "byte",
            Self::Short => "short",
            Self::Int => "int",
            Self::Long => "long",
            Self::Float => "float",
            Self::Double => "double",
            Self::String => "String",
            Self::Bytes => "byte[]",
        }
    }
}

impl Value {
    /// `None` for null.
    pub fn value_type(&self) -> Option<ValueType> {
        Some(match self {
            Self::Null => return None,
            Self::Boolean(_) => ValueType::Boolean,
            Self::Byte(_) => ValueType::Byte,
            Self::Short(_) => ValueType::Short,
            Self::Int(_) => ValueType::Int,
            Self::Long(_) => ValueType::Long,
            Self::Float(_) => ValueType::Float,
            Self::Double(_) => ValueType::Double,
            Self::String(_) => ValueType::String,
            Self::Bytes(_) => ValueType::Bytes,
        })
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// The number in a byte, short, int or long.
    pub fn as_integer(&self) -> Option<i64> {
        match *self {
            Self::Byte(number) => Some(number.into()),
            Self::Short(number) => Some(number.into()),
            Self::Int(number) => Some(number.into()),
            Self::Long(number) => Some(number),
            _ => None,
        }
    }

    /// Java's `Integer.valueOf(text)`, `Double.valueOf(text)` and so on. `None` where that throws.
    pub fn parse(text: &str, wanted: ValueType) -> Option<Self> {
        match wanted {
            ValueType::Boolean => Some(Self::Boolean(text.eq_ignore_ascii_case("true"))),
            ValueType::Float => number_text::parse_real(text, |number| number as f32).map(Self::Float),
            ValueType::Double => number_text::parse_real(text, |number| number).map(Self::Double),
            ValueType::String => Some(Self::String(text.into())),
            _ => Self::integer(number_text::parse_integer(text)?, wanted),
        }
    }

    /// `None` unless `wanted` is an integer type that holds `number`.
    fn integer(number: i64, wanted: ValueType) -> Option<Self> {
        match wanted {
            ValueType::Byte => number.try_into().ok().map(Self::Byte),
            ValueType::Short => number.try_into().ok().map(Self::Short),
            ValueType::Int => number.try_into().ok().map(Self::Int),
            ValueType::Long => Some(Self::Long(number)),
            _ => None,
        }
    }

    /// JMS's conversion table: a number widens within its family, and all but bytes go to and from a string.
    /// Null stays null. `name` is for the error.
    pub(crate) fn convert(&self, name: &str, wanted: ValueType) -> Result<Self> {
        use ValueType::*;
        let Some(actual) = self.value_type().filter(|&actual| actual != wanted) else { return Ok(self.clone()) };
        let converted = match (self, wanted) {
            (Self::Bytes(_), _) | (_, Bytes) => None,
            (_, String) => Some(Self::String(self.to_string().into())),
            (Self::String(text), _) => {
                let problem = || format!("{name} is \"{text}\", which is not a valid {}", wanted.name());
                return Self::parse(text, wanted).ok_or_else(|| ErrorKind::NumberFormat.because(problem()));
            }
            (Self::Float(number), Double) => Some(Self::Double((*number).into())),
            (Self::Byte(_), _) | (Self::Short(_), Int | Long) | (Self::Int(_), Long) => {
                self.as_integer().and_then(|number| Self::integer(number, wanted))
            }
            _ => None,
        };
        let problem = || format!("{name} cannot be converted from {} to {}", actual.name(), wanted.name());
        converted.ok_or_else(|| ErrorKind::MessageFormat.because(problem()))
    }
}

/// Java's `toString`, except that bytes are shown in hexadecimal.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Boolean(truth) => truth.fmt(f),
            Self::Byte(number) => number.fmt(f),
            Self::Short(number) => number.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Long(number) => number.fmt(f),
            Self::Float(number) => number_text::write_real(f, (*number).into(), number_text::FLOAT),
            Self::Double(number) => number_text::write_real(f, *number, number_text::DOUBLE),
            Self::String(text) => f.write_str(text),
            Self::Bytes(bytes) => bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}")),
        }
    }
}

impl Entries {
    /// A `MapMessage`'s typed getters. In ActiveMQ a missing number reads as 0, where JMS asks for an exception.
    pub fn get_as(&self, name: &str, wanted: ValueType) -> Result<Value> {
        match (self.get(name).unwrap_or(&Value::Null), wanted) {
            (Value::Null, ValueType::String | ValueType::Bytes) => Ok(Value::Null),
            (Value::Null, _) => Value::String("0".into()).convert(name, wanted),
            (value, _) => value.convert(name, wanted),
        }
    }
}
