//! The one reduction of a model to a plain network.
//!
//! The model's own nodes and arcs keep their ids, and helpers follow them:
//!
//! - Each side with shares gets a *hub*, and each share a *spoke* between its node and that hub. A
//!   lone source or sink is its own hub.
//! - Each passage gets an *exit* node, at which the arcs that leave its node now start, and an arc
//!   from the node to its exit.
//!
//! Saved curves number the helpers, so their order is part of the format.

use std::sync::Arc;

use super::{Aim, Model, Optimum, Side, Whole};
use crate::base::{ArcId, Error, NodeId, message};
use crate::network::{ArcSpec, Column, Network, Solution};
use crate::solve::{Flow, Terminals};

#[derive(Clone, Debug)]
pub(crate) struct Reduction<'a> {
    pub(crate) model: &'a Model,
    /// Its costs are true only if [`has_narrow_costs`](Self::has_narrow_costs).
    pub(crate) network: Arc<Network>,
    /// For each [`Side`].
    pub(crate) hubs: [Option<NodeId>; 2],
    first_exit: usize,
    first_passage: usize,
    /// Open nodes that got no spoke, since no arc touches them; empty if there are none.
    is_idle: Vec<bool>,
}

/// What an arc of the network stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ArcRole {
    /// The model's arc of the same id.
    Own,
    /// The share of this node.
    Share(NodeId, Side),
    /// All that leaves this node by its arcs.
    Passage(NodeId),
}

impl<'a> Reduction<'a> {
    /// Copies the model's network only if it needs helpers.
    ///
    /// # Errors
    /// If the model has a rule that no one network states.
    pub(crate) fn new(model: &'a Model) -> Result<Self, Error> {
        match model.rules.beyond_reduction() {
            Some(rule) => Err(Error::invalid(message!(
                "a curve, sensitivity, a trace or DIMACS needs one plain network, and with {} this is none",
                rule
            ))),
            None => Self::bare(model),
        }
    }

    /// Like [`new`](Self::new), but leaves such rules out.
    pub(super) fn bare(model: &'a Model) -> Result<Self, Error> {
        Self::skipping(model, Vec::new())
    }

    /// Like [`new`](Self::new), but spends no spoke on a share that nothing can use.
    pub(super) fn lean(model: &'a Model) -> Result<Self, Error> {
        if !model.is_open.contains(&true) {
            return Self::bare(model);
        }
        let network = &model.network;
        let may_idle = |node| model.share(node).is_some_and(|share| share.least == 0);
        let mut is_idle: Vec<bool> = network.nodes().map(may_idle).collect();
        for node in network.tails.iter().chain(&network.heads) {
            is_idle[node.index()] = false;
        }
        for passage in &model.passages {
            is_idle[passage.node.index()] = false;
        }
        Self::skipping(model, is_idle)
    }

    fn skipping(model: &'a Model, is_idle: Vec<bool>) -> Result<Self, Error> {
        let mut reduction = Self {
            model,
            network: Arc::clone(&model.network),
            hubs: [None; 2],
            first_exit: 0,
            first_passage: 0,
            is_idle,
        };
        for side in Side::BOTH {
            reduction.hubs[side as usize] = match model.terminals[side as usize][..] {
                [lone] => Some(lone),
                [] if !model.is_open[side as usize] => None,
                _ => Some(reduction.add_hub(side)?),
            };
        }
        reduction.first_exit = reduction.network.node_count();
        reduction.first_passage = reduction.network.arc_count();
        if !model.passages.is_empty() {
            reduction.add_exits()?;
        }
        Ok(reduction)
    }

    fn add_hub(&mut self, side: Side) -> Result<NodeId, Error> {
        let (model, network) = (self.model, Arc::make_mut(&mut self.network));
        let supply = match model.aim {
            Aim::LeastCost => model.fixed_amount() * side.sign(),
            _ => Whole::ZERO,
        };
        let hub = network.add_node(supply.small().ok_or(Error::Overflow)?);
        for (node, share) in model.shares().filter(|(_, share)| share.side == side) {
            network.supplies.set(node.index(), model.fixed(node));
            if self.is_idle.get(node.index()) != Some(&true) {
                let spec = ArcSpec {
                    lower: share.least,
                    capacity: share.most,
                    cost: 0,
                };
                match side {
                    Side::Sender => network.add_arc(hub, node, spec)?,
                    Side::Taker => network.add_arc(node, hub, spec)?,
                };
            }
        }
        Ok(hub)
    }

    fn add_exits(&mut self) -> Result<(), Error> {
        let (model, network) = (self.model, Arc::make_mut(&mut self.network));
        // A passage at this bound has all its arcs at theirs, so the bound needs no price.
        let lowers = model.by_passage(|arc| model.network.spec(arc).lower.min(0));
        for (passage, lower) in model.passages.iter().zip(lowers) {
            let spec = ArcSpec {
                lower: lower.small().ok_or(Error::Overflow)?,
                capacity: passage.capacity,
                cost: passage.fee.small().unwrap_or(0),
            };
            let exit = network.add_node(0);
            network.add_arc(passage.node, exit, spec)?;
        }
        for tail in &mut network.tails[..model.network.arc_count()] {
            if let Some((place, _)) = model.passage(*tail) {
                *tail = NodeId((self.first_exit + place) as u32);
            }
        }
        Ok(())
    }

    /// Whether all costs and fees fit in 128 bits.
    pub(crate) fn has_narrow_costs(&self) -> bool {
        let mut fees = self.model.passages.iter().map(|passage| &passage.fee);
        self.model.wide_costs.is_none() && fees.all(|fee| fee.small().is_some())
    }

    /// The exact cost of an arc of the network.
    pub(crate) fn cost(&self, arc: ArcId) -> Whole {
        match self.role(arc) {
            ArcRole::Own => self.model.cost(arc),
            ArcRole::Share(..) => Whole::ZERO,
            ArcRole::Passage(_) => self.model.passages[arc.index() - self.first_passage]
                .fee
                .clone(),
        }
    }

    pub(crate) fn role(&self, arc: ArcId) -> ArcRole {
        let (tail, head) = (self.network.tail(arc), self.network.head(arc));
        if arc.index() < self.model.network.arc_count() {
            ArcRole::Own
        } else if arc.index() >= self.first_passage {
            ArcRole::Passage(tail)
        } else if tail > head {
            ArcRole::Share(head, Side::Sender)
        } else {
            ArcRole::Share(tail, Side::Taker)
        }
    }

    /// The model's node that a node of the network stands for; `None` for an added hub.
    pub(crate) fn owner(&self, node: NodeId) -> Option<NodeId> {
        match node.index().checked_sub(self.first_exit) {
            Some(place) => Some(self.model.passages[place].node),
            None => (node.index() < self.model.network.node_count()).then_some(node),
        }
    }

    /// The exit of the passage at `place`.
    pub(super) fn exit(&self, place: usize) -> NodeId {
        NodeId((self.first_exit + place) as u32)
    }

    /// The node of the network whose potential, and whose side of any cut, an own node takes.
    #[inline]
    pub(super) fn stand_in(&self, node: NodeId) -> NodeId {
        let share = (self.is_idle.get(node.index()) == Some(&true)).then(|| self.model.share(node));
        let hub = share
            .flatten()
            .and_then(|share| self.hubs[share.side as usize]);
        hub.unwrap_or(node)
    }

    /// Where the amount is sent from and to, unless it is fixed.
    pub(crate) fn terminals(&self) -> Option<Terminals> {
        let [source, sink] = self.hubs;
        Some(Terminals {
            source: source?,
            sink: sink?,
            limit: self.model.limit,
        })
    }

    /// The flows on all arcs of the network, those of helpers too.
    pub(crate) fn flows(&self, optimum: &Optimum) -> Result<Column, Error> {
        let model = self.model;
        let outflows = model.outflows(&optimum.flows);
        let passing = model.by_passage(|arc| optimum.flows.get(arc.index()));
        let flow = |arc: ArcId| match self.role(arc) {
            ArcRole::Own => Ok(optimum.flows.get(arc.index())),
            ArcRole::Share(node, side) => small(model.share_taken(node, side, &outflows)),
            ArcRole::Passage(_) => small(passing[arc.index() - self.first_passage].clone()),
        };
        self.network.arcs().map(flow).collect()
    }

    /// The optimum with the part of the helpers filled in. It is one of least cost for the network
    /// once its amount is sent between the [`terminals`](Self::terminals), if there are any.
    ///
    /// # Errors
    /// [`Error::Overflow`] if a cost or a potential is beyond 128 bits.
    pub(crate) fn extend(&self, optimum: &Optimum) -> Result<Flow, Error> {
        let (model, own) = (self.model, &self.model.network);
        if !self.has_narrow_costs() {
            return Err(Error::Overflow);
        }
        let outflows = model.outflows(&optimum.flows);

        let potential = |node: NodeId| optimum.potentials.get(node.index());
        let hubs = (own.node_count()..self.first_exit).map(|hub| {
            let side = if self.hubs[0] == Some(NodeId(hub as u32)) {
                Side::Sender
            } else {
                Side::Taker
            };
            // A sender's hub lies no lower than the nodes it could give more, and a taker's no higher.
            let spokes =
                model
                    .shares()
                    .filter(|(_, share)| share.side == side)
                    .map(|(node, share)| {
                        let taken = model.share_taken(node, side, &outflows);
                        (
                            share.most.is_none_or(|most| taken < most.into()),
                            potential(node) * side.sign(),
                        )
                    });
            let with_room = spokes
                .clone()
                .filter(|spoke| spoke.0)
                .map(|spoke| spoke.1)
                .max();
            with_room
                .or_else(|| spokes.map(|spoke| spoke.1).min())
                .unwrap_or_default()
                * side.sign()
        });
        let exits = (model.passages.iter().zip(&optimum.tolls))
            .map(|(passage, toll)| potential(passage.node) + passage.fee.clone() + toll.clone());
        let potentials = own.nodes().map(potential).chain(hubs).chain(exits);
        Ok(Flow {
            value: small(optimum.amount.clone())?,
            solution: Solution {
                cost: small(optimum.cost.clone())?,
                flows: self.flows(optimum)?,
                potentials: potentials.map(small).collect::<Result<_, _>>()?,
            },
            source_side: None,
        })
    }
}

fn small(value: Whole) -> Result<i128, Error> {
    value.small().ok_or(Error::Overflow)
}
