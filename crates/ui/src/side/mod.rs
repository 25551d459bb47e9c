//! The panel beside the stage. A new view is a variant of [`Side`] and an arm in [`side`].

mod guide;
mod message;

use std::rc::Rc;

use glassmq_sim::Scene;
pub use message::Inspected;
use yew::prelude::*;

use crate::command::Command;
use crate::editor::{Addition, Editor, Subject};
use crate::stage::verb_button;
use crate::view::View;
use crate::widgets::{Icon, hint, tag, when, words};

#[derive(Clone)]
pub enum Side {
    Guide,
    Form(Subject),
    /// The form of something new, and the scene as it would be with it.
    Adding(Subject, Rc<Scene>),
    Message(Inspected),
}

/// What a view puts in the panel.
struct Panel {
    /// Above the title: what kind of thing this is.
    eyebrow: AttrValue,
    title: AttrValue,
    body: Html,
}

pub fn side(view: &View, node: &NodeRef) -> Html {
    let open = view.layout.side.as_ref();
    let Panel { eyebrow, title, body } = match open {
        None | Some(Side::Guide) => guide::guide(view),
        Some(Side::Form(subject)) => form(view, subject, view.sim.scene(), false),
        Some(Side::Adding(subject, scene)) => form(view, subject, scene, true),
        Some(Side::Message(inspected)) => message::message(view, inspected),
    };
    let close = || view.button("shell.closePanel", Command::Show(None)).bare(Icon::CLOSE).draw();
    html! {
        <aside key={view.layout.side_visit} ref={node} class={classes!("side", open.is_none().then_some("resting"))}
            tabindex="0" aria-label={view.get("shell.side")}>
            {tag("header", "", [tag("div", "", [hint(eyebrow), words("h2", "", title)]), when(open.is_some(), close)])}
            {body}
        </aside>
    }
}

fn form(view: &View, subject: &Subject, scene: &Rc<Scene>, adding: bool) -> Panel {
    let kind = match subject {
        Subject::Producer(_) => Addition::Producer.title(),
        Subject::Consumer(_) => Addition::Consumer.title(),
        Subject::Destination(destination) if destination.is_queue() => Addition::Queue.title(),
        Subject::Destination(_) => Addition::Topic.title(),
        Subject::Policy(_) => Addition::Policy.title(),
        Subject::Broker => "thing.broker",
    };
    let name = subject.name(scene).filter(|name| !name.is_empty());
    let editor = html! {
        <Editor kit={view.kit.clone()} scene={scene.clone()} subject={subject.clone()} {adding}
            revision={view.layout.revision} />
    };
    Panel {
        eyebrow: view.extra(kind, "hint").unwrap_or_default(),
        title: name.map_or_else(|| view.get(kind), |name| name.to_owned().into()),
        body: [editor, when(!adding, || administration(view, subject))].into_iter().collect(),
    }
}

/// What ActiveMQ's console can do to a destination.
fn administration(view: &View, subject: &Subject) -> Html {
    let Subject::Destination(destination) = subject else { return Html::default() };
    let cards = view.picture.destinations.iter().filter(|card| card.destination == *destination);
    let buttons =
        cards.flat_map(|card| &card.actions).map(|verb| verb_button(view, *verb, &destination.to_string()).draw());
    tag("div", "buttons", buttons)
}
