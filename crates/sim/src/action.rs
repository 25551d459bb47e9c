use std::rc::Rc;

use glassmq_core::Millis;
use serde::{Deserialize, Serialize};

use crate::{Scene, Verb};

/// Something that the user does. A scene and its timed actions decide everything that happens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Action {
    /// A button, and the client's name, the destination (`queue://orders`) or the broker (`A`) that it sits on.
    Do(Verb, String),
    /// `acknowledge()` on one chosen message of a consumer.
    Acknowledge { client: String, message: u64 },
    /// The console's Delete for an offline durable subscription.
    DeleteDurable { client_id: String, name: String },
    /// Adds, edits or removes anything; undo is an edit to the earlier scene. Clients are matched by name (or, if
    /// renamed, by position), and only those whose JMS objects differ are reopened. A destination that is no longer
    /// declared leaves the broker if it is unused, so an edit never deletes messages.
    Edit(Rc<Scene>),
}

impl Action {
    pub fn on(target: &str, verb: Verb) -> Self {
        Self::Do(verb, target.into())
    }
}

/// An action and its virtual time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub at: Millis,
    pub action: Action,
}
