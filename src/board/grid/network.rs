//! A grid as a flow network.
//!
//! The nodes are the floor squares in reading order and then, if tokens and targets differ in
//! number, a drain for the spare tokens. The arcs are the steps from each square in turn, going
//! right, down, left and up, and then one to the drain from each token that is not on a target.
//! Saved answers rely on this order.

use super::regions::spare_tokens;
use super::{Flows, Grid, GridSolution, Mark};
use crate::base::{Error, NodeId};
use crate::mcmf::Options;
use crate::network::{ArcSpec, Network, Outcome};

impl Grid {
    pub(crate) fn has_drain(&self) -> bool {
        spare_tokens(self, self.floor()) != 0
    }

    /// The cell of each arc to the drain.
    fn drained_cells(&self) -> impl Iterator<Item = usize> + '_ {
        let has_drain = self.has_drain();
        self.cells_with(Mark::Token).take_while(move |_| has_drain)
    }

    pub(crate) fn network(&self) -> Result<Network, Error> {
        let mut network = Network::new();
        let mut nodes = vec![NodeId(0); self.marks.len()];
        for cell in self.floor() {
            nodes[cell] = network.add_node(self.marks[cell].supply());
        }
        for cell in self.floor() {
            for (_, next) in self.exits(cell) {
                network.add_arc(nodes[cell], nodes[next], ArcSpec::new().cost(1))?;
            }
        }
        if self.has_drain() {
            let drain = network.add_node(-spare_tokens(self, self.floor()));
            for cell in self.drained_cells() {
                network.add_arc(nodes[cell], drain, ArcSpec::new().capacity(1))?;
            }
        }
        Ok(network)
    }

    /// The flows and potentials that a general engine finds on a grid with no shortage.
    pub(super) fn solve_network(&self, options: &Options) -> Result<(Flows, Vec<i32>), Error> {
        let network = self.network()?;
        let Outcome::Optimal(solution) = network.solve_with(options)? else {
            unreachable!("no region lacks tokens, and no cost is negative");
        };
        let mut flows = Flows::zero(self.layout);
        let mut arcs = network.arcs();
        // An engine's potentials may be far from 0, but only their differences within a region
        // matter, and those survive the cut to 32 bits.
        let mut potentials = vec![0; self.marks.len()];
        for (cell, node) in self.floor().zip(network.nodes()) {
            potentials[cell] = solution.potential(node) as i32;
            for ((direction, _), arc) in self.exits(cell).zip(&mut arcs) {
                flows.send(cell, direction, solution.flow(arc) as i32);
            }
        }
        Ok((flows, potentials))
    }
}

impl GridSolution {
    /// Whether the token on `cell`, which is not a target, is a spare one.
    pub(crate) fn stays(&self, cell: usize) -> bool {
        let exits = self.grid.exits(cell);
        exits
            .map(|(direction, _)| self.flows.leaving(cell, direction))
            .sum::<i32>()
            == 0
    }

    /// The flow on each arc of the grid's network.
    pub(crate) fn arc_flows(&self) -> impl Iterator<Item = i32> + '_ {
        let steps = self.grid.floor().flat_map(move |cell| {
            let exits = self.grid.exits(cell);
            exits.map(move |(direction, _)| self.flows.leaving(cell, direction).max(0))
        });
        steps.chain(
            self.grid
                .drained_cells()
                .map(|cell| i32::from(self.stays(cell))),
        )
    }

    /// The potential of each node of the grid's network.
    pub(crate) fn node_potentials(&self) -> impl Iterator<Item = i32> + '_ {
        let squares = self.grid.floor().map(|cell| self.potentials[cell]);
        squares.chain(self.grid.has_drain().then_some(0))
    }
}
