//! The tabbed panel under the stage. A new view is a variant of [`Tab`] and a line in [`TABS`].

mod consoles;
mod counters;
mod long_list;
mod store;

pub use store::RowText;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::command::Command;
use crate::view::View;
use crate::widgets::{Icon, boolean, tag, when};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Counters,
    Consoles,
    Store,
}

type Entry = (Tab, &'static str, fn(&View) -> Html);

/// Each with the key of its title.
const TABS: &[Entry] = &[
    (Tab::Counters, "dock.counters", counters::counters),
    (Tab::Consoles, "dock.consoles", consoles::consoles),
    (Tab::Store, "dock.store", store::store),
];

pub fn dock(view: &View) -> Html {
    let (current, folded) = (view.layout.tab, view.layout.dock_folded);
    let tab = |&(tab, title, _): &Entry| {
        html! {
            <button type="button" role="tab" aria-selected={boolean(tab == current && !folded)}
                tabindex={if tab == current { "0" } else { "-1" }} onclick={view.click(Command::ShowTab(Some(tab)))}>
                {view.get(title)}
            </button>
        }
    };
    let panel = |&(_, title, draw): &Entry| {
        html! { <div key={title} role="tabpanel" tabindex="0" aria-label={view.get(title)}>{draw(view)}</div> }
    };
    let fold = if folded {
        view.button("dock.unfold", Command::ShowTab(Some(current))).bare(Icon::UP)
    } else {
        view.button("dock.fold", Command::ShowTab(None)).bare(Icon::DOWN)
    };
    let tabs = html! { <div role="tablist" onkeydown={follow_arrow}>{for TABS.iter().map(tab)}</div> };
    let panel = when(!folded, || TABS.iter().filter(|entry| entry.0 == current).map(panel).collect());
    tag("div", "dock", [tag("header", "", [tabs, fold.draw()]), panel])
}

fn follow_arrow(event: KeyboardEvent) {
    let tab: Element = event.target_unchecked_into();
    let neighbour = match &*event.key() {
        "ArrowLeft" => tab.previous_element_sibling(),
        "ArrowRight" => tab.next_element_sibling(),
        _ => None,
    };
    if let Some(neighbour) = neighbour.map(JsCast::unchecked_into::<HtmlElement>) {
        let _ = neighbour.focus();
        neighbour.click();
    }
}
