//! What the page has to say about its store.

use glassmq_idb::Error;
use yew::prelude::*;

use super::Page;
use crate::command::Command;
use crate::keeper::Tenure;
use crate::view::Kit;
use crate::widgets::{Button, Icon, tag, when, words};

pub fn notices(page: &Page) -> Html {
    let Page { kit, keeper, .. } = page;
    let afresh = || {
        let confirm = kit.button("notice.afreshYes", Command::StartAfresh).class("danger");
        notice(kit.get("notice.afresh"), vec![confirm, kit.button("shell.cancel", Command::AskAfresh(false))])
    };
    let failure = keeper.failure.as_ref().filter(|_| page.view.is_some()).map(|error| {
        let sentence = match error {
            Error::Deleted => cause(kit, error),
            _ => kit.fill("notice.writeFailed", &[("cause", &cause(kit, error))]),
        };
        notice(sentence, vec![kit.button("notice.dismiss", Command::DismissFailure)])
    });
    let unavailable = matches!(keeper.tenure, Tenure::Unavailable);
    let notices = [
        when(page.layout.asking_afresh, afresh),
        failure.unwrap_or_default(),
        when(unavailable, || notice(kit.get("notice.unavailable"), Vec::new())),
    ];
    tag("div", "notices", notices)
}

fn notice(sentence: AttrValue, buttons: Vec<Button>) -> Html {
    let buttons = buttons.into_iter().map(Button::draw);
    html! { <div class="notice" role="alert">{words("p", "", sentence)}{for buttons}</div> }
}

pub fn no_scene(Page { kit, keeper, .. }: &Page) -> Html {
    let (title, sentence, buttons) = match &keeper.tenure {
        Tenure::Unreadable(error) => (
            "notice.unreadable",
            kit.fill("notice.untouched", &[("cause", &cause(kit, error))]),
            vec![
                kit.button("notice.tryAgain", Command::OpenAgain),
                kit.button("notice.erase", Command::AskAfresh(true)).class("danger"),
            ],
        ),
        _ => (
            "notice.standby",
            kit.get("notice.standbyWhy"),
            vec![
                kit.button("notice.takeOver", Command::TakeOver).class("primary"),
                kit.button("scenes.another", Command::OpenDialog("scenes")),
            ],
        ),
    };
    let buttons = tag("div", "buttons", buttons.into_iter().map(Button::draw));
    let card = [Icon::LOCK.draw(), words("h2", "", kit.get(title)), words("p", "", sentence), buttons];
    tag("div", "floor vacant", [tag("div", "card", card)])
}

fn cause(kit: &Kit, error: &Error) -> AttrValue {
    match error {
        Error::Full => kit.get("store.full"),
        Error::Deleted => kit.get("store.deleted"),
        Error::NewerVersion => kit.get("store.newer"),
        Error::Damaged(part) => kit.fill("store.damaged", &[("part", part)]),
        Error::Browser(words) => kit.fill("store.failed", &[("error", words)]),
        other => kit.fill("store.failed", &[("error", other)]),
    }
}
