//! Brokers that are killed, absent or standing by.

use glassmq_core::view::{BrokerStatus, ConnectionState};
use glassmq_core::*;

use crate::stage::{Stage, blocked};

#[test]
fn a_killed_broker_keeps_only_what_was_stored() {
    let mut stage = Stage::with_brokers(1);
    let client = stage.plain_client();
    stage.send(client, &["stored"]);
    stage.send_non_persistent(client, "in memory");
    let on_the_wire = blocked(stage.begin_send(client, "on the wire"));

    stage.engine.kill_broker(0);
    assert_eq!(stage.outcome(on_the_wire), Some(Err(ErrorKind::Jms)));
    assert!(stage.was_told_of_failure(client));
    assert_eq!(stage.engine.broker_status(0), Some(BrokerStatus::Killed));

    stage.engine.start_broker(0);
    assert_eq!(stage.drain_afresh(), ["stored"]);
}

#[test]
fn a_message_comes_again_if_its_ack_dies_with_the_broker() {
    let mut stage = Stage::with_brokers(2);
    let client = stage.plain_client();
    stage.send(client, &["m1"]);
    let consumer = stage.consume(client);
    assert_eq!(stage.receive(consumer).unwrap(), "m1");

    stage.engine.kill_broker(0);
    stage.settle();
    assert_eq!(stage.drain_afresh(), ["m1"]);
}

#[test]
fn while_no_broker_is_up_a_plain_client_gets_exceptions() {
    let mut stage = Stage::with_brokers(1);
    let client = stage.plain_client();
    stage.engine.stop_broker(0);
    stage.settle();

    assert_eq!(stage.engine.connection_state(client.connection), ConnectionState::Failed);
    assert_eq!(stage.begin_send(client, "m1").unwrap_err().kind, ErrorKind::IllegalState);
    assert_eq!(stage.engine.create_connection(ConnectionOptions::default()).unwrap_err().kind, ErrorKind::Jms);
}

#[test]
fn while_no_broker_is_up_a_failover_client_blocks() {
    let mut stage = Stage::with_brokers(1);
    let client = stage.connect(Address::Failover, AckMode::Auto);
    let consumer = stage.consume(client);
    stage.engine.stop_broker(0);
    stage.settle();

    let send = blocked(stage.begin_send(client, "m1"));
    stage.sleep(60_000);
    assert_eq!(stage.outcome(send), None);
    assert_eq!(stage.engine.connection_state(client.connection), ConnectionState::Reconnecting);

    stage.engine.start_broker(0);
    assert_eq!(stage.outcome(send), Some(Ok(None)));
    assert_eq!(stage.drain(consumer), ["m1"]);
    assert!(!stage.was_told_of_failure(client));
}

#[test]
fn a_standby_takes_over_after_its_delay() {
    let mut stage = Stage::in_memory(BrokerConfig { brokers: 2, takeover_delay: 5000, ..BrokerConfig::default() });
    let client = stage.connect(Address::Failover, AckMode::Auto);
    stage.send(client, &["m1"]);

    stage.engine.kill_broker(0);
    stage.sleep(4999);
    assert_eq!(stage.engine.master(), None);
    stage.sleep(1);
    assert_eq!(stage.engine.connection_state(client.connection), ConnectionState::Connected(1));
    assert_eq!(stage.drain_afresh(), ["m1"]);

    stage.engine.start_broker(0);
    stage.sleep(10_000);
    assert_eq!(stage.engine.broker_status(0), Some(BrokerStatus::Standby));
}

#[test]
fn a_standby_accepts_no_connection() {
    let mut stage = Stage::with_brokers(2);
    let options = ConnectionOptions { address: Address::Broker(1), ..ConnectionOptions::default() };
    assert_eq!(stage.engine.create_connection(options).unwrap_err().kind, ErrorKind::Jms);
}

#[test]
fn a_commit_whose_reply_is_lost_is_reported_as_rolled_back_although_it_happened() {
    let mut stage = Stage::with_brokers(2);
    let client = stage.connect(Address::Failover, AckMode::Transacted);
    stage.send(client, &["m1", "m2"]);
    let commit = blocked(stage.engine.commit(client.session));
    stage.step_until_stored(&["m1", "m2"]);

    stage.engine.kill_broker(0);
    assert_eq!(stage.outcome(commit), Some(Err(ErrorKind::TransactionRolledBack)));
    assert_eq!(stage.drain_afresh(), ["m1", "m2"]);
}

#[test]
fn a_commit_that_never_arrived_is_reported_as_rolled_back_too() {
    let mut stage = Stage::with_brokers(2);
    let client = stage.connect(Address::Failover, AckMode::Transacted);
    stage.send(client, &["m1", "m2"]);
    let commit = blocked(stage.engine.commit(client.session));

    stage.engine.kill_broker(0);
    assert_eq!(stage.outcome(commit), Some(Err(ErrorKind::TransactionRolledBack)));
    assert!(stage.drain_afresh().is_empty());
}

#[test]
fn a_send_whose_receipt_is_lost_is_repeated_but_not_stored_twice() {
    let mut stage = Stage::with_brokers(2);
    let client = stage.connect(Address::Failover, AckMode::Auto);
    let send = blocked(stage.begin_send(client, "m1"));
    stage.step_until_stored(&["m1"]);

    stage.engine.kill_broker(0);
    assert_eq!(stage.outcome(send), Some(Ok(None)));
    assert_eq!(stage.drain_afresh(), ["m1"]);
}
