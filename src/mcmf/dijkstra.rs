//! Dijkstra's algorithm (1959). The caller scans the arcs, so any graph will do.

use std::cmp::Reverse;
use std::collections::binary_heap::PeekMut;
use std::collections::{BinaryHeap, VecDeque};

use super::adjacency::Adjacency;
use super::meter::Meter;
use crate::base::Error;
use crate::network::Leg;

/// Entries by distance, none of them nearer than the last one taken.
pub(super) struct Queue<Length> {
    /// The distance of the last entry taken.
    pub radius: Length,
    /// The entries at `radius`. Reduced costs of 0 are common, and these skip the heap.
    level: VecDeque<u32>,
    farther: BinaryHeap<Reverse<(Length, u32)>>,
}

impl<Length: Ord> Queue<Length> {
    pub fn new(radius: Length) -> Self {
        Self {
            radius,
            level: VecDeque::new(),
            farther: BinaryHeap::new(),
        }
    }

    pub fn restart(&mut self, radius: Length) {
        self.radius = radius;
        self.level.clear();
        self.farther.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, distance: Length, entry: u32) {
        if distance <= self.radius {
            self.level.push_back(entry);
        } else {
            self.farther.push(Reverse((distance, entry)));
        }
    }

    /// The nearest entry, if it is nearer than `bound`.
    #[inline(always)]
    pub fn pop_below(&mut self, bound: &Length) -> Option<u32> {
        if self.radius >= *bound {
            return None;
        }
        self.level.pop_front().or_else(|| {
            let nearest = self.farther.peek_mut().filter(|top| top.0.0 < *bound)?;
            let Reverse((distance, entry)) = PeekMut::pop(nearest);
            self.radius = distance;
            Some(entry)
        })
    }
}

/// A search that goes only as far as it is asked to, and can go on from there. No length may be
/// negative. It takes O(k log k) time for k arcs scanned, however large the graph.
pub(crate) struct Dijkstra<Length> {
    /// Above every distance.
    pub unreached: Length,
    pub distances: Vec<Length>,
    /// The caller's number for the last arc on the path to each reached node.
    pub arrivals: Vec<u32>,
    pub reached: Vec<u32>,
    /// Outdated entries stay, and are skipped.
    queue: Queue<Length>,
}

impl<Length: Clone + Ord> Dijkstra<Length> {
    pub fn new(nodes: usize, unreached: Length) -> Self {
        Self {
            distances: vec![unreached.clone(); nodes],
            arrivals: vec![0; nodes],
            reached: Vec::new(),
            queue: Queue::new(unreached.clone()),
            unreached,
        }
    }

    /// Forgets the last search, and starts one with `source` at `distance`.
    pub fn restart(&mut self, source: usize, distance: Length) {
        for &node in &self.reached {
            self.distances[node as usize].clone_from(&self.unreached);
        }
        self.reached.clear();
        self.queue.restart(distance.clone());
        self.offer(source, distance, 0);
    }

    /// Offers `node` a path that ends in the arc `arrival`.
    #[inline]
    pub fn offer(&mut self, node: usize, distance: Length, arrival: u32) {
        if distance < self.distances[node] {
            self.improve(node, distance, arrival);
        }
    }

    fn improve(&mut self, node: usize, distance: Length, arrival: u32) {
        if self.distances[node] == self.unreached {
            self.reached.push(node as u32);
        }
        (self.distances[node], self.arrivals[node]) = (distance.clone(), arrival);
        self.queue.push(distance, node as u32);
    }

    /// The next node to scan, if it is nearer than `bound`. Its distance is final.
    pub fn settle_below(&mut self, bound: &Length) -> Option<usize> {
        loop {
            let node = self.queue.pop_below(bound)? as usize;
            if self.distances[node] == self.queue.radius {
                return Some(node);
            }
        }
    }
}

/// The distances when every node is a source, and starts at its own entry of `starts`. `follow`
/// gives the end and the length of a leg.
pub(crate) fn distances_from_all(
    starts: &[i128],
    legs: &Adjacency<Leg>,
    follow: &dyn Fn(Leg) -> (usize, i128),
    meter: &mut Meter<'_>,
) -> Result<Vec<i128>, Error> {
    let mut search = Dijkstra::new(starts.len(), i128::MAX);
    search.queue.restart(i128::MIN);
    for (node, &start) in starts.iter().enumerate() {
        search.offer(node, start, 0);
    }
    while let Some(node) = search.settle_below(&i128::MAX) {
        for &leg in legs.of(node) {
            let (next, length) = follow(leg);
            search.offer(next, search.distances[node] + length, 0);
        }
        meter.count(legs.of(node).len() + 1);
        meter.poll("steps towards potentials", meter.steps(), None)?;
    }
    Ok(search.distances)
}
