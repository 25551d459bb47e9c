//! What names, fields and array elements refer to.

use super::body::{Body, Local, LocalKind, Usage};
use super::classes::Link;
use super::members::Field;
use super::types::{INT, Type};
use crate::diagnostic::{Error, Result};
use crate::image::{ClassId, Op};
use crate::syntax::tree::*;
use crate::{Problem, Span};

/// A constant that is defined through more than this many others is not inlined.
const CONSTANT_DEPTH: usize = 4;

/// A variable whose object, or array and index, are on the stack.
pub struct Place {
    pub of: Type,
    load: Op,
    /// Or why it cannot be written.
    store: std::result::Result<Op, Problem>,
}

/// What stands before a dot.
pub enum Qualifier {
    Value(Type),
    Class(ClassId),
}

/// A class around the current code, with the code that pushes its instance unless the code between is static.
pub struct Enclosing {
    pub class: ClassId,
    pub path: Option<Vec<Op>>,
}

impl Place {
    pub fn operands(&self) -> usize {
        match self.store {
            Ok(Op::SetField(_)) => 1,
            Ok(Op::SetElement) => 2,
            _ => 0,
        }
    }

    fn read_only(of: Type, load: Op) -> Self {
        Self { of, load, store: Err(Problem::NotAssignable) }
    }
}

impl Body<'_> {
    pub fn load(&mut self, place: &Place) {
        self.emit(place.load);
    }

    /// Gives the position of the load.
    pub fn load_keeping_operands(&mut self, place: &Place) -> usize {
        self.code.extend((place.operands() > 0).then_some(Op::Copy(place.operands())));
        self.jump(place.load)
    }

    pub fn store(&mut self, place: &Place) {
        self.code.extend(place.store.as_ref().ok());
    }

    pub fn writable_place(&mut self, target: &Expr) -> Result<Place> {
        let place = self.place(target)?;
        if let Op::Store(slot) = place.store.clone().map_err(|problem| problem.at(target.span))? {
            let local = &self.locals[slot];
            if !matches!(local.kind, LocalKind::Blank(..)) {
                note_usage(local, |usage| usage.is_changed = true, target.span)?;
            }
        }
        Ok(place)
    }

    pub fn place(&mut self, expression: &Expr) -> Result<Place> {
        let span = expression.span;
        match &expression.kind {
            ExprKind::Name(name) => self.variable(name, span)?.ok_or_else(|| match &**name {
                "this" => Problem::NeedsInstance(name.to_string()).at(span),
                "super" => Problem::Misplaced("super").at(span),
                _ => Problem::UnknownVariable(name.to_string()).at(span),
            }),
            ExprKind::Field(owner, name) => self.member_place(owner, name, span),
            ExprKind::Index(array, index) => {
                let of = self.value(array, &Type::Any)?;
                let Type::Array(element) = of else {
                    return Err(Problem::BadOperands { operator: "[]", types: self.compiler.show(&of) }.at(array.span));
                };
                self.expect(index, &INT)?;
                Ok(Place { of: (*element).clone(), load: Op::GetElement, store: Ok(Op::SetElement) })
            }
            _ => Err(Problem::NotAssignable.at(span)),
        }
    }

    fn member_place(&mut self, owner: &Expr, name: &str, span: Span) -> Result<Place> {
        let of = match self.qualifier(owner)? {
            Qualifier::Class(class) if matches!(name, "this" | "super") => {
                self.push_instance(
                    &mut |it, this| it == class || (name == "super" && this.compiler.inherits(it, class)),
                    name,
                    span,
                )?;
                return Ok(Place::read_only(self.compiler.own_type(class), Op::Copy(0)));
            }
            Qualifier::Class(class) => return self.static_field(class, name, span),
            Qualifier::Value(Type::Array(_)) if name == "length" => return Ok(Place::read_only(INT, Op::Length)),
            Qualifier::Value(of) => of,
        };
        let field = of.class().and_then(|class| self.compiler.find_field(class, name, self.is_user));
        let field = field.ok_or_else(|| self.unknown_member(&of, name, false, span))?;
        self.code.extend(field.decl.modifiers.is_static.then_some(Op::Pop));
        self.field_place(&field, &of)
    }

    pub fn static_field(&mut self, class: ClassId, name: &str, span: Span) -> Result<Place> {
        match self.compiler.find_field(class, name, self.is_user) {
            Some(field) if field.decl.modifiers.is_static => self.field_place(&field, &Type::Any),
            Some(_) => Err(Problem::NeedsInstance(name.into()).at(span)),
            None => Err(self.unknown_member(&Type::raw(class), name, false, span)),
        }
    }

    pub fn unknown_member(&self, of: &Type, name: &str, is_method: bool, span: Span) -> Error {
        let (class, name) = (self.compiler.show(of), name.to_string());
        let info = of.class().map(|it| &self.compiler.classes[it]);
        if let Some(fault) = info.and_then(|it| it.fault.clone()) {
            return fault;
        }
        match info {
            Some(info) if !info.is_user => Problem::NotInLibrary { class, member: name },
            _ if is_method => Problem::UnknownMethod { class, name },
            _ => Problem::UnknownField { class, name },
        }
        .at(span)
    }

    fn field_place(&mut self, field: &Field, receiver: &Type) -> Result<Place> {
        let (FieldDecl { modifiers, variable }, declared) = (&*field.decl, field.of.clone()?);
        let is_being_initialized =
            variable.value.is_none() && self.class == field.owner && self.method_name.starts_with('<');
        let may_write = !modifiers.is_final || is_being_initialized || (!self.is_user && !modifiers.is_static);
        let store = |op| if may_write { Ok(op) } else { Err(Problem::FinalAssigned(variable.name.to_string())) };
        if !modifiers.is_static {
            let of = if field.owner == self.class && receiver == &self.compiler.own_type(self.class) {
                declared
            } else {
                self.compiler.bindings(receiver, field.owner).apply(&declared)
            };
            return Ok(Place { of, load: Op::GetField(field.index), store: store(Op::SetField(field.index)) });
        }
        let load = self.constant(field).unwrap_or_else(|| {
            self.initialize_class(field.owner);
            Op::GetStatic(field.index)
        });
        Ok(Place { of: declared, load, store: store(Op::SetStatic(field.index)) })
    }

    fn constant(&mut self, field: &Field) -> Option<Op> {
        let value = field.decl.variable.value.as_ref().filter(|it| field.decl.modifiers.is_final && is_simple(it))?;
        if let Some(known) = self.compiler.constants[field.index] {
            return known;
        } else if self.compiler.recursion >= CONSTANT_DEPTH {
            return None;
        }
        self.compiler.constants[field.index] = Some(None);
        self.compiler.recursion += 1;
        let mut body = Body::new(self.compiler, field.owner, "".into(), Vec::new());
        let constant =
            field.of.as_ref().ok().and_then(|of| body.expect(value, of).ok()).and_then(|()| body.constant_since(0));
        self.compiler.recursion -= 1;
        self.compiler.constants[field.index] = Some(constant);
        constant
    }

    pub fn initialize_field(&mut self, decl: &FieldDecl, span: Span) -> Result<()> {
        let found = self.compiler.find_field(self.class, &decl.variable.name, false).zip(decl.variable.value.as_ref());
        let Some((field, value)) = found else { return Ok(()) };
        let is_static = field.decl.modifiers.is_static;
        // A constant is nothing to step through.
        if !is_static || self.constant(&field).is_none() {
            self.mark(span);
        }
        self.code.extend((!is_static).then_some(Op::Load(0)));
        self.expect(value, &field.of?)?;
        self.emit(if is_static { Op::SetStatic(field.index) } else { Op::SetField(field.index) });
        Ok(())
    }

    /// From the innermost outwards.
    pub fn enclosing(&mut self) -> Vec<Enclosing> {
        let mut path = has_this(&self.locals).then(|| vec![Op::Load(0)]);
        let (mut all, mut next) = (Vec::new(), Some(self.class));
        while let Some(class) = next {
            all.push(Enclosing { class, path: path.clone() });
            let link = Op::GetField(self.compiler.members(class).link_field);
            path = path.and_then(|path| match &self.compiler.classes[class].link {
                Link::OuterInstance => Some([&path[..], &[link]].concat()),
                Link::Locals(locals) if has_this(locals) => Some([&path[..], &[link, Op::GetField(0)]].concat()),
                _ => None,
            });
            next = self.compiler.classes[class].outer;
        }
        all
    }

    /// Pushes the innermost enclosing instance whose class is wanted. `name` is for the error.
    pub fn push_instance(
        &mut self,
        is_wanted: &mut dyn FnMut(ClassId, &mut Self) -> bool,
        name: &str,
        span: Span,
    ) -> Result<()> {
        let path = self.enclosing().into_iter().find(|it| is_wanted(it.class, self)).and_then(|it| it.path);
        self.code.extend(path.ok_or_else(|| Problem::NeedsInstance(name.into()).at(span))?);
        Ok(())
    }

    fn variable(&mut self, name: &str, span: Span) -> Result<Option<Place>> {
        self.search(name, &|local| local.kind != LocalKind::Type && &*local.name == name, span)
    }

    /// Looks outwards for a local variable that is wanted, or for a field of this name.
    pub fn search(&mut self, name: &str, is_wanted: &dyn Fn(&Local) -> bool, span: Span) -> Result<Option<Place>> {
        if let Some(slot) = self.locals.iter().rposition(is_wanted) {
            return local_place(&self.locals[slot], Op::Load(slot), slot < self.captured, span).map(Some);
        }
        for Enclosing { class, path } in self.enclosing() {
            let path = path.ok_or_else(|| Problem::NeedsInstance(name.into()).at(span));
            if let Some(field) = self.compiler.find_field(class, name, self.is_user) {
                if !field.decl.modifiers.is_static {
                    self.code.extend(path?);
                }
                let receiver = self.compiler.own_type(class);
                return self.field_place(&field, &receiver).map(Some);
            }
            if let Link::Locals(locals) = self.compiler.classes[class].link.clone()
                && let Some(slot) = locals.iter().rposition(is_wanted)
            {
                if !matches!(locals[slot].kind, LocalKind::Constant(_)) {
                    self.code.extend(path?);
                    self.code.push(Op::GetField(self.compiler.members(class).link_field));
                }
                return local_place(&locals[slot], Op::GetField(slot), true, span).map(Some);
            }
        }
        let imported = self.static_imports(name)?.into_iter().find_map(|it| self.compiler.find_field(it, name, true));
        imported.filter(|it| it.decl.modifiers.is_static).map(|it| self.field_place(&it, &Type::Any)).transpose()
    }

    /// The classes that static imports could bring this member from.
    pub fn static_imports(&mut self, name: &str) -> Result<Vec<ClassId>> {
        let unit = self.compiler.classes[self.class].unit.clone();
        let mut classes = Vec::new();
        for import in unit.imports.iter().filter(|it| it.is_static && (&*it.name == name || &*it.name == "*")) {
            match self.compiler.qualified_class(&import.parent) {
                Ok(class) => classes.push(class),
                Err(problem) if &*import.name == name => return Err(problem.at(import.span)),
                Err(_) => {}
            }
        }
        Ok(classes)
    }

    /// Pushes its value if it has one.
    pub fn qualifier(&mut self, expression: &Expr) -> Result<Qualifier> {
        let (span, start) = (expression.span, self.code.len());
        if expression.is_name("super") {
            self.value(&Expr::name("this", span), &Type::Any)?;
            return Ok(Qualifier::Value(self.compiler.superclass(self.class).unwrap_or(Type::Any)));
        }
        if let Some(path) = expression.path() {
            let head = path.split('.').next().unwrap_or("");
            let is_variable = head == "this" || self.variable(head, span)?.is_some();
            self.code.truncate(start);
            if !is_variable && let Some(class) = self.class_at(&path, span)? {
                return Ok(Qualifier::Class(class));
            }
        }
        self.value(expression, &Type::Any).map(Qualifier::Value)
    }

    /// Nothing if the path may be a static field, or an unknown variable.
    fn class_at(&mut self, path: &str, span: Span) -> Result<Option<ClassId>> {
        let is_capitalised = |part: &str| part.starts_with(char::is_uppercase);
        let has_class = path.rsplit('.').skip(1).any(is_capitalised);
        match self.compiler.named_type(path, self.class, &self.locals) {
            Ok(found) => Ok(found.class()),
            Err(Problem::UnknownClass(_)) if path.contains('.') => Ok(None),
            Err(problem) if !has_class && is_capitalised(last_part(path)) => Err(problem.at(span)),
            Err(_) => Ok(None),
        }
    }
}

fn has_this(locals: &[Local]) -> bool {
    locals.first().is_some_and(|local| &*local.name == "this")
}

fn local_place(local: &Local, load: Op, is_captured: bool, span: Span) -> Result<Place> {
    let name = || local.name.to_string();
    note_usage(local, |usage| usage.is_captured |= is_captured, span)?;
    let store = match (local.kind, load) {
        (LocalKind::Final | LocalKind::Constant(_), _) => Err(Problem::FinalAssigned(name())),
        (_, Op::Load(slot)) if !is_captured => Ok(Op::Store(slot)),
        _ => Err(Problem::NotEffectivelyFinal(name())),
    };
    Ok(Place { of: local.of.clone(), load: if let LocalKind::Constant(op) = local.kind { op } else { load }, store })
}

fn note_usage(local: &Local, change: impl FnOnce(&mut Usage), span: Span) -> Result<()> {
    let mut usage = local.usage.get();
    change(&mut usage);
    local.usage.set(usage);
    let is_wrong = usage.is_captured && usage.is_changed;
    if is_wrong { Err(Problem::NotEffectivelyFinal(local.name.to_string()).at(span)) } else { Ok(()) }
}

/// Whether it could be a constant expression.
fn is_simple(expression: &Expr) -> bool {
    match &expression.kind {
        ExprKind::Number(..) | ExprKind::Text(_) | ExprKind::Name(_) => true,
        ExprKind::Field(inner, _) | ExprKind::Unary(_, inner) | ExprKind::Cast(_, inner) => is_simple(inner),
        ExprKind::Chain(first, links) => is_simple(first) && links.iter().all(|link| is_simple(&link.1)),
        _ => false,
    }
}
