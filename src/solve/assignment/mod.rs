//! Pairing rows with columns at the least cost.

mod floats;
mod largest;
mod matching;
mod pairs;
mod verify;

pub use floats::FloatAssignment;
pub(crate) use largest::crowded_set;
pub use matching::{AssignmentOutcome, Matching};
use pairs::{Pairs, Priced};

use crate::base::{ArcId, Error};
use crate::mcmf::Options;
use crate::network::{Amount, Flaw, Network, Outcome};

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
    /// An assignment in which every pair is still forbidden.
    ///
    /// # Errors
    /// If rows and columns together exceed [`Network::MAX_NODES`].
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        Pairs::new(rows, columns).map(|pairs| Self { pairs })
    }

    /// An assignment that allows every pair, from a matrix given row by row.
    ///
    /// # Errors
    /// If there are not `rows * columns` costs, or that is more than [`Network::MAX_ARCS`].
    pub fn dense<Kind>(
        rows: usize,
        columns: usize,
        costs: &[impl Amount<Kind> + Copy],
    ) -> Result<Self, Error> {
        let mut pairs = Pairs::new(rows, columns)?;
        for ((row, column), &cost) in pairs.cells(costs.len())?.zip(costs) {
            pairs.allow(row, column, cost.widen())?;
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
    /// If there is no such row or column, or there are [`Network::MAX_ARCS`] pairs already.
    pub fn allow<Kind>(
        &mut self,
        row: usize,
        column: usize,
        cost: impl Amount<Kind>,
    ) -> Result<(), Error> {
        self.pairs.allow(row, column, cost.widen())
    }

    /// Matches the smaller side fully, by one min-cost solve.
    ///
    /// # Errors
    /// As [`Network::solve`].
    pub fn solve(&self) -> Result<AssignmentOutcome, Error> {
        self.pairs.solve(|network| self.least_cost(network))
    }

    /// Matches as many pairs as possible, at the least cost for that many.
    ///
    /// # Errors
    /// As [`Network::solve`].
    pub fn solve_partial(&self) -> Result<Matching, Error> {
        self.pairs.solve_partial(|network| self.least_cost(network))
    }

    /// Checks the proof in an outcome of [`solve`](Self::solve), in time linear in the pairs.
    ///
    /// # Errors
    /// The first flaw in the proof. It counts the rows and then the columns as nodes, and the
    /// allowed pairs as arcs.
    pub fn verify(&self, outcome: &AssignmentOutcome) -> Result<(), Flaw> {
        let cost = |arc: ArcId| self.pairs.network.spec(arc).cost.into();
        self.pairs.verify(cost, outcome)
    }

    fn least_cost(&self, network: &Network) -> Result<Priced<i128>, Error> {
        Ok(match network.solve_with(&self.pairs.options)? {
            Outcome::Optimal(found) => {
                let potentials = found.potentials().collect();
                Some((found.cost, found.flows, potentials))
            }
            _ => None,
        })
    }
}
