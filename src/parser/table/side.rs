//! Side tables, with one name a row and its amounts.

use foldhash::HashMap;
use regex::regex;

use super::headers::{AMOUNTS, Vocabulary, candidates, has_word, names_both_ends};
use super::{EARLY, List, Numbers, Table, is_cost, name, rows};
use crate::base::{Diagnostic, ParseError, Setting, message, printable, quoted};
use crate::parser::{Text, draft::is_infinite};
use crate::problem::{NodeEntry, Question, Reading, Role, Supplies};

#[rustfmt::skip]
pub(super) const NODES: [Vocabulary; 5] = [
    (Role::Node, "node name nodes id vertex location site city", "node name"),
    (Role::Supply, "supply supplies netsupply supplydemand supplyordemand balance b amount quantity qty value", "supply"),
    (Role::Demand, "demand demands", "demand"),
    (Role::Capacity, "capacity cap limit throughput maxthroughput", "capacity throughput"),
    (Role::Cost, "unitcost costperunit cost costs fee handlingcost handlingfee", ""),
];

impl Supplies {
    /// Reads a table with a column of nodes, and any of `supply`, `demand`, `capacity` and `cost`.
    /// Without a header, each row is a name and a supply. Takes time linear in the text.
    ///
    /// # Errors
    /// If the columns cannot be told, an amount is no number, or a node is given twice.
    pub fn read(text: Text<'_>, reading: &Reading) -> Result<Self, ParseError> {
        let role = |title: &str| Some(1 + AMOUNTS.iter().position(|it| has_word(title, it))?);
        let unheaded = |it: Option<&str>, count| it.map_or(Some(1), role).filter(|_| count == 1);
        let mut supplies = Self::default();
        let take = |line, name, [_, amounts @ ..]: [_; 5]| {
            let mut entry = NodeEntry::default();
            (entry.name, entry.line) = (name, Some(line));
            [entry.supply, entry.demand, entry.capacity, entry.cost] = amounts;
            supplies.entries.push(entry);
            Ok(())
        };
        (supplies.left_out, supplies.headers) = read(text, &NODES, reading, unheaded, take)?;
        Ok(supplies)
    }
}

/// Calls `take` with each row's line, name and plain numbers, and returns what was left out and the
/// headers. Under no known one, the first title and the count of columns give an `unheaded` role.
pub(super) fn read<const COUNT: usize>(
    mut text: Text<'_>,
    roles: &[Vocabulary; COUNT],
    reading: &Reading,
    unheaded: impl Fn(Option<&str>, usize) -> Option<usize>,
    mut take: impl FnMut(u64, String, [Option<String>; COUNT]) -> Result<(), Diagnostic>,
) -> Result<(Vec<String>, Vec<String>), ParseError> {
    // A lone word such as "Supply" is a title.
    let is_header = |titles: &[&str]| {
        let has_amounts = !candidates(titles, roles, reading)[1..].concat().is_empty();
        has_amounts && !titles[1..].concat().is_empty() && !titles.iter().any(|it| is_cost(it))
    };
    text.read_all(Some(&|sheet| {
        let mut rows = (rows(sheet, b',').take(EARLY)).map(|row| Vec::from_iter(row.cells()));
        (rows.find(|it| is_header(it))).is_some_and(|it| !names_both_ends(&it, reading))
    }))?;
    let mut question = Question::default();
    question.reading.columns.clone_from(&reading.columns);
    let table = Table::read(&mut text, &question)?;
    let mut list = List::find(&table, is_header);
    list.notes.left_out.clear();
    let mut columns = list.columns(roles)?;
    let mut spare = list.spare(&columns);
    let is_index = |&column: &usize| list.titles[column].is_empty() && list.has_numbers(column);
    columns[0] = columns[0].or(spare.iter().copied().min_by_key(is_index));
    spare.retain(|&column| list.has_numbers(column) && Some(column) != columns[0]);
    if columns[1..].iter().all(Option::is_none) || columns[0].is_none() {
        // pandas prints the name of a series below it, and a person types one above.
        let form = regex!(r"(?m)^[ \x22]*((?i-u)demands?)[\t -/:;|]*(?:[(\[].*)?$|^Name: (.*), dt");
        let caption = || Some(form.captures(&table.text)?.extract::<1>().1[0]);
        let title = spare.first().map(|&column| &*list.titles[column]);
        let known = list.header.map_or_else(caption, |_| title);
        let Some(start) = title.and(unheaded(known, spare.len())) else {
            let (first, second) = (roles[1].0, roles[2].0);
            let title = printable(title.unwrap_or("HEADER"));
            return Err(list.error(message!("expected a header such as name,{first},{second}; {} {first}={title} or {} {second}={title} says what a column holds", Setting::COLUMNS, Setting::COLUMNS)));
        };
        (columns[start..].iter_mut().zip(spare)).for_each(|(role, it)| *role = Some(it));
    }
    let used = Vec::from_iter(columns.into_iter().flatten());
    let mut numbers = Numbers::new(&table, list.start, &used[1..]);
    let mut lines = HashMap::default();
    list.read(&used, &[Role::Node], |row, cells| {
        if let Some(line) = lines.insert(cells[used[0]], row.line) {
            let name = quoted(cells[used[0]]);
            return Err(row.error(format!("{name} is given twice, first on line {line}")));
        }
        let mut values = [const { None }; COUNT];
        for (role, column) in (1..COUNT).filter_map(|role| Some((role, columns[role]?))) {
            let value = number(&mut numbers, roles[role].0, cells[column]);
            values[role] = value.map_err(|cause| row.error_at(column, cause))?;
        }
        take(row.line, name(cells[used[0]]), values).map_err(|cause| row.error(cause))
    })?;
    Ok((list.notes.left_out, list.titles))
}

/// Plain text, since it may fit only once it is rounded.
fn number(numbers: &mut Numbers, role: Role, cell: &str) -> Result<Option<String>, Diagnostic> {
    let text = numbers.plain(cell)?;
    let is_limit = matches!(role, Role::Capacity | Role::Max);
    let is_amount = is_cost(cell) && (is_limit || !is_infinite(text.trim_start_matches('-')));
    match numbers.currencies[..] {
        _ if ["", "-", "NA"].contains(&cell) => Ok(None),
        [first, second, ..] => Err(format!("the numbers mix {first} and {second}; use one").into()),
        _ if is_amount => Ok(Some(text)),
        _ => Err(format!("the {role} {} is no finite number", quoted(cell)).into()),
    }
}
