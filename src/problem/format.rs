//! The kinds of problem file.

use crate::base::Setting;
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
    /// A cost matrix with supplies in one margin and demands in the other.
    Transport,
    /// An assignment as a list: person, job, cost. A pair that is not listed is forbidden.
    Pairs,
    /// A person and then their choices in order, on each row. The cost is the rank, from 1.
    Choices,
    /// A square matrix of arcs, node by node. An empty cell is no arc.
    Adjacency,
    /// `n m` or `n m s t`, then m lines of `from to capacity [cost]`.
    Contest,
    /// The model that Excel's Solver, or OpenSolver, saved in an `.xlsx` or `.xlsm` workbook.
    Solver,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Baby,
        Self::Dimacs,
        Self::Edges,
        Self::Matrix,
        Self::Grid,
        Self::Transport,
        Self::Pairs,
        Self::Choices,
        Self::Adjacency,
        Self::Contest,
        Self::Solver,
    ];

    /// The format that displays as `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        let mut formats = Self::ALL.iter().copied();
        formats.find(|format| format.to_string() == name)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Baby => "baby",
            Self::Dimacs => "dimacs",
            Self::Edges => "edges",
            Self::Matrix => "matrix",
            Self::Grid => "grid",
            Self::Transport => "transport",
            Self::Pairs => "pairs",
            Self::Choices => "choices",
            Self::Adjacency => "adjacency",
            Self::Contest => "contest",
            Self::Solver => "solver",
        })
    }
}

impl Format {
    /// As a message names it.
    pub(crate) fn setting(self) -> Setting {
        Setting::variant("format", "Format", self)
    }
}
