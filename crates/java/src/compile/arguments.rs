//! Choosing among overloads, and passing arguments.

use super::body::Body;
use super::types::{Bindings, Type};
use crate::diagnostic::Result;
use crate::image::{MethodId, Op};
use crate::syntax::tree::*;
use crate::{Problem, Span};

pub struct Argument<'a> {
    expression: &'a Expr,
    /// Nothing yet if its type depends on the parameter's, as a lambda's does.
    compiled: Option<(Vec<Op>, Type)>,
}

pub struct Choice<'a> {
    pub method: MethodId,
    spreads: bool,
    arguments: Vec<Argument<'a>>,
    /// Of the type variables of the method's class.
    bindings: Bindings,
}

/// Java's phases of overload resolution, then one that lets a type that was not inferred be anything.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    Subtyping,
    Boxing,
    Spreading,
    Guessing,
}

impl Body<'_> {
    pub fn choose<'a>(
        &mut self,
        receiver: &Type,
        candidates: &[MethodId],
        arguments: &'a [Expr],
        span: Span,
    ) -> Result<Choice<'a>> {
        let mut prepared = Vec::new();
        for expression in arguments {
            let compiled = if needs_target(expression) { None } else { Some(self.detached(expression)?) };
            prepared.push(Argument { expression, compiled });
        }
        for phase in [Phase::Subtyping, Phase::Boxing, Phase::Spreading, Phase::Guessing] {
            let mut best: Option<(MethodId, Vec<Type>)> = None;
            for &method in candidates {
                let Some(parameters) = self.applicable(receiver, method, &prepared, phase) else { continue };
                if best.as_ref().is_none_or(|(_, known)| self.is_better(&parameters, known, &prepared)) {
                    best = Some((method, parameters));
                }
            }
            if let Some((method, _)) = best {
                self.compiler.methods[method].fault.clone().map_or(Ok(()), Err)?;
                let bindings = self.compiler.bindings(receiver, self.compiler.methods[method].owner);
                return Ok(Choice { method, spreads: phase == Phase::Spreading, arguments: prepared, bindings });
            }
        }
        let first = &self.compiler.methods[candidates[0]];
        let name = if &*first.decl.name == CONSTRUCTOR {
            self.compiler.show(&Type::raw(first.owner))
        } else {
            first.decl.name.to_string()
        };
        let show = |it: &Argument| it.compiled.as_ref().map_or("->".into(), |(_, of)| self.compiler.show(of));
        Err(Problem::WrongArguments { name, arguments: joined(&prepared, ", ", show) }.at(span))
    }

    /// The parameter's type for each argument, if the method can take them.
    fn applicable(
        &mut self,
        receiver: &Type,
        method: MethodId,
        arguments: &[Argument],
        phase: Phase,
    ) -> Option<Vec<Type>> {
        let declared = self.parameter_types(method, arguments.len(), phase == Phase::Spreading)?;
        let mut bindings = self.compiler.bindings(receiver, self.compiler.methods[method].owner);
        bindings.0.extend(self.open_variables(method).0);
        let parameters: Vec<_> = declared.iter().map(|it| bindings.apply(it)).collect();
        let accepts = |(argument, parameter): (&Argument, &Type)| match &argument.compiled {
            None => self.could_take(parameter, argument.expression),
            Some((_, Type::Any)) if phase == Phase::Guessing => true,
            Some((_, of)) if phase == Phase::Subtyping => self.compiler.is_subtype(of, parameter),
            Some((_, of)) => self.compiler.is_convertible(of, parameter),
        };
        arguments.iter().zip(&parameters).all(accepts).then_some(parameters)
    }

    fn parameter_types(&self, method: MethodId, count: usize, spreads: bool) -> Option<Vec<Type>> {
        let info = &self.compiler.methods[method];
        match info.parameters.split_last() {
            _ if !spreads => (info.parameters.len() == count).then(|| info.parameters.to_vec()),
            Some((Type::Array(element), fixed)) if info.decl.is_variadic && count >= fixed.len() => {
                Some(fixed.iter().chain(std::iter::repeat(&**element)).take(count).cloned().collect())
            }
            _ => None,
        }
    }

    fn open_variables(&self, method: MethodId) -> Bindings {
        Bindings(
            self.compiler.methods[method].decl.type_parameters.iter().map(|it| (it.name.clone(), Type::Any)).collect(),
        )
    }

    fn is_better(&mut self, new: &[Type], known: &[Type], arguments: &[Argument]) -> bool {
        let mut is_as_specific = |ours: &[Type], theirs: &[Type]| {
            ours.iter().zip(theirs).zip(arguments).all(|((our, their), argument)| match argument.compiled {
                Some(_) => self.compiler.is_subtype(&self.compiler.erase(our), &self.compiler.erase(their)),
                // A lambda that could be either is taken to give a value.
                None => self.gives_value(our) || !self.gives_value(their),
            })
        };
        is_as_specific(new, known) && !is_as_specific(known, new)
    }

    /// Pushes the arguments, and gives what the type variables came to be. `result` is the type that the call has
    /// in terms of them, and `inferred` are those of a class that is made with a diamond.
    pub fn pass(&mut self, choice: Choice, inferred: Bindings, result: &Type, hint: &Type) -> Result<Type> {
        let Choice { method, spreads, arguments, bindings } = choice;
        let declared = self.parameter_types(method, arguments.len(), spreads).unwrap_or_default();
        let mut open = Bindings([inferred.0, self.open_variables(method).0].concat());
        let mut hinted = open.clone();
        self.infer_from_hint(result, hint, &mut hinted);
        for (argument, parameter) in arguments.iter().zip(&declared) {
            argument.compiled.iter().for_each(|(_, of)| self.compiler.infer(parameter, of, &mut open));
        }
        let known = |open: &Bindings| {
            let settled = open.0.iter().zip(&hinted.0).map(|(own, hint)| if own.1 == Type::Any { hint } else { own });
            Bindings(bindings.0.iter().chain(settled).cloned().collect())
        };
        for (argument, parameter) in arguments.into_iter().zip(&declared) {
            let of = match argument.compiled {
                Some((code, of)) => {
                    self.code.extend(code);
                    of
                }
                None => {
                    let of = self.value(argument.expression, &known(&open).apply(parameter))?;
                    self.compiler.infer(parameter, &of, &mut open);
                    of
                }
            };
            self.convert(&of, &self.compiler.erase(parameter), argument.expression.span)?;
        }
        let parameters = self.compiler.methods[method].parameters.clone();
        if let Some(array) = parameters.last().filter(|_| spreads) {
            let class = self.compiler.instantiate(&known(&open).apply(array));
            self.emit(Op::Gather(class, declared.len() + 1 - parameters.len()));
        }
        Ok(known(&open).apply(result))
    }

    fn infer_from_hint(&mut self, result: &Type, hint: &Type, open: &mut Bindings) {
        let Type::Class(class, wanted) = hint else { return };
        for ((_, pattern), wanted) in self.compiler.bindings(result, *class).0.iter().zip(wanted.iter()) {
            self.compiler.infer(pattern, wanted, open);
        }
    }
}

fn needs_target(expression: &Expr) -> bool {
    match &expression.kind {
        ExprKind::Lambda(_) | ExprKind::MethodReference(..) => true,
        ExprKind::Conditional(parts) => parts[1..].iter().any(needs_target),
        ExprKind::Call(Some(owner), ..) => owner.is_name("Comparator") || owner.is_name("Collectors"),
        _ => false,
    }
}
