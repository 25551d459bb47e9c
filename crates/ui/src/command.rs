//! Everything that a person, or a page's script, can ask of the playground. `App::obey` applies them all.

use std::rc::Rc;

use glassmq_sim::lesson::Lesson;
use glassmq_sim::{Action, Name, Scene, Verb};

use crate::dock::{self, Tab};
use crate::editor::{Addition, Subject};
use crate::lesson::Study;
use crate::side::Side;

#[derive(Clone)]
pub enum Command {
    Act(Action),
    /// Opens the form of something new, which is not in the scene until `ConfirmAddition`.
    Add(Addition),
    ConfirmAddition,
    /// A changed scene, and what the form is now about; `None` if that was removed.
    Edit(Rc<Scene>, Option<Subject>),
    Undo,
    Redo,
    /// Replaces the scene and empties the store.
    Load(Rc<Scene>),

    Play,
    Pause,
    TogglePlay,
    Step,
    StepBack,
    /// Finishes what is moving, and goes straight to the next thing that is due.
    Skip,
    /// Pauses, and shows the moment just after this tick of history.
    Seek(u64),
    ReturnToPresent,
    SetGear(i32),
    ShiftGear(i32),

    /// Leaves a scene that is only being visited, for the user's own.
    GoHome,
    OpenLesson(Rc<Lesson>, Study),
    RestartLesson,
    /// Chooses an answer, from 1.
    Predict(usize),
    /// Leaves it to `hear` in www/course.js.
    TellCourse(&'static str),
    /// Opens one of the dialogs in `www/dialogs`.
    OpenDialog(&'static str),

    /// `None` closes the side panel.
    Show(Option<Side>),
    /// `None` folds the dock away.
    ShowTab(Option<Tab>),
    /// Opens one client's whole console, or goes back to all of them.
    ShowConsole(Option<Name>),
    /// The dock's long list is scrolled down by this many rows.
    Scrolled(usize),
    Dock(dock::Change),
    /// Shows or hides the rarer buttons of the thing with this name.
    ToggleMore(String),
    SetLanguage(&'static str),
    ToggleTheme,

    /// Shows or withdraws the question before `StartAfresh`.
    AskAfresh(bool),
    StartAfresh,
    TakeOver,
    OpenAgain,
    DismissFailure,
}

impl Command {
    /// By its name in www/shortcuts.js.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "play" => Self::TogglePlay,
            "step" => Self::Step,
            "back" => Self::StepBack,
            "skip" => Self::Skip,
            "start" => Self::Seek(0),
            "present" => Self::ReturnToPresent,
            "slower" => Self::ShiftGear(-1),
            "faster" => Self::ShiftGear(1),
            "undo" => Self::Undo,
            "redo" => Self::Redo,
            "home" => Self::GoHome,
            "scenes" => Self::OpenDialog("scenes"),
            "keys" => Self::OpenDialog("keys"),
            _ => return None,
        })
    }

    pub fn press(verb: Verb, on: &str) -> Self {
        Self::Act(Action::on(on, verb))
    }

    pub fn open_form(subject: Subject) -> Self {
        Self::Show(Some(Side::Form(subject)))
    }
}
