//! The state of compiling one method or lambda: its code and its local variables.

use std::cell::Cell;
use std::rc::Rc;

use super::Compiler;
use super::flow;
use super::statements::Context;
use super::types::Type;
use crate::arithmetic::{Value, utf16};
use crate::diagnostic::Result;
use crate::image::{ClassId, Method, MethodId, Op};
use crate::syntax::tree::{Name, TypeName};
use crate::{Limit, Problem, Span, limits};

pub struct Body<'a> {
    pub compiler: &'a mut Compiler,
    pub class: ClassId,
    pub is_user: bool,
    /// The method, or the one around the lambda.
    pub method_name: Name,
    pub code: Vec<Op>,
    /// Each has the slot of its index. `this`, if there is one, is the first.
    pub locals: Vec<Local>,
    most_locals: usize,
    /// How many of the locals a lambda has from the code around it.
    pub captured: usize,
    pub result: Type,
    /// The type of what a lambda returns, when `result` leaves that open.
    pub returned: Type,
    /// The statements around the current one that a jump may have to leave.
    pub contexts: Vec<Context>,
}

#[derive(Clone)]
pub struct Local {
    pub name: Name,
    pub of: Type,
    pub kind: LocalKind,
    /// Shared with the lambdas and classes that capture it.
    pub usage: Rc<Cell<Usage>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LocalKind {
    Variable,
    Final,
    Constant(Op),
    /// Declared without a value, at this position in the code and the source.
    Blank(usize, Span),
    /// Bound by `instanceof`. It stays in scope to the end of the block, so its name may be used again.
    Pattern,
    /// A type variable, or a local class. The slot of the latter holds what its objects capture.
    Type,
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub is_captured: bool,
    pub is_changed: bool,
}

impl Local {
    pub fn new(name: &str, of: Type, kind: LocalKind) -> Self {
        Self { name: name.into(), of, kind, usage: Rc::default() }
    }
}

impl<'a> Body<'a> {
    pub fn new(compiler: &'a mut Compiler, class: ClassId, method_name: Name, locals: Vec<Local>) -> Self {
        let (is_user, most_locals) = (compiler.classes[class].is_user, locals.len());
        let (code, contexts, result, returned) = (Vec::new(), Vec::new(), Type::Void, Type::Null);
        Self {
            compiler,
            class,
            is_user,
            method_name,
            code,
            locals,
            most_locals,
            captured: 0,
            result,
            returned,
            contexts,
        }
    }

    /// `name` is for stack traces, which leave out the library and generated code.
    pub fn finish(self, name: &str, arguments: usize, span: Span) -> Method {
        let classes = &self.compiler.classes;
        let outermost = std::iter::successors(Some(self.class), |&it| classes[it].outer).last().unwrap_or(self.class);
        let label = (self.is_user && !span.is_empty()).then(|| {
            let unit = &classes[outermost].unit.classes;
            let file = unit.iter().find(|it| it.modifiers.is_public).unwrap_or(&classes[outermost].decl);
            format!("{}.{name}({}.java", classes[self.class].name, file.name)
        });
        Method { label, arguments, locals: self.most_locals, is_lambda: false, code: self.code }
    }

    pub fn emit(&mut self, op: Op) {
        self.code.push(op);
    }

    pub fn emit_text(&mut self, text: &str) {
        let index = self.compiler.intern(&utf16(text));
        self.emit(Op::Text(index));
    }

    pub fn emit_int(&mut self, number: i32) {
        self.emit(Op::Push(Value::Int(number)));
    }

    pub fn emit_call(&mut self, method: MethodId) {
        self.compiler.reach(method);
        self.emit(Op::Call(method));
    }

    pub fn call_library(&mut self, class: &str, name: &str) {
        let method = self.compiler.known_method(class, name);
        self.emit_call(method);
    }

    pub fn mark(&mut self, span: Span) {
        if self.is_user && !span.is_empty() {
            let index = self.compiler.add_statement(span);
            self.emit(Op::Statement(index));
        }
    }

    /// Emits a jump whose target is set later, and gives its position.
    pub fn jump(&mut self, op: Op) -> usize {
        self.emit(op);
        self.code.len() - 1
    }

    pub fn aim(&mut self, jumps: &[usize], target: usize) {
        for &jump in jumps {
            if let Op::Jump(offset) | Op::JumpIf(_, offset) | Op::Try(offset) | Op::EnterFinally(offset) =
                &mut self.code[jump]
            {
                *offset = target as isize - jump as isize;
            }
        }
    }

    pub fn land(&mut self, jumps: &[usize]) {
        self.aim(jumps, self.code.len());
    }

    /// The one instruction since `start`, if it pushes a constant.
    pub fn constant_since(&self, start: usize) -> Option<Op> {
        match self.code[start..] {
            [op @ (Op::Push(_) | Op::Text(_))] if op != Op::Push(Value::Null) => Some(op),
            _ => None,
        }
    }

    pub fn resolve(&mut self, name: &TypeName) -> Result<Type> {
        self.compiler.resolve(name, self.class, &self.locals)
    }

    pub fn declare(&mut self, name: &str, of: Type, kind: LocalKind, span: Span) -> Result<usize> {
        let is_strict = |kind| !matches!(kind, LocalKind::Pattern | LocalKind::Type);
        if !name.is_empty() && is_strict(kind) && self.locals.iter().any(|it| &*it.name == name && is_strict(it.kind)) {
            return Err(Problem::Duplicate(name.into()).at(span));
        } else if self.locals.len() >= limits::MEMBERS {
            return Err(Problem::TooLarge(Limit::Members).at(span));
        }
        self.locals.push(Local::new(name, of, kind));
        self.most_locals = self.most_locals.max(self.locals.len());
        Ok(self.locals.len() - 1)
    }

    /// Declares a variable, and pops its value.
    pub fn bind(&mut self, name: &str, of: Type, kind: LocalKind, span: Span) -> Result<usize> {
        let slot = self.declare(name, of, kind, span)?;
        self.emit(Op::Store(slot));
        Ok(slot)
    }

    /// Pops a value into a variable that has no name.
    pub fn stash(&mut self, span: Span) -> Result<usize> {
        self.bind("", Type::Any, LocalKind::Final, span)
    }

    /// Ends the scope of all but the first `count` locals.
    pub fn end_scope(&mut self, count: usize) -> Result<()> {
        for (slot, local) in self.locals.iter().enumerate().skip(count) {
            if let LocalKind::Blank(start, span) = local.kind
                && flow::reads_before_writing(&self.code[start..], slot)
            {
                return Err(Problem::Unassigned(local.name.to_string()).at(span));
            }
        }
        self.locals.truncate(count);
        Ok(())
    }
}
