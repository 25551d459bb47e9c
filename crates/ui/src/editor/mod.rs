//! The form of a client, a destination, a policy or the broker. A good value becomes an edit of the scene at once; a
//! bad one stays in its field as a draft, beside what is wrong with it.

mod addition;
mod control;
mod fault;
mod fields;
mod footer;
mod subject;
mod tags;

use std::rc::Rc;

pub use addition::Addition;
use fault::Fault;
pub use fault::file_error;
use fields::{Group, Kind};
use glassmq_sim::Scene;
use serde_json::Value;
use subject::Settings;
pub use subject::Subject;
pub use tags::Tags;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::command::Command;
use crate::view::Kit;
use crate::widgets::{plain, tag, words};

#[derive(Properties)]
pub struct Props {
    pub kit: Kit,
    pub scene: Rc<Scene>,
    pub subject: Subject,
    /// The subject is not on the stage yet.
    pub adding: bool,
    /// When this changes, the form starts again from `scene`.
    pub revision: u32,
}

/// The form keeps its own scene between revisions, and so is not drawn again with each hop.
impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        (&self.kit, self.adding, self.revision) == (&other.kit, other.adding, other.revision)
    }
}

pub enum Change {
    /// `control` may also be a select or a textarea, which have a `value` too.
    Typed {
        path: String,
        kind: Kind,
        control: HtmlInputElement,
    },
    Set {
        path: String,
        value: Value,
    },
    Submit,
}

struct Draft {
    path: String,
    typed: String,
    fault: Fault,
    /// Set if it could become good through a change to another field.
    value: Option<Value>,
}

pub struct Editor {
    /// With this form's own edits, which come back as properties only once they are stored.
    scene: Rc<Scene>,
    subject: Subject,
    drafts: Vec<Draft>,
    /// Counts the values that buttons have set.
    revision: u32,
}

impl Component for Editor {
    type Message = Change;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let Props { scene, subject, .. } = context.props();
        Self { scene: scene.clone(), subject: subject.clone(), drafts: Vec::new(), revision: 0 }
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if context.props().revision != old.revision {
            *self = Self { revision: self.revision, ..Component::create(context) };
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, change: Change) -> bool {
        let props = context.props();
        match change {
            Change::Typed { path, kind, control } => {
                let typed = match kind {
                    Kind::Switch | Kind::Section => control::as_text(&control.checked().into()),
                    _ => control.value(),
                };
                let value = control::parse(kind, &typed, &self.scene);
                if let (Kind::Destination, Ok(Value::String(whole))) = (kind, &value) {
                    control.set_value(whole);
                }
                self.propose(&props.kit, path, typed, value);
            }
            Change::Set { path, value } => {
                self.revision += 1;
                self.propose(&props.kit, path, control::as_text(&value), Ok(value));
            }
            Change::Submit if props.adding && self.drafts.is_empty() && self.scene.problems().is_empty() => {
                props.kit.send.emit(Command::ConfirmAddition);
            }
            Change::Submit => {}
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { kit, adding, revision, .. } = context.props();
        let Self { scene, subject, .. } = self;
        let Some(settings) = subject.read(scene) else { return Html::default() };
        let change = context.link().callback(|change| change);
        let onsubmit = change.reform(|event: SubmitEvent| {
            event.prevent_default();
            Change::Submit
        });
        let form = Form { kit, scene, subject, drafts: &self.drafts, revision: revision + self.revision, change };
        let groups = subject.groups().iter().map(|group| form.group(group, &settings));
        html! { <form class="form" {onsubmit}>{for groups}{form.footer(*adding)}</form> }
    }
}

impl Editor {
    fn propose(&mut self, kit: &Kit, path: String, typed: String, value: Result<Value, Fault>) {
        self.drafts.retain(|draft| !is_within(&draft.path, &path));
        let value = match value {
            Ok(value) => value,
            Err(fault) => return self.drafts.push(Draft { path, typed, fault, value: None }),
        };
        // Two settings may be good only together, such as a property's type and its value.
        let waiting = self.drafts.iter().filter_map(|draft| Some((&*draft.path, draft.value.as_ref()?)));
        let together: Vec<_> = waiting.chain([(&*path, &value)]).collect();
        let edited = match self.edited(&together) {
            Err(_) if together.len() > 1 => self.edited(&[(&path, &value)]),
            edited => edited,
        };
        match edited {
            Ok(edited) => self.adopt(edited),
            Err(fault) => return self.drafts.push(Draft { path, typed, fault, value: Some(value) }),
        }
        self.retry_drafts();
        kit.send.emit(Command::Edit(self.scene.clone(), Some(self.subject.clone())));
    }

    fn adopt(&mut self, (scene, subject): (Scene, Subject)) {
        (self.scene, self.subject) = (Rc::new(scene), subject);
    }

    /// After an edit a draft may be good, or bad for another reason, or in a field that is no longer shown.
    fn retry_drafts(&mut self) {
        for draft in std::mem::take(&mut self.drafts) {
            if self.subject.read(&self.scene).is_none_or(|settings| settings.at(&draft.path).is_none()) {
                continue;
            }
            match draft.value.as_ref().map(|value| self.edited(&[(&draft.path, value)])) {
                Some(Ok(edited)) => self.adopt(edited),
                Some(Err(fault)) => self.drafts.push(Draft { fault, ..draft }),
                None => self.drafts.push(draft),
            }
        }
    }

    /// The scene with these values at these paths, if that is a good one.
    fn edited(&self, changes: &[(&str, &Value)]) -> Result<(Scene, Subject), Fault> {
        let mut scene = Scene::clone(&self.scene);
        let mut write = || {
            let mut values = self.subject.read(&scene)?.values;
            for (path, value) in changes {
                *values.pointer_mut(path)? = Value::clone(value);
            }
            self.subject.write(&mut scene, values)
        };
        let subject = write().ok_or(Fault::Refused(glassmq_sim::Mistake::CannotDo))?;
        match scene.problems().into_iter().next() {
            Some(problem) => Err(Fault::Refused(problem.mistake)),
            None => Ok((scene, subject)),
        }
    }
}

/// Whether one JSON pointer is another, or leads through it.
fn is_within(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// What the parts of a form are drawn from.
struct Form<'a> {
    kit: &'a Kit,
    scene: &'a Scene,
    subject: &'a Subject,
    drafts: &'a [Draft],
    revision: u32,
    change: Callback<Change>,
}

impl Form<'_> {
    fn group(&self, group: &Group, settings: &Settings) -> Html {
        if group.fields.iter().all(|field| settings.at(&field.path()).is_none()) {
            return Html::default();
        }
        let field = |field: &'static fields::Field| {
            settings.at(&field.path()).map(|value| self.field(field, field.path(), value)).unwrap_or_default()
        };
        let fields = tag("div", "fields", group.fields.iter().map(field));
        let Some(key) = group.key else { return fields };
        let hint = words("span", "hint", self.kit.extra(key, "hint").unwrap_or_default());
        tag("details", "", [tag("summary", "", [plain(self.kit.get(key)), hint]), fields])
    }
}
