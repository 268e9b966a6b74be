//! Networks as contests state them: `n m` or `n m s t`, then m lines of `from to capacity [cost]`.

use super::{List, arcs};
use crate::base::NodeId;
use crate::parser::contents::Kind;
use crate::parser::table::headers::check_named;
use crate::parser::table::layout::Extract;
use crate::parser::table::notes::Notes;
use crate::parser::table::numbers::Numbers;
use crate::parser::table::{Result, Table, on_row, sizes};
use crate::problem::{Format, Names};

pub(super) fn read(table: &Table, notes: Notes) -> Result<Extract> {
    check_named(table.question, &[])?;
    let mut rows = table.rows().filter(|row| !row.is_remark());
    let first = rows.next().ok_or("the file is empty")?;
    let Some(counts) = sizes::counts(first).filter(|counts| [2, 4].contains(&counts.len())) else {
        return Err(on_row(
            first,
            "expected \"n m\" or \"n m s t\": the numbers of nodes and arcs, a source and a sink",
        )
        .into());
    };
    let (left, width) = rows
        .clone()
        .next()
        .map_or((0, 3), |row| (row.lead().0, row.filled().count()));
    let is_node = |cell: &&str| cell.parse().is_ok_and(|node: usize| node <= counts[0]);
    let mut found = 0;
    for row in rows {
        let cells = row.texts(5);
        if !(3..=4).contains(&width) || cells.len() != width || !cells[..2].iter().all(is_node) {
            let cause = format!(
                "expected \"from to capacity\" on every line, or \"from to capacity cost\", with nodes up to {}",
                counts[0]
            );
            return Err(on_row(row, cause).into());
        }
        found += 1;
    }
    if found != counts[1] {
        return Err(on_row(
            first,
            format!("this announces {} arcs, and {found} follow", counts[1]),
        )
        .into());
    } else if let Some(end) = counts[2..].iter().find(|&&end| end > counts[0]) {
        return Err(on_row(first, format!("there is no node {end} among {}", counts[0])).into());
    }

    let mut arcs = table.clone();
    (arcs.ranges.iter_mut())
        .for_each(|range| range.first.row = range.first.row.max(first.index + 1));
    let mut list = List {
        notes,
        ..List::below(&arcs, None, 0)
    };
    let columns = [
        Some(left),
        Some(left + 1),
        None,
        Some(left + 2),
        (width == 4).then_some(left + 3),
    ];
    let mut numbers = Numbers::new(table.question);
    let mut names = arcs::read_arcs(&mut list, &columns, &[None; 2], &mut numbers)?;
    // A source or a sink that no arc touches is a node all the same.
    let question = table.question;
    let asked = question
        .sources
        .iter()
        .chain(&question.sinks)
        .filter(|name| is_node(&name.as_str()));
    let mut node = |name: String| match names.iter().position(|known| *known == name) {
        Some(index) => NodeId(index as u32),
        None => {
            names.push(name);
            numbers.draft.network.add_node(0)
        }
    };
    for name in asked {
        node(name.clone());
    }
    let ends = [2, 3].map(|index| counts.get(index).map(|end| node(end.to_string())));
    let kind = if width == 4 {
        Kind::CostsBetween(ends)
    } else {
        Kind::Capacities(ends)
    };
    Extract::new(
        numbers,
        Names::Listed(names),
        kind,
        Format::Contest,
        list.notes,
    )
}
