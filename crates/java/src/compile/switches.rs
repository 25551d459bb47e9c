//! `switch`, as a statement or as an expression. The labels are tried in turn.

use super::body::Body;
use super::types::{INT, Type};
use crate::Problem;
use crate::arithmetic::{Operator, Primitive};
use crate::diagnostic::Result;
use crate::image::Op;
use crate::syntax::tree::{ClassKind, ExprKind, Switch};

impl Body<'_> {
    pub fn switch(&mut self, switch: &Switch, gives_value: bool) -> Result<()> {
        let (scope, span) = (self.locals.len(), switch.subject.span);
        let mut of = self.value(&switch.subject, &Type::Any)?;
        let enumeration = of.class().filter(|&class| self.compiler.classes[class].decl.kind == ClassKind::Enum);
        if self.compiler.unboxed(&of).is_some_and(|it| it.widens_to(Primitive::Int)) {
            self.convert(&std::mem::replace(&mut of, INT), &INT, span)?;
        } else if enumeration.is_some() || of.class() == Some(self.compiler.string) {
            self.emit(Op::Copy(1));
            self.call_library("Objects", "requireNonNull");
            self.emit(Op::Pop);
        } else {
            return Err(Problem::BadOperands { operator: "switch", types: self.compiler.show(&of) }.at(span));
        }
        let subject = self.stash(span)?;
        let mut entries = vec![Vec::new(); switch.cases.len() + 1];
        for (case, jumps) in switch.cases.iter().zip(&mut entries) {
            for label in &case.labels {
                self.emit(Op::Load(subject));
                match (&label.kind, enumeration) {
                    (ExprKind::Name(name), Some(class)) => {
                        self.static_field(class, name, label.span).map(|it| self.load(&it))?
                    }
                    _ => self.expect(label, &of)?,
                }
                if of.class() == Some(self.compiler.string) {
                    self.call_library("String", "equals")
                } else {
                    self.emit(Op::Binary(Operator::Equal))
                }
                jumps.push(self.jump(Op::JumpIf(true, 0)));
            }
        }
        let default = switch.cases.iter().position(|case| case.labels.is_empty());
        if gives_value && default.is_none() {
            self.call_library("Vm", "noCase");
            self.emit(Op::Throw);
        }
        entries[default.unwrap_or(switch.cases.len())].push(self.jump(Op::Jump(0)));
        let mut ends = entries.pop().unwrap_or_default();
        for (case, jumps) in switch.cases.iter().zip(&entries) {
            self.land(jumps);
            case.body.iter().try_for_each(|statement| self.statement(statement))?;
            if !case.falls_through {
                ends.push(self.jump(Op::Jump(0)));
            }
        }
        self.land(&ends);
        self.end_scope(scope)
    }
}
