//! Settles the arcs that have no choice, and leaves the engines the rest.
//!
//! Two rules find them, in linear time and without adjacency lists.
//! - A node is *strained* if its supply fills all arcs out of it, or its demand all arcs into it.
//!   Its other arcs then stay empty. Dead ends are, and so is the source of most matching models.
//! - A *leaf* has one arc, which carries its supply. Taking it off may make a leaf of its neighbour.

use super::instance::{Instance, Optimum};
use super::sweep;
use super::width::{Integer, Width};
use crate::base::NodeId;

/// The rest is copied, which pays if at least one arc in this many is gone.
const WORTHWHILE_SHARE: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Free,
    /// Strained by its supply.
    Sender,
    /// Strained by its demand.
    Receiver,
    Leaf,
}

/// What the rules make of a problem.
pub(super) enum Reduction<'a, W: Width> {
    /// Too few arcs are forced to matter.
    Slight,
    Infeasible,
    Reduced(Forced<'a, W>),
}

pub(super) struct Forced<'a, W: Width> {
    whole: &'a Instance<'a, W>,
    roles: Vec<Role>,
    /// Those of the forced arcs, and 0 for the rest.
    flows: Vec<W::Value>,
    /// What each node still has to send.
    excess: Vec<W::Sum>,
    /// Each leaf and its arc, in the order of their removal.
    leaves: Vec<(u32, u32)>,
    /// As [`free_part`] gives them.
    free_nodes: Vec<u32>,
    free_arcs: Vec<u32>,
    free_ends: [Vec<NodeId>; 2],
}

/// The role of each node by the first rule, and at most how many arcs the rules settle at once.
fn strained<W: Width>(whole: &Instance<'_, W>) -> (Vec<Role>, usize) {
    // The capacity and the number of the arcs that have each node at their `near` end.
    let add_up = |near: &[NodeId], far: &[NodeId]| {
        let mut capacities = vec![W::Sum::ZERO; whole.node_count()];
        let mut degrees = vec![0u32; whole.node_count()];
        for (arc, (end, other)) in near.iter().zip(far).enumerate() {
            if end != other {
                capacities[end.index()] += whole.capacity(arc).cast();
                degrees[end.index()] += 1;
            }
        }
        (capacities, degrees)
    };
    let (mut leaving, mut entering) = Default::default();
    sweep::both(
        2 * whole.arc_count(),
        &mut || leaving = add_up(whole.tails, whole.heads),
        &mut || entering = add_up(whole.heads, whole.tails),
    );
    let (mut roles, mut settled) = (vec![Role::Free; whole.node_count()], 0);
    for (node, role) in roles.iter_mut().enumerate() {
        let (out, into) = (leaving.0[node], entering.0[node]);
        let degree = (leaving.1[node] + entering.1[node]) as usize;
        let supply: W::Sum = whole.supplies[node].cast();
        if supply == out {
            *role = Role::Sender;
        } else if supply == -into {
            *role = Role::Receiver;
        }
        if *role != Role::Free || degree == 1 {
            settled += degree;
        }
    }
    (roles, settled)
}

/// The free nodes; the arcs between them; and their tails and heads, numbered among those nodes.
fn free_part(
    roles: &[Role],
    [tails, heads]: [&[NodeId]; 2],
) -> (Vec<u32>, Vec<u32>, [Vec<NodeId>; 2]) {
    let (mut nodes, mut numbers) = (Vec::new(), vec![None; roles.len()]);
    for node in 0..roles.len() {
        if roles[node] == Role::Free {
            numbers[node] = Some(NodeId(nodes.len() as u32));
            nodes.push(node as u32);
        }
    }
    let (mut arcs, mut ends) = (Vec::new(), [Vec::new(), Vec::new()]);
    for arc in 0..tails.len() {
        if let (Some(tail), Some(head)) = (numbers[tails[arc].index()], numbers[heads[arc].index()])
            && tail != head
        {
            arcs.push(arc as u32);
            ends[0].push(tail);
            ends[1].push(head);
        }
    }
    (nodes, arcs, ends)
}

impl<'a, W: Width> Forced<'a, W> {
    pub fn find(whole: &'a Instance<'a, W>) -> Reduction<'a, W> {
        let (roles, settled) = strained(whole);
        if settled == 0 {
            return Reduction::Slight;
        }
        let mut forced = Self {
            whole,
            roles,
            flows: vec![W::Value::ZERO; whole.arc_count()],
            excess: whole.excess(),
            leaves: Vec::new(),
            free_nodes: Vec::new(),
            free_arcs: Vec::new(),
            free_ends: Default::default(),
        };
        let Some(settled) = forced.settle() else {
            return Reduction::Infeasible;
        };
        if settled * WORTHWHILE_SHARE < whole.arc_count() {
            return Reduction::Slight;
        }
        (forced.free_nodes, forced.free_arcs, forced.free_ends) =
            free_part(&forced.roles, [whole.tails, whole.heads]);
        Reduction::Reduced(forced)
    }

    fn send(&mut self, arc: usize, flow: W::Value) {
        let (tail, head) = self.whole.ends(arc);
        self.flows[arc] = flow;
        self.excess[tail] -= flow.cast();
        self.excess[head] += flow.cast();
    }

    /// Applies both rules. Returns how many arcs they settle, or `None` if they contradict each other.
    fn settle(&mut self) -> Option<usize> {
        let (whole, mut settled) = (self.whole, 0);
        // Each node's number of open arcs, and their exclusive or, which names the last one.
        let mut open = vec![(0u32, 0u32); whole.node_count()];
        for arc in 0..whole.arc_count() {
            let (tail, head) = whole.ends(arc);
            match (self.roles[tail], self.roles[head]) {
                _ if tail == head => self.flows[arc] = whole.greedy_flow(arc),
                (Role::Free, Role::Free) => {
                    for end in [tail, head] {
                        open[end] = (open[end].0 + 1, open[end].1 ^ arc as u32);
                    }
                    continue;
                }
                (Role::Sender, _) | (_, Role::Receiver) => self.send(arc, whole.capacity(arc)),
                _ => {}
            }
            settled += 1;
        }
        for mut node in 0..whole.node_count() {
            while let (1, arc) = open[node] {
                let (tail, head) = whole.ends(arc as usize);
                let (flow, other) = if node == tail {
                    (self.excess[node], head)
                } else {
                    (-self.excess[node], tail)
                };
                if flow < W::Sum::ZERO || flow > whole.capacity(arc as usize).cast() {
                    return None;
                }
                self.send(arc as usize, flow.cast());
                self.roles[node] = Role::Leaf;
                self.leaves.push((node as u32, arc));
                open[node].0 = 0;
                open[other] = (open[other].0 - 1, open[other].1 ^ arc);
                node = other;
            }
        }
        for (node, &(arcs, _)) in open.iter().enumerate() {
            if arcs == 0 && self.excess[node] != W::Sum::ZERO {
                return None;
            }
        }
        Some(settled + self.leaves.len())
    }

    /// The problem that is left. Forced flow only passes supplies on, so they fit their width still.
    pub fn rest(&self) -> Instance<'_, W> {
        let supplies = self
            .free_nodes
            .iter()
            .map(|&node| self.excess[node as usize].cast());
        self.whole
            .part(supplies.collect(), &self.free_arcs, &self.free_ends)
    }

    /// The optimum of the whole problem, from that of the [rest](Self::rest).
    pub fn complete(mut self, rest: &Optimum) -> Optimum {
        let whole = self.whole;
        for (index, &arc) in self.free_arcs.iter().enumerate() {
            self.flows[arc as usize] = rest.flows.get(index).cast();
        }
        let mut potentials = vec![W::Sum::ZERO; whole.node_count()];
        for (index, &node) in self.free_nodes.iter().enumerate() {
            potentials[node as usize] = rest.potentials.get(index).cast();
        }
        // A reduced cost of 0 suits any flow.
        for &(leaf, arc) in self.leaves.iter().rev() {
            let reduced_cost = whole.reduced_cost(arc as usize, &potentials);
            let is_tail = whole.ends(arc as usize).0 == leaf as usize;
            potentials[leaf as usize] = if is_tail { -reduced_cost } else { reduced_cost };
        }
        // Senders only fall and receivers only rise, which undoes no arc that is already put right.
        for arc in 0..whole.arc_count() {
            let (tail, head) = whole.ends(arc);
            let is_strained = |end: usize| matches!(self.roles[end], Role::Sender | Role::Receiver);
            if !(is_strained(tail) || is_strained(head))
                || tail == head
                || whole.capacity(arc) == W::Value::ZERO
            {
                continue;
            }
            let reduced_cost = whole.reduced_cost(arc, &potentials);
            let (above, below) = (
                reduced_cost.max(W::Sum::ZERO),
                reduced_cost.min(W::Sum::ZERO),
            );
            match (self.roles[tail], self.roles[head]) {
                (Role::Sender, _) => potentials[tail] -= above,
                (_, Role::Receiver) => potentials[head] += above,
                (_, Role::Sender) => potentials[head] += below,
                _ => potentials[tail] -= below,
            }
        }
        Optimum {
            flows: W::Value::column(self.flows),
            potentials: W::Sum::column(potentials),
        }
    }
}
