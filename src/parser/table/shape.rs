//! Tells the kinds of table apart, and asks where two readings are plausible.

use foldhash::HashSet;
use itertools::Itertools;

use super::headers::{self, EDGES, JOBS, PEOPLE, are_alike, has_word, is_noun, names_both_ends};
use super::{EARLY, Layout, List, Result, Row, Table, choices, edges, has_number, is_word};
use crate::base::{Diagnostic, Setting, message};
use crate::problem::Format::{self, Choices, Edges, Matrix, Pairs, Transport};

pub(crate) fn format_of(table: &Table) -> Result<Format> {
    let (question, reading) = (table.question, &table.question.reading);
    let cells = |row| Vec::from_iter(Row::cells(row).take(EARLY));
    let rows = table.rows().take(EARLY).map(cells).collect_vec();
    let may_be_list = reading.labels.is_none() && rows.iter().all(|cells| cells.len() < EARLY);
    if may_be_list && rows.iter().any(|cells| names_both_ends(cells, reading)) {
        return Ok(question.quotas.as_ref().map_or(Edges, |_| Pairs));
    } else if !question.sources.is_empty() {
        return Ok(Edges);
    } else if rows.iter().any(|cells| choices::heads_choices(cells)) {
        return Ok(Choices);
    } else if may_be_list && let Some(format) = as_list(&edges::find(table)) {
        return format;
    }
    let mut layout = Layout::of(table);
    layout.drop_spacers();
    let (has_amounts, first) = (layout.has_amounts(), layout.rows.first());
    let is_bare = first.is_some_and(|it| is_word(it.cell(0))) && !table.rows().any(has_number);
    let no_number = message!(
        "this table holds no number; for people's choices, give {}",
        Format::Choices.setting()
    );
    match first.zip(layout.doubt.or(is_bare.then(|| no_number.into()))) {
        Some((first, cause)) => Err(first.error(cause)),
        None => Ok(if has_amounts { Transport } else { Matrix }),
    }
}

/// The format of a table with no header for its ends, if it starts with two columns of names.
fn as_list(list: &List) -> Option<Result<Format>> {
    let (question, columns, titles) = (list.table.question, list.spare(&[]), &list.titles);
    let numbers = Vec::from_iter(columns.iter().filter(|&&it| list.has_numbers(it)));
    let &[first, second, third] = columns.first_chunk().filter(|_| !numbers.is_empty())?;
    let full = Vec::from_iter(list.early.iter().filter(|row| row.filled().count() > 2));
    let names = [first, second].map(|column| full.iter().map(move |row| row.cell(column)));
    // A column of x in a matrix is a slip for forbidden pairs.
    let words = (names.clone()).map(|cells| cells.filter(|it| is_word(it)).collect_vec());
    let are_names = words.map(|it| 2 * it.len() > full.len() && it.iter().any(|it| *it != "x"));
    let roles = headers::candidates(titles, &EDGES, &question.reading);
    let [.., lower, capacity, cost] = roles.map(|it| matches!(it[..], [(_, it)] if it == third));
    // Two ends, two bounds and a cost; under a header, one column more.
    let is_narrow = columns.len() <= 6;
    let heads = |nouns| is_narrow && columns.iter().any(|&it| is_noun(&titles[it], nouns));
    let is_matrix = titles[first].is_empty() != titles[second].is_empty()
        || are_alike(&titles[second], &titles[third]);
    let is_headed = is_narrow && (lower || capacity || cost || has_word(&titles[third], "score"));
    let are_labels = are_names[0] && names[0].clone().all_unique();
    let is_sure = are_names[1] || is_headed && !is_matrix && !are_labels;
    let rows = (list.table.rows()).filter(|row| row.line >= list.start && !row.is_remark());
    let ends = rows.map(|it| [it.cell(first), it.cell(second)]);
    let side = |end: usize| HashSet::from_iter(ends.clone().map(|it| it[end]));
    let has_one_number = numbers.iter().filter(|&&&it| it >= third).count() == 1;
    let is_network = question.supplies.is_some() || capacity || !has_one_number && !cost;
    let is_tall = columns.len() <= 5 && ends.clone().nth(columns.len()).is_some();
    Some(match are_names {
        _ if is_sure && question.quotas.is_some() => Ok(Pairs),
        _ if heads(PEOPLE) && heads(JOBS) && !capacity => Ok(Pairs),
        [_, true] if is_network => Ok(Edges),
        [true, true] if side(0).is_disjoint(&side(1)) => Ok(Pairs),
        [true, false] | [false, true] if is_sure => Ok(Pairs),
        _ if is_sure || !is_matrix && is_tall && are_nodes(list, ends.collect()) => Err(list.error(Diagnostic::from(message!("each row could be an arc or a pair; give {} for a network, {} for an assignment, or {} for a row of costs. {} says what each column holds", Format::Edges.setting(), Format::Pairs.setting(), Format::Matrix.setting(), Setting::COLUMNS)).of_kind(crate::base::diagnostic::Kind::Ambiguous).with_remedy("For a network", vec![Format::Edges.setting()]).with_remedy("For an assignment", vec![Format::Pairs.setting()]))),
        _ => return None,
    })
}

/// Whether `ends` look like numbered nodes: only they are whole, or hardly a pair comes twice and
/// they are sorted with repeats, or are few and form no loop, or fill most of a grid.
fn are_nodes(list: &List, ends: Vec<[&str; 2]>) -> bool {
    let (count, is_whole) = (ends.len(), |cell: &str| cell.parse::<u64>().is_ok());
    let [tails, heads] = [0, 1].map(|end| ends.iter().unique_by(|it| it[end]).count());
    let fractions = (list.early.iter()).filter(|row| row.cell(row.end() - 1).contains(['.', ',']));
    let has_fractions = 2 * fractions.count() > list.early.len() && is_whole(ends[0][0]);
    let is_sorted = tails < count && ends.is_sorted_by_key(|[tail, _]| (tail.len(), *tail));
    let nodes = ends.as_flattened().iter().unique().count();
    // Small costs repeat too, but leave gaps.
    let is_node = |it: &str| !matches!(it.parse(), Ok(it @ ..100) if 9 * it > 10 * nodes);
    let is_arc = |[tail, head]: &[&str; 2]| tail != head && is_node(tail) && is_node(head);
    let are_few = nodes <= count + 1 && ends.iter().all(is_arc);
    let is_grid = count > 5 && 3 * count >= 2 * tails * heads;
    let is_simple = 10 * ends.iter().unique().count() > 9 * count;
    list.early.iter().all(|row| row.len() <= list.titles.len())
        && (ends.iter()).all(|[tail, head]| (is_whole(tail) || is_word(tail)) && is_whole(head))
        && (has_fractions || is_simple && (is_sorted || are_few || is_grid))
}
