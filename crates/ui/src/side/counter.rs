//! What a counter of the console counts, what the tally counts, and what a durable subscription keeps.

use glassmq_core::view::Stats;
use glassmq_core::{Destination, DurableName};
use yew::prelude::*;

use super::{Panel, Side, answer, pair, remarks, section};
use crate::command::Command;
use crate::dock::{Change, Filter, tallied};
use crate::view::View;
use crate::widgets::{Button, hint, plain, tag, when, words};
use crate::wording::{self, sentence};

#[derive(Clone, Copy, PartialEq)]
pub enum Counter {
    Consumers,
    Pending,
    Enqueued,
    Dequeued,
}

impl Counter {
    /// In the order of the console's columns.
    pub const ALL: [Self; 4] = [Self::Consumers, Self::Pending, Self::Enqueued, Self::Dequeued];

    /// A translation has a `.local` name beside it, since learners will meet the English one in the real console.
    pub fn column(self) -> &'static str {
        ["column.consumers", "column.pending", "column.enqueued", "column.dequeued"][self as usize]
    }

    /// `None` for what the console does not show: a topic has no pending messages of its own.
    pub fn read(self, destination: &Destination, stats: Stats) -> Option<u64> {
        let counts = [stats.consumers, stats.pending, stats.enqueued, stats.dequeued];
        (self != Self::Pending || destination.is_queue()).then_some(counts[self as usize])
    }

    pub fn show(self, destination: &Destination) -> Command {
        Command::Show(Some(Side::Counter(destination.clone(), self)))
    }

    fn meaning(self, is_queue: bool) -> &'static str {
        match (self, is_queue) {
            (Self::Consumers, true) => "counter.consumers",
            (Self::Consumers, false) => "counter.subscribers",
            (Self::Pending, true) => "counter.pending",
            (Self::Pending, false) => "counter.topicPending",
            (Self::Enqueued, true) => "counter.enqueued",
            (Self::Enqueued, false) => "counter.published",
            (Self::Dequeued, true) => "counter.dequeued",
            (Self::Dequeued, false) => "counter.topicDequeued",
        }
    }
}

pub fn counter(view: &View, destination: &Destination, counter: Counter) -> Panel {
    let stats = view.sim.stats(destination);
    let value = stats.and_then(|stats| counter.read(destination, stats));
    let value = value.map_or_else(|| "–".into(), |n| n.to_string());
    let notes = view.sim.explain_counters(destination);
    let notes = notes.iter().map(|note| wording::counter_note(view, note));
    let notes = notes.filter(|(_, about)| about.is_none_or(|about| about == counter)).map(|(words, _)| plain(words));
    let name = |counter: Counter| {
        let column = counter.column();
        view.extra(column, "local").filter(|it| !it.is_empty()).unwrap_or_else(|| view.get(column))
    };
    let others = Counter::ALL.into_iter().filter(|other| *other != counter);
    let others = others.map(|other| Button::new(name(other), view.click(other.show(destination))).draw());
    let parts = [
        answer(view.get("counter.question"), plain(view.get(counter.meaning(destination.is_queue())))),
        remarks(view, "counter.now", notes.collect()),
        section(view, "counter.others", tag("div", "buttons", others)),
    ];
    let title = view.fill("counter.is", &[("name", &name(counter)), ("n", &value)]);
    Panel { eyebrow: destination.to_string().into(), title, body: Html::from_iter(parts) }
}

pub fn tally(view: &View) -> Panel {
    let line = |(key, n): (&str, u64)| {
        let count = tag("h3", "", [words("b", "", n.to_string()), plain(view.get(key))]);
        tag("li", "", [count, words("p", "", view.extra(key, "hint").unwrap_or_default())])
    };
    let parts = [
        tag("ul", "meanings", tallied(view.picture.tally).map(line)),
        hint(view.get("tally.copies")),
        tag("div", "buttons", [view.dock_button("tally.see", Change::Find(Filter::TROUBLE, String::new())).draw()]),
    ];
    Panel { eyebrow: view.get("tally.name"), title: view.get("tally.question"), body: Html::from_iter(parts) }
}

pub fn durable(view: &View, durable: &DurableName) -> Panel {
    let card = view.picture.subscriptions.iter().find(|it| it.durable.as_ref() == Some(durable));
    let state = match card {
        Some(card) => {
            let key = if card.online { "durable.online" } else { "durable.offline" };
            sentence(view, key, &[("n", &(card.waiting.len + card.dispatched.len))])
        }
        None => view.get("durable.unloaded"),
    };
    let mut facts = [pair("clientID", &durable.client_id), pair("subscriptionName", &durable.name)].concat();
    if let Some(card) = card {
        facts.extend(pair("destination", &card.destination));
        facts.extend(card.selector.iter().flat_map(|selector| pair("selector", selector)));
    }
    let parts = [
        answer(view.get("durable.question"), plain(state)),
        when(card.is_some(), || words("p", "", view.get("durable.row"))),
        tag("dl", "", facts),
    ];
    let title = format!("{}:{}", durable.client_id, durable.name).into();
    Panel { eyebrow: view.get("row.subscription"), title, body: Html::from_iter(parts) }
}
