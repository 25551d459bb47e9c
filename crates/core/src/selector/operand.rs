//! Arithmetic and comparison, with ActiveMQ's rules for mixed types.

use std::cmp::Ordering;

use super::Fault;
use crate::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    Plain(Value),
    /// A literal too large for a long. ActiveMQ keeps it as a `BigDecimal`, so that the least long can be written.
    Huge(i128),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

use Operand::{Huge, Plain};

impl Operand {
    pub const NULL: Self = Plain(Value::Null);

    pub fn is_null(&self) -> bool {
        matches!(self, Plain(Value::Null))
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Plain(value) => value.as_str(),
            Huge(_) => None,
        }
    }

    /// The nearest thing that a property could hold.
    pub fn to_value(&self) -> Value {
        match self {
            Plain(value) => value.clone(),
            Huge(number) => Value::Double(*number as f64),
        }
    }

    /// Java's `longValue`, for whole numbers only.
    fn as_long(&self) -> Option<i64> {
        match self {
            Plain(value) => value.as_integer(),
            Huge(number) => Some(*number as i64),
        }
    }

    fn as_double(&self) -> Option<f64> {
        match self.to_value() {
            Value::Float(number) => Some(number.into()),
            Value::Double(number) => Some(number),
            other => other.as_integer().map(|number| number as f64),
        }
    }

    pub fn negate(&self) -> Result<Self, Fault> {
        Ok(Plain(match *self {
            Plain(Value::Byte(_) | Value::Short(_)) => return Err(Fault::NegatedByteOrShort),
            Plain(Value::Int(number)) => Value::Int(number.wrapping_neg()),
            Plain(Value::Long(number)) => Value::Long(number.wrapping_neg()),
            Plain(Value::Float(number)) => Value::Float(-number),
            Plain(Value::Double(number)) => Value::Double(-number),
            Plain(_) => Value::Null,
            Huge(number) if -number == i64::MIN.into() => Value::Long(i64::MIN),
            Huge(number) => return Ok(Huge(-number)),
        }))
    }

    /// Java's `equals`, which needs the same type.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Plain(left), Plain(right)) => left.value_type() == right.value_type() && order(left, right) == Ok(EQUAL),
            _ => self == other,
        }
    }
}

const EQUAL: Option<Ordering> = Some(Ordering::Equal);

impl Arithmetic {
    /// Neither side is null.
    pub fn apply(self, left: &Operand, right: &Operand) -> Result<Value, Fault> {
        if let (Self::Add, Some(text)) = (self, left.as_str()) {
            let joined = match right {
                Plain(value) => format!("{text}{value}"),
                Huge(number) => format!("{text}{number}"),
            };
            return Ok(Value::String(joined.into()));
        }
        let whole = left.as_long().zip(right.as_long()).and_then(|(a, b)| match self {
            Self::Add => Some(a.wrapping_add(b)),
            Self::Subtract => Some(a.wrapping_sub(b)),
            Self::Multiply => Some(a.wrapping_mul(b)),
            Self::Divide | Self::Remainder => None,
        });
        if let Some(number) = whole {
            let is_long = matches!((left, right), (Plain(Value::Long(_)), _) | (_, Plain(Value::Long(_))));
            return Ok(if is_long { Value::Long(number) } else { Value::Int(number as i32) });
        }
        let (a, b) = left.as_double().zip(right.as_double()).ok_or(Fault::ArithmeticOnNonNumber)?;
        Ok(Value::Double(match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Remainder => a % b,
        }))
    }
}

impl Comparison {
    /// Neither side is null. Types that do not go together make every comparison false.
    pub fn apply(self, left: &Operand, right: &Operand, converts_strings: bool) -> Result<bool, Fault> {
        let ordering = match (left, right) {
            (Plain(left), Plain(right)) if converts_strings => order_converting_strings(left, right)?,
            (Plain(left), Plain(right)) => order(left, right)?,
            (Huge(left), Huge(right)) => Some(left.cmp(right)),
            _ => None,
        };
        Ok(ordering.is_some_and(match self {
            Self::Less => Ordering::is_lt,
            Self::AtMost => Ordering::is_le,
            Self::Equal => Ordering::is_eq,
            Self::AtLeast => Ordering::is_ge,
            Self::Greater => Ordering::is_gt,
        }))
    }
}

fn order_converting_strings(left: &Value, right: &Value) -> Result<Option<Ordering>, Fault> {
    let read_like = |text: &str, other: &Value| Value::parse(text, other.value_type()?);
    match (left, right) {
        (Value::Boolean(_), Value::String(_)) => Err(Fault::BooleanComparedWithString),
        (Value::String(text), _) => read_like(text, right).map_or(Ok(None), |left| order(&left, right)),
        (_, Value::String(text)) => read_like(text, left).map_or(Ok(None), |right| order(left, &right)),
        _ => order(left, right),
    }
}

/// ActiveMQ widens a byte or a short only when it stands on the left.
fn order(left: &Value, right: &Value) -> Result<Option<Ordering>, Fault> {
    use Value::*;
    Ok(match (left, right) {
        (Boolean(a), Boolean(b)) => Some(a.cmp(b)),
        (String(a), String(b)) => Some(a.encode_utf16().cmp(b.encode_utf16())),
        (Byte(_), Byte(_))
        | (Byte(_) | Short(_), Short(_))
        | (Byte(_) | Short(_) | Int(_) | Long(_), Int(_) | Long(_)) => Some(left.as_integer().cmp(&right.as_integer())),
        (_, Byte(_) | Short(_)) => None,
        (Double(_), Float(_)) => return Err(Fault::DoubleComparedWithFloat),
        _ => {
            let in_doubles = matches!((left, right), (Double(_), _) | (_, Double(_)));
            let widen = |value: &Value| match *value {
                Double(number) => Some(number),
                Float(number) => Some(number.into()),
                _ => value.as_integer().map(|number| if in_doubles { number as f64 } else { (number as f32).into() }),
            };
            widen(left).zip(widen(right)).map(|(a, b)| order_reals(a, b))
        }
    })
}

/// Java's `Double.compare`: -0.0 is below 0.0, and NaN equals itself and is above all else.
fn order_reals(a: f64, b: f64) -> Ordering {
    if a.is_nan() || b.is_nan() { a.is_nan().cmp(&b.is_nan()) } else { a.total_cmp(&b) }
}
