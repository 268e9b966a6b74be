//! Tells the formats apart by their first lines.

use std::io::{self, Read};

use super::baby::whole_number;
use super::table::{Table, format_of, is_cost};
use super::{BabyReader, Text};
use crate::base::ParseError;
use crate::problem::Format::{self, Baby, Dimacs, Grid, Matrix};
use crate::problem::Question;

/// How much text detection may hold in memory, and how much of one line it looks at.
const HORIZON: usize = 4 << 20;
const LINE_HORIZON: usize = 1 << 16;
/// Rows of cells may be titles, such as `Exported,2024`; more than this are data.
const MOST_TITLE_ROWS: usize = 8;
const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
const GRID_MARKS: [char; 5] = ['.', '#', 'o', 'x', '*'];

/// Files of other kinds: how their first line may start, in lower case without blanks, and what
/// then follows in no problem with such a title.
#[rustfmt::skip]
const FOREIGN: [(&str, &str, &str); 8] = [
    ("{\" {\n [{", "", "JSON, which is for answers"),
    ("digraph strictdigraph graph{", "{", "DOT, which is for answers"),
    ("graph[ graph\n creator\"", "[", "GML"),
    ("<?xml <graphml <gexf", "", "XML, such as GraphML"),
    ("<!doctypehtml <html <table", "", "HTML"),
    ("%%matrixmarket", "", "a Matrix Market file"),
    ("typeoctile\n", "", "a MovingAI map"),
    ("version1", ".map", "a MovingAI scenario"),
];

impl Format {
    /// The format that `text` seems to have. Nothing is consumed. A table is read to its end, and
    /// otherwise no more lines are awaited than the choice needs. Text that resembles no format is
    /// taken for [`Baby`](Self::Baby).
    ///
    /// ```
    /// use queenflow::{Format, Text};
    ///
    /// let mut text = Text::new("c roads\np min 2 1\n".as_bytes());
    /// assert_eq!(Format::detect(&mut text)?, Format::Dimacs);
    /// # Ok::<(), queenflow::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// If the input cannot be read, is not text, is of a known kind that holds no problem, or is a
    /// table with two plausible readings. The message then names the setting for each.
    pub fn detect(text: &mut Text<impl Read>) -> Result<Self, ParseError> {
        Self::detect_for(text, &Question::default())
    }

    /// As [`detect`](Self::detect), with what `question` tells of the file.
    ///
    /// # Errors
    /// As [`detect`](Self::detect).
    pub fn detect_for(text: &mut Text<impl Read>, question: &Question) -> Result<Self, ParseError> {
        match (Preview { text, offset: 0 }).format()? {
            Matrix => format_of(&Table::read(text, None)?, question),
            Baby if question.reading.labels.is_some() => Ok(Matrix),
            format => Ok(format),
        }
    }
}

struct Preview<'a, R> {
    text: &'a mut Text<R>,
    offset: usize,
}

impl<R: Read> Preview<'_, R> {
    /// The first line that settles the format does, or else the last that hints at one. `Matrix`
    /// stands for any table.
    fn format(&mut self) -> Result<Format, ParseError> {
        let (mut hint, mut table_rows, mut width) = (None, 0, 0);
        while let Some(line) = self.next()? {
            if let Some(kind) = foreign_kind(&line, self.rest()).filter(|_| hint.is_none()) {
                let cause = format!("this is {kind}; a problem is BABY, DIMACS, a table or a grid");
                return Err(ParseError::without_line(cause));
            }
            let numbers = words(&line).filter(|word| is_number(word)).count();
            let (count, is_split) = (words(&line).count(), line.contains(DELIMITERS));
            let is_headed = std::mem::replace(&mut width, count) == count;
            let is_row = count > 2 && numbers > 0 && (is_headed || numbers + 2 >= count);
            let is_mostly_marks = 2 * line.matches(GRID_MARKS).count() > line.trim().len();
            hint = Some(match Vec::from_iter(line.split_whitespace().take(2))[..] {
                ["p", "min" | "max" | "asn" | "sp" | "edge"] => return Ok(Dimacs),
                [size, remark] if is_number(size) && remark.starts_with('#') => return Ok(Baby),
                _ if numbers == count && self.is_baby(&line, is_headed)? => return Ok(Baby),
                _ if numbers == count => return Ok(Matrix),
                _ if is_grid_row(&line) => return Ok(Grid),
                _ if is_mostly_marks => Grid,
                // In a table, a row labelled c is no comment.
                ["c", ..] if table_rows == 0 => Dimacs,
                ["p" | "n" | "a", _] if table_rows == 0 && numbers > 0 && !is_split => Dimacs,
                _ if line.starts_with('#') => continue,
                _ if is_split || is_row || line.len() >= LINE_HORIZON => Matrix,
                _ => continue,
            });
            table_rows += usize::from(hint == Some(Matrix));
            // Any line that starts with c may be a DIMACS comment.
            if table_rows > MOST_TITLE_ROWS * if line.starts_with('c') { 100 } else { 1 } {
                break;
            }
        }
        let is_empty = matches!(self.text.buffered().trim_ascii(), b"[]" | b"[[]]" | b"\"\"");
        Ok(hint.unwrap_or(if is_empty { Matrix } else { Baby }))
    }

    /// The next line that holds anything, in lower case.
    fn next(&mut self) -> io::Result<Option<String>> {
        while self.offset < HORIZON {
            let rest = &self.rest()[..self.rest().len().min(LINE_HORIZON)];
            let end = memchr::memchr(b'\n', rest);
            let line = String::from_utf8_lossy(&rest[..end.unwrap_or(rest.len())]).to_lowercase();
            if end.is_some() || rest.len() == LINE_HORIZON || !self.text.read_more()? {
                self.offset = end.map_or(HORIZON, |end| self.offset + end + 1);
                if words(&line).next().is_some() {
                    return Ok(Some(line));
                }
            }
        }
        Ok(None)
    }

    /// What has arrived beyond the last line.
    fn rest(&self) -> &[u8] {
        self.text.buffered().get(self.offset..).unwrap_or_default()
    }

    /// Whether the first `line` of numbers is a lone n, or starts what fits a case and no matrix.
    fn is_baby(&mut self, line: &str, is_headed: bool) -> io::Result<bool> {
        let (first, is_split) = (whole_numbers(line), line.trim().contains(DELIMITERS));
        let size = first.first().copied().unwrap_or(0);
        if !is_split && words(line).count() == 1 {
            return Ok(!self.is_wrapped(size)?);
        } else if size == 0 || permutations(&first) == 2 {
            return Ok(size > 0);
        }
        let [next, after] = [self.next()?, self.next()?].map(Option::unwrap_or_default);
        let rows = [first, whole_numbers(&next), whole_numbers(&after)];
        let is_ragged = match is_split {
            true => next.split(DELIMITERS).count() != line.split(DELIMITERS).count(),
            false => words(&next).count() != rows[0].len() && !is_headed,
        };
        let fits = |row: &[usize]| row.iter().all(|column| (1..=size).contains(column));
        // A spreadsheet pads n with empty cells, which in a matrix would forbid pairs.
        let is_row = |row: &Vec<usize>| row.len() == size && fits(row);
        let is_padded = rows[0].len() == 1 && rows[1..].iter().any(is_row);
        let is_case_a_line = rows[0].len() / 2 == size && rows[1].first() == Some(&size);
        let numbers = rows.concat();
        Ok(is_padded
            || (is_ragged || is_case_a_line) && permutations(&numbers) > 0
            || is_ragged && !is_split && fits(&numbers[1..numbers.len().min(3)])
            || self.starts_with_flawless_case()?)
    }

    /// Whether a lone n is followed by n² numbers that start no BABY case. Only a text that has
    /// arrived beyond its first case is read on.
    fn is_wrapped(&mut self, size: usize) -> io::Result<bool> {
        if !(3..(HORIZON / 2).isqrt()).contains(&size) {
            return Ok(false);
        }
        let ahead = String::from_utf8_lossy(self.rest());
        // A second lone number is the n after a count of cases.
        let is_counted = words(ahead.lines().next().unwrap_or("")).nth(1).is_none();
        let case = words(&ahead).map(|word| whole_numbers(word).pop().unwrap_or(usize::MAX));
        let case = Vec::from_iter([size].into_iter().chain(case).take(2 * size + 3));
        let fits = size < 8 && case.iter().all(|&column| column <= size);
        if is_counted || case.len() < 2 * size + 3 || fits || permutations(&case) > 0 {
            return Ok(false);
        }
        while self.text.buffered().len() < 2 * HORIZON && self.text.read_more()? {}
        Ok(words(&String::from_utf8_lossy(self.rest())).count() == size * size)
    }

    /// Whether the text starts with a BABY case that gets no warning, however its lines are broken.
    /// The cells of a matrix hardly ever do, from n = 4 on.
    fn starts_with_flawless_case(&mut self) -> io::Result<bool> {
        while self.text.buffered().len() < LINE_HORIZON && self.text.read_more()? {}
        let mut cases = BabyReader::new(Text::new(self.text.buffered().take(LINE_HORIZON as u64)));
        let is_case = matches!(cases.next(), Some(Ok(board)) if board.size() >= 4);
        Ok(is_case && cases.warning().is_none())
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|mark: char| mark.is_whitespace() || ",;|\"[]\u{200b}".contains(mark))
        .filter(|word| !word.is_empty())
}

fn is_number(word: &str) -> bool {
    is_cost(word) || whole_number(word).is_some() || ["na", "nan"].contains(&word)
}

/// Empty unless all its words are whole numbers.
fn whole_numbers(line: &str) -> Vec<usize> {
    let numbers = words(line).map(|word| whole_number(word)?.try_into().ok());
    numbers.collect::<Option<_>>().unwrap_or_default()
}

/// With no floor or wall, "x" in the cells of a table more likely forbids a pair.
fn is_grid_row(line: &str) -> bool {
    let is_table = line.trim().contains(DELIMITERS) && !line.contains(['.', '#']);
    let has_only_marks = words(line).all(|word| word.trim_matches(GRID_MARKS).is_empty());
    has_only_marks && !is_table && !line.starts_with("# ") && line.contains(['o', 'x'])
}

fn foreign_kind(line: &str, rest: &[u8]) -> Option<&'static str> {
    let start: String = line.split_whitespace().chain(["\n"]).collect();
    let starts = |marks: &str| marks.split(' ').any(|mark| start.starts_with(mark));
    let rest = &rest[..rest.len().min(1000)];
    let shows = |mark: &str| line.contains(mark) || String::from_utf8_lossy(rest).contains(mark);
    let found = FOREIGN.iter().find(|kind| starts(kind.0) && shows(kind.1));
    found.map(|kind| kind.2)
}

/// If `numbers` start with a case of n = 4 or more, how many of its two rows are permutations,
/// counted from 1 or, by mistake, from 0.
fn permutations(numbers: &[usize]) -> usize {
    let &[size @ 4..=usize::MAX, ref columns @ ..] = numbers else {
        return 0;
    };
    let is_permutation = |row: &&[usize]| {
        let sorted = std::collections::BTreeSet::from_iter(row.iter().copied());
        sorted.iter().copied().eq(1..=size) || sorted.into_iter().eq(0..size)
    };
    let rows = columns.chunks_exact(size).take(2);
    rows.filter(is_permutation).count()
}
