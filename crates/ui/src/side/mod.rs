//! The panel beside the stage. A new view is a variant of [`Side`] and an arm in [`side`].

mod client;
mod counter;
mod guide;
mod message;
mod selector;

use std::fmt::Display;
use std::rc::Rc;

pub use counter::Counter;
use glassmq_core::{Destination, DurableName};
use glassmq_sim::{Name, Scene};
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
    /// Why a client is idle or blocked.
    Client(Name),
    Counter(Destination, Counter),
    Durable(DurableName),
    Tally,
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
    let framed = |Panel { eyebrow, title, body }| {
        let close = || view.button("shell.closePanel", Command::Show(None)).bare(Icon::CLOSE).draw();
        let heading = tag("div", "", [hint(eyebrow), words("h2", "", title)]);
        Html::from_iter([tag("header", "", [heading, when(open.is_some(), close)]), body])
    };
    // An answer may search a whole backlog.
    let calmly = |panel: &dyn Fn() -> Panel| view.layout.calm_side.draw(view, &|| framed(panel()));
    let contents = match open {
        None | Some(Side::Guide) => framed(guide::guide(view)),
        Some(Side::Form(subject)) => framed(form(view, subject, view.sim.scene(), false)),
        Some(Side::Adding(subject, scene)) => framed(form(view, subject, scene, true)),
        Some(Side::Message(inspected)) => calmly(&|| message::message(view, inspected)),
        Some(Side::Client(name)) => calmly(&|| client::client(view, name)),
        Some(Side::Counter(destination, which)) => calmly(&|| counter::counter(view, destination, *which)),
        Some(Side::Durable(name)) => calmly(&|| counter::durable(view, name)),
        Some(Side::Tally) => calmly(&|| counter::tally(view)),
    };
    html! {
        <aside key={view.layout.side_visit} ref={node} class={classes!("side", open.is_none().then_some("resting"))}
            tabindex="0" aria-label={view.get("shell.side")}>
            {contents}
        </aside>
    }
}

fn section(view: &View, title: &str, body: Html) -> Html {
    tag("section", "", [words("h3", "", view.get(title)), body])
}

/// The paragraph that a panel is opened for.
fn answer(question: AttrValue, paragraph: Html) -> Html {
    tag("section", "callout", [words("h3", "", question), tag("p", "", [paragraph])])
}

/// A section of further paragraphs, if there are any.
fn remarks(view: &View, title: &str, paragraphs: Vec<Html>) -> Html {
    let any = !paragraphs.is_empty();
    when(any, || section(view, title, tag("ul", "remarks", paragraphs.into_iter().map(|it| tag("li", "", [it])))))
}

fn pair(name: &str, value: &dyn Display) -> [Html; 2] {
    [words("dt", "", name.to_owned()), words("dd", "", value.to_string())]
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
