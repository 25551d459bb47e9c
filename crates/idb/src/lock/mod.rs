//! Whose turn it is to own a store. The lock is a courtesy between tabs; the epoch is what keeps an old owner out.

mod roll_call;
mod web_lock;

use js_sys::Promise;

use crate::Result;
use crate::browser::global;
use crate::database::Epoch;
use roll_call::RollCall;
use web_lock::WebLock;

/// What to do if the store has an owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// Fail with [`Error::Locked`](crate::Error::Locked).
    IfFree,
    /// Stand by until it lets go.
    Wait,
    /// Take the store from it.
    TakeOver,
}

/// Freed when dropped.
pub enum Lock {
    Web(WebLock),
    /// Pages on plain http have no Web Locks.
    RollCall(RollCall),
}

impl Lock {
    pub async fn acquire(store: &str, claim: Claim) -> Result<Self> {
        let name = format!("glassmq:{store}");
        Ok(match global(&["navigator", "locks"]) {
            Some(manager) => Self::Web(WebLock::acquire(&manager, &name, claim).await?),
            None => Self::RollCall(RollCall::acquire(&name, claim).await?),
        })
    }

    /// Call it once the store's epoch is this owner's.
    pub fn hold_for(&mut self, epoch: Epoch) {
        if let Self::RollCall(roll_call) = self {
            roll_call.answer_as(epoch);
        }
    }

    /// Settles when the lock has been freed or taken away.
    pub fn ended(&self) -> &Promise {
        match self {
            Self::Web(lock) => &lock.ended,
            Self::RollCall(roll_call) => &roll_call.ended.promise,
        }
    }
}
