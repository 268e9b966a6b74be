//! The saved answers.

mod board;
mod inspect;
mod points;
mod rejection;
mod saved;

pub use board::*;
pub use inspect::*;
pub use points::*;
pub use rejection::Rejection;
pub use saved::SavedAnswer;
