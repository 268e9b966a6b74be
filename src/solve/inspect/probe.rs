//! Shortest paths in the residual network of an optimum, and trial changes that are taken back.
//!
//! Lengths are reduced costs, which no residual arc has below zero, so Dijkstra's method serves.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use num_bigint::BigInt;
use num_traits::Signed;

use super::Leg;
use crate::base::{ArcId, Control, Error, NodeId};
use crate::mcmf::Meter;
use crate::network::{Column, Network};

/// An integer that holds every distance of one network.
pub(super) trait Length: Signed + Clone + Ord + Send + Sync + Into<BigInt> {}
impl<T: Signed + Clone + Ord + Send + Sync + Into<BigInt>> Length for T {}

struct Edge<L> {
    head: u32,
    leg: Leg,
    length: L,
}

/// Both directions of every arc, grouped by the node that they leave.
pub(super) struct Residual<'a, L> {
    network: &'a Network,
    flows: &'a Column,
    first: Vec<usize>,
    edges: Vec<Edge<L>>,
    /// Where each arc's backward and forward edges are.
    places: Vec<[u32; 2]>,
    is_open: Vec<bool>,
}

impl<'a, L: Length> Residual<'a, L> {
    pub(super) fn new(network: &'a Network, flows: &'a Column, reduced: &[L]) -> Self {
        let legs = network.arcs().map(Leg::forward);
        let mut legs: Vec<_> = (legs.flat_map(|leg| [leg, leg.reversed()]))
            .map(|leg| (leg.ends(network)[0], room(network, flows, leg) == 0, leg))
            .collect();
        // Open edges come first, so that the processor can foresee the test.
        legs.sort_by_key(|&(from, is_closed, _)| (from, is_closed));
        let mut places = vec![[0; 2]; network.arc_count()];
        for (place, (.., leg)) in legs.iter().enumerate() {
            places[leg.arc.index()][usize::from(leg.is_forward)] = place as u32;
        }
        let edge = |&(.., leg): &(_, _, Leg)| {
            let length = reduced[leg.arc.index()].clone();
            Edge {
                head: leg.ends(network)[1].0,
                leg,
                length: if leg.is_forward { length } else { -length },
            }
        };
        Self {
            network,
            flows,
            first: (0..=network.node_count())
                .map(|node| legs.partition_point(|leg| leg.0.index() < node))
                .collect(),
            edges: legs.iter().map(edge).collect(),
            places,
            is_open: legs.iter().map(|leg| !leg.1).collect(),
        }
    }

    fn place(&self, leg: Leg) -> usize {
        self.places[leg.arc.index()][usize::from(leg.is_forward)] as usize
    }
}

/// How much more can follow `leg`; `i128::MAX` stands for no limit.
pub(crate) fn room(network: &Network, flows: &Column, leg: Leg) -> i128 {
    let (spec, flow) = (network.spec(leg.arc), flows.get(leg.arc.index()));
    match leg.is_forward {
        true => (spec.capacity).map_or(i128::MAX, |capacity| capacity.saturating_sub(flow)),
        false => flow.saturating_sub(spec.lower),
    }
}

/// What a trial has added to one arc.
#[derive(Clone, Copy, Default)]
struct Added {
    flow: i128,
    capacity: i128,
}

/// One thread's search. It goes only as far as it is asked to, and can go on from there.
pub(super) struct Probe<'a, L> {
    graph: &'a Residual<'a, L>,
    meter: Meter<'a>,
    is_open: Vec<bool>,
    added: BTreeMap<ArcId, Added>,
    /// What the trial has added to each potential, and the nodes where that may not be zero.
    rises: Vec<L>,
    risen: Vec<u32>,
    /// Where the search started, unless the network has changed since.
    origin: Option<NodeId>,
    distances: Vec<Option<L>>,
    arrivals: Vec<Leg>,
    reached: Vec<u32>,
    /// Nodes to scan at the least distance. Most reduced costs on the way are zero, so most nodes
    /// never enter the heap.
    nearest: VecDeque<u32>,
    farther: BinaryHeap<Reverse<(L, u32)>>,
}

impl<'a, L: Length> Probe<'a, L> {
    pub(super) fn new(graph: &'a Residual<'a, L>, control: &'a Control) -> Self {
        let nodes = graph.network.node_count();
        Self {
            graph,
            meter: Meter::new(control),
            is_open: graph.is_open.clone(),
            added: BTreeMap::new(),
            rises: vec![L::zero(); nodes],
            risen: Vec::new(),
            origin: None,
            distances: vec![None; nodes],
            arrivals: vec![Leg::forward(ArcId(0)); nodes],
            reached: Vec::new(),
            nearest: VecDeque::new(),
            farther: BinaryHeap::new(),
        }
    }

    /// The reduced cost of `leg`, if it has room.
    pub(super) fn length(&self, leg: Leg) -> Option<L> {
        let place = self.graph.place(leg);
        let [from, to] = (leg.ends(self.graph.network)).map(|end| self.rises[end.index()].clone());
        self.is_open[place].then(|| self.graph.edges[place].length.clone() + from - to)
    }

    /// The length of a shortest path, if there is one below `bound`.
    pub(super) fn distance(
        &mut self,
        from: NodeId,
        to: NodeId,
        bound: Option<&L>,
    ) -> Result<Option<L>, Error> {
        if self.origin.replace(from) != Some(from) {
            for node in self.reached.drain(..) {
                self.distances[node as usize] = None;
            }
            self.farther.clear();
            self.nearest.clear();
            self.distances[from.index()] = Some(L::zero());
            self.reached.push(from.0);
            self.nearest.push_back(from.0);
        }
        while let Some((node, distance)) = self.peek() {
            let best = self.distances[to.index()].as_ref();
            if best.into_iter().chain(bound).any(|end| *end <= distance) {
                break;
            }
            self.nearest.pop_front();
            self.scan(node as usize, distance);
            self.meter.poll("shortest paths", 0, None)?;
        }
        let found = self.distances[to.index()].clone();
        Ok(found.filter(|distance| bound.is_none_or(|bound| distance < bound)))
    }

    /// The next node to scan, which it leaves at the front of `nearest`.
    fn peek(&mut self) -> Option<(u32, L)> {
        while self.nearest.is_empty() {
            let Reverse((distance, node)) = self.farther.pop()?;
            if self.distances[node as usize] == Some(distance) {
                self.nearest.push_back(node);
            }
        }
        let node = self.nearest[0];
        Some((node, self.distances[node as usize].clone()?))
    }

    fn scan(&mut self, node: usize, distance: L) {
        let places = self.graph.first[node]..self.graph.first[node + 1];
        self.meter.count(places.len() + 1);
        let base = distance.clone() + self.rises[node].clone();
        let edges = self.graph.edges[places.clone()].iter();
        for (edge, _) in edges.zip(&self.is_open[places]).filter(|pair| *pair.1) {
            let head = edge.head as usize;
            let offer = base.clone() + edge.length.clone() - self.rises[head].clone();
            match &self.distances[head] {
                Some(known) if *known <= offer => continue,
                Some(_) => {}
                None => self.reached.push(edge.head),
            }
            if offer == distance {
                self.nearest.push_back(edge.head);
            } else {
                self.farther.push(Reverse((offer.clone(), edge.head)));
            }
            (self.distances[head], self.arrivals[head]) = (Some(offer), edge.leg);
        }
    }

    /// Keeps paths off `arc` until [`undo`](Self::undo).
    pub(super) fn close(&mut self, arc: ArcId) {
        self.added.entry(arc).or_default();
        for place in self.graph.places[arc.index()] {
            self.is_open[place as usize] = false;
        }
        self.origin = None;
    }

    /// Raises the capacity of `arc`, and fills the negative cycles that this opens.
    pub(super) fn widen(&mut self, arc: ArcId, amount: i128) -> Result<(), Error> {
        let leg = Leg::forward(arc);
        self.added.entry(arc).or_default().capacity += amount;
        self.carry(leg, 0);
        if let Some(length) = self.length(leg).filter(L::is_negative) {
            let [tail, head] = leg.ends(self.graph.network);
            let sent = self.send(head, tail, amount, Some(-length))?;
            self.carry(leg, sent);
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
                bound.iter().for_each(|bound| self.level_at(bound));
                break;
            };
            let (mut path, mut node) = (Vec::new(), to);
            while node != from {
                path.push(self.arrivals[node.index()]);
                node = self.arrivals[node.index()].ends(self.graph.network)[0];
            }
            let share = (path.iter().map(|&leg| self.room(leg))).fold(amount - sent, i128::min);
            self.level_at(&distance);
            path.iter().for_each(|&leg| self.carry(leg, share));
            bound = bound.map(|bound| bound - distance);
            sent += share;
        }
        Ok(sent)
    }

    /// Lowers the potentials of the nodes nearer than `level`, so that their paths cost nothing.
    fn level_at(&mut self, level: &L) {
        for &node in &self.reached {
            let distance = self.distances[node as usize].clone();
            if let Some(distance) = distance.filter(|distance| distance < level) {
                let rise = &mut self.rises[node as usize];
                if rise.is_zero() {
                    self.risen.push(node);
                }
                *rise = rise.clone() + distance - level.clone();
            }
        }
        self.origin = None;
    }

    fn room(&self, leg: Leg) -> i128 {
        let added = self.added.get(&leg.arc).copied().unwrap_or_default();
        let more = match leg.is_forward {
            true => added.capacity - added.flow,
            false => added.flow,
        };
        room(self.graph.network, self.graph.flows, leg).saturating_add(more)
    }

    fn carry(&mut self, leg: Leg, amount: i128) {
        self.added.entry(leg.arc).or_default().flow += leg.sign() * amount;
        for leg in [leg, leg.reversed()] {
            self.is_open[self.graph.place(leg)] = self.room(leg) > 0;
        }
        self.origin = None;
    }

    /// Goes back to the optimum, and tells by how much the trial had changed each flow.
    pub(super) fn undo(&mut self) -> Vec<(ArcId, i128)> {
        for node in self.risen.drain(..) {
            self.rises[node as usize] = L::zero();
        }
        let mut changes = Vec::new();
        for (arc, added) in std::mem::take(&mut self.added) {
            for place in self.graph.places[arc.index()] {
                self.is_open[place as usize] = self.graph.is_open[place as usize];
            }
            changes.extend((added.flow != 0).then_some((arc, added.flow)));
        }
        self.origin = None;
        changes
    }
}
