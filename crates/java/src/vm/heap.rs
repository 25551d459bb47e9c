//! Objects, in an arena with a mark-and-sweep collector. Pages and objects are copied on write.

use std::rc::Rc;

use glassmq_core::Delivery;

use super::Fault;
use super::interpret::{Outcome, Trap};
use crate::arithmetic::Value;
use crate::image::ClassId;
use crate::limits;

const PAGE_OBJECTS: usize = 64;
/// Sizes are nominal, so that limits and collections are the same on every platform.
const OBJECT_BYTES: usize = 48;
pub const SLOT_BYTES: usize = 16;
const LEAST_BETWEEN_COLLECTIONS: usize = 1 << 20;

#[derive(Clone)]
pub struct Object {
    pub class: ClassId,
    pub data: Data,
}

#[derive(Clone)]
pub enum Data {
    /// With the next free place.
    Free(Option<u32>),
    /// An object's fields or an array's elements.
    Slots(Rc<[Value]>),
    Text(Rc<[u16]>),
    /// The part of a JMS message that the core understands.
    Letter(Rc<Delivery>),
}

#[derive(Clone, Default)]
pub struct Heap {
    pages: Vec<Rc<Vec<Object>>>,
    free: Option<u32>,
    live_bytes: usize,
    new_bytes: usize,
    /// Allocated or gone over in bulk, and not yet counted as instructions.
    pub handled_bytes: usize,
}

impl Data {
    fn bytes(&self) -> usize {
        match self {
            Self::Free(_) => 0,
            Self::Slots(slots) => OBJECT_BYTES + SLOT_BYTES * slots.len(),
            Self::Text(text) => OBJECT_BYTES + 2 * text.len(),
            Self::Letter(letter) => letter.envelope.message.size(),
        }
    }
}

impl Heap {
    pub fn add(&mut self, class: ClassId, data: Data) -> Value {
        self.charge(data.bytes());
        let object = Object { class, data };
        if let Some(index) = self.free {
            if let Data::Free(next) = std::mem::replace(self.at_mut(index), object).data {
                self.free = next;
            }
            return Value::Object(index);
        }
        match self.pages.last_mut().filter(|page| page.len() < PAGE_OBJECTS) {
            Some(page) => Rc::make_mut(page).push(object),
            None => self.pages.push(Rc::new(vec![object])),
        }
        Value::Object(self.len() as u32 - 1)
    }

    /// Refuses an allocation that could not fit even in an empty heap, before it is made.
    pub fn check_room(bytes: u64) -> Outcome<()> {
        if bytes > limits::HEAP_BYTES as u64 { Err(Trap::Fault(Fault::Heap)) } else { Ok(()) }
    }

    /// Counts memory that a new or an existing object has taken.
    pub fn charge(&mut self, bytes: usize) {
        self.new_bytes += bytes;
        self.handled_bytes += bytes;
    }

    pub fn get(&self, value: Value) -> Outcome<&Object> {
        let Value::Object(index) = value else { return Err(Trap::null()) };
        Ok(&self.pages[index as usize / PAGE_OBJECTS][index as usize % PAGE_OBJECTS])
    }

    pub fn data_mut(&mut self, value: Value) -> Outcome<&mut Data> {
        let Value::Object(index) = value else { return Err(Trap::null()) };
        Ok(&mut self.at_mut(index).data)
    }

    pub fn slots(&self, value: Value) -> Outcome<&Rc<[Value]>> {
        if let Data::Slots(slots) = &self.get(value)?.data { Ok(slots) } else { Err(Trap::polluted()) }
    }

    pub fn slots_mut(&mut self, value: Value) -> Outcome<&mut [Value]> {
        if let Data::Slots(slots) = self.data_mut(value)? { Ok(Rc::make_mut(slots)) } else { Err(Trap::polluted()) }
    }

    pub fn field(&self, object: Value, index: usize) -> Outcome<Value> {
        self.slots(object)?.get(index).copied().ok_or_else(Trap::polluted)
    }

    pub fn text(&self, value: Value) -> Outcome<&Rc<[u16]>> {
        if let Data::Text(text) = &self.get(value)?.data { Ok(text) } else { Err(Trap::polluted()) }
    }

    pub fn string(&self, value: Value) -> Outcome<String> {
        self.text(value).map(|text| String::from_utf16_lossy(text))
    }

    pub fn wants_collection(&self) -> bool {
        self.new_bytes > LEAST_BETWEEN_COLLECTIONS + self.live_bytes / 2
    }

    /// The first `permanent` objects are kept too.
    pub fn collect(&mut self, permanent: usize, mut reachable: Vec<Value>) -> Outcome<()> {
        let mut marks = vec![false; self.len()];
        marks[..permanent].fill(true);
        (self.live_bytes, self.new_bytes) = (0, 0);
        while let Some(value) = reachable.pop() {
            if let Value::Object(index) = value
                && !std::mem::replace(&mut marks[index as usize], true)
            {
                let data = &self.get(value)?.data;
                if let Data::Slots(slots) = data {
                    reachable.extend(slots.iter().filter(|slot| matches!(slot, Value::Object(_))));
                }
                self.live_bytes += data.bytes();
            }
        }
        for index in (0..marks.len() as u32).rev().filter(|&index| !marks[index as usize]) {
            if !matches!(self.get(Value::Object(index))?.data, Data::Free(_)) {
                self.at_mut(index).data = Data::Free(self.free.replace(index));
            }
        }
        Self::check_room(self.live_bytes as u64)
    }

    fn len(&self) -> usize {
        self.pages.last().map_or(0, |last| (self.pages.len() - 1) * PAGE_OBJECTS + last.len())
    }

    fn at_mut(&mut self, index: u32) -> &mut Object {
        &mut Rc::make_mut(&mut self.pages[index as usize / PAGE_OBJECTS])[index as usize % PAGE_OBJECTS]
    }
}
