//! Lists of arcs between named nodes.

use super::headers::{EDGES, JOBS, PEOPLE, candidates, check_named, has_word, is_noun};
use super::{List, Nodes, Numbers, Result, Table, is_cost};
use crate::base::{NodeId, Setting, message, plural, printable};
use crate::network::Column;
use crate::parser::contents::{Contents, Kind};
use crate::problem::{Names, Role};

/// The columns of the roles in [`EDGES`].
type Columns = [Option<usize>; 5];

pub(crate) fn read(table: &Table) -> Result<Contents> {
    let mut list = find(table);
    let (mut columns, is_triple) = (list.columns(&EDGES)?, list.spare(&[]).len() == 3);
    let unread = place_ends(&list, &mut columns, is_triple)?;
    match (&unread[..], columns[2..] == [None; 3]) {
        // Between a source and a sink, a lone number is as likely a capacity.
        (&[cost], true) if table.question.sources.is_empty() => columns[4] = Some(cost),
        (&[first, ..], true) => {
            let (column, title) = (list.title(first), printable(&list.titles[first]));
            return Err(list.error(message!("column {column} could hold capacities or costs; give {} capacity={title} or {} cost={title}", Setting::COLUMNS, Setting::COLUMNS)));
        }
        ([], true) => return Err(list.error("the header needs a capacity or a cost column")),
        // A misspelt header would otherwise make every arc unlimited or free without a word.
        (&[first, ..], _) if columns[3..].contains(&None) => {
            let (role, title) = (EDGES[columns[3].map_or(3, |_| 4)].0, list.title(first));
            let cause =
                format!("no column is headed {role}, and the numbers under {title} are not read");
            list.warn(cause);
        }
        _ => {}
    }
    tell_columns(&mut list, columns);
    read_arcs(list, columns)
}

pub(super) fn find<'a>(table: &'a Table) -> List<'a> {
    List::find(table, |titles| {
        let [from, to, numbers @ ..] = candidates(titles, &EDGES, &table.question.reading);
        // Only pandas heads the ends with numbers.
        let is_title = |cell: &str| !is_cost(cell) || titles.concat().starts_with("01");
        let has_from = from.iter().any(|it| is_title(titles[it.1]));
        has_from && !to.is_empty() && !numbers.concat().is_empty()
            || matches!(titles, [row, column, _] if is_noun(row, PEOPLE) && is_noun(column, JOBS))
    })
}

/// May `guess` the ends that no header names. Returns the columns of numbers that have no role.
pub(super) fn place_ends(list: &List, columns: &mut Columns, guess: bool) -> Result<Vec<usize>> {
    check_named(list.table.question, &list.titles)?;
    let mut spare = list.spare(columns).into_iter();
    for end in &mut columns[..2] {
        *end = end.or_else(|| spare.next().filter(|_| guess));
    }
    if columns[..2].contains(&None) {
        let [from, to] = [0, 1].map(|it| printable(list.titles.get(it).map_or("...", |it| it)));
        return Err(list.error(message!("an edge list needs a header that names its columns, such as from,to,capacity,cost; {} from={from},to={to},cost=... names others", Setting::COLUMNS)));
    }
    let is_id = |column: usize| list.titles[column].eq_ignore_ascii_case("id");
    Ok((spare.filter(|&it| list.has_numbers(it) && !is_id(it))).collect())
}

/// Names each column whose header is not its role.
pub(super) fn tell_columns(list: &mut List, columns: Columns) {
    for (column, role) in (0..5).filter_map(|it| Some((columns[it]?, EDGES[it].0))) {
        let title = list.title(column);
        if !list.titles[column].eq_ignore_ascii_case(&role.to_string()) {
            list.notes.clauses.push(format!("{role} = column {title}"));
        }
        if role == Role::Cost && !list.table.question.maximize && has_word(&title, "profit score") {
            list.warn(message!(
                "{title} is read as a cost; {} seeks the most",
                Setting::MAXIMIZE
            ));
        }
    }
}

fn read_arcs(mut list: List, columns: Columns) -> Result<Contents> {
    let used = Vec::from_iter(columns.into_iter().flatten());
    let mut numbers = Numbers::new(list.table, list.start, &used[2..]);
    let (mut nodes, mut waiting) = (Nodes::default(), Vec::new());
    let last = columns[3].max(columns[4]).unwrap_or(0);
    let too_short = format!("the row ends before its {} cell", list.title(last));
    // Until its names are looked up, with those of the next arcs, an arc is a loop at one node.
    numbers.draft.network.supplies = Column::Zeros(1);
    list.read(&used, &[Role::From, Role::To], |row, cells| {
        let cell = |role: usize| Some(cells[columns[role]?]).filter(|it| !it.is_empty());
        let at = |role: usize| move |cause| row.error_at(columns[role].unwrap_or(0), cause);
        // A cell too few shifts the numbers into the wrong columns.
        if cells[last].is_empty() && row.len() <= last {
            return Err(row.error_at(last, too_short.as_str()));
        }
        let lower = cell(2).map(|cell| numbers.number("lower bound", cell));
        let lower = lower.transpose().map_err(at(2))?.unwrap_or_default();
        let capacity = cell(3).map_or(Ok(None), |cell| match cell.as_bytes()[0] {
            b'0'..=b'9' => numbers.number("capacity", cell).map(Some),
            _ => (numbers.plain(cell)).and_then(|text| numbers.draft.capacity(&text, lower)),
        });
        let cost = numbers.number("cost", columns[4].map_or("0", |it| cells[it]));
        let (capacity, cost) = (capacity.map_err(at(3))?, cost.map_err(at(4))?);
        if waiting.len() == 256 {
            nodes.join(&mut waiting, &mut numbers.draft.network);
        }
        waiting.push([cells[used[0]], cells[used[1]]]);
        (numbers.draft.add_arc([NodeId(0); 2], lower, capacity, cost)).map_err(|it| row.error(it))
    })?;
    let network = &mut numbers.draft.network;
    nodes.join(&mut waiting, network);
    let (names, arcs) = (nodes.finish(&mut list.notes), network.arc_count());
    network.supplies = Column::Zeros(names.len());
    let kind = columns[4].map_or(Kind::Capacities([None; 2]), |_| Kind::Costs);
    list.notes.table = format!("list of {arcs} arc{}", plural(arcs));
    Ok(list.notes.contents(numbers, Names::Listed(names), kind))
}
