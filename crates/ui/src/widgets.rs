//! Small pieces that every area uses. Each `html!` costs bytes in the download, so these are shared.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use crate::command::Command;
use crate::dock::Change;
use crate::editor::Addition;
use crate::view::Kit;

/// The outline of an icon, in a square of 16.
#[derive(Clone, Copy)]
pub struct Icon(&'static str);

impl Icon {
    pub const ADD: Self = Self("M8 3.5v9M3.5 8h9");
    pub const AFRESH: Self = Self("M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9M6.7 7v4M9.3 7v4");
    pub const BACK: Self = Self("M12.5 3.5l-6 4.5 6 4.5zM3.5 3.5v9");
    pub const CLOSE: Self = Self("M4 4l8 8M12 4l-8 8");
    pub const DOWN: Self = Self("M4 6l4 4 4-4");
    pub const FOLDER: Self = Self("M2 3.5h4.2l1.5 1.8H14v7.2H2z");
    pub const GROW: Self = Self("M9.5 2.5h4v4M13.5 2.5L9 7M6.5 13.5h-4v-4M2.5 13.5L7 9");
    pub const HELP: Self =
        Self("M8 1.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13M6.2 6.3C6.4 4 10 4.2 9.8 6.4 9.7 7.6 8 7.7 8 9M8 11.3v.1");
    pub const HOME: Self = Self("M7 3.5L2.5 8 7 12.5M2.5 8h11");
    pub const KEYS: Self = Self("M1.5 3.5h13v9h-13zM4.5 6.5v.1M8 6.5v.1M11.5 6.5v.1M5 9.8h6");
    pub const LOCK: Self = Self("M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 015 0v2.5");
    pub const MORE: Self = Self("M3 7.5v1h.5v-1zM7.75 7.5v1h.5v-1zM12.5 7.5v1h.5v-1z");
    pub const PAUSE: Self = Self("M5.5 3.5v9M10.5 3.5v9");
    pub const PLAY: Self = Self("M5 3l8 5-8 5z");
    pub const REDO: Self = Self("M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 000 7H9");
    pub const SETTINGS: Self =
        Self("M2.5 5h5M11.5 5h2M2.5 11h2M8.5 11h5M9.5 3a2 2 0 100 4 2 2 0 000-4M6.5 9a2 2 0 100 4 2 2 0 000-4");
    pub const SKIP: Self = Self("M2.5 4l5 4-5 4zM8.5 4l5 4-5 4z");
    pub const SHRINK: Self = Self("M13 7H9V3M9 7l4.5-4.5M3 9h4v4M7 9l-4.5 4.5");
    pub const STEP: Self = Self("M3.5 3.5l6 4.5-6 4.5zM12.5 3.5v9");
    pub const THEME: Self = Self("M13.5 9.5A5.8 5.8 0 016.5 2.5a5.8 5.8 0 107 7z");
    pub const UNDO: Self = Self("M5.5 3l-3 3 3 3M2.5 6h7a3.5 3.5 0 010 7H7");
    pub const UP: Self = Self("M4 10l4-4 4 4");

    pub fn draw(self) -> Html {
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={self.0} /></svg> }
    }
}

#[derive(Default)]
pub struct Button {
    pub label: AttrValue,
    /// `None` disables it.
    pub onclick: Option<Callback<MouseEvent>>,
    pub class: &'static str,
    pub icon: Option<Icon>,
    /// What a screen reader calls it, if the label would not do.
    pub name: Option<AttrValue>,
    pub title: Option<AttrValue>,
    pub expanded: Option<bool>,
    /// The Tab key passes it by.
    pub skipped: bool,
}

impl Button {
    pub fn new(label: AttrValue, onclick: Callback<MouseEvent>) -> Self {
        Self { label, onclick: Some(onclick), ..Self::default() }
    }

    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Only the icon is seen, and the label becomes its name.
    pub fn bare(mut self, icon: Icon) -> Self {
        let name = Some(std::mem::take(&mut self.label));
        Self { title: name.clone(), name, class: "quiet", ..self.icon(icon) }
    }

    pub fn enabled(mut self, enabled: bool) -> Self {
        self.onclick.take_if(|_| !enabled);
        self
    }

    pub fn draw(self) -> Html {
        let Self { label, onclick, class, icon, name, title, expanded, skipped } = self;
        html! {
            <button type="button" class={classes!("button", class)} disabled={onclick.is_none()} {onclick} {title}
                aria-label={name} aria-expanded={expanded.map(boolean)} tabindex={skipped.then_some("-1")}>
                {icon.map(Icon::draw)}{label}
            </button>
        }
    }
}

impl Kit {
    pub fn click(&self, command: Command) -> Callback<MouseEvent> {
        let send = self.send.clone();
        Callback::from(move |_| send.emit(command.clone()))
    }

    pub fn button(&self, key: &str, command: Command) -> Button {
        Button::new(self.get(key), self.click(command))
    }

    /// A button outside the dock that shows something in it. On a narrow page the dock may be out of sight.
    pub fn dock_button(&self, key: &str, change: Change) -> Button {
        let send = self.send.clone();
        let onclick = Callback::from(move |event: MouseEvent| {
            if let Ok(Some(app)) = event.target_unchecked_into::<Element>().closest(".app") {
                crate::host::reveal(&app.unchecked_into(), ".dock");
            }
            send.emit(Command::Dock(change.clone()));
        });
        Button::new(self.get(key), onclick)
    }

    /// A list to choose from. `label` and `options` are keys.
    pub fn choice(&self, label: &str, options: &[&str], chosen: usize, choose: fn(usize) -> Command) -> Html {
        let onchange = self.send.reform(move |event: Event| {
            choose(event.target_unchecked_into::<HtmlInputElement>().value().parse().unwrap_or_default())
        });
        let option = |(index, key): (usize, &&str)| {
            // Keyed, because the attribute no longer moves a selection that the user has touched.
            let selected = index == chosen;
            html! { <option key={2 * index + usize::from(selected)} value={index.to_string()} {selected}>{self.get(key)}</option> }
        };
        html! { <select aria-label={self.get(label)} {onchange}>{for options.iter().enumerate().map(option)}</select> }
    }

    pub fn adder(&self, addition: Addition) -> Button {
        let key = addition.title();
        Button { name: self.extra(key, "add"), ..self.button(key, Command::Add(addition)).icon(Icon::ADD) }
    }
}

/// The value of an ARIA state.
pub fn boolean(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

/// An element with nothing but a class, which may be empty, and children.
pub fn tag(name: &'static str, class: &'static str, children: impl IntoIterator<Item = Html>) -> Html {
    element(name, class, Vec::from_iter(children))
}

/// An element with nothing but a class, which may be empty, and text.
pub fn words(name: &'static str, class: &'static str, text: impl Into<AttrValue>) -> Html {
    element(name, class, vec![plain(text.into())])
}

pub fn plain(text: AttrValue) -> Html {
    html! { {text} }
}

pub fn hint(text: AttrValue) -> Html {
    words("p", "hint", text)
}

/// Keeps its place among its siblings when it is left out, so that they keep their DOM nodes.
pub fn when(shown: bool, draw: impl FnOnce() -> Html) -> Html {
    if shown { draw() } else { Html::default() }
}

/// An element whose style sets the custom properties that its class reads.
pub fn styled(name: &'static str, class: &'static str, style: String, children: Vec<Html>) -> Html {
    let (class, style) = ((!class.is_empty()).then_some(class), (!style.is_empty()).then_some(style));
    html! { <@{name} {class} {style}>{for children}</@> }
}

fn element(name: &'static str, class: &'static str, children: Vec<Html>) -> Html {
    styled(name, class, String::new(), children)
}
