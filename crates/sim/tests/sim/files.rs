//! Reading and writing scene files.

use glassmq_sim::scene::limits;
use glassmq_sim::{Action, Scene, Sim, Verb};

fn mistake(text: &str) -> String {
    Scene::from_json(text).unwrap_err()[0].to_string()
}

#[test]
fn a_scene_is_written_without_its_defaults() {
    let expected = r#"{
  "version": 1,
  "queues": ["orders"],
  "producers": [{ "name": "Checkout", "destination": "queue://orders", "body": "order {n}" }],
  "consumers": [
    { "name": "Billing", "destination": "queue://orders" },
    { "name": "Shipping", "destination": "queue://orders" }
  ]
}
"#;
    assert_eq!(Scene::starter().to_json(), expected);
    assert_eq!(Scene::from_json(&format!("\u{feff}{}", expected.replace('\n', "\r\n"))), Ok(Scene::starter()));
}

#[test]
fn what_is_written_is_read_back() {
    for seed in 0..200 {
        let scene = crate::random::scene(&mut fastrand::Rng::with_seed(seed));
        assert_eq!(Scene::from_json(&scene.to_json()).as_ref(), Ok(&scene), "seed {seed}");
    }
}

#[test]
fn a_mistake_is_placed_and_the_nearest_name_is_offered() {
    let consumer = |fields: &str| {
        mistake(&format!("{{\"consumers\": [{{\"name\": \"账单\", \"destination\": \"queue://q\",\n{fields}}}]}}"))
    };
    for (fields, expected) in [
        (r#""prefech": 1"#, r#"2:1: there is no field "prefech"; the nearest is "prefetch""#),
        (r#""durable": "账单", "client_id": "a""#, r#"2:18: there is no field "client_id"; the nearest is "clientId""#),
        (r#""ack": "CLIENT_ACKNOWLEDGE""#, r#"2:8: there is no choice "CLIENT_ACKNOWLEDGE"; the nearest is "client""#),
        (r#""ack": 2"#, "2:8: expected text in double quotes"),
        (r#""name": "again""#, r#"2:1: "name" is given twice"#),
        (r#""prefetch": "10""#, "2:13: expected a whole number from 0 to 4294967295, with no quotes or point"),
        (r#""timeout": 1.5"#, "2:12: expected a whole number from 0 to 31536000000, with no quotes or point"),
        (r#""selector": ["a"]"#, "2:13: expected text in double quotes"),
        (r#""fail": true"#, "2:9: expected an object in { }"),
        (r#""manual": true,"#, "2:16: this is not JSON: trailing comma"),
        ("“manual”: true", "2:1: this is not JSON: key must be a string, but found '“' (U+201C)"),
        ("// note", "2:1: JSON has no comments"),
        (r#""fail": {"by": "rollback"}"#, "2:16: consumers/0/fail/by: only a transacted session can roll back"),
        (r#""sessionOf": "帐单""#, r#"2:14: consumers/0/sessionOf: nothing is called "帐单"; the nearest is "账单""#),
        (r#""redelivery": {"backoff": 0.5}"#, "2:27: consumers/0/redelivery/backoff: this must be from 1 to 1000"),
    ] {
        assert_eq!(consumer(fields), expected);
    }
    assert!(consumer(r#""selector": "a = ""#).starts_with("2:13: consumers/0/selector: InvalidSelectorException"));
}

#[test]
fn mistakes_of_the_whole_file() {
    for (text, expected) in [
        ("", "1:1: the text ends before the scene does"),
        ("{\"queues\": [\n\n", "1:13: the text ends before the scene does"),
        ("```json\n{}", "1:1: remove the Markdown fence around the JSON"),
        ("[]", "1:1: expected an object in { }"),
        (
            r#"{"later": 1, "version": 2}"#,
            "1:25: version: this scene needs a newer GlassMQ; this one reads versions up to 1",
        ),
        (r#"{"producers": [{"name": "P"}]}"#, "1:16: producers/0/destination: this must be given"),
        (r#"{"queues": ["queue://a"]}"#, "1:13: queues/0: write one plain name, with no prefix, wildcard or comma"),
        (
            r#"{"script": [{"do": "killBroker", "on": "B"}]}"#,
            r#"1:40: script/0/on: nothing is called "B"; the nearest is "A""#,
        ),
    ] {
        assert_eq!(mistake(text), expected);
    }
}

#[test]
fn a_property_must_be_of_its_type() {
    let property = |fields: &str| {
        mistake(&format!(
            r#"{{"producers": [{{"name": "P", "destination": "queue://q", "properties": [{{{fields}}}]}}]}}"#
        ))
    };
    assert!(property(r#""name": "n", "type": "int", "value": "{1|two}""#).ends_with(r#""two" is not of type int"#));
    assert!(property(r#""name": "n", "type": "boolean", "value": "yes""#).ends_with(r#""yes" is not of type boolean"#));
    assert!(property(r#""name": "AMQ_SCHEDULED_DELAY", "value": "-1""#).contains("MessageFormatException"));
}

#[test]
fn limits_are_stated() {
    assert_eq!(mistake(&" ".repeat(limits::FILE + 1)), "1:1: a scene may have at most 4194304 bytes");
    assert_eq!(
        mistake(&format!(r#"{{"consumers": [{}{{}}]}}"#, "{},".repeat(100))),
        "1:15: consumers: at most 100 are allowed"
    );
    assert!(mistake(&format!(r#"{{"queues": {}"#, "[".repeat(100_000))).ends_with("expected text in double quotes"));
}

#[test]
fn settings_with_nothing_to_do_are_listed() {
    let text =
        r#"{"consumers": [{"name": "C", "destination": "queue://q", "durable": "d", "redelivery": {"maxDelay": 5}}]}"#;
    assert_eq!(
        Scene::from_json(text).unwrap().idle_settings(),
        ["/consumers/0/durable", "/consumers/0/redelivery/maxDelay"]
    );
}

#[test]
fn the_first_release_s_actions_can_be_read() {
    let text = r#"[{"do": ["crashBeforeAck", "C"]}, {"acknowledge": {"client": "C", "message": 2}},
        {"deleteDurable": {"clientId": "i", "name": "d"}}, {"edit": {}}]"#;
    let actions: Vec<Action> = serde_json::from_str(text).unwrap();
    assert_eq!((&actions[0], &actions[3]), (&Action::on("C", Verb::CrashBeforeAck), &Action::Edit(Default::default())));
}

#[test]
fn the_manual_s_scenes_play() {
    let scenes: Vec<_> = include_str!("../../../../docs/scenes.md").split("```json").skip(1).collect();
    assert!(!scenes.is_empty());
    for block in scenes {
        let scene = Scene::from_json(block.split("```").next().unwrap()).unwrap();
        assert_eq!(scene.idle_settings(), [""; 0]);
        let mut sim = Sim::new(scene).unwrap();
        assert!(sim.run_until(20_000, 1_000_000) && sim.tally().done > 0);
    }
}
