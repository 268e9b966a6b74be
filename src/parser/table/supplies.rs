//! The supplies of an edge list: one node a row.

use std::collections::HashMap;
use std::io::Read;

use super::headers::{SUPPLY_ROLES, find_columns, has_roles};
use super::numbers::{Numbers, is_number};
use super::rows::{Row, Table, is_total};
use crate::Supplies;
use crate::parser::{ParseError, Text};
use crate::problem::{Decimal, NumberError, quoted};

fn is_header(row: &Row) -> bool {
    let has = |role| has_roles(row, &SUPPLY_ROLES, &[role]);
    (has(1) || has(2)) && row.filled().count() > 1 && !row.filled().any(|(_, cell)| is_number(cell))
}

struct Columns {
    node: usize,
    supply: Option<usize>,
    demand: Option<usize>,
    width: usize,
}

impl Columns {
    fn from_header(header: &Row) -> Result<Self, ParseError> {
        let [node, supply, demand] = find_columns(header, &SUPPLY_ROLES)?;
        let other = header
            .filled()
            .map(|(column, _)| column)
            .find(|&column| ![supply, demand].contains(&Some(column)));
        Ok(Self {
            node: node.or(other).unwrap_or(0),
            supply,
            demand,
            width: header.len(),
        })
    }

    /// Without a header, a row is a name and then a supply.
    fn from_data(row: &Row) -> Result<Option<Self>, ParseError> {
        match row.filled().collect::<Vec<_>>()[..] {
            [(node, _), (supply, amount)] if is_number(amount) => Ok(Some(Self {
                node,
                supply: Some(supply),
                demand: None,
                width: supply + 1,
            })),
            ref cells if cells.len() > 1 && cells.iter().any(|(_, cell)| is_number(cell)) => {
                Err(row.error("the supplies need a header, such as node,supply"))
            }
            _ => Ok(None),
        }
    }

    /// The supply minus the demand, as plain text.
    fn amount(&self, row: &Row, numbers: &Numbers) -> Result<String, ParseError> {
        let read = |column: Option<usize>| {
            let Some(column) = column.filter(|&column| !row.cell(column).is_empty()) else {
                return Ok("0".to_owned());
            };
            let text = numbers
                .plain(row.cell(column))
                .map_err(|cause| row.error_at(column, cause))?;
            match Decimal::parse(&text) {
                Err(NumberError::Malformed) => {
                    Err(row.error_at(column, format!("{} is not a finite number", quoted(&text))))
                }
                _ => Ok(text.into_owned()),
            }
        };
        let is_zero =
            |text: &str| Decimal::parse(text).is_ok_and(|number| number.units(0) == Some(0));
        match [read(self.supply)?, read(self.demand)?] {
            [supply, demand] if is_zero(&demand) => Ok(supply),
            [supply, demand] if is_zero(&supply) => Ok(demand
                .strip_prefix('-')
                .map_or_else(|| format!("-{demand}"), String::from)),
            both => {
                let net = both.map(|text| Decimal::parse(&text).ok());
                let net = net[0]
                    .zip(net[1])
                    .and_then(|(supply, demand)| supply.minus(demand));
                net.map(|net| net.to_string()).ok_or_else(|| {
                    row.error("the supply minus the demand does not fit in 128 bits")
                })
            }
        }
    }
}

impl Supplies {
    /// Reads a CSV file with a column of nodes and one of supplies, of demands, or of each.
    /// Without a header, each row is a name and a supply.
    ///
    /// # Errors
    /// If the columns cannot be told, an amount is no number, or a node is given twice.
    pub fn read(text: Text<impl Read>) -> Result<Self, ParseError> {
        let table = Table::read(text, is_header)?;
        let mut rows = table.rows();
        let (columns, mut first) = loop {
            let missing = || {
                ParseError::without_line(
                    "there are no supplies; expected a header such as node,supply",
                )
            };
            let row = rows.next()?.ok_or_else(missing)?;
            if is_header(row) {
                break (Columns::from_header(row)?, None);
            } else if let Some(columns) = Columns::from_data(row)? {
                break (columns, Some(row.clone()));
            }
        };
        let numbers = Numbers::new(
            &table,
            Some(
                [columns.supply, columns.demand]
                    .into_iter()
                    .flatten()
                    .collect(),
            ),
        );
        let (mut amounts, mut lines) = (Vec::new(), HashMap::new());
        let mut take = |row: &Row| {
            let name = row.cell(columns.node);
            if row.follows_gap && row.filled().count() == 1 && !name.is_empty() {
                return Ok(());
            } else if name.is_empty() {
                return Err(row.error_at(columns.node, "the node is missing"));
            } else if let Some((column, _)) =
                row.filled().find(|&(column, _)| column >= columns.width)
            {
                return Err(row.error_at(
                    column,
                    format!("more cells than the first row's {}", columns.width),
                ));
            } else if let Some(line) = lines.insert(name.to_owned(), row.line) {
                return Err(row.error(format!(
                    "node {} is given twice, first on line {line}",
                    quoted(name)
                )));
            }
            let amount = columns.amount(row, &numbers)?;
            // A row of sums that balance says nothing; any other shows up as a node without arcs.
            if !is_total(name) || amount != "0" {
                amounts.push((name.to_owned(), amount));
            }
            Ok(())
        };
        first.take().map_or(Ok(()), |row| take(&row))?;
        while let Some(row) = rows.next()? {
            take(row)?;
        }
        Ok(Self { amounts })
    }
}
