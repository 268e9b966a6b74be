//! Grids, plans, their pictures and their verification.

mod command;
mod oracle;
mod properties;
mod reading;
mod tampering;
mod verifying;
