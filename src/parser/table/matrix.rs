//! Cost matrices and transport tables: `inf`, `NA` or an empty cell forbids a pair.

use super::dialect::{EARLY, Table};
use super::layout::{Layout, cells_in};
use super::margins::{COLUMNS, Margins, ROWS};
use super::numbers::Numbers;
use super::rows::Row;
use super::shape::{label_doubt, margin_doubt};
use crate::base::{NodeId, ParseError, quoted};
use crate::network::{Column, Network};
use crate::parser::contents::{Contents, Kind};
use crate::parser::draft::{Draft, is_infinite};
use crate::problem::{Format, Labels, Names, Question};

pub(in crate::parser) fn read(
    table: &Table,
    format: Format,
    question: &Question,
) -> Result<Contents, ParseError> {
    let (given, is_transport) = (question.reading.labels, format == Format::Transport);
    if let Some(size) = wrapped_size(table).filter(|_| given.is_none() && !is_transport) {
        return Numbers::settle(table, question.decimals, |numbers| {
            read_wrapped(table, size, question, numbers)
        });
    }
    let mut layout = Layout::of(table, given);
    layout.drop_outer_totals();
    if let Some([row, column]) = layout.inner_margins().map(|labels| labels.map(quoted)) {
        return Err(layout.first.error(format!(
            "the row {row} and the column {column} seem to hold amounts; a transport table has them last, so move them there"
        )));
    }
    label_doubt(&layout).inspect(|cause| layout.notes.warn(layout.first.line, cause));
    if is_transport && layout.size().iter().any(|&size| size < 2) {
        return Err(ParseError::without_line(
            "a transport table needs costs, a last column of supplies and a last row of demands",
        ));
    } else if !is_transport {
        match layout.margins() {
            Margins::Amounts => return Err(layout.rows[layout.rows.len() - 1].error("a table with supplies and demands in its margins is no cost matrix; give `Format::Transport`")),
            Margins::Doubtful => layout.notes.warn(None, margin_doubt(&layout)),
            Margins::Costs => {}
        }
        layout.drop_totals();
    }
    Numbers::settle(table, question.decimals, |numbers| {
        read_cells(&layout, is_transport, question, numbers)
    })
}

fn read_cells(
    layout: &Layout,
    is_transport: bool,
    question: &Question,
    numbers: &mut Numbers,
) -> Result<Contents, ParseError> {
    let (mut notes, mut labels, start) = (
        layout.notes.clone(),
        layout.labels.clone(),
        layout.columns.start,
    );
    let mut size = layout.size().map(|size| size - usize::from(is_transport));
    let mut cells = Vec::new();
    for (tail, &row) in layout.rows[..size[ROWS]].iter().enumerate() {
        row.split_into(&mut cells);
        for head in 0..size[COLUMNS] {
            let Some(cell) = cells.get(start + head) else {
                let (short, long) = (row.len(), layout.columns.end);
                return Err(row.error(format!("this row ends at cell {short}, and another at cell {long}; write inf for a forbidden pair")));
            };
            add_cell(numbers, [tail, head], cell, question)
                .map_err(|cause| row.error_at(start + head, cause))?;
        }
        if let Some(line) = row
            .empty_cells_before
            .filter(|_| tail > 0 && labels[ROWS].is_empty())
        {
            notes.warn(
                line,
                "an empty row is left out; to forbid a whole row, fill it with inf",
            );
        }
    }
    notes.clauses.insert(
        0,
        String::from(match layout.sides {
            Labels::Both => "labels on both sides",
            Labels::Rows => "labels on the rows",
            Labels::Columns => "labels on the columns",
            Labels::None => "no labels",
        }),
    );
    let table = format!(
        "{} × {} {}",
        size[ROWS],
        size[COLUMNS],
        if is_transport {
            "transport table"
        } else {
            "cost matrix"
        }
    );
    if !is_transport {
        let mut draft = numbers.finish(&mut notes);
        let (names, is_row) = join_sides(&mut draft, size, labels)?;
        return Ok(notes.finish(table, draft, names, Kind::Pairs(is_row)));
    }

    let (last, bottom) = (start + size[COLUMNS], layout.rows[size[ROWS]]);
    let right = layout.rows[..size[ROWS]]
        .iter()
        .map(|&row| (row, last, row.cell(last)));
    let below = (start..)
        .zip(cells_in(bottom, start..last))
        .map(|(column, cell)| (bottom, column, cell));
    let mut margins: [Vec<(Row, usize, &str)>; 2] = [right.collect(), below.collect()];
    notes
        .left_out
        .extend((!bottom.cell(last).is_empty()).then(|| "the last corner".into()));
    labels.iter_mut().for_each(|labels| drop(labels.pop()));
    if layout.is_transposed() {
        notes.clauses.push("supplies in the last row".into());
        let network = &mut numbers.draft.network;
        std::mem::swap(&mut network.tails, &mut network.heads);
        size.reverse();
        labels.reverse();
        margins.reverse();
        notes.nouns.reverse();
    }
    let (names, is_row) = join_sides(&mut numbers.draft, size, labels)?;
    for (node, &(row, column, cell)) in margins.iter().flatten().enumerate() {
        let what = if is_row[node] { "supply" } else { "demand" };
        let set = numbers
            .number(what, cell)
            .and_then(|amount| match amount.is_negative() {
                true => Err(format!(
                    "the {what} {amount} is negative; in a margin, write it without a sign"
                )),
                false => numbers.draft.set_supply(
                    NodeId(node as u32),
                    if is_row[node] { amount } else { -amount },
                ),
            });
        set.map_err(|cause| row.error_at(column, cause))?;
    }
    let draft = numbers.finish(&mut notes);
    Ok(notes.finish(table, draft, names, Kind::Transport(is_row)))
}

/// The n of a table that is n and then n² cells in lines of another length.
fn wrapped_size(table: &Table) -> Option<usize> {
    let size: usize = table
        .rows()
        .next()?
        .cell(0)
        .parse()
        .ok()
        .filter(|&size| size > 1)?;
    let lengths: Vec<usize> = table.rows().take(EARLY).map(Row::len).collect();
    let is_wrapped = match lengths[..] {
        // Five lone numbers that start with a 2 are more likely one column.
        [1, second, ..] => second != size && (second > 1 || size > 2),
        [_] => size > 2 && table.delimiter == b' ',
        _ => lengths[0] > 2 && lengths.iter().any(|&length| length != lengths[0]),
    };
    let cells = || table.rows().flat_map(Row::filled).count() - 1;
    (is_wrapped && size.checked_mul(size) == Some(cells())).then_some(size)
}

fn read_wrapped(
    table: &Table,
    size: usize,
    question: &Question,
    numbers: &mut Numbers,
) -> Result<Contents, ParseError> {
    let cells = table
        .rows()
        .flat_map(|row| row.filled().map(move |cell| (row, cell)));
    for (index, (row, (column, cell))) in cells.skip(1).enumerate() {
        add_cell(numbers, [index / size, index % size], cell, question)
            .map_err(|cause| row.error_at(column, cause))?;
    }
    let mut notes = table.notes.clone();
    let mut draft = numbers.finish(&mut notes);
    let (names, is_row) = join_sides(&mut draft, [size; 2], Default::default())?;
    Ok(notes.finish(
        format!("{size} × {size} cost matrix, wrapped after its size"),
        draft,
        names,
        Kind::Pairs(is_row),
    ))
}

#[inline]
fn add_cell(
    numbers: &mut Numbers,
    ends: [usize; 2],
    cell: &str,
    question: &Question,
) -> Result<(), String> {
    if forbids(cell, question) {
        return Ok(());
    }
    let cost = numbers
        .number("cost", cell)
        .map_err(|cause| match cause.contains(';') {
            true => cause,
            false => cause + "; to forbid a pair, write inf or leave its cell empty",
        })?;
    numbers
        .draft
        .add_pair(ends.map(|end| NodeId(end as u32)), cost)
}

/// The worst cost there could be: to someone who maximizes, that is also -inf.
#[inline]
pub(super) fn forbids(cell: &str, question: &Question) -> bool {
    let word = || {
        cell.strip_prefix('-')
            .filter(|_| question.maximize)
            .unwrap_or(cell)
    };
    !cell.ends_with(|last: char| last.is_ascii_digit())
        && (["", "NA", "N/A", "n/a", "<NA>"].contains(&cell) || is_infinite(word()))
}

/// Numbers the columns on from the rows, in a draft of pairs, and tells which nodes are rows.
pub(super) fn join_sides(
    draft: &mut Draft,
    [rows, columns]: [usize; 2],
    [row_labels, column_labels]: [Vec<String>; 2],
) -> Result<(Names, Vec<bool>), ParseError> {
    Network::check_size(rows + columns, 0).map_err(ParseError::without_line)?;
    draft.network.supplies = Column::Zeros(rows + columns);
    draft
        .network
        .heads
        .iter_mut()
        .for_each(|head| head.0 += rows as u32);
    let is_row = (0..rows + columns).map(|node| node < rows).collect();
    Ok((
        Names::Table {
            rows,
            row_labels,
            column_labels,
        },
        is_row,
    ))
}
