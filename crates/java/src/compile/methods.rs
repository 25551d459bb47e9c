//! Compiling whole methods, constructors and initialisers.

use super::body::{Body, Local, LocalKind};
use super::members::{FIELD_INITIALIZER, STATIC_INITIALIZER};
use super::types::Type;
use super::{Compiler, flow};
use crate::arithmetic::Value;
use crate::diagnostic::Result;
use crate::image::{Method, MethodId, Op};
use crate::syntax::tree::*;
use crate::{Problem, Span, vm};

impl Compiler {
    pub(super) fn compile_method(&mut self, id: MethodId) -> Result<()> {
        let method = &mut self.methods[id];
        let (decl, class, parameters) = (method.decl.clone(), method.owner, method.parameters.clone());
        if method.compiled.is_some() || decl.modifiers.is_abstract {
            return Ok(());
        }
        method.compiled = Some(Method::default());
        let result = method.result.clone();
        method.fault.clone().or(self.classes[class].fault.clone()).map_or(Ok(()), Err)?;
        let this = (!decl.modifiers.is_static).then(|| Local::new("this", self.own_type(class), LocalKind::Final));
        let type_variables = self.type_variables(&decl, class);
        let mut body = Body::new(self, class, decl.name.clone(), Vec::from_iter(this));
        body.result = result;
        for (parameter, of) in decl.parameters.iter().zip(parameters.iter()) {
            body.declare(&parameter.name, of.clone(), parameter_kind(parameter), parameter.span)?;
        }
        let arguments = body.locals.len();
        for variable in type_variables {
            body.declare(&variable.name, variable.of, variable.kind, decl.span)?;
        }
        body.method(&decl)?;
        let name = if &*decl.name == FIELD_INITIALIZER { CONSTRUCTOR } else { &decl.name };
        self.methods[id].compiled = Some(body.finish(name, arguments, decl.span));
        Ok(())
    }
}

pub fn parameter_kind(parameter: &Variable) -> LocalKind {
    if parameter.is_final { LocalKind::Final } else { LocalKind::Variable }
}

impl Body<'_> {
    fn method(&mut self, decl: &MethodDecl) -> Result<()> {
        let Some(statements) = &decl.body else { return self.native(decl) };
        match &*decl.name {
            CONSTRUCTOR => self.constructor(statements, decl.span)?,
            FIELD_INITIALIZER => self.initializers(false)?,
            STATIC_INITIALIZER => self.static_initializer(decl.span)?,
            _ if decl.modifiers.is_synchronized => {
                if decl.modifiers.is_static {
                    self.class_literal(&Type::raw(self.class))
                } else {
                    self.emit(Op::Load(0))
                }
                self.synchronized(decl.span, &mut |this| this.block(statements))?;
            }
            _ => self.block(statements)?,
        }
        self.end_of_body(decl.end)
    }

    pub fn end_of_body(&mut self, end: Span) -> Result<()> {
        if self.result != Type::Void && flow::can_reach_the_end(&self.code) {
            return Err(Problem::MissingReturn.at(end));
        }
        self.push_void_result();
        self.emit(Op::Return);
        Ok(())
    }

    pub fn is_constructor(&self) -> bool {
        matches!(&*self.method_name, CONSTRUCTOR | FIELD_INITIALIZER)
    }

    /// A constructor gives its object back.
    pub fn push_void_result(&mut self) {
        self.emit(if self.is_constructor() { Op::Load(0) } else { Op::Push(Value::Null) });
    }

    fn native(&mut self, decl: &MethodDecl) -> Result<()> {
        let name = format!("{}.{}", self.compiler.classes[self.class].decl.name, decl.name);
        let unsupported = || Problem::Unsupported { product: None, name: format!("native {name}") }.at(decl.span);
        let index = vm::find_native(&name).filter(|_| !self.is_user).ok_or_else(unsupported)?;
        if name == "Vm.allocate" {
            self.compiler.instantiate_serializable();
        }
        self.code.extend([Op::Native(index), Op::Return]);
        Ok(())
    }

    fn constructor(&mut self, statements: &[Stmt], span: Span) -> Result<()> {
        let (name, arguments, span, rest) = match statements {
            [
                Stmt { kind: StmtKind::Expression(Expr { kind: ExprKind::Call(None, name, arguments), .. }), span },
                rest @ ..,
            ] if matches!(&**name, "this" | "super") => {
                self.mark(*span);
                (&**name, &arguments[..], *span, rest)
            }
            _ => ("super", &[][..], span, statements),
        };
        let target =
            if name == "this" { Some(self.locals[0].of.clone()) } else { self.compiler.superclass(self.class) };
        self.emit(Op::Load(0));
        if let Some(target) = target.filter(|it| it.class() != Some(self.compiler.object) || !arguments.is_empty()) {
            self.construct(&target, arguments, &Type::Any, span)?;
        }
        if name == "super" {
            self.initialize_fields(self.class);
        }
        self.emit(Op::Pop);
        self.block(rest)
    }

    pub fn initialize_fields(&mut self, class: usize) {
        self.compiler.members(class).field_initializer.into_iter().for_each(|method| self.emit_call(method));
    }

    fn initializers(&mut self, is_static: bool) -> Result<()> {
        let decl = self.compiler.classes[self.class].decl.clone();
        decl.initializers.iter().filter(|it| it.0 == is_static).try_for_each(|it| self.statement(&it.1))
    }

    /// A user's initialiser may wait, for a broker say. Other threads then wait for it, and its own passes through.
    fn static_initializer(&mut self, span: Span) -> Result<()> {
        if !self.is_user {
            self.emit(Op::MarkInitialized(self.class));
            return self.initialize_statics();
        }
        let has_started = self.compiler.add_static(false.into());
        self.class_literal(&Type::raw(self.class));
        self.synchronized(span, &mut |this| {
            this.emit(Op::GetStatic(has_started));
            let skip = this.jump(Op::JumpIf(true, 0));
            this.code.extend([Op::Push(true.into()), Op::SetStatic(has_started)]);
            this.initialize_statics()?;
            this.emit(Op::MarkInitialized(this.class));
            this.land(&[skip]);
            Ok(())
        })
    }

    fn initialize_statics(&mut self) -> Result<()> {
        if let Some(superclass) = self.compiler.superclass(self.class).and_then(|it| it.class()) {
            self.initialize_class(superclass);
        }
        let attempt = self.jump(Op::Try(0));
        self.initializers(true)?;
        self.emit(Op::EndTry);
        let end = self.jump(Op::Jump(0));
        self.land(&[attempt]);
        self.call_library("Vm", "failInitializer");
        self.land(&[end]);
        Ok(())
    }

    pub fn initialize_class(&mut self, class: usize) {
        let initializer = self.compiler.members(class).static_initializer;
        // A class's own code cannot run before its initialiser has started, but an interface's default method can.
        if let Some((owner, method)) = initializer.filter(|_| class != self.class || self.compiler.is_interface(class))
        {
            self.compiler.reach(method);
            self.code.extend([Op::Initialize(owner), Op::Pop]);
        }
    }
}
