//! How much screen time a hop gets. It is slow enough to follow one message, and bounded for any number of them.

use glassmq_core::Millis;

/// For a message that travels alone, in milliseconds at normal speed.
const SLOWEST_HOP: f64 = 300.0;
/// How much each further message of a burst quickens all of its hops.
const CROWDING: f64 = 0.45;
pub const HOPS_PER_MESSAGE: f64 = 8.0;
/// Traffic counts for half as much once this much virtual time has passed.
const MEMORY: f64 = 1000.0;

/// How much of each second the hops of a steady rate may fill.
const BUSIEST_SECOND: f64 = 900.0;

#[derive(Default)]
pub struct Pace {
    /// The largest recent backlog, so that a burst keeps one tempo to its end.
    burst: f64,
    /// Recent hops. More than the burst explains mean steady traffic or a wide fan-out.
    hops: f64,
    /// Messages a second that producers send by themselves.
    pub steady_rate: f64,
    /// Screen time spent on hops, which the clock makes up for so that a steady rate looks like what it is.
    lag: f64,
}

impl Pace {
    /// Counts a hop that was made with `backlog` messages to move, and gives its screen time.
    pub fn hop(&mut self, backlog: u64) -> f64 {
        self.burst = self.burst.max(backlog as f64).max(1.0);
        self.hops += 1.0;
        let excess = (self.hops / (HOPS_PER_MESSAGE * self.burst + 2.0)).max(1.0);
        let time = SLOWEST_HOP / (1.0 + CROWDING * (self.burst - 1.0)) / excess.powi(3);
        if self.steady_rate <= 0.0 {
            return time;
        }
        let time = time.min(BUSIEST_SECOND / (HOPS_PER_MESSAGE * self.steady_rate));
        self.lag = (self.lag + time).min(BUSIEST_SECOND);
        time
    }

    pub fn take_lag(&mut self) -> f64 {
        std::mem::take(&mut self.lag)
    }

    pub fn rest(&mut self, time: Millis) {
        let kept = MEMORY / (MEMORY + time as f64);
        self.burst *= kept;
        self.hops *= kept;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn burst(messages: u64, hops_each: u64) -> Vec<f64> {
        let mut pace = Pace::default();
        (0..messages * hops_each).map(|hop| pace.hop(messages - hop / hops_each)).collect()
    }

    #[test]
    fn ten_messages_keep_a_tempo_that_can_be_followed() {
        assert!(burst(10, 8).iter().all(|time| (50.0..100.0).contains(time)));
    }

    #[test]
    fn no_burst_takes_more_than_ten_seconds() {
        for (messages, hops_each) in [(1, 8), (10, 8), (10, 400), (100_000, 8)] {
            assert!(burst(messages, hops_each).iter().sum::<f64>() < 10_000.0, "{messages} of {hops_each} hops");
        }
    }

    #[test]
    fn a_high_rate_runs_close_to_real_time_and_is_then_forgotten() {
        let mut pace = Pace::default();
        let mut second = || {
            let mut millisecond = || {
                pace.rest(1);
                (0..8).map(|_| pace.hop(1)).sum::<f64>()
            };
            (0..1000).map(|_| millisecond()).sum::<f64>()
        };
        second();
        assert!(second() < 10.0);
        pace.rest(3_600_000);
        assert_eq!(pace.hop(1), SLOWEST_HOP);
    }
}
