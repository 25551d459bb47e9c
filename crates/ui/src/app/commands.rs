//! The one place where commands are applied.

use std::rc::Rc;

use glassmq_idb::Claim;
use glassmq_sim::{Action, Scene};

use super::App;
use crate::command::Command;
use crate::editor::Subject;
use crate::keeper::Tenure;
use crate::player::Player;
use crate::side::Side;
use crate::undo::Undo;

impl App {
    pub(super) fn obey(&mut self, command: Command) {
        self.layout.commands += 1;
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

            Command::Play => self.set_playing(true),
            Command::Pause => self.set_playing(false),
            Command::TogglePlay => self.set_playing(!self.controls.playing),
            Command::Step => {
                self.set_playing(false);
                self.drive(&Player::ask_step);
            }
            Command::Skip => self.drive(&Player::ask_skip),
            Command::StepBack => self.look_back(&Player::step_back),
            Command::Seek(tick) => self.look_back(&|player| player.seek(tick)),
            Command::ReturnToPresent => self.look_back(&|player| player.seek(u64::MAX)),
            Command::SetGear(gear) => self.controls.set_gear(gear),
            Command::ShiftGear(by) => self.controls.set_gear(self.controls.gear + by),

            Command::GoHome => self.go_home(),
            Command::OpenLesson(lesson, study) => self.open_lesson(lesson, study),
            Command::RestartLesson => self.restart_lesson(),
            Command::Predict(choice) => self.layout.study.choice = Some(choice),
            Command::TellCourse(news) => self.host.tell_course(news),
            Command::OpenDialog(name) => self.host.open_dialog(name),

            Command::Show(side) => self.show(side),
            Command::ShowTab(tab) => self.layout.show_tab(tab),
            Command::ShowConsole(client) => (self.layout.console, self.layout.scrolled) = (client, 0),
            Command::Scrolled(rows) => self.layout.scrolled = rows,
            Command::Dock(change) => change.apply(&mut self.layout),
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

    pub fn scene(&self) -> Option<Rc<Scene>> {
        Some(self.player.as_ref()?.sim.scene().clone())
    }

    fn set_playing(&mut self, playing: bool) {
        self.controls.set_playing(playing);
        self.player.iter_mut().for_each(Player::stop_skipping);
    }

    fn drive(&mut self, order: &dyn Fn(&mut Player)) {
        self.tick_now = true;
        self.player.iter_mut().for_each(order);
    }

    /// Play is held while the user looks at the past, and goes on once they are back.
    fn look_back(&mut self, seek: &dyn Fn(&mut Player)) {
        let Some(player) = &mut self.player else { return };
        seek(player);
        if player.sim.is_in_past() { self.controls.hold() } else { self.controls.wake() }
    }

    /// Tells whether the simulator took the action. It refuses one whose button was about to disappear.
    fn act(&mut self, action: Action) -> bool {
        self.tick_now = true;
        let Some(player) = &mut self.player else { return false };
        let (shown, present) = (player.sim.scene().clone(), player.sim.present_scene().clone());
        if player.act(action, self.controls).is_err() {
            return false;
        }
        self.controls.wake();
        // A fork drops the edits that came after it, and Undo brings them back.
        if !Rc::ptr_eq(&shown, &present) {
            self.undo.remember(present);
        }
        true
    }

    fn edit(&mut self, scene: Rc<Scene>) {
        let Some(before) = self.scene().filter(|before| *before != scene) else { return };
        if self.act(Action::Edit(scene)) {
            self.undo.remember(before);
            self.form_scene = self.scene();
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
        let Some(player) = self.player.as_ref().filter(|player| !player.sim.is_in_past()) else { return };
        if let Some(scene) = way(&mut self.undo, player.sim.scene().clone()) {
            self.act(Action::Edit(scene));
        }
    }

    /// Undo and travel in time change the scene under a form, which must then read it again, or close.
    pub(super) fn keep_form_in_step(&mut self) {
        let now = self.scene();
        let Some((before, scene)) = std::mem::replace(&mut self.form_scene, now.clone()).zip(now) else { return };
        if Rc::ptr_eq(&before, &scene) {
            return;
        }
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
