//! Tells the kinds of table apart, and asks where two readings are plausible.

use foldhash::HashSet;

use super::choices::heads_choices;
use super::dialect::{EARLY, Table};
use super::edges;
use super::headers::{self, EDGES, JOBS, PEOPLE, are_alike, has_word, is_noun, names_both_ends};
use super::layout::Layout;
use super::list::{List, has_number};
use super::numbers::is_word;
use super::rows::early;
use crate::base::ParseError;
use crate::problem::Format::{self, Choices, Edges, Matrix, Pairs, Transport};
use crate::problem::Question;

/// Two ends, two bounds and a cost.
const WIDEST_LIST: usize = 5;

pub(in crate::parser) fn format_of(
    table: &Table,
    question: &Question,
) -> Result<Format, ParseError> {
    let (reading, rows) = (&question.reading, early(table.rows()));
    let rows = Vec::from_iter(rows.iter().map(|it| Vec::from_iter(it.cells().take(EARLY))));
    let may_be_list = reading.labels.is_none() && rows.iter().all(|cells| cells.len() < EARLY);
    if may_be_list && rows.iter().any(|cells| names_both_ends(cells, reading)) {
        return Ok(question.quotas.as_ref().map_or(Edges, |_| Pairs));
    } else if question.source.is_some() {
        return Ok(Edges);
    } else if rows.iter().any(|cells| heads_choices(cells)) {
        return Ok(Choices);
    } else if may_be_list && let Some(format) = as_list(&edges::find(table, reading), question)? {
        return Ok(format);
    }
    let mut layout = Layout::of(table, reading.labels);
    if !table.rows().any(has_number) && is_word(layout.first.cell(0)) {
        let cause = "this table holds no number; for people and their choices in order, give `Format::Choices`";
        return Err(layout.first.error(cause));
    }
    match (layout.has_amounts()?, layout.doubt) {
        (_, Some(doubt)) => Err(layout.first.error(doubt)),
        (has_amounts, None) => Ok(if has_amounts { Transport } else { Matrix }),
    }
}

/// The format of a table with no header for its ends, if it starts with two columns of names.
fn as_list(list: &List, question: &Question) -> Result<Option<Format>, ParseError> {
    let (columns, titles) = (list.spare(&[]), list.titles());
    let numbers = Vec::from_iter(columns.iter().copied().filter(|&it| list.has_numbers(it)));
    let (&[first, second, third, ..], [_, ..]) = (&columns[..], &numbers[..]) else {
        return Ok(None);
    };
    let full = Vec::from_iter(list.early.iter().filter(|row| row.filled().count() > 2));
    let cells = |column| full.iter().map(move |row| row.cell(column));
    // A column of x in a matrix is a slip for forbidden pairs.
    let are_names = [first, second].map(|column| {
        2 * cells(column).filter(|cell| is_word(cell)).count() > full.len()
            && !cells(column).all(|cell| cell.eq_ignore_ascii_case("x") || !is_word(cell))
    });
    let are_labels = are_names[0] && HashSet::from_iter(cells(first)).len() == full.len();
    let roles = headers::candidates(&titles, &EDGES, &question.reading);
    let [.., lower, capacity, cost] =
        roles.map(|found| matches!(found[..], [(_, it)] if it == third));
    let heads = |nouns| columns.iter().any(|&it| is_noun(titles[it], nouns));
    let is_narrow = columns.len() <= WIDEST_LIST + 1;
    let is_assignment = is_narrow && heads(PEOPLE) && heads(JOBS);
    let is_matrix = titles[first].is_empty() != titles[second].is_empty()
        || are_alike(titles[second], titles[third]);
    let is_headed = is_narrow && (lower || capacity || cost || has_word(titles[third], "score"));
    let is_sure = are_names[1] || is_assignment || is_headed && !is_matrix && !are_labels;

    let rows = list.table.rows().filter(|row| row.line >= list.start());
    let ends = rows
        .filter(|row| !row.is_remark())
        .map(|it| [it.cell(first), it.cell(second)]);
    let are_apart = || {
        let people = HashSet::from_iter(ends.clone().map(|[person, _]| person));
        (ends.clone()).all(|[_, job]| job.is_empty() || !people.contains(job))
    };
    let has_one_number = numbers.iter().filter(|&&it| it >= third).count() == 1;
    let is_network = question.supplies.is_some() || capacity || !has_one_number && !cost;
    let matrix = if is_sure && question.quotas.is_some() || is_assignment && !capacity {
        return Ok(Some(Pairs));
    } else if are_names[1] && is_network {
        return Ok(Some(Edges));
    } else if are_names[1] && are_apart() || is_sure && are_names[0] != are_names[1] {
        return Ok(Some(Pairs));
    } else if is_sure || !is_matrix && is_numbered(list, &columns, ends) {
        (!are_names[1]).then_some(", or `Format::Matrix` for a cost matrix")
    } else {
        return Ok(None);
    };
    let columns = (!has_one_number).then_some(" and `Reading::columns`");
    let [columns, matrix] = [columns, matrix].map(Option::unwrap_or_default);
    Err(list.error(format!(
        "each row could be an arc or a pair; give `Format::Edges`{columns} for a network, `Format::Pairs` for an assignment{matrix}"
    )))
}

/// Whether the `ends` of a narrow, tall table look like numbered nodes: only they are whole, or
/// hardly a pair comes twice and they are sorted with repeats, or are few and form no loop.
fn is_numbered<'a>(
    list: &List,
    columns: &[usize],
    ends: impl Iterator<Item = [&'a str; 2]>,
) -> bool {
    let is_even = list.early.iter().all(|row| row.len() <= list.titles.len());
    if !is_even || columns.len() > WIDEST_LIST || list.early.len() <= columns.len() {
        return false;
    }
    let ends = Vec::from_iter(ends);
    let is_whole = |cell: &str| cell.parse::<u64>().is_ok();
    let (count, last) = (ends.len(), columns[columns.len() - 1]);
    let fractions = (list.early.iter()).filter(|row| row.cell(last).contains(['.', ',']));
    let has_fractions =
        2 * fractions.count() > list.early.len() && ends.iter().all(|it| is_whole(it[0]));
    let is_sorted = ends.is_sorted_by_key(|[tail, _]| (tail.len(), *tail));
    let has_repeat = ends.windows(2).any(|pair| pair[0][0] == pair[1][0]);
    // Small costs repeat too, but leave gaps.
    let nodes = HashSet::from_iter(ends.as_flattened());
    let most = nodes.iter().map(|it| it.parse().unwrap_or(u32::MAX)).max();
    let has_gaps = most.is_some_and(|most| most < 100 && 9 * most as usize > 10 * nodes.len());
    let are_few = nodes.len() <= count + 1 && !has_gaps;
    let has_loop = ends.iter().any(|[tail, head]| tail == head);
    let is_simple = 10 * HashSet::from_iter(&ends).len() > 9 * count;
    count > 0
        && (ends.iter()).all(|[tail, head]| (is_whole(tail) || is_word(tail)) && is_whole(head))
        && (has_fractions || is_simple && (is_sorted && has_repeat || are_few && !has_loop))
}
