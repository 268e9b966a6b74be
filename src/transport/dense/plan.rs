//! The answers for a matrix.

use num_bigint::BigInt;

use super::entries::Cell;
use super::shortage::MatrixShortage;
use crate::base::{Exact, order};
use crate::transport::powers::times_power_of_two;

/// The verdict on a [`MatrixTask`](crate::MatrixTask).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MatrixOutcome {
    /// A best plan.
    Optimal(MatrixPlan),
    /// The forbidden pairs leave no plan.
    Infeasible(MatrixShortage),
}

/// A pair that a plan uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Shipment {
    /// Counted from 0.
    pub row: usize,
    /// Counted from 0.
    pub column: usize,
    /// More than 0, and 1 in an assignment. See [`MatrixPlan::weight`].
    pub units: u64,
}

impl Shipment {
    /// Sorts by row and then by column.
    pub(super) fn key(&self) -> u64 {
        order::pair_key(self.row as u32, self.column as u32)
    }
}

/// An optimal assignment or transport plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatrixPlan {
    pub(super) shipments: Vec<Shipment>,
    /// The entry of each shipment.
    pub(super) unit_costs: Vec<Cell>,
    /// A unit weighs 2 to this power.
    pub(super) exponent: i32,
    pub(super) potentials: Option<(Vec<Exact>, Vec<Exact>)>,
}

impl MatrixPlan {
    /// The pairs in use, by row and then by column. They are fewer than rows and columns together.
    pub fn shipments(&self) -> &[Shipment] {
        &self.shipments
    }

    /// What so many units weigh, to the nearest double. A unit weighs 1 unless the task was
    /// [`TransportWeights`](crate::MatrixTask::TransportWeights).
    pub fn weight(&self, units: u64) -> f64 {
        times_power_of_two(units as f64, self.exponent)
    }

    /// The sum of weight times cost over the shipments, worked out on each call.
    pub fn cost(&self) -> Exact {
        let costs = self.unit_costs.iter().filter_map(|cell| cell.exact());
        let terms = self.shipments.iter().zip(costs);
        let exponents = terms.clone().map(|(_, cost)| cost.exponent);
        let lowest = exponents.min().unwrap_or(0);
        let total: BigInt = terms
            .map(|(shipment, cost)| {
                BigInt::from(cost.mantissa * i128::from(shipment.units)) << (cost.exponent - lowest)
            })
            .sum();
        Exact::new(total, lowest + self.exponent)
    }

    /// The proof, if it was [asked for](crate::CostMatrix::with_potentials): a number for each row
    /// and one for each column.
    ///
    /// No pair costs less than the sum of its two, and a pair in use costs just that. In an
    /// assignment those of the larger side are at most 0, and 0 where unused. Under a limit all
    /// this holds for the costs capped at the limit. When maximising, the inequalities turn round.
    pub fn potentials(&self) -> Option<(&[Exact], &[Exact])> {
        let (rows, columns) = self.potentials.as_ref()?;
        Some((rows, columns))
    }
}
