//! Text that starts with its own size, as contests and collections of instances write it.

use foldhash::HashSet;

use super::Table;
use crate::parser::sheet::{EARLY, EVERYTHING, Row, Sheet, has_number};

/// The whole numbers of `row`, if it holds a few and nothing else.
pub(super) fn counts(row: Row) -> Option<Vec<usize>> {
    let cells = row.texts(5);
    (cells.len() < 5).then(|| cells.iter().map(|cell| cell.parse().ok()).collect())?
}

/// The numbers in the first of `rows`, if the second counts the others, and each of those is an arc
/// among as many nodes as the first says.
pub(super) fn counts_of_arcs(rows: &mut dyn Iterator<Item = Row>) -> Option<Vec<usize>> {
    let head = counts(rows.next()?).filter(|head| head.len() > 1)?;
    let (is_node, mut count, mut width) = (
        |cell: &&str| cell.parse().is_ok_and(|node: usize| node <= head[0]),
        0,
        None,
    );
    let mut nodes = HashSet::default();
    for row in rows.filter(|row| !row.is_remark()) {
        let cells = row.texts(6);
        let is_arc = (3..=5).contains(&cells.len()) && cells[..2].iter().all(is_node);
        if !is_arc || *width.get_or_insert(cells.len()) != cells.len() {
            return None;
        }
        nodes.extend(cells[..2].iter().copied());
        count += 1;
    }
    let are_ends = |ends: &[usize]| ends[0] != ends[1] && ends[0].max(ends[1]) <= head[0];
    // In a plain rectangle of small numbers, some of this holds by chance.
    let is_striking =
        width != Some(head.len()) || count + head.len() > 6 && 2 * nodes.len() > head[0];
    (count == head[1] && count > 1 && is_striking && (head.len() < 4 || are_ends(&head[2..])))
        .then_some(head)
}

/// Whether `count` numbers are the amounts and the costs of a transport table of this size.
fn fill_a_transport_table(count: usize, rows: usize, columns: usize) -> bool {
    let cells = rows
        .checked_mul(columns)
        .and_then(|costs| costs.checked_add(rows)?.checked_add(columns));
    rows.min(columns) > 1 && cells.is_some_and(|cells| count == cells || count - 1 == cells)
}

/// How many of the first of `numbers` give the size of a transport table that the others fill, and
/// that size.
pub(super) fn size_of_transport(numbers: &[&str]) -> Option<(usize, [usize; 2])> {
    let [first, second] = [0, 1].map(|index| numbers.get(index).and_then(|cell| cell.parse().ok()));
    let readings = [
        first.zip(second).map(|size| (2, size)),
        first.map(|size| (1, (size, size))),
    ];
    let fits = |&(skipped, (rows, columns)): &(usize, _)| {
        numbers.len() > skipped && fill_a_transport_table(numbers.len() - skipped, rows, columns)
    };
    (readings.into_iter().flatten().find(fits)).map(|(skipped, size)| (skipped, size.into()))
}

/// Whether the first numbers of `text` count the rest, as those of a table do.
pub(crate) fn states_its_size(text: &str) -> bool {
    let Ok(sheet) = Sheet::of_text(text) else {
        return false;
    };
    let rows = || sheet.rows(EVERYTHING).filter(|&row| has_number(row));
    let numbers = Vec::from_iter(rows().flat_map(Row::filled).map(|cell| cell.1));
    let is_matrix = |head: Vec<usize>| matches!(head[..], [rows, columns] if rows.min(columns) > 1 && rows.checked_mul(columns) == Some(numbers.len() - 2) || rows.min(columns) > 1 && rows.saturating_mul(columns).checked_mul(3) == Some(numbers.len() - 2));
    counts_of_arcs(&mut rows()).is_some()
        || size_of_transport(&numbers).is_some()
        || rows().next().and_then(counts).is_some_and(is_matrix)
}

/// The n of a table that is n and then n² cells in lines of another length.
pub(super) fn wrapped_size(table: &Table) -> Option<usize> {
    let size: usize = table.rows().next()?.cell(0).parse().ok()?;
    let is_wrapped = match Vec::from_iter(table.rows().take(EARLY).map(Row::written))[..] {
        // Five lone numbers that start with a 2 are more likely one column.
        [1, second, ..] => second as usize != size && (second > 1 || size > 2),
        [_] => size > 2 && table.sheet.delimiter() == b' ',
        [first, ref others @ ..] => {
            first > 2 && others.iter().any(|&other| other != first) && table.rows().all(has_number)
        }
        [] => false,
    };
    let cells = || table.rows().flat_map(Row::filled).count() - 1;
    (size > 1 && is_wrapped && size.checked_mul(size) == Some(cells())).then_some(size)
}
