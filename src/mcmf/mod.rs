//! The min-cost flow engines and the choice among them.

mod options;

pub use options::{Engine, Options};
