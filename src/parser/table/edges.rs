//! Lists of arcs between named nodes, and of pairs between two sides.

use foldhash::HashMap;

use super::dialect::Table;
use super::headers::{
    EDGES, JOBS, PEOPLE, Vocabulary, candidates, check_named_columns, has_word, is_noun,
};
use super::list::List;
use super::matrix::{forbids, join_sides};
use super::nodes::{Nodes, near_twins};
use super::notes::Notes;
use super::numbers::{Numbers, is_cost};
use crate::base::{Decimal, NodeId, ParseError, plural, printable, quoted};
use crate::network::Column;
use crate::parser::contents::{Contents, Kind};
use crate::problem::{Format, Names, Question, Reading, Role};

/// Names are looked up this many at a time, so that their misses of the cache overlap.
const BATCH: usize = 256;
const SIDES: [Vocabulary; 2] = [(Role::From, PEOPLE, PEOPLE), (Role::To, JOBS, JOBS)];

/// The columns of the roles in [`EDGES`].
type Columns = [Option<usize>; 5];

pub(in crate::parser) fn read(
    table: &Table,
    format: Format,
    question: &Question,
) -> Result<Contents, ParseError> {
    let (list, mut notes) = (find(table, &question.reading), table.notes.clone());
    check_named_columns(question, &list.titles())?;
    let columns = columns(&list, format, question, &mut notes)?;
    Numbers::settle(table, question.decimals, |numbers| match format {
        Format::Pairs => read_pairs(&list, columns, question, numbers, notes.clone()),
        _ => read_arcs(&list, columns, numbers, notes.clone()),
    })
}

pub(super) fn find<'a>(table: &'a Table, reading: &Reading) -> List<'a> {
    List::find(table, |titles| {
        let [from, to, numbers @ ..] = candidates(titles, &EDGES, reading).map(|it| !it.is_empty());
        // pandas heads the costs of a stacked matrix 0.
        let is_stacked =
            matches!(titles, [row, column, "0"] if is_noun(row, PEOPLE) && is_noun(column, JOBS));
        from && to && numbers.contains(&true) || is_stacked
    })
}

/// Headers decide. Where they do not, three columns are two names and a cost.
fn columns(
    list: &List,
    format: Format,
    question: &Question,
    notes: &mut Notes,
) -> Result<Columns, ParseError> {
    let mut columns = list.columns(&EDGES, &question.reading, notes)?;
    let (is_pairs, line) = (format == Format::Pairs, list.header.map(|row| row.line));
    if is_pairs
        && let [from @ Some(_), to @ Some(_)] = list.columns(&SIDES, &question.reading, notes)?
    {
        (columns[0], columns[1]) = (from, to);
    }
    let has_number = columns[2..] != [None; 3];
    let mut spare = list.spare(&columns);
    let is_triple = spare.len() + columns.iter().flatten().count() == 3;
    if columns[..2] == [None; 2] && spare.len() >= 2 && (is_triple || is_pairs)
        || is_triple && (spare.len() == 1 || is_pairs) && columns[..2].contains(&None)
    {
        for end in columns[..2]
            .iter_mut()
            .filter(|end| end.is_none())
            .take(spare.len())
        {
            *end = Some(spare.remove(0));
        }
    }
    spare.retain(|&column| {
        list.has_numbers(column) && !list.titles[column].eq_ignore_ascii_case("id")
    });
    match (columns[..2].contains(&None), &spare[..]) {
        (true, _) => return Err(list.error(format!(
            "an edge list needs a header that names its columns, such as from,to,capacity,cost; `Reading::columns` from={},to={},cost=... names others",
            list.titles.first().map_or("1", |title| title), list.titles.get(1).map_or("2", |title| title)
        ))),
        // Between a source and a sink, a lone number is as likely a capacity.
        (_, &[cost]) if columns[4].is_none() && (is_pairs || !has_number && question.source.is_none()) => columns[4] = Some(cost),
        (_, [unread, ..]) if !has_number => return Err(list.error(format!(
            "column {} could hold capacities or costs; give `Reading::columns` capacity={title} or `Reading::columns` cost={title}",
            list.title(*unread), title = printable(&list.titles[*unread])
        ))),
        // A misspelt header would otherwise make every arc unlimited or free without a word.
        (_, [unread, ..]) if columns[3..].contains(&None) && !is_pairs => {
            let (missing, title) = (if columns[3].is_none() { "capacity" } else { "cost" }, list.title(*unread));
            notes.warn(line, format!("no column is headed {missing}, and the numbers under {title} are not read"));
        }
        _ => {}
    }
    if columns[2..] == [None; 3] || is_pairs && columns[4].is_none() {
        return Err(list
            .error("the header needs a capacity or a cost column, such as from,to,capacity,cost"));
    } else if let Some(bound) = columns[2].or(columns[3]).filter(|_| is_pairs) {
        notes.warn(
            line,
            format!(
                "a pair is used at most once, so {} is left out",
                list.title(bound)
            ),
        );
        (columns[2], columns[3]) = (None, None);
    }
    if let Some(cost) = columns[4]
        .filter(|&cost| !question.maximize && has_word(&list.titles[cost], "profit score"))
    {
        notes.warn(
            line,
            format!(
                "{} is read as a cost; `Question::maximize` seeks the most",
                list.title(cost)
            ),
        );
    }
    for (column, (role, ..)) in columns.iter().zip(EDGES).skip(2 * usize::from(is_pairs)) {
        let unusual = column.filter(|&it| !list.titles[it].eq_ignore_ascii_case(&role.to_string()));
        notes
            .clauses
            .extend(unusual.map(|column| format!("{role} = column {}", list.title(column))));
    }
    Ok(columns)
}

fn read_arcs(
    list: &List,
    columns: Columns,
    numbers: &mut Numbers,
    mut notes: Notes,
) -> Result<Contents, ParseError> {
    let (mut nodes, mut waiting) = (Nodes::default(), Vec::new());
    // Until its names are looked up, an arc is a loop at the first node.
    numbers.draft.network.supplies = Column::Zeros(1);
    let mut look_up = |numbers: &mut Numbers, waiting: &mut Vec<[_; 2]>| {
        let network = &mut numbers.draft.network;
        let ends = nodes.find_all(waiting.as_flattened());
        for (arc, ends) in (network.arc_count() - waiting.len()..).zip(ends.as_chunks().0) {
            [network.tails[arc], network.heads[arc]] = *ends;
        }
        waiting.clear();
    };
    let needed = columns[3].max(columns[4]);
    list.read(
        columns,
        &[Role::From, Role::To],
        &mut notes,
        |row, [tail, head, lower, capacity, cost]| {
            let at = |role: usize| move |cause| row.error_at(columns[role].unwrap_or(0), cause);
            // A cell too few shifts the numbers into the wrong columns.
            if let Some(last) = needed.filter(|&last| {
                (if needed == columns[3] { capacity } else { cost }).is_empty() && row.len() <= last
            }) {
                return Err(row.error_at(
                    last,
                    format!("the row ends before its {} cell", list.title(last)),
                ));
            }
            let lower = match lower {
                "" => Decimal::default(),
                _ => numbers.number("lower bound", lower).map_err(at(2))?,
            };
            let capacity = numbers.capacity(capacity, lower).map_err(at(3))?;
            let cost = match columns[4] {
                None => Decimal::default(),
                Some(_) => numbers.number("cost", cost).map_err(at(4))?,
            };
            let added = numbers.draft.add_arc([NodeId(0); 2], lower, capacity, cost);
            added.map_err(|cause| row.error(cause))?;
            waiting.push([tail, head]);
            if waiting.len() == BATCH {
                look_up(numbers, &mut waiting);
            }
            Ok(())
        },
    )?;
    look_up(numbers, &mut waiting);
    let (mut draft, names) = (numbers.finish(&mut notes), { nodes }.names);
    draft.network.supplies = Column::Zeros(names.len());
    near_twins(&names).inspect(|cause| notes.warn(None, cause));
    let arcs = draft.network.arc_count();
    let kind = columns[4].map_or(Kind::Capacities([None; 2]), |_| Kind::Costs);
    Ok(notes.finish(
        format!("list of {arcs} arc{}", plural(arcs)),
        draft,
        Names::Listed(names),
        kind,
    ))
}

fn read_pairs(
    list: &List,
    columns: Columns,
    question: &Question,
    numbers: &mut Numbers,
    mut notes: Notes,
) -> Result<Contents, ParseError> {
    let (mut rows, mut jobs, mut lines) = (Nodes::default(), Nodes::default(), HashMap::default());
    list.read(
        columns,
        &[Role::From, Role::To],
        &mut notes,
        |row, [person, job, .., cost]| {
            let ends = [rows.find(person), jobs.find(job)];
            if let Some(line) = lines.insert(ends, row.line) {
                let [person, job] = [person, job].map(quoted);
                return Err(row.error(format!(
                    "the pair of {person} and {job} is given twice, first on line {line}"
                )));
            } else if forbids(cost, question) {
                return Ok(());
            }
            let cost = numbers.number("cost", cost);
            let added = cost.and_then(|cost| numbers.draft.add_pair(ends, cost));
            added.map_err(|cause| row.error_at(columns[4].unwrap_or(0), cause))
        },
    )?;
    let noun = |column: Option<usize>| {
        column
            .map(|it| list.titles[it].clone())
            .filter(|title| !title.is_empty() && !is_cost(title))
    };
    notes.nouns = [noun(columns[0]), noun(columns[1])];
    let (count, size) = (lines.len(), [rows.names.len(), jobs.names.len()]);
    let table = format!(
        "list of {count} pair{} among {} × {}",
        plural(count),
        size[0],
        size[1]
    );
    let mut draft = numbers.finish(&mut notes);
    let twins = near_twins(&rows.names).or_else(|| near_twins(&jobs.names));
    twins.inspect(|cause| notes.warn(None, cause));
    let (names, is_row) = join_sides(&mut draft, size, [rows.names, jobs.names])?;
    Ok(notes.finish(table, draft, names, Kind::Pairs(is_row)))
}
