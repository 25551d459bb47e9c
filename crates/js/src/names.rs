//! Decoding a string for JavaScript costs more than delivering a message, so short ones are remembered.

use std::rc::Rc;

use glassmq_core::Destination;
use wasm_bindgen::JsValue;

use crate::host::Result;

const SLOTS: usize = 2048;
const LONGEST_TEXT: usize = 64;

pub struct Names {
    texts: Cache<Rc<str>>,
    destinations: Cache<Destination>,
    /// Most messages have the same destination as the one before.
    latest: Option<(Destination, JsValue)>,
}

/// Each hash has one slot, and the last key to want it has it.
struct Cache<K>(Vec<Option<(K, JsValue)>>);

impl<K> Cache<K> {
    fn new() -> Self {
        Self((0..SLOTS).map(|_| None).collect())
    }

    fn slot(&mut self, text: &str) -> &mut Option<(K, JsValue)> {
        let fnv = text.bytes().fold(0x811c_9dc5u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        &mut self.0[fnv as usize % SLOTS]
    }
}

impl Default for Names {
    fn default() -> Self {
        Self { texts: Cache::new(), destinations: Cache::new(), latest: None }
    }
}

impl Names {
    pub fn text(&mut self, text: &str) -> JsValue {
        if text.len() > LONGEST_TEXT {
            return text.into();
        }
        let slot = self.texts.slot(text);
        slot.take_if(|(known, _)| **known != *text);
        slot.get_or_insert_with(|| (text.into(), text.into())).1.clone()
    }

    pub fn address(&mut self, destination: &Destination) -> &JsValue {
        self.latest.take_if(|(latest, _)| latest != destination);
        &self.latest.get_or_insert_with(|| self.destinations.entry(destination).clone()).1
    }

    /// Equal names mostly come back as one value, which the engine compares at a glance.
    pub fn destination(&mut self, address: &JsValue) -> Result<Destination> {
        if let Some((destination, _)) = self.latest.as_ref().filter(|(_, latest)| latest == address) {
            return Ok(destination.clone());
        }
        let entry = self.destinations.entry(&address.as_string().unwrap_or_default().parse()?);
        Ok(self.latest.insert(entry.clone()).0.clone())
    }

    pub fn optional_destination(&mut self, address: &JsValue) -> Result<Option<Destination>> {
        (!address.is_undefined()).then(|| self.destination(address)).transpose()
    }
}

impl Cache<Destination> {
    fn entry(&mut self, destination: &Destination) -> &(Destination, JsValue) {
        let slot = self.slot(destination.name());
        slot.take_if(|(known, _)| known != destination);
        slot.get_or_insert_with(|| (destination.clone(), destination.to_string().into()))
    }
}
