//! IndexedDB's transactions and requests as futures.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;
use web_sys::{Event, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransaction};

use crate::browser::{Signal, option};
use crate::{Error, Result};

// web-sys counts the durability option as unstable.
#[wasm_bindgen]
extern "C" {
    type DurableDatabase;
    #[wasm_bindgen(method, catch)]
    fn transaction(
        this: &DurableDatabase,
        scope: &Array,
        mode: &str,
        options: &Object,
    ) -> Result<IdbTransaction, JsValue>;
}

/// Aborts when dropped, so that an early return leaves no half of a change behind.
pub struct Transaction {
    raw: IdbTransaction,
    ended: Signal,
    has_ended: bool,
    /// [`Transaction::abort_unless`] has aborted it.
    outdated: Rc<Cell<bool>>,
}

impl Transaction {
    pub fn reading(database: &IdbDatabase, scope: &[&str]) -> Result<Self> {
        Self::begin(database, scope, "readonly")
    }

    pub fn writing(database: &IdbDatabase, scope: &[&str]) -> Result<Self> {
        Self::begin(database, scope, "readwrite")
    }

    fn begin(database: &IdbDatabase, scope: &[&str], mode: &str) -> Result<Self> {
        let scope = scope.iter().copied().map(JsValue::from).collect();
        let strict = option("durability", &"strict".into());
        let raw = database.unchecked_ref::<DurableDatabase>().transaction(&scope, mode, &strict)?;
        let ended = Signal::new();
        raw.set_oncomplete(Some(&ended.trigger));
        raw.set_onabort(Some(&ended.trigger));
        Ok(Self { raw, ended, has_ended: false, outdated: Rc::default() })
    }

    pub fn store(&self, name: &str) -> Result<IdbObjectStore> {
        Ok(self.raw.object_store(name)?)
    }

    /// Aborts unless the request gives `expected`. It decides inside the event's handler, before which the
    /// transaction cannot commit.
    pub fn abort_unless(&self, request: &IdbRequest, expected: JsValue) {
        let (raw, asked, outdated) = (self.raw.clone(), request.clone(), self.outdated.clone());
        let decide = Closure::once_into_js(move || {
            if asked.result().ok() != Some(expected) {
                outdated.set(true);
                // It throws only if the transaction is already aborting.
                let _ = raw.abort();
            }
        });
        request.set_onsuccess(Some(decide.unchecked_ref()));
    }

    /// Only `complete` counts: at the quota every request succeeds, and then the transaction aborts.
    pub async fn completed(mut self) -> Result<()> {
        let event: Event = self.ended.fired().await.unchecked_into();
        self.has_ended = true;
        if event.type_() == "complete" {
            return Ok(());
        }
        Err(match self.raw.error() {
            _ if self.outdated.get() => Error::TakenOver,
            Some(error) => JsValue::from(error).into(),
            None => Error::Browser("the transaction was aborted".into()),
        })
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        if !self.has_ended {
            // It throws if the transaction has ended unobserved, which leaves nothing to undo.
            let _ = self.raw.abort();
        }
    }
}

/// A request that is being listened to, so that several can be under way at once.
pub struct Request {
    raw: IdbRequest,
    answered: Signal,
}

impl Request {
    pub fn new(raw: IdbRequest) -> Self {
        let answered = Signal::new();
        raw.set_onsuccess(Some(&answered.trigger));
        raw.set_onerror(Some(&answered.trigger));
        Self { raw, answered }
    }

    /// Resumes in a microtask of the request's event, when its transaction still takes further requests.
    pub async fn result(self) -> Result<JsValue> {
        self.answered.fired().await;
        match self.raw.error()? {
            Some(error) => Err(JsValue::from(error).into()),
            None => Ok(self.raw.result()?),
        }
    }

    pub async fn list(self) -> Result<Vec<JsValue>> {
        Ok(self.result().await?.unchecked_into::<Array>().to_vec())
    }
}
