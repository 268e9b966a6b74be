//! The simplex on a network that is never written out: the caller adds the arcs it finds violated.

use super::arcs::{Candidate, Way};
use super::layout::Order;
use super::pivots::{Basis, Budget};
use super::tree::{NOWHERE, Node, Tree};
use crate::base::Error;
use crate::mcmf::meter::Meter;
use crate::mcmf::width::Narrow;

/// Stands for an unlimited capacity, so the total supply must be less.
const ROOM: i32 = 1 << 30;

/// A node's edge in a spanning tree that carries a flow. The top node is its own parent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub parent: u32,
    /// Negative if it runs down.
    pub flow_up: i32,
}

/// A basis of a network whose arcs have no capacities and no negative costs.
pub(crate) struct GrowingSimplex {
    basis: Basis<Narrow>,
}

impl GrowingSimplex {
    /// Starts from the flow on `edges`. `cost` is that of the arc from one node to another.
    pub fn new(edges: &[Edge], cost: impl Fn(u32, u32) -> i32) -> Self {
        let root = edges.len() as u32;
        let mut nodes = Vec::with_capacity(edges.len() + 1);
        let mut ways_up = Vec::with_capacity(edges.len() + 1);
        for (node, &Edge { parent, flow_up }) in (0..).zip(edges) {
            // An empty edge is an arc that leads up, which keeps the tree strongly feasible.
            let (parent, way, room_down) = match flow_up {
                _ if parent == node => (root, Way::ARTIFICIAL, 0),
                0.. => (parent, Way::along(0), flow_up),
                _ => (parent, Way::along(0).reversed(), ROOM + flow_up),
            };
            nodes.push(Node {
                parent,
                mark: 0,
                room_up: ROOM - room_down,
                room_down,
            });
            ways_up.push(way);
        }
        nodes.push(Node {
            parent: NOWHERE,
            mark: 0,
            room_up: 0,
            room_down: 0,
        });
        ways_up.push(Way::ARTIFICIAL);
        let cost_up = |node, parent, way: Way| {
            if way.is_along() {
                cost(node, parent)
            } else {
                -cost(parent, node)
            }
        };
        Self {
            basis: Basis::new(Tree::with_costs(nodes, ways_up, cost_up), Order::Local),
        }
    }

    /// Arcs between nodes that are near each other should be added together.
    pub fn add_arc(&mut self, tail: u32, head: u32, cost: i32) {
        self.basis.candidates.add(Candidate {
            tail,
            head,
            cost,
            room: ROOM,
            way: Way::along(0),
        });
    }

    /// Forgets the arcs outside the tree for which `keep`, given cost and reduced cost, says no.
    pub fn retain_arcs(&mut self, keep: impl Fn(i32, i64) -> bool) {
        let Basis {
            tree, candidates, ..
        } = &mut self.basis;
        candidates.retain(|arc| keep(arc.cost, tree.reduced_cost(arc.tail, arc.head, arc.cost)));
    }

    /// Goes on to the optimum over the arcs so far.
    pub fn optimize(&mut self, meter: &mut Meter<'_>) -> Result<(), Error> {
        self.basis.optimize(meter, Budget::UNLIMITED)?;
        #[cfg(debug_assertions)]
        self.basis.tree.assert_consistent(|_| None);
        Ok(())
    }

    pub fn potentials(&self) -> Vec<i64> {
        self.basis.tree.potentials()
    }

    pub fn edges(&self) -> Vec<Edge> {
        let edges = (0..)
            .zip(self.basis.tree.edges())
            .map(|(index, (way, node))| match way {
                Way::ARTIFICIAL => Edge {
                    parent: index,
                    flow_up: 0,
                },
                _ if way.is_along() => Edge {
                    parent: node.parent,
                    flow_up: node.room_down,
                },
                _ => Edge {
                    parent: node.parent,
                    flow_up: -node.room_up,
                },
            });
        edges.collect()
    }
}
