//! Queue browsers. They see the page, whoever has its messages, and make the queue page in the rest.

use std::cmp::Reverse;

use super::Queue;
use crate::broker::Subscriptions;
use crate::broker::books::Books;
use crate::broker::subscription::{Kind, Subscription, SubscriptionId};
use crate::world::World;
use crate::*;

#[derive(Clone)]
pub struct Browse {
    id: SubscriptionId,
    /// It has been offered every key of the page below this.
    next_key: u64,
    /// How many more messages it may list.
    allowance: usize,
}

impl Queue {
    /// `maxBrowsePageSize`, which ActiveMQ applies to a browser only where the queue has a policy entry.
    const BROWSE_LIMIT: usize = 400;

    pub fn add_browser(&mut self, books: &mut Books, id: SubscriptionId) {
        let limited = books.accounts[&self.name].policy_entry.is_some();
        self.browses.push(Browse { id, next_key: 0, allowance: if limited { Self::BROWSE_LIMIT } else { usize::MAX } });
        self.sort_rotation();
        self.wake(books);
    }

    pub fn remove_browser(&mut self, books: &mut Books, id: SubscriptionId) {
        self.browses.retain(|browse| browse.id != id);
        self.wake(books);
    }

    /// A browse ends with the first round that shows it nothing, even if the next page would.
    pub(super) fn continue_browses(&mut self, world: &mut World, books: &mut Books, subscriptions: &mut Subscriptions) {
        for mut browse in std::mem::take(&mut self.browses) {
            let browser = &mut subscriptions[&browse.id];
            if self.show_page(world, books, browser, &mut browse) && browse.allowance > 0 {
                self.browses.push(browse);
                self.wake(books);
            } else {
                browser.finish_browsing_one(world);
            }
        }
    }

    fn show_page(
        &mut self,
        world: &mut World,
        books: &mut Books,
        browser: &mut Subscription,
        browse: &mut Browse,
    ) -> bool {
        let unseen = self.page.iter_from(&browse.next_key);
        let wanted = unseen.filter(|(_, entry)| !entry.acked && browser.mismatch(&entry.held.envelope).is_none());
        let mut keys: Vec<u64> = wanted.map(|(key, _)| *key).collect();
        if self.policy.prioritized {
            keys.sort_by_key(|key| Reverse(self.page[key].held.message().priority));
        }
        keys.truncate(browse.allowance);
        browse.allowance -= keys.len();
        browse.next_key = world.serial();
        for &key in &keys {
            // The browser is sent an expired message all the same, and its client drops it.
            self.send_out(world, browser, key, DispatchReason::Subscribed);
            if self.page[&key].held.message().is_expired(world.now) {
                self.expire_paged(world, books, key);
            }
        }
        !keys.is_empty()
    }
}

impl Subscription {
    pub fn finish_browsing_one(&mut self, world: &mut World) {
        if let Kind::Browser(unfinished) = &mut self.kind {
            *unfinished -= 1;
            if *unfinished == 0 {
                self.dispatch_nothing(world);
            }
        }
    }
}
