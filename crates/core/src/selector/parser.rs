//! Builds the tree, and refuses what ActiveMQ refuses.

use std::rc::Rc;

use super::lexer::{Kind, Token};
use super::like::Pattern;
use super::operand::{Arithmetic, Comparison, Operand};
use super::tree::{Node, Operator};
use super::{Expected, MAX_DEPTH, Problem, SelectorError};
use crate::Value;

type Result<T> = std::result::Result<T, SelectorError>;

/// From the loosest to the tightest. Unlike in SQL, `NOT` is as tight as a minus sign.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Nothing,
    Or,
    And,
    Equality,
    Order,
    Sum,
    Product,
}

pub fn parse(tokens: &[Token]) -> Result<Node> {
    let mut parser = Parser { tokens, next: 0, depth: 0, nodes: 0 };
    let root = parser.expression(Binding::Nothing)?;
    if !matches!(parser.token().kind, Kind::End) {
        return Err(parser.expected(Expected::OperatorOrEnd));
    }
    check_condition(&root)?;
    Ok(root)
}

struct Parser<'a> {
    tokens: &'a [Token],
    next: usize,
    depth: usize,
    nodes: usize,
}

impl<'a> Parser<'a> {
    /// Reads operators for as long as they bind tighter than `floor`.
    fn expression(&mut self, floor: Binding) -> Result<Node> {
        let mut left = self.unary()?;
        // `a IS NULL + 1` is refused: what follows an operator cannot bind tighter than it did.
        let mut ceiling = Binding::Product;
        loop {
            let negated = self.symbol(0) == "NOT" && matches!(self.symbol(1), "LIKE" | "BETWEEN" | "IN");
            let symbol = self.symbol(negated.into());
            let binding = match symbol {
                "OR" => Binding::Or,
                "AND" => Binding::And,
                "=" | "<>" | "IS" => Binding::Equality,
                "<" | "<=" | ">" | ">=" | "LIKE" | "BETWEEN" | "IN" => Binding::Order,
                "+" | "-" => Binding::Sum,
                "*" | "/" | "%" => Binding::Product,
                _ => Binding::Nothing,
            };
            if binding <= floor || binding > ceiling {
                return Ok(left);
            }
            self.next += 1 + usize::from(negated);
            ceiling = binding;
            let start = left.span.start;
            let mut operands = vec![left];
            self.descend()?;
            let operator = self.rest_of_operation(symbol, binding, negated, &mut operands)?;
            self.depth -= 1;
            left = self.node(operator, operands, start)?;
        }
    }

    /// Reads what follows `symbol`, adding to the `operands`.
    fn rest_of_operation(
        &mut self,
        symbol: &str,
        binding: Binding,
        negated: bool,
        operands: &mut Vec<Node>,
    ) -> Result<Operator> {
        match symbol {
            "IS" => {
                let negated = self.accept("NOT");
                return self.require("NULL", Expected::Null).map(|()| Operator::IsNull { negated });
            }
            "LIKE" => return Ok(Operator::Like { negated, pattern: self.pattern()? }),
            "IN" => return Ok(Operator::In { negated, choices: self.choices()? }),
            "BETWEEN" => {
                operands.push(self.expression(binding)?);
                self.require("AND", Expected::And)?;
            }
            _ => {}
        }
        operands.push(self.expression(binding)?);
        while binding <= Binding::And && self.accept(symbol) {
            operands.push(self.expression(binding)?);
        }
        Ok(match symbol {
            "OR" => Operator::Or,
            "AND" => Operator::And,
            "=" | "<>" => Operator::Equal { negated: symbol == "<>" },
            "BETWEEN" => Operator::Between { negated },
            "<" => Operator::Order(Comparison::Less),
            "<=" => Operator::Order(Comparison::AtMost),
            ">" => Operator::Order(Comparison::Greater),
            ">=" => Operator::Order(Comparison::AtLeast),
            "+" => Operator::Arithmetic(Arithmetic::Add),
            "-" => Operator::Arithmetic(Arithmetic::Subtract),
            "*" => Operator::Arithmetic(Arithmetic::Multiply),
            "/" => Operator::Arithmetic(Arithmetic::Divide),
            _ => Operator::Arithmetic(Arithmetic::Remainder),
        })
    }

    /// Every cycle of calls passes through here, which bounds the stack.
    fn descend(&mut self) -> Result<()> {
        if self.depth == MAX_DEPTH {
            return Err(Problem::TooDeep.at(self.token().span.start));
        }
        self.depth += 1;
        Ok(())
    }

    fn unary(&mut self) -> Result<Node> {
        self.descend()?;
        let node = self.primary();
        self.depth -= 1;
        node
    }

    fn primary(&mut self) -> Result<Node> {
        let token = self.token();
        let start = token.span.start;
        let literal = |value| Operator::Literal(Operand::Plain(value));
        self.next += 1;
        let mut operands = Vec::new();
        let operator = match &token.kind {
            Kind::Name(name) if self.accept("(") => return self.call(name, start),
            Kind::Name(name) => Operator::Property(name.clone()),
            Kind::String(text) => literal(Value::String(text.clone())),
            Kind::Number(number) => Operator::Literal(number.clone()),
            Kind::Symbol("NULL") => literal(Value::Null),
            Kind::Symbol(word @ ("TRUE" | "FALSE")) => literal(Value::Boolean(*word == "TRUE")),
            Kind::Symbol(word @ ("XPATH" | "XQUERY")) => return Err(Problem::Unsupported(word).at(start)),
            Kind::Symbol(symbol @ ("-" | "NOT")) => {
                operands.push(self.unary()?);
                if *symbol == "-" { Operator::Negate } else { Operator::Not }
            }
            Kind::Symbol("+") => return self.unary().map(|node| Node { span: start..self.end(), ..node }),
            Kind::Symbol("(") => {
                let node = self.expression(Binding::Nothing)?;
                self.require(")", Expected::ClosingBracket)?;
                return Ok(Node { span: start..self.end(), ..node });
            }
            _ => return Err(Problem::Expected(Expected::Operand).at(start)),
        };
        self.node(operator, operands, start)
    }

    /// Of ActiveMQ's functions, only `INLIST(MAKELIST(...), value)` needs no regular expression.
    fn call(&mut self, name: &str, start: usize) -> Result<Node> {
        let has_list = matches!(&self.token().kind, Kind::Name(name) if &**name == "MAKELIST") && self.symbol(1) == "(";
        if name != "INLIST" || !has_list {
            // The first argument's own error, such as that it is a SPLIT, says more.
            if name == "INLIST" {
                self.unary()?;
            }
            let known = ["INLIST", "MAKELIST", "REGEX", "REPLACE", "SPLIT"].into_iter().find(|known| *known == name);
            return Err(known.map_or_else(|| Problem::UnknownFunction(name.into()), Problem::Unsupported).at(start));
        }
        self.next += 2;
        let mut operands = vec![self.unary()?];
        while self.accept(",") {
            operands.push(self.unary()?);
        }
        self.require(")", Expected::ClosingBracket)?;
        if !self.accept(",") {
            return Err(Problem::InListArguments.at(start));
        }
        operands.push(self.unary()?);
        self.require(")", Expected::ClosingBracket)?;
        self.node(Operator::InList, operands, start)
    }

    fn pattern(&mut self) -> Result<Pattern> {
        let text = self.string()?;
        if !self.accept("ESCAPE") {
            return Ok(Pattern::new(&text, None));
        }
        let position = self.token().span.start;
        let escape = self.string()?;
        if escape.encode_utf16().count() != 1 {
            return Err(Problem::EscapeNotOneCharacter.at(position));
        }
        Ok(Pattern::new(&text, escape.chars().next()))
    }

    fn choices(&mut self) -> Result<Vec<Rc<str>>> {
        self.require("(", Expected::OpeningBracket)?;
        let mut choices = vec![self.string()?];
        while self.accept(",") {
            choices.push(self.string()?);
        }
        self.require(")", Expected::ClosingBracket).map(|()| choices)
    }

    fn string(&mut self) -> Result<Rc<str>> {
        let Kind::String(text) = &self.token().kind else { return Err(self.expected(Expected::String)) };
        self.next += 1;
        Ok(text.clone())
    }

    /// A node that ends with the latest token.
    fn node(&mut self, operator: Operator, operands: Vec<Node>, start: usize) -> Result<Node> {
        check_operands(&operator, &operands)?;
        let height = 1 + operands.iter().map(|operand| operand.height).max().unwrap_or(0);
        if height > MAX_DEPTH {
            return Err(Problem::TooDeep.at(self.end() - 1));
        }
        self.nodes += 1;
        Ok(Node { operator, operands, span: start..self.end(), number: self.nodes - 1, height })
    }

    fn token(&self) -> &'a Token {
        &self.tokens[self.next]
    }

    /// Where the latest token ended.
    fn end(&self) -> usize {
        self.tokens[self.next - 1].span.end
    }

    /// The keyword or punctuation so many tokens ahead, or else the empty string.
    fn symbol(&self, ahead: usize) -> &'static str {
        match self.tokens.get(self.next + ahead) {
            Some(Token { kind: Kind::Symbol(symbol), .. }) => symbol,
            _ => "",
        }
    }

    fn accept(&mut self, symbol: &str) -> bool {
        let found = self.symbol(0) == symbol;
        self.next += usize::from(found);
        found
    }

    fn require(&mut self, symbol: &str, expected: Expected) -> Result<()> {
        if self.accept(symbol) { Ok(()) } else { Err(self.expected(expected)) }
    }

    fn expected(&self, expected: Expected) -> SelectorError {
        Problem::Expected(expected).at(self.token().span.start)
    }
}

fn check_operands(operator: &Operator, operands: &[Node]) -> Result<()> {
    let refuse = |problem: Problem, is_wrong: fn(&Node) -> bool| match operands.iter().find(|node| is_wrong(node)) {
        Some(node) => Err(problem.at(node.span.start)),
        None => Ok(()),
    };
    match operator {
        Operator::And | Operator::Or | Operator::Not => operands.iter().try_for_each(check_condition),
        Operator::In { .. } => refuse(Problem::InNeedsProperty, |node| !node.is_property()),
        Operator::Order(_) | Operator::Between { .. } => refuse(Problem::NotOrderable, |node| {
            node.is_condition() || node.literal().and_then(Operand::as_str).is_some()
        }),
        Operator::Equal { .. } => {
            refuse(Problem::EqualsNull, |node| node.literal().is_some_and(Operand::is_null))?;
            // ActiveMQ looks one way round only: `1 = TRUE` is valid.
            if operands[0].is_condition() && operands.iter().all(|node| node.literal().is_some()) {
                refuse(Problem::BooleanEqualsOtherLiteral, |node| !node.is_condition())?;
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

fn check_condition(node: &Node) -> Result<()> {
    if node.is_condition() || node.is_property() { Ok(()) } else { Err(Problem::NotACondition.at(node.span.start)) }
}
