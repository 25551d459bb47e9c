//! The bounded record of what has happened.

use std::collections::VecDeque;

use glassmq_core::{Engine, Envelope, Millis};

use super::ledger::{Lane, Ledger};
use crate::ring::Ring;
use crate::{Entry, Loss, Name, Sample, Tally};

const ENTRIES_KEPT: usize = 50_000;
/// Large messages shorten the log: it has no more entries than messages of that size fit in this.
const BYTES_KEPT: usize = 128 << 20;
const MARKERS_KEPT: usize = 256;
const FAULTS_KEPT: usize = 256;
const SAMPLES_KEPT: usize = 2400;

#[derive(Clone)]
pub(crate) struct Journal {
    pub log: Ring<Entry>,
    pub faults: Ring<Entry>,
    /// The latest, oldest first, and how many there are in all.
    pub markers: VecDeque<Marker>,
    pub marked: usize,
    pub tally: Tally,
    /// The size of all that was ever sent.
    pub bytes_sent: u64,
    pub done: Ledger,
    /// What the tally counts as lost and as discarded, in case it turns up again.
    gone: [Ledger; 2],
    samples: Ring<Sample>,
    /// The present period, if anything has happened in it.
    sample: Option<Sample>,
}

/// Where a message was dropped.
#[derive(Clone)]
pub(crate) struct Marker {
    pub envelope: Envelope,
    pub loss: Loss,
    pub client: Option<Name>,
    /// The subscription whose copy it was.
    pub lane: Option<Lane>,
}

#[derive(Clone, Copy)]
pub(super) enum Count {
    Lost,
    Discarded,
}

impl Journal {
    pub fn new() -> Self {
        Self {
            log: Ring::new(ENTRIES_KEPT),
            faults: Ring::new(FAULTS_KEPT),
            markers: VecDeque::new(),
            marked: 0,
            tally: Tally::default(),
            bytes_sent: 0,
            done: Ledger::default(),
            gone: Default::default(),
            samples: Ring::new(SAMPLES_KEPT),
            sample: None,
        }
    }

    pub(super) fn count_send(&mut self, envelope: &Envelope, now: Millis) {
        let size = envelope.message.size();
        self.tally.sent += 1;
        self.touch(now).sent += 1;
        self.bytes_sent += size as u64;
        self.log.trim(BYTES_KEPT / size);
    }

    /// Leaves a marker, and counts it unless its work was done.
    pub(super) fn mark(&mut self, marker: Marker, count: Option<Count>) {
        let (lane, id) = (Lane::of(&marker.envelope, marker.lane), marker.envelope.id());
        if self.gone.iter().any(|gone| gone.contains(lane, id)) {
            return;
        }
        if let Some(count) = count.filter(|_| !self.done.contains(lane, id)) {
            self.gone[count as usize].set(lane, id, true);
            *self.counter(count) += 1;
        }
        if self.markers.len() == MARKERS_KEPT {
            self.markers.pop_front();
        }
        self.markers.push_back(marker);
        self.marked += 1;
    }

    /// Takes back the count and the marker of a message that has turned up again.
    pub(super) fn unmark(&mut self, envelope: &Envelope, subscription: Option<Lane>) {
        let (lane, id) = (Lane::of(envelope, subscription), envelope.id());
        for count in [Count::Lost, Count::Discarded] {
            if self.gone[count as usize].contains(lane, id) {
                self.gone[count as usize].set(lane, id, false);
                *self.counter(count) -= 1;
                self.markers.retain(|it| it.envelope.id() != id || Lane::of(&it.envelope, it.lane) != lane);
                self.marked -= 1;
            }
        }
    }

    fn counter(&mut self, count: Count) -> &mut u64 {
        match count {
            Count::Lost => &mut self.tally.lost,
            Count::Discarded => &mut self.tally.discarded,
        }
    }

    /// Notes that something happened, and gives the sample that it counts towards.
    pub fn touch(&mut self, now: Millis) -> &mut Sample {
        self.sample.get_or_insert_with(|| Sample { at: now - now % Sample::PERIOD, ..Sample::default() })
    }

    /// Ends the present sample, if the clock is about to leave its period.
    pub fn close_sample(&mut self, engine: &Engine, time: Millis) {
        if let Some(sample) = self.sample.take_if(|sample| time >= sample.at + Sample::PERIOD) {
            self.samples.push(with_depths(sample, engine));
        }
    }

    pub fn samples(&self, engine: &Engine, since: Millis) -> Vec<Sample> {
        // The one before `since` tells the depths at that time.
        let wanted = self.samples.iter().rev().take_while(|sample| sample.at >= since).count() + 1;
        let earlier = self.samples.since(self.samples.total().saturating_sub(wanted as u64)).cloned();
        earlier.chain(self.sample.clone().map(|sample| with_depths(sample, engine))).collect()
    }
}

fn with_depths(sample: Sample, engine: &Engine) -> Sample {
    let snapshot = engine.snapshot(0);
    let depth = |view: &glassmq_core::view::DestinationView| {
        let subscriptions = snapshot.subscriptions.iter().filter(|it| it.destination.covers(&view.destination));
        let held: usize = subscriptions.map(|it| it.waiting.len + it.dispatched.len).sum();
        (view.destination.clone(), view.stats.pending + held as u64)
    };
    Sample { depths: snapshot.destinations.iter().map(depth).collect(), ..sample }
}
