//! Side tables, with one name a row and its amounts or its quota.

use foldhash::HashMap;

use super::rows::Fields;
use super::{List, titles_of};
use crate::base::{Decimal, Diagnostic, ParseError, message, quoted};
use crate::parser::Text;
use crate::parser::draft::is_infinite;
use crate::parser::sheet::{CellKind, EARLY, EVERYTHING, Row, Sheet, is_number, is_word, name};
use crate::parser::table::book::{Book, doubt_hidden};
use crate::parser::table::headers::{Vocabulary, candidates, names_both_ends};
use crate::parser::table::numbers::{DecimalMark, Numbers};
use crate::parser::table::words::{AMOUNTS, has_word, words};
use crate::parser::table::{Result, Table, on_row};
use crate::problem::{NodeEntry, QuotaEntry, Quotas, Reading, Role, Supplies};

#[rustfmt::skip]
const NODES: [Vocabulary; 5] = [
    Vocabulary::new(Role::Node, "node name nodes id vertex location site city", "node name"),
    Vocabulary::new(Role::Supply, "supply supplies netsupply supplydemand supplyordemand balance b amount quantity qty value", "supply"),
    Vocabulary::new(Role::Demand, "demand demands", "demand"),
    Vocabulary::new(Role::Capacity, "capacity cap limit throughput maxthroughput", "capacity throughput"),
    Vocabulary::new(Role::Cost, "unitcost costperunit cost costs fee handlingcost handlingfee", ""),
];

#[rustfmt::skip]
const QUOTAS: [Vocabulary; 5] = [
    NODES[0],
    Vocabulary::new(Role::Min, "min minimum lower least atleast", "min minimum"),
    Vocabulary::new(Role::Max, "max maximum upper most atmost", "max maximum"),
    Vocabulary::new(Role::Capacity, "capacity cap limit quota places seats slots spots", "capacity quota places seats slots"),
    Vocabulary::new(Role::Group, "group", ""),
];

/// A row of a side table.
struct Entry {
    line: u64,
    name: String,
    /// The other name of the row, where the table has both an id and a name.
    alias: Option<String>,
    /// For each role after the name. Numbers stay plain text, since one may fit only once it is rounded.
    values: [Option<String>; 4],
}

/// All that a side table says.
#[derive(Default)]
struct SideTable {
    entries: Vec<Entry>,
    left_out: Vec<String>,
    headers: Vec<String>,
    /// Whether it is a lone row or column of numbers, which names nothing.
    is_unnamed: bool,
}

impl Supplies {
    /// Reads a table with a column of nodes, and any of `supply`, `demand`, `capacity` and `cost`.
    /// Without a header, each row is a name and a supply. Takes time linear in the text.
    ///
    /// # Errors
    /// If the columns cannot be told, an amount is no number, or a node is given twice.
    pub fn read(text: Text<'_>, reading: &Reading) -> Result<Self, ParseError> {
        let table = SideTable::read(text, &NODES, reading)?;
        let entry = |Entry {
                         line,
                         name,
                         alias,
                         values: [supply, demand, capacity, cost],
                     }| {
            NodeEntry {
                name,
                alias,
                file: None,
                line: Some(line),
                supply,
                demand,
                capacity,
                cost,
            }
        };
        Ok(Self {
            entries: table.entries.into_iter().map(entry).collect(),
            left_out: table.left_out,
            headers: table.headers,
            unnamed: Vec::from_iter(table.is_unnamed.then(String::new)),
        })
    }
}

impl Quotas {
    /// Reads a table of `name,min,max` or `name,capacity`, with or without that header, and perhaps
    /// a column `group`. An empty minimum is 0, and an empty maximum is unlimited. Takes time linear
    /// in the text.
    ///
    /// # Errors
    /// If the columns cannot be told, a bound is no whole number, or a name is given twice.
    pub fn read(text: Text<'_>, reading: &Reading) -> Result<Self, ParseError> {
        let table = SideTable::read(text, &QUOTAS, reading)?;
        let entries = table.entries.into_iter().map(|entry| {
            let line = entry.line;
            quota(entry).map_err(|cause| ParseError::new(line, cause))
        });
        Ok(Self {
            entries: entries.collect::<Result<_, _>>()?,
            left_out: table.left_out,
            headers: table.headers,
        })
    }
}

fn quota(
    Entry {
        line,
        name,
        alias,
        values: [least, most, capacity, group],
    }: Entry,
) -> Result<QuotaEntry, Diagnostic> {
    let count = |text: Option<String>| {
        let Some(text) = text.filter(|text| !is_infinite(text)) else {
            return Ok(None);
        };
        let whole = Decimal::parse(&text)
            .ok()
            .filter(|count| count.places() == 0);
        let count = whole.and_then(|count| u64::try_from(count.units(0)?).ok());
        count
            .map(Some)
            .ok_or_else(|| message!("the quota {} is not a whole number of pairs", quoted(&text)))
    };
    let least = count(least)?.unwrap_or(0);
    match count(most)?.into_iter().chain(count(capacity)?).min() {
        Some(most) if most < least => {
            Err(format!("the maximum {most} is below the minimum {least}").into())
        }
        most => Ok(QuotaEntry {
            name,
            alias,
            file: None,
            line: Some(line),
            least,
            most,
            group,
        }),
    }
}

impl SideTable {
    fn read(
        mut text: Text<'_>,
        roles: &[Vocabulary; 5],
        reading: &Reading,
    ) -> Result<Self, Diagnostic> {
        let mut question = reading.alone();
        question.reading.values.clear();
        let book = Book::open_alone(&mut text, reading, false)?;
        // A lone word such as "Supply" is a title.
        let is_header = |titles: &[String]| {
            let has_amounts = !candidates(titles, roles, reading)[1..].concat().is_empty();
            has_amounts && titles.len() > 1 && !titles.iter().any(|title| is_number(title))
        };
        let fits = |sheet: &Sheet| {
            let mut rows = sheet
                .rows(EVERYTHING)
                .take(EARLY)
                .map(|row| titles_of(row, EARLY));
            rows.find(|titles| is_header(titles))
                .is_some_and(|titles| !names_both_ends(&titles, reading))
        };
        let table = Table::whole(book.side_sheet(&fits)?, &question);
        doubt_hidden(table.sheet, EVERYTHING, reading)?;
        if roles[1].role == Role::Supply && is_unnamed(&table, &is_header) {
            return Ok(Self {
                is_unnamed: true,
                headers: vec![String::new()],
                ..Self::default()
            });
        }
        Self::of_list(List::find(&table, &is_header), roles).map_err(|stop| stop.cause)
    }

    fn of_list(mut list: List, roles: &[Vocabulary; 5]) -> Result<Self> {
        let table = list.table;
        let (columns, alias) = columns(&list, roles)?;
        let used = Vec::from_iter(columns.iter().copied().chain([alias]).flatten());
        let (mut numbers, mark) = (
            Numbers::new(table.question),
            list.decimal_mark(Vec::from_iter(columns[1..].iter().copied().flatten())),
        );
        let (mut entries, mut lines) = (Vec::new(), HashMap::default());
        list.read(
            Fields {
                columns: &used,
                names: &[Role::Node],
                further: &[],
            },
            &mut |row, cells| {
                let line = u64::from(row.index) + 1;
                if let Some(first) = lines.insert(cells[0], line) {
                    return Err(on_row(
                        row,
                        message!("{} is given twice, first on line {first}", quoted(cells[0])),
                    )
                    .into());
                }
                let (mut values, mut rest) = ([const { None }; 4], cells[1..].iter());
                for (index, column) in (1..5).filter_map(|index| Some((index, columns[index]?))) {
                    let value = value(
                        &mut numbers,
                        roles[index].role,
                        rest.next().unwrap_or(&""),
                        &mark,
                    );
                    values[index - 1] =
                        value.map_err(|cause| table.fault(row.address(column), cause))?;
                }
                entries.push(Entry {
                    line,
                    name: name(cells[0]),
                    alias: rest.next().map(|cell| name(cell)),
                    values,
                });
                Ok(())
            },
        )?;
        if let Some(column) = columns[2].filter(|_| roles[2].role == Role::Demand) {
            doubt_negative_demands(&list, column, &entries)?;
        }
        Ok(Self {
            entries,
            left_out: list.notes.account.left_out,
            headers: list.titles,
            is_unnamed: false,
        })
    }
}

/// Whether all that `table` holds, after any words, is one row or column of numbers.
fn is_unnamed(table: &Table, is_header: &dyn Fn(&[String]) -> bool) -> bool {
    let is_words = |row: &Row| row.filled().all(|cell| is_word(cell.1));
    let rows = Vec::from_iter(table.rows().skip_while(is_words).take(EARLY));
    let header = table
        .rows()
        .take_while(is_words)
        .last()
        .filter(|row| row.filled().count() > 1);
    let is_one_row = |row: &Row| {
        header.map_or(row.filled().count() > 2, |header| {
            !is_header(&titles_of(header, EARLY))
        })
    };
    let is_line =
        rows.iter().all(|row| row.filled().count() == 1) || rows.len() == 1 && is_one_row(&rows[0]);
    !rows.is_empty()
        && is_line
        && rows
            .iter()
            .all(|row| row.filled().all(|cell| is_number(cell.1)))
}

/// The column of each of `roles`, and one of further names.
fn columns(list: &List, roles: &[Vocabulary; 5]) -> Result<(Vec<Option<u32>>, Option<u32>)> {
    let (mut columns, is_of_nodes) = (list.columns(roles)?, roles[1].role == Role::Supply);
    let title = |column: u32| list.titles[column as usize].as_str();
    let spare = list.spare(&columns);
    let is_index = |&column: &u32| {
        (title(column).is_empty() || title(column).starts_with("Unnamed: "))
            && list.has_numbers(column)
    };
    columns[0] = columns[0].or(spare.iter().copied().min_by_key(is_index));
    let is_of_names = |&column: &u32| {
        Some(column) != columns[0]
            && (has_word(title(column), "id code no nr number") || !list.has_numbers(column))
    };
    let alias = spare
        .iter()
        .copied()
        .find(is_of_names)
        .filter(|_| !columns[0].is_some_and(|own| list.is_named(Role::Node, own)));
    let unread = list.unread(&columns, roles);
    if columns[1..4]
        .iter()
        .chain(columns[4..].iter().filter(|_| is_of_nodes))
        .any(Option::is_some)
        && columns[0].is_some()
    {
        let open = Vec::from_iter(
            (1..5)
                .filter(|&index| columns[index].is_none())
                .map(|index| roles[index].role),
        );
        let is_stated = (1..5)
            .any(|index| columns[index].is_some_and(|own| list.is_named(roles[index].role, own)));
        list.doubt_unread(if is_stated { &[] } else { &unread }, &open)?;
        columns[1]
            .filter(|_| is_of_nodes)
            .map_or(Ok(()), |column| doubt_signs(list, column))?;
        return Ok((columns, alias));
    }
    // Under no known header, one column is a supply or a capacity, and two are the ends of a quota.
    let caption = list.header.map_or_else(
        || caption(list.table),
        |_| unread.first().map(|&column| title(column)),
    );
    let first_role = match (is_of_nodes, caption, unread.len()) {
        (true, None, 1) => Some(1),
        (true, Some(caption), 1) => AMOUNTS
            .iter()
            .position(|known| has_word(caption, known))
            .map(|side| side + 1),
        (false, _, count @ 1..=2) if list.header.is_none() => Some(3 - count),
        _ => None,
    };
    let Some(first_role) = first_role.filter(|_| columns[0].is_some()) else {
        let (first, second) = (roles[1].role, roles[2].role);
        let cause = list.fault(format!("expected a header such as name,{first},{second}"));
        let likely = if is_of_nodes {
            [first, second]
        } else {
            [second, first]
        };
        let pairings = unread
            .iter()
            .flat_map(|&column| likely.map(|role| (role, column)));
        return Err(pairings
            .fold(cause, |cause, (role, column)| {
                list.offer(cause, role, column)
            })
            .into());
    };
    (columns[first_role..].iter_mut().zip(unread)).for_each(|(role, column)| *role = Some(column));
    Ok((columns, alias))
}

/// What a series without a header is called: pandas prints its name below it, and a person types
/// "Demand" above.
fn caption<'a>(table: &Table<'a>) -> Option<&'a str> {
    let printed = table
        .rows()
        .last()?
        .text()
        .strip_prefix("Name: ")
        .and_then(|rest| Some(rest.split_once(", dt")?.0));
    let is_demand = |text: &&str| matches!(&words(text)[..], [word] if ["demand", "demands"].contains(&&**word));
    let typed = table
        .rows()
        .take(EARLY)
        .filter(|row| !row.is_remark())
        .map(|row| {
            if row.text().is_empty() {
                row.lead().1
            } else {
                row.text()
            }
        });
    printed.or_else(|| { typed }.find(is_demand))
}

/// Under "Supply/Demand", some books give supplies a minus and others demands.
fn doubt_signs(list: &List, column: u32) -> Result<()> {
    let title = &list.titles[column as usize];
    let says_which = title
        .to_lowercase()
        .replace([' ', '(', ')'], "")
        .contains("supply+");
    let has_minus = list
        .early
        .iter()
        .any(|row| row.cell(column).starts_with(['-', '(']) && is_number(row.cell(column)));
    if !has_word(title, "supply")
        || !has_word(title, "demand")
        || !has_minus
        || says_which
        || list.is_named(Role::Supply, column)
    {
        return Ok(());
    }
    let cause = list.fault(format!(
        "column {} does not say which sign a supply has",
        list.title(column)
    ));
    let naming = |role| vec![list.naming(&[(role, column)])];
    let cause = cause.with_remedy("If supplies are positive", naming(Role::Supply));
    Ok(list
        .table
        .reading()
        .doubt(cause.with_remedy("If demands are positive", naming(Role::Demand)))?)
}

/// A negative demand is a supply, which a whole file of them is hardly meant to be.
fn doubt_negative_demands(list: &List, column: u32, entries: &[Entry]) -> Result<()> {
    let demands = entries
        .iter()
        .filter_map(|entry| Decimal::parse(entry.values[1].as_ref()?).ok());
    let mut demands = demands.filter(|demand| !demand.is_zero()).peekable();
    if demands.peek().is_none()
        || !demands.all(Decimal::is_negative)
        || list.is_named(Role::Demand, column)
    {
        return Ok(());
    }
    let naming = |role| vec![list.naming(&[(role, column)])];
    let cause = list.fault("every demand is negative, and so would be a supply");
    let cause = cause.with_remedy(
        "To read them as demands, with a minus as their sign",
        naming(Role::Supply),
    );
    Ok(list
        .table
        .reading()
        .doubt(cause.with_remedy("To read them as supplies", naming(Role::Demand)))?)
}

fn value(
    numbers: &mut Numbers,
    role: Role,
    cell: &str,
    mark: &DecimalMark,
) -> Result<Option<String>, Diagnostic> {
    if ["", "-", "NA"].contains(&cell) {
        return Ok(None);
    } else if role == Role::Group {
        return Ok(Some(name(cell)));
    }
    let text = numbers.plain(&role.to_string(), cell, mark)?;
    let is_limit = matches!(role, Role::Capacity | Role::Max);
    match CellKind::of(cell).is_numeric()
        && (is_limit || !is_infinite(text.trim_start_matches('-')))
    {
        true => Ok(Some(text)),
        false => Err(message!("the {role} {} is no finite number", quoted(cell)).into()),
    }
}
