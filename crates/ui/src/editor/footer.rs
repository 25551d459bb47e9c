//! What follows a form's fields: its policies, and the button that adds or removes its subject.

use std::rc::Rc;

use yew::prelude::*;

use super::subject::{users, wider_policies};
use super::{Addition, Form, Subject, fault};
use crate::command::Command;
use crate::widgets::{Button, hint, tag, when, words};

impl Form<'_> {
    pub fn footer(&self, adding: bool) -> Html {
        if adding { self.confirmation() } else { [self.policies(), self.removal()].into_iter().collect() }
    }

    fn confirmation(&self) -> Html {
        let problem = match self.scene.problems().first() {
            Some(problem) => Some(fault::mistake(self.kit, &problem.mistake)),
            None => (!self.drafts.is_empty()).then(|| self.kit.get("form.mendFirst")),
        };
        // Never disabled: the click that adds may also be the one that leaves a mended field.
        html! {
            <div class="confirm">
                {problem.map(|problem| words("p", "problem", problem))}
                <button class="button primary">{self.kit.get("form.add")}</button>
                {self.kit.button("shell.cancel", Command::Show(None)).draw()}
            </div>
        }
    }

    fn policies(&self) -> Html {
        let link = |index: usize| {
            let label = self.scene.broker.policies[index].destination.clone().into();
            Button::new(label, self.kit.click(Command::open_form(Subject::Policy(index)))).draw()
        };
        let (note, buttons): (_, Vec<_>) = match self.subject {
            Subject::Broker => {
                let links = (0..self.scene.broker.policies.len()).map(link);
                ("form.policies", links.chain([self.kit.adder(Addition::Policy).draw()]).collect())
            }
            Subject::Destination(destination) => match wider_policies(self.scene, destination) {
                wider if wider.is_empty() => ("form.policyWaits", Vec::new()),
                wider => ("form.widerPolicy", wider.into_iter().map(link).collect()),
            },
            Subject::Policy(_) => ("form.policyWaits", Vec::new()),
            Subject::Producer(_) | Subject::Consumer(_) => return Html::default(),
        };
        tag("div", "closing", [hint(self.kit.get(note)), tag("div", "suggestions", buttons)])
    }

    fn removal(&self) -> Html {
        let Some(rest) = self.subject.removed_from(self.scene) else { return Html::default() };
        let users = match self.subject {
            Subject::Destination(destination) => users(self.scene, destination),
            _ => Vec::new(),
        };
        let remove = self.kit.button("form.remove", Command::Edit(Rc::new(rest), None)).class("danger");
        let why_not = || hint(self.kit.fill("form.inUse", &[("names", &users.join(", "))]));
        tag("div", "closing", [remove.enabled(users.is_empty()).draw(), when(!users.is_empty(), why_not)])
    }
}
