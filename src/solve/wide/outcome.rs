//! Outcomes whose costs and potentials have any length.

use num_bigint::BigInt;

use crate::base::ArcId;
use crate::network::{Column, Cut};

/// As [`Outcome`](crate::Outcome).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WideOutcome {
    Optimal(WideSolution),
    Infeasible(Cut),
    Unbounded(WideCycle),
}

/// As [`Solution`](crate::Solution).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WideSolution {
    pub(crate) cost: BigInt,
    pub(crate) flows: Column,
    pub(crate) potentials: Vec<BigInt>,
}

/// As [`Cycle`](crate::Cycle).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WideCycle {
    pub(crate) arcs: Vec<ArcId>,
    pub(crate) cost: BigInt,
    pub(crate) feasible_flows: Column,
}
