//! The whole page: the top bar, notices, and either a scene or the reason why there is none.

mod bar;
mod notices;
mod timeline;
mod transport;

use glassmq_sim::picture::Picture;
use yew::prelude::*;

use crate::command::Command;
use crate::keeper::Keeper;
use crate::player::Controls;
use crate::undo::Undo;
use crate::view::{Kit, Layout, View};
use crate::widgets::{tag, when};
use crate::{dock, lesson, side, stage};

/// The parts of the page that the app handles after it is drawn.
#[derive(Default)]
pub struct Nodes {
    pub stage: NodeRef,
    pub side: NodeRef,
}

pub struct Page<'a> {
    pub kit: &'a Kit,
    pub layout: &'a Layout,
    pub keeper: &'a Keeper,
    pub undo: &'a Undo,
    pub controls: Controls,
    /// The name of the scene, if it has one.
    pub title: Option<AttrValue>,
    /// The scene is only being visited, and the user has one of their own to go back to.
    pub can_go_home: bool,
    /// The element offers the lessons.
    pub has_course: bool,
    /// A newcomer is invited to the first lesson.
    pub invites: bool,
    pub narration: &'a AttrValue,
    pub view: Option<View<'a>>,
    /// The picture before this one, while hops are too quick to follow.
    pub earlier: Option<&'a Picture>,
    pub nodes: &'a Nodes,
}

pub fn page(page: &Page) -> Html {
    let notices = notices::notices(page);
    let (main, side) = match &page.view {
        Some(view) => {
            let stage = stage::stage(view, &page.nodes.stage, page.earlier);
            (
                vec![
                    notices,
                    when(page.invites, || lesson::invitation(view)),
                    lesson::panel(view, page.can_go_home),
                    stage,
                    transport::transport(page, view),
                    dock::dock(view),
                ],
                side::side(view, &page.nodes.side),
            )
        }
        None => (vec![notices, notices::no_scene(page)], Html::default()),
    };
    let in_past = page.view.as_ref().is_some_and(|view| view.sim.is_in_past());
    let in_lesson = page.view.as_ref().and_then(|view| view.sim.lesson()).map(|_| "in-lesson");
    let states = vec![
        page.view.is_none().then_some("empty"),
        in_past.then_some("in-past"),
        page.earlier.map(|_| "in-flow"),
        in_lesson,
    ];
    let send = page.kit.send.clone();
    let is_open = page.layout.side.is_some();
    let onkeydown = move |event: KeyboardEvent| {
        // An input method uses Escape to cancel what is being composed.
        if is_open && event.key() == "Escape" && !event.is_composing() {
            send.emit(Command::Show(None));
        }
    };
    html! {
        <div class={classes!("app", states)} lang={page.kit.language.clone()} {onkeydown}>
            {bar::bar(page)}{tag("main", "", main)}{side}
        </div>
    }
}
