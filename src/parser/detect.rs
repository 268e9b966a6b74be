//! Tells the formats apart by their first lines.

use std::io::{self, Read};

use memchr::{memchr, memmem};

use super::sheet::is_number;
use super::table;
use super::{BabyReader, Text, baby::whole_number, solver};
use crate::base::ParseError;
use crate::problem::Format::{self, Baby, Dimacs, Grid, Matrix};
use crate::problem::{Question, Reading};

/// How much text detection may hold in memory, and how much of one line it looks at.
const HORIZON: usize = 4 << 20;
const LINE_HORIZON: usize = 1 << 16;
const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
const GRID_MARKS: [char; 5] = ['.', '#', 'o', 'x', '*'];

/// Files of other kinds: how their first line may start, in lower case without blanks, and what
/// then follows in no problem with such a title.
#[rustfmt::skip]
const FOREIGN: [(&str, &str, &str); 7] = [
    ("{\" {\n [{", "", "JSON, which is for answers"),
    ("digraph strictdigraph graph{", "{", "DOT, which is for answers"),
    ("graph[ graph\n creator\"", "[", "GML"),
    ("<?xml <graphml <gexf <!doctype <html <table", "", "XML, such as GraphML, or HTML"),
    ("%%matrixmarket", "", "a Matrix Market file"),
    ("typeoctile\n", "", "a MovingAI map"),
    ("version1", ".map", "a MovingAI scenario"),
];

impl Format {
    /// The format that `text` seems to have, given what `question` tells of it.
    /// Nothing is consumed. A table is read to its end, and
    /// otherwise no more lines are awaited than the choice needs. Text that resembles no format is
    /// taken for [`Baby`](Self::Baby).
    ///
    /// ```
    /// use queenflow::{Format, Question, Text};
    ///
    /// let mut text = Text::new("c roads\np min 2 1\n".as_bytes());
    /// assert_eq!(Format::detect(&mut text, &Question::default())?, Format::Dimacs);
    /// # Ok::<(), queenflow::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// If the input cannot be read, is not text, is of a known kind that holds no problem, or is a
    /// table with two plausible readings. The message then names the setting for each.
    pub fn detect(text: &mut Text<'_>, question: &Question) -> Result<Self, ParseError> {
        let reading = &question.reading;
        let has_model = |bytes| solver::has_model(bytes, reading.sheet.as_deref());
        let format = match text.is_workbook()? {
            _ if !reading.cells.is_empty() => Matrix,
            true if text.workbook_bytes()?.is_some_and(has_model) => Self::Solver,
            true => format_of_sheet(text, reading),
            false => first_format(text)?,
        };
        let is_of_a_table = question.supplies.is_some()
            || question.quotas.is_some()
            || !question.sources.is_empty();
        match format {
            Matrix => Ok(table::detect(text, question)?),
            Baby if reading.labels.is_some() || !reading.values.is_empty() => Ok(Matrix),
            Baby if is_of_a_table && !starts_a_case(text.buffered()) => {
                Ok(table::detect(text, question)?)
            }
            format => Ok(format),
        }
    }
}

/// Whether `text` starts with a case that gets no warning, or is empty.
fn starts_a_case(text: &[u8]) -> bool {
    let mut cases = BabyReader::new(Text::new(text.take(LINE_HORIZON as u64)));
    !matches!(cases.next(), Some(Err(_))) && cases.warning().is_none()
}

/// A sheet is a table, unless it plainly holds boards or a grid.
fn format_of_sheet(text: &mut Text<'_>, reading: &Reading) -> Format {
    let start = table::as_csv(text, reading, LINE_HORIZON).unwrap_or_default();
    let is_case = || {
        matches!(
            BabyReader::new(Text::new(start.as_bytes())).next(),
            Some(Ok(_))
        )
    };
    match first_format(&mut Text::new(start.as_bytes())) {
        Ok(Baby) if is_case() => Baby,
        Ok(Grid) if !start.contains(char::is_numeric) => Grid,
        Ok(Dimacs)
            if start.starts_with("p ")
                || start.contains("\np ")
                || start.contains("\np,")
                || start.starts_with("p,") =>
        {
            Dimacs
        }
        _ => Matrix,
    }
}

/// The first line that settles the format does, or else the last that hints at one. `Matrix`
/// stands for any table.
fn first_format(text: &mut Text<'_>) -> Result<Format, ParseError> {
    let (mut hint, mut evidence, mut offset) = (None, 0, 0);
    while let Some(line) = next_line(text, &mut offset)?.filter(|_| evidence <= 800) {
        let start: String = line.split_whitespace().chain(["\n"]).collect();
        let starts = |it: &str| hint.is_none() && it.split(' ').any(|it| start.starts_with(it));
        let shows = |mark: &str| memmem::find(text.buffered(), mark.as_bytes()).is_some();
        if let Some((.., kind)) = FOREIGN.iter().find(|it| starts(it.0) && shows(it.1)) {
            let cause = format!("this is {kind}; a problem is BABY, DIMACS, a table or a grid");
            return Err(ParseError::without_line(cause));
        }
        let is_number =
            |word| whole_number(word).is_some() || is_number(word) || word == "na" || word == "nan";
        let numbers = words(&line).filter(|word| is_number(word)).count();
        let (count, is_split) = (words(&line).count(), line.contains(DELIMITERS));
        hint = Some(match Vec::from_iter(line.split_whitespace().take(2))[..] {
            ["p", "min" | "max" | "asn" | "sp" | "edge"] => return Ok(Dimacs),
            [size, remark] if is_number(size) && remark.starts_with('#') => return Ok(Baby),
            _ if numbers == count && is_baby(&line, text, offset)? => return Ok(Baby),
            _ if numbers == count => return Ok(Matrix),
            _ if is_grid_row(&line) => return Ok(Grid),
            _ if 2 * line.matches(GRID_MARKS).count() > line.trim().len() => Grid,
            // In a table, a row labelled c is no comment.
            ["c", ..] if evidence == 0 => Dimacs,
            ["p" | "n" | "a", _] if evidence == 0 && numbers > 0 && !is_split => Dimacs,
            _ if line.starts_with('#') => continue,
            _ if is_split || count > 2 && numbers > 0 || line.len() >= LINE_HORIZON => Matrix,
            _ => continue,
        });
        // A few rows may be titles, such as `Exported,2024`, and many may be DIMACS comments.
        evidence += usize::from(hint == Some(Matrix)) * if line.starts_with('c') { 1 } else { 100 };
    }
    let is_empty = matches!(text.buffered().trim_ascii(), b"[]" | b"[[]]" | b"\"\"");
    Ok(hint.unwrap_or(if is_empty { Matrix } else { Baby }))
}

/// The next line from `offset` on that holds anything, in lower case.
fn next_line(text: &mut Text<'_>, offset: &mut usize) -> io::Result<Option<String>> {
    while *offset < HORIZON {
        let rest = &text.buffered()[*offset..text.buffered().len().min(*offset + LINE_HORIZON)];
        let end = memchr(b'\n', rest);
        let line = String::from_utf8_lossy(&rest[..end.unwrap_or(rest.len())]).to_lowercase();
        if end.is_some() || rest.len() == LINE_HORIZON || !text.read_more()? {
            *offset = end.map_or(HORIZON, |end| *offset + end + 1);
            if words(&line).next().is_some() {
                return Ok(Some(line));
            }
        }
    }
    Ok(None)
}

/// Whether the first `line` of numbers is a lone n, or starts what fits a case and no matrix.
fn is_baby(line: &str, text: &mut Text<'_>, mut offset: usize) -> io::Result<bool> {
    let (first, is_split) = (whole_numbers(line), line.trim().contains(DELIMITERS));
    let (size, is_lone) = (*first.first().unwrap_or(&0), words(line).count() == 1);
    let fits = |row: &[usize]| row.iter().all(|column| (1..=size).contains(column));
    if size > 1 && states_a_size(size, is_lone, text)? {
        return Ok(false);
    } else if is_lone && !is_split {
        // If just n² more numbers have arrived, and start no case, they are a matrix.
        let all = String::from_utf8_lossy(text.buffered());
        let all = words(&all).take(size.saturating_pow(2).saturating_add(2));
        let all = Vec::from_iter(all.map(|it| it.parse().unwrap_or(usize::MAX)));
        let is_case = size < 8 && fits(&all[..all.len() - 1]) || permutations(&all) > 0;
        let is_square = size > 2 && size.checked_pow(2) == Some(all.len() - 1);
        return Ok(!is_square || is_case || permutations(&all[1..]) > 0);
    } else if size == 0 || permutations(&first) == 2 {
        return Ok(size > 0);
    }
    let mut next = || next_line(text, &mut offset).map(Option::unwrap_or_default);
    let (next, after) = (next()?, next()?);
    let rows = [first, whole_numbers(&next), whole_numbers(&after)];
    let is_ragged = match is_split {
        true => next.split(DELIMITERS).count() != line.split(DELIMITERS).count(),
        false => words(&next).count() != rows[0].len(),
    };
    let is_case_a_line = rows[0].len() / 2 == size && rows[1].first() == Some(&size);
    let numbers = rows.concat();
    // A spreadsheet pads n with empty cells, which in a matrix would forbid pairs.
    let is_sure = is_lone && rows[1..].iter().any(|it| it.len() == size && fits(it))
        || (is_ragged || is_case_a_line) && permutations(&numbers) > 0
        || is_ragged && !is_split && fits(&numbers[1..numbers.len().min(3)]);
    // The cells of a matrix hardly ever start a case that gets no warning, from n = 4 on.
    while !is_sure && text.buffered().len() < LINE_HORIZON && text.read_more()? {}
    let mut cases = BabyReader::new(Text::new(text.buffered().take(LINE_HORIZON as u64)));
    Ok(is_sure || size >= 4 && matches!(cases.next(), Some(Ok(_))) && cases.warning().is_none())
}

/// Whether what has arrived cannot start a case of this `size`, and is far from one or is counted
/// by its first numbers, as a table is. For that, all of a long file is read.
fn states_a_size(size: usize, is_lone: bool, text: &mut Text<'_>) -> io::Result<bool> {
    let start =
        String::from_utf8_lossy(&text.buffered()[..text.buffered().len().min(LINE_HORIZON)]);
    let numbers = words(&start)
        .skip_while(|word| whole_number(word).is_none())
        .skip(1);
    let numbers = Vec::from_iter(
        numbers
            .take(size.saturating_mul(2))
            .map(|word| word.parse().unwrap_or(0)),
    );
    let is_case = numbers.iter().all(|column| (1..=size).contains(column));
    let is_permuted = permutations(&[&[size], &numbers[..]].concat()) > 0;
    if is_permuted || is_case && (is_lone || size < 4) {
        return Ok(false);
    }
    // A slip puts a column or two off the board, not most of them.
    if is_lone
        && size > 2
        && numbers.len() == 2 * size
        && numbers.iter().filter(|&&column| column > 2 * size).count() > size
    {
        return Ok(true);
    }
    // Rows of one length are a table in any case, and need no counting.
    let widths = Vec::from_iter(start.lines().take(3).map(|line| words(line).count()));
    if !is_lone && widths.iter().all(|&width| width == widths[0] && width > 4) {
        return Ok(false);
    }
    while is_lone && text.buffered().len() >= LINE_HORIZON && text.read_more()? {}
    Ok(table::states_its_size(&String::from_utf8_lossy(
        text.buffered(),
    )))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|mark: char| mark.is_whitespace() || ",;|\"[]\u{200b}".contains(mark))
        .filter(|word| !word.is_empty())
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

/// If `numbers` start with a case of n = 4 or more, how many of its two rows are permutations,
/// counted from 1 or, by mistake, from 0.
fn permutations(numbers: &[usize]) -> usize {
    let &[size @ 4..=usize::MAX, ref columns @ ..] = numbers else {
        return 0;
    };
    let counts = |row: &[usize], first: usize| {
        let columns = foldhash::HashSet::from_iter(row.iter().copied());
        (first..first + size).all(|column| columns.contains(&column))
    };
    let rows = columns.chunks_exact(size).take(2);
    rows.filter(|row| counts(row, 0) || counts(row, 1)).count()
}
