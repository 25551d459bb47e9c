//! Strings. The library checks the ranges.

use glassmq_core::{Value as Core, ValueType};

use super::Table;
use crate::arithmetic::Value;
use crate::vm::heap::Data;
use crate::vm::interpret::{Interpreter, Outcome, Trap};

pub const TABLE: Table = &[
    ("String.length", |vm| Ok(Value::Int(vm.units(0)?.len() as i32))),
    ("String.charAt", |vm| {
        let outside = || {
            Trap::Raise("StringIndexOutOfBoundsException", Some(format!("String index out of range: {}", vm.int(1))))
        };
        vm.units(0)?.get(vm.int(1) as usize).map(|&unit| Value::Int(unit.into())).ok_or_else(outside)
    }),
    ("String.equals", |vm| Ok((vm.units(1).ok() == Some(vm.all_units(0)?)).into())),
    ("String.hashCode", |vm| {
        Ok(Value::Int(
            vm.all_units(0)?.iter().fold(0i32, |hash, &unit| hash.wrapping_mul(31).wrapping_add(unit.into())),
        ))
    }),
    ("String.slice", |vm| {
        let part = vm.units(0)?.get(vm.int(1) as usize..vm.int(2) as usize).unwrap_or_default().into();
        Ok(vm.process.new_text(part))
    }),
    ("String.find", |vm| {
        let (text, part) = (vm.units(0)?, vm.units(1)?);
        let start = (vm.int(2).max(0) as usize).min(text.len());
        let found = (start..=text.len()).find(|&at| text[at..].starts_with(&part));
        vm.process.heap.handled_bytes += 2 * (found.unwrap_or(text.len()) - start);
        Ok(Value::Int(found.map_or(-1, |at| at as i32)))
    }),
    ("String.copyTo", |vm| {
        let (units, array, at) = (vm.all_units(0)?, vm.argument(1), vm.int(2) as usize);
        let slots = vm.process.heap.slots_mut(array)?.iter_mut().skip(at);
        slots.zip(units.iter()).for_each(|(slot, &unit)| *slot = Value::Int(unit.into()));
        Ok(Value::Null)
    }),
    ("String.upper", |vm| vm.give(&vm.string(0)?.to_uppercase())),
    ("String.lower", |vm| vm.give(&vm.string(0)?.to_lowercase())),
    ("String.fromUnits", |vm| {
        let mask = vm.int(3);
        let units = elements(vm)?.iter().map(|unit| (unit.int() & mask) as u16).collect();
        Ok(vm.process.new_text(units))
    }),
    ("String.fromUtf8", |vm| {
        let bytes: Vec<u8> = elements(vm)?.iter().map(|byte| byte.int() as u8).collect();
        vm.give(&String::from_utf8_lossy(&bytes))
    }),
    ("String.toUtf8", |vm| {
        let bytes = vm.string(0)?.bytes().map(|byte| Value::Int((byte as i8).into())).collect();
        Ok(vm.process.heap.add(vm.image.byte_array, Data::Slots(bytes)))
    }),
    ("Character.isLetter", |vm| Ok(char::from_u32(vm.int(0) as u32).is_some_and(char::is_alphabetic).into())),
    ("Vm.parse", |vm| {
        let text = vm.string(0)?;
        match Core::parse(&text, if vm.flag(1) { ValueType::Float } else { ValueType::Double }) {
            Some(Core::Float(number)) => Ok(Value::Double(number.into())),
            Some(Core::Double(number)) => Ok(Value::Double(number)),
            _ if text.trim().is_empty() => Err(Trap::Raise("NumberFormatException", Some("empty String".into()))),
            _ => Err(Trap::Raise("NumberFormatException", Some(format!("For input string: \"{text}\"")))),
        }
    }),
];

/// The arguments are an array, an offset and a count.
fn elements<'a>(vm: &'a Interpreter) -> Outcome<&'a [Value]> {
    let rest = vm.process.heap.slots(vm.argument(0))?.get(vm.int(1) as usize..);
    rest.and_then(|rest| rest.get(..vm.int(2) as usize)).ok_or(Trap::Raise("StringIndexOutOfBoundsException", None))
}
