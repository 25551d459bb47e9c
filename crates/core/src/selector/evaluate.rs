//! Walks a selector for one message. What is skipped matters, since what is evaluated can fail.

use super::operand::{Comparison, Operand};
use super::tree::{Node, Operator};
use super::{Fault, Outcome};
use crate::{Envelope, Value};

pub struct Evaluator<'a> {
    pub envelope: &'a Envelope,
    pub converts_strings: bool,
    /// Receives each node's outcome, by the node's number.
    pub observer: Option<&'a mut [Outcome]>,
}

/// `None` is unknown.
type Truth = Option<bool>;

/// How a node's result is used.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Value,
    /// Only `AND` and `OR` stand above, so unknown is as good as false and ends an `AND` at once.
    Selection,
}

impl Evaluator<'_> {
    pub fn selects(&mut self, root: &Node) -> Result<bool, Fault> {
        Ok(self.truth(root, Purpose::Selection)? == Some(true))
    }

    fn value(&mut self, node: &Node) -> Result<Operand, Fault> {
        self.observe(node, Purpose::Value)
    }

    /// A property that is not a boolean counts as false.
    fn truth(&mut self, node: &Node, purpose: Purpose) -> Result<Truth, Fault> {
        let operand = self.observe(node, purpose)?;
        Ok((!operand.is_null()).then_some(matches!(operand, Operand::Plain(Value::Boolean(true)))))
    }

    fn observe(&mut self, node: &Node, purpose: Purpose) -> Result<Operand, Fault> {
        let result = self.compute(node, purpose);
        if let Some(outcomes) = &mut self.observer {
            outcomes[node.number] = match &result {
                Ok(operand) => Outcome::Value(operand.to_value()),
                Err(fault) => Outcome::Failed(*fault),
            };
        }
        result
    }

    fn compute(&mut self, node: &Node, purpose: Purpose) -> Result<Operand, Fault> {
        let operands = &node.operands[..];
        let truth = match &node.operator {
            Operator::Literal(operand) => return Ok(operand.clone()),
            Operator::Property(name) => return Ok(Operand::Plain(self.envelope.property(name))),
            Operator::Negate => return self.value(&operands[0])?.negate(),
            Operator::Arithmetic(arithmetic) => {
                let left = self.value(&operands[0])?;
                let Some(right) = self.partner(&left, &operands[1])? else { return Ok(Operand::NULL) };
                return arithmetic.apply(&left, &right).map(Operand::Plain);
            }
            Operator::Not => self.truth(&operands[0], Purpose::Value)?.map(|truth| !truth),
            Operator::And | Operator::Or => {
                let decisive = node.operator == Operator::Or;
                junction(decisive, purpose, operands.len(), &mut |index| self.truth(&operands[index], purpose))?
            }
            Operator::Order(comparison) => {
                let left = self.value(&operands[0])?;
                self.compare(&left, *comparison, &operands[1])?
            }
            Operator::Between { negated } => {
                use Comparison::*;
                let left = self.value(&operands[0])?;
                let tests = if *negated { [Less, Greater] } else { [AtLeast, AtMost] };
                junction(*negated, purpose, 2, &mut |index| self.compare(&left, tests[index], &operands[index + 1]))?
            }
            Operator::Equal { negated } => self.equal(&operands[0], &operands[1])?.map(|truth| truth != *negated),
            Operator::IsNull { negated } => Some(self.value(&operands[0])?.is_null() != *negated),
            Operator::Like { negated, pattern } => {
                let left = self.value(&operands[0])?;
                (!left.is_null()).then(|| left.as_str().is_some_and(|text| pattern.matches(text)) != *negated)
            }
            Operator::In { negated, choices } => {
                let left = self.value(&operands[0])?;
                left.as_str().map(|text| choices.iter().any(|choice| **choice == *text) != *negated)
            }
            Operator::InList => Some(self.in_list(operands)?),
        };
        Ok(Operand::Plain(truth.map_or(Value::Null, Value::Boolean)))
    }

    /// The right side of an operator, or `None` if either side is null. After a null it is not evaluated.
    fn partner(&mut self, left: &Operand, right: &Node) -> Result<Option<Operand>, Fault> {
        Ok(if left.is_null() { None } else { Some(self.value(right)?).filter(|right| !right.is_null()) })
    }

    fn compare(&mut self, left: &Operand, comparison: Comparison, right: &Node) -> Result<Truth, Fault> {
        self.partner(left, right)?.map(|right| comparison.apply(left, &right, self.converts_strings)).transpose()
    }

    /// ActiveMQ makes `IS NULL` out of `=`, so two nulls are equal, and only a null on the left is unknown.
    fn equal(&mut self, left: &Node, right: &Node) -> Result<Truth, Fault> {
        let (left, right) = (self.value(left)?, self.value(right)?);
        Ok(match (left.is_null(), right.is_null()) {
            (true, false) => None,
            (both_null, true) => Some(both_null),
            (false, false) => Some(Comparison::Equal.apply(&left, &right, self.converts_strings)?),
        })
    }

    fn in_list(&mut self, operands: &[Node]) -> Result<bool, Fault> {
        let mut list = Vec::new();
        for operand in operands {
            list.push(self.value(operand)?);
        }
        let sought = list.pop().unwrap_or(Operand::NULL);
        match list.iter().find(|item| item.is_null() || item.is_same_as(&sought)) {
            Some(item) if item.is_null() => Err(Fault::NullInList),
            found => Ok(found.is_some()),
        }
    }
}

/// `OR` if `decisive` is true, and `AND` if it is false, over `count` parts.
fn junction(
    decisive: bool,
    purpose: Purpose,
    count: usize,
    part: &mut dyn FnMut(usize) -> Result<Truth, Fault>,
) -> Result<Truth, Fault> {
    let mut result = Some(!decisive);
    for index in 0..count {
        match part(index)? {
            Some(truth) if truth == decisive => return Ok(Some(decisive)),
            Some(_) => {}
            None if !decisive && purpose == Purpose::Selection => return Ok(None),
            None => result = None,
        }
    }
    Ok(result)
}
