//! Seeded simulation. `cargo xtask simulate` runs many more seeds, or shows the trace of one.

mod world;

use world::{PlantedBug, Promise, simulate, try_seed};

const SEEDS: u64 = 400;

#[test]
fn no_promise_is_broken_under_random_faults() {
    let tallies: Vec<_> = (0..SEEDS)
        .map(|seed| {
            try_seed(seed, &mut |_| {})
                .unwrap_or_else(|failure| panic!("{failure}\nTo see it: cargo xtask simulate --seed {seed}"))
        })
        .collect();
    // A simulation in which nothing happens breaks no promise either.
    let runs_with = |count: fn(&world::Tally) -> usize| tallies.iter().filter(|tally| count(tally) > 0).count() as u64;
    assert!(runs_with(|tally| tally.confirmed) > SEEDS * 9 / 10);
    assert!(runs_with(|tally| tally.faults) > SEEDS * 8 / 10);
    assert!(runs_with(|tally| tally.stored_commits) > SEEDS / 3);
    assert!(runs_with(|tally| tally.dead_letters) > SEEDS / 4);
}

fn assert_caught(bug: PlantedBug, promise: Promise) {
    let breaks_it = |seed| simulate(seed, Some(bug), &mut |_| {}).is_err_and(|violation| violation.promise == promise);
    assert!((0..SEEDS).any(breaks_it), "no seed shows that {bug:?} breaks {promise:?}");
}

#[test]
fn it_catches_a_disk_that_confirms_before_it_stores() {
    assert_caught(PlantedBug::ConfirmsBeforeItStores, Promise::StoredBeforeConfirmed);
}

#[test]
fn it_catches_a_disk_that_tears_a_batch() {
    assert_caught(PlantedBug::TearsABatchAtAReload, Promise::TransactionsAreWhole);
}

#[test]
fn it_catches_a_disk_that_loses_a_row() {
    assert_caught(PlantedBug::LosesARowAtAReload, Promise::NothingIsLost);
}

#[test]
fn it_catches_a_disk_that_brings_a_deleted_row_back() {
    assert_caught(PlantedBug::BringsBackARowAtAReload, Promise::StoredAcksAreFinal);
}

#[test]
fn it_catches_a_disk_that_never_confirms() {
    assert_caught(PlantedBug::NeverConfirms, Promise::DeliverableIsDelivered);
}
