//! What a file calls its nodes.

use std::borrow::Cow;
use std::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::base::{Decimal, Message, NodeId, message, quoted};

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
        let side = match (self, self.label(node)) {
            (Self::Table { rows, .. }, Label::Number(_)) if node.index() < *rows => "row ",
            (Self::Table { .. }, Label::Number(_)) => "column ",
            _ => "",
        };
        format!("{side}{}", self.label(node))
    }

    /// The node that a flag names, among `count`; otherwise the end of a message about it.
    pub(crate) fn find(&self, name: &str, count: usize) -> Result<NodeId, Message> {
        let index = if let Self::Listed(names) = self {
            let wanted: String = name.trim().nfc().collect();
            let index = names
                .iter()
                .position(|known| name_key(known) == name_key(&wanted));
            index.ok_or_else(|| suggestion(names, name))?
        } else {
            let number = name
                .trim()
                .parse()
                .ok()
                .filter(|number| (1..=count).contains(number));
            number.ok_or_else(|| format!(", whose nodes are 1 to {count}"))? - 1
        };
        Ok(NodeId(index as u32))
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

/// What tells one name from another. R writes 100000 as `1e+05` in one column and in full in the
/// next, so those are one name.
#[inline]
pub(crate) fn name_key(name: &str) -> Cow<'_, str> {
    match name.as_bytes() {
        [b'1'..=b'9', .., b'e', b'+', _, _] => {
            Decimal::parse(name).map_or(name.into(), |number| number.to_string().into())
        }
        _ => name.into(),
    }
}

/// What a name shares with its likely misspellings: in another case, with other blanks, with a
/// full stop, commented out with `#`, or as another spelling of its number.
pub(crate) fn likeness(name: &str) -> String {
    if name.starts_with(['0', '+']) || name.contains('.') || name.contains("e+") {
        let number = Decimal::parse(name)
            .ok()
            .filter(|number| number.is_in_double_range());
        if let Some(number) = number {
            return number.to_string();
        }
    }
    let name = name.strip_suffix(".0").unwrap_or(name);
    let name = name.trim_start_matches('#').trim_end_matches('.');
    if name.bytes().all(|byte| byte.is_ascii_graphic()) {
        return name.to_ascii_lowercase();
    }
    String::from_iter(name.nfkc().filter(|mark| !mark.is_whitespace())).to_lowercase()
}

/// The one of `names` that `name` most likely stands for: one that looks alike, or is a slip of
/// the hand away. Linear in the length of all names.
fn nearest<'a>(names: impl IntoIterator<Item = &'a String>, name: &str) -> Option<&'a String> {
    /// Edit distance takes the product of two lengths, so longer names must look alike.
    const LONGEST: usize = 100;
    let wanted = likeness(name);
    // One slip in three letters; with more, any short name would resemble any other.
    let most_slips = wanted.chars().count() / 3;
    let slips = |known: &String| match likeness(known) {
        known if known == wanted => 0,
        known if known.len().max(wanted.len()) > LONGEST => usize::MAX,
        known => strsim::osa_distance(&known, &wanted),
    };
    (names.into_iter().map(|known| (slips(known), known)))
        .filter(|&(slips, _)| slips <= most_slips)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, known)| known)
}

/// The end of a message about an unknown `name`: the [`nearest`] of `names`, if any is near.
pub(crate) fn suggestion<'a>(names: impl IntoIterator<Item = &'a String>, name: &str) -> Message {
    nearest(names, name).map_or_else(Message::default, |known| {
        message!("; did you mean {}?", quoted(known))
    })
}
