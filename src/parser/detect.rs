//! Tells the formats apart by their first lines.

use std::io::{self, Read};

use super::baby::whole_number;
use super::table::{Table, format_of, is_cost, names_both_ends};
use super::{BabyReader, Text};
use crate::base::ParseError;
use crate::problem::{Format, Question, Reading};

/// How much text detection may hold in memory.
const HORIZON: usize = 4 << 20;
/// How much of one line it looks at.
const LINE_HORIZON: usize = 1 << 16;

/// Rows of cells may be titles, such as `Exported,2024`; more than this are data.
const MOST_TITLE_ROWS: usize = 8;

/// How files of other kinds start, in lower case without blanks.
const FOREIGN: [(&[&str], &str); 7] = [
    (&["{\"", "{\n", "[{"], "JSON, which is for answers"),
    (
        &["digraph", "strictdigraph", "graph{"],
        "DOT, which is for answers",
    ),
    (&["graph[", "graph\n", "creator\""], "GML"),
    (&["<?xml", "<graphml", "<gexf"], "XML, such as GraphML"),
    (&["<!doctypehtml", "<html", "<table"], "HTML"),
    (&["%%matrixmarket"], "a Matrix Market file"),
    (
        &["typeoctile\n", "version1\n", "version1.0\n"],
        "a MovingAI map or scenario",
    ),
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
        match by_first_lines(text, &question.reading)? {
            Self::Matrix => format_of(&Table::read(text, None)?, question),
            Self::Baby if question.reading.labels.is_some() => Ok(Self::Matrix),
            format => Ok(format),
        }
    }
}

/// [`Format::Matrix`] stands for any table.
fn by_first_lines(text: &mut Text<impl Read>, reading: &Reading) -> Result<Format, ParseError> {
    let mut lines = Preview { text, offset: 0 };
    let (mut hint, mut table_rows) = (None, 0);
    while let Some(line) = lines.next()? {
        if let Some(kind) = foreign_kind(&line, lines.rest()).filter(|_| hint.is_none()) {
            return Err(ParseError::without_line(format_args!(
                "this is {kind}; a problem is BABY cases, DIMACS, a table or a grid"
            )));
        }
        let cells = cells(&line);
        if let Some(format) = announced_by(&line, &cells, reading) {
            // A title or a comment may read like a header, or like a row of a grid.
            let is_in_doubt = format == Format::Matrix || line.starts_with("# ");
            return Ok(if is_in_doubt && lines.has_lone_size_next()? {
                Format::Baby
            } else {
                format
            });
        } else if cells.iter().all(|cell| cell.is_empty() || is_number(cell)) {
            return Ok(starting_with_numbers(&line, &mut lines)?);
        }
        // In a table, a row labelled c is no comment. Any line that starts with c may be one.
        let found =
            hinted_by(&line, &cells).filter(|&found| found != Format::Dimacs || table_rows == 0);
        hint = found.or(hint);
        table_rows += usize::from(found == Some(Format::Matrix));
        if table_rows > MOST_TITLE_ROWS * if line.starts_with('c') { 100 } else { 1 } {
            break;
        }
    }
    let is_empty_matrix = matches!(
        lines.text.buffered().trim_ascii(),
        b"[]" | b"[[]]" | b"\"\""
    );
    Ok(hint.unwrap_or(if is_empty_matrix {
        Format::Matrix
    } else {
        Format::Baby
    }))
}

/// The lines ahead that hold anything, in lower case.
struct Preview<'a, R> {
    text: &'a mut Text<R>,
    offset: usize,
}

impl<R: Read> Preview<'_, R> {
    fn next(&mut self) -> io::Result<Option<String>> {
        while self.offset < HORIZON {
            let rest = &self.text.buffered()[self.offset..];
            let rest = &rest[..rest.len().min(LINE_HORIZON)];
            let line_end = memchr::memchr(b'\n', rest);
            let length = line_end.unwrap_or(rest.len());
            if line_end.is_none() && length < LINE_HORIZON && self.text.read_more()? {
                continue;
            }
            let line = &self.text.buffered()[self.offset..][..length];
            let line = String::from_utf8_lossy(line)
                .to_lowercase()
                .replace('\u{200b}', " ");
            self.offset = line_end.map_or(HORIZON, |end| self.offset + end + 1);
            if words(&line).next().is_some() {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// What has arrived beyond the last line.
    fn rest(&self) -> &[u8] {
        self.text.buffered().get(self.offset..).unwrap_or_default()
    }

    /// Whether a lone `size` is followed by its square of numbers that start no BABY case. Only a
    /// text that has arrived beyond its first case is read on.
    fn has_wrapped_matrix(&mut self, size: usize) -> io::Result<bool> {
        fn numbers(text: &[u8]) -> impl Iterator<Item = &[u8]> {
            text.split(u8::is_ascii_whitespace)
                .filter(|word| !word.is_empty())
        }
        // A second lone number is the n after a count of cases.
        let second_line = self.rest().split(|&byte| byte == b'\n').next();
        let is_counted = numbers(second_line.unwrap_or_default()).nth(1).is_none();
        if is_counted || !(3..=(HORIZON / 2).isqrt()).contains(&size) {
            return Ok(false);
        }
        let values = numbers(self.rest())
            .map(|word| whole_number(str::from_utf8(word).ok()?)?.try_into().ok());
        let case: Vec<usize> = [size]
            .into_iter()
            .chain(values.map(|value| value.unwrap_or(usize::MAX)))
            .take(2 * size + 3)
            .collect();
        if case.len() < 2 * size + 3
            || permutations_in_case(&case) > 0
            || case.iter().all(|&value| value <= size) && size < 8
        {
            return Ok(false);
        }
        while self.text.buffered().len() < 2 * HORIZON && self.text.read_more()? {}
        Ok(numbers(self.rest()).count() == size * size)
    }

    /// Whether the next line that is no comment holds just a whole number.
    fn has_lone_size_next(&mut self) -> io::Result<bool> {
        while let Some(line) = self.next()? {
            if !line.starts_with("# ") {
                return Ok(line.trim().parse::<u32>().is_ok());
            }
        }
        Ok(false)
    }

    /// Whether the text starts with a BABY case that gets no warning, however its lines are broken.
    /// The cells of a matrix hardly ever do, from n = 4 on.
    fn starts_with_flawless_case(&mut self) -> io::Result<bool> {
        while self.text.buffered().len() < LINE_HORIZON && self.text.read_more()? {}
        let ahead = self.text.buffered();
        let mut cases = BabyReader::new(Text::new(&ahead[..ahead.len().min(LINE_HORIZON)]));
        let is_case = matches!(cases.next(), Some(Ok(board)) if board.size() >= 4);
        Ok(is_case && cases.warning().is_none())
    }
}

fn delimiter(line: &str) -> Option<char> {
    ['\t', ';', ',', '|']
        .into_iter()
        .find(|&mark| line.contains(mark))
}

fn cells(line: &str) -> Vec<&str> {
    let is_padding = |mark: char| mark.is_whitespace() || "\"'[]".contains(mark);
    match delimiter(line) {
        Some(mark) => line
            .split(mark)
            .map(|cell| cell.trim_matches(is_padding))
            .collect(),
        None => words(line).collect(),
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|mark: char| mark.is_whitespace() || ",;|\"[]".contains(mark))
        .filter(|word| !word.is_empty())
}

fn is_number(cell: &str) -> bool {
    is_cost(cell) || whole_number(cell).is_some() || ["na", "nan"].contains(&cell)
}

fn is_grid_mark(mark: char) -> bool {
    ".#ox*".contains(mark)
}

/// The kind of file that starts with this line, if it is one that holds no problem.
fn foreign_kind(line: &str, rest: &[u8]) -> Option<&'static str> {
    let start: String = line.split_whitespace().chain(["\n"]).collect();
    let (_, kind) = FOREIGN
        .iter()
        .find(|(marks, _)| marks.iter().any(|mark| start.starts_with(mark)))?;
    // These may also be titles.
    let shows = |mark: &str| memchr::memmem::find(rest, mark.as_bytes()).is_some();
    match start.as_bytes() {
        [b'v', ..] => shows(".map"),
        [b'g' | b'c', ..] if !start.contains('{') => shows("node"),
        [b'd' | b's', ..] => start.contains('{'),
        _ => true,
    }
    .then_some(kind)
}

/// The format that this line belongs to beyond doubt.
fn announced_by(line: &str, cells: &[&str], reading: &Reading) -> Option<Format> {
    match line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
        ["p", "min" | "max" | "asn" | "sp" | "edge", ..] => return Some(Format::Dimacs),
        ["c", ..] => return None,
        // A lone n with a comment.
        [size, remark, ..] if size.parse::<u32>().is_ok() && remark.starts_with('#') => {
            return Some(Format::Baby);
        }
        _ => {}
    }
    // Without a delimiter, "from" and "to" may be the words of a title.
    let has_amount = cells
        .iter()
        .any(|cell| ["capacity", "cap", "cost", "weight"].contains(cell));
    if (delimiter(line).is_some() || has_amount && cells.len() < 6)
        && names_both_ends(cells, reading)
    {
        return Some(Format::Matrix);
    }
    // With no floor or wall, "x" in the cells of a table more likely forbids a pair.
    let is_grid_row = line
        .chars()
        .all(|mark| is_grid_mark(mark) || mark.is_whitespace() || ",;".contains(mark))
        && (line.contains(['.', '#']) || !line.trim().contains(['\t', ',', ';']));
    (is_grid_row && line.contains(['o', 'x'])).then_some(Format::Grid)
}

/// The format that this line would fit, if it is not a title.
fn hinted_by(line: &str, cells: &[&str]) -> Option<Format> {
    let marks = line.chars().filter(|&mark| is_grid_mark(mark)).count();
    if 2 * marks > line.trim().chars().count() {
        return Some(Format::Grid);
    }
    let numbers = cells.iter().filter(|cell| is_number(cell)).count();
    match (delimiter(line), cells[0]) {
        (None | Some('\t'), "c") => Some(Format::Dimacs),
        (None, "p" | "n" | "a")
            if cells.get(1).is_some_and(|cell| is_number(cell))
                || cells[0] == "p" && numbers > 0 =>
        {
            Some(Format::Dimacs)
        }
        _ if line.starts_with("c ") || line.starts_with('#') => None,
        (Some(_), _) => Some(Format::Matrix),
        (None, _) => (cells.len() > 2
            && is_number(cells[cells.len() - 1])
            && (numbers > 1 || cells.len() < 5)
            || line.len() >= LINE_HORIZON)
            .then_some(Format::Matrix),
    }
}

/// Tells BABY from a matrix with no header, given the first line of numbers.
fn starting_with_numbers(line: &str, lines: &mut Preview<impl Read>) -> io::Result<Format> {
    let whole_numbers = |line: &str| -> Option<Vec<usize>> {
        words(line)
            .map(|word| whole_number(word)?.try_into().ok())
            .collect()
    };
    let is_table = line.trim().contains([',', ';', '|', '\t']);
    if !is_table && words(line).count() == 1 {
        let is_wrapped = lines.has_wrapped_matrix(line.trim().parse().unwrap_or(0))?;
        return Ok(if is_wrapped {
            Format::Matrix
        } else {
            Format::Baby
        });
    }
    let numbers = whole_numbers(line).unwrap_or_default();
    // As pandas heads its columns.
    let counts = |start| numbers.iter().copied().eq(start..start + numbers.len());
    let is_header = numbers.len() > 1 && (counts(0) || counts(1)) || line.trim() == ",,0";
    let Some((&size, columns)) = numbers.split_first().filter(|_| !is_header) else {
        return Ok(Format::Matrix);
    };
    let fits = |columns: &[usize]| columns.iter().all(|column| (1..=size).contains(column));
    if permutations_in_case(&numbers) == 2 {
        return Ok(Format::Baby);
    }
    let next = lines.next()?.unwrap_or_default();
    let row = whole_numbers(&next).unwrap_or_default();
    // A case to a line, or all on one, with a repeated or a mistyped column.
    let is_last = words(&next).all(|word| word == "0");
    if permutations_in_case(&numbers) + permutations_in_case(&row) == 3
        || is_whole_cases(&numbers) && (is_last || is_whole_cases(&row))
    {
        return Ok(Format::Baby);
    }
    let is_baby = if columns.is_empty() {
        // A spreadsheet pads n with empty cells, which in a matrix would forbid pairs.
        let is_row = |row: &[usize]| row.len() == size && fits(row);
        is_row(&row) || {
            let targets = whole_numbers(&lines.next()?.unwrap_or_default()).unwrap_or_default();
            is_row(&targets) || row.len() == size && targets.len() == size
        }
    } else {
        let is_ragged = cells(&next).len() != cells(line).len();
        let first_row = &columns[..columns.len().min(size)];
        is_ragged && (!is_table || size >= 4 && fits(first_row) && row.len() == size)
    };
    Ok(if is_baby || lines.starts_with_flawless_case()? {
        Format::Baby
    } else {
        Format::Matrix
    })
}

/// Whether `numbers` are as many as their cases need, and the first case has a permutation.
fn is_whole_cases(numbers: &[usize]) -> bool {
    let mut rest = Some(numbers);
    while let Some(&[size @ 1..=usize::MAX, ref columns @ ..]) = rest {
        rest = columns.get(size.saturating_mul(2)..);
    }
    matches!(rest, Some([] | [0])) && permutations_in_case(numbers) > 0
}

/// If `numbers` start with a case of n = 4 or more, how many of its two rows are permutations,
/// counted from 1 or, by mistake, from 0.
fn permutations_in_case(numbers: &[usize]) -> usize {
    let &[size @ 4..=usize::MAX, ref columns @ ..] = numbers else {
        return 0;
    };
    let is_permutation = |row: &&[usize]| {
        let mut sorted = row.to_vec();
        sorted.sort_unstable();
        sorted.iter().copied().eq(1..=size) || sorted.into_iter().eq(0..size)
    };
    let rows = columns.chunks_exact(size).take(2);
    rows.filter(is_permutation).count()
}
