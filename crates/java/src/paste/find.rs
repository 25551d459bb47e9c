//! Tells classes from the prose and fragments around them.

use std::collections::BTreeSet;

use super::repair::{LONG_LINE, Mender, is_one_line};
use super::{Listing, Repair};
use crate::syntax::lexer::{self, Kind, Token};
use crate::syntax::tree::Unit;
use crate::{Source, syntax};

const FIRST_WORDS: [&str; 10] =
    ["package", "import", "public", "final", "abstract", "class", "interface", "enum", "record", "@"];

/// More tokens than this do not stand between a class's name and its brace.
const LONGEST_HEADING: usize = 100;

/// A class, with any package and imports before it.
struct Header<'a> {
    class: &'a str,
    has_preamble: bool,
}

pub fn listings(name: &str, text: &str) -> Vec<Listing> {
    let listing = |code: &str, first_line, lines, classes, repair| Listing {
        source: Source { name: name.into(), text: code.into(), first_line },
        lines,
        classes,
        repair,
    };
    let count_lines = |text: &str| text.matches('\n').count() as u32;
    if let Some(classes) = syntax::parse(text, 0).ok().and_then(|unit| as_one_file(&unit, text)) {
        return vec![listing(text, 1, 1..count_lines(text) + 2, classes, None)];
    }
    let (mut found, mut mender) = (Vec::new(), Mender::default());
    let (mut offset, mut line) = (0, 1);
    while let Some((start, first)) = next_header(text, offset) {
        line += count_lines(&text[offset..start]);
        let (mut end, mut classes) = (extent(text, start), vec![first.class.to_string()]);
        while let Ok(next) = header(text, end).map_err(drop)
            && !next.has_preamble
            && !classes.iter().any(|it| it == next.class)
            && classes.len() <= crate::limits::CLASSES
        {
            classes.push(next.class.into());
            end = extent(text, end);
        }
        let line_start = text[offset..start].rfind('\n').map_or(offset, |index| offset + index + 1);
        let mended = mender.mend(&text[start..], end - start);
        end = mended.as_ref().map_or(end, |it| start + it.length);
        let lines = line..line + count_lines(&text[start..end]) + 1;
        // Spaces in place of any prose before it keep the columns right.
        let code = " ".repeat(text[line_start..start].chars().count()) + &text[start..end];
        (offset, line) = (end, lines.end - 1);
        found.push(match mended {
            Some(mended) => listing(&mended.text, 1, lines, classes, Some(Repair { comments: mended.comments })),
            None => listing(&code, lines.start, lines, classes, None),
        });
    }
    // In a file of Java, what follows the class is no prose but a mistake, such as a brace too many.
    if let ([only], true) = (&mut found[..], name.ends_with(".java") && text[offset..].contains([';', '}'])) {
        only.source.text = format!("{}{}", only.source.text, &text[offset..]).into();
    }
    found
}

/// The names of its classes, unless it is several files in a row or wants its line breaks back.
fn as_one_file(unit: &Unit, text: &str) -> Option<Vec<String>> {
    let (first, names) = (unit.classes.first()?, Vec::from_iter(unit.classes.iter().map(|it| it.name.to_string())));
    let has_late_preamble = lexer::scan(text, first.span.end as usize, 0).any(|it| starts_preamble(&it));
    let mut seen = BTreeSet::new();
    let has_twins = !names.iter().all(|name| seen.insert(name.as_str()));
    (!has_late_preamble && !has_twins && !is_one_line(text)).then_some(names)
}

fn starts_preamble(token: &Token) -> bool {
    matches!(token.text, "package" | "import")
}

/// Where the class that starts here ends. One that is never closed ends where the next file starts.
pub fn extent(text: &str, start: usize) -> usize {
    let (mut depth, mut brackets, mut end) = (0, 0, start);
    for token in lexer::scan(text, start, 0) {
        if depth > 0 && (starts_preamble(&token) || token.text == "`") {
            break;
        }
        end = token.span.end as usize;
        match token.text {
            "(" if depth == 0 => brackets += 1,
            ")" if depth == 0 => brackets -= 1,
            "{" if brackets == 0 => depth += 1,
            "}" if depth == 1 => break,
            "}" if brackets == 0 => depth -= 1,
            _ => {}
        }
    }
    end
}

fn next_header(text: &str, mut offset: usize) -> Option<(usize, Header<'_>)> {
    // A class that is commented out is not meant to run.
    let (mut is_comment, last_comment_end) = (false, text.rfind("*/"));
    while offset < text.len() {
        let (before, rest) = (text.as_bytes()[..offset].last().copied().unwrap_or(b'\n'), &text[offset..]);
        if before == b'\n' {
            let line = rest.lines().next().unwrap_or("").trim_start();
            is_comment = line.len() <= LONG_LINE && (line.starts_with("//") || line.starts_with("* "));
        }
        if before == b'\n' && rest.starts_with("/*") && last_comment_end > Some(offset + 1) {
            offset = lexer::token_at(text, offset, 0).span.end as usize;
            continue;
        }
        let starts_word = !is_comment && !before.is_ascii_alphanumeric() && before != b'.';
        let mut next = offset + rest.chars().next().map_or(1, char::len_utf8);
        if starts_word && FIRST_WORDS.iter().any(|word| rest.starts_with(word)) {
            match header(text, offset) {
                Ok(header) => return Some((offset, header)),
                Err(stop) => next = next.max(stop),
            }
        }
        offset = next;
    }
    None
}

/// Or else where the search can go on.
fn header(text: &str, start: usize) -> Result<Header<'_>, usize> {
    let (mut tokens, mut has_preamble) = (heading_tokens(text, start).peekable(), false);
    let stop = |token: Option<Token>| token.map_or(text.len(), |it| it.span.start as usize);
    loop {
        let token = tokens.next().ok_or(text.len())?;
        match token.text {
            "package" | "import" => {
                tokens.next_if(|it| it.text == "static");
                while tokens.next_if(|it| it.kind == Kind::Name || it.text == "*").is_some()
                    && tokens.next_if(|it| it.text == ".").is_some()
                {}
                tokens.next_if(|it| it.text == ";").ok_or_else(|| stop(tokens.peek().copied()))?;
                has_preamble = true;
            }
            "@" => {
                while tokens.next_if(|it| it.kind == Kind::Name).is_some()
                    && tokens.next_if(|it| it.text == ".").is_some()
                {}
                if tokens.next_if(|it| it.text == "(").is_some() {
                    let mut depth = 1;
                    tokens.by_ref().take(LONGEST_HEADING).find(|it| {
                        depth += i32::from(it.text == "(") - i32::from(it.text == ")");
                        depth == 0
                    });
                }
            }
            "public" | "final" | "abstract" | ";" => {}
            "class" | "interface" | "enum" | "record" => break,
            _ => return Err(stop(Some(token))),
        }
    }
    let name = tokens.next_if(|it| it.kind == Kind::Name).ok_or_else(|| stop(tokens.peek().copied()))?;
    let goes_on = tokens.peek().is_some_and(|it| matches!(it.text, "{" | "<" | "(" | "extends" | "implements"));
    let is_part = |it: &Token| {
        matches!(it.kind, Kind::Name | Kind::Keyword) && it.text != "class" || ".,<>?&()[]".contains(it.text)
    };
    let opens = goes_on && tokens.take(LONGEST_HEADING).find(|it| !is_part(it)).is_some_and(|it| it.text == "{");
    if opens { Ok(Header { class: name.text, has_preamble }) } else { Err(name.span.start as usize) }
}

/// As [`lexer::scan`], but a comment on a collapsed line does not swallow the class.
fn heading_tokens(text: &str, mut offset: usize) -> impl Iterator<Item = Token<'_>> {
    let all = std::iter::from_fn(move || {
        let token = lexer::token_at(text, offset, 0);
        let is_collapsed = token.text.starts_with("//") && token.text.len() > LONG_LINE;
        let resumes = |word| token.text.find(word).filter(|_| is_collapsed);
        let code = ["import java", "import org", "public "].into_iter().filter_map(resumes).min();
        offset =
            code.or_else(|| resumes("class ")).map_or(token.span.end as usize, |at| token.span.start as usize + at);
        (token.kind != Kind::End).then_some(token)
    });
    all.filter(|token| token.kind != Kind::Comment)
}
