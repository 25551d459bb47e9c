//! Plays a [`Scene`] of JMS clients around the core's broker, in virtual time. Deterministic, with no browser or I/O.
//!
//! Make a [`Sim`], give it [`Action`]s, step it, and draw its [`picture::Picture`].

mod action;
mod history;
pub mod lesson;
pub mod picture;
mod plan;
mod record;
mod resume;
mod ring;
pub mod scene;
mod sim;
pub mod why;
mod wording;
mod world;

pub use action::{Action, Input};
pub use history::Timeline;
pub use record::*;
pub use resume::{Resume, ResumedClient};
pub use scene::{BrokerName, FailBy, Mistake, Problem, Scene, Verb};
pub use sim::Sim;

/// The name of a client.
pub type Name = std::rc::Rc<str>;

/// The property in which ActiveMQ says why a message is a dead letter.
const DEAD_LETTER_CAUSE: &str = "dlqDeliveryFailureCause";
