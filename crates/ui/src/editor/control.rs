//! One field on the page, and the way from what is typed in it to a JSON value.
//!
//! A text control is given its value once and read on `change`. Nothing writes to it while someone types, which would
//! break an input method's composition.

use glassmq_sim::{BrokerName, Scene};
use serde_json::Value;
use yew::prelude::*;

use super::addition::{free_name, known_destinations};
use super::fault::Fault;
use super::fields::{ENTRY, Field, Kind};
use super::{Change, Form};
use crate::widgets::{Button, Icon, tag, words};

/// Destinations offered under a field. Any other can be typed.
const SUGGESTIONS: usize = 8;

/// What a control shows. A switch is on for any text but none.
pub fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null | Value::Bool(false) => String::new(),
        Value::Array(entries) => entries.iter().filter_map(|it| it["name"].as_str()).collect::<Vec<_>>().join(", "),
        Value::Number(number) => number.to_string().trim_end_matches(".0").into(),
        Value::Bool(true) | Value::Object(_) => "on".into(),
    }
}

pub fn parse(kind: Kind, typed: &str, scene: &Scene) -> Result<Value, Fault> {
    let trimmed = typed.trim();
    // An input method may be left in full-width mode.
    let narrow = |c| match c {
        '。' => '.',
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        _ => c,
    };
    let number: String = trimmed.chars().map(narrow).collect();
    Ok(match kind {
        Kind::MaybeWhole(..) | Kind::MaybeNumber | Kind::Broker | Kind::Section if trimmed.is_empty() => Value::Null,
        Kind::Whole(min, max) | Kind::MaybeWhole(min, max) => {
            number.parse::<i64>().ok().filter(|it| (min..=max).contains(it)).ok_or(Fault::NotWhole(min, max))?.into()
        }
        Kind::MaybeNumber => number.parse::<f64>().ok().filter(|it| it.is_finite()).ok_or(Fault::NotANumber)?.into(),
        Kind::Switch => (!typed.is_empty()).into(),
        Kind::Section => Value::Object(Default::default()),
        Kind::Destination if trimmed.is_empty() || number.contains(":/") => trimmed.into(),
        Kind::Destination if scene.topics.iter().any(|name| name == trimmed) => format!("topic://{trimmed}").into(),
        Kind::Destination => format!("queue://{trimmed}").into(),
        Kind::Line | Kind::Lines | Kind::Choice(_) | Kind::Client | Kind::Broker | Kind::Entries => typed.into(),
    })
}

impl Form<'_> {
    pub fn field(&self, field: &'static Field, path: String, value: &Value) -> Html {
        if let Kind::Entries = field.kind {
            return self.entries(field, &path, value);
        }
        let id = AttrValue::from(format!("field{path}"));
        let draft = self.drafts.iter().find(|draft| draft.path == path);
        let shown = draft.map_or_else(|| as_text(value), |draft| draft.typed.clone());
        let hint = self.kit.extra(field.key, "hint");
        let problem = draft.map(|draft| {
            html! { <div class="problem" role="alert">{draft.fault.draw(self.kit, &draft.typed)}</div> }
        });
        let suggestions = matches!(field.kind, Kind::Destination).then(|| self.suggestions(&path, &shown));
        let is_switch = matches!(field.kind, Kind::Switch | Kind::Section);
        html! {
            <div class={classes!("field", is_switch.then_some("switch"))}>
                <label for={&id}>{self.kit.get(field.key)}</label>
                {self.control(field, path, &id, shown, draft.is_some())}
                <div id={format!("{id}-notes")}>{problem}{hint.map(|hint| words("p", "hint", hint))}</div>
                {suggestions}
            </div>
        }
    }

    fn control(&self, field: &'static Field, path: String, id: &AttrValue, shown: String, wrong: bool) -> Html {
        let onchange = self.change.reform(move |event: Event| Change::Typed {
            path: path.clone(),
            kind: field.kind,
            control: event.target_unchecked_into(),
        });
        // A new key makes a new control, which is how one comes to show a value that was not typed into it.
        let key = self.revision;
        let (notes, invalid) = (format!("{id}-notes"), wrong.then_some("true"));
        let placeholder = self.kit.extra(field.key, "blank");
        if let Some(options) = self.options(field) {
            let option = |(value, label): (String, AttrValue)| {
                let selected = value == shown;
                html! { <option {selected} {value}>{label}</option> }
            };
            return html! {
                <select {key} {id} {onchange} aria-describedby={notes} aria-invalid={invalid}>
                    {for options.into_iter().map(option)}
                </select>
            };
        }
        let (input_type, inputmode) = match field.kind {
            Kind::Lines => {
                return html! {
                    <textarea {key} {id} {onchange} aria-describedby={notes} aria-invalid={invalid} rows="1"
                        spellcheck="false" defaultvalue={shown} />
                };
            }
            Kind::Switch | Kind::Section => ("checkbox", None),
            Kind::Whole(0.., _) | Kind::MaybeWhole(0.., _) => ("text", Some("numeric")),
            Kind::MaybeNumber => ("text", Some("decimal")),
            _ => ("text", None),
        };
        html! {
            <input {key} {id} {onchange} aria-describedby={notes} aria-invalid={invalid} type={input_type} {inputmode}
                {placeholder} checked={!shown.is_empty()} autocomplete="off" autocapitalize="off" spellcheck="false"
                ~defaultValue={if input_type == "text" { &*shown } else { "" }} />
        }
    }

    /// The values and labels of a field that is chosen from a list.
    fn options(&self, field: &Field) -> Option<Vec<(String, AttrValue)>> {
        let names: Vec<&str> = match field.kind {
            Kind::Choice(keys) => {
                let option = |key: &&str| (key.rsplit('.').next().unwrap_or_default().into(), self.kit.get(key));
                return Some(keys.iter().map(option).collect());
            }
            Kind::Broker => BrokerName::ALL.iter().take(self.scene.broker.count).map(|it| it.as_str()).collect(),
            Kind::Client => {
                let producers = self.scene.producers.iter().map(|it| &*it.name);
                let clients = producers.chain(self.scene.consumers.iter().map(|it| &*it.name));
                clients.filter(|name| Some(*name) != self.subject.name(self.scene)).collect()
            }
            _ => return None,
        };
        let mut options = vec![(String::new(), self.kit.extra(field.key, "blank").unwrap_or_default())];
        options.extend(names.into_iter().map(|name| (name.to_owned(), name.to_owned().into())));
        Some(options)
    }

    fn setter(&self, label: AttrValue, path: &str, value: Value) -> Button {
        let path = path.to_owned();
        Button::new(label, self.change.reform(move |_| Change::Set { path: path.clone(), value: value.clone() }))
    }

    fn suggestions(&self, path: &str, current: &str) -> Html {
        let others = known_destinations(self.scene).into_iter().filter(|it| it != current).take(SUGGESTIONS);
        tag("div", "suggestions", others.map(|it| self.setter(it.clone().into(), path, it.into()).draw()))
    }

    fn entries(&self, field: &Field, path: &str, value: &Value) -> Html {
        let entries = value.as_array().cloned().unwrap_or_default();
        let entry = |(index, entry): (usize, &Value)| {
            let part = |part: &'static Field| {
                let value = entry.pointer(&part.path()).unwrap_or(&Value::Null);
                self.field(part, format!("{path}/{index}{}", part.path()), value)
            };
            let rest = [&entries[..index], &entries[index + 1..]].concat();
            let label = self.kit.fill("form.removeEntry", &[("name", &as_text(&entry["name"]))]);
            let remove = self.setter(label, path, rest.into()).bare(Icon::CLOSE).draw();
            tag("div", "entry", ENTRY.iter().map(part).chain([remove]))
        };
        let mut new = Value::Null;
        new["name"] = free_name("key", &|name| entries.iter().any(|entry| entry["name"] == name)).into();
        new["value"] = "1".into();
        let label = self.kit.extra(field.key, "add").unwrap_or_default();
        let add = self.setter(label, path, [&entries[..], &[new]].concat().into()).icon(Icon::ADD).draw();
        let list = entries.iter().enumerate().map(entry).collect();
        let problem = self.drafts.iter().find(|draft| draft.path == path).map(|it| it.fault.draw(self.kit, ""));
        let legend = words("legend", "", self.kit.get(field.key));
        tag("fieldset", "field", [legend, list, tag("div", "problem", problem), tag("div", "buttons", [add])])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(kind: Kind, typed: &str) -> Option<Value> {
        parse(kind, typed, &Scene { topics: vec!["news".into()], ..Scene::default() }).ok()
    }

    #[test]
    fn numbers_may_be_full_width_but_must_fit() {
        assert_eq!(parsed(Kind::Whole(-1, 99), " １２ "), Some(12.into()));
        assert_eq!(parsed(Kind::MaybeNumber, "0。５"), Some(0.5.into()));
        assert_eq!(parsed(Kind::MaybeWhole(0, 9), " "), Some(Value::Null));
        for wrong in ["", "100", "-2", "1.5", "1,0", "ten"] {
            assert_eq!(parsed(Kind::Whole(-1, 99), wrong), None, "{wrong}");
        }
        assert_eq!(parsed(Kind::MaybeNumber, "inf"), None);
    }

    #[test]
    fn a_bare_name_is_a_queue_unless_it_is_a_known_topic() {
        assert_eq!(parsed(Kind::Destination, "MY_FIRST QUEUE"), Some("queue://MY_FIRST QUEUE".into()));
        assert_eq!(parsed(Kind::Destination, "news"), Some("topic://news".into()));
        assert_eq!(parsed(Kind::Destination, "queue://news"), Some("queue://news".into()));
    }
}
