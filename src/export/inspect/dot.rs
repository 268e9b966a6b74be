//! A [`Sketch`] for Graphviz, through petgraph.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use petgraph::Graph;
use petgraph::dot::{Config, Dot};
use petgraph::graph::NodeIndex;

use super::layout::{Curve, Direction, Layout, NAME_SIZE, Point, SMALL_SIZE};
use super::sketch::{Arrangement, Look, Sketch, SketchArc, SketchNode};
use crate::base::clipped;
use crate::base::{isolated, printable};

/// Graphviz gives every arc space, so past this many its pictures are mostly unused arcs. The
/// places then come from [`Layout`], and Graphviz only paints.
const MOST_LEFT_TO_GRAPHVIZ: usize = 20;
/// Past these, no layout makes a readable picture, and ours would take long.
const MOST_PLACED_ARCS: usize = 400;
const MOST_PLACED_NODES: usize = 2000;
const POINTS_PER_INCH: f64 = 72.0;
const PAGE_WIDTH: f64 = 900.0;
/// Graphviz's reader has a limit on the length of a string.
const LONGEST_TEXT: usize = 1000;

/// The label of a node or arc, and its index in the sketch.
struct Labelled(String, usize);

impl fmt::Display for Labelled {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Look {
    /// The colour, and the line as a legend spells it.
    fn ink(self) -> (&'static str, &'static str) {
        match self {
            Self::Idle => ("#7b8490", "┈┈┈"),
            Self::Used => ("#1f5fa8", "━━━"),
            Self::Full => ("#123a69", "═══"),
            Self::Reverse => ("#1f5fa8", "╌╌╌"),
            Self::Marked => ("#c0392b", "━▶▶"),
            Self::Next => ("#c2570c", "━▶▶"),
            Self::NextReverse => ("#c2570c", "╍▶▶"),
        }
    }
}

impl Sketch {
    /// Writes one `digraph` with exactly the sketch's nodes and arcs. The legend is part of the
    /// graph's label, so programs that read the graph meet nothing else.
    pub(crate) fn write_dot(&self, name: &str, out: &mut dyn Write) -> io::Result<()> {
        let layout =
            (self.needs_placing()).then(|| Layout::new(self, Direction::Right, PAGE_WIDTH));
        let mut graph = Graph::new();
        for (index, node) in self.nodes.iter().enumerate() {
            let mut label = isolated(&shortened(&node.name)).replace('&', "&amp;");
            if !node.notes.is_empty() {
                label = format!("{label}\n{}\n", node.notes.join("\n"));
            }
            graph.add_node(Labelled(label, index));
        }
        for (index, arc) in self.arcs.iter().enumerate() {
            let label = if self.has_label(arc) { &*arc.label } else { "" };
            let [tail, head] = [arc.tail, arc.head].map(NodeIndex::new);
            graph.add_edge(tail, head, Labelled(label.to_owned(), index));
        }
        let opacity = (self.idle_opacity() * 255.0) as u8;
        let placing = match layout {
            // `nop2` keeps the given places and lines, even when the file is handed to `dot`.
            Some(_) => "layout=nop2 outputorder=edgesfirst",
            None => "rankdir=LR ranksep=0.6 nodesep=0.3",
        };
        writeln!(
            out,
            r##"digraph {name} {{
    graph [{placing} pad=0.2 labelloc=t fontname=Helvetica]
    label=<{}>
    node [fontname=Helvetica fontsize={NAME_SIZE} shape=box style="rounded,filled" fillcolor="#f4f6f8" color="#56606c"]
    edge [fontname=Helvetica fontsize={SMALL_SIZE} arrowsize=0.8]
{}}}"##,
            self.heading(),
            Dot::with_attr_getters(
                &graph,
                &[Config::GraphContentOnly],
                &|_, edge| {
                    let index = edge.weight().1;
                    let mut text = self.arc_attributes(&self.arcs[index], opacity);
                    text.extend(
                        layout
                            .iter()
                            .map(|layout| arc_position(layout, &layout.arcs[index])),
                    );
                    text
                },
                &|_, (_, node)| {
                    let mut text = node_attributes(&self.nodes[node.1]).to_owned();
                    text.extend(layout.iter().map(|layout| node_position(layout, node.1)));
                    text
                },
            )
        )
    }

    fn needs_placing(&self) -> bool {
        let strong = self.arcs.iter().filter(|arc| !arc.is_faint()).count();
        // Graphviz would also turn a network inside out to make its reverse edges point onwards.
        let is_residual = self.meanings.iter().any(|entry| entry.0 == Look::Reverse);
        !matches!(self.arrangement, Arrangement::Layers)
            || (is_residual || self.arcs.len() > MOST_LEFT_TO_GRAPHVIZ)
                && strong <= MOST_PLACED_ARCS
                && self.nodes.len() <= MOST_PLACED_NODES
    }

    /// The caption and the legend, as an HTML-like label.
    fn heading(&self) -> String {
        let small = |text: &str| format!(r#"<font point-size="{SMALL_SIZE}">{text}</font>"#);
        let mut entries: Vec<String> = (self.meanings.iter())
            .filter(|entry| self.shows(entry.0))
            .map(|(look, meaning)| {
                let (colour, sample) = look.ink();
                format!(r#"<font color="{colour}">{sample}</font>&ensp;{meaning}"#)
            })
            .collect();
        if self.nodes.iter().any(|node| node.is_marked) {
            let meaning = self.marked_nodes;
            entries.push(format!(
                r##"<font color="#c0392b">▣</font>&ensp;{meaning}"##
            ));
        }
        entries.extend((!self.key.is_empty()).then(|| format!("labels: {}", escaped(&self.key))));
        let mut table = format!(
            r#"<table border="0" cellspacing="0" cellpadding="3"><tr><td>{} </td></tr>"#,
            escaped(&self.caption)
        );
        for row in entries.chunks(if entries.len() == 4 { 4 } else { 3 }) {
            table += &format!("<tr><td>{}</td></tr>", small(&row.join("       ")));
        }
        table + r#"<tr><td height="10"></td></tr></table>"#
    }

    fn arc_attributes(&self, arc: &SketchArc, opacity: u8) -> String {
        let (colour, width) = (arc.look.ink().0, arc.line_width());
        let line = match arc.look {
            Look::Idle => format!(r#"color="{colour}{opacity:02x}" style=dotted arrowsize=0.5"#),
            Look::Used => format!(r#"color="{colour}" penwidth={width:.1}"#),
            Look::Full => format!(r#"color="{colour}:invis:{colour}" penwidth=1.5"#),
            Look::Reverse => format!(r#"color="{colour}" penwidth={width:.1} style=dashed"#),
            Look::Marked | Look::Next => {
                format!(r#"color="{colour}" penwidth={width} arrowhead=normalnormal"#)
            }
            Look::NextReverse => {
                format!(r#"color="{colour}" penwidth={width} arrowhead=normalnormal style=dashed"#)
            }
        };
        let mut text = format!(r#"{} {line} fontcolor="{colour}" "#, arc.numbers);
        if !self.has_label(arc) {
            _ = write!(text, r#"tooltip="{}" "#, arc.label);
        }
        text
    }
}

fn node_attributes(node: &SketchNode) -> &'static str {
    match (node.is_marked, node.is_end) {
        (true, _) => r##"fillcolor="#fadbd8" color="#c0392b" peripheries=2 "##,
        (_, true) => r##"fillcolor="#e3edf9" penwidth=1.8 "##,
        _ if node.is_unused => r##"fillcolor=white color="#c3c9d1" fontcolor="#6b7480" "##,
        _ => "",
    }
}

/// DOT's y grows upwards.
fn upright(layout: &Layout, point: Point) -> Point {
    Point::new(point.x, layout.size.y - point.y)
}

fn node_position(layout: &Layout, node: usize) -> String {
    let frame = layout.nodes[node];
    let (centre, size) = (
        upright(layout, frame.centre),
        frame.size * (1.0 / POINTS_PER_INCH),
    );
    format!(
        r#"pos="{centre}" width={:.2} height={:.2} margin="0.08,0" fontsize=12 "#,
        size.x, size.y
    )
}

fn arc_position(layout: &Layout, curve: &Curve) -> String {
    let mut text = format!(r#"pos="e,{}"#, upright(layout, curve.end()));
    for point in curve.shaft() {
        _ = write!(text, " {}", upright(layout, point));
    }
    text += "\" ";
    if let Some(label) = curve.label {
        _ = write!(text, r#"lp="{}" "#, upright(layout, label));
    }
    text
}

fn shortened(text: &str) -> String {
    clipped(&printable(text), LONGEST_TEXT)
}

/// Users' text in an HTML-like label. Graphviz would read `\N` and the like as names.
fn escaped(text: &str) -> String {
    let entities = [
        ("&", "&amp;"),
        ("<", "&lt;"),
        (">", "&gt;"),
        ("\"", "&quot;"),
        ("\\", "&#92;"),
    ];
    (entities.iter()).fold(shortened(text), |text, (mark, entity)| {
        text.replace(mark, entity)
    })
}
