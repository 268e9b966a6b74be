//! A network whose arcs lead from rows to columns, as the sparse engine sees it.

use crate::base::{Control, Error, Exact, NodeId, order};
use crate::network::{Column, Network, Solution};
use crate::transport::MatrixShortage;
use crate::transport::sparse::{Cost, Graph, Optimum, PairCosts};

pub(crate) struct Bipartite<'a> {
    network: &'a Network,
    /// The node of each row, and that of each column.
    nodes: [Vec<NodeId>; 2],
    graph: Graph,
    /// The arc of each of the graph's pairs.
    arcs: Vec<u32>,
}

impl<'a> Bipartite<'a> {
    pub fn new(network: &'a Network, is_row: &[bool]) -> Self {
        let mut nodes = [Vec::new(), Vec::new()];
        let mut numbers = Vec::with_capacity(is_row.len());
        for node in network.nodes() {
            let side = &mut nodes[usize::from(!is_row[node.index()])];
            numbers.push(side.len() as u32);
            side.push(node);
        }
        let [tails, heads] = [&network.tails, &network.heads]
            .map(|ends| Vec::from_iter(ends.iter().map(|node| numbers[node.index()])));
        let (graph, arcs) = Graph::of_list((nodes[0].len(), nodes[1].len()), &tails, &heads);
        Self {
            network,
            nodes,
            graph,
            arcs,
        }
    }

    /// The cheapest full matching of the smaller side, if there is one and all costs fit in 64 bits.
    /// The potentials of the larger side's free nodes are 0.
    pub fn cheapest(&self, control: &Control) -> Result<Option<Solution>, Error> {
        let Some(pairs) = self.with_costs() else {
            return Ok(None);
        };
        let found = pairs.match_fully(control)?.ok();
        Ok(found.map(|optimum| self.solution(&optimum)))
    }

    /// The cheapest of the largest matchings, if all costs fit in 64 bits. With it come the rows that
    /// one of those leaves out and their columns, in increasing order: one side of a minimum cut.
    pub fn cheapest_of_largest(
        &self,
        control: &Control,
    ) -> Result<Option<(Solution, Vec<NodeId>)>, Error> {
        let Some(pairs) = self.with_costs() else {
            return Ok(None);
        };
        let optimum = pairs.match_most(control)?;
        let crowded = self.graph.all_crowded_rows(&optimum.partners, control);
        Ok(Some((self.solution(&optimum), self.nodes_of(&crowded))))
    }

    /// Some of the smaller side and all their partners, who are one fewer, in increasing order.
    /// That side must have no full matching.
    pub fn crowded_set(&self, control: &Control) -> Result<Vec<NodeId>, Error> {
        let shortage = self.graph.shortage(control)?;
        Ok(self.nodes_of(&shortage.expect("one of the smaller side is left out")))
    }

    /// The problem for the sparse engine, if all costs fit in 64 bits.
    fn with_costs(&self) -> Option<PairCosts> {
        let costs = short_costs(self.network)?;
        Some(PairCosts::gathered(self.graph.clone(), &self.arcs, &costs))
    }

    fn solution(&self, optimum: &Optimum) -> Solution {
        let (network, graph) = (self.network, &self.graph);
        let mut flows = Column::Zeros(self.arcs.len());
        for (row, &column) in optimum.partners.column_of.iter().enumerate() {
            let own = (graph.pairs_of(row)).filter(|&pair| graph.heads[pair] == column);
            let own = own.map(|pair| self.arcs[pair] as usize);
            if let Some(arc) = own.min_by_key(|&arc| network.costs.get(arc)) {
                flows.set(arc, 1);
            }
        }
        let whole = |number: &Exact| {
            let whole = number.to_i128();
            whole.expect("n costs of 64 bits add up within 128")
        };
        let mut potentials = vec![0; network.node_count()];
        for (node, potential) in self.nodes[0].iter().zip(&optimum.row_potentials) {
            potentials[node.index()] = -whole(potential);
        }
        for (node, potential) in self.nodes[1].iter().zip(&optimum.column_potentials) {
            potentials[node.index()] = whole(potential);
        }
        Solution {
            cost: whole(&optimum.cost),
            flows,
            potentials: potentials.into_iter().collect(),
        }
    }

    fn nodes_of(&self, shortage: &MatrixShortage) -> Vec<NodeId> {
        let rows = shortage.rows.iter().map(|&row| self.nodes[0][row]);
        let columns = shortage.columns.iter().map(|&column| self.nodes[1][column]);
        let mut nodes = Vec::from_iter(rows.chain(columns));
        order::sort_by_key(&mut nodes, |node| node.index() as u64);
        nodes
    }
}

/// The cost of each arc, if all fit in 64 bits.
pub(super) fn short_costs(network: &Network) -> Option<Vec<Cost>> {
    let costs = network.costs.iter();
    costs
        .map(|cost| cost.try_into().ok().map(Cost::whole))
        .collect()
}
