//! The rows of a sheet, and the cells of a row.

use memchr::{memchr, memchr_iter};

use super::split::{first_cell, row_length};
use super::stored::{Stored, StoredCell};
use super::{EVERYTHING, is_word};
use crate::base::{Address, Range};

/// A row that holds something, cut to a window of columns.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    /// From 0. In text, a row is numbered by the line on which it starts.
    pub(crate) index: u32,
    /// Whether an empty row stands just above it.
    pub(crate) follows_gap: bool,
    source: Source<'a>,
    window: [u32; 2],
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Text(&'a str, u8),
    Stored(&'a Stored, &'a [StoredCell]),
}

/// The rows of a range, from the top.
#[derive(Clone)]
pub(crate) struct Rows<'a> {
    rest: Source<'a>,
    /// The line on which the rest of a text starts, or the row after the last stored one.
    next_index: u32,
    range: Range,
}

/// The filled cells of a row, each with its column.
#[derive(Clone)]
pub(crate) struct Filled<'a> {
    rest: Option<Source<'a>>,
    next_column: u32,
    window: [u32; 2],
}

impl<'a> Rows<'a> {
    pub(super) fn of_text(text: &'a str, delimiter: u8, range: Range) -> Self {
        Self {
            rest: Source::Text(text, delimiter),
            next_index: 0,
            range,
        }
    }

    pub(super) fn of_stored(stored: &'a Stored, range: Range) -> Self {
        let above = (stored.cells).partition_point(|cell| cell.address.row < range.first.row);
        Self {
            rest: Source::Stored(stored, &stored.cells[above..]),
            next_index: range.first.row,
            range,
        }
    }

    /// The next row of the sheet, which may be empty.
    #[inline(always)]
    fn advance(&mut self) -> Option<Row<'a>> {
        let (index, follows_gap, source) = match &mut self.rest {
            Source::Text("", _) | Source::Stored(_, []) => return None,
            Source::Text(rest, delimiter) => {
                let (length, has_quotes) = row_length(rest, *delimiter);
                let (text, index) = (&rest[..length], self.next_index);
                let inner_lines = match has_quotes {
                    true => memchr_iter(b'\n', text.as_bytes()).count() as u32,
                    false => 0,
                };
                *rest = rest.get(length + 1..).unwrap_or("");
                self.next_index = index.saturating_add(1 + inner_lines);
                let source = Source::Text(text.trim_end_matches(' '), *delimiter);
                (index, false, source)
            }
            Source::Stored(stored, rest) => {
                let index = rest[0].address.row;
                let own = rest.iter().take_while(|cell| cell.address.row == index);
                let (cells, below) = rest.split_at(own.count());
                let follows_gap = index > self.next_index;
                (*rest, self.next_index) = (below, index + 1);
                (index, follows_gap, Source::Stored(stored, cells))
            }
        };
        let window = [self.range.first.column, self.range.last.column];
        (index <= self.range.last.row).then_some(Row {
            index,
            follows_gap,
            source,
            window,
        })
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        let mut follows_gap = false;
        loop {
            let row = self.advance()?;
            if row.index < self.range.first.row {
                continue;
            }
            follows_gap |= row.follows_gap;
            let is_usual = row.window[0] == 0
                && (row.text().trim_start_matches('"')).starts_with(char::is_alphanumeric);
            if !is_usual && row.filled().next().is_none() {
                follows_gap = true;
            } else if is_usual || !row.is_decoration() {
                return Some(Row { follows_gap, ..row });
            }
        }
    }
}

impl<'a> Iterator for Filled<'a> {
    type Item = (u32, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        self.next_inline()
    }
}

impl<'a> Filled<'a> {
    /// As `next`, for the two loops that see every cell.
    #[inline(always)]
    pub(crate) fn next_inline(&mut self) -> Option<(u32, &'a str)> {
        loop {
            let (column, cell) = match self.rest? {
                Source::Text(text, delimiter) => {
                    let (cell, rest) = first_cell(text, delimiter);
                    self.rest = rest.map(|rest| Source::Text(rest, delimiter));
                    self.next_column += 1;
                    (self.next_column - 1, cell)
                }
                Source::Stored(stored, cells) => {
                    let (first, rest) = cells.split_first()?;
                    self.rest = Some(Source::Stored(stored, rest));
                    (first.address.column, stored.text_of(first))
                }
            };
            if column > self.window[1] {
                return None;
            } else if column >= self.window[0] && !cell.is_empty() {
                return Some((column, cell));
            }
        }
    }
}

impl<'a> Row<'a> {
    #[inline(always)]
    pub(crate) fn filled(self) -> Filled<'a> {
        Filled {
            rest: Some(self.source),
            next_column: 0,
            window: self.window,
        }
    }

    /// The same row, cut to the columns from `first` to `last`.
    pub(crate) fn within(self, first: u32, last: u32) -> Self {
        let window = [first, last];
        Self { window, ..self }
    }

    /// Takes time in proportion to `column`.
    pub(crate) fn cell(self, column: u32) -> &'a str {
        let found = self.filled().find(|cell| cell.0 >= column);
        found.filter(|cell| cell.0 == column).unwrap_or_default().1
    }

    /// The cells in `columns`, which rise.
    pub(crate) fn cells(self, columns: &[u32]) -> Vec<&'a str> {
        let mut filled = self.filled().peekable();
        let mut cells = Vec::with_capacity(columns.len());
        for &column in columns {
            while filled.next_if(|cell| cell.0 < column).is_some() {}
            let own = filled.next_if(|cell| cell.0 == column);
            cells.push(own.unwrap_or_default().1);
        }
        cells
    }

    /// The texts of its first filled cells, `most` of them at most.
    pub(crate) fn texts(self, most: usize) -> Vec<&'a str> {
        self.filled().take(most).map(|cell| cell.1).collect()
    }

    /// The first filled cell, with its column.
    pub(crate) fn lead(self) -> (u32, &'a str) {
        self.filled().next().unwrap_or_default()
    }

    /// How many cells are written, empty ones too. A workbook's rows have no end.
    pub(crate) fn written(self) -> u32 {
        let count = match self.source {
            Source::Stored(..) => return u32::MAX,
            Source::Text(text, mark) if mark != b' ' && memchr(b'"', text.as_bytes()).is_none() => {
                1 + memchr_iter(mark, text.as_bytes()).count()
            }
            Source::Text(text, mark) => {
                std::iter::successors(Some(text), |rest| first_cell(rest, mark).1).count()
            }
        };
        count.try_into().unwrap_or(u32::MAX)
    }

    /// One past the last filled cell.
    pub(crate) fn end(self) -> u32 {
        match self.window[1] == EVERYTHING.last.column && self.text().ends_with(char::is_numeric) {
            true => self.written(),
            false => self.filled().last().map_or(0, |cell| cell.0 + 1),
        }
    }

    pub(crate) fn address(self, column: u32) -> Address {
        Address::new(self.index, column)
    }

    /// From its first filled cell to its last.
    pub(crate) fn span(self) -> Range {
        let last = self.end().saturating_sub(1);
        Range::new(self.address(self.lead().0), self.address(last))
    }

    /// As it is written; empty in a workbook.
    pub(crate) fn text(self) -> &'a str {
        match self.source {
            Source::Text(text, _) => text,
            Source::Stored(..) => "",
        }
    }

    /// Whether it is a comment that the delimiter has split. A name such as `#7` starts none.
    pub(crate) fn is_remark(self) -> bool {
        self.text().starts_with("# ")
    }

    /// The row without the `#` that starts it.
    pub(crate) fn uncommented(mut self) -> Self {
        if let Source::Text(text, _) = &mut self.source {
            *text = text.trim_start_matches('#').trim_start_matches(' ');
        }
        self
    }

    /// A comment of one cell, a Markdown fence, the rule under a header, or the size that pandas
    /// prints below a table. A spreadsheet's `#N/A` or `#DIV/0!` is none of these.
    fn is_decoration(self) -> bool {
        let (text, lead) = (self.text(), self.lead().1);
        let is_rule = text.bytes().all(|byte| b"-=:+| ".contains(&byte))
            && ["--", ":-", "-:", "==="]
                .iter()
                .any(|run| text.contains(run));
        let is_size = text.trim_start().starts_with('[') && text.ends_with(" columns]");
        let is_comment = lead.starts_with(['#', '`']) && is_word(lead) && !text.is_empty();
        is_rule || is_size || is_comment && self.filled().count() == 1
    }
}

/// A cell as a name, in which a doubled quotation mark is one.
pub(crate) fn name(cell: &str) -> String {
    cell.replace("\"\"", "\"")
}
