//! Grids, plans, their pictures and their verification.

mod command;
mod oracle;
mod properties;
mod reading;
#[path = "../support/mod.rs"]
mod support;
mod tampering;
mod verifying;
