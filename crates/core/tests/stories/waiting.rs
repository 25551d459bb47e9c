//! A `receive` that waits.

use glassmq_core::*;

use crate::stage::{Stage, blocked};

/// With prefetch 0 the broker does the waiting, and otherwise the client.
fn with_each_prefetch(story: impl Fn(Stage, ConsumerId)) {
    for prefetch in [None, Some(0)] {
        let mut stage = Stage::with_brokers(2);
        let client = stage.connect(Address::Failover, AckMode::Auto);
        let consumer = stage.consume_with(client, &ConsumerOptions { prefetch, ..ConsumerOptions::default() });
        story(stage, consumer);
    }
}

#[test]
fn a_receive_gives_nothing_when_its_time_is_up_and_takes_no_later_message() {
    with_each_prefetch(|mut stage, consumer| {
        let receive = blocked(stage.engine.receive(consumer, Wait::For(100)));
        stage.sleep(99);
        assert_eq!(stage.outcome(receive), None);
        stage.sleep(1);
        assert_eq!(stage.outcome(receive), Some(Ok(None)));

        let producer = stage.plain_client();
        stage.send(producer, &["late"]);
        assert_eq!(stage.drain(consumer), ["late"]);
    });
}

#[test]
fn a_message_ends_the_wait_and_its_timeout_does_not_end_the_next() {
    with_each_prefetch(|mut stage, consumer| {
        let first = blocked(stage.engine.receive(consumer, Wait::For(100)));
        stage.sleep(50);
        let producer = stage.plain_client();
        stage.send(producer, &["m1"]);
        assert_eq!(stage.outcome(first), Some(Ok(Some("m1".into()))));

        let second = blocked(stage.engine.receive(consumer, Wait::Forever));
        stage.sleep(1000);
        assert_eq!(stage.outcome(second), None);
    });
}

#[test]
fn closing_the_consumer_ends_the_wait_with_nothing() {
    with_each_prefetch(|mut stage, consumer| {
        let receive = blocked(stage.engine.receive(consumer, Wait::Forever));
        stage.settle();
        let reply = stage.engine.close_consumer(consumer).unwrap();
        stage.finish(reply);
        assert_eq!(stage.outcome(receive), Some(Ok(None)));
    });
}

#[test]
fn a_wait_lasts_through_a_failover() {
    with_each_prefetch(|mut stage, consumer| {
        let receive = blocked(stage.engine.receive(consumer, Wait::Forever));
        stage.settle();
        stage.engine.kill_broker(0);
        assert_eq!(stage.outcome(receive), None);

        let producer = stage.plain_client();
        stage.send(producer, &["m1"]);
        assert_eq!(stage.outcome(receive), Some(Ok(Some("m1".into()))));
    });
}
