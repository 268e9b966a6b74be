//! What would change the optimum: sensitivity, and the cost curve.

use super::page::{MOST_ROWS, Page};
use super::picture::{Figure, Group, Plot, polyline};
use super::{ARROWS, offer, optional};
use crate::base::order::sort_by_wide_key;
use crate::base::{Error, Exact, Setting};
use crate::export::inspect::layout::Point;
use crate::export::table::Table;
use crate::problem::{Answer, Inspector, MarginReport, Optimum, Phrase};
use crate::solve::slope;

/// The most nodes times arcs whose sensitivity is found unasked: about a second's work.
const MOST_FOR_SENSITIVITY: u64 = 100_000_000;
/// The most arcs whose curve is found unasked.
const MOST_FOR_CURVE: usize = 2000;
const PLOT_SIZE: Point = Point::new(400.0, 220.0);
/// More breakpoints than this get no dots, and more than there are pixels are thinned out.
const MOST_DOTS: usize = 60;
const MOST_CORNERS: usize = 1000;

pub(super) fn sensitivity(
    page: &mut Page<'_>,
    answer: &Answer,
    optimum: &Optimum,
    inspector: &Inspector<'_>,
) -> Result<(), Error> {
    let (problem, network) = (&answer.problem, &answer.problem.model.network);
    let is_quick = network.node_count() as u64 * network.arc_count() as u64 <= MOST_FOR_SENSITIVITY;
    let found = match &answer.insight.margins {
        None if is_quick => optional(MarginReport::find(
            problem,
            optimum,
            None,
            &inspector.options.control,
        ))?,
        asked => asked.clone(),
    };
    page.section("sensitivity", "Sensitivity");
    let Some(mut margins) = found else {
        page.paragraph(&offer(Setting::SENSITIVITY, inspector));
        return Ok(());
    };
    sort_by_wide_key(&mut margins.arcs, |found| {
        answer.flow_on(found.arc) == Some(0)
    });
    // Nobody would give a person a second place.
    let is_person = |node| problem.has_ranks() && network.supply(node) == 1;
    margins.nodes.retain(|found| !is_person(found.node));
    // A rank is no price that could move a little.
    let is_listed = |_| !problem.has_ranks();
    for table in problem.margin_tables(&margins, &is_listed, ARROWS, MOST_ROWS) {
        page.table(table);
    }
    Ok(())
}

pub(super) fn curve(
    page: &mut Page<'_>,
    answer: &Answer,
    optimum: &Optimum,
    inspector: &Inspector<'_>,
) -> Result<(), Error> {
    let problem = &answer.problem;
    if !problem.trades_amount() {
        return Ok(());
    }
    let found = match &answer.curve {
        None if problem.model.network.arc_count() <= MOST_FOR_CURVE => {
            optional(problem.curve(optimum, &inspector.options, false))?
        }
        asked => asked.clone(),
    };
    let objective = problem.vocabulary().objective;
    match objective.as_str() {
        "cost" => page.section("curve", "Cost curve"),
        _ => page.section("curve", &format!("Curve of the {objective}")),
    }
    let Some(curve) = found else {
        page.paragraph(&offer(Setting::CURVE, inspector));
        return Ok(());
    };
    let best = if problem.question.maximize {
        "best"
    } else {
        "least"
    };
    page.paragraph(&format!(
        "The {best} {objective} of each amount. It is straight between these points."
    ));
    let breakpoints = &curve.breakpoints;
    let point = |row: usize| {
        [
            problem.amount(breakpoints[row].0),
            problem.total(breakpoints[row].1.clone()),
        ]
    };
    let amount = if problem.model.is_assignment {
        "pairs"
    } else {
        "flow"
    };
    page.figures(
        chart(breakpoints.len(), &point, [amount, &objective])
            .into_iter()
            .collect(),
    );

    let mut table = Table::new("", breakpoints.len(), MOST_ROWS);
    table.number(amount, &|row| point(row)[0].clone().into());
    table.number(&objective, &|row| point(row)[1].clone().into());
    table.number("last unit", &|row| match &breakpoints[..=row] {
        [.., from, to] => problem.price(slope(from, to)).into(),
        _ => Phrase::default(),
    });
    page.table(table);
    Ok(())
}

/// Nothing if doubles cannot hold the points.
fn chart(count: usize, point: &dyn Fn(usize) -> [Exact; 2], titles: [&str; 2]) -> Option<Figure> {
    let shown = (0..count - 1)
        .step_by(count / MOST_CORNERS + 1)
        .chain([count - 1]);
    let mut values = vec![Point::default()];
    values.extend(
        shown
            .map(point)
            .map(|[flow, cost]| Point::new(flow.to_f64(), cost.to_f64())),
    );
    let plot = Plot::new(&values, PLOT_SIZE, false)?;
    let corners: Vec<Point> = values[1..].iter().map(|&value| plot.at(value)).collect();
    let mut line = Group::new("").width(7.0).path("curve", polyline(&corners));
    for corner in corners.iter().filter(|_| count <= MOST_DOTS) {
        line = line.path("dot", format!("M{corner}h0"));
    }
    let mut drawing = plot.drawing(&format!("{} against {}", titles[1], titles[0]), titles);
    drawing.groups.push(line);
    Some(drawing.figure(false))
}
