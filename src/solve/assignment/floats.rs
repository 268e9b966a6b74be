//! Assignments whose costs are doubles.

use super::{AssignmentOutcome, Matching, Matrix, Pairs};
use crate::base::{Error, Exact};
use crate::mcmf::Options;
use crate::network::Flaw;

/// An [`Assignment`](crate::Assignment) whose costs are any finite doubles. The answer is the exact
/// optimum of those numbers.
///
/// ```
/// use queenflow::{AssignmentOutcome, FloatAssignment};
///
/// // In doubles, both matchings would add up to 1e300.
/// let jobs = FloatAssignment::dense(2, 2, &[1e300, 1e300, 1e-300, 2e-300])?;
/// let AssignmentOutcome::Optimal(matching) = jobs.solve()? else { panic!() };
/// assert_eq!(matching.pairs(), [(0, 1), (1, 0)]);
/// # Ok::<(), queenflow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FloatAssignment {
    pairs: Pairs,
}

impl FloatAssignment {
    /// An assignment in which every pair is still forbidden.
    ///
    /// # Errors
    /// As [`Assignment::new`](crate::Assignment::new).
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        Pairs::new(rows, columns).map(|pairs| Self { pairs })
    }

    /// An assignment from a matrix, given row by row. Infinity forbids a pair. It is solved as a
    /// [`CostMatrix`](crate::CostMatrix) is.
    ///
    /// # Errors
    /// As [`Assignment::dense`](crate::Assignment::dense) and [`allow`](Self::allow).
    pub fn dense(rows: usize, columns: usize, costs: &[f64]) -> Result<Self, Error> {
        let mut pairs = Pairs::new(rows, columns)?;
        pairs.check_cells(costs.len())?;
        if let Some(cell) = costs.iter().position(|&cost| is_refused(cost)) {
            return Err(refusal(cell / columns, cell % columns, costs[cell]));
        }
        pairs.matrix = Some(Matrix::Doubles(costs.to_vec()));
        Ok(Self { pairs })
    }

    /// Sets the engine and the time limit.
    #[must_use]
    pub fn options(mut self, options: Options) -> Self {
        self.pairs.options = options;
        self
    }

    /// Allows a pair, counted from 0, unless its cost is infinity. If it is allowed twice, the
    /// lower cost counts.
    ///
    /// # Errors
    /// If the cost is NaN or minus infinity, and as [`Assignment::allow`](crate::Assignment::allow).
    pub fn allow(&mut self, row: usize, column: usize, cost: f64) -> Result<(), Error> {
        if is_refused(cost) {
            return Err(refusal(row, column, cost));
        }
        self.pairs.allow_double(row, column, cost)
    }

    /// Matches the smaller side fully.
    ///
    /// # Errors
    /// If the [`Control`](crate::Control) stops it.
    pub fn solve(&self) -> Result<AssignmentOutcome<Exact>, Error> {
        self.pairs.solve()
    }

    /// Matches as many pairs as possible, at the least cost for that many.
    ///
    /// # Errors
    /// If the [`Control`](crate::Control) stops it.
    pub fn solve_partial(&self) -> Result<Matching<Exact>, Error> {
        self.pairs.solve_partial()
    }

    /// As [`Assignment::verify`](crate::Assignment::verify).
    ///
    /// # Errors
    /// The first flaw in the proof.
    pub fn verify(&self, outcome: &AssignmentOutcome<Exact>) -> Result<(), Flaw> {
        self.pairs.verify(outcome)
    }
}

fn is_refused(cost: f64) -> bool {
    cost.is_nan() || cost == f64::NEG_INFINITY
}

pub(super) fn refusal(row: usize, column: usize, cost: f64) -> Error {
    Error::invalid(format!("the cost of the pair ({row}, {column}) is {cost}"))
}
