use glassmq_core::selector::Selector;
use glassmq_core::{Destination, Millis};

use super::Template;
use crate::scene::limits;
use crate::{Mistake, Problem};

/// Collects the problems of a scene, each under the path of its field.
#[derive(Default)]
pub(super) struct Checker {
    path: String,
    pub problems: Vec<Problem>,
}

impl Checker {
    /// Checks the fields of a nested object.
    pub fn within<T>(&mut self, field: &str, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.path.len();
        self.path.push('/');
        self.path.push_str(field);
        let result = check(self);
        self.path.truncate(outer);
        result
    }

    /// Checks each item of a list, unless there are too many, and keeps what could be made of them.
    pub fn each<'a, S, T>(
        &mut self,
        field: &str,
        items: &'a [S],
        max: usize,
        mut check: impl FnMut(&mut Self, &'a S) -> Option<T>,
    ) -> Vec<T> {
        if items.len() > max {
            self.report(field, Mistake::TooMany { max });
            return Vec::new();
        }
        let checked = |(index, item)| self.within(&format!("{field}/{index}"), |checker| check(checker, item));
        items.iter().enumerate().filter_map(checked).collect()
    }

    /// An empty `field` means the present item itself.
    pub fn report(&mut self, field: &str, mistake: Mistake) {
        let path = if field.is_empty() { self.path.clone() } else { format!("{}/{field}", self.path) };
        if self.problems.last().is_none_or(|last| last.path != path) {
            self.problems.push(Problem { path, mistake });
        }
    }

    pub fn require(&mut self, holds: bool, field: &str, mistake: Mistake) -> Option<()> {
        if !holds {
            self.report(field, mistake);
        }
        holds.then_some(())
    }

    pub fn range(&mut self, field: &str, value: f64, min: f64, max: f64) {
        self.require((min..=max).contains(&value), field, Mistake::OutOfRange { min, max });
    }

    pub fn count(&mut self, field: &str, value: impl Into<Option<u32>>, min: u32, max: u32) {
        self.range(field, value.into().unwrap_or(min).into(), min.into(), max.into());
    }

    pub fn millis(&mut self, field: &str, value: impl Into<Option<Millis>>) {
        self.range(field, value.into().unwrap_or(0) as f64, 0.0, limits::MILLIS as f64);
    }

    pub fn length(&mut self, field: &str, text: &str, max: usize) -> Option<()> {
        self.require(text.chars().nth(max).is_none(), field, Mistake::TooLong { max })
    }

    pub fn name(&mut self, field: &str, name: &str) -> Option<()> {
        self.require(!name.trim().is_empty(), field, Mistake::Required)?;
        self.length(field, name, limits::NAME)
    }

    pub fn unique<T: PartialEq>(&mut self, field: &str, value: T, seen: &mut Vec<T>) {
        self.require(!seen.contains(&value), field, Mistake::Duplicate);
        seen.push(value);
    }

    pub fn destination(&mut self, field: &str, text: &str) -> Option<Destination> {
        self.name(field, text)?;
        let destination = text.parse::<Destination>().ok().filter(|it| !it.is_temporary());
        self.require(destination.is_some(), field, Mistake::NotADestination);
        destination
    }

    pub fn template(&mut self, field: &str, text: &str) -> Template {
        Template::parse(self.length(field, text, limits::TEXT).map_or("", |()| text))
    }

    /// `None` if it is blank.
    pub fn selector(&mut self, field: &str, text: &str) -> Option<Selector> {
        Selector::parse_optional(text).map_err(|error| self.report(field, Mistake::Selector(error))).ok()?
    }

    pub fn unknown<'a>(&mut self, field: &str, name: &str, known: impl Iterator<Item = &'a str>) {
        let nearest = crate::scene::nearest(name, &known.collect::<Vec<_>>()).map(String::from);
        self.report(field, Mistake::Unknown { name: name.into(), nearest });
    }
}
