//! What became of the messages, in one line.

use glassmq_sim::Tally;
use yew::prelude::*;

use crate::command::Command;
use crate::side::Side;
use crate::view::View;
use crate::widgets::{plain, tag, words};

/// Each count with the key of its name, whose `.hint` says what it counts.
pub fn tallied(tally: Tally) -> [(&'static str, u64); 6] {
    [
        ("tally.sent", tally.sent),
        ("tally.done", tally.done),
        ("tally.twice", tally.done_twice),
        ("tally.dead", tally.dead_lettered),
        ("tally.lost", tally.lost),
        ("tally.discarded", tally.discarded),
    ]
}

pub fn tally(view: &View) -> Html {
    let count = |(index, (key, n)): (usize, (&str, u64))| {
        let class = match (index, n) {
            (5, 0) => return None,
            (2..=4, 1..) => "wrong",
            _ => "",
        };
        Some(tag("span", class, [words("b", "", n.to_string()), plain(format!(" {} ", view.get(key)).into())]))
    };
    html! {
        <button type="button" class="tally" title={view.get("tally.question")}
            onclick={view.click(Command::Show(Some(Side::Tally)))}>
            {for tallied(view.picture.tally).into_iter().enumerate().filter_map(count)}
        </button>
    }
}
