//! A grid's network and its flow, for Graphviz.

use std::io::{self, Write};

use super::inspect::painter::Painter;
use super::inspect::sketch::{Look, Sketch, SketchNode};
use crate::base::{ArcId, NodeId};
use crate::board::{GridOutcome, Square, counted};
use crate::network::Column;
use crate::problem::{Inspector, Subject};

impl GridOutcome {
    /// Writes the grid's network as a Graphviz `digraph`, with each square in its place. Arcs have
    /// the attributes `capacity`, `cost` and `flow`; the last is empty, and the region that lacks
    /// tokens red, if the grid is infeasible. With `used_only`, arcs without flow are left out.
    ///
    /// # Errors
    /// If `out` fails, or the grid has more than 4,000,000 floor squares.
    pub fn write_dot(&self, mut out: impl Write, used_only: bool) -> io::Result<()> {
        self.sketch(used_only)?.write_dot("grid", &mut out)
    }

    fn sketch(&self, used_only: bool) -> io::Result<Sketch> {
        let (grid, flows, lacking, caption) = match self {
            Self::Optimal(solution) => {
                let flows: Column = solution.arc_flows().map(i128::from).collect();
                (
                    &solution.grid,
                    Some(flows),
                    &[][..],
                    counted(solution.moves(), "move"),
                )
            }
            Self::Infeasible(shortage) => (
                &shortage.grid,
                None,
                shortage.squares(),
                format!("infeasible: {shortage}"),
            ),
        };
        let problem = Inspector::from(grid).problem().map_err(io::Error::other)?;
        let (network, subject) = (&problem.model.network, Subject::Grid(grid));
        let painter = Painter::new(
            &problem,
            subject,
            flows.as_ref().unwrap_or(&Column::default()),
        );
        let flow = |arc: ArcId| flows.as_ref().map(|flows| flows.get(arc.index()));
        let arcs = network
            .arcs()
            .filter(|&arc| !used_only || flow(arc) > Some(0));
        let squares: Vec<Square> = grid.floor().map(|cell| grid.layout.square(cell)).collect();
        let node = |node: NodeId| SketchNode {
            is_marked: (squares.get(node.index()))
                .is_some_and(|square| lacking.binary_search(square).is_ok()),
            ..painter.node(node)
        };
        let nodes: Vec<NodeId> = network.nodes().collect();
        Ok(Sketch {
            caption,
            meanings: vec![
                (Look::Used, "tokens pass"),
                (Look::Full, "a spare token stays"),
                (Look::Idle, "unused"),
            ],
            marked_nodes: "lacks tokens",
            key: flows
                .as_ref()
                .map_or_else(String::new, |_| painter.key(true)),
            ..Sketch::joining(
                arcs.map(|arc| painter.arc(arc, flow(arc))).collect(),
                &nodes,
                subject,
                &node,
            )
        })
    }
}
