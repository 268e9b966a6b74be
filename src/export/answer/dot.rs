//! The network with its flow, cut or cycle, for Graphviz.

use std::io::{self, Write};

use petgraph::Graph;
use petgraph::dot::{Config, Dot};
use petgraph::graph::NodeIndex;

use crate::base::{ArcId, NodeId, printable};
use crate::problem::{Answer, ModelOutcome};
use crate::solve::membership;

const USED: &str = "color=\"#1f5fa8\" fontcolor=\"#1f5fa8\" penwidth=2";
const IDLE: &str = "color=\"#a0a0a0\" fontcolor=\"#707070\"";
const MARKED: &str = "color=\"#c0392b\" fontcolor=\"#c0392b\" penwidth=2.5";
const MARKED_NODE: &str = "fillcolor=\"#fadbd8\" color=\"#c0392b\"";
const TERMINAL_NODE: &str = "penwidth=2.5";

/// The label of a node or arc, and what it stands for.
struct Labelled<T>(String, T);

impl<T> std::fmt::Display for Labelled<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// What is drawn in red: a cut with the arcs that limit it, a cycle, or a minimum cut's arcs.
struct Marks {
    nodes: Vec<bool>,
    arcs: Vec<bool>,
}

impl Answer<'_> {
    /// Writes a Graphviz graph. Each arc has the attributes `capacity`, `cost` and `flow`; the
    /// last is empty when there is no optimum. Arcs with flow are blue, and the cut or cycle is red.
    /// With `used_only`, whatever is neither is left out.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_dot(&self, mut out: impl Write, used_only: bool) -> io::Result<()> {
        let marks = self.marks();
        let graph = self.graph(&marks, used_only);
        let terminals = &self.problem.model.terminals;
        let node_attributes = |node: NodeId| {
            let is_terminal = terminals.iter().any(|ends| ends.contains(&node));
            let styles = [
                (marks.nodes[node.index()], MARKED_NODE),
                (is_terminal, TERMINAL_NODE),
            ];
            styles
                .iter()
                .filter(|style| style.0)
                .map(|style| style.1)
                .collect::<Vec<_>>()
                .join(" ")
        };
        let caption = text(&self.caption(&marks))
            .replace('\\', "\\\\")
            .replace('"', "\\\"");
        // Pairs cross each other, and their labels need room.
        let gap = if self.problem.model.is_assignment {
            1.5
        } else {
            0.5
        };
        writeln!(
            out,
            "digraph flow {{\n    rankdir=LR ranksep={gap} labelloc=t fontname=Helvetica label=\"{caption}\""
        )?;
        writeln!(
            out,
            "    node [fontname=Helvetica shape=box style=\"rounded,filled\" fillcolor=\"#f4f6f8\"]"
        )?;
        writeln!(out, "    edge [fontname=Helvetica fontsize=11]")?;
        writeln!(
            out,
            "{}}}",
            Dot::with_attr_getters(
                &graph,
                &[Config::GraphContentOnly],
                &|_, edge| self.arc_attributes(edge.weight().1, &marks),
                &|_, (_, node)| node_attributes(node.1),
            )
        )
    }

    fn caption(&self, marks: &Marks) -> String {
        let (problem, Some(flow)) = (&self.problem, self.optimum()) else {
            return format!("{}: {}", self.status(), self.reason().unwrap_or_default());
        };
        let mut caption = format!(
            "{} {}",
            problem.goal(),
            self.objective().unwrap_or_default()
        );
        if problem.model.has_amount() && !problem.is_max_flow() && !problem.model.is_assignment {
            caption += &format!(" for a flow of {}", problem.amount(flow.amount.clone()));
        }
        if marks.arcs.contains(&true) {
            caption += &format!("; {}: the red arcs", problem.bottleneck_name());
        }
        caption
    }

    fn graph(&self, marks: &Marks, used_only: bool) -> Graph<Labelled<NodeId>, Labelled<ArcId>> {
        let network = &self.problem.model.network;
        let arcs = network
            .arcs()
            .filter(|&arc| !used_only || marks.arcs[arc.index()] || self.carries_flow(arc));
        let ends = arcs
            .clone()
            .flat_map(|arc| [network.tail(arc), network.head(arc)]);
        let is_joined = membership(network, &ends.collect::<Vec<_>>());
        let supplies = &network.supplies;

        let mut graph = Graph::new();
        let mut places = vec![NodeIndex::end(); network.node_count()];
        for node in network
            .nodes()
            .filter(|node| !used_only || is_joined[node.index()] || marks.nodes[node.index()])
        {
            let name = text(&self.problem.names.name(node));
            let supply = self.problem.amount(supplies.get(node.index()));
            let label = match supplies.get(node.index()).signum() {
                _ if self.problem.model.is_assignment => name,
                1 => format!("{name}\nsupply {supply}\n"),
                -1 => format!(
                    "{name}\ndemand {}\n",
                    self.problem.amount(-supplies.get(node.index()))
                ),
                _ => name,
            };
            places[node.index()] = graph.add_node(Labelled(label, node));
        }
        for arc in arcs {
            let [tail, head] =
                [network.tail(arc), network.head(arc)].map(|end| places[end.index()]);
            graph.add_edge(tail, head, Labelled(self.arc_label(arc), arc));
        }
        graph
    }

    fn marks(&self) -> Marks {
        let network = &self.problem.model.network;
        let (nodes, marked) = match &self.outcome {
            ModelOutcome::Optimal(_) => (Vec::new(), self.holding_back().0),
            ModelOutcome::Infeasible(cut) => {
                let inside = membership(network, &cut.nodes);
                let is_marked = |&arc: &ArcId| match [network.tail(arc), network.head(arc)]
                    .map(|end| inside[end.index()])
                {
                    [from, to] if self.problem.model.is_assignment => from && to,
                    [from, to] => {
                        from != to && (from == cut.is_surplus || network.spec(arc).lower != 0)
                    }
                };
                (
                    cut.nodes.clone(),
                    network.arcs().filter(is_marked).collect(),
                )
            }
            ModelOutcome::Unbounded(cycle) => (self.problem.stops(&cycle.arcs), cycle.arcs.clone()),
        };
        let mut arcs = vec![false; network.arc_count()];
        marked.iter().for_each(|arc| arcs[arc.index()] = true);
        Marks {
            nodes: membership(network, &nodes),
            arcs,
        }
    }

    fn carries_flow(&self, arc: ArcId) -> bool {
        self.optimum()
            .is_some_and(|flow| flow.flows.get(arc.index()) != 0)
    }

    /// The capacity, cost and flow.
    fn arc_numbers(&self, arc: ArcId) -> [String; 3] {
        let (problem, spec) = (&self.problem, self.problem.model.network.spec(arc));
        let capacity = if problem.model.is_assignment {
            Some(1)
        } else {
            spec.capacity
        };
        [
            capacity.map_or("inf".into(), |capacity| {
                problem.amount(capacity).to_string()
            }),
            problem.price(problem.model.cost(arc)).to_string(),
            self.optimum().map_or(String::new(), |flow| {
                problem.amount(flow.flows.get(arc.index())).to_string()
            }),
        ]
    }

    /// `flow/lower..capacity @ cost`, without the parts that say nothing.
    fn arc_label(&self, arc: ArcId) -> String {
        let (problem, [capacity, cost, flow]) = (&self.problem, self.arc_numbers(arc));
        if problem.model.is_assignment {
            return cost;
        }
        let flow = if flow.is_empty() { flow } else { flow + "/" };
        let lower = match problem.model.network.spec(arc).lower {
            0 => String::new(),
            lower => format!("{}..", problem.amount(lower)),
        };
        let cost = if problem.is_max_flow() {
            String::new()
        } else {
            format!(" @ {cost}")
        };
        format!("{flow}{lower}{capacity}{cost}")
    }

    fn arc_attributes(&self, arc: ArcId, marks: &Marks) -> String {
        let [capacity, cost, flow] = self.arc_numbers(arc);
        let style = match (marks.arcs[arc.index()], self.carries_flow(arc)) {
            (true, _) => MARKED,
            (_, true) => USED,
            _ => IDLE,
        };
        format!("capacity=\"{capacity}\" cost=\"{cost}\" flow=\"{flow}\" {style}")
    }
}

/// A user's text, short enough for Graphviz's reader and safe from its decoding of entities.
fn text(name: &str) -> String {
    const LONGEST: usize = 1000;
    let mut shown: String = printable(name).chars().take(LONGEST).collect();
    shown.extend(name.chars().nth(LONGEST).map(|_| '…'));
    shown.replace('&', "&amp;")
}
