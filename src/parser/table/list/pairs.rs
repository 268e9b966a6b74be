//! An assignment as a list: a person, a job and a cost on each row.

use foldhash::HashMap;

use super::List;
use super::arcs::{self, CAPACITY, COST, LOWER, doubt_totals, place_ends, tell_columns};
use super::rows::Fields;
use crate::base::{message, plural, quoted};
use crate::parser::contents::Kind;
use crate::parser::sheet::is_word;
use crate::parser::table::headers::{ARCS, Vocabulary, check_named};
use crate::parser::table::layout::Extract;
use crate::parser::table::nodes::Nodes;
use crate::parser::table::notes::Notes;
use crate::parser::table::numbers::Numbers;
use crate::parser::table::words::{JOBS, PEOPLE};
use crate::parser::table::{Result, Stop, Table, on_row};
use crate::problem::{Format, Role};

const SIDES: [Vocabulary; 2] = [
    Vocabulary::new(Role::From, PEOPLE, PEOPLE),
    Vocabulary::new(Role::To, JOBS, JOBS),
];

/// The columns of the roles in [`ARCS`], of which a pair has its ends and its cost.
fn columns(list: &List) -> Result<Vec<Option<u32>>> {
    check_named(list.table.question, &list.titles)?;
    let mut columns = list.columns(&ARCS)?;
    if let [from @ Some(_), to @ Some(_)] = list.columns(&SIDES)?[..] {
        (columns[0], columns[1]) = (from, to);
    }
    place_ends(list, &mut columns, true)?;
    let unread = list.unread(&columns, &[&ARCS[..], &SIDES].concat());
    list.doubt_amounts(&unread)?;
    match (columns[COST], &unread[..]) {
        (None, &[cost]) => columns[COST] = Some(cost),
        (None, _) => {
            let cause = list.fault("a list of pairs needs one column of costs");
            return Err(Stop::of_layout(
                unread.iter().fold(cause, |cause, &column| {
                    list.offer(cause, Role::Cost, column)
                }),
            ));
        }
        (Some(cost), _) if list.is_named(Role::Cost, cost) => {}
        _ => list.doubt_unread(&unread, &[Role::Cost])?,
    }
    if let Some(bound) = columns[LOWER].or(columns[CAPACITY]) {
        let cause = list.fault(format!(
            "a pair has no bounds, so column {} would be left out",
            list.title(bound)
        ));
        let cause = cause.with_remedy(
            "To read the rows as arcs with bounds",
            vec![Format::Edges.setting()],
        );
        list.table
            .reading()
            .doubt(list.offer(cause, Role::Ignore, bound))?;
        columns[LOWER..COST].fill(None);
    }
    list.doubt_column_of_units(&columns)?;
    Ok(columns)
}

pub(super) fn read(table: &Table, notes: Notes) -> Result<Extract> {
    let mut list = List {
        notes,
        ..arcs::find(table)
    };
    let columns = columns(&list)?;
    tell_columns(&mut list, &columns, COST..COST + 1)?;
    let used = Vec::from_iter(columns.into_iter().flatten());
    let noun =
        |column: u32| Some(list.titles[column as usize].clone()).filter(|title| is_word(title));
    list.notes.account.nouns = [0, 1].map(|side| noun(used[side]).unwrap_or_default());

    let (mut numbers, mark) = (
        Numbers::new(table.question),
        list.decimal_mark(vec![used[2]]),
    );
    let (mut people, mut jobs, mut lines) = (
        Nodes::new(table.reading()),
        Nodes::new(table.reading()),
        HashMap::default(),
    );
    let fields = Fields {
        columns: &used,
        names: &[Role::From, Role::To],
        further: &[],
    };
    list.read(fields, &mut |row, cells| {
        let ends = [people.of_cell(cells[0]), jobs.of_cell(cells[1])];
        if let Some(line) = lines.insert(ends, row.index + 1) {
            let cause = message!(
                "the pair of {} and {} is given twice, first on line {line}",
                quoted(cells[0]),
                quoted(cells[1])
            );
            return Err(on_row(row, cause).into());
        }
        (numbers.add_pair(ends, cells[2], &mark))
            .map_err(|cause| table.fault(row.address(used[2]), cause))
    })?;
    let labels = [people.finish()?, jobs.finish()?];
    labels
        .iter()
        .try_for_each(|names| doubt_totals(&list, names))?;
    let (count, [rows, columns]) = (lines.len(), labels.each_ref().map(Vec::len));
    let (names, is_row) = numbers.draft.join_sides([rows, columns], labels)?;
    list.notes.table = format!(
        "list of {count} pair{} among {rows} × {columns}",
        plural(count)
    );
    Extract::new(
        numbers,
        names,
        Kind::Pairs(is_row),
        Format::Pairs,
        list.notes,
    )
}
