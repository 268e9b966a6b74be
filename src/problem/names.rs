//! What a file calls its nodes.

use std::fmt;

use crate::NodeId;

#[derive(Clone, Debug)]
pub(crate) enum Names {
    /// DIMACS: numbers from 1, which take no memory.
    Numbers,
    /// An edge list: one distinct name for each node.
    Listed(Vec<String>),
    /// A matrix: the rows, then the columns. Labels may repeat, and a side may have none.
    Table {
        rows: usize,
        row_labels: Vec<String>,
        column_labels: Vec<String>,
    },
}

/// A node as its file calls it, which for a row or column may not say which of the two it is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Label<'a> {
    Number(usize),
    Text(&'a str),
}

impl Names {
    pub(crate) fn label(&self, node: NodeId) -> Label<'_> {
        let (labels, index) = match self {
            Self::Numbers => return Label::Number(node.index() + 1),
            Self::Listed(names) => (names, node.index()),
            Self::Table {
                rows, row_labels, ..
            } if node.index() < *rows => (row_labels, node.index()),
            Self::Table {
                rows,
                column_labels,
                ..
            } => (column_labels, node.index() - rows),
        };
        let text = labels.get(index).filter(|text| !text.is_empty());
        text.map_or(Label::Number(index + 1), |text| Label::Text(text))
    }

    /// The label, with "row" or "column" before a bare number of a matrix.
    pub(crate) fn name(&self, node: NodeId) -> String {
        match (self, self.label(node)) {
            (Self::Table { rows, .. }, Label::Number(number)) => {
                format!(
                    "{} {number}",
                    if node.index() < *rows {
                        "row"
                    } else {
                        "column"
                    }
                )
            }
            (_, label) => label.to_string(),
        }
    }
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

/// `text` on one line, with control characters spelled out so that no terminal acts on them.
pub(crate) fn printable(text: impl ToString) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        match character.is_control() {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
    }
    shown
}

/// A file's text for a message: in quotes, printable and short.
pub(crate) fn quoted(text: &str) -> String {
    crate::parser::quoted(text.as_bytes())
}
