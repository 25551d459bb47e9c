//! A parsed selector.

use std::ops::Range;
use std::rc::Rc;

use super::like::Pattern;
use super::operand::{Arithmetic, Comparison, Operand};
use crate::Value;

#[derive(Debug, PartialEq)]
pub struct Node {
    pub operator: Operator,
    pub operands: Vec<Node>,
    /// In characters, with any brackets around it.
    pub span: Range<usize>,
    /// Nodes count up from 0, and the root has the highest number.
    pub number: usize,
    /// The levels in this tree, which bound the recursion of all that walks it.
    pub height: usize,
}

#[derive(Debug, PartialEq)]
pub enum Operator {
    Literal(Operand),
    Property(Rc<str>),
    Negate,
    Arithmetic(Arithmetic),
    Not,
    And,
    Or,
    Order(Comparison),
    Equal {
        negated: bool,
    },
    IsNull {
        negated: bool,
    },
    Between {
        negated: bool,
    },
    Like {
        negated: bool,
        pattern: Pattern,
    },
    In {
        negated: bool,
        choices: Vec<Rc<str>>,
    },
    /// `INLIST(MAKELIST(a, b), c)`, with the operands a, b and c.
    InList,
}

impl Node {
    pub fn literal(&self) -> Option<&Operand> {
        match &self.operator {
            Operator::Literal(operand) => Some(operand),
            _ => None,
        }
    }

    pub fn is_property(&self) -> bool {
        matches!(self.operator, Operator::Property(_))
    }

    /// Whether it can only be true, false or null.
    pub fn is_condition(&self) -> bool {
        match &self.operator {
            Operator::Literal(operand) => matches!(operand, Operand::Plain(Value::Null | Value::Boolean(_))),
            Operator::Property(_) | Operator::Negate | Operator::Arithmetic(_) => false,
            _ => true,
        }
    }
}
