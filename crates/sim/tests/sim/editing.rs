//! Changing a scene while it plays.

use std::rc::Rc;

use glassmq_sim::Verb::*;
use glassmq_sim::scene::{Ack, Consumer, Policy};
use glassmq_sim::{Action, Mistake};

use crate::play::{numbers, play};

#[test]
fn only_what_changed_is_reopened() {
    let mut play = play!("producers": [{"name": "P", "transacted": true}], "consumers": [{"name": "A"}, {"name": "B", "clientId": "b"}, {"name": "C", "connectionOf": "B"}]);
    play.press("P", Send).edit(|scene| {
        scene.producers[0].body = "new {n}".into();
        scene.consumers[0].processing_time = 5;
        scene.consumers[1].redelivery.delay = 5;
    });
    assert_eq!(play.console("A"), "connected to broker A");
    for name in ["B", "C"] {
        assert_eq!(play.console(name), "connected to broker A; closed; connected to broker A");
    }
    play.press_all("P", &[Send, Commit]);
    assert_eq!([play.heard("A"), play.heard("B")], ["m1", "new 2"]);
}

#[test]
fn removing_a_consumer_returns_its_messages_and_undo_brings_it_back() {
    let mut play = play!("producers": [{"name": "P", "count": 2}], "consumers": [{"name": "A", "clientId": "a", "started": false}]);
    let before = play.press("P", Send).sim.scene().clone();
    play.edit(|scene| scene.remove_client("A"));
    assert_eq!((play.picture().consumers.len(), numbers(&play.destination("queue://q").waiting)), (0, vec![1, 2]));
    assert_eq!(numbers(&play.act(Action::Edit(before)).consumer("A").buffer), [1, 2]);
}

#[test]
fn undoing_the_removal_of_a_busy_consumer_waits_for_its_client_id() {
    let mut play = play!("producers": [{"name": "P", "count": 2}], "consumers": [{"name": "A", "clientId": "a", "processingTime": 100}]);
    let before = play.press("P", Send).sim.scene().clone();
    play.edit(|scene| scene.remove_client("A")).act(Action::Edit(before)).wait(200);
    assert_eq!(play.stats("queue://q"), [1, 0, 2, 2]);
}

#[test]
fn a_renamed_client_goes_on_undisturbed() {
    let mut play =
        play!("producers": [{"name": "P", "sessionOf": "A"}], "consumers": [{"name": "A", "ack": "transacted"}]);
    play.press("P", Send).edit(|scene| {
        scene.consumers[0].name = "账单".into();
        scene.redirect("A", "账单");
    });
    assert_eq!(
        (play.console("账单"), &*play.picture().transactions[0].client),
        ("connected to broker A".into(), "账单")
    );
}

#[test]
fn a_mended_client_opens_and_a_closed_one_stays_closed() {
    let mut play = play!("consumers": [{"name": "A", "destination": "topic://t", "durable": "d"}, {"name": "B"}]);
    play.press("B", Close).edit(|scene| {
        scene.consumers[0].client_id = "a".into();
        scene.consumers[1].ack = Ack::Client;
    });
    assert_eq!((play.stats("topic://t")[0], play.stats("queue://q")[0]), (1, 0));
}

#[test]
fn an_edit_never_deletes_messages() {
    let mut play = play!("queues": ["q", "unused"], "producers": [{"name": "P"}]);
    play.press("P", Send).edit(|scene| (scene.queues, scene.topics) = (vec![], vec!["t".into()]));
    let names: Vec<_> = play.picture().destinations.iter().map(|card| card.destination.to_string()).collect();
    assert_eq!((names, play.stats("queue://q")[1]), (vec!["queue://q".into(), "topic://t".into()], 1));
}

#[test]
fn brokers_and_rates_change_at_once() {
    let mut play = play!("producers": [{"name": "P", "failover": true}]);
    play.edit(|scene| (scene.broker.count, scene.producers[0].rate) = (2, Some(10.0))).wait(950);
    assert_eq!((play.picture().brokers.len(), play.sim.tally().sent), (2, 10));
    play.edit(|scene| scene.producers[0].rate = None)
        .press("A", StopBroker)
        .wait(5000)
        .press("A", StartBroker)
        .edit(|scene| scene.broker.count = 1);
    assert_eq!((play.wait(5000).picture().brokers.len(), play.stats("queue://q")[1]), (1, 10));
}

#[test]
fn a_new_policy_says_that_it_awaits_a_restart() {
    let mut play = play!("queues": ["q"]);
    let policy = Policy { destination: "queue://>".into(), prioritized: true, ..Policy::default() };
    assert!(play.edit(|scene| scene.broker.policies.push(policy)).picture().policies_await_restart);
    assert!(!play.press("", RestartBroker).picture().policies_await_restart);
}

#[test]
fn a_bad_action_changes_nothing() {
    let mut play = play!("producers": [{"name": "Checkout"}]);
    let (before, mut scene) = (play.picture(), play.sim.scene().as_ref().clone());
    scene.consumers.push(Consumer::new("Checkout", "orders"));
    let mut refuse =
        |action| play.sim.act(action).unwrap_err().into_iter().map(|it| (it.path, it.mistake)).collect::<Vec<_>>();
    assert_eq!(
        refuse(Action::Edit(Rc::new(scene))),
        [
            ("/consumers/0/name".into(), Mistake::Duplicate),
            ("/consumers/0/destination".into(), Mistake::NotADestination)
        ]
    );
    assert_eq!(refuse(Action::on("Checkout", Commit)), [("/do".into(), Mistake::CannotDo)]);
    assert_eq!(play.wait(0).picture(), before);
}

#[test]
fn an_action_may_name_a_client_that_a_waiting_edit_adds() {
    let mut play = play!("producers": [{"name": "P"}]);
    let mut scene = play.sim.scene().as_ref().clone();
    scene.consumers.push(Consumer::new("C", "queue://q"));
    play.sim.act(Action::Edit(Rc::new(scene))).unwrap();
    assert_eq!(play.press("C", Close).console("C"), "connected to broker A; closed");
}
