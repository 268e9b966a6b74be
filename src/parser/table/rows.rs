//! Splits text into rows of cells, whatever the delimiter.

use std::io::Read;

use csv::{ReaderBuilder, StringRecord};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::parser::{ParseError, Text};

/// By preference: a file split by any other mark may hold commas in its numbers.
const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];
/// How many rows decide the delimiter.
const SAMPLE: usize = 100;

/// The whole text, since its layout and its decimal mark may show only at the end.
pub(super) struct Table {
    text: String,
    pub(super) delimiter: u8,
}

/// A row that holds something other than a comment.
#[derive(Clone, Default)]
pub(super) struct Row {
    record: StringRecord,
    pub(super) line: u64,
    /// Whether an empty row or line comes just before it.
    pub(super) follows_gap: bool,
    /// The line of an empty row of cells, rather than an empty line, just before it.
    pub(super) empty_cells_before: Option<u64>,
}

pub(super) struct Rows<'a> {
    text: &'a str,
    reader: csv::Reader<&'a [u8]>,
    /// The line on which the reader stands.
    line: u64,
    row: Row,
}

impl Table {
    /// Takes the delimiter under which some early row `is_header`, or else the one that most
    /// rows have. Blanks separate the cells of a file that has none.
    pub(super) fn read(
        mut source: Text<impl Read>,
        is_header: impl Fn(&Row) -> bool,
    ) -> Result<Self, ParseError> {
        let mut text = String::new();
        source.read_to_string(&mut text)?;
        // An accent can be saved in two ways, and a name must be one node either way.
        if !text.is_ascii() && !is_nfc(&text) {
            text = text.nfc().collect();
        }
        // Excel's own hint. Its line end stays, so that lines keep their numbers.
        if let [
            b's' | b'S',
            b'e' | b'E',
            b'p' | b'P',
            b'=',
            delimiter,
            b'\n',
            ..,
        ] = *text.as_bytes()
        {
            text.drain(..5);
            return Ok(Self { text, delimiter });
        }
        let mut splits = [0; DELIMITERS.len()];
        let mut sampled = 0;
        for (delimiter, split) in DELIMITERS.into_iter().zip(&mut splits) {
            let (mut rows, mut count) = (Rows::new(&text, delimiter), 0);
            while count < SAMPLE
                && let Ok(Some(row)) = rows.next()
            {
                if is_header(row) {
                    return Ok(Self { text, delimiter });
                }
                *split += usize::from(row.len() > 1);
                count += 1;
            }
            sampled = sampled.max(count);
        }
        let most = splits.into_iter().max().unwrap_or(0);
        let has_blanks = || {
            text.lines()
                .rev()
                .find(|line| !line.trim().is_empty())
                .is_some_and(|last| !last.bytes().any(|byte| DELIMITERS.contains(&byte)))
        };
        if most == 0 || (2 * most < sampled && has_blanks()) {
            let lines = text
                .lines()
                .map(|line| line.split_ascii_whitespace().collect::<Vec<_>>().join(" ") + "\n");
            return Ok(Self {
                text: lines.collect(),
                delimiter: b' ',
            });
        }
        let common = splits
            .iter()
            .position(|&split| 2 * split > most)
            .unwrap_or(0);
        Ok(Self {
            text,
            delimiter: DELIMITERS[common],
        })
    }

    pub(super) fn rows(&self) -> Rows<'_> {
        Rows::new(&self.text, self.delimiter)
    }
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, delimiter: u8) -> Self {
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        Self {
            text,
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
            } else if !self.row.is_comment() {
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
        let raw = self.record.get(column).unwrap_or("");
        let cell = raw.trim_matches(|mark: char| {
            mark.is_whitespace() || matches!(mark, '\u{200b}' | '\u{feff}')
        });
        // After a blank, the CSV reader takes quotation marks for text.
        let unquoted = || cell.strip_prefix('"')?.strip_suffix('"');
        raw.starts_with(' ')
            .then(unquoted)
            .flatten()
            .unwrap_or(cell)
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

    pub(super) fn error(&self, cause: impl std::fmt::Display) -> ParseError {
        ParseError::new(self.line, cause)
    }

    pub(super) fn error_at(&self, column: usize, cause: impl std::fmt::Display) -> ParseError {
        self.error(cause).at_column(column as u64 + 1)
    }
}

/// Whether a cell heads a row or column of sums.
pub(super) fn is_total(cell: &str) -> bool {
    let word = cell.trim_end_matches(':');
    ["total", "totals", "grand total", "sum"]
        .iter()
        .any(|known| word.eq_ignore_ascii_case(known))
}
