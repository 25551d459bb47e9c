//! The event log, newest first, with a filter and a search.

use std::ops::Range;

use glassmq_core::Fate;
use glassmq_sim::picture::ClientState;
use glassmq_sim::{Entry, Outcome, What};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::long_list::{Cell, Line, LongList, headings, opener};
use super::{Change, with_bar};
use crate::command::Command;
use crate::side::{Inspected, Side};
use crate::text::Text;
use crate::view::View;
use crate::widgets::{Button, hint, when};
use crate::wording::{self, event_keys, exact};

/// An index into [`FILTERS`].
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Filter(usize);

const FILTERS: [&str; 7] =
    ["log.all", "log.sending", "log.delivery", "log.settling", "log.trouble", "log.connections", "log.store"];

impl Filter {
    pub const ALL: Self = Self(0);
    const SENDING: Self = Self(1);
    const DELIVERY: Self = Self(2);
    const SETTLING: Self = Self(3);
    pub const TROUBLE: Self = Self(4);
    const CONNECTIONS: Self = Self(5);
    const STORE: Self = Self(6);

    /// The one filter, besides [`Self::ALL`], that lets an entry through.
    pub fn of(entry: &Entry) -> Self {
        use Fate::*;
        match &entry.what {
            What::Message(_, fate) => match fate {
                Sent(_) | Blocked(_) | HeldInTransaction(_) | Scheduled { .. } | ScheduleIgnored => Self::SENDING,
                Copied(..) | Enqueued { .. } => Self::SENDING,
                Matched(_) | NotMatched(..) | Dispatched(..) | Buffered(_) | Delivered(_) => Self::DELIVERY,
                Acknowledged(_) => Self::SETTLING,
                Retrying { .. } | Unbuffered(_) | Returned { .. } | DeadLettered { .. } | Dropped { .. } => {
                    Self::TROUBLE
                }
                Recovered => Self::STORE,
            },
            What::Worked(_, Outcome::Done | Outcome::Skipped) | What::NothingReceived => Self::DELIVERY,
            What::Worked(..) | What::Lost(..) | What::Exception(_) => Self::TROUBLE,
            What::Client(ClientState::Failed(_)) => Self::TROUBLE,
            _ if entry.is_fault() => Self::TROUBLE,
            What::Called(_) | What::Committed | What::RolledBack(_) => Self::SETTLING,
            What::Stored { .. } => Self::STORE,
            _ => Self::CONNECTIONS,
        }
    }
}

/// The class of a line that tells of an entry.
pub fn tone(entry: &Entry) -> &'static str {
    if Filter::of(entry) == Filter::TROUBLE { "wrong" } else { "" }
}

/// An entry's time, as a button that rewinds to it.
pub fn moment(view: &View, entry: &Entry) -> Button {
    let button = Button::new(exact(entry.at).into(), view.click(Command::Seek(entry.tick))).class("figure time");
    Button { title: Some(view.get("log.rewind")), ..button }
}

pub fn log(view: &View) -> Html {
    let (filter, search) = (view.layout.filter, view.layout.search.trim());
    let worded = keys_that_say(view, search);
    let passes = |entry: &Entry| {
        let says = || {
            let (key, cause) = event_keys(entry);
            worded.iter().any(|it| *it == key || Some(*it) == cause)
        };
        (filter == Filter::ALL || filter == Filter::of(entry)) && (entry.mentions(search) || says())
    };
    let passes = (filter != Filter::ALL || !search.is_empty()).then_some(&passes as &dyn Fn(&Entry) -> bool);
    let found = view.sim.log(passes, 0..0);
    let rows = |range: Range<usize>| {
        let window = view.sim.log(passes, found.len - range.end..found.len - range.start);
        window.items.iter().rev().map(|entry| row(view, entry)).collect()
    };
    let list = LongList {
        class: "log",
        label: "log.title",
        about: format!("{} {search}", filter.0),
        headings: headings(view, &["column.time", "log.about", "log.what"]),
        len: found.len,
    };
    let bar = vec![
        view.choice("log.filter", &FILTERS, filter.0, |index| Command::Dock(Change::Filter(Filter(index)))),
        search_field(view),
        hint(view.count("log.count", found.len)),
        when(found.forgotten > 0, || hint(view.count("log.forgotten", found.forgotten as usize))),
    ];
    with_bar(bar, if found.len == 0 { hint(view.get("log.none")) } else { list.draw(view, &rows) })
}

/// Searching the catalogue once spares wording every entry.
fn keys_that_say<'a>(text: &'a Text, search: &str) -> Vec<&'a str> {
    let search = search.to_ascii_lowercase();
    let says = |words: &str| words.split(['{', '}']).step_by(2).any(|it| it.to_ascii_lowercase().contains(&search));
    let is_for_log =
        |key: &str| ["event", "loss", "death", "chosen", "state", "verb"].iter().any(|it| key.starts_with(it));
    let entries = text.catalogue.as_object().filter(|_| !search.is_empty()).into_iter().flatten();
    entries.filter(|(key, words)| is_for_log(key) && words.as_str().is_some_and(says)).map(|(key, _)| &**key).collect()
}

fn search_field(view: &View) -> Html {
    let oninput = view.send.reform(|event: InputEvent| {
        Command::Dock(Change::Search(event.target_unchecked_into::<HtmlInputElement>().value()))
    });
    html! {
        <input type="search" value={view.layout.search.clone()} {oninput} aria-label={view.get("log.search")}
            placeholder={view.extra("log.search", "hint")} />
    }
}

fn row(view: &View, entry: &Entry) -> Line {
    let about = match (entry.envelope(), &entry.client) {
        (Some(envelope), _) => opener(view, format!("#{}", envelope.id().0), Inspected::of(envelope).show()),
        (None, Some(client)) => opener(view, client.to_string(), Command::Show(Some(Side::Client(client.clone())))),
        (None, None) => Cell::Text(AttrValue::default()),
    };
    Line {
        class: tone(entry),
        cells: vec![Cell::Button(moment(view, entry)), about, Cell::Text(wording::event(view, entry))],
    }
}
