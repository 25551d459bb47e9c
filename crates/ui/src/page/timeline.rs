//! The history to scrub through. It is laid out by how much happened, since hops take no time on the clock.

use glassmq_sim::{Entry, Timeline};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::transport::slider_value;
use crate::command::Command;
use crate::text::seconds;
use crate::view::View;
use crate::widgets::{Button, tag, words};
use crate::wording;

/// Faults that are closer together than this many thousandths of the timeline share a mark.
const MARK_WIDTH: u64 = 50;

pub fn timeline(view: &View, timeline: &Timeline) -> Html {
    let (first, last) = (*timeline.ticks.start(), *timeline.ticks.end());
    let share = |tick: u64| (tick.saturating_sub(first) * 1000).checked_div(last - first).unwrap_or(0);
    let position = |tick| format!("--at:{}e-3", share(tick));

    let (mut marks, mut rest) = (Vec::new(), &timeline.marks[..]);
    while let Some(fault) = rest.first() {
        let count = rest.partition_point(|it| share(it.tick) < share(fault.tick) + MARK_WIDTH);
        let label = mark_label(view, fault, count);
        marks.push(html! {
            <button type="button" class="mark" style={position(fault.tick)} title={&label} aria-label={&label}
                onclick={view.click(Command::Seek(fault.tick))} />
        });
        rest = &rest[count..];
    }

    let key = if timeline.in_past { "time.atPast" } else { "time.atPresent" };
    let title = timeline.truncated.then(|| view.fill("time.truncated", &[("time", &seconds(timeline.start))]));
    let oninput = view.send.reform(|event| Command::Seek(slider_value(&event) as u64));
    html! {
        <div class={classes!("timeline", timeline.truncated.then_some("truncated"))}>
            <input type="range" min={first.to_string()} max={last.to_string()} value={view.sim.tick().to_string()}
                style={position(view.sim.tick())} disabled={first == last} aria-label={view.get("time.timeline")}
                aria-valuetext={view.fill(key, &[("time", &seconds(view.picture.now))])} {title} {oninput} />
            {for marks}
        </div>
    }
}

fn mark_label(view: &View, fault: &Entry, count: usize) -> AttrValue {
    let key = if count == 1 { "time.mark" } else { "time.marks" };
    view.fill(key, &[("time", &seconds(fault.at)), ("what", &wording::event(view, fault)), ("more", &(count - 1))])
}

/// The sign that the picture is of the past, with the way back.
pub fn past(view: &View, timeline: &Timeline) -> Html {
    let at_limit = timeline.truncated && view.sim.tick() == *timeline.ticks.start();
    let onclick = view.send.reform(|event: MouseEvent| {
        // The button is about to go, and focus should not go with it.
        let player = event.target_unchecked_into::<Element>().closest(".player").ok().flatten();
        if let Some(slider) = player.and_then(|it| it.query_selector("input").ok().flatten()) {
            let _ = slider.unchecked_into::<HtmlElement>().focus();
        }
        Command::ReturnToPresent
    });
    let sentence = [
        words("strong", "", view.get(if at_limit { "time.limit" } else { "time.past" })),
        words("span", "", view.get("time.fork")),
    ];
    tag("div", "flag", [tag("p", "", sentence), Button::new(view.get("time.present"), onclick).draw()])
}
