//! When a goal is met, for a reader who does not follow the solution.

use std::rc::Rc;

use glassmq_sim::lesson::Lesson;
use glassmq_sim::{Action, Sim, Verb};
use serde_json::{Value, json};

use crate::course::lesson;
use crate::format::example;

fn press(sim: &mut Sim, on: &str, verb: Verb) -> Vec<bool> {
    sim.act(Action::on(on, verb)).unwrap();
    assert!(sim.run_until(sim.now() + 10, 100_000));
    sim.goals_met().to_vec()
}

#[test]
fn events_count_only_once_it_is_the_goal_s_turn() {
    let mut sim = Sim::for_lesson(lesson("producer-transactions")).unwrap();
    for verb in [Verb::Send, Verb::Rollback, Verb::Send] {
        assert_eq!(press(&mut sim, "Checkout", verb), [true, false, false, false]);
    }
    assert_eq!(press(&mut sim, "Checkout", Verb::Commit), [true, true, false, false]);
}

#[test]
fn goals_in_any_order_are_all_met_before_the_next() {
    let mut sim = Sim::for_lesson(lesson("persistence")).unwrap();
    assert_eq!(press(&mut sim, "Tracker", Verb::Send), [false, true, false, false]);
    assert_eq!(press(&mut sim, "", Verb::RestartBroker), [false, true, false, false]);
    assert_eq!(press(&mut sim, "Checkout", Verb::Send), [true, true, false, false]);
}

#[test]
fn acting_in_the_past_forgets_the_goals_met_since() {
    let mut sim = lesson("producer-transactions").rehearse(100).unwrap();
    sim.seek(50);
    assert_eq!(sim.goals_met(), [true, false, false, false]);
    press(&mut sim, "Checkout", Verb::Rollback);
    sim.seek_end();
    assert_eq!(sim.goals_met(), [true, false, false, false]);
}

#[test]
fn each_word_reads_what_it_says() {
    let of = |word: &str, of: &str, is: u64| json!({ "count": word, "of": of, "is": is });
    let orders = "queue://orders";
    for (condition, met) in [
        (of("enqueued", orders, 1), true),
        (of("dequeued", orders, 1), true),
        (of("dequeued", orders, 2), false),
        (json!({ "event": "brokerDown", "of": "A" }), true),
        (json!({ "event": "done", "of": orders, "body": "message 1", "delivery": 1, "age": 10 }), true),
        (json!({ "event": "done", "of": "queue://other" }), false),
        (json!({ "event": "done", "body": "message 2" }), false),
        (json!({ "event": "done", "delivery": 2 }), false),
        (json!({ "event": "done", "age": 11 }), false),
        (json!({ "event": "done", "sequence": ["message 1", "message 2"] }), false),
        (json!({ "setting": "redelivery/delay", "of": "Billing", "is": 1000.0 }), true),
        (json!({ "setting": "prioritized", "of": orders, "is": true }), false),
    ] {
        let mut file: Value = serde_json::from_str(example()).unwrap();
        file["goals"][0]["when"] = json!([condition]);
        let mut sim = Sim::for_lesson(Rc::new(Lesson::from_json(&file.to_string()).unwrap())).unwrap();
        press(&mut sim, "Checkout", Verb::Send);
        press(&mut sim, "Billing", Verb::Reconnect);
        assert_eq!(press(&mut sim, "", Verb::StopBroker)[0], met, "{condition}");
    }
}
