//! Tells the kinds of list by their words, and stops where a table could be of two kinds.

use foldhash::HashSet;

use super::headers::{ARCS, candidates, is_named, names_both_ends};
use super::list::{List, arcs, choices, titles_of};
use super::words::{CHOICES, JOBS, PEOPLE, are_alike, has_word, is_mark, is_noun};
use super::{Result, Stop, Table, sizes};
use crate::parser::sheet::{EARLY, Row, is_word};
use crate::problem::Format::{self, Choices, Edges, Matrix, Pairs};
use crate::problem::Role;

/// `None` for a matrix of any kind.
pub(super) fn format_of_list(table: &Table) -> Result<Option<Format>> {
    let (question, reading) = (table.question, table.reading());
    let early = Vec::from_iter(table.rows().take(EARLY));
    let may_be_list =
        reading.labels.is_none() && early.iter().all(|row| row.filled().nth(EARLY).is_none());
    let heads =
        |test: &dyn Fn(&[String]) -> bool| early.iter().any(|&row| test(&titles_of(row, EARLY)));
    let names_choices = reading.columns.iter().any(|named| named.0 == Role::Choice);
    if may_be_list && heads(&|titles| names_both_ends(titles, reading)) {
        return Ok(Some(question.quotas.as_ref().map_or(Edges, |_| Pairs)));
    } else if may_be_list
        && sizes::counts_of_arcs(&mut table.rows().skip_while(|row| row.is_remark())).is_some()
    {
        table.doubt("the first line could count the nodes and arcs of a network")?;
    }
    if !question.sources.is_empty() {
        return Ok(Some(Edges));
    } else if names_choices || reading.values.is_empty() && choices::first_header(&early).is_some()
    {
        return Ok(Some(Choices));
    }
    doubt_lists_in_cells(table, &early)?;
    match may_be_list {
        true => by_its_columns(&arcs::find(table)),
        false => Ok(None),
    }
}

/// Under a question to rank, a form saves each answer as one cell: `Van;Till;Oven;`.
fn doubt_lists_in_cells(table: &Table, early: &[Row]) -> Result<()> {
    let ranks =
        |cell: &(u32, &str)| has_word(cell.1, "rank ranking order") || has_word(cell.1, CHOICES);
    let holds_lists = |cell: &(u32, &str)| {
        early.len() > 1 && early[1..].iter().all(|row| row.cell(cell.0).contains(';'))
    };
    match early
        .first()
        .and_then(|header| header.filled().take(EARLY).filter(ranks).find(holds_lists))
    {
        Some((column, _)) => {
            let cause = table.sheet.fault(
                early[1].address(column),
                "this cell could list a person's choices, in order or in none",
            );
            Ok(table.reading().doubt(cause.with_remedy(
                "To read the first as the first choice, and so on",
                vec![Choices.setting()],
            ))?)
        }
        None => Ok(()),
    }
}

/// The format of a table with no header for its ends, if it starts with two columns of names.
fn by_its_columns(list: &List) -> Result<Option<Format>> {
    let (question, columns) = (list.table.question, list.spare(&[]));
    let numeric = Vec::from_iter(
        columns
            .iter()
            .copied()
            .filter(|&column| list.has_numbers(column)),
    );
    let Some(&[first, second, third]) = columns.first_chunk().filter(|_| !numeric.is_empty())
    else {
        return Ok(None);
    };
    let title = |column: u32| list.titles[column as usize].as_str();
    let full = Vec::from_iter(
        list.early
            .iter()
            .filter(|row| row.filled().nth(2).is_some()),
    );
    let cells = |column: u32| full.iter().map(move |row| row.cell(column));
    // A column of x in a matrix is a slip for forbidden pairs.
    let are_names = [first, second].map(|column| {
        let words = Vec::from_iter(
            cells(column).filter(|cell| list.table.kind_of(cell) == super::CellKind::Word),
        );
        2 * words.len() > full.len() && words.iter().any(|word| !is_mark(word) || *word == "X")
    });
    let roles = candidates(&list.titles, &ARCS, &question.reading);
    let [lower, capacity, cost] =
        [2, 3, 4].map(|role| matches!(roles[role][..], [only] if only.column == third));
    // Two ends, two bounds and a cost; under a header, one column more.
    let is_narrow = columns.len() <= 6;
    let heads = |nouns| is_narrow && columns.iter().any(|&column| is_noun(title(column), nouns));
    let is_matrix = title(first).is_empty() != title(second).is_empty()
        || are_alike(title(second), title(third));
    let is_headed = is_narrow && (lower || capacity || cost || has_word(title(third), "score"));
    let are_distinct = |column| HashSet::from_iter(cells(column)).len() == full.len();
    let are_labels = are_names[0] && are_distinct(first);
    let has_one_number = numeric.iter().filter(|&&column| column >= third).count() == 1;
    // A time or a group before each name, as a form saves it.
    if are_names[1]
        && are_distinct(second)
        && !has_one_number
        && !is_headed
        && list.header.is_some()
        && question.supplies.is_none()
    {
        return Ok(None);
    }
    let is_list = are_names[1] || is_headed && !is_matrix && !are_labels;
    let rows = (list.table.rows()).filter(|row| row.index >= list.start && !row.is_remark());
    let ends = rows.map(|row| [row.cell(first), row.cell(second)]);
    let side = |end: usize| HashSet::from_iter(ends.clone().map(|ends| ends[end]));
    let has_amounts = (0..)
        .zip(&list.titles)
        .any(|(column, title)| is_named(&question.reading, Role::Supply, title, column));
    let is_network = question.supplies.is_some() || capacity || !has_one_number && !cost;
    let is_tall = columns.len() <= 5 && ends.clone().nth(columns.len()).is_some();
    Ok(Some(match are_names {
        _ if is_list && has_amounts => Edges,
        _ if is_list && question.quotas.is_some() => Pairs,
        _ if heads(PEOPLE) && heads(JOBS) && !capacity => Pairs,
        [_, true] if is_network => Edges,
        [true, true] if side(0).is_disjoint(&side(1)) => Pairs,
        [true, false] | [false, true] if is_list => Pairs,
        _ if is_list || !is_matrix && is_tall && could_be_nodes(list, ends.collect()) => {
            return Err(list_or_matrix(list, is_list));
        }
        _ => return Ok(None),
    }))
}

fn list_or_matrix(list: &List, is_list: bool) -> Stop {
    let mut cause = list.fault("each row could be an arc, a pair or a row of costs");
    let mut namings = arcs::namings(list);
    namings.truncate(2);
    let has_supplies = list.table.question.supplies.is_some();
    if namings.is_empty() || list.spare(&[]).len() == 3 && !has_supplies {
        cause = cause.with_remedy(
            "To assign, with a pair and its cost on each row",
            vec![Pairs.setting()],
        );
    }
    for (purpose, columns) in namings {
        cause = cause.with_remedy(purpose, vec![Edges.setting(), columns]);
    }
    if !is_list {
        cause = cause.with_remedy(
            "To read every number as a cost of a matrix",
            vec![Matrix.setting()],
        );
    }
    Stop::of_layout(cause)
}

/// Whether `ends` look like numbered nodes: only they are whole, or hardly a pair comes twice and
/// they are sorted with repeats, or are few and form no loop, or fill most of a grid.
fn could_be_nodes(list: &List, ends: Vec<[&str; 2]>) -> bool {
    let (count, is_whole) = (ends.len(), |cell: &str| cell.parse::<u64>().is_ok());
    let [tails, heads] =
        [0, 1].map(|end| HashSet::from_iter(ends.iter().map(|ends| ends[end])).len());
    let fractions = (list.early.iter()).filter(|row| row.cell(row.end() - 1).contains(['.', ',']));
    let has_fractions = 2 * fractions.count() > list.early.len() && is_whole(ends[0][0]);
    let is_sorted = tails < count && ends.is_sorted_by_key(|[tail, _]| (tail.len(), *tail));
    let nodes = HashSet::from_iter(ends.as_flattened().iter().copied()).len();
    // Small costs repeat too, but leave gaps.
    let is_node =
        |cell: &str| !matches!(cell.parse(), Ok(number @ ..100) if 9 * number > 10 * nodes);
    let is_arc = |[tail, head]: &[&str; 2]| tail != head && is_node(tail) && is_node(head);
    let are_few = nodes <= count + 1 && ends.iter().all(is_arc);
    let is_grid = count > 5 && 3 * count >= 2 * tails * heads;
    let is_simple = 10 * HashSet::from_iter(&ends).len() > 9 * count;
    list.early
        .iter()
        .all(|row| row.end() as usize <= list.titles.len())
        && (ends.iter()).all(|[tail, head]| (is_whole(tail) || is_word(tail)) && is_whole(head))
        && (has_fractions || is_simple && (is_sorted || are_few || is_grid))
}
