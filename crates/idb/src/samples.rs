//! Rows and batches for tests.

use std::ops::Range;
use std::rc::Rc;

use fastrand::Rng;
use glassmq_core::{
    Batch, Body, Change, Destination, DestinationKind, Draft, DurableName, Entries, Envelope, JobRow, Message,
    MessageId, Row, RowId, Rows, SubscriptionRow, Value,
};

pub fn text_message(id: u64, text: &str) -> Message {
    Message {
        id: MessageId(id),
        content: Draft::new(Body::text(text)),
        destination: Destination::queue("orders").unwrap(),
        original_destination: None,
        persistent: true,
        priority: 4,
        timestamp: 1_700_000_000_000,
        expiration: None,
        origin: None,
    }
}

pub fn text_row(id: u64, text: &str) -> Row {
    Row::Message(Envelope::new(Rc::new(text_message(id, text))))
}

pub fn batch(changes: impl IntoIterator<Item = Change>) -> Batch {
    Batch { number: 0, changes: changes.into_iter().collect() }
}

/// Messages of 100 bytes, each its own id.
pub fn sends(ids: Range<u64>) -> Batch {
    batch(ids.map(|id| Change::Put(RowId(id), text_row(id, &format!("{id:-^100}")))))
}

pub fn acks(ids: Range<u64>) -> Batch {
    batch(ids.map(|id| Change::Delete(RowId(id))))
}

pub fn rows_after(batch: &Batch) -> Rows {
    let mut rows = Rows::new();
    batch.apply_to(&mut rows);
    rows
}

/// Puts and deletes of single rows and of runs, over few enough ids that they meet.
pub fn random_batch(rng: &mut Rng) -> Batch {
    let mut changes = Vec::new();
    for _ in 0..rng.usize(0..6) {
        let id = rng.u64(0..1500);
        match rng.u8(0..20) {
            0..4 => changes.extend(sends(id..id + rng.u64(..400)).changes),
            4..7 => changes.extend(acks(id..id + rng.u64(..400)).changes),
            7 => changes.push(Change::Put(RowId(id), text_row(id, &"大".repeat(rng.usize(1000..30_000))))),
            8..14 => changes.push(Change::Delete(RowId(id))),
            _ => changes.push(Change::Put(RowId(id), random_row(rng))),
        }
    }
    batch(changes)
}

pub fn random_row(rng: &mut Rng) -> Row {
    match rng.u8(0..6) {
        0 => Row::Queue(destination(rng)),
        1 => Row::Job(Rc::new(JobRow {
            message: message(rng),
            due: number(rng),
            period: number(rng),
            repeats: rng.i32(..),
        })),
        2 => Row::Subscription(Rc::new(SubscriptionRow {
            durable: DurableName { client_id: text(rng), name: text(rng) },
            container: destination(rng),
            subscribed: destination(rng),
            selector: maybe(rng, text),
            last_acked: several(rng, |rng| RowId(number(rng))),
            skipped: several(rng, |rng| RowId(number(rng))),
        })),
        _ => Row::Message(Envelope { message: message(rng), redeliveries: rng.u32(..), first_of_group: rng.bool() }),
    }
}

fn message(rng: &mut Rng) -> Rc<Message> {
    let body = match rng.u8(0..4) {
        0 => Body::Empty,
        1 => Body::Text(maybe(rng, text)),
        2 => Body::Bytes(bytes(rng)),
        _ => Body::Map(Rc::new(entries(rng))),
    };
    Rc::new(Message {
        id: MessageId(number(rng)),
        content: Draft {
            body,
            properties: entries(rng),
            correlation_id: maybe(rng, text),
            jms_type: maybe(rng, text),
            reply_to: maybe(rng, destination),
            group_id: maybe(rng, text),
            group_sequence: rng.i32(..),
        },
        destination: destination(rng),
        original_destination: maybe(rng, destination),
        persistent: rng.bool(),
        priority: rng.u8(0..10),
        timestamp: number(rng),
        expiration: maybe(rng, number).and_then(std::num::NonZero::new),
        origin: None,
    })
}

fn entries(rng: &mut Rng) -> Entries {
    let mut entries = Entries::default();
    for (name, value) in several(rng, |rng| (text(rng), value(rng))) {
        entries.set(&name, value);
    }
    entries
}

fn value(rng: &mut Rng) -> Value {
    match rng.u8(0..10) {
        0 => Value::Null,
        1 => Value::Boolean(rng.bool()),
        2 => Value::Byte(rng.i8(..)),
        3 => Value::Short(rng.i16(..)),
        4 => Value::Int(rng.i32(..)),
        5 => Value::Long(number(rng) as i64),
        6 => Value::Float(rng.i32(..) as f32 / 7.0),
        7 => Value::Double(rng.i64(..) as f64 / 7.0),
        8 => Value::String(text(rng)),
        _ => Value::Bytes(bytes(rng)),
    }
}

fn destination(rng: &mut Rng) -> Destination {
    use DestinationKind::*;
    let kind = rng.choice([Queue, Topic, TemporaryQueue, TemporaryTopic]).unwrap();
    Destination::new(kind, rng.choice(["a", "订单 1", "price.>"]).unwrap()).unwrap()
}

/// Of any length in bits.
fn number(rng: &mut Rng) -> u64 {
    rng.u64(..) >> rng.u32(0..64)
}

fn text(rng: &mut Rng) -> Rc<str> {
    String::from_iter(several(rng, |rng| rng.char(..))).into()
}

fn bytes(rng: &mut Rng) -> Rc<[u8]> {
    several(rng, |rng| rng.u8(..)).into()
}

fn maybe<T>(rng: &mut Rng, make: fn(&mut Rng) -> T) -> Option<T> {
    rng.bool().then(|| make(rng))
}

fn several<T>(rng: &mut Rng, make: fn(&mut Rng) -> T) -> Vec<T> {
    (0..rng.usize(0..5)).map(|_| make(rng)).collect()
}
