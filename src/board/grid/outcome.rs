//! The two ways that solving a grid can end.

use std::fmt;

use super::{Flows, Grid};
use crate::board::{Square, counted};
use crate::mcmf::Engine;

/// The verdict on a [`Grid`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GridOutcome {
    /// Every target can be covered.
    Optimal(GridSolution),
    /// Some cannot.
    Infeasible(Shortage),
}

/// The fewest moves that cover the targets of a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridSolution {
    pub(crate) grid: Grid,
    pub(crate) moves: u64,
    pub(super) engine: Engine,
    pub(crate) flows: Flows,
    /// One for each cell. Neighbours differ by at most 1, and flow only climbs. Tokens off the
    /// targets that stay are at 0 or below, and those that leave are at 0 or above.
    pub(crate) potentials: Vec<i32>,
}

impl GridSolution {
    /// The number of moves.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The engine that found them; [`Engine::Auto`] stands for the method made for grids.
    pub fn engine(&self) -> Engine {
        self.engine
    }
}

/// A region of a grid that no token can enter, with more targets than tokens.
///
/// It displays as a sentence that names the region.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortage {
    pub(crate) grid: Grid,
    pub(super) squares: Vec<Square>,
    pub(super) tokens: u64,
    pub(super) targets: u64,
    pub(super) empty_target: Square,
    pub(super) is_walled_off: bool,
}

impl Shortage {
    /// The floor squares of the region, in reading order.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The number of tokens in it.
    pub fn tokens(&self) -> u64 {
        self.tokens
    }

    /// The number of targets in it.
    pub fn targets(&self) -> u64 {
        self.targets
    }

    /// "row 2" or "rows 2-5".
    fn extent(&self, noun: &str, coordinate: fn(&Square) -> u32) -> String {
        let coordinates = self.squares.iter().map(coordinate);
        match coordinates
            .clone()
            .min()
            .zip(coordinates.max())
            .unwrap_or_default()
        {
            (first, last) if first == last => format!("{noun} {first}"),
            (first, last) => format!("{noun}s {first}-{last}"),
        }
    }
}

impl fmt::Display for Shortage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_walled_off {
            write!(
                formatter,
                "the walled-off region around the target at {}",
                self.empty_target
            )?;
        } else {
            write!(formatter, "the whole floor")?;
        }
        write!(
            formatter,
            ", {} in {} and {}, has {} but {}",
            counted(self.squares.len() as u64, "square"),
            self.extent("row", |square| square.row),
            self.extent("column", |square| square.column),
            counted(self.targets, "target"),
            counted(self.tokens, "token"),
        )
    }
}
