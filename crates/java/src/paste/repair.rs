//! Gives line breaks back to a program that a web page collapsed onto one line.
//!
//! The hard part is where each `//` comment ended. It is taken to end at the first word from which the rest parses.

use super::find::extent;
use crate::syntax::lexer::{self, Kind, Token, token_at};
use crate::{Problem, syntax};

/// A comment is not looked into further than this.
const LONGEST_COMMENT: usize = 2000;
/// How many bytes may be parsed for the sake of all the guesses in one text.
const EFFORT: usize = 8 << 20;
/// A class on one line that is shorter than this was written so.
pub const LONG_LINE: usize = 200;

pub struct Mended {
    pub text: String,
    pub comments: Vec<String>,
    /// How much of the original it stands for.
    pub length: usize,
}

#[derive(Default)]
pub struct Mender {
    effort: usize,
    /// How many braces are open in code that was commented out line by line.
    dead_depth: i32,
}

pub fn is_one_line(code: &str) -> bool {
    code.len() > LONG_LINE && !code.trim().contains('\n')
}

impl Mender {
    /// `text` starts with a class, which seems to be `length` long. Gives nothing if it needs no repair, or is past it.
    pub fn mend(&mut self, text: &str, length: usize) -> Option<Mended> {
        let code = &text[..length];
        if syntax::parse(code, 0).is_ok() {
            return is_one_line(code).then(|| Mended { text: reflow(code), comments: Vec::new(), length });
        }
        self.dead_depth = 0;
        let (mut done, mut comments) = (String::new(), Vec::new());
        let (mut offset, mut depth, mut statements_on_line) = (0, 0, 0);
        loop {
            let token = token_at(text, offset, 0);
            let (start, mut end) = (token.span.start as usize, token.span.end as usize);
            if text[offset..start].contains('\n') {
                statements_on_line = 0;
            }
            done += &text[offset..start];
            let is_collapsed = statements_on_line >= 2 || token.text.len() > LONG_LINE;
            if token.text.starts_with("//") && is_collapsed && token.text.contains([';', '{', '}']) {
                end = start + self.comment_length(&done, token.text)?;
                comments.push(text[start..end].trim_end().to_string());
                done = done + text[start..end].trim_end() + "\n";
            } else {
                done += token.text;
            }
            statements_on_line += usize::from(matches!(token.text, ";" | "{" | "}"));
            (offset, depth) = (end, depth + i32::from(token.text == "{") - i32::from(token.text == "}"));
            if matches!(token.kind, Kind::End | Kind::Invalid) || (offset > length && comments.is_empty()) {
                return None;
            } else if token.text == "}" && depth == 0 && !comments.is_empty() {
                return syntax::parse(&done, 0).is_ok().then(|| Mended {
                    text: reflow(&done),
                    comments,
                    length: offset,
                });
            }
        }
    }

    /// `rest` is the comment with all that follows on its line.
    fn comment_length(&mut self, before: &str, rest: &str) -> Option<usize> {
        let words = rest.trim_start_matches('/').trim_start();
        let first = rest.len() - words.len();
        // Few comments are empty, so if code follows the slashes at once, that code was commented out.
        let starts_with_code = !words.starts_with('}') && starts_like_code(words) && self.continues(before, words)?;
        let from = first + if self.dead_depth > 0 || starts_with_code { self.dead_line(words) } else { 0 };
        let is_inside_statement =
            !before.trim_end().ends_with([';', '{', '}']) && !before.trim_end_matches(' ').ends_with('\n');
        for (at, character) in rest.char_indices().take_while(|it| it.0 < LONGEST_COMMENT).skip_while(|it| it.0 < from)
        {
            let previous = rest[..at].chars().next_back().unwrap_or(' ');
            let starts_word = (previous.is_whitespace() || !previous.is_ascii() || character == '}')
                && (is_inside_statement || !(character == '{' || character.is_ascii_digit()));
            if starts_word
                && character.is_ascii_graphic()
                && starts_like_code(&rest[at..])
                && self.continues(before, &rest[at..])?
            {
                return Some(at);
            }
        }
        Some(rest.len())
    }

    /// The length of one line of code that was commented out.
    fn dead_line(&mut self, words: &str) -> usize {
        let (mut tokens, mut end) = (lexer::scan(words, 0, 0).peekable(), 0);
        while let Some(token) = tokens.next() {
            end = token.span.end as usize;
            self.dead_depth += i32::from(token.text == "{") - i32::from(token.text == "}");
            let goes_on = tokens.peek().is_some_and(|it| matches!(it.text, ")" | ";" | "else" | "catch" | "finally"));
            if matches!(token.text, ";" | "{") || (token.text == "}" && !goes_on) {
                break;
            }
        }
        end
    }

    /// Whether the program goes on well with `rest`, as far as its next comment. Nothing if there is no effort left.
    fn continues(&mut self, before: &str, rest: &str) -> Option<bool> {
        let whole = format!("{before}\n{rest}");
        self.effort += whole.len();
        let mut code = lexer::scan(rest, 0, 0).peekable();
        let has_substance = code.peek().is_none() || code.any(|it| matches!(it.text, ";" | "{" | "}" | "," | ")"));
        let only_ends_early = |problem| match problem {
            Problem::Expected { found, .. }
            | Problem::ExpectedName { found }
            | Problem::ExpectedType { found }
            | Problem::ExpectedExpression { found } => found.is_empty(),
            _ => false,
        };
        let mut end = extent(&whole, 0);
        while end < before.len() {
            end = extent(&whole, end).max(end + 1);
        }
        let parses =
            || syntax::parse(whole.get(..end).unwrap_or(""), 0).map_or_else(|error| only_ends_early(error.1), |_| true);
        (self.effort <= EFFORT).then(|| has_substance && parses())
    }
}

/// Refuses what parses but is more likely a comment's last word before code: a label, or a class in lower case.
fn starts_like_code(text: &str) -> bool {
    let is_lower_case = |token: &Token| {
        token.kind == Kind::Name && !(token.text.is_ascii() && token.text.starts_with(char::is_uppercase))
    };
    match &lexer::scan(text, 0, 0).take(2).collect::<Vec<_>>()[..] {
        [first, second] if first.text == "new" => {
            !is_lower_case(second) || second.text.starts_with("java") || second.text == "org"
        }
        [first, second] if first.kind == Kind::Name => {
            let is_spaced = second.span.start > first.span.end;
            second.text != ":"
                && !(second.text == "." && text[second.span.end as usize..].starts_with(' '))
                && !(is_spaced && second.text == "(")
                && (first.text == "var" || !is_lower_case(first) || second.kind != Kind::Name)
        }
        [first, second] => first.text != ";" && (first.text != "(" || second.text == "("),
        _ => true,
    }
}

/// One statement to a line, indented.
fn reflow(code: &str) -> String {
    let (mut text, mut offset, mut previous) = (String::new(), 0, "");
    // How many round brackets are open inside each open brace.
    let mut brackets = vec![0];
    loop {
        let token = token_at(code, offset, 0);
        if token.text == "}" && brackets.len() > 1 {
            brackets.pop();
        }
        let ends_line = match previous {
            ";" => brackets.last() == Some(&0),
            "}" => !matches!(token.text, ")" | ";" | "," | "else" | "catch" | "finally"),
            _ => previous == "{" || previous.starts_with("//") || previous.starts_with("/*"),
        };
        if token.kind == Kind::End {
            return text + "\n";
        } else if ends_line || token.text == "}" {
            text = text + "\n" + &"    ".repeat(brackets.len() - 1);
        } else if offset > 0 && token.span.start as usize > offset {
            text.push(' ');
        }
        match (token.text, brackets.last_mut()) {
            ("{", _) => brackets.push(0),
            ("(", Some(open)) => *open += 1,
            (")", Some(open)) => *open -= 1,
            _ => {}
        }
        text += token.text;
        (offset, previous) = (token.span.end as usize, token.text);
    }
}
