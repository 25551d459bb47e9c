use glassmq_core::Millis;
use serde::{Deserialize, Serialize};

/// What a page keeps beside the scene and the rows, to go on after a reload. The default starts afresh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Resume {
    pub version: u32,
    pub now: Millis,
    pub next_message: u64,
    /// How many steps of the script have been done.
    pub script_done: usize,
    pub clients: Vec<ResumedClient>,
    /// Set this after a real write failed: the master then starts out shut down by that failure.
    #[serde(skip)]
    pub store_failed: bool,
}

impl Resume {
    pub const VERSION: u32 = 1;
    /// No clock gets this far, and sums of times stay exact below it.
    pub(crate) const LATEST: Millis = 1 << 50;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ResumedClient {
    pub name: String,
    /// How far its counter has moved.
    pub sent: u64,
    pub closed: bool,
    /// Its steady rate is stopped.
    pub paused: bool,
}
