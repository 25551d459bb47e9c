//! Method calls and `new`.

use super::arguments::Choice;
use super::body::{Body, LocalKind};
use super::classes::Link;
use super::types::{Bindings, Type};
use super::variables::{Enclosing, Qualifier};
use crate::arithmetic::utf16;
use crate::diagnostic::Result;
use crate::image::{ClassId, MethodId, Op};
use crate::syntax::tree::*;
use crate::{Problem, Span};

/// Calls.
impl Body<'_> {
    pub fn unqualified_call(&mut self, name: &str, arguments: &[Expr], hint: &Type, span: Span) -> Result<Type> {
        if let Some(word) = ["this", "super"].into_iter().find(|&word| word == name) {
            return Err(Problem::Misplaced(word).at(span));
        }
        let imported = self.static_imports(name)?.into_iter().map(|class| Enclosing { class, path: None });
        for Enclosing { class, path } in self.enclosing().into_iter().chain(imported) {
            let candidates = self.compiler.find_methods(class, name, self.is_user);
            if !candidates.is_empty() {
                let receiver = self.compiler.own_type(class);
                let choice = self.choose(&receiver, &candidates, arguments, span)?;
                if !self.is_static(&choice) {
                    self.code.extend(path.ok_or_else(|| Problem::NeedsInstance(name.into()).at(span))?);
                }
                return self.invoke(choice, None, hint, span);
            }
        }
        Err(self.unknown_member(&Type::raw(self.class), name, true, span))
    }

    pub fn qualified_call(
        &mut self,
        owner: &Expr,
        name: &str,
        arguments: &[Expr],
        hint: &Type,
        span: Span,
    ) -> Result<Type> {
        let (receiver, has_value) = match self.qualifier(owner)? {
            Qualifier::Value(of) => (of, true),
            Qualifier::Class(class) => (Type::raw(class), false),
        };
        // A chain of calls may be long, so an error points just after the receiver.
        let span = Span { start: (owner.span.end + 1).min(span.end), ..span };
        let choice = self.choose_on(&receiver, name, arguments, span)?;
        match (has_value, self.is_static(&choice)) {
            (true, true) => self.emit(Op::Pop),
            (false, false) => return Err(Problem::NeedsInstance(name.into()).at(span)),
            _ => {}
        }
        let result = self.invoke(choice, Some((owner, &receiver)), hint, span)?;
        Ok(if name == "clone" && matches!(receiver, Type::Array(_)) { receiver } else { result })
    }

    /// Calls a method without arguments on the value on the stack.
    pub fn call_on(&mut self, receiver: &Type, name: &str, span: Span) -> Result<Type> {
        let choice = self.choose_on(receiver, name, &[], span)?;
        self.invoke(choice, None, &Type::Any, span)
    }

    fn choose_on<'a>(&mut self, receiver: &Type, name: &str, arguments: &'a [Expr], span: Span) -> Result<Choice<'a>> {
        let class = receiver.class().unwrap_or(self.compiler.object);
        let candidates = self.compiler.find_methods(class, name, self.is_user);
        if candidates.is_empty() || !receiver.is_reference() {
            return Err(self.unknown_member(receiver, name, true, span));
        }
        self.choose(receiver, &candidates, arguments, span)
    }

    fn is_static(&self, choice: &Choice) -> bool {
        self.compiler.methods[choice.method].decl.modifiers.is_static
    }

    fn invoke(&mut self, choice: Choice, receiver: Option<(&Expr, &Type)>, hint: &Type, span: Span) -> Result<Type> {
        let method = choice.method;
        let info = &self.compiler.methods[method];
        let (decl, owner, declared) = (info.decl.clone(), info.owner, info.result.clone());
        let result = self.pass(choice, Bindings::default(), &declared, hint)?;
        let is_super = receiver.and_then(|it| it.0.path()).is_some_and(|path| last_part(&path) == "super");
        if decl.modifiers.is_static {
            self.initialize_class(owner);
        } else if is_super && decl.modifiers.is_abstract {
            return Err(Problem::Abstract(decl.name.to_string()).at(span));
        }
        if decl.modifiers.is_static || decl.modifiers.is_private || is_super {
            self.emit_call(method);
        } else {
            let message =
                receiver.filter(|_| self.is_user).map(|(expression, of)| self.null_message(method, expression, of));
            self.compiler.reach_virtually(method);
            self.emit(Op::CallVirtual(method, message));
        }
        if self.is_user && matches!(declared, Type::Variable(..)) && matches!(result, Type::Class(..) | Type::Array(_))
        {
            let class = self.compiler.runtime_class(&result);
            self.emit(Op::Cast(class));
        }
        Ok(result)
    }

    /// As a JVM words a `NullPointerException`.
    fn null_message(&mut self, method: MethodId, receiver: &Expr, of: &Type) -> u32 {
        let compiler = &*self.compiler;
        let show = |of: &Type| match compiler.erase(of) {
            Type::Class(class, _) if class != compiler.object && class != compiler.string => {
                compiler.public_name(class).into()
            }
            other => compiler.show(&other),
        };
        let info = &compiler.methods[method];
        let mut message =
            format!("Cannot invoke \"{}.{}({})\"", show(of), info.decl.name, joined(&info.parameters, ", ", show));
        if let Some(path) = receiver.path() {
            message += &format!(" because \"{path}\" is null");
        }
        self.compiler.intern(&utf16(&message)) as u32
    }
}

/// Making objects.
impl Body<'_> {
    pub fn creation(&mut self, new: &New, hint: &Type, span: Span) -> Result<Type> {
        let start = self.code.len();
        let (of, outer) = self.created_type(new)?;
        let Type::Class(named, _) = of else { return Err(Problem::Abstract(new.class.to_string()).at(span)) };
        if named == self.compiler.string && new.body.is_none() {
            // A string is made whole, so it has factories in place of constructors.
            let choice = self.choose_on(&of, "make", &new.arguments, span)?;
            return self.invoke(choice, None, hint, span);
        }
        let (class, captures) = match &new.body {
            Some(body) => {
                let class = self.declare_inner_class(body)?;
                self.compiler.classes[class].base = Some(of.clone());
                (class, Some(self.code.split_off(start)))
            }
            None => (named, None),
        };
        self.check_instantiable(new, named, span)?;
        self.initialize_class(class);
        self.compiler.instantiate(&Type::raw(class));
        self.emit(Op::New(class));
        for ancestor in self.compiler.lineage(class) {
            let given = if ancestor == named { outer.clone() } else { captures.clone().filter(|_| ancestor == class) };
            let given = given.or_else(|| self.shared_link(named, ancestor));
            self.set_link(ancestor, given.as_deref(), span)?;
        }
        if let Some((name, ordinal)) = &new.constant {
            self.emit_text(name);
            self.emit_int(*ordinal);
            self.call_library("Enum", "register");
        }
        let base = if self.compiler.is_interface(named) { Type::raw(self.compiler.object) } else { of };
        let made = self.construct(&base, &new.arguments, hint, span)?;
        if new.body.is_none() {
            return Ok(made);
        }
        self.initialize_fields(class);
        Ok(Type::raw(class))
    }

    /// With the code of the outer instance, in `outer.new Inner()`.
    fn created_type(&mut self, new: &New) -> Result<(Type, Option<Vec<Op>>)> {
        let Some(outer) = &new.outer else { return Ok((self.resolve(&new.class)?, None)) };
        let (code, of) = self.detached(outer)?;
        Ok((self.compiler.resolve(&new.class, of.class().unwrap_or(self.class), &[])?, Some(code)))
    }

    fn check_instantiable(&mut self, new: &New, class: ClassId, span: Span) -> Result<()> {
        self.compiler.members(class);
        let info = &self.compiler.classes[class];
        let name = new.class.name.to_string();
        let is_interface_in_jms = self.is_user
            && info.decl.modifiers.has(last_part(&name))
            && self.compiler.public_name(class).starts_with("javax.jms");
        if new.body.is_some() && is_interface_in_jms {
            Err(Problem::Unsupported { product: None, name: format!("implements {name}") }.at(span))
        } else if new.body.is_some() && info.decl.modifiers.is_final {
            Err(Problem::BadSupertype(name).at(span))
        } else if (new.body.is_none() && info.decl.modifiers.is_abstract)
            || (info.decl.kind == ClassKind::Enum && new.constant.is_none())
        {
            Err(Problem::Abstract(name).at(span))
        } else {
            info.fault.clone().map_or(Ok(()), Err)
        }
    }

    /// An inner class that extends its neighbour hands its own outer instance up.
    fn shared_link(&mut self, class: ClassId, ancestor: ClassId) -> Option<Vec<Op>> {
        let infos = [class, ancestor].map(|it| &self.compiler.classes[it]);
        let [ours, theirs] = infos.map(|it| it.outer.filter(|_| matches!(it.link, Link::OuterInstance)));
        let is_shared =
            class != ancestor && self.compiler.inherits(class, ancestor) && self.compiler.inherits(ours?, theirs?);
        is_shared.then(|| vec![Op::Copy(1), Op::GetField(self.compiler.members(class).link_field)])
    }

    /// Fills the hidden field that `class` gives to the new object on the stack.
    fn set_link(&mut self, class: ClassId, given: Option<&[Op]>, span: Span) -> Result<()> {
        let info = &self.compiler.classes[class];
        let (link, name, Some(outer)) = (info.link.clone(), info.decl.name.clone(), info.outer) else { return Ok(()) };
        let field = self.compiler.members(class).link_field;
        if let Link::None = link {
            return Ok(());
        }
        self.emit(Op::Copy(1));
        if let Some(code) = given {
            self.code.extend(code);
        } else if let Link::OuterInstance = link {
            self.push_instance(&mut |it, this| this.compiler.inherits(it, outer), &name, span)?;
        } else if let Some(place) =
            self.search("", &|it| it.kind == LocalKind::Type && it.of == Type::raw(class), span)?
        {
            self.load(&place);
        } else {
            self.push_instance(&mut |it, _| it == class, &name, span)?;
            self.emit(Op::GetField(field));
        }
        self.emit(Op::SetField(field));
        Ok(())
    }

    /// Calls a constructor on the object on the stack, and gives its type with any type arguments inferred.
    pub fn construct(&mut self, of: &Type, arguments: &[Expr], hint: &Type, span: Span) -> Result<Type> {
        let Type::Class(class, written) = of else { return Ok(Type::Any) };
        let candidates = self.compiler.find_methods(*class, CONSTRUCTOR, self.is_user);
        if candidates.is_empty() {
            return Err(Problem::Abstract(self.compiler.show(of)).at(span));
        }
        let choice = self.choose(of, &candidates, arguments, span)?;
        let (method, generic) = (choice.method, self.compiler.own_type(*class));
        let parameters = self.compiler.classes[*class].decl.type_parameters.iter().filter(|_| written.is_empty());
        let inferred = Bindings(parameters.map(|it| (it.name.clone(), Type::Any)).collect());
        let made = self.pass(choice, inferred, &generic, hint)?;
        self.emit_call(method);
        Ok(made)
    }
}
