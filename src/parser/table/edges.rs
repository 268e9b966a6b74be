//! Edge lists: a header, then one arc a row between named nodes.

use std::collections::HashMap;
use std::io::Read;

use super::headers::{EDGE_ROLES, find_columns, has_roles};
use super::numbers::{Numbers, is_number};
use super::rows::{Row, Table, is_total};
use crate::parser::{ParseError, ParseWarning, Text};
use crate::problem::{Contents, Decimal, Draft, Kind, Names, quoted, suggestion};
use crate::{NodeId, Question, Supplies};

const EXAMPLE: &str = "such as from,to,capacity,cost";

fn is_header(row: &Row) -> bool {
    let has = |roles: &[usize]| has_roles(row, &EDGE_ROLES, roles);
    has(&[0, 1]) && (2..EDGE_ROLES.len()).any(|role| has(&[role]))
}

struct Reader<'a> {
    draft: Draft,
    numbers: Numbers<'a>,
    header: Row,
    ends: [usize; 2],
    lower: Option<usize>,
    capacity: Option<usize>,
    cost: Option<usize>,
    nodes: HashMap<Box<str>, NodeId>,
    warnings: Vec<ParseWarning>,
}

pub(in crate::parser) fn read(
    text: Text<impl Read>,
    question: &Question,
) -> Result<Contents, ParseError> {
    let table = Table::read(text, is_header)?;
    let mut rows = table.rows();
    let header = loop {
        match rows.next()? {
            Some(row) if is_header(row) => break row.clone(),
            Some(_) => {}
            None => return Err(missing_header(&table)?),
        }
    };
    let [Some(tail), Some(head), lower, capacity, cost] = find_columns(&header, &EDGE_ROLES)?
    else {
        unreachable!("a header names both ends");
    };
    let mut reader = Reader {
        draft: Draft::new(question.decimals),
        numbers: Numbers::new(
            &table,
            Some([lower, capacity, cost].into_iter().flatten().collect()),
        ),
        header,
        ends: [tail, head],
        lower,
        capacity,
        cost,
        nodes: HashMap::new(),
        warnings: Vec::new(),
    };
    while let Some(row) = rows.next()? {
        reader.take(row)?;
    }
    reader.finish(question.supplies.as_ref())
}

fn missing_header(table: &Table) -> Result<ParseError, ParseError> {
    let mut rows = table.rows();
    while let Some(row) = rows.next()? {
        if has_roles(row, &EDGE_ROLES, &[0, 1]) {
            return Ok(row.error(format!(
                "the header needs a capacity or a cost column, {EXAMPLE}"
            )));
        } else if row.filled().count() > 2 {
            return Ok(row.error(format!(
                "an edge list needs a header that names its columns, {EXAMPLE}; for a cost matrix, give --format matrix"
            )));
        }
    }
    Ok(ParseError::without_line(format!(
        "an edge list needs a header, {EXAMPLE}"
    )))
}

impl Reader<'_> {
    fn take(&mut self, row: &Row) -> Result<(), ParseError> {
        let names = self.ends.map(|column| row.cell(column));
        if names == self.ends.map(|column| self.header.cell(column)) && is_header(row) {
            // Files that were joined repeat their header.
            let is_same = row.filled().eq(self.header.filled());
            return is_same
                .then_some(())
                .ok_or_else(|| row.error("a second header, with other columns than the first"));
        }
        if let Some(end) = names.iter().position(|name| name.is_empty()) {
            let first = row.filled().next().map_or("", |(_, cell)| cell);
            if is_total(first) || (row.follows_gap && row.filled().count() == 1) {
                self.warnings.push(ParseWarning::new(
                    row.line,
                    format!("{} is no arc, and is left out", quoted(first)),
                ));
                return Ok(());
            }
            return Err(row.error_at(
                self.ends[end],
                format!("the {} node is missing", EDGE_ROLES[end].name),
            ));
        }
        self.check_length(row)?;
        if self.draft.network.arc_count() == 0 {
            self.warn_of_unread_numbers(row);
        }

        let lower = self.read(row, self.lower, |draft, text| match text {
            "" => Ok(Decimal::default()),
            _ => draft.number("lower bound", text),
        })?;
        let capacity = self.read(row, self.capacity, |draft, text| match text {
            "" => Ok(None),
            _ => draft.capacity(text, lower),
        })?;
        let cost = self.read(row, self.cost, |draft, text| draft.number("cost", text))?;
        let ends = names.map(|name| self.node(name));
        self.draft
            .add_arc(ends, lower, capacity, cost)
            .map_err(|cause| row.error(cause))
    }

    /// A cell too many or too few shifts the numbers into the wrong columns.
    fn check_length(&self, row: &Row) -> Result<(), ParseError> {
        let width = self.header.len();
        if let Some((column, _)) = row
            .filled()
            .next_back()
            .filter(|&(column, _)| column >= width)
        {
            let cause = format!(
                "more cells than the header's {width}; put a name or number that holds the delimiter in quotes"
            );
            return Err(row.error_at(column, cause));
        }
        match [self.capacity, self.cost]
            .into_iter()
            .flatten()
            .find(|&column| column >= row.len())
        {
            Some(column) => Err(row.error_at(
                column,
                format!(
                    "the row ends before its {} cell",
                    quoted(self.header.cell(column))
                ),
            )),
            None => Ok(()),
        }
    }

    /// A misspelt header would otherwise make every arc unlimited or free without a word.
    fn warn_of_unread_numbers(&mut self, row: &Row) {
        let missing = match (self.capacity, self.cost) {
            (None, _) => "capacity",
            (_, None) => "cost",
            _ => return,
        };
        let is_read = |column| {
            self.ends.contains(&column)
                || [self.lower, self.capacity, self.cost].contains(&Some(column))
        };
        let mut unread = self.header.filled().filter(|&(column, title)| {
            !is_read(column) && is_number(row.cell(column)) && !title.eq_ignore_ascii_case("id")
        });
        if let Some((_, title)) = unread.next() {
            let cause = format!(
                "no column is headed {missing}, and the numbers under {} are not read",
                quoted(title)
            );
            self.warnings
                .push(ParseWarning::new(self.header.line, cause));
        }
    }

    /// The value of a cell; the default if the file has no such column.
    fn read<T: Default>(
        &mut self,
        row: &Row,
        column: Option<usize>,
        parse: impl FnOnce(&mut Draft, &str) -> Result<T, String>,
    ) -> Result<T, ParseError> {
        let Some(column) = column else {
            return Ok(T::default());
        };
        let value = self
            .numbers
            .plain(row.cell(column))
            .and_then(|text| parse(&mut self.draft, &text));
        value.map_err(|cause| row.error_at(column, cause))
    }

    fn node(&mut self, name: &str) -> NodeId {
        if let Some(&node) = self.nodes.get(name) {
            return node;
        }
        *self
            .nodes
            .entry(name.into())
            .or_insert(self.draft.network.add_node(0))
    }

    fn finish(mut self, supplies: Option<&Supplies>) -> Result<Contents, ParseError> {
        let joined = self.nodes.len();
        for (name, amount) in supplies.iter().flat_map(|supplies| &supplies.amounts) {
            let node = self.node(name);
            let supply = self
                .draft
                .number("supply", amount)
                .and_then(|supply| self.draft.set_supply(node, supply));
            supply.map_err(|cause| {
                ParseError::without_line(format!("--supplies, node {}: {cause}", quoted(name)))
            })?;
        }
        let mut names = vec![String::new(); self.nodes.len()];
        for (name, node) in self.nodes {
            names[node.index()] = name.into();
        }
        let network = &self.draft.network;
        if let Some(node) = network
            .nodes()
            .skip(joined)
            .find(|&node| network.supply(node) != 0)
        {
            let name = &names[node.index()];
            let cause = format!(
                "{} has a supply or demand, but no arc{}",
                quoted(name),
                suggestion(&names[..joined], name)
            );
            self.warnings.push(ParseWarning::new(None, cause));
        }
        self.warnings.extend(near_twins(&names[..joined]));
        let kind = if self.cost.is_some() {
            Kind::Costs
        } else {
            Kind::Capacities {
                source: None,
                sink: None,
            }
        };
        Ok(Contents {
            draft: self.draft,
            names: Names::Listed(names),
            kind,
            warnings: self.warnings,
        })
    }
}

/// Warns of the first two names that differ only in case. Single letters often do on purpose.
fn near_twins(names: &[String]) -> Option<ParseWarning> {
    let mut seen = HashMap::new();
    let mut words = names
        .iter()
        .filter(|name| name.chars().filter(|mark| mark.is_alphabetic()).count() > 1);
    words.find_map(|name| {
        let twin = seen.insert(name.to_lowercase(), name)?;
        Some(ParseWarning::new(
            None,
            format!(
                "{} and {} are read as two nodes",
                quoted(twin),
                quoted(name)
            ),
        ))
    })
}
