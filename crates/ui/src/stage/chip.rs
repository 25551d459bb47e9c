//! Messages as numbered chips, the trays that they lie in, and the key to their shapes.

use glassmq_core::Millis;
use glassmq_sim::picture::{Chip, ChipKey, ChipNote, Chips, Span};
use yew::prelude::*;

use crate::side::{Inspected, Side};
use crate::view::{Kit, View};
use crate::widgets::{plain, tag, when, words};

/// How a chip is drawn in a place.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Plain,
    Uncommitted,
    /// It is out with a consumer, and this is the broker's record of that.
    Out,
    Done,
    Dead,
    Dropped,
}

impl Look {
    /// Its class in chips.css, and its name.
    fn parts(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain => ("", "key.persistent"),
            Self::Uncommitted => ("uncommitted", "key.uncommitted"),
            Self::Out => ("out", "key.out"),
            Self::Done => ("done", "key.done"),
            Self::Dead => ("dead", "key.dead"),
            Self::Dropped => ("dropped", "key.dropped"),
        }
    }
}

pub fn chip(view: &View, chip: &Chip, look: Look) -> Html {
    let look = match (look, chip.note) {
        (Look::Plain, ChipNote::DeadLetter(_)) => Look::Dead,
        (_, ChipNote::Skipped) => Look::Dropped,
        _ => look,
    };
    let ChipKey { message, copy, echo } = chip.key;
    let id = AttrValue::from(format!("{message}.{copy}.{echo}"));
    let volatile = (!chip.envelope.message.persistent).then_some("volatile");
    let selected = matches!(&view.layout.side, Some(Side::Message(it)) if it.covers(chip.key));
    let inspected = Inspected { key: chip.key, envelope: Some(chip.envelope.clone()), is_row: false };
    let deliveries = chip.envelope.deliveries();
    html! {
        <button key={&*id} type="button" class={classes!("chip", volatile, look.parts().0)} data-chip={id.clone()}
            aria-label={view.fill("stage.message", &[("n", &message)])} aria-current={selected.then_some("true")}
            onclick={view.click(inspected.show())}>
            {message}
            {when(deliveries > 1, || words("span", "again", format!("×{deliveries}")))}
        </button>
    }
}

/// A labelled place. It says how many of its messages it has no room to show.
#[derive(Default)]
pub struct Tray {
    chips: Vec<Html>,
    earlier: usize,
    later: usize,
    /// Shown in place of chips.
    vacancy: Html,
}

impl Tray {
    pub fn of(view: &View, chips: &Chips, look: Look) -> Self {
        Self::default().and(view, chips, look)
    }

    /// For a list that has its newest first, which reads better the other way round.
    pub fn of_latest(view: &View, chips: &Chips, look: Look) -> Self {
        let mut tray = Self::of(view, chips, look);
        tray.chips.reverse();
        Self { earlier: tray.later, later: 0, ..tray }
    }

    pub fn and(mut self, view: &View, chips: &Chips, look: Look) -> Self {
        // Longer numbers make wider chips.
        let room = chips.first.iter().take_while(|it| it.key.message < 1000).count().max(3);
        self.chips.extend(chips.first.iter().take(room).map(|it| chip(view, it, look)));
        self.later += chips.len.saturating_sub(room.min(chips.first.len()));
        self
    }

    pub fn with(mut self, view: &View, single: Option<&Chip>, look: Look) -> Self {
        self.chips.extend(single.map(|it| chip(view, it, look)));
        self
    }

    pub fn or(self, vacancy: Html) -> Self {
        Self { vacancy, ..self }
    }

    pub fn draw(self, class: &'static str) -> Html {
        let count = |n: usize| when(n > 0, || words("span", "hint", format!("+{n}")));
        tag("div", class, [count(self.earlier), self.chips.into_iter().collect(), count(self.later), self.vacancy])
    }

    /// `class` names the place, after `place`.
    pub fn labelled(self, class: &'static str, label: AttrValue, timer: Html) -> Html {
        tag("div", class, [tag("p", "hint", [plain(label), timer]), self.draw("tray")])
    }
}

pub fn arc(span: Span, now: Millis) -> Html {
    let elapsed = now.saturating_sub(span.since) * 100 / span.until.saturating_sub(span.since).max(1);
    html! { <span class="arc" style={format!("--elapsed:{elapsed}%")} /> }
}

pub fn key(kit: &Kit) -> Html {
    let looks = [Look::Uncommitted, Look::Out, Look::Done, Look::Dead, Look::Dropped].map(Look::parts);
    let entries = [Look::Plain.parts(), ("volatile", "key.volatile")].into_iter().chain(looks);
    let entry = |(class, name)| {
        let sample = html! { <span class={classes!("chip", class)} aria-hidden="true">{"1"}</span> };
        tag("li", "", [sample, plain(kit.get(name))])
    };
    tag("ul", "key", entries.map(entry))
}
