//! Writes a scene as a person would.

use serde::Serialize;

use super::file::{items, members};
use super::*;

const WIDTH: usize = 100;

impl Scene {
    /// Readable JSON with the version, and without any field that has its default.
    pub fn to_json(&self) -> String {
        write(&json(self), "", "") + "\n"
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// The default of the object, or of each object in the list, that a field holds.
fn defaults(field: &str) -> String {
    match field {
        "broker" => json(&Broker::default()),
        "policies" => json(&Policy::default()),
        "producers" => json(&Producer::default()),
        "entries" | "properties" => json(&Property::default()),
        "consumers" => json(&Consumer::default()),
        "redelivery" => json(&Redelivery::default()),
        "fail" => json(&Fail::default()),
        "forward" => json(&Forward::default()),
        "script" => json(&ScriptStep::default()),
        _ => json(&Scene::default()),
    }
}

fn write(value: &str, field: &str, indent: &str) -> String {
    let deeper = format!("{indent}  ");
    let (open, close, parts): (_, _, Vec<_>) = match value.as_bytes().first() {
        Some(b'[') => ("[", "]", items(value).into_iter().map(|item| write(item, field, &deeper)).collect()),
        Some(b'{') => {
            let defaults = defaults(field);
            let defaults = members(&defaults);
            let is_telling =
                |member: &(String, &str)| matches!(&*member.0, "version" | "at" | "do") || !defaults.contains(member);
            let member = |(name, value): (String, &str)| format!("\"{name}\": {}", write(value, &name, &deeper));
            ("{", "}", members(value).into_iter().filter(is_telling).map(member).collect())
        }
        _ => return value.into(),
    };
    let line = parts.join(", ");
    let is_list_of_objects = open == "[" && parts.len() > 1 && line.starts_with('{');
    if !indent.is_empty() && indent.len() + line.len() <= WIDTH && !line.contains('\n') && !is_list_of_objects {
        let gap = if open == "{" && !line.is_empty() { " " } else { "" };
        format!("{open}{gap}{line}{gap}{close}")
    } else {
        format!("{open}\n{deeper}{}\n{indent}{close}", parts.join(&format!(",\n{deeper}")))
    }
}
