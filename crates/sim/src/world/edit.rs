//! Changing the scene while it plays.

use std::rc::Rc;

use super::World;
use crate::picture::ClientState;
use crate::plan::{ClientPlan, Plan};
use crate::{Name, Scene, What};

impl World {
    pub(super) fn edit(&mut self, scene: &Rc<Scene>) {
        let Ok(plan) = Plan::new(scene) else { return };
        self.log(None, What::Edited);
        let new = Rc::new(plan);
        let old = std::mem::replace(&mut self.plan, new.clone());
        self.scene = scene.clone();
        if old.config != new.config {
            self.engine.reconfigure(new.config.clone());
        }
        let times = |plan: &Plan| plan.script.iter().map(|step| step.at).collect::<Vec<_>>();
        if times(&old) != times(&new) {
            self.script_done = new.script.partition_point(|step| step.at <= self.now());
        }
        if old.declared != new.declared {
            self.declare_destinations();
        }
        for destination in old.declared.iter().filter(|it| !new.declared.contains(it)) {
            if self.engine.stats(destination).is_some_and(|stats| stats.consumers == 0 && stats.pending == 0) {
                // If the broker still has a use for it, it stays as if it had been made on first use.
                self.engine.delete_destination(destination).ok();
            }
        }
        self.edit_clients(&old, &new);
    }

    fn edit_clients(&mut self, old: &Plan, new: &Plan) {
        let successor = |name: &Name| successor(old, new, name);
        let hosts_agree = |was: &Name, is: &Name| successor(was).is_some_and(|host| host.name == *is);
        for index in 0..self.clients.len() {
            let was = self.clients[index].plan.clone();
            match successor(&was.name).filter(|_| !self.clients[index].removed) {
                Some(plan) => {
                    let same_objects = was.opens_like(plan)
                        && hosts_agree(&was.connection_host, &plan.connection_host)
                        && hosts_agree(&was.session_host, &plan.session_host);
                    self.replan(index, plan, same_objects);
                }
                None => {
                    self.close(index);
                    self.clients[index].removed = true;
                }
            }
        }
        self.clients.retain(|client| !client.removed || !client.setup.is_empty());
        for plan in &new.clients {
            if self.find(&plan.name).is_none() {
                self.add_client(plan, None);
            }
        }
    }

    fn replan(&mut self, index: usize, plan: &Rc<ClientPlan>, same_objects: bool) {
        let client = &mut self.clients[index];
        let was = std::mem::replace(&mut client.plan, plan.clone());
        let wanted = client.is_alive() || (!same_objects && matches!(client.state, ClientState::Failed(_)));
        let pace = |plan: &ClientPlan| plan.producer().map(|it| (it.rate, it.starts_paused));
        let starts_paused = |plan: &ClientPlan| pace(plan).is_some_and(|(rate, paused)| rate.is_none() || paused);
        if starts_paused(&was) != starts_paused(plan) {
            client.paused = starts_paused(plan);
        }
        if was.name != plan.name {
            self.rename_owner(index);
        }
        let wanted = if was.starts_closed == plan.starts_closed { wanted } else { !plan.starts_closed };
        if !same_objects || !wanted {
            self.close(index);
        }
        if wanted {
            self.open(index);
        }
        if pace(&was) != pace(plan) {
            self.restart_rate(index);
        }
    }
}

/// The client of the same kind that has this name in the new plan, or that has its place under a new name.
fn successor<'a>(old: &Plan, new: &'a Plan, name: &Name) -> Option<&'a Rc<ClientPlan>> {
    let place = old.clients.iter().position(|client| client.name == *name)?;
    let is_new = |client: &&Rc<ClientPlan>| old.clients.iter().all(|other| other.name != client.name);
    let renamed = || new.clients.get(place).filter(is_new).filter(|_| old.clients.len() == new.clients.len());
    let found = new.clients.iter().find(|client| client.name == *name).or_else(renamed)?;
    (found.producer().is_some() == old.clients[place].producer().is_some()).then_some(found)
}
