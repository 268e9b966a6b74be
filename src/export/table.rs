//! Tables about nodes and arcs, for a terminal or a page.

use std::io::{self, Write};

use super::columns::write_columns;
use crate::base::Exact;
use crate::problem::{Phrase, Problem};

/// What the cells of a column hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    Number,
    /// The length of a bar, in percent.
    Bar,
    /// The number of a step, which a page links to.
    Step,
}

/// Built column by column. Only the first rows are worked out, so those should matter most.
pub(super) struct Table {
    /// A sentence that leads to the table, or stands for it if there are no rows. It may be empty.
    pub(super) title: String,
    pub(super) headings: Vec<(Kind, String)>,
    pub(super) rows: Vec<Vec<Phrase>>,
    /// How many rows there are beyond those.
    pub(super) left_out: usize,
    /// Whether there are more still, which nobody has counted.
    pub(super) is_partial: bool,
    /// What the last column adds up to, over all rows.
    pub(super) total: Option<Exact>,
}

impl Table {
    pub(super) fn new(title: &str, rows: usize, most_rows: usize) -> Self {
        Self {
            title: title.to_owned(),
            headings: Vec::new(),
            rows: vec![Vec::new(); rows.min(most_rows)],
            left_out: rows.saturating_sub(most_rows),
            is_partial: false,
            total: None,
        }
    }

    pub(super) fn add(&mut self, kind: Kind, heading: &str, cell: &dyn Fn(usize) -> Phrase) {
        self.headings.push((kind, heading.to_owned()));
        for (index, row) in self.rows.iter_mut().enumerate() {
            row.push(cell(index));
        }
    }

    pub(super) fn text(&mut self, heading: &str, cell: &dyn Fn(usize) -> Phrase) {
        self.add(Kind::Text, heading, cell);
    }

    pub(super) fn number(&mut self, heading: &str, cell: &dyn Fn(usize) -> Phrase) {
        self.add(Kind::Number, heading, cell);
    }

    /// A bar for each row's `size`, the longest of them across the whole column.
    pub(super) fn bars(&mut self, size: &dyn Fn(usize) -> f64) {
        let longest = (0..self.rows.len())
            .map(size)
            .fold(f64::MIN_POSITIVE, f64::max);
        self.add(Kind::Bar, "", &|row| {
            format!("{:.1}", 100.0 * (size(row) / longest).max(0.0)).into()
        });
    }

    /// Writes it for a terminal.
    pub(super) fn write(&self, problem: &Problem, out: &mut dyn Write) -> io::Result<()> {
        let colon = if self.rows.is_empty() { "" } else { ":" };
        writeln!(out, "{}{colon}", self.title)?;
        let mut lines = vec![
            self.headings
                .iter()
                .map(|heading| heading.1.clone())
                .collect::<Vec<_>>(),
        ];
        for row in &self.rows {
            lines.push(row.iter().map(|cell| problem.spell(cell)).collect());
        }
        write_columns(out, lines.iter(), usize::MAX).map(drop)
    }
}

impl Phrase {
    /// With its sign, if it is a rise too.
    pub(super) fn change(change: &Exact) -> Self {
        let sign = if *change > Exact::from(0) { "+" } else { "" };
        format!("{sign}{change}").into()
    }
}
