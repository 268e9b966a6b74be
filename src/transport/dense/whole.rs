//! The engines as the rest of the crate calls them: on whole costs, with no pair forbidden.

use super::matrix::{CostMatrix, MatrixTask};
use super::plan::{MatrixOutcome, Shipment};
use crate::base::{Control, Error, Exact};

/// No pair costs less than the sum of its two potentials, and a pair in use costs just that. In an
/// assignment those of the larger side are at most 0, and 0 where unused.
pub(crate) struct WholeOptimum {
    pub shipments: Vec<Shipment>,
    pub row_potentials: Vec<i128>,
    pub column_potentials: Vec<i128>,
}

/// Minimises over row-major `costs`. `task` is [`MatrixTask::Assign`] or
/// [`MatrixTask::TransportUnits`].
pub(crate) fn solve_whole(
    costs: &[i64],
    (rows, columns): (usize, usize),
    task: MatrixTask<'_>,
    control: &Control,
) -> Result<WholeOptimum, Error> {
    let matrix = CostMatrix::row_major(costs, rows, columns)?;
    let matrix = matrix.with_potentials(true).control(control.clone());
    let MatrixOutcome::Optimal(plan) = matrix.solve(task)? else {
        unreachable!("integers forbid no pair");
    };
    let (rows, columns) = plan.potentials().expect("they were asked for");
    let whole = |side: &[Exact]| side.iter().map(Exact::to_i128).collect::<Option<_>>();
    Ok(WholeOptimum {
        row_potentials: whole(rows).ok_or(Error::Overflow)?,
        column_potentials: whole(columns).ok_or(Error::Overflow)?,
        shipments: plan.shipments,
    })
}
