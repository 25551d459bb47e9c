//! The few words on a card that say how it is set up. They come from the same fields as its form.

use std::rc::Rc;

use glassmq_sim::Scene;
use serde_json::Value;
use yew::AttrValue;

use super::control::as_text;
use super::fields::{Field, Kind};
use super::subject::Subject;
use crate::text::{Text, fill};

#[derive(Default)]
pub struct Tags {
    made_for: Option<(Rc<Scene>, Rc<Text>)>,
    tags: Vec<(Subject, Vec<AttrValue>)>,
}

impl Tags {
    pub fn refresh(&mut self, scene: &Rc<Scene>, text: &Rc<Text>) {
        if self.made_for.as_ref().is_some_and(|old| Rc::ptr_eq(&old.0, scene) && Rc::ptr_eq(&old.1, text)) {
            return;
        }
        self.made_for = Some((scene.clone(), text.clone()));
        let mut subjects = vec![Subject::Broker];
        subjects.extend((0..scene.producers.len()).map(Subject::Producer));
        subjects.extend((0..scene.consumers.len()).map(Subject::Consumer));
        subjects.extend(scene.broker.policies.iter().flat_map(|it| it.destination.parse()).map(Subject::Destination));
        self.tags = subjects.into_iter().map(|subject| (subject.clone(), tags(&subject, scene, text))).collect();
    }

    pub fn of(&self, subject: &Subject) -> &[AttrValue] {
        self.tags.iter().find(|(candidate, _)| candidate == subject).map_or(&[], |(_, tags)| tags)
    }
}

fn tags(subject: &Subject, scene: &Scene, text: &Text) -> Vec<AttrValue> {
    let Some(settings) = subject.read(scene) else { return Vec::new() };
    let defaults = subject.defaults();
    let tag = |field: &Field| {
        let value = as_text(settings.at(&field.path())?);
        let is_usual = value == as_text(defaults.pointer(&field.path()).unwrap_or(&Value::Null));
        let template = text.extra(field.key, if is_usual { "usual" } else { "tag" })?;
        let value = match field.kind {
            Kind::Choice(options) => {
                let option = options.iter().find(|option| option.rsplit('.').next() == Some(&value))?;
                text.extra(option, "tag").unwrap_or_else(|| text.get(option))
            }
            _ => value.into(),
        };
        Some(fill(&template, &[("value", &value)]).into())
    };
    subject.groups().iter().flat_map(|group| group.fields).filter_map(tag).collect()
}
