//! A mistake in a lesson file is told with its place.

use std::rc::Rc;

use glassmq_sim::lesson::Lesson;

/// The example in the manual, which therefore stays right.
pub fn example() -> &'static str {
    let manual = include_str!("../../../../docs/lessons.md");
    manual.split_once("```json\n").unwrap().1.split_once("```").unwrap().0
}

fn changed(from: &str, to: &str) -> String {
    assert!(example().contains(from), "{from}");
    example().replacen(from, to, 1)
}

#[test]
fn the_example_plays_however_it_was_saved() {
    for text in [example().to_owned(), format!("\u{feff}{}", example().replace('\n', "\r\n"))] {
        let lesson = Rc::new(Lesson::from_json(&text).unwrap());
        assert_eq!(lesson.rehearse(0).unwrap().goals_met(), [true, true]);
        assert_eq!(lesson.intro.get("zh-CN"), "Billing is not running.");
        assert_eq!(lesson.title.get("zh-CN"), "消息会等待");
    }
}

#[test]
fn a_mistake_has_its_place_and_cause() {
    let (done, pending) = (r#""event": "done", "of": "Billing""#, r#""count": "pending", "of": "queue://orders""#);
    for (from, to, place, message) in [
        (r#""version": 1"#, r#""version": 2, "video": 1"#, "2,", "needs a newer GlassMQ"),
        (r#""takeaway""#, r#""takeway""#, r#""takeway"#, r#"the nearest is "takeaway""#),
        (r#""zh-CN""#, r#""zh_cn""#, r#""zh_cn""#, r#"the nearest is "zh-CN""#),
        (r#""answer": 2"#, r#""answer": 3"#, "3", "prediction/answer: this must be from 1 to 2"),
        (r#""Billing is not running.""#, r#"" ""#, "{", "intro: this must be given"),
        ("queue://orders", "orders", r#""orders""#, "scene/producers/0/destination: write queue://NAME"),
        (done, r#""event": "finished""#, r#""finished"#, r#"there is no choice "finished""#),
        (done, r#""event": "done", "of": "Biling""#, r#""Biling"#, r#"the nearest is "Billing""#),
        (done, r#""event": "brokerUp", "of": "B""#, r#""B""#, r#"nothing is called "B""#),
        (done, r#""of": "Billing""#, "{", "goals/1/when/0: give exactly one of: event, count, setting"),
        (done, r#""setting": "prefech", "of": "Billing""#, r#""prefech"#, r#"the nearest is "prefetch""#),
        (done, r#""setting": "closed", "of": "Billing", "is": "no""#, r#""no""#, "is not of type boolean"),
        (done, r#""event": "done", "is": "two""#, r#""two""#, "goals/1/when/0/is: this must be from 0"),
        (pending, r#""count": "pending", "of": "Billing""#, r#""Billing"#, "write queue://NAME"),
        (pending, r#""count": "rows", "body": "x""#, r#""x""#, "this goes only with: event"),
        (r#""on": "Checkout""#, r#""on": "Shop""#, r#""Shop"#, "goals/0/solution/0/on: nothing is called"),
    ] {
        let text = changed(from, to);
        let error = &Lesson::from_json(&text).unwrap_err()[0];
        let there: String = text.lines().nth(error.line - 1).unwrap().chars().skip(error.column - 1).collect();
        assert!(there.starts_with(place) && error.to_string().contains(message), "{to}: {error}, at {there}");
    }
}

#[test]
fn a_rehearsal_finds_a_lesson_that_is_not_true() {
    for (from, to, fault) in [
        (r#""is": 1"#, r#""is": 0"#, "prediction/proof/0: this is not what happens"),
        (r#""event": "done""#, r#""event": "failed""#, "goals/1: its solution does not meet it"),
        (r#""do": "reconnect""#, r#""do": "close""#, "goals/1/solution/0: Billing has no such button"),
        (r#""name": "Checkout""#, r#""name": "Checkout", "rate": 0.01"#, "goals/0: this is met by doing nothing"),
    ] {
        let found = Rc::new(Lesson::from_json(&changed(from, to)).unwrap()).rehearse(0).err().unwrap();
        assert!(found.starts_with(fault), "{found}");
    }
}
