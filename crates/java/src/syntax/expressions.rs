//! Expressions.

use super::lexer::Kind;
use super::tree::*;
use super::{Parser, literals};
use crate::arithmetic::{Operator, Primitive};
use crate::diagnostic::Result;
use crate::{Problem, Span};

const INSTANCEOF_PRECEDENCE: u8 = 7;

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Expr> {
        self.nested(|parser| {
            if parser.at_lambda() {
                return parser.lambda();
            }
            let left = parser.binary(0)?;
            let start = left.span;
            let (symbol, length) = parser.joined_symbol();
            let compound = Operator::ALL.iter().find(|it| !it.0.compares() && symbol.strip_suffix('=') == Some(it.1));
            let kind = if symbol == "=" || compound.is_some() {
                parser.position += length;
                ExprKind::Assign(Box::new(left), compound.map(|it| it.0), Box::new(parser.expression()?))
            } else if parser.eat("?") {
                let chosen = parser.expression()?;
                parser.expect(":")?;
                ExprKind::Conditional(Box::new([left, chosen, parser.expression()?]))
            } else {
                return Ok(left);
            };
            Ok(parser.finish(start, kind))
        })
    }

    pub(super) fn initializer(&mut self) -> Result<Expr> {
        let start = self.here();
        if !self.at("{") {
            return self.expression();
        }
        let elements = self.nested(Self::elements)?;
        Ok(self.finish(start, ExprKind::Elements(None, elements)))
    }

    pub(super) fn arguments(&mut self) -> Result<Vec<Expr>> {
        self.expect("(")?;
        self.list(")", Self::expression)
    }

    fn finish(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    fn elements(&mut self) -> Result<Vec<Expr>> {
        self.expect("{")?;
        let mut elements = Vec::new();
        while !self.eat("}") {
            elements.push(self.initializer()?);
            if !self.eat(",") {
                return self.expect("}").map(|()| elements);
            }
        }
        Ok(elements)
    }

    /// The next symbol and how many tokens it has, as those that start with `>` come in pieces.
    fn joined_symbol(&self) -> (&str, usize) {
        let touches = |index: usize| index == 0 || self.peek(index - 1).span.end == self.peek(index).span.start;
        let arrows = (0..3).take_while(|&index| self.peek(index).text == ">" && touches(index)).count();
        let length = arrows + usize::from(self.peek(arrows).text == "=" && touches(arrows));
        if arrows == 0 { (self.peek(0).text, 1) } else { (&">>>="[3 - arrows..][..length], length) }
    }

    /// Operators of a precedence above `floor`.
    pub(super) fn binary(&mut self, floor: u8) -> Result<Expr> {
        let depth = self.depth;
        let mut left = self.unary()?;
        loop {
            let start = left.span;
            let (symbol, length) = self.joined_symbol();
            let operator = Operator::ALL.iter().find(|it| it.1 == symbol && it.2 > floor);
            let logical = [("||", 1), ("&&", 2)].into_iter().find(|it| it.0 == symbol && it.1 > floor);
            let kind = if let Some(&(operator, _, precedence)) = operator {
                self.position += length;
                let link = (operator, self.binary(precedence)?);
                match left.kind {
                    ExprKind::Chain(first, mut links) => {
                        links.push(link);
                        ExprKind::Chain(first, links)
                    }
                    _ => ExprKind::Chain(Box::new(left), vec![link]),
                }
            } else if let Some((symbol, precedence)) = logical {
                let mut operands = vec![left];
                while self.eat(symbol) {
                    operands.push(self.binary(precedence)?);
                }
                ExprKind::Logical { deciding: symbol == "||", operands }
            } else if floor < INSTANCEOF_PRECEDENCE && self.eat("instanceof") {
                self.deepen()?;
                self.eat("final");
                ExprKind::InstanceOf(Box::new(left), self.type_name()?, self.optional_name())
            } else {
                self.depth = depth;
                return Ok(left);
            };
            left = self.finish(start, kind);
        }
    }

    fn unary(&mut self) -> Result<Expr> {
        let start = self.here();
        let kind = if let Some(operator) = self.increment() {
            ExprKind::Increment { target: Box::new(self.nested(Self::unary)?), operator, gives_old: false }
        } else if let Some(symbol) = ["+", "-", "~", "!"].into_iter().find(|symbol| self.eat(symbol)) {
            ExprKind::Unary(symbol, Box::new(self.nested(Self::unary)?))
        } else if self.at_cast() {
            self.advance();
            let to = self.type_name()?;
            self.advance();
            let operand = if self.at_lambda() { Self::lambda } else { Self::unary };
            ExprKind::Cast(to, Box::new(self.nested(operand)?))
        } else {
            return self.postfix();
        };
        Ok(self.finish(start, kind))
    }

    fn increment(&mut self) -> Option<Operator> {
        [("++", Operator::Add), ("--", Operator::Subtract)].into_iter().find(|it| self.eat(it.0)).map(|it| it.1)
    }

    fn at_cast(&mut self) -> bool {
        let end = self.at("(").then(|| self.look_past_type(1)).flatten();
        let Some(next) = end.filter(|&end| self.peek(end).text == ")").map(|end| self.peek(end + 1)) else {
            return false;
        };
        Primitive::named(self.peek(1).text).is_some()
            || matches!(next.text, "(" | "!" | "~")
            || (next.kind != Kind::Symbol && next.text != "instanceof")
    }

    fn at_lambda(&self) -> bool {
        if !self.at("(") {
            return self.peek(0).kind == Kind::Name && self.peek(1).text == "->";
        }
        let close = (1..).find(|&index| matches!(self.peek(index).text, "(" | ")" | "")).unwrap_or(0);
        self.peek(close).text == ")" && self.peek(close + 1).text == "->"
    }

    fn lambda(&mut self) -> Result<Expr> {
        let start = self.here();
        let parameter = |parser: &mut Self| match parser.peek(1).text {
            "," | ")" | "->" => parser.variable(TypeName::plain("var", parser.here()), false),
            _ => parser.parameter(),
        };
        let parameters = if self.eat("(") { self.list(")", parameter)? } else { vec![parameter(self)?] };
        self.expect("->")?;
        let outer = std::mem::take(&mut self.returned_value);
        let body = match self.at("{") {
            true => LambdaBody::Block { statements: self.block()?, returns_value: self.returned_value },
            false => LambdaBody::Value(self.expression()?),
        };
        self.returned_value = outer;
        Ok(self.finish(start, ExprKind::Lambda(Box::new(Lambda { parameters, body }))))
    }

    fn postfix(&mut self) -> Result<Expr> {
        let depth = self.depth;
        let mut left = self.primary()?;
        loop {
            let start = left.span;
            let kind = if self.eat(".") {
                self.member_access(left)?
            } else if self.eat("[") {
                let index = self.expression()?;
                self.expect("]")?;
                ExprKind::Index(Box::new(left), Box::new(index))
            } else if self.eat("::") {
                ExprKind::MethodReference(
                    Box::new(left),
                    if self.eat("new") { CONSTRUCTOR.into() } else { self.name()? },
                )
            } else if let Some(operator) = self.increment() {
                ExprKind::Increment { target: Box::new(left), operator, gives_old: true }
            } else {
                self.depth = depth;
                return Ok(left);
            };
            self.deepen()?;
            left = self.finish(start, kind);
        }
    }

    fn member_access(&mut self, owner: Expr) -> Result<ExprKind> {
        if self.at("new") {
            return self.creation(Some(owner));
        }
        self.type_arguments()?;
        let is_keyword = matches!(self.peek(0).text, "class" | "this" | "super");
        let name = if is_keyword { self.advance().text.into() } else { self.name()? };
        Ok(match self.at("(") {
            true => ExprKind::Call(Some(Box::new(owner)), name, self.arguments()?),
            false => ExprKind::Field(Box::new(owner), name),
        })
    }

    fn primary(&mut self) -> Result<Expr> {
        let token = self.peek(0);
        let bad_literal = || Problem::BadLiteral(token.text.chars().take(40).collect()).at(token.span);
        let kind = match (token.kind, token.text) {
            (_, "new") => self.creation(None)?,
            (_, "switch") => ExprKind::Switch(self.switch(true)?.1),
            (_, "(") => {
                self.advance();
                let inner = self.expression()?;
                self.expect(")")?;
                inner.kind
            }
            _ if self.at_type_as_value() => ExprKind::Type(self.type_name()?),
            (Kind::Name, _) | (_, "this" | "super") => {
                let name = self.advance().text.into();
                if self.at("(") { ExprKind::Call(None, name, self.arguments()?) } else { ExprKind::Name(name) }
            }
            _ => {
                let negated = self.position > 0 && self.tokens[self.position - 1].text == "-";
                let literal = match (token.kind, token.text) {
                    (Kind::Number, _) => literals::number(token.text, negated).ok_or_else(bad_literal)?,
                    (Kind::Quoted, _) => literals::quoted(token.text).ok_or_else(bad_literal)?,
                    (_, "true" | "false") => ExprKind::Number((token.text == "true").into(), Primitive::Boolean),
                    (_, "null") => ExprKind::Null,
                    _ => return Err(self.unexpected(|found| Problem::ExpectedExpression { found })),
                };
                self.advance();
                literal
            }
        };
        Ok(self.finish(token.span, kind))
    }

    /// `String[]::new`, `byte[].class` or `int.class`.
    fn at_type_as_value(&self) -> bool {
        let is_array = self.peek(0).kind != Kind::Symbol && self.peek(1).text == "[" && self.peek(2).text == "]";
        is_array || (Primitive::named(self.peek(0).text).is_some() && self.peek(1).text == ".")
    }

    fn creation(&mut self, outer: Option<Expr>) -> Result<ExprKind> {
        self.advance();
        let mut class = self.type_name()?;
        if class.dimensions > 0 {
            return Ok(ExprKind::Elements(Some(class), self.nested(Self::elements)?));
        }
        if !self.at("[") {
            let (arguments, body) = (self.arguments()?, self.anonymous_class(class.span)?);
            return Ok(ExprKind::New(Box::new(New { outer, class, arguments, body, constant: None })));
        }
        let mut lengths = Vec::new();
        while self.peek(1).text != "]" && self.eat("[") {
            self.deepen()?;
            lengths.push(self.expression()?);
            self.expect("]")?;
        }
        class.dimensions = lengths.len() + self.dimensions()?;
        Ok(ExprKind::NewArray(class, lengths))
    }
}
