//! Goes on from an optimum as more and more is sent from one node to another: the primal-dual
//! method of Ford and Fulkerson ("Flows in networks", 1962).
//!
//! Dijkstra's algorithm finds the cost of the next unit, and a path for it. Where many paths have
//! one cost, a maximum flow fills them all, so the time does not grow with the amounts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bundles::{Bundles, Way};
use crate::base::{Control, Error, NodeId};
use crate::mcmf::feasibility::{LargestFlow, largest_flow};
use crate::mcmf::meter::Meter;
use crate::network::{ArcSpec, Column, Network, Solution};

/// A maximum flow costs about this many looks at every arc and node.
const FLOOD_STEPS: u64 = 8;
/// What taking a node from the heap costs, in looks at an arc.
const NODE_STEPS: usize = 8;
const UNREACHED: i128 = i128::MAX;

/// An optimum that moves along the cost curve.
///
/// Potentials start within n²C of each other, and fall by no more than the unit cost rises, so they
/// fit wherever a solve does.
pub(crate) struct Ascent<'a> {
    network: &'a Network,
    terminals: [NodeId; 2],
    control: &'a Control,
    meter: Meter<'a>,
    bundles: Bundles<'a>,
    potentials: Vec<i128>,
    /// [`UNREACHED`] between searches.
    distances: Vec<i128>,
    /// The bundle by which the last search came to each node.
    arrivals: Vec<u32>,
    /// The reading of the meter when the unit cost last rose.
    risen_at: u64,
    /// The arcs and nodes whose flows and potentials may have changed; the caller empties them.
    pub touched_arcs: Vec<usize>,
    pub touched_nodes: Vec<usize>,
}

impl<'a> Ascent<'a> {
    /// `start` is optimal for the supplies that it meets. Takes O(m log m) time.
    pub fn new(
        network: &'a Network,
        terminals: [NodeId; 2],
        start: Solution,
        control: &'a Control,
    ) -> Self {
        Self {
            network,
            terminals,
            control,
            meter: Meter::new(control),
            potentials: start.potentials.iter().collect(),
            bundles: Bundles::new(network, start.flows),
            distances: vec![UNREACHED; network.node_count()],
            arrivals: vec![0; network.node_count()],
            risen_at: 0,
            touched_arcs: (0..network.arc_count()).collect(),
            touched_nodes: (0..network.node_count()).collect(),
        }
    }

    pub fn flow(&self, arc: usize) -> i128 {
        self.bundles.flows.get(arc)
    }

    pub fn potential(&self, node: usize) -> i128 {
        self.potentials[node]
    }

    /// The cost of one more unit, which must be able to get through. The potentials of source and
    /// sink then differ by that. `done` is reported as progress.
    pub fn price(&mut self, done: u64) -> Result<i128, Error> {
        let [source, sink] = self.terminals.map(NodeId::index);
        let (mut reached, mut heap) = (vec![source], BinaryHeap::from([Reverse((0, source))]));
        self.distances[source] = 0;
        while let Some(Reverse((distance, node))) = heap.pop() {
            if distance >= self.distances[sink] {
                break;
            } else if distance > self.distances[node] {
                continue;
            }
            let base = distance + self.potentials[node];
            for (bundle, head, cost) in self.bundles.open_from(node) {
                let offer = base + cost - self.potentials[head];
                if offer < self.distances[head] {
                    if std::mem::replace(&mut self.distances[head], offer) == UNREACHED {
                        reached.push(head);
                    }
                    self.arrivals[head] = bundle;
                    heap.push(Reverse((offer, head)));
                }
                self.meter.count(1);
            }
            self.meter.count(NODE_STEPS);
            self.meter.poll("breakpoints", done, None)?;
        }
        let rise = self.distances[sink];
        assert!(rise != UNREACHED, "a larger flow exists");
        for node in reached {
            let distance = std::mem::replace(&mut self.distances[node], UNREACHED);
            if distance < rise {
                self.potentials[node] -= rise - distance;
                self.touched_nodes.push(node);
            }
        }
        if rise > 0 {
            self.risen_at = self.meter.steps();
        }
        Ok(self.potentials[sink] - self.potentials[source])
    }

    /// Sends from 1 to `most` units at the cost that [`price`](Self::price) has just found, and
    /// returns how many.
    pub fn send(&mut self, most: i128) -> Result<i128, Error> {
        let size = (self.network.arc_count() + self.network.node_count()) as u64;
        if self.meter.steps() - self.risen_at > FLOOD_STEPS * size {
            return self.flood(most);
        }
        let (mut path, mut node) = (Vec::new(), self.terminals[1]);
        while node != self.terminals[0] {
            let way = self.bundles.cheapest(self.arrivals[node.index()]);
            node = way.ends(self.network).0;
            path.push(way);
        }
        let amount = path
            .iter()
            .fold(most, |amount, &way| amount.min(self.bundles.room(way)));
        path.into_iter()
            .try_for_each(|way| self.push(way, amount))?;
        Ok(amount)
    }

    /// Fills every path whose reduced cost is 0.
    fn flood(&mut self, most: i128) -> Result<i128, Error> {
        let (mut tight, mut ways) = (Network::new(), Vec::new());
        tight.supplies = Column::Zeros(self.network.node_count());
        for way in Way::all(self.network) {
            let (tail, head) = way.ends(self.network);
            let room = self.bundles.room(way).min(most);
            if room > 0
                && way.cost(self.network)
                    == self.potentials[head.index()] - self.potentials[tail.index()]
            {
                tight.add_arc(tail, head, ArcSpec::new().capacity(room))?;
                ways.push(way);
            }
        }
        let [source, sink] = self.terminals;
        let LargestFlow::Found { value, flows, .. } =
            largest_flow(&tight, source, sink, Some(most), self.control)?
        else {
            unreachable!("no flow at all is feasible, and the amount is limited");
        };
        let mut used = ways
            .into_iter()
            .zip(flows.iter())
            .filter(|&(_, amount)| amount > 0);
        used.try_for_each(|(way, amount)| self.push(way, amount))?;
        Ok(value)
    }

    fn push(&mut self, way: Way, amount: i128) -> Result<(), Error> {
        self.touched_arcs.push(way.arc().index());
        self.bundles.push(way, amount)
    }
}
