//! Shortest paths in the residual network of an optimum, and trial changes that are taken back.
//!
//! Lengths are reduced costs, which no open leg has below zero, so Dijkstra's method serves.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::base::{ArcId, Control, Error, NodeId};
use crate::mcmf::{Adjacency, Dijkstra, Meter};
use crate::network::{Column, Leg, Network};

/// An integer that holds every distance of one network.
pub(super) trait Length: Signed + Clone + Ord + Send + Sync + Into<BigInt> {}
impl<T: Signed + Clone + Ord + Send + Sync + Into<BigInt>> Length for T {}

/// Both legs of every arc, grouped by the node that they leave. Threads share it, so unlike the
/// engines' residual network it never changes.
pub(super) struct Legs<'a> {
    network: &'a Network,
    flows: &'a Column,
    pub leaving: Adjacency<Leg>,
    /// Where each leg is in `leaving`.
    positions: Vec<u32>,
    /// The end of the leg at each position, and whether it is open.
    heads: Vec<u32>,
    is_open: Vec<bool>,
}

impl<'a> Legs<'a> {
    pub(super) fn new(network: &'a Network, flows: &'a Column) -> Self {
        // Open legs come first, so that the processor can foresee the test.
        let (mut legs, mut closed) = (Vec::new(), Vec::new());
        for arc in network.arcs() {
            for leg in [Leg::forward(arc), Leg::forward(arc).reversed()] {
                match leg.residual(network, flows) {
                    0 => closed.push(leg),
                    _ => legs.push(leg),
                }
            }
        }
        legs.append(&mut closed);
        let leaving = Adjacency::grouped(
            network.node_count(),
            &legs,
            [&network.tails, &network.heads],
        );
        let (mut positions, mut heads, mut is_open) = (vec![0; legs.len()], Vec::new(), Vec::new());
        for (position, leg) in leaving.items.iter().enumerate() {
            positions[leg.index()] = position as u32;
            heads.push(leg.ends(network)[1].0);
            is_open.push(leg.residual(network, flows) > 0);
        }
        Self {
            network,
            flows,
            leaving,
            positions,
            heads,
            is_open,
        }
    }

    fn position(&self, leg: Leg) -> usize {
        self.positions[leg.index()] as usize
    }
}

/// What a trial has added to one arc.
#[derive(Clone, Copy)]
struct Added {
    arc: ArcId,
    flow: i128,
    capacity: i128,
}

const UNCHANGED: u32 = u32::MAX;

/// Changes to the flows and capacities of an optimum.
pub(super) struct Trial<'a> {
    legs: &'a Legs<'a>,
    is_open: Vec<bool>,
    added: Vec<Added>,
    /// Where each arc is in `added`.
    entries: Vec<u32>,
}

impl Trial<'_> {
    fn added(&mut self, arc: ArcId) -> &mut Added {
        if self.entries[arc.index()] == UNCHANGED {
            self.entries[arc.index()] = self.added.len() as u32;
            let (flow, capacity) = (0, 0);
            self.added.push(Added {
                arc,
                flow,
                capacity,
            });
        }
        &mut self.added[self.entries[arc.index()] as usize]
    }

    fn residual(&self, leg: Leg) -> i128 {
        let more = match self.added.get(self.entries[leg.arc.index()] as usize) {
            Some(added) if leg.is_forward => added.capacity - added.flow,
            Some(added) => added.flow,
            None => 0,
        };
        leg.residual(self.legs.network, self.legs.flows)
            .saturating_add(more)
    }

    fn carry(&mut self, leg: Leg, amount: i128) {
        self.added(leg.arc).flow += leg.sign() * amount;
        for leg in [leg, leg.reversed()] {
            self.is_open[self.legs.position(leg)] = self.residual(leg) > 0;
        }
    }

    fn close(&mut self, arc: ArcId) {
        self.added(arc);
        for leg in [Leg::forward(arc), Leg::forward(arc).reversed()] {
            self.is_open[self.legs.position(leg)] = false;
        }
    }

    /// Sends as much of `most` as fits along the path that `arrivals` lead back from `to` to `from`.
    fn augment(&mut self, [from, to]: [NodeId; 2], arrivals: &[u32], most: i128) -> i128 {
        let (mut path, mut node, mut amount) = (Vec::new(), to, most);
        while node != from {
            let leg = self.legs.leaving.items[arrivals[node.index()] as usize];
            (node, amount) = (
                leg.ends(self.legs.network)[0],
                amount.min(self.residual(leg)),
            );
            path.push(leg);
        }
        for leg in path {
            self.carry(leg, amount);
        }
        amount
    }

    fn undo(&mut self) -> Vec<(ArcId, i128)> {
        let mut changes = Vec::new();
        while let Some(Added { arc, flow, .. }) = self.added.pop() {
            self.entries[arc.index()] = UNCHANGED;
            for leg in [Leg::forward(arc), Leg::forward(arc).reversed()] {
                let position = self.legs.position(leg);
                self.is_open[position] = self.legs.is_open[position];
            }
            if flow != 0 {
                changes.push((arc, flow));
            }
        }
        changes
    }
}

/// One thread's trials, and its search in the network that they leave.
pub(super) struct Probe<'a, L> {
    trial: Trial<'a>,
    /// The reduced cost of the leg at each position.
    lengths: &'a [L],
    meter: Meter<'a>,
    /// What the trial has added to each potential, and the nodes where that may not be zero.
    rises: Vec<L>,
    risen: Vec<u32>,
    /// Where the search started, unless the network has changed since.
    origin: Option<NodeId>,
    search: Dijkstra<L>,
}

impl<'a, L: Length> Probe<'a, L> {
    /// `unreached` is above every distance.
    pub(super) fn new(
        legs: &'a Legs<'a>,
        lengths: &'a [L],
        unreached: L,
        control: &'a Control,
    ) -> Self {
        let nodes = legs.network.node_count();
        Self {
            trial: Trial {
                legs,
                is_open: legs.is_open.clone(),
                added: Vec::new(),
                entries: vec![UNCHANGED; legs.network.arc_count()],
            },
            lengths,
            meter: Meter::new(control),
            rises: vec![L::zero(); nodes],
            risen: Vec::new(),
            origin: None,
            search: Dijkstra::new(nodes, unreached),
        }
    }

    /// The reduced cost of `leg`, if it is open.
    pub(super) fn length(&self, leg: Leg) -> Option<L> {
        let (position, [from, to]) = (
            self.trial.legs.position(leg),
            leg.ends(self.trial.legs.network),
        );
        let rise = self.rises[from.index()].clone() - self.rises[to.index()].clone();
        self.trial.is_open[position].then(|| self.lengths[position].clone() + rise)
    }

    /// The length of a shortest path, if there is one below `bound`.
    pub(super) fn distance(
        &mut self,
        from: NodeId,
        to: NodeId,
        bound: Option<&L>,
    ) -> Result<Option<L>, Error> {
        if self.origin.replace(from) != Some(from) {
            self.search.restart(from.index(), L::zero());
        }
        let bound = bound.unwrap_or(&self.search.unreached).clone();
        loop {
            let best = (&self.search.distances[to.index()]).min(&bound).clone();
            let Some(node) = self.search.settle_below(&best) else {
                return Ok((best < bound).then_some(best));
            };
            self.scan(node);
            self.meter.poll("shortest paths", 0, None)?;
        }
    }

    fn scan(&mut self, node: usize) {
        let Trial { legs, is_open, .. } = &self.trial;
        let positions = legs.leaving.positions(node);
        self.meter.count(positions.len() + 1);
        let base = self.search.distances[node].clone() + self.rises[node].clone();
        for position in positions {
            if is_open[position] {
                let head = legs.heads[position] as usize;
                let offer =
                    base.clone() + self.lengths[position].clone() - self.rises[head].clone();
                self.search.offer(head, offer, position as u32);
            }
        }
    }

    /// Keeps paths off `arc` until [`undo`](Self::undo).
    pub(super) fn close(&mut self, arc: ArcId) {
        self.trial.close(arc);
        self.origin = None;
    }

    /// Raises the capacity of `arc`, and fills the negative cycles that this opens.
    pub(super) fn widen(&mut self, arc: ArcId, amount: i128) -> Result<(), Error> {
        let leg = Leg::forward(arc);
        self.trial.added(arc).capacity += amount;
        self.trial.carry(leg, 0);
        self.origin = None;
        if let Some(length) = self.length(leg).filter(L::is_negative) {
            let [tail, head] = leg.ends(self.trial.legs.network);
            let sent = self.send(head, tail, amount, Some(-length))?;
            self.trial.carry(leg, sent);
            self.origin = None;
        }
        Ok(())
    }

    /// Sends up to `amount` by successive shortest paths, while they are shorter than `bound` is
    /// now. Returns what was sent.
    pub(super) fn send(
        &mut self,
        from: NodeId,
        to: NodeId,
        amount: i128,
        mut bound: Option<L>,
    ) -> Result<i128, Error> {
        let mut sent = 0;
        while sent < amount {
            let Some(distance) = self.distance(from, to, bound.as_ref())? else {
                if let Some(bound) = &bound {
                    self.level_at(bound);
                }
                break;
            };
            self.level_at(&distance);
            sent += self
                .trial
                .augment([from, to], &self.search.arrivals, amount - sent);
            bound = bound.map(|bound| bound - distance);
        }
        Ok(sent)
    }

    /// Lowers the potentials of the nodes nearer than `level`, so that their paths cost nothing.
    fn level_at(&mut self, level: &L) {
        for &node in &self.search.reached {
            let (distance, rise) = (
                &self.search.distances[node as usize],
                &mut self.rises[node as usize],
            );
            if distance < level {
                if rise.is_zero() {
                    self.risen.push(node);
                }
                *rise = rise.clone() + distance.clone() - level.clone();
            }
        }
        self.origin = None;
    }

    /// Goes back to the optimum, and tells by how much the trial had changed each flow.
    pub(super) fn undo(&mut self) -> Vec<(ArcId, i128)> {
        while let Some(node) = self.risen.pop() {
            self.rises[node as usize] = L::zero();
        }
        self.origin = None;
        self.trial.undo()
    }
}
