//! Any bytes at all may arrive here. `None` means that they are not a record, and no length is trusted before the
//! bytes that it counts have been seen. Fields are read in the order in which they stand below.

use std::rc::Rc;

use glassmq_core::{
    Body, Destination, Draft, DurableName, Entries, Envelope, JobRow, Message, MessageId, Row, RowId, SubscriptionRow,
    Value,
};

use super::{DESTINATION_TAGS, SAME_DESTINATION, VERSION, body_tag, checksum, row_tag, value_tag};

/// The rows of a record, by rising id.
pub fn record(bytes: &[u8]) -> Option<Vec<(RowId, Row)>> {
    let (content, _) = bytes.split_last_chunk().filter(|(content, sum)| checksum(content) == **sum)?;
    let mut decoder = Decoder { rest: content.strip_prefix(&[VERSION])?, last_destination: None };
    let (mut rows, mut id) = (Vec::new(), 0u64);
    while !decoder.rest.is_empty() {
        id = id.checked_add(decoder.unsigned().filter(|&step| step > 0 || rows.is_empty())?)?;
        rows.push((RowId(id), decoder.row()?));
    }
    Some(rows)
}

struct Decoder<'a> {
    rest: &'a [u8],
    last_destination: Option<Destination>,
}

impl<'a> Decoder<'a> {
    fn row(&mut self) -> Option<Row> {
        Some(match self.byte()? {
            row_tag::MESSAGE => Row::Message(Envelope {
                message: self.message()?,
                redeliveries: self.unsigned()?.try_into().ok()?,
                first_of_group: self.flag()?,
            }),
            row_tag::SUBSCRIPTION => Row::Subscription(Rc::new(SubscriptionRow {
                durable: DurableName { client_id: self.text()?, name: self.text()? },
                container: self.destination()?,
                subscribed: self.destination()?,
                selector: self.optional(Self::text)?,
                last_acked: self.row_ids()?,
                skipped: self.row_ids()?,
            })),
            row_tag::JOB => Row::Job(Rc::new(JobRow {
                message: self.message()?,
                due: self.unsigned()?,
                period: self.unsigned()?,
                repeats: self.signed()?.try_into().ok()?,
            })),
            row_tag::QUEUE => Row::Queue(self.destination()?),
            _ => return None,
        })
    }

    fn row_ids(&mut self) -> Option<Vec<RowId>> {
        (0..self.unsigned()?).map(|_| self.unsigned().map(RowId)).collect()
    }

    fn message(&mut self) -> Option<Rc<Message>> {
        Some(Rc::new(Message {
            id: MessageId(self.unsigned()?),
            content: Draft {
                body: self.body()?,
                properties: self.entries()?,
                correlation_id: self.optional(Self::text)?,
                jms_type: self.optional(Self::text)?,
                reply_to: self.optional(Self::destination)?,
                group_id: self.optional(Self::text)?,
                group_sequence: self.signed()?.try_into().ok()?,
            },
            destination: self.destination()?,
            original_destination: self.optional(Self::destination)?,
            persistent: self.flag()?,
            priority: self.byte()?,
            timestamp: self.unsigned()?,
            expiration: self.optional(|decoder| decoder.unsigned()?.try_into().ok())?,
            origin: None,
        }))
    }

    fn body(&mut self) -> Option<Body> {
        Some(match self.byte()? {
            body_tag::EMPTY => Body::Empty,
            body_tag::TEXT => Body::Text(self.optional(Self::text)?),
            body_tag::BYTES => Body::Bytes(self.sized()?.into()),
            body_tag::MAP => Body::Map(Rc::new(self.entries()?)),
            _ => return None,
        })
    }

    fn entries(&mut self) -> Option<Entries> {
        let (mut entries, mut last_name) = (Entries::default(), None);
        for _ in 0..self.unsigned()? {
            // Names out of order would also make `set` quadratic.
            let name = self.str().filter(|&name| last_name.replace(name) < Some(name))?;
            entries.set(name, self.value()?);
        }
        Some(entries)
    }

    fn value(&mut self) -> Option<Value> {
        Some(match self.byte()? {
            value_tag::NULL => Value::Null,
            value_tag::BOOLEAN => Value::Boolean(self.flag()?),
            value_tag::BYTE => Value::Byte(self.signed()?.try_into().ok()?),
            value_tag::SHORT => Value::Short(self.signed()?.try_into().ok()?),
            value_tag::INT => Value::Int(self.signed()?.try_into().ok()?),
            value_tag::LONG => Value::Long(self.signed()?),
            value_tag::FLOAT => Value::Float(f32::from_bits(self.unsigned()?.try_into().ok()?)),
            value_tag::DOUBLE => Value::Double(f64::from_bits(self.unsigned()?)),
            value_tag::STRING => Value::String(self.text()?),
            value_tag::BYTES => Value::Bytes(self.sized()?.into()),
            _ => return None,
        })
    }

    fn destination(&mut self) -> Option<Destination> {
        let tag = self.byte()?;
        if tag != SAME_DESTINATION {
            let (_, kind) = DESTINATION_TAGS.iter().find(|(candidate, _)| *candidate == tag)?;
            self.last_destination = Some(Destination::new(*kind, self.str()?).ok()?);
        }
        self.last_destination.clone()
    }

    fn optional<T>(&mut self, read: fn(&mut Self) -> Option<T>) -> Option<Option<T>> {
        Some(if self.flag()? { Some(read(self)?) } else { None })
    }

    fn text(&mut self) -> Option<Rc<str>> {
        self.str().map(Rc::from)
    }

    fn str(&mut self) -> Option<&'a str> {
        str::from_utf8(self.sized()?).ok()
    }

    fn sized(&mut self) -> Option<&'a [u8]> {
        let length = usize::try_from(self.unsigned()?).ok()?;
        self.rest.split_off(..length)
    }

    fn signed(&mut self) -> Option<i64> {
        self.unsigned().map(|zigzag| (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
    }

    fn unsigned(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    fn flag(&mut self) -> Option<bool> {
        self.byte().filter(|&byte| byte <= 1).map(|byte| byte == 1)
    }

    fn byte(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }
}
