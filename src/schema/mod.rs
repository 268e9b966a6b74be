//! The saved answers.

mod board;
mod inspect;
mod network;
mod number;
mod points;
mod question;
mod rejection;
mod saved;

pub(crate) use board::*;
pub(crate) use inspect::*;
pub(crate) use network::{
    SavedEndless, SavedName, SavedOutcome, SavedPair, SavedSample, SavedShift, SavedWish,
    optional_keys,
};
pub(crate) use number::{List, Number};
pub use points::*;
pub(crate) use question::SavedQuestion;
pub use rejection::Rejection;
pub use saved::SavedAnswer;
