//! Each record holds the rows from its key up to the next record's key. Changing a row rewrites its record, so a
//! deleted row leaves no trace and there is nothing to compact.

use std::collections::BTreeMap;
use std::mem::take;

use glassmq_core::{Change, Row, RowId, Rows};

use super::{decode, encode};

/// The most that one ack rewrites. A larger row has a record to itself.
pub const RECORD_BYTES: usize = 16 * 1024;
/// Later rows join a record only while it is smaller than this, so that a lone send rewrites little.
const OPEN_BELOW_BYTES: usize = 4 * 1024;

/// Knows what is in every stored record, and turns changes of rows into changes of records.
#[derive(Default)]
pub struct Packer {
    records: BTreeMap<u64, Record>,
    /// The last change of each row; `None` deletes it.
    queued: BTreeMap<RowId, Option<Row>>,
    clear_queued: bool,
    row_count: usize,
    stored_bytes: usize,
}

#[derive(Default)]
struct Record {
    /// By rising id. Their messages are shared with the engine.
    rows: Vec<(RowId, Row)>,
    stored_bytes: usize,
}

#[derive(Debug, Default, PartialEq)]
pub struct Edits {
    /// First delete every record.
    pub clear: bool,
    /// New bytes by key; `None` deletes the record.
    pub records: Vec<(u64, Option<Vec<u8>>)>,
    /// The bytes in all records afterwards, if there are more rows than before.
    pub grows_to: Option<usize>,
}

impl Packer {
    /// Takes in the stored records by rising key, and adds their rows to `rows`. `None` if this one is damaged.
    pub fn load(&mut self, key: u64, bytes: &[u8], rows: &mut Rows) -> Option<()> {
        let record = Record { rows: decode::record(bytes)?, stored_bytes: bytes.len() };
        let overlaps = rows.last_id().is_some_and(|last| last.0 >= key);
        if overlaps || record.rows.first()?.0.0 < key {
            return None;
        }
        rows.extend(record.rows.iter().cloned());
        self.row_count += record.rows.len();
        self.keep(key, record);
        Some(())
    }

    pub fn queue(&mut self, changes: &[Change]) {
        for change in changes {
            match change {
                Change::Put(id, row) => self.queued.insert(*id, Some(row.clone())),
                Change::Delete(id) => self.queued.insert(*id, None),
            };
        }
    }

    pub fn queue_replacement(&mut self, rows: &Rows) {
        *self = Self { clear_queued: true, ..Self::default() };
        for (id, row) in rows.iter() {
            self.queued.insert(*id, Some(row.clone()));
        }
    }

    /// What to store for all that is queued. From here on the packer takes it as stored.
    pub fn take_edits(&mut self) -> Edits {
        let rows_before = self.row_count;
        // Changes come by rising id, so those of one record are adjacent.
        let mut touched: Vec<u64> =
            take(&mut self.queued).into_iter().filter_map(|(id, row)| self.apply(id, row)).collect();
        touched.dedup();
        let mut edits = Edits { clear: take(&mut self.clear_queued), ..Edits::default() };
        for key in touched {
            self.repack(key, &mut edits);
        }
        edits.grows_to = (self.row_count > rows_before).then_some(self.stored_bytes);
        edits
    }

    /// The key of the record that changed, if any did.
    fn apply(&mut self, id: RowId, row: Option<Row>) -> Option<u64> {
        if let Some((&key, Record { rows, stored_bytes })) = self.records.range_mut(..=id.0).next_back() {
            let position = rows.binary_search_by_key(&id, |(id, _)| *id);
            let closed = *stored_bytes >= OPEN_BELOW_BYTES && !rows.is_empty() && position == Err(rows.len());
            if !closed {
                self.row_count = self.row_count + usize::from(row.is_some()) - usize::from(position.is_ok());
                match (position, row) {
                    (Ok(index), Some(row)) => rows[index].1 = row,
                    (Ok(index), None) => drop(rows.remove(index)),
                    (Err(index), Some(row)) => rows.insert(index, (id, row)),
                    (Err(_), None) => return None,
                }
                return Some(key);
            }
        }
        self.records.insert(id.0, Record { rows: vec![(id, row?)], stored_bytes: 0 });
        self.row_count += 1;
        Some(id.0)
    }

    /// Encodes a changed record, as none, one or several.
    fn repack(&mut self, mut key: u64, edits: &mut Edits) {
        let old = self.records.remove(&key).unwrap_or_default();
        self.stored_bytes -= old.stored_bytes;
        let mut rest = old.rows.into_iter();
        if rest.len() == 0 {
            edits.records.push((key, None));
        }
        while rest.len() > 0 {
            let (bytes, count) = encode::record(rest.as_slice(), RECORD_BYTES);
            self.keep(key, Record { rows: rest.by_ref().take(count).collect(), stored_bytes: bytes.len() });
            edits.records.push((key, Some(bytes)));
            key = rest.as_slice().first().map_or(key, |(id, _)| id.0);
        }
    }

    fn keep(&mut self, key: u64, record: Record) {
        self.stored_bytes += record.stored_bytes;
        self.records.insert(key, record);
    }
}
