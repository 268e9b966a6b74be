//! A board as an ordinary [`Network`], for the general engines.

use super::{Board, Square};
use crate::base::{Control, Error, NodeId};
use crate::mcmf;
use crate::mcmf::{Engine, Options};
use crate::network::{ArcSpec, Network, Outcome};

impl Board {
    /// Source → queens → targets → sink, with unit capacities. The first n² arcs join the queens to
    /// the targets, queen by queen.
    pub(crate) fn network(&self, control: &Control) -> Result<Network, Error> {
        let size = self.size();
        let mut network = Network::new();
        let source = network.add_node(size as i64);
        let [queens, targets]: [Vec<NodeId>; 2] =
            [(); 2].map(|()| (0..size).map(|_| network.add_node(0)).collect());
        let sink = network.add_node(-(size as i64));
        let unit = ArcSpec::new().capacity(1);
        for (queen, &tail) in queens.iter().enumerate() {
            control.checkpoint("rows of arcs", queen as u64, Some(size as u64))?;
            for (target, &head) in targets.iter().enumerate() {
                network.add_arc(tail, head, unit.cost(self.distance(queen, target)))?;
            }
        }
        for (&queen, &target) in queens.iter().zip(&targets) {
            network.add_arc(source, queen, unit)?;
            network.add_arc(target, sink, unit)?;
        }
        Ok(network)
    }

    /// What the nodes of [`network`](Self::network) are called.
    pub(crate) fn node_name(&self, node: NodeId) -> String {
        let size = self.size();
        let square = |row: usize, columns: &[u32]| Square::new(row as u32, columns[row - 1]);
        match node.index() {
            0 => "source".to_owned(),
            row if row <= size => format!("queen {}", square(row, self.queens())),
            node if node <= 2 * size => format!("target {}", square(node - size, self.targets())),
            _ => "sink".to_owned(),
        }
    }
}

/// For each queen, the index of its target; and the engine that found them.
pub(super) fn pair(board: &Board, options: &Options) -> Result<(Vec<u32>, Engine), Error> {
    let (size, network) = (board.size(), board.network(&options.control)?);
    let (Outcome::Optimal(solution), engine) = mcmf::solve(&network, options)? else {
        unreachable!("every pairing is a flow, and the network has no cycle");
    };
    let used = network
        .arcs()
        .take(size * size)
        .filter(|&arc| solution.flow(arc) == 1);
    Ok((
        used.map(|arc| (arc.index() % size) as u32).collect(),
        engine,
    ))
}
