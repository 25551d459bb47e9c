//! The contents of messages. A value travels as a string: a digit for its type, then its text.

use std::rc::Rc;

use glassmq_core::{Value as Core, *};

use super::{Table, void};
use crate::arithmetic::Value;
use crate::vm::heap::Data;
use crate::vm::interpret::{Interpreter, Outcome, Trap};

const TYPES: [ValueType; 9] = {
    use ValueType::*;
    [Boolean, Byte, Short, Int, Long, Float, Double, String, Bytes]
};

pub const TABLE: Table = &[
    ("Letter.blank", blank),
    ("Letter.property", |vm| {
        let (envelope, name) = (&vm.letter(0)?.envelope, vm.string(1)?);
        let value = TYPES
            .get(vm.int(2) as usize)
            .map_or(Ok(envelope.property(&name)), |&of| envelope.property_as(&name, of))?;
        vm.give_value(&value)
    }),
    ("Letter.number", |vm| Ok(Value::Long(vm.letter(0)?.envelope.property(&vm.string(1)?).as_integer().unwrap_or(0)))),
    ("Letter.setProperty", |vm| {
        let (name, value) = (vm.optional(1).unwrap_or_default(), vm.value(2));
        match vm.flag(3) {
            true => void!(vm.letter(0)?.envelope.set_property(&name, value)?),
            false => void!(vm.message_mut(0)?.content.set_property(&name, value)?),
        }
    }),
    ("Letter.propertyNames", |vm| {
        let letter = vm.letter(0)?;
        Ok(vm.process.new_strings(&letter.envelope.property_names()))
    }),
    ("Letter.clearProperties", |vm| void!(std::mem::take(&mut vm.message_mut(0)?.content.properties))),
    ("Letter.setHeaders", |vm| {
        let headers = (vm.optional(1), vm.optional(2), vm.optional_destination(3)?);
        let content = &mut vm.message_mut(0)?.content;
        (content.correlation_id, content.jms_type, content.reply_to) = headers;
        Ok(Value::Null)
    }),
    ("Letter.destination", |vm| {
        let message = &vm.letter(0)?.envelope.message;
        let all =
            [Some(&message.destination), message.content.reply_to.as_ref(), message.original_destination.as_ref()];
        vm.give_optional(all[vm.int(1) as usize].map(Destination::to_string).as_deref())
    }),
    ("Letter.body", |vm| match &vm.letter(0)?.envelope.message.content.body {
        Body::Empty => Ok(Value::Null),
        Body::Text(Some(text)) => vm.give_value(&Core::String(text.clone())),
        Body::Bytes(bytes) => vm.give_value(&Core::Bytes(bytes.clone())),
        Body::External(text) => vm.give_value(&Core::String(text.to_text().into())),
        Body::Text(None) => vm.give("-"),
        Body::Map(_) => vm.give("="),
    }),
    ("Letter.setBody", |vm| {
        vm.message_mut(0)?.content.body = match vm.value(1) {
            Core::Bytes(bytes) => Body::Bytes(bytes),
            Core::String(text) => Body::Text(Some(text)),
            _ => Body::Text(None),
        };
        Ok(Value::Null)
    }),
    ("Letter.clearEntries", |vm| {
        void!(std::mem::replace(&mut vm.message_mut(0)?.content.body, Body::Map(Rc::default())))
    }),
    ("Letter.entry", |vm| {
        let (entries, name) = (vm.entries()?, vm.string(1)?);
        let as_it_is = || Ok(entries.get(&name).cloned().unwrap_or(Core::Null));
        vm.give_value(&TYPES.get(vm.int(2) as usize).map_or_else(as_it_is, |&of| entries.get_as(&name, of))?)
    }),
    ("Letter.setEntry", |vm| {
        let (name, value) = (vm.string(1)?, vm.value(2));
        if let Body::Map(entries) = &mut vm.message_mut(0)?.content.body {
            Rc::make_mut(entries).set(&name, value);
        }
        Ok(Value::Null)
    }),
    ("Letter.entryNames", |vm| {
        let entries = vm.entries()?;
        Ok(vm.process.new_strings(&entries.iter().map(|it| it.0).collect::<Vec<_>>()))
    }),
];

/// A message that has not been sent. The library knows not to read its headers.
fn blank(vm: &mut Interpreter) -> Outcome {
    let message = Message {
        id: MessageId(0),
        content: Draft::default(),
        destination: Destination::queue("unsent")?,
        original_destination: None,
        persistent: false,
        priority: 0,
        timestamp: 0,
        expiration: None,
        origin: None,
    };
    let letter = Delivery {
        envelope: Envelope::new(Rc::new(message)),
        session: SessionId(0),
        consumer: ConsumerId(0),
        mode: AckMode::Auto,
    };
    Ok(vm.process.heap.add(vm.image.object, Data::Letter(Rc::new(letter))))
}

impl Interpreter<'_> {
    pub(super) fn letter(&self, index: usize) -> Outcome<Rc<Delivery>> {
        if let Data::Letter(letter) = &self.process.heap.get(self.argument(index))?.data {
            Ok(letter.clone())
        } else {
            Err(Trap::polluted())
        }
    }

    pub(super) fn message_mut(&mut self, index: usize) -> Outcome<&mut Message> {
        let Data::Letter(letter) = self.process.heap.data_mut(self.argument(index))? else {
            return Err(Trap::polluted());
        };
        Ok(Rc::make_mut(&mut Rc::make_mut(letter).envelope.message))
    }

    fn entries(&self) -> Outcome<Rc<Entries>> {
        if let Body::Map(entries) = &self.letter(0)?.envelope.message.content.body {
            Ok(entries.clone())
        } else {
            Err(Trap::polluted())
        }
    }

    /// Bytes are a character each.
    fn value(&mut self, index: usize) -> Core {
        let encoded = self.string(index).unwrap_or_default();
        self.process.heap.charge(encoded.len());
        match encoded.bytes().next().and_then(|digit| TYPES.get(usize::from(digit.wrapping_sub(b'0')))) {
            Some(ValueType::Bytes) => Core::Bytes(encoded[1..].chars().map(|it| it as u8).collect()),
            Some(&of) => Core::parse(&encoded[1..], of).unwrap_or(Core::Null),
            None => Core::Null,
        }
    }

    fn give_value(&mut self, value: &Core) -> Outcome {
        let digit = TYPES.iter().position(|&of| Some(of) == value.value_type());
        let text = if let Core::Bytes(bytes) = value {
            bytes.iter().map(|&it| char::from(it)).collect()
        } else {
            value.to_string()
        };
        self.give_optional(digit.map(|digit| format!("{digit}{text}")).as_deref())
    }
}
