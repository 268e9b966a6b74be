//! Matrices of costs. A table that stands alone is peeled from the outside in: titles and notes
//! (`frame`), `labels`, then totals and amounts (`margins`). What is left must survive the `doubts`.

mod block;
mod doubts;
mod frame;
mod labels;
mod margins;
mod tableau;

pub(super) use block::Matrix;
pub(super) use doubts::doubt_gains;
pub(super) use labels::counts_up;
pub(super) use tableau::Tableau;

use super::notes::Notes;
use super::vector::Vector;
use super::{Result, Stop, Table, sizes};
use crate::base::Diagnostic;
use crate::problem::Format;
use frame::Frame;

/// The layout of a table that is a matrix, perhaps with margins. `format` is the one that is stated.
pub(super) fn layout<'a>(
    table: Table<'a>,
    format: Option<Format>,
    mut amounts: Vec<Vector<'a>>,
    mut notes: Notes,
) -> Result<Tableau<'a>> {
    let (question, is_network) = (table.question, format == Some(Format::Adjacency));
    // Amounts from elsewhere make it a transport table, and leave its margins as costs.
    let format = format.map(|format| {
        if format == Format::Transport && !amounts.is_empty() {
            Format::Matrix
        } else {
            format
        }
    });
    let may_be_wrapped = question.reading.labels.is_none() && format != Some(Format::Transport);
    if let Some(size) = may_be_wrapped
        .then(|| sizes::wrapped_size(&table))
        .flatten()
    {
        notes.clauses.push("wrapped after its size".into());
        let matrix = Matrix::of_rows(table.sheet, table.rows().collect()).wrapped(1, [size; 2]);
        return Ok(Tableau::new(
            question,
            [vec![matrix], Vec::new()],
            amounts,
            is_network,
            notes,
        ));
    }
    let mut frame = Frame::of(table, format, notes)?;
    let margins = frame.take_margins()?;
    if format == Some(Format::Matrix) && !margins.is_empty() {
        let cause =
            Diagnostic::from("a table with supplies and demands in its margins is no cost matrix");
        let cause = frame.table.sheet.fault(margins[1].range().first, cause);
        return Err(Stop::from(cause.with_remedy(
            "To ship those amounts",
            vec![Format::Transport.setting()],
        )));
    }
    frame.has_margins = margins.iter().any(|margin| margin.side.is_some());
    amounts.extend(margins);
    frame.doubt(!amounts.is_empty())?;
    let Frame { matrix, notes, .. } = frame;
    Ok(Tableau::new(
        question,
        [vec![matrix], Vec::new()],
        amounts,
        is_network,
        notes,
    ))
}

/// The costs that fill a file of their own.
pub(super) fn of_file(table: Table<'_>) -> Result<Matrix<'_>> {
    let name = table.sheet.name;
    let costs = layout(table, Some(Format::Matrix), Vec::new(), Notes::default());
    let mut costs = costs.map_err(|stop| stop.cause.in_file(name))?.costs;
    Ok(costs.swap_remove(0))
}
