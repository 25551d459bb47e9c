//! Writes a scene as a person would.

use serde::Serialize;

use super::file::{child, items, members};
use super::*;

const WIDTH: usize = 100;

impl Scene {
    /// Readable JSON with the version, and without any field that has its default.
    pub fn to_json(&self) -> String {
        write(&json(self), "", "") + "\n"
    }

    /// JSON pointers to the fields that are set, but that their client's other settings leave with nothing to do.
    pub fn idle_settings(&self) -> Vec<String> {
        let producers = self.producers.iter().map(Producer::idle_fields).enumerate().map(|it| ("producers", it));
        let consumers = self.consumers.iter().map(Consumer::idle_fields).enumerate().map(|it| ("consumers", it));
        let written = self.to_json();
        let lists = ["producers", "consumers"].map(|list| items(child(&written, list).unwrap_or_default()));
        let mut paths = Vec::new();
        for (list, (index, fields)) in producers.chain(consumers) {
            let client = lists[usize::from(list == "consumers")][index];
            let set = fields.into_iter().filter(|field| field.split('/').try_fold(client, child).is_some());
            paths.extend(set.map(|field| format!("/{list}/{index}/{field}")));
        }
        paths.sort();
        paths.dedup();
        paths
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
