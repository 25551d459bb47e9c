//! The web console's Purge and Delete.

use glassmq_core::view::Stats;

use crate::stage::{Stage, orders};

#[test]
fn a_purge_empties_the_queue_and_its_rows_and_counts_as_dequeues() {
    let mut stage = Stage::with_brokers(1);
    let client = stage.plain_client();
    stage.send(client, &["m1", "m2"]);
    stage.send_non_persistent(client, "m3");

    stage.engine.purge(&orders()).unwrap();
    stage.settle();
    assert_eq!(stage.engine.stats(&orders()), Some(Stats { consumers: 0, pending: 0, enqueued: 3, dequeued: 3 }));
    assert!(stage.stored().is_empty());
    stage.send(client, &["m4"]);
    assert_eq!(stage.drain_afresh(), ["m4"]);
}

#[test]
fn a_purge_cannot_take_back_what_a_consumer_has_prefetched() {
    let mut stage = Stage::with_brokers(1);
    let client = stage.plain_client();
    let consumer = stage.consume(client);
    stage.send(client, &["m1", "m2"]);

    stage.engine.purge(&orders()).unwrap();
    assert_eq!(stage.drain(consumer), ["m1", "m2"]);
    assert_eq!(stage.engine.stats(&orders()), Some(Stats { consumers: 1, pending: 0, enqueued: 2, dequeued: 2 }));
}

#[test]
fn a_deleted_queue_takes_its_rows_along_and_the_next_send_starts_it_afresh() {
    let mut stage = Stage::with_brokers(1);
    let client = stage.plain_client();
    stage.send(client, &["m1", "m2"]);

    stage.engine.delete_destination(&orders()).unwrap();
    stage.settle();
    assert_eq!(stage.engine.stats(&orders()), None);
    assert!(stage.stored().is_empty());
    stage.send(client, &["m3"]);
    assert_eq!(stage.engine.stats(&orders()), Some(Stats { consumers: 0, pending: 1, enqueued: 1, dequeued: 0 }));
}

#[test]
fn a_queue_with_a_consumer_cannot_be_deleted() {
    let mut stage = Stage::with_brokers(1);
    let client = stage.plain_client();
    let consumer = stage.consume(client);
    stage.send(client, &["m1"]);

    assert!(stage.engine.delete_destination(&orders()).is_err());
    assert_eq!(stage.drain(consumer), ["m1"]);
}
