//! Outcomes whose costs and potentials have any length.

use num_bigint::BigInt;

use crate::network::{Column, Cut, Cycle};

/// As [`Outcome`](crate::Outcome).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WideOutcome {
    Optimal(WideSolution),
    Infeasible(Cut),
    Unbounded(Cycle<BigInt>),
}

/// As [`Solution`](crate::Solution).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WideSolution {
    pub(crate) cost: BigInt,
    pub(crate) flows: Column,
    pub(crate) potentials: Vec<BigInt>,
}
