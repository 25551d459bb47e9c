//! A JMS client and broker that behave as ActiveMQ Classic does. No clock, randomness, I/O or callbacks:
//! the caller makes calls on an [`Engine`], steps it, and reads back [`Notice`]s, [`Event`]s and store [`Batch`]es.
//!
//! ```
//! use glassmq_core::*;
//!
//! let mut engine = Engine::in_memory(BrokerConfig::default(), 0);
//! let orders = Destination::queue("orders")?;
//! let connection = engine.create_connection(ConnectionOptions::default())?;
//! let session = engine.create_session(connection, AckMode::Auto)?.id;
//! let producer = engine.create_producer(session, Some(orders.clone()))?.id;
//! let consumer = engine.create_consumer(session, orders.clone(), &ConsumerOptions::default())?.id;
//! let _ = engine.start_connection(connection)?;
//!
//! // A persistent send waits for the broker's receipt, which comes as the engine is stepped.
//! let sent = engine.send(producer, Draft::new(Body::text("hello")), &SendOptions::default())?;
//! let Reply::Later(call) = sent else { panic!() };
//! engine.settle();
//! assert!(std::iter::from_fn(|| engine.next_notice()).any(|notice| notice == Notice::Returned(call, Ok(None))));
//!
//! let Reply::Now(Some(delivery)) = engine.receive(consumer, Wait::No)? else { panic!() };
//! assert_eq!(delivery.envelope.message.content.body.as_text(), Some("hello"));
//! engine.settle();
//! assert_eq!(engine.stats(&orders).map(|stats| stats.dequeued), Some(1));
//! # Ok::<(), JmsError>(())
//! ```
//!
//! # Driving an engine
//!
//! 1. Make calls. One that would block a Java thread gives [`Reply::Later`].
//! 2. [`Engine::settle`], or [`Engine::step`] to watch each hop.
//! 3. Act on each [`Engine::next_notice`]. End a listener's call with [`Engine::listener_finished`].
//! 4. Over a store, write what [`Engine::take_batch`] gives, then [`Engine::confirm_batch`].
//! 5. When nothing is left, wait until [`Engine::next_deadline`], and tell the time with [`Engine::advance_to`].
//!
//! `cargo run -p glassmq-core --example hello` does so with a transaction and a redelivery. An engine belongs to one
//! thread.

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
mod rows;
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
pub use message::{Body, Draft, Entries, Envelope, ExternalText, Message, TextSource};
pub use rows::Rows;
pub use store::{Batch, Change, DurableName, JobRow, Row, SubscriptionRow};
pub use value::{Value, ValueType};

/// Milliseconds: an instant on the caller's clock, or a duration.
pub type Millis = u64;
