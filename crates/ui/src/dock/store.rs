//! The rows of the store, as a learner would see them in ActiveMQ's JDBC tables.

use glassmq_core::{Envelope, Row, RowId};
use glassmq_sim::picture::ChipNote;
use yew::prelude::*;

use super::long_list::long_list;
use crate::command::Command;
use crate::side::{Inspected, Side};
use crate::text::{Text, seconds};
use crate::view::View;
use crate::widgets::{Button, hint, tag, words};
use crate::wording;

pub struct RowText {
    /// The message's, if the row holds one.
    pub number: String,
    pub container: String,
    pub content: AttrValue,
    /// The key of what kind of row it is.
    kind: &'static str,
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
        Self { number, container: container.to_string(), content, kind }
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
    if len == 0 {
        return hint(view.get("dock.noRows"));
    }
    let rows = |range| view.sim.store_rows(range).items.iter().map(|it| row(view, it)).collect();
    long_list(view, "row.list", &["column.message", "column.container", "column.content", "column.kind"], len, &rows)
}

fn row(view: &View, (_, row): &(RowId, Row)) -> Html {
    let RowText { number, container, content, kind } = RowText::of(view, row);
    let open = envelope(row).map(|envelope| {
        let inspected = Inspected { key: None, envelope, note: ChipNote::None, at: view.picture.now };
        Button::new(number.into(), view.click(Command::Show(Some(Side::Message(inspected))))).class("quiet").draw()
    });
    let cell = |text: AttrValue| html! { <td title={&text}>{&text}</td> };
    tag("tr", "", [tag("td", "", open), cell(container.into()), cell(content), words("td", "", view.get(kind))])
}
