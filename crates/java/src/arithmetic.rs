//! Java's values and primitive arithmetic, shared by the machine and by constant folding.

use std::cmp::Ordering;

/// A boolean, byte, short or char is an `Int`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Value {
    Null,
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Object(u32),
}

/// The numeric types are in the order in which they widen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    ShiftUnsigned,
    And,
    Or,
    Xor,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Primitive {
    /// Each with its keyword, its box and its letter in an array's class name.
    pub const ALL: [(Self, &str, &str, char); 8] = [
        (Self::Boolean, "boolean", "Boolean", 'Z'),
        (Self::Byte, "byte", "Byte", 'B'),
        (Self::Short, "short", "Short", 'S'),
        (Self::Char, "char", "Character", 'C'),
        (Self::Int, "int", "Integer", 'I'),
        (Self::Long, "long", "Long", 'J'),
        (Self::Float, "float", "Float", 'F'),
        (Self::Double, "double", "Double", 'D'),
    ];

    pub fn named(keyword: &str) -> Option<Self> {
        Self::ALL.iter().find(|entry| entry.1 == keyword).map(|entry| entry.0)
    }

    pub fn widens_to(self, wider: Self) -> bool {
        self == wider || (self != Self::Boolean && wider != Self::Char && self < wider)
    }

    pub fn is_integral(self) -> bool {
        self != Self::Boolean && self < Self::Float
    }
}

impl Operator {
    /// Each with its precedence. A symbol comes before any that it starts with.
    pub const ALL: [(Self, &str, u8); 17] = [
        (Self::ShiftUnsigned, ">>>", 8),
        (Self::ShiftRight, ">>", 8),
        (Self::ShiftLeft, "<<", 8),
        (Self::GreaterOrEqual, ">=", 7),
        (Self::LessOrEqual, "<=", 7),
        (Self::Greater, ">", 7),
        (Self::Less, "<", 7),
        (Self::Equal, "==", 6),
        (Self::NotEqual, "!=", 6),
        (Self::Multiply, "*", 10),
        (Self::Divide, "/", 10),
        (Self::Remainder, "%", 10),
        (Self::Add, "+", 9),
        (Self::Subtract, "-", 9),
        (Self::And, "&", 5),
        (Self::Xor, "^", 4),
        (Self::Or, "|", 3),
    ];

    pub fn symbol(self) -> &'static str {
        Self::ALL.iter().find(|entry| entry.0 == self).map_or("", |entry| entry.1)
    }

    /// `None` for a division by zero. The operands have one type, unless it is a shift.
    pub fn apply(self, left: Value, right: Value) -> Option<Value> {
        Some(match (left, right) {
            _ if self.compares() => Value::from(self.compare(left, right)),
            (Value::Int(a), b) => Value::Int(match self {
                Self::ShiftLeft | Self::ShiftRight => self.on_integers(a.into(), b.long() & 31)?,
                Self::ShiftUnsigned => (a as u32 >> (b.long() & 31)).into(),
                _ => self.on_integers(a.into(), b.long())?,
            } as i32),
            (Value::Float(a), Value::Float(b)) => Value::Float(self.on_reals(a.into(), b.into()) as f32),
            (Value::Double(a), Value::Double(b)) => Value::Double(self.on_reals(a, b)),
            _ => Value::Long(self.on_integers(left.long(), right.long())?),
        })
    }

    pub fn compares(self) -> bool {
        self as u8 >= Self::Equal as u8
    }

    fn compare(self, left: Value, right: Value) -> bool {
        let order = match left {
            Value::Int(_) | Value::Long(_) => Some(left.long().cmp(&right.long())),
            Value::Float(_) | Value::Double(_) => left.double().partial_cmp(&right.double()),
            Value::Null | Value::Object(_) => (left == right).then_some(Ordering::Equal),
        };
        order.map_or(self == Self::NotEqual, |order| match self {
            Self::Equal => order.is_eq(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
            _ => order.is_ne(),
        })
    }

    fn on_integers(self, a: i64, b: i64) -> Option<i64> {
        Some(match self {
            Self::Divide | Self::Remainder if b == 0 => return None,
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.wrapping_div(b),
            Self::Remainder => a.wrapping_rem(b),
            Self::ShiftLeft => a << (b & 63),
            Self::ShiftRight => a >> (b & 63),
            Self::ShiftUnsigned => (a as u64 >> (b & 63)) as i64,
            Self::And => a & b,
            Self::Or => a | b,
            _ => a ^ b,
        })
    }

    /// A double has so many more digits than a float that rounding twice gives what rounding once would.
    fn on_reals(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            _ => a % b,
        }
    }
}

impl Value {
    pub fn int(self) -> i32 {
        match self {
            Self::Float(_) | Self::Double(_) => self.double() as i32,
            _ => self.long() as i32,
        }
    }

    pub fn long(self) -> i64 {
        match self {
            Self::Int(number) => number.into(),
            Self::Long(number) => number,
            Self::Float(number) => number as i64,
            Self::Double(number) => number as i64,
            Self::Null | Self::Object(_) => 0,
        }
    }

    pub fn double(self) -> f64 {
        match self {
            Self::Float(number) => number.into(),
            Self::Double(number) => number,
            _ => self.long() as f64,
        }
    }

    pub fn is_true(self) -> bool {
        self == Self::Int(1)
    }

    pub fn convert(self, to: Primitive) -> Self {
        match (to, self) {
            (Primitive::Byte, _) => Self::Int((self.int() as i8).into()),
            (Primitive::Short, _) => Self::Int((self.int() as i16).into()),
            (Primitive::Char, _) => Self::Int((self.int() as u16).into()),
            (Primitive::Boolean | Primitive::Int, _) => Self::Int(self.int()),
            (Primitive::Long, _) => Self::Long(self.long()),
            (Primitive::Float, Self::Long(number)) => Self::Float(number as f32),
            (Primitive::Float, _) => Self::Float(self.double() as f32),
            (Primitive::Double, _) => Self::Double(self.double()),
        }
    }

    /// The same value as the core has it, which prints numbers as Java does. A char has no such form.
    pub fn to_core(self, of: Primitive) -> glassmq_core::Value {
        use glassmq_core::Value as Core;
        match of {
            Primitive::Boolean => Core::Boolean(self.is_true()),
            Primitive::Byte => Core::Byte(self.int() as i8),
            Primitive::Short => Core::Short(self.int() as i16),
            Primitive::Char | Primitive::Int => Core::Int(self.int()),
            Primitive::Long => Core::Long(self.long()),
            Primitive::Float => Core::Float(self.double() as f32),
            Primitive::Double => Core::Double(self.double()),
        }
    }

    /// String conversion.
    pub fn to_text(self, of: Primitive) -> Vec<u16> {
        match of {
            Primitive::Char => vec![self.int() as u16],
            _ => utf16(&self.to_core(of).to_string()),
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

pub(crate) fn utf16(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}
