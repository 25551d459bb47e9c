//! Loops.

use super::body::Body;
use super::methods::parameter_kind;
use super::statements::Context;
use super::types::Type;
use crate::Span;
use crate::arithmetic::{Operator, Value};
use crate::diagnostic::Result;
use crate::image::Op;
use crate::syntax::tree::{Expr, Loop, Stmt, Variable};

impl Body<'_> {
    pub fn general_loop(&mut self, whole: &Loop, span: Span) -> Result<()> {
        let scope = self.locals.len();
        whole.start.iter().try_for_each(|statement| self.statement(statement))?;
        let test = |this: &mut Self| {
            this.mark(span);
            whole.condition.as_ref().map_or(Ok(Vec::new()), |condition| this.jump_if(condition, false))
        };
        let top = self.code.len();
        let mut exits = if whole.tests_first { test(self)? } else { Vec::new() };
        exits.extend(self.loop_body(&whole.body)?);
        whole.updates.iter().try_for_each(|update| self.effect(update))?;
        if !whole.tests_first {
            exits.extend(test(self)?);
        }
        self.close_loop(top, &exits, scope)
    }

    /// Gives the jumps of its `break`s. A `continue` comes to just after it.
    fn loop_body(&mut self, body: &Stmt) -> Result<Vec<usize>> {
        self.contexts.push(Context::Loop { breaks: Vec::new(), continues: Vec::new() });
        self.block(std::slice::from_ref(body))?;
        let Some(Context::Loop { breaks, continues }) = self.contexts.pop() else { return Ok(Vec::new()) };
        self.land(&continues);
        Ok(breaks)
    }

    fn close_loop(&mut self, top: usize, exits: &[usize], scope: usize) -> Result<()> {
        let back = self.jump(Op::Jump(0));
        self.aim(&[back], top);
        self.land(exits);
        self.end_scope(scope)
    }

    pub fn for_each(&mut self, variable: &Variable, items: &Expr, body: &Stmt, span: Span) -> Result<()> {
        let scope = self.locals.len();
        let of = self.value(items, &Type::Any)?;
        let (top, exit, item) = match of {
            Type::Array(element) => self.next_element(span).map(|(top, exit)| (top, exit, (*element).clone()))?,
            _ => self.next_item(&of, items.span)?,
        };
        let declared = if variable.of.is_inferred() { item.clone() } else { self.resolve(&variable.of)? };
        self.convert(&item, &declared, variable.span)?;
        self.bind(&variable.name, declared, parameter_kind(variable), variable.span)?;
        let mut exits = self.loop_body(body)?;
        exits.push(exit);
        self.mark(span);
        self.close_loop(top, &exits, scope)
    }

    /// Gives the top of the loop and the jump out of it.
    fn next_element(&mut self, span: Span) -> Result<(usize, usize)> {
        let array = self.stash(span)?;
        self.emit_int(-1);
        let (index, top) = (self.stash(span)?, self.code.len());
        self.code.extend([Op::Load(index), Op::Push(Value::Int(1)), Op::Binary(Operator::Add), Op::Copy(1)]);
        self.code.extend([Op::Store(index), Op::Load(array), Op::Length, Op::Binary(Operator::Less)]);
        let exit = self.jump(Op::JumpIf(false, 0));
        self.code.extend([Op::Load(array), Op::Load(index), Op::GetElement]);
        Ok((top, exit))
    }

    fn next_item(&mut self, items: &Type, span: Span) -> Result<(usize, usize, Type)> {
        self.convert(items, &self.compiler.known_type("Iterable"), span)?;
        let items = if *items == Type::Any { &self.compiler.known_type("Iterable") } else { items };
        let of = self.call_on(items, "iterator", span)?;
        let (iterator, top) = (self.stash(span)?, self.code.len());
        self.emit(Op::Load(iterator));
        self.call_on(&of, "hasNext", span)?;
        let exit = self.jump(Op::JumpIf(false, 0));
        self.emit(Op::Load(iterator));
        Ok((top, exit, self.call_on(&of, "next", span)?))
    }
}
