use js_sys::{Object, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::AbortController;

use super::Claim;
use crate::browser::{Signal, first_of, option};
use crate::{Error, Result};

// web-sys counts Web Locks as unstable.
#[wasm_bindgen]
extern "C" {
    pub type LockManager;
    #[wasm_bindgen(method)]
    fn request(this: &LockManager, name: &str, options: &Object, callback: &JsValue) -> Promise;
}

pub struct WebLock {
    pub ended: Promise,
    /// The browser holds the lock until this fires.
    release: Signal,
    standing_by: AbortController,
}

impl WebLock {
    pub async fn acquire(manager: &LockManager, name: &str, claim: Claim) -> Result<Self> {
        let standing_by = AbortController::new()?;
        let options = match claim {
            Claim::IfFree => option("ifAvailable", &JsValue::TRUE),
            Claim::Wait => option("signal", &standing_by.signal()),
            Claim::TakeOver => option("steal", &JsValue::TRUE),
        };
        let (answered, release) = (Signal::new(), Signal::new());
        let (answer, held) = (answered.promise.clone(), release.promise.clone());
        let hold = Closure::once_into_js(move |granted: JsValue| {
            answered.fire(&granted);
            held
        });
        let lock = Self { ended: manager.request(name, &options, &hold), release, standing_by };
        let granted = JsFuture::from(first_of(&answer, &lock.ended)).await?;
        if granted.is_null() { Err(Error::Locked) } else { Ok(lock) }
    }
}

impl Drop for WebLock {
    fn drop(&mut self) {
        self.standing_by.abort();
        self.release.fire(&JsValue::UNDEFINED);
    }
}
