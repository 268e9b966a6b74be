//! An assignment that came as a matrix, which the engine for cost matrices solves.

use super::{AssignmentOutcome, Matching};
use crate::base::{Control, Error, Exact};
use crate::transport::{CostMatrix, MatrixOutcome, MatrixTask};

/// The cost of every pair, row by row.
#[derive(Clone, Debug)]
pub(super) enum Matrix {
    Whole(Vec<i64>),
    /// Infinity forbids a pair, and all others are finite.
    Doubles(Vec<f64>),
}

impl Matrix {
    pub fn solve(
        &self,
        rows: usize,
        columns: usize,
        control: &Control,
    ) -> Result<AssignmentOutcome<Exact>, Error> {
        let matrix = match self {
            Self::Whole(costs) => CostMatrix::row_major(costs, rows, columns)?,
            Self::Doubles(costs) => CostMatrix::row_major(costs, rows, columns)?,
        };
        let matrix = matrix.with_potentials(true).control(control.clone());
        let found = match matrix.solve(MatrixTask::Assign)? {
            MatrixOutcome::Optimal(plan) => {
                let (row_prices, column_prices) = plan.potentials().expect("they were asked for");
                let pairs = plan.shipments().iter().map(|pair| (pair.row, pair.column));
                Ok(Matching {
                    cost: plan.cost(),
                    pairs: pairs.collect(),
                    row_prices: row_prices.to_vec(),
                    column_prices: column_prices.to_vec(),
                })
            }
            MatrixOutcome::Infeasible(shortage) => Err(shortage),
        };
        Ok(AssignmentOutcome::new(found))
    }
}
