//! Cuts source text into tokens.

use crate::diagnostic::Result;
use crate::{Problem, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Name,
    Keyword,
    Symbol,
    Number,
    /// A string, a text block or a character, with its quotes.
    Quoted,
    Comment,
    /// A character that is not Java, or the opening of a string or comment that never closes.
    Invalid,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
}

/// Sorted.
const KEYWORDS: [&str; 51] = [
    "abstract",
    "assert",
    "boolean",
    "break",
    "byte",
    "case",
    "catch",
    "char",
    "class",
    "continue",
    "default",
    "do",
    "double",
    "else",
    "enum",
    "extends",
    "false",
    "final",
    "finally",
    "float",
    "for",
    "if",
    "implements",
    "import",
    "instanceof",
    "int",
    "interface",
    "long",
    "native",
    "new",
    "null",
    "package",
    "private",
    "protected",
    "public",
    "return",
    "short",
    "static",
    "strictfp",
    "super",
    "switch",
    "synchronized",
    "this",
    "throw",
    "throws",
    "transient",
    "true",
    "try",
    "void",
    "volatile",
    "while",
];

/// `>` always stands alone, as it may close type arguments. The parser joins it to its neighbours.
const LONG_SYMBOLS: [&str; 20] = [
    "<<=", "...", "->", "::", "++", "--", "&&", "||", "==", "!=", "<=", "<<", "+=", "-=", "*=", "/=", "%=", "&=", "|=",
    "^=",
];

/// Includes what web pages put in the place of a space.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}'..='\u{200d}' | '\u{2060}')
}

fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// The first token at or after `offset`. It never fails, so it can also be run over prose.
pub fn token_at(text: &str, offset: usize, source: u32) -> Token<'_> {
    let rest = text[offset..].trim_start_matches(is_blank);
    let start = text.len() - rest.len();
    let (kind, length) = measure(rest);
    Token { kind, text: &rest[..length], span: Span { source, start: start as u32, end: (start + length) as u32 } }
}

/// The tokens from `offset` on, without comments and without the end.
pub fn scan(text: &str, mut offset: usize, source: u32) -> impl Iterator<Item = Token<'_>> {
    let all = std::iter::from_fn(move || {
        let token = token_at(text, offset, source);
        offset = token.span.end as usize;
        (token.kind != Kind::End).then_some(token)
    });
    all.filter(|token| token.kind != Kind::Comment)
}

pub fn tokens(text: &str, source: u32) -> Result<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    for token in scan(text, 0, source) {
        let problem = match token.text.chars().next() {
            _ if token.kind != Kind::Invalid => {
                tokens.push(token);
                continue;
            }
            Some('/') => Problem::UnclosedComment,
            Some('"' | '\'') | None => Problem::UnclosedText,
            Some(other) => Problem::UnexpectedCharacter(other),
        };
        return Err(problem.at(token.span));
    }
    tokens.push(token_at(text, text.len(), source));
    Ok(tokens)
}

fn measure(rest: &str) -> (Kind, usize) {
    let Some(first) = rest.chars().next() else { return (Kind::End, 0) };
    match rest.as_bytes() {
        [b'/', b'/', ..] => (Kind::Comment, rest.find('\n').unwrap_or(rest.len())),
        [b'/', b'*', ..] => rest[2..].find("*/").map_or((Kind::Invalid, rest.len()), |end| (Kind::Comment, end + 4)),
        [b'"', b'"', b'"', ..] => measure_quoted(rest, 3),
        [b'"' | b'\'', ..] => measure_quoted(rest, 1),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, measure_number(rest.as_bytes())),
        _ if is_name_part(first) => {
            let length = rest.find(|character| !is_name_part(character)).unwrap_or(rest.len());
            (if KEYWORDS.binary_search(&&rest[..length]).is_ok() { Kind::Keyword } else { Kind::Name }, length)
        }
        [b'(' | b')' | b'{' | b'}' | b'[' | b']' | b';' | b',' | b'@' | b'?' | b'~' | b'>', ..] => (Kind::Symbol, 1),
        _ if "<.-:+&|=!*/%^".contains(first) => {
            (Kind::Symbol, LONG_SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)).map_or(1, |it| it.len()))
        }
        _ => (Kind::Invalid, first.len_utf8()),
    }
}

fn measure_quoted(rest: &str, quotes: usize) -> (Kind, usize) {
    let bytes = rest.as_bytes();
    let mut index = quotes;
    while index < bytes.len() && (quotes > 1 || bytes[index] != b'\n') {
        if bytes[index..].starts_with(&bytes[..quotes]) {
            return (Kind::Quoted, index + quotes);
        }
        index += if bytes[index] == b'\\' { 2 } else { 1 };
    }
    (Kind::Invalid, quotes)
}

fn measure_number(bytes: &[u8]) -> usize {
    let is_hexadecimal = matches!(bytes, [b'0', b'x' | b'X', ..]);
    let continues = |index: usize| match bytes[index] {
        b'+' | b'-' => !is_hexadecimal && matches!(bytes[index - 1], b'e' | b'E'),
        other => other.is_ascii_alphanumeric() || matches!(other, b'.' | b'_'),
    };
    (1..bytes.len()).find(|&index| !continues(index)).unwrap_or(bytes.len())
}
