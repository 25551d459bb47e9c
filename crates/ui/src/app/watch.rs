//! Listens to the window and to the size of the stage, for as long as the app lives.

use gloo::events::EventListener;
use gloo::utils::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{Element, PageTransitionEvent, ResizeObserver};
use yew::html::Scope;

use super::{App, Message};

pub struct Watch {
    _listeners: [EventListener; 3],
    _on_resize: Closure<dyn Fn()>,
    observer: ResizeObserver,
    observed: Option<Element>,
}

impl Watch {
    pub fn new(link: &Scope<App>) -> Self {
        let listen =
            |target: &web_sys::EventTarget, name: &'static str, message: fn(&web_sys::Event) -> Option<Message>| {
                let link = link.clone();
                EventListener::new(target, name, move |event| {
                    message(event).into_iter().for_each(|it| link.send_message(it))
                })
            };
        let listeners = [
            listen(&document(), "visibilitychange", |_| Some(Message::VisibilityChanged)),
            listen(&window(), "pagehide", |_| Some(Message::PageHidden)),
            listen(&window(), "pageshow", |event| {
                event.unchecked_ref::<PageTransitionEvent>().persisted().then_some(Message::PageRestored)
            }),
        ];
        let link = link.clone();
        let on_resize = Closure::<dyn Fn()>::new(move || link.send_message(Message::Resized));
        let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).unwrap_throw();
        Self { _listeners: listeners, _on_resize: on_resize, observer, observed: None }
    }

    pub fn observe(&mut self, stage: Option<Element>) {
        if stage != self.observed {
            self.observer.disconnect();
            stage.iter().for_each(|stage| self.observer.observe(stage));
            self.observed = stage;
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
