//! Completes an optimum on the reduction, with potentials for its helpers, and asks for its margins.

use std::sync::Arc;

use crate::base::{ArcId, Control, Error, NodeId};
use crate::network::{ArcSpec, Column, Network};
use crate::problem::{Optimum, Problem, Reduction, Whole};
use crate::solve::{Change, Distances, Effect, Leeway, Margins, Road, Terminals};

/// An optimum of a model, seen on its reduction.
pub(super) struct ReducedOptimum<'a> {
    pub(super) problem: &'a Problem,
    pub(super) reduction: &'a Reduction<'a>,
    pub(super) optimum: &'a Optimum,
    pub(super) control: &'a Control,
}

impl ReducedOptimum<'_> {
    /// With a `price`, each unit that goes from the source to the sink earns it.
    pub(super) fn margins(
        &self,
        price: Option<Whole>,
        changes: &[Change],
        roads: &[Road],
    ) -> Result<(Vec<Option<Effect>>, Vec<Leeway>), Error> {
        let (reduction, mut network) = (self.reduction, self.reduction.network.clone());
        let mut flows = reduction.flows(self.optimum)?;
        let (mut terminals, mut return_arc) = (None, None);
        if let Some(ends) = reduction.terminals() {
            let amount = self.optimum.amount.small().ok_or(Error::Overflow)?;
            if price.is_some() {
                let spec = ArcSpec {
                    capacity: ends.limit,
                    ..ArcSpec::new()
                };
                let closed = Arc::make_mut(&mut network);
                return_arc = Some(closed.add_arc(ends.sink, ends.source, spec)?);
                flows.push(amount);
            } else {
                let limit = ends.limit.map(|limit| limit - amount);
                terminals = Some(Terminals { limit, ..ends });
            }
        }
        let cost = |arc| match &price {
            Some(price) if Some(arc) == return_arc => -price.clone(),
            _ => reduction.cost(arc),
        };
        let potentials = self.potentials(&network, &flows, &cost)?;
        let potential = |node: NodeId| potentials[node.index()].clone();
        let unit = self.problem.scale.amount().per_one().small();
        let margins = Margins {
            network: &network,
            flows: &flows,
            reduced: &|arc| {
                (cost(arc) + potential(network.tail(arc)) - potential(network.head(arc))).big()
            },
            cost: &|arc| cost(arc).big(),
            unit: unit.ok_or(Error::Overflow)?,
            terminals,
            return_arc,
            control: self.control,
        };
        margins.find(changes, roads)
    }

    /// Potentials that leave no residual arc negative. An answer has none for the helpers, which
    /// start high; the others seldom move.
    fn potentials(
        &self,
        network: &Network,
        flows: &Column,
        cost: &dyn Fn(ArcId) -> Whole,
    ) -> Result<Vec<Whole>, Error> {
        let own = 0..self.problem.model.network.node_count();
        let mut starts: Vec<_> = own
            .map(|node| Some(self.optimum.potentials.get(node)))
            .collect();
        let highest = starts.iter().flatten().max().cloned().unwrap_or_default();
        starts.resize(network.node_count(), Some(highest));
        let distances = Distances::new(network, flows, cost, starts, self.control)?;
        Ok(distances.lengths.into_iter().flatten().collect())
    }
}

impl Reduction<'_> {
    /// The exact cost of each arc of the network.
    pub(crate) fn costs(&self) -> Vec<Whole> {
        self.network.arcs().map(|arc| self.cost(arc)).collect()
    }
}
