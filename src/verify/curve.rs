//! Checks a cost curve against the optima along it. The first is checked in full, and each later
//! one only where it differs from the one before.

use std::collections::BTreeMap;

use ethnum::I256;

use crate::base::{ArcId, NodeId};
use crate::mcmf::Adjacency;
use crate::network::{Column, Flaw, Network, Solution, require};
use crate::solve::{Curve, Reach, Sample, Tangent, Terminals, extend};

impl Curve {
    /// Checks that the samples are optima that run from the least feasible amount to `largest`,
    /// with a straight curve between each two, and that the breakpoints are their corners.
    pub(crate) fn verify(
        &self,
        network: &Network,
        terminals: Terminals,
        largest: i128,
    ) -> Result<(), Flaw> {
        let (first, rest) = self.samples.split_first().ok_or(Flaw::OtherNetwork)?;
        let solution = least_optimum(network, terminals, first)?;
        let mut left = Tangent::new(terminals, first.amount, &solution);
        let mut corners = vec![(first.amount, first.cost)];
        let mut arcs: Vec<ArcId> = network.arcs().collect();
        arcs.sort_by_key(|&arc| (network.ends(arc), network.spec(arc).cost));
        let mut replay = Replay::new(network, solution, &arcs);
        for sample in rest {
            require(sample.amount > left.amount, Flaw::WrongTotal)?;
            replay.follow(sample, terminals, sample.amount - left.amount)?;
            let right = Tangent::new(terminals, sample.amount, &replay.solution);
            require(left.is_straight_to(right), Flaw::WrongTotal)?;
            extend(&mut corners, (sample.amount, sample.cost));
            left = right;
        }
        require(
            left.amount == largest && corners == self.breakpoints,
            Flaw::WrongTotal,
        )
    }
}

/// The solution in the `first` sample, if it is optimal and no smaller amount is feasible.
fn least_optimum(
    network: &Network,
    terminals: Terminals,
    first: &Sample,
) -> Result<Solution, Flaw> {
    let mut solution = Solution {
        cost: first.cost,
        flows: Column::Zeros(network.arc_count()),
        potentials: Column::Zeros(network.node_count()),
    };
    apply(&mut solution.flows, &first.flows)?;
    apply(&mut solution.potentials, &first.potentials)?;
    let mut loaded = network.clone();
    require(
        first.amount >= 0 && terminals.send(&mut loaded, first.amount).is_ok(),
        Flaw::WrongTotal,
    )?;
    loaded.verify_solution(&solution)?;
    let can_return =
        || Reach::residual(network, &solution.flows, terminals.sink).contains(terminals.source);
    require(first.amount == 0 || !can_return(), Flaw::WrongTotal)?;
    Ok(solution)
}

fn apply(column: &mut Column, changes: &[(usize, i128)]) -> Result<(), Flaw> {
    for &(index, value) in changes {
        require(index < column.len(), Flaw::OtherNetwork)?;
        column.set(index, value);
    }
    Ok(())
}

/// A proven optimum, and what it takes to prove the next.
struct Replay<'a> {
    network: &'a Network,
    solution: Solution,
    /// Each set of parallel arcs by increasing cost, with its [`gap`] when it was last checked.
    bundles: Vec<(&'a [ArcId], I256)>,
    /// The bundles at each node.
    incident: Adjacency<u32>,
}

/// The cost at which `arc` would have a reduced cost of 0.
fn gap(network: &Network, solution: &Solution, arc: ArcId) -> I256 {
    I256::new(solution.potential(network.head(arc))) - solution.potential(network.tail(arc))
}

impl<'a> Replay<'a> {
    /// `arcs` are in the order of their ends and costs.
    fn new(network: &'a Network, solution: Solution, arcs: &'a [ArcId]) -> Self {
        let runs = arcs.chunk_by(|&one, &other| network.ends(one) == network.ends(other));
        let bundles: Vec<_> = runs
            .map(|run| (run, gap(network, &solution, run[0])))
            .collect();
        let ends = (0..).zip(&bundles).flat_map(|(bundle, (run, _))| {
            [network.tail(run[0]), network.head(run[0])].map(|end| (end.index(), bundle))
        });
        let incident = Adjacency::new(network.node_count(), ends);
        Self {
            network,
            solution,
            bundles,
            incident,
        }
    }

    /// Moves to `sample`, if that is an optimum which sends `more` than this one.
    fn follow(&mut self, sample: &Sample, terminals: Terminals, more: i128) -> Result<(), Flaw> {
        let Self {
            network, solution, ..
        } = self;
        let mut unsent: BTreeMap<NodeId, I256> = [
            (terminals.source, more.into()),
            (terminals.sink, (-more).into()),
        ]
        .into();
        let mut total = I256::new(solution.cost);
        for &(index, flow) in &sample.flows {
            let arc = network.arc(index).ok_or(Flaw::OtherNetwork)?;
            let change = I256::new(flow) - solution.flow(arc);
            solution.flows.set(index, flow);
            *unsent.entry(network.tail(arc)).or_default() -= change;
            *unsent.entry(network.head(arc)).or_default() += change;
            let cost = change.checked_mul(network.spec(arc).cost.into());
            total = cost
                .and_then(|cost| total.checked_add(cost))
                .ok_or(Flaw::WrongTotal)?;
        }
        solution.cost = sample.cost;
        require(total == sample.cost, Flaw::WrongTotal)?;
        for (node, unsent) in unsent {
            require(unsent == 0, Flaw::NotConserved(node))?;
        }

        apply(&mut solution.potentials, &sample.potentials)?;
        let check = |arc: ArcId| {
            let (spec, flow, gap) = (
                network.spec(arc),
                solution.flow(arc),
                gap(network, solution, arc),
            );
            require(
                spec.lower <= flow && spec.capacity.is_none_or(|most| flow <= most),
                Flaw::OutOfBounds(arc),
            )?;
            let suits = (gap >= spec.cost || flow == spec.lower)
                && (gap <= spec.cost || Some(flow) == spec.capacity);
            require(suits, Flaw::NotComplementary(arc))
        };
        sample
            .flows
            .iter()
            .try_for_each(|&(index, _)| check(ArcId(index as u32)))?;
        for &bundle in sample
            .potentials
            .iter()
            .flat_map(|&(node, _)| self.incident.of(node))
        {
            // A reduced cost changes its sign only if the cost lies between the old gap and the new.
            let (arcs, checked) = &mut self.bundles[bundle as usize];
            let now = gap(network, solution, arcs[0]);
            let before = std::mem::replace(checked, now);
            if now != before {
                let start = arcs.partition_point(|&arc| now.min(before) > network.spec(arc).cost);
                let mut between = arcs[start..]
                    .iter()
                    .take_while(|&&arc| now.max(before) >= network.spec(arc).cost);
                between.try_for_each(|&arc| check(arc))?;
            }
        }
        Ok(())
    }
}
