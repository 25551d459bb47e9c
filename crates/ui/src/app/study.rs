//! Opening a lesson, and telling the element how it stands.

use std::rc::Rc;

use glassmq_sim::Sim;
use glassmq_sim::lesson::Lesson;

use super::App;
use crate::lesson::{self, Study};

impl App {
    pub(super) fn open_lesson(&mut self, lesson: Rc<Lesson>, study: Study) {
        let title = lesson.title.get(&self.kit.language).to_owned();
        if let Ok(sim) = Sim::for_lesson(lesson) {
            self.visit(sim, title.into());
            (self.layout.study, self.standing) = (study, ("", 0));
            // Its goals say to press a button and watch.
            self.controls.set_playing(true);
        }
    }

    pub(super) fn restart_lesson(&mut self) {
        if let Some(lesson) = self.player.as_ref().and_then(|player| player.sim.lesson()) {
            self.open_lesson(lesson.clone(), Study { choice: None, ..self.layout.study });
        }
    }

    /// Call it only when no move is due.
    pub(super) fn follow_lesson(&mut self) {
        let sim = self.player.as_ref().map(|player| &player.sim);
        if let Some(lesson) = sim.and_then(Sim::lesson) {
            self.visiting = Some(lesson.title.get(&self.kit.language).to_owned().into());
        }
        let standing = lesson::standing(sim.map_or(&[], Sim::goals_met));
        if std::mem::replace(&mut self.standing, standing) != standing {
            self.host.tell_course(standing.0);
        }
    }
}
