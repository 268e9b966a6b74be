//! Edge lists: a header, then one arc a row between named nodes.

use std::collections::HashMap;
use std::io::Read;

use super::dialect::{EARLY_ROWS, Table};
use super::headers::{EDGE_ROLES, find_columns, roles_in};
use super::numbers::Numbers;
use super::rows::{Row, Rows, is_total};
use super::warnings;
use crate::base::{Decimal, NodeId, ParseError, ParseWarning, quoted};
use crate::parser::Text;
use crate::parser::contents::{Contents, Kind};
use crate::parser::draft::Draft;
use crate::problem::{Names, Question};

const EXAMPLE: &str = "such as from,to,capacity,cost";

pub(in crate::parser) fn read(
    text: Text<impl Read>,
    question: &Question,
) -> Result<Contents, ParseError> {
    let table = Table::read(text, is_header)?;
    let columns = Columns::of(&table)?;
    let mut reader = Reader {
        draft: Draft::new(question.decimals),
        numbers: Numbers::new(&table, Some(columns.numbers())),
        columns: &columns,
        nodes: HashMap::new(),
        warnings: Vec::from_iter(warnings::least_profit(&columns, question)),
    };
    let mut rows = table.rows();
    while let Some(row) = rows.next()? {
        if row.line > columns.header.line {
            reader.take(row)?;
        }
    }
    reader.finish()
}

fn is_header(row: &Row) -> bool {
    matches!(roles_in(row.cells(), &EDGE_ROLES), [true, true, numbers @ ..] if numbers.contains(&true))
}

pub(super) struct Columns {
    /// With each title above the cells that it heads.
    pub(super) header: Row,
    pub(super) ends: [usize; 2],
    lower: Option<usize>,
    pub(super) capacity: Option<usize>,
    pub(super) cost: Option<usize>,
}

impl Columns {
    fn of(table: &Table) -> Result<Self, ParseError> {
        let header = table.aligned(find_header(table.rows())?)?;
        let [Some(tail), Some(head), lower, capacity, cost] = find_columns(&header, &EDGE_ROLES)?
        else {
            unreachable!("a header names both ends");
        };
        Ok(Self {
            header,
            ends: [tail, head],
            lower,
            capacity,
            cost,
        })
    }

    pub(super) fn numbers(&self) -> Vec<usize> {
        [self.lower, self.capacity, self.cost]
            .into_iter()
            .flatten()
            .collect()
    }

    /// A cell too many or too few shifts the numbers into the wrong columns.
    fn check_length(&self, row: &Row) -> Result<(), ParseError> {
        row.check_width(self.header.len())?;
        let mut needed = self.capacity.into_iter().chain(self.cost);
        needed
            .find(|&column| column >= row.len())
            .map_or(Ok(()), |column| {
                let title = quoted(self.header.cell(column));
                Err(row.error_at(column, format!("the row ends before its {title} cell")))
            })
    }
}

/// The first row that is a header. One that is a comment counts only if there is no other.
fn find_header(mut rows: Rows) -> Result<Row, ParseError> {
    let (mut commented, mut fault) = (None, None);
    for _ in 0..EARLY_ROWS {
        let Some(row) = rows.next()? else { break };
        match (is_header(row), row.is_remark) {
            (true, false) => return Ok(row.clone()),
            (true, true) => commented = Some(row.clone()),
            (false, false) if fault.is_none() => fault = why_no_header(row),
            _ => {}
        }
    }
    let missing = || ParseError::without_line(format!("an edge list needs a header, {EXAMPLE}"));
    commented.ok_or_else(|| fault.unwrap_or_else(missing))
}

/// `None` for a row that is too short to be more than a title.
fn why_no_header(row: &Row) -> Option<ParseError> {
    Some(row.error(match roles_in(row.cells(), &EDGE_ROLES) {
        [true, true, ..] => format!("the header needs a capacity or a cost column, {EXAMPLE}"),
        _ if row.filled().count() <= 2 => return None,
        [_, _, false, false, false] => format!(
            "an edge list needs a header that names its columns, {EXAMPLE}; for a cost matrix, give --format matrix"
        ),
        _ => format!("the header needs a from and a to column, {EXAMPLE}"),
    }))
}

struct Reader<'a> {
    draft: Draft,
    numbers: Numbers<'a>,
    columns: &'a Columns,
    nodes: HashMap<Box<str>, NodeId>,
    warnings: Vec<ParseWarning>,
}

impl Reader<'_> {
    fn take(&mut self, row: &Row) -> Result<(), ParseError> {
        let columns = self.columns;
        if row.is_remark {
            self.warnings.extend(warnings::commented_arc(columns, row));
            return Ok(());
        }
        let names = columns.ends.map(|column| row.cell(column));
        if names == columns.ends.map(|column| columns.header.cell(column)) && is_header(row) {
            // Files that were joined repeat their header.
            return match row.filled().eq(columns.header.filled()) {
                true => Ok(()),
                false => Err(row.error("a second header, with other columns than the first")),
            };
        }
        if let Some(end) = names.iter().position(|name| name.is_empty()) {
            let first = row.filled().next().map_or("", |(_, cell)| cell);
            if !is_total(first) && !row.is_note() {
                let cause = format!("the {} node is missing", EDGE_ROLES[end].name);
                return Err(row.error_at(columns.ends[end], cause));
            }
            let cause = format!("{} is no arc, and is left out", quoted(first));
            self.warnings.push(ParseWarning::new(row.line, cause));
            return Ok(());
        }
        columns.check_length(row)?;
        if self.nodes.is_empty() {
            self.warnings.extend(warnings::unread_numbers(columns, row));
        }

        let lower = self.read(row, columns.lower, |draft, text| match text {
            "" => Ok(Decimal::default()),
            _ => draft.number("lower bound", text),
        })?;
        let capacity = self.read(row, columns.capacity, |draft, text| match text {
            "" => Ok(None),
            _ => draft.capacity(text, lower),
        })?;
        let cost = self.read(row, columns.cost, |draft, text| draft.number("cost", text))?;
        let ends = names.map(|name| self.node(name));
        let added = self.draft.add_arc(ends, lower, capacity, cost);
        added.map_err(|cause| row.error(cause))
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
        let text = self.numbers.plain(row.cell(column));
        let value = text.and_then(|text| parse(&mut self.draft, &text));
        value.map_err(|cause| row.error_at(column, cause))
    }

    fn node(&mut self, name: &str) -> NodeId {
        if let Some(&node) = self.nodes.get(name) {
            return node;
        }
        let node = self.draft.network.add_node(0);
        self.nodes.insert(name.into(), node);
        node
    }

    fn finish(mut self) -> Result<Contents, ParseError> {
        let mut names = vec![String::new(); self.nodes.len()];
        for (name, node) in self.nodes {
            names[node.index()] = name.into();
        }
        self.warnings.extend(warnings::near_twins(&names));
        let kind = match self.columns.cost {
            Some(_) => Kind::Costs,
            None => Kind::Capacities([None; 2]),
        };
        Ok(Contents {
            description: String::new(),
            nouns: [None, None],
            draft: self.draft,
            names: Names::Listed(names),
            kind,
            warnings: self.warnings,
        })
    }
}
