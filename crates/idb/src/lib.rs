//! The broker's rows, and a few text documents beside them, in IndexedDB. It works in a page and in a worker.
//! `docs/storage.md` describes the format, the guarantees and the lock.
//!
//! ```no_run
//! use glassmq_core::{BrokerConfig, Engine};
//! use glassmq_idb::{Claim, Error, Store};
//!
//! # async fn example() -> Result<(), Error> {
//! let on_stop = |_why: Error| { /* another tab took over, or a write failed: open the store again to go on */ };
//! let (store, contents) = match Store::open("shop", Claim::IfFree, on_stop).await {
//!     // Stand by. Dropping the future gives up the wait.
//!     Err(Error::Locked) => Store::open("shop", Claim::Wait, on_stop).await?,
//!     opened => opened?,
//! };
//! let mut engine = Engine::over_store(BrokerConfig::default(), contents.rows, 0);
//!
//! if let Some(batch) = engine.take_batch() {
//!     // All that is queued with no `await` in between lands in one transaction.
//!     store.write(&batch);
//!     store.set_document("clock", "0");
//!     match store.saved().await {
//!         Ok(()) => engine.confirm_batch(batch.number),
//!         Err(_) => engine.fail_batches(),
//!     }
//! }
//! # Ok(())
//! # }
//! ```

mod browser;
mod database;
mod error;
mod format;
mod lock;
#[cfg(test)]
mod samples;
mod store;
#[cfg(all(test, target_arch = "wasm32"))]
mod tests;
mod transaction;

use std::collections::BTreeMap;

use glassmq_core::Rows;

pub use database::{delete, read};
pub use error::{Error, Result};
pub use lock::Claim;
pub use store::Store;

/// Everything in a store, as of one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contents {
    pub rows: Rows,
    /// Text by name.
    pub documents: BTreeMap<String, String>,
}
