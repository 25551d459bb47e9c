//! Compiles what a program can reach, and puts it together.

use std::rc::Rc;

use super::members::MethodInfo;
use super::types::Type;
use super::{Compiler, Entry};
use crate::arithmetic::Primitive;
use crate::diagnostic::{Error, Result};
use crate::image::{Class, ClassId, Image, Method, MethodId};
use crate::{Problem, Program};

/// In the order of [`crate::image::Hook`].
const HOOKS: [(&str, &str); 5] =
    [("Vm", "raise"), ("Thread", "enter"), ("Runtime", "shutDown"), ("Jms", "deliver"), ("Jms", "reportFailure")];

impl Compiler {
    pub fn reach(&mut self, method: MethodId) {
        if !std::mem::replace(&mut self.methods[method].is_reached, true) {
            self.pending.push(method);
        }
    }

    pub fn reach_virtually(&mut self, method: MethodId) {
        if !std::mem::replace(&mut self.methods[method].is_called_virtually, true) {
            self.called_virtually.push(method);
        }
    }

    pub fn instantiate(&mut self, of: &Type) -> ClassId {
        if let Type::Array(element) = of
            && matches!(**element, Type::Array(_))
        {
            self.instantiate(element);
        }
        let class = self.runtime_class(of);
        if !std::mem::replace(&mut self.classes[class].is_instantiated, true) {
            self.instantiated.push(class);
        }
        class
    }

    /// A message may bring an object of any serialisable class, though the program never makes one itself.
    pub fn instantiate_serializable(&mut self) {
        let (serializable, throwable) = (self.known("Serializable"), self.known("Throwable"));
        for class in 0..self.classes.len() {
            let is_named = !self.classes[class].decl.name.is_empty();
            if is_named && self.inherits(class, serializable) && !self.inherits(class, throwable) {
                self.instantiate(&Type::raw(class));
                let members = self.members(class);
                for of in members.fields.iter().flat_map(|it| &it.of).filter(|of| matches!(of, Type::Array(_))) {
                    self.instantiate(of);
                }
                members.static_initializer.into_iter().for_each(|(_, method)| self.reach(method));
            }
        }
    }

    pub(super) fn reach_roots(&mut self, main: MethodId) -> Vec<MethodId> {
        let hooks: Vec<_> = HOOKS.iter().map(|(class, name)| self.known_method(class, name)).collect();
        hooks.iter().chain([&main]).for_each(|&method| self.reach(method));
        for of in self.types_of_natives() {
            self.instantiate(&of);
        }
        hooks
    }

    fn types_of_natives(&self) -> [Type; 3] {
        [Type::raw(self.string), Type::raw(self.string).array(), Type::Primitive(Primitive::Byte).array()]
    }

    pub(super) fn compile_reachable(&mut self) -> Vec<Error> {
        let mut errors = Vec::new();
        while !self.pending.is_empty() {
            while let Some(method) = self.pending.pop() {
                errors.extend(self.compile_method(method).err());
            }
            self.instantiated.clone().into_iter().for_each(|class| self.extend_dispatch(class));
        }
        errors
    }

    fn extend_dispatch(&mut self, class: ClassId) {
        let start = std::mem::replace(&mut self.classes[class].dispatched, self.called_virtually.len());
        for index in start..self.called_virtually.len() {
            let declared = self.called_virtually[index];
            if self.inherits(class, self.methods[declared].owner)
                && let Some(actual) = self.implementation(class, declared)
            {
                let dispatch = &mut self.classes[class].dispatch;
                dispatch.insert(dispatch.partition_point(|it| it.0 < declared), (declared, actual));
                self.reach(actual);
            }
        }
    }

    /// Checks the user's classes, and compiles their methods that cannot run, for the sake of the errors.
    pub(super) fn check_the_rest(&mut self) -> Vec<Error> {
        let (mut errors, mut class) = (Vec::new(), self.library_size);
        while class < self.classes.len() {
            if self.classes[class].is_user || self.library_size == 0 {
                errors.extend(self.check_class(class).err());
                let members = self.members(class);
                let initializers =
                    members.static_initializer.map(|it| it.1).into_iter().chain(members.field_initializer);
                for method in members.methods.iter().copied().chain(initializers) {
                    errors.extend(self.compile_method(method).err());
                }
            }
            class += 1;
        }
        errors
    }

    fn check_class(&mut self, class: ClassId) -> Result<()> {
        let (members, decl) = (self.members(class), self.classes[class].decl.clone());
        self.classes[class].fault.clone().map_or(Ok(()), Err)?;
        for (index, field) in decl.fields.iter().map(|it| &it.variable).enumerate() {
            if decl.fields[..index].iter().any(|earlier| earlier.variable.name == field.name) {
                return Err(Problem::Duplicate(field.name.to_string()).at(field.span));
            }
        }
        let spelling = |id: MethodId| self.methods[id].decl.parameters.iter().map(|it| (&it.of.name, it.of.dimensions));
        for (index, &id) in members.methods.iter().enumerate() {
            let method = &self.methods[id].decl;
            let is_same =
                |&other: &MethodId| self.methods[other].decl.name == method.name && spelling(other).eq(spelling(id));
            if members.methods[..index].iter().any(is_same) {
                return Err(Problem::Duplicate(method.name.to_string()).at(method.span));
            }
        }
        let may_be_abstract = decl.modifiers.is_abstract || decl.kind == crate::syntax::tree::ClassKind::Enum;
        match self.unimplemented(class).first().filter(|_| !may_be_abstract).map(|&id| &self.methods[id]) {
            Some(missing) => {
                let method = format!("{}({})", missing.decl.name, self.show_all(&missing.parameters));
                Err(Problem::Unimplemented { class: self.show(&Type::raw(class)), method }.at(decl.span))
            }
            None => Ok(()),
        }
    }

    pub(super) fn into_program(mut self, entry: &Entry, main: MethodId, hooks: Vec<MethodId>) -> Program {
        let [string, string_array, byte_array] = self.types_of_natives().map(|of| self.runtime_class(&of));
        let mut classes = Vec::new();
        while classes.len() < self.classes.len() {
            classes.push(self.finish_class(classes.len()));
        }
        Program(Rc::new(Image {
            name: entry.to_string().into(),
            sources: self.sources,
            classes,
            methods: self.methods.into_iter().map(finish_method).collect(),
            texts: self.text_list,
            statics: self.statics,
            statements: self.statements,
            hooks,
            main,
            object: self.object,
            string,
            string_array,
            byte_array,
        }))
    }

    fn finish_class(&mut self, id: ClassId) -> Class {
        let info = &mut self.classes[id];
        let dispatch = std::mem::take(&mut info.dispatch);
        let mut class =
            Class { name: info.name.clone(), is_instantiated: info.is_instantiated, dispatch, ..Class::default() };

        let initializer = info.members.as_ref().and_then(|members| members.static_initializer);
        class.initializer = initializer.filter(|it| it.0 == id && self.methods[it.1].is_reached).map(|it| it.1);
        if !class.is_instantiated {
            return class;
        }
        class.supertypes = self.ancestors(id).iter().filter_map(Type::class).collect();
        let Some(element) = self.classes[id].element.clone() else {
            let layout = &self.members(id).layout;
            class.defaults = layout.iter().map(|it| it.0).collect();
            class.field_names = layout.iter().map(|it| it.1.clone()).collect();
            return class;
        };
        class.defaults = Rc::new([element.default_value()]);
        class.element = Some(if element.is_reference() { self.runtime_class(&element) } else { self.object });
        for other in 0..self.classes.len() {
            let wider = self.classes[other].element.clone();
            if wider.is_some_and(|wider| wider.is_reference() && self.is_subtype(&element, &wider)) {
                class.supertypes.push(other);
            }
        }
        class
    }
}

/// A method that is only called virtually has no code, but its receiver must be found among its arguments.
fn finish_method(method: MethodInfo) -> Method {
    method.compiled.unwrap_or_else(|| Method { arguments: method.parameters.len() + 1, ..Method::default() })
}
