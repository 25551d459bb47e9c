//! Mistakes in English, for the command line. The playground words them from its own catalogues.

use std::fmt::{Display, Formatter, Result};

use glassmq_core::JmsError;

use super::{Expected, FileError, FileMistake, Mistake, Problem};

impl Display for FileError {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}:{}: ", self.line, self.column)?;
        match &self.mistake {
            FileMistake::TooLarge { max } => write!(f, "a scene may have at most {max} bytes"),
            FileMistake::CutShort => write!(f, "the text ends before the scene does"),
            FileMistake::Syntax { found: Some(found), detail } if !found.is_ascii() => {
                write!(f, "this is not JSON: {detail}, but found '{found}' (U+{:04X})", u32::from(*found))
            }
            FileMistake::Syntax { found: Some('/' | '#'), .. } => write!(f, "JSON has no comments"),
            FileMistake::Syntax { found: Some('`'), .. } => write!(f, "remove the Markdown fence around the JSON"),
            FileMistake::Syntax { detail, .. } => write!(f, "this is not JSON: {detail}"),
            FileMistake::UnknownField { name, nearest } => unknown(f, "there is no field", name, nearest),
            FileMistake::UnknownChoice { name, nearest } => unknown(f, "there is no choice", name, nearest),
            FileMistake::RepeatedField { name } => write!(f, "\"{name}\" is given twice"),
            FileMistake::WrongType { expected } => match expected {
                Expected::Text => write!(f, "expected text in double quotes"),
                Expected::Boolean => write!(f, "expected true or false"),
                Expected::Number => write!(f, "expected a number"),
                Expected::Integer { min, max } => {
                    write!(f, "expected a whole number from {min} to {max}, with no quotes or point")
                }
                Expected::List => write!(f, "expected a list in [ ]"),
                Expected::Object => write!(f, "expected an object in {{ }}"),
            },
            FileMistake::Problem(problem) => problem.fmt(f),
        }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}: ", self.path.trim_start_matches('/'))?;
        match &self.mistake {
            Mistake::Required => write!(f, "this must be given"),
            Mistake::Duplicate => write!(f, "this name is already taken"),
            Mistake::TooLong { max } => write!(f, "at most {max} characters are allowed"),
            Mistake::TooMany { max } => write!(f, "at most {max} are allowed"),
            Mistake::OutOfRange { min, max } => write!(f, "this must be from {min} to {max}"),
            Mistake::NotADestination => write!(f, "write queue://NAME or topic://NAME"),
            Mistake::NotAPlainName => write!(f, "write one plain name, with no prefix, wildcard or comma"),
            Mistake::NeedsQueue => write!(f, "only a queue can be browsed or purged"),
            Mistake::NeedsTransaction => write!(f, "only a transacted session can roll back"),
            Mistake::NeedsNoTransaction => write!(f, "a transacted session cannot recover; use rollback"),
            Mistake::Selector(error) => JmsError::from(error.clone()).fmt(f),
            Mistake::NotOfType { value, expected } => {
                write!(f, "\"{value}\" is not of type {}", crate::plan::value_type(*expected).name())
            }
            Mistake::Refused(error) => error.fmt(f),
            Mistake::Unknown { name, nearest } => unknown(f, "nothing is called", name, nearest),
            Mistake::CannotShare => write!(f, "name another client, and one that has a connection of its own"),
            Mistake::CannotDo => write!(f, "that client's kind, mode or session does not allow this"),
            Mistake::OneOf(fields) => write!(f, "give exactly one of: {fields}"),
            Mistake::OnlyWith(fields) => write!(f, "this goes only with: {fields}"),
            Mistake::NewerVersion { supported } => {
                write!(f, "this scene needs a newer GlassMQ; this one reads versions up to {supported}")
            }
        }
    }
}

fn unknown(f: &mut Formatter, lead: &str, name: &str, nearest: &Option<String>) -> Result {
    write!(f, "{lead} \"{name}\"")?;
    nearest.iter().try_for_each(|nearest| write!(f, "; the nearest is \"{nearest}\""))
}
