//! Statements.

use std::rc::Rc;

use super::Parser;
use super::lexer::Kind;
use super::tree::*;
use crate::diagnostic::Result;
use crate::{Problem, Span};

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Result<Vec<Stmt>> {
        self.expect("{")?;
        let mut statements = Vec::new();
        while !self.closes()? {
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    pub(super) fn statement(&mut self) -> Result<Stmt> {
        self.nested(|parser| match parser.peek(0).text {
            "if" => parser.branches(),
            "while" | "do" => parser.while_loop(),
            "for" => parser.for_loop(),
            "try" => parser.attempt(),
            _ => parser.other_statement(),
        })
    }

    fn other_statement(&mut self) -> Result<Stmt> {
        let start = self.here();
        let kind = match self.peek(0).text {
            "{" => StmtKind::Block(self.block()?),
            "switch" => {
                let (span, switch) = self.switch(false)?;
                return Ok(Stmt { kind: StmtKind::Switch(switch), span });
            }
            "synchronized" => {
                let (span, lock) = self.head()?;
                return Ok(Stmt { kind: StmtKind::Synchronized(lock, self.block()?), span });
            }
            _ if self.peek(0).kind == Kind::Name && self.peek(1).text == ":" => {
                let label = self.name()?;
                self.advance();
                StmtKind::Labelled(label, Box::new(self.statement()?))
            }
            _ => {
                let kind = self.simple_statement()?;
                if !matches!(kind, StmtKind::Class(_)) {
                    self.expect(";")?;
                }
                kind
            }
        };
        Ok(Stmt { kind, span: self.since(start) })
    }

    fn simple_statement(&mut self) -> Result<StmtKind> {
        Ok(if self.at(";") {
            StmtKind::Block(Vec::new())
        } else if self.eat("break") {
            StmtKind::Break(self.optional_name())
        } else if self.eat("continue") {
            StmtKind::Continue(self.optional_name())
        } else if self.eat("throw") {
            StmtKind::Throw(self.expression()?)
        } else if self.eat("return") {
            self.returned_value |= !self.at(";");
            StmtKind::Return(if self.at(";") { None } else { Some(self.expression()?) })
        } else if !matches!(self.peek(1).text, "=" | ".") && self.eat("yield") {
            StmtKind::Yield(self.expression()?)
        } else if self.eat("assert") {
            // As in a JVM started without -ea.
            self.separated(":", Self::expression)?;
            StmtKind::Block(Vec::new())
        } else {
            self.declaration_or_expression()?
        })
    }

    fn declaration_or_expression(&mut self) -> Result<StmtKind> {
        let modifiers = self.modifiers()?;
        if self.class_kind().is_some() {
            return self.class(modifiers).map(StmtKind::Class);
        }
        if self.at_declaration() {
            let of = self.type_name()?;
            return self.declarators(&of, modifiers.is_final).map(StmtKind::Variables);
        }
        self.effect().map(StmtKind::Expression)
    }

    pub(super) fn at_declaration(&mut self) -> bool {
        self.look_past_type(0).is_some_and(|end| self.peek(end).kind == Kind::Name)
    }

    fn effect(&mut self) -> Result<Expr> {
        let expression = self.expression()?;
        match expression.kind {
            ExprKind::Call(..) | ExprKind::New(_) | ExprKind::Assign(..) | ExprKind::Increment { .. } => Ok(expression),
            _ => Err(Problem::NotAStatement.at(expression.span)),
        }
    }

    /// A keyword, then an expression in parentheses.
    fn head(&mut self) -> Result<(Span, Expr)> {
        let start = self.advance().span;
        self.expect("(")?;
        let expression = self.expression()?;
        self.expect(")")?;
        Ok((self.since(start), expression))
    }

    fn branches(&mut self) -> Result<Stmt> {
        let (mut branches, span) = (Vec::new(), self.here());
        let otherwise = loop {
            let (head, condition) = self.head()?;
            branches.push((head, condition, self.statement()?));
            if !self.eat("else") {
                break None;
            } else if !self.at("if") {
                break Some(Box::new(self.statement()?));
            }
        };
        Ok(Stmt { kind: StmtKind::If(branches, otherwise), span })
    }

    fn while_loop(&mut self) -> Result<Stmt> {
        let first = if self.eat("do") { Some(self.statement()?) } else { None };
        if !self.at("while") {
            self.expect("while")?;
        }
        let ((span, condition), tests_first) = (self.head()?, first.is_none());
        let body = match first {
            Some(body) => self.expect(";").map(|()| body)?,
            None => self.statement()?,
        };
        let whole = Loop { start: Vec::new(), condition: Some(condition), tests_first, updates: Vec::new(), body };
        Ok(Stmt { kind: StmtKind::Loop(Box::new(whole)), span })
    }

    fn for_loop(&mut self) -> Result<Stmt> {
        let keyword = self.advance().span;
        self.expect("(")?;
        let mut start = Vec::new();
        while !self.at(";") && (start.is_empty() || self.eat(",")) {
            let (first, kind) = (self.here(), self.declaration_or_expression()?);
            if let StmtKind::Variables(variables) = &kind
                && self.eat(":")
            {
                let items = self.expression()?;
                self.expect(")")?;
                let span = self.since(keyword);
                let kind = StmtKind::ForEach(variables[0].clone(), Box::new(items), Box::new(self.statement()?));
                return Ok(Stmt { kind, span });
            }
            start.push(Stmt { kind, span: self.since(first) });
        }
        self.expect(";")?;
        let condition = if self.at(";") { None } else { Some(self.expression()?) };
        self.expect(";")?;
        let (updates, span) = (self.list(")", Self::effect)?, self.since(keyword));
        let whole = Loop { start, condition, tests_first: true, updates, body: self.statement()? };
        Ok(Stmt { kind: StmtKind::Loop(Box::new(whole)), span })
    }

    pub(super) fn switch(&mut self, gives_value: bool) -> Result<(Span, Box<Switch>)> {
        let (span, subject) = self.head()?;
        self.expect("{")?;
        let mut cases = Vec::new();
        while !self.closes()? {
            let labels = match self.eat("default") {
                true => Vec::new(),
                false => self.expect("case").and_then(|()| self.separated(",", |parser| parser.binary(0)))?,
            };
            let (falls_through, mut body) = (!self.eat("->"), Vec::new());
            if falls_through {
                self.expect(":")?;
                while !matches!(self.peek(0).text, "case" | "default" | "}" | "") {
                    body.push(self.statement()?);
                }
            } else if gives_value && !self.at("{") && !self.at("throw") {
                let value = self.expression()?;
                self.expect(";")?;
                body.push(Stmt { span: value.span, kind: StmtKind::Yield(value) });
            } else {
                body.push(self.statement()?);
            }
            cases.push(Case { labels, falls_through, body });
        }
        Ok((span, Box::new(Switch { subject, cases })))
    }

    fn attempt(&mut self) -> Result<Stmt> {
        let span = self.advance().span;
        let mut resources = Vec::new();
        if self.eat("(") {
            while !self.eat(")") {
                self.deepen()?;
                resources.push(self.resource()?);
                if !self.at(")") {
                    self.expect(";")?;
                }
            }
        }
        let (body, mut catches) = (self.block()?, Vec::new());
        while self.eat("catch") {
            self.expect("(")?;
            self.modifiers()?;
            let (types, name) = (self.separated("|", Self::type_name)?, self.name()?);
            self.expect(")")?;
            catches.push(Catch { types, name, body: self.block()? });
        }
        let finally = if self.eat("finally") { Some(self.block()?) } else { None };
        if resources.is_empty() && catches.is_empty() && finally.is_none() {
            self.expect("catch")?;
        }
        Ok(Stmt { kind: StmtKind::Try(Box::new(Try { resources, body, catches, finally })), span })
    }

    fn resource(&mut self) -> Result<Variable> {
        self.modifiers()?;
        let start = self.here();
        let mut variable = match self.at_declaration() {
            true => self.parameter().and_then(|variable| self.expect("=").map(|()| variable))?,
            false => Variable {
                of: TypeName::plain("var", start),
                name: "".into(),
                span: start,
                is_final: true,
                value: None,
            },
        };
        variable.value = Some(Rc::new(self.expression()?));
        Ok(Variable { span: self.since(start), ..variable })
    }
}
