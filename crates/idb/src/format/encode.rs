//! Structs are taken apart without `..`, so that a new field in the core does not compile until it has a place here.

use glassmq_core::{
    Body, Destination, Draft, DurableName, Entries, Envelope, JobRow, Message, Row, RowId, SubscriptionRow, Value,
};

use super::{DESTINATION_TAGS, SAME_DESTINATION, VERSION, body_tag, checksum, row_tag, value_tag};

/// Encodes as many of the rows as fit in `limit` bytes, and at least one. Returns the record and how many it holds.
pub fn record(rows: &[(RowId, Row)], limit: usize) -> (Vec<u8>, usize) {
    let mut encoder = Encoder { bytes: vec![VERSION], last_destination: None };
    let (mut count, mut last_id) = (0, 0);
    for &(RowId(id), ref row) in rows {
        let start = encoder.bytes.len();
        encoder.unsigned(id - last_id);
        encoder.row(row);
        if count > 0 && encoder.bytes.len() + size_of::<u32>() > limit {
            encoder.bytes.truncate(start);
            break;
        }
        (count, last_id) = (count + 1, id);
    }
    let mut bytes = encoder.bytes;
    bytes.extend_from_slice(&checksum(&bytes));
    (bytes, count)
}

struct Encoder<'a> {
    bytes: Vec<u8>,
    last_destination: Option<&'a Destination>,
}

impl<'a> Encoder<'a> {
    fn row(&mut self, row: &'a Row) {
        match row {
            Row::Message(Envelope { message, redeliveries, first_of_group }) => {
                self.byte(row_tag::MESSAGE).message(message).unsigned((*redeliveries).into()).flag(*first_of_group);
            }
            Row::Subscription(row) => {
                let SubscriptionRow { durable, container, subscribed, selector, last_acked, skipped } = &**row;
                let DurableName { client_id, name } = durable;
                self.byte(row_tag::SUBSCRIPTION).text(client_id).text(name);
                self.destination(container).destination(subscribed);
                self.optional_text(selector.as_deref()).row_ids(last_acked).row_ids(skipped);
            }
            Row::Job(row) => {
                let JobRow { message, due, period, repeats } = &**row;
                self.byte(row_tag::JOB).message(message).unsigned(*due).unsigned(*period).signed((*repeats).into());
            }
            Row::Queue(queue) => {
                self.byte(row_tag::QUEUE).destination(queue);
            }
        }
    }

    fn row_ids(&mut self, ids: &[RowId]) -> &mut Self {
        ids.iter().fold(self.unsigned(ids.len() as u64), |encoder, id| encoder.unsigned(id.0))
    }

    fn message(&mut self, message: &'a Message) -> &mut Self {
        let Message {
            id,
            content,
            destination,
            original_destination,
            persistent,
            priority,
            timestamp,
            expiration,
            origin: _,
        } = message;
        let Draft { body, properties, correlation_id, jms_type, reply_to, group_id, group_sequence } = content;
        self.unsigned(id.0).body(body).entries(properties);
        self.optional_text(correlation_id.as_deref()).optional_text(jms_type.as_deref());
        self.optional(reply_to.as_ref(), Self::destination);
        self.optional_text(group_id.as_deref()).signed((*group_sequence).into());
        self.destination(destination).optional(original_destination.as_ref(), Self::destination);
        self.flag(*persistent).byte(*priority).unsigned(*timestamp).optional(expiration.map(Into::into), Self::unsigned)
    }

    fn body(&mut self, body: &Body) -> &mut Self {
        match body {
            Body::Empty => self.byte(body_tag::EMPTY),
            Body::Text(text) => self.byte(body_tag::TEXT).optional_text(text.as_deref()),
            Body::External(text) => self.byte(body_tag::TEXT).optional_text(Some(&text.to_text())),
            Body::Bytes(bytes) => self.byte(body_tag::BYTES).sized(bytes),
            Body::Map(entries) => self.byte(body_tag::MAP).entries(entries),
        }
    }

    fn entries(&mut self, entries: &Entries) -> &mut Self {
        self.unsigned(entries.iter().len() as u64);
        entries.iter().fold(self, |encoder, (name, value)| encoder.text(name).value(value))
    }

    fn value(&mut self, value: &Value) -> &mut Self {
        match value {
            Value::Null => self.byte(value_tag::NULL),
            Value::Boolean(flag) => self.byte(value_tag::BOOLEAN).flag(*flag),
            Value::Byte(number) => self.byte(value_tag::BYTE).signed((*number).into()),
            Value::Short(number) => self.byte(value_tag::SHORT).signed((*number).into()),
            Value::Int(number) => self.byte(value_tag::INT).signed((*number).into()),
            Value::Long(number) => self.byte(value_tag::LONG).signed(*number),
            Value::Float(number) => self.byte(value_tag::FLOAT).unsigned(number.to_bits().into()),
            Value::Double(number) => self.byte(value_tag::DOUBLE).unsigned(number.to_bits()),
            Value::String(text) => self.byte(value_tag::STRING).text(text),
            Value::Bytes(bytes) => self.byte(value_tag::BYTES).sized(bytes),
        }
    }

    fn destination(&mut self, destination: &'a Destination) -> &mut Self {
        if self.last_destination.replace(destination) == Some(destination) {
            return self.byte(SAME_DESTINATION);
        }
        let tag = DESTINATION_TAGS.iter().find(|(_, kind)| *kind == destination.kind());
        self.byte(tag.expect("every kind has a tag").0).text(destination.name())
    }

    fn optional<T>(&mut self, value: Option<T>, write: fn(&mut Self, T) -> &mut Self) -> &mut Self {
        match value {
            Some(value) => write(self.flag(true), value),
            None => self.flag(false),
        }
    }

    fn optional_text(&mut self, text: Option<&str>) -> &mut Self {
        self.optional(text, Self::text)
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.sized(text.as_bytes())
    }

    fn sized(&mut self, bytes: &[u8]) -> &mut Self {
        self.unsigned(bytes.len() as u64).bytes.extend_from_slice(bytes);
        self
    }

    /// Zigzag, so that small negative numbers are short too.
    fn signed(&mut self, number: i64) -> &mut Self {
        self.unsigned(((number << 1) ^ (number >> 63)) as u64)
    }

    /// LEB128.
    fn unsigned(&mut self, mut number: u64) -> &mut Self {
        while number >= 0x80 {
            self.byte(number as u8 | 0x80);
            number >>= 7;
        }
        self.byte(number as u8)
    }

    fn flag(&mut self, flag: bool) -> &mut Self {
        self.byte(flag.into())
    }

    fn byte(&mut self, byte: u8) -> &mut Self {
        self.bytes.push(byte);
        self
    }
}
