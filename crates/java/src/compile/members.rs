//! The fields and methods of classes, and which method overrides which.

use std::rc::Rc;

use super::Compiler;
use super::body::{Local, LocalKind};
use super::classes::Link;
use super::types::Type;
use crate::arithmetic::Value;
use crate::diagnostic::{Error, Result};
use crate::image::{ClassId, Method, MethodId};
use crate::syntax::tree::{CONSTRUCTOR, FieldDecl, MethodDecl, Modifiers, Name};

pub const STATIC_INITIALIZER: &str = "<clinit>";
pub const FIELD_INITIALIZER: &str = "<fields>";

#[derive(Default)]
pub struct Members {
    pub fields: Vec<Field>,
    pub methods: Vec<MethodId>,
    /// An object's fields, inherited ones first, each with its name if it is serialised.
    pub layout: Vec<(Value, Option<Name>)>,
    pub link_field: usize,
    /// Its own, or else the nearest superclass's.
    pub static_initializer: Option<(ClassId, MethodId)>,
    pub field_initializer: Option<MethodId>,
}

#[derive(Clone)]
pub struct Field {
    pub decl: Rc<FieldDecl>,
    pub owner: ClassId,
    /// An error only counts when the field is used.
    pub of: Result<Type>,
    /// Among the object's fields, or among the program's statics.
    pub index: usize,
}

pub struct MethodInfo {
    pub decl: Rc<MethodDecl>,
    pub owner: ClassId,
    pub parameters: Rc<[Type]>,
    pub result: Type,
    /// What is wrong with its signature.
    pub fault: Option<Error>,
    pub is_reached: bool,
    pub is_called_virtually: bool,
    pub compiled: Option<Method>,
}

impl Compiler {
    pub fn members(&mut self, class: ClassId) -> Rc<Members> {
        if let Some(members) = &self.classes[class].members {
            return members.clone();
        }
        let decl = self.classes[class].decl.clone();
        let inherited = self.superclass(class).and_then(|it| it.class()).map(|it| self.members(it)).unwrap_or_default();
        let mut members = Members { layout: inherited.layout.clone(), ..Members::default() };
        for field in &decl.fields {
            let of = self.resolve(&field.variable.of, class, &[]);
            let default = of.as_ref().map_or(Value::Null, Type::default_value);
            let index = if field.modifiers.is_static {
                self.add_static(default)
            } else {
                members.layout.push((default, (!field.modifiers.is_transient).then(|| field.variable.name.clone())));
                members.layout.len() - 1
            };
            members.fields.push(Field { decl: field.clone(), owner: class, of, index });
        }
        if !matches!(self.classes[class].link, Link::None) {
            members.link_field = members.layout.len();
            members.layout.push((Value::Null, Some("this$0".into())));
        }
        members.methods = decl.methods.iter().map(|method| self.declare_method(method.clone(), class)).collect();
        if !decl.name.is_empty() && decl.methods.iter().all(|method| &*method.name != CONSTRUCTOR) {
            members.methods.push(self.implicit_method(CONSTRUCTOR, class));
        }
        let has_initializers = |is_static| decl.initializers.iter().any(|it| it.0 == is_static);
        let own = has_initializers(true).then(|| (class, self.implicit_method(STATIC_INITIALIZER, class)));
        members.static_initializer = own.or(inherited.static_initializer);
        members.field_initializer = has_initializers(false).then(|| self.implicit_method(FIELD_INITIALIZER, class));
        self.classes[class].members.insert(Rc::new(members)).clone()
    }

    pub fn implicit_method(&mut self, name: &str, class: ClassId) -> MethodId {
        let modifiers = Modifiers { is_static: name == STATIC_INITIALIZER, ..Modifiers::default() };
        let span = self.classes[class].decl.span;
        let decl = MethodDecl { modifiers, name: name.into(), span, body: Some(Vec::new()), ..Default::default() };
        self.declare_method(Rc::new(decl), class)
    }

    fn declare_method(&mut self, decl: Rc<MethodDecl>, owner: ClassId) -> MethodId {
        let (locals, mut fault) = (self.type_variables(&decl, owner), None);
        let mut resolve = |name| {
            self.resolve(name, owner, &locals).unwrap_or_else(|error| {
                fault.get_or_insert(error);
                Type::Any
            })
        };
        let parameters = decl.parameters.iter().map(|it| resolve(&it.of)).collect();
        let result = decl.result.as_ref().map_or(Type::Void, resolve);
        let (is_reached, is_called_virtually, compiled) = (false, false, None);
        self.methods.push(MethodInfo {
            decl,
            owner,
            parameters,
            result,
            fault,
            is_reached,
            is_called_virtually,
            compiled,
        });
        self.methods.len() - 1
    }

    pub fn type_variables(&mut self, decl: &MethodDecl, owner: ClassId) -> Vec<Local> {
        let variables = decl.type_parameters.iter();
        variables.map(|it| Local::new(&it.name, self.type_variable(it, owner), LocalKind::Type)).collect()
    }

    /// Users see only the library's public fields, and nobody's private field is inherited.
    pub fn find_field(&mut self, class: ClassId, name: &str, for_user: bool) -> Option<Field> {
        self.ancestors(class).iter().filter_map(Type::class).find_map(|owner| {
            let members = self.members(owner);
            let field = members.fields.iter().find(|it| &*it.decl.variable.name == name)?;
            let modifiers = &field.decl.modifiers;
            let is_users = self.classes[owner].is_user;
            let is_visible =
                if is_users { owner == class || !modifiers.is_private } else { !for_user || modifiers.is_public };
            is_visible.then(|| field.clone())
        })
    }

    /// Overriding methods come before those that they override.
    pub fn find_methods(&mut self, class: ClassId, name: &str, for_user: bool) -> Vec<MethodId> {
        let mut found = Vec::new();
        for owner in self.ancestors(class).iter().filter_map(Type::class) {
            if owner != class && name == CONSTRUCTOR {
                break;
            }
            let (members, hides) = (self.members(owner), for_user && !self.classes[owner].is_user);
            let is_wanted = |decl: &MethodDecl| &*decl.name == name && !(hides && decl.modifiers.is_private);
            found.extend(members.methods.iter().filter(|&&id| is_wanted(&self.methods[id].decl)));
        }
        found
    }

    /// The method that runs when `declared` is called on an object of `class`.
    pub fn implementation(&mut self, class: ClassId, declared: MethodId) -> Option<MethodId> {
        let name = self.methods[declared].decl.name.clone();
        let mut found: Option<MethodId> = None;
        for id in self.find_methods(class, &name, false) {
            let (modifiers, owner) = (&self.methods[id].decl.modifiers, self.methods[id].owner);
            let is_virtual = !(modifiers.is_abstract || modifiers.is_static || modifiers.is_private);
            // Interfaces come in the order in which they are named, so a later one may refine an earlier one.
            let rival = found.map(|it| self.methods[it].owner);
            let wins =
                rival.is_none_or(|rival| rival != owner && self.is_interface(rival) && self.inherits(owner, rival));
            if is_virtual && wins && self.overrides(id, declared, class) {
                found = Some(id);
            }
        }
        found.or(self.classes[class].lambda)
    }

    fn overrides(&mut self, method: MethodId, declared: MethodId, class: ClassId) -> bool {
        let (ours, theirs) = (self.methods[method].parameters.clone(), self.methods[declared].parameters.clone());
        if method == declared || ours.len() != theirs.len() {
            return method == declared;
        }
        let this = self.own_type(class);
        let [our_view, their_view] = [method, declared].map(|id| self.bindings(&this, self.methods[id].owner));
        ours.iter().zip(theirs.iter()).all(|(our, their)| {
            let (seen, wanted) = (our_view.apply(our), their_view.apply(their));
            let was_inferred = wanted == Type::Any && seen.is_reference();
            was_inferred || self.erase(our) == self.erase(their) || self.erase(&seen) == self.erase(&wanted)
        })
    }

    /// The abstract methods that the class leaves without an implementation.
    pub fn unimplemented(&mut self, class: ClassId) -> Vec<MethodId> {
        let mut missing = Vec::new();
        for owner in self.ancestors(class).iter().filter_map(Type::class) {
            for &id in &self.members(owner).methods {
                if self.methods[id].decl.modifiers.is_abstract && self.implementation(class, id).is_none() {
                    missing.push(id);
                }
            }
        }
        missing
    }
}
