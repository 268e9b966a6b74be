//! Gives the arcs and nodes of a model their looks, labels and positions in a [`Sketch`].

use super::sketch::{Arrangement, Look, Sketch, SketchArc, SketchNode};
use crate::base::order::sort_by_wide_key;
use crate::base::{ArcId, NodeId};
use crate::network::Column;
use crate::problem::{Problem, Side, Subject};

/// A longer column of nodes makes a strip. The parts of the flow are then set side by side.
const MOST_IN_A_COLUMN: usize = 40;

pub(in crate::export) struct Painter<'a> {
    pub(in crate::export) problem: &'a Problem,
    /// Whether every arc carries one unit or none, so that only costs are worth a label.
    pub(in crate::export) is_matching: bool,
    /// Whether every step costs the same and has no limit, so that only flows are.
    pub(in crate::export) is_grid: bool,
    largest_flow: u128,
}

impl<'a> Painter<'a> {
    pub(in crate::export) fn new(
        problem: &'a Problem,
        subject: Subject<'_>,
        flows: &Column,
    ) -> Self {
        let own = flows.iter().take(problem.model.network.arc_count());
        Self {
            problem,
            is_matching: problem.model.is_assignment || matches!(subject, Subject::Board(_)),
            is_grid: matches!(subject, Subject::Grid(_)),
            largest_flow: own.map(i128::unsigned_abs).max().unwrap_or(0),
        }
    }

    pub(in crate::export) fn capacity(&self, arc: ArcId) -> Option<i128> {
        let capacity = self.problem.model.network.spec(arc).capacity;
        capacity.or(self.is_matching.then_some(1))
    }

    pub(in crate::export) fn limit(&self, limit: Option<i128>) -> String {
        limit.map_or("inf".to_owned(), |limit| {
            self.problem.amount(limit).to_string()
        })
    }

    /// Labelled `flow/lower..capacity @ cost`, without the parts that say nothing.
    pub(in crate::export) fn arc(&self, arc: ArcId, flow: Option<i128>) -> SketchArc {
        let (problem, network) = (self.problem, &self.problem.model.network);
        let (capacity, carried) = (self.capacity(arc), flow.unwrap_or(0));
        let (limit, cost) = (self.limit(capacity), problem.price(problem.model.cost(arc)));
        let flow = flow.map(|flow| problem.amount(flow).to_string());
        let bounds = match network.spec(arc).lower {
            0 if problem.is_transport() && capacity.is_none() => None,
            0 => Some(limit.clone()),
            lower => Some(format!("{}..{limit}", problem.amount(lower))),
        };
        let amounts = flow
            .iter()
            .chain(&bounds)
            .cloned()
            .collect::<Vec<_>>()
            .join("/");
        SketchArc {
            id: arc,
            tag: problem.arc_tag(arc),
            tail: network.tail(arc).index(),
            head: network.head(arc).index(),
            look: match carried {
                0 => Look::Idle,
                _ if Some(carried) == capacity && !self.is_matching => Look::Full,
                _ => Look::Used,
            },
            share: match self.largest_flow {
                0 | 1 => 0.25,
                largest => (carried.unsigned_abs() as f64 / largest as f64).min(1.0),
            },
            label: match problem.is_max_flow() {
                true => amounts,
                false if self.is_grid && cost.is_zero() => String::new(),
                false if self.is_grid => flow.clone().unwrap_or_default(),
                false if self.is_matching || amounts.is_empty() => cost.to_string(),
                false => match problem
                    .solver_model()
                    .and_then(|model| model.arcs[arc.index()].cell)
                {
                    Some(cell) => format!("{}: {amounts} @ {cost}", cell.address),
                    None => format!("{amounts} @ {cost}"),
                },
            },
            busiest_label: None,
            numbers: format!(
                r#"capacity="{limit}" cost="{cost}" flow="{}""#,
                flow.unwrap_or_default()
            ),
        }
    }

    /// How to read the labels.
    pub(in crate::export) fn key(&self, has_flows: bool) -> String {
        let words = self.problem.vocabulary();
        let (capacity, cost) = (words.capacity, words.cost);
        match (
            self.problem.is_max_flow(),
            self.problem.is_transport(),
            has_flows,
        ) {
            _ if self.is_grid => "how many tokens pass".to_owned(),
            (true, _, true) => format!("flow/{capacity}"),
            (true, _, false) => capacity,
            (_, true, false) => cost,
            _ if self.is_matching => cost,
            (_, true, true) => format!("flow @ {cost}"),
            (_, _, true) => format!("flow/{capacity} @ {cost}"),
            _ => format!("{capacity} @ {cost}"),
        }
    }

    /// The node with what the problem states of it.
    pub(in crate::export) fn node(&self, node: NodeId) -> SketchNode {
        let (problem, model) = (self.problem, &self.problem.model);
        let (supply, share) = (model.network.supply(node), model.share(node));
        let mut notes = Vec::new();
        if supply != 0 && (!self.is_matching || model.has_quotas) {
            let is_unlimited = model.unlimited_shares.binary_search(&node).is_ok();
            let most = self.limit((!is_unlimited).then_some(supply.abs()));
            notes.push(match (model.has_quotas, share) {
                (true, Some(share)) => format!("{} to {most}", problem.amount(share.least)),
                (true, None) => format!("exactly {most}"),
                (false, _) if supply > 0 => format!("supply {most}"),
                (false, _) => format!("demand {most}"),
            });
        }
        if let Some((_, passage)) = model.passage(node) {
            notes.extend(
                passage
                    .capacity
                    .map(|most| format!("capacity {}", problem.amount(most))),
            );
            let fee = problem.price(passage.fee.clone());
            notes.extend((!fee.is_zero()).then(|| format!("fee {fee}")));
        }
        let is_terminal = |side: Side| model.terminals[side as usize].binary_search(&node).is_ok();
        SketchNode {
            id: node,
            name: problem.names.name(node),
            notes,
            is_marked: false,
            is_unused: false,
            is_end: Side::BOTH.into_iter().any(is_terminal)
                || supply != 0 && model.is_row.is_none(),
        }
    }
}

impl Sketch {
    /// The `arcs`, whose ends are nodes of the model, with those nodes and the `others`.
    pub(in crate::export) fn joining(
        mut arcs: Vec<SketchArc>,
        others: &[NodeId],
        subject: Subject<'_>,
        describe: &dyn Fn(NodeId) -> SketchNode,
    ) -> Self {
        let ends = arcs.iter().flat_map(|arc| [arc.tail, arc.head]);
        let mut nodes: Vec<usize> = ends.chain(others.iter().map(|node| node.index())).collect();
        sort_by_wide_key(&mut nodes, |&node| node);
        nodes.dedup();
        for end in arcs
            .iter_mut()
            .flat_map(|arc| [&mut arc.tail, &mut arc.head])
        {
            *end = nodes.partition_point(|&node| node < *end);
        }
        let mut drawn: Vec<SketchNode> = nodes
            .iter()
            .map(|&node| describe(NodeId(node as u32)))
            .collect();
        // Without a flow to stand out, nothing should recede.
        if arcs
            .iter()
            .any(|arc| matches!(arc.look, Look::Used | Look::Full))
        {
            drawn.iter_mut().for_each(|node| node.is_unused = true);
            for arc in arcs.iter().filter(|arc| arc.look != Look::Idle) {
                (drawn[arc.tail].is_unused, drawn[arc.head].is_unused) = (false, false);
            }
        }
        let arrangement = match subject {
            Subject::Problem(problem) => {
                let side = |is_row: &Vec<bool>| {
                    nodes
                        .iter()
                        .map(|&node| usize::from(!is_row[node]))
                        .collect()
                };
                let fits = |sides: &Vec<usize>| {
                    let columns: usize = sides.iter().sum();
                    columns > 0 && columns.max(sides.len() - columns) <= MOST_IN_A_COLUMN
                };
                let sides = problem.model.is_row.as_ref().map(side).filter(fits);
                sides.map_or(Arrangement::Layers, Arrangement::Sides)
            }
            Subject::Board(board) => {
                // Only the arcs between queens and targets have a cost.
                let outer = [0, drawn.len() - 1];
                for arc in arcs
                    .iter_mut()
                    .filter(|arc| outer.contains(&arc.tail) || outer.contains(&arc.head))
                {
                    arc.label.clear();
                }
                Arrangement::Board(board.size())
            }
            Subject::Grid(grid) => {
                let squares: Vec<_> = grid.floor().map(|cell| grid.layout.square(cell)).collect();
                let square = |&node: &usize| match squares.get(node) {
                    Some(square) => (square.row, square.column),
                    None => (grid.rows() + 1, grid.columns().div_ceil(2)),
                };
                for (node, square) in drawn
                    .iter_mut()
                    .zip(nodes.iter().map_while(|&node| squares.get(node)))
                {
                    let mark = grid.mark(*square);
                    let holds = [(mark.has_token(), "token"), (mark.is_target(), "target")];
                    node.notes = holds
                        .iter()
                        .filter(|held| held.0)
                        .map(|held| held.1.to_owned())
                        .collect();
                }
                Arrangement::Squares(nodes.iter().map(square).collect())
            }
        };
        Self {
            nodes: drawn,
            arcs,
            arrangement,
            ..Self::default()
        }
    }
}
