//! The tables of what goes where. Each that has costs adds up to the objective.

use super::ARROWS;
use super::page::{MOST_ROWS, Page};
use crate::base::order::sort_by_wide_key;
use crate::base::{ArcId, NodeId, Whole};
use crate::export::table::Table;
use crate::problem::{Answer, Optimum, Phrase, Side, Subject};
use crate::solve::Route;

/// A table of shipments with more rows or columns than this is only listed lane by lane.
const MOST_TABLE_SIDE: usize = 30;
/// A longer route is shown by its two ends.
const MOST_LEGS_NAMED: usize = 24;

/// What a row of the table of arcs is about.
#[derive(Clone, Copy)]
enum Item {
    Arc(ArcId),
    /// The fee of the passage at this index.
    Fee(usize),
}

/// The arcs in use, and what is left over.
pub(super) fn flows(page: &mut Page<'_>, answer: &Answer, optimum: &Optimum) {
    let (problem, model) = (&answer.problem, &answer.problem.model);
    page.section(
        "plan",
        if model.is_assignment {
            "Pairs"
        } else {
            "Flows"
        },
    );
    shipments(page, answer);
    let mut used: Vec<ArcId> = answer.used_arcs(optimum).collect();
    sort_by_wide_key(&mut used, |arc| {
        std::cmp::Reverse(optimum.flows.get(arc.index()))
    });
    if used.is_empty() {
        page.paragraph(if model.is_assignment {
            "No pair is matched."
        } else {
            "No arc carries flow."
        });
    }
    let mut table = arc_table(answer, &used);
    table.total = answer.objective().filter(|_| !problem.is_max_flow());
    page.table(table);
    if !model.is_assignment {
        left_over(page, answer, Side::Sender, "Spare stock", "spare");
        left_over(page, answer, Side::Taker, "Unmet demand", "unmet");
    }
}

/// A small transport plan in the shape of its table.
fn shipments(page: &mut Page<'_>, answer: &Answer) {
    let nodes = answer.problem.model.network.node_count();
    let is_small = |rows: usize| rows.max(nodes - rows) <= MOST_TABLE_SIDE;
    let Some(rows) =
        (answer.shipment_table()).filter(|_| answer.problem.table_rows().is_some_and(is_small))
    else {
        return;
    };
    let rows: Vec<Vec<String>> = rows.collect();
    let mut table = Table::new("", rows.len() - 1, MOST_ROWS);
    table.text(&rows[0][0], &|row| rows[row + 1][0].as_str().into());
    for (column, heading) in rows[0].iter().enumerate().skip(1) {
        // The few lanes in use should catch the eye.
        table.number(heading, &|row| match rows[row + 1][column].as_str() {
            "0" => "·".into(),
            amount => amount.into(),
        });
    }
    page.table(table);
}

fn left_over(page: &mut Page<'_>, answer: &Answer, side: Side, title: &str, heading: &str) {
    let left: Vec<(NodeId, Whole)> = answer.left_over(side).collect();
    let mut table = Table::new("", left.len(), MOST_ROWS);
    table.text("at", &|row| left[row].0.into());
    table.number(heading, &|row| {
        answer.problem.amount(left[row].1.clone()).into()
    });
    if !left.is_empty() {
        page.subheading(title);
        page.table(table);
    }
}

/// The `arcs`, in the columns that say something of any of them. With an optimum, the fees of
/// nodes come first.
pub(super) fn arc_table(answer: &Answer, arcs: &[ArcId]) -> Table {
    let (problem, model) = (&answer.problem, &answer.problem.model);
    let (network, words) = (&model.network, problem.vocabulary());
    let painter = answer.painter(Subject::Problem(problem));
    let passing = model.by_passage(|arc| answer.flow_on(arc).unwrap_or(0));
    let is_charged =
        |&index: &usize| passing[index].clone() * model.passages[index].fee.clone() != Whole::ZERO;
    let fees = (0..passing.len()).filter(is_charged).map(Item::Fee);
    let items: Vec<Item> = fees.chain(arcs.iter().copied().map(Item::Arc)).collect();
    let flow = |row: usize| match items[row] {
        Item::Arc(arc) => answer.flow_on(arc).unwrap_or(0).into(),
        Item::Fee(index) => passing[index].clone(),
    };
    let cost = |row: usize| match items[row] {
        Item::Arc(arc) => model.cost(arc),
        Item::Fee(index) => model.passages[index].fee.clone(),
    };

    let has_cells = problem.solver_model().is_some();
    let mut table = Table::new("", items.len(), MOST_ROWS);
    table.text(&words.ends[0], &|row| match items[row] {
        Item::Arc(arc) => network.tail(arc).into(),
        Item::Fee(index) => model.passages[index].node.into(),
    });
    table.text(&words.ends[1], &|row| match items[row] {
        Item::Arc(arc) if has_cells => network.head(arc).into(),
        Item::Arc(arc) => problem.tagged(network.head(arc).into(), arc),
        Item::Fee(_) => "(its fee)".into(),
    });
    if has_cells {
        table.text("in the workbook", &|row| match items[row] {
            Item::Arc(arc) => problem.arc_phrase(arc, ARROWS[0]),
            Item::Fee(_) => Phrase::default(),
        });
    }
    let has_amounts = !model.is_assignment;
    let has_flows = has_amounts && answer.optimum().is_some();
    if has_flows {
        table.number("flow", &|row| problem.amount(flow(row)).into());
    }
    if has_amounts && arcs.iter().any(|&arc| network.spec(arc).lower != 0) {
        table.number(&words.lower, &|row| match items[row] {
            Item::Arc(arc) => problem.amount(network.spec(arc).lower).into(),
            Item::Fee(_) => Phrase::default(),
        });
    }
    if has_amounts && arcs.iter().any(|&arc| painter.capacity(arc).is_some()) {
        table.number(&words.capacity, &|row| match items[row] {
            Item::Arc(arc) => painter.limit(painter.capacity(arc)).into(),
            Item::Fee(index) => painter.limit(model.passages[index].capacity).into(),
        });
    }
    if problem.has_ranks() && !problem.costs_are_ranks() {
        table.number("choice", &|row| match items[row] {
            Item::Arc(arc) => problem.choice(arc).into(),
            Item::Fee(_) => Phrase::default(),
        });
    }
    if !problem.is_max_flow() {
        table.number(&words.cost, &|row| problem.price(cost(row)).into());
        if has_flows {
            table.number("total", &|row| problem.total(cost(row) * flow(row)).into());
        }
    }
    table
}

/// Nothing if every route is one arc, as the table of flows then says it all.
pub(super) fn routes(page: &mut Page<'_>, answer: &Answer, routes: &[&Route], is_partial: bool) {
    if routes.iter().all(|route| route.legs.len() == 1) {
        return;
    }
    let problem = &answer.problem;
    page.section("routes", "Routes");
    let mut table = problem.route_table(routes, ARROWS, MOST_ROWS, MOST_LEGS_NAMED);
    table.title = "The same flow, followed from where it starts to where it ends".to_owned();
    table.is_partial = is_partial;
    if !problem.is_max_flow() {
        table.number("total", &|row| problem.route_cost(routes[row]).into());
        table.total = answer.objective();
    }
    page.table(table);
}
