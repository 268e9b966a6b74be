//! Cost matrices: `inf` or an empty cell forbids a pair.

use std::io::Read;

use super::dialect::Table;
use super::layout::Layout;
use super::numbers::Numbers;
use crate::base::{Decimal, NodeId, ParseError, ParseWarning};
use crate::network::{Column, Network};
use crate::parser::Text;
use crate::parser::contents::{Contents, Kind};
use crate::parser::draft::{Draft, is_infinite};
use crate::problem::{Names, Question};

pub(in crate::parser) fn read(
    text: Text<impl Read>,
    question: &Question,
) -> Result<Contents, ParseError> {
    let table = Table::read(text, |_| false)?;
    let Layout {
        lines,
        columns,
        label_column,
        column_labels,
        rows,
        mut warnings,
    } = Layout::of(&table)?;
    let nodes = rows + columns.len();
    Network::check_size(nodes, 0).map_err(ParseError::without_line)?;
    let mut draft = Draft::new(question.decimals);
    draft.network.supplies = Column::Zeros(nodes);
    let numbers = Numbers::new(&table, None);
    // The worst cost there could be: to someone who maximizes, that is also -inf.
    let forbids = |cell: &str| {
        let word = cell
            .strip_prefix('-')
            .filter(|_| question.maximize)
            .unwrap_or(cell);
        cell.is_empty() || is_infinite(word)
    };

    let (mut row_labels, mut reader, mut tail) = (Vec::new(), table.rows(), 0);
    while let Some(row) = reader.next()? {
        if !lines.contains(&row.line) {
            continue;
        }
        if row.len() < columns.end {
            let cause = format!(
                "this row ends at cell {}, and another at cell {}; write inf for a forbidden pair",
                row.len(),
                columns.end
            );
            return Err(row.error(cause));
        }
        if let Some(line) = row
            .empty_cells_before
            .filter(|_| tail > 0 && label_column.is_none())
        {
            let cause = "an empty row is left out; to forbid a whole row, fill it with inf";
            warnings.push(ParseWarning::new(line, cause));
        }
        row_labels.extend(label_column.map(|column| row.cell(column).to_owned()));
        for (head, column) in (rows as u32..)
            .zip(columns.clone())
            .filter(|&(_, column)| !forbids(row.cell(column)))
        {
            (numbers.plain(row.cell(column)))
                .and_then(|text| draft.number("cost", &text).map_err(with_advice))
                .and_then(|cost| {
                    draft.add_arc([NodeId(tail), NodeId(head)], Decimal::default(), None, cost)
                })
                .map_err(|cause| row.error_at(column, cause))?;
        }
        tail += 1;
    }
    let kind = Kind::Pairs((0..nodes).map(|node| node < rows).collect());
    Ok(Contents {
        description: String::new(),
        nouns: [None, None],
        draft,
        names: Names::Table {
            rows,
            row_labels,
            column_labels,
        },
        kind,
        warnings,
    })
}

fn with_advice(cause: String) -> String {
    if cause.contains(';') {
        cause
    } else {
        cause + "; to forbid a pair, write inf or leave its cell empty"
    }
}
