//! Pause, step, the clock and the speed.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Page;
use crate::command::Command;
use crate::text::seconds;
use crate::view::View;
use crate::widgets::{Icon, plain, tag, when, words};

pub fn transport(page: &Page, view: &View) -> Html {
    let controls = page.controls;
    let toggle = if controls.playing {
        view.button("player.pause", Command::Pause).icon(Icon::PAUSE)
    } else {
        view.button("player.play", Command::Play).icon(Icon::PLAY).class("primary")
    };
    let waiting = view.sim.waiting_actions();
    let clock = [
        plain(seconds(view.picture.now).into()),
        when(waiting > 0 && (!controls.playing || page.earlier.is_some()), || {
            words("span", "queued", view.count("player.waiting", waiting))
        }),
    ];
    let factor = 1 << controls.gear.abs();
    let speed = AttrValue::from(if controls.gear < 0 { format!("1/{factor}×") } else { format!("{factor}×") });
    let oninput = view.send.reform(|event: InputEvent| {
        Command::SetGear(event.target_unchecked_into::<HtmlInputElement>().value_as_number() as i32)
    });
    html! {
        <div class="player">
            {toggle.draw()}
            {view.button("player.step", Command::Step).icon(Icon::STEP).draw()}
            {tag("p", "clock", clock)}
            <label>
                {words("span", "caption", view.get("player.speed"))}
                <input type="range" min="-3" max="8" value={controls.gear.to_string()}
                    aria-valuetext={&speed} {oninput} />
                {words("span", "speed", speed)}
            </label>
        </div>
    }
}
