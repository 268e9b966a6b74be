//! Side tables, with one name a row and its amounts.

use std::io::Read;

use foldhash::HashMap;

use super::dialect::Table;
use super::headers::{AMOUNTS, Vocabulary, candidates, has_word, names_both_ends, words};
use super::list::List;
use super::numbers::{Numbers, is_cost};
use super::rows::{Row, name};
use crate::base::{Decimal, NumberError, ParseError, printable, quoted};
use crate::parser::Text;
use crate::parser::draft::is_infinite;
use crate::problem::{NodeEntry, Reading, Role, Supplies};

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
    pub fn read(text: Text<impl Read>) -> Result<Self, ParseError> {
        Self::read_with(text, &Reading::default())
    }

    /// As [`read`](Self::read), with the columns that `reading` names.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn read_with(text: Text<impl Read>, reading: &Reading) -> Result<Self, ParseError> {
        let unheaded = |title: Option<&str>, count| {
            let fits = |side: &usize| title.is_none_or(|it| has_word(it, AMOUNTS[side - 1]));
            (1..=2).find(fits).filter(|_| count == 1)
        };
        let entry = |line, [name, amounts @ ..]: [Option<String>; 5]| {
            let mut entry = NodeEntry::default();
            (entry.name, entry.line) = (name.unwrap_or_default(), Some(line));
            [entry.supply, entry.demand, entry.capacity, entry.cost] = amounts;
            Ok(entry)
        };
        let (entries, left_out, headers) = read(text, &NODES, reading, unheaded, entry)?;
        Ok(Self {
            entries,
            left_out,
            headers,
        })
    }
}

/// The entries, what was left out, and the headers.
type Side<Entry> = (Vec<Entry>, Vec<String>, Vec<String>);

/// Makes an `entry` of each row's line, name and plain numbers. Where no header is known, the
/// columns of numbers take the roles from `unheaded` on, given the first's title and their count.
pub(super) fn read<Entry, const COUNT: usize>(
    mut text: Text<impl Read>,
    roles: &[Vocabulary; COUNT],
    reading: &Reading,
    unheaded: impl Fn(Option<&str>, usize) -> Option<usize>,
    entry: impl Fn(u64, [Option<String>; COUNT]) -> Result<Entry, String>,
) -> Result<Side<Entry>, ParseError> {
    // A lone word such as "Supply" is a title.
    let is_header = |titles: &[&str]| {
        let amounts = candidates(titles, roles, reading)[1..].concat();
        !amounts.is_empty()
            && !titles[1..].concat().is_empty()
            && !titles.iter().any(|it| is_cost(it))
    };
    let fits = |text: &str| {
        let table = Table::new(text, Some(b','));
        let list = List::find(&table, is_header);
        is_header(&list.titles()) && !names_both_ends(&list.titles(), reading)
    };
    let table = Table::read(&mut text, Some(&fits))?;
    let (list, mut notes) = (List::find(&table, is_header), Default::default());
    let mut columns = list.columns(roles, reading, &mut notes)?;
    let mut spare = list.spare(&columns);
    let is_index = |&column: &usize| list.titles[column].is_empty() && list.has_numbers(column);
    columns[0] = columns[0].or(spare.iter().copied().min_by_key(is_index));
    spare.retain(|&column| list.has_numbers(column) && Some(column) != columns[0]);
    if columns[1..].iter().all(Option::is_none) || columns[0].is_none() {
        let title = spare.first().map(|&column| &list.titles[column]);
        let caption = || table.rows().find_map(caption);
        let known = list.header.map_or_else(caption, |_| title.cloned());
        let Some(start) = title.and(unheaded(known.as_deref(), spare.len())) else {
            let title = printable(title.map_or("HEADER", |title| title));
            let [first, second] = [roles[1].0, roles[2].0];
            return Err(list.error(format!(
                "expected a header such as name,{first},{second}; `Reading::columns` {first}={title} or `Reading::columns` {second}={title} says what a column holds"
            )));
        };
        for (role, column) in (start..).zip(spare) {
            columns[role] = Some(column);
        }
    }
    let used = Vec::from_iter(columns.into_iter().flatten());
    let mut numbers = list.numbers(&used[1..], None);
    let (mut entries, mut lines) = (Vec::new(), HashMap::default());
    list.read(&used, &[Role::Node], &mut notes, |row, cells| {
        if let Some(line) = lines.insert(cells[used[0]], row.line) {
            let name = quoted(cells[used[0]]);
            return Err(row.error(format!("{name} is given twice, first on line {line}")));
        }
        let mut values = [const { None }; COUNT];
        values[0] = Some(name(cells[used[0]]));
        for (role, column) in (1..COUNT).filter_map(|role| Some((role, columns[role]?))) {
            let value = number(&mut numbers, roles[role].0, cells[column]);
            values[role] = value.map_err(|cause| row.error_at(column, cause))?;
        }
        entries.push(entry(row.line, values).map_err(|cause| row.error(cause))?);
        Ok(())
    })?;
    Ok((entries, notes.left_out, list.titles))
}

/// The name of a series that has no header: pandas prints it below, and a person types it above.
fn caption(row: Row) -> Option<String> {
    match &words(row.text)[..] {
        [word] if word.starts_with("demand") && row.end() == 1 => Some(word.clone()),
        [key, name @ .., dtype, _] if key == "name" && dtype == "dtype" => Some(name.join(" ")),
        _ => None,
    }
}

/// Plain text, since it may fit only once it is rounded.
fn number(numbers: &mut Numbers, role: Role, cell: &str) -> Result<Option<String>, String> {
    let text = numbers.plain(cell)?;
    let is_unlimited = matches!(role, Role::Capacity | Role::Max) && is_infinite(&text);
    if ["", "-", "NA"].contains(&cell) {
        return Ok(None);
    } else if let [first, second, ..] = numbers.currencies[..] {
        return Err(format!("the numbers mix {first} and {second}; use one"));
    } else if Decimal::parse(&text).err() == Some(NumberError::Malformed) && !is_unlimited {
        return Err(format!("the {role} {} is no finite number", quoted(cell)));
    }
    Ok(Some(text))
}
