//! What can be wrong with a lesson that is well formed.

use glassmq_core::Destination;
use serde_json::Value;

use super::{Condition, Count, LIST_LIMIT, Lesson, Step, VERSION, Words, with_settings_of};
use crate::plan::Plan;
use crate::scene::{PropertyType, limits, nearest};
use crate::{Action, Mistake, Problem, Scene};

pub(super) fn problems(lesson: &Lesson) -> Vec<Problem> {
    let mut check = Check { scene: &lesson.scene, problems: Vec::new() };
    match Plan::new(&lesson.scene) {
        Ok(plan) => check.lesson(lesson, &plan),
        Err(problems) => check.nested("/scene", problems),
    }
    check.problems
}

struct Check<'a> {
    scene: &'a Scene,
    problems: Vec<Problem>,
}

impl Check<'_> {
    fn lesson(&mut self, lesson: &Lesson, plan: &Plan) {
        let Lesson { prediction, goals, .. } = lesson;
        self.ordinal("/version", lesson.version as usize, VERSION as usize);
        self.words("/title", &lesson.title);
        self.words("/intro", &lesson.intro);
        self.words("/prediction/question", &prediction.question);
        self.each("/prediction/choices", &prediction.choices, true, &mut Self::words);
        self.ordinal("/prediction/answer", prediction.answer, prediction.choices.len());
        self.words("/prediction/why", &prediction.why);
        self.ordinal("/prediction/shownBy", prediction.shown_by, goals.len());
        self.each("/prediction/proof", &prediction.proof, false, &mut |check, path, it| {
            check.condition(path, it, plan)
        });
        self.each("/goals", goals, true, &mut |check, path, goal| {
            check.words(&format!("{path}/text"), &goal.text);
            check.each(&format!("{path}/when"), &goal.when, true, &mut |check, at, it| check.condition(at, it, plan));
            check.each(&format!("{path}/solution"), &goal.solution, false, &mut |check, at, it| {
                check.step(at, it, plan)
            });
        });
        self.words("/takeaway", &lesson.takeaway);
    }

    fn condition(&mut self, path: &str, condition: &Condition, plan: &Plan) {
        let Condition { event, count, setting, of, is, .. } = condition;
        if !self.one_of(path, "event, count, setting", [event.is_some(), count.is_some(), !setting.is_empty()]) {
            return;
        }
        let narrowed = [
            ("body", !condition.body.is_empty()),
            ("delivery", condition.delivery.is_some()),
            ("age", condition.age > 0),
            ("sequence", !condition.sequence.is_empty()),
        ];
        for (field, _) in narrowed.iter().filter(|(_, given)| *given && event.is_none()) {
            self.report(path, field, Mistake::OnlyWith("event"));
        }
        if condition.at_least.is_some() && (!is.is_null() || !setting.is_empty()) {
            self.report(path, "atLeast", Mistake::OneOf("is, atLeast"));
        }
        if !setting.is_empty() {
            return self.setting(path, ("of", of), ("setting", setting), ("is", is));
        }
        if !is.is_null() && !is.is_u64() {
            self.report(path, "is", Mistake::OutOfRange { min: 0.0, max: u32::MAX.into() });
        }
        match (event, count) {
            (Some(_), _) | (_, Some(Count::Rows)) if of.is_empty() => {}
            (Some(event), _) if event.is_of_broker() => {
                self.known(path, "of", of, plan.brokers().iter().map(|it| it.as_str()).collect());
            }
            (Some(_), _) => _ = self.client_or_destination(path, "of", of),
            (_, Some(Count::Rows)) => self.report(path, "of", Mistake::OnlyWith("event, setting")),
            (_, Some(count)) if count.is_of_consumer() => {
                self.known(path, "of", of, self.scene.consumers.iter().map(|it| &*it.name).collect());
            }
            _ if of.parse::<Destination>().is_err() => self.report(path, "of", Mistake::NotADestination),
            _ => {}
        }
    }

    fn step(&mut self, path: &str, step: &Step, plan: &Plan) {
        if !self.one_of(path, "do, set, wait", [step.verb.is_some(), !step.set.is_empty(), step.wait > 0]) {
            return;
        }
        match step.verb {
            // An earlier step may have changed a setting, and so what the client can do.
            Some(verb) => {
                let mut problems = plan.check(&Action::on(&step.on, verb)).err().unwrap_or_default();
                problems.retain(|it| !matches!(it.mistake, Mistake::CannotDo));
                self.nested(path, problems);
            }
            None if step.wait > limits::MILLIS => {
                self.report(path, "wait", Mistake::OutOfRange { min: 1.0, max: limits::MILLIS as f64 });
            }
            None if step.wait > 0 => {}
            None => self.setting(path, ("on", &step.on), ("set", &step.set), ("to", &step.to)),
        }
    }

    /// Each part comes with the name of its field.
    fn setting(&mut self, path: &str, owner: (&str, &str), setting: (&str, &str), value: (&str, &Value)) {
        if !self.client_or_destination(path, owner.0, owner.1) {
            return;
        }
        let (json, mut pointer) = with_settings_of(self.scene, owner.1);
        for name in setting.1.split('/') {
            // The fields of a section that is turned off cannot be told.
            let Some(Value::Object(fields)) = json.pointer(&pointer) else { return };
            if !self.known(path, setting.0, name, fields.keys().map(|key| &**key).collect()) {
                return;
            }
            pointer = format!("{pointer}/{name}");
        }
        let kind = std::mem::discriminant;
        if json.pointer(&pointer).is_some_and(|it| !it.is_null() && !value.1.is_null() && kind(it) != kind(value.1)) {
            let (value_text, expected) = (value.1.to_string(), json.pointer(&pointer).map(type_of).unwrap_or_default());
            self.report(path, value.0, Mistake::NotOfType { value: value_text.replace('"', ""), expected });
        }
    }

    fn client_or_destination(&mut self, path: &str, field: &str, name: &str) -> bool {
        let Scene { producers, consumers, .. } = self.scene;
        let names = producers.iter().map(|it| &*it.name).chain(consumers.iter().map(|it| &*it.name));
        name.parse::<Destination>().is_ok() || self.known(path, field, name, names.collect())
    }

    fn known(&mut self, path: &str, field: &str, name: &str, known: Vec<&str>) -> bool {
        let is_known = known.contains(&name);
        if name.is_empty() {
            self.report(path, field, Mistake::Required);
        } else if !is_known {
            let nearest = nearest(name, &known).map(String::from);
            self.report(path, field, Mistake::Unknown { name: name.into(), nearest });
        }
        is_known
    }

    fn one_of(&mut self, path: &str, fields: &'static str, given: [bool; 3]) -> bool {
        let is_one = given.iter().filter(|it| **it).count() == 1;
        if !is_one {
            self.report(path, "", Mistake::OneOf(fields));
        }
        is_one
    }

    fn each<T>(&mut self, path: &str, items: &[T], required: bool, check: &mut dyn FnMut(&mut Self, &str, &T)) {
        if required && items.is_empty() {
            self.report(path, "", Mistake::Required);
        } else if items.len() > LIST_LIMIT {
            return self.report(path, "", Mistake::TooMany { max: LIST_LIMIT });
        }
        for (index, item) in items.iter().enumerate() {
            check(self, &format!("{path}/{index}"), item);
        }
    }

    fn words(&mut self, path: &str, words: &Words) {
        if words.get("en").trim().is_empty() {
            self.report(path, "", Mistake::Required);
        }
    }

    fn ordinal(&mut self, path: &str, number: usize, last: usize) {
        if last > 0 && !(1..=last).contains(&number) {
            self.report(path, "", Mistake::OutOfRange { min: 1.0, max: last as f64 });
        }
    }

    fn nested(&mut self, path: &str, problems: Vec<Problem>) {
        for problem in problems {
            self.report(path, problem.path.trim_start_matches('/'), problem.mistake);
        }
    }

    fn report(&mut self, path: &str, field: &str, mistake: Mistake) {
        let path = if field.is_empty() { path.into() } else { format!("{path}/{field}") };
        self.problems.push(Problem { path, mistake });
    }
}

fn type_of(value: &Value) -> PropertyType {
    match value {
        Value::Bool(_) => PropertyType::Boolean,
        Value::Number(_) => PropertyType::Long,
        _ => PropertyType::String,
    }
}
