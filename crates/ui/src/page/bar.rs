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
    let in_present = page.view.as_ref().is_some_and(|view| !view.sim.is_in_past());
    let additions = [Addition::Producer, Addition::Consumer, Addition::Queue, Addition::Topic];
    let kept = if page.keeper.is_on_disk() { "shell.saved" } else { "shell.inMemory" };
    let other_language = if kit.language == "en" { "zh-CN" } else { "en" };
    let icon = |key, command, icon| kit.button(key, command).bare(icon);
    let tools = [
        when(has_scene, || words("span", "hint kept", kit.get(kept))),
        icon("shell.undo", Command::Undo, Icon::UNDO).enabled(in_present && !undo.earlier.is_empty()).draw(),
        icon("shell.redo", Command::Redo, Icon::REDO).enabled(in_present && !undo.later.is_empty()).draw(),
        when(!page.can_go_home, || {
            icon("shell.afresh", Command::AskAfresh(true), Icon::AFRESH).class("quiet afresh").enabled(has_scene).draw()
        }),
        icon("keys.title", Command::OpenDialog("keys"), Icon::KEYS).class("quiet keys").draw(),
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
        when(page.has_course, || kit.button("lesson.menu", Command::OpenDialog("lessons")).class("lessons").draw()),
        scenes(page),
        when(has_scene, || tag("div", "buttons add", additions.map(|it| kit.adder(it).draw()))),
        tag("div", "buttons tools", tools),
    ];
    tag("header", "bar", parts)
}

fn scenes(Page { kit, title, can_go_home, .. }: &Page) -> Html {
    let name = title.as_ref().map(|name| kit.fill("scenes.button", &[("name", name)]));
    let label = title.clone().unwrap_or_else(|| kit.get("scenes.title"));
    let home = || kit.button("scenes.home", Command::GoHome).bare(Icon::HOME).draw();
    html! {
        <div class="scene">
            {when(*can_go_home, home)}
            <button type="button" class="button" aria-haspopup="dialog" aria-label={name.clone()} title={name}
                onclick={kit.click(Command::OpenDialog("scenes"))}>
                {Icon::FOLDER.draw()}{words("span", "", label)}
            </button>
        </div>
    }
}
