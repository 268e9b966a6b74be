//! The checker's own residual network and shortest paths, in integers of any size.
//!
//! It is a twin of `solve::inspect` on purpose: a fault there must not pass here. So it is as plain
//! as it can be, with one width, one thread and no shortcuts.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::base::Whole;

/// Edge `2 * arc` follows an arc, and `2 * arc + 1` opposes it.
struct Edge {
    head: usize,
    cost: Whole,
}

pub(super) struct Residual {
    edges: Vec<Edge>,
    exits: Vec<Vec<usize>>,
    /// How much more each edge can take. `i128::MAX` is more than any trial sends.
    pub(super) capacities: Vec<i128>,
    /// They leave no open edge a negative reduced cost.
    pub(super) potentials: Vec<Whole>,
}

/// The reduced length of a shortest path to each node that was settled, and its last edge.
pub(super) type Tree = Vec<Option<(Whole, usize)>>;

impl Residual {
    /// `potentials` are a first guess, which [`settle`](Self::settle) corrects.
    pub(super) fn new(potentials: Vec<Whole>) -> Self {
        Self {
            edges: Vec::new(),
            exits: vec![Vec::new(); potentials.len()],
            capacities: Vec::new(),
            potentials,
        }
    }

    /// `capacities` are by how much the arc's flow may rise and fall.
    pub(super) fn add_arc(&mut self, [tail, head]: [usize; 2], cost: Whole, capacities: [i128; 2]) {
        for (from, head, cost) in [(tail, head, cost.clone()), (head, tail, -cost)] {
            self.exits[from].push(self.edges.len());
            self.edges.push(Edge { head, cost });
        }
        self.capacities.extend(capacities);
    }

    pub(super) fn ends(&self, edge: usize) -> [usize; 2] {
        [self.edges[edge ^ 1].head, self.edges[edge].head]
    }

    pub(super) fn cost(&self, edge: usize) -> Whole {
        self.edges[edge].cost.clone()
    }

    pub(super) fn reduced_cost(&self, edge: usize) -> Whole {
        let [tail, head] = self.ends(edge).map(|end| self.potentials[end].clone());
        self.cost(edge) + tail - head
    }

    /// Lowers the potentials by Bellman and Ford's method. False if a cycle is negative.
    pub(super) fn settle(&mut self) -> bool {
        let nodes = self.exits.len();
        let mut queue: VecDeque<usize> = (0..nodes).collect();
        let (mut is_queued, mut depths) = (vec![true; nodes], vec![0; nodes]);
        while let Some(node) = queue.pop_front() {
            is_queued[node] = false;
            for &edge in &self.exits[node] {
                let (head, excess) = (self.edges[edge].head, self.reduced_cost(edge));
                if self.capacities[edge] > 0 && excess < Whole::ZERO {
                    self.potentials[head] = excess + self.potentials[head].clone();
                    depths[head] = depths[node] + 1;
                    if depths[head] >= nodes {
                        return false;
                    }
                    if !std::mem::replace(&mut is_queued[head], true) {
                        queue.push_back(head);
                    }
                }
            }
        }
        true
    }

    /// Dijkstra's method. It stops at `target`, and before any node as far as `bound`.
    pub(super) fn search(
        &self,
        start: usize,
        target: Option<usize>,
        bound: Option<&Whole>,
    ) -> Tree {
        let mut tree: Tree = vec![None; self.exits.len()];
        let mut offers: Vec<Option<Whole>> = vec![bound.cloned(); self.exits.len()];
        let mut heap = BinaryHeap::from([Reverse((Whole::ZERO, start, 0))]);
        while let Some(Reverse((distance, node, arrival))) = heap.pop() {
            if tree[node].is_some() {
                continue;
            }
            tree[node] = Some((distance.clone(), arrival));
            if Some(node) == target {
                break;
            }
            for &edge in &self.exits[node] {
                let head = self.edges[edge].head;
                if self.capacities[edge] > 0 && tree[head].is_none() {
                    let offer = self.reduced_cost(edge) + distance.clone();
                    if offers[head].as_ref().is_none_or(|known| offer < *known) {
                        offers[head] = Some(offer.clone());
                        heap.push(Reverse((offer, head, edge)));
                    }
                }
            }
        }
        tree
    }

    /// Sends up to `amount` along successive shortest paths, while a unit costs less than `price`.
    /// Adds each edge to `sent` with what it took, and returns the sum.
    pub(super) fn send(
        &mut self,
        [from, to]: [usize; 2],
        amount: i128,
        price: Option<&Whole>,
        sent: &mut Vec<(usize, i128)>,
    ) -> i128 {
        let mut left = amount;
        while left > 0 {
            let rise = self.potentials[to].clone() - self.potentials[from].clone();
            let bound = price.map(|price| price.clone() - rise);
            if bound.as_ref().is_some_and(|bound| *bound <= Whole::ZERO) {
                break;
            }
            let tree = self.search(from, Some(to), bound.as_ref());
            let length = tree[to].as_ref().map(|found| &found.0);
            if let Some(level) = length.or(bound.as_ref()) {
                for (potential, found) in self.potentials.iter_mut().zip(&tree) {
                    if let Some((distance, _)) = found {
                        *potential = potential.clone() + distance.clone() - level.clone();
                    }
                }
            }
            if length.is_none() {
                break;
            }
            let (mut path, mut node) = (Vec::new(), to);
            while let Some((_, edge)) = tree[node].as_ref().filter(|_| node != from) {
                path.push(*edge);
                node = self.ends(*edge)[0];
            }
            let share = path
                .iter()
                .fold(left, |least, &edge| least.min(self.capacities[edge]));
            for edge in path {
                self.carry(edge, share);
                sent.push((edge, share));
            }
            left -= share;
        }
        amount - left
    }

    pub(super) fn carry(&mut self, edge: usize, amount: i128) {
        self.capacities[edge] = self.capacities[edge].saturating_sub(amount);
        self.capacities[edge ^ 1] = self.capacities[edge ^ 1].saturating_add(amount);
    }
}
