//! A board's network and its flow, for Graphviz.
//!
//! Every other graph is a `Sketch`. This one streams at any size, leaves the layout to Graphviz, and
//! gives each pair a colour.

use std::io::{self, Write};

use petgraph::dot::{Config, Dot};
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::base::Error;
use crate::board::{Board, Pairing, counted};

/// The largest n whose n² arcs are drawn.
pub(super) const MAX_FULL_SIZE: usize = 100;

/// How hard Graphviz tries to keep the arc within a row level.
const LEVEL_WEIGHT: u32 = 100;

/// A line colour and a fill for each pair, in turn, so that crossing arcs can be told apart.
const COLORS: [(&str, &str); 8] = [
    ("#1d4ed8", "#dbeafe"),
    ("#c2410c", "#ffedd5"),
    ("#15803d", "#dcfce7"),
    ("#a21caf", "#fae8ff"),
    ("#0e7490", "#cffafe"),
    ("#be123c", "#ffe4e6"),
    ("#854d0e", "#fef9c3"),
    ("#334155", "#e2e8f0"),
];

/// The network source → queens → targets → sink with its flow, ready to be written as DOT.
///
/// ```
/// use queenflow::{Board, BoardDrawing};
///
/// let board = Board::new([1, 2, 3, 4], [3, 1, 4, 2])?;
/// let mut dot = Vec::new();
/// BoardDrawing::all_arcs(&board)?.write(&board.solve()?, &mut dot)?;
/// assert!(String::from_utf8(dot)?.contains("6 moves"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BoardDrawing<'a> {
    board: &'a Board,
    is_used_only: bool,
    case: Option<u64>,
}

/// Rows count from 0. A target takes its colour from the row of its queen.
#[derive(Debug)]
enum Node {
    Source,
    Queen { row: usize },
    Target { row: usize, queen: usize },
    Sink,
}

#[derive(Debug)]
enum Arc {
    /// From the source or to the sink.
    Outer,
    Used {
        cost: u32,
        queen: usize,
    },
    Unused {
        cost: u32,
    },
}

impl<'a> BoardDrawing<'a> {
    /// Draws all n² + 2n arcs.
    ///
    /// # Errors
    /// [`Error::TooLarge`] if n is above 100.
    pub fn all_arcs(board: &'a Board) -> Result<Self, Error> {
        if board.size() > MAX_FULL_SIZE {
            return Err(Error::TooLarge {
                what: "n, in a drawing of all n² arcs,",
                limit: MAX_FULL_SIZE as u64,
            });
        }
        Ok(Self {
            is_used_only: false,
            ..Self::used_arcs(board)
        })
    }

    /// Draws only the 3n arcs that carry flow, at any size.
    pub fn used_arcs(board: &'a Board) -> Self {
        Self {
            board,
            is_used_only: true,
            case: None,
        }
    }

    /// Puts the number of the case in the title.
    #[must_use]
    pub fn case(mut self, number: u64) -> Self {
        self.case = Some(number);
        self
    }

    /// Writes one `digraph`, with the flow of `pairing`.
    ///
    /// # Errors
    /// If writing fails, or `pairing` is for a board of another size.
    pub fn write(&self, pairing: &Pairing, mut output: impl Write) -> io::Result<()> {
        self.draw(pairing, &mut output)
    }

    fn draw(&self, pairing: &Pairing, output: &mut dyn Write) -> io::Result<()> {
        let (size, moves) = (self.board.size(), pairing.moves());
        if pairing.target_indices().len() != size {
            return Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                "the pairing is for another board",
            ));
        }
        let (name, heading) = match self.case {
            Some(case) => (format!("case_{case}"), format!("Case {case}: ")),
            None => ("board".to_owned(), String::new()),
        };
        let total = counted(moves, "move");
        let legend = match self.is_used_only {
            true => "thick: a queen's pair, with its cost",
            false => "thick: a queen's pair, with its cost; thin: not in use",
        };
        // Long arcs need a wide gap to stay apart, and a tall picture has longer arcs.
        let gap = 1.0 + size.min(MAX_FULL_SIZE) as f64 / 7.0;
        let width = 1.05 + 0.2 * size.to_string().len() as f64;
        writeln!(
            output,
            r##"digraph {name} {{
    graph [rankdir=LR splines=line ranksep={gap:.2} nodesep=0.3 pad=0.2 outputorder=edgesfirst]
    graph [fontname=Helvetica fontsize=16 labelloc=t]
    label="{heading}{total} on the {size}×{size} board\nflow {size} at cost {moves}; squares are (row, column)\n{legend}\n "
    node [fontname=Helvetica fontsize=12 shape=box style="rounded,filled" height=0.36 width={width:.2}]
    edge [fontname=Helvetica fontsize=12 arrowsize=0.6 tailport=e headport=w label="" labeldistance=2.4 labelangle=-24]"##
        )?;
        let graph = self.graph(pairing);
        let of_arc = |_, arc: EdgeReference<'_, Arc>| {
            let is_level = arc.source().index() + size == arc.target().index()
                && !matches!(arc.weight(), Arc::Outer);
            let weight = if is_level { LEVEL_WEIGHT } else { 1 };
            format!("{}weight={weight} ", self.arc_attributes(arc.weight()))
        };
        let of_node = |_, (_, node)| self.node_attributes(node);
        let body = Dot::with_attr_getters(
            &graph,
            &[
                Config::GraphContentOnly,
                Config::NodeNoLabel,
                Config::EdgeNoLabel,
            ],
            &of_arc,
            &of_node,
        );
        write!(output, "{body:?}")?;
        self.write_scaffold(pairing, output)?;
        writeln!(output, "}}")
    }

    /// Writes the invisible arcs that hold the nodes in their rows.
    fn write_scaffold(&self, pairing: &Pairing, output: &mut dyn Write) -> io::Result<()> {
        let size = self.board.size();
        // A chain through each column keeps its rows in order.
        for first in [1, size + 1].into_iter().filter(|_| size > 1) {
            write!(
                output,
                "    {{ rank=same; edge [style=invis tailport=c headport=c]; {first}"
            )?;
            for node in first + 1..first + size {
                // Graphviz parses a chain by recursion, so long ones are cut into statements.
                let is_cut = (node - first) % 16 == 0 && node + 1 < first + size;
                write!(output, " -> {node}")?;
                if is_cut {
                    write!(output, "\n      {node}")?;
                }
            }
            writeln!(output, " }}")?;
        }
        // A heavy arc in each row keeps its queen and its target level. Where none is drawn, an
        // invisible one stands in; beside a drawn one it would bend it.
        let lacks_arc = |&queen: &usize| {
            self.is_used_only && pairing.target_indices()[queen - 1] as usize != queen - 1
        };
        for queen in (1..=size).filter(lacks_arc) {
            writeln!(
                output,
                "    {queen} -> {} [style=invis weight={LEVEL_WEIGHT}]",
                queen + size
            )?;
        }
        Ok(())
    }

    /// Node 0 is the source; then come the queens, the targets and the sink.
    fn graph(&self, pairing: &Pairing) -> DiGraph<Node, Arc> {
        let size = self.board.size();
        let pairs = || {
            pairing
                .target_indices()
                .iter()
                .map(|&target| target as usize)
                .enumerate()
        };
        let mut owners = vec![0; size];
        pairs().for_each(|(queen, target)| owners[target] = queen);
        let mut graph = DiGraph::new();
        let source = graph.add_node(Node::Source);
        let queens: Vec<NodeIndex> = (0..size)
            .map(|row| graph.add_node(Node::Queen { row }))
            .collect();
        let targets: Vec<NodeIndex> = owners
            .into_iter()
            .enumerate()
            .map(|(row, queen)| graph.add_node(Node::Target { row, queen }))
            .collect();
        let sink = graph.add_node(Node::Sink);
        for &queen in &queens {
            graph.add_edge(source, queen, Arc::Outer);
        }
        for (queen, held) in pairs().filter(|_| !self.is_used_only) {
            for target in (0..size).filter(|&target| target != held) {
                let cost = self.board.distance(queen, target);
                graph.add_edge(queens[queen], targets[target], Arc::Unused { cost });
            }
        }
        for (queen, target) in pairs() {
            let cost = self.board.distance(queen, target);
            graph.add_edge(queens[queen], targets[target], Arc::Used { cost, queen });
        }
        for &target in &targets {
            graph.add_edge(target, sink, Arc::Outer);
        }
        graph
    }

    fn node_attributes(&self, node: &Node) -> String {
        let square = |kind: &str, row: usize, columns: &[u32], queen: usize| {
            let (line, fill) = COLORS[queen % COLORS.len()];
            format!(
                r#"label="{kind} ({}, {})" color="{line}" fillcolor="{fill}" "#,
                row + 1,
                columns[row]
            )
        };
        let end = |name: &str| {
            format!(
                r##"label="{name}" shape=circle width=0.8 fixedsize=true color="#334155" fillcolor="#334155" fontcolor=white "##
            )
        };
        match *node {
            Node::Source => end("source"),
            Node::Queen { row } => square("queen", row, self.board.queens(), row),
            Node::Target { row, queen } => square("target", row, self.board.targets(), queen),
            Node::Sink => end("sink"),
        }
    }

    fn arc_attributes(&self, arc: &Arc) -> String {
        match *arc {
            Arc::Outer => r##"capacity=1 cost=0 flow=1 color="#64748b" penwidth=1.2 "##.to_owned(),
            Arc::Used { cost, queen } => {
                let (line, _) = COLORS[queen % COLORS.len()];
                format!(
                    r#"capacity=1 cost={cost} flow=1 headlabel="{cost}" color="{line}" fontcolor="{line}" penwidth=2.6 "#
                )
            }
            Arc::Unused { cost } => {
                format!(
                    r##"capacity=1 cost={cost} flow=0 tooltip="cost {cost}" color="#94a3b877" penwidth=0.7 arrowhead=none "##
                )
            }
        }
    }
}
