//! Keeps www/scene.schema.json in step with the types. `UPDATE_SCHEMA=1 cargo test -p glassmq-sim --lib` rewrites it.

use serde_json::{Value, json};

use super::{Scene, VERSION, limits};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../www/scene.schema.json");

fn schema() -> Value {
    let mut schema = schemars::schema_for!(Scene).to_value();
    let definitions = &mut schema["$defs"];
    for (name, required) in [
        ("Producer", json!(["name", "destination"])),
        ("Consumer", json!(["name", "destination"])),
        ("Policy", json!(["destination"])),
        ("Property", json!(["name"])),
    ] {
        definitions[name]["required"] = required;
    }
    for name in ["Producer", "Consumer", "Policy"] {
        definitions[name]["properties"]["destination"]["pattern"] = json!(r"^\s*(queue|topic)://");
    }
    for (name, field, min, max) in [
        ("Broker", "count", json!(1), json!(glassmq_core::MAX_BROKERS)),
        ("Broker", "memoryLimit", json!(1), json!(limits::MEMORY)),
        ("Producer", "count", json!(1), json!(limits::COUNT)),
        ("Producer", "priority", json!(0), json!(9)),
        ("Producer", "rate", json!(limits::SLOWEST_RATE), json!(limits::RATE)),
        ("Consumer", "prefetch", json!(0), json!(limits::WINDOW)),
        ("ScriptStep", "times", json!(1), json!(limits::TIMES)),
    ] {
        let field = &mut definitions[name]["properties"][field];
        (field["minimum"], field["maximum"]) = (min, max);
    }
    schema["properties"]["version"]["maximum"] = json!(VERSION);
    tidy(&mut schema);
    schema
}

/// Drops Rust's number formats, which validators warn about, and the line breaks of doc comments.
fn tidy(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.remove("format");
            members.values_mut().for_each(tidy);
        }
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::String(text) => *text = text.replace('\n', " "),
        _ => {}
    }
}

#[test]
fn the_published_schema_matches_the_types() {
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(PATH, format!("{:#}\n", schema())).unwrap();
    }
    let published: Value = serde_json::from_str(&std::fs::read_to_string(PATH).unwrap()).unwrap();
    assert!(published == schema(), "run: UPDATE_SCHEMA=1 cargo test -p glassmq-sim --lib");
}

#[test]
fn the_manual_names_every_field() {
    let (manual, schema) = (include_str!("../../../../docs/scenes.md"), schema());
    let objects = schema["$defs"].as_object().unwrap().values().chain([&schema]);
    for field in objects.filter_map(|object| object["properties"].as_object()).flat_map(|fields| fields.keys()) {
        assert!(manual.contains(&format!("`{field}`")) || manual.contains(&format!("\"{field}\"")), "{field}");
    }
}
