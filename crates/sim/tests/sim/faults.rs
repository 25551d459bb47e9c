//! Crashes, cut connections, failover and failed writes.

use glassmq_core::Rows;
use glassmq_core::view::BrokerStatus;
use glassmq_sim::Verb::*;
use glassmq_sim::picture::{ChipNote, ClientState};
use glassmq_sim::{BrokerName, Loss, Resume, Scene, Sim};

use crate::play::{Play, play};

#[test]
fn a_crash_between_work_and_ack_does_the_work_twice_unless_idempotent() {
    for ack in ["auto", "client", "transacted"] {
        for (idempotent, twice, note) in [(false, 1, ChipNote::DoneAgain), (true, 0, ChipNote::Skipped)] {
            let mut play =
                play!("producers": [{"name": "P"}], "consumers": [{"name": "C", "ack": ack, "idempotent": idempotent}]);
            play.press("C", CrashBeforeAck).press("P", Send).press("C", Reconnect);
            assert_eq!((play.heard("C"), play.tally()), ("m1 m1*2".into(), [1, 1, twice, 0, 0, 0]));
            assert_eq!((play.consumer("C").done.first[0].note, play.stats("queue://q")), (note, [1, 0, 1, 1]));
        }
    }
}

#[test]
fn a_crash_before_the_work_loses_only_what_receive_had_acknowledged() {
    for (mode, tally) in [("listener", [1, 1, 0, 0, 0, 0]), ("loop", [1, 0, 0, 0, 1, 0])] {
        let mut play = play!("producers": [{"name": "P"}], "consumers": [{"name": "C", "mode": mode}]);
        play.press("C", CrashBeforeWork).press("P", Send).press("C", Reconnect);
        assert_eq!(play.tally(), tally);
        let markers: Vec<_> = play.picture().dropped.first.iter().map(|chip| chip.note).collect();
        assert_eq!(markers, vec![ChipNote::Dropped(Loss::CrashedAfterAck); tally[4] as usize]);
    }
}

#[test]
fn failed_work_counts_as_lost_whenever_it_is_acknowledged_anyway() {
    for (mode, ack, by) in [
        ("loop", "auto", "throw"),
        ("loop", "dupsOk", "throw"),
        ("loop", "auto", "recover"),
        ("listener", "dupsOk", "recover"),
    ] {
        let mut play = play!("producers": [{"name": "P"}], "consumers": [{"name": "C", "mode": mode, "ack": ack, "fail": {"by": by, "times": 1}}]);
        let [_, done, _, _, lost, _] = play.press("P", Send).wait(5000).press("C", Close).tally();
        assert_eq!((done + lost, play.stats("queue://q")[1]), (1, 0), "{mode} {ack} {by}");
    }
}

#[test]
fn a_crash_can_be_called_off() {
    let mut play = play!("producers": [{"name": "P"}], "consumers": [{"name": "C"}]);
    assert_eq!(play.press_all("C", &[CrashBeforeWork, CancelCrash]).press("P", Send).stats("queue://q"), [1, 0, 1, 1]);
}

#[test]
fn a_standby_takes_over_and_only_failover_clients_follow() {
    let mut play = play!("broker": {"count": 3, "takeoverDelay": 1000}, "producers": [{"name": "P", "failover": true}],
        "consumers": [{"name": "F", "failover": true}, {"name": "Plain", "destination": "queue://r"}, {"name": "OnlyA", "broker": "A", "destination": "queue://r"}]);
    play.press("A", KillBroker).press("P", Send).wait(999);
    assert_eq!((play.picture().store.locked_by, play.consumer("F").client.state), (None, ClientState::Reconnecting));
    play.wait(1);
    assert_eq!(
        play.console("F"),
        r#"connected to broker A; waiting for a master; connected to broker B; received #1 "m1""#
    );
    assert_eq!(play.console("Plain").matches("JMSException").count(), 1);
    play.press("Plain", Reconnect).press("OnlyA", Reconnect).press("", StartBroker);
    assert_eq!(play.consumer("Plain").client.state, ClientState::Open(BrokerName::B));
    assert!(matches!(play.consumer("OnlyA").client.state, ClientState::Failed(_)));
    assert_eq!(play.picture().brokers[0].status, BrokerStatus::Standby);
    assert_eq!(play.sim.timeline().marks.len(), 1);
}

#[test]
fn a_failover_client_opens_and_closes_while_there_is_no_master() {
    let mut play = play!("consumers": [{"name": "A", "failover": true, "closed": true, "clientId": "a"}, {"name": "B", "connectionOf": "A", "closed": true},
        {"name": "C", "failover": true, "closed": true, "clientId": "c"}]);
    play.press("", StopBroker).press("A", Reconnect).press("B", Reconnect).press_all("C", &[Reconnect, Close]);
    assert_eq!(play.consumer("C").client.state, ClientState::Closed);
    assert_eq!(play.press("", StartBroker).stats("queue://q")[0], 2);
}

#[test]
fn a_blocked_send_holds_up_the_clients_that_share_its_session() {
    let mut play =
        play!("producers": [{"name": "P", "transacted": true, "failover": true}, {"name": "Q", "sessionOf": "P"}]);
    play.press("", StopBroker).press("P", Send).press("Q", Rollback);
    assert!(!play.console("Q").contains("rolled back"));
    assert_eq!(play.press("", StartBroker).tally(), [1, 0, 0, 0, 0, 1]);
}

#[test]
fn work_in_hand_when_the_connection_goes_is_done_twice() {
    for failover in [false, true] {
        let mut play = play!("producers": [{"name": "P"}], "consumers": [{"name": "C", "processingTime": 100, "ack": "transacted", "failover": failover}]);
        play.press("P", Send).wait(50).press_all("C", &[Cut, Reconnect]).wait(5000);
        assert_eq!(
            (play.tally(), play.stats("queue://q")),
            ([1, 1, 1, 0, 0, 0], [1, 0, 1, 1]),
            "{}",
            play.console("C")
        );
    }
}

#[test]
fn a_message_in_hand_is_not_lost_with_its_broker() {
    let mut play = play!("producers": [{"name": "P", "count": 2, "persistent": false}], "consumers": [{"name": "C", "processingTime": 100}]);
    assert_eq!(play.press("P", Send).press("", KillBroker).wait(500).tally(), [2, 1, 0, 0, 1, 0]);
}

#[test]
fn a_failed_write_is_never_a_success() {
    let mut play = play!("producers": [{"name": "P"}], "consumers": [{"name": "C"}]);
    play.press("", FailNextWrite).press("P", Send);
    assert!(!play.console("P").contains("sent") && play.console("P").contains("JMSException"));
    assert_eq!(
        (play.picture().brokers[0].status, play.message_rows(), play.heard("C")),
        (BrokerStatus::StoreFailed, 0, String::new())
    );
}

#[test]
fn a_send_that_no_broker_stored_leaves_a_marker_until_it_is_sent_again() {
    let mut play = play!("producers": [{"name": "P", "failover": true}]);
    let picture = play.press("", FailNextWrite).press("P", Send).picture();
    assert_eq!((picture.dropped.len, picture.wire.len(), play.tally()), (1, 1, [1, 0, 0, 0, 0, 1]));
    assert_eq!((play.press("", StartBroker).picture().dropped.len, play.tally()), (0, [1, 0, 0, 0, 0, 0]));
    assert_eq!(play.press("", StopBroker).press_all("P", &[Send, Crash]).picture().dropped.first[0].key.message, 2);
}

#[test]
fn a_page_can_begin_with_its_store_failed() {
    let resume = Resume { store_failed: true, ..Resume::default() };
    let mut play = Play::new(Sim::over_store(Scene::starter(), Rows::new(), &resume).unwrap());
    assert_eq!(play.picture().brokers[0].status, BrokerStatus::StoreFailed);
    assert_eq!(play.press("A", StartBroker).press("Billing", Reconnect).stats("queue://orders"), [1, 0, 0, 0]);
}
