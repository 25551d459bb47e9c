//! Statements, and the jumps out of them.

use std::rc::Rc;

use super::body::{Body, LocalKind};
use super::classes::Link;
use super::methods::parameter_kind;
use super::types::Type;
use crate::diagnostic::Result;
use crate::image::{ClassId, Op};
use crate::syntax::tree::*;
use crate::{Problem, Span};

/// Each holds the jumps out of it, which are aimed when it ends.
pub enum Context {
    Label(Name, Vec<usize>),
    Loop {
        breaks: Vec<usize>,
        continues: Vec<usize>,
    },
    Switch(Vec<usize>),
    /// A `switch` expression, with the type that is wanted of it.
    Choice(Type, Vec<Branch>),
    Catch,
    Finally(Vec<usize>),
}

/// One of the ways in which a conditional or a `switch` expression gets its value.
pub struct Branch {
    pub jump: usize,
    pub of: Type,
    pub constant: Option<Op>,
    pub span: Span,
}

impl Body<'_> {
    pub fn block(&mut self, statements: &[Stmt]) -> Result<()> {
        let scope = self.locals.len();
        statements.iter().try_for_each(|statement| self.statement(statement))?;
        self.end_scope(scope)
    }

    pub fn statement(&mut self, statement: &Stmt) -> Result<()> {
        use StmtKind::*;
        let span = statement.span;
        let is_silent = matches!(
            statement.kind,
            Block(_) | If(..) | Loop(_) | Labelled(..) | Class(_) | Try(_) | InitializeField(_)
        );
        if !is_silent {
            self.mark(span);
        }
        match &statement.kind {
            Block(statements) => self.block(statements),
            Variables(variables) => variables.iter().try_for_each(|variable| self.local_variable(variable).map(drop)),
            InitializeField(field) => self.initialize_field(field, span),
            Class(decl) => self.local_class(decl),
            Expression(expression) => self.effect(expression),
            If(branches, otherwise) => self.branches(branches, otherwise.as_deref()),
            Loop(whole) => self.general_loop(whole, span),
            ForEach(variable, items, body) => self.for_each(variable, items, body, span),
            Switch(switch) => self.breakable(Context::Switch(Vec::new()), &mut |this| this.switch(switch, false)),
            Labelled(name, inner) => {
                self.breakable(Context::Label(name.clone(), Vec::new()), &mut |this| this.statement(inner))
            }
            Break(label) => self.leave(label.as_ref(), false).ok_or_else(|| Problem::Misplaced("break").at(span)),
            Continue(label) => self.leave(label.as_ref(), true).ok_or_else(|| Problem::Misplaced("continue").at(span)),
            Yield(value) => self.yield_value(value),
            Return(value) => self.return_value(value.as_ref(), span),
            Throw(thrown) => self.expect(thrown, &self.compiler.known_type("Throwable")).map(|()| self.emit(Op::Throw)),
            Try(attempt) => self.attempt(attempt, span),
            Synchronized(lock, body) => {
                self.expect(lock, &Type::Any).and_then(|()| self.synchronized(span, &mut |this| this.block(body)))
            }
        }
    }

    pub fn effect(&mut self, expression: &Expr) -> Result<()> {
        self.evaluate(expression, &Type::Any).map(|_| self.emit(Op::Pop))
    }

    pub fn local_variable(&mut self, variable: &Variable) -> Result<usize> {
        let start = self.code.len();
        let Some(value) = &variable.value else {
            let of = self.resolve(&variable.of)?;
            return self.declare(&variable.name, of, LocalKind::Blank(start, variable.span), variable.span);
        };
        let of = if variable.of.is_inferred() {
            self.value(value, &Type::Any)?
        } else {
            self.resolve(&variable.of).and_then(|of| self.expect(value, &of).map(|()| of))?
        };
        let constant = self.constant_since(start).filter(|_| variable.is_final);
        self.bind(&variable.name, of, constant.map_or(parameter_kind(variable), LocalKind::Constant), variable.span)
    }

    fn local_class(&mut self, decl: &Rc<ClassDecl>) -> Result<()> {
        let class = self.declare_inner_class(decl)?;
        self.bind(&decl.name, Type::raw(class), LocalKind::Type, decl.span).map(drop)
    }

    /// Declares a local or anonymous class, and pushes what its objects capture.
    pub fn declare_inner_class(&mut self, decl: &Rc<ClassDecl>) -> Result<ClassId> {
        let unit = self.compiler.classes[self.class].unit.clone();
        let class = self.compiler.declare(decl, &unit, self.is_user, Some(self.class));
        self.compiler.check_class_count(decl.span)?;
        if !decl.modifiers.is_static {
            self.compiler.classes[class].link = Link::Locals(self.locals[..].into());
        }
        self.emit(Op::Capture(self.compiler.object, self.locals.len()));
        Ok(class)
    }

    fn branches(&mut self, branches: &[(Span, Expr, Stmt)], otherwise: Option<&Stmt>) -> Result<()> {
        let mut ends = Vec::new();
        for (head, condition, body) in branches {
            self.mark(*head);
            let start = self.code.len();
            let mut skips = self.jump_if(condition, false)?;
            if self.code.len() == start {
                // Java counts what follows `if (true)` as reachable.
                self.emit(Op::Push(true.into()));
                skips.push(self.jump(Op::JumpIf(false, 0)));
            }
            self.block(std::slice::from_ref(body))?;
            ends.push(self.jump(Op::Jump(0)));
            self.land(&skips);
        }
        otherwise.map_or(Ok(()), |body| self.block(std::slice::from_ref(body)))?;
        self.land(&ends);
        Ok(())
    }

    fn breakable(&mut self, context: Context, inner: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.contexts.push(context);
        inner(self)?;
        if let Some(Context::Label(_, breaks) | Context::Switch(breaks)) = self.contexts.pop() {
            self.land(&breaks);
        }
        Ok(())
    }

    fn leave(&mut self, label: Option<&Name>, continues: bool) -> Option<()> {
        let is_loop = |context: &Context| matches!(context, Context::Loop { .. });
        let mut depth = self.contexts.iter().rposition(|context| match (context, label) {
            (Context::Choice(..), _) => true,
            (Context::Label(name, _), Some(label)) => name == label,
            (Context::Switch(_), None) => !continues,
            _ => label.is_none() && is_loop(context),
        })?;
        if continues && label.is_some() {
            depth += self.contexts[depth..].iter().position(|it| !matches!(it, Context::Label(..)))?;
        }
        self.unwind(depth);
        let jump = self.jump(Op::Jump(0));
        match (&mut self.contexts[depth], continues) {
            (Context::Loop { continues: jumps, .. }, true)
            | (Context::Loop { breaks: jumps, .. } | Context::Label(_, jumps) | Context::Switch(jumps), false) => {
                jumps.push(jump)
            }
            _ => return None,
        }
        Some(())
    }

    fn yield_value(&mut self, value: &Expr) -> Result<()> {
        let depth = self.contexts.iter().rposition(|context| matches!(context, Context::Choice(..)));
        let Some((depth, Context::Choice(wanted, _))) = depth.map(|depth| (depth, &self.contexts[depth])) else {
            return Err(Problem::Misplaced("yield").at(value.span));
        };
        let branch = self.branch(value, &wanted.clone(), depth)?;
        if let Context::Choice(_, branches) = &mut self.contexts[depth] {
            branches.push(branch);
        }
        Ok(())
    }

    /// Evaluates the value, leaves the contexts from `depth` on, and jumps to where the branches merge.
    pub fn branch(&mut self, value: &Expr, wanted: &Type, depth: usize) -> Result<Branch> {
        let start = self.code.len();
        let (of, constant) = (self.value(value, wanted)?, self.constant_since(start));
        self.unwind(depth);
        Ok(Branch { jump: self.jump(Op::Jump(0)), of, constant, span: value.span })
    }

    fn return_value(&mut self, value: Option<&Expr>, span: Span) -> Result<()> {
        match (value, self.result.clone()) {
            (None, Type::Void) => self.push_void_result(),
            (None, _) => return Err(Problem::MissingReturn.at(span)),
            (Some(_), Type::Void) => return Err(Problem::Misplaced("return").at(span)),
            (Some(value), result) => {
                let start = self.code.len();
                let of = self.value(value, &result)?;
                self.convert_result(&of, start, value.span)?;
            }
        }
        self.unwind(0);
        self.emit(Op::Return);
        Ok(())
    }

    pub fn convert_result(&mut self, of: &Type, start: usize, span: Span) -> Result<()> {
        let boxed = self.compiler.boxed(of);
        self.returned = self.compiler.common_supertype(&self.returned, &boxed);
        self.assign_convert(of, &self.result.clone(), self.constant_since(start), span)
    }
}
