//! Goes on from an optimum as more and more is sent from one node to another: the primal-dual
//! method of Ford and Fulkerson ("Flows in networks", 1962).
//!
//! Dijkstra's algorithm finds the cost of the next unit, and a path for it. Where many paths have
//! one cost, a maximum flow fills them all, so the time does not grow with the amounts.

use super::bundles::Bundles;
use crate::base::{Control, Error, NodeId};
use crate::mcmf::dijkstra::Dijkstra;
use crate::mcmf::feasibility::{LargestFlow, largest_flow};
use crate::mcmf::meter::Meter;
use crate::network::{ArcSpec, Column, Leg, Network, Solution};

/// A maximum flow costs about this many looks at every arc and node.
const FLOOD_STEPS: u64 = 8;
/// What taking a node from the heap costs, in looks at an arc.
const NODE_STEPS: usize = 8;

/// An optimum that moves along the cost curve.
///
/// Potentials start within n²C of each other, and fall by no more than the unit cost rises, so they
/// fit wherever a solve does.
pub(crate) struct PrimalDual<'a> {
    network: &'a Network,
    terminals: [NodeId; 2],
    control: &'a Control,
    meter: Meter<'a>,
    bundles: Bundles<'a>,
    potentials: Vec<i128>,
    /// Its arrivals are bundles.
    search: Dijkstra<i128>,
    /// The reading of the meter when the unit cost last rose.
    risen_at: u64,
    /// The arcs and nodes whose flows and potentials may have changed; the caller empties them.
    pub touched_arcs: Vec<u32>,
    pub touched_nodes: Vec<u32>,
}

impl<'a> PrimalDual<'a> {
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
            search: Dijkstra::new(network.node_count(), i128::MAX),
            risen_at: 0,
            touched_arcs: (0..network.arc_count() as u32).collect(),
            touched_nodes: (0..network.node_count() as u32).collect(),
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
        let search = &mut self.search;
        search.restart(source, 0);
        while let Some(node) = search.settle_below(&{ search.distances[sink] }) {
            let base = search.distances[node] + self.potentials[node];
            for (bundle, head, cost) in self.bundles.open_from(node) {
                search.offer(head, base + cost - self.potentials[head], bundle);
                self.meter.count(1);
            }
            self.meter.count(NODE_STEPS);
            self.meter.poll("breakpoints", done, None)?;
        }
        let rise = search.distances[sink];
        assert!(rise != search.unreached, "a larger flow exists");
        for &node in &search.reached {
            let distance = search.distances[node as usize];
            if distance < rise {
                self.potentials[node as usize] -= rise - distance;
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
        let (mut path, mut node, mut amount) = (Vec::new(), self.terminals[1], most);
        while node != self.terminals[0] {
            let leg = self.bundles.cheapest(self.search.arrivals[node.index()]);
            (node, amount) = (
                leg.ends(self.network)[0],
                amount.min(self.bundles.residual(leg)),
            );
            path.push(leg);
        }
        for leg in path {
            self.push(leg, amount)?;
        }
        Ok(amount)
    }

    /// Fills every path whose reduced cost is 0.
    fn flood(&mut self, most: i128) -> Result<i128, Error> {
        let (mut tight, mut legs) = (Network::new(), Vec::new());
        tight.supplies = Column::Zeros(self.network.node_count());
        for arc in self.network.arcs() {
            let (tail, head) = (self.network.tail(arc), self.network.head(arc));
            let rise = self.potentials[head.index()] - self.potentials[tail.index()];
            if self.network.costs.get(arc.index()) != rise || tail == head {
                continue;
            }
            for leg in [Leg::forward(arc), Leg::forward(arc).reversed()] {
                let ([from, to], capacity) = (leg.ends(self.network), self.bundles.residual(leg));
                if capacity > 0 {
                    tight.add_arc(from, to, ArcSpec::new().capacity(capacity.min(most)))?;
                    legs.push(leg);
                }
            }
        }
        let [source, sink] = self.terminals;
        let (LargestFlow::Found { value, flows, .. }, _) =
            largest_flow(&tight, source, sink, Some(most), self.control)?
        else {
            unreachable!("no flow at all is feasible, and the amount is limited");
        };
        for (index, &leg) in legs.iter().enumerate() {
            if flows.get(index) > 0 {
                self.push(leg, flows.get(index))?;
            }
        }
        Ok(value)
    }

    fn push(&mut self, leg: Leg, amount: i128) -> Result<(), Error> {
        self.touched_arcs.push(leg.arc.0);
        self.bundles.push(leg, amount)
    }
}
