//! The bounded record of what has happened.

use glassmq_core::{Engine, Envelope, Millis};

use super::ledger::{Lane, Ledger};
use crate::ring::Ring;
use crate::{Entry, Loss, Name, Sample, Tally};

const ENTRIES_KEPT: usize = 50_000;
const MARKERS_KEPT: usize = 256;
const FAULTS_KEPT: usize = 256;
const SAMPLES_KEPT: usize = 2400;

#[derive(Clone)]
pub(crate) struct Journal {
    pub log: Ring<Entry>,
    pub faults: Ring<Entry>,
    pub markers: Ring<Marker>,
    pub tally: Tally,
    pub ledger: Ledger,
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

impl Journal {
    pub fn new() -> Self {
        Self {
            log: Ring::new(ENTRIES_KEPT),
            faults: Ring::new(FAULTS_KEPT),
            markers: Ring::new(MARKERS_KEPT),
            tally: Tally::default(),
            ledger: Ledger::default(),
            samples: Ring::new(SAMPLES_KEPT),
            sample: None,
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
