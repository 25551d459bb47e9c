//! Small pieces of the platform that pages and workers share.

use js_sys::{Array, Function, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = String)]
    pub fn to_text(value: &JsValue) -> String;

    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &Function, millis: u32);
}

/// The value at a path below `globalThis`, if it is there and may be read.
pub fn global<T: JsCast>(path: &[&str]) -> Option<T> {
    let found = path.iter().try_fold(js_sys::global().into(), |parent, &name| Reflect::get(&parent, &name.into()).ok());
    found.filter(JsValue::is_truthy).map(JsCast::unchecked_into)
}

/// `{ [name]: value }`
pub fn option(name: &str, value: &JsValue) -> Object {
    let options = Object::new();
    Reflect::set(&options, &name.into(), value).expect_throw("a new object can be written");
    options
}

/// Something that happens once. Its trigger is a JavaScript function, so as an event handler it cannot outlive
/// any Rust value.
#[derive(Clone)]
pub struct Signal {
    pub promise: Promise,
    pub trigger: Function,
}

impl Signal {
    pub fn new() -> Self {
        let mut trigger = None;
        let promise = Promise::new(&mut |resolve, _| trigger = Some(resolve));
        Self { promise, trigger: trigger.expect_throw("a promise runs its executor at once") }
    }

    pub fn fire(&self, value: &JsValue) {
        self.trigger.call1(&JsValue::UNDEFINED, value).expect_throw("resolving a promise does not throw");
    }

    /// What the trigger was first called with.
    pub async fn fired(&self) -> JsValue {
        settled(&self.promise).await
    }
}

pub fn after(millis: u32) -> Signal {
    let signal = Signal::new();
    set_timeout(&signal.trigger, millis);
    signal
}

pub fn first_of(one: &Promise, other: &Promise) -> Promise {
    Promise::race(&Array::of2(one, other))
}

/// The promise's value, or its reason for failing.
pub async fn settled(promise: &Promise) -> JsValue {
    JsFuture::from(promise.clone()).await.unwrap_or_else(|reason| reason)
}
