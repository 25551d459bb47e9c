//! Sorts the simulator's samples into equal bins of time, for the charts.

use glassmq_core::{Destination, Millis};
use glassmq_sim::Sample;

const MOST_BINS: u64 = 120;
/// A young scene fills only the left of its charts.
const LEAST_SPAN: Millis = 5000;
/// A rate is counted over at least this long, so that one message a second reads as 1 and not as spikes of 4.
const RATE_SPAN: Millis = 1000;

/// A value for each bin up to the present, or `None` where there is nothing to measure.
pub type Series = Vec<Option<u64>>;
type Depth<'a> = (&'a Destination, Series);

pub struct Bins<'a> {
    pub start: Millis,
    /// Including those that are yet to come.
    pub count: u64,
    width: Millis,
    samples: &'a [Sample],
    /// For each bin up to the present, how many of the samples are before its end.
    ends: Vec<usize>,
}

impl<'a> Bins<'a> {
    pub fn new(samples: &'a [Sample], since: Millis, now: Millis) -> Self {
        let span = (now - since).max(LEAST_SPAN);
        let width = span.div_ceil(MOST_BINS).next_multiple_of(Sample::PERIOD);
        // Bins keep their edges as time passes, so that a line slides along and does not tremble.
        let start = since - since % width;
        let passed = (now - start) / width + 1;
        let ends = (1..=passed).map(|bin| samples.partition_point(|it| it.at < start + bin * width)).collect();
        Self { start, count: passed.max(LEAST_SPAN / width), width, samples, ends }
    }

    pub fn end(&self) -> Millis {
        self.start + self.count * self.width
    }

    /// Measures each bin by its samples, with any earlier ones that make up `span`.
    fn series(&self, span: Millis, measure: &dyn Fn(&[Sample]) -> Option<u64>) -> Series {
        let bin = |(index, &end): (usize, &usize)| {
            let from = (self.start + (index as u64 + 1) * self.width).saturating_sub(span);
            measure(&self.samples[self.samples.partition_point(|it| it.at < from)..end])
        };
        self.ends.iter().enumerate().map(bin).collect()
    }

    /// Messages a second, rounded up so that a trickle still shows.
    pub fn rate(&self, count: fn(&Sample) -> u64) -> Series {
        let span = self.width.max(RATE_SPAN);
        self.series(span, &|samples| Some((samples.iter().map(count).sum::<u64>() * 1000).div_ceil(span)))
    }

    /// The mean and the longest, in milliseconds.
    pub fn latencies(&self) -> [Series; 2] {
        let mean = |samples: &[Sample]| {
            samples.iter().map(|it| it.total_latency).sum::<u64>().checked_div(samples.iter().map(|it| it.done).sum())
        };
        let longest = |samples: &[Sample]| samples.iter().filter(|it| it.done > 0).map(|it| it.max_latency).max();
        [self.series(self.width, &mean), self.series(self.width, &longest)]
    }

    /// The depths of up to `most` destinations; and how many others, shallower or empty, with their sum.
    pub fn depths(&self, most: usize) -> (Vec<Depth<'a>>, Option<(usize, Series)>) {
        let mut all: Vec<Depth> = Vec::new();
        for (bin, end) in self.ends.iter().enumerate() {
            for (place, (destination, depth)) in
                self.samples[..*end].last().into_iter().flat_map(|it| &it.depths).enumerate()
            {
                // Most samples list the same destinations in the same order.
                let known =
                    (place..all.len()).chain(0..place.min(all.len())).find(|index| all[*index].0 == destination);
                let index = known.unwrap_or_else(|| {
                    all.push((destination, vec![Some(0); self.ends.len()]));
                    all.len() - 1
                });
                all[index].1[bin] = Some(*depth);
            }
        }
        let (mut others, mut sum) = (0, vec![Some(0); self.ends.len()]);
        while all.len() > 1 {
            let shallowest = (0..all.len()).rev().min_by_key(|index| all[*index].1.iter().max()).unwrap_or_default();
            if all.len() <= most && all[shallowest].1.iter().any(|depth| *depth > Some(0)) {
                break;
            }
            for (total, depth) in sum.iter_mut().zip(all.remove(shallowest).1) {
                *total = total.zip(depth).map(|(total, depth)| total + depth);
            }
            others += 1;
        }
        (all, (others > 0).then_some((others, sum)))
    }
}

/// The least of 1, 2, 5, 10, 20... that is not below `value`.
pub fn round_up(value: u64) -> u64 {
    let unit = 10u64.pow(value.max(1).ilog10());
    [1, 2, 5].map(|it| it * unit).into_iter().find(|top| *top >= value).unwrap_or(10 * unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(at: Millis, depths: &[(&str, u64)], latencies: &[Millis]) -> Sample {
        Sample {
            at,
            depths: depths.iter().map(|(name, depth)| (name.parse().unwrap(), *depth)).collect(),
            sent: 1,
            done: latencies.len() as u64,
            total_latency: latencies.iter().sum(),
            max_latency: latencies.iter().copied().max().unwrap_or_default(),
        }
    }

    #[test]
    fn a_depth_lasts_through_a_quiet_time_and_a_latency_does_not() {
        let samples = [sample(0, &[("queue://a", 3)], &[10, 30]), sample(500, &[("queue://a", 1)], &[])];
        let bins = Bins::new(&samples, 0, 800);
        assert_eq!(bins.depths(1).0[0].1, [3, 3, 1, 1].map(Some));
        assert_eq!(bins.latencies(), [[Some(20), None, None, None], [Some(30), None, None, None]]);
    }

    #[test]
    fn one_message_a_second_is_a_level_line() {
        let samples: Vec<_> = (0..9).map(|second| sample(second * 1000, &[], &[])).collect();
        assert_eq!(Bins::new(&samples, 0, 8000).rate(|it| it.sent), [Some(1); 33]);
    }

    #[test]
    fn the_shallowest_destinations_are_summed() {
        let samples = [sample(0, &[("queue://a", 1), ("queue://b", 9), ("queue://c", 2)], &[])];
        let (deepest, others) = Bins::new(&samples, 0, 0).depths(1);
        assert_eq!((deepest[0].0.name(), others), ("b", Some((2, vec![Some(3)]))));
    }

    #[test]
    fn an_axis_ends_at_a_round_number() {
        assert_eq!([0, 1, 3, 10, 11, 501].map(round_up), [1, 1, 5, 10, 20, 1000]);
    }
}
