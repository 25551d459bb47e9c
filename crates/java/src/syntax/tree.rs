//! The syntax tree.

use std::fmt;
use std::rc::Rc;

use crate::Span;
use crate::arithmetic::{Operator, Primitive, Value};

pub type Name = Rc<str>;

#[derive(Default)]
pub struct Unit {
    pub imports: Vec<Import>,
    pub classes: Vec<Rc<ClassDecl>>,
}

pub struct Import {
    /// Up to the last dot.
    pub parent: String,
    /// `*` for all.
    pub name: Name,
    pub is_static: bool,
    pub span: Span,
}

#[derive(Clone, Default)]
pub struct Modifiers {
    pub is_static: bool,
    pub is_final: bool,
    pub is_abstract: bool,
    pub is_native: bool,
    pub is_private: bool,
    pub is_public: bool,
    pub is_synchronized: bool,
    pub is_transient: bool,
    pub annotations: Vec<Name>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ClassKind {
    #[default]
    Class,
    Interface,
    Enum,
    Record,
}

#[derive(Default)]
pub struct ClassDecl {
    pub kind: ClassKind,
    pub package: Name,
    /// Empty for an anonymous class.
    pub name: Name,
    /// Of an anonymous class, among those of the class around it.
    pub number: usize,
    pub span: Span,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameter>,
    pub superclass: Option<TypeName>,
    pub interfaces: Vec<TypeName>,
    pub fields: Vec<Rc<FieldDecl>>,
    /// A constructor is called [`CONSTRUCTOR`].
    pub methods: Vec<Rc<MethodDecl>>,
    pub classes: Vec<Rc<ClassDecl>>,
    /// Field initialisers and blocks in their order, each with whether it is static.
    pub initializers: Vec<(bool, Stmt)>,
}

pub const CONSTRUCTOR: &str = "<init>";

#[derive(Clone)]
pub struct TypeParameter {
    pub name: Name,
    pub bound: Option<TypeName>,
}

pub struct FieldDecl {
    pub modifiers: Modifiers,
    pub variable: Variable,
}

#[derive(Default)]
pub struct MethodDecl {
    pub modifiers: Modifiers,
    pub name: Name,
    pub span: Span,
    pub type_parameters: Vec<TypeParameter>,
    pub parameters: Vec<Variable>,
    pub is_variadic: bool,
    /// `None` for void.
    pub result: Option<TypeName>,
    pub body: Option<Vec<Stmt>>,
    /// The closing brace.
    pub end: Span,
}

#[derive(Clone)]
pub struct TypeName {
    /// Perhaps with dots. `?` is an unbounded wildcard, and `var` a type that is left to be inferred.
    pub name: Name,
    pub arguments: Vec<TypeName>,
    pub dimensions: usize,
    pub span: Span,
}

#[derive(Clone)]
pub struct Variable {
    pub of: TypeName,
    pub name: Name,
    pub span: Span,
    pub is_final: bool,
    pub value: Option<Rc<Expr>>,
}

pub struct Stmt {
    pub kind: StmtKind,
    /// What is highlighted while it runs: of a compound statement, only the head.
    pub span: Span,
}

pub enum StmtKind {
    Block(Vec<Stmt>),
    Variables(Vec<Variable>),
    InitializeField(Rc<FieldDecl>),
    Class(Rc<ClassDecl>),
    Expression(Expr),
    /// The branches of an `if` and its `else if`s, then the `else`.
    If(Vec<(Span, Expr, Stmt)>, Option<Box<Stmt>>),
    Loop(Box<Loop>),
    ForEach(Variable, Box<Expr>, Box<Stmt>),
    Switch(Box<Switch>),
    Labelled(Name, Box<Stmt>),
    Break(Option<Name>),
    Continue(Option<Name>),
    Yield(Expr),
    Return(Option<Expr>),
    Throw(Expr),
    Try(Box<Try>),
    Synchronized(Expr, Vec<Stmt>),
}

pub struct Loop {
    pub start: Vec<Stmt>,
    pub condition: Option<Expr>,
    pub tests_first: bool,
    pub updates: Vec<Expr>,
    pub body: Stmt,
}

pub struct Switch {
    pub subject: Expr,
    pub cases: Vec<Case>,
}

pub struct Case {
    /// Empty for `default`.
    pub labels: Vec<Expr>,
    pub falls_through: bool,
    pub body: Vec<Stmt>,
}

pub struct Try {
    pub resources: Vec<Variable>,
    pub body: Vec<Stmt>,
    pub catches: Vec<Catch>,
    pub finally: Option<Vec<Stmt>>,
}

pub struct Catch {
    pub types: Vec<TypeName>,
    pub name: Name,
    pub body: Vec<Stmt>,
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub enum ExprKind {
    Null,
    Number(Value, Primitive),
    Text(Vec<u16>),
    /// `this` and `super` are names too.
    Name(Name),
    Field(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    Call(Option<Box<Expr>>, Name, Vec<Expr>),
    New(Box<New>),
    NewArray(TypeName, Vec<Expr>),
    Elements(Option<TypeName>, Vec<Expr>),
    /// `+`, `-`, `~` or `!`.
    Unary(&'static str, Box<Expr>),
    Increment {
        target: Box<Expr>,
        operator: Operator,
        gives_old: bool,
    },
    /// Operators that apply from left to right. It is flat, so that a long sum is not deep.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    /// `||` if the deciding value is true, `&&` if it is false.
    Logical {
        deciding: bool,
        operands: Vec<Expr>,
    },
    Assign(Box<Expr>, Option<Operator>, Box<Expr>),
    Conditional(Box<[Expr; 3]>),
    Cast(TypeName, Box<Expr>),
    InstanceOf(Box<Expr>, TypeName, Option<Name>),
    Lambda(Box<Lambda>),
    MethodReference(Box<Expr>, Name),
    /// An array type before `::` or `.class`.
    Type(TypeName),
    Switch(Box<Switch>),
}

pub struct New {
    pub outer: Option<Expr>,
    pub class: TypeName,
    pub arguments: Vec<Expr>,
    pub body: Option<Rc<ClassDecl>>,
    /// The name and ordinal of an enum's constant.
    pub constant: Option<(Name, i32)>,
}

pub struct Lambda {
    pub parameters: Vec<Variable>,
    pub body: LambdaBody,
}

pub enum LambdaBody {
    Value(Expr),
    Block { statements: Vec<Stmt>, returns_value: bool },
}

impl Modifiers {
    pub fn has(&self, annotation: &str) -> bool {
        self.annotations.iter().any(|name| last_part(name) == annotation)
    }
}

impl MethodDecl {
    pub fn is_main(&self) -> bool {
        let takes_strings = |only: &Variable| last_part(&only.of.name) == "String" && only.of.dimensions == 1;
        &*self.name == "main" && self.parameters.len() <= 1 && self.parameters.iter().all(takes_strings)
    }
}

impl TypeName {
    pub fn plain(name: &str, span: Span) -> Self {
        Self { name: name.into(), arguments: Vec::new(), dimensions: 0, span }
    }

    pub fn is_inferred(&self) -> bool {
        &*self.name == "var"
    }
}

impl fmt::Display for TypeName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)?;
        if !self.arguments.is_empty() {
            write!(f, "<{}>", joined(&self.arguments, ", ", Self::to_string))?;
        }
        f.write_str(&"[]".repeat(self.dimensions))
    }
}

impl Expr {
    pub fn name(name: &str, span: Span) -> Self {
        Self { kind: ExprKind::Name(name.into()), span }
    }

    pub fn is_name(&self, wanted: &str) -> bool {
        matches!(&self.kind, ExprKind::Name(name) if &**name == wanted)
    }

    /// `a.b.c` as text, if that is all it is.
    pub fn path(&self) -> Option<String> {
        match &self.kind {
            ExprKind::Name(name) => Some(name.to_string()),
            ExprKind::Field(owner, name) => Some(format!("{}.{name}", owner.path()?)),
            _ => None,
        }
    }
}

pub fn last_part(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

pub fn joined<T>(items: &[T], separator: &str, show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(separator)
}
