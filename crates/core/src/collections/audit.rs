use super::SortedMap;
use crate::MessageId;

/// Remembers recent message numbers to spot one that comes twice, as ActiveMQ's `ActiveMQMessageAudit` does.
#[derive(Clone, Default)]
pub(crate) struct Audit {
    words: SortedMap<u64, u64>,
}

impl Audit {
    /// Each word covers 64 numbers, so at least this many messages are remembered.
    const DEPTH: usize = 2048;

    /// Notes the message, and tells whether it had been noted before.
    pub fn is_repeat(&mut self, id: MessageId) -> bool {
        if self.words.len() > Self::DEPTH {
            self.words.pop_first();
        }
        let (word, bit) = (self.words.get_or_default(id.0 / 64), 1 << (id.0 % 64));
        let seen = *word & bit != 0;
        *word |= bit;
        seen
    }

    pub fn forget(&mut self, id: MessageId) {
        if let Some(word) = self.words.get_mut(&(id.0 / 64)) {
            *word &= !(1 << (id.0 % 64));
        }
    }
}
