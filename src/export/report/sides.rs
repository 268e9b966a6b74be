//! What the rows and the columns of a bipartite problem got.

use super::capitalized;
use super::page::{MOST_ROWS, Page};
use crate::base::{NodeId, Whole};
use crate::export::table::Table;
use crate::problem::{Answer, Optimum, Problem, Side};

/// Ranks beyond this are counted together.
const MOST_RANKS: usize = 10;

/// "1st", "12th" or "22nd".
pub(super) fn ordinal(number: usize) -> String {
    let ending = match (number % 10, number % 100 / 10) {
        (1, 0 | 2..) => "st",
        (2, 0 | 2..) => "nd",
        (3, 0 | 2..) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// Bars of how many of `noun` there are under each label.
pub(super) fn count_table([heading, noun]: [&str; 2], counts: &[(String, u64)]) -> Table {
    let mut table = Table::new("", counts.len(), MOST_ROWS);
    table.text(heading, &|row| counts[row].0.as_str().into());
    table.bars(&|row| counts[row].1 as f64);
    table.number(noun, &|row| counts[row].1.to_string().into());
    table
}

/// How many pairs are the best that their row has, how many the second best, and so on.
pub(super) fn ranks(page: &mut Page<'_>, answer: &Answer, optimum: &Optimum) {
    let (problem, model) = (&answer.problem, &answer.problem.model);
    // The cost of each row's last pair in use, and how many of its pairs are better.
    let mut partners = vec![None; model.network.node_count()];
    for arc in answer.used_arcs(optimum) {
        partners[model.network.tail(arc).index()] = Some((model.cost(arc), 0));
    }
    for arc in model.network.arcs() {
        if let Some((cost, better)) = &mut partners[model.network.tail(arc).index()] {
            *better += usize::from(model.cost(arc) < *cost);
        }
    }
    let label = |rank| match rank {
        1 => "its best".to_owned(),
        MOST_RANKS => format!("its {} best, or worse", ordinal(rank)),
        _ => format!("its {} best", ordinal(rank)),
    };
    let mut counts: Vec<(String, u64)> = (1..=MOST_RANKS).map(|rank| (label(rank), 0)).collect();
    for (_, better) in partners.into_iter().flatten() {
        counts[better.min(MOST_RANKS - 1)].1 += 1;
    }
    while counts.pop_if(|count| count.1 == 0).is_some() {}
    let [row, column] = Side::BOTH.map(|side| problem.noun(side, 1));
    page.section("ranks", &format!("What each {row} got"));
    page.table(count_table(
        [&column, &problem.noun(Side::Sender, 2)],
        &counts,
    ));
}

/// Whether any node of `side` may take more than one unit.
pub(super) fn has_loads(answer: &Answer, side: Side) -> bool {
    let model = &answer.problem.model;
    let is_on_side = |node: &NodeId| model.network.supply(*node).signum() == side.sign();
    let is_larger = |node: NodeId| {
        model.network.supply(node).abs() > 1 || model.unlimited_shares.binary_search(&node).is_ok()
    };
    model.network.nodes().filter(is_on_side).any(is_larger)
}

/// A bar for what each node of `side` takes, beside its limits.
pub(super) fn loads(page: &mut Page<'_>, answer: &Answer, optimum: &Optimum, side: Side) {
    let (problem, model) = (&answer.problem, &answer.problem.model);
    let is_row = model.is_row.as_deref().unwrap_or_default();
    let nodes: Vec<NodeId> = model
        .network
        .nodes()
        .filter(|node| is_row[node.index()] == (side == Side::Sender))
        .collect();
    let outflows = model.outflows(&optimum.flows);
    let load = |row: usize| outflows.get(nodes[row].index()) * side.sign();
    let most = |row: usize| {
        let is_limited = model.unlimited_shares.binary_search(&nodes[row]).is_err();
        is_limited.then(|| Whole::from(model.network.supply(nodes[row]).abs()))
    };
    let least = |row: usize| model.least_shares.get(nodes[row].index());
    let other = Side::BOTH[1 - side as usize];
    let (noun, [taken, limit, left]) = match (model.is_assignment, side) {
        (true, _) => (
            problem.noun(side, 1),
            [&problem.noun(other, 2), "places", "free"].map(String::from),
        ),
        (false, Side::Sender) => (
            "origin".to_owned(),
            ["sent", "supply", "spare"].map(String::from),
        ),
        (false, Side::Taker) => (
            "destination".to_owned(),
            ["received", "demand", "unmet"].map(String::from),
        ),
    };
    page.section(
        ["senders", "takers"][side as usize],
        &format!("Load of each {noun}"),
    );
    let mut table = Table::new("", nodes.len(), MOST_ROWS);
    table.text(&noun, &|row| nodes[row].into());
    table.bars(&|row| problem.amount(load(row)).to_f64().min(f64::MAX));
    table.number(&taken, &|row| problem.amount(load(row)).into());
    if (0..nodes.len()).any(|row| least(row) != 0) {
        table.number("least", &|row| problem.amount(least(row)).into());
    }
    table.number(&limit, &|row| {
        most(row).map_or("inf".into(), |most| problem.amount(most).into())
    });
    table.number(&left, &|row| match most(row).map(|most| most - load(row)) {
        Some(Whole::ZERO) if model.is_assignment => "full".into(),
        Some(left) => problem.amount(left).into(),
        None => "inf".into(),
    });
    page.table(table);
}

/// Lists `nodes` under a heading that starts with their `state`.
pub(super) fn list(
    page: &mut Page<'_>,
    problem: &Problem,
    state: &str,
    side: Side,
    nodes: &[NodeId],
) {
    if !nodes.is_empty() {
        page.subheading(&capitalized(&format!(
            "{state} {}",
            problem.noun(side, nodes.len())
        )));
        let mut table = Table::new("", nodes.len(), MOST_ROWS);
        table.text(&problem.noun(side, 1), &|row| nodes[row].into());
        page.table(table);
    }
}
