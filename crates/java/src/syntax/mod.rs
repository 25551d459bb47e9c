//! From source text to a syntax tree, by recursive descent.

mod declarations;
mod expressions;
mod generated;
pub mod lexer;
mod literals;
mod statements;
pub mod tree;

use lexer::{Kind, Token};
use tree::{Name, TypeName, Unit};

use crate::arithmetic::Primitive;
use crate::diagnostic::{Error, Result};
use crate::{Limit, Problem, Span, limits};

pub fn parse(text: &str, source: u32) -> Result<Unit> {
    Parser::new(lexer::tokens(text, source)?).unit()
}

/// Parses code that the compiler wrote, all of which is placed at `span`.
pub fn parse_generated(text: &str, span: Span) -> Result<Unit> {
    let mut tokens = lexer::tokens(text, span.source).map_err(|error| error.1.at(span))?;
    tokens.iter_mut().for_each(|token| token.span = span.emptied());
    Parser::new(tokens).unit()
}

struct Parser<'a> {
    /// The last is the end.
    tokens: Vec<Token<'a>>,
    position: usize,
    depth: usize,
    package: Name,
    /// Whether the innermost lambda has had a `return` with a value.
    returned_value: bool,
    /// In the innermost class so far.
    anonymous_classes: usize,
}

impl<'a> Parser<'a> {
    fn new(tokens: Vec<Token<'a>>) -> Self {
        Self { tokens, position: 0, depth: 0, package: "".into(), returned_value: false, anonymous_classes: 0 }
    }

    fn peek(&self, ahead: usize) -> Token<'a> {
        self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    fn advance(&mut self) -> Token<'a> {
        let token = self.peek(0);
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        token
    }

    fn at(&self, text: &str) -> bool {
        self.peek(0).text == text
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        self.position += usize::from(found);
        found
    }

    fn expect(&mut self, token: &'static str) -> Result<()> {
        if self.eat(token) {
            return Ok(());
        }
        let mut error = self.unexpected(|found| Problem::Expected { token, found });
        if token == ";" {
            // What follows is usually on the next line, and is not at fault.
            error.0 = Span { start: self.previous().end, ..self.previous() };
        }
        Err(error)
    }

    fn unexpected(&self, problem: impl FnOnce(String) -> Problem) -> Error {
        problem(self.peek(0).text.chars().take(40).collect()).at(self.here())
    }

    fn here(&self) -> Span {
        self.peek(0).span
    }

    fn previous(&self) -> Span {
        self.tokens[self.position.saturating_sub(1)].span
    }

    fn since(&self, start: Span) -> Span {
        start.to(self.previous())
    }

    fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > limits::NESTING { Err(Problem::TooLarge(Limit::Nesting).at(self.here())) } else { Ok(()) }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        let parsed = self.deepen().and_then(|()| parse(self));
        self.depth = depth;
        parsed
    }

    fn separated<T>(&mut self, separator: &str, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Items with commas between them, up to and including `close`.
    fn list<T>(&mut self, close: &'static str, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let items = if self.at(close) { Vec::new() } else { self.separated(",", item)? };
        self.expect(close).map(|()| items)
    }

    fn name(&mut self) -> Result<Name> {
        self.optional_name().ok_or_else(|| self.unexpected(|found| Problem::ExpectedName { found }))
    }

    fn optional_name(&mut self) -> Option<Name> {
        (self.peek(0).kind == Kind::Name).then(|| self.advance().text.into())
    }

    fn path(&mut self) -> Result<String> {
        let mut path = self.name()?.to_string();
        while self.at(".") && self.peek(1).kind == Kind::Name {
            path += self.advance().text;
            path += self.advance().text;
        }
        Ok(path)
    }

    fn type_name(&mut self) -> Result<TypeName> {
        let start = self.here();
        if self.eat("?") {
            let is_bounded = self.eat("extends") || self.eat("super");
            return if is_bounded { self.nested(Self::type_name) } else { Ok(TypeName::plain("?", start)) };
        }
        let name = match Primitive::named(self.peek(0).text) {
            Some(_) => self.advance().text.into(),
            None => self.path().map_err(|_| self.unexpected(|found| Problem::ExpectedType { found }))?.into(),
        };
        let span = self.since(start);
        let arguments = self.type_arguments()?;
        Ok(TypeName { name, arguments, dimensions: self.dimensions()?, span })
    }

    fn type_arguments(&mut self) -> Result<Vec<TypeName>> {
        if self.eat("<") { self.nested(|parser| parser.list(">", Self::type_name)) } else { Ok(Vec::new()) }
    }

    fn dimensions(&mut self) -> Result<usize> {
        let mut count = 0;
        while self.at("[") && self.peek(1).text == "]" {
            self.position += 2;
            count += 1;
        }
        if count > limits::NESTING { Err(Problem::TooLarge(Limit::Nesting).at(self.here())) } else { Ok(count) }
    }

    /// If a type starts `ahead` tokens on, how many tokens on it ends.
    fn look_past_type(&mut self, ahead: usize) -> Option<usize> {
        let start = self.position;
        self.position = (start + ahead).min(self.tokens.len() - 1);
        let could_start = self.peek(0).kind == Kind::Name || Primitive::named(self.peek(0).text).is_some();
        let end = match could_start.then(|| self.type_name()) {
            Some(Ok(_)) => Some(self.position - start),
            // This makes it a declaration, which is then refused for the right reason.
            Some(Err(error)) if matches!(error.1, Problem::TooLarge(_)) => Some(0),
            _ => None,
        };
        self.position = start;
        end
    }

    /// Skips from an opening bracket to just after its partner.
    fn skip_brackets(&mut self, open: &str, close: &'static str) -> Result<()> {
        let mut depth = 0;
        while self.peek(0).kind != Kind::End {
            let text = self.advance().text;
            depth += i32::from(text == open) - i32::from(text == close);
            if depth <= 0 {
                return Ok(());
            }
        }
        self.expect(close)
    }
}
