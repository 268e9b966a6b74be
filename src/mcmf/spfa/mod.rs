//! Successive shortest paths, found by SPFA: Bellman–Ford with a queue of the nodes that changed.
//!
//! Invariant: no residual arc has a negative reduced cost, so the flow is the cheapest for the
//! supplies it has moved. A round takes O(nm) at worst and moves at least one unit.

mod trace;

use std::collections::VecDeque;

pub(crate) use trace::Augmentations;

use super::instance::{Instance, Optimum};
use super::meter::Meter;
use super::residual::WithCosts;
use super::width::{Integer, Width};
use crate::base::Error;

const NO_ARC: u32 = u32::MAX;

struct ShortestPaths<W: Width> {
    graph: WithCosts<W>,
    excess: Vec<W::Sum>,
    potentials: Vec<W::Sum>,
    /// Reduced distance from the nearest node with excess; `MAX` if there is no path.
    distances: Vec<W::Sum>,
    /// The last arc of that path.
    arrivals: Vec<u32>,
    queued: Vec<bool>,
    queue: VecDeque<usize>,
}

/// The optimum, or `None` if the supplies cannot be met.
pub(super) fn solve<W: Width>(
    problem: &Instance<'_, W>,
    meter: &mut Meter<'_>,
) -> Result<Option<Optimum>, Error> {
    let nodes = problem.node_count();
    let mut paths = ShortestPaths::new(problem, None);
    let mut augmentations = 0;
    while paths.excess.iter().any(|&excess| excess > W::Sum::ZERO) {
        paths.search(meter, augmentations)?;
        paths.raise_potentials();
        let before = augmentations;
        for node in 0..nodes {
            augmentations += u64::from(paths.augment_to(node, meter) > W::Sum::ZERO);
            meter.poll("augmenting paths", augmentations, None)?;
        }
        if augmentations == before {
            return Ok(None);
        }
    }
    Ok(Some(Optimum {
        flows: problem.flows_in(paths.graph),
        potentials: W::Sum::column(paths.potentials),
    }))
}

impl<W: Width> ShortestPaths<W> {
    /// Starts from the flow of [`Instance::residual`].
    fn new(problem: &Instance<'_, W>, circulation: Option<&[i128]>) -> Self {
        let (nodes, (graph, excess)) = (problem.node_count(), problem.residual(circulation));
        Self {
            graph,
            excess,
            potentials: vec![W::Sum::ZERO; nodes],
            distances: vec![W::Sum::MAX; nodes],
            arrivals: vec![NO_ARC; nodes],
            queued: vec![false; nodes],
            queue: VecDeque::new(),
        }
    }

    fn search(&mut self, meter: &mut Meter<'_>, augmentations: u64) -> Result<(), Error> {
        self.distances.fill(W::Sum::MAX);
        for node in 0..self.excess.len() {
            if self.excess[node] > W::Sum::ZERO {
                self.reach(node, W::Sum::ZERO, NO_ARC);
            }
        }
        while let Some(node) = self.queue.pop_front() {
            self.queued[node] = false;
            let base = self.distances[node] + self.potentials[node];
            for position in self.graph.positions(node) {
                let arc = self.graph.arcs[position];
                let head = arc.head as usize;
                let distance = base + arc.cost.cast() - self.potentials[head];
                if arc.is_open() && distance < self.distances[head] {
                    self.reach(head, distance, position as u32);
                }
            }
            meter.count(self.graph.positions(node).len() + 1);
            meter.poll("augmenting paths", augmentations, None)?;
        }
        Ok(())
    }

    fn reach(&mut self, node: usize, distance: W::Sum, arrival: u32) {
        self.distances[node] = distance;
        self.arrivals[node] = arrival;
        if !std::mem::replace(&mut self.queued[node], true) {
            self.queue.push_back(node);
        }
    }

    /// A node out of reach stays so, and rises with the farthest one reached. Reached nodes stay
    /// below nC, so the others stay below n²C.
    fn raise_potentials(&mut self) {
        let reached = self
            .distances
            .iter()
            .filter(|&&distance| distance < W::Sum::MAX);
        let farthest = reached.copied().max().unwrap_or(W::Sum::ZERO);
        for (potential, &distance) in self.potentials.iter_mut().zip(&self.distances) {
            *potential += distance.min(farthest);
        }
    }

    /// Sends what the shortest path to `sink` can still carry towards its demand, and returns that.
    fn augment_to(&mut self, sink: usize, meter: &mut Meter<'_>) -> W::Sum {
        let mut amount = -self.excess[sink];
        if self.distances[sink] == W::Sum::MAX {
            return W::Sum::ZERO;
        }
        let mut source = sink;
        while amount > W::Sum::ZERO && self.arrivals[source] != NO_ARC {
            let position = self.arrivals[source] as usize;
            amount = amount.min(self.graph.arcs[position].capacity.cast());
            source = self.predecessor(source);
            meter.count(1);
        }
        amount = amount.min(self.excess[source]);
        if amount <= W::Sum::ZERO {
            return W::Sum::ZERO;
        }
        let mut node = sink;
        while node != source {
            self.graph.push(self.arrivals[node], amount.cast());
            node = self.predecessor(node);
        }
        self.excess[source] -= amount;
        self.excess[sink] += amount;
        amount
    }

    /// The node before `node` on its shortest path.
    fn predecessor(&self, node: usize) -> usize {
        let arrival = &self.graph.arcs[self.arrivals[node] as usize];
        self.graph.arcs[arrival.mate() as usize].head as usize
    }
}
