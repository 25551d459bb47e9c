//! Classes and their members.

use std::rc::Rc;

use super::lexer::Kind;
use super::tree::*;
use super::{Parser, generated};
use crate::diagnostic::Result;
use crate::{Limit, Problem, Span, limits};

impl Parser<'_> {
    /// A unit may change its package, which lets one file of the library hold several.
    pub(super) fn unit(&mut self) -> Result<Unit> {
        let mut unit = Unit::default();
        while self.peek(0).kind != Kind::End {
            if self.eat("package") {
                self.package = self.path()?.into();
                self.expect(";")?;
            } else if self.eat("import") {
                let (is_static, span, mut path) = (self.eat("static"), self.here(), self.path()?);
                if self.eat(".") {
                    self.expect("*")?;
                    path += ".*";
                }
                self.expect(";")?;
                let (parent, name) = path.rsplit_once('.').unwrap_or(("", &path));
                unit.imports.push(Import { parent: parent.into(), name: name.into(), is_static, span });
            } else if !self.eat(";") {
                let modifiers = self.modifiers()?;
                unit.classes.push(self.class(modifiers)?);
            }
        }
        Ok(unit)
    }

    pub(super) fn modifiers(&mut self) -> Result<Modifiers> {
        let mut modifiers = Modifiers::default();
        loop {
            match self.peek(0).text {
                "@" if self.peek(1).text != "interface" => {
                    self.advance();
                    modifiers.annotations.push(self.path()?.into());
                    if self.at("(") {
                        self.skip_brackets("(", ")")?;
                    }
                    continue;
                }
                "static" => modifiers.is_static = true,
                "final" => modifiers.is_final = true,
                "abstract" => modifiers.is_abstract = true,
                "native" => modifiers.is_native = true,
                "private" => modifiers.is_private = true,
                "public" => modifiers.is_public = true,
                "synchronized" => modifiers.is_synchronized = true,
                "transient" => modifiers.is_transient = true,
                "protected" | "volatile" | "strictfp" | "default" | "@" => {}
                "sealed" if self.peek(1).kind == Kind::Keyword => {}
                _ => return Ok(modifiers),
            }
            self.advance();
        }
    }

    pub(super) fn class_kind(&self) -> Option<ClassKind> {
        match self.peek(0).text {
            "class" => Some(ClassKind::Class),
            "interface" => Some(ClassKind::Interface),
            "enum" => Some(ClassKind::Enum),
            "record" if self.peek(1).kind == Kind::Name && matches!(self.peek(2).text, "(" | "<") => {
                Some(ClassKind::Record)
            }
            _ => None,
        }
    }

    pub(super) fn class(&mut self, mut modifiers: Modifiers) -> Result<Rc<ClassDecl>> {
        let kind =
            self.class_kind().ok_or_else(|| self.unexpected(|found| Problem::Expected { token: "class", found }))?;
        self.advance();
        modifiers.is_static |= kind != ClassKind::Class;
        modifiers.is_abstract |= kind == ClassKind::Interface;
        let (span, name) = (self.here(), self.name()?);
        let mut class = ClassDecl { kind, name, span, modifiers, ..ClassDecl::default() };
        class.type_parameters = self.type_parameters()?;
        if kind == ClassKind::Record {
            self.expect("(")?;
            let modifiers = Modifiers { is_private: true, is_final: true, ..Modifiers::default() };
            for variable in self.list(")", Self::parameter)? {
                class.fields.push(Rc::new(FieldDecl { modifiers: modifiers.clone(), variable }));
            }
        }
        if kind == ClassKind::Enum {
            class.superclass = Some(TypeName::plain("java.lang.Enum", span));
        } else if kind == ClassKind::Class && self.eat("extends") {
            class.superclass = Some(self.type_name()?);
        }
        if self.eat(if kind == ClassKind::Interface { "extends" } else { "implements" }) {
            class.interfaces = self.separated(",", Self::type_name)?;
        }
        if self.eat("permits") {
            self.separated(",", Self::type_name)?;
        }
        self.class_body(class)
    }

    pub(super) fn anonymous_class(&mut self, span: Span) -> Result<Option<Rc<ClassDecl>>> {
        if !self.at("{") {
            return Ok(None);
        }
        self.anonymous_classes += 1;
        self.class_body(ClassDecl { span, number: self.anonymous_classes, ..ClassDecl::default() }).map(Some)
    }

    fn class_body(&mut self, mut class: ClassDecl) -> Result<Rc<ClassDecl>> {
        class.package = self.package.clone();
        self.expect("{")?;
        let outer_count = std::mem::take(&mut self.anonymous_classes);
        self.nested(|parser| {
            if class.kind == ClassKind::Enum {
                parser.enum_constants(&mut class)?;
            }
            let constants = class.fields.len();
            while !parser.closes()? {
                parser.member(&mut class)?;
            }
            if class.fields.len() + class.methods.len() > limits::MEMBERS {
                return Err(Problem::TooLarge(Limit::Members).at(class.span));
            }
            generated::add_members(&mut class, constants)
        })?;
        self.anonymous_classes = outer_count;
        Ok(Rc::new(class))
    }

    /// Takes a closing brace if it is next.
    pub(super) fn closes(&mut self) -> Result<bool> {
        if self.peek(0).kind == Kind::End { self.expect("}").map(|()| true) } else { Ok(self.eat("}")) }
    }

    fn enum_constants(&mut self, class: &mut ClassDecl) -> Result<()> {
        while !self.at(";") && !self.at("}") {
            let modifiers = Modifiers { is_static: true, is_final: true, is_public: true, ..self.modifiers()? };
            let (span, name) = (self.here(), self.name()?);
            let arguments = if self.at("(") { self.arguments()? } else { Vec::new() };
            let of = TypeName::plain(&class.name, span);
            let constant = Some((name.clone(), class.fields.len() as i32));
            let new = New { outer: None, class: of.clone(), arguments, body: self.anonymous_class(span)?, constant };
            let value = Some(Rc::new(Expr { kind: ExprKind::New(Box::new(new)), span }));
            add_field(class, modifiers, Variable { of, name, span, is_final: true, value }, span);
            if !self.eat(",") {
                break;
            }
        }
        Ok(())
    }

    fn member(&mut self, class: &mut ClassDecl) -> Result<()> {
        if self.eat(";") {
            return Ok(());
        }
        let (start, in_interface) = (self.here(), class.kind == ClassKind::Interface);
        let mut modifiers = self.modifiers()?;
        if self.class_kind().is_some() {
            modifiers.is_static |= in_interface;
            class.classes.push(self.class(modifiers)?);
            return Ok(());
        }
        if self.at("{") {
            class.initializers.push((modifiers.is_static, self.statement()?));
            return Ok(());
        }
        let mut method = MethodDecl { type_parameters: self.type_parameters()?, ..MethodDecl::default() };
        if self.at(&class.name) && matches!(self.peek(1).text, "(" | "{") {
            (method.span, method.name) = (self.advance().span, CONSTRUCTOR.into());
        } else {
            method.result = if self.eat("void") { None } else { Some(self.type_name()?) };
            if let Some(of) = method.result.as_ref().filter(|_| self.peek(1).text != "(") {
                modifiers.is_static |= in_interface;
                modifiers.is_final |= in_interface;
                modifiers.is_public |= in_interface;
                for variable in self.declarators(of, modifiers.is_final)? {
                    add_field(class, modifiers.clone(), variable, self.since(start));
                }
                return self.expect(";");
            }
            (method.span, method.name) = (self.here(), self.name()?);
        }
        method.modifiers = modifiers;
        self.method(&mut method, class)?;
        class.methods.push(Rc::new(method));
        Ok(())
    }

    fn method(&mut self, method: &mut MethodDecl, class: &ClassDecl) -> Result<()> {
        let is_compact = class.kind == ClassKind::Record && self.at("{");
        if is_compact {
            let components = class.fields.iter().filter(|field| !field.modifiers.is_static);
            method.parameters = components.map(|field| field.variable.clone()).collect();
        } else {
            self.expect("(")?;
            method.parameters = self.list(")", Self::parameter)?;
            method.is_variadic = self.tokens[self.position - 3].text == "...";
        }
        if self.eat("throws") {
            self.separated(",", Self::type_name)?;
        }
        let may_lack_body = method.modifiers.is_abstract || method.modifiers.is_native;
        if (may_lack_body || class.kind == ClassKind::Interface) && self.eat(";") {
            method.modifiers.is_abstract = !method.modifiers.is_native;
            return Ok(());
        }
        let mut body = self.block()?;
        method.end = self.previous();
        if is_compact {
            body.extend(method.parameters.iter().map(generated::assign_to_field));
        }
        method.body = Some(body);
        Ok(())
    }

    fn type_parameters(&mut self) -> Result<Vec<TypeParameter>> {
        if !self.eat("<") {
            return Ok(Vec::new());
        }
        self.list(">", |parser| {
            let name = parser.name()?;
            let bounds = if parser.eat("extends") { parser.separated("&", Self::type_name)? } else { Vec::new() };
            Ok(TypeParameter { name, bound: bounds.into_iter().next() })
        })
    }

    pub(super) fn parameter(&mut self) -> Result<Variable> {
        let is_final = self.modifiers()?.is_final;
        let mut of = self.type_name()?;
        of.dimensions += usize::from(self.eat("..."));
        self.variable(of, is_final)
    }

    pub(super) fn variable(&mut self, mut of: TypeName, is_final: bool) -> Result<Variable> {
        let (span, name) = (self.here(), self.name()?);
        of.dimensions += self.dimensions()?;
        Ok(Variable { of, name, span, is_final, value: None })
    }

    pub(super) fn declarators(&mut self, of: &TypeName, is_final: bool) -> Result<Vec<Variable>> {
        let mut variables = Vec::new();
        while variables.is_empty() || self.eat(",") {
            let mut variable = self.variable(of.clone(), is_final)?;
            if self.eat("=") {
                variable.value = Some(Rc::new(self.initializer()?));
            }
            variables.push(variable);
        }
        Ok(variables)
    }
}

fn add_field(class: &mut ClassDecl, modifiers: Modifiers, variable: Variable, span: Span) {
    let field = Rc::new(FieldDecl { modifiers, variable });
    if field.variable.value.is_some() {
        let kind = StmtKind::InitializeField(field.clone());
        class.initializers.push((field.modifiers.is_static, Stmt { kind, span }));
    }
    class.fields.push(field);
}
