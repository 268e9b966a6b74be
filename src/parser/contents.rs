//! What every reader of a network or a table hands on.

use std::io::Read;

use super::draft::Draft;
use super::{Text, dimacs, table};
use crate::base::{NodeId, ParseError, ParseWarning};
use crate::problem::{Format, Names, Question};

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
    /// How the file was read, on one line and with what was left out. Empty for DIMACS.
    pub(crate) description: String,
    /// What the file calls a row and a column, such as "reviewer" and "paper".
    pub(crate) nouns: [Option<String>; 2],
    pub(crate) warnings: Vec<ParseWarning>,
}

impl Contents {
    /// Hands `text` to the reader of its format.
    pub(crate) fn read(
        text: Text<impl Read>,
        format: Format,
        question: &Question,
    ) -> Result<Self, ParseError> {
        match format {
            Format::Dimacs => dimacs::read(text, question.decimals),
            Format::Edges => table::read_edges(text, question),
            Format::Matrix => table::read_matrix(text, question),
            _ => Err(ParseError::without_line(format!(
                "{format} input is no network or matrix"
            ))),
        }
    }
}
