//! Transport tables: a cost matrix with supplies in one margin and demands in the other.

use super::dialect::Table;
use super::headers::{AMOUNTS, has_word};
use super::layout::{COLUMNS, Layout, ROWS};
use super::numbers::Numbers;
use crate::base::{NodeId, ParseError};
use crate::parser::contents::{Contents, Kind};
use crate::problem::Question;

pub(in crate::parser) fn read(table: &Table, question: &Question) -> Result<Contents, ParseError> {
    let mut layout = Layout::of(table, question.reading.labels);
    // The format settles any doubt about the margins.
    let doubt = layout.doubt.clone();
    layout.has_amounts()?;
    layout.doubt = doubt;
    let [rows @ (2..), (2..)] = layout.size() else {
        let cause =
            "a transport table needs costs, a last column of supplies and a last row of demands";
        return Err(ParseError::without_line(cause));
    };
    let is_headed =
        |side: usize| has_word(layout.margin_label(side, 0).unwrap_or(""), AMOUNTS[side]);
    let is_transposed = is_headed(ROWS) && is_headed(COLUMNS);

    let mut numbers = layout.reader(table, question.decimals);
    let (below, bottom) = (layout.line(ROWS, rows - 1), layout.rows.remove(rows - 1));
    layout.columns.end -= 1;
    layout
        .labels
        .iter_mut()
        .for_each(|labels| drop(labels.pop()));
    let last = layout.columns.end;
    let right = layout.rows.iter().map(|&row| (row, last, row.cell(last)));
    let below = (layout.columns.clone().zip(below)).map(|(column, cell)| (bottom, column, cell));
    let mut margins: [Vec<_>; 2] = [right.collect(), below.collect()];
    if !bottom.cell(last).is_empty() {
        layout.notes.left_out.push("the last corner".into());
    }

    let mut size = layout.size();
    layout.read_costs("transport table", question, &mut numbers)?;
    if is_transposed {
        let network = &mut numbers.draft.network;
        std::mem::swap(&mut network.tails, &mut network.heads);
        layout.notes.clauses.push("supplies in the last row".into());
        layout.notes.account.nouns.reverse();
        layout.labels.reverse();
        margins.reverse();
        size.reverse();
    }
    let (names, is_row) = numbers.draft.join_sides(size, layout.labels)?;
    for (node, &(row, column, cell)) in margins.iter().flatten().enumerate() {
        set_amount(&mut numbers, NodeId(node as u32), is_row[node], cell)
            .map_err(|cause| row.error_at(column, cause))?;
    }
    Ok(numbers.finish(layout.notes, names, Kind::Transport(is_row)))
}

fn set_amount(
    numbers: &mut Numbers,
    node: NodeId,
    is_supply: bool,
    cell: &str,
) -> Result<(), String> {
    let what = if is_supply { "supply" } else { "demand" };
    match numbers.number(what, cell)? {
        amount if amount.is_negative() => Err(format!(
            "the {what} {amount} is negative; in a margin, write it without a sign"
        )),
        amount if is_supply => numbers.draft.set_supply(node, amount),
        amount => numbers.draft.set_supply(node, -amount),
    }
}
