//! What an organiser reports of an allocation, and why each person did not get more.

use super::page::{MOST_ROWS, Page};
use super::sides::{count_table, ordinal};
use super::{offer, optional};
use crate::base::{ArcId, Error, NodeId, Setting, clipped, isolated};
use crate::export::table::Table;
use crate::problem::{Answer, Goal, Inspector, Load, Optimum, Overview, Phrase, Side, Wish};

/// The most searches times arcs for which wishes are explained unasked: a few seconds' work. Under
/// a goal each wish takes solves, which count as this many searches.
const MOST_WORK: usize = 100_000_000;
const SEARCHES_FOR_A_GOAL: usize = 100;
const MOST_WISHES: usize = 50_000;
/// The chains share this many characters, and each is cut at its share.
const TEXT_FOR_CHAINS: usize = 15_000_000;

/// "108 of 120 students placed".
pub(super) fn headline(answer: &Answer, overview: &Overview) -> String {
    let is_row = answer.problem.model.is_row.iter().flatten();
    let people = is_row.filter(|&&is_row| is_row).count();
    let noun = answer.problem.noun(Side::Sender, people);
    format!(
        "{} of {people} {noun} placed",
        people - overview.unplaced.len()
    )
}

/// How many got each choice, and who got none.
pub(super) fn summary(page: &mut Page<'_>, answer: &Answer, overview: &Overview) {
    let (problem, unplaced) = (&answer.problem, &overview.unplaced);
    let mut counts: Vec<(String, u64)> = (1..)
        .map(ordinal)
        .zip(overview.ranks.iter().copied())
        .collect();
    for (label, count) in [
        ("unlisted", overview.unlisted),
        ("unplaced", unplaced.len() as u64),
    ] {
        counts.extend((count > 0).then(|| (label.to_owned(), count)));
    }
    page.section("summary", "Summary");
    page.table(count_table(
        ["choice", &problem.noun(Side::Sender, 2)],
        &counts,
    ));
    super::sides::list(page, problem, "unplaced", Side::Sender, unplaced);
}

pub(super) fn groups(page: &mut Page<'_>, overview: &Overview) {
    let groups: Vec<&Load> = overview
        .loads
        .iter()
        .filter(|load| load.column.is_none())
        .collect();
    if groups.is_empty() {
        return;
    }
    page.section("groups", "Load of each group");
    let mut table = Table::new("", groups.len(), MOST_ROWS);
    table.text("group", &|row| isolated(&groups[row].name).into());
    table.bars(&|row| groups[row].taken as f64);
    table.number("pairs", &|row| groups[row].taken.to_string().into());
    table.number("least", &|row| groups[row].least.to_string().into());
    table.number("most", &|row| {
        groups[row]
            .most
            .map_or("inf".into(), |most| most.to_string().into())
    });
    page.table(table);
}

/// For everyone, what it would take to give them each option that they prefer.
pub(super) fn wishes(
    page: &mut Page<'_>,
    answer: &Answer,
    optimum: &Optimum,
    inspector: &Inspector<'_>,
) -> Result<(), Error> {
    let (problem, network) = (&answer.problem, &answer.problem.model.network);
    let everyone: Vec<NodeId> = network.nodes().collect();
    let arcs = problem.preferred(&everyone, &optimum.flows);
    if arcs.is_empty() {
        return Ok(());
    }
    let wishes = match is_quick(answer, &arcs) {
        true => optional(answer.wishes(&everyone, &inspector.options))?,
        false => answer.ruling.why.clone(),
    };
    let [person, option] = Side::BOTH.map(|side| problem.noun(side, 1));
    page.section("why", &format!("Why not a better {option}"));
    let Some(wishes) = wishes else {
        page.paragraph(&offer(Setting::WHY, inspector));
        return Ok(());
    };
    let title = format!("What it would take to give any one {person} a preferred {option}");
    let mut table = Table::new(&title, wishes.len(), MOST_ROWS);
    table.text(&person, &|row| network.tail(wishes[row].arc).into());
    table.text("would rather have", &|row| {
        network.head(wishes[row].arc).into()
    });
    if problem.has_ranks() {
        table.number("choice", &|row| problem.choice(wishes[row].arc).into());
    }
    table.number("change in total", &|row| match &wishes[row].outcome {
        Ok((extra, _)) => Phrase::change(&problem.total(extra.clone())),
        Err(_) => "impossible".into(),
    });
    // As plain text, so that a search for a person finds their own wishes and not all that move them.
    table.text("who moves, or what is in the way", &|row| {
        clipped(
            &consequence(answer, &wishes[row]),
            TEXT_FOR_CHAINS / wishes.len(),
        )
        .into()
    });
    page.table(table);
    Ok(())
}

fn is_quick(answer: &Answer, wished: &[ArcId]) -> bool {
    let model = &answer.problem.model;
    let mut is_wished = vec![false; model.network.node_count()];
    wished
        .iter()
        .for_each(|&arc| is_wished[model.network.head(arc).index()] = true);
    let searches = match model.rules.goal {
        Goal::Total => is_wished.into_iter().filter(|&is_wished| is_wished).count(),
        _ => wished.len() * SEARCHES_FOR_A_GOAL,
    };
    wished.len() <= MOST_WISHES && searches.saturating_mul(model.network.arc_count()) <= MOST_WORK
}

fn consequence(answer: &Answer, wish: &Wish) -> String {
    let moves = match &wish.outcome {
        Ok((_, moves)) => moves,
        Err(obstacle) => return obstacle.clone(),
    };
    let moves: Vec<String> = moves
        .iter()
        .map(|step| answer.problem.describe_move(step))
        .collect();
    moves.join(", ")
        + if wish.harms_goal {
            "; worse by the goal"
        } else {
            ""
        }
}
