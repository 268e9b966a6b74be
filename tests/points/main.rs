//! Transport between point sets: the library against the general engine, and the command.

mod clouds;
#[cfg(feature = "cli")]
mod command;
mod properties;
#[cfg(feature = "cli")]
#[path = "../support/mod.rs"]
mod support;
