//! A typed value crosses as the number of its type, and the nearest value of JavaScript's.

use glassmq_core::{Value, ValueType};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::names::Names;

/// In the order of `VALUE_TYPES` in npm/src/values.ts. Any other number stands for null, or for no type.
const TYPES: [ValueType; 9] = {
    use ValueType::*;
    [Boolean, Byte, Short, Int, Long, Float, Double, String, Bytes]
};

pub fn value_type(number: u8) -> Option<ValueType> {
    TYPES.get(usize::from(number)).copied()
}

pub fn type_number(value: &Value) -> u8 {
    TYPES.iter().position(|&candidate| Some(candidate) == value.value_type()).unwrap_or(TYPES.len()) as u8
}

pub fn from_js(type_number: u8, value: JsValue) -> Value {
    let Some(value_type) = value_type(type_number) else { return Value::Null };
    let number = || value.unchecked_into_f64();
    match value_type {
        ValueType::Boolean => Value::Boolean(value.is_truthy()),
        ValueType::Byte => Value::Byte(number() as i8),
        ValueType::Short => Value::Short(number() as i16),
        ValueType::Int => Value::Int(number() as i32),
        ValueType::Long if value.is_bigint() => Value::Long(value.try_into().unwrap_or_default()),
        ValueType::Long => Value::Long(number() as i64),
        ValueType::Float => Value::Float(number() as f32),
        ValueType::Double => Value::Double(number()),
        ValueType::String => Value::String(value.as_string().unwrap_or_default().into()),
        ValueType::Bytes => Value::Bytes(value.unchecked_into::<Uint8Array>().to_vec().into()),
    }
}

pub fn to_js(value: &Value, names: &mut Names) -> JsValue {
    const SAFE: u64 = js_sys::Number::MAX_SAFE_INTEGER as u64;
    match value {
        Value::Null => JsValue::NULL,
        Value::Boolean(truth) => (*truth).into(),
        Value::Long(number) if number.unsigned_abs() > SAFE => (*number).into(),
        Value::Byte(_) | Value::Short(_) | Value::Int(_) | Value::Long(_) => {
            (value.as_integer().unwrap_or_default() as f64).into()
        }
        Value::Float(number) => (*number).into(),
        Value::Double(number) => (*number).into(),
        Value::String(text) => names.text(text),
        Value::Bytes(bytes) => Uint8Array::from(&**bytes).into(),
    }
}
