//! What a form can make a client do.

use glassmq_core::Value;
use glassmq_sim::Action;
use glassmq_sim::Verb::*;
use glassmq_sim::picture::{ChipNote, ClientState, DeadLetterCause, Span};

use crate::play::{numbers, play};

#[test]
fn templates_fill_bodies_headers_and_typed_properties() {
    let mut play = play!("producers": [
        {"name": "P", "count": 2, "body": "<script>订单 {n}", "groupId": "{x|y}", "correlationId": "c{n}", "jmsType": "order",
            "priority": 7, "ttl": 100, "properties": [{"name": "n", "value": "{n}0", "type": "long"}]},
        {"name": "B", "bodyType": "bytes", "body": "A"},
        {"name": "M", "bodyType": "map", "entries": [{"name": "k", "value": "{n}.5", "type": "float"}]}]);
    play.press("P", Send).press("B", Send).press("M", Send);
    let second = play.story(2).envelope;
    let read = ["JMSXGroupID", "JMSCorrelationID", "JMSType", "JMSPriority", "JMSExpiration"]
        .map(|it| second.property(it).to_string());
    assert_eq!((read, second.property("n")), (["y", "c2", "order", "7", "100"].map(String::from), Value::Long(20)));
    assert_eq!(second.message.content.body.as_text(), Some("<script>订单 2"));
    assert!(play.console("B").ends_with("sent #3 bytes:41"));
    assert!(play.console("M").ends_with("sent #4 {k=1.5}"));
}

#[test]
fn a_counter_that_outgrows_its_type_throws_and_ends_the_loop() {
    let mut play = play!("producers": [{"name": "P", "count": 5, "firstNumber": 127, "properties": [{"name": "n", "value": "{n}", "type": "byte"}]}]);
    assert!(
        play.press("P", Send)
            .console("P")
            .ends_with(r#"sent #1 "m127"; NumberFormatException: For input string: "128""#)
    );
}

#[test]
fn a_steady_rate_starts_and_stops() {
    let mut play = play!("producers": [{"name": "P", "rate": 3, "paused": true, "transacted": true, "commitEvery": 2}, {"name": "F", "rate": 2500, "destination": "topic://t"}]);
    play.wait(100);
    assert_eq!(play.stats("topic://t")[2], 253);
    play.press("F", Close).press("P", StartRate).wait(1400).press("P", StopRate).wait(5000);
    assert_eq!((play.stats("queue://q")[2], play.picture().transactions[0].sends.len), (4, 1));
}

#[test]
fn receive_waits_as_long_as_it_was_told() {
    let mut play = play!("producers": [{"name": "P"}], "consumers": [{"name": "Now", "mode": "receive", "timeout": 0, "destination": "queue://none"},
        {"name": "Soon", "mode": "receive", "timeout": 100, "prefetch": 0}, {"name": "Ever", "mode": "receive", "prefetch": 0}]);
    play.press("Now", Receive).press("Soon", Receive).press("Ever", Receive).wait(99);
    assert!(play.console("Now").ends_with("received nothing"));
    assert_eq!(
        (play.consumer("Soon").receiving, play.consumer("Ever").receiving),
        (Some((0, Some(100))), Some((0, None)))
    );
    play.wait(1).press_all("P", &[Send, Send]);
    assert!(play.console("Soon").ends_with("received nothing"));
    assert_eq!((play.heard("Ever"), numbers(&play.destination("queue://q").waiting)), ("m1".into(), vec![2]));
}

#[test]
fn every_ack_mode_consumes_when_left_to_itself() {
    for ack in ["auto", "client", "dupsOk", "individual", "transacted"] {
        for mode in ["listener", "loop"] {
            let mut play = play!("producers": [{"name": "P", "count": 3}], "consumers": [{"name": "C", "ack": ack, "mode": mode, "processingTime": 10}]);
            play.press("P", Send).wait(30).press("C", Close);
            assert_eq!((play.stats("queue://q"), play.tally()), ([0, 0, 3, 3], [3, 3, 0, 0, 0, 0]), "{ack} {mode}");
        }
    }
}

#[test]
fn individual_mode_acknowledges_the_chosen_message() {
    let mut play = play!("producers": [{"name": "P", "count": 3}], "consumers": [{"name": "C", "ack": "individual", "manual": true}]);
    play.press("P", Send).act(Action::Acknowledge { client: "C".into(), message: 2 });
    assert_eq!((numbers(&play.consumer("C").unacknowledged), numbers(&play.consumer("C").done)), (vec![1, 3], vec![2]));
    play.press_all("C", &[Acknowledge, Recover]).wait(1000);
    assert_eq!(play.heard("C"), "m1 m2 m3 m3*2");
}

#[test]
fn one_acknowledge_covers_a_shared_session() {
    let mut play = play!("producers": [{"name": "P", "destination": "queue://q,r"}],
        "consumers": [{"name": "A", "ack": "client", "manual": true}, {"name": "B", "destination": "queue://r", "sessionOf": "A", "manual": true}]);
    assert_eq!(play.press("P", Send).stats("queue://r"), [1, 1, 1, 0]);
    assert_eq!(play.press("A", Acknowledge).stats("queue://r"), [1, 0, 1, 1]);
}

#[test]
fn a_session_runs_one_listener_at_a_time() {
    for (sharing, done) in [("sessionOf", 1), ("connectionOf", 2)] {
        let mut play = play!("producers": [{"name": "P", "count": 2}],
            "consumers": [{"name": "A", "processingTime": 100}, {"name": "B", "processingTime": 100, sharing: "A"}]);
        assert_eq!(play.press("P", Send).wait(100).sim.tally().done, done);
    }
}

#[test]
fn closing_one_sharer_leaves_the_other_and_a_crash_takes_both() {
    let mut play = play!("producers": [{"name": "P", "connectionOf": "A", "destination": "topic://t"}, {"name": "Other", "body": "other", "destination": "topic://t"}],
        "consumers": [{"name": "A", "noLocal": true, "destination": "topic://t"}]);
    play.press_all("A", &[Close, Reconnect]).press("P", Send).press("Other", Send).press("P", Crash);
    assert_eq!((play.heard("A"), play.consumer("A").client.state), ("other".into(), ClientState::Crashed));
}

#[test]
fn close_finishes_the_message_in_hand_and_returns_the_rest() {
    for sharer in ["", "A"] {
        let mut play = play!("producers": [{"name": "P", "count": 3, "sessionOf": sharer}], "consumers": [{"name": "A", "processingTime": 100}]);
        play.press("P", Send).wait(40).press("A", Close);
        let card = play.consumer("A");
        assert_eq!((card.client.state, card.in_hand.unwrap().1), (ClientState::Closing, Span { since: 0, until: 100 }));
        play.wait(1000);
        assert_eq!((play.heard("A"), play.stats("queue://q")), ("m1".into(), [0, 2, 3, 1]));
    }
}

#[test]
fn a_commit_pressed_during_work_does_not_cover_the_next_message() {
    let mut play = play!("producers": [{"name": "P", "count": 2}], "consumers": [{"name": "A", "processingTime": 100, "ack": "transacted", "manual": true}]);
    assert_eq!(play.press("P", Send).wait(50).press("A", Commit).wait(500).stats("queue://q"), [1, 1, 2, 1]);
}

#[test]
fn a_connection_delivers_only_while_started() {
    let mut play = play!("producers": [{"name": "P"}], "consumers": [{"name": "A", "started": false}]);
    assert_eq!(play.press("P", Send).heard("A"), "");
    assert_eq!(play.press_all("A", &[Start, Stop]).press("P", Send).heard("A"), "m1");
}

#[test]
fn a_listener_that_throws_is_called_seven_times_in_auto_mode_and_once_in_client_mode() {
    for (ack, heard) in [("auto", "m1 m1*2 m1*3 m1*4 m1*5 m1*6 m1*7"), ("client", "m1")] {
        let mut play = play!("producers": [{"name": "P"}], "consumers": [{"name": "A", "ack": ack, "fail": {}}]);
        assert_eq!(play.press("P", Send).wait(10_000).heard("A"), heard);
    }
}

#[test]
fn a_poison_message_backs_off_and_becomes_a_dead_letter() {
    let mut play = play!("producers": [{"name": "P", "count": 2, "properties": [{"name": "n", "value": "{n}", "type": "int"}]}],
        "consumers": [{"name": "A", "ack": "transacted", "fail": {"selector": "n = 1", "by": "rollback"},
            "redelivery": {"maxRedeliveries": 3, "initialDelay": 100, "backoff": 3, "maxDelay": 1500}}]);
    play.press("P", Send).wait(10_000);
    let lines = play.sim.console("A", 0..100).items;
    let times: Vec<_> =
        lines.iter().filter(|line| line.said.to_string().starts_with("received")).map(|line| line.at).collect();
    assert_eq!(times, [0, 100, 400, 1300, 1300]);
    assert_eq!(
        play.destination("queue://ActiveMQ.DLQ").waiting.first[0].note,
        ChipNote::DeadLetter(DeadLetterCause::Poison)
    );
    assert_eq!(play.tally(), [2, 1, 0, 1, 0, 0]);
}

#[test]
fn a_consumer_fails_on_each_message_only_so_often() {
    let mut play = play!("producers": [{"name": "P", "count": 2}],
        "consumers": [{"name": "A", "ack": "client", "fail": {"by": "recover", "times": 1}}]);
    assert_eq!(play.press("P", Send).wait(5000).heard("A"), "m1 m1*2 m2 m2*2");
}

#[test]
fn a_forward_is_undone_by_a_rollback_only_in_the_same_transaction() {
    for (own_session, heard) in [(false, "ok m1"), (true, "ok m1 ok m1")] {
        let mut play = play!("producers": [{"name": "P"}], "consumers": [{"name": "End", "destination": "queue://out"},
            {"name": "A", "ack": "transacted", "fail": {"by": "rollback", "times": 1, "afterForwarding": true},
                "forward": {"to": "queue://out", "body": "ok {body}", "ownSession": own_session}}]);
        assert_eq!(play.press("P", Send).wait(2000).heard("End"), heard);
    }
}

#[test]
fn replies_come_back_until_the_asker_has_gone() {
    let mut play = play!("producers": [{"name": "P", "request": true, "correlationId": "ask-{n}"}, {"name": "Mute"}],
        "consumers": [{"name": "A", "processingTime": 10, "forward": {"body": "re {body}"}}]);
    play.press("P", Send).wait(10);
    assert!(play.console("P").ends_with(r#"reply #2 "re m1" to ask-1"#));
    assert_eq!(numbers(&play.picture().producers[0].replies), [2]);
    play.press_all("P", &[Send, Close]).wait(10);
    assert!(play.console("A").contains("InvalidDestinationException"), "{}", play.console("A"));
    assert!(play.press("Mute", Send).wait(10).console("A").ends_with("has no JMSReplyTo"));
}

#[test]
fn a_loop_of_consumers_that_take_no_time_does_not_stop_the_clock() {
    let mut play = play!("producers": [{"name": "P", "destination": "queue://q,r"}], "consumers": [{"name": "A", "forward": {"to": "queue://q", "body": "{body}{body}"}},
        {"name": "B", "destination": "queue://r", "fail": {}, "redelivery": {"maxRedeliveries": -1, "initialDelay": 0, "delay": 0}}]);
    assert_eq!(play.press("P", Send).wait(5).sim.now(), 5);
    assert!(
        play.sim.console("A", 0..100).items.iter().any(|line| matches!(line.said, glassmq_sim::Said::Exception(_)))
    );
}

#[test]
fn a_browser_takes_nothing() {
    let mut play = play!("producers": [{"name": "P", "count": 3, "jmsType": "{a|b}"}], "consumers": [{"name": "B", "mode": "browser", "selector": "JMSType = 'a'"}]);
    play.press("P", Send).press_all("B", &[Browse, Browse]);
    assert_eq!((numbers(&play.consumer("B").browsed), play.stats("queue://q")), (vec![1, 3], [0, 3, 3, 0]));
}

#[test]
fn illegal_calls_show_their_exceptions() {
    let mut play = play!("producers": [{"name": "P", "closed": true}], "consumers": [{"name": "A", "clientId": "x"}, {"name": "B", "clientId": "x"},
        {"name": "D", "destination": "topic://t", "durable": "d"}, {"name": "L", "prefetch": 0}]);
    assert!(play.console("B").starts_with("failed with InvalidClientIDException"));
    assert!(["D", "L"].iter().all(|name| play.console(name).starts_with("failed with JMSException")));
    assert!(play.press("P", Send).console("P").starts_with("IllegalStateException"));
    assert_eq!(play.press("A", Close).press("B", Reconnect).stats("queue://q")[0], 1);
}

#[test]
fn a_script_runs_in_the_order_of_time() {
    let mut play = play!("producers": [{"name": "P"}], "consumers": [{"name": "C"}],
        "script": [{"at": 20, "do": "send", "on": "P"}, {"at": 10, "do": "send", "on": "P", "times": 2}, {"at": 10, "do": "close", "on": "C"}]);
    assert_eq!((play.wait(30).heard("C"), play.stats("queue://q")), ("m1 m2".into(), [0, 1, 3, 2]));
}
