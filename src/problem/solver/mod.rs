//! What ties the network of a Solver model to the cells of its workbook.

mod answer;
mod place;

pub(crate) use place::{Area, Place, Sheets};

use crate::base::{ArcId, Exact, NodeId, isolated};

#[derive(Debug)]
pub(crate) struct SolverModel {
    /// The file, for its filled copy.
    pub(crate) workbook: Vec<u8>,
    pub(crate) has_macros: bool,
    pub(crate) sheets: Sheets,
    pub(crate) changing: Vec<Area>,
    /// Whether the objective is to reach a value, so that all feasible plans are equally good.
    pub(crate) has_target: bool,
    pub(crate) constraints: Vec<Constraint>,
    /// Texts that stand beside cells. The first is empty.
    pub(crate) labels: Vec<String>,
    /// One for each arc. The changing cells come first.
    pub(crate) arcs: Vec<ArcOrigin>,
    /// Each changing cell's arc that has a twin for the values below 0, and that twin.
    pub(crate) twins: Vec<(ArcId, ArcId)>,
    pub(crate) changing_count: usize,
    /// So many nodes, from the first on, stand for constraints.
    pub(crate) constraint_nodes: usize,
    /// The node that gives and takes whatever the constraints leave open.
    pub(crate) outside: Option<NodeId>,
    /// The rules that fix the supplies, by increasing node.
    pub(crate) fixed: Vec<(NodeId, Rule)>,
    /// The label beside the cell of a rule.
    pub(crate) rule_labels: Vec<(Rule, u32)>,
    /// Rules that leave no value, whatever the others say. A node without arcs stands for them.
    pub(crate) contradiction: Vec<Rule>,
    /// Arcs whose cost is a cell without a number, and that cell, unless the owner has said what that means.
    pub(crate) unpriced: Vec<(ArcId, Place)>,
    pub(crate) plan: Option<SavedPlan>,
}

/// A line of Solver's list, such as `F9:F11 <= H9:H11`.
#[derive(Debug)]
pub(crate) struct Constraint {
    pub(crate) sides: [Wording; 2],
    pub(crate) relation: &'static str,
}

#[derive(Debug)]
pub(crate) enum Wording {
    Cells(Area),
    Words(String),
}

/// What a constraint asks of one of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    pub(crate) constraint: u32,
    pub(crate) offset: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ArcOrigin {
    /// The cell that shows its flow.
    pub(crate) cell: Option<Place>,
    pub(crate) labels: [u32; 2],
    /// Whether the labels are its two ends.
    pub(crate) is_lane: bool,
    /// What sets its lower bound, and its capacity.
    pub(crate) rules: [Option<Rule>; 2],
}

/// What the changing cells held, if not all were 0.
#[derive(Debug)]
pub(crate) struct SavedPlan {
    pub(crate) objective: Exact,
    pub(crate) broken: Vec<Rule>,
}

impl Wording {
    /// The cell for the rule at `offset`, and all the cells. A lone one serves every rule.
    pub(crate) fn cell(&self, offset: u32) -> Option<(Place, Area)> {
        match *self {
            Self::Cells(area) => Some((area.at(if area.count() == 1 { 0 } else { offset }), area)),
            Self::Words(_) => None,
        }
    }
}

impl Constraint {
    /// All of it, or its rule at `offset`.
    pub(crate) fn describe(&self, offset: Option<u32>, sheets: &Sheets) -> String {
        let [left, right] = self.sides.each_ref().map(|side| {
            match (side, offset.and_then(|offset| side.cell(offset))) {
                (_, Some((cell, _))) => sheets.cell(cell),
                (Wording::Cells(area), None) => sheets.area(*area),
                (Wording::Words(words), None) => words.clone(),
            }
        });
        format!("{left} {} {right}", self.relation)
    }
}

impl SolverModel {
    /// The labels beside the arc's cell: "Leeds -> Derby", "March, stock", or nothing.
    pub(crate) fn arc_label(&self, arc: ArcId, arrow: &str) -> String {
        let origin = &self.arcs[arc.index()];
        match origin
            .labels
            .map(|label| isolated(&self.labels[label as usize]))
        {
            [first, second] if first.is_empty() || second.is_empty() => first + &second,
            [tail, head] if origin.is_lane => format!("{tail} {arrow} {head}"),
            [first, second] => format!("{first}, {second}"),
        }
    }

    pub(crate) fn arc_cell(&self, arc: ArcId) -> Option<String> {
        Some(self.sheets.cell(self.arcs[arc.index()].cell?))
    }

    /// "Leeds -> Derby (B9)", safe for a terminal.
    pub(crate) fn arc_name(&self, arc: ArcId, arrow: &str) -> String {
        match (self.arc_label(arc, arrow), self.arc_cell(arc)) {
            (label, None) => label,
            (label, Some(cell)) if label.is_empty() => cell,
            (label, Some(cell)) => format!("{label} ({cell})"),
        }
    }
}
