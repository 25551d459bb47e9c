//! An engine over IndexedDB.

use std::pin::pin;
use std::task::Poll;

use glassmq_core::{Engine, MessageId, Millis, Rows};
use glassmq_idb::{Claim, Error};
use js_sys::{Function, Object, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};

use crate::Core;
use crate::host::{Host, Result, Thrown};
use crate::settings::Settings;

/// In the order of `CLAIMS` in npm/src/checks.ts.
const CLAIMS: [Claim; 3] = [Claim::Wait, Claim::IfFree, Claim::TakeOver];

#[wasm_bindgen]
pub struct Store {
    store: glassmq_idb::Store,
    /// As loaded, until an engine takes them.
    rows: Rows,
}

#[wasm_bindgen]
impl Store {
    /// Gives nothing if `given_up` settles first.
    pub async fn open(name: String, claim: usize, given_up: Promise, on_stop: Function) -> Result<Option<Store>> {
        let on_stop = move |cause: Error| drop(on_stop.call1(&JsValue::UNDEFINED, &Thrown::from(cause).into()));
        let mut opening = pin!(glassmq_idb::Store::open(&name, CLAIMS[claim], on_stop));
        let mut given_up = pin!(JsFuture::from(given_up));
        let opened = std::future::poll_fn(|context| match given_up.as_mut().poll(context) {
            Poll::Ready(_) => Poll::Ready(None),
            Poll::Pending => opening.as_mut().poll(context).map(Some),
        });
        Ok(opened.await.transpose()?.map(|(store, contents)| Self { store, rows: contents.rows }))
    }

    pub async fn delete(name: String) -> Result {
        Ok(glassmq_idb::delete(&name).await?)
    }

    pub fn start(&mut self, host: Host, settings: Object, now: f64) -> Result<Core> {
        let mut engine =
            Engine::over_store(Settings(settings).broker()?, std::mem::take(&mut self.rows), now as Millis);
        // An emptied store remembers no numbers, and an application may still know those of an earlier run.
        engine.number_messages_from(MessageId(now as u64 * 2048));
        Ok(Core::new(engine, host, true))
    }

    /// Writes the engine's changes, if it has any. The promise gives the number to confirm.
    pub fn save(&self, core: &mut Core) -> Option<Promise> {
        let batch = core.engine.take_batch()?;
        self.store.write(&batch);
        let (saved, number) = (self.store.saved(), batch.number as f64);
        Some(future_to_promise(
            async move { saved.await.map(|()| number.into()).map_err(|it| Thrown::from(it).into()) },
        ))
    }

    pub fn release(&self) {
        self.store.release();
    }

    pub async fn close(self) -> Result {
        Ok(self.store.close().await?)
    }
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(js_name = batchCanWait)]
    pub fn batch_can_wait(&self) -> bool {
        self.engine.batch_can_wait()
    }

    pub fn confirm(&mut self, batch: f64) {
        self.engine.confirm_batch(batch as u64);
    }
}
