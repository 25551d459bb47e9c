//! Converting the value on top of the stack.

use super::body::Body;
use super::statements::Branch;
use super::types::Type;
use crate::Span;
use crate::arithmetic::{Primitive, Value};
use crate::diagnostic::Result;
use crate::image::Op;
use crate::syntax::tree::Expr;

impl Body<'_> {
    /// Evaluates an expression as if to assign it to a variable of this type.
    pub fn expect(&mut self, expression: &Expr, wanted: &Type) -> Result<()> {
        let start = self.code.len();
        let of = self.value(expression, wanted)?;
        let constant = self.constant_since(start);
        self.assign_convert(&of, wanted, constant, expression.span)?;
        self.fold_conversion(start);
        Ok(())
    }

    pub fn fold_conversion(&mut self, start: usize) {
        if let [Op::Push(value), Op::Convert(to)] = self.code[start..] {
            self.code.truncate(start);
            self.emit(Op::Push(value.convert(to)));
        }
    }

    /// An int constant may also narrow to a type that holds it.
    pub fn assign_convert(&mut self, from: &Type, to: &Type, constant: Option<Op>, span: Span) -> Result<()> {
        match self.compiler.unboxed(to).filter(|&narrow| fits(from, constant, narrow)) {
            Some(narrow) => self.convert(&Type::Primitive(narrow), to, span),
            None => self.convert(from, to, span),
        }
    }

    /// Widening, boxing or unboxing.
    pub fn convert(&mut self, from: &Type, to: &Type, span: Span) -> Result<()> {
        if *from == Type::Any {
            return self.cast(from, to, span);
        } else if !self.compiler.is_convertible(from, to) {
            return Err(self.compiler.mismatch(from, to, span));
        }
        match (from, to) {
            (_, Type::Primitive(to)) => {
                if from.is_reference() {
                    self.emit(Op::GetField(0));
                }
                if self.compiler.unboxed(from) != Some(*to) {
                    self.emit(Op::Convert(*to));
                }
            }
            (Type::Primitive(from), _) => self.call_library(Primitive::ALL[*from as usize].2, "valueOf"),
            _ => {}
        }
        Ok(())
    }

    pub fn cast(&mut self, from: &Type, to: &Type, span: Span) -> Result<()> {
        let boxed = self.compiler.boxed(to);
        match (from, to) {
            (Type::Primitive(from), Type::Primitive(to)) if *from.min(to) != Primitive::Boolean => {
                self.emit(Op::Convert(*to))
            }
            (_, Type::Any) => {}
            _ if *from != Type::Any && self.compiler.is_convertible(from, to) => self.convert(from, to, span)?,
            _ if self.could_be(from, &boxed) => {
                let class = self.compiler.runtime_class(&boxed);
                self.emit(Op::Cast(class));
                self.convert(&boxed, to, span)?;
            }
            _ => return Err(self.compiler.mismatch(from, to, span)),
        }
        Ok(())
    }

    /// Whether one object might have both types.
    pub fn could_be(&mut self, one: &Type, other: &Type) -> bool {
        let is_open = |of: &Type| match of {
            Type::Class(class, _) => {
                self.compiler.is_interface(*class) || self.compiler.public_name(*class).starts_with("javax.")
            }
            _ => matches!(of, Type::Variable(..)),
        };
        let is_sealed = |of: &Type| of.class().is_some_and(|it| self.compiler.classes[it].decl.modifiers.is_final);
        let may_meet = |open, fixed| is_open(open) && (!is_sealed(fixed) || matches!(open, Type::Variable(..)));
        (one.is_reference() && other.is_reference())
            && (may_meet(one, other)
                || may_meet(other, one)
                || self.compiler.is_subtype(one, other)
                || self.compiler.is_subtype(other, one))
    }

    pub fn convert_to_string(&mut self, from: &Type) {
        match from {
            Type::Primitive(primitive) => self.emit(Op::ToText(*primitive)),
            _ if from.class() == Some(self.compiler.string) => {}
            _ => self.call_library("String", "valueOf"),
        }
    }

    /// Brings the branches of a conditional or a `switch` expression to one type.
    pub fn merge(&mut self, branches: &[Branch]) -> Result<Type> {
        let of = self.merged_type(branches);
        let mut ends = Vec::new();
        for branch in branches {
            self.land(&[branch.jump]);
            self.assign_convert(&branch.of, &of, branch.constant, branch.span)?;
            ends.push(self.jump(Op::Jump(0)));
        }
        self.land(&ends);
        Ok(of)
    }

    fn merged_type(&mut self, branches: &[Branch]) -> Type {
        if branches.iter().all(|it| it.of == branches[0].of) {
            return branches.first().map_or(Type::Any, |it| it.of.clone());
        }
        let holds_all = |&(candidate, ..): &(Primitive, &str, &str, char)| {
            let unboxed = |it: &Branch| self.compiler.unboxed(&it.of);
            let holds = |it: &Branch| {
                unboxed(it).is_some_and(|of| of.widens_to(candidate)) || fits(&it.of, it.constant, candidate)
            };
            branches.iter().all(holds)
                && (candidate >= Primitive::Int || branches.iter().any(|it| unboxed(it) == Some(candidate)))
        };
        if let Some((primitive, ..)) = Primitive::ALL.into_iter().find(holds_all) {
            return Type::Primitive(primitive);
        }
        branches
            .iter()
            .fold(Type::Null, |common, it| self.compiler.common_supertype(&common, &self.compiler.boxed(&it.of)))
    }
}

fn fits(of: &Type, constant: Option<Op>, narrow: Primitive) -> bool {
    let (Type::Primitive(of), Some(Op::Push(value @ Value::Int(_)))) = (of, constant) else { return false };
    of.is_integral() && narrow.is_integral() && narrow < Primitive::Int && value.convert(narrow) == value
}
