//! Lessons: a scene, a prediction, and goals that the simulator ticks off. docs/lessons.md describes the format.

mod check;
mod condition;
mod progress;
mod rehearsal;

use serde::Deserialize;
use serde_json::Value;

pub use condition::{Condition, Count, Event};
pub(crate) use progress::Progress;

use crate::scene::{self, FileError};
use crate::{Scene, Verb};

/// The version of the format that this release reads, along with all before it.
pub const VERSION: u32 = 1;
/// The most goals, choices, conditions of a goal, or steps of a solution.
const LIST_LIMIT: usize = 50;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Lesson {
    pub version: u32,
    pub title: Words,
    pub intro: Words,
    pub scene: Scene,
    pub prediction: Prediction,
    pub goals: Vec<Goal>,
    pub takeaway: Words,
    /// The conformance cases that its claims rest on, such as `basics/the-four-counters`.
    pub cases: Vec<String>,
}

/// The same text in each language.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Words {
    pub en: String,
    #[serde(rename = "zh-CN", alias = "zh")]
    pub zh: String,
}

impl Words {
    /// In the language asked for or, if that was left out, in the other.
    pub fn get(&self, language: &str) -> &str {
        if self.en.is_empty() || language == "zh-CN" && !self.zh.is_empty() { &self.zh } else { &self.en }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "an object")]
pub struct Prediction {
    pub question: Words,
    pub choices: Vec<Words>,
    /// Which choice is right, from 1.
    pub answer: usize,
    pub why: Words,
    /// The goal that shows the answer, from 1.
    pub shown_by: usize,
    /// What makes the answer true once that goal's solution has been played. Events count from the start.
    pub proof: Vec<Condition>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "an object")]
pub struct Goal {
    pub text: Words,
    /// It is met when all of these hold at once, and then stays met. Events count from when its turn came.
    pub when: Vec<Condition>,
    /// Its turn comes together with that of the goal before it, instead of once all earlier goals are met.
    pub any_order: bool,
    pub solution: Vec<Step>,
}

/// One thing that a reader would do: press a button, change a setting, or wait.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Step {
    #[serde(rename = "do")]
    pub verb: Option<Verb>,
    pub set: String,
    pub on: String,
    pub to: Value,
    pub wait: u64,
}

impl Lesson {
    /// Reads and checks a lesson. It reports the first mistake of form, or else every problem.
    pub fn from_json(text: &str) -> Result<Self, Vec<FileError>> {
        scene::read_file(text, VERSION, check::problems)
    }
}

/// The JSON pointer, within a scene, of a client's settings or of a destination's policy.
fn settings_of(scene: &Scene, name: &str) -> Option<String> {
    let producer = scene.producers.iter().position(|it| it.name == name).map(|index| ("producers", index));
    let consumer = scene.consumers.iter().position(|it| it.name == name).map(|index| ("consumers", index));
    let policy = scene.broker.policies.iter().position(|it| it.destination == name);
    let (list, index) = producer.or(consumer).or(policy.map(|index| ("broker/policies", index)))?;
    Some(format!("/{list}/{index}"))
}

/// The scene as JSON with a policy for `owner`, if that is a destination, and the pointer to `owner`'s settings.
fn with_settings_of(scene: &Scene, owner: &str) -> (Value, String) {
    let mut scene = scene.clone();
    if settings_of(&scene, owner).is_none() {
        scene.broker.policies.push(scene::Policy { destination: owner.into(), ..Default::default() });
    }
    (serde_json::to_value(&scene).unwrap_or_default(), settings_of(&scene, owner).unwrap_or_default())
}
