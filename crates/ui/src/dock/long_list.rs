//! A table that draws only the rows in view.

use std::ops::Range;

use web_sys::Element;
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
    /// `rows` gives a `<tr>` for each index.
    pub fn draw(self, view: &View, rows: &dyn Fn(Range<usize>) -> Html) -> Html {
        let Self { class, label, about, headings, len } = self;
        let room = len.min(MAX_SCROLLED).saturating_sub(DRAWN);
        let above = view.layout.scrolled.saturating_sub(SPARE).min(room);
        let first = (above as u64 * len.saturating_sub(DRAWN) as u64 / room.max(1) as u64) as usize;
        let padding = format!("padding:{}px 0 {}px", above * ROW_HEIGHT, (room - above) * ROW_HEIGHT);
        let onscroll = view.send.reform(|event: Event| {
            Command::Scrolled(event.target_unchecked_into::<Element>().scroll_top().max(0) as usize / ROW_HEIGHT)
        });
        let head = tag("thead", "", [tag("tr", "", headings)]);
        let body = tag("tbody", "", [rows(first..len.min(first + DRAWN))]);
        html! {
            <div key={about} class="long-list" role="group" tabindex="0" aria-label={view.get(label)} {onscroll}>
                {styled("div", "", padding, vec![tag("table", class, [head, body])])}
            </div>
        }
    }
}

pub fn headings(view: &View, keys: &[&str]) -> Vec<Html> {
    keys.iter().map(|key| words("th", "", view.get(key))).collect()
}

/// A cell that gives all of its text as a tooltip, in case it has no room.
pub fn cell(text: AttrValue) -> Html {
    html! { <td title={&text}>{&text}</td> }
}

/// A cell with a button that covers its whole row.
pub fn opener(view: &View, label: String, command: Command) -> Html {
    tag("td", "", [Button::new(label.into(), view.click(command)).class("opener").draw()])
}
