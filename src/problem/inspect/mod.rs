//! How an answer was found and why it is what it is, in the terms of its problem.

mod asker;
mod insight;
mod margins;
mod phrase;
mod replay;
mod selection;
mod subject;

pub(crate) use insight::Insight;
pub(crate) use margins::{ArcMargin, MarginReport, NodeMargin, Worth};
pub(crate) use phrase::{Phrase, Piece};
pub(crate) use replay::{Arrows, Replay, Step};
pub(crate) use subject::Subject;
pub use subject::{InspectError, Inspector};
