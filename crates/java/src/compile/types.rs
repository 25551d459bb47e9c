//! Types and how they relate. Type arguments give members their types, but are not themselves checked.

use std::rc::Rc;

use super::Compiler;
use crate::arithmetic::{Primitive, Value};
use crate::image::ClassId;
use crate::syntax::tree::{ClassKind, Name, joined, last_part};

#[derive(Clone, PartialEq)]
pub enum Type {
    Void,
    Null,
    /// A type argument that was not written and could not be inferred. It is cast to whatever is wanted.
    Any,
    Primitive(Primitive),
    Class(ClassId, Rc<[Type]>),
    Array(Rc<Type>),
    /// With its bound.
    Variable(Name, ClassId),
}

pub const BOOLEAN: Type = Type::Primitive(Primitive::Boolean);
pub const INT: Type = Type::Primitive(Primitive::Int);

/// Type arguments nested deeper than this are forgotten, which keeps substitution cheap.
const ARGUMENT_DEPTH: usize = 6;

/// What type variables stand for.
#[derive(Clone, Default)]
pub struct Bindings(pub Vec<(Name, Type)>);

impl Type {
    pub fn raw(class: ClassId) -> Self {
        Self::Class(class, Rc::new([]))
    }

    pub fn array(self) -> Self {
        Self::Array(Rc::new(self))
    }

    pub fn is_reference(&self) -> bool {
        !matches!(self, Self::Void | Self::Primitive(_))
    }

    /// Whether it, its element or one of its arguments is yet to be inferred.
    pub fn is_vague(&self) -> bool {
        match self {
            Self::Class(_, arguments) => arguments.contains(&Self::Any),
            Self::Array(element) => element.is_vague(),
            _ => *self == Self::Any,
        }
    }

    pub fn class(&self) -> Option<ClassId> {
        match self {
            Self::Class(class, _) | Self::Variable(_, class) => Some(*class),
            _ => None,
        }
    }

    pub fn default_value(&self) -> Value {
        if let Self::Primitive(of) = self { Value::Int(0).convert(*of) } else { Value::Null }
    }
}

impl Bindings {
    pub fn apply(&self, to: &Type) -> Type {
        self.apply_within(to, ARGUMENT_DEPTH)
    }

    fn apply_within(&self, to: &Type, depth: usize) -> Type {
        match to {
            Type::Variable(name, _) => self.0.iter().rfind(|it| it.0 == *name).map_or(Type::Any, |it| it.1.clone()),
            Type::Class(class, _) if depth == 0 => Type::raw(*class),
            Type::Class(class, arguments) if !arguments.is_empty() => {
                Type::Class(*class, arguments.iter().map(|it| self.apply_within(it, depth - 1)).collect())
            }
            Type::Array(element) => self.apply_within(element, depth).array(),
            _ => to.clone(),
        }
    }
}

impl Compiler {
    pub fn erase(&self, of: &Type) -> Type {
        match of {
            Type::Class(class, _) | Type::Variable(_, class) => Type::raw(*class),
            Type::Any => Type::raw(self.object),
            Type::Array(element) => self.erase(element).array(),
            _ => of.clone(),
        }
    }

    pub fn boxed(&self, of: &Type) -> Type {
        if let Type::Primitive(it) = of { self.known_type(Primitive::ALL[*it as usize].2) } else { of.clone() }
    }

    /// The primitive type that it is or holds.
    pub fn unboxed(&self, of: &Type) -> Option<Primitive> {
        if let Type::Primitive(primitive) = of {
            return Some(*primitive);
        }
        let name = self.classes[of.class()?].name.strip_prefix("java.lang.")?;
        Primitive::ALL.iter().find(|entry| entry.2 == name).map(|entry| entry.0)
    }

    pub fn is_interface(&self, class: ClassId) -> bool {
        self.classes[class].decl.kind == ClassKind::Interface
    }

    pub fn inherits(&mut self, class: ClassId, ancestor: ClassId) -> bool {
        self.ancestors(class).iter().any(|it| it.class() == Some(ancestor))
    }

    /// Subtyping, or widening of a primitive.
    pub fn is_subtype(&mut self, from: &Type, to: &Type) -> bool {
        match (from, to) {
            (Type::Primitive(from), Type::Primitive(to)) => from.widens_to(*to),
            _ if !from.is_reference() || !to.is_reference() => false,
            (Type::Null, _) | (_, Type::Any) => true,
            (_, _) if to.class() == Some(self.object) => true,
            (Type::Array(from), Type::Array(to)) => from == to || (from.is_reference() && self.is_subtype(from, to)),
            (Type::Array(_), _) => to.class() == Some(self.known("Serializable")),
            _ => from.class().zip(to.class()).is_some_and(|(from, to)| self.inherits(from, to)),
        }
    }

    /// With boxing and unboxing too.
    pub fn is_convertible(&mut self, from: &Type, to: &Type) -> bool {
        match to {
            Type::Primitive(to) => self.unboxed(from).is_some_and(|from| from.widens_to(*to)),
            _ => self.is_subtype(&self.boxed(from), to),
        }
    }

    /// What the type variables of `owner` stand for in `of`, which inherits from it.
    pub fn bindings(&mut self, of: &Type, owner: ClassId) -> Bindings {
        let Some(class) = of.class().filter(|_| !self.classes[owner].decl.type_parameters.is_empty()) else {
            return Bindings::default();
        };
        let own = self.own_bindings(of);
        let ancestors = self.ancestors(class);
        let ancestor = ancestors.iter().find(|it| it.class() == Some(owner));
        ancestor.map(|it| self.own_bindings(&own.apply(it))).unwrap_or_default()
    }

    pub fn own_bindings(&self, of: &Type) -> Bindings {
        let Type::Class(class, arguments) = of else { return Bindings::default() };
        let names = self.classes[*class].decl.type_parameters.iter().map(|it| it.name.clone());
        Bindings(names.zip(arguments.iter().cloned()).collect())
    }

    /// Binds the variables of `open` that occur in `pattern`, by matching it with `actual`.
    pub fn infer(&mut self, pattern: &Type, actual: &Type, open: &mut Bindings) {
        match (pattern, actual) {
            (_, Type::Null | Type::Any | Type::Void) => {}
            (Type::Variable(name, _), _) => {
                if let Some((_, bound)) = open.0.iter_mut().find(|it| it.0 == *name) {
                    let actual = self.boxed(actual);
                    *bound = if *bound == Type::Any { actual } else { self.common_supertype(bound, &actual) };
                }
            }
            (Type::Array(pattern), Type::Array(actual)) if actual.is_reference() => self.infer(pattern, actual, open),
            (Type::Class(class, patterns), _) => {
                for (pattern, (_, actual)) in patterns.iter().zip(self.bindings(actual, *class).0) {
                    self.infer(pattern, &actual, open);
                }
            }
            _ => {}
        }
    }

    /// Unrelated types may still share an interface, so they give [`Type::Any`].
    pub fn common_supertype(&mut self, one: &Type, other: &Type) -> Type {
        if self.is_subtype(other, one) {
            return one.clone();
        } else if self.is_subtype(one, other) {
            return other.clone();
        }
        let ancestors = one.class().map(|class| self.ancestors(class)).unwrap_or_default();
        let (object, bindings) = (Some(self.object), self.own_bindings(one));
        let shared = ancestors.iter().find(|it| it.class() == object || self.is_subtype(other, it));
        shared.filter(|it| it.class() != object).map_or(Type::Any, |it| bindings.apply(it))
    }

    /// The qualified name that a user would write.
    pub fn public_name(&self, class: ClassId) -> &str {
        let info = &self.classes[class];
        info.decl.modifiers.annotations.first().filter(|_| !info.is_user).unwrap_or(&info.name)
    }

    pub fn show(&self, of: &Type) -> String {
        match of {
            Type::Void => "void".into(),
            Type::Null => "null".into(),
            Type::Any => "Object".into(),
            Type::Primitive(primitive) => Primitive::ALL[*primitive as usize].1.into(),
            Type::Class(class, _) => last_part(self.public_name(*class)).replace('$', "."),
            Type::Array(element) => self.show(element) + "[]",
            Type::Variable(name, _) => name.to_string(),
        }
    }

    pub fn show_all(&self, types: &[Type]) -> String {
        joined(types, ", ", |it| self.show(it))
    }
}
