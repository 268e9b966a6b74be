//! An assignment as a list: a person, a job and a cost on each row.

use foldhash::HashMap;

use super::dialect::Table;
use super::edges::{self, place_ends, tell_columns};
use super::headers::{EDGES, JOBS, PEOPLE, Vocabulary};
use super::matrix::add_pair;
use super::nodes::Nodes;
use super::numbers::{Numbers, is_word};
use crate::base::{ParseError, Setting, message, plural, quoted};
use crate::parser::contents::{Contents, Kind};
use crate::problem::Role;

const SIDES: [Vocabulary; 2] = [(Role::From, PEOPLE, PEOPLE), (Role::To, JOBS, JOBS)];

pub(crate) fn read(table: &Table) -> Result<Contents, ParseError> {
    let mut list = edges::find(table);
    let mut columns = list.columns(&EDGES)?;
    if let [from @ Some(_), to @ Some(_)] = list.columns(&SIDES)? {
        (columns[0], columns[1]) = (from, to);
    }
    let unread = place_ends(&list, &mut columns, true)?;
    if let [cost] = unread[..] {
        columns[4].get_or_insert(cost);
    }
    let [Some(person), Some(job), .., Some(cost)] = columns else {
        let cause = message!(
            "a list of pairs needs one column of costs; {} cost=HEADER names it",
            Setting::COLUMNS
        );
        return Err(list.error(cause));
    };
    if let Some(bound) = columns[2].or(columns[3]).map(|bound| list.title(bound)) {
        let cause = format!("a pair is used at most once, so {bound} is left out");
        list.warn(cause);
    }
    tell_columns(&mut list, [None, None, None, None, Some(cost)]);
    let noun = |column: usize| Some(list.titles[column].clone()).filter(|title| is_word(title));
    list.notes.account.nouns = [person, job].map(|column| noun(column).unwrap_or_default());

    let mut numbers = Numbers::new(list.table, list.start, &[cost]);
    let (mut people, mut jobs, mut lines) =
        (Nodes::default(), Nodes::default(), HashMap::default());
    let (used, names) = ([person, job, cost], [Role::From, Role::To]);
    list.read(&used, &names, |row, cells| {
        let ends = [people.find(cells[person]), jobs.find(cells[job])];
        if let Some(line) = lines.insert(ends, row.line) {
            let pair = [cells[person], cells[job]]
                .map(|name| quoted(name).to_string())
                .join(" and ");
            let cause = format!("the pair of {pair} is given twice, first on line {line}");
            return Err(row.error(cause));
        }
        add_pair(&mut numbers, ends, cells[cost]).map_err(|cause| row.error_at(cost, cause))
    })?;
    let labels = [people, jobs].map(|side| side.finish(&mut list.notes));
    let (count, [rows, columns]) = (lines.len(), labels.each_ref().map(Vec::len));
    let (names, is_row) = numbers.draft.join_sides([rows, columns], labels)?;
    let ending = plural(count);
    list.notes.table = format!("list of {count} pair{ending} among {rows} × {columns}");
    Ok(list.notes.contents(numbers, names, Kind::Pairs(is_row)))
}
