//! Cost matrices: `inf`, `NA` or an empty cell forbids a pair.

use itertools::Itertools;

use super::{COLUMNS, EARLY, Layout, Numbers, ROWS, Result, Row, Table, has_number};
use crate::base::{Diagnostic, NodeId, message};
use crate::parser::{contents::Contents, contents::Kind, draft::is_infinite};

pub(crate) fn read(table: &Table) -> Result<Contents> {
    if let Some(size) = wrapped_size(table).filter(|_| table.question.reading.labels.is_none()) {
        let mut numbers = Numbers::new(table, 0, &(0..size).collect_vec());
        let cells = (table.rows()).flat_map(|row| row.filled().map(move |cell| (row, cell)));
        for (index, (row, (column, cell))) in cells.skip(1).enumerate() {
            let ends = [index / size, index % size].map(|end| NodeId(end as u32));
            add_pair(&mut numbers, ends, cell).map_err(|cause| row.error_at(column, cause))?;
        }
        let mut notes = table.notes.clone();
        notes.table = format!("{size} × {size} cost matrix, wrapped after its size");
        let (names, is_row) = numbers.draft.join_sides([size; 2], Default::default())?;
        return Ok(notes.contents(numbers, names, Kind::Pairs(is_row)));
    }
    let mut layout = Layout::of(table);
    if layout.has_amounts() {
        let cause = message!(
            "a table with supplies and demands in its margins is no cost matrix; give {}",
            crate::problem::Format::Transport.setting()
        );
        return Err(layout.rows[layout.rows.len() - 1].error(cause));
    }
    layout.drop_totals();
    // Saved answers count a spacer as a column, where that changes nothing.
    let headed = layout.labels(COLUMNS).filter(|it| !it.is_empty()).count();
    if layout.size()[ROWS] > headed || table.question.quotas.is_some() {
        layout.drop_spacers();
    }
    let mut numbers = costs(&mut layout, table, "cost matrix")?;
    let labels = [ROWS, COLUMNS].map(|side| layout.labels(side).map(String::from).collect());
    let (names, is_row) = numbers.draft.join_sides(layout.size(), labels)?;
    Ok(layout.notes.contents(numbers, names, Kind::Pairs(is_row)))
}

/// Reads the costs, and notes how a table of this `kind` was read.
pub(super) fn costs<'a>(layout: &mut Layout, table: &'a Table, kind: &str) -> Result<Numbers<'a>> {
    let is_bare = [ROWS, COLUMNS].map(|side| layout.labels(side).all(str::is_empty));
    let ([height, width], [rows, columns]) = (layout.size(), &layout.lines);
    let labels = match is_bare {
        [false, false] => "labels on both sides",
        [true, false] => "labels on the columns",
        [false, true] => "labels on the rows",
        [true, true] => "no labels",
    };
    layout.notes.table = format!("{height} × {width} {kind}, {labels}");
    (layout.doubt.iter()).for_each(|doubt| layout.notes.warn(layout.rows[0].line, doubt.clone()));
    let rows = Vec::from_iter(rows.iter().map(|it| layout.rows[it.0]));
    if let Some(row) = rows.iter().skip(1).find(|it| it.gap > 1 && is_bare[ROWS]) {
        let cause = "an empty row is left out; to forbid a whole row, fill it with inf";
        layout.notes.warn(row.line - 1, cause);
    }
    let start = rows.first().map_or(0, |row| row.line);
    let mut numbers = Numbers::new(table, start, &columns.iter().map(|it| it.0).collect_vec());
    for (tail, row) in (0..).map(NodeId).zip(rows) {
        let mut cells = row.cells().enumerate();
        for (head, &(column, _)) in (0..).map(NodeId).zip(columns) {
            let Some((_, cell)) = cells.find(|it| it.0 == column) else {
                let (short, long) = (row.len(), columns[width - 1].0 + 1);
                return Err(row.error(format!("this row ends at cell {short}, and another at cell {long}; write inf for a forbidden pair")));
            };
            add_pair(&mut numbers, [tail, head], cell).map_err(|it| row.error_at(column, it))?;
        }
    }
    Ok(numbers)
}

/// Adds a pair at the cost in `cell`, unless that forbids it, as -inf does for one who maximizes.
#[inline(always)]
pub(super) fn add_pair(
    numbers: &mut Numbers,
    ends: [NodeId; 2],
    cell: &str,
) -> Result<(), Diagnostic> {
    let gain = (cell.strip_prefix('-')).filter(|_| numbers.table.question.maximize);
    let forbids = |it| matches!(it, "" | "NA" | "N/A" | "n/a" | "<NA>") || is_infinite(it);
    if !cell.ends_with(char::is_numeric) && (forbids(cell) || gain.is_some_and(is_infinite)) {
        return Ok(());
    }
    let advice = "; to forbid a pair, write inf or leave its cell empty";
    let advised = |it: Diagnostic| {
        if it.names_a_setting()
            || super::is_cost(cell)
                && !crate::parser::draft::is_infinite(cell.trim_start_matches('-'))
        {
            it
        } else {
            it.followed_by(advice)
        }
    };
    (numbers.number("cost", cell).map_err(advised)).and_then(|it| numbers.draft.add_pair(ends, it))
}

/// The n of a table that is n and then n² cells in lines of another length.
fn wrapped_size(table: &Table) -> Option<usize> {
    let size: usize = table.rows().next()?.cell(0).parse().ok()?;
    let is_wrapped = match table.rows().take(EARLY).map(Row::len).collect_vec()[..] {
        // Five lone numbers that start with a 2 are more likely one column.
        [1, second, ..] => second != size && (second > 1 || size > 2),
        [_] => size > 2 && table.delimiter == b' ',
        ref all => all[0] > 2 && !all.iter().all_equal() && table.rows().all(has_number),
    };
    let cells = || table.rows().flat_map(Row::filled).count() - 1;
    (size > 1 && is_wrapped && size.checked_mul(size) == Some(cells())).then_some(size)
}
