//! One run of a program.

use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;

use glassmq_core::view::ConnectionState;
use glassmq_core::{CallId, Engine, MessageId, Millis, Notice};

use super::heap::{Data, Heap};
use super::interpret::{Interpreter, Trap};
use super::resources::Resources;
use super::thread::{IS_DAEMON, NAME, Thread};
use super::*;
use crate::arithmetic::{Value, utf16};
use crate::image::Hook;
use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    /// It has a thread that is not a daemon, or an open connection.
    Running,
    /// With its exit code, which is 1 if `main` threw.
    Exited(i32),
    Stopped,
    /// With the statement that it was at.
    Failed(Fault, Option<Span>),
}

/// Why the machine gave up on a program. The limits are in [`crate::limits`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Steps,
    Heap,
    Threads,
    Resources,
    /// Something that only shows when it runs, such as an option in a URL. The text is Java's or ActiveMQ's name.
    Unsupported(String),
}

#[derive(Clone)]
pub struct Process {
    pub(super) id: ProcessId,
    pub(super) program: Program,
    state: State,
    is_shutting_down: bool,
    pub(super) arguments: Value,
    pub(super) heap: Heap,
    pub(super) statics: Vec<Value>,
    pub(super) initialized: Vec<bool>,
    pub(super) threads: Vec<Thread>,
    threads_started: u32,
    pub(super) load: Load,
    pub(super) console: Console,
    pub(super) input: VecDeque<u8>,
    pub(super) input_has_ended: bool,
    pub(super) resources: Resources,
    /// Blocked calls that no thread waits for.
    pub(super) abandoned: Vec<CallId>,
    /// Runs of consecutive messages that one statement sent, in order.
    sent: Rc<Vec<(MessageId, MessageId, Span)>>,
}

/// How much the program has computed since it last left the processor idle.
#[derive(Clone, Copy, Default)]
pub(super) struct Load {
    pub steps: u64,
    /// What `steps` was when a thread last had to let time pass.
    pub paid_for: u64,
    time: Millis,
}

/// Looking at it.
impl Process {
    pub fn id(&self) -> ProcessId {
        self.id
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn console(&self) -> &Console {
        &self.console
    }

    pub fn threads(&self) -> impl Iterator<Item = ThreadView> {
        self.threads.iter().map(|thread| ThreadView {
            id: thread.id,
            name: self.heap.field(thread.object, NAME).and_then(|name| self.heap.string(name)).unwrap_or_default(),
            activity: thread.activity,
            until: thread.turn.filter(|_| thread.activity != Activity::Running).map(|turn| turn.0),
            statements: thread.statements(&self.program.0).collect(),
        })
    }

    pub fn is_busy(&self) -> bool {
        self.threads.iter().any(|thread| thread.activity == Activity::Busy)
    }

    /// What it has open, parents first.
    pub fn resources(&self) -> impl Iterator<Item = &Resource> {
        self.resources.0.iter().map(|it| &it.0)
    }

    /// The statement that sent the message, if this program did.
    pub fn sender_of(&self, message: MessageId) -> Option<Span> {
        let run = self.sent.get(self.sent.partition_point(|run| run.1 < message))?;
        (run.0 <= message).then_some(run.2)
    }
}

impl Process {
    pub(super) fn new(id: ProcessId, program: &Program, arguments: &[&str], now: Millis, turns: &mut Turns) -> Self {
        let image = &*program.0;
        let mut process = Self {
            id,
            program: program.clone(),
            state: State::Running,
            is_shutting_down: false,
            arguments: Value::Null,
            heap: Heap::default(),
            statics: image.statics.clone(),
            initialized: vec![false; image.classes.len()],
            threads: Vec::new(),
            threads_started: 0,
            load: Load::default(),
            console: Console::default(),
            input: VecDeque::new(),
            input_has_ended: false,
            resources: Resources::default(),
            abandoned: Vec::new(),
            sent: Rc::default(),
        };
        // An interned string's index is its address.
        image.texts.iter().for_each(|text| _ = process.heap.add(image.string, Data::Text(text.clone())));
        process.arguments = process.new_strings(arguments);
        process.spawn(Hook::RunThread, &[Value::Null], now, turns);
        process
    }

    pub(super) fn new_text(&mut self, text: Rc<[u16]>) -> Value {
        self.heap.add(self.program.0.string, Data::Text(text))
    }

    pub(super) fn new_string(&mut self, text: &str) -> Value {
        self.new_text(utf16(text).into())
    }

    pub(super) fn new_strings(&mut self, texts: &[&str]) -> Value {
        let strings = texts.iter().map(|text| self.new_string(text)).collect();
        self.heap.add(self.program.0.string_array, Data::Slots(strings))
    }

    pub(super) fn spawn(&mut self, hook: Hook, arguments: &[Value], now: Millis, turns: &mut Turns) {
        self.threads_started += 1;
        let mut thread = Thread::new(self.threads_started, (now, turns.next()));
        thread.call(&self.program.0, self.program.0.hooks[hook as usize], arguments);
        self.threads.push(thread);
    }

    /// Has the library make the exception and throw it.
    pub(super) fn raise(&mut self, thread: &mut Thread, class: &str, message: Option<&str>) {
        let arguments = [self.new_string(class), message.map_or(Value::Null, |text| self.new_string(text))];
        thread.call(&self.program.0, self.program.0.hooks[Hook::Raise as usize], &arguments);
    }

    pub(super) fn note_sent(&mut self, message: MessageId, statement: Span) {
        match Rc::make_mut(&mut self.sent).last_mut() {
            Some(run) if run.1.0 + 1 == message.0 && run.2 == statement => run.1 = message,
            _ => Rc::make_mut(&mut self.sent).push((message, message, statement)),
        }
    }

    /// Runs one thread. Gives nothing if it merely has to wait, or has ended.
    pub(super) fn run(
        &mut self,
        index: usize,
        engine: &mut Engine,
        turns: &mut Turns,
        budget: &mut u64,
        pauses_at: &dyn Fn(Position) -> bool,
    ) -> Option<Pause> {
        if self.load.time != engine.now() {
            self.load = Load { time: engine.now(), ..if self.is_busy() { self.load } else { Load::default() } };
        }
        let (mut thread, program) = (self.threads.remove(index), self.program.clone());
        thread.activity = Activity::Running;
        let mut interpreter = Interpreter::new(&program.0, self, &mut thread, engine, turns);
        let (outcome, position) = (interpreter.run(budget, pauses_at), interpreter.position());
        let state = match outcome {
            Ok(pause) => {
                if !thread.frames.is_empty() {
                    self.threads.insert(index, thread);
                }
                return pause;
            }
            Err(Trap::Exit(code)) => State::Exited(code),
            Err(Trap::Fault(fault)) => State::Failed(fault, position.statement),
            Err(Trap::Raise(..)) => State::Exited(1),
        };
        self.end(state, engine);
        Some(Pause::Called(position))
    }

    pub(super) fn shut_down_if_done(&mut self, engine: &Engine, turns: &mut Turns) {
        let is_daemon = |thread: &Thread| self.heap.field(thread.object, IS_DAEMON).is_ok_and(Value::is_true);
        let is_live =
            |id| matches!(engine.connection_state(id), ConnectionState::Connected(_) | ConnectionState::Reconnecting);
        if !self.is_shutting_down && self.threads.iter().all(is_daemon) && !self.resources.connections().any(is_live) {
            self.is_shutting_down = true;
            self.spawn(Hook::Shutdown, &[], engine.now(), turns);
        }
    }

    pub(super) fn end(&mut self, state: State, engine: &mut Engine) {
        if self.state == State::Running {
            self.resources.connections().for_each(|id| engine.crash_connection(id));
            (self.state, self.is_shutting_down) = (state, true);
            (self.heap, self.statics, self.threads, self.resources) = Default::default();
        }
    }

    pub(super) fn type_input(&mut self, text: Option<&str>, now: Millis, turns: &mut Turns) {
        self.input.extend(text.unwrap_or("").bytes());
        self.input_has_ended |= text.is_none();
        for reader in self.threads.iter_mut().filter(|thread| thread.activity == Activity::Reading) {
            reader.wait(Activity::Running, Some((now, turns.next())));
        }
    }

    pub(super) fn owns(&self, notice: &Notice) -> bool {
        match notice {
            Notice::Returned(call, _) => self.abandoned.contains(call) || self.caller(*call).is_some(),
            Notice::OnMessage(delivery) => self.resources.object(ResourceId::Consumer(delivery.consumer)).is_some(),
            Notice::Exception(id, _) => self.resources.object(ResourceId::Connection(*id)).is_some(),
        }
    }

    pub(super) fn caller(&self, call: CallId) -> Option<usize> {
        self.threads.iter().position(|thread| thread.activity == Activity::Calling(call))
    }

    pub(super) fn accept(&mut self, notice: Notice, now: Millis, turns: &mut Turns) {
        let object = self.program.0.object;
        match notice {
            Notice::Returned(call, result) => {
                let Some(index) = self.caller(call) else { return self.abandoned.retain(|&it| it != call) };
                let mut thread = self.threads.remove(index);
                thread.wait(Activity::Running, Some((now, turns.next())));
                match (result, thread.opening.take()) {
                    // The native method's frame is still there, and returns what is on top.
                    (Ok(delivery), _) => {
                        thread.stack.extend(delivery.map(|it| self.heap.add(object, Data::Letter(Rc::new(it)))))
                    }
                    (Err(error), opening) => {
                        opening.into_iter().for_each(|id| self.resources.remove(id));
                        self.raise(&mut thread, natives::exception_for(error.kind), Some(&error.message));
                    }
                }
                self.threads.insert(index, thread);
            }
            Notice::OnMessage(delivery) => {
                let consumer = self.resources.object(ResourceId::Consumer(delivery.consumer)).unwrap_or(Value::Null);
                let letter = self.heap.add(object, Data::Letter(Rc::new(delivery)));
                self.spawn(Hook::Deliver, &[consumer, letter], now, turns);
            }
            Notice::Exception(id, error) => {
                let connection = self.resources.object(ResourceId::Connection(id)).unwrap_or(Value::Null);
                let arguments =
                    [connection, self.new_string(natives::exception_for(error.kind)), self.new_string(&error.message)];
                self.spawn(Hook::ReportFailure, &arguments, now, turns);
            }
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Steps => write!(f, "the program ran {} instructions without a rest", limits::STEPS),
            Self::Heap => write!(f, "the program needs more than {} MiB of memory", limits::HEAP_BYTES >> 20),
            Self::Threads => write!(f, "the program has more than {} threads", limits::THREADS),
            Self::Resources => write!(f, "the program has more than {} JMS objects open", limits::RESOURCES),
            Self::Unsupported(name) => write!(f, "{name} is not supported"),
        }
    }
}
