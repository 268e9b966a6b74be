//! A borrowed matrix of costs, and the questions that it can be asked.

use std::fmt;

use super::amounts::Amounts;
use super::entries::{Entries, MatrixEntry};
use super::plan::MatrixOutcome;
use crate::base::{Control, Error, parallel};

/// What it costs to pair each row with each column, or to send a unit from the one to the other.
///
/// The matrix is read in place, and the answer is the exact optimum of its numbers, however far
/// apart they lie. Infinity forbids a pair; when maximising, minus infinity does.
///
/// ```
/// use queenflow::{CostMatrix, MatrixOutcome, MatrixTask};
///
/// let costs = [4.0, 1.0, f64::INFINITY, 9.0, 2.0, 8.5];
/// let matrix = CostMatrix::row_major(&costs, 2, 3)?;
/// let MatrixOutcome::Optimal(plan) = matrix.solve(MatrixTask::Assign)? else { panic!() };
/// let columns: Vec<_> = plan.shipments().iter().map(|pair| pair.column).collect();
/// assert_eq!((columns, plan.cost().to_f64()), (vec![0, 1], 6.0));
/// # Ok::<(), queenflow::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct CostMatrix<'a> {
    pub(super) entries: Entries<'a>,
    pub(super) maximize: bool,
    pub(super) with_potentials: bool,
    pub(super) control: Control,
}

/// What to find in a [`CostMatrix`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum MatrixTask<'a> {
    /// Give each of the smaller side a partner of its own.
    Assign,
    /// Pair rows with columns so as to gain the most, where a pair gains what it costs less than
    /// this finite limit, or when maximising, more. This is lap's `cost_limit`.
    AssignWithin(f64),
    /// Send the rows' weights to the columns, which take theirs. The totals must agree to two
    /// parts in a million. Weights are rounded to units of about 2⁻⁶⁰ of the rows' total, the
    /// columns' are scaled to that total, and the plan is exactly optimal for those.
    TransportWeights(&'a [f64], &'a [f64]),
    /// Send the rows' whole supplies to meet the columns' demands. The totals must be equal, and
    /// below 2⁶³.
    TransportUnits(&'a [u64], &'a [u64]),
}

impl<'a> CostMatrix<'a> {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 1 << 30;

    /// Borrows `values`, which hold one row after another.
    ///
    /// # Errors
    /// If there are not `rows * columns` values, or a side exceeds [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn row_major<T: MatrixEntry>(
        values: &'a [T],
        rows: usize,
        columns: usize,
    ) -> Result<Self, Error> {
        check_shape(values.len(), rows, columns)?;
        Ok(Self::new(Entries::row_major(values, rows, columns)))
    }

    /// Borrows `values`, which hold one column after another.
    ///
    /// # Errors
    /// As [`row_major`](Self::row_major).
    pub fn column_major<T: MatrixEntry>(
        values: &'a [T],
        rows: usize,
        columns: usize,
    ) -> Result<Self, Error> {
        check_shape(values.len(), rows, columns)?;
        let transpose = Entries::row_major(values, columns, rows);
        Ok(Self::new(transpose.transposed()))
    }

    fn new(entries: Entries<'a>) -> Self {
        Self {
            entries,
            maximize: false,
            with_potentials: false,
            control: Control::new(),
        }
    }

    /// Whether to seek the largest total instead of the least.
    pub fn maximize(mut self, maximize: bool) -> Self {
        self.maximize = maximize;
        self
    }

    /// Whether plans come with the [potentials](crate::MatrixPlan::potentials) that prove them
    /// optimal. That takes a little longer, and never changes the plan.
    pub fn with_potentials(mut self, with_potentials: bool) -> Self {
        self.with_potentials = with_potentials;
        self
    }

    /// Sets the time limit and the observer of progress.
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }

    /// Finds an optimal plan, or the reason why there is none.
    ///
    /// It usually takes the time of a few dozen passes over the matrix or less, and at most two
    /// bytes an entry and some megabytes. Passes run on the current rayon pool, whose size changes no answer.
    ///
    /// # Errors
    /// [`Error::Invalid`] names a cost that is NaN or the wrong infinity, or says what is wrong
    /// with the amounts or the limit. [`Error::TimeLimit`] if the time runs out.
    pub fn solve(&self, task: MatrixTask<'_>) -> Result<MatrixOutcome, Error> {
        super::solve::solve(self, self.goal(task)?)
    }

    /// Solves each of many matrices, on all threads of the current rayon pool.
    pub fn solve_each(
        matrices: &[Self],
        task: MatrixTask<'_>,
    ) -> Vec<Result<MatrixOutcome, Error>> {
        let count = matrices.len();
        let solve = |done: usize| {
            let matrix = &matrices[done];
            matrix
                .control
                .checkpoint("matrices", done as u64, Some(count as u64))?;
            matrix.solve(task)
        };
        parallel::map(count, true, &|done| Ok(solve(done))).expect("each keeps its own error")
    }

    /// Checks that `outcome` is right for `task`, in exact arithmetic that the engines do not use.
    /// It takes O(rows × columns). A plan needs its [potentials](Self::with_potentials).
    ///
    /// # Errors
    /// [`Error::Invalid`] names the first flaw. Otherwise as [`solve`](Self::solve).
    pub fn check(&self, task: MatrixTask<'_>, outcome: &MatrixOutcome) -> Result<(), Error> {
        super::check::check(self, &self.goal(task)?, outcome)
    }

    fn goal(&self, task: MatrixTask<'_>) -> Result<Goal, Error> {
        let amounts = match task {
            MatrixTask::Assign => return Ok(Goal::Assign(None)),
            MatrixTask::AssignWithin(limit) if limit.is_finite() => {
                return Ok(Goal::Assign(Some(limit)));
            }
            MatrixTask::AssignWithin(limit) => {
                return Err(Error::invalid(format!(
                    "the limit is {limit}, but must be finite"
                )));
            }
            MatrixTask::TransportWeights(rows, columns) => {
                self.check_lengths(rows.len(), columns.len())?;
                Amounts::from_weights(rows, columns)?
            }
            MatrixTask::TransportUnits(rows, columns) => {
                self.check_lengths(rows.len(), columns.len())?;
                Amounts::from_whole(rows, columns)?
            }
        };
        Ok(Goal::Transport(amounts))
    }

    fn check_lengths(&self, supplies: usize, demands: usize) -> Result<(), Error> {
        let Entries { rows, columns, .. } = self.entries;
        if (supplies, demands) == (rows, columns) {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "the matrix is {rows} by {columns}, but the supplies and demands are {supplies} by {demands}"
        )))
    }
}

/// A task that has been found valid.
pub(super) enum Goal {
    /// With its limit.
    Assign(Option<f64>),
    Transport(Amounts),
}

fn check_shape(values: usize, rows: usize, columns: usize) -> Result<(), Error> {
    if rows.max(columns) > CostMatrix::MAX_SIDE {
        return Err(Error::TooLarge {
            what: "a side of a matrix",
            limit: CostMatrix::MAX_SIDE as u64,
        });
    }
    if rows.checked_mul(columns) != Some(values) {
        return Err(Error::invalid(format!(
            "the matrix is {rows} by {columns}, but the number of costs is {values}"
        )));
    }
    Ok(())
}

impl fmt::Debug for CostMatrix<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("CostMatrix")
            .field("rows", &self.entries.rows)
            .field("columns", &self.entries.columns)
            .field("maximize", &self.maximize)
            .finish_non_exhaustive()
    }
}
