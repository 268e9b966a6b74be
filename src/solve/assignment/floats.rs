//! Assignments whose costs are doubles.

use super::pairs::{Pairs, Priced};
use super::{AssignmentOutcome, Matching};
use crate::base::{ArcId, Error, Exact};
use crate::mcmf::Options;
use crate::network::{Flaw, Network};
use crate::solve::ExactOutcome;

/// An [`Assignment`](crate::Assignment) whose costs are any finite doubles. The answer is the exact
/// optimum of those numbers, found as [`Floats::solve`](crate::Floats::solve) finds it.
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
    /// Finite, one for each allowed pair.
    costs: Vec<f64>,
}

impl FloatAssignment {
    /// An assignment in which every pair is still forbidden.
    ///
    /// # Errors
    /// As [`Assignment::new`](crate::Assignment::new).
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        Ok(Self {
            pairs: Pairs::new(rows, columns)?,
            costs: Vec::new(),
        })
    }

    /// An assignment from a matrix, given row by row. Infinity forbids a pair.
    ///
    /// # Errors
    /// As [`Assignment::dense`](crate::Assignment::dense) and [`allow`](Self::allow).
    pub fn dense(rows: usize, columns: usize, costs: &[f64]) -> Result<Self, Error> {
        let mut assignment = Self::new(rows, columns)?;
        for ((row, column), &cost) in assignment.pairs.cells(costs.len())?.zip(costs) {
            assignment.allow(row, column, cost)?;
        }
        Ok(assignment)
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
        if cost == f64::INFINITY {
            return self.pairs.check(row, column);
        }
        if !cost.is_finite() {
            let cause = format!("the cost of the pair ({row}, {column}) is {cost}");
            return Err(Error::invalid(cause));
        }
        self.pairs.allow(row, column, 0)?;
        self.costs.push(cost);
        Ok(())
    }

    /// Matches the smaller side fully.
    ///
    /// # Errors
    /// If the [`Control`](crate::Control) stops it.
    pub fn solve(&self) -> Result<AssignmentOutcome<Exact>, Error> {
        self.pairs.solve(|network| self.least_cost(network))
    }

    /// Matches as many pairs as possible, at the least cost for that many.
    ///
    /// # Errors
    /// If the [`Control`](crate::Control) stops it.
    pub fn solve_partial(&self) -> Result<Matching<Exact>, Error> {
        self.pairs.solve_partial(|network| self.least_cost(network))
    }

    /// As [`Assignment::verify`](crate::Assignment::verify).
    ///
    /// # Errors
    /// The first flaw in the proof.
    pub fn verify(&self, outcome: &AssignmentOutcome<Exact>) -> Result<(), Flaw> {
        let cost = |arc: ArcId| Exact::from_f64(self.costs[arc.index()]).expect("finite");
        self.pairs.verify(cost, outcome)
    }

    fn least_cost(&self, network: &Network) -> Result<Priced<Exact>, Error> {
        let mut costs = self.costs.clone();
        // The arcs of hubs are free.
        costs.resize(network.arc_count(), 0.0);
        let question = network.floats().costs(&costs);
        Ok(
            match question.options(self.pairs.options.clone()).solve()? {
                // Whole amounts are left in units of 1.
                ExactOutcome::Optimal(found) => Some((found.cost, found.flows, found.potentials)),
                _ => None,
            },
        )
    }
}
