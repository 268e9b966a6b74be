//! Checks a cost curve against the optima along it. The first is checked in full, and each later
//! one only where it differs from the one before.

use std::collections::BTreeMap;

use crate::base::order::sort_by_wide_key;
use crate::base::{ArcId, NodeId, Whole};
use crate::mcmf::Adjacency;
use crate::network::{Column, Flaw, Network, require};
use crate::solve::{Curve, Reach, Sample, Tangent, Terminals, extend};

impl Curve {
    /// Checks that the samples are optima under `costs` that run from the least feasible amount to
    /// `largest`, with a straight curve between each two, and that the breakpoints are their corners.
    pub(crate) fn verify(
        &self,
        network: &Network,
        costs: &[Whole],
        terminals: Terminals,
        largest: i128,
    ) -> Result<(), Flaw> {
        let (first, rest) = self.samples.split_first().ok_or(Flaw::OtherNetwork)?;
        require(first.amount >= 0, Flaw::WrongTotal)?;
        let mut arcs: Vec<ArcId> = network.arcs().collect();
        sort_by_wide_key(&mut arcs, |&arc| (network.ends(arc), &costs[arc.index()]));
        let mut replay = Replay::new(network, costs, terminals, &arcs);
        let mut left = replay.follow(first)?;
        network.arcs().try_for_each(|arc| replay.check(arc))?;
        let can_return =
            || Reach::residual(network, &replay.flows, terminals.sink).contains(terminals.source);
        require(first.amount == 0 || !can_return(), Flaw::WrongTotal)?;

        let mut corners = vec![(first.amount, first.cost.clone())];
        for sample in rest {
            require(sample.amount > left.amount, Flaw::WrongTotal)?;
            let right = replay.follow(sample)?;
            require(left.is_straight_to(&right), Flaw::WrongTotal)?;
            extend(&mut corners, (sample.amount, sample.cost.clone()));
            left = right;
        }
        require(
            left.amount == largest && corners == self.breakpoints,
            Flaw::WrongTotal,
        )
    }
}

/// A proven optimum, and what it takes to prove the next. It starts with all zeros.
struct Replay<'a> {
    network: &'a Network,
    costs: &'a [Whole],
    terminals: Terminals,
    amount: i128,
    cost: Whole,
    flows: Column,
    potentials: Vec<Whole>,
    /// What the next sample must send from each node, besides its further amount.
    unsent: BTreeMap<NodeId, Whole>,
    /// Each set of parallel arcs by increasing cost, with its [`gap`](Self::gap) when last checked.
    bundles: Vec<(&'a [ArcId], Whole)>,
    /// The bundles at each node.
    incident: Adjacency<u32>,
}

impl<'a> Replay<'a> {
    /// `arcs` are in the order of their ends and costs.
    fn new(
        network: &'a Network,
        costs: &'a [Whole],
        terminals: Terminals,
        arcs: &'a [ArcId],
    ) -> Self {
        let runs = arcs.chunk_by(|&one, &other| network.ends(one) == network.ends(other));
        let bundles: Vec<_> = runs.map(|run| (run, Whole::ZERO)).collect();
        let ends = (0..).zip(&bundles).flat_map(|(bundle, (run, _))| {
            [network.tail(run[0]), network.head(run[0])].map(|end| (end.index(), bundle))
        });
        let incident = Adjacency::new(network.node_count(), ends);
        let mut unsent = BTreeMap::new();
        for node in network.nodes().filter(|&node| network.supply(node) != 0) {
            unsent.insert(node, network.supply(node).into());
        }
        Self {
            network,
            costs,
            terminals,
            amount: 0,
            cost: Whole::ZERO,
            flows: Column::Zeros(network.arc_count()),
            potentials: vec![Whole::ZERO; network.node_count()],
            unsent,
            bundles,
            incident,
        }
    }

    fn rise(&self, from: NodeId, to: NodeId) -> Whole {
        self.potentials[to.index()].clone() - self.potentials[from.index()].clone()
    }

    /// The cost at which `arc` would have a reduced cost of 0.
    fn gap(&self, arc: ArcId) -> Whole {
        self.rise(self.network.tail(arc), self.network.head(arc))
    }

    fn check(&self, arc: ArcId) -> Result<(), Flaw> {
        let (spec, flow) = (self.network.spec(arc), self.flows.get(arc.index()));
        require(
            spec.lower <= flow && spec.capacity.is_none_or(|most| flow <= most),
            Flaw::OutOfBounds(arc),
        )?;
        let (gap, cost) = (&self.gap(arc), &self.costs[arc.index()]);
        let suits =
            (gap >= cost || flow == spec.lower) && (gap <= cost || Some(flow) == spec.capacity);
        require(suits, Flaw::NotComplementary(arc))
    }

    fn owe(&mut self, [from, to]: [NodeId; 2], amount: Whole) {
        for (node, amount) in [(from, amount.clone()), (to, -amount)] {
            let unsent = self.unsent.entry(node).or_default();
            *unsent = std::mem::take(unsent) + amount;
        }
    }

    /// Moves to `sample`, if it is optimal wherever it differs from this one.
    fn follow(&mut self, sample: &Sample) -> Result<Tangent, Flaw> {
        let (network, Terminals { source, sink, .. }) = (self.network, self.terminals);
        self.owe([source, sink], Whole::from(sample.amount) - self.amount);
        self.amount = sample.amount;
        for &(index, flow) in &sample.flows {
            let arc = network.arc(index).ok_or(Flaw::OtherNetwork)?;
            let change = Whole::from(flow) - self.flows.get(index);
            self.flows.set(index, flow);
            self.cost = self.costs[index].clone() * change.clone() + self.cost.clone();
            self.owe([network.head(arc), network.tail(arc)], change);
        }
        require(self.cost == sample.cost, Flaw::WrongTotal)?;
        for (node, unsent) in std::mem::take(&mut self.unsent) {
            require(unsent == Whole::ZERO, Flaw::NotConserved(node))?;
        }

        for (node, potential) in &sample.potentials {
            *self.potentials.get_mut(*node).ok_or(Flaw::OtherNetwork)? = potential.clone();
        }
        for &(index, _) in &sample.flows {
            self.check(ArcId(index as u32))?;
        }
        for &bundle in sample
            .potentials
            .iter()
            .flat_map(|(node, _)| self.incident.of(*node))
        {
            // A reduced cost changes its sign only if the cost lies between the old gap and the new.
            let arcs = self.bundles[bundle as usize].0;
            let now = self.gap(arcs[0]);
            let before = std::mem::replace(&mut self.bundles[bundle as usize].1, now.clone());
            if now != before {
                let (least, most) = ((&now).min(&before), (&now).max(&before));
                let start = arcs.partition_point(|arc| self.costs[arc.index()] < *least);
                let mut between = arcs[start..]
                    .iter()
                    .take_while(|arc| self.costs[arc.index()] <= *most);
                between.try_for_each(|&arc| self.check(arc))?;
            }
        }
        Ok(Tangent {
            amount: sample.amount,
            cost: sample.cost.clone(),
            slope: self.rise(source, sink),
        })
    }
}
