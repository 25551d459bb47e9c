//! Why a consumer is idle, or a producer blocked.

use glassmq_sim::Name;
use glassmq_sim::picture::ChipKey;
use glassmq_sim::why::{Hold, Reason};
use yew::prelude::*;

use super::{Inspected, Panel, answer, remarks};
use crate::editor::Addition;
use crate::view::View;
use crate::widgets::{Button, hint, plain, tag};
use crate::wording;

pub fn client(view: &View, name: &Name) -> Panel {
    let is_producer = view.picture.producers.iter().any(|it| it.client.name == *name);
    let reasons = view.sim.explain_client(name);
    let mut paragraphs = reasons.iter().map(|reason| {
        let words = plain(wording::reason(view, name, is_producer, reason, view.picture.now));
        Html::from_iter([words, message_in(reason).map(|message| link(view, message)).unwrap_or_default()])
    });
    let body = match paragraphs.next() {
        Some(first) => Html::from_iter([
            answer(view.get("idle.question"), first),
            remarks(view, "idle.also", paragraphs.collect()),
        ]),
        None => hint(view.get("idle.absent")),
    };
    let kind = if is_producer { Addition::Producer } else { Addition::Consumer };
    Panel { eyebrow: view.get(kind.title()), title: name.clone().into(), body }
}

fn message_in(reason: &Reason) -> Option<u64> {
    match reason {
        Reason::Hindered { message, .. } | Reason::OtherChosen { message, .. } | Reason::NotMatched { message, .. } => {
            Some(*message)
        }
        Reason::Held { hold: Hold::BehindRetry { message, .. }, .. }
        | Reason::PrefetchedBy { hold: Hold::BehindRetry { message, .. }, .. } => Some(*message),
        _ => None,
    }
}

fn link(view: &View, message: u64) -> Html {
    let inspected = Inspected { key: ChipKey { message, copy: 0, echo: 0 }, envelope: None, is_row: false };
    let button = Button::new(view.fill("idle.lookAt", &[("message", &message)]), view.click(inspected.show()));
    tag("span", "buttons", [button.draw()])
}
