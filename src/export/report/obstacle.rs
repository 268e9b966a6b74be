//! Why there is no optimum, and what to change.

use super::page::{MOST_ROWS, Page};
use super::plan::arc_table;
use super::{ARROWS, optional};
use crate::base::{Error, Whole, isolated};
use crate::export::table::Table;
use crate::mcmf::Options;
use crate::problem::{Amendment, Answer, Bound, Endless, Limit, Phrase, Problem, Subject};

/// Sets of changes, of which each makes an infeasible problem feasible.
pub(super) fn repairs(
    page: &mut Page<'_>,
    problem: &Problem,
    options: &Options,
) -> Result<(), Error> {
    let repairs = optional(problem.repairs(options))?.unwrap_or_default();
    let titles: &[&str] = match repairs.len() {
        0 => return Ok(()),
        1 => &["This is enough to make the problem feasible"],
        _ => &[
            "Either allow more. This is enough to make the problem feasible",
            "Or ask for less. This is enough too",
        ],
    };
    page.section("repairs", "What to change");
    for (title, repair) in titles.iter().zip(repairs) {
        let mut table = Table::new(title, repair.len(), MOST_ROWS);
        table.text("change", &|row| describe(problem, repair[row]));
        table.number("from", &|row| problem.amount(repair[row].stated).into());
        table.number("to", &|row| {
            problem
                .amount(Whole::from(repair[row].stated) + repair[row].change)
                .into()
        });
        table.number("by", &|row| problem.amount(repair[row].change.abs()).into());
        page.table(table);
    }
    Ok(())
}

fn describe(
    problem: &Problem,
    Amendment {
        bound,
        stated,
        change,
    }: Amendment,
) -> Phrase {
    let verb = Phrase::from(if change > 0 {
        "raise the "
    } else {
        "lower the "
    });
    let of_arc = |noun: &str, arc| {
        verb.clone()
            .text(noun)
            .text(" of ")
            .join(problem.arc_phrase(arc, ARROWS[0]))
    };
    let group = |index: usize| isolated(&problem.model.rules.groups[index].name);
    match bound {
        Bound::Capacity(arc) if problem.model.is_assignment => {
            Phrase::from("stop forbidding ").join(problem.arc_phrase(arc, ARROWS[0]))
        }
        Bound::Lower(arc) if problem.model.is_assignment => {
            Phrase::from("stop requiring ").join(problem.arc_phrase(arc, ARROWS[0]))
        }
        Bound::Capacity(arc) => of_arc("capacity", arc),
        Bound::Lower(arc) => of_arc("lower bound", arc),
        Bound::NodeCapacity(node) => verb.text("capacity of ").name(node),
        Bound::Amount(node, _) if problem.model.is_assignment && (stated, change) == (1, -1) => {
            Phrase::from("leave ").name(node).text(" without a pair")
        }
        Bound::Amount(node, side) => verb
            .text(Limit::Amount(side).name(problem))
            .text(" of ")
            .name(node),
        Bound::Least(node) => verb.text("minimum of ").name(node),
        Bound::GroupMost(index) => verb.text("maximum of the group ").text(&group(index)),
        Bound::GroupLeast(index) => verb.text("minimum of the group ").text(&group(index)),
        Bound::FlowLimit => verb.text("limit on the flow"),
    }
}

pub(super) fn cut(page: &mut Page<'_>, answer: &Answer) {
    let (problem, marks) = (&answer.problem, answer.marks());
    page.section("cut", "The cut");
    let painter = answer.painter(Subject::Problem(problem));
    let stated = |row: usize| painter.node(marks.nodes[row]).notes.join(", ");
    let title = "No plan can serve all of these at once, whatever happens elsewhere";
    let mut table = Table::new(title, marks.nodes.len(), MOST_ROWS);
    table.text("name", &|row| marks.nodes[row].into());
    if (0..table.rows.len()).any(|row| !stated(row).is_empty()) {
        table.text("as stated", &|row| stated(row).into());
    }
    page.table(table);
    if !marks.arcs.is_empty() {
        page.subheading(match problem.model.is_row {
            Some(_) => "What is open to them",
            None => "The arcs that cross the cut",
        });
        page.table(arc_table(answer, &marks.arcs));
    }
}

/// The cycle or the path of an unbounded problem.
pub(super) fn endless(page: &mut Page<'_>, answer: &Answer, endless: &Endless) {
    page.section(
        "cut",
        if endless.is_path {
            "The path"
        } else {
            "The cycle"
        },
    );
    page.paragraph("None of these arcs has a limit, so there is always a better answer. Give any one of them a capacity.");
    page.table(arc_table(answer, &endless.arcs));
}
