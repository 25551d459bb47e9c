//! Lambdas and method references. Each becomes a class whose fields are the captured variables.

use super::body::{Body, LocalKind};
use super::classes::ClassInfo;
use super::members::{FIELD_INITIALIZER, STATIC_INITIALIZER};
use super::methods::parameter_kind;
use super::types::{Bindings, Type};
use super::variables::Qualifier;
use crate::arithmetic::Value;
use crate::diagnostic::Result;
use crate::image::{ClassId, Method, Op};
use crate::syntax::tree::*;
use crate::{Problem, Span};

/// The one abstract method of an interface, in terms of the interface's own type variables.
struct Function {
    interface: ClassId,
    parameters: Vec<Type>,
    result: Type,
}

impl Body<'_> {
    fn function(&mut self, of: &Type) -> Option<Function> {
        let interface = of.class().filter(|&class| self.compiler.is_interface(class))?;
        let [method] = self.compiler.unimplemented(interface)[..] else { return None };
        let generic = self.compiler.own_type(interface);
        let bindings = self.compiler.bindings(&generic, self.compiler.methods[method].owner);
        let info = &self.compiler.methods[method];
        let parameters = info.parameters.iter().map(|it| bindings.apply(it)).collect();
        Some(Function { interface, parameters, result: bindings.apply(&info.result) })
    }

    pub fn gives_value(&mut self, of: &Type) -> bool {
        self.function(of).is_some_and(|function| function.result != Type::Void)
    }

    /// Whether an argument that has not been compiled yet has the right shape for the parameter.
    pub fn could_take(&mut self, parameter: &Type, argument: &Expr) -> bool {
        match (&argument.kind, self.function(parameter)) {
            (ExprKind::Call(..) | ExprKind::Conditional(_), _) => parameter.is_reference(),
            (ExprKind::Lambda(lambda), Some(function)) => {
                let fits_result = match &lambda.body {
                    LambdaBody::Block { statements, returns_value } => {
                        *returns_value == (function.result != Type::Void)
                            || (!returns_value && may_never_end(statements))
                    }
                    LambdaBody::Value(_) => true,
                };
                fits_result && lambda.parameters.len() == function.parameters.len()
            }
            (_, function) => function.is_some(),
        }
    }

    /// Gives the target type, with what the lambda tells of its type arguments.
    pub fn lambda(&mut self, lambda: &Lambda, target: &Type, span: Span) -> Result<Type> {
        let function = self.function(target).filter(|it| it.parameters.len() == lambda.parameters.len());
        let function = function.ok_or_else(|| Problem::BadTarget(self.compiler.show(target)).at(span))?;
        let (given, generic) = (self.compiler.own_bindings(target), self.compiler.own_type(function.interface));
        let mut open =
            Bindings(self.compiler.own_bindings(&generic).0.into_iter().map(|it| (it.0, Type::Any)).collect());
        let number = self.compiler.classes[self.class].lambdas;
        self.compiler.classes[self.class].lambdas += 1;

        let around = match &*self.method_name {
            STATIC_INITIALIZER => "static",
            CONSTRUCTOR | FIELD_INITIALIZER => "new",
            name => name,
        };
        let mut body = Body::new(self.compiler, self.class, around.into(), self.locals.clone());
        (body.captured, body.result) = (self.locals.len(), given.apply(&function.result));
        for (parameter, pattern) in lambda.parameters.iter().zip(&function.parameters) {
            let of = if parameter.of.is_inferred() { given.apply(pattern) } else { body.resolve(&parameter.of)? };
            body.compiler.infer(pattern, &of, &mut open);
            body.declare(&parameter.name, of, parameter_kind(parameter), parameter.span)?;
        }
        body.lambda_body(&lambda.body, matches!(function.result, Type::Variable(..)), span)?;
        let (returned, name) = (body.returned.clone(), format!("lambda${}${number}", body.method_name));
        let method = Method { is_lambda: true, ..body.finish(&name, lambda.parameters.len() + 1, span) };
        self.compiler.infer(&function.result, &returned, &mut open);
        self.capture(method, target, span)?;
        let (vague, settled): (Vec<_>, _) = given.0.into_iter().partition(|it| it.1.is_vague());
        open.0.retain(|it| it.1 != Type::Any);
        Ok(Bindings([vague, open.0, settled].concat()).apply(&generic))
    }

    fn lambda_body(&mut self, body: &LambdaBody, has_generic_result: bool, span: Span) -> Result<()> {
        let value = match body {
            LambdaBody::Block { statements, .. } => {
                return self.block(statements).and_then(|()| self.end_of_body(span));
            }
            LambdaBody::Value(value) => value,
        };
        self.mark(value.span);
        let (start, result) = (self.code.len(), self.result.clone());
        let of = self.evaluate(value, if result == Type::Void { &Type::Any } else { &result })?;
        // An overload that wants a value is chosen before it is known whether there is one.
        if result == Type::Void || (of == Type::Void && has_generic_result) {
            self.code.extend([Op::Pop, Op::Push(Value::Null)]);
        } else {
            self.convert_result(&of, start, value.span)?;
        }
        self.emit(Op::Return);
        Ok(())
    }

    fn capture(&mut self, compiled: Method, target: &Type, span: Span) -> Result<()> {
        let method = self.compiler.implicit_method("lambda", self.class);
        self.compiler.methods[method].compiled = Some(compiled);
        let name = format!("{}$$Lambda", self.compiler.classes[self.class].name).into();
        self.compiler.classes.push(ClassInfo {
            name,
            base: Some(target.clone()),
            lambda: Some(method),
            ..Default::default()
        });
        self.compiler.check_class_count(span)?;
        let class = self.compiler.instantiate(&Type::raw(self.compiler.classes.len() - 1));
        self.emit(Op::Capture(class, self.locals.len()));
        Ok(())
    }

    /// Compiles it as the lambda that it stands for.
    pub fn method_reference(&mut self, owner: &Expr, name: &Name, target: &Type, span: Span) -> Result<Type> {
        let function = self.function(target).ok_or_else(|| Problem::BadTarget(self.compiler.show(target)).at(span))?;
        let scope = self.locals.len();
        let parameter = |index| {
            let name = format!("${scope}${index}").into();
            Variable { of: TypeName::plain("var", span), name, span, is_final: false, value: None }
        };
        let mut parameters: Vec<_> = (0..function.parameters.len()).map(parameter).collect();
        let mut arguments: Vec<_> = parameters.iter().map(|it| Expr::name(&it.name, span)).collect();
        let path = owner.path().unwrap_or_default();
        let call = |receiver: Expr, arguments| ExprKind::Call(Some(Box::new(receiver)), name.clone(), arguments);
        let kind = match &owner.kind {
            ExprKind::Type(array) if arguments.len() == 1 => ExprKind::NewArray(array.clone(), arguments),
            _ if &**name == CONSTRUCTOR => {
                let class = TypeName::plain(&path, span);
                ExprKind::New(Box::new(New { outer: None, class, arguments, body: None, constant: None }))
            }
            _ if path == "super" => call(Expr::name(&path, span), arguments),
            _ => match self.qualifier(owner)? {
                Qualifier::Value(of) => {
                    let receiver = format!("${scope}");
                    self.bind(&receiver, of, LocalKind::Final, span)?;
                    call(Expr::name(&receiver, span), arguments)
                }
                Qualifier::Class(class) => {
                    let given = self.compiler.own_bindings(target);
                    match function.parameters.first().map(|it| given.apply(it)) {
                        Some(first) if self.takes_receiver(class, name, &first, arguments.len() - 1) => {
                            let mut receiver = arguments.remove(0);
                            if first == Type::Any {
                                parameters[0].of = TypeName::plain(&path, span);
                            } else if !first.is_reference() {
                                receiver = Expr {
                                    kind: ExprKind::Cast(TypeName::plain(&path, span), Box::new(receiver)),
                                    span,
                                };
                            }
                            call(receiver, arguments)
                        }
                        _ => call(Expr::name(&path, span), arguments),
                    }
                }
            },
        };
        let of = self.lambda(&Lambda { parameters, body: LambdaBody::Value(Expr { kind, span }) }, target, span)?;
        self.end_scope(scope).map(|()| of)
    }

    /// Whether `Class::name` calls a method of its first argument.
    fn takes_receiver(&mut self, class: ClassId, name: &str, first: &Type, others: usize) -> bool {
        let methods = self.compiler.find_methods(class, name, self.is_user);
        let exists = methods
            .iter()
            .map(|&id| &self.compiler.methods[id])
            .any(|it| !it.decl.modifiers.is_static && it.parameters.len() == others);
        exists && (*first == Type::Any || self.compiler.is_convertible(first, &Type::raw(class)))
    }
}

fn may_never_end(statements: &[Stmt]) -> bool {
    statements.last().is_some_and(|last| matches!(last.kind, StmtKind::Throw(_)))
}
