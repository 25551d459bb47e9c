//! Against the browser's real IndexedDB. Tests run one at a time, each on a store of its own.

mod faults;
mod ownership;
mod writes;

use futures_channel::oneshot;
use js_sys::{Function, Object, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test_configure;

use crate::browser::{global, option};
use crate::{Claim, Contents, Error, Result, Store};

wasm_bindgen_test_configure!(run_in_browser);

struct Owner {
    store: Store,
    contents: Contents,
    stopped: oneshot::Receiver<Error>,
}

async fn open(name: &str, claim: Claim) -> Result<Owner> {
    let (sender, stopped) = oneshot::channel();
    let (store, contents) = Store::open(name, claim, |why| drop(sender.send(why))).await?;
    Ok(Owner { store, contents, stopped })
}

async fn own(name: &str) -> Owner {
    open(name, Claim::IfFree).await.unwrap()
}

/// Replaces a property of the platform until it is dropped.
struct Patch {
    object: Object,
    name: JsValue,
    original: JsValue,
}

impl Patch {
    fn new(path: &[&str], name: &str, value: &JsValue) -> Self {
        let (object, name) = (global::<Object>(path).unwrap(), JsValue::from(name));
        let original = Object::get_own_property_descriptor(&object, &name);
        Object::define_property(&object, &name, &option("value", value));
        Self { object, name, original }
    }

    /// Runs `body`, which may call `original`, in place of a method.
    fn method(class: &str, name: &str, body: &str) -> Self {
        let wrap = Function::new_with_args("original", &format!("return function (...args) {{ {body} }}"));
        let original = global::<JsValue>(&[class, "prototype", name]).unwrap();
        Self::new(&[class, "prototype"], name, &wrap.call1(&JsValue::NULL, &original).unwrap())
    }
}

impl Drop for Patch {
    fn drop(&mut self) {
        assert!(Reflect::define_property(&self.object, &self.name, self.original.unchecked_ref()).unwrap());
    }
}

/// Lets a transaction begin, but not end: that takes a task, and this only microtasks.
async fn begin_transaction() {
    for _ in 0..5 {
        crate::browser::settled(&js_sys::Promise::resolve(&JsValue::NULL)).await;
    }
}
