//! Plays a lesson's solution, to find out whether the lesson tells the truth.

use std::rc::Rc;

use glassmq_core::Millis;
use serde_json::Value;

use super::progress::unseen;
use super::{Lesson, Step, with_settings_of};
use crate::{Action, Sim, Verb};

/// How long the reader does nothing for. It is beyond every default timer.
const IDLE: Millis = 600_000;
const TICK_BUDGET: u64 = 5_000_000;

impl Lesson {
    /// Checks that each goal is met by its solution and not before, that time alone meets only the goals that say to
    /// wait, and that the prediction's proof holds. `pause` is how long the reader takes over each step. The error is
    /// a sentence in English that begins with the place.
    pub fn rehearse(self: &Rc<Self>, pause: Millis) -> Result<Sim, String> {
        let mut sim = self.play(0, pause)?;
        for (index, goal) in self.goals.iter().enumerate() {
            if index == 0 || goal.solution.iter().any(|step| step.wait == 0) {
                wait(&mut sim, IDLE)?;
                if let Some(met) = (index..self.goals.len()).find(|later| sim.goals_met()[*later]) {
                    return Err(format!("goals/{met}: this is met by doing nothing after {index} goals"));
                }
            }
            sim = self.play(index + 1, pause)?;
            if !sim.goals_met()[index] {
                return Err(format!("goals/{index}: its solution does not meet it"));
            }
            if index + 1 == self.prediction.shown_by {
                self.prove(&sim)?;
            }
        }
        Ok(sim)
    }

    /// Plays the solutions of the first so many goals.
    fn play(self: &Rc<Self>, goals: usize, pause: Millis) -> Result<Sim, String> {
        let mut sim = Sim::for_lesson(self.clone()).map_err(|problems| format!("scene/{}", problems[0]))?;
        for (index, goal) in self.goals[..goals].iter().enumerate() {
            for (number, step) in goal.solution.iter().enumerate() {
                take(&mut sim, step, pause).map_err(|cause| format!("goals/{index}/solution/{number}: {cause}"))?;
            }
        }
        Ok(sim)
    }

    fn prove(&self, sim: &Sim) -> Result<(), String> {
        let (proof, world) = (&self.prediction.proof, &sim.world);
        for (index, (condition, seen)) in proof.iter().zip(unseen(proof, world)).enumerate() {
            let seen = world.journal.log.iter().fold(seen, |seen, it| seen + u64::from(condition.counts(it, seen)));
            if !condition.holds(world, seen) {
                return Err(format!("prediction/proof/{index}: this is not what happens"));
            }
        }
        Ok(())
    }
}

fn take(sim: &mut Sim, step: &Step, pause: Millis) -> Result<(), String> {
    let action = match step.verb {
        Some(verb) if verb.is_for_client() && !offers(sim, &step.on, verb) => {
            return Err(format!("{} has no such button at that moment", step.on));
        }
        Some(verb) => Action::on(&step.on, verb),
        None if step.set.is_empty() => return wait(sim, step.wait),
        None => {
            let (mut json, owner) = with_settings_of(sim.scene(), &step.on);
            let setting = json.pointer_mut(&format!("{owner}/{}", step.set)).ok_or("there is no such setting")?;
            *setting = Value::clone(&step.to);
            Action::Edit(Rc::new(serde_json::from_value(json).map_err(|error| error.to_string())?))
        }
    };
    sim.act(action).map_err(|problems| problems[0].to_string())?;
    wait(sim, pause)
}

fn offers(sim: &Sim, name: &str, verb: Verb) -> bool {
    let picture = sim.picture(0);
    let mut cards = picture.producers.iter().map(|it| &it.client).chain(picture.consumers.iter().map(|it| &it.client));
    cards.any(|card| &*card.name == name && card.actions.contains(&verb))
}

fn wait(sim: &mut Sim, time: Millis) -> Result<(), String> {
    if sim.run_until(sim.now() + time, TICK_BUDGET) { Ok(()) } else { Err("scene: it is too busy to rehearse".into()) }
}
