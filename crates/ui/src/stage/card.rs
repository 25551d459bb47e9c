//! What all cards share: a heading with a state, tags, and a row of buttons.

use glassmq_sim::Verb;
use yew::prelude::*;

use crate::command::Command;
use crate::editor::Subject;
use crate::side::Side;
use crate::view::{Kit, View};
use crate::widgets::{Button, Icon, tag, when, words};
use crate::wording::{self, Mood};

pub struct Card {
    pub class: &'static str,
    pub name: AttrValue,
    /// Beside the name, such as "queue".
    pub kind: Option<AttrValue>,
    /// What wires call it.
    pub anchor: Option<String>,
    pub state: Option<(AttrValue, Mood)>,
    /// What pressing its state shows.
    pub explained: Option<Side>,
    /// The form that its settings button opens.
    pub subject: Option<Subject>,
}

impl Card {
    pub fn new(class: &'static str, name: impl Into<AttrValue>) -> Self {
        Self { class, name: name.into(), kind: None, anchor: None, state: None, explained: None, subject: None }
    }

    pub fn draw(self, view: &View, body: Vec<Html>) -> Html {
        let Self { class, name, kind, anchor, state, explained, subject } = self;
        let edited = matches!(&view.layout.side, Some(Side::Form(open)) if Some(open) == subject.as_ref());
        let added = subject.is_some() && subject == view.layout.added;
        let tags = subject.as_ref().map(|subject| view.tags.of(subject)).unwrap_or_default();
        let settings = subject.map(|subject| {
            let label = view.fill("stage.settingsOf", &[("name", &name)]);
            Button::new(label, view.click(Command::open_form(subject))).bare(Icon::SETTINGS).draw()
        });
        let (state, mood) = state.unzip();
        let state = state.map(|state| match explained {
            Some(side) => {
                let button = Button::new(state, view.click(Command::Show(Some(side)))).class("figure").draw();
                tag("span", "state", [button])
            }
            None => words("span", "state", state),
        });
        let heading = [
            words("h2", "", name.clone()),
            kind.map(|kind| words("span", "kind", kind)).unwrap_or_default(),
            state.unwrap_or_default(),
            settings.unwrap_or_default(),
        ];
        html! {
            <div class={classes!(class, mood, edited.then_some("edited"), added.then_some("added"))}
                role="group" aria-label={name} data-anchor={anchor}>
                {tag("header", "", heading)}
                {when(!tags.is_empty(), || tag("ul", "tags", tags.iter().map(|it| words("li", "", it.clone()))))}
                {for body}
            </div>
        }
    }
}

pub fn verb_button(kit: &Kit, verb: Verb, on: &str) -> Button {
    let class = match verb {
        Verb::Send | Verb::Receive | Verb::Browse | Verb::Reconnect | Verb::StartBroker | Verb::Start => "primary",
        Verb::Crash | Verb::CrashBeforeWork | Verb::CrashBeforeAck | Verb::Cut => "danger",
        Verb::KillBroker | Verb::FailNextWrite | Verb::Purge | Verb::Delete | Verb::Unsubscribe => "danger",
        _ => "",
    };
    let key = wording::verb(verb);
    Button { title: kit.extra(key, "hint"), ..kit.button(key, Command::press(verb, on)).class(class) }
}

/// The buttons for `verbs` on the thing called `on`, the rarer ones folded away. `send` is a label for Send.
pub fn buttons(view: &View, on: &str, verbs: &[Verb], send: Option<AttrValue>) -> Html {
    let is_rare = |verb: &Verb| {
        matches!(verb, Verb::Stop | Verb::Unsubscribe | Verb::Cut | Verb::CrashBeforeWork | Verb::CrashBeforeAck)
            || matches!(verb, Verb::StopBroker | Verb::FailNextWrite)
            || *verb == Verb::Crash
                && (send.is_some() || verbs.iter().any(|it| matches!(it, Verb::Commit | Verb::Recover)))
    };
    let row = |rare: bool| -> Html {
        let button = |&verb: &Verb| {
            let mut button = verb_button(view, verb, on);
            if let (Verb::Send, Some(label)) = (verb, &send) {
                button.label = label.clone();
            }
            // Keyed, so that a button never turns into another under the pointer.
            html! { <key={verb as u32}>{button.draw()}</> }
        };
        verbs.iter().filter(|verb| is_rare(verb) == rare).map(button).collect()
    };
    let expanded = view.layout.more.as_deref() == Some(on);
    let more = || {
        Button { expanded: Some(expanded), ..view.button("stage.more", Command::ToggleMore(on.into())) }
            .bare(Icon::MORE)
            .draw()
    };
    tag("div", "buttons", [row(false), when(verbs.iter().any(is_rare), more), when(expanded, || row(true))])
}
