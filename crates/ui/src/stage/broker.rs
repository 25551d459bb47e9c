//! The middle of the stage: the broker that is at work, the store with its lock, and the other brokers.

use glassmq_core::view::BrokerStatus;
use glassmq_sim::picture::{BrokerCard, ChipNote, Chips};
use yew::prelude::*;

use super::card::{Card, buttons};
use super::chip::{Look, Tray};
use super::destination::{destination, wide_subscriptions};
use super::wires::BROKER_ANCHOR;
use crate::dock::{Change, RowText, Tab};
use crate::editor::Subject;
use crate::text::seconds;
use crate::view::View;
use crate::widgets::{Button, Icon, hint, plain, tag, when, words};
use crate::wording;

/// How many of the store's rows its card lists.
const ROWS_LISTED: usize = 3;

pub fn brokers(view: &View) -> Html {
    let picture = view.picture;
    let rank = |card: &&BrokerCard| match card.status {
        BrokerStatus::Master => 0,
        BrokerStatus::Standby => 2,
        _ => 1,
    };
    let Some(main) = picture.brokers.iter().min_by_key(rank) else { return Html::default() };
    let link = |held: bool| tag("div", if held { "link held" } else { "link" }, []);
    let others = picture.brokers.iter().filter(|card| card.name != main.name);
    let other = |card: &BrokerCard| {
        let waiting = when(card.status == BrokerStatus::Standby, || hint(view.get("stage.waitingForLock")));
        [link(false), broker_card(view, card, "card spare").draw(view, vec![waiting, broker_buttons(view, card)])]
    };
    let parts = [
        main_broker(view, main),
        link(main.status == BrokerStatus::Master),
        store(view),
        others.flat_map(other).collect(),
        when(picture.dropped.len > 0, || dropped(view, &picture.dropped)),
    ];
    tag("div", "middle", parts)
}

fn broker_card(view: &View, card: &BrokerCard, class: &'static str) -> Card {
    let name = view.fill("stage.broker", &[("name", &card.name.as_str())]);
    let (status, mood) = wording::broker_status(card.status);
    Card { state: Some((view.get(status), mood)), ..Card::new(class, name) }
}

fn broker_buttons(view: &View, card: &BrokerCard) -> Html {
    buttons(view, card.name.as_str(), &card.actions, None)
}

fn main_broker(view: &View, card: &BrokerCard) -> Html {
    let picture = view.picture;
    let refusal = picture.refusal.as_ref().map(|error| words("p", "remark wrong", error.to_string()));
    let body = vec![
        transactions(view),
        when(picture.scheduled.len > 0 || view.sim.scene().broker.scheduler, || scheduler(view)),
        picture.destinations.iter().map(|it| destination(view, it)).collect(),
        wide_subscriptions(view),
        memory(view),
        refusal.unwrap_or_default(),
        when(picture.policies_await_restart, || words("p", "remark", view.get("stage.awaitsRestart"))),
        broker_buttons(view, card),
    ];
    let card = broker_card(view, card, "card broker");
    Card { anchor: Some(BROKER_ANCHOR.into()), subject: Some(Subject::Broker), ..card }.draw(view, body)
}

/// A transacted producer always has its place, so that the cards keep still.
fn transactions(view: &View) -> Html {
    let picture = view.picture;
    let producers = picture.producers.iter().map(|it| &it.client).filter(|it| it.transacted).map(|it| &it.name);
    let mut names: Vec<_> = producers.collect();
    for open in &picture.transactions {
        if !names.contains(&&open.client) {
            names.push(&open.client);
        }
    }
    let place = |name: &glassmq_sim::Name| {
        let open = picture.transactions.iter().filter(|it| it.client == *name);
        let tray = open.fold(Tray::default(), |tray, it| tray.and(view, &it.sends, Look::Uncommitted));
        tray.labelled("box place transaction", view.fill("stage.transaction", &[("name", name)]), Html::default())
    };
    names.into_iter().map(place).collect()
}

fn scheduler(view: &View) -> Html {
    let scheduled = &view.picture.scheduled;
    let label = match scheduled.first.first().map(|chip| chip.note) {
        Some(ChipNote::Due(due)) => {
            view.fill("stage.scheduledIn", &[("time", &seconds(due.saturating_sub(view.picture.now)))])
        }
        _ => view.get("stage.scheduled"),
    };
    Tray::of(view, scheduled, Look::Plain).labelled("box place scheduled", label, Html::default())
}

/// Shown once it is large enough to matter.
fn memory(view: &View) -> Html {
    let (used, limit) = (view.picture.memory_used as u64, view.picture.memory_limit.max(1) as u64);
    when(used * 100 >= limit, || {
        let label = view.fill("stage.memory", &[("used", &(used / 1024)), ("limit", &(limit / 1024))]);
        let bar = html! { <span class="gauge" style={format!("--used:{}%", used * 100 / limit)} /> };
        tag("p", "hint memory", [plain(label), bar])
    })
}

fn store(view: &View) -> Html {
    let card = &view.picture.store;
    let lock = match card.locked_by {
        Some(name) => {
            tag("span", "lock", [Icon::LOCK.draw(), plain(view.fill("stage.lockedBy", &[("name", &name.as_str())]))])
        }
        None => words("span", "lock", view.get("stage.unlocked")),
    };
    let line = |(_, row): &(_, _)| {
        let row = RowText::of(view, row);
        let label = format!("{}  {}  {}", row.number, row.container, row.content).trim().to_owned();
        tag("li", "", [Button::new(label.into(), view.click(row.open)).class("line").draw()])
    };
    let rows = view.sim.store_rows(0..ROWS_LISTED).items;
    let all = Button {
        label: view.count("stage.rows", card.rows),
        ..view.dock_button("stage.rows", Change::Open(Tab::Store))
    };
    let body = vec![
        if rows.is_empty() {
            words("p", "rows hint", view.get("stage.noRows"))
        } else {
            tag("ul", "rows", rows.iter().map(line))
        },
        when(card.next_write_fails, || words("p", "remark wrong", view.get("stage.nextWriteFails"))),
        tag("footer", "", [all.class("quiet").draw(), lock]),
    ];
    // In a lesson the store stands for the broker's disk, which "in memory" would contradict.
    let kind =
        view.sim.lesson().is_none().then(|| view.get(if view.on_disk { "stage.onDisk" } else { "stage.inMemory" }));
    Card { kind, ..Card::new("card store", view.get("stage.store")) }.draw(view, body)
}

fn dropped(view: &View, chips: &Chips) -> Html {
    let label = view.fill("stage.dropped", &[("n", &chips.len)]);
    Tray::of_latest(view, chips, Look::Dropped).labelled("place gone", label, Html::default())
}
