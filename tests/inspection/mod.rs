//! Traces, routes, sensitivity, exports and pictures, each replayed or held against solving again.

use crate::support;

mod command;
mod models;
mod networks;
mod pictures;
pub mod report;
mod saved;

const SHIPPING: [&str; 3] = [
    "data/shipping.csv",
    "--supplies",
    "data/shipping-supplies.csv",
];

/// Runs `arguments` on the shipping example.
fn shipping(arguments: &[&str]) -> support::Run {
    support::run(&[arguments, &SHIPPING].concat(), "")
}
