//! The top bar.

use yew::prelude::*;

use super::Page;
use crate::command::Command;
use crate::editor::Addition;
use crate::side::Side;
use crate::widgets::{Button, Icon, plain, tag, when, words};

pub fn bar(page: &Page) -> Html {
    let Page { kit, undo, .. } = page;
    let has_scene = page.view.is_some();
    let additions = [Addition::Producer, Addition::Consumer, Addition::Queue, Addition::Topic];
    let kept = if page.keeper.is_on_disk() { "shell.saved" } else { "shell.inMemory" };
    let other_language = if kit.language == "en" { "zh-CN" } else { "en" };
    let icon = |key, command, icon| kit.button(key, command).bare(icon);
    let tools = [
        when(has_scene, || words("span", "hint kept", kit.get(kept))),
        icon("shell.undo", Command::Undo, Icon::UNDO).enabled(!undo.earlier.is_empty()).draw(),
        icon("shell.redo", Command::Redo, Icon::REDO).enabled(!undo.later.is_empty()).draw(),
        icon("shell.afresh", Command::AskAfresh(true), Icon::AFRESH).enabled(has_scene).draw(),
        when(has_scene, || icon("shell.help", Command::Show(Some(Side::Guide)), Icon::HELP).class("quiet help").draw()),
        icon("shell.theme", Command::ToggleTheme, Icon::THEME).draw(),
        Button {
            title: kit.extra("shell.otherLanguage", "hint"),
            ..kit.button("shell.otherLanguage", Command::SetLanguage(other_language))
        }
        .class("quiet")
        .draw(),
    ];
    let parts = [
        tag("h1", "", [plain("Glass".into()), words("span", "", "MQ")]),
        when(has_scene, || tag("div", "buttons add", additions.map(|it| kit.adder(it).draw()))),
        tag("div", "buttons tools", tools),
    ];
    tag("header", "bar", parts)
}
