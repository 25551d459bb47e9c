//! A table that draws only the rows in view. Tab stops at the first, and the arrows go on from there.

use std::ops::Range;

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::command::Command;
use crate::view::View;
use crate::widgets::{Button, styled, tag, words};

/// The height of a row in dock.css.
const ROW_HEIGHT: usize = 30;
/// Enough to fill the tallest dock, with some to spare on both sides.
const DRAWN: usize = 40;
const SPARE: usize = 10;
/// Browsers cap the height of an element, so past this many rows a pixel of scrolling stands for more of the list.
const MAX_SCROLLED: usize = 400_000;

pub struct Line {
    pub class: &'static str,
    pub cells: Vec<Cell>,
}

pub enum Cell {
    /// Its tooltip has all of it, in case it has no room.
    Text(AttrValue),
    Button(Button),
    /// A whole `<td>`.
    Drawn(Html),
}

pub struct LongList {
    pub class: &'static str,
    /// The key of its name.
    pub label: &'static str,
    /// When this changes it is another list, which begins at its top.
    pub about: String,
    pub headings: Vec<Html>,
    pub len: usize,
}

impl LongList {
    pub fn draw(self, view: &View, lines: &dyn Fn(Range<usize>) -> Vec<Line>) -> Html {
        let Self { class, label, about, headings, len } = self;
        let room = len.min(MAX_SCROLLED).saturating_sub(DRAWN);
        let above = view.layout.scrolled.saturating_sub(SPARE).min(room);
        let first = (above as u64 * len.saturating_sub(DRAWN) as u64 / room.max(1) as u64) as usize;
        let padding = format!("padding:{}px 0 {}px", above * ROW_HEIGHT, (room - above) * ROW_HEIGHT);
        let onscroll = view.send.reform(|event: Event| {
            Command::Scrolled(event.target_unchecked_into::<Element>().scroll_top().max(0) as usize / ROW_HEIGHT)
        });
        let head = tag("thead", "", [tag("tr", "", headings)]);
        let lines = lines(first..len.min(first + DRAWN));
        let top = (view.layout.scrolled - above).min(lines.len().saturating_sub(1));
        // Keyed, so that focus stays with its row as the list scrolls.
        let row = |(index, line): (usize, Line)| html! { <key={first + index}>{line.draw(index == top)}</> };
        let body = tag("tbody", "", [lines.into_iter().enumerate().map(row).collect()]);
        html! {
            <div key={about} class="long-list" role="group" tabindex="0" aria-label={view.get(label)} {onscroll}
                onkeydown={follow_arrow}>
                {styled("div", "", padding, vec![tag("table", class, [head, body])])}
            </div>
        }
    }
}

pub fn headings(view: &View, keys: &[&str]) -> Vec<Html> {
    keys.iter().map(|key| words("th", "", view.get(key))).collect()
}

impl Line {
    fn draw(self, is_tab_stop: bool) -> Html {
        let cell = |cell| match cell {
            Cell::Text(text) => html! { <td title={&text}>{&text}</td> },
            Cell::Button(button) => tag("td", "", [Button { skipped: !is_tab_stop, ..button }.draw()]),
            Cell::Drawn(cell) => cell,
        };
        tag("tr", self.class, self.cells.into_iter().map(cell))
    }
}

/// A button that covers its whole row.
pub fn opener(view: &View, label: String, command: Command) -> Cell {
    Cell::Button(Button::new(label.into(), view.click(command)).class("opener"))
}

/// Moves focus to the nearest button of the same kind above or below.
fn follow_arrow(event: KeyboardEvent) {
    let neighbour = match &*event.key() {
        "ArrowUp" => Element::previous_element_sibling,
        "ArrowDown" => Element::next_element_sibling,
        _ => return,
    };
    let focused: Element = event.target_unchecked_into();
    let kind = format!("[class='{}']", focused.class_name());
    let rows = std::iter::successors(focused.closest("tr").ok().flatten(), neighbour);
    if let Some(button) = rows.skip(1).find_map(|row| row.query_selector(&kind).ok().flatten()) {
        event.prevent_default();
        let _ = button.unchecked_into::<HtmlElement>().focus();
    }
}
