//! The saved answers.

mod rejection;
mod saved;

pub use rejection::Rejection;
pub use saved::SavedAnswer;
