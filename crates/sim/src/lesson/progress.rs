//! Ticks goals off. It is part of the world, so it sees every hop at any speed, and rewinds and forks with history.

use std::rc::Rc;

use super::{Condition, Goal, Lesson};
use crate::history::Checkpoints;
use crate::world::World;
use crate::{Problem, Sim, What};

#[derive(Clone)]
pub(crate) struct Progress {
    lesson: Rc<Lesson>,
    met: Vec<bool>,
    /// For each condition of each goal, what [`Condition::holds`] calls `seen`.
    seen: Vec<Vec<u64>>,
    /// How many entries of the log have been read.
    read: u64,
}

/// What a list of conditions has seen before any event.
pub(super) fn unseen(conditions: &[Condition], world: &World) -> Vec<u64> {
    conditions.iter().map(|it| u64::from(!it.setting.is_empty() && it.is_set_in(&world.scene))).collect()
}

impl Progress {
    /// Reads what the last tick logged.
    pub fn follow(&mut self, world: &World) {
        let log = &world.journal.log;
        let since = std::mem::replace(&mut self.read, log.total());
        let Some(first) = self.met.iter().position(|met| !met).filter(|_| since < log.total()) else { return };
        let goals = &self.lesson.goals;
        let end = first + 1 + goals[first + 1..].iter().take_while(|goal| goal.any_order).count();
        for entry in log.since(since) {
            for (index, (goal, seen)) in goals.iter().zip(&mut self.seen).enumerate().skip(first) {
                for (condition, seen) in goal.when.iter().zip(seen) {
                    if matches!(entry.what, What::Edited) && !condition.setting.is_empty() {
                        *seen = condition.is_set_in(&world.scene).into();
                    } else if index < end {
                        *seen += u64::from(condition.counts(entry, *seen));
                    }
                }
            }
        }
        let holds = |goal: &Goal, seen: &[u64]| goal.when.iter().zip(seen).all(|(it, seen)| it.holds(world, *seen));
        for (index, goal) in goals.iter().enumerate().skip(first) {
            // A goal whose turn has just come may be met already, by a count or a setting.
            if index >= end && !goal.any_order && self.met[..index].contains(&false) {
                break;
            }
            self.met[index] = self.met[index] || holds(goal, &self.seen[index]);
        }
    }
}

impl Sim {
    /// The lesson's scene, in memory, with its goals being watched.
    pub fn for_lesson(lesson: Rc<Lesson>) -> Result<Self, Vec<Problem>> {
        let mut sim = Self::new(lesson.scene.clone())?;
        let seen = lesson.goals.iter().map(|goal| unseen(&goal.when, &sim.world)).collect();
        let (met, read) = (vec![false; lesson.goals.len()], sim.world.journal.log.total());
        sim.world.progress = Some(Progress { lesson, met, seen, read });
        sim.checkpoints = Checkpoints::default();
        sim.checkpoints.keep_if_due(&sim.world);
        Ok(sim)
    }

    pub fn lesson(&self) -> Option<&Rc<Lesson>> {
        self.world.progress.as_ref().map(|progress| &progress.lesson)
    }

    /// Whether each goal of its lesson has been met by the moment shown. It is empty without a lesson.
    pub fn goals_met(&self) -> &[bool] {
        self.world.progress.as_ref().map_or(&[], |progress| &progress.met)
    }
}
