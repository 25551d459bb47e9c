//! The accounts that queues and topics keep alike, and the work they leave for the broker to finish.

use std::collections::VecDeque;

use super::Held;
use crate::collections::{Audit, SortedMap};
use crate::view::Stats;
use crate::world::{BrokerTimer, Timer, World};
use crate::*;

#[derive(Clone, Default)]
pub(super) struct Books {
    pub accounts: SortedMap<Destination, Account>,
    pub memory_used: usize,
    pub freed_memory: bool,
    /// How many places hold each topic message, by its sequence. However many, it takes up memory once.
    holders: SortedMap<u64, u32>,
    /// A queue is here once for each round of dispatch that it has been woken for.
    pub awake: VecDeque<Destination>,
    /// Every queue that has consumers and work is among these, so a consumer of thousands need not ask each.
    pub busy: SortedMap<Destination, ()>,
    /// Messages that their destination has let go of, bound for a dead letter queue.
    pub dying: VecDeque<(Envelope, DeathCause)>,
}

#[derive(Clone, Default)]
pub(super) struct Account {
    pub policy: Policy,
    /// The pattern of the entry that gave the policy.
    pub policy_entry: Option<Destination>,
    /// All but the number of consumers, which is counted when asked.
    pub stats: Stats,
    pub memory_used: usize,
    /// The persistent messages that it has taken, so that one sent again after a failover is taken once.
    pub audit: Audit,
    pub created: Millis,
    pub sweep_pending: bool,
}

impl Books {
    pub fn hold(&mut self, held: &Held) {
        if !held.destination().is_queue() {
            let holders = self.holders.get_or_default(held.sequence);
            *holders += 1;
            if *holders > 1 {
                return;
            }
        }
        let size = held.message().size();
        self.memory_used += size;
        self.accounts[held.destination()].memory_used += size;
    }

    pub fn release(&mut self, held: &Held) {
        if !held.destination().is_queue() {
            let holders = &mut self.holders[&held.sequence];
            *holders -= 1;
            if *holders > 0 {
                return;
            }
            self.holders.remove(&held.sequence);
        }
        let size = held.message().size();
        self.memory_used -= size;
        self.freed_memory = true;
        if let Some(account) = self.accounts.get_mut(held.destination()) {
            // The destination may have been deleted and made anew since.
            account.memory_used = account.memory_used.saturating_sub(size);
        }
    }

    pub fn count_dequeue(&mut self, destination: &Destination) {
        if let Some(account) = self.accounts.get_mut(destination) {
            account.stats.dequeued += 1;
        }
    }

    /// ActiveMQ sweeps each destination at a fixed rate. We only set the timer when a sweep would find work.
    pub fn request_sweep(&mut self, world: &mut World, destination: &Destination) {
        let account = &mut self.accounts[destination];
        if account.policy.expire_period > 0 && !std::mem::replace(&mut account.sweep_pending, true) {
            let due = world.next_tick(account.created, account.policy.expire_period);
            world.set_timer(due, Timer::Broker(BrokerTimer::ExpirySweep(destination.clone())));
        }
    }
}
