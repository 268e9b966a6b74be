//! Which cells hold which part of a problem, and the problem that they hold.

use std::borrow::Cow;

use foldhash::HashSet;

use super::book::{Book, doubt_hidden};
use super::list::{self, Listing};
use super::matrix::{self, Tableau};
use super::notes::Notes;
use super::numbers::Numbers;
use super::vector::Vector;
use super::{Result, Table, check_named, joining, pointed, shape};
use crate::base::{Diagnostic, message};
use crate::parser::contents::{Contents, Kind};
use crate::problem::{Format, Names, Problem, Question, Quotas, likeness};

pub(super) enum Layout<'a> {
    /// Blocks of costs, with amounts in their margins or elsewhere.
    Tableau(Tableau<'a>),
    /// An item on each row.
    List(Listing<'a>),
}

impl<'a> Layout<'a> {
    /// The layout that the reading points at, or else the one that the file's own words state.
    /// Without a `format`, they must state that too.
    pub(super) fn of(
        book: &'a Book,
        question: &'a Question,
        format: Option<Format>,
    ) -> Result<Self> {
        if !question.reading.cells.is_empty() {
            return pointed::layout(book, question, format);
        }
        let table = Table::whole(book.main_sheet(question)?, question);
        let notes = book.notes(&[table.sheet.name]);
        Self::of_table(table, format, Vec::new(), notes)
    }

    /// The layout of one table, with `amounts` that stand elsewhere.
    pub(super) fn of_table(
        table: Table<'a>,
        format: Option<Format>,
        amounts: Vec<Vector<'a>>,
        notes: Notes,
    ) -> Result<Self> {
        for &range in &table.ranges {
            doubt_hidden(table.sheet, range, table.reading())?;
        }
        let format = match format {
            None => shape::format_of_list(&table)?,
            stated => stated,
        };
        Ok(match format {
            None | Some(Format::Matrix | Format::Transport | Format::Adjacency) => {
                check_named(table.question, &[])?;
                Self::Tableau(matrix::layout(table, format, amounts, notes)?)
            }
            Some(format) => {
                if let Some(labels) = table.reading().labels.filter(|_| format != Format::Choices) {
                    return Err(
                        message!("{} does not apply to {format} input", labels.setting()).into(),
                    );
                }
                Self::List(Listing {
                    table,
                    format,
                    amounts,
                    notes,
                })
            }
        })
    }

    pub(super) fn format(&self) -> Format {
        match self {
            Self::Tableau(tableau) => tableau.format(),
            Self::List(listing) => listing.format,
        }
    }

    /// Takes time linear in the filled cells.
    pub(super) fn extract(self) -> Result<Extract> {
        match self {
            Self::Tableau(tableau) => tableau.extract(),
            Self::List(listing) => list::extract(listing),
        }
    }
}

/// All that a table says.
pub(super) struct Extract {
    contents: Contents,
    format: Format,
    /// From amounts for one side of an assignment.
    pub(super) quotas: Option<Quotas>,
}

impl Extract {
    pub(super) fn new(
        numbers: Numbers,
        names: Names,
        kind: Kind,
        format: Format,
        mut notes: Notes,
    ) -> Result<Self> {
        let (draft, unit) = numbers.finish()?;
        notes
            .clauses
            .extend(unit.map(|unit| format!("costs in {unit}")));
        let account = notes.finish();
        let contents = Contents {
            draft,
            names,
            kind,
            account,
        };
        Ok(Self {
            contents,
            format,
            quotas: None,
        })
    }

    pub(super) fn labels(&self) -> [&[String]; 2] {
        match &self.contents.names {
            Names::Listed(names) => [names, &[]],
            Names::Table {
                row_labels,
                column_labels,
                ..
            } => [row_labels, column_labels],
            Names::Numbers => [&[]; 2],
        }
    }

    pub(super) fn into_problem(mut self, question: &Question) -> Result<Problem, Diagnostic> {
        let mut question = Cow::Borrowed(question);
        if let Some(own) = self.quotas.take() {
            let is_saved = question.reading.is_saved;
            let quotas = question.to_mut().quotas.get_or_insert_default();
            // A saved answer records them too, and the file has the last word.
            let names = HashSet::from_iter(own.entries.iter().map(|entry| likeness(&entry.name)));
            quotas
                .entries
                .retain(|entry| !is_saved || !names.contains(&likeness(&entry.name)));
            quotas.entries.extend(own.entries);
        }
        let question = joining::joined(&question, self.labels(), self.format)?;
        Ok(self.contents.into_problem(self.format, &question)?)
    }
}
