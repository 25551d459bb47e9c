//! Draws a costly view only a few times a second while the scene is busy.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use crate::command::Command;
use crate::dock::Change;
use crate::host::now;
use crate::view::{Kit, View};

/// The least time between two drawings, in milliseconds.
const REST: f64 = 250.0;
/// A drawing that takes long is followed by a rest this many times as long.
const REST_PER_WORK: f64 = 20.0;
/// How long after a rest to wait for the page to be drawn anyway, before asking for that.
const GRACE: f64 = 120.0;

#[derive(Default)]
pub struct Calm(RefCell<Option<Drawing>>);

struct Drawing {
    html: Rc<Html>,
    kit: Kit,
    /// The layout's counts of commands and of visits to the side panel. A change of either is shown at once.
    asked: (u32, u32),
    rests_until: f64,
    /// Brings it up to date, should nothing else draw the page again.
    reminder: Option<Timeout>,
}

impl Calm {
    pub fn draw(&self, view: &View, draw: &dyn Fn() -> Html) -> Html {
        let (start, asked) = (now(), (view.layout.commands, view.layout.side_visit));
        let mut last = self.0.borrow_mut();
        let is_busy = view.sim.next_deadline().is_some();
        let html = match &mut *last {
            Some(it) if is_busy && start < it.rests_until && it.asked == asked && it.kit == *view.kit => {
                let (send, delay) = (view.send.clone(), (it.rests_until - start + GRACE) as u32);
                it.reminder
                    .get_or_insert_with(|| Timeout::new(delay, move || send.emit(Command::Dock(Change::Redraw))));
                it.html.clone()
            }
            _ => {
                let html = Rc::new(draw());
                let rests_until = start + REST.max((now() - start) * REST_PER_WORK);
                *last = Some(Drawing { html: html.clone(), kit: view.kit.clone(), asked, rests_until, reminder: None });
                html
            }
        };
        html! { <Kept {html} /> }
    }
}

#[derive(Properties)]
struct Props {
    html: Rc<Html>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.html, &other.html)
    }
}

/// Spares Yew from comparing a drawing with itself.
struct Kept;

impl Component for Kept {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self
    }

    fn view(&self, context: &Context<Self>) -> Html {
        Html::clone(&context.props().html)
    }
}
