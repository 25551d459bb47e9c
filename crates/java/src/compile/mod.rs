//! From syntax trees to an image. The library is Java source too, of which only what a program reaches is compiled.

mod arguments;
mod body;
mod calls;
mod classes;
mod conversions;
mod entry;
mod exceptions;
mod expressions;
mod flow;
mod lambdas;
mod library;
mod link;
mod loops;
mod members;
mod methods;
mod names;
mod operators;
mod statements;
mod switches;
mod types;
mod variables;

use std::collections::BTreeMap;
use std::rc::Rc;

use classes::ClassInfo;
pub use entry::Entry;
pub(crate) use entry::entries;
use members::MethodInfo;

use crate::arithmetic::Value;
use crate::diagnostic::{Error, Result};
use crate::image::{ClassId, MethodId, Op};
use crate::{Diagnostic, Limit, Problem, Program, Source, Span, limits, syntax};

/// Compiles the sources into a program that starts at `entry`, or else at the first `main` or JUnit test.
/// There is at most one diagnostic for each method. Unsupported code that can never run is no obstacle.
pub fn compile(sources: &[Source], entry: Option<&Entry>) -> std::result::Result<Program, Vec<Diagnostic>> {
    Compiler::new(sources).run(entry).map_err(|found| {
        let mut errors: Vec<Error> = Vec::new();
        for error in found {
            if let Err(place) = errors.binary_search_by_key(&error.0, |it| it.0) {
                errors.insert(place, error);
            }
        }
        let nothing = Source::new("", "");
        let locate = |(span, problem): (Span, _)| {
            Diagnostic::new(
                sources.get(span.source as usize).or(library::source(span).as_ref()).unwrap_or(&nothing),
                span,
                problem,
            )
        };
        errors.into_iter().map(|error| locate(*error)).collect()
    })
}

#[derive(Default)]
struct Compiler {
    sources: Vec<Source>,
    /// For each source, the offsets of its line breaks.
    line_breaks: Vec<Vec<u32>>,
    classes: Vec<ClassInfo>,
    methods: Vec<MethodInfo>,
    /// By qualified name, and by simple name.
    library_classes: BTreeMap<String, ClassId>,
    user_classes: Vec<ClassId>,
    library_size: usize,
    object: ClassId,
    string: ClassId,
    texts: BTreeMap<Rc<[u16]>, usize>,
    text_list: Vec<Rc<[u16]>>,
    statics: Vec<Value>,
    /// For each static that has been looked at, its value if it is a constant.
    constants: Vec<Option<Option<Op>>>,
    statements: Vec<(Span, u32)>,
    /// Reachable, and not compiled yet.
    pending: Vec<MethodId>,
    called_virtually: Vec<MethodId>,
    instantiated: Vec<ClassId>,
    /// How many supertypes or constants are being worked out, each for the sake of the one before.
    recursion: usize,
}

impl Compiler {
    fn new(sources: &[Source]) -> Self {
        let mut compiler = Self { sources: sources.to_vec(), ..Self::default() };
        let breaks = |source: &Source| source.text.match_indices('\n').map(|(offset, _)| offset as u32).collect();
        compiler.line_breaks = sources.iter().map(breaks).collect();
        compiler.declare_library();
        compiler
    }

    fn run(mut self, entry: Option<&Entry>) -> std::result::Result<Program, Vec<Error>> {
        let (entry, main) = self.declare_sources(entry).map_err(|error| vec![error])?;
        let hooks = self.reach_roots(main);
        let mut errors = self.compile_reachable();
        errors.extend(self.check_the_rest().into_iter().filter(|error| !error.1.is_unsupported()));
        if errors.is_empty() { Ok(self.into_program(&entry, main, hooks)) } else { Err(errors) }
    }

    fn declare_sources(&mut self, wanted: Option<&Entry>) -> Result<(Entry, MethodId)> {
        if self.sources.iter().map(|source| source.text.len()).sum::<usize>() > limits::SOURCE_BYTES {
            return Err(Problem::TooLarge(Limit::SourceBytes).at(Span::default()));
        }
        let mut found = Vec::new();
        for (index, source) in self.sources.clone().iter().enumerate() {
            let unit = syntax::parse(&source.text, index as u32)?;
            found.extend(entries(&unit));
            self.declare_user_unit(unit)?;
        }
        let chosen = found.into_iter().find(|(entry, _)| wanted.is_none_or(|wanted| wanted == entry));
        let (entry, class) = chosen.ok_or_else(|| Problem::NoMain.at(Span::default()))?;
        self.declare_user_unit(syntax::parse_generated(&entry.launcher(&class), class.span)?)?;
        Ok((entry, self.members(self.classes.len() - 1).methods[0]))
    }

    fn intern(&mut self, text: &[u16]) -> usize {
        if !self.texts.contains_key(text) {
            self.text_list.push(text.into());
            self.texts.insert(text.into(), self.text_list.len() - 1);
        }
        self.texts[text]
    }

    fn add_static(&mut self, value: Value) -> usize {
        self.statics.push(value);
        self.constants.push(None);
        self.statics.len() - 1
    }

    fn add_statement(&mut self, span: Span) -> usize {
        let source = span.source as usize;
        let lines_before = self.line_breaks[source].partition_point(|&offset| offset < span.start);
        self.statements.push((span, self.sources[source].first_line + lines_before as u32));
        self.statements.len() - 1
    }
}
