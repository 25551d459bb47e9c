//! A table that draws only the rows in view.

use std::ops::Range;

use web_sys::Element;
use yew::prelude::*;

use crate::command::Command;
use crate::view::View;
use crate::widgets::{tag, words};

/// The height of a row in dock.css.
const ROW_HEIGHT: usize = 30;
/// Enough to fill the tallest dock, with some to spare on both sides.
const DRAWN: usize = 32;
const SPARE: usize = 10;
/// Browsers cap the height of an element, so past this many rows a pixel of scrolling stands for more of the list.
const MAX_SCROLLED: usize = 400_000;

/// `headings` are keys, and `rows` gives a `<tr>` for each index.
pub fn long_list(view: &View, label: &str, headings: &[&str], len: usize, rows: &dyn Fn(Range<usize>) -> Html) -> Html {
    let room = len.min(MAX_SCROLLED).saturating_sub(DRAWN);
    let above = view.layout.scrolled.saturating_sub(SPARE).min(room);
    let first = (above as u64 * len.saturating_sub(DRAWN) as u64 / room.max(1) as u64) as usize;
    let padding = format!("padding:{}px 0 {}px", above * ROW_HEIGHT, (room - above) * ROW_HEIGHT);
    let onscroll = view.send.reform(|event: Event| {
        Command::Scrolled(event.target_unchecked_into::<Element>().scroll_top().max(0) as usize / ROW_HEIGHT)
    });
    let head = tag("thead", "", [tag("tr", "", headings.iter().map(|key| words("th", "", view.get(key))))]);
    let body = tag("tbody", "", [rows(first..len.min(first + DRAWN))]);
    html! {
        <div class="long-list" role="group" tabindex="0" aria-label={view.get(label)} {onscroll}>
            <div style={padding}>{tag("table", "", [head, body])}</div>
        </div>
    }
}
