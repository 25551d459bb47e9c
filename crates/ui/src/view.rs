//! What views are given. A view is a plain function from this to `Html`, and changes nothing but by a command.

use std::ops::Deref;
use std::rc::Rc;

use glassmq_sim::picture::{ChipKey, Picture};
use glassmq_sim::{Name, Sim};
use yew::prelude::*;

use crate::calm::Calm;
use crate::command::Command;
use crate::dock::{Filter, Tab};
use crate::editor::{Subject, Tags};
use crate::lesson::Study;
use crate::side::Side;
use crate::text::Text;

/// Words, and a way to give commands. widgets.rs builds controls from it.
#[derive(Clone)]
pub struct Kit {
    pub text: Rc<Text>,
    pub send: Callback<Command>,
}

impl PartialEq for Kit {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.text, &other.text)
    }
}

impl Deref for Kit {
    type Target = Text;

    fn deref(&self) -> &Text {
        &self.text
    }
}

/// What is open on the page.
#[derive(Default)]
pub struct Layout {
    pub side: Option<Side>,
    /// Counts the times that the side panel was given something new.
    pub side_visit: u32,
    /// Counts the changes of the scene that no form made, after which a form must read its values again.
    pub revision: u32,
    /// What was added last, until something else is chosen. It is scrolled into view once.
    pub added: Option<Subject>,
    pub tab: Tab,
    pub dock_folded: bool,
    /// The client whose console fills the dock.
    pub console: Option<Name>,
    pub scrolled: usize,
    pub dock_tall: bool,
    /// What the event log lets through.
    pub filter: Filter,
    pub search: String,
    /// Which stretch of time the charts show.
    pub reach: usize,
    /// The message that was picked last, which the sequence diagram follows.
    pub followed: Option<ChipKey>,
    /// Counts the commands, after each of which the calm views are drawn without delay.
    pub commands: u32,
    pub calm_side: Calm,
    pub calm_dock: Calm,
    /// The thing whose rarer buttons are shown.
    pub more: Option<String>,
    pub asking_afresh: bool,
    pub study: Study,
}

impl Layout {
    pub fn show(&mut self, side: Option<Side>) {
        if let Some(Side::Message(inspected)) = &side {
            let before = self.followed.replace(inspected.key);
            if self.tab == Tab::Sequence && before.is_none_or(|it| it.message != inspected.key.message) {
                self.scrolled = 0;
            }
        }
        (self.side, self.added) = (side, None);
        self.side_visit += 1;
    }

    pub fn show_tab(&mut self, tab: Option<Tab>) {
        if self.dock_folded || tab != Some(self.tab) {
            self.scrolled = 0;
        }
        self.dock_folded = tab.is_none();
        self.tab = tab.unwrap_or(self.tab);
    }
}

/// A scene being played. The page is drawn only while all of `sim`'s rows are stored, so a view may read anything.
pub struct View<'a> {
    pub kit: &'a Kit,
    pub layout: &'a Layout,
    pub sim: &'a Sim,
    pub picture: &'a Picture,
    pub tags: &'a Tags,
    /// Whether the store is in IndexedDB.
    pub on_disk: bool,
}

impl Deref for View<'_> {
    type Target = Kit;

    fn deref(&self) -> &Kit {
        self.kit
    }
}
