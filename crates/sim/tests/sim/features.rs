//! Each of the broker's features can be reached from a scene.

use glassmq_sim::Action;
use glassmq_sim::Verb::*;
use glassmq_sim::picture::{ChipNote, ClientState, DeadLetterCause};
use serde_json::json;

use crate::play::{numbers, play};

#[test]
fn a_queue_chooses_its_consumer_by_their_settings() {
    for (producer, policy, second, expected) in [
        (json!({}), json!({}), json!({"exclusive": true}), ["", "m1 m2 m3 m4"]),
        (json!({}), json!({}), json!({"priority": 1}), ["", "m1 m2 m3 m4"]),
        (json!({}), json!({"strictOrder": true}), json!({}), ["m1 m2 m3 m4", ""]),
        (json!({"groupId": "{x|x|y|x}"}), json!({}), json!({}), ["m1 m2 m4", "m3"]),
        (json!({}), json!({}), json!({"selector": "JMSPriority > 4"}), ["m1 m2 m3 m4", ""]),
    ] {
        let [mut producer, mut policy, mut second] = [producer, policy, second];
        (producer["name"], producer["count"], second["name"]) = (json!("P"), json!(4), json!("B"));
        policy["destination"] = json!("queue://>");
        let mut play =
            play!("broker": {"policies": [policy]}, "producers": [producer], "consumers": [{"name": "A"}, second]);
        play.press("P", Send);
        assert_eq!([play.heard("A"), play.heard("B")], expected);
    }
}

#[test]
fn prefetch_one_lets_a_fast_consumer_take_more() {
    let mut play = play!("producers": [{"name": "P", "count": 5}],
        "consumers": [{"name": "Slow", "prefetch": 1, "processingTime": 1000}, {"name": "Fast", "prefetch": 1, "processingTime": 10}]);
    assert_eq!(play.press("P", Send).wait(100).heard("Fast"), "m2 m3 m4 m5");
}

#[test]
fn priority_needs_the_policy_or_the_client() {
    for (prioritized, client_priority, heard) in
        [(false, false, "low high"), (true, false, "high low"), (false, true, "high low")]
    {
        let mut play = play!("broker": {"policies": [{"destination": "queue://q", "prioritized": prioritized}]},
            "producers": [{"name": "L", "body": "low"}, {"name": "H", "body": "high", "priority": 9}],
            "consumers": [{"name": "C", "mode": "receive", "closed": true, "clientPriority": client_priority}]);
        assert_eq!(
            play.press("L", Send).press("H", Send).press_all("C", &[Reconnect, Receive, Receive]).heard("C"),
            heard
        );
    }
}

#[test]
fn policies_decide_what_becomes_of_expired_messages() {
    let mut play = play!("broker": {"policies": [
            {"destination": "queue://q", "expirePeriod": 100, "individualDeadLetters": true, "deadLetterNonPersistent": true},
            {"destination": "queue://r", "expirePeriod": 100, "deadLetterExpired": false}]},
        "producers": [{"name": "P", "ttl": 10, "persistent": false}, {"name": "R", "ttl": 10, "destination": "queue://r"}]);
    play.press("P", Send).press("R", Send).wait(100);
    assert_eq!(
        play.destination("queue://ActiveMQ.DLQ.Queue.q").waiting.first[0].note,
        ChipNote::DeadLetter(DeadLetterCause::Expired)
    );
    assert_eq!((numbers(&play.picture().dropped), play.tally()), (vec![2], [2, 0, 0, 1, 1, 0]));
}

#[test]
fn a_message_that_expires_in_a_buffer_is_counted_once() {
    for (to, tally) in [("queue://q", [1, 0, 0, 1, 0, 0]), ("topic://t", [1, 0, 0, 1, 0, 0])] {
        let mut play = play!("producers": [{"name": "P", "ttl": 10, "destination": to}],
            "consumers": [{"name": "C", "started": false, "destination": to, "clientId": "i", "durable": "d"}]);
        assert_eq!(play.press("P", Send).wait(100).press("C", Start).tally(), tally, "{to}");
    }
}

#[test]
fn the_scheduler_delays_and_repeats() {
    let mut play = play!("broker": {"scheduler": true}, "producers": [{"name": "P", "delay": 500, "period": 100, "repeat": 2}], "consumers": [{"name": "C"}]);
    assert_eq!(play.press("P", Send).picture().scheduled.first[0].note, ChipNote::Due(500));
    assert_eq!(play.wait(699).heard("C"), "m1 m1");
    assert_eq!((play.wait(5000).heard("C"), play.tally()), ("m1 m1 m1".into(), [1, 3, 0, 0, 0, 0]));
}

#[test]
fn a_virtual_topic_gives_each_service_a_copy_to_share() {
    let mut play = play!("producers": [{"name": "P", "count": 2, "destination": "topic://VirtualTopic.t"}], "consumers": [
        {"name": "A1", "destination": "queue://Consumer.A.VirtualTopic.t"}, {"name": "A2", "destination": "queue://Consumer.A.VirtualTopic.t"},
        {"name": "B", "destination": "queue://Consumer.B.VirtualTopic.t"}]);
    play.press("P", Send);
    assert_eq!(["A1", "A2", "B"].map(|name| play.heard(name)), ["m1", "m2", "m1 m2"]);
    assert_eq!(play.tally(), [2, 4, 0, 0, 0, 0]);
}

#[test]
fn a_retroactive_subscriber_gets_the_last_image() {
    let mut play = play!("broker": {"policies": [{"destination": "topic://>", "lastImage": true}]},
        "producers": [{"name": "P", "count": 2, "destination": "topic://price.a"}],
        "consumers": [{"name": "C", "destination": "topic://price.*", "retroactive": true, "closed": true}]);
    assert_eq!(play.press("P", Send).press("C", Reconnect).heard("C"), "m2");
}

#[test]
fn a_non_blocking_retry_lets_later_messages_pass() {
    let mut play = play!("producers": [{"name": "P", "count": 2}], "consumers": [{"name": "C", "ack": "transacted",
        "fail": {"text": "m1", "by": "rollback", "times": 1}, "redelivery": {"nonBlocking": true}}]);
    assert_eq!(play.press("P", Send).wait(1000).heard("C"), "m1 m2 m1*2");
}

#[test]
fn the_console_purges_and_deletes() {
    let mut play = play!("producers": [{"name": "P", "count": 2}],
        "consumers": [{"name": "C", "closed": true}, {"name": "D", "destination": "topic://t", "clientId": "i", "durable": "d"}]);
    play.press("P", Send).press("queue://q", Purge).press("C", Reconnect).press("queue://q", Delete);
    assert!(play.picture().refusal.is_some());
    play.press("C", Close).press("queue://q", Delete);
    assert_eq!(
        (play.destination("queue://q").stats, play.picture().refusal, play.tally()),
        (None, None, [2, 0, 0, 0, 0, 2])
    );
    play.press("D", Close).act(Action::DeleteDurable { client_id: "i".into(), name: "d".into() });
    assert_eq!(play.picture().subscriptions, []);
}

#[test]
fn an_endless_producer_blocks_sleeps_and_goes_on_when_there_is_room() {
    for (persistent, transacted) in [(true, false), (false, false), (true, true)] {
        let mut play = play!("broker": {"memoryLimit": 10_000}, "consumers": [{"name": "C", "closed": true}],
            "producers": [{"name": "P", "rate": 100, "persistent": persistent, "transacted": transacted, "commitEvery": 1}]);
        let blocked = play.wait(60_000).sim.tally().sent;
        assert!(blocked < 15 && play.picture().producers[0].client.blocked.len > 0, "{blocked}");
        assert_eq!(play.sim.next_deadline(), None);
        assert_eq!(play.press("C", Reconnect).wait(1000).sim.tally().done, blocked + 100);
    }
}

#[test]
fn close_ends_a_blocked_send() {
    let mut play = play!("broker": {"policies": [{"destination": "queue://q", "memoryLimit": 3000}]}, "producers": [{"name": "P", "count": 10}]);
    assert!(play.press("P", Send).picture().producers[0].unsent > 0);
    let card = &play.press("P", Close).picture().producers[0];
    assert_eq!((&card.client.state, card.unsent, card.client.blocked.len), (&ClientState::Closed, 0, 0));
}

#[test]
fn the_default_memory_limit_holds_a_backlog_of_100_000_and_history_does_not_multiply_it() {
    let mut play = play!("producers": [{"name": "P", "count": 200_000}]);
    let picture = play.press("P", Send).picture();
    assert!((100_000..140_000).contains(&picture.destinations[0].waiting.len));
    assert_eq!((picture.destinations[0].waiting.first.len(), picture.producers[0].client.blocked.len), (20, 1));
    // All checkpoints share the backlog's entries and rows, but for the few chunks that changed between them.
    let [(_, glassmq_core::Row::Message(deep))] = &play.sim.store_rows(90_000..90_001).items[..] else { panic!() };
    let holders = std::rc::Rc::strong_count(&deep.message);
    assert!(holders <= 8, "{holders}");
    assert!(!play.story(1).complete);
}
