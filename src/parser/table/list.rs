//! Finds a table's header, and reads the rows below it as items whose columns each play a role.

use foldhash::HashSet;

use super::dialect::{EARLY, Table};
use super::headers::{Vocabulary, candidates, is_total};
use super::notes::Notes;
use super::numbers::{Numbers, is_cost, is_word};
use super::rows::{Row, early};
use crate::base::{ParseError, quoted};
use crate::problem::{Reading, Role};

pub(super) struct List<'a> {
    pub(super) table: &'a Table<'a>,
    /// Each above the cells that it heads. Without a header, they are the columns' numbers.
    pub(super) titles: Vec<String>,
    pub(super) header: Option<Row<'a>>,
    /// The first rows of data.
    pub(super) early: Vec<Row<'a>>,
}

/// The cells of a row, with an empty one in each column past its end.
#[derive(Default)]
pub(super) struct Record<'a>(pub(super) Vec<&'a str>);

impl<'a> std::ops::Index<usize> for Record<'a> {
    type Output = &'a str;

    #[inline]
    fn index(&self, column: usize) -> &&'a str {
        self.0.get(column).unwrap_or(&"")
    }
}

impl<'a> List<'a> {
    /// The header is the first row that `is_known`, where a comment counts only if there is no
    /// other. Failing that, it is a row of words as wide as the first full row of data, above it.
    pub(super) fn find(table: &'a Table, is_known: impl Fn(&[&str]) -> bool) -> Self {
        let early = early(table.rows());
        let plain = || early.iter().copied().filter(|row| !row.is_remark());
        let is_known = |row: &Row| is_known(&titles_in(*row));
        let known = (plain().find(is_known)).or_else(|| early.iter().copied().rfind(is_known));
        // With three cells, a row is full.
        let fullness = |row: &Row| has_number(*row).then(|| row.filled().take(3).count());
        let first = plain().rev().max_by_key(fullness);
        let first = first.filter(|first| fullness(first) > Some(1));
        let heads = |row: &Row| {
            // One cell is a title, unless it stands over the numbers of a series.
            let is_over = |first: Row| row.end() == first.end() && first.filled().count() == 2;
            let is_short = row.len() == 1 && row.text.starts_with([' ', '"']);
            let is_title = row.filled().count() == 1 && !is_short && !first.is_some_and(is_over);
            let is_wide = |first: Row| row.line < first.line && row.end() + 1 >= first.end();
            !has_number(*row) && !is_title && first.is_none_or(is_wide)
        };
        // The lowest, but not a name followed by marks such as x, which are all the same.
        let is_varied = |row: &Row| {
            let mut words = row.cells().skip(1).filter(|cell| is_word(cell));
            row.cell(0).is_empty() || words.next().is_some_and(|one| words.any(|it| it != one))
        };
        let above = plain().filter(heads).max_by_key(is_varied);
        let header = known.or(first.map_or_else(|| plain().find(heads), |_| above));
        Self::below(table, header, first.map_or(u64::MAX, |row| row.line))
    }

    /// The list below `header`, or without one, from line `start` on.
    pub(super) fn below(table: &'a Table, header: Option<Row<'a>>, start: u64) -> Self {
        let start = header.map_or(start, |row| row.line + 1);
        let early = early(table.rows().filter(|row| row.line >= start));
        let numbers = (1..=early.first().map_or(0, |row| row.len())).map(|it| it.to_string());
        let mut titles: Vec<String> = match header {
            Some(row) => titles_in(row).into_iter().map(String::from).collect(),
            None => numbers.collect(),
        };
        if header.is_some_and(|header| lacks_corner(header, &early)) {
            titles.insert(0, String::new());
        }
        Self {
            table,
            titles,
            header,
            early,
        }
    }

    pub(super) fn titles(&self) -> Vec<&str> {
        self.titles.iter().map(String::as_str).collect()
    }

    /// What messages call a column.
    pub(super) fn title(&self, column: usize) -> String {
        match self.titles.get(column).filter(|title| !title.is_empty()) {
            Some(title) if self.header.is_some() => quoted(title),
            _ => (column + 1).to_string(),
        }
    }

    /// The line on which the data start.
    pub(super) fn start(&self) -> u64 {
        self.early.first().map_or(u64::MAX, |row| row.line)
    }

    pub(super) fn numbers(&self, columns: &[usize], decimals: Option<u32>) -> Numbers<'a> {
        Numbers::new(
            self.table,
            self.start()..u64::MAX,
            columns.iter().copied(),
            decimals,
        )
    }

    /// A fault of the header.
    pub(super) fn error(&self, cause: impl std::fmt::Display) -> ParseError {
        match self.header.or(self.early.first().copied()) {
            Some(row) => row.error(cause),
            None => ParseError::without_line(cause),
        }
    }

    /// The column of each role. A second cost or bound is left out with a warning.
    pub(super) fn columns<const COUNT: usize>(
        &self,
        roles: &[Vocabulary; COUNT],
        reading: &Reading,
        notes: &mut Notes,
    ) -> Result<[Option<usize>; COUNT], ParseError> {
        let found = candidates(&self.titles(), roles, reading);
        for (rivals, (role, ..)) in found.iter().zip(roles).filter(|it| it.0.len() > 1) {
            let [first, second] = [0, 1].map(|rival| self.title(rivals[rival].1));
            let setting = format!("`Reading::columns` {role}=HEADER chooses");
            let is_name = matches!(role, Role::From | Role::To | Role::Node);
            if rivals[0].0 == rivals[1].0 {
                let cause = format!("both {first} and {second} could be the {role}; {setting}");
                return Err(self.error(cause).at_column(rivals[1].1 as u64 + 1));
            } else if !is_name && self.has_numbers(rivals[1].1) {
                let cause = format!("the {role} is {first}, and {second} is left out; {setting}");
                notes.warn(self.header.map(|row| row.line), cause);
            }
        }
        Ok(found.map(|rivals| rivals.first().map(|best| best.1)))
    }

    pub(super) fn has_numbers(&self, column: usize) -> bool {
        self.early.iter().any(|row| is_cost(row.cell(column)))
    }

    /// The filled columns that are not `taken`, without the row numbers of R and pandas.
    pub(super) fn spare(&self, taken: &[Option<usize>]) -> Vec<usize> {
        let is_filled = |&column: &usize| self.early.iter().any(|row| !row.cell(column).is_empty());
        let mut filled = Vec::from_iter((0..self.titles.len().min(EARLY)).filter(is_filled));
        let is_index = |column: usize| ["", "Unnamed: 0", "id"].contains(&&*self.titles[column]);
        while filled.len() > 3 && is_index(filled[0]) && self.has_numbers(filled[0]) {
            filled.remove(0);
        }
        filled.retain(|&column| !taken.contains(&Some(column)));
        filled
    }

    /// Calls `take` with each row of data and its cells, and names all but the `used` columns as
    /// left out. The first of those hold `names`, which no row of data lacks.
    pub(super) fn read(
        &self,
        used: &[usize],
        names: &[Role],
        notes: &mut Notes,
        mut take: impl FnMut(Row<'a>, &Record<'a>) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let (titles, start, named) = (self.titles(), self.start(), &used[..names.len()]);
        let width = used.iter().fold(titles.len(), |most, it| most.max(it + 1));
        let (mut cells, mut skipped) = (Record::default(), Vec::new());
        let mut is_filled = vec![false; width];
        let (header_line, mut is_note) = (self.header.map_or(0, |header| header.line), false);
        for row in self.table.rows().filter(|row| row.line != header_line) {
            cells.0.clear();
            row.cells().for_each(|cell| cells.0.push(cell));
            let (length, is_whole) = (cells.0.len(), cells.0.len() == width);
            let missing = named.iter().position(|&it| cells[it].is_empty());
            let is_title = |&column: &usize| titles.get(column) == Some(&cells[column]);
            // Lone cells below an empty row, or the line that ends a printed pandas series.
            is_note = (is_note || row.gap > 0) && row.filled().count() == 1
                || row.text.ends_with("64") && row.text.contains("dtype: ");
            let is_sparse = || is_whole && header_line == 0 && missing.is_none() && has_number(row);
            if row.line < start && !is_sparse() || row.is_remark() {
                skipped.extend(has_number(row).then(|| row.line.to_string()));
                let has_data = || used[names.len()..].iter().any(|&it| is_cost(cells[it]));
                if row.line >= start && is_whole && has_data() {
                    let cause = "this row is left out as a comment; put a name with # in quotes";
                    notes.warn(row.line, cause);
                }
            } else if is_note || missing.is_some() && is_total(row.lead().1) {
                notes.leave_out(row.line, "row", row.lead().1);
            } else if let Some(role) = missing {
                let cause = format!("the {} cell is empty", names[role]);
                return Err(row.error_at(named[role], cause));
            } else if used.iter().take(2).all(is_title) && !has_number(row) {
                // Files that were joined repeat their header.
                if !used.iter().all(is_title) {
                    return Err(row.error("a second header, with other columns than the first"));
                }
            } else if let Some(column) = (width..length).find(|&it| !cells[it].is_empty()) {
                let advice = "put a name or number that holds the delimiter in quotes";
                let cause = format!("more cells than the first row's {width}; {advice}");
                return Err(row.error_at(column, cause));
            } else {
                if used.len() < width {
                    (is_filled.iter_mut().zip(&cells.0)).for_each(|(is, it)| *is |= !it.is_empty());
                }
                take(row, &cells)?;
            }
        }
        used.iter().for_each(|&column| is_filled[column] = false);
        let unread = (0..width).filter(|&column| is_filled[column]);
        notes.name_all("column", unread.map(|it| self.title(it)).collect());
        notes.name_all("line", skipped);
        Ok(())
    }
}

/// `NA` stands where a number would, unless it is one of several labels.
pub(super) fn has_number(row: Row) -> bool {
    let is_lacking = || !row.cells().skip(1).any(is_word) && row.cells().any(|cell| cell == "NA");
    row.cells().any(is_cost) || is_lacking()
}

/// NumPy writes a header as a comment.
fn titles_in(row: Row<'_>) -> Vec<&str> {
    let is_marked = row.is_remark() && row.delimiter == b' ';
    row.cells().skip(is_marked.into()).collect()
}

/// Whether the rows `below` start with names that `header` has no title for, as R and pandas write
/// them. With commas and no quotes, a cell too many is more likely a decimal comma.
pub(super) fn lacks_corner(header: Row, below: &[Row]) -> bool {
    let (mut names, width) = (HashSet::default(), titles_in(header).len() + 1);
    let is_marked = |row: &Row, count: usize| match (row.delimiter, row.cell(0).parse::<usize>()) {
        (b',', number) => number.is_ok() && row.text.starts_with('"'),
        (_, Ok(number)) if row.text.starts_with('"') || [count, count + 1].contains(&number) => {
            true
        }
        _ => header.text.starts_with([' ', '"']),
    };
    let mut below = below.iter().take(EARLY).filter(|row| row.len() > 1);
    below.all(|row| is_marked(row, names.len()) && names.insert(row.cell(0)) && row.end() == width)
        && !names.is_empty()
}
