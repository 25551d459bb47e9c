//! A compiled program.

use std::rc::Rc;

use crate::arithmetic::{Operator, Primitive, Value};
use crate::{Source, Span};

pub(crate) type ClassId = usize;
pub(crate) type MethodId = usize;

/// An instruction for a stack machine. A jump is relative to its own position, so code can be moved.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Op {
    /// A statement of the user's begins. It is an index into [`Image::statements`].
    Statement(usize),
    Push(Value),
    /// Pushes an interned string.
    Text(usize),
    Load(usize),
    Store(usize),
    Pop,
    /// Copies this many values from the top.
    Copy(usize),
    /// Copies the top value to beneath this many of those under it.
    Tuck(usize),
    GetField(usize),
    SetField(usize),
    GetStatic(usize),
    SetStatic(usize),
    GetElement,
    SetElement,
    Length,
    /// Runs the class's static initialiser, unless it is marked as done. Pushes a value, as a call does.
    Initialize(ClassId),
    MarkInitialized(ClassId),
    New(ClassId),
    /// Pops this many lengths.
    NewArray(ClassId, usize),
    /// Makes an object or an array out of this many values from the top.
    Gather(ClassId, usize),
    /// Makes an object out of the first so many local variables. Captured variables never change, so a copy will do.
    Capture(ClassId, usize),
    Binary(Operator),
    Convert(Primitive),
    ToText(Primitive),
    Concatenate,
    Cast(ClassId),
    InstanceOf(ClassId),
    Jump(isize),
    JumpIf(bool, isize),
    /// Every method returns a value, which is null if it is void.
    Call(MethodId),
    /// With the interned message of the exception for a null receiver.
    CallVirtual(MethodId, Option<u32>),
    Native(usize),
    Return,
    Throw,
    /// Until the matching `EndTry`, an exception is pushed and control goes to the target.
    Try(isize),
    EndTry,
    /// Pushes the next position and jumps to a `finally` block.
    EnterFinally(isize),
    /// Goes back to the position in this local variable.
    LeaveFinally(usize),
}

#[derive(Default)]
pub(crate) struct Method {
    /// As a stack trace shows it: `Main.run(Main.java`. Library methods have none, and are left out of traces.
    pub label: Option<String>,
    /// The receiver counts.
    pub arguments: usize,
    pub locals: usize,
    /// A lambda's body, which takes its captured variables in place of the receiver.
    pub is_lambda: bool,
    pub code: Vec<Op>,
}

#[derive(Default)]
pub(crate) struct Class {
    pub name: Rc<str>,
    /// Itself and all that it can be cast to.
    pub supertypes: Vec<ClassId>,
    /// A new object's fields, or the one value that fills a new array.
    pub defaults: Rc<[Value]>,
    /// `None` for a field that is not serialised.
    pub field_names: Vec<Option<Rc<str>>>,
    pub element: Option<ClassId>,
    /// Each method that is called virtually with the one that runs, sorted.
    pub dispatch: Vec<(MethodId, MethodId)>,
    pub initializer: Option<MethodId>,
    pub is_instantiated: bool,
}

/// The static methods of the library that the machine calls by itself.
#[derive(Clone, Copy)]
pub(crate) enum Hook {
    Raise,
    RunThread,
    Shutdown,
    Deliver,
    ReportFailure,
}

pub(crate) struct Image {
    pub name: Rc<str>,
    pub sources: Vec<Source>,
    pub classes: Vec<Class>,
    pub methods: Vec<Method>,
    pub texts: Vec<Rc<[u16]>>,
    pub statics: Vec<Value>,
    /// Each with its line.
    pub statements: Vec<(Span, u32)>,
    pub hooks: Vec<MethodId>,
    /// Takes the arguments of the program.
    pub main: MethodId,
    pub object: ClassId,
    pub string: ClassId,
    pub string_array: ClassId,
    pub byte_array: ClassId,
}

/// A compiled program, which can be started any number of times. Clones share it.
#[derive(Clone)]
pub struct Program(pub(crate) Rc<Image>);

impl Program {
    /// The class that is run, followed by the method if that is a JUnit test.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn sources(&self) -> &[Source] {
        &self.0.sources
    }

    /// Every place at which the program can pause, with its line, in no order.
    pub fn statements(&self) -> &[(Span, u32)] {
        &self.0.statements
    }
}
