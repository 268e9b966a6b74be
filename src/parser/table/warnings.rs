//! Warns of what is valid in an edge list, but probably not what was meant.

use std::collections::HashMap;

use super::edges::Columns;
use super::headers::words;
use super::numbers::is_number;
use super::rows::Row;
use crate::base::{ParseWarning, quoted};
use crate::problem::{Question, likeness};

/// A misspelt header would otherwise make every arc unlimited or free without a word.
pub(super) fn unread_numbers(columns: &Columns, first: &Row) -> Option<ParseWarning> {
    let missing = match (columns.capacity, columns.cost) {
        (None, _) => "capacity",
        (_, None) => "cost",
        _ => return None,
    };
    let (_, title) = columns.header.filled().find(|&(column, title)| {
        let is_read = columns.ends.contains(&column) || columns.numbers().contains(&column);
        !is_read && is_number(first.cell(column)) && !title.eq_ignore_ascii_case("id")
    })?;
    let title = quoted(title);
    let cause =
        format!("no column is headed {missing}, and the numbers under {title} are not read");
    Some(ParseWarning::new(columns.header.line, cause))
}

/// The `#` may also be the start of a name.
pub(super) fn commented_arc(columns: &Columns, row: &Row) -> Option<ParseWarning> {
    let has_number = columns
        .numbers()
        .into_iter()
        .any(|column| is_number(row.cell(column)));
    let cause = "this row is left out as a comment; if the # is part of a name, put it in quotes";
    (row.len() == columns.header.len() && has_number).then(|| ParseWarning::new(row.line, cause))
}

pub(super) fn least_profit(columns: &Columns, question: &Question) -> Option<ParseWarning> {
    let title = columns.header.cell(columns.cost?);
    (!question.maximize && words(title).iter().any(|word| word == "profit")).then(|| {
        let cause = format!(
            "{} is read as a cost; --maximize seeks the most",
            quoted(title)
        );
        ParseWarning::new(columns.header.line, cause)
    })
}

/// The first two names that look alike. Single letters often differ only in case on purpose.
pub(super) fn near_twins(names: &[String]) -> Option<ParseWarning> {
    let mut seen = HashMap::new();
    names.iter().find_map(|name| {
        let twin = seen.insert(likeness(name), name)?;
        let is_by_letter = name.chars().filter(|mark| mark.is_alphabetic()).count() == 1
            && name.to_lowercase() == twin.to_lowercase();
        let cause = format!(
            "{} and {} are read as two nodes",
            quoted(twin),
            quoted(name)
        );
        (!is_by_letter).then(|| ParseWarning::new(None, cause))
    })
}
