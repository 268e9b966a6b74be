//! Checks an outcome against the doubles it claims to solve. It shares no code with the refinement.

use std::borrow::Cow;

use num_bigint::BigInt;

use super::scaled::{Field, Scaled};
use super::{ExactOutcome, ExactSolution, Floats, loaded};
use crate::base::{ArcId, Exact};
use crate::network::{Column, Flaw, Network, require};
use crate::solve::wide::digits::Digits;
use crate::solve::{Terminals, membership};

impl Floats<'_> {
    /// Checks the proof in `outcome` without solving, in a few exact sums for each arc.
    ///
    /// # Errors
    /// The first flaw in the proof; [`Flaw::OtherNetwork`] if the question itself is invalid.
    pub fn verify(&self, outcome: &ExactOutcome) -> Result<(), Flaw> {
        let scaled = Scaled::new(self).map_err(|_| Flaw::OtherNetwork)?;
        let network = &*scaled.network;
        let cost = |arc| scaled.cost(arc).whole();
        match outcome {
            ExactOutcome::Optimal(solution) => {
                require(solution.unit == scaled.unit, Flaw::OtherNetwork)?;
                let (loaded, value) = carrying(&scaled, &solution.flows)?;
                require(value == solution.value, Flaw::WrongTotal)?;
                let potentials = (solution.potentials.iter())
                    .map(|potential| Some(potential.count_of(scaled.cost_unit)?.big()))
                    .collect::<Option<Vec<_>>>()
                    .ok_or(Flaw::OtherNetwork)?;
                let total = proven_cost(&loaded, cost, &solution.flows, &potentials)?;
                let total = Exact::new(total, scaled.cost_unit + scaled.unit);
                require(total == solution.cost, Flaw::WrongTotal)?;
                verify_largest(network, scaled.terminals, solution)?;
            }
            ExactOutcome::Infeasible(cut) => {
                let found = match scaled.terminals.map(|terminals| terminals.closed(network)) {
                    Some(closed) => closed.map_err(|_| Flaw::OtherNetwork)?.cut_of(&cut.nodes),
                    None => network.cut_of(&cut.nodes),
                }?;
                require(found.in_units_of(scaled.unit) == *cut, Flaw::WrongTotal)?;
            }
            ExactOutcome::Unbounded(cycle) => {
                let total = Exact::new(proven_gain(network, cost, &cycle.arcs)?, scaled.cost_unit);
                require(total == cycle.cost, Flaw::WrongTotal)?;
                let (loaded, _) = carrying(&scaled, &cycle.feasible_flows)?;
                loaded.verify_feasible(&cycle.feasible_flows)?;
            }
            ExactOutcome::Unlimited {
                path,
                feasible_flows,
            } => {
                let flows: Column = feasible_flows.iter().copied().collect();
                let terminals = scaled.terminals.ok_or(Flaw::OtherNetwork)?;
                let (loaded, _) = carrying(&scaled, &flows)?;
                loaded.verify_feasible(&flows)?;
                let closed = terminals.closed(network).map_err(|_| Flaw::OtherNetwork)?;
                let back = ArcId(network.arc_count() as u32);
                closed.verify_unlimited_cycle(&[&path[..], &[back]].concat())?;
            }
        }
        match scaled.ignored_limit_in(outcome) {
            Some(Field::Capacity(arc)) => Err(Flaw::OutOfBounds(arc)),
            Some(_) => Err(Flaw::NotLargest),
            None => Ok(()),
        }
    }
}

/// What `flows` send between the terminals, which must be allowed, and the network that asks for
/// just that much.
fn carrying<'a>(scaled: &'a Scaled<'_>, flows: &Column) -> Result<(Cow<'a, Network>, i128), Flaw> {
    let network = &*scaled.network;
    let Some(terminals) = scaled.terminals else {
        return Ok((Cow::Borrowed(network), 0));
    };
    let allowed = 0..=terminals.limit.unwrap_or(i128::MAX);
    let value = terminals.value_of(network, flows);
    let value = (value.filter(|value| allowed.contains(value))).ok_or(Flaw::NotLargest)?;
    let loaded = loaded(network, terminals, value).map_err(|_| Flaw::WrongTotal)?;
    Ok((Cow::Owned(loaded), value))
}

/// Checks that a feasible flow has reached its limit or fills its cut.
fn verify_largest(
    network: &Network,
    terminals: Option<Terminals>,
    solution: &ExactSolution,
) -> Result<(), Flaw> {
    let (terminals, side) = match (terminals, solution.source_side()) {
        (None, side) => return require(side.is_none(), Flaw::OtherNetwork),
        (Some(ends), None) => return require(ends.limit == Some(solution.value), Flaw::NotLargest),
        (Some(terminals), Some(side)) => (terminals, side),
    };
    let known = side.iter().all(|node| node.index() < network.node_count());
    require(known, Flaw::OtherNetwork)?;
    let inside = membership(network, side);
    let is_full = |(arc, flow)| {
        let spec = network.spec(arc);
        match [network.tail(arc), network.head(arc)].map(|end| inside[end.index()]) {
            [true, false] => Some(flow) == spec.capacity,
            [false, true] => flow == spec.lower,
            _ => true,
        }
    };
    let separates = inside[terminals.source.index()] && !inside[terminals.sink.index()];
    let is_tight = network.arcs().zip(solution.flows.iter()).all(is_full);
    require(separates && is_tight, Flaw::NotLargest)
}

/// The cost of `flows`, if they are feasible and `potentials` prove it least.
fn proven_cost(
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
fn proven_gain(
    network: &Network,
    cost: impl Fn(ArcId) -> BigInt,
    arcs: &[ArcId],
) -> Result<BigInt, Flaw> {
    network.verify_unlimited_cycle(arcs)?;
    let total = arcs.iter().copied().map(cost).sum();
    require(total < BigInt::ZERO, Flaw::CycleIsNotNegative)?;
    Ok(total)
}
