//! `try` and `synchronized`.

use super::body::{Body, LocalKind};
use super::statements::Context;
use super::types::Type;
use crate::Span;
use crate::arithmetic::Value;
use crate::diagnostic::Result;
use crate::image::Op;
use crate::syntax::tree::{Catch, Stmt, Try, Variable};

impl Body<'_> {
    pub fn attempt(&mut self, attempt: &Try, span: Span) -> Result<()> {
        match &attempt.finally {
            Some(cleanup) => self.guard(span, &mut |this| this.catching(attempt), &mut |this, _| this.block(cleanup)),
            None => self.catching(attempt),
        }
    }

    /// The lock is on the stack.
    pub fn synchronized(&mut self, span: Span, body: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let lock = self.stash(span)?;
        let call = |this: &mut Self, name| {
            this.emit(Op::Load(lock));
            this.call_library("Monitor", name);
            this.emit(Op::Pop);
            Ok(())
        };
        call(self, "enter")?;
        self.guard(span, body, &mut |this, _| call(this, "exit"))
    }

    /// Leaves the `try` statements among the contexts from `depth` on.
    pub fn unwind(&mut self, depth: usize) {
        for context in self.contexts[depth..].iter_mut().rev() {
            if let Context::Catch | Context::Finally(_) = context {
                self.code.push(Op::EndTry);
            }
            if let Context::Finally(entries) = context {
                entries.push(self.code.len());
                self.code.push(Op::EnterFinally(0));
            }
        }
    }

    /// Runs `cleanup` however `body` ends. It is given the variable that holds the exception, or null.
    fn guard(
        &mut self,
        span: Span,
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
        cleanup: &mut dyn FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let scope = self.locals.len();
        self.emit(Op::Push(Value::Null));
        let (thrown, attempt) = (self.stash(span)?, self.jump(Op::Try(0)));
        self.contexts.push(Context::Finally(Vec::new()));
        body(self)?;
        self.unwind(self.contexts.len() - 1);
        let Some(Context::Finally(mut entries)) = self.contexts.pop() else { return Ok(()) };
        let end = self.jump(Op::Jump(0));
        self.land(&[attempt]);
        self.emit(Op::Store(thrown));
        entries.push(self.jump(Op::EnterFinally(0)));
        self.code.extend([Op::Load(thrown), Op::Throw]);
        self.land(&entries);
        let way_back = self.stash(span)?;
        cleanup(self, thrown)?;
        self.emit(Op::LeaveFinally(way_back));
        self.land(&[end]);
        self.end_scope(scope)
    }

    fn catching(&mut self, attempt: &Try) -> Result<()> {
        if attempt.catches.is_empty() {
            return self.with_resources(&attempt.resources, &attempt.body);
        }
        let handler = self.jump(Op::Try(0));
        self.contexts.push(Context::Catch);
        self.with_resources(&attempt.resources, &attempt.body)?;
        self.contexts.pop();
        self.emit(Op::EndTry);
        let mut ends = vec![self.jump(Op::Jump(0))];
        self.land(&[handler]);
        for catch in &attempt.catches {
            ends.push(self.catch(catch)?);
        }
        self.emit(Op::Throw);
        self.land(&ends);
        Ok(())
    }

    /// The exception is on the stack, and stays there if it is not this clause's. Gives the jump from its end.
    fn catch(&mut self, catch: &Catch) -> Result<usize> {
        let (scope, mut matches, mut common) = (self.locals.len(), Vec::new(), Type::Null);
        for name in &catch.types {
            let of = self.resolve(name)?;
            self.convert(&of, &self.compiler.known_type("Throwable"), name.span)?;
            common = self.compiler.common_supertype(&common, &of);
            self.code.extend([Op::Copy(1), Op::InstanceOf(self.compiler.runtime_class(&of))]);
            matches.push(self.jump(Op::JumpIf(true, 0)));
        }
        let skip = self.jump(Op::Jump(0));
        self.land(&matches);
        self.bind(&catch.name, common, LocalKind::Variable, catch.types[0].span)?;
        self.block(&catch.body)?;
        self.end_scope(scope)?;
        let end = self.jump(Op::Jump(0));
        self.land(&[skip]);
        Ok(end)
    }

    fn with_resources(&mut self, resources: &[Variable], body: &[Stmt]) -> Result<()> {
        let Some((first, rest)) = resources.split_first() else { return self.block(body) };
        let (scope, span) = (self.locals.len(), first.span);
        self.mark(span);
        let resource = self.local_variable(first)?;
        self.guard(span, &mut |this| this.with_resources(rest, body), &mut |this, thrown| {
            this.mark(span);
            this.emit(Op::Load(resource));
            this.convert(&this.locals[resource].of.clone(), &this.compiler.known_type("AutoCloseable"), span)?;
            this.emit(Op::Load(thrown));
            this.call_library("Vm", "close");
            this.emit(Op::Pop);
            Ok(())
        })?;
        self.end_scope(scope)
    }
}
