//! Runs instructions.

use std::rc::Rc;

use glassmq_core::{Engine, Millis};

use super::heap::{Data, Heap, SLOT_BYTES};
use super::thread::{Frame, Handler, Thread};
use super::*;
use crate::arithmetic::{Value, utf16};
use crate::image::{ClassId, Image, MethodId, Op};
use crate::limits;

/// A program may run this many instructions in no time at all.
const FREE_STEPS: u64 = 1_000_000;
/// From then on a thread lets time pass after every so many.
const SLICE: u64 = 20_000;
/// An instruction counts once more for each so many bytes that it handles, so that a budget bounds real time.
const BYTES_PER_STEP: usize = 128;
/// Calls that the library may add to a full stack.
const SPARE_CALLS: usize = 100;

pub enum Trap {
    /// An exception, by the name that `Vm.exception` knows it by.
    Raise(&'static str, Option<String>),
    Fault(Fault),
    Exit(i32),
}

pub type Outcome<T = Value> = Result<T, Trap>;

impl Trap {
    pub fn null() -> Self {
        Self::Raise("NullPointerException", None)
    }

    /// An object is not of its static type, which unchecked generics can bring about.
    pub fn polluted() -> Self {
        Self::Raise("ClassCastException", None)
    }
}

pub struct Interpreter<'a> {
    pub image: &'a Image,
    pub process: &'a mut Process,
    pub(super) thread: &'a mut Thread,
    pub engine: &'a mut Engine,
    pub(super) turns: &'a mut Turns,
    pub has_called_engine: bool,
}

/// The longer a program computes, the more time each slice takes, so that a busy loop soon costs little.
fn duration_of_slice(steps: u64) -> Millis {
    match steps / SLICE {
        ..200 => 1,
        200..500 => 10,
        _ => 100,
    }
}

impl<'a> Interpreter<'a> {
    pub(super) fn new(
        image: &'a Image,
        process: &'a mut Process,
        thread: &'a mut Thread,
        engine: &'a mut Engine,
        turns: &'a mut Turns,
    ) -> Self {
        Self { image, process, thread, engine, turns, has_called_engine: false }
    }

    pub fn position(&self) -> Position {
        Position {
            process: self.process.id,
            thread: self.thread.id,
            statement: self.thread.statements(self.image).next(),
        }
    }

    /// Threads take turns only where the library waits and between the user's statements, so library code is atomic.
    pub fn run(&mut self, budget: &mut u64, pauses_at: &dyn Fn(Position) -> bool) -> Outcome<Option<Pause>> {
        while self.thread.activity == Activity::Running {
            if *budget == 0 {
                return Ok(Some(Pause::OutOfBudget));
            }
            self.keep_house()?;
            let Some(frame) = self.thread.frames.last_mut() else { break };
            let (op, load) = (self.image.methods[frame.method].code[frame.position], &mut self.process.load);
            if let Op::Statement(index) = op {
                frame.statement = Some(index);
                if load.steps > FREE_STEPS && load.steps - load.paid_for >= SLICE {
                    load.paid_for = load.steps;
                    let until = self.engine.now() + duration_of_slice(load.steps);
                    self.thread.wait(Activity::Busy, Some((until, self.turns.next())));
                    break;
                }
            }
            (*budget, load.steps, frame.position) = (*budget - 1, load.steps + 1, frame.position + 1);
            let frame = *frame;
            match self.execute(op, frame) {
                Err(Trap::Raise(class, message)) => self.process.raise(self.thread, class, message.as_deref()),
                other => other?,
            }
            let extra = (std::mem::take(&mut self.process.heap.handled_bytes) / BYTES_PER_STEP) as u64;
            (*budget, self.process.load.steps) = (budget.saturating_sub(extra), self.process.load.steps + extra);
            if self.has_called_engine {
                return Ok(Some(Pause::Called(self.position())));
            } else if matches!(op, Op::Statement(_)) && pauses_at(self.position()) {
                return Ok(Some(Pause::Before(self.position())));
            }
        }
        Ok(None)
    }

    fn keep_house(&mut self) -> Outcome<()> {
        let process = &mut *self.process;
        if process.load.steps > limits::STEPS {
            return Err(Trap::Fault(Fault::Steps));
        } else if !process.heap.wants_collection() {
            return Ok(());
        }
        let mut roots = [&process.statics[..], &[process.arguments]].concat();
        roots.extend(process.resources.0.iter().map(|it| it.1));
        for thread in process.threads.iter().chain([&*self.thread]) {
            roots.extend(thread.stack.iter().chain([&thread.object]));
        }
        process.heap.collect(self.image.texts.len(), roots)
    }

    fn pop(&mut self) -> Value {
        self.thread.stack.pop().unwrap_or(Value::Null)
    }

    fn beneath(&self, depth: usize) -> Value {
        self.thread.stack[self.thread.stack.len() - 1 - depth]
    }

    fn go_to(&mut self, position: usize) {
        self.thread.frames.last_mut().into_iter().for_each(|frame| frame.position = position);
    }

    /// `frame` is a copy of the top frame, already past the instruction.
    fn execute(&mut self, op: Op, frame: Frame) -> Outcome<()> {
        let (height, target) = (self.thread.stack.len(), |offset| (frame.position - 1).wrapping_add_signed(offset));
        match op {
            Op::Statement(_) => {}
            Op::Pop => _ = self.pop(),
            Op::Store(slot) => self.thread.stack[frame.base + slot] = self.pop(),
            Op::SetStatic(index) => self.process.statics[index] = self.pop(),
            Op::Copy(count) => self.thread.stack.extend_from_within(height - count..),
            Op::Tuck(depth) => {
                let top = self.beneath(0);
                self.thread.stack.insert(height - 1 - depth, top);
            }
            Op::SetField(index) => {
                let (value, object) = (self.pop(), self.pop());
                *self.process.heap.slots_mut(object)?.get_mut(index).ok_or_else(Trap::polluted)? = value;
            }
            Op::SetElement => {
                let (value, (array, index)) = (self.pop(), self.pop_element()?);
                // The library is left alone, as the arrays that it is given may be of a type that was guessed.
                if matches!(value, Value::Object(_)) && self.image.methods[frame.method].label.is_some() {
                    self.check_element(array, value)?;
                }
                self.process.heap.slots_mut(array)?[index] = value;
            }
            Op::Jump(offset) => self.go_to(target(offset)),
            Op::JumpIf(wanted, offset) => {
                if self.pop().is_true() == wanted {
                    self.go_to(target(offset));
                }
            }
            Op::Try(offset) => {
                self.thread.handlers.push(Handler {
                    frames: self.thread.frames.len(),
                    stack: height,
                    position: target(offset),
                });
            }
            Op::EndTry => _ = self.thread.handlers.pop(),
            Op::EnterFinally(offset) => {
                self.thread.stack.push(Value::Int(frame.position as i32));
                self.go_to(target(offset));
            }
            Op::LeaveFinally(slot) => self.go_to(self.thread.stack[frame.base + slot].int() as usize),
            Op::Throw => self.throw()?,
            Op::Return => self.leave(frame),
            Op::Call(method) => self.call(method, self.image.methods[method].arguments)?,
            Op::CallVirtual(method, message) => {
                self.call_virtual(method, self.image.methods[method].arguments, message)?
            }
            Op::Initialize(class) if !self.process.initialized[class] => self.initialize(class),
            Op::MarkInitialized(class) => self.process.initialized[class] = true,
            Op::Native(index) => self.call_native(index)?,
            _ => {
                let value = self.compute(op, frame)?;
                self.thread.stack.push(value);
            }
        }
        Ok(())
    }

    /// The instructions that push one value.
    fn compute(&mut self, op: Op, frame: Frame) -> Outcome {
        Ok(match op {
            Op::Push(value) => value,
            Op::Text(index) => Value::Object(index as u32),
            Op::Load(slot) => self.thread.stack[frame.base + slot],
            Op::GetStatic(index) => self.process.statics[index],
            Op::New(class) => self.process.heap.add(class, Data::Slots(self.image.classes[class].defaults.clone())),
            Op::Capture(class, count) => {
                self.process.heap.add(class, Data::Slots(self.thread.stack[frame.base..][..count].into()))
            }
            Op::Gather(class, count) => {
                let values = self.thread.stack.drain(self.thread.stack.len() - count..).collect();
                self.process.heap.add(class, Data::Slots(values))
            }
            Op::NewArray(class, count) => {
                let lengths = self.thread.stack.split_off(self.thread.stack.len() - count);
                self.new_array(class, &lengths)?
            }
            Op::GetElement => self.pop_element().and_then(|(array, index)| self.process.heap.field(array, index))?,
            Op::Initialize(_) => Value::Null,
            _ => {
                let operand = self.pop();
                self.transform(op, operand)?
            }
        })
    }

    /// The instructions that pop at least `top`, and push one value.
    fn transform(&mut self, op: Op, top: Value) -> Outcome {
        Ok(match op {
            Op::GetField(index) => self.process.heap.field(top, index)?,
            Op::Length => Value::Int(self.process.heap.slots(top)?.len() as i32),
            Op::Binary(operator) => {
                let by_zero = || Trap::Raise("ArithmeticException", Some("/ by zero".into()));
                operator.apply(self.pop(), top).ok_or_else(by_zero)?
            }
            Op::Convert(to) => top.convert(to),
            Op::ToText(of) => self.process.new_text(top.to_text(of).into()),
            Op::Concatenate => {
                let parts = [self.pop(), top]
                    .map(|it| self.process.heap.text(it).map_or_else(|_| utf16("null").into(), Rc::clone));
                Heap::check_room(2 * (parts[0].len() + parts[1].len()) as u64)?;
                self.process.new_text(parts.concat().into())
            }
            Op::InstanceOf(class) => self.is_instance(top, class).into(),
            Op::Cast(class) if top != Value::Null && !self.is_instance(top, class) => {
                let [from, to] = [self.process.heap.get(top)?.class, class].map(|it| &self.image.classes[it].name);
                return Err(Trap::Raise(
                    "ClassCastException",
                    Some(format!("class {from} cannot be cast to class {to}")),
                ));
            }
            _ => top,
        })
    }

    pub fn is_instance(&self, value: Value, class: ClassId) -> bool {
        self.process.heap.get(value).is_ok_and(|object| self.image.classes[object.class].supertypes.contains(&class))
    }

    fn check_element(&self, array: Value, value: Value) -> Outcome<()> {
        let class_of = |value| self.process.heap.get(value).map(|object| &self.image.classes[object.class]);
        if class_of(array)?.element.is_some_and(|element| self.is_instance(value, element)) {
            return Ok(());
        }
        Err(Trap::Raise("ArrayStoreException", Some(class_of(value)?.name.to_string())))
    }

    fn pop_element(&mut self) -> Outcome<(Value, usize)> {
        let (index, array) = (self.pop().int(), self.pop());
        let length = self.process.heap.slots(array)?.len();
        let outside = || {
            Trap::Raise(
                "ArrayIndexOutOfBoundsException",
                Some(format!("Index {index} out of bounds for length {length}")),
            )
        };
        usize::try_from(index).ok().filter(|&index| index < length).map(|index| (array, index)).ok_or_else(outside)
    }

    pub fn new_array(&mut self, class: ClassId, lengths: &[Value]) -> Outcome {
        if let Some(negative) = lengths.iter().map(|it| it.int()).find(|&length| length < 0) {
            return Err(Trap::Raise("NegativeArraySizeException", Some(negative.to_string())));
        }
        Heap::check_room(
            lengths
                .iter()
                .rfold(0, |inner: u64, it| inner.saturating_add(SLOT_BYTES as u64).saturating_mul(it.long() as u64)),
        )?;
        let (info, length) = (&self.image.classes[class], lengths[0].int() as usize);
        let slots = match info.element.ok_or_else(Trap::polluted)? {
            element if lengths.len() > 1 => {
                (0..length).map(|_| self.new_array(element, &lengths[1..])).collect::<Outcome<_>>()?
            }
            _ => vec![info.defaults[0]; length].into(),
        };
        Ok(self.process.heap.add(class, Data::Slots(slots)))
    }

    /// Leaves one value on the stack, as a call does.
    pub fn initialize(&mut self, class: ClassId) {
        let is_due = !self.process.initialized[class];
        match self.image.classes[class].initializer.filter(|_| is_due) {
            Some(method) => self.thread.call(self.image, method, &[]),
            None => self.thread.stack.push(Value::Null),
        }
    }

    fn call(&mut self, method: MethodId, arguments: usize) -> Outcome<()> {
        let depth = self.thread.frames.len();
        if depth >= limits::CALL_DEPTH
            && (self.image.methods[method].label.is_some() || depth == limits::CALL_DEPTH + SPARE_CALLS)
        {
            return Err(Trap::Raise("StackOverflowError", None));
        }
        Heap::check_room((self.thread.stack.len() * SLOT_BYTES) as u64)?;
        self.thread.enter(self.image, method, arguments);
        Ok(())
    }

    fn call_virtual(&mut self, declared: MethodId, mut arguments: usize, null_message: Option<u32>) -> Outcome<()> {
        let receiver = self.beneath(arguments - 1);
        if let (Value::Null, Some(message)) = (receiver, null_message) {
            return Err(Trap::Raise("NullPointerException", Some(self.process.heap.string(Value::Object(message))?)));
        }
        let dispatch = &self.image.classes[self.process.heap.get(receiver)?.class].dispatch;
        let method = dispatch[dispatch.binary_search_by_key(&declared, |it| it.0).map_err(|_| Trap::polluted())?].1;
        if self.image.methods[method].is_lambda {
            let (captured, place) = (self.process.heap.slots(receiver)?, self.thread.stack.len() - arguments);
            self.thread.stack.splice(place..=place, captured.iter().copied());
            arguments = arguments - 1 + captured.len();
        }
        self.call(method, arguments)
    }

    fn leave(&mut self, frame: Frame) {
        let (result, thread) = (self.pop(), &mut *self.thread);
        thread.frames.pop();
        while thread.handlers.pop_if(|handler| handler.frames > thread.frames.len()).is_some() {}
        thread.stack.truncate(frame.base);
        thread.stack.push(result);
    }

    /// The library catches everything at the bottom of each thread.
    fn throw(&mut self) -> Outcome<()> {
        let exception = self.pop();
        self.process.heap.get(exception)?;
        let handler = self.thread.handlers.pop().ok_or(Trap::Exit(1))?;
        self.thread.frames.truncate(handler.frames);
        self.thread.stack.truncate(handler.stack);
        self.thread.stack.push(exception);
        self.go_to(handler.position);
        Ok(())
    }
}
