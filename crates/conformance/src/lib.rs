//! Runs conformance cases on an engine, making the calls that the recorder makes on real ActiveMQ.
//! `tests/conformance/README.md` describes the format. No rule of JMS lives here.

mod application;
mod interpreter;
mod line;
mod literal;
mod messages;
mod settings;

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use glassmq_core::{Event, JmsError};

use interpreter::Interpreter;
pub use line::Line;

/// The first line of a case that did not pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// Counted from 1.
    pub line: usize,
    pub call: String,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// `None` stands for a call without a result.
    Differs { expected: Option<String>, actual: Option<String> },
    /// The line is malformed, or its call never ended.
    CannotRun(String),
}

/// What one line did.
pub struct Trace<'a> {
    pub line: &'a Line,
    pub result: Option<&'a str>,
    pub events: &'a [Event],
}

/// Runs a case and compares each result with the recorded one.
pub fn check(case: &str) -> Result<(), Failure> {
    check_traced(case, |_| {})
}

/// As [`check`], and reports each line that was run, the failing one included.
pub fn check_traced(case: &str, mut report: impl FnMut(Trace)) -> Result<(), Failure> {
    let mut interpreter = Interpreter::default();
    for (number, line) in parse(case)? {
        let failure = |problem| Failure { line: number, call: line.to_string(), problem };
        let outcome = catch_unwind(AssertUnwindSafe(|| interpreter.execute(&line)))
            .unwrap_or_else(|panic| Err(describe_panic(&*panic)));
        let result = outcome.as_ref().ok().and_then(Option::as_deref);
        report(Trace { line: &line, result, events: &interpreter.take_events() });
        let actual = outcome.map_err(|cause| failure(Problem::CannotRun(cause)))?;
        if actual != line.result {
            return Err(failure(Problem::Differs { expected: line.result.clone(), actual }));
        }
    }
    Ok(())
}

/// The calls of a case, each with its line number.
pub fn parse(case: &str) -> Result<Vec<(usize, Line)>, Failure> {
    let malformed = |line, call: &str, cause| Failure { line, call: call.into(), problem: Problem::CannotRun(cause) };
    let lines = (1..)
        .zip(case.trim_start_matches('\u{feff}').lines().map(str::trim))
        .filter(|(_, text)| !text.is_empty() && !text.starts_with('#'))
        .map(|(number, text)| Ok((number, text.parse().map_err(|cause| malformed(number, text, cause))?)))
        .collect::<Result<Vec<_>, _>>()?;
    if lines.is_empty() {
        return Err(malformed(1, "", "the case makes no calls".into()));
    }
    Ok(lines)
}

fn describe_panic(panic: &(dyn std::any::Any + Send)) -> String {
    let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    format!("the engine panicked: {}", message.unwrap_or_default())
}

/// Written to follow a file name and a colon.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}: {}", self.line, self.call)?;
        match &self.problem {
            Problem::Differs { expected, actual } => {
                let [expected, actual] = [expected, actual].map(|result| result.as_deref().unwrap_or("(no result)"));
                write!(f, "  expected: {expected}\n  actual:   {actual}")
            }
            Problem::CannotRun(cause) => write!(f, "  {cause}"),
        }
    }
}

/// Why a line ended early.
enum Stop {
    /// An exception is a result like any other.
    Threw(JmsError),
    CannotRun(String),
}

type Outcome<T> = Result<T, Stop>;

impl From<JmsError> for Stop {
    fn from(error: JmsError) -> Self {
        Self::Threw(error)
    }
}

impl From<String> for Stop {
    fn from(cause: String) -> Self {
        Self::CannotRun(cause)
    }
}

impl From<&str> for Stop {
    fn from(cause: &str) -> Self {
        Self::CannotRun(cause.into())
    }
}
