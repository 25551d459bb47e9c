//! The tabbed panel under the stage. A new view is a variant of [`Tab`] and a line in [`TABS`].

mod charts;
mod consoles;
mod counters;
mod log;
mod long_list;
mod sequence;
mod series;
mod store;
mod tally;

pub use log::{Filter, moment, tone};
pub use store::RowText;
pub use tally::tallied;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::command::Command;
use crate::view::{Layout, View};
use crate::widgets::{Icon, boolean, tag, when};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Counters,
    Consoles,
    Store,
    Events,
    Sequence,
    Charts,
}

/// A change to what the dock shows.
#[derive(Clone)]
pub enum Change {
    Open(Tab),
    ToggleTall,
    Filter(Filter),
    Search(String),
    /// Opens the event log with this filter and search.
    Find(Filter, String),
    Reach(usize),
    /// Changes nothing, but like any command brings the calm views up to date.
    Redraw,
}

impl Change {
    pub fn apply(self, layout: &mut Layout) {
        let sought = (layout.filter, layout.search.trim().to_owned());
        match self {
            Self::Open(tab) => layout.show_tab(Some(tab)),
            Self::ToggleTall => layout.dock_tall = !layout.dock_tall,
            Self::Filter(filter) => layout.filter = filter,
            Self::Search(search) => layout.search = search,
            Self::Find(filter, search) => {
                (layout.filter, layout.search) = (filter, search);
                layout.show_tab(Some(Tab::Events));
            }
            Self::Reach(reach) => layout.reach = reach,
            Self::Redraw => {}
        }
        if sought.0 != layout.filter || sought.1 != layout.search.trim() {
            layout.scrolled = 0;
        }
    }
}

type Entry = (Tab, &'static str, fn(&View) -> Html);

/// Each with the key of its title.
const TABS: &[Entry] = &[
    (Tab::Counters, "dock.counters", counters::counters),
    (Tab::Consoles, "dock.consoles", consoles::consoles),
    (Tab::Store, "dock.store", store::store),
    (Tab::Events, "log.title", log::log),
    (Tab::Sequence, "sequence.title", sequence::sequence),
    (Tab::Charts, "chart.title", charts::charts),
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
        let contents = view.layout.calm_dock.draw(view, &|| draw(view));
        html! { <div key={title} role="tabpanel" tabindex="0" aria-label={view.get(title)}>{contents}</div> }
    };
    let fold = if folded {
        view.button("dock.unfold", Command::ShowTab(Some(current))).bare(Icon::UP)
    } else {
        view.button("dock.fold", Command::ShowTab(None)).bare(Icon::DOWN)
    };
    let tabs = html! { <div role="tablist" onkeydown={follow_arrow}>{for TABS.iter().map(tab)}</div> };
    let panel = when(!folded, || TABS.iter().filter(|entry| entry.0 == current).map(panel).collect());
    let (class, resize, icon) = match view.layout.dock_tall {
        true => ("dock tall", "dock.shrink", Icon::SHRINK),
        false => ("dock", "dock.grow", Icon::GROW),
    };
    let resize = view.button(resize, Command::Dock(Change::ToggleTall)).bare(icon).enabled(!folded);
    tag("div", class, [tag("header", "", [tally::tally(view), tabs, resize.draw(), fold.draw()]), panel])
}

/// A view under a line of controls or facts.
fn with_bar(bar: Vec<Html>, body: Html) -> Html {
    tag("div", "with-bar", [tag("header", "", bar), body])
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
