//! Threads, time, the console and mathematics.

use super::{Table, void};
use crate::arithmetic::Value;
use crate::image::Hook;
use crate::limits;
use crate::vm::interpret::{Interpreter, Outcome, Trap};
use crate::vm::{Activity, Fault, Stream};

/// A JVM keeps as many.
const TRACE_LINES: usize = 1024;

pub const TABLE: Table = &[
    ("Vm.main", |vm| void!(vm.thread.call(vm.image, vm.image.main, &[vm.process.arguments]))),
    ("Vm.halt", |vm| Err(Trap::Exit(vm.int(0)))),
    ("Vm.unsupported", |vm| Err(Trap::Fault(Fault::Unsupported(vm.string(0)?)))),
    ("Vm.now", |vm| Ok(Value::Long(vm.engine.now() as i64))),
    ("Vm.processNumber", |vm| Ok(Value::Int(vm.process.id.0 as i32))),
    ("Vm.current", |vm| Ok(vm.thread.object)),
    ("Vm.become", |vm| {
        let object = vm.argument(0);
        Ok(std::mem::replace(&mut vm.thread.object, object))
    }),
    ("Vm.spawn", spawn),
    ("Vm.park", |vm| {
        let until = u64::try_from(vm.long(0)).ok().map(|time| (time.max(vm.engine.now()), vm.turns.next()));
        void!(vm.thread.wait(Activity::Waiting, until))
    }),
    ("Vm.unpark", unpark),
    ("Vm.trace", trace),
    ("Vm.write", |vm| {
        let (stream, text) = ([Stream::Out, Stream::Err, Stream::Log][vm.int(0) as usize], vm.string(1)?);
        void!(vm.process.console.write(stream, &text, vm.engine.now()))
    }),
    ("Vm.available", |vm| Ok(Value::Int(vm.process.input.len() as i32))),
    ("Vm.read", |vm| {
        if vm.process.input.is_empty() && !vm.process.input_has_ended {
            vm.thread.wait(Activity::Reading, None);
            return Ok(Value::Int(-2));
        }
        Ok(Value::Int(vm.process.input.pop_front().map_or(-1, i32::from)))
    }),
    ("Math.sqrt", |vm| Ok(Value::Double(vm.argument(0).double().sqrt()))),
    ("Math.floor", |vm| Ok(Value::Double(vm.argument(0).double().floor()))),
    ("Math.log", |vm| Ok(Value::Double(libm::log(vm.argument(0).double())))),
    ("Math.log10", |vm| Ok(Value::Double(libm::log10(vm.argument(0).double())))),
    ("Math.exp", |vm| Ok(Value::Double(libm::exp(vm.argument(0).double())))),
    ("Math.sin", |vm| Ok(Value::Double(libm::sin(vm.argument(0).double())))),
    ("Math.cos", |vm| Ok(Value::Double(libm::cos(vm.argument(0).double())))),
    ("Math.pow", |vm| Ok(Value::Double(libm::pow(vm.argument(0).double(), vm.argument(1).double())))),
    ("Double.doubleToLongBits", |vm| Ok(Value::Long(canonical(vm.argument(0).double()).to_bits() as i64))),
    ("Double.longBitsToDouble", |vm| Ok(Value::Double(f64::from_bits(vm.long(0) as u64)))),
    ("Float.floatToIntBits", |vm| Ok(Value::Int((canonical(vm.argument(0).double()) as f32).to_bits() as i32))),
    ("Float.intBitsToFloat", |vm| Ok(Value::Float(f32::from_bits(vm.int(0) as u32)))),
];

fn canonical(number: f64) -> f64 {
    if number.is_nan() { f64::from_bits(0x7ff8 << 48) } else { number }
}

fn spawn(vm: &mut Interpreter) -> Outcome {
    if vm.process.threads.len() + 1 >= limits::THREADS {
        return Err(Trap::Fault(Fault::Threads));
    }
    let object = vm.argument(0);
    vm.process.spawn(Hook::RunThread, &[object], vm.engine.now(), vm.turns);
    void!(vm.process.threads.last_mut().map(|thread| thread.object = object))
}

/// With a second argument of true it also ends a `receive`, which then gives null.
fn unpark(vm: &mut Interpreter) -> Outcome {
    let (object, interrupts) = (vm.argument(0), vm.flag(1));
    for thread in vm.process.threads.iter_mut().filter(|thread| thread.object == object) {
        let wakes = match thread.activity {
            Activity::Calling(call) if interrupts => vm.engine.cancel_receive(call),
            other => other == Activity::Waiting,
        };
        if wakes {
            thread.wait(Activity::Running, Some((vm.engine.now(), vm.turns.next())));
        }
    }
    vm.has_called_engine = interrupts;
    Ok(Value::Null)
}

/// The user's frames, leaving out the constructors of the exception itself.
fn trace(vm: &mut Interpreter) -> Outcome {
    let (image, exception) = (vm.image, vm.argument(0));
    let frames = vm.thread.frames.iter().rev().skip_while(|frame| {
        let label = image.methods[frame.method].label.as_ref();
        label.is_none_or(|it| it.contains(".<init>(") && vm.thread.stack[frame.base] == exception)
    });
    let lines = frames.filter_map(|frame| {
        Some(format!("{}:{})", image.methods[frame.method].label.as_ref()?, image.statements[frame.statement?].1))
    });
    let lines: Vec<_> = lines.take(TRACE_LINES).collect();
    Ok(vm.process.new_strings(&lines.iter().map(String::as_str).collect::<Vec<_>>()))
}
