//! How an answer was found and why it is what it is, in the terms of its problem.

mod insight;
mod margins;
mod phrase;
mod reduced;
mod repair;
mod replay;
mod selection;
mod subject;
mod vocabulary;

pub(crate) use insight::Insight;
pub(crate) use margins::{ArcMargin, Limit, MarginReport, NodeMargin, Worth};
pub(crate) use phrase::{Phrase, Piece};
pub(crate) use repair::{Amendment, Bound};
pub(crate) use replay::{Arrows, Replay, Step};
pub(crate) use subject::Subject;
pub use subject::{InspectError, Inspector};
