//! Messages, in both directions. A received one is copied out whole, so JavaScript holds nothing that needs freeing.

use std::any::Any;
use std::num::NonZero;
use std::rc::Rc;

use glassmq_core::{
    Body, Destination, Draft, Entries, Envelope, ExternalText, Message, MessageId, Millis, TextSource, Value,
};
use js_sys::Object;
use wasm_bindgen::prelude::*;

use crate::host::Result;
use crate::{Core, values};

/// The parts of a message that come one by one, before the call that uses them.
#[derive(Default)]
pub struct Staged {
    pub draft: Draft,
    pub to: Option<Destination>,
    original_destination: Option<Destination>,
    expiration: Option<NonZero<Millis>>,
    redeliveries: u32,
}

/// The headers that most messages lack. In the order of `HEADERS` in npm/src/message.ts.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Header {
    CorrelationId,
    Type,
    ReplyTo,
    GroupId,
    GroupSequence,
    OriginalDestination,
    Expiration,
    DeliveryCount,
    To,
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum BodyKind {
    NullText,
    Bytes,
    Map,
}

/// The priority in four bits, then whether it is persistent, then whether it is the first of its group.
#[derive(Clone, Copy)]
pub struct Flags(pub u32);

impl Flags {
    fn of(envelope: &Envelope) -> Self {
        let Message { priority, persistent, .. } = *envelope.message;
        Self(u32::from(priority) | u32::from(persistent) << 4 | u32::from(envelope.first_of_group) << 5)
    }

    fn priority(self) -> u8 {
        (self.0 & 15) as u8
    }

    fn persistent(self) -> bool {
        self.0 & 1 << 4 != 0
    }

    fn first_of_group(self) -> bool {
        self.0 & 1 << 5 != 0
    }
}

struct JsText(JsValue);

impl TextSource for JsText {
    fn to_text(&self) -> String {
        self.0.as_string().unwrap_or_default()
    }
}

pub fn text_body(string: JsValue, length: usize, copy: bool) -> Body {
    let text = JsText(string);
    if copy { Body::text(text.to_text()) } else { Body::External(ExternalText { source: Rc::new(text), size: length }) }
}

#[wasm_bindgen]
impl Core {
    /// Forgets what was staged for a call that was never made.
    pub fn unstage(&mut self) {
        self.staged = Staged::default();
    }

    #[wasm_bindgen(js_name = stageHeader)]
    pub fn stage_header(&mut self, header: Header, value: &JsValue) -> Result {
        let (staged, text) = (&mut self.staged, || value.as_string().map(Into::into));
        match header {
            Header::CorrelationId => staged.draft.correlation_id = text(),
            Header::Type => staged.draft.jms_type = text(),
            Header::ReplyTo => staged.draft.reply_to = Some(self.names.destination(value)?),
            Header::GroupId => staged.draft.group_id = text(),
            Header::GroupSequence => staged.draft.group_sequence = value.unchecked_into_f64() as i32,
            Header::OriginalDestination => staged.original_destination = Some(self.names.destination(value)?),
            Header::Expiration => staged.expiration = NonZero::new(value.unchecked_into_f64() as Millis),
            Header::DeliveryCount => staged.redeliveries = (value.unchecked_into_f64() - 1.0) as u32,
            Header::To => staged.to = Some(self.names.destination(value)?),
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = stageBody)]
    pub fn stage_body(&mut self, kind: BodyKind, bytes: &[u8]) {
        self.staged.draft.body = match kind {
            BodyKind::NullText => Body::Text(None),
            BodyKind::Bytes => Body::Bytes(bytes.into()),
            BodyKind::Map => Body::Map(Rc::default()),
        };
    }

    /// A property, or an entry of the staged map.
    #[wasm_bindgen(js_name = stageEntry)]
    pub fn stage_entry(&mut self, in_body: bool, name: &str, value_type: u8, value: JsValue) -> Result {
        let (draft, value) = (&mut self.staged.draft, values::from_js(value_type, value));
        match &mut draft.body {
            Body::Map(entries) if in_body => Rc::make_mut(entries).set(name, value),
            _ => draft.set_property(name, value)?,
        }
        Ok(())
    }

    /// Takes the staged parts for those of a received message, and reads one of its properties.
    #[wasm_bindgen(js_name = readProperty)]
    pub fn read_property(
        &mut self,
        id: f64,
        destination: &JsValue,
        flags: u32,
        timestamp: f64,
        name: &str,
        wanted: u8,
    ) -> Result {
        let envelope = self.envelope(id, destination, Flags(flags), timestamp)?;
        let value = match values::value_type(wanted) {
            Some(wanted) => envelope.property_as(name, wanted)?,
            None => envelope.property(name),
        };
        self.show(&value);
        Ok(())
    }

    #[wasm_bindgen(js_name = propertyNames)]
    pub fn property_names(&mut self, destination: &JsValue) -> Result<Vec<String>> {
        Ok(self.envelope(0.0, destination, Flags(0), 0.0)?.property_names().into_iter().map(Into::into).collect())
    }

    /// A typed getter of a map message, for an entry that has this value.
    #[wasm_bindgen(js_name = readEntry)]
    pub fn read_entry(&mut self, name: &str, value_type: u8, value: JsValue, wanted: u8) -> Result {
        let (mut entries, value) = (Entries::default(), values::from_js(value_type, value));
        entries.set(name, value.clone());
        let value = values::value_type(wanted).map_or(Ok(value), |wanted| entries.get_as(name, wanted))?;
        self.show(&value);
        Ok(())
    }
}

impl Core {
    /// A received message again, as far as its parts have been staged.
    pub(crate) fn envelope(
        &mut self,
        id: f64,
        destination: &JsValue,
        flags: Flags,
        timestamp: f64,
    ) -> Result<Envelope> {
        let Staged { draft, original_destination, expiration, redeliveries, .. } = std::mem::take(&mut self.staged);
        let message = Message {
            id: MessageId(id as u64),
            content: draft,
            destination: self.names.destination(destination)?,
            original_destination,
            persistent: flags.persistent(),
            priority: flags.priority(),
            timestamp: timestamp as Millis,
            expiration,
            origin: None,
        };
        Ok(Envelope { message: Rc::new(message), redeliveries, first_of_group: flags.first_of_group() })
    }

    pub(crate) fn hand_over(&mut self, envelope: &Envelope, consumer: u32) {
        let (message, content) = (&*envelope.message, &envelope.message.content);
        let copied;
        let body = match &content.body {
            Body::External(text) => &(&*text.source as &dyn Any).downcast_ref::<JsText>().expect("only we make them").0,
            other => {
                copied = copy_out(other);
                &copied
            }
        };
        let (id, destination) = (message.id.0 as f64, self.names.address(&message.destination));
        self.host.message(consumer, id, body, destination, Flags::of(envelope).0, message.timestamp as f64);

        let Draft { correlation_id, jms_type, reply_to, group_id, group_sequence, .. } = content;
        self.hand_over_text(Header::CorrelationId, correlation_id);
        self.hand_over_text(Header::Type, jms_type);
        self.hand_over_text(Header::GroupId, group_id);
        self.hand_over_address(Header::ReplyTo, reply_to);
        self.hand_over_address(Header::OriginalDestination, &message.original_destination);
        self.hand_over_number(Header::GroupSequence, (*group_sequence).into());
        self.hand_over_number(Header::Expiration, message.expires_at().unwrap_or(0) as f64);
        if envelope.redeliveries > 0 {
            self.hand_over_number(Header::DeliveryCount, envelope.deliveries().into());
        }
        for (name, value) in content.properties.iter() {
            self.hand_over_entry(false, name, value);
        }
        if let Body::Map(entries) = &content.body {
            entries.iter().for_each(|(name, value)| self.hand_over_entry(true, name, value));
        }
    }

    #[inline(always)]
    fn hand_over_text(&mut self, header: Header, text: &Option<Rc<str>>) {
        if let Some(text) = text {
            self.host.header(header as u8, &self.names.text(text));
        }
    }

    #[inline(always)]
    fn hand_over_address(&mut self, header: Header, destination: &Option<Destination>) {
        if let Some(destination) = destination {
            self.host.header(header as u8, self.names.address(destination));
        }
    }

    #[inline(always)]
    fn hand_over_number(&mut self, header: Header, number: f64) {
        if number != 0.0 {
            self.host.header(header as u8, &number.into());
        }
    }

    fn show(&mut self, value: &Value) {
        self.host.read(values::type_number(value), &values::to_js(value, &mut self.names));
    }

    fn hand_over_entry(&mut self, in_body: bool, name: &str, value: &Value) {
        let (name, converted) = (self.names.text(name), values::to_js(value, &mut self.names));
        self.host.entry(in_body, &name, values::type_number(value), &converted);
    }
}

/// A map's entries follow later.
fn copy_out(body: &Body) -> JsValue {
    match body {
        Body::Empty => JsValue::UNDEFINED,
        Body::Bytes(bytes) => js_sys::Uint8Array::from(&**bytes).into(),
        Body::Map(_) => Object::new().into(),
        Body::Text(_) | Body::External(_) => body.as_text().map_or(JsValue::NULL, Into::into),
    }
}
