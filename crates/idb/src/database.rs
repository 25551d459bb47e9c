//! How a store is laid out in an IndexedDB database.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use futures_channel::oneshot;
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{IdbDatabase, IdbFactory, IdbKeyRange, IdbOpenDbRequest};

use crate::browser::{Signal, global};
use crate::format::{self, Edits, Packer};
use crate::transaction::{Request, Transaction};
use crate::{Contents, Error, Result};

const RECORDS: &str = "records";
const DOCUMENTS: &str = "documents";
const META: &str = "meta";
const OBJECT_STORES: [&str; 3] = [RECORDS, DOCUMENTS, META];
const EPOCH: &str = "epoch";
/// At the quota a browser allows nothing but deletes, and an ack rewrites a record. So a large store sets aside some
/// room, gives it up when the quota is hit, and takes no more rows until it has it again.
const BALLAST: &str = "ballast";
const BALLAST_BYTES: usize = 2 << 20;
/// Each page of records is decoded in a task of its own, which keeps the thread responsive.
const RECORDS_PER_PAGE: usize = 32;

/// Counts the owners that a store has had.
pub type Epoch = u64;
/// New text by name, or `None` to remove the document.
pub type DocumentEdits = BTreeMap<String, Option<String>>;

/// Reads a store, whoever owns it. One that does not exist is empty, and is not created.
pub async fn read(name: &str) -> Result<Contents> {
    let Some(database) = Database::connect(name, false).await? else { return Ok(Contents::default()) };
    let transaction = Transaction::reading(&database.raw, &OBJECT_STORES)?;
    Ok(load(&transaction).await?.0)
}

/// Deletes a store, if it exists. Its owner stops with [`Error::Deleted`].
pub async fn delete(name: &str) -> Result<()> {
    Request::new(factory()?.delete_database(name)?.into()).result().await.map(drop)
}

/// An open connection, closed when dropped.
pub struct Database {
    raw: IdbDatabase,
    interrupted: Signal,
    has_ballast: Cell<bool>,
}

impl Database {
    pub async fn open(name: &str) -> Result<Self> {
        Self::connect(name, true).await?.ok_or(Error::Deleted)
    }

    /// `None` if there is no such database and it may not be created.
    async fn connect(name: &str, create: bool) -> Result<Option<Self>> {
        let request = factory()?.open_with_u32(name, format::VERSION.into())?;
        let missing = Rc::new(Cell::new(false));
        let set_up = Closure::once_into_js({
            let (request, missing) = (request.clone(), missing.clone());
            move || {
                missing.set(!create);
                if !(create && create_object_stores(&request).is_ok()) {
                    let _ = request.transaction().map(|upgrade| upgrade.abort());
                }
            }
        });
        request.set_onupgradeneeded(Some(set_up.unchecked_ref()));

        // A request to open cannot be withdrawn. This task outlives a caller that gives up, and closes the connection.
        let (request, (sender, receiver)) = (Request::new(request.into()), oneshot::channel());
        spawn_local(async move {
            let _ = sender.send(request.result().await.map(|raw| Self::new(raw.unchecked_into())));
        });
        let opened = receiver.await.unwrap_or(Err(Error::Released));
        if missing.get() { Ok(None) } else { opened.map(Some) }
    }

    fn new(raw: IdbDatabase) -> Self {
        let interrupted = Signal::new();
        raw.set_onversionchange(Some(&interrupted.trigger));
        raw.set_onclose(Some(&interrupted.trigger));
        Self { raw, interrupted, has_ballast: Cell::new(false) }
    }

    /// Resolves to the `versionchange` or `close` event after which this connection must be dropped.
    pub fn interrupted(&self) -> &Promise {
        &self.interrupted.promise
    }

    /// Loads everything and starts a new epoch in one transaction: no write of an earlier owner can follow the load,
    /// and a store that cannot be read is not touched.
    pub async fn take_ownership(&self) -> Result<(Epoch, Contents, Packer)> {
        match self.load_and_raise_epoch().await {
            Err(Error::Full) => self.drop_ballast().await?,
            outcome => return outcome,
        }
        self.load_and_raise_epoch().await
    }

    async fn load_and_raise_epoch(&self) -> Result<(Epoch, Contents, Packer)> {
        let transaction = Transaction::writing(&self.raw, &OBJECT_STORES)?;
        let (contents, packer) = load(&transaction).await?;
        let meta = transaction.store(META)?;
        self.has_ballast.set(Request::new(meta.count_with_key(&BALLAST.into())?).result().await?.is_truthy());
        let last = Request::new(meta.get(&EPOCH.into())?).result().await?;
        let epoch =
            if last.is_undefined() { 1 } else { whole_number(&last).ok_or_else(|| damaged(META, &EPOCH.into()))? + 1 };
        meta.put_with_key(&number(epoch), &EPOCH.into())?;
        transaction.completed().await?;
        Ok((epoch, contents, packer))
    }

    /// Starts a transaction that lands only if `epoch` is still the store's.
    pub fn write(&self, epoch: Epoch, edits: Edits, document_edits: DocumentEdits) -> Result<Transaction> {
        let scope = if document_edits.is_empty() { &[RECORDS, META][..] } else { &OBJECT_STORES };
        let transaction = Transaction::writing(&self.raw, scope)?;
        let meta = transaction.store(META)?;
        transaction.abort_unless(&meta.get(&EPOCH.into())?, number(epoch));
        if edits.grows_to >= Some(BALLAST_BYTES) && !self.has_ballast.replace(true) {
            // Noise, since browsers compress what they store.
            let mut noise = vec![0; BALLAST_BYTES];
            fastrand::Rng::with_seed(0).fill(&mut noise);
            meta.put_with_key(&Uint8Array::from(&*noise), &BALLAST.into())?;
        }

        let records = transaction.store(RECORDS)?;
        if edits.clear {
            records.clear()?;
        }
        for (key, bytes) in edits.records {
            match bytes {
                Some(bytes) => records.put_with_key(&Uint8Array::from(&*bytes), &number(key))?,
                None => records.delete(&number(key))?,
            };
        }
        for (name, text) in document_edits {
            let documents = transaction.store(DOCUMENTS)?;
            match text {
                Some(text) => documents.put_with_key(&text.into(), &name.into())?,
                None => documents.delete(&name.into())?,
            };
        }
        Ok(transaction)
    }

    /// Begins at once, so it is ahead of the next owner even if this connection is dropped.
    pub fn drop_ballast(&self) -> impl Future<Output = Result<()>> + use<> {
        let begun = Transaction::writing(&self.raw, &[META]).and_then(|transaction| {
            transaction.store(META)?.delete(&BALLAST.into())?;
            Ok(transaction)
        });
        async { begun?.completed().await }
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.raw.close();
    }
}

pub fn factory() -> Result<IdbFactory> {
    global(&["indexedDB"]).ok_or(Error::Unavailable)
}

fn create_object_stores(request: &IdbOpenDbRequest) -> Result<(), JsValue> {
    let database: IdbDatabase = request.result()?.unchecked_into();
    OBJECT_STORES.iter().try_for_each(|name| database.create_object_store(name).map(drop))
}

async fn load(transaction: &Transaction) -> Result<(Contents, Packer)> {
    let (documents, records) = (transaction.store(DOCUMENTS)?, transaction.store(RECORDS)?);
    let names = Request::new(documents.get_all_keys()?);
    let texts = Request::new(documents.get_all()?);
    let keys = Request::new(records.get_all_keys()?);

    let mut contents = Contents::default();
    for (name, text) in names.list().await?.iter().zip(texts.list().await?) {
        let (name, text) = name.as_string().zip(text.as_string()).ok_or_else(|| damaged(DOCUMENTS, name))?;
        contents.documents.insert(name, text);
    }

    // Asking for every page at once lets the browser read ahead while this thread decodes.
    let keys = keys.list().await?;
    let mut pages = Vec::new();
    for keys in keys.chunks(RECORDS_PER_PAGE) {
        let range = IdbKeyRange::bound(&keys[0], &keys[keys.len() - 1])?;
        pages.push((keys, Request::new(records.get_all_with_key(&range)?)));
    }
    let mut packer = Packer::default();
    for (keys, page) in pages {
        for (key, value) in keys.iter().zip(page.list().await?) {
            let mut load_record =
                || packer.load(whole_number(key)?, &value.dyn_ref::<Uint8Array>()?.to_vec(), &mut contents.rows);
            load_record().ok_or_else(|| damaged(RECORDS, key))?;
        }
    }
    Ok((contents, packer))
}

fn damaged(object_store: &str, key: &JsValue) -> Error {
    Error::Damaged(format!("{object_store}/{}", crate::browser::to_text(key)))
}

/// Row ids and epochs count up from 1, so they stay far below 2^53, where a JavaScript number stops being exact.
fn number(value: u64) -> JsValue {
    JsValue::from_f64(value as f64)
}

fn whole_number(value: &JsValue) -> Option<u64> {
    let value = value.as_f64()?;
    ((0.0..js_sys::Number::MAX_SAFE_INTEGER).contains(&value) && value.fract() == 0.0).then_some(value as u64)
}
