//! A JMS client and broker that behave as ActiveMQ Classic does. No clock, randomness, I/O or callbacks:
//! the caller makes calls on an [`Engine`], steps it, and reads back [`Notice`]s, [`Event`]s and store [`Batch`]es.

mod broker;
mod call;
mod client;
mod collections;
mod config;
mod destination;
mod engine;
mod error;
mod event;
mod ids;
mod journal;
mod message;
mod property;
pub mod selector;
mod store;
mod value;
pub mod view;
mod wire;
mod world;

pub use call::{Delivery, ListenerOutcome, Notice, Opening, Reply, Wait};
pub use config::*;
pub use destination::{Destination, DestinationKind};
pub use engine::Engine;
pub use error::{ErrorKind, JmsError, Result};
pub use event::*;
pub use ids::*;
pub use message::{Body, Draft, Entries, Envelope, ExternalText, Message};
pub use store::{Batch, Change, DurableName, JobRow, Row, Rows, SubscriptionRow};
pub use value::{Value, ValueType};

/// Milliseconds: an instant on the caller's clock, or a duration.
pub type Millis = u64;
