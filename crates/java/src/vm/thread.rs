//! A Java thread.

use glassmq_core::{CallId, Millis};

use super::ResourceId;
use crate::Span;
use crate::arithmetic::Value;
use crate::image::{Image, MethodId};

/// What a thread is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Running,
    /// It has computed for so long that it lets some time pass.
    Busy,
    /// It sleeps, or waits for a lock or for another thread.
    Waiting,
    /// It is blocked in a JMS call, such as `receive`.
    Calling(CallId),
    Reading,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThreadView {
    pub id: u32,
    pub name: String,
    pub activity: Activity,
    /// When it will go on, if nothing wakes it before.
    pub until: Option<Millis>,
    /// The statement that each of the user's methods is at, innermost first.
    pub statements: Vec<Span>,
}

#[derive(Clone)]
pub(super) struct Thread {
    pub id: u32,
    /// Its `java.lang.Thread`, whose first fields are [`NAME`] and [`IS_DAEMON`].
    pub object: Value,
    /// Each frame's local variables, then its operands.
    pub stack: Vec<Value>,
    pub frames: Vec<Frame>,
    pub handlers: Vec<Handler>,
    pub activity: Activity,
    /// When it is ready, and its place among those that are ready then.
    pub turn: Option<(Millis, u64)>,
    /// What its blocked call is making.
    pub opening: Option<ResourceId>,
}

pub(super) const NAME: usize = 0;
pub(super) const IS_DAEMON: usize = 1;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub method: MethodId,
    pub position: usize,
    /// Where its local variables start on the stack.
    pub base: usize,
    pub statement: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Handler {
    pub frames: usize,
    pub stack: usize,
    pub position: usize,
}

impl Thread {
    pub fn new(id: u32, turn: (Millis, u64)) -> Self {
        let (stack, frames, handlers) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            id,
            object: Value::Null,
            stack,
            frames,
            handlers,
            activity: Activity::Running,
            turn: Some(turn),
            opening: None,
        }
    }

    /// The arguments are on the stack.
    pub fn enter(&mut self, image: &Image, method: MethodId, arguments: usize) {
        let base = self.stack.len() - arguments;
        self.stack.resize(base + image.methods[method].locals.max(arguments), Value::Null);
        self.frames.push(Frame { method, position: 0, base, statement: None });
    }

    pub fn call(&mut self, image: &Image, method: MethodId, arguments: &[Value]) {
        self.stack.extend(arguments);
        self.enter(image, method, arguments.len());
    }

    pub fn wait(&mut self, activity: Activity, turn: Option<(Millis, u64)>) {
        (self.activity, self.turn) = (activity, turn);
    }

    pub fn statements(&self, image: &Image) -> impl Iterator<Item = Span> {
        self.frames.iter().rev().filter_map(|frame| Some(image.statements[frame.statement?].0))
    }
}
