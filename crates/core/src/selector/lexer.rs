//! Splits a selector into tokens. The longest match wins and no space is needed, so `n=1AND b` is valid.

use std::ops::Range;
use std::rc::Rc;

use super::operand::Operand;
use super::{Problem, SelectorError};
use crate::Value;

pub struct Token {
    pub kind: Kind,
    /// In characters.
    pub span: Range<usize>,
}

pub enum Kind {
    /// A keyword in capitals, or punctuation.
    Symbol(&'static str),
    Name(Rc<str>),
    String(Rc<str>),
    Number(Operand),
    End,
}

const KEYWORDS: [&str; 13] =
    ["NOT", "AND", "OR", "BETWEEN", "LIKE", "ESCAPE", "IN", "IS", "TRUE", "FALSE", "NULL", "XPATH", "XQUERY"];
const PUNCTUATION: [&str; 14] = ["<>", "<=", ">=", "<", ">", "=", "+", "-", "*", "/", "%", "(", ")", ","];
/// What people write, and what they mean. None of these can be part of a valid selector.
const SLIPS: [(&str, &str); 15] = [
    ("==", "="),
    ("!=", "<>"),
    ("=>", ">="),
    ("=<", "<="),
    ("&&", "AND"),
    ("||", "OR"),
    ("!", "NOT"),
    ("\"", "'"),
    ("‘", "'"),
    ("’", "'"),
    ("“", "'"),
    ("”", "'"),
    ("＂", "'"),
    ("、", ","),
    ("≠", "<>"),
];

/// Reads from byte `start`, before which all is ASCII. The last token is [`Kind::End`].
pub fn tokenize(source: &str, start: usize) -> Result<Vec<Token>, SelectorError> {
    let (mut rest, mut position) = (&source[start..], start);
    let mut tokens = Vec::new();
    // Knowing this keeps a long run of `--` or `/*` from being searched again and again.
    let tail_after = |end: Option<usize>| end.map_or(source.len(), |end| source.len() - end);
    let (line_tail, block_tail) = (tail_after(source.rfind(['\n', '\r'])), tail_after(source.rfind("*/")));
    while let Some(first) = rest.chars().next() {
        let (kind, length) = if first.is_ascii_whitespace() {
            (None, 1)
        } else if rest.starts_with("--") && rest.len() > line_tail {
            // Without a line break after it, `--` is two minus signs.
            (None, rest.find(['\n', '\r']).unwrap_or(rest.len()))
        } else if rest.starts_with("/*") && rest.len() >= block_tail + 2 {
            (None, rest[2..].find("*/").map_or(rest.len(), |index| index + 4))
        } else {
            let (kind, length) = token(rest, first).map_err(|error| error.problem.at(position + error.position))?;
            (Some(kind), length)
        };
        let end = position + rest[..length].chars().count();
        tokens.extend(kind.map(|kind| Token { kind, span: position..end }));
        (rest, position) = (&rest[length..], end);
    }
    tokens.push(Token { kind: Kind::End, span: position..position });
    Ok(tokens)
}

/// The token at the start of `text`, and its length in bytes.
fn token(text: &str, first: char) -> Result<(Kind, usize), SelectorError> {
    if let Some((found, meant)) = SLIPS.iter().find(|(found, _)| text.starts_with(found)) {
        return Err(Problem::Misspelt { found: (*found).into(), meant: (*meant).into() }.at(0));
    }
    if let Some(symbol) = PUNCTUATION.iter().find(|symbol| text.starts_with(**symbol)) {
        return Ok((Kind::Symbol(symbol), symbol.len()));
    }
    match text.as_bytes() {
        [b'\'', ..] => string(text),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let (number, length) = number(text).ok_or(Problem::NumberTooLarge.at(0))?;
            Ok((Kind::Number(number), length))
        }
        [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$', ..] => {
            let word = &text[..run_end(text, 0, |byte| byte.is_ascii_alphanumeric() || b"_$".contains(byte))];
            let keyword = KEYWORDS.iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
            Ok((keyword.map_or_else(|| Kind::Name(word.into()), |keyword| Kind::Symbol(keyword)), word.len()))
        }
        _ => Err(stray(first).at(0)),
    }
}

fn stray(found: char) -> Problem {
    match found {
        '！'..='～' => {
            let meant = char::from((found as u32 - '！' as u32) as u8 + b'!');
            Problem::Misspelt { found: found.into(), meant: meant.into() }
        }
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => Problem::InvisibleCharacter(found),
        _ if found.is_whitespace() || found.is_control() => Problem::InvisibleCharacter(found),
        // Accented Latin and other alphabets, then Japanese, Chinese and Korean.
        'À'..='Ö' | 'Ø'..='ö' | 'ø'..='\u{1fff}' | '\u{3041}'..='\u{d7a3}' => Problem::NonAsciiName,
        _ => Problem::UnexpectedCharacter(found),
    }
}

fn run_end(text: &str, start: usize, belongs: fn(&u8) -> bool) -> usize {
    start + text.bytes().skip(start).take_while(belongs).count()
}

fn string(text: &str) -> Result<(Kind, usize), SelectorError> {
    let mut content = String::new();
    let mut chars = text.char_indices().skip(1).peekable();
    while let Some((index, c)) = chars.next() {
        if c == '\'' && chars.next_if(|(_, next)| *next == '\'').is_none() {
            return Ok((Kind::String(content.into()), index + 1));
        }
        content.push(c);
    }
    Err(match text.chars().enumerate().find(|(_, c)| matches!(c, '‘' | '’' | '＇')) {
        Some((position, found)) => Problem::Misspelt { found: found.into(), meant: "'".into() }.at(position),
        None => Problem::UnclosedString.at(0),
    })
}

/// `None` if it is too large.
fn number(text: &str) -> Option<(Operand, usize)> {
    let is_at = |index: usize, choices: &[u8]| text.as_bytes().get(index).is_some_and(|byte| choices.contains(byte));
    let digits_end = |start| run_end(text, start, u8::is_ascii_digit);

    let whole_end = digits_end(0);
    let mut end = if is_at(whole_end, b".") { digits_end(whole_end + 1) } else { whole_end };
    let exponent_start = end + 1 + usize::from(is_at(end + 1, b"+-"));
    if is_at(end, b"eE") && digits_end(exponent_start) > exponent_start {
        end = digits_end(exponent_start);
    }
    if end > whole_end {
        return Some((Operand::Plain(Value::Double(text[..end].parse().ok()?)), end));
    }

    let (number, end) = if !is_at(0, b"0") {
        (text[..end].parse::<i128>().ok()?, end + usize::from(is_at(end, b"lL")))
    } else if is_at(1, b"xX") && text.as_bytes().get(2).is_some_and(u8::is_ascii_hexdigit) {
        let end = run_end(text, 2, u8::is_ascii_hexdigit);
        (i64::from_str_radix(&text[2..end], 16).ok()?.into(), end)
    } else {
        let end = run_end(text, 0, |byte| (b'0'..=b'7').contains(byte));
        (i64::from_str_radix(&text[..end], 8).ok()?.into(), end)
    };
    // The low 64 bits alone decide whether it is an int, and an `L` changes nothing.
    let operand = match (i32::try_from(number as i64), i64::try_from(number)) {
        (Ok(int), _) => Operand::Plain(Value::Int(int)),
        (_, Ok(long)) => Operand::Plain(Value::Long(long)),
        _ => Operand::Huge(number),
    };
    Some((operand, end))
}
