//! A grid's network and its flow, for Graphviz.

use std::io::{self, Write};

use petgraph::dot::{Config, Dot};
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};

use crate::board::{Grid, GridOutcome, Mark, Square, counted};
use crate::network::ArcSpec;

/// The distance between neighbouring squares, in points.
const PITCH: i64 = 72;

/// A square, or the drain.
type Node = Option<Square>;
/// The flow is unknown if the grid is infeasible.
type Arc = (ArcSpec, Option<i32>);

impl GridOutcome {
    /// Writes the grid's network as a Graphviz `digraph`, with each square in its place. Arcs have
    /// the attributes `capacity`, `cost` and `flow`; the last is empty, and the region that lacks
    /// tokens red, if the grid is infeasible. With `used_only`, arcs without flow are left out.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_dot(&self, mut out: impl Write, used_only: bool) -> io::Result<()> {
        let (grid, flows, lacking, caption) = match self {
            Self::Optimal(solution) => (
                &solution.grid,
                solution.arc_flows().collect(),
                &[][..],
                counted(solution.moves(), "move"),
            ),
            Self::Infeasible(shortage) => (
                &shortage.grid,
                Vec::new(),
                shortage.squares(),
                format!("infeasible: {shortage}"),
            ),
        };
        let network = grid.network().map_err(io::Error::other)?;
        let mut graph = DiGraph::<Node, Arc>::new();
        let squares = grid.floor().map(|cell| Some(grid.layout.square(cell)));
        for node in squares.chain(grid.has_drain().then_some(None)) {
            graph.add_node(node);
        }
        for arc in network.arcs() {
            let flow = flows.get(arc.index()).copied();
            if !used_only || flow > Some(0) {
                let [tail, head] =
                    [network.tail(arc), network.head(arc)].map(|end| NodeIndex::new(end.index()));
                graph.add_edge(tail, head, (network.spec(arc), flow));
            }
        }
        let of_arc = |_, arc: EdgeReference<'_, Arc>| arc_attributes(*arc.weight());
        let of_node = |_, (_, &node): (_, &Node)| node_attributes(grid, node, lacking);
        let config = [
            Config::GraphContentOnly,
            Config::NodeNoLabel,
            Config::EdgeNoLabel,
        ];
        // The layout `nop` keeps the given positions, even when the file is handed to `dot`.
        writeln!(
            out,
            r#"digraph grid {{
    graph [layout=nop outputorder=edgesfirst pad=0.2 fontname=Helvetica labelloc=t label="{caption}"]
    node [fontname=Helvetica fontsize=9 style=filled fixedsize=true width=0.5 height=0.5]
    edge [fontname=Helvetica fontsize=11 arrowsize=0.6]
{:?}}}"#,
            Dot::with_attr_getters(&graph, &config, &of_arc, &of_node)
        )
    }
}

fn node_attributes(grid: &Grid, node: Node, lacking: &[Square]) -> String {
    let Some(square) = node else {
        let (x, y) = (
            (i64::from(grid.columns()) + 1) * PITCH + PITCH / 2,
            -i64::from(grid.rows()) * PITCH / 2 - PITCH / 4,
        );
        return format!(r#"label="spare" pos="{x},{y}" shape=doublecircle fillcolor=white"#);
    };
    let (Square { row, column }, mark) = (square, grid.mark(square));
    let (x, y) = (i64::from(column) * PITCH, -i64::from(row) * PITCH);
    let shape = if mark.has_token() { "circle" } else { "box" };
    let fill = match mark {
        Mark::Token => "#bcd7f7",
        Mark::Target | Mark::TokenOnTarget => "#ffe29a",
        _ => "#f4f6f8",
    };
    let outline = if lacking.binary_search(&square).is_ok() {
        r##""#c0392b" penwidth=2"##
    } else {
        r##""#a0a0a0""##
    };
    let holds = if mark == Mark::Floor {
        String::new()
    } else {
        format!("\\n{mark}")
    };
    format!(
        r#"label="{row},{column}{holds}" pos="{x},{y}" shape={shape} fillcolor="{fill}" color={outline}"#
    )
}

fn arc_attributes((spec, flow): Arc) -> String {
    let capacity = spec
        .capacity
        .map_or("inf".to_owned(), |capacity| capacity.to_string());
    let amount = flow.map_or(String::new(), |flow| flow.to_string());
    let (label, style) = match (flow > Some(0), spec.cost == 0) {
        (true, false) => (
            amount.as_str(),
            r##"color="#1f5fa8" fontcolor="#1f5fa8" penwidth=2"##,
        ),
        (true, true) => ("", r##"color="#707070" style=dashed"##),
        (false, false) => ("", r##"color="#d0d4d9""##),
        (false, true) => ("", r##"color="#d0d4d9" style=dotted"##),
    };
    format!(
        r#"label="{label}" capacity="{capacity}" cost="{}" flow="{amount}" {style}"#,
        spec.cost
    )
}
