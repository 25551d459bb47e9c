//! Where programs start.

use std::fmt;
use std::rc::Rc;

use crate::syntax::tree::{ClassDecl, MethodDecl, Unit, joined, last_part};

/// A `main` method or a JUnit test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// With its package and any classes around it.
    pub class: String,
    pub method: String,
}

pub(crate) fn entries(unit: &Unit) -> Vec<(Entry, Rc<ClassDecl>)> {
    let mut found = Vec::new();
    unit.classes.iter().for_each(|class| collect(class, &class.package, &mut found));
    found
}

fn collect(class: &Rc<ClassDecl>, parent: &str, found: &mut Vec<(Entry, Rc<ClassDecl>)>) {
    let path = if parent.is_empty() { class.name.to_string() } else { format!("{parent}.{}", class.name) };
    for method in class.methods.iter().filter(|method| method.is_main() || method.modifiers.has("Test")) {
        found.push((Entry { class: path.clone(), method: method.name.to_string() }, class.clone()));
    }
    class.classes.iter().for_each(|nested| collect(nested, &path, found));
}

impl Entry {
    /// The source of a class that calls it. A test runner also calls the fixtures, and then ends the process.
    pub(super) fn launcher(&self, class: &ClassDecl) -> String {
        let methods = || class.methods.iter().map(|method| &**method);
        let call = |method: &&MethodDecl| {
            let owner = if method.modifiers.is_static { &self.class } else { "$it" };
            format!("{owner}.{}({});", method.name, if method.parameters.is_empty() { "" } else { "$arguments" })
        };
        let fixtures = |annotations: [&str; 4]| {
            let marked = annotations.into_iter().flat_map(|it| methods().filter(move |each| each.modifiers.has(it)));
            joined(&marked.collect::<Vec<_>>(), "", call)
        };
        let is_chosen = |it: &&MethodDecl| *it.name == self.method && (it.is_main() || it.modifiers.has("Test"));
        let Some(method) = methods().find(is_chosen) else { return String::new() };
        let mut body = call(&method);
        if !method.is_main() {
            let before = fixtures(["BeforeClass", "BeforeAll", "Before", "BeforeEach"]);
            let after = fixtures(["After", "AfterEach", "AfterClass", "AfterAll"]);
            body = format!("{before} try {{ {body} }} finally {{ {after} }} java.lang.System.exit(0);");
        }
        if !method.modifiers.is_static {
            body = format!("var $it = new {}(); {body}", self.class);
        }
        format!("class $Launcher {{ static void main(java.lang.String[] $arguments) {{ {body} }} }}")
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(last_part(&self.class))?;
        if self.method == "main" { Ok(()) } else { write!(f, ".{}", self.method) }
    }
}
