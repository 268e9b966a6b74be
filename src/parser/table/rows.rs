//! Splits text into rows of cells.

use csv::{ReaderBuilder, StringRecord};

use crate::base::ParseError;

/// A row that holds something other than a whole-line comment.
#[derive(Clone, Default)]
pub(super) struct Row {
    record: StringRecord,
    pub(super) line: u64,
    /// Whether it is a comment that the delimiter has split. A name such as `#7` starts none.
    pub(super) is_remark: bool,
    /// Whether an empty row or line comes just before it.
    pub(super) follows_gap: bool,
    /// The line of an empty row of cells, rather than an empty line, just before it.
    pub(super) empty_cells_before: Option<u64>,
}

pub(super) struct Rows<'a> {
    text: &'a str,
    delimiter: u8,
    reader: csv::Reader<&'a [u8]>,
    /// The line on which the reader stands.
    line: u64,
    row: Row,
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a str, delimiter: u8) -> Self {
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        Self {
            text,
            delimiter,
            reader,
            line: 1,
            row: Row::default(),
        }
    }

    pub(super) fn next(&mut self) -> Result<Option<&Row>, ParseError> {
        (self.row.follows_gap, self.row.empty_cells_before) = (false, None);
        loop {
            let start = self.reader.position().byte() as usize;
            let found = self.reader.read_record(&mut self.row.record);
            if !found.map_err(|error| ParseError::new(self.line, error))? {
                return Ok(None);
            }
            // The reader's own line count is from before the empty lines that it skips.
            let span = &self.text.as_bytes()[start..self.reader.position().byte() as usize];
            let skipped = span.iter().take_while(|&&byte| byte == b'\n').count() as u64;
            self.row.line = self.line + skipped;
            self.row.follows_gap |= skipped > 0;
            self.row.is_remark = span[skipped as usize..].starts_with(b"# ");
            self.line = self.reader.position().line();
            let has_open_quote = || memchr::memchr_iter(b'"', span).count() % 2 == 1;
            if self.row.record.as_slice().contains('\n') && has_open_quote() {
                return Err(self.row.error("a quotation mark is never closed"));
            }
            if self.row.filled().next().is_none() {
                self.row.follows_gap = true;
                if self.row.len() > 1 {
                    self.row.empty_cells_before = Some(self.row.line);
                }
            } else if !self.row.is_comment() && !self.row.is_rule(self.delimiter) {
                break;
            }
        }
        Ok(Some(&self.row))
    }
}

impl Row {
    pub(super) fn len(&self) -> usize {
        self.record.len()
    }

    /// The cell without the blanks around it; empty past the end of the row.
    pub(super) fn cell(&self, column: usize) -> &str {
        let is_blank = |mark: char| mark.is_whitespace() || mark == '\u{200b}';
        self.record.get(column).unwrap_or("").trim_matches(is_blank)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|column| self.cell(column))
    }

    /// A row on the same line with other cells.
    pub(super) fn with_cells<'a>(&self, cells: impl Iterator<Item = &'a str>) -> Self {
        Self {
            record: cells.collect(),
            ..*self
        }
    }

    /// The cells that are not empty, with their columns.
    pub(super) fn filled(&self) -> impl DoubleEndedIterator<Item = (usize, &str)> + Clone {
        (0..self.len())
            .map(|column| (column, self.cell(column)))
            .filter(|(_, cell)| !cell.is_empty())
    }

    /// A lone cell that is a Markdown fence or starts with `#`, unless it is a spreadsheet's
    /// `#N/A` or `#DIV/0!`.
    fn is_comment(&self) -> bool {
        let first = self.cell(0);
        (first.starts_with('#') || first.starts_with("```"))
            && !first.ends_with(['!', '?'])
            && first != "#N/A"
            && self.filled().count() == 1
    }

    /// One cell below an empty row.
    pub(super) fn is_note(&self) -> bool {
        self.follows_gap && self.filled().count() == 1
    }

    /// The line that Markdown and database shells draw under a header.
    fn is_rule(&self, delimiter: u8) -> bool {
        let marks = self.record.as_slice();
        delimiter == b'|' && marks.chars().all(|mark| "-:+ ".contains(mark)) && marks.contains("--")
    }

    pub(super) fn check_width(&self, width: usize) -> Result<(), ParseError> {
        match (width..self.len()).find(|&column| !self.cell(column).is_empty()) {
            Some(column) => Err(self.error_at(
                column,
                format!("more cells than the first row's {width}; put a name or number that holds the delimiter in quotes"),
            )),
            None => Ok(()),
        }
    }

    pub(super) fn error(&self, cause: impl std::fmt::Display) -> ParseError {
        ParseError::new(self.line, cause)
    }

    pub(super) fn error_at(&self, column: usize, cause: impl std::fmt::Display) -> ParseError {
        self.error(cause).at_column(column as u64 + 1)
    }
}

/// Whether a cell heads a row or column of sums.
pub(in crate::parser) fn is_total(cell: &str) -> bool {
    let word = cell.trim_end_matches(':');
    ["total", "totals", "grand total", "sum"]
        .iter()
        .any(|known| word.eq_ignore_ascii_case(known))
}
