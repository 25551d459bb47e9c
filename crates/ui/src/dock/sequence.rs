//! The journey of the message that was picked last, with a column for each party and a row for each step.

use std::ops::Range;

use glassmq_core::{DeathCause, DropReason, Fate};
use glassmq_sim::{Entry, Name, Verb, What};
use yew::prelude::*;

use super::log::{moment, tone};
use super::long_list::{Cell, Line, LongList};
use super::with_bar;
use crate::view::View;
use crate::widgets::{hint, styled, tag, when, words};
use crate::wording::{self, event_keys};

#[derive(Clone, Copy, PartialEq)]
enum Party<'a> {
    Client(&'a Name),
    Broker,
    Store,
}

pub fn sequence(view: &View) -> Html {
    let story = view.layout.followed.and_then(|key| view.sim.explain_message(key));
    let Some(story) = story else { return hint(view.get("sequence.pick")) };
    let mut parties = Vec::new();
    for party in story.journey.iter().flat_map(ends) {
        if !parties.contains(&party) {
            parties.push(party);
        }
    }
    let name = |party: &Party| match party {
        Party::Client(name) => AttrValue::from((*name).clone()),
        Party::Broker => view.get("sequence.broker"),
        Party::Store => view.get("stage.store"),
    };
    let parties_named = parties.iter().map(|party| tag("th", "party", [words("span", "", name(party))]));
    let message = story.envelope.id().0;
    let heading = |key| words("th", "", view.fill(key, &[("n", &message)]));
    let list = LongList {
        class: "sequence",
        label: "sequence.title",
        about: message.to_string(),
        headings: [heading("column.time")].into_iter().chain(parties_named).chain([heading("sequence.what")]).collect(),
        len: story.journey.len(),
    };
    let rows = |range: Range<usize>| story.journey[range].iter().map(|entry| row(view, entry, &parties)).collect();
    let bar = vec![when(!story.complete, || hint(view.get("story.incomplete")))];
    with_bar(bar, styled("div", "diagram", format!("--parties:{}", parties.len()), vec![list.draw(view, &rows)]))
}

/// Where a step begins and ends, which is the same party unless something travels.
fn ends(entry: &Entry) -> [Party<'_>; 2] {
    use Fate::*;
    let client = entry.client.as_ref().map_or(Party::Broker, Party::Client);
    match &entry.what {
        What::Message(_, Sent(_) | Acknowledged(_) | Returned { .. }) => [client, Party::Broker],
        What::Message(_, DeadLettered { cause: DeathCause::Poison { .. }, .. }) => [client, Party::Broker],
        What::Called(Verb::Commit | Verb::Rollback) => [client, Party::Broker],
        What::Message(_, Dropped { reason: DropReason::NotDeadLettered(DeathCause::Poison { .. }, _), .. }) => {
            [client, Party::Broker]
        }
        What::Message(_, Enqueued { stored: true }) => [Party::Broker, Party::Store],
        What::Message(_, Recovered) => [Party::Store, Party::Broker],
        What::Message(_, Dispatched(..)) => [Party::Broker, client],
        What::Message(_, Buffered(_) | Delivered(_) | Retrying { .. } | Unbuffered(_)) => [client; 2],
        What::Message(..) => [Party::Broker; 2],
        _ => [client; 2],
    }
}

fn row(view: &View, entry: &Entry, parties: &[Party]) -> Line {
    let [from, to] = ends(entry).map(|party| parties.iter().position(|it| *it == party).unwrap_or_default());
    let class = if from == to {
        "step"
    } else if from < to {
        "step right"
    } else {
        "step left"
    };
    let label = match (&entry.what, event_keys(entry)) {
        (What::Lost(..) | What::Message(_, Fate::Dropped { .. }), _) => Some(view.get("key.dropped")),
        (What::Message(_, Fate::DeadLettered { cause: DeathCause::Poison { .. }, .. }), _) => {
            Some(view.get("sequence.poison"))
        }
        (What::Broker(..) | What::Client(_), (_, state)) => state.map(|state| view.get(state)),
        (_, (key, _)) => view.extra(key, "tag"),
    };
    let label = label.map(|label| words("span", "", label));
    let mark =
        styled("div", class, format!("--from:{};--span:{}", from.min(to), from.abs_diff(to)), Vec::from_iter(label));
    let lanes = html! { <td class="lanes" colspan={parties.len().to_string()}>{mark}</td> };
    let cells = vec![Cell::Button(moment(view, entry)), Cell::Drawn(lanes), Cell::Text(wording::event(view, entry))];
    Line { class: tone(entry), cells }
}
