//! Finds the programs in pasted text, which may be one Java file or a whole article.

mod clean;
mod find;
mod repair;

use std::collections::BTreeSet;
use std::ops::Range;

use crate::compile::entries;
use crate::syntax::lexer::{self, Kind};
use crate::{Diagnostic, Entry, Limit, Problem, Program, Source, Span, compile, limits, syntax};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paste {
    /// In the order of the text. All else was prose or fragments.
    pub listings: Vec<Listing>,
    pub programs: Vec<Offer>,
}

/// One or more whole classes, with their imports.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    /// A repaired listing has new text, whose lines count from 1.
    pub source: Source,
    /// Which lines of the pasted text it was.
    pub lines: Range<u32>,
    pub classes: Vec<String>,
    pub repair: Option<Repair>,
}

/// The listing had been collapsed onto one line, and was given line breaks again.
#[derive(Clone, Debug, PartialEq)]
pub struct Repair {
    /// The `//` comments whose ends had to be guessed, as they now read.
    pub comments: Vec<String>,
}

/// A program that can be compiled.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// Nothing if its listing is too broken to tell.
    pub entry: Option<Entry>,
    pub name: String,
    /// Its own listing, then those that it uses.
    pub sources: Vec<Source>,
}

impl Offer {
    pub fn compile(&self) -> Result<Program, Vec<Diagnostic>> {
        compile(&self.sources, self.entry.as_ref())
    }
}

/// The texts may use one another's classes. It is an error if they hold no program.
pub fn split(texts: &[Source]) -> Result<Paste, Diagnostic> {
    let nothing = Source::new("", "");
    let refuse = |text, problem| Err(Diagnostic::new(text, Span::default(), problem));
    if let Some(text) = texts.iter().find(|it| it.text.len() > limits::SOURCE_BYTES) {
        return refuse(text, Problem::TooLarge(Limit::SourceBytes));
    }
    let listings: Vec<_> = texts.iter().flat_map(|it| find::listings(&it.name, &clean::clean(&it.text))).collect();
    let first = texts.first().unwrap_or(&nothing);
    if listings.len() > limits::PROGRAMS {
        return refuse(first, Problem::TooLarge(Limit::Programs));
    }
    let (mut programs, mut first_error) = (Vec::new(), None);
    let mentions: Vec<_> = listings.iter().map(Mentions::of).collect();
    for (index, listing) in listings.iter().enumerate() {
        let starts = match syntax::parse(&listing.source.text, 0) {
            Ok(unit) => entries(&unit).into_iter().map(|(entry, _)| (entry.to_string(), Some(entry))).collect(),
            Err(error) => {
                first_error.get_or_insert(Diagnostic::new(&listing.source, error.0, error.1));
                let looks_runnable = ["main", "Test"].iter().any(|name| mentions[index].names.contains(name));
                Vec::from_iter(looks_runnable.then(|| (listing.classes[0].clone(), None)))
            }
        };
        if programs.len() + starts.len() > limits::PROGRAMS {
            return refuse(&listing.source, Problem::TooLarge(Limit::Programs));
        }
        for (name, entry) in starts {
            let sources = with_helpers(index, &listings, &mentions).into_iter().map(|it| listings[it].source.clone());
            programs.push(Offer { entry, name, sources: sources.collect() });
        }
    }
    match first_error {
        _ if !programs.is_empty() => Ok(Paste { listings, programs }),
        Some(error) => Err(error),
        None => refuse(first, Problem::NoMain),
    }
}

struct Mentions<'a> {
    names: BTreeSet<&'a str>,
    package: String,
}

impl<'a> Mentions<'a> {
    fn of(listing: &'a Listing) -> Self {
        let tokens = || lexer::scan(&listing.source.text, 0, 0);
        let has_package = tokens().next().is_some_and(|first| first.text == "package");
        let package = tokens().skip(1).map(|it| it.text).take_while(|&it| has_package && it != ";").collect();
        let mut names = BTreeSet::new();
        // Collecting would bring in a sort, which costs 2 kB of wasm.
        tokens().filter(|it| it.kind == Kind::Name).for_each(|it| _ = names.insert(it.text));
        Self { names, package }
    }
}

/// A listing and those whose classes it names. Of rivals, one that is imported or in its package wins, then the nearest.
fn with_helpers(first: usize, listings: &[Listing], mentions: &[Mentions]) -> Vec<usize> {
    let (mut chosen, mut defined, mut next) = (vec![first], BTreeSet::new(), 0);
    listings[first].classes.iter().for_each(|class| _ = defined.insert(class.as_str()));
    while let Some(&user) = chosen.get(next) {
        let is_needed = |&other: &usize| {
            let classes = || listings[other].classes.iter().map(String::as_str);
            classes().any(|it| mentions[user].names.contains(it)) && !classes().any(|it| defined.contains(it))
        };
        let distance = |&other: &usize| {
            let is_imported = listings[user].source.text.contains(&format!("import {}.", mentions[other].package));
            (!is_imported, mentions[other].package != mentions[user].package, other.abs_diff(user))
        };
        match (0..listings.len()).filter(is_needed).min_by_key(distance) {
            Some(helper) => {
                listings[helper].classes.iter().for_each(|class| _ = defined.insert(class.as_str()));
                chosen.push(helper);
            }
            None => next += 1,
        }
    }
    chosen
}
