use std::rc::Rc;

use super::SortedMap;
use crate::MessageId;

/// Remembers recent message numbers to spot one that comes twice, as ActiveMQ's `ActiveMQMessageAudit` does.
#[derive(Clone, Default)]
pub(crate) struct Audit {
    /// The words below `boundary`. They seldom change, so clones share them.
    older: Rc<SortedMap<u64, u64>>,
    newer: SortedMap<u64, u64>,
    boundary: u64,
}

impl Audit {
    /// Each word covers 64 numbers, so at least this many messages are remembered.
    const DEPTH: usize = 2048;
    const NEWER: usize = 128;

    /// Notes the message, and tells whether it had been noted before.
    pub fn is_repeat(&mut self, id: MessageId) -> bool {
        if self.newer.len() > Self::NEWER || self.older.len() > Self::DEPTH {
            self.age();
        }
        let (word, bit) = (self.words(id).get_or_default(id.0 / 64), 1 << (id.0 % 64));
        let seen = *word & bit != 0;
        *word |= bit;
        seen
    }

    pub fn forget(&mut self, id: MessageId) {
        if let Some(word) = self.words(id).get_mut(&(id.0 / 64)) {
            *word &= !(1 << (id.0 % 64));
        }
    }

    fn words(&mut self, id: MessageId) -> &mut SortedMap<u64, u64> {
        if id.0 / 64 < self.boundary { Rc::make_mut(&mut self.older) } else { &mut self.newer }
    }

    #[cold]
    fn age(&mut self) {
        let older = Rc::make_mut(&mut self.older);
        while self.newer.len() > Self::NEWER / 8
            && let Some((key, word)) = self.newer.pop_first()
        {
            *older.get_or_default(key) = word;
            self.boundary = key + 1;
        }
        while older.len() > Self::DEPTH {
            older.pop_first();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remembers_the_latest_messages_however_far_apart_and_leaves_its_clones_alone() {
        let id = |number: u64| MessageId(number * 100);
        let mut audit = Audit::default();
        assert!((0..5000).all(|number| !audit.is_repeat(id(number))));
        let mut copy = audit.clone();
        copy.forget(id(4000));
        assert!((5000 - Audit::DEPTH as u64..5000).all(|number| audit.is_repeat(id(number))));
        assert!(!copy.is_repeat(id(4000)) && !audit.is_repeat(id(0)));
    }
}
