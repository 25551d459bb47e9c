//! Lessons on the page. The simulator holds the lesson and its goals; www/course.js fetches, routes and remembers.

mod panel;

pub use panel::panel;
use yew::prelude::*;

use crate::command::Command;
use crate::view::Kit;
use crate::widgets::{tag, words};

/// What the page knows of the open lesson, beside what the simulator does.
#[derive(Clone, Copy, Default)]
pub struct Study {
    /// Its place in the course, from 1; or 0 if it is not part of that.
    pub number: u32,
    /// How many lessons the course has.
    pub total: u32,
    /// The reader's prediction, from 1.
    pub choice: Option<usize>,
}

/// How the lesson stands, in the words of www/course.js, and how many of its goals are met.
pub fn standing(goals: &[bool]) -> (&'static str, usize) {
    let met = goals.iter().filter(|met| **met).count();
    let word = match met {
        _ if goals.is_empty() => "left",
        0 => "open",
        _ if met < goals.len() => "advanced",
        _ => "finished",
    };
    (word, met)
}

/// Shown until the reader has opened a lesson or declined.
pub fn invitation(kit: &Kit) -> Html {
    let buttons = [
        kit.button("lesson.begin", Command::TellCourse("begin")).class("primary").draw(),
        kit.button("lesson.decline", Command::TellCourse("decline")).class("quiet").draw(),
    ];
    tag("div", "invitation", [words("p", "", kit.get("lesson.invitation")), tag("div", "buttons", buttons)])
}
