//! Transport tables: a cost matrix with supplies in one margin and demands in the other.

use super::headers::{AMOUNTS, has_word};
use super::margins::heads_amounts;
use super::{COLUMNS, Layout, Numbers, ROWS, Table, matrix};
use crate::base::{Diagnostic, NodeId, ParseError};
use crate::parser::contents::{Contents, Kind};

pub(crate) fn read(table: &Table) -> Result<Contents, ParseError> {
    let mut layout = Layout::of(table);
    layout.drop_spacers();
    // The format settles any doubt about the margins.
    let doubt = layout.doubt.clone();
    let has_amounts = layout.has_amounts();
    layout.doubt = doubt;
    let names_amounts = |side| layout.labels(side).any(heads_amounts);
    if !has_amounts && names_amounts(ROWS) && names_amounts(COLUMNS) {
        let cause = "amounts stand before the costs; a transport table has them last";
        return Err(layout.rows[0].error(cause));
    }
    let [rows @ (2..), columns @ (2..)] = layout.size() else {
        let cause =
            "a transport table needs costs, a last column of supplies and a last row of demands";
        return Err(ParseError::without_line(cause));
    };
    let is_headed = |side: usize| has_word(layout.last_label(side).unwrap_or(""), AMOUNTS[side]);
    let is_transposed = is_headed(ROWS) && is_headed(COLUMNS);

    let below = layout.cells(ROWS, rows - 1);
    let bottom = layout.rows[layout.lines[ROWS].remove(rows - 1).0];
    let (last, _) = layout.lines[COLUMNS].remove(columns - 1);
    let right = layout.lines[ROWS].iter().map(|it| layout.rows[it.0]);
    let right = right.map(|row| (row, last, row.cell(last)));
    let below = (layout.lines[COLUMNS].iter().zip(below)).map(|(it, cell)| (bottom, it.0, cell));
    let mut margins: [Vec<_>; 2] = [right.collect(), below.collect()];
    if !bottom.cell(last).is_empty() {
        layout.notes.left_out.push("the last corner".into());
    }

    let mut size = layout.size();
    let mut labels = [ROWS, COLUMNS].map(|side| layout.labels(side).map(String::from).collect());
    let mut numbers = matrix::costs(&mut layout, table, "transport table")?;
    if is_transposed {
        let network = &mut numbers.draft.network;
        std::mem::swap(&mut network.tails, &mut network.heads);
        layout.notes.clauses.push("supplies in the last row".into());
        layout.notes.account.nouns.reverse();
        labels.reverse();
        margins.reverse();
        size.reverse();
    }
    let (names, is_row) = numbers.draft.join_sides(size, labels)?;
    for (node, &(row, column, cell)) in margins.iter().flatten().enumerate() {
        set_amount(&mut numbers, NodeId(node as u32), is_row[node], cell)
            .map_err(|cause| row.error_at(column, cause))?;
    }
    Ok(layout
        .notes
        .contents(numbers, names, Kind::Transport(is_row)))
}

fn set_amount(
    numbers: &mut Numbers,
    node: NodeId,
    is_supply: bool,
    cell: &str,
) -> Result<(), Diagnostic> {
    let what = if is_supply { "supply" } else { "demand" };
    match numbers.number(what, cell)? {
        amount if amount.is_negative() => Err(format!(
            "the {what} {amount} is negative; in a margin, write it without a sign"
        )
        .into()),
        amount if is_supply => numbers.draft.set_supply(node, amount),
        amount => numbers.draft.set_supply(node, -amount),
    }
}
