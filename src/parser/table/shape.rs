//! Tells the kinds of table apart, and asks where two readings are plausible.

use foldhash::HashSet;

use super::choices::heads_choices;
use super::dialect::{EARLY, Table};
use super::edges;
use super::headers::{EDGES, JOBS, PEOPLE, candidates, has_word, is_noun, names_both_ends};
use super::labels::{are_alike, is_word};
use super::layout::Layout;
use super::list::List;
use super::margins::{COLUMNS, Margins, ROWS};
use super::numbers::{is_cost, is_whole};
use crate::base::{ParseError, quoted};
use crate::problem::{Format, Labels, Question};

/// Two ends, two bounds and a cost, and the row numbers of pandas.
const WIDEST_LIST: usize = 6;

pub(in crate::parser) fn format_of(
    table: &Table,
    question: &Question,
) -> Result<Format, ParseError> {
    let reading = &question.reading;
    let early = || {
        table
            .rows()
            .take(EARLY)
            .map(|row| row.cells().take(EARLY).collect::<Vec<_>>())
    };
    if reading.labels.is_none() && early().any(|cells| names_both_ends(&cells, reading)) {
        return Ok(if question.quotas.is_some() {
            Format::Pairs
        } else {
            Format::Edges
        });
    } else if question.source.is_some() {
        return Ok(Format::Edges);
    } else if early().any(|cells| heads_choices(&cells)) {
        return Ok(Format::Choices);
    } else if reading.labels.is_none()
        && early().all(|cells| cells.len() < EARLY)
        && let Some(format) = as_list(&edges::find(table, reading), question)?
    {
        return Ok(format);
    }
    let mut layout = Layout::of(table, reading.labels);
    layout.drop_outer_totals();
    if !layout.rows.is_empty()
        && layout.sides != Labels::None
        && table.rows().all(|row| row.cells().all(is_word))
    {
        return Err(layout.first.error("this table holds no number; for people and their choices in order, give `Format::Choices`"));
    } else if let Some(doubt) = label_doubt(&layout) {
        return Err(layout.first.error(doubt));
    }
    match layout.margins() {
        Margins::Costs => Ok(Format::Matrix),
        Margins::Amounts => Ok(Format::Transport),
        Margins::Doubtful if question.quotas.is_some() => Ok(Format::Matrix),
        Margins::Doubtful => Err(layout
            .rows
            .pop()
            .unwrap_or_default()
            .error(margin_doubt(&layout))),
    }
}

pub(super) fn label_doubt(layout: &Layout) -> Option<String> {
    let [plain, other] = [layout.sides, layout.doubt?];
    let what = match [plain, other] {
        [Labels::None, Labels::Both] => "row and column",
        [Labels::None, Labels::Rows] | [Labels::Columns, _] => "column",
        _ => "row",
    };
    let [costs, labels] = if plain == Labels::Both {
        [other, plain]
    } else {
        [plain, other]
    };
    Some(format!(
        "the numbers in the first {what} could be labels or costs; give `Labels::{labels:?}` for labels, or `Labels::{costs:?}` for costs"
    ))
}

pub(super) fn margin_doubt(layout: &Layout) -> String {
    let [row, column] = [ROWS, COLUMNS].map(|side| quoted(layout.last_label(side)));
    format!(
        "the last column {column} and the last row {row} could hold supplies and demands; give `Format::Transport` if both do, or `Format::Matrix` if they hold costs or totals. Amounts for one side go in a table of their own"
    )
}

/// The format of a table with no header for its ends, if it starts with two columns of names.
fn as_list(list: &List, question: &Question) -> Result<Option<Format>, ParseError> {
    let (columns, titles) = (list.spare(&[]), list.titles());
    let [first, second, third, ..] = columns[..] else {
        return Ok(None);
    };
    let early = |column: usize| {
        list.early
            .iter()
            .filter(|row| row.filled().count() > 2)
            .map(move |row| row.cell(column))
    };
    let are_words = [first, second].map(|column| {
        early(column).any(is_word)
            && early(column).filter(|cell| is_word(cell)).count() * 2 > early(column).count()
    });
    let [.., lower, capacity, cost] = candidates(&titles, &EDGES, &question.reading)
        .map(|found| found.len() == 1 && found[0].1 == third);
    let is_headed = (lower || capacity || cost || has_word(titles[third], "score"))
        && !titles[first].is_empty()
        && !are_alike(titles[second], titles[third]);
    let is_assignment = is_noun(titles[first], PEOPLE) && is_noun(titles[second], JOBS)
        || is_noun(titles[first], JOBS) && is_noun(titles[second], PEOPLE);
    let has_one_number = columns[2..]
        .iter()
        .filter(|&&column| list.has_numbers(column))
        .count()
        == 1;
    let is_named = are_words[1] && early(second).any(|cell| !cell.eq_ignore_ascii_case("x"));
    if !(is_named
        || is_assignment
        || is_headed && columns.len() <= WIDEST_LIST
        || is_like_list(list, &columns, are_words[0]))
        || !columns[2..].iter().any(|&it| list.has_numbers(it))
    {
        return Ok(None);
    }
    let are_apart = || {
        let rows: HashSet<&str> = list.rows().map(|row| row.cell(first)).collect();
        list.rows()
            .all(|row| row.cell(second).is_empty() || !rows.contains(row.cell(second)))
    };
    let is_sure = is_named || is_assignment || is_headed;
    Ok(Some(match () {
        _ if is_sure && question.quotas.is_some() || is_assignment && !capacity => Format::Pairs,
        _ if is_named && (question.supplies.is_some() || capacity || !has_one_number && !cost) => {
            Format::Edges
        }
        _ if is_named && are_apart() || is_sure && are_words[0] != are_words[1] => Format::Pairs,
        _ => {
            let edges = if has_one_number {
                ""
            } else {
                " and `Reading::columns`"
            };
            let matrix = if is_named {
                ""
            } else {
                ", or `Format::Matrix` for a cost matrix"
            };
            return Err(list.error(format!(
                "each row could be an arc or a pair; give `Format::Edges`{edges} for a network, `Format::Pairs` for an assignment{matrix}"
            )));
        }
    }))
}

/// Whether the first two columns of a narrow, tall table look like numbered nodes: they alone are
/// whole, or no pair comes twice and they are sorted with repeats or leave no number out.
fn is_like_list(list: &List, columns: &[usize], has_names: bool) -> bool {
    let rows = || {
        list.rows()
            .map(|row| [0, 1, columns.len() - 1].map(|index| row.cell(columns[index])))
    };
    let is_headed_as_matrix = list.header.is_some()
        && (list.titles[columns[0]].is_empty() != list.titles[columns[1]].is_empty()
            || are_alike(&list.titles[columns[1]], &list.titles[columns[2]]));
    if columns.len() >= WIDEST_LIST
        || list.early.len() <= columns.len()
        || list.early.iter().any(|row| row.len() > list.titles.len())
        || is_headed_as_matrix
        || !rows().all(|[first, second, _]| (has_names || is_whole(first)) && is_whole(second))
    {
        return false;
    }
    let pairs: HashSet<_> = rows().map(|[first, second, _]| [first, second]).collect();
    let firsts: HashSet<&str> = pairs.iter().map(|pair| pair[0]).collect();
    let (count, nodes) = (
        rows().count(),
        HashSet::from_iter(
            pairs
                .iter()
                .flatten()
                .filter_map(|node| node.parse::<usize>().ok()),
        ),
    );
    let is_sorted = rows().is_sorted_by_key(|[first, ..]| (first.len(), first));
    let is_dense = nodes
        .iter()
        .max()
        .is_some_and(|&most| 10 * nodes.len() >= most.saturating_mul(9))
        && nodes.len() <= count + 1;
    let has_fractions = 2 * rows()
        .filter(|[.., last]| is_cost(last) && last.contains(['.', ',']))
        .count()
        > count;
    let is_simple = 10 * pairs.len() > 9 * count;
    match has_names {
        true => is_simple && 2 * firsts.len() <= count,
        false => has_fractions || is_simple && (is_dense || is_sorted && firsts.len() < count),
    }
}
