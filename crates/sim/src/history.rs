//! History is checkpoints plus inputs. Seeking restores a checkpoint and plays on from it.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use glassmq_core::Millis;

use crate::world::World;
use crate::{Entry, Sim};

/// The fewest ticks between checkpoints. A world whose clone copies more entries than this waits a tick for each, so
/// the cost of copying stays a small, fixed share of the cost of playing.
const TICKS_BETWEEN: u64 = 4096;
/// The core shares the store's rows, and a queue's backlog past about its first `UNSHARED`, in chunks.
const UNSHARED: usize = 1200;
const SHARED_TOGETHER: usize = 128;
/// Of a subscription's backlog it copies only numbers, and this many of those cost as much as an entry.
const NUMBERS_TOGETHER: usize = 8;
/// The oldest checkpoints are dropped beyond this many, or once they have copied this many entries in all.
const CHECKPOINTS_KEPT: usize = 128;
const WEIGHT_KEPT: u64 = 400_000;
/// Checkpoints keep consumed messages alive, so large ones shorten history too.
const BYTES_KEPT: u64 = 128 << 20;

/// The part of history that can be visited.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    pub start: Millis,
    pub end: Millis,
    /// The same stretch as [`Sim::tick`] counts it. Many hops share an instant, and this tells them apart.
    pub ticks: RangeInclusive<u64>,
    /// The history limit has cut off what came before `start`.
    pub truncated: bool,
    /// The picture is of the past. Playing on repeats what happened; acting forks.
    pub in_past: bool,
    /// Crashes, cut connections and brokers going down. Go to one with [`Sim::seek_tick`].
    pub marks: Vec<Entry>,
}

#[derive(Default)]
pub(crate) struct Checkpoints {
    /// Oldest first, each with its weight.
    worlds: VecDeque<(World, u64)>,
    /// A little before the latest long seek, so that stepping further back from there is quick.
    nearby: Option<World>,
    /// The tick at which the next is due.
    due: u64,
    /// Freeing a large checkpoint takes as long as making one, so the two are kept out of the same frame.
    pruning_due: Option<u64>,
    /// Those that a fork has dropped. They are freed one by one as the scene plays on, to spare the fork's frame.
    forgotten: VecDeque<(World, u64)>,
    truncated: bool,
}

impl Checkpoints {
    pub fn keep_if_due(&mut self, world: &World) {
        let sent_since = |earlier: &(World, u64)| world.journal.bytes_sent - earlier.0.journal.bytes_sent;
        if world.ticks >= self.due || self.worlds.back().is_none_or(|last| sent_since(last) >= BYTES_KEPT / 4) {
            self.worlds.push_back((world.clone(), weight(world)));
            self.schedule();
            self.forgotten.pop_back();
            self.pruning_due.get_or_insert(world.ticks + TICKS_BETWEEN / 2);
        }
        if world.ticks.is_multiple_of(TICKS_BETWEEN / 16) {
            self.forgotten.pop_back();
        }
        if self.pruning_due.take_if(|due| world.ticks >= *due).is_some() {
            let too_heavy = |worlds: &VecDeque<(World, u64)>| {
                worlds.iter().map(|(_, it)| it).sum::<u64>() > WEIGHT_KEPT || sent_since(&worlds[0]) > BYTES_KEPT
            };
            while self.worlds.len() > CHECKPOINTS_KEPT || (self.worlds.len() > 2 && too_heavy(&self.worlds)) {
                self.worlds.pop_front();
                (self.truncated, self.nearby) = (true, None);
            }
        }
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.forgotten = self.worlds.split_off(self.worlds.partition_point(|(world, _)| world.ticks <= tick));
        self.nearby = None;
        self.schedule();
    }

    fn schedule(&mut self) {
        self.due = self.worlds.back().map_or(0, |(world, weight)| world.ticks + TICKS_BETWEEN.max(*weight));
    }

    fn first(&self) -> &World {
        &self.worlds[0].0
    }
}

/// How many entries a clone copies. The messages themselves are shared.
fn weight(world: &World) -> u64 {
    let snapshot = world.engine.snapshot(0);
    let copied = |waiting: usize, together: usize| waiting.min(UNSHARED) + waiting / together;
    let queued: usize =
        snapshot.destinations.iter().map(|it| copied(it.waiting.len, SHARED_TOGETHER) + it.dispatched.len).sum();
    let published: usize =
        snapshot.subscriptions.iter().map(|it| copied(it.waiting.len, NUMBERS_TOGETHER) + it.dispatched.len).sum();
    let uncommitted: usize = snapshot.transactions.iter().map(|it| it.sends.len).sum();
    (queued + published + uncommitted + snapshot.scheduled.len + world.engine.rows().len() / SHARED_TOGETHER) as u64
}

/// Moving about in history. None of it writes to the store.
impl Sim {
    pub fn timeline(&self) -> Timeline {
        let (first, head) = (self.checkpoints.first(), self.head());
        Timeline {
            start: first.now(),
            end: head.now(),
            ticks: first.ticks..=head.ticks,
            truncated: self.checkpoints.truncated,
            in_past: self.is_in_past(),
            marks: head.journal.faults.iter().filter(|entry| entry.tick >= first.ticks).cloned().collect(),
        }
    }

    pub fn is_in_past(&self) -> bool {
        self.future.is_some()
    }

    /// The first entry of the hop that the picture shows.
    pub fn latest_hop(&self) -> Option<&Entry> {
        let mut entries = self.world.journal.log.iter().rev().filter(|entry| entry.is_visible());
        let last = entries.next()?;
        entries.take_while(|entry| entry.tick == last.tick).last().or(Some(last))
    }

    /// Where the picture is in history, as [`Entry::tick`] counts.
    pub fn tick(&self) -> u64 {
        self.world.ticks
    }

    /// Goes to a time on the timeline, with everything done that happened then.
    pub fn seek(&mut self, time: Millis) {
        if time >= self.head().now() {
            return self.seek_end();
        }
        let time = time.max(self.checkpoints.first().now());
        self.rewind(&|world| world.now() <= time);
        self.run_until(time, u64::MAX);
    }

    /// Goes to the moment just after an entry of the log.
    pub fn seek_tick(&mut self, tick: u64) {
        let tick = tick.clamp(self.checkpoints.first().ticks, self.head().ticks);
        self.rewind(&|world| world.ticks <= tick);
        if tick - self.world.ticks > 2 * TICKS_BETWEEN {
            self.replay_to(tick - TICKS_BETWEEN);
            self.checkpoints.nearby = Some(self.world.clone());
        }
        self.replay_to(tick);
    }

    /// Returns to the present.
    pub fn seek_end(&mut self) {
        if let Some(head) = self.future.take() {
            self.world = head;
        }
    }

    /// Undoes one hop. False if there is none left to undo.
    pub fn step_back(&mut self) -> bool {
        let (from, first) = (self.world.ticks, self.checkpoints.first().ticks);
        let mut hops = self.world.journal.log.iter().rev().filter(|entry| entry.is_visible()).map(|entry| entry.tick);
        let latest = hops.next();
        let previous = hops.find(|tick| Some(*tick) != latest).unwrap_or(first);
        drop(hops);
        self.seek_tick(previous);
        self.world.ticks < from
    }

    /// Makes the next hop, however much idle time lies before it. `None` if nothing more happens by itself.
    pub fn next_event(&mut self) -> Option<Entry> {
        loop {
            let entry = self.step();
            if entry.is_some() || !self.skip_idle_time() {
                return entry;
            }
        }
    }

    fn replay_to(&mut self, tick: u64) {
        while self.world.ticks < tick && (self.play_tick() || self.skip_idle_time()) {}
    }

    fn skip_idle_time(&mut self) -> bool {
        self.world.next_due(&self.inputs).map(|due| self.move_clock(due)).is_some()
    }

    /// Makes the world the latest at hand that is not beyond the goal.
    fn rewind(&mut self, reachable: &dyn Fn(&World) -> bool) {
        let at_hand = self.checkpoints.worlds.iter().map(|(world, _)| world).chain(&self.checkpoints.nearby);
        let nearest = at_hand.filter(|world| reachable(world)).max_by_key(|world| world.ticks);
        let nearest = nearest.unwrap_or(self.checkpoints.first());
        if !reachable(&self.world) || self.world.ticks < nearest.ticks {
            let left = std::mem::replace(&mut self.world, nearest.clone());
            self.future.get_or_insert(left);
            self.catch_up();
        }
    }
}
