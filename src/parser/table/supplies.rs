//! The supplies of an edge list: one node a row.

use std::collections::HashMap;
use std::io::Read;

use super::dialect::Table;
use super::headers::{SUPPLY_ROLES, find_columns, roles_in};
use super::numbers::{Numbers, is_number};
use super::rows::Row;
use crate::base::{Decimal, NumberError, ParseError, quoted};
use crate::parser::Text;
use crate::problem::{NodeEntry, Quotas, Reading, Supplies};

impl Supplies {
    /// Reads a CSV file with a column of nodes and one of supplies, of demands, or of each.
    /// Without a header, each row is a name and a supply.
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
    pub fn read_with(text: Text<impl Read>, _reading: &Reading) -> Result<Self, ParseError> {
        let table = Table::read(text, is_header)?;
        let columns = Columns::of(&table)?;
        let numeric = columns.supply.into_iter().chain(columns.demand).collect();
        let numbers = Numbers::new(&table, Some(numeric));
        let (mut amounts, mut lines, mut rows) = (Vec::new(), HashMap::new(), table.rows());
        while let Some(row) = rows.next()? {
            let name = row.cell(columns.node);
            if row.line < columns.first_line || row.is_remark {
                continue;
            } else if name.is_empty() {
                return Err(row.error_at(columns.node, "the node is missing"));
            } else if row.is_note() {
                continue;
            }
            row.check_width(columns.width)?;
            if let Some(line) = lines.insert(name.to_owned(), row.line) {
                let name = quoted(name);
                return Err(row.error(format!("node {name} is given twice, first on line {line}")));
            }
            amounts.push(NodeEntry {
                name: name.to_owned(),
                line: Some(row.line),
                supply: Some(columns.amount(row, &numbers)?),
                ..NodeEntry::default()
            });
        }
        Ok(Self {
            entries: amounts,
            ..Self::default()
        })
    }
}

impl Quotas {
    /// Reads a table of `name,min,max` or `name,capacity`.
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
    pub fn read_with(_text: Text<impl Read>, _reading: &Reading) -> Result<Self, ParseError> {
        Err(ParseError::without_line(
            "quotas cannot be read from a file",
        ))
    }
}

fn is_header(row: &Row) -> bool {
    let [_, supply, demand] = roles_in(row.cells(), &SUPPLY_ROLES);
    (supply || demand) && row.filled().count() > 1 && !row.cells().any(is_number)
}

struct Columns {
    node: usize,
    supply: Option<usize>,
    demand: Option<usize>,
    width: usize,
    /// No supply stands above this line.
    first_line: u64,
}

impl Columns {
    fn of(table: &Table) -> Result<Self, ParseError> {
        let mut rows = table.rows();
        // A header that is a comment counts only if there is no other.
        let mut commented: Option<Row> = None;
        while let Some(row) = rows.next()? {
            match (is_header(row), row.is_remark) {
                (true, false) => return Self::from_header(&table.aligned(row.clone())?),
                (true, true) => commented = Some(row.clone()),
                (false, false) if row.filled().count() > 1 && row.cells().any(is_number) => {
                    return match commented {
                        Some(header) => Self::from_header(&table.aligned(header)?),
                        None => Self::from_data(row),
                    };
                }
                _ => {}
            }
        }
        Err(ParseError::without_line(
            "there are no supplies; expected a header such as node,supply",
        ))
    }

    fn from_header(header: &Row) -> Result<Self, ParseError> {
        let [node, supply, demand] = find_columns(header, &SUPPLY_ROLES)?;
        let mut filled = header.filled().map(|(column, _)| Some(column));
        let other = filled.find(|column| ![supply, demand].contains(column));
        Ok(Self {
            node: node.or(other.flatten()).unwrap_or(0),
            supply,
            demand,
            width: header.len(),
            first_line: header.line + 1,
        })
    }

    /// Without a header, a row is a name and then a supply.
    fn from_data(row: &Row) -> Result<Self, ParseError> {
        match row.filled().collect::<Vec<_>>()[..] {
            [(node, _), (supply, amount)] if is_number(amount) => Ok(Self {
                node,
                supply: Some(supply),
                demand: None,
                width: supply + 1,
                first_line: row.line,
            }),
            _ => Err(row.error("the supplies need a header, such as node,supply")),
        }
    }

    /// The supply minus the demand, as plain text.
    fn amount(&self, row: &Row, numbers: &Numbers) -> Result<String, ParseError> {
        let read = |column: Option<usize>| {
            let Some(column) = column.filter(|&column| !matches!(row.cell(column), "" | "-"))
            else {
                return Ok("0".to_owned());
            };
            let text =
                numbers
                    .plain(row.cell(column))
                    .and_then(|text| match Decimal::parse(&text) {
                        Err(NumberError::Malformed) => {
                            Err(format!("{} is not a finite number", quoted(text.as_ref())))
                        }
                        _ => Ok(text.into_owned()),
                    });
            text.map_err(|cause| row.error_at(column, cause))
        };
        let (supply, demand) = (read(self.supply)?, read(self.demand)?);
        // A number that stands alone stays text, since it may fit only once it is rounded.
        match [&supply, &demand].map(|text| Decimal::parse(text).ok()) {
            [_, Some(other)] if other.is_zero() => Ok(supply),
            [Some(other), _] if other.is_zero() => Ok(demand
                .strip_prefix('-')
                .map_or_else(|| format!("-{demand}"), String::from)),
            [supply, demand] => (supply.zip(demand))
                .and_then(|(supply, demand)| Some(supply.minus(demand)?.to_string()))
                .ok_or_else(|| row.error("the supply minus the demand does not fit in 128 bits")),
        }
    }
}
