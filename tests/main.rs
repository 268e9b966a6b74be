//! All tests of the library and the command. `cargo test --test main tables::` runs one folder.

mod allocation;
mod boards;
mod dense;
mod diagnostics;
mod engines;
mod inspection;
mod layout;
mod library;
#[cfg(unix)]
mod manual;
mod max_flow;
mod models;
mod plans;
mod points;
mod problems;
mod restarts;
mod search;
mod solver;
mod support;
mod tables;
