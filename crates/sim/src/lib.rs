//! Plays a [`Scene`] of JMS clients around the core's broker, in virtual time. Deterministic, with no browser or I/O.
//!
//! Make a [`Sim`], give it [`Action`]s, step it, and draw its [`picture::Picture`].

mod action;
pub mod picture;
mod record;
mod resume;
pub mod scene;
mod sim;

pub use action::{Action, Input};
pub use record::*;
pub use resume::{Resume, ResumedClient};
pub use scene::{BrokerName, FailBy, Mistake, Problem, Scene, Verb};
pub use sim::{Sim, StoreWrite};

/// The name of a client.
pub type Name = std::rc::Rc<str>;
