//! The kinds of problem file.

use std::fmt;

/// A kind of problem file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Cases of the contest problem BABY.
    Baby,
    /// DIMACS `p min`, `p max` or `p asn`.
    Dimacs,
    /// A CSV list of arcs between named nodes.
    Edges,
    /// A CSV cost matrix.
    Matrix,
    /// Rows of `.#ox*`.
    Grid,
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Baby => "baby",
            Self::Dimacs => "dimacs",
            Self::Edges => "edges",
            Self::Matrix => "matrix",
            Self::Grid => "grid",
        })
    }
}
