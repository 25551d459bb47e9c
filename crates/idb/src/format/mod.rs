//! Rows as bytes, and which rows share a record. Nothing here knows of the browser.
//!
//! The tags and the order of fields are the stored format. To change them, raise [`VERSION`] and keep reading the old.

mod decode;
mod encode;
mod packer;
#[cfg(test)]
mod tests;

use glassmq_core::DestinationKind;

pub use packer::{Edits, Packer};

/// The first byte of each record, and the version of the IndexedDB database.
pub const VERSION: u8 = 1;

mod row_tag {
    pub const MESSAGE: u8 = 0;
    pub const SUBSCRIPTION: u8 = 1;
    pub const JOB: u8 = 2;
    pub const QUEUE: u8 = 3;
}

mod body_tag {
    pub const EMPTY: u8 = 0;
    pub const TEXT: u8 = 1;
    pub const BYTES: u8 = 2;
    pub const MAP: u8 = 3;
}

mod value_tag {
    pub const NULL: u8 = 0;
    pub const BOOLEAN: u8 = 1;
    pub const BYTE: u8 = 2;
    pub const SHORT: u8 = 3;
    pub const INT: u8 = 4;
    pub const LONG: u8 = 5;
    pub const FLOAT: u8 = 6;
    pub const DOUBLE: u8 = 7;
    pub const STRING: u8 = 8;
    pub const BYTES: u8 = 9;
}

/// In place of a kind and a name: the destination that the record last named.
const SAME_DESTINATION: u8 = 0;
const DESTINATION_TAGS: [(u8, DestinationKind); 4] = [
    (1, DestinationKind::Queue),
    (2, DestinationKind::Topic),
    (3, DestinationKind::TemporaryQueue),
    (4, DestinationKind::TemporaryTopic),
];

/// The last bytes of a record, for all that comes before them.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    adler2::adler32_slice(bytes).to_le_bytes()
}
