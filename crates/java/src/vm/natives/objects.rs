//! Classes, arrays, and the reflection that serialisation needs. A class is passed as its number.

use super::{Table, void};
use crate::arithmetic::Value;
use crate::image::Class;
use crate::vm::heap::{Data, SLOT_BYTES};
use crate::vm::interpret::{Interpreter, Outcome, Trap};

pub const TABLE: Table = &[
    ("Vm.address", |vm| Ok(Value::Int(if let Value::Object(index) = vm.argument(0) { index as i32 } else { 0 }))),
    ("Vm.classOf", |vm| Ok(Value::Int(vm.process.heap.get(vm.argument(0))?.class as i32))),
    ("Vm.className", |vm| vm.give(&vm.image.classes[vm.int(0) as usize].name)),
    ("Vm.isInstance", |vm| Ok(vm.is_instance(vm.argument(0), vm.int(1) as usize).into())),
    ("Vm.findClass", |vm| {
        let name = vm.string(0)?;
        let found = vm
            .image
            .classes
            .iter()
            .position(|class| *class.name == name && (class.is_instantiated || class.initializer.is_some()));
        Ok(Value::Int(found.map_or(-1, |index| index as i32)))
    }),
    ("Vm.initialize", |vm| void!(vm.initialize(vm.int(0) as usize))),
    ("Vm.allocate", |vm| {
        Ok(vm.process.heap.add(vm.int(0) as usize, Data::Slots(vm.image.classes[vm.int(0) as usize].defaults.clone())))
    }),
    ("Vm.newArray", |vm| vm.new_array(vm.int(0) as usize, &[vm.argument(1)])),
    ("Vm.copy", |vm| {
        let object = vm.process.heap.get(vm.argument(0))?.clone();
        Ok(vm.process.heap.add(object.class, object.data))
    }),
    ("Vm.size", |vm| Ok(Value::Int(vm.process.heap.slots(vm.argument(0))?.len() as i32))),
    ("Vm.fieldName", |vm| {
        vm.give_optional(class_of(vm)?.field_names.get(vm.int(1) as usize).and_then(|it| it.as_deref()))
    }),
    ("Vm.holdsNumber", |vm| Ok((!matches!(slot(vm)?, Value::Null | Value::Object(_))).into())),
    ("Vm.object", |vm| slot(vm)),
    ("Vm.bits", |vm| {
        Ok(Value::Long(match slot(vm)? {
            real @ (Value::Float(_) | Value::Double(_)) => real.double().to_bits() as i64,
            integer => integer.long(),
        }))
    }),
    ("Vm.setObject", |vm| set_slot(vm, vm.argument(2))),
    ("Vm.setBits", |vm| {
        let (bits, real) = (vm.long(2), f64::from_bits(vm.long(2) as u64));
        let value = match slot(vm)? {
            Value::Long(_) => Value::Long(bits),
            Value::Float(_) => Value::Float(real as f32),
            Value::Double(_) => Value::Double(real),
            _ => Value::Int(bits as i32),
        };
        set_slot(vm, value)
    }),
    ("System.arraycopy", copy_elements),
];

fn class_of<'a>(vm: &Interpreter<'a>) -> Outcome<&'a Class> {
    Ok(&vm.image.classes[vm.process.heap.get(vm.argument(0))?.class])
}

fn slot(vm: &Interpreter) -> Outcome {
    vm.process.heap.field(vm.argument(0), vm.int(1) as usize)
}

fn set_slot(vm: &mut Interpreter, value: Value) -> Outcome {
    let (object, index) = (vm.argument(0), vm.int(1) as usize);
    void!(vm.process.heap.slots_mut(object)?.get_mut(index).map(|slot| *slot = value))
}

fn copy_elements(vm: &mut Interpreter) -> Outcome {
    let outside = || Trap::Raise("ArrayIndexOutOfBoundsException", Some("arraycopy: out of bounds".into()));
    let (from, to, count) = (vm.int(1) as usize, vm.int(3) as usize, vm.int(4) as usize);
    let source = vm.process.heap.slots(vm.argument(0))?;
    let (values, target) =
        (source.get(from..).and_then(|rest| rest.get(..count)).ok_or_else(outside)?.to_vec(), vm.argument(2));
    vm.process.heap.handled_bytes += count * SLOT_BYTES;
    let place = vm.process.heap.slots_mut(target)?.get_mut(to..).and_then(|rest| rest.get_mut(..count));
    void!(place.ok_or_else(outside)?.copy_from_slice(&values))
}
