//! The sections of a report that are tables of what the answer found.

use super::page::{Heading, Page};
use super::{ARROWS, capitalized, chart};
use crate::base::{ArcId, Error, NodeId, Setting, message};
use crate::export::inspect::insight::Table;
use crate::problem::{
    Answer, Inspector, MarginReport, ModelOutcome, Optimum, Problem, Side, Subject, Whole,
};
use crate::solve::Route;

/// The most nodes times arcs whose sensitivity is found unasked: about a second's work.
const MOST_FOR_SENSITIVITY: u64 = 100_000_000;
/// The most arcs whose curve is found unasked, at a few solves for each breakpoint.
const MOST_FOR_CURVE: usize = 2000;
/// A table of shipments with more rows or columns than this is only listed lane by lane.
const MOST_TABLE_SIDE: usize = 30;

/// The arcs in use and what is left over.
pub(super) fn plan(page: &mut Page, answer: &Answer, optimum: &Optimum) {
    let (problem, model) = (&answer.problem, &answer.problem.model);
    page.section(
        "plan",
        if model.is_assignment {
            "Pairs"
        } else {
            "Flows"
        },
    );
    let is_small = |rows: usize| rows.max(model.network.node_count() - rows) <= MOST_TABLE_SIDE;
    if let Some(rows) = answer
        .shipment_table()
        .filter(|_| problem.table_rows().is_some_and(is_small))
    {
        let mut rows: Vec<Vec<String>> = rows.collect();
        // The few lanes in use should catch the eye.
        let amounts = rows.iter_mut().skip(1).flat_map(|row| &mut row[1..]);
        amounts
            .filter(|amount| *amount == "0")
            .for_each(|amount| *amount = "·".to_owned());
        let mut rows = rows.into_iter();
        page.table(&Heading::row(&rows.next().unwrap_or_default()), rows);
    }
    let mut used: Vec<ArcId> = answer.used_arcs(optimum).collect();
    used.sort_by_key(|arc| std::cmp::Reverse(optimum.flows.get(arc.index())));
    if used.is_empty() {
        page.paragraph("No arc carries flow.");
    }
    arc_table(page, answer, &used);
    for side in Side::BOTH {
        let left: Vec<(NodeId, Whole)> = answer.left_over(side).collect();
        let (title, heading) = match side {
            _ if model.is_one_to_one() => (
                format!("Unmatched {}", problem.noun(side, left.len())),
                None,
            ),
            _ if model.is_assignment => (
                format!("Room left with {}", problem.noun(side, 2)),
                Some("places"),
            ),
            Side::Sender => ("Spare stock".to_owned(), Some("spare")),
            Side::Taker => ("Unmet demand".to_owned(), Some("unmet")),
        };
        if !left.is_empty() {
            page.subheading(&title);
        }
        let headings: Vec<&str> = ["name"].into_iter().chain(heading).collect();
        let row = |(node, amount): (NodeId, Whole)| {
            vec![problem.names.name(node), problem.amount(amount).to_string()]
        };
        page.table(&Heading::row(&headings), left.into_iter().map(row));
    }
}

/// A heading, whether it is shown, and the cell under it for each arc.
type Column<'a> = (Heading<'a>, bool, &'a dyn Fn(ArcId) -> String);

/// The `arcs`, in the columns that say something of any of them.
fn arc_table(page: &mut Page, answer: &Answer, arcs: &[ArcId]) {
    let (problem, model, network) = (
        &answer.problem,
        &answer.problem.model,
        &answer.problem.model.network,
    );
    let painter = answer.painter(Subject::Problem(problem));
    let any =
        |test: &dyn Fn(ArcId) -> bool| !model.is_assignment && arcs.iter().any(|&arc| test(arc));
    let [from, to] = Side::BOTH.map(|side| match model.is_assignment {
        true => problem.noun(side, 1),
        false => ["from", "to"][side as usize].to_owned(),
    });
    let (has_flows, has_costs) = (any(&|_| answer.optimum().is_some()), !problem.is_max_flow());
    let flow = |arc| answer.flow_on(arc).unwrap_or(0);
    let columns: [Column<'_>; 7] = [
        (Heading::Text(&from), true, &|arc| {
            problem.names.name(network.tail(arc))
        }),
        (Heading::Text(&to), true, &|arc| {
            problem.names.name(network.head(arc))
        }),
        (Heading::Number("flow"), has_flows, &|arc| {
            problem.amount(flow(arc)).to_string()
        }),
        (
            Heading::Number("least"),
            any(&|arc| network.spec(arc).lower != 0),
            &|arc| problem.amount(network.spec(arc).lower).to_string(),
        ),
        (
            Heading::Number("capacity"),
            !problem.is_transport() && any(&|_| true),
            &|arc| painter.limit(painter.capacity(arc)),
        ),
        (Heading::Number("cost"), has_costs, &|arc| {
            problem.price(model.cost(arc)).to_string()
        }),
        (Heading::Number("total"), has_costs && has_flows, &|arc| {
            problem.total(model.cost(arc) * flow(arc)).to_string()
        }),
    ];
    let shown = || columns.iter().filter(|column| column.1);
    let headings: Vec<Heading<'_>> = shown().map(|column| column.0).collect();
    page.table(
        &headings,
        arcs.iter()
            .map(|&arc| shown().map(|column| column.2(arc)).collect()),
    );
}

/// Nothing if every route is one arc, as the table of flows then says it all.
pub(super) fn routes(page: &mut Page, problem: &Problem, routes: &[Route]) {
    if routes.iter().any(|route| route.legs.len() > 1) {
        page.section("routes", "Routes");
        page.paragraph("The same flow, followed from where it starts to where it ends.");
        add(page, problem.route_table(routes, ARROWS));
    }
}

fn add(page: &mut Page, table: Table) {
    page.table(&Heading::row(&table.headings), table.rows.into_iter());
}

pub(super) fn sensitivity(
    page: &mut Page,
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
        page.paragraph(
            &message!(
                "At this size, it takes {} to work this out.",
                Setting::SENSITIVITY
            )
            .spelled(inspector.spelling),
        );
        return Ok(());
    };
    margins
        .arcs
        .sort_by_key(|found| answer.flow_on(found.arc) == Some(0));
    for table in problem.margin_tables(&margins, |_| true, ARROWS) {
        page.paragraph(
            &(capitalized(&table.title) + if table.rows.is_empty() { "." } else { ":" }),
        );
        add(page, table);
    }
    Ok(())
}

/// What nobody asked for may be left out if its numbers are too large.
fn optional<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Overflow) => Ok(None),
        other => other.map(Some),
    }
}

pub(super) fn curve(
    page: &mut Page,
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
    page.section("curve", "Cost curve");
    let Some(curve) = found else {
        page.paragraph(
            &message!(
                "At this size, it takes {} to work this out.",
                Setting::CURVE
            )
            .spelled(inspector.spelling),
        );
        return Ok(());
    };
    page.paragraph(&format!(
        "The {} of each amount. It is straight between these points.",
        problem.goal()
    ));
    let points: Vec<[String; 2]> = (curve.breakpoints.iter())
        .map(|&(amount, cost)| {
            [problem.amount(amount), problem.total(cost)].map(|number| number.to_string())
        })
        .collect();
    page.markup(format_args!(
        r#"<div class="figures">{}<div>"#,
        chart::figure(&points).unwrap_or_default()
    ));
    let row = |(place, [flow, cost]): (usize, &[String; 2])| {
        let slope = place.checked_sub(1).and_then(|before| {
            let [from, to] = [before, place].map(|point| curve.breakpoints[point]);
            // A straight stretch has a whole slope.
            Some(
                problem
                    .price(to.1.checked_sub(from.1)? / (to.0 - from.0))
                    .to_string(),
            )
        });
        vec![flow.clone(), cost.clone(), slope.unwrap_or_default()]
    };
    let headings = ["flow", "cost", "last unit"].map(Heading::Number);
    page.table(&headings, points.iter().enumerate().map(row));
    page.markup("</div></div>");
    Ok(())
}

/// The cut of an infeasible problem, or the cycle or path of an unbounded one.
pub(super) fn obstacle(page: &mut Page, answer: &Answer) {
    let (problem, marks) = (&answer.problem, answer.marks());
    if let ModelOutcome::Unbounded(endless) = &answer.outcome {
        page.section(
            "cut",
            if endless.is_path {
                "The path"
            } else {
                "The cycle"
            },
        );
        page.paragraph("None of these arcs has a limit, so there is always a better answer.");
        return arc_table(page, answer, &endless.arcs);
    }
    page.section("cut", "The cut");
    page.paragraph("No plan can serve all of these at once, whatever happens elsewhere.");
    let painter = answer.painter(Subject::Problem(problem));
    let stated = |&node: &NodeId| {
        let stop = painter.stop(node);
        vec![stop.name, stop.notes.join(", ")]
    };
    let has_notes = marks
        .nodes
        .iter()
        .any(|&node| !painter.stop(node).notes.is_empty());
    let headings = [Heading::Text("name"), Heading::Text("as stated")];
    page.table(
        &headings[..1 + usize::from(has_notes)],
        marks.nodes.iter().map(stated),
    );
    if !marks.arcs.is_empty() {
        page.subheading(match problem.model.is_row {
            Some(_) => "What is open to them",
            None => "The arcs that cross the cut",
        });
    }
    arc_table(page, answer, &marks.arcs);
}
