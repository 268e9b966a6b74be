//! Lists of arcs between named nodes.

use super::dialect::Table;
use super::headers::{EDGES, JOBS, PEOPLE, candidates, check_named, has_word, is_noun};
use super::list::List;
use super::nodes::{BATCH, Nodes};
use super::notes::Notes;
use crate::base::{Decimal, NodeId, ParseError, plural, printable};
use crate::network::Column;
use crate::parser::contents::{Contents, Kind};
use crate::problem::{Names, Question, Reading, Role};

/// The columns of the roles in [`EDGES`].
pub(super) type Columns = [Option<usize>; 5];

pub(in crate::parser) fn read(table: &Table, question: &Question) -> Result<Contents, ParseError> {
    let (list, mut notes) = (find(table, &question.reading), table.notes.clone());
    let mut columns = list.columns(&EDGES, &question.reading, &mut notes)?;
    let is_triple = list.spare(&[]).len() == 3;
    let unread = place_ends(&list, &mut columns, is_triple, question)?;
    match (&unread[..], columns[2..] == [None; 3]) {
        // Between a source and a sink, a lone number is as likely a capacity.
        (&[cost], true) if question.source.is_none() => columns[4] = Some(cost),
        (&[first, ..], true) => {
            let (column, title) = (list.title(first), printable(&list.titles[first]));
            return Err(list.error(format!(
                "column {column} could hold capacities or costs; give `Reading::columns` capacity={title} or `Reading::columns` cost={title}"
            )));
        }
        ([], true) => return Err(list.error("the header needs a capacity or a cost column")),
        // A misspelt header would otherwise make every arc unlimited or free without a word.
        (&[first, ..], _) if columns[3..].contains(&None) => {
            let (role, title) = (EDGES[columns[3].map_or(3, |_| 4)].0, list.title(first));
            let cause =
                format!("no column is headed {role}, and the numbers under {title} are not read");
            notes.warn(list.header.map(|row| row.line), cause);
        }
        _ => {}
    }
    tell_columns(&list, &columns, question, &mut notes);
    read_arcs(&list, columns, question.decimals, notes)
}

pub(super) fn find<'a>(table: &'a Table, reading: &Reading) -> List<'a> {
    List::find(table, |titles| {
        let [from, to, numbers @ ..] = candidates(titles, &EDGES, reading).map(|it| !it.is_empty());
        // pandas heads the costs of a stacked matrix 0.
        from && to && numbers.contains(&true)
            || matches!(titles, [row, column, "0"] if is_noun(row, PEOPLE) && is_noun(column, JOBS))
    })
}

/// Where no header names them, the ends may be the first spare columns. Returns the other columns
/// of numbers.
pub(super) fn place_ends(
    list: &List,
    columns: &mut Columns,
    may_guess: bool,
    question: &Question,
) -> Result<Vec<usize>, ParseError> {
    check_named(question, &list.titles)?;
    let mut spare = list.spare(columns).into_iter();
    for end in &mut columns[..2] {
        *end = end.or_else(|| spare.next().filter(|_| may_guess));
    }
    if columns[..2].contains(&None) {
        let [from, to] = [0, 1].map(|it| printable(list.titles.get(it).map_or("...", |it| it)));
        return Err(list.error(format!(
            "an edge list needs a header that names its columns, such as from,to,capacity,cost; `Reading::columns` from={from},to={to},cost=... names others"
        )));
    }
    let is_id = |column: usize| list.titles[column].eq_ignore_ascii_case("id");
    let is_unread = |&column: &usize| list.has_numbers(column) && !is_id(column);
    Ok(spare.filter(is_unread).collect())
}

/// Names each column whose header is not its role.
pub(super) fn tell_columns(list: &List, columns: &Columns, question: &Question, notes: &mut Notes) {
    for (column, (role, ..)) in columns.iter().zip(EDGES) {
        let Some(column) = *column else { continue };
        let (header, title) = (&list.titles[column], list.title(column));
        if !header.eq_ignore_ascii_case(&role.to_string()) {
            notes.clauses.push(format!("{role} = column {title}"));
        }
        if role == Role::Cost && !question.maximize && has_word(header, "profit score") {
            let cause = format!("{title} is read as a cost; `Question::maximize` seeks the most");
            notes.warn(list.header.map(|row| row.line), cause);
        }
    }
}

fn read_arcs(
    list: &List,
    columns: Columns,
    decimals: Option<u32>,
    mut notes: Notes,
) -> Result<Contents, ParseError> {
    let used = Vec::from_iter(columns.into_iter().flatten());
    let mut numbers = list.numbers(&used[2..], decimals);
    let (mut nodes, last) = (Nodes::default(), columns[3].max(columns[4]).unwrap_or(0));
    // Until its names are looked up, an arc is a loop at the first node.
    numbers.draft.network.supplies = Column::Zeros(1);
    list.read(&used, &[Role::From, Role::To], &mut notes, |row, cells| {
        let cell = |role: usize| columns[role].map_or("", |column| cells[column]);
        let at = |role: usize| move |cause| row.error_at(columns[role].unwrap_or(0), cause);
        // A cell too few shifts the numbers into the wrong columns.
        if cells.0.len() <= last {
            let cause = format!("the row ends before its {} cell", list.title(last));
            return Err(row.error_at(last, cause));
        }
        let [mut lower, mut cost] = [Decimal::default(); 2];
        if !cell(2).is_empty() {
            lower = numbers.number("lower bound", cell(2)).map_err(at(2))?;
        }
        let capacity = numbers.limit(cell(3), lower).map_err(at(3))?;
        if columns[4].is_some() {
            cost = numbers.number("cost", cell(4)).map_err(at(4))?;
        }
        let added = numbers.draft.add_arc([NodeId(0); 2], lower, capacity, cost);
        added.map_err(|cause| row.error(cause))?;
        nodes.waiting.push([cell(0), cell(1)]);
        if nodes.waiting.len() == BATCH {
            nodes.look_up(&mut numbers.draft.network);
        }
        Ok(())
    })?;
    let network = &mut numbers.draft.network;
    nodes.look_up(network);
    let (names, arcs) = (nodes.finish(&mut notes), network.arc_count());
    network.supplies = Column::Zeros(names.len());
    notes.table = format!("list of {arcs} arc{}", plural(arcs));
    let kind = columns[4].map_or(Kind::Capacities([None; 2]), |_| Kind::Costs);
    Ok(numbers.finish(notes, Names::Listed(names), kind))
}
