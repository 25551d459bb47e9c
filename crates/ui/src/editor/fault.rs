//! What is wrong with a value, in the reader's language.

use glassmq_core::selector::{self, Expected, SelectorError};
use glassmq_sim::Mistake;
use glassmq_sim::scene::{self, FileError, FileMistake};
use yew::prelude::*;

use crate::text::Text;
use crate::widgets::{plain, tag, words};

/// Characters shown on each side of a selector's mistake.
const CONTEXT: usize = 40;

pub enum Fault {
    NotWhole(i64, i64),
    NotANumber,
    /// The scene's own checks refuse it.
    Refused(Mistake),
}

impl Fault {
    pub fn draw(&self, text: &Text, typed: &str) -> Html {
        match self {
            Self::NotWhole(min, max) => plain(text.fill("fault.notWhole", &[("min", min), ("max", max)])),
            Self::NotANumber => plain(text.get("fault.notANumber")),
            Self::Refused(Mistake::Selector(error)) => {
                [plain(selector_error(text, error)), pointer(typed, error.position)].into_iter().collect()
            }
            Self::Refused(other) => plain(mistake(text, other)),
        }
    }
}

pub fn mistake(text: &Text, mistake: &Mistake) -> AttrValue {
    text.get(match mistake {
        Mistake::TooLong { max } => return text.fill("fault.tooLong", &[("max", max)]),
        Mistake::TooMany { max } => return text.fill("fault.tooMany", &[("max", max)]),
        Mistake::OutOfRange { min, max } => {
            let [min, max] = [min, max].map(|limit| glassmq_core::Value::Double(*limit).to_string());
            let [min, max] = [&min, &max].map(|limit| limit.trim_end_matches(".0"));
            return text.fill("fault.outOfRange", &[("min", &min), ("max", &max)]);
        }
        Mistake::OneOf(fields) => return text.fill("fault.oneOf", &[("fields", fields)]),
        Mistake::OnlyWith(fields) => return text.fill("fault.onlyWith", &[("fields", fields)]),
        Mistake::Selector(error) => return selector_error(text, error),
        Mistake::NotOfType { value, .. } => return text.fill("fault.notOfType", &[("value", value)]),
        Mistake::Refused(error) => return text.fill("fault.refused", &[("error", error)]),
        Mistake::Unknown { name, nearest: Some(nearest) } => {
            return text.fill("file.misspelt", &[("name", name), ("nearest", nearest)]);
        }
        Mistake::Unknown { name, .. } => return text.fill("fault.unknown", &[("name", name)]),
        Mistake::Required => "fault.required",
        Mistake::Duplicate => "fault.duplicate",
        Mistake::NotADestination => "fault.notADestination",
        Mistake::NotAPlainName => "fault.notAPlainName",
        Mistake::NeedsQueue => "fault.needsQueue",
        Mistake::NeedsTransaction => "fault.needsTransaction",
        Mistake::NeedsNoTransaction => "fault.needsNoTransaction",
        Mistake::CannotShare => "fault.cannotShare",
        Mistake::CannotDo => "fault.cannotDo",
        Mistake::NewerVersion { .. } => "fault.newerVersion",
    })
}

pub fn file_error(text: &Text, error: &FileError) -> AttrValue {
    let unknown = |name: &String, nearest: &Option<String>| match nearest {
        Some(nearest) => text.fill("file.misspelt", &[("name", name), ("nearest", nearest)]),
        None => text.fill("file.unknown", &[("name", name)]),
    };
    let problem = match &error.mistake {
        FileMistake::TooLarge { max } => text.fill("file.tooLarge", &[("max", max)]),
        FileMistake::CutShort => text.get("file.cutShort"),
        FileMistake::Syntax { found, detail } => syntax_error(text, *found, detail),
        FileMistake::UnknownField { name, nearest } | FileMistake::UnknownChoice { name, nearest } => {
            unknown(name, nearest)
        }
        FileMistake::RepeatedField { name } => text.fill("file.repeated", &[("name", name)]),
        FileMistake::WrongType { expected } => match expected {
            scene::Expected::Text => text.get("file.needsText"),
            scene::Expected::Boolean => text.get("file.needsBoolean"),
            scene::Expected::Number => text.get("fault.notANumber"),
            scene::Expected::Integer { min, max } => text.fill("fault.notWhole", &[("min", min), ("max", max)]),
            scene::Expected::List => text.get("file.needsList"),
            scene::Expected::Object => text.get("file.needsObject"),
        },
        FileMistake::Problem(problem) => format!("{}: {}", problem.path, mistake(text, &problem.mistake)).into(),
    };
    text.fill("file.at", &[("line", &error.line), ("column", &error.column), ("problem", &problem)])
}

fn syntax_error(text: &Text, found: Option<char>, detail: &str) -> AttrValue {
    text.get(match found {
        _ if detail == "trailing comma" => "file.trailingComma",
        _ if detail.starts_with("expected `,`") && found.is_some_and(|it| it.is_ascii() && it != '/') => {
            "file.needsComma"
        }
        _ if detail.starts_with("control character") => "file.unclosedText",
        _ if detail.contains("escape") => "file.escape",
        Some('/' | '#') => "file.comment",
        Some('`') => "file.fence",
        Some(found) if !found.is_ascii() => {
            return text.fill("file.notAscii", &[("found", &found), ("code", &format!("U+{:04X}", u32::from(found)))]);
        }
        _ => "file.syntax",
    })
}

fn selector_error(text: &Text, error: &SelectorError) -> AttrValue {
    let problem = selector_problem(text, &error.problem);
    text.fill("selector.at", &[("position", &(error.position + 1)), ("problem", &problem)])
}

fn selector_problem(text: &Text, problem: &selector::Problem) -> AttrValue {
    use selector::Problem::*;
    text.get(match problem {
        TooLong => return text.fill("fault.tooLong", &[("max", &selector::MAX_LENGTH)]),
        TooDeep => return text.fill("selector.tooDeep", &[("max", &selector::MAX_DEPTH)]),
        UnexpectedCharacter(found) => return text.fill("selector.unexpected", &[("found", found)]),
        InvisibleCharacter(found) => {
            return text.fill("selector.invisible", &[("code", &format!("U+{:04X}", u32::from(*found)))]);
        }
        Misspelt { found, meant } => return text.fill("selector.misspelt", &[("found", found), ("meant", meant)]),
        UnknownFunction(name) => return text.fill("selector.unknownFunction", &[("name", name)]),
        Unsupported(name) => return text.fill("selector.unsupported", &[("name", name)]),
        NonAsciiName => "selector.nonAsciiName",
        UnclosedString => "selector.unclosedString",
        NumberTooLarge => "selector.numberTooLarge",
        Expected(self::Expected::Operand) => "selector.expectedOperand",
        Expected(self::Expected::OperatorOrEnd) => "selector.expectedOperator",
        Expected(self::Expected::OpeningBracket) => "selector.expectedOpening",
        Expected(self::Expected::ClosingBracket) => "selector.expectedClosing",
        Expected(self::Expected::String) => "selector.expectedString",
        Expected(self::Expected::And) => "selector.expectedAnd",
        Expected(self::Expected::Null) => "selector.expectedNull",
        NotACondition => "selector.notACondition",
        NotOrderable => "selector.notOrderable",
        EqualsNull => "selector.equalsNull",
        BooleanEqualsOtherLiteral => "selector.booleanEquals",
        InNeedsProperty => "selector.inNeedsProperty",
        EscapeNotOneCharacter => "selector.escape",
        InListArguments => "selector.inList",
    })
}

/// The selector, with the character at fault marked. That is a space if the text ends too soon.
fn pointer(source: &str, position: usize) -> Html {
    let part = |from: usize, to: usize| source.chars().chain([' ']).take(to).skip(from).collect::<String>();
    let before = part(position.saturating_sub(CONTEXT), position);
    let after = part(position + 1, position + CONTEXT);
    tag("pre", "", [plain(before.into()), words("mark", "", part(position, position + 1)), plain(after.into())])
}
