//! The table of ActiveMQ's web console.

use glassmq_sim::picture::DestinationCard;
use yew::prelude::*;

use crate::view::View;
use crate::widgets::{hint, plain, tag, words};

/// A translation has a `.local` name beside each, since learners will meet the English ones in the real console.
const COLUMNS: [&str; 5] = ["column.name", "column.consumers", "column.pending", "column.enqueued", "column.dequeued"];

pub fn counters(view: &View) -> Html {
    let destinations = &view.picture.destinations;
    if destinations.is_empty() {
        return hint(view.get("dock.noDestinations"));
    }
    let heading =
        |key| tag("th", "", [plain(view.get(key)), words("span", "", view.extra(key, "local").unwrap_or_default())]);
    let head = tag("thead", "", [tag("tr", "", COLUMNS.map(heading))]);
    tag("table", "counters", [head, tag("tbody", "", destinations.iter().map(row))])
}

fn row(card: &DestinationCard) -> Html {
    let pending = |pending| card.destination.is_queue().then_some(pending);
    let counts = card.stats.map(|it| [Some(it.consumers), pending(it.pending), Some(it.enqueued), Some(it.dequeued)]);
    let cell = |count: Option<u64>| words("td", "", count.map_or_else(|| "–".into(), |count| count.to_string()));
    let name = words("th", "", card.destination.to_string());
    tag("tr", "", [name].into_iter().chain(counts.unwrap_or_default().map(cell)))
}
