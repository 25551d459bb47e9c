//! Sets of messages, such as those that have been done, in little and bounded memory.

use std::collections::BTreeMap;
use std::rc::Rc;

use glassmq_core::{DurableName, Envelope, MessageId};

const WORDS: usize = 64;
const BLOCK: u64 = 64 * WORDS as u64;
/// With 20 busy lanes, this covers the latest 200,000 messages.
const BLOCKS_KEPT: usize = 1024;

/// A queue or a subscription: a line in which each message should be done once. It is a hash of the name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lane(pub u64);

impl Lane {
    /// The subscription's lane if there is one, or else that of the message's destination.
    pub fn of(envelope: &Envelope, subscription: Option<Self>) -> Self {
        let destination = &envelope.message.destination;
        subscription.unwrap_or_else(|| Self::hash(destination.kind() as u8, &[destination.name().as_bytes()]))
    }

    pub fn of_durable(durable: &DurableName) -> Self {
        Self::hash(b'd', &[durable.client_id.as_bytes(), durable.name.as_bytes()])
    }

    pub fn of_client(key: u32) -> Self {
        Self::hash(b'c', &[&key.to_le_bytes()])
    }

    /// FNV-1a, which unlike the standard hasher is the same on every platform.
    fn hash(kind: u8, parts: &[&[u8]]) -> Self {
        let bytes = parts.iter().flat_map(|part| part.iter().copied().chain([kind, 0xff]));
        Self(bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
    }
}

/// A bit for each message and lane, in blocks that clones share.
#[derive(Clone, Default)]
pub(crate) struct Ledger(BTreeMap<(u64, Lane), Rc<[u64; WORDS]>>);

impl Ledger {
    pub fn contains(&self, lane: Lane, message: MessageId) -> bool {
        let (block, word, bit) = locate(message);
        self.0.get(&(block, lane)).is_some_and(|words| words[word] & bit != 0)
    }

    /// Gives what it was before.
    pub fn set(&mut self, lane: Lane, message: MessageId, member: bool) -> bool {
        let (block, word, bit) = locate(message);
        if self.0.len() >= BLOCKS_KEPT && !self.0.contains_key(&(block, lane)) {
            self.0.pop_first();
        }
        let word = &mut Rc::make_mut(self.0.entry((block, lane)).or_insert_with(|| Rc::new([0; WORDS])))[word];
        let before = *word & bit != 0;
        *word = if member { *word | bit } else { *word & !bit };
        before
    }
}

fn locate(MessageId(number): MessageId) -> (u64, usize, u64) {
    (number / BLOCK, (number % BLOCK / 64) as usize, 1 << (number % 64))
}
