//! Why a message is where it is, and why a client is idle.

use glassmq_core::view::Obstacle;
use glassmq_core::{CopyCause, DispatchReason, DropReason, Fate, Mismatch};
use glassmq_sim::Verb::*;
use glassmq_sim::picture::ClientState;
use glassmq_sim::why::{Hindrance, Hold, Memory, Reason, Why};
use glassmq_sim::{Loss, What};

use crate::play::play;

#[test]
fn one_message_from_transaction_to_done() {
    let mut play = play!("broker": {"scheduler": true}, "producers": [{"name": "P", "transacted": true, "delay": 100, "failover": true}],
        "consumers": [{"name": "C", "mode": "receive", "ack": "client", "manual": true, "processingTime": 10}]);
    let (producer, client) = (|| "P".into(), || "C".into());
    assert_eq!(play.press("P", Send).why(1), Why::Uncommitted { client: producer() });
    assert!(play.sim.explain_client("C").contains(&Reason::Uncommitted { client: producer(), count: 1 }));
    assert_eq!(play.press("P", Commit).why(1), Why::Scheduled { due: 100 });
    assert!(play.sim.explain_client("C").contains(&Reason::Scheduled { due: 100 }));
    assert_eq!(play.wait(100).why(1), Why::Prefetched { client: client(), hold: Hold::NotAsked });
    assert_eq!(play.press("", StopBroker).why(1), Why::NoMaster);
    assert!(matches!(play.sim.explain_client("C")[..], [Reason::NotOpen(ClientState::Failed(_))]));
    assert!(matches!(play.press("", StartBroker).why(1), Why::NoConsumer { namesake: None, .. }));
    assert_eq!(play.press_all("C", &[Reconnect, Receive]).why(1), Why::InHand { client: client(), until: 110 });
    assert_eq!(play.wait(10).why(1), Why::Unacknowledged { client: client(), transacted: false, threw: false });
    assert_eq!(play.press("C", Acknowledge).why(1), Why::Done { client: client(), times: 1 });
    assert_eq!(
        (play.story(1).dispatch, play.story(1).complete),
        (Some((client(), DispatchReason::OnlyConsumer)), true)
    );
}

#[test]
fn each_subscriber_s_copy_has_its_own_story() {
    let mut play = play!("producers": [{"name": "P", "destination": "topic://t"}], "consumers": [{"name": "Done", "destination": "topic://t"},
        {"name": "Left", "destination": "topic://t", "started": false}, {"name": "Away", "destination": "topic://t", "clientId": "i", "durable": "d"}]);
    let picture = play.press("Away", Close).press("P", Send).press("Left", Close).picture();
    let why = |chips: &glassmq_sim::picture::Chips| play.sim.explain_message(chips.first[0].key).unwrap().why;
    assert_eq!(why(&picture.consumers[0].done), Why::Done { client: "Done".into(), times: 1 });
    assert_eq!(
        why(&picture.dropped),
        Why::Lost { loss: Loss::Dropped(DropReason::SubscriberLeft), client: Some("Left".into()) }
    );
    let steps = play.sim.explain_message(picture.dropped.first[0].key).unwrap().steps;
    assert!(steps.iter().filter_map(|it| it.client.as_deref()).all(|client| ["P", "Left"].contains(&client)));
    let away = picture.subscriptions.iter().find(|it| !it.online).unwrap();
    assert!(matches!(why(&away.waiting), Why::InSubscription { online: false, durable: Some(_), .. }));
}

#[test]
fn a_topic_message_stays_done_though_its_row_is_recovered() {
    let mut play = play!("producers": [{"name": "P", "destination": "topic://t"}],
        "consumers": [{"name": "C", "destination": "topic://t", "clientId": "i", "durable": "d"}]);
    assert_eq!(play.press("P", Send).press("", RestartBroker).why(1), Why::Done { client: "C".into(), times: 1 });
}

#[test]
fn a_message_that_was_only_copied_says_so() {
    let mut play = play!("broker": {"scheduler": true}, "producers": [{"name": "P", "period": 10, "repeat": 1}]);
    assert_eq!(play.press("P", Send).wait(100).why(1), Why::Copied(CopyCause::Schedule));
}

#[test]
fn a_subscriber_came_too_late_or_reads_a_namesake() {
    let mut play = play!("producers": [{"name": "P", "count": 2, "destination": "topic://q"}, {"name": "Q", "destination": "queue://r"}],
        "consumers": [{"name": "Late", "destination": "topic://q", "closed": true}, {"name": "Queue"}, {"name": "Topic", "destination": "topic://r"}]);
    play.press("P", Send).press("Q", Send).press("Late", Reconnect);
    assert_eq!(play.why(1), Why::Lost { loss: Loss::Dropped(DropReason::NoSubscriber), client: None });
    assert_eq!(play.sim.explain_client("Late"), [Reason::SubscribedTooLate { missed: 2 }]);
    assert_eq!(
        play.sim.explain_client("Queue"),
        [Reason::Namesake { producer: "P".into(), destination: "topic://q".parse().unwrap() }]
    );
    assert_eq!(play.why(3), Why::NoConsumer { queue: "queue://r".parse().unwrap(), namesake: Some("Topic".into()) });
    assert_eq!(play.press("P", Send).sim.explain_client("Late"), [Reason::NoMessages]);
}

#[test]
fn a_subscriber_s_own_messages_pass_it_by() {
    let mut play = play!("producers": [{"name": "P", "destination": "topic://t", "connectionOf": "C"}], "consumers": [{"name": "C", "destination": "topic://t", "noLocal": true}]);
    assert_eq!(
        play.press("P", Send).sim.explain_client("C"),
        [Reason::NotMatched { message: 1, mismatch: Mismatch::NoLocal }]
    );
}

#[test]
fn an_owner_keeps_messages_from_an_idle_consumer() {
    for (exclusive, group, reason) in [(true, "", DispatchReason::Exclusive), (false, "g", DispatchReason::GroupOwner)]
    {
        let mut play = play!("producers": [{"name": "P", "count": 2, "groupId": group}],
            "consumers": [{"name": "A", "exclusive": exclusive, "prefetch": 1, "processingTime": 10}, {"name": "B"}]);
        let Why::Waiting { mut hindrances, .. } = play.press("P", Send).why(2) else { panic!() };
        hindrances.sort_by_key(|it| it.client.clone());
        assert_eq!(hindrances[0], Hindrance { client: "A".into(), obstacle: Obstacle::WindowFull, owner: None });
        assert_eq!(hindrances[1].owner.as_deref(), Some("A"));
        assert_eq!(play.sim.explain_client("B")[0], Reason::Hindered { message: 2, hindrance: hindrances[1].clone() });
        assert_eq!(
            play.wait(100).sim.explain_client("B"),
            [Reason::OtherChosen { client: "A".into(), message: 2, reason }]
        );
    }
}

#[test]
fn a_shared_session_is_busy() {
    let mut play = play!("producers": [{"name": "P", "count": 3}], "consumers": [{"name": "A", "processingTime": 10}, {"name": "B", "sessionOf": "A"}]);
    assert_eq!(
        play.press("P", Send).why(2),
        Why::Prefetched { client: "B".into(), hold: Hold::SessionBusy { client: "A".into() } }
    );
    assert_eq!(play.why(3), Why::Prefetched { client: "A".into(), hold: Hold::Busy { message: 1 } });
}

#[test]
fn a_blocked_producer_names_its_limit() {
    let mut play = play!("broker": {"policies": [{"destination": "queue://q", "memoryLimit": 2000}]}, "producers": [{"name": "P", "count": 9}]);
    assert_eq!(play.sim.explain_client("P"), [Reason::NotAsked]);
    let memory = Memory { destination: "queue://q".parse().ok(), used: 2052, limit: 2000 };
    assert_eq!(play.press("P", Send).sim.explain_client("P"), [Reason::FlowControl(memory.clone())]);
    assert_eq!(play.why(3), Why::Blocked { client: "P".into(), memory });
}

#[test]
fn a_journey_has_the_calls_and_faults_that_moved_its_message_and_no_others() {
    let mut play = play!("producers": [{"name": "P", "transacted": true}], "consumers": [{"name": "C", "ack": "client", "manual": true}]);
    play.press_all("P", &[Send, Commit, Send, Rollback]).press_all("C", &[Crash, Reconnect, Acknowledge]);
    let journey = play.press("", RestartBroker).story(1).journey;
    let causes: Vec<_> = journey.into_iter().filter(|it| it.envelope().is_none()).map(|it| it.what).collect();
    assert_eq!(causes, [What::Called(Commit), What::Client(ClientState::Crashed)]);
}

#[test]
fn a_selector_s_parts_leave_out_literals_and_tell_missing_from_unknown() {
    let mut play = play!("producers": [{"name": "P"}], "consumers": [{"name": "C", "selector": "('北' = JMSType) OR a > 1.5 OR TRUE"}]);
    let envelope = play.press("P", Send).story(1).envelope;
    let parts = play.sim.explain_selectors(&envelope).remove(0).parts;
    let parts: Vec<_> = parts.iter().skip(1).map(|it| (it.text.trim_matches(['(', ')']), it.is_property)).collect();
    assert_eq!(parts, [("'北' = JMSType", false), ("JMSType", true), ("a > 1.5", false), ("a", true)]);
}

#[test]
fn a_virtual_topic_drops_nothing_that_reached_a_queue() {
    let mut play = play!("producers": [{"name": "P", "destination": "topic://VirtualTopic.t"}],
        "consumers": [{"name": "C", "destination": "queue://Consumer.A.VirtualTopic.t"}]);
    let story = play.press("P", Send).story(1);
    assert_eq!(story.why, Why::Copied(CopyCause::VirtualTopic));
    assert!(!story.journey.iter().any(|it| matches!(it.fate(), Some(Fate::Dropped { .. }))));
}
