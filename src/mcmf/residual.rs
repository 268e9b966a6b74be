//! The residual network, with each node's arcs side by side.

use std::ops::Range;

use super::instance::Instance;
use super::width::{Integer, Width};
use crate::network::Column;

/// One direction of an arc. At 32 bits, four fill a cache line.
#[derive(Clone, Copy, Debug)]
pub(super) struct ResidualArc<Value> {
    pub head: u32,
    /// The place of the opposite direction.
    pub mate: u32,
    pub room: Value,
    pub cost: Value,
}

/// A flow that respects capacities, and what it leaves over at each node.
pub(super) struct Residual<W: Width> {
    first: Vec<u32>,
    pub arcs: Vec<ResidualArc<W::Value>>,
    pub excess: Vec<W::Sum>,
}

/// Hands out the two places of each arc, in the network's order. Replaying it finds the places
/// again, which saves storing them.
struct Places(Vec<u32>);

impl Places {
    /// Self-loops get no places: they affect no other arc.
    #[inline(always)]
    fn next(&mut self, (tail, head): (usize, usize)) -> Option<(u32, u32)> {
        (tail != head).then(|| {
            let places = (self.0[tail], self.0[head]);
            self.0[tail] += 1;
            self.0[head] += 1;
            places
        })
    }
}

impl<W: Width> Residual<W> {
    /// The residual network of the zero flow.
    pub fn new(problem: &Instance<'_, W>) -> Self {
        let mut first = vec![0u32; problem.node_count() + 1];
        for arc in 0..problem.arc_count() {
            let (tail, head) = problem.ends(arc);
            first[tail + 1] += u32::from(tail != head);
            first[head + 1] += u32::from(tail != head);
        }
        for node in 0..problem.node_count() {
            first[node + 1] += first[node];
        }
        let blank = ResidualArc {
            head: 0,
            mate: 0,
            room: W::Value::ZERO,
            cost: W::Value::ZERO,
        };
        let mut arcs = vec![blank; first[problem.node_count()] as usize];
        let mut places = Places(first.clone());
        for arc in 0..problem.arc_count() {
            let (tail, head) = problem.ends(arc);
            let Some((forward, backward)) = places.next((tail, head)) else {
                continue;
            };
            let (room, cost) = (problem.room(arc), problem.cost(arc));
            arcs[forward as usize] = ResidualArc {
                head: head as u32,
                mate: backward,
                room,
                cost,
            };
            arcs[backward as usize] = ResidualArc {
                head: tail as u32,
                mate: forward,
                cost: -cost,
                ..blank
            };
        }
        let excess = problem
            .supplies
            .iter()
            .map(|supply| supply.cast())
            .collect();
        Self {
            first,
            arcs,
            excess,
        }
    }

    #[inline(always)]
    pub fn node_count(&self) -> usize {
        self.excess.len()
    }

    /// The places of the arcs that leave `node`.
    #[inline(always)]
    pub fn out(&self, node: usize) -> Range<usize> {
        self.first[node] as usize..self.first[node + 1] as usize
    }

    #[inline(always)]
    pub fn mate(&self, place: usize) -> &ResidualArc<W::Value> {
        &self.arcs[self.arcs[place].mate as usize]
    }

    /// Moves `amount` along the arc at `place`, leaving the excesses to the caller.
    #[inline(always)]
    pub fn shift(&mut self, place: usize, amount: W::Value) {
        let arc = &mut self.arcs[place];
        arc.room -= amount;
        let mate = arc.mate as usize;
        self.arcs[mate].room += amount;
    }

    /// Moves `amount` of `tail`'s excess along its arc at `place`.
    #[inline(always)]
    pub fn push(&mut self, tail: usize, place: usize, amount: W::Value) {
        self.shift(place, amount);
        self.excess[tail] -= amount.cast();
        self.excess[self.arcs[place].head as usize] += amount.cast();
    }

    /// Fills every arc of negative cost, after which zero potentials are valid.
    pub fn fill_negative_arcs(&mut self) {
        for node in 0..self.node_count() {
            for place in self.out(node) {
                let arc = self.arcs[place];
                if arc.cost < W::Value::ZERO && arc.room > W::Value::ZERO {
                    self.push(node, place, arc.room);
                }
            }
        }
    }

    /// The flow on each arc of `problem`.
    pub fn into_flows(self, problem: &Instance<'_, W>) -> Column {
        let mut places = Places(self.first);
        let flows = (0..problem.arc_count()).map(|arc| match places.next(problem.ends(arc)) {
            Some((_, backward)) => self.arcs[backward as usize].room,
            None => problem.loop_flow(arc),
        });
        W::Value::column(flows.collect())
    }
}
