//! The one network on which every rule is a bound or a cost.
//!
//! It is the model's reduction, followed by:
//!
//! - a node for each group, at which the spokes of its members end, with one arc on to the hub;
//! - the [`Pool`];
//! - if the amount is not fixed, an arc that returns it from the sink to the source.
//!
//! Saved answers have a potential for each of its nodes, so their order is part of the format.

use std::ops::Range;
use std::sync::Arc;

use super::pool::Pool;
use crate::base::{ArcId, Error, NodeId};
use crate::network::{ArcSpec, Column, Network};
use crate::problem::{Aim, ArcRole, Model, Optimum, Problem, Reduction, Side, Whole};

pub(crate) struct Circuit<'a> {
    pub(super) model: &'a Model,
    pub(crate) reduction: Reduction<'a>,
    /// Its costs are not kept up.
    pub(crate) network: Network,
    /// By node of the model.
    spokes: Vec<Option<ArcId>>,
    group_arcs: Range<usize>,
    pub(super) pool: Pool,
    pub(super) return_arc: Option<ArcId>,
}

/// What an arc of the circuit carries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Carries {
    /// The model's arc of the same id.
    Own,
    /// A pair through the pool.
    Unlisted,
    Load(NodeId),
    Group(usize),
    Amount,
    Other,
}

impl<'a> Circuit<'a> {
    pub(crate) fn new(model: &'a Model) -> Result<Self, Error> {
        let (rules, reduction) = (&model.rules, Reduction::bare(model)?);
        let mut network = Network::clone(&reduction.network);
        let own = model.network.arc_count();
        for arc in (0..own).filter(|_| model.is_assignment && !model.has_quotas) {
            if network.rooms.get(arc) != 0 {
                network.rooms.set(arc, 1 - network.lowers.get(arc));
            }
        }
        let group_nodes = Vec::from_iter(rules.groups.iter().map(|_| network.add_node(0)));
        let mut spokes = vec![None; model.network.node_count()];
        for arc in reduction.network.arcs().skip(own) {
            if let ArcRole::Share(node, side) = reduction.role(arc) {
                spokes[node.index()] = Some(arc);
                match (rules.groups_of(node).next(), side) {
                    (Some(group), Side::Sender) => network.tails[arc.index()] = group_nodes[group],
                    (Some(group), Side::Taker) => network.heads[arc.index()] = group_nodes[group],
                    (None, _) => {}
                }
            }
        }
        let group_arcs = network.arc_count()..network.arc_count() + group_nodes.len();
        for (group, &node) in rules.groups.iter().zip(&group_nodes) {
            let outer = group.parent.map(|parent| group_nodes[parent]);
            let outer = (outer.or(reduction.hubs[group.side as usize]))
                .expect("a side with groups is open");
            let spec = ArcSpec {
                lower: group.least,
                capacity: group.most,
                cost: 0,
            };
            match group.side {
                Side::Sender => network.add_arc(outer, node, spec)?,
                Side::Taker => network.add_arc(node, outer, spec)?,
            };
        }
        let pool = rules
            .pooled
            .as_ref()
            .map(|pooled| Pool::new(model, pooled, &mut network));
        let pool = pool.transpose()?.unwrap_or_default();
        let mut return_arc = None;
        if let Some(ends) = reduction
            .terminals()
            .filter(|_| model.aim != Aim::LeastCost)
        {
            let spec = ArcSpec {
                capacity: ends.limit,
                ..ArcSpec::new()
            };
            return_arc = Some(network.add_arc(ends.sink, ends.source, spec)?);
        }
        Ok(Self {
            model,
            reduction,
            network,
            spokes,
            group_arcs,
            pool,
            return_arc,
        })
    }

    #[inline]
    pub(crate) fn carries(&self, arc: ArcId) -> Carries {
        match arc.index() {
            index if index < self.model.network.arc_count() => Carries::Own,
            index if index < self.group_arcs.start => match self.reduction.role(arc) {
                ArcRole::Share(node, _) => Carries::Load(node),
                _ => Carries::Other,
            },
            index if index < self.group_arcs.end => Carries::Group(index - self.group_arcs.start),
            index if self.pool.entries.contains(&index) => Carries::Unlisted,
            _ if Some(arc) == self.return_arc => Carries::Amount,
            _ => Carries::Other,
        }
    }

    /// Whether each unit on `arc` is one pair of an assignment.
    #[inline]
    pub(super) fn is_pair(&self, arc: ArcId) -> bool {
        matches!(self.carries(arc), Carries::Own | Carries::Unlisted)
    }

    /// What a unit adds to the total. On its return, it earns any break-even price.
    #[inline]
    pub(super) fn cost(&self, arc: ArcId) -> Whole {
        match (self.carries(arc), &self.model.rules.pooled, &self.model.aim) {
            (Carries::Own, ..) => self.model.cost(arc),
            (Carries::Other, ..) if arc.index() < self.group_arcs.start => self.reduction.cost(arc),
            (Carries::Unlisted, Some(pooled), _) => pooled.units.clone(),
            (Carries::Amount, _, Aim::BreakEven(threshold)) => -threshold.clone(),
            _ => Whole::ZERO,
        }
    }

    /// The flows of `optimum` on every arc, where the arcs past the model's own are the `drawn`
    /// pairs. `None` if the pool does not allow one of those.
    pub(crate) fn flows(&self, optimum: &Optimum, drawn: &[[NodeId; 2]]) -> Option<Column> {
        let mut flows = self.reduction.flows(optimum).ok()?;
        (flows.len()..self.network.arc_count()).for_each(|_| flows.push(0));
        let add = |flows: &mut Column, arc: usize, units| flows.set(arc, flows.get(arc) + units);
        for &pair in drawn {
            let route = self.pool.route(&self.network, pair)?;
            let spokes = pair.iter().filter_map(|node| self.spokes[node.index()]);
            for arc in route.into_iter().chain(spokes.map(ArcId::index)) {
                add(&mut flows, arc, 1);
            }
        }
        for (node, spoke) in self.model.network.nodes().zip(&self.spokes) {
            for group in self.model.rules.groups_of(node) {
                let load = flows.get((*spoke)?.index());
                add(&mut flows, self.group_arcs.start + group, load);
            }
        }
        if let Some(arc) = self.return_arc {
            flows.set(arc.index(), optimum.amount.small()?);
        }
        Some(flows)
    }

    /// The units sent or pairs matched.
    pub(super) fn amount(&self, flows: &Column) -> Whole {
        let returned = self.return_arc.map(|arc| flows.get(arc.index()).into());
        returned.unwrap_or_else(|| self.model.fixed_amount())
    }

    /// The plain total.
    pub(super) fn total(&self, flows: &Column) -> Whole {
        let used = self.network.arcs().zip(flows.iter());
        let used = used.filter(|&(arc, flow)| flow != 0 && Some(arc) != self.return_arc);
        used.map(|(arc, flow)| self.cost(arc) * flow).sum()
    }
}

impl Problem {
    /// The problem with an arc for each of `pairs` from its pool, so that an answer can use them.
    pub(crate) fn with_drawn(&self, pairs: &[[NodeId; 2]]) -> Result<Self, Error> {
        let mut problem = self.clone();
        if let Some(pooled) = self
            .model
            .rules
            .pooled
            .as_ref()
            .filter(|_| !pairs.is_empty())
        {
            let model = Arc::make_mut(&mut problem.model);
            let mut spec = ArcSpec::new().capacity(1);
            match &mut model.wide_costs {
                Some(wide) => wide.costs.extend(pairs.iter().map(|_| pooled.cost)),
                None => spec.cost = pooled.units.small().ok_or(Error::Overflow)?,
            }
            let network = Arc::make_mut(&mut model.network);
            for &[row, column] in pairs {
                network.add_arc(row, column, spec)?;
            }
        }
        Ok(problem)
    }
}
