//! Finding classes by name.

use super::Compiler;
use super::body::{Local, LocalKind};
use super::classes::Link;
use super::types::Type;
use crate::arithmetic::Primitive;
use crate::diagnostic::Result;
use crate::image::ClassId;
use crate::syntax::tree::{TypeName, TypeParameter, Unit, last_part};
use crate::{Problem, Span};

/// Packages whose classes are found in the library by simple name, so that one class serves several vendors.
const VENDORS: [&str; 6] = [
    "org.apache.activemq.",
    "org.apache.log4j.",
    "org.apache.logging.",
    "org.apache.commons.logging.",
    "org.junit.",
    "junit.",
];

/// Packages that tutorials use and GlassMQ does not have.
const PRODUCTS: [(&str, &str); 14] = [
    ("org.springframework.", "Spring"),
    ("com.rabbitmq.", "RabbitMQ"),
    ("org.apache.kafka.", "Kafka"),
    ("org.apache.rocketmq.", "RocketMQ"),
    ("org.apache.camel.", "Camel"),
    ("org.apache.qpid.", "Qpid"),
    ("com.ibm.", "IBM MQ"),
    ("org.hornetq.", "HornetQ"),
    ("com.sun.messaging.", "Open MQ"),
    ("com.solacesystems.", "Solace"),
    ("com.alibaba.fastjson", "Fastjson"),
    ("com.fasterxml.", "Jackson"),
    ("com.google.gson", "Google"),
    ("org.apache.activemq.", "ActiveMQ"),
];

type Found = std::result::Result<ClassId, Problem>;

impl Compiler {
    /// The type that a name means in `class`, with `locals` in scope.
    pub fn resolve(&mut self, name: &TypeName, class: ClassId, locals: &[Local]) -> Result<Type> {
        let mut resolved = match Primitive::named(&name.name) {
            Some(primitive) => Type::Primitive(primitive),
            None if &*name.name == "?" => Type::Any,
            None => self.named_type(&name.name, class, locals).map_err(|problem| problem.at(name.span))?,
        };
        if let Type::Class(_, arguments) = &mut resolved {
            *arguments = name.arguments.iter().map(|it| self.resolve(it, class, locals)).collect::<Result<_>>()?;
            if let Some(wrong) = arguments.iter().find(|it| !it.is_reference()) {
                return Err(self.mismatch(wrong, &self.boxed(wrong), name.span));
            }
        }
        Ok((0..name.dimensions).fold(resolved, |element, _| element.array()))
    }

    pub fn mismatch(&self, found: &Type, expected: &Type, span: Span) -> crate::diagnostic::Error {
        Problem::Mismatch { expected: self.show(expected), found: self.show(found) }.at(span)
    }

    pub fn type_variable(&mut self, parameter: &TypeParameter, class: ClassId) -> Type {
        // A full look-up would come back to this parameter.
        let bound = parameter.bound.as_ref().and_then(|TypeName { name, .. }| {
            let global = self.global_class(name, class).ok();
            global.or_else(|| self.classes.iter().position(|it| *it.decl.name == *last_part(name)))
        });
        Type::Variable(parameter.name.clone(), bound.unwrap_or(self.object))
    }

    pub fn named_type(&mut self, path: &str, class: ClassId, locals: &[Local]) -> std::result::Result<Type, Problem> {
        let (head, rest) = path.split_once('.').unwrap_or((path, ""));
        match self.lexical_type(head, class, locals) {
            Some(Type::Class(found, _)) => self.descend(found, rest).map(Type::raw),
            Some(variable) if rest.is_empty() => Ok(variable),
            _ => self.global_class(path, class).map(Type::raw),
        }
    }

    fn lexical_type(&mut self, name: &str, class: ClassId, locals: &[Local]) -> Option<Type> {
        if let Some(local) = locals.iter().rfind(|it| it.kind == LocalKind::Type && &*it.name == name) {
            return Some(local.of.clone());
        }
        let info = &self.classes[class];
        let (decl, link, outer) = (info.decl.clone(), info.link.clone(), info.outer);
        if let Some(parameter) = decl.type_parameters.iter().find(|it| &*it.name == name) {
            return Some(self.type_variable(parameter, class));
        }
        let found = if &*decl.name == name { Some(class) } else { self.member_class(class, name) };
        let around: &[Local] = if let Link::Locals(locals) = &link { locals } else { &[] };
        found.map(Type::raw).or_else(|| self.lexical_type(name, outer?, around))
    }

    fn member_class(&mut self, class: ClassId, name: &str) -> Option<ClassId> {
        let ancestors = self.ancestors(class);
        let owners = std::iter::once(class).chain(ancestors.iter().filter_map(Type::class));
        let nested = owners.flat_map(|owner| &self.classes[owner].nested).map(|&id| (id, &self.classes[id]));
        let is_hidden =
            |it: &super::ClassInfo| self.classes[class].is_user && !it.is_user && it.decl.modifiers.is_private;
        nested.filter(|(_, it)| &*it.decl.name == name && !is_hidden(it)).map(|(id, _)| id).next()
    }

    fn descend(&mut self, class: ClassId, path: &str) -> Found {
        path.split_terminator('.').try_fold(class, |outer, name| {
            self.member_class(outer, name)
                .ok_or_else(|| Problem::UnknownClass(format!("{}.{name}", self.classes[outer].decl.name)))
        })
    }

    fn global_class(&mut self, path: &str, from: ClassId) -> Found {
        let (head, rest) = path.split_once('.').unwrap_or((path, ""));
        match self.imported_class(head, from) {
            Ok(found) => self.descend(found, rest),
            Err(_) if !rest.is_empty() && head.starts_with(char::is_lowercase) => self.qualified_class(path),
            Err(problem) => Err(problem),
        }
    }

    /// As Java looks, and then without the need for an import, as articles often leave those out.
    fn imported_class(&mut self, name: &str, from: ClassId) -> Found {
        let (unit, package) = (self.classes[from].unit.clone(), self.classes[from].decl.package.clone());
        if let Some(import) = unit.imports.iter().find(|it| &*it.name == name && !it.is_static) {
            return self.qualified_class(&format!("{}.{name}", import.parent));
        }
        if !self.classes[from].is_user {
            let own = self.library_classes.get(&format!("{package}.{name}"));
            return own.or(self.library_classes.get(name)).copied().ok_or_else(|| Problem::UnknownClass(name.into()));
        }
        let wildcards = || unit.imports.iter().filter(|it| &*it.name == "*").map(|it| it.parent.as_str());
        let mut packages = [&*package, "java.lang"].into_iter().chain(wildcards());
        let exact = packages.find_map(|it| self.exact_class(format!("{it}.{name}").trim_start_matches('.')));
        let in_class = |this: &mut Self| wildcards().find_map(|it| this.qualified_class(&format!("{it}.{name}")).ok());
        let found = exact.or_else(|| self.user_class(name)).or_else(|| in_class(self));
        if let (None, Some(foreign)) = (found, foreign_product(&unit)) {
            return Err(Problem::Unsupported { product: Some(foreign), name: name.into() });
        }
        found.or_else(|| self.library_class(name)).ok_or_else(|| match name {
            "JmsTemplate" | "ApplicationContext" | "ClassPathXmlApplicationContext" | "SpringApplication" => {
                Problem::Unsupported { product: Some("Spring"), name: name.into() }
            }
            _ => Problem::UnknownClass(name.into()),
        })
    }

    pub fn qualified_class(&mut self, path: &str) -> Found {
        let ends = path.match_indices('.').map(|(index, _)| index).chain([path.len()]);
        for end in ends {
            let (prefix, rest) = (&path[..end], path.get(end + 1..).unwrap_or(""));
            let name = last_part(prefix);
            let is_vendors = VENDORS.iter().any(|vendor| prefix.starts_with(vendor));
            let found = self.exact_class(prefix).or_else(|| match product(prefix) {
                _ if is_vendors => self.library_class(name).filter(|&it| !self.public_name(it).starts_with("java.")),
                None if !is_platform(prefix) => self.user_class(name),
                _ => None,
            });
            if let Some(found) = found {
                return self.descend(found, rest);
            }
        }
        Err(match product(path) {
            Some(product) => Problem::Unsupported { product: Some(product), name: last_part(path).into() },
            None if is_platform(path) => Problem::Unsupported { product: None, name: path.into() },
            None => Problem::MissingClass(path.into()),
        })
    }

    fn exact_class(&self, name: &str) -> Option<ClassId> {
        let own = self.user_classes.iter().copied().find(|&it| &*self.classes[it].name == name);
        own.or_else(|| self.library_class(&name.replace("jakarta.", "javax.")).filter(|_| name.contains('.')))
    }

    fn user_class(&self, name: &str) -> Option<ClassId> {
        self.user_classes.iter().copied().find(|&it| &*self.classes[it].decl.name == name)
    }

    fn library_class(&self, name: &str) -> Option<ClassId> {
        self.library_classes.get(name).copied().filter(|&it| {
            let decl = &self.classes[it].decl;
            &*decl.package != "glassmq" && !decl.modifiers.is_private && !decl.name.is_empty()
        })
    }
}

fn is_platform(path: &str) -> bool {
    ["java.", "javax.", "jakarta."].iter().any(|prefix| path.starts_with(prefix))
}

fn product(path: &str) -> Option<&'static str> {
    PRODUCTS.iter().find(|it| path.starts_with(it.0)).map(|it| it.1)
}

/// A product that the unit imports all of. Its `Connection`, say, must not be taken for that of JMS.
fn foreign_product(unit: &Unit) -> Option<&'static str> {
    let wildcards = unit.imports.iter().filter(|it| &*it.name == "*");
    wildcards.filter_map(|it| product(&format!("{}.", it.parent))).find(|&it| it != "ActiveMQ")
}
