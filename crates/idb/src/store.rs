//! The owner's handle on a store: it queues changes and commits them in groups.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::mem::take;
use std::rc::Rc;

use futures_channel::oneshot;
use glassmq_core::{Batch, Rows};
use js_sys::Promise;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, IdbVersionChangeEvent};

use crate::browser::{first_of, settled};
use crate::database::{Database, DocumentEdits, Epoch, factory};
use crate::format::Packer;
use crate::lock::{Claim, Lock};
use crate::transaction::Transaction;
use crate::{Contents, Error, Result};

/// A store that this page or worker owns. Dropping it is [`Store::release`].
///
/// Changes are queued. All that is queued with no `await` in between, or while a transaction is in flight, lands
/// together or not at all. After one transaction fails no other begins.
pub struct Store {
    writer: Rc<RefCell<Writer>>,
    unlocked: Promise,
}

struct Writer {
    /// Or why it has ended.
    ownership: Result<Ownership>,
    /// How many changes have been queued, and how many of those are durable.
    queued: u64,
    durable: u64,
    committing: bool,
    /// Who waits for how many changes to be durable, in rising order.
    waiting: VecDeque<(u64, oneshot::Sender<Result<()>>)>,
}

struct Ownership {
    epoch: Epoch,
    packer: Packer,
    documents: DocumentEdits,
    database: Database,
    _lock: Lock,
}

impl Store {
    /// Becomes the owner of the IndexedDB database `name`, creates it if need be, and loads it. Dropping the future
    /// gives up, which is how a standby stops waiting.
    ///
    /// `on_stop` is called once if ownership ends other than by this handle's own wish: another owner took over, a
    /// write failed, or the database was deleted or upgraded. The lock is free by then, and it is never called from
    /// inside a method of the store.
    pub async fn open(name: &str, claim: Claim, on_stop: impl FnOnce(Error) + 'static) -> Result<(Self, Contents)> {
        Self::open_boxed(name, claim, Box::new(on_stop)).await
    }

    async fn open_boxed(name: &str, claim: Claim, on_stop: Box<dyn FnOnce(Error)>) -> Result<(Self, Contents)> {
        // Without IndexedDB there is nothing to stand by for.
        factory()?;
        let mut lock = Lock::acquire(name, claim).await?;
        let unlocked = lock.ended().clone();
        let loading = async {
            let database = Database::open(name).await?;
            Ok((database.take_ownership().await?, database))
        };
        let ((epoch, contents, packer), database) = match loading.await {
            Ok(loaded) => loaded,
            Err(error) => {
                // A caller that tries again at once must not find its own lock in the way.
                drop(lock);
                settled(&unlocked).await;
                return Err(error);
            }
        };
        lock.hold_for(epoch);

        let interrupted = first_of(&unlocked, database.interrupted());
        let ownership = Ok(Ownership { epoch, packer, documents: DocumentEdits::new(), database, _lock: lock });
        let writer = Writer { ownership, queued: 0, durable: 0, committing: false, waiting: VecDeque::new() };
        let store = Self { writer: Rc::new(RefCell::new(writer)), unlocked: unlocked.clone() };
        let writer = store.writer.clone();
        spawn_local(async move {
            let cause = interruption(&settled(&interrupted).await);
            let cause = writer.borrow_mut().stop(cause);
            settled(&unlocked).await;
            if cause != Error::Released {
                on_stop(cause);
            }
        });
        Ok((store, contents))
    }

    pub fn write(&self, batch: &Batch) {
        self.queue(&|ownership| ownership.packer.queue(&batch.changes));
    }

    /// Replaces every row, stored or queued. Documents stay.
    pub fn replace_rows(&self, rows: &Rows) {
        self.queue(&|ownership| ownership.packer.queue_replacement(rows));
    }

    pub fn set_document(&self, name: &str, text: &str) {
        self.queue(&|ownership| drop(ownership.documents.insert(name.into(), Some(text.into()))));
    }

    pub fn remove_document(&self, name: &str) {
        self.queue(&|ownership| drop(ownership.documents.insert(name.into(), None)));
    }

    /// Resolves once all that was queued before this call is strictly durable. After an error, the last of those
    /// changes has not landed and never will. Changes are written whether or not anyone waits.
    pub fn saved(&self) -> impl Future<Output = Result<()>> + use<> {
        let (sender, receiver) = oneshot::channel();
        let mut writer = self.writer.borrow_mut();
        let count = writer.queued;
        writer.waiting.push_back((count, sender));
        writer.answer_waiters();
        async { receiver.await.unwrap_or(Err(Error::Released)) }
    }

    /// Lets go at once, as `pagehide` requires. A transaction in flight runs to its end, ahead of the next owner's
    /// load; what is only queued fails with [`Error::Released`].
    pub fn release(&self) {
        self.writer.borrow_mut().stop(Error::Released);
    }

    /// Saves what is queued, lets go, and waits until the next owner can have the lock.
    pub async fn close(self) -> Result<()> {
        let saved = self.saved().await;
        self.release();
        settled(&self.unlocked).await;
        saved
    }

    fn queue(&self, change: &dyn Fn(&mut Ownership)) {
        let writer = &mut *self.writer.borrow_mut();
        writer.queued += 1;
        let Ok(ownership) = &mut writer.ownership else { return };
        change(ownership);
        if !writer.committing {
            writer.committing = true;
            spawn_local(commit_queued(self.writer.clone()));
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.release();
    }
}

/// One transaction at a time: a second would still commit after the first had failed.
async fn commit_queued(writer: Rc<RefCell<Writer>>) {
    while writer.borrow().committing {
        let count = writer.borrow().queued;
        let transaction = writer.borrow_mut().begin();
        let outcome = async { transaction?.completed().await }.await;
        writer.borrow_mut().finish(count, outcome);
    }
}

impl Writer {
    fn begin(&mut self) -> Result<Transaction> {
        let Ownership { epoch, packer, documents, database, .. } =
            self.ownership.as_mut().map_err(|why| why.clone())?;
        database.write(*epoch, packer.take_edits(), take(documents))
    }

    fn finish(&mut self, count: u64, outcome: Result<()>) {
        match outcome {
            Ok(()) => self.durable = count,
            Err(error) => {
                if let (Error::Full, Ok(ownership)) = (&error, &self.ownership) {
                    let dropped = ownership.database.drop_ballast();
                    // If this fails, the next owner tries again.
                    spawn_local(async { drop(dropped.await) });
                }
                self.stop(error);
            }
        }
        self.committing = self.ownership.is_ok() && self.durable < self.queued;
        self.answer_waiters();
    }

    /// Closes the database and frees the lock. The first cause stands, and is returned.
    fn stop(&mut self, cause: Error) -> Error {
        let cause = self.ownership.as_ref().err().cloned().unwrap_or(cause);
        self.ownership = Err(cause.clone());
        cause
    }

    fn answer_waiters(&mut self) {
        while let Some((count, sender)) = self.waiting.pop_front() {
            let _ = match &self.ownership {
                _ if count <= self.durable => sender.send(Ok(())),
                // While a transaction is in flight its changes may yet land, even if ownership has ended.
                Err(cause) if !self.committing => sender.send(Err(cause.clone())),
                _ => return self.waiting.push_front((count, sender)),
            };
        }
    }
}

/// What it means that the database sent this event, or else that the lock ended.
fn interruption(event: &JsValue) -> Error {
    match event.dyn_ref::<IdbVersionChangeEvent>().and_then(IdbVersionChangeEvent::new_version) {
        Some(_) => Error::NewerVersion,
        None if event.is_instance_of::<Event>() => Error::Deleted,
        None => Error::TakenOver,
    }
}
