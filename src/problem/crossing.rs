//! How much can cross a cut of a model as it was stated, in linear time.

use super::{Aim, Model, Side, Whole};
use crate::base::{ArcId, NodeId};
use crate::solve::membership;

/// What the arcs allow between the *upstream* nodes and the rest.
#[derive(Clone, Debug)]
pub(crate) struct Crossing {
    /// The most that can go downstream.
    pub(crate) room: Whole,
    /// The least that must come back.
    pub(crate) forced: Whole,
    /// The arcs whose capacities make up the room, with those of `nodes`.
    pub(crate) arcs: Vec<ArcId>,
    /// Upstream nodes whose own capacity is tighter than that of their arcs.
    pub(crate) nodes: Vec<NodeId>,
}

/// Nodes that have more to send than can leave them, or need more than can reach them.
#[derive(Clone, Debug)]
pub(crate) struct Shortfall {
    /// In increasing order.
    pub(crate) nodes: Vec<NodeId>,
    /// Whether they have too much. If they have too little, all else is told for the mirror image.
    pub(crate) is_surplus: bool,
    /// Their fixed net supply, and the least of their shares.
    pub(crate) load: Whole,
    pub(crate) crossing: Crossing,
    /// The most that shares can take off them.
    pub(crate) kept: Whole,
    /// Whether the proof also counts the pools, of which people know nothing, among the nodes.
    pub(crate) has_pools: bool,
    /// Whether the limit on the amount is part of what is kept.
    pub(crate) is_by_limit: bool,
}

impl Shortfall {
    /// By how much the load is too large.
    pub(crate) fn gap(&self) -> Whole {
        let Crossing { room, forced, .. } = &self.crossing;
        self.load.clone() + forced.clone() - room.clone() - self.kept.clone()
    }
}

/// A sum of limits, of which `None` is unlimited.
fn plus(sum: Option<Whole>, limit: Option<i128>) -> Option<Whole> {
    Some(sum? + limit?)
}

impl Model {
    /// `None` if there is no limit to what can cross.
    pub(crate) fn crossing(&self, is_upstream: impl Fn(NodeId) -> bool) -> Option<Crossing> {
        let network = &self.network;
        let (mut room, mut forced, mut arcs) = (Whole::ZERO, Whole::ZERO, Vec::new());
        // For each passage: the room of its arcs that cross, and the least on those that do not.
        let mut exits = vec![(Some(Whole::ZERO), Whole::ZERO); self.passages.len()];
        for arc in network.arcs() {
            let (tail, head) = (network.tail(arc), network.head(arc));
            let exit = self.passage(tail).map(|(place, _)| &mut exits[place]);
            match (is_upstream(tail), is_upstream(head), exit) {
                (true, false, exit) => {
                    arcs.push(arc);
                    match exit {
                        Some(exit) => exit.0 = plus(exit.0.take(), network.spec(arc).capacity),
                        None => room = room + network.spec(arc).capacity?,
                    }
                }
                (true, true, Some(exit)) => exit.1 = exit.1.clone() + network.spec(arc).lower,
                (false, true, _) => forced = forced + network.spec(arc).lower,
                _ => {}
            }
        }
        let mut nodes = Vec::new();
        for (passage, (by_arcs, taken)) in self.passages.iter().zip(exits) {
            let capacity = passage.capacity.filter(|_| is_upstream(passage.node));
            match capacity.map(|capacity| Whole::from(capacity) - taken) {
                Some(left) if by_arcs.as_ref().is_none_or(|by_arcs| left < *by_arcs) => {
                    nodes.push(passage.node);
                    room = room + left;
                }
                _ => room = room + by_arcs?,
            }
        }
        arcs.retain(|&arc| nodes.binary_search(&network.tail(arc)).is_err());
        Some(Crossing {
            room,
            forced,
            arcs,
            nodes,
        })
    }

    /// The most that shares can carry downstream and the least that they must bring back, if each
    /// side's shares come from, or go to, a pool that is upstream or not. `None` if unlimited.
    pub(crate) fn shares_across(
        &self,
        is_upstream: impl Fn(NodeId) -> bool,
        pools_are_upstream: [bool; 2],
    ) -> Option<(Whole, Whole)> {
        let (mut most, mut least) = (Whole::ZERO, Whole::ZERO);
        for (node, share) in self.shares() {
            let ends = [pools_are_upstream[share.side as usize], is_upstream(node)];
            match (share.side, ends) {
                (Side::Sender, [true, false]) | (Side::Taker, [false, true]) => {
                    most = most + share.most?
                }
                (Side::Sender, [false, true]) | (Side::Taker, [true, false]) => {
                    least = least + share.least
                }
                _ => {}
            }
        }
        Some((most, least))
    }

    /// What the increasing `nodes` lack, if they prove that the model has no solution.
    pub(crate) fn shortfall(&self, nodes: Vec<NodeId>) -> Option<Shortfall> {
        const POOLS_INSIDE: [[bool; 2]; 4] = [[false; 2], [true, false], [false, true], [true; 2]];
        let inside = membership(&self.network, &nodes);
        let supply: Whole = nodes.iter().map(|&node| self.fixed(node)).sum();
        let directions = [true, false].map(|is_surplus| {
            (
                is_surplus,
                self.crossing(|node| inside[node.index()] == is_surplus),
            )
        });
        // With a fixed amount, the one pool makes up any difference, so it is never short itself.
        let choices = if self.aim == Aim::LeastCost {
            1
        } else {
            POOLS_INSIDE.len()
        };
        let attempt = |pools_inside: [bool; 2], is_surplus: bool, crossing: &Option<Crossing>| {
            let pools = pools_inside.map(|is_inside| is_inside == is_surplus);
            let is_upstream = |node: NodeId| inside[node.index()] == is_surplus;
            let (mut kept, owed) = self.shares_across(is_upstream, pools)?;
            let is_by_limit = pools == [false, true];
            if is_by_limit {
                // All that is taken was sent, up to the limit.
                kept = kept + self.limit?;
            }
            let shortfall = Shortfall {
                nodes: Vec::new(),
                is_surplus,
                load: supply.clone() * if is_surplus { 1 } else { -1 } + owed,
                crossing: crossing.clone()?,
                kept,
                has_pools: pools_inside.contains(&true),
                is_by_limit,
            };
            (shortfall.gap() > Whole::ZERO).then_some(shortfall)
        };
        let found = POOLS_INSIDE[..choices].iter().find_map(|&pools| {
            (directions.iter())
                .find_map(|(is_surplus, crossing)| attempt(pools, *is_surplus, crossing))
        });
        found.map(|shortfall| Shortfall { nodes, ..shortfall })
    }
}
