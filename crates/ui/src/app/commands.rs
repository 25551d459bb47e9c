//! The one place where commands are applied.

use std::rc::Rc;

use glassmq_idb::Claim;
use glassmq_sim::{Action, Scene};

use super::App;
use crate::command::Command;
use crate::editor::Subject;
use crate::keeper::Tenure;
use crate::side::Side;
use crate::undo::Undo;

impl App {
    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::Act(action) => drop(self.act(action)),
            Command::Add(addition) => {
                let Some(mut scene) = self.scene().map(Rc::unwrap_or_clone) else { return };
                let side = addition.add_to(&mut scene, &self.kit).map(|it| Side::Adding(it, Rc::new(scene)));
                self.show(side);
            }
            Command::ConfirmAddition => {
                if let Some(Side::Adding(subject, scene)) = self.layout.side.clone() {
                    self.edit(scene);
                    self.show(None);
                    (self.layout.added, self.reveal) = (Some(subject), true);
                }
            }
            Command::Edit(scene, subject) => self.edit_in_form(scene, subject),
            Command::Undo => self.retrace(Undo::back),
            Command::Redo => self.retrace(Undo::forward),
            Command::Load(scene) => self.load(Rc::unwrap_or_clone(scene)),

            Command::Play => self.controls.playing = true,
            Command::Pause => self.controls.playing = false,
            Command::Step => {
                (self.controls.playing, self.tick_now) = (false, true);
                self.player.iter_mut().for_each(|player| player.ask_step());
            }
            Command::SetGear(gear) => self.controls.gear = gear,

            Command::Show(side) => self.show(side),
            Command::ShowTab(tab) => self.layout.show_tab(tab),
            Command::ShowConsole(client) => (self.layout.console, self.layout.scrolled) = (client, 0),
            Command::Scrolled(rows) => self.layout.scrolled = rows,
            Command::ToggleMore(name) => {
                self.layout.more = (self.layout.more.as_ref() != Some(&name)).then_some(name);
            }
            Command::SetLanguage(language) => self.host.choose("lang", language),
            Command::ToggleTheme => self.host.choose("theme", if self.host.is_dark() { "light" } else { "dark" }),

            Command::AskAfresh(asking) => self.layout.asking_afresh = asking,
            Command::StartAfresh => {
                self.layout.asking_afresh = false;
                match self.keeper.tenure {
                    Tenure::Unreadable(_) => self.keeper.erase(),
                    _ if self.has_scene() => self.load(Scene::starter()),
                    _ => {}
                }
            }
            Command::TakeOver => self.keeper.open(Claim::TakeOver),
            Command::OpenAgain => self.keeper.open(Claim::IfFree),
            Command::DismissFailure => self.keeper.failure = None,
        }
    }

    fn scene(&self) -> Option<Rc<Scene>> {
        Some(self.player.as_ref()?.sim.scene().clone())
    }

    /// Tells whether the simulator took the action. It refuses one whose button was about to disappear.
    fn act(&mut self, action: Action) -> bool {
        self.tick_now = true;
        self.player.as_mut().is_some_and(|player| player.act(action, self.controls).is_ok())
    }

    fn edit(&mut self, scene: Rc<Scene>) {
        let Some(before) = self.scene().filter(|before| *before != scene) else { return };
        if self.act(Action::Edit(scene)) {
            self.undo.remember(before);
        }
    }

    fn edit_in_form(&mut self, scene: Rc<Scene>, subject: Option<Subject>) {
        match (&mut self.layout.side, subject) {
            (Some(side @ Side::Adding(..)), Some(subject)) => return *side = Side::Adding(subject, scene),
            (Some(Side::Form(open)), Some(subject)) => *open = subject,
            _ => self.show(None),
        }
        self.edit(scene);
    }

    fn retrace(&mut self, way: fn(&mut Undo, Rc<Scene>) -> Option<Rc<Scene>>) {
        let Some(before) = self.scene() else { return };
        let Some(scene) = way(&mut self.undo, before.clone()) else { return };
        let sizes = |it: &Scene| [it.producers.len(), it.consumers.len(), it.broker.policies.len()];
        let lost_its_subject = match &self.layout.side {
            Some(Side::Adding(..)) => true,
            Some(Side::Form(Subject::Destination(_))) => {
                (&before.queues, &before.topics) != (&scene.queues, &scene.topics)
            }
            Some(Side::Form(_)) => sizes(&before) != sizes(&scene),
            _ => false,
        };
        if lost_its_subject {
            self.layout.show(None);
        }
        self.layout.revision += 1;
        self.act(Action::Edit(scene));
    }

    fn show(&mut self, side: Option<Side>) {
        let root = self.nodes.side.cast::<web_sys::Node>();
        let focused = root.as_ref().and_then(crate::host::focused_near);
        if side.is_some() && !root.is_some_and(|panel| panel.contains(focused.as_deref().map(AsRef::as_ref))) {
            self.opener = focused;
        }
        self.layout.show(side);
    }
}
