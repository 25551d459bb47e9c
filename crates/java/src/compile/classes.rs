//! Declaring classes, and working out their supertypes.

use std::rc::Rc;

use super::Compiler;
use super::body::Local;
use super::members::Members;
use super::types::Type;
use crate::arithmetic::Primitive;
use crate::diagnostic::{Error, Result};
use crate::image::{ClassId, MethodId};
use crate::syntax::tree::{ClassDecl, ClassKind, Name, TypeName, Unit};
use crate::{Limit, Problem, limits};

#[derive(Default)]
pub struct ClassInfo {
    pub decl: Rc<ClassDecl>,
    pub unit: Rc<Unit>,
    pub is_user: bool,
    /// As `Class.getName` gives it.
    pub name: Name,
    pub outer: Option<ClassId>,
    pub link: Link,
    pub nested: Vec<ClassId>,
    pub lambdas: usize,
    /// Itself, its superclasses, then its interfaces, in terms of its own type variables. Empty while worked out.
    pub ancestors: Option<Rc<[Type]>>,
    /// What an anonymous class or a lambda is made from.
    pub base: Option<Type>,
    pub members: Option<Rc<Members>>,
    /// What is wrong with its header.
    pub fault: Option<Error>,
    pub element: Option<Type>,
    pub lambda: Option<MethodId>,
    pub is_instantiated: bool,
    pub dispatch: Vec<(MethodId, MethodId)>,
    /// How many of the virtually called methods `dispatch` covers.
    pub dispatched: usize,
}

/// What an object's hidden field holds, to reach the code around its class.
#[derive(Clone, Default)]
pub enum Link {
    #[default]
    None,
    OuterInstance,
    /// A copy of the local variables around a local or anonymous class. Their `this`, if any, comes first.
    Locals(Rc<[Local]>),
}

impl Compiler {
    pub(super) fn declare_user_unit(&mut self, unit: Unit) -> Result<()> {
        let unit = Rc::new(unit);
        for decl in &unit.classes {
            let id = self.declare(decl, &unit, true, None);
            if self.user_classes.iter().any(|&other| self.classes[other].name == self.classes[id].name) {
                return Err(Problem::Duplicate(decl.name.to_string()).at(decl.span));
            }
            self.user_classes.push(id);
            self.check_class_count(decl.span)?;
        }
        Ok(())
    }

    pub fn check_class_count(&self, span: crate::Span) -> Result<()> {
        let is_over = self.classes.len() - self.library_size > limits::CLASSES;
        if is_over { Err(Problem::TooLarge(Limit::Classes).at(span)) } else { Ok(()) }
    }

    pub fn declare(&mut self, decl: &Rc<ClassDecl>, unit: &Rc<Unit>, is_user: bool, outer: Option<ClassId>) -> ClassId {
        let name = match outer.map(|outer| &self.classes[outer]) {
            Some(outer) if decl.name.is_empty() => format!("{}${}", outer.name, decl.number),
            Some(outer) => format!("{}${}", outer.name, decl.name),
            None if decl.package.is_empty() => decl.name.to_string(),
            None => format!("{}.{}", decl.package, decl.name),
        };
        let link = if outer.is_some() && !decl.modifiers.is_static { Link::OuterInstance } else { Link::None };
        let (id, name) = (self.classes.len(), name.into());
        let info =
            ClassInfo { decl: decl.clone(), unit: unit.clone(), is_user, name, outer, link, ..Default::default() };
        self.classes.push(info);
        self.classes[id].nested = decl.classes.iter().map(|it| self.declare(it, unit, is_user, Some(id))).collect();
        id
    }

    /// The class that values of this type have when the program runs.
    pub fn runtime_class(&mut self, of: &Type) -> ClassId {
        let element = match self.erase(of) {
            Type::Array(element) => Some((*element).clone()),
            Type::Primitive(_) => None,
            _ => return of.class().unwrap_or(self.object),
        };
        let name = match &element {
            None => self.show(of),
            Some(Type::Primitive(primitive)) => format!("[{}", Primitive::ALL[*primitive as usize].3),
            Some(other) => {
                let class = self.runtime_class(other);
                let name = &self.classes[class].name;
                if name.starts_with('[') { format!("[{name}") } else { format!("[L{name};") }
            }
        };
        self.library_classes.get(&name).copied().unwrap_or_else(|| {
            self.library_classes.insert(name.clone(), self.classes.len());
            let base = Some(self.known_type("Serializable"));
            self.classes.push(ClassInfo { name: name.into(), element, base, ..ClassInfo::default() });
            self.classes.len() - 1
        })
    }

    /// The type of `this`.
    pub fn own_type(&mut self, class: ClassId) -> Type {
        let decl = self.classes[class].decl.clone();
        Type::Class(class, decl.type_parameters.iter().map(|it| self.type_variable(it, class)).collect())
    }

    pub fn superclass(&mut self, class: ClassId) -> Option<Type> {
        self.ancestors(class).get(1).cloned()
    }

    /// The class and its superclasses.
    pub fn lineage(&mut self, class: ClassId) -> Vec<ClassId> {
        let ancestors = self.ancestors(class);
        ancestors.iter().filter_map(Type::class).filter(|&it| it == class || !self.is_interface(it)).collect()
    }

    pub fn ancestors(&mut self, class: ClassId) -> Rc<[Type]> {
        if let Some(ancestors) = &self.classes[class].ancestors {
            return ancestors.clone();
        }
        self.classes[class].ancestors = Some(Rc::new([]));
        self.recursion += 1;
        let mut all = vec![self.own_type(class)];
        let parents = self.parents(class).unwrap_or_else(|error| {
            self.classes[class].fault = Some(error);
            vec![Type::raw(self.object)]
        });
        for parent in parents.iter().filter(|_| class != self.object).collect::<Vec<_>>() {
            let bindings = self.own_bindings(parent);
            for ancestor in self.ancestors(parent.class().unwrap_or(self.object)).iter() {
                if all.iter().all(|it| it.class() != ancestor.class()) {
                    all.push(bindings.apply(ancestor));
                }
            }
        }
        self.recursion -= 1;
        self.classes[class].ancestors.insert(all.into()).clone()
    }

    /// The superclass, then the interfaces.
    fn parents(&mut self, class: ClassId) -> Result<Vec<Type>> {
        let (decl, object) = (self.classes[class].decl.clone(), Type::raw(self.object));
        if let Some(base) = self.classes[class].base.clone() {
            return Ok(if base.class().is_some_and(|it| self.is_interface(it)) {
                vec![object, base]
            } else {
                vec![base]
            });
        }
        let mut parents = vec![decl.superclass.as_ref().map_or(Ok(object), |it| self.parent(it, class, false))?];
        for name in &decl.interfaces {
            parents.push(self.parent(name, class, true)?);
        }
        Ok(parents)
    }

    fn parent(&mut self, name: &TypeName, child: ClassId, wants_interface: bool) -> Result<Type> {
        let too_deep = Err(Problem::TooLarge(Limit::Nesting).at(name.span));
        if self.recursion > limits::NESTING {
            return too_deep;
        }
        let parent = self.resolve(name, child, &[])?;
        let Type::Class(class, _) = parent else { return Err(Problem::BadSupertype(name.to_string()).at(name.span)) };
        let inherited = self.ancestors(class).len();
        let info = &self.classes[class];
        let is_closed = info.decl.modifiers.is_final || matches!(info.decl.kind, ClassKind::Enum | ClassKind::Record);
        if inherited > limits::NESTING {
            too_deep
        } else if wants_interface && !self.is_interface(class) && !info.is_user {
            // Most of JMS's interfaces are classes in the library.
            Err(Problem::Unsupported { product: None, name: format!("implements {name}") }.at(name.span))
        } else if inherited == 0 || is_closed || wants_interface != self.is_interface(class) {
            Err(Problem::BadSupertype(name.to_string()).at(name.span))
        } else {
            info.fault.clone().map_or(Ok(parent), Err)
        }
    }
}
