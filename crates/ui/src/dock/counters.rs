//! The table of ActiveMQ's web console.

use glassmq_sim::picture::DestinationCard;
use yew::prelude::*;

use crate::side::Counter;
use crate::view::View;
use crate::widgets::{Button, hint, plain, tag, words};

pub fn counters(view: &View) -> Html {
    let destinations = &view.picture.destinations;
    if destinations.is_empty() {
        return hint(view.get("dock.noDestinations"));
    }
    let heading =
        |key| tag("th", "", [plain(view.get(key)), words("span", "", view.extra(key, "local").unwrap_or_default())]);
    let columns = ["column.name"].into_iter().chain(Counter::ALL.map(Counter::column));
    let head = tag("thead", "", [tag("tr", "", columns.map(heading))]);
    tag("table", "counters", [head, tag("tbody", "", destinations.iter().map(|card| row(view, card)))])
}

fn row(view: &View, DestinationCard { destination, stats, .. }: &DestinationCard) -> Html {
    let cell = |counter: Counter| {
        let count = stats.and_then(|stats| counter.read(destination, stats));
        let label = count.map_or_else(|| "–".into(), |count| count.to_string().into());
        let button = Button::new(label, view.click(counter.show(destination))).class("figure");
        tag("td", "", [Button { title: Some(view.get("counter.question")), ..button }.draw()])
    };
    tag("tr", "", [words("th", "", destination.to_string())].into_iter().chain(Counter::ALL.map(cell)))
}
