//! What every reader of a network or a table hands on.

use super::draft::Draft;
use super::table::{Table, choices, edges, matrix, pairs, transport};
use super::{Text, dimacs, table};
use crate::base::{Message, NodeId, ParseError, Setting, message};
use crate::problem::{Account, Format, Names, Question, Reading};

/// What a file asks by itself.
#[derive(Debug)]
pub(crate) enum Kind {
    /// Arcs with costs, and perhaps supplies.
    Costs,
    /// Arcs without costs, and perhaps a source and a sink.
    Capacities([Option<NodeId>; 2]),
    /// Pairs from rows to columns; for each node, whether it is a row.
    Pairs(Vec<bool>),
    /// Unlimited lanes from rows, which supply, to columns, which demand.
    Transport(Vec<bool>),
}

/// A file that has been read.
#[derive(Debug)]
pub(crate) struct Contents {
    pub(crate) draft: Draft,
    pub(crate) names: Names,
    pub(crate) kind: Kind,
    /// A noun that the file does not give is empty.
    pub(crate) account: Account,
}

impl Contents {
    /// Hands `text` to the reader of its format.
    pub(crate) fn read(
        mut text: Text<'_>,
        format: Format,
        question: &Question,
    ) -> Result<Self, ParseError> {
        let Reading { labels, sheet, .. } = &question.reading;
        let refuse = |cause: Message| {
            Err(ParseError::without_line(message!(
                "{} {format} input",
                cause
            )))
        };
        if let (Some(labels), Format::Dimacs | Format::Edges | Format::Pairs) = (labels, format) {
            return refuse(message!("{} does not apply to", labels.setting()));
        } else if matches!(format, Format::Dimacs | Format::Matrix | Format::Transport) {
            table::check_named(question, &[])?;
        }
        if format == Format::Dimacs {
            return dimacs::read(text, question.decimals);
        } else if matches!(format, Format::Baby | Format::Grid) {
            return refuse("there is no network or matrix in".into());
        }
        text.read_all(None)?;
        let has_side_table = question.supplies.is_some() || question.quotas.is_some();
        if sheet.is_some() && text.sheet.is_none() && !has_side_table {
            return Err(ParseError::without_line(message!(
                "{} needs a workbook, and this is text",
                Setting::SHEET
            )));
        }
        let table = Table::read(&mut text, question)?;
        match format {
            Format::Matrix => matrix::read(&table),
            Format::Transport => transport::read(&table),
            Format::Pairs => pairs::read(&table),
            Format::Choices => choices::read(&table),
            _ => edges::read(&table),
        }
    }
}
