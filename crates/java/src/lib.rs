//! Runs the Java of JMS tutorials against a [`glassmq_core::Engine`]. No clock, randomness or I/O.
//!
//! [`paste::split`] finds the programs in a text, [`compile`] turns one into a [`Program`], and a [`Machine`] runs
//! any number of them. [`Playlist`] is the simplest driver of a machine, and the model for others.

mod arithmetic;
mod compile;
mod diagnostic;
mod image;
pub mod limits;
pub mod paste;
mod playlist;
mod source;
mod syntax;
mod vm;

pub use compile::{Entry, compile};
pub use diagnostic::{Diagnostic, Limit, Problem};
pub use image::Program;
pub use playlist::{Ending, Playlist};
pub use source::{Location, Source, Span};
pub use vm::*;
