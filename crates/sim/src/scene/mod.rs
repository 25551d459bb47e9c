//! The scene format. These types are public and versioned, and their doc comments are the JSON Schema's descriptions.
//!
//! Serde writes every field, which suits a form; [`Scene::to_json`] leaves the defaults out, which suits a reader.

/// A struct of the format: every field may be left out, and an unknown one is a mistake.
macro_rules! settings {
    ($(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty $(= $default:expr)?,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "an object")]
        pub struct $name {
            $($(#[$meta])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: settings!(@default $($default)?),)* }
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}

/// A choice among words.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        pub enum $name {
            $($(#[$meta])* $variant,)*
        }
    };
}

mod broker;
mod consumer;
mod file;
pub mod limits;
mod nearest;
mod problem;
mod producer;
#[cfg(test)]
mod schema;
mod script;
mod wording;
mod writer;

pub use broker::{Broker, BrokerName, Policy};
pub use consumer::{Ack, Consumer, Fail, FailBy, Forward, Mode, Redelivery};
pub(crate) use file::read_file;
pub use file::{Expected, FileError, FileMistake};
pub(crate) use nearest::nearest;
pub use problem::{Mistake, Problem};
pub use producer::{BodyType, Producer, Property, PropertyType};
pub use script::{ScriptStep, Verb};

/// The version of the format that this release writes. It reads this one and all before it.
pub const VERSION: u32 = 1;

settings! {
    /// A GlassMQ scene: brokers, destinations, clients and perhaps a script. Times are in milliseconds.
    Scene {
        /// Where an editor finds this schema.
        #[serde(rename = "$schema")]
        schema: String,
        /// The version of the scene format.
        version: u32 = VERSION,
        broker: Broker,
        /// Names of queues that exist whenever a broker starts. Others are made on first use.
        queues: Vec<String>,
        /// Names of topics that exist whenever a broker starts. Others are made on first use.
        topics: Vec<String>,
        producers: Vec<Producer>,
        /// They subscribe in this order.
        consumers: Vec<Consumer>,
        /// Things that happen by themselves.
        script: Vec<ScriptStep>,
    }
}

impl Scene {
    /// What the playground opens on: a producer, the queue `orders` and two listeners.
    pub fn starter() -> Self {
        let orders = "queue://orders";
        Self {
            queues: vec!["orders".into()],
            producers: vec![Producer { body: "order {n}".into(), ..Producer::new("Checkout", orders) }],
            consumers: vec![Consumer::new("Billing", orders), Consumer::new("Shipping", orders)],
            ..Self::default()
        }
    }

    pub fn producer(&self, name: &str) -> Option<&Producer> {
        self.producers.iter().find(|producer| producer.name == name)
    }

    pub fn consumer(&self, name: &str) -> Option<&Consumer> {
        self.consumers.iter().find(|consumer| consumer.name == name)
    }

    /// Removes a client with its steps in the script. Those that shared its connection or session get their own.
    pub fn remove_client(&mut self, name: &str) {
        self.producers.retain(|producer| producer.name != name);
        self.consumers.retain(|consumer| consumer.name != name);
        self.script.retain(|step| !(step.verb.is_for_client() && step.on == name));
        self.redirect(name, "");
    }

    /// After a client was renamed, points the script and the clients that share with it at its new name.
    pub fn redirect(&mut self, from: &str, to: &str) {
        let producers = self.producers.iter_mut().flat_map(|it| [&mut it.connection_of, &mut it.session_of]);
        let consumers = self.consumers.iter_mut().flat_map(|it| [&mut it.connection_of, &mut it.session_of]);
        let steps = self.script.iter_mut().filter(|step| step.verb.is_for_client()).map(|step| &mut step.on);
        for name in producers.chain(consumers).chain(steps).filter(|name| !name.is_empty() && *name == from) {
            *name = to.into();
        }
    }

    /// Everything that is wrong. A scene with no problems can be played.
    pub fn problems(&self) -> Vec<Problem> {
        crate::plan::Plan::new(self).err().unwrap_or_default()
    }
}

fn idle_fields(rules: &[(bool, &[&'static str])]) -> Vec<&'static str> {
    rules.iter().filter(|(idle, _)| *idle).flat_map(|(_, fields)| fields.iter().copied()).collect()
}
