//! Moving between the user's own scenes, each in its store, and scenes that are only visited, in memory.

use glassmq_sim::{Scene, Sim};
use yew::AttrValue;

use super::App;
use crate::keeper::Tenure;

pub enum Place {
    /// A store by its name, and the scene to begin with if it has none.
    Store(String, Option<Scene>),
    /// A scene that is not the user's own, and its title.
    Visit(Box<Sim>, AttrValue),
}

impl App {
    /// Plays `sim` in memory, and leaves the user's work as it is.
    pub(super) fn visit(&mut self, sim: Sim, title: AttrValue) {
        self.bound_for = Some(Place::Visit(Box::new(sim), title));
    }

    pub(super) fn go_home(&mut self) {
        self.bound_for = self.host.store().map(|name| Place::Store(name, self.unsaved.take()));
    }

    /// A move waits until all that was done before it is stored.
    pub(super) fn move_if_due(&mut self) {
        let Some(place) = self.bound_for.take_if(|_| !self.keeper.is_writing()) else { return };
        match place {
            Place::Store(name, first) => {
                self.keeper.move_to(name, first);
                self.visiting = None;
                self.play(None);
            }
            Place::Visit(sim, title) => {
                if matches!(self.keeper.tenure, Tenure::Unavailable) {
                    self.unsaved = self.player.as_ref().map(|player| Scene::clone(player.sim.present_scene()));
                }
                self.keeper.set_aside();
                self.visiting = Some(title);
                self.play(Some(*sim));
            }
        }
        self.layout.asking_afresh = false;
    }
}
