//! The picture: producers, brokers and consumers as cards, and the wires between them.
//!
//! CSS lays the cards out. Once they are on the page, `motion` measures them to shape the wires and move the chips.

mod broker;
mod card;
mod chip;
mod client;
mod destination;
mod motion;
mod wires;

pub use card::verb_button;
pub use chip::key;
use glassmq_sim::picture::Picture;
pub use motion::Motion;
pub use wires::clients;
use yew::prelude::*;

use crate::editor::Addition;
use crate::view::View;
use crate::widgets::{tag, when};

/// How many chips a place shows before it gives a count.
pub const CHIPS_PER_PLACE: usize = 10;

/// `earlier` is the picture before this one, while hops are too quick to follow: wires then show flow instead.
pub fn stage(view: &View, node: &NodeRef, earlier: Option<&Picture>) -> Html {
    let picture = view.picture;
    let producers = picture.producers.iter().map(|card| client::producer(view, card)).collect();
    let consumers = picture.consumers.iter().map(|card| client::consumer(view, card)).collect();
    let crowded = picture.producers.len().max(picture.consumers.len()) > 3;
    html! {
        <div class="floor">
            <section ref={node} class={classes!("stage", crowded.then_some("crowded"))}
                aria-label={view.get("stage.name")}>
                {wires::wires(view, earlier)}
                {column(view, "column producers", producers, Addition::Producer)}
                {broker::brokers(view)}
                {column(view, "column consumers", consumers, Addition::Consumer)}
                {when(earlier.is_none(), || wires::cargo(view))}
            </section>
        </div>
    }
}

fn column(view: &View, class: &'static str, mut cards: Vec<Html>, addition: Addition) -> Html {
    if cards.is_empty() {
        cards.push(view.adder(addition).class("vacancy").draw());
    }
    tag("div", class, cards)
}
