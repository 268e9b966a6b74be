//! An assignment as a list: a person, a job and a cost on each row.

use foldhash::HashMap;

use super::dialect::Table;
use super::edges::{self, place_ends, tell_columns};
use super::headers::{EDGES, JOBS, PEOPLE, Vocabulary};
use super::matrix::forbids;
use super::nodes::Nodes;
use super::numbers::is_word;
use crate::base::{ParseError, plural, quoted};
use crate::parser::contents::{Contents, Kind};
use crate::problem::{Question, Role};

const SIDES: [Vocabulary; 2] = [(Role::From, PEOPLE, PEOPLE), (Role::To, JOBS, JOBS)];

pub(in crate::parser) fn read(table: &Table, question: &Question) -> Result<Contents, ParseError> {
    let (list, mut notes) = (edges::find(table, &question.reading), table.notes.clone());
    let mut columns = list.columns(&EDGES, &question.reading, &mut notes)?;
    if let [from @ Some(_), to @ Some(_)] = list.columns(&SIDES, &question.reading, &mut notes)? {
        (columns[0], columns[1]) = (from, to);
    }
    let unread = place_ends(&list, &mut columns, true, question)?;
    if let [cost] = unread[..] {
        columns[4].get_or_insert(cost);
    }
    let [Some(person), Some(job), .., Some(cost)] = columns else {
        let cause =
            "a list of pairs needs one column of costs; `Reading::columns` cost=HEADER names it";
        return Err(list.error(cause));
    };
    if let Some(bound) = columns[2].or(columns[3]).map(|bound| list.title(bound)) {
        let cause = format!("a pair is used at most once, so {bound} is left out");
        notes.warn(list.header.map(|row| row.line), cause);
    }
    tell_columns(
        &list,
        &[None, None, None, None, Some(cost)],
        question,
        &mut notes,
    );
    let noun = |column: usize| Some(list.titles[column].clone()).filter(|title| is_word(title));
    notes.account.nouns = [person, job].map(|column| noun(column).unwrap_or_default());

    let mut numbers = list.numbers(&[cost], question.decimals);
    let (mut people, mut jobs, mut lines) =
        (Nodes::default(), Nodes::default(), HashMap::default());
    let (used, names) = ([person, job, cost], [Role::From, Role::To]);
    list.read(&used, &names, &mut notes, |row, cells| {
        let ends = [people.find(cells[person]), jobs.find(cells[job])];
        if let Some(line) = lines.insert(ends, row.line) {
            let pair = [cells[person], cells[job]].map(quoted).join(" and ");
            let cause = format!("the pair of {pair} is given twice, first on line {line}");
            return Err(row.error(cause));
        } else if forbids(cells[cost], question) {
            return Ok(());
        }
        let number = numbers.number("cost", cells[cost]);
        let added = number.and_then(|number| numbers.draft.add_pair(ends, number));
        added.map_err(|cause| row.error_at(cost, cause))
    })?;
    let labels = [people, jobs].map(|side| side.finish(&mut notes));
    let (count, [rows, columns]) = (lines.len(), labels.each_ref().map(Vec::len));
    let (names, is_row) = numbers.draft.join_sides([rows, columns], labels)?;
    let ending = plural(count);
    notes.table = format!("list of {count} pair{ending} among {rows} × {columns}");
    Ok(numbers.finish(notes, names, Kind::Pairs(is_row)))
}
