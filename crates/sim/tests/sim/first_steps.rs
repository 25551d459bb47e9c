//! The experiments that JMS tutorials begin with.

use glassmq_core::Rows;
use glassmq_sim::Verb::*;
use glassmq_sim::{Resume, Scene, Sim};
use serde_json::json;

use crate::play::{Play, numbers, play, scene};

#[test]
fn the_first_click_delivers_a_message() {
    let mut play = Play::new(Sim::new(Scene::starter()).unwrap());
    assert_eq!(play.stats("queue://orders"), [2, 0, 0, 0]);
    play.press("Checkout", Send);
    assert_eq!(play.console("Checkout"), r#"connected to broker A; sent #1 "order 1""#);
    assert_eq!(play.console("Billing"), r#"connected to broker A; received #1 "order 1""#);
    assert_eq!(play.sim.next_deadline(), None);
}

#[test]
fn messages_wait_for_a_consumer() {
    for mode in ["listener", "loop"] {
        let mut play = play!("producers": [{"name": "P", "count": 3, "firstNumber": 0, "destination": "queue://MY_FIRST QUEUE"}],
            "consumers": [{"name": "C", "closed": true, "mode": mode, "destination": "queue://MY_FIRST QUEUE"}]);
        play.press_all("P", &[Send, Close]);
        assert_eq!(play.stats("queue://MY_FIRST QUEUE"), [0, 3, 3, 0]);
        play.press("C", Reconnect);
        assert_eq!(play.heard("C"), "m0 m1 m2");
        assert_eq!(play.stats("queue://MY_FIRST QUEUE"), [1, 0, 3, 3]);
        play.press("C", Close);
        assert_eq!(play.stats("queue://MY_FIRST QUEUE"), [0, 0, 3, 3]);
    }
}

#[test]
fn two_consumers_split_ten_evenly() {
    let mut play = play!("producers": [{"name": "P", "count": 10}], "consumers": [{"name": "A"}, {"name": "B"}]);
    play.press("P", Send);
    assert_eq!([play.heard("A"), play.heard("B")], ["m1 m3 m5 m7 m9", "m2 m4 m6 m8 m10"]);
}

#[test]
fn subscribers_each_get_all_that_comes_after_them() {
    let mut play = play!("producers": [{"name": "P", "count": 2, "destination": "topic://t"}], "consumers": [
        {"name": "A", "destination": "topic://t", "closed": true}, {"name": "B", "destination": "topic://t", "closed": true}]);
    play.press("P", Send).press("A", Reconnect).press("B", Reconnect).press("P", Send);
    assert_eq!([play.heard("A"), play.heard("B")], ["m3 m4", "m3 m4"]);
    assert_eq!(numbers(&play.picture().dropped), [2, 1]);
    assert_eq!(play.tally(), [4, 4, 0, 0, 2, 0]);
}

#[test]
fn a_durable_subscriber_catches_up_until_it_unsubscribes() {
    let mut play = play!("producers": [{"name": "P", "destination": "topic://t"}],
        "consumers": [{"name": "A", "destination": "topic://t", "clientId": "ann", "durable": "daily"}]);
    play.press("A", Close).press_all("P", &[Send, Send]);
    let subscription = &play.picture().subscriptions[0];
    assert_eq!(
        (subscription.online, subscription.client.as_deref(), numbers(&subscription.waiting)),
        (false, Some("A"), vec![1, 2])
    );
    play.press_all("A", &[Reconnect, Unsubscribe]).press("P", Send).press("A", Reconnect);
    assert_eq!(play.heard("A"), "m1 m2");
}

#[test]
fn only_committed_sends_arrive() {
    let mut play = play!("producers": [{"name": "P", "transacted": true}], "consumers": [{"name": "C"}]);
    play.press_all("P", &[Send, Send]);
    assert_eq!((numbers(&play.picture().transactions[0].sends), play.heard("C")), (vec![1, 2], String::new()));
    play.press_all("P", &[Commit, Send, Rollback, Send, Close]);
    assert_eq!(play.heard("C"), "m1 m2");
    assert_eq!(play.tally(), [4, 2, 0, 0, 0, 2]);
}

#[test]
fn without_a_commit_the_same_messages_come_on_the_next_run() {
    let mut play = play!("producers": [{"name": "P", "count": 2}],
        "consumers": [{"name": "C", "mode": "loop", "timeout": 4000, "ack": "transacted", "manual": true}]);
    play.press("P", Send).wait(4000);
    assert!(play.console("C").ends_with("received nothing; closed"));
    play.press_all("C", &[Reconnect, Commit, Close, Reconnect]);
    assert_eq!(play.heard("C"), "m1 m2 m1*2 m2*2");
    assert_eq!((play.stats("queue://q"), play.tally()), ([1, 0, 2, 2], [2, 2, 2, 0, 0, 0]));
}

pub fn store(sim: &mut Sim, rows: &mut Rows) {
    sim.take_write().iter().for_each(|batch| batch.apply_to(rows));
}

#[test]
fn seven_rows_survive_a_reload_and_go_when_consumed() {
    let scene = scene(json!({"producers": [{"name": "P", "count": 7}, {"name": "N", "persistent": false}],
        "consumers": [{"name": "C", "mode": "loop", "clientId": "c", "failover": true}]}));
    let mut rows = Rows::new();
    let mut play = Play::new(Sim::over_store(scene.clone(), rows.clone(), &Resume::default()).unwrap());
    play.press("C", Close).press("P", Send).press("N", Send).wait(500);
    store(&mut play.sim, &mut rows);
    let resume = serde_json::from_str(&serde_json::to_string(&play.sim.resume()).unwrap()).unwrap();

    let mut play = Play::new(Sim::over_store(scene, rows.clone(), &resume).unwrap());
    assert_eq!((play.sim.now(), play.message_rows(), play.stats("queue://q")), (500, 7, [0, 7, 0, 0]));
    play.press("C", Reconnect);
    assert_eq!((play.heard("C"), play.message_rows()), ("m1 m2 m3 m4 m5 m6 m7".into(), 0));
    assert!(play.press("P", Send).console("P").contains(r#"sent #9 "m8""#));
    store(&mut play.sim, &mut rows);
    assert_eq!(
        rows.iter().map(|(id, row)| (*id, row.clone())).collect::<Vec<_>>(),
        play.sim.store_rows(0..usize::MAX).items
    );
}

#[test]
fn a_restart_keeps_persistent_messages_and_resets_the_counters() {
    let mut play = play!("queues": ["idle"], "producers": [{"name": "P"}, {"name": "N", "persistent": false}]);
    play.press("P", Send).press("N", Send).press("A", RestartBroker);
    assert_eq!((play.stats("queue://q"), play.stats("queue://idle")), ([0, 1, 0, 0], [0; 4]));
    assert_eq!(play.tally(), [2, 0, 0, 0, 1, 0]);
}
