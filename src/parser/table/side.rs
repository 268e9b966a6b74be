//! Side tables, with one name a row: the amounts of nodes, and quotas.

use std::io::Read;

use foldhash::HashMap;

use super::dialect::Table;
use super::headers::{AMOUNTS, Vocabulary, candidates, has_word, is_among, names_both_ends};
use super::list::List;
use super::numbers::{Numbers, is_cost};
use super::rows::name;
use crate::base::{Decimal, NumberError, ParseError, printable, quoted};
use crate::parser::Text;
use crate::parser::draft::is_infinite;
use crate::problem::{NodeEntry, QuotaEntry, Quotas, Reading, Role, Supplies};

const NAME: Vocabulary = (
    Role::Node,
    "node name nodes id vertex location site city",
    "node name",
);
#[rustfmt::skip]
const NODES: [Vocabulary; 5] = [
    NAME,
    (Role::Supply, "supply supplies netsupply supplydemand supplyordemand balance b amount quantity qty value", "supply"),
    (Role::Demand, "demand demands", "demand"),
    (Role::Capacity, "capacity cap limit throughput maxthroughput", "capacity throughput"),
    (Role::Cost, "unitcost costperunit cost costs fee handlingcost handlingfee", ""),
];
#[rustfmt::skip]
const QUOTAS: [Vocabulary; 4] = [
    NAME,
    (Role::Min, "min minimum lower least atleast", "min minimum"),
    (Role::Max, "max maximum upper most atmost", "max maximum"),
    (Role::Capacity, "capacity cap limit quota places seats slots spots", "capacity quota places seats slots"),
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
        let unheaded = |title: Option<&str>, count| match (title, count) {
            (None, 1) => Some(1),
            (Some(title), 1) => AMOUNTS
                .iter()
                .position(|known| has_word(title, known))
                .map(|side| side + 1),
            _ => None,
        };
        let (entries, left_out, headers) = read(
            text,
            &NODES,
            reading,
            unheaded,
            |line, [name, supply, demand, capacity, cost]| {
                Ok(NodeEntry {
                    name: name.unwrap_or_default(),
                    file: None,
                    line: Some(line),
                    supply,
                    demand,
                    capacity,
                    cost,
                })
            },
        )?;
        Ok(Self {
            entries,
            left_out,
            headers,
        })
    }
}

impl Quotas {
    /// Reads a table of `name,min,max` or `name,capacity`, with or without that header. An empty
    /// minimum is 0, and an empty maximum is unlimited. Takes time linear in the text.
    ///
    /// # Errors
    /// If the columns cannot be told, a bound is no whole number, or a name is given twice.
    pub fn read(text: Text<impl Read>) -> Result<Self, ParseError> {
        Self::read_with(text, &Reading::default())
    }

    /// As [`read`](Self::read), with the columns that `reading` names.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn read_with(text: Text<impl Read>, reading: &Reading) -> Result<Self, ParseError> {
        let count = |text: Option<String>| match text.filter(|text| !is_infinite(text)) {
            Some(text) => (Decimal::parse(&text)
                .ok()
                .and_then(|count| u64::try_from(count.units(0)?).ok()))
            .map(Some)
            .ok_or_else(|| format!("the quota {} is not a whole number of pairs", quoted(&text))),
            None => Ok(None),
        };
        let unheaded =
            |title: Option<&str>, count| (title.is_none() && count <= 2).then(|| 3 - count);
        let (entries, left_out, headers) = read(
            text,
            &QUOTAS,
            reading,
            unheaded,
            |line, [name, least, most, capacity]| {
                let (least, most) = (
                    count(least)?.unwrap_or(0),
                    count(most)?.into_iter().chain(count(capacity)?).min(),
                );
                match most.filter(|&most| most < least) {
                    Some(most) => Err(format!("the maximum {most} is below the minimum {least}")),
                    None => Ok(QuotaEntry {
                        name: name.unwrap_or_default(),
                        file: None,
                        line: Some(line),
                        least,
                        most,
                    }),
                }
            },
        )?;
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
fn read<Entry, const COUNT: usize>(
    mut text: Text<impl Read>,
    roles: &[Vocabulary; COUNT],
    reading: &Reading,
    unheaded: impl Fn(Option<&str>, usize) -> Option<usize>,
    entry: impl Fn(u64, [Option<String>; COUNT]) -> Result<Entry, String>,
) -> Result<Side<Entry>, ParseError> {
    let is_header = |titles: &[&str]| {
        let has_amounts = candidates(titles, roles, reading)[1..]
            .iter()
            .any(|found| !found.is_empty());
        has_amounts && !titles.iter().any(|title| is_cost(title))
    };
    let fits = |text: &str| {
        let table = Table::new(text, Some(b','));
        let list = find(&table, &is_header);
        is_header(&list.titles()) && !names_both_ends(&list.titles(), reading)
    };
    let table = Table::read(&mut text, Some(&fits))?;
    let (list, mut notes) = (find(&table, &is_header), table.notes.clone());
    let mut columns = list.columns(roles, reading, &mut notes)?;
    let mut spare = list.spare(&columns);
    let name_column = spare
        .iter()
        .position(|&column| !list.titles[column].is_empty() || !list.has_numbers(column));
    columns[0] =
        columns[0].or_else(|| (!spare.is_empty()).then(|| spare.remove(name_column.unwrap_or(0))));
    spare.retain(|&column| list.has_numbers(column));
    if columns[1..].iter().all(Option::is_none) || columns[0].is_none() {
        let (title, [first, second]) = (
            spare.first().map(|&column| list.titles[column].as_str()),
            [roles[1].0, roles[2].0],
        );
        let start = title.and_then(|title| {
            unheaded(list.header.map(|_| title).or(caption(&table)), spare.len())
        });
        let (Some(start), Some(_)) = (start, columns[0]) else {
            let title = printable(title.unwrap_or("HEADER"));
            return Err(list.error(format!("expected a header such as name,{first},{second}; `Reading::columns` {first}={title} or `Reading::columns` {second}={title} says what a column holds")));
        };
        (start..)
            .zip(spare)
            .for_each(|(role, column)| columns[role] = Some(column));
    }
    // The other sheets are the problem's.
    notes.left_out.clear();
    Numbers::settle(&table, None, |numbers| {
        let (mut notes, mut entries, mut lines) = (notes.clone(), Vec::new(), HashMap::default());
        list.read(columns, &[Role::Node], &mut notes, |row, cells| {
            if let Some(line) = lines.insert(cells[0], row.line) {
                return Err(row.error(format!(
                    "{} is given twice, first on line {line}",
                    quoted(cells[0])
                )));
            }
            let mut values = [const { None }; COUNT];
            values[0] = Some(name(cells[0]).into());
            for role in (1..COUNT).filter(|&role| !["", "-", "NA"].contains(&cells[role])) {
                let value = number(numbers, roles[role].0, cells[role]);
                values[role] =
                    Some(value.map_err(|cause| row.error_at(columns[role].unwrap_or(0), cause))?);
            }
            entries.push(entry(row.line, values).map_err(|cause| row.error(cause))?);
            Ok(())
        })?;
        if let Some(mix) = numbers.mixed_currencies() {
            return Err(ParseError::without_line(format!(
                "the numbers mix {mix}; write them in one currency"
            )));
        }
        Ok((entries, notes.left_out, list.titles.clone()))
    })
}

/// The name of a series that has no header: pandas prints it below, and a person types it above.
fn caption<'a>(table: &'a Table) -> Option<&'a str> {
    let printed = table
        .rows()
        .last()?
        .text
        .strip_prefix("Name: ")
        .and_then(|rest| rest.split(',').next());
    let typed = Some(table.rows().next()?.cell(0))
        .filter(|cell| is_among(&cell.to_lowercase(), "demand demands"));
    printed.or(typed.filter(|_| {
        table
            .rows()
            .next()
            .is_some_and(|row| row.filled().count() == 1)
    }))
}

/// A lone word such as "Supply" is a title.
fn find<'a>(table: &'a Table, is_header: &impl Fn(&[&str]) -> bool) -> List<'a> {
    List::find(table, |titles| {
        titles.len() > 1 && !titles[1..].iter().all(|title| title.is_empty()) && is_header(titles)
    })
}

/// Plain text, since it may fit only once it is rounded.
fn number(numbers: &mut Numbers, role: Role, cell: &str) -> Result<String, String> {
    let text = numbers.plain(cell)?;
    let may_be_infinite = matches!(role, Role::Capacity | Role::Max);
    match Decimal::parse(&text) {
        Err(NumberError::Malformed) if !(may_be_infinite && is_infinite(&text)) => Err(format!(
            "the {role} {} is not a finite number",
            quoted(cell)
        )),
        _ => Ok(text),
    }
}
