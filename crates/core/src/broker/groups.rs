//! Which consumer of a queue owns each message group.

use std::rc::Rc;

use super::subscription::SubscriptionId;
use crate::Draft;
use crate::collections::SortedMap;

#[derive(Clone, Default)]
pub(super) struct Groups {
    /// Each with its owner and when it was last used.
    owners: SortedMap<Rc<str>, (SubscriptionId, u64)>,
    /// How many groups each consumer has been given and has not seen end.
    loads: SortedMap<SubscriptionId, usize>,
    uses: u64,
}

impl Groups {
    /// ActiveMQ remembers this many, and forgets the one unused for longest.
    const CAPACITY: usize = 1024;

    /// The consumer that the message is bound to. A sequence number of 1 opens its group anew.
    pub fn owner(&self, content: &Draft) -> Option<SubscriptionId> {
        let group = content.group_id.as_ref().filter(|_| content.group_sequence != 1)?;
        self.owners.get(group).map(|(owner, _)| *owner)
    }

    /// Notes that the consumer gets the message, and tells whether that gave it a new group.
    pub fn give(&mut self, content: &Draft, consumer: SubscriptionId) -> bool {
        let Some(group) = &content.group_id else { return false };
        let is_new = self.owner(content).is_none();
        self.uses += 1;
        self.owners.insert(group.clone(), (consumer, self.uses));
        if is_new {
            *self.loads.get_or_default(consumer) += 1;
        } else if content.group_sequence < 0 {
            self.end(group);
        }
        if self.owners.len() > Self::CAPACITY
            && let Some((stalest, _)) = self.owners.iter().min_by_key(|(_, (_, used))| *used)
        {
            self.end(&stalest.clone());
        }
        is_new
    }

    pub fn load(&self, consumer: SubscriptionId) -> usize {
        self.loads.get(&consumer).copied().unwrap_or(0)
    }

    pub fn remove_consumer(&mut self, consumer: SubscriptionId) {
        self.owners.retain(|_, (owner, _)| *owner != consumer);
        self.loads.remove(&consumer);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Rc<str>, SubscriptionId)> {
        self.owners.iter().map(|(group, (owner, _))| (group, *owner))
    }

    fn end(&mut self, group: &Rc<str>) {
        if let Some((owner, _)) = self.owners.remove(group) {
            self.loads[&owner] -= 1;
        }
    }
}
