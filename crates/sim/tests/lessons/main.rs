//! The lessons in www/lessons, and the format that they are written in.

mod course;
mod format;
mod goals;
