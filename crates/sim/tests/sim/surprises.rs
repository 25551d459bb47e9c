//! The rows of "Where ActiveMQ surprises" in the conformance suite's README, in its order. The one about typed getters
//! is left out, as no form calls them.

use glassmq_core::selector::Outcome;
use glassmq_core::view::Obstacle;
use glassmq_core::{DeadLetterRule, DispatchReason, DropReason, RetryCause, Value};
use glassmq_sim::Loss;
use glassmq_sim::Verb::*;
use glassmq_sim::picture::DeadLetterCause;
use glassmq_sim::why::{CounterNote, Hold, Note, Reason, Why};
use serde_json::json;

use crate::play::play;

#[test]
fn the_first_consumer_takes_a_whole_backlog() {
    let mut play = play!("producers": [{"name": "P", "count": 3}], "consumers": [{"name": "A", "closed": true, "processingTime": 10}, {"name": "B", "closed": true}]);
    play.press("P", Send).press("A", Reconnect).press("B", Reconnect);
    assert_eq!(play.notes(3), [Note::TakenBeforeOthersCame { client: "A".into() }]);
    assert_eq!(
        play.sim.explain_client("B"),
        [Reason::PrefetchedBy { client: "A".into(), count: 2, hold: Hold::Busy { message: 1 } }]
    );
}

#[test]
fn a_consumer_that_never_started_takes_its_share() {
    let mut play =
        play!("producers": [{"name": "P", "count": 2}], "consumers": [{"name": "A", "started": false}, {"name": "B"}]);
    assert_eq!(play.press("P", Send).why(1), Why::Prefetched { client: "A".into(), hold: Hold::NotStarted });
    assert_eq!(play.sim.explain_client("A"), [Reason::Held { hold: Hold::NotStarted, buffered: 1 }]);
    assert_eq!(
        play.sim.explain_client("B"),
        [Reason::PrefetchedBy { client: "A".into(), count: 1, hold: Hold::NotStarted }]
    );
}

#[test]
fn a_mixed_backlog_is_reordered_on_a_queue_and_for_an_offline_subscriber() {
    for (to, kept) in [("queue://q", vec![]), ("topic://t", vec![Note::KeptInMemoryOnly])] {
        let mut play = play!("producers": [{"name": "N", "persistent": false, "body": "n", "destination": to}, {"name": "P", "body": "p", "destination": to}],
            "consumers": [{"name": "C", "destination": to, "clientId": "i", "durable": "d"}]);
        assert_eq!(play.press("C", Close).press("N", Send).press("P", Send).notes(1), kept);
        assert_eq!(play.press("C", Reconnect).heard("C"), "p n");
        assert_eq!((play.notes(1), play.notes(2)), (vec![Note::OvertakenInMixedBacklog { by: 2 }], vec![]));
    }
}

#[test]
fn after_a_restart_dequeued_exceeds_enqueued() {
    let mut play = play!("producers": [{"name": "P", "count": 2}], "consumers": [{"name": "C", "closed": true}]);
    assert_eq!(play.press("P", Send).counter_notes("queue://q"), []);
    play.wait(5).press("", RestartBroker).press("C", Reconnect);
    assert_eq!(
        play.counter_notes("queue://q"),
        [CounterNote::ResetAtRestart { at: 5 }, CounterNote::RecoveredNotEnqueued { count: 2 }]
    );
}

#[test]
fn a_topic_s_counters_and_rows() {
    let mut play = play!("producers": [{"name": "P", "destination": "topic://t"}], "consumers": [{"name": "A", "destination": "topic://t"},
        {"name": "D", "destination": "topic://t", "clientId": "i", "durable": "d", "ack": "transacted", "fail": {"by": "rollback", "times": 1}}]);
    assert_eq!(play.press("P", Send).wait(1000).press("D", Close).stats("topic://t"), [2, 0, 1, 3]);
    let expected = [
        CounterNote::DequeuedPerSubscriber { subscribers: 2 },
        CounterNote::DequeuedIncludesRollbacks { count: 1 },
        CounterNote::ConsumersIncludeOffline { count: 1 },
        CounterNote::RowsOutliveAcknowledgement { rows: 1 },
    ];
    assert_eq!(play.counter_notes("topic://t"), expected);
}

#[test]
fn prefetch_does_not_limit_unacknowledged_messages() {
    let mut play = play!("producers": [{"name": "P", "count": 12}], "consumers": [{"name": "C", "prefetch": 4, "ack": "client", "manual": true}]);
    assert_eq!(play.press("P", Send).sim.explain_client("C"), [Reason::BeyondPrefetch { held: 12, prefetch: 4 }]);
    assert_eq!(play.counter_notes("queue://q"), [CounterNote::PendingIncludesDispatched { count: 12 }]);
}

#[test]
fn a_crash_marks_what_was_never_seen() {
    let mut play = play!("producers": [{"name": "P", "count": 2}], "consumers": [{"name": "C", "mode": "receive", "ack": "client", "manual": true}]);
    play.press("P", Send).press_all("C", &[Receive, Crash]);
    assert_eq!(
        (play.notes(1), play.notes(2)),
        (vec![], vec![Note::MarkedUnseen { client: "C".into(), crashed: true }])
    );
}

#[test]
fn a_close_may_not_mark_what_was_seen() {
    let mut play = play!("producers": [{"name": "P", "count": 2}], "consumers": [{"name": "C", "ack": "individual", "manual": true}]);
    play.press("P", Send).act(glassmq_sim::Action::Acknowledge { client: "C".into(), message: 2 }).press("C", Close);
    assert_eq!(play.notes(1), [Note::SeenButUnmarked { client: "C".into() }]);
}

#[test]
fn the_next_ack_covers_a_message_whose_listener_threw() {
    let mut play =
        play!("producers": [{"name": "P"}], "consumers": [{"name": "C", "ack": "client", "fail": {"text": "m1"}}]);
    assert_eq!(
        play.press("P", Send).why(1),
        Why::Unacknowledged { client: "C".into(), transacted: false, threw: true }
    );
    assert_eq!(play.press("P", Send).why(1), Why::Lost { loss: Loss::AcknowledgedUndone, client: Some("C".into()) });
    assert_eq!(play.tally(), [2, 1, 0, 0, 1, 0]);
}

#[test]
fn a_rollback_stays_with_its_consumer_and_blocks_it() {
    let mut play = play!("producers": [{"name": "P", "count": 3}], "consumers": [{"name": "A", "ack": "transacted", "fail": {"by": "rollback"}}, {"name": "B"}]);
    let retrying = Why::Retrying {
        client: "A".into(),
        cause: RetryCause::Rollback,
        due: 1000,
        blocking: true,
        failures_left: Some(6),
    };
    let hold = Hold::BehindRetry { message: 1, due: 1000 };
    assert_eq!(play.press("P", Send).why(1), retrying);
    assert_eq!(play.why(3), Why::Prefetched { client: "A".into(), hold: hold.clone() });
    assert_eq!(play.sim.explain_client("B"), [Reason::PrefetchedBy { client: "A".into(), count: 2, hold }]);
    assert!(matches!(play.wait(5000).why(1), Why::Retrying { failures_left: Some(1), .. }));
    assert_eq!(
        play.wait(1000).notes(1),
        [Note::DeadLetter { from: "queue://q".parse().unwrap(), cause: DeadLetterCause::Poison }]
    );
}

#[test]
fn the_delivery_count_falls_with_a_change_of_consumer() {
    let mut play = play!("producers": [{"name": "P"}], "consumers": [{"name": "A", "ack": "transacted", "fail": {"by": "rollback"}}, {"name": "B"}]);
    assert!(
        play.press("P", Send)
            .wait(2500)
            .press("A", Close)
            .notes(1)
            .contains(&Note::DeliveryCountFell { from: 3, to: 2 })
    );
}

#[test]
fn a_whole_transaction_is_dead_lettered() {
    let mut play = play!("producers": [{"name": "P", "count": 2}], "consumers": [{"name": "C", "ack": "transacted", "manual": true, "redelivery": {"maxRedeliveries": 0}}]);
    assert!(play.press("P", Send).press("C", Rollback).notes(1).contains(&Note::DeadWithItsBatch { size: 2 }));
}

#[test]
fn closing_counts_towards_the_limit() {
    let mut play = play!("producers": [{"name": "P"}], "consumers": [{"name": "C", "ack": "client", "manual": true},
        {"name": "T", "ack": "transacted", "closed": true, "redelivery": {"maxRedeliveries": 1}}]);
    play.press("P", Send).press_all("C", &[Close, Reconnect, Close]).press("T", Reconnect);
    assert!(play.notes(1).contains(&Note::DeadUnseen { client: "T".into() }));
}

#[test]
fn some_messages_have_no_dead_letter() {
    for (to, persistent, expected) in
        [("queue://q", false, DeadLetterRule::NonPersistent), ("topic://t", true, DeadLetterRule::PlainSubscriber)]
    {
        let mut play = play!("producers": [{"name": "P", "destination": to, "persistent": persistent}], "consumers": [{"name": "C", "destination": to, "fail": {}}]);
        let marker = play.press("P", Send).wait(10_000).picture().dropped.first[0].key;
        let why = play.sim.explain_message(marker).unwrap().why;
        assert!(
            matches!(why, Why::Lost { loss: Loss::Dropped(DropReason::NotDeadLettered(_, rule)), .. } if rule == expected),
            "{why:?}"
        );
    }
}

#[test]
fn browsing_commits_the_session() {
    let mut play = play!("producers": [{"name": "P", "transacted": true}], "consumers": [{"name": "B", "mode": "browser", "sessionOf": "P", "destination": "queue://other"}]);
    play.press("P", Send).press("B", Browse).press_all("P", &[Send, Commit]);
    assert_eq!((play.notes(1), play.notes(2)), (vec![Note::CommittedByBrowsing { client: "B".into() }], vec![]));
}

#[test]
fn closing_a_consumer_waits_for_the_end_of_its_transaction() {
    let mut play = play!("producers": [{"name": "P", "count": 2, "transacted": true}], "consumers": [{"name": "C", "mode": "receive", "manual": true, "sessionOf": "P"}]);
    play.press_all("P", &[Send, Commit]).press_all("C", &[Receive, Close]);
    assert_eq!(
        (play.why(2), play.consumer("C").lingering),
        (Why::Prefetched { client: "C".into(), hold: Hold::Lingering }, true)
    );
    assert!(matches!(play.press("P", Commit).why(2), Why::NoConsumer { .. }));
}

#[test]
fn expiry_is_lazy() {
    let mut play = play!("producers": [{"name": "P", "ttl": 100}], "consumers": [{"name": "C", "closed": true}]);
    assert_eq!(play.press("P", Send).wait(200).notes(1), [Note::ExpiredUnnoticed { since: 100 }]);
    assert_eq!(play.counter_notes("queue://q"), [CounterNote::PendingIncludesExpired { count: 1 }]);
    assert_eq!(
        play.press("C", Reconnect).counter_notes("queue://q"),
        [CounterNote::DequeuedIncludesExpired { count: 1 }]
    );
    assert_eq!(
        play.notes(1),
        [Note::DeadLetter { from: "queue://q".parse().unwrap(), cause: DeadLetterCause::Expired }]
    );
}

#[test]
fn priority_is_ignored_by_default_and_defeated_by_prefetch() {
    for (prioritized, note) in [(false, Note::PriorityIgnored), (true, Note::PriorityTooLate { behind: 1 })] {
        let mut play = play!("broker": {"policies": [{"destination": "queue://q", "prioritized": prioritized}]},
            "producers": [{"name": "L"}, {"name": "H", "priority": 9}], "consumers": [{"name": "C", "mode": "receive"}]);
        assert_eq!(play.press("L", Send).press("H", Send).notes(2), [note]);
    }
}

#[test]
fn without_the_scheduler_a_delay_is_ignored() {
    assert_eq!(play!("producers": [{"name": "P", "delay": 500}]).press("P", Send).notes(1), [Note::ScheduleIgnored]);
}

#[test]
fn a_selector_shows_the_value_of_each_part() {
    for (selector, selects, part, value) in [
        ("NOT t = FALSE", true, "NOT t", Value::Boolean(false)),
        ("gone = missing", true, "gone", Value::Null),
        ("n = 5", true, "n = 5", Value::Boolean(true)),
        ("5 = n", false, "5 = n", Value::Boolean(false)),
        ("7 / 2 = 3", false, "7 / 2", Value::Double(3.5)),
    ] {
        let properties =
            json!([{"name": "n", "value": "5", "type": "byte"}, {"name": "t", "value": "true", "type": "boolean"}]);
        let mut play = play!("producers": [{"name": "P", "properties": properties}], "consumers": [{"name": "C", "selector": selector}]);
        let envelope = play.press("P", Send).story(1).envelope;
        let reading = &play.sim.explain_selectors(&envelope)[0];
        let step = reading.parts.iter().find(|step| step.text == part).unwrap();
        assert_eq!(
            (reading.selects, play.heard("C") == "m1", &step.outcome),
            (selects, selects, &Outcome::Value(value)),
            "{selector}"
        );
    }
}

#[test]
fn a_full_page_of_others_starves_a_selector() {
    let mut play = play!("producers": [{"name": "P", "count": 300}, {"name": "W", "jmsType": "wanted"}], "consumers": [{"name": "C", "selector": "JMSType = 'wanted'"}]);
    let Why::Waiting { hindrances, .. } = play.press("P", Send).press("W", Send).why(301) else { panic!() };
    assert_eq!(hindrances[0].obstacle, Obstacle::BeyondPage { page_size: 200 });
    assert_eq!(play.sim.explain_client("C"), [Reason::Hindered { message: 301, hindrance: hindrances[0].clone() }]);
}

#[test]
fn an_arrow_matches_its_parent() {
    let mut play = play!("producers": [{"name": "P", "destination": "topic://price"}, {"name": "Q", "destination": "topic://price.a"}], "consumers": [{"name": "C", "destination": "topic://price.>"}]);
    play.press("P", Send).press("Q", Send);
    assert_eq!((play.notes(1), play.notes(2)), (vec![Note::WildcardMatchesParent { client: "C".into() }], vec![]));
}

#[test]
fn a_new_group_goes_to_the_consumer_with_the_fewest() {
    let mut play = play!("producers": [{"name": "P", "count": 2, "groupId": "g{n}"}], "consumers": [{"name": "A"}, {"name": "B", "closed": true}]);
    play.press("P", Send).press("B", Reconnect).press("P", Send);
    assert!([3, 4].iter().all(|number| play.story(*number).dispatch == Some(("B".into(), DispatchReason::NewGroup))));
}

#[test]
fn a_restart_forgets_the_redelivered_flag_and_empty_queues() {
    for (persist, notes) in [(false, vec![Note::RedeliveredForgotten]), (true, vec![])] {
        let mut play = play!("broker": {"policies": [{"destination": "queue://q", "persistRedelivered": persist}]}, "producers": [{"name": "P"}],
            "consumers": [{"name": "C", "ack": "client", "manual": true}, {"name": "E", "destination": "queue://empty"}]);
        assert_eq!(play.press("P", Send).press("C", Close).press("", RestartBroker).notes(1), notes);
        assert_eq!(play.counter_notes("queue://empty"), [CounterNote::Absent]);
    }
}

#[test]
fn after_a_failover_sends_commit_and_receives_do_not() {
    let mut play = play!("broker": {"count": 2}, "producers": [{"name": "P", "transacted": true, "failover": true}],
        "consumers": [{"name": "C", "ack": "transacted", "manual": true, "failover": true}]);
    play.press_all("P", &[Send, Commit, Send]).press("A", KillBroker).wait(2000).press("C", Commit).press("P", Commit);
    assert!(play.console("C").contains("TransactionRolledBackException"));
    assert!(play.notes(1).contains(&Note::RolledBackByFailover { client: "C".into() }));
    assert_eq!(play.notes(2), [Note::ReplayedAfterFailover]);
    assert_eq!((play.tally()[4..].to_vec(), play.picture().dropped.len), (vec![0, 0], 0));
}
