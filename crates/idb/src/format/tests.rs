use std::collections::BTreeMap;
use std::rc::Rc;

use fastrand::Rng;
use glassmq_core::{
    Batch, Change, Destination, DurableName, Envelope, JobRow, Message, Row, RowId, Rows, SubscriptionRow, Value,
};

use super::packer::RECORD_BYTES;
use super::{Edits, Packer, checksum, decode, encode};
use crate::samples::{acks, batch, random_batch, random_row, rows_after, sends, text_message, text_row};

/// A packer over a pretend object store.
#[derive(Default)]
struct Disk {
    packer: Packer,
    records: BTreeMap<u64, Vec<u8>>,
}

impl Disk {
    /// Returns how many bytes it wrote.
    fn write(&mut self, batch: &Batch) -> usize {
        self.packer.queue(&batch.changes);
        let Edits { clear, records, grows_to } = self.packer.take_edits();
        if clear {
            self.records.clear();
        }
        let written = records.iter().flat_map(|(_, bytes)| bytes).map(Vec::len).sum();
        for (key, bytes) in records {
            match bytes {
                Some(bytes) => drop(self.records.insert(key, bytes)),
                None => assert!(self.records.remove(&key).is_some(), "deleted a record that was not there"),
            }
        }
        assert!(grows_to.is_none_or(|bytes| bytes == self.bytes()));
        written
    }

    fn load(&self) -> Option<(Packer, Rows)> {
        let (mut packer, mut rows) = (Packer::default(), Rows::new());
        self.records.iter().try_for_each(|(key, bytes)| packer.load(*key, bytes, &mut rows))?;
        Some((packer, rows))
    }

    fn bytes(&self) -> usize {
        self.records.values().map(Vec::len).sum()
    }
}

fn random_record(rng: &mut Rng) -> (Vec<(RowId, Row)>, Vec<u8>) {
    let rows = BTreeMap::from_iter((0..rng.usize(1..6)).map(|_| (RowId(rng.u64(..)), random_row(rng))));
    let rows = Vec::from_iter(rows);
    let bytes = encode::record(&rows, usize::MAX).0;
    (rows, bytes)
}

#[test]
fn every_kind_of_row_comes_back_the_same() {
    for seed in 0..2000 {
        let (rows, bytes) = random_record(&mut Rng::with_seed(seed));
        assert_eq!(decode::record(&bytes), Some(rows), "seed {seed}");
    }
}

#[test]
fn the_ends_of_number_ranges_come_back_the_same() {
    let mut message = text_message(u64::MAX, "");
    let values = [Value::Long(i64::MIN), Value::Long(i64::MAX), Value::Double(f64::NAN), Value::Float(-0.0)];
    for (name, value) in ["a", "b", "c", "d"].into_iter().zip(values) {
        message.content.properties.set(name, value);
    }
    let rows = vec![(RowId(u64::MAX), Row::Message(Envelope::new(Rc::new(message))))];
    // As text, since NaN is not equal to itself and -0 is equal to 0.
    assert_eq!(format!("{:?}", decode::record(&encode::record(&rows, 0).0).unwrap()), format!("{rows:?}"));
}

#[test]
fn a_changed_byte_or_a_lost_end_is_noticed() {
    for seed in 0..2000 {
        let mut rng = Rng::with_seed(seed);
        let (_, mut bytes) = random_record(&mut rng);
        let place = rng.usize(..bytes.len());
        assert_eq!(decode::record(&bytes[..place]), None, "seed {seed}");
        bytes[place] ^= rng.u8(1..);
        assert_eq!(decode::record(&bytes), None, "seed {seed}");
    }
}

#[test]
fn nonsense_under_a_right_checksum_is_refused_or_is_rows_that_can_be_stored() {
    let mut refused = 0;
    for seed in 0..10_000 {
        let mut rng = Rng::with_seed(seed);
        let (_, mut bytes) = random_record(&mut rng);
        bytes.truncate(bytes.len() - 4);
        let start = rng.usize(1..=bytes.len());
        let end = rng.usize(start..=bytes.len().min(start + 3));
        let noise: Vec<u8> = (0..rng.usize(..12)).map(|_| if rng.bool() { 0xff } else { rng.u8(..) }).collect();
        bytes.splice(start..end, noise);
        bytes.extend(checksum(&bytes));
        match decode::record(&bytes) {
            Some(rows) => assert_eq!(encode::record(&rows, usize::MAX).1, rows.len(), "seed {seed}"),
            None => refused += 1,
        }
    }
    assert!(refused > 5000);
}

#[test]
fn records_always_hold_what_a_map_would() {
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let (mut disk, mut model) = (Disk::default(), Rows::new());
        for _ in 0..30 {
            if rng.u8(..15) == 0 {
                disk.packer.queue(&random_batch(&mut rng).changes);
                model = rows_after(&random_batch(&mut rng));
                disk.packer.queue_replacement(&model);
            }
            let batch = random_batch(&mut rng);
            batch.apply_to(&mut model);
            disk.write(&batch);

            let (reopened, rows) = disk.load().unwrap();
            assert!(rows == model, "seed {seed}");
            for bytes in disk.records.values().filter(|bytes| bytes.len() > RECORD_BYTES) {
                assert_eq!(decode::record(bytes).unwrap().len(), 1, "seed {seed}");
            }
            if rng.u8(..4) == 0 {
                disk.packer = reopened;
            }
        }
    }
}

#[test]
fn a_record_under_the_wrong_key_is_damage() {
    for (key, wrong_key) in [(10, 11), (100, 20)] {
        let mut disk = Disk::default();
        disk.write(&sends(10..90));
        disk.write(&sends(100..110));
        let bytes = disk.records.remove(&key).unwrap();
        disk.records.insert(wrong_key, bytes);
        assert!(disk.load().is_none());
    }
}

#[test]
fn a_row_put_and_deleted_before_a_write_costs_nothing() {
    let mut disk = Disk::default();
    disk.write(&sends(1..3));
    disk.packer.queue(&sends(3..9).changes);
    disk.packer.queue(&acks(3..9).changes);
    assert_eq!(disk.packer.take_edits(), Edits::default());
}

#[test]
fn only_more_rows_count_as_growth() {
    let mut packer = Packer::default();
    for (sent, acked, grows) in
        [(1..300, 0..0, true), (1..300, 0..0, false), (300..302, 1..3, false), (302..303, 1..3, true)]
    {
        packer.queue(&sends(sent).changes);
        packer.queue(&acks(acked).changes);
        assert_eq!(packer.take_edits().grows_to.is_some(), grows);
    }
}

#[test]
fn one_ack_or_send_rewrites_one_record_at_most() {
    let mut disk = Disk::default();
    disk.write(&sends(1..10_001));
    assert!(disk.records.len() < 100);
    for id in [1, 5000, 10_000] {
        assert!(disk.write(&acks(id..id + 1)) <= RECORD_BYTES);
    }
    for id in 10_001..10_301 {
        assert!(disk.write(&sends(id..id + 1)) <= RECORD_BYTES / 3);
    }
    assert!(disk.records.len() < 100, "lone sends share records too");
}

#[test]
fn a_big_message_is_not_rewritten_for_its_neighbours() {
    let mut disk = Disk::default();
    disk.packer.queue(&sends(1..6).changes);
    disk.write(&batch([Change::Put(RowId(3), text_row(3, &"x".repeat(100_000)))]));
    for change in [acks(2..3), acks(4..6), sends(6..7)] {
        assert!(disk.write(&change) < 1000);
    }
}

#[test]
fn the_store_does_not_grow_under_steady_traffic_and_ends_empty() {
    let mut disk = Disk::default();
    disk.write(&sends(0..500));
    let start = disk.bytes();
    for first in (0..3500).step_by(7) {
        disk.write(&sends(first + 500..first + 507));
        disk.write(&acks(first..first + 7));
        assert!(disk.bytes() < start + start / 20 && disk.records.len() < 20);
    }
    disk.write(&acks(3500..4000));
    assert!(disk.records.is_empty());
}

/// Spelled out from the tables in docs/storage.md. Every later release must read these bytes.
#[test]
fn format_1_still_opens() {
    let parts: [&[u8]; 9] = [
        b"\x01",
        b"\x05\x00", // Row 5 is a message.
        b"\x07\x01\x01\x02hi\x01\x01n\x04\x03\x00\x00\x00\x00\x00\x01\x06orders\x00\x01\x04\xac\x02\x00",
        b"\x02\x00",
        b"\x01\x03\x00",                                                  // Row 6 is the same queue.
        b"\x02\x01\x01c\x01s\x02\x04news\x00\x01\x03n>1\x01\x05\x01\x04", // Row 8 is a subscription.
        b"\x01\x02",                                                      // Row 9 is a job.
        b"\x07\x01\x01\x02hi\x01\x01n\x04\x03\x00\x00\x00\x00\x00\x01\x06orders\x00\x01\x04\xac\x02\x00",
        b"\x0a\x14\x01",
    ];
    let mut bytes = parts.concat();
    bytes.extend(adler2::adler32_slice(&bytes).to_le_bytes());

    let mut message = Message { timestamp: 300, ..text_message(7, "hi") };
    message.content.properties.set("n", Value::Int(-2));
    let (message, news) = (Rc::new(message), Destination::topic("news").unwrap());
    let subscription = SubscriptionRow {
        durable: DurableName { client_id: "c".into(), name: "s".into() },
        container: news.clone(),
        subscribed: news,
        selector: Some("n>1".into()),
        last_acked: vec![RowId(5)],
        skipped: vec![RowId(4)],
    };
    let rows = vec![
        (RowId(5), Row::Message(Envelope { redeliveries: 2, ..Envelope::new(message.clone()) })),
        (RowId(6), Row::Queue(message.destination.clone())),
        (RowId(8), Row::Subscription(Rc::new(subscription))),
        (RowId(9), Row::Job(Rc::new(JobRow { message, due: 10, period: 20, repeats: -1 }))),
    ];
    assert_eq!(decode::record(&bytes), Some(rows));
}
