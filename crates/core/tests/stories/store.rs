//! Stored first, promised second.

use glassmq_core::view::BrokerStatus;
use glassmq_core::*;

use crate::stage::{Stage, blocked};

#[test]
fn a_receipt_and_a_dispatch_wait_until_their_batch_is_confirmed() {
    let mut stage = Stage::over_store(Rows::new());
    let client = stage.plain_client();
    let consumer = stage.consume(client);
    let send = blocked(stage.begin_send(client, "m1"));
    let batch = stage.take_batch();
    stage.sleep(10_000);
    assert_eq!(stage.outcome(send), None);
    assert_eq!(stage.engine.buffered(consumer), 0);
    assert!(stage.stored().is_empty());

    stage.engine.confirm_batch(batch.number);
    assert_eq!(stage.outcome(send), Some(Ok(None)));
    assert_eq!(stage.engine.buffered(consumer), 1);
    assert_eq!(stage.stored(), ["m1"]);
}

#[test]
fn confirming_a_batch_confirms_the_earlier_ones_and_no_later_one() {
    let mut stage = Stage::over_store(Rows::new());
    let clients = [(); 3].map(|()| stage.plain_client());
    let [(first, _), (second, middle), (third, _)] =
        clients.map(|client| (blocked(stage.begin_send(client, "m")), stage.take_batch()));

    stage.engine.confirm_batch(middle.number);
    assert_eq!([first, second, third].map(|send| stage.outcome(send)), [Some(Ok(None)), Some(Ok(None)), None]);
}

#[test]
fn a_non_persistent_message_does_not_wait_for_the_store() {
    let mut stage = Stage::over_store(Rows::new());
    let client = stage.plain_client();
    stage.send_non_persistent(client, "m1");
    assert_eq!(stage.drain_afresh(), ["m1"]);
    assert_eq!(stage.engine.take_batch(), None);
}

#[test]
fn a_failed_write_stops_the_broker_and_is_never_a_success() {
    let mut stage = Stage::over_store(Rows::new());
    let client = stage.plain_client();
    let send = blocked(stage.begin_send(client, "m1"));
    stage.take_batch();

    stage.engine.fail_batches();
    assert_eq!(stage.outcome(send), Some(Err(ErrorKind::Jms)));
    assert_eq!(stage.engine.broker_status(0), Some(BrokerStatus::StoreFailed));

    stage.engine.start_broker(0);
    assert!(stage.drain_afresh().is_empty());
}

#[test]
fn a_commit_writes_its_sends_and_acks_in_one_batch_that_a_reload_finds() {
    let mut before = Stage::with_brokers(1);
    let producer = before.plain_client();
    before.send(producer, &["question"]);
    let mut rows = before.engine.rows().clone();

    let mut stage = Stage::over_store(rows.clone());
    let client = stage.connect(Address::Master, AckMode::Transacted);
    let consumer = stage.consume(client);
    assert_eq!(stage.receive(consumer).unwrap(), "question");
    stage.send(client, &["answer"]);
    assert_eq!(stage.engine.take_batch(), None);
    let commit = blocked(stage.engine.commit(client.session));
    stage.take_batch().apply_to(&mut rows);
    assert_eq!(stage.outcome(commit), None);

    assert_eq!(Stage::over_store(rows).drain_afresh(), ["answer"]);
}
