//! Queues, topics and subscriptions, inside the broker.

use std::fmt::Display;

use glassmq_sim::picture::{DestinationCard, SubscriptionCard};
use glassmq_sim::{Action, Name};
use yew::prelude::*;

use super::card::Card;
use super::chip::{Look, Tray};
use super::wires::subscription_anchor;
use crate::command::Command;
use crate::editor::Subject;
use crate::side::Counter;
use crate::view::View;
use crate::widgets::{hint, plain, tag, when, words};
use crate::wording;

const GROUPS_NAMED: usize = 6;

pub fn destination(view: &View, card: &DestinationCard) -> Html {
    let destination = &card.destination;
    let contents = if destination.is_queue() {
        Tray::of(view, &card.dispatched, Look::Out).and(view, &card.waiting, Look::Plain).draw("tray")
    } else {
        let own = view.picture.subscriptions.iter().filter(|it| it.destination == *destination);
        let unheard = !view.picture.subscriptions.iter().any(|it| it.destination.covers(destination));
        let nobody = if destination.is_virtual_topic() { "stage.virtualTopic" } else { "stage.noSubscribers" };
        if unheard { hint(view.get(nobody)) } else { own.map(|it| subscription(view, it)).collect() }
    };
    let last_image = || {
        let tray = Tray::default().with(view, card.last_image.as_ref(), Look::Out);
        tray.labelled("place", view.get("stage.lastImage"), Html::default())
    };
    let body = vec![contents, when(card.last_image.is_some(), last_image), counters(view, card), owners(view, card)];
    Card {
        kind: Some(view.get(wording::kind(destination.kind()))),
        anchor: Some(destination.to_string()),
        subject: (!destination.is_temporary()).then(|| Subject::Destination(destination.clone())),
        ..Card::new("box destination", destination.name().to_owned())
    }
    .draw(view, body)
}

/// Subscriptions to wildcards and composites, which belong to no one topic.
pub fn wide_subscriptions(view: &View) -> Html {
    let has_card =
        |it: &SubscriptionCard| view.picture.destinations.iter().any(|card| card.destination == it.destination);
    let boxed = |it: &SubscriptionCard| {
        let card = Card::new("box", it.destination.name().to_owned());
        Card { kind: Some(view.get("stage.subscription")), ..card }.draw(view, vec![subscription(view, it)])
    };
    view.picture.subscriptions.iter().filter(|it| !has_card(it)).map(boxed).collect()
}

fn subscription(view: &View, card: &SubscriptionCard) -> Html {
    let label = match &card.durable {
        Some(durable) => {
            let key = if card.online { "stage.durable" } else { "stage.durableOffline" };
            view.fill(key, &[("clientId", &durable.client_id), ("name", &durable.name)])
        }
        None => view.fill("stage.subscriber", &[("name", &card.client.as_deref().unwrap_or_default())]),
    };
    let delete = card.durable.as_ref().filter(|_| !card.online).map(|durable| {
        let action = Action::DeleteDurable { client_id: durable.client_id.to_string(), name: durable.name.to_string() };
        view.button("verb.unsubscribe", Command::Act(action)).class("quiet").draw()
    });
    let tray = Tray::of(view, &card.dispatched, Look::Out).and(view, &card.waiting, Look::Plain);
    html! {
        <div class="subscription" data-anchor={card.client.as_deref().map(subscription_anchor)}>
            {tray.labelled("place", label, delete.unwrap_or_default())}
        </div>
    }
}

fn counters(view: &View, card: &DestinationCard) -> Html {
    let counter = |(counter, key): (Counter, &str)| {
        let n = counter.read(&card.destination, card.stats.unwrap_or_default())?;
        Some(html! {
            <button type="button" class="button figure" onclick={view.click(counter.show(&card.destination))}>
                {words("b", "", n.to_string())}{plain(view.count(key, n as usize))}
            </button>
        })
    };
    let counters = [
        (Counter::Pending, "stage.pending"),
        (Counter::Consumers, "stage.consumers"),
        (Counter::Enqueued, "stage.in"),
        (Counter::Dequeued, "stage.out"),
    ];
    tag("div", "counts", counters.into_iter().filter_map(counter))
}

/// Who gets the queue's next messages.
fn owners(view: &View, card: &DestinationCard) -> Html {
    let line = |key: &str, names: &dyn Display| hint(view.fill(key, &[("names", names)]));
    let owner = |(group, client): &(Name, Name)| format!("{group} → {client}");
    if let Some(exclusive) = &card.exclusive_consumer {
        line("stage.exclusive", exclusive)
    } else if !card.groups.is_empty() {
        let mut names: Vec<String> = card.groups.iter().take(GROUPS_NAMED).map(owner).collect();
        names.extend(card.groups.len().checked_sub(GROUPS_NAMED + 1).map(|more| format!("+{}", more + 1)));
        line("stage.groups", &names.join(", "))
    } else {
        when(card.rotation.len() > 1, || line("stage.nextTurn", &card.rotation[0]))
    }
}
