//! The cheapest ways to change an optimal flow by one unit.

use std::collections::VecDeque;

use crate::base::{ArcId, Control, Error, NodeId, Whole};
use crate::mcmf::{Adjacency, Dijkstra, Meter};
use crate::network::{Column, Leg, Network};

/// The residual graph of an optimal flow, with reduced costs that are nowhere negative.
pub(crate) struct Detours {
    ends: Vec<[NodeId; 2]>,
    /// By leg. Flows change a unit at a time, so a capacity that is cut to fit is never used up.
    pub(super) residuals: Vec<i64>,
    /// By arc, under the first potentials.
    reduced: Vec<Whole>,
    /// By node: what has been added to its potential since.
    pub(super) lifts: Vec<Whole>,
    exits: Adjacency<(Leg, NodeId)>,
    search: Dijkstra<Distance>,
    is_wanted: Vec<bool>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    Known(Whole),
    Unreached,
}

impl Detours {
    /// `flows` must be of least `cost`. The `potentials` are only a start, which SPFA mends; nodes
    /// past their end start high.
    pub(crate) fn new(
        network: &Network,
        flows: &Column,
        cost: &dyn Fn(ArcId) -> Whole,
        mut potentials: Vec<Whole>,
        control: &Control,
    ) -> Result<Self, Error> {
        let count = network.node_count();
        let mut residuals = Vec::with_capacity(2 * network.arc_count());
        for leg in network.arcs().map(Leg::forward) {
            let residual = |leg: Leg| leg.residual(network, flows).min(1 << 62) as i64;
            residuals.extend([residual(leg), residual(leg.reversed())]);
        }
        let mut detours = Self {
            ends: Vec::from_iter(network.arcs().map(|arc| Leg::forward(arc).ends(network))),
            residuals,
            reduced: network.arcs().map(cost).collect(),
            lifts: Vec::new(),
            exits: Adjacency::new(0, [].into_iter()),
            search: Dijkstra::new(count, Distance::Unreached),
            is_wanted: vec![false; count],
        };
        let highest = potentials.iter().max().cloned().unwrap_or_default();
        potentials.resize(count, highest);
        detours.lifts = potentials;
        detours.keep_within(None);
        detours.mend_potentials(control)?;
        for arc in network.arcs() {
            detours.reduced[arc.index()] = detours.cost(Leg::forward(arc));
        }
        detours.lifts.fill(Whole::ZERO);
        Ok(detours)
    }

    fn mend_potentials(&mut self, control: &Control) -> Result<(), Error> {
        let count = self.lifts.len();
        let (mut queue, mut is_queued) = (VecDeque::from_iter(0..count), vec![true; count]);
        let mut meter = Meter::new(control);
        while let Some(node) = queue.pop_front() {
            is_queued[node] = false;
            for &(leg, next) in self.exits.of(node) {
                if self.residuals[leg.index()] == 0 {
                    continue;
                }
                let (cost, next) = (self.cost(leg), next.index());
                if cost < Whole::ZERO {
                    self.lifts[next] = cost + self.lifts[next].clone();
                    if !std::mem::replace(&mut is_queued[next], true) {
                        queue.push_back(next);
                    }
                }
            }
            meter.count(self.exits.of(node).len() + 1);
            meter.poll("shortest paths", 0, None)?;
        }
        Ok(())
    }

    /// Lets searches use only the arcs whose first reduced cost is at most `horizon` in size: a
    /// flow that changes any other costs more than that. Returns the least size beyond it.
    pub(super) fn keep_within(&mut self, horizon: Option<&Whole>) -> Option<Whole> {
        let range = horizon.map(|horizon| -horizon.clone()..=horizon.clone());
        let (mut exits, mut nearest) = (Vec::new(), None);
        for (arc, (reduced, &[tail, head])) in (0..).zip(self.reduced.iter().zip(&self.ends)) {
            let leg = Leg::forward(ArcId(arc));
            if self.residuals[leg.index()] == 0 && self.residuals[leg.reversed().index()] == 0 {
                continue;
            }
            match &range {
                Some(range) if reduced > range.end() => lower(&mut nearest, reduced),
                Some(range) if reduced < range.start() => lower(&mut nearest, &-reduced.clone()),
                _ => exits.extend([
                    (tail.index(), (leg, head)),
                    (head.index(), (leg.reversed(), tail)),
                ]),
            }
        }
        self.exits = Adjacency::new(self.lifts.len(), exits.iter().copied());
        nearest
    }

    pub(super) fn ends(&self, leg: Leg) -> [NodeId; 2] {
        let [tail, head] = self.ends[leg.arc.index()];
        if leg.is_forward {
            [tail, head]
        } else {
            [head, tail]
        }
    }

    /// The reduced cost of a unit along `leg`.
    #[inline]
    pub(super) fn cost(&self, leg: Leg) -> Whole {
        let [start, end] = self.ends(leg).map(|end| self.lifts[end.index()].clone());
        let reduced = self.reduced[leg.arc.index()].clone();
        match leg.is_forward {
            true => start + reduced - end,
            false => start - reduced - end,
        }
    }

    /// Dijkstra's search from `start`, until it has a cheapest path to each of
    /// `wanted`. It does not use the arc `shunned`, nor go past `budget`; it returns the least
    /// distance that it turned down for that.
    pub(crate) fn search(
        &mut self,
        start: NodeId,
        wanted: &[NodeId],
        shunned: Option<ArcId>,
        budget: Option<&Whole>,
    ) -> Option<Whole> {
        let (mut missing, mut turned_down) = (0, None);
        for node in wanted {
            missing += usize::from(!std::mem::replace(&mut self.is_wanted[node.index()], true));
        }
        self.search
            .restart(start.index(), Distance::Known(Whole::ZERO));
        while let Some(node) = self.search.settle_below(&Distance::Unreached) {
            missing -= usize::from(self.is_wanted[node]);
            let Some(distance) = self
                .distance(NodeId(node as u32))
                .filter(|_| missing > 0)
                .cloned()
            else {
                break;
            };
            for &(leg, next) in self.exits.of(node) {
                if self.residuals[leg.index()] > 0 && Some(leg.arc) != shunned {
                    match self.cost(leg) + distance.clone() {
                        offer if budget.is_some_and(|most| offer > *most) => {
                            lower(&mut turned_down, &offer)
                        }
                        offer => self.search.offer(
                            next.index(),
                            Distance::Known(offer),
                            leg.index() as u32,
                        ),
                    }
                }
            }
        }
        for node in wanted {
            self.is_wanted[node.index()] = false;
        }
        turned_down
    }

    /// The nodes that the last search came to, from its start on.
    pub(crate) fn reached(&self) -> impl ExactSizeIterator<Item = NodeId> {
        self.search.reached.iter().copied().map(NodeId)
    }

    pub(super) fn distance(&self, node: NodeId) -> Option<&Whole> {
        match &self.search.distances[node.index()] {
            Distance::Known(distance) => Some(distance),
            Distance::Unreached => None,
        }
    }

    /// The path that the last search found to a node that it wanted.
    pub(crate) fn path(&self, mut node: NodeId) -> Option<Vec<Leg>> {
        self.distance(node)?;
        let mut legs = Vec::new();
        while Some(node) != self.reached().next() {
            let arrival = self.search.arrivals[node.index()];
            let leg = Leg {
                arc: ArcId(arrival / 2),
                is_forward: arrival.is_multiple_of(2),
            };
            legs.push(leg);
            node = self.ends(leg)[0];
        }
        legs.reverse();
        Some(legs)
    }
}

pub(super) fn lower(least: &mut Option<Whole>, value: &Whole) {
    if least.as_ref().is_none_or(|least| value < least) {
        *least = Some(value.clone());
    }
}
