//! Expressions. Each leaves one value on the stack, and gives its type.

use super::body::{Body, LocalKind};
use super::statements::Context;
use super::types::{BOOLEAN, INT, Type};
use super::variables::Qualifier;
use crate::arithmetic::Value;
use crate::diagnostic::Result;
use crate::image::Op;
use crate::syntax::tree::*;
use crate::{Problem, Span};

impl Body<'_> {
    /// `hint` is the type that is wanted, for lambdas and for inference. The value is not converted to it.
    pub fn value(&mut self, expression: &Expr, hint: &Type) -> Result<Type> {
        match self.evaluate(expression, hint)? {
            Type::Void => Err(self.compiler.mismatch(&Type::Void, hint, expression.span)),
            of => Ok(of),
        }
    }

    /// As [`Self::value`], but a call may be void.
    pub fn evaluate(&mut self, expression: &Expr, hint: &Type) -> Result<Type> {
        let (span, start) = (expression.span, self.code.len());
        match &expression.kind {
            ExprKind::Null => self.push(Op::Push(Value::Null), Type::Null),
            ExprKind::Number(value, of) => self.push(Op::Push(*value), Type::Primitive(*of)),
            ExprKind::Text(text) => {
                let index = self.compiler.intern(text);
                self.push(Op::Text(index), Type::raw(self.compiler.string))
            }
            ExprKind::Field(owner, name) if &**name == "class" => self.class_of(owner),
            ExprKind::Name(_) | ExprKind::Field(..) | ExprKind::Index(..) => self.read(expression),
            ExprKind::Call(None, name, arguments) => self.unqualified_call(name, arguments, hint, span),
            ExprKind::Call(Some(owner), name, arguments) => self.qualified_call(owner, name, arguments, hint, span),
            ExprKind::New(new) => self.creation(new, hint, span),
            ExprKind::NewArray(name, lengths) => self.new_array(name, lengths),
            ExprKind::Elements(name, elements) => self.elements(name.as_ref(), elements, hint, span),
            ExprKind::Unary("!", _) | ExprKind::Logical { .. } => self.truth(expression),
            ExprKind::Unary(symbol, operand) => self.unary(symbol, operand),
            ExprKind::Increment { target, operator, gives_old } => self.increment(target, *operator, *gives_old),
            ExprKind::Chain(first, links) => {
                let first = self.value(first, &Type::Any)?;
                links.iter().try_fold(first, |left, (operator, right)| self.binary(start, &left, *operator, right))
            }
            ExprKind::Assign(target, operator, value) => self.assign(target, *operator, value),
            ExprKind::Conditional(parts) => self.conditional(parts, hint),
            ExprKind::Cast(name, operand) => self.cast_expression(name, operand),
            ExprKind::InstanceOf(operand, name, variable) => self.instance_of(operand, name, variable.as_ref()),
            ExprKind::Lambda(lambda) => self.lambda(lambda, hint, span),
            ExprKind::MethodReference(owner, name) => self.method_reference(owner, name, hint, span),
            ExprKind::Type(name) => Err(Problem::ExpectedExpression { found: name.to_string() }.at(span)),
            ExprKind::Switch(switch) => self.choice(switch, hint),
        }
    }

    fn push(&mut self, op: Op, of: Type) -> Result<Type> {
        self.emit(op);
        Ok(of)
    }

    fn read(&mut self, expression: &Expr) -> Result<Type> {
        let place = self.place(expression)?;
        self.load(&place);
        Ok(place.of)
    }

    fn class_of(&mut self, owner: &Expr) -> Result<Type> {
        let of = match &owner.kind {
            ExprKind::Type(name) => self.resolve(name)?,
            _ => match self.qualifier(owner)? {
                Qualifier::Class(class) => Type::raw(class),
                Qualifier::Value(_) => return Err(Problem::Misplaced("class").at(owner.span)),
            },
        };
        self.class_literal(&of);
        Ok(Type::Class(self.compiler.known("Class"), [of].into()))
    }

    pub fn class_literal(&mut self, of: &Type) {
        let class = self.compiler.runtime_class(of);
        if self.compiler.classes[class].decl.kind == ClassKind::Enum {
            // Its constants must exist before `Enum.valueOf` can find one.
            self.initialize_class(class);
        }
        self.emit_int(class as i32);
        self.call_library("Class", "of");
    }

    fn new_array(&mut self, name: &TypeName, lengths: &[Expr]) -> Result<Type> {
        let of = self.resolve(name)?;
        if lengths.is_empty() {
            return Err(Problem::ExpectedExpression { found: "]".into() }.at(name.span));
        }
        lengths.iter().try_for_each(|length| self.expect(length, &INT))?;
        let class = self.compiler.instantiate(&of);
        self.push(Op::NewArray(class, lengths.len()), of)
    }

    fn elements(&mut self, name: Option<&TypeName>, elements: &[Expr], hint: &Type, span: Span) -> Result<Type> {
        let of = name.map_or(Ok(hint.clone()), |name| self.resolve(name))?;
        let Type::Array(element) = &of else { return Err(Problem::BadTarget(self.compiler.show(&of)).at(span)) };
        elements.iter().try_for_each(|each| self.expect(each, element))?;
        let class = self.compiler.instantiate(&of);
        self.push(Op::Gather(class, elements.len()), of)
    }

    fn conditional(&mut self, [condition, yes, no]: &[Expr; 3], hint: &Type) -> Result<Type> {
        let (skips, depth) = (self.jump_if(condition, false)?, self.contexts.len());
        let first = self.branch(yes, hint, depth)?;
        self.land(&skips);
        let second = self.branch(no, hint, depth)?;
        self.merge(&[first, second])
    }

    fn choice(&mut self, switch: &Switch, hint: &Type) -> Result<Type> {
        self.contexts.push(Context::Choice(hint.clone(), Vec::new()));
        self.switch(switch, true)?;
        self.call_library("Vm", "noCase");
        self.emit(Op::Throw);
        let Some(Context::Choice(_, branches)) = self.contexts.pop() else { return Ok(Type::Any) };
        self.merge(&branches)
    }

    fn cast_expression(&mut self, name: &TypeName, operand: &Expr) -> Result<Type> {
        let (start, to) = (self.code.len(), self.resolve(name)?);
        if matches!(&operand.kind, ExprKind::Call(_, name, _) if &**name == "lookup") && self.is_user {
            // The cast is the best clue to what a JNDI name without settings stands for.
            self.class_literal(&to);
            self.call_library("Lookups", "expect");
            self.emit(Op::Pop);
        }
        let from = self.value(operand, &to)?;
        self.cast(&from, &to, operand.span)?;
        self.fold_conversion(start);
        Ok(to)
    }

    fn instance_of(&mut self, operand: &Expr, name: &TypeName, variable: Option<&Name>) -> Result<Type> {
        let (from, to) = (self.value(operand, &Type::Any)?, self.resolve(name)?);
        if !self.could_be(&from, &to) {
            return Err(self.compiler.mismatch(&from, &to, operand.span));
        }
        let class = self.compiler.runtime_class(&to);
        if let Some(variable) = variable {
            self.emit(Op::Copy(1));
            self.bind(variable, to, LocalKind::Pattern, name.span)?;
        }
        self.push(Op::InstanceOf(class), BOOLEAN)
    }
}
