//! The rows of the store, as a learner would see them in ActiveMQ's JDBC tables.

use glassmq_core::view::BrokerStatus;
use glassmq_core::{Envelope, Row, RowId};
use yew::prelude::*;

use super::long_list::{Cell, Line, LongList, headings, opener};
use super::with_bar;
use crate::command::Command;
use crate::side::{Counter, Inspected, Side};
use crate::text::{Text, seconds};
use crate::view::View;
use crate::widgets::{Button, Icon, hint, plain, tag, words};
use crate::wording;

pub struct RowText {
    /// The message's, if the row holds one.
    pub number: String,
    pub container: String,
    pub content: AttrValue,
    /// The key of what kind of row it is.
    kind: &'static str,
    /// Explains the row.
    pub open: Command,
}

impl RowText {
    pub fn of(text: &Text, row: &Row) -> Self {
        let message = envelope(row).map(|envelope| envelope.message);
        let number = message.as_ref().map(|it| format!("#{}", it.id.0)).unwrap_or_default();
        let body = message.map(|it| wording::preview(&it.content.body)).unwrap_or_default();
        let (kind, container, content) = match row {
            Row::Message(envelope) => ("row.message", &envelope.message.destination, body.into()),
            Row::Job(job) => {
                let content = text.fill("row.due", &[("body", &body), ("time", &seconds(job.due))]);
                ("row.job", &job.message.destination, content)
            }
            Row::Subscription(it) => {
                let content =
                    text.fill("stage.durable", &[("clientId", &it.durable.client_id), ("name", &it.durable.name)]);
                ("row.subscription", &it.container, content)
            }
            Row::Queue(queue) => ("row.queue", queue, AttrValue::default()),
        };
        let open = match (row, envelope(row)) {
            (Row::Subscription(it), _) => Command::Show(Some(Side::Durable(it.durable.clone()))),
            (_, Some(envelope)) => Inspected { is_row: true, ..Inspected::of(&envelope) }.show(),
            (_, None) => Counter::Pending.show(container),
        };
        Self { number, container: container.to_string(), content, kind, open }
    }
}

fn envelope(row: &Row) -> Option<Envelope> {
    match row {
        Row::Message(envelope) => Some(envelope.clone()),
        Row::Job(job) => Some(Envelope::new(job.message.clone())),
        Row::Subscription(_) | Row::Queue(_) => None,
    }
}

pub fn store(view: &View) -> Html {
    let len = view.picture.store.rows;
    let rows = |range| view.sim.store_rows(range).items.iter().map(|it| row(view, it)).collect();
    let headings = headings(view, &["column.message", "column.container", "column.content", "column.kind"]);
    let list = LongList { class: "", label: "row.list", about: String::new(), headings, len };
    let bar = vec![words("h2", "", view.count("stage.rows", len)), lock(view), durables(view)];
    with_bar(bar, if len == 0 { hint(view.get("dock.noRows")) } else { list.draw(view, &rows) })
}

fn lock(view: &View) -> Html {
    let mut prose = wording::Prose::new(view);
    match view.picture.store.locked_by {
        Some(name) => prose.say("lock.held", &[("name", &name.as_str())]),
        None => prose.say("lock.free", &[]),
    }
    for standby in view.picture.brokers.iter().filter(|it| it.status == BrokerStatus::Standby) {
        prose.say("lock.awaited", &[("name", &standby.name.as_str())]);
    }
    tag("p", "hint", [Icon::LOCK.draw(), plain(prose.end())])
}

/// They have rows too, but those may lie deep among the messages.
fn durables(view: &View) -> Html {
    let buttons = view.picture.subscriptions.iter().filter_map(|card| {
        let durable = card.durable.clone()?;
        let key = if card.online { "stage.durable" } else { "stage.durableOffline" };
        let name = view.fill(key, &[("clientId", &durable.client_id), ("name", &durable.name)]);
        let label = view.fill("durable.keeps", &[("name", &name), ("n", &(card.waiting.len + card.dispatched.len))]);
        Some(Button::new(label, view.click(Command::Show(Some(Side::Durable(durable))))).draw())
    });
    buttons.collect()
}

fn row(view: &View, (_, row): &(RowId, Row)) -> Line {
    let RowText { number, container, content, kind, open } = RowText::of(view, row);
    let label = if number.is_empty() { view.get("row.open").to_string() } else { number };
    let texts = [container.into(), content, view.get(kind)].map(Cell::Text);
    Line { class: "", cells: [opener(view, label, open)].into_iter().chain(texts).collect() }
}
