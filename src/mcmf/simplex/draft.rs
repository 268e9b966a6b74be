//! A basis as a plain list, which can be cut into pieces or handed to a finer level of the network.
//!
//! An edge with no arc for its flow is artificial, wherever in the tree it is, and each unit on it
//! costs more than any path. No pivot adds to the sum of such flow, and an optimum has none unless the
//! supplies cannot be met. A potential adds up at most n of those penalties, so it stays below 2n²C.

use std::hint::select_unpredictable;

use super::Simplex;
use super::arcs::OrientedArc;
use super::pivots::Basis;
use super::selection::{self, ArcState};
use super::tour::Tour;
use super::tree::{Frame, NOWHERE, Node, Tree, top_down};
use crate::mcmf::instance::Instance;
use crate::mcmf::sweep;
use crate::mcmf::width::{Integer, Width};

pub(crate) const NO_ARC: u32 = u32::MAX;
/// Putting a node in a tree takes as long as this many steps of a plain pass.
const PLANTING_EFFORT: usize = 16;

/// A node, and what may join it to its parent.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub node: u32,
    /// The number of nodes stands for the root.
    pub parent: u32,
    /// An arc to the parent and one from it. Either may be [`NO_ARC`].
    pub arcs: [u32; 2],
}

/// A spanning tree, and the arcs outside it that are full. The supplies decide all other flow.
pub(crate) struct Sketch {
    /// One for each node, after that of its parent, in the lists that threads have made.
    pub edges: Vec<Vec<Edge>>,
    pub full_arcs: Vec<u32>,
}

/// An edge whose arc and flow are settled.
#[derive(Clone, Copy)]
pub(super) struct Branch<Value> {
    pub node: u32,
    pub parent: u32,
    pub up: OrientedArc,
    /// Towards the parent, and negative if it runs the other way.
    pub flow: Value,
}

/// A strongly feasible basis.
pub(crate) struct Draft<W: Width> {
    /// One for each node, after that of its parent.
    pub(super) branches: Vec<Branch<W::Value>>,
    /// No arc is in play, and those of the tree count as empty.
    pub(super) states: Vec<ArcState>,
}

impl<W: Width> Draft<W> {
    /// `None` if the artificial flow could overflow.
    pub fn new(instance: &Instance<'_, W>, sketch: Sketch) -> Option<Self> {
        let mut states = vec![ArcState::Empty; instance.arc_count()];
        let mut excess = Vec::with_capacity(instance.node_count() + 1);
        excess.extend(
            instance
                .supplies
                .iter()
                .map(|supply| supply.cast::<W::Sum>()),
        );
        excess.push(W::Sum::ZERO);
        for arc in sketch.full_arcs.iter().map(|&arc| arc as usize) {
            let ((tail, head), capacity) = (instance.ends(arc), instance.capacity(arc));
            states[arc] = ArcState::Full;
            excess[tail] -= capacity.cast();
            excess[head] += capacity.cast();
        }
        for edge in sketch.edges.iter().flatten().rev() {
            let below = excess[edge.node as usize];
            excess[edge.parent as usize] += below;
        }
        let mut spare: W::Sum = (W::Value::MAX >> 1).cast();
        let mut branches = Vec::with_capacity(instance.node_count());
        for &Edge { node, parent, arcs } in sketch.edges.iter().flatten() {
            let (mut flow, mut up) = (excess[node as usize], OrientedArc::ARTIFICIAL);
            let is_down = flow < W::Sum::ZERO;
            let arc = arcs[usize::from(is_down)];
            if arc != NO_ARC {
                let capacity: W::Sum = instance.capacity(arc as usize).cast();
                // An arc that is full upwards cannot be in a strongly feasible tree.
                let fitting = flow.max(-capacity).min(capacity);
                if fitting == flow && flow != capacity {
                    up = OrientedArc::new(arc as usize, !is_down);
                } else {
                    states[arc as usize] = ArcState::Full;
                    flow -= fitting;
                }
            }
            if up == OrientedArc::ARTIFICIAL {
                spare -= flow.max(-flow);
                if spare <= W::Sum::ZERO {
                    return None;
                }
            }
            branches.push(Branch {
                node,
                parent,
                up,
                flow: flow.cast(),
            });
        }
        Some(Self { branches, states })
    }

    /// The edge at this position from the top, and the flow on its arc if it has one.
    #[inline]
    pub fn edge(&self, position: usize) -> (Edge, W::Value) {
        let Branch {
            node,
            parent,
            up,
            flow,
        } = self.branches[position];
        let mut arcs = [NO_ARC; 2];
        if up != OrientedArc::ARTIFICIAL {
            arcs[usize::from(!up.is_forward())] = up.arc() as u32;
        }
        (Edge { node, parent, arcs }, flow.max(-flow))
    }

    pub fn full_arcs(&self) -> Vec<u32> {
        selection::arcs_in(&self.states, ArcState::Full)
    }

    pub(super) fn has_artificial_flow(&self) -> bool {
        let mut branches = self.branches.iter();
        branches.any(|branch| branch.up == OrientedArc::ARTIFICIAL && branch.flow != W::Value::ZERO)
    }

    pub(super) fn mark_tree(&mut self, state: ArcState) {
        for branch in &self.branches {
            if branch.up != OrientedArc::ARTIFICIAL {
                self.states[branch.up.arc()] = state;
            }
        }
    }

    /// With only the arcs of the tree in play.
    pub fn into_simplex<'a>(mut self, instance: &'a Instance<'a, W>) -> Simplex<'a, W> {
        self.mark_tree(ArcState::InPlay);
        let (mut tour, mut frame) = (None, None);
        sweep::both(
            PLANTING_EFFORT * self.branches.len(),
            &mut || frame = Some(Frame::of(instance, &self.branches)),
            &mut || tour = Some(Tour::new(&links(&self.branches))),
        );
        let (frame, tour) = frame.zip(tour).expect("both have run");
        Simplex {
            instance,
            basis: Basis::new(Tree::on_tour(frame, tour)),
            states: self.states,
        }
    }
}

/// Each node and its parent.
pub(super) fn links<Value>(branches: &[Branch<Value>]) -> Vec<(u32, u32)> {
    let link = |branch: &Branch<Value>| (branch.node, branch.parent);
    branches.iter().map(link).collect()
}

impl<W: Width> Simplex<'_, W> {
    /// No arc outside the tree may be partly full.
    pub fn into_draft(self) -> Draft<W> {
        let mut states = self.states;
        for state in &mut states {
            let is_full = *state == ArcState::Full;
            *state = if is_full {
                ArcState::Full
            } else {
                ArcState::Empty
            };
        }
        for arc in self.basis.candidates.full_arcs() {
            states[arc as usize] = ArcState::Full;
        }
        let branches = self.basis.tree.branches();
        Draft { branches, states }
    }
}

impl<W: Width> Frame<W> {
    /// The `branches` may number the nodes in their own way, from 0 and with the root last.
    pub(super) fn of(instance: &Instance<'_, W>, branches: &[Branch<W::Value>]) -> Self {
        let (count, penalty) = (branches.len() + 1, instance.penalty());
        let mut nodes = vec![Node::artificial(NOWHERE, W::Value::ZERO); count];
        let mut arcs_up = vec![OrientedArc::ARTIFICIAL; count];
        let mut potentials = vec![W::Sum::ZERO; count];
        for &Branch {
            node,
            parent,
            up,
            flow,
        } in branches
        {
            let (capacity, cost) = match up {
                OrientedArc::ARTIFICIAL => (W::Value::MAX, penalty),
                _ => (instance.capacity(up.arc()), instance.cost(up.arc()).cast()),
            };
            // An empty edge leads up, as the tree is strongly feasible.
            let is_up = flow >= W::Value::ZERO;
            let residual_down = flow + select_unpredictable(is_up, W::Value::ZERO, capacity);
            nodes[node as usize] = Node {
                parent,
                mark: 0,
                residual_up: capacity - residual_down,
                residual_down,
            };
            arcs_up[node as usize] = up;
            potentials[node as usize] =
                potentials[parent as usize] + select_unpredictable(is_up, -cost, cost);
        }
        Self {
            nodes,
            arcs_up,
            potentials,
        }
    }
}

impl<W: Width> Tree<W> {
    /// Each after that of its parent.
    pub(super) fn branches(&self) -> Vec<Branch<W::Value>> {
        let branch = |&node: &u32| {
            let (edge, up) = (self.nodes[node as usize], self.arcs_up[node as usize]);
            let is_up = match up {
                OrientedArc::ARTIFICIAL => edge.residual_down <= edge.residual_up,
                _ => up.is_forward(),
            };
            let flow = select_unpredictable(is_up, edge.residual_down, -edge.residual_up);
            Branch {
                node,
                parent: edge.parent,
                up,
                flow,
            }
        };
        top_down(&self.nodes).iter().map(branch).collect()
    }
}
