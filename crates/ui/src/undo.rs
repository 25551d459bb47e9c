//! Earlier and later versions of the scene.

use std::rc::Rc;

use glassmq_sim::Scene;

const DEPTH: usize = 200;

#[derive(Default)]
pub struct Undo {
    pub earlier: Vec<Rc<Scene>>,
    pub later: Vec<Rc<Scene>>,
}

impl Undo {
    /// Remembers the scene as it was before an edit.
    pub fn remember(&mut self, scene: Rc<Scene>) {
        if self.earlier.len() == DEPTH {
            self.earlier.remove(0);
        }
        self.earlier.push(scene);
        self.later.clear();
    }

    pub fn back(&mut self, current: Rc<Scene>) -> Option<Rc<Scene>> {
        self.earlier.pop().inspect(|_| self.later.push(current))
    }

    pub fn forward(&mut self, current: Rc<Scene>) -> Option<Rc<Scene>> {
        self.later.pop().inspect(|_| self.earlier.push(current))
    }
}
