//! The cards of producers and consumers.

use glassmq_sim::picture::{Chips, ClientCard, ClientState, ConsumerCard, ProducerCard, RetryCard, Span};
use glassmq_sim::scene::{Ack, Consumer, Mode};
use yew::prelude::*;

use super::card::{Card, buttons};
use super::chip::{Look, Tray, arc};
use super::wires::client_anchor;
use crate::command::Command;
use crate::editor::Subject;
use crate::side::Side;
use crate::text::seconds;
use crate::view::View;
use crate::widgets::{plain, tag, when, words};
use crate::wording::{self, Mood};

pub fn producer(view: &View, card: &ProducerCard) -> Html {
    let client = &card.client;
    let producers = &view.sim.scene().producers;
    let index = producers.iter().position(|it| it.name == *client.name);
    let count = index.map_or(1, |index| producers[index].count as usize);
    let body = vec![
        when(card.reply_queue.is_some() || card.replies.len > 0, || {
            place(view, "place replies", "stage.replies", Tray::of_latest(view, &card.replies, Look::Done))
        }),
        blocked(view, client),
        buttons(view, &client.name, &client.actions, Some(view.count("stage.send", count))),
    ];
    let state = match client.state {
        ClientState::Open(_) if card.unsent > 0 && count > 1 => {
            (view.count("stage.unsent", card.unsent as usize), "up")
        }
        _ => plain_state(view, client),
    };
    frame(view, client, state, index.map(Subject::Producer), body)
}

pub fn consumer(view: &View, card: &ConsumerCard) -> Html {
    let client = &card.client;
    let consumers = &view.sim.scene().consumers;
    let index = consumers.iter().position(|it| it.name == *client.name);
    let fallback = Consumer::default();
    let settings = index.map_or(&fallback, |index| &consumers[index]);
    let mut body = if settings.mode == Mode::Browser {
        vec![place(view, "place browsed", "stage.browsed", Tray::of(view, &card.browsed, Look::Out))]
    } else {
        places(view, card, settings)
    };
    body.extend([blocked(view, client), remark(view, card), buttons(view, &client.name, &client.actions, None)]);
    let state = match client.state {
        ClientState::Open(_) if !card.started => (view.get("state.notStarted"), "busy"),
        ClientState::Open(_) if settings.mode == Mode::Listener => (view.get("state.listening"), "up"),
        _ => plain_state(view, client),
    };
    frame(view, client, state, index.map(Subject::Consumer), body)
}

fn plain_state(view: &View, client: &ClientCard) -> (AttrValue, Mood) {
    let (key, mood) = wording::client_state(&client.state);
    (view.get(key), mood)
}

fn frame(
    view: &View,
    client: &ClientCard,
    state: (AttrValue, Mood),
    subject: Option<Subject>,
    mut body: Vec<Html>,
) -> Html {
    let failure = match &client.state {
        ClientState::Failed(error) => words("p", "remark wrong", error.to_string()),
        _ => Html::default(),
    };
    body.insert(0, failure);
    let anchor = Some(client_anchor(&client.name));
    Card {
        anchor,
        state: Some(state),
        explained: Some(Side::Client(client.name.clone())),
        subject,
        ..Card::new("card client", client.name.clone())
    }
    .draw(view, body)
}

/// The places that a message passes through inside a consumer, in order. Those that its settings make likely are
/// always there, so that the card keeps its size.
fn places(view: &View, card: &ConsumerCard, settings: &Consumer) -> Vec<Html> {
    let now = view.picture.now;
    let label = match card.prefetch {
        Some(prefetch) => view.fill("stage.bufferOf", &[("n", &card.buffer.len), ("prefetch", &prefetch)]),
        None => view.get("stage.buffer"),
    };
    let is_free = matches!(card.client.state, ClientState::Open(_)) && card.in_hand.is_none();
    let is_idle = is_free && card.buffer.len == 0 && card.retries.is_empty();
    let idle = when(is_idle, || tag("p", "hint", [plain(view.get("idle.label")), why(view, &card.client)]));
    let stuck = is_free && !is_idle && (!card.started || !card.retries.is_empty() || settings.mode == Mode::Receive);
    let buffer = Tray::of(view, &card.buffer, Look::Plain).or(idle);
    let buffer = buffer.labelled("place buffer", label, when(stuck, || why(view, &card.client)));

    let transacted = card.client.transacted;
    let holds = transacted || settings.ack != Ack::Auto || card.unacknowledged.len > 1;
    let none = Chips::default();
    let (passing, held) = if holds { (&none, &card.unacknowledged) } else { (&card.unacknowledged, &none) };
    let work = card.in_hand.as_ref().filter(|(_, span)| span.until > span.since).map(|(_, span)| arc(*span, now));
    let in_hand = Tray::of(view, passing, Look::Plain).with(view, card.in_hand.as_ref().map(|it| &it.0), Look::Plain);
    let hand = tag(
        "div",
        "place hand",
        [words("p", "hint", view.get("stage.inHand")), in_hand.draw("tray"), work.unwrap_or_default()],
    );

    let (held_label, held_look) =
        if transacted { ("stage.uncommitted", Look::Uncommitted) } else { ("stage.unacknowledged", Look::Plain) };
    let done = view.fill("stage.done", &[("n", &card.done.len)]);
    vec![
        tag("div", "intake", [buffer, hand]),
        when(holds, || place(view, "place held", held_label, Tray::of(view, held, held_look))),
        when(settings.fail.is_some() || !card.retries.is_empty(), || retries(view, &card.retries)),
        Tray::of_latest(view, &card.done, Look::Done).labelled("place finished", done, Html::default()),
    ]
}

fn retries(view: &View, retries: &[RetryCard]) -> Html {
    let now = view.picture.now;
    let tray = retries.iter().fold(Tray::default(), |tray, retry| tray.and(view, &retry.messages, Look::Plain));
    match retries.iter().map(|retry| retry.wait).min_by_key(|wait| wait.until) {
        Some(wait) => {
            let label = view.fill("stage.retryIn", &[("time", &seconds(wait.until.saturating_sub(now)))]);
            tray.labelled("place retry", label, arc(wait, now))
        }
        None => place(view, "place retry", "stage.retry", tray),
    }
}

fn remark(view: &View, card: &ConsumerCard) -> Html {
    let (sentence, timer) = if let Some(verb) = card.armed {
        (view.fill("stage.armed", &[("verb", &view.get(wording::verb(verb)))]), None)
    } else if card.lingering {
        (view.get("stage.lingering"), None)
    } else if let Some((since, until)) = card.receiving {
        (view.get("stage.receiving"), until.map(|until| arc(Span { since, until }, view.picture.now)))
    } else {
        return Html::default();
    };
    tag("p", "remark", [plain(sentence), timer.unwrap_or_default()])
}

fn blocked(view: &View, client: &ClientCard) -> Html {
    let tray = || Tray::of(view, &client.blocked, Look::Uncommitted);
    when(client.blocked.len > 0, || tray().labelled("place blocked", view.get("stage.blocked"), why(view, client)))
}

fn why(view: &View, client: &ClientCard) -> Html {
    view.button("idle.why", Command::Show(Some(Side::Client(client.name.clone())))).class("why").draw()
}

fn place(view: &View, class: &'static str, key: &str, tray: Tray) -> Html {
    tray.labelled(class, view.get(key), Html::default())
}
