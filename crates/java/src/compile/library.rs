//! The classes of the JDK, JMS and ActiveMQ, which are written in Java. See `library/README.md`.

use std::rc::Rc;

use super::Compiler;
use super::types::Type;
use crate::image::{ClassId, MethodId};
use crate::syntax::tree::{Unit, last_part};
use crate::{Source, Span, syntax};

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!(env!("OUT_DIR"), "/", $name, ".java")))),*] };
}

/// Of two classes with one simple name, the earlier is meant when neither is imported.
const FILES: &[(&str, &str)] = &files![
    "lang",
    "exceptions",
    "numbers",
    "strings",
    "format",
    "threads",
    "machine",
    "io",
    "serialization",
    "jms",
    "factories",
    "sessions",
    "messages",
    "contexts",
    "naming",
    "logging",
    "functions",
    "collections",
    "maps",
    "streams",
    "util",
    "time",
    "regex",
    "concurrent",
    "executors",
    "math"
];

/// The library's spans count sources from here.
const FIRST_SOURCE: u32 = 1 << 30;

thread_local! {
    static UNITS: Vec<Rc<Unit>> = FILES.iter().zip(FIRST_SOURCE..).map(parse).collect();
}

fn parse(((name, text), index): (&(&str, &str), u32)) -> Rc<Unit> {
    let fail = |error: crate::diagnostic::Error| {
        panic!("{}", crate::Diagnostic::new(&Source::new(name, text), error.0, error.1))
    };
    Rc::new(syntax::parse(text, index).unwrap_or_else(fail))
}

pub fn source(span: Span) -> Option<Source> {
    FILES.get(span.source.checked_sub(FIRST_SOURCE)? as usize).map(|(name, text)| Source::new(name, text))
}

impl Compiler {
    pub(super) fn declare_library(&mut self) {
        for unit in UNITS.with(Clone::clone) {
            for decl in &unit.classes {
                let id = self.declare(decl, &unit, false, None);
                let aliases = decl.modifiers.annotations.iter().map(|alias| alias.to_string());
                for name in aliases.chain([self.classes[id].name.to_string()]) {
                    self.library_classes.entry(last_part(&name).into()).or_insert(id);
                    self.library_classes.insert(name, id);
                }
            }
        }
        (self.object, self.string) = (self.known("Object"), self.known("String"));
        self.library_size = self.classes.len();
    }

    pub(super) fn known(&self, name: &str) -> ClassId {
        self.library_classes[name]
    }

    pub(super) fn known_type(&self, name: &str) -> Type {
        Type::raw(self.known(name))
    }

    /// The first method of that name that the class declares.
    pub(super) fn known_method(&mut self, class: &str, name: &str) -> MethodId {
        let members = self.members(self.known(class));
        *members.methods.iter().find(|&&id| &*self.methods[id].decl.name == name).expect("the library has it")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_of_the_library_compiles() {
        let mut compiler = Compiler::new(&[]);
        compiler.library_size = 0;
        let show = |(span, problem)| crate::Diagnostic::new(&source(span).unwrap(), span, problem).to_string();
        let errors: Vec<_> = compiler.check_the_rest().into_iter().map(|error| show(*error)).collect();
        assert!(errors.is_empty(), "{}", errors.join("\n"));
    }
}
