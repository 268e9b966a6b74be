//! The searches against published counts and brute force.

#[cfg(feature = "cli")]
mod command;
mod counts;
mod listings;
mod nearest;
mod oracle;
mod single;
#[cfg(feature = "cli")]
#[path = "../support/mod.rs"]
mod support;
mod tours;
