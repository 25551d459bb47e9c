//! What one case is about. A few features on few destinations meet each other; all of them at once mostly miss.

use std::collections::BTreeSet;

use super::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    Browsing,
    Composites,
    ConsumerPriority,
    Contents,
    Crashes,
    Durables,
    Exclusive,
    Expiry,
    Failover,
    Groups,
    Listeners,
    ManualAcks,
    Misuse,
    NonPersistent,
    /// Calls that are legal but that few programs make, and less care that each line has something to do.
    Oddities,
    Pausing,
    Poison,
    Priority,
    Pulling,
    QueuePolicies,
    Restarts,
    Retroactive,
    RetryDelays,
    Scheduling,
    Selectors,
    Temporaries,
    Topics,
    Transactions,
    VirtualTopics,
    Wildcards,
}

use Feature::*;

/// Those that sleep are rarer, since the recorder sleeps for real.
const WEIGHTS: [(u32, Feature); 29] = [
    (4, Browsing),
    (3, Composites),
    (3, ConsumerPriority),
    (3, Contents),
    (4, Crashes),
    (7, Durables),
    (3, Exclusive),
    (3, Expiry),
    (6, Failover),
    (4, Groups),
    (8, Listeners),
    (10, ManualAcks),
    (3, Misuse),
    (5, NonPersistent),
    (3, Pausing),
    (7, Poison),
    (4, Priority),
    (3, Pulling),
    (3, QueuePolicies),
    (4, Restarts),
    (2, Retroactive),
    (2, RetryDelays),
    (1, Scheduling),
    (5, Selectors),
    (3, Temporaries),
    (5, Topics),
    (10, Transactions),
    (2, VirtualTopics),
    (3, Wildcards),
];

/// Every sleep is a multiple of this, and every near deadline is 400 ms past a multiple. So each line stands 400 ms
/// before a deadline or 200 ms after it, as the README's rule 5 asks, whichever lines the shrinker takes away.
pub const TICK: u32 = 600;
/// A deadline that no case reaches, however much its run lags.
pub const NEVER: u32 = 600_000;

pub struct Theme {
    features: BTreeSet<Feature>,
    /// The plain destinations, as they are written in a case.
    pub destinations: Vec<&'static str>,
    /// Whether consumers have windows of a few messages.
    pub small_prefetch: bool,
}

impl Theme {
    pub fn choose(dice: &mut Dice, is_odd: bool) -> Self {
        let draws = if dice.chance(12) { dice.between(9, 16) } else { dice.between(3, 7) };
        let mut features: BTreeSet<_> = (0..draws).map(|_| dice.weighted(&WEIGHTS)).collect();
        features.extend(is_odd.then_some(Oddities));
        if features.contains(&Scheduling) {
            // The scheduler may be a second late, so its order with any other timer is a race.
            features.retain(|feature| ![Expiry, RetryDelays].contains(feature));
        }
        if features.contains(&Poison) || features.contains(&RetryDelays) {
            features.insert(dice.pick(&[Transactions, Transactions, ManualAcks, Listeners]));
        }
        let mut theme = Self { features, destinations: Vec::new(), small_prefetch: dice.chance(60) };
        theme.destinations = theme.choose_destinations(dice);
        theme
    }

    fn choose_destinations(&self, dice: &mut Dice) -> Vec<&'static str> {
        let has_topics = self.has_any(&[Topics, Durables, Retroactive]);
        let has_queues = self.has_any(&[Browsing, ConsumerPriority, Exclusive, Groups, QueuePolicies])
            || (!has_topics && !self.has(VirtualTopics))
            || dice.chance(25);
        let count =
            if self.has_any(&[Wildcards, Composites]) { dice.pick(&[2, 2, 3]) } else { dice.pick(&[1, 1, 1, 2]) };
        let mut destinations = Vec::new();
        if has_queues {
            destinations.extend(&["queue:q.a", "queue:q.b", "queue:q.a.x"][..count as usize]);
        }
        if has_topics {
            destinations.extend(&["topic:t.a", "topic:t.b", "topic:t.a.x"][..count as usize]);
        }
        if self.has(VirtualTopics) {
            destinations.push("topic:VirtualTopic.v");
        }
        destinations
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    pub fn has_any(&self, features: &[Feature]) -> bool {
        features.iter().any(|&feature| self.has(feature))
    }

    /// `weight` if the theme has the feature, and otherwise 0.
    pub fn weight(&self, feature: Feature, weight: u32) -> u32 {
        if self.has(feature) { weight } else { 0 }
    }

    pub fn describe(&self) -> String {
        self.features.iter().map(|feature| format!("{feature:?}")).collect::<Vec<_>>().join(", ")
    }
}
