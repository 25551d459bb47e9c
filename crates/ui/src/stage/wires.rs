//! Which card is wired to which, and what is on each wire. Their ends are the names in `data-anchor`.

use glassmq_core::Destination;
use glassmq_sim::picture::{Cargo, ClientCard, ClientState, OnWire, Picture};
use yew::prelude::*;

use super::chip::{Look, chip};
use crate::view::View;
use crate::widgets::{tag, words};

pub const BROKER_ANCHOR: &str = "broker";
/// More than this on one wire would only hide one another.
const MAX_LOAD: usize = 12;

pub fn client_anchor(name: &str) -> String {
    format!("client:{name}")
}

pub fn subscription_anchor(client: &str) -> String {
    format!("subscription:{client}")
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    ToBroker,
    ToClient,
}

/// The places in the broker that a client reaches through a destination, which may be a composite or a wildcard.
fn places(picture: &Picture, client: &str, destination: &Destination, way: Way) -> Vec<String> {
    let subscribed = picture.subscriptions.iter().any(|it| it.client.as_deref() == Some(client));
    if way == Way::ToClient && subscribed && !destination.is_queue() {
        return vec![subscription_anchor(client)];
    }
    let covered = picture.destinations.iter().map(|it| &it.destination).filter(|it| destination.covers(it));
    let anchors: Vec<String> = covered.map(Destination::to_string).collect();
    if anchors.is_empty() { vec![BROKER_ANCHOR.into()] } else { anchors }
}

pub fn clients(picture: &Picture) -> impl Iterator<Item = &ClientCard> {
    picture.producers.iter().map(|it| &it.client).chain(picture.consumers.iter().map(|it| &it.client))
}

pub fn wires(view: &View, earlier: Option<&Picture>) -> Html {
    let picture = view.picture;
    let mut paths = Vec::new();
    let mut add = |client: &ClientCard, destination: &Destination, way: Way, role: &'static str| {
        let was_busy = |earlier| clients(earlier).any(|it| it.name == client.name && it.lines != client.lines);
        let state = match (&client.state, earlier.is_some_and(was_busy), way) {
            (ClientState::Open(_), true, Way::ToBroker) => "flowing",
            (ClientState::Open(_), true, Way::ToClient) => "flowing back",
            (ClientState::Open(_) | ClientState::Closing, ..) => "",
            _ => "cut",
        };
        for place in places(picture, &client.name, destination, way) {
            let client = client_anchor(&client.name);
            paths.push(html! { <path class={classes!(role, state)} data-client={client} data-place={place} /> });
        }
    };
    for card in &picture.producers {
        add(&card.client, &card.client.destination, Way::ToBroker, "");
        if let Some(replies) = &card.reply_queue {
            add(&card.client, replies, Way::ToClient, "second");
        }
    }
    for card in &picture.consumers {
        add(&card.client, &card.client.destination, Way::ToClient, "");
        let forward = view.sim.scene().consumer(&card.client.name).and_then(|it| it.forward.as_ref());
        if let Some(to) = forward.and_then(|it| it.to.parse().ok()) {
            add(&card.client, &to, Way::ToBroker, "second");
        }
    }
    html! { <svg class="wires" aria-hidden="true">{for paths}</svg> }
}

/// All that travels one way along one wire.
struct Load {
    client: String,
    place: String,
    way: Way,
    items: Vec<Html>,
}

pub fn cargo(view: &View) -> Html {
    let picture = view.picture;
    let mut loads: Vec<Load> = Vec::new();
    for OnWire { client, cargo } in &picture.wire {
        let Some(card) = clients(picture).find(|it| it.name == *client) else { continue };
        let consumes = picture.consumers.iter().any(|it| it.client.name == *client);
        let own = (&card.destination, if consumes { Way::ToClient } else { Way::ToBroker });
        let signal = |class, label| (own, Way::ToBroker, words("span", class, label));
        let ((destination, use_of_it), way, item) = match cargo {
            Cargo::Send(it) => {
                let look = if card.transacted { Look::Uncommitted } else { Look::Plain };
                ((&it.envelope.message.destination, Way::ToBroker), Way::ToBroker, chip(view, it, look))
            }
            Cargo::Dispatch(it) => {
                ((&it.envelope.message.destination, Way::ToClient), Way::ToClient, chip(view, it, Look::Plain))
            }
            Cargo::Ack(number) => signal("signal", view.fill("stage.ack", &[("n", number)])),
            Cargo::Commit => signal("signal", view.get("verb.commit")),
            Cargo::Rollback => signal("signal undoing", view.get("verb.rollback")),
        };
        let place = places(picture, client, destination, use_of_it).swap_remove(0);
        let client = client_anchor(client);
        match loads.iter_mut().find(|load| load.client == client && load.place == place && load.way == way) {
            Some(load) if load.items.len() == MAX_LOAD => {}
            Some(load) => load.items.push(item),
            None => loads.push(Load { client, place, way, items: vec![item] }),
        }
    }
    let draw = |Load { client, place, way, items }| {
        let back = (way == Way::ToClient).then_some("");
        html! {
            <div key={format!("{client}\n{place}\n{}", way as u8)} data-client={client.clone()}
                data-place={place.clone()} data-back={back}>
                {for items}
            </div>
        }
    };
    tag("div", "cargo", loads.into_iter().map(draw))
}
