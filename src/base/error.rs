//! Why a problem could not be built or solved.

use crate::base::{ArcId, Diagnostic, NodeId};

/// Why a problem could not be built or solved.
///
/// A problem without an optimum is no error: see [`Outcome`](crate::Outcome).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The node belongs to another network.
    #[error("node {} is not in this network", .0.index())]
    UnknownNode(NodeId),
    /// No flow fits between an arc's bounds.
    #[error("capacity {capacity} is below the lower bound {lower}")]
    CapacityBelowLower {
        /// The arc's lower bound.
        lower: i128,
        /// The arc's capacity.
        capacity: i128,
    },
    /// A size is past a stated limit.
    #[error("{what} is limited to {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What is limited, for a person.
        what: &'static str,
        /// The largest size allowed.
        limit: u64,
    },
    /// The request contradicts itself.
    #[error("{0}")]
    Invalid(Diagnostic),
    /// Exact arithmetic would need more than 128 bits.
    #[error("the numbers are too large for exact 128-bit arithmetic")]
    Overflow,
    /// The limit set with [`Control::time_limit`](crate::Control::time_limit) ran out.
    #[error("the time limit ran out")]
    TimeLimit,
    /// The condition given to [`Control::cancel_when`](crate::Control::cancel_when) came true.
    #[error("the work was cancelled")]
    Cancelled,
    /// The arc belongs to another network.
    #[error("arc {} is not in this network", .0.index())]
    UnknownArc(ArcId),
}

impl Error {
    #[cold]
    pub(crate) fn invalid(cause: impl Into<Diagnostic>) -> Self {
        Self::Invalid(cause.into())
    }
}
