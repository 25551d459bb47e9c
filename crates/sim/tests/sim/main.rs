//! Scenes, played through the public API as the playground would.

mod clients;
mod editing;
mod faults;
mod features;
mod files;
mod first_steps;
mod history;
mod pictures;
mod play;
mod random;
mod surprises;
mod why;
