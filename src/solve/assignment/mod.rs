//! Pairing rows with columns at the least cost.

mod bipartite;
mod floats;
mod matching;
mod matrix;
mod pairs;
mod sparse;
mod verify;

pub(crate) use bipartite::Bipartite;
pub use floats::FloatAssignment;
pub use matching::{AssignmentOutcome, Matching};
use matrix::Matrix;
use pairs::Pairs;
pub use sparse::SparseCostMatrix;

use crate::base::Error;
use crate::mcmf::Options;
use crate::network::{Amount, Flaw};

/// Rows, columns, and what it costs to pair them. A pair that is never allowed is forbidden.
///
/// ```
/// use queenflow::{Assignment, AssignmentOutcome};
///
/// let mut shifts = Assignment::new(2, 3)?;
/// for (worker, shift, cost) in [(0, 0, 4), (0, 1, 1), (1, 1, 2), (1, 2, 9)] {
///     shifts.allow(worker, shift, cost)?;
/// }
/// let AssignmentOutcome::Optimal(matching) = shifts.solve()? else { panic!() };
/// assert_eq!((matching.pairs(), matching.cost()), (&[(0, 0), (1, 1)][..], 6));
/// # Ok::<(), queenflow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Assignment {
    pairs: Pairs,
}

impl Assignment {
    /// An assignment in which every pair is still forbidden. Unless a cost needs more than 64 bits,
    /// it is solved as a [`SparseCostMatrix`] is.
    ///
    /// # Errors
    /// If rows and columns together exceed [`Network::MAX_NODES`](crate::Network::MAX_NODES).
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        Pairs::new(rows, columns).map(|pairs| Self { pairs })
    }

    /// An assignment that allows every pair, from a matrix given row by row. Unless a cost needs
    /// more than 64 bits, it is solved as a [`CostMatrix`](crate::CostMatrix) is.
    ///
    /// # Errors
    /// If there are not `rows * columns` costs, or that is more than [`Network::MAX_ARCS`](crate::Network::MAX_ARCS).
    pub fn dense(rows: usize, columns: usize, costs: &[impl Amount]) -> Result<Self, Error> {
        let mut pairs = Pairs::new(rows, columns)?;
        pairs.check_cells(costs.len())?;
        if costs.iter().all(|cost| i64::try_from(cost.widen()).is_ok()) {
            let costs = costs.iter().map(|cost| cost.widen() as i64);
            pairs.matrix = Some(Matrix::Whole(costs.collect()));
        } else {
            for (cell, cost) in costs.iter().enumerate() {
                pairs.allow_whole(cell / columns, cell % columns, cost.widen())?;
            }
        }
        Ok(Self { pairs })
    }

    /// Sets the engine and the time limit.
    #[must_use]
    pub fn options(mut self, options: Options) -> Self {
        self.pairs.options = options;
        self
    }

    /// Allows a pair, counted from 0. If it is allowed twice, the lower cost counts.
    ///
    /// # Errors
    /// If there is no such row or column, or there are [`Network::MAX_ARCS`](crate::Network::MAX_ARCS) pairs already.
    pub fn allow(&mut self, row: usize, column: usize, cost: impl Amount) -> Result<(), Error> {
        self.pairs.allow_whole(row, column, cost.widen())
    }

    /// Matches the smaller side fully.
    ///
    /// # Errors
    /// As [`Network::solve`](crate::Network::solve).
    pub fn solve(&self) -> Result<AssignmentOutcome, Error> {
        self.pairs.solve()?.into_whole()
    }

    /// Matches as many pairs as possible, at the least cost for that many.
    ///
    /// # Errors
    /// As [`Network::solve`](crate::Network::solve).
    pub fn solve_partial(&self) -> Result<Matching, Error> {
        self.pairs.solve_partial()?.into_whole()
    }

    /// Checks the proof in an outcome of [`solve`](Self::solve), in time linear in the pairs.
    ///
    /// # Errors
    /// The first flaw in the proof. It counts the rows and then the columns as nodes, and the
    /// allowed pairs as arcs.
    pub fn verify(&self, outcome: &AssignmentOutcome) -> Result<(), Flaw> {
        self.pairs.verify(&outcome.to_exact())
    }
}
