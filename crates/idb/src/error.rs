use std::fmt;

use wasm_bindgen::{JsCast, JsValue};
use web_sys::DomException;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// There is no IndexedDB here, or the page may not use it, as in a sandboxed frame.
    Unavailable,
    /// Another owner has the store.
    Locked,
    /// Another owner took the store from this one.
    TakenOver,
    /// The store was deleted while it was open, by a page or by clearing the site's data.
    Deleted,
    /// This owner let go of the store before the write began.
    Released,
    /// The browser's quota is used up. What was stored before stays.
    Full,
    /// The named part of the database, such as `records/17`, cannot be read. Nothing was changed.
    Damaged(String),
    /// A later release wrote the store. Nothing was changed.
    NewerVersion,
    /// Anything else, in the browser's own words.
    Browser(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Unavailable => "IndexedDB is not available here",
            Self::Locked => "the store is in use by another tab or worker",
            Self::TakenOver => "another tab or worker took over the store",
            Self::Deleted => "the store was deleted while it was open",
            Self::Released => "the store was closed before the write began",
            Self::Full => "the browser's storage quota is used up",
            Self::Damaged(part) => return write!(f, "the store is damaged or not GlassMQ's: cannot read {part}"),
            Self::NewerVersion => "the store was written by a newer version of GlassMQ",
            Self::Browser(words) => return write!(f, "the browser's storage failed: {words}"),
        })
    }
}

impl std::error::Error for Error {}

impl From<JsValue> for Error {
    fn from(thrown: JsValue) -> Self {
        match thrown.dyn_ref::<DomException>().map(DomException::name).as_deref() {
            Some("QuotaExceededError") => Self::Full,
            Some("SecurityError") => Self::Unavailable,
            Some("VersionError") => Self::NewerVersion,
            Some("NotFoundError") => Self::Damaged("its object stores".into()),
            _ => Self::Browser(crate::browser::to_text(&thrown)),
        }
    }
}
