//! The panel beside the stage: the story, the prediction, the goals and the takeaway.

use glassmq_sim::lesson::{Lesson, Words};
use yew::prelude::*;

use super::{Study, standing};
use crate::command::Command;
use crate::stage::key;
use crate::view::View;
use crate::widgets::{boolean, hint, plain, tag, when, words};

pub fn panel(view: &View, can_go_home: bool) -> Html {
    let Some(lesson) = view.sim.lesson() else { return Html::default() };
    let Study { number, total, choice } = view.layout.study;
    let met = view.sim.goals_met();
    let current = met.iter().position(|met| !met);
    let goals = lesson.goals.iter().enumerate().map(|(index, goal)| {
        let class = if met[index] {
            "met"
        } else if current == Some(index) {
            "current"
        } else {
            ""
        };
        let state = words("span", "unseen", view.get(if met[index] { "lesson.met" } else { "lesson.unmet" }));
        tag("li", class, [state, prose(view, "p", &goal.text)])
    });
    let next = view.button("lesson.next", Command::TellCourse("next"));
    let buttons = [
        view.button("lesson.restart", Command::RestartLesson).draw(),
        when(number > 0 && number < total, || next.class(if current.is_none() { "primary" } else { "" }).draw()),
        when(can_go_home, || view.button("scenes.home", Command::GoHome).class("quiet").draw()),
    ];
    let takeaway = || section(view, "takeaway", "lesson.takeaway", vec![prose(view, "p", &lesson.takeaway)]);
    let eyebrow =
        view.fill(if number > 0 { "lesson.number" } else { "lesson.one" }, &[("n", &number), ("total", &total)]);
    let parts = [
        tag("header", "", [hint(eyebrow), prose(view, "h2", &lesson.title)]),
        prose(view, "p", &lesson.intro),
        prediction(view, lesson, choice),
        section(view, "", "lesson.try", vec![tag("ol", "goals", goals)]),
        when(current.is_none(), takeaway),
        tag("div", "buttons", buttons),
        section(view, "lesson-key", "guide.key", vec![key(view)]),
    ];
    // Screen readers announce it, and on a phone it stays in view while the panel scrolls away.
    let prompt = match current {
        Some(index) => prose(view, "span", &lesson.goals[index].text),
        None => words("span", "", view.get("lesson.allMet")),
    };
    let count = format!("{}/{}", standing(met).1, met.len());
    html! { <>
        <section class="lesson" tabindex="0" aria-label={view.get("lesson.one")}>{for parts}</section>
        <p class="prompt" role="status">{words("b", "", count)}{prompt}</p>
    </> }
}

/// The answer is held back until the reader has both chosen and seen it happen.
fn prediction(view: &View, lesson: &Lesson, choice: Option<usize>) -> Html {
    let prediction = &lesson.prediction;
    let is_told = choice.is_some() && view.sim.goals_met()[prediction.shown_by - 1];
    let choices = (1..).zip(&prediction.choices).map(|(number, label)| {
        let is_chosen = choice == Some(number);
        let verdict = if number == prediction.answer {
            "right"
        } else if is_chosen {
            "wrong"
        } else {
            ""
        };
        html! {
            <button type="button" class={classes!("button", is_told.then_some(verdict))}
                aria-pressed={boolean(is_chosen)} aria-disabled={boolean(is_told)}
                onclick={(!is_told).then(|| view.click(Command::Predict(number)))}>
                {prose(view, "span", label)}
            </button>
        }
    });
    let outcome = if is_told {
        let verdict = if choice == Some(prediction.answer) { "lesson.right" } else { "lesson.wrong" };
        tag("p", "verdict", [words("b", "", view.get(verdict)), prose(view, "span", &prediction.why)])
    } else {
        when(choice.is_some(), || hint(view.fill("lesson.findOut", &[("n", &prediction.shown_by)])))
    };
    let body = vec![
        prose(view, "p", &prediction.question),
        tag("div", "buttons choices", choices),
        html! { <div aria-live="polite">{outcome}</div> },
    ];
    section(view, "", "lesson.predict", body)
}

fn section(view: &View, class: &'static str, title: &str, mut body: Vec<Html>) -> Html {
    body.insert(0, words("h3", "", view.get(title)));
    tag("div", class, body)
}

/// A lesson's text. Only `**a label**` and `` `code` `` are marked up, and a mark with no partner is text.
fn prose(view: &View, name: &'static str, text: &Words) -> Html {
    let (mut rest, mut parts) = (text.get(&view.language), Vec::new());
    while let Some(start) = rest.find(['*', '`']) {
        let (mark, element) = if rest[start..].starts_with('`') { ("`", "code") } else { ("**", "b") };
        let marked = rest[start..].strip_prefix(mark).and_then(|after| after.split_once(mark));
        parts.push(plain(rest[..start + usize::from(marked.is_none())].to_owned().into()));
        parts.extend(marked.map(|(inner, _)| words(element, "", inner.to_owned())));
        rest = marked.map_or(&rest[start + 1..], |(_, after)| after);
    }
    parts.push(plain(rest.to_owned().into()));
    tag(name, "", parts)
}
