//! The player's controls: back, pause, step and skip, the timeline, the clock and the speed.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{Page, timeline};
use crate::command::Command;
use crate::player::Controls;
use crate::text::seconds;
use crate::view::View;
use crate::widgets::{Button, Icon, tag, when, words};

pub fn transport(page: &Page, view: &View) -> Html {
    let (controls, timeline) = (page.controls, view.sim.timeline());
    let toggle = if controls.playing {
        view.button("player.pause", Command::Pause).icon(Icon::PAUSE).class("toggle")
    } else {
        view.button("player.play", Command::Play).icon(Icon::PLAY).class("toggle primary")
    };
    let mover = |key, command, icon| Button {
        title: view.extra(key, "hint"),
        ..view.button(key, command).icon(icon).class("mover")
    };
    let buttons = [
        mover("time.back", Command::StepBack, Icon::BACK).enabled(timeline.ticks.start() < timeline.ticks.end()),
        toggle,
        mover("player.step", Command::Step, Icon::STEP),
        mover("time.skip", Command::Skip, Icon::SKIP),
    ];
    let waiting = view.sim.waiting_actions();
    let shows_waiting = waiting > 0 && (!controls.playing || page.earlier.is_some());
    let factor = 1 << controls.gear.abs();
    let speed = AttrValue::from(if controls.gear < 0 { format!("1/{factor}×") } else { format!("{factor}×") });
    let oninput = view.send.reform(|event| Command::SetGear(slider_value(&event) as i32));
    html! {
        <div class="player" role="group" aria-label={view.get("time.player")}>
            {tag("div", "buttons", buttons.map(Button::draw))}
            {timeline::timeline(view, &timeline)}
            {words("p", "clock", seconds(view.picture.now))}
            <label>
                {words("span", "caption", view.get("player.speed"))}
                <input type="range" min={Controls::LOWEST_GEAR.to_string()} max={Controls::HIGHEST_GEAR.to_string()}
                    value={controls.gear.to_string()} aria-valuetext={&speed} {oninput} />
                {words("span", "speed", speed)}
            </label>
            <div class="flags" role="status">
                {when(timeline.in_past, || timeline::past(view, &timeline))}
                {when(shows_waiting, || words("p", "flag", view.count("player.waiting", waiting)))}
            </div>
            <p class="narration" aria-live="polite" aria-atomic="true">{page.narration}</p>
        </div>
    }
}

pub fn slider_value(event: &InputEvent) -> f64 {
    event.target_unchecked_into::<HtmlInputElement>().value_as_number()
}
