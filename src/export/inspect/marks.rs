//! Turns an answer into a [`Sketch`]: the model's own nodes and arcs, with its flow, cut or cycle.

use super::painter::Painter;
use super::sketch::{Look, Sketch, SketchArc, SketchNode};
use crate::base::order::sort_by_wide_key;
use crate::base::{ArcId, NodeId};
use crate::network::Column;
use crate::problem::{Answer, ModelOutcome, Subject};
use crate::solve::membership;

/// What stands out: a cut with the arcs that limit it, or a cycle or path without limit.
#[derive(Default)]
pub(in crate::export) struct Marks {
    pub(in crate::export) nodes: Vec<NodeId>,
    /// In increasing order.
    pub(in crate::export) arcs: Vec<ArcId>,
    /// What a marked arc is, and what a marked node is.
    meanings: [&'static str; 2],
}

impl Answer {
    pub(in crate::export) fn painter(&self, subject: Subject<'_>) -> Painter<'_> {
        let none = Column::default();
        Painter::new(
            &self.problem,
            subject,
            self.optimum().map_or(&none, |optimum| &optimum.flows),
        )
    }

    /// The flow on `arc`, if there is an optimum.
    pub(in crate::export) fn flow_on(&self, arc: ArcId) -> Option<i128> {
        self.optimum().map(|optimum| optimum.flows.get(arc.index()))
    }

    /// Whether `arc` is marked or carries flow.
    pub(in crate::export) fn stands_out(&self, arc: ArcId, marks: &Marks) -> bool {
        self.flow_on(arc).is_some_and(|flow| flow != 0) || marks.arcs.binary_search(&arc).is_ok()
    }

    /// The `arcs` with their ends, and the `others`.
    pub(in crate::export) fn sketch(
        &self,
        subject: Subject<'_>,
        marks: &Marks,
        arcs: &[ArcId],
        others: &[NodeId],
    ) -> Sketch {
        let (problem, painter) = (&self.problem, self.painter(subject));
        let mark = |&arc: &ArcId| match (
            painter.arc(arc, self.flow_on(arc)),
            marks.arcs.binary_search(&arc),
        ) {
            (drawn, Ok(_)) => SketchArc {
                look: Look::Marked,
                ..drawn
            },
            (drawn, Err(_)) => drawn,
        };
        let is_marked = membership(&problem.model.network, &marks.nodes);
        let node = |node: NodeId| SketchNode {
            is_marked: is_marked[node.index()],
            ..painter.node(node)
        };
        let (used, idle) = match (painter.is_matching, self.optimum().is_some()) {
            (true, true) => ("in use", "not in use"),
            (false, true) => ("carries flow", "unused"),
            (_, false) => ("carries flow", "other arcs"),
        };
        Sketch {
            caption: self.caption(marks),
            meanings: vec![
                (Look::Used, used),
                (Look::Full, "full"),
                (Look::Idle, idle),
                (Look::Marked, marks.meanings[0]),
            ],
            marked_nodes: marks.meanings[1],
            key: painter.key(self.optimum().is_some()),
            ..Sketch::joining(arcs.iter().map(mark).collect(), others, subject, &node)
        }
    }

    fn caption(&self, marks: &Marks) -> String {
        let (problem, mut caption) = (&self.problem, self.verdict());
        if self.optimum().is_none() {
            return format!("{}: {caption}", self.status());
        }
        if !problem.is_max_flow() && !problem.model.is_assignment {
            caption.extend(
                self.flow_value()
                    .map(|amount| format!(" for a flow of {amount}")),
            );
        }
        if !marks.arcs.is_empty() {
            caption += &format!("; {}: the red arcs", problem.bottleneck_name());
        }
        caption
    }

    pub(in crate::export) fn marks(&self) -> Marks {
        let (problem, network) = (&self.problem, &self.problem.model.network);
        let ((mut arcs, nodes), meanings) = match &self.outcome {
            ModelOutcome::Optimal(_) if problem.model.is_assignment => return Marks::default(),
            ModelOutcome::Optimal(_) if problem.question.partial => {
                (self.holding_back(), ["holds the flow back"; 2])
            }
            ModelOutcome::Optimal(_) => {
                let cut = self.minimum_cut().map(|cut| (cut.arcs, cut.nodes));
                (cut.unwrap_or_default(), ["in the minimum cut"; 2])
            }
            ModelOutcome::Infeasible(shortfall) => {
                let inside = membership(network, &shortfall.nodes);
                let is_imbalance =
                    shortfall.nodes.len() == network.node_count() && !problem.model.is_one_to_one();
                let is_marked = |&arc: &ArcId| {
                    let [from, to] =
                        [network.tail(arc), network.head(arc)].map(|end| inside[end.index()]);
                    // Rows and columns are joined without limit, so their cut holds all partners.
                    problem.model.is_row.is_some() && from && to && !is_imbalance
                        || from != to
                            && (from == shortfall.is_surplus || network.spec(arc).lower != 0)
                };
                let meanings = match (problem.model.is_row.is_some(), shortfall.is_surplus) {
                    _ if is_imbalance => ["", "part of totals that do not match"],
                    (true, _) => ["open to them", "cannot all be served"],
                    (_, true) => ["crosses the cut", "cannot send enough"],
                    (_, false) => ["crosses the cut", "cannot receive enough"],
                };
                (
                    (
                        network.arcs().filter(is_marked).collect(),
                        shortfall.nodes.clone(),
                    ),
                    meanings,
                )
            }
            ModelOutcome::Unbounded(endless) => {
                let meaning = if endless.is_path {
                    "on the path without limit"
                } else {
                    "on the cycle without limit"
                };
                (
                    (endless.arcs.clone(), problem.stops(&endless.arcs)),
                    [meaning; 2],
                )
            }
        };
        sort_by_wide_key(&mut arcs, |&arc| arc);
        Marks {
            nodes,
            arcs,
            meanings,
        }
    }
}
