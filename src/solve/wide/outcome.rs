//! Outcomes whose costs and potentials have any length, and their checker.
//!
//! The checker shares no code with the refinement.

use num_bigint::BigInt;

use crate::base::ArcId;
use crate::network::{Column, Cut, Flaw, Network, require};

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

/// As [`Network::verify`], with `cost` in place of the network's own.
pub(crate) fn verify_wide(
    network: &Network,
    cost: impl Fn(ArcId) -> BigInt,
    outcome: &WideOutcome,
) -> Result<(), Flaw> {
    match outcome {
        WideOutcome::Optimal(solution) => {
            let total = proven_cost(network, cost, &solution.flows, &solution.potentials)?;
            require(total == solution.cost, Flaw::WrongTotal)
        }
        WideOutcome::Infeasible(cut) => network.verify_cut(cut),
        WideOutcome::Unbounded(cycle) => {
            let total = proven_gain(network, cost, &cycle.arcs)?;
            require(total == cycle.cost, Flaw::WrongTotal)?;
            network.verify_feasible(&cycle.feasible_flows)
        }
    }
}

/// The cost of `flows`, if they are feasible and `potentials` prove it least.
pub(super) fn proven_cost(
    network: &Network,
    cost: impl Fn(ArcId) -> BigInt,
    flows: &Column,
    potentials: &[BigInt],
) -> Result<BigInt, Flaw> {
    require(potentials.len() == network.node_count(), Flaw::OtherNetwork)?;
    network.verify_feasible(flows)?;
    let mut total = BigInt::ZERO;
    for (arc, flow) in network.arcs().zip(flows.iter()) {
        let (spec, cost) = (network.spec(arc), cost(arc));
        if flow != 0 {
            total += &cost * flow;
        }
        let arriving = cost + &potentials[network.tail(arc).index()];
        let reduced = arriving.cmp(&potentials[network.head(arc).index()]);
        let complementary = (reduced.is_le() || flow == spec.lower)
            && (reduced.is_ge() || Some(flow) == spec.capacity);
        require(complementary, Flaw::NotComplementary(arc))?;
    }
    Ok(total)
}

/// The cost of `arcs`, if they are a negative cycle of unlimited capacity.
pub(super) fn proven_gain(
    network: &Network,
    cost: impl Fn(ArcId) -> BigInt,
    arcs: &[ArcId],
) -> Result<BigInt, Flaw> {
    network.verify_unlimited_cycle(arcs)?;
    let total = arcs.iter().copied().map(cost).sum();
    require(total < BigInt::ZERO, Flaw::CycleIsNotNegative)?;
    Ok(total)
}
