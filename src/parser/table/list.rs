//! A table with one item a row, whose columns each play a role.

use super::dialect::{EARLY, Table};
use super::headers::{Vocabulary, candidates, is_total};
use super::notes::Notes;
use super::numbers::is_cost;
use super::rows::Row;
use crate::base::{ParseError, quoted};
use crate::problem::{Reading, Role};

pub(super) struct List<'a> {
    table: &'a Table<'a>,
    /// Each above the cells that it heads. Without a header, they are the columns' numbers.
    pub(super) titles: Vec<String>,
    pub(super) header: Option<Row<'a>>,
    /// The first rows of data.
    pub(super) early: Vec<Row<'a>>,
}

impl<'a> List<'a> {
    /// The header is the first row that `is_header`, where a comment counts only if there is no
    /// other. Failing that, it is a row of words just above the first full row of data.
    pub(super) fn find(table: &'a Table, is_header: impl Fn(&[&str]) -> bool) -> Self {
        let early: Vec<Row> = table.rows().take(EARLY).collect();
        let plain = || early.iter().copied().filter(|row| !row.is_remark());
        let known = plain().find(|&row| is_header(&titles_in(row, table)));
        let known = known.or_else(|| {
            early
                .iter()
                .copied()
                .rfind(|&row| is_header(&titles_in(row, table)))
        });
        let has_number = |row: Row| row.cells().any(is_cost);
        let widest = plain()
            .filter(|&row| has_number(row))
            .map(|row| row.filled().count())
            .max();
        let first = plain().find(|&row| {
            has_number(row) && row.filled().count() >= widest.unwrap_or(0).clamp(2, 3)
        });
        let header = known.or_else(|| {
            let Some(first) = first else {
                return plain().find(|row| row.filled().count() > 1);
            };
            let above = plain().rfind(|row| row.line < first.line)?;
            let is_full = above.len() + 1 >= first.len()
                && (above.len() > 1 || above.text.starts_with([' ', '"']));
            let is_title =
                above.filled().count() == 1 && above.len() > 1 && !above.cell(0).is_empty();
            (is_full && !is_title && !has_number(above)).then_some(above)
        });
        Self::below(table, header, first.map_or(u64::MAX, |row| row.line))
    }

    /// The list below `header`, or without one, from line `start` on.
    pub(super) fn below(table: &'a Table, header: Option<Row<'a>>, start: u64) -> Self {
        let start = header.map_or(start, |row| row.line + 1);
        let early: Vec<Row> = table
            .rows()
            .filter(|row| row.line >= start)
            .take(EARLY)
            .collect();
        let mut titles: Vec<String> = match header {
            Some(row) => titles_in(row, table)
                .into_iter()
                .map(String::from)
                .collect(),
            None => (1..=early.first().map_or(0, |row| row.len()))
                .map(|column| column.to_string())
                .collect(),
        };
        if header.is_some_and(|row| table.lacks_corner(row, titles.len())) {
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

    pub(super) fn rows(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        let start = self.early.first().map_or(u64::MAX, |row| row.line);
        self.table
            .rows()
            .filter(move |row| row.line >= start && !row.is_remark())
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
        for (rivals, (role, ..)) in found.iter().zip(roles) {
            let [(rank, best), (next_rank, next), ..] = rivals[..] else {
                continue;
            };
            let [first, second] = [best, next].map(|column| quoted(&self.titles[column]));
            let setting = format!("`Reading::columns` {role}=HEADER chooses");
            if rank == next_rank {
                let cause =
                    format!("both {first} and {second} could be the {role} column; {setting}");
                return Err(self.error(cause).at_column(next as u64 + 1));
            } else if !matches!(role, Role::From | Role::To | Role::Node) && self.has_numbers(next)
            {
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
        let width = self.titles.len().min(EARLY);
        let is_filled = |&column: &usize| self.early.iter().any(|row| !row.cell(column).is_empty());
        let filled: Vec<usize> = (0..width).filter(is_filled).collect();
        let is_index = |column: usize| {
            filled.len() > 3
                && ["", "Unnamed: 0", "id"].contains(&self.titles[column].as_str())
                && column == filled[0]
                && self.has_numbers(column)
        };
        (filled.iter().copied())
            .filter(|&column| !taken.contains(&Some(column)) && !is_index(column))
            .collect()
    }

    /// Calls `take` with each row of data and its cells in `columns`, as [`Self::read_all`] does.
    pub(super) fn read<const COUNT: usize>(
        &self,
        columns: [Option<usize>; COUNT],
        names: &[Role],
        notes: &mut Notes,
        mut take: impl FnMut(Row<'a>, [&'a str; COUNT]) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let used: Vec<usize> = columns.into_iter().flatten().collect();
        self.read_all(&used, names, notes, |row, cells| {
            take(
                row,
                columns.map(|column| *column.and_then(|it| cells.get(it)).unwrap_or(&"")),
            )
        })
    }

    /// Calls `take` with each row of data, and names all but the `used` columns as left out. The
    /// first of those hold `names`, which no row of data lacks.
    pub(super) fn read_all(
        &self,
        used: &[usize],
        names: &[Role],
        notes: &mut Notes,
        mut take: impl FnMut(Row<'a>, &[&'a str]) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let (titles, mut cells, mut skipped) = (self.titles(), Vec::new(), Vec::new());
        let start = self.early.first().map_or(u64::MAX, |row| row.line);
        let width = used
            .iter()
            .fold(titles.len(), |width, &column| width.max(column + 1));
        let (named, mut has_data) = (&used[..names.len()], vec![false; titles.len()]);
        for row in self
            .table
            .rows()
            .filter(|row| self.header.is_none_or(|header| header.line != row.line))
        {
            row.split_into(&mut cells);
            let has_number = || cells.iter().any(|cell| is_cost(cell));
            let missing = named
                .iter()
                .position(|&it| cells.get(it).is_none_or(|name| name.is_empty()));
            if row.line < start || row.is_remark() {
                skipped.extend(has_number().then(|| row.line.to_string()));
                if row.line >= start
                    && cells.len() == titles.len()
                    && used[names.len()..].iter().any(|&it| is_cost(row.cell(it)))
                {
                    let cause = "this row is left out as a comment; if the # is part of a name, put it in quotes";
                    notes.warn(row.line, cause);
                }
            } else if is_note(row) || missing.is_some() {
                let first = row.filled().next().map_or("", |(_, cell)| cell);
                if let Some(role) = missing.filter(|_| !is_total(first) && !is_note(row)) {
                    return Err(
                        row.error_at(named[role], format!("the {} cell is empty", names[role]))
                    );
                }
                notes.leave_out(row.line, "row", first);
            } else if self.header.is_some()
                && named.iter().all(|&it| cells[it] == titles[it])
                && !has_number()
            {
                // Files that were joined repeat their header.
                if !row.filled().eq(titles
                    .iter()
                    .copied()
                    .enumerate()
                    .filter(|(_, title)| !title.is_empty()))
                {
                    return Err(row.error("a second header, with other columns than the first"));
                }
            } else if let Some(column) = (width..cells.len()).find(|&it| !cells[it].is_empty()) {
                let cause = format!(
                    "more cells than the first row's {width}; put a name or number that holds the delimiter in quotes"
                );
                return Err(row.error_at(column, cause));
            } else {
                (has_data.iter_mut().zip(&cells)).for_each(|(has, cell)| *has |= !cell.is_empty());
                take(row, &cells)?;
            }
        }
        for &column in used.iter().filter(|&&column| column < titles.len()) {
            has_data[column] = false;
        }
        let unread = (0..titles.len()).filter(|&column| has_data[column]);
        notes.name_all("column", unread.map(|column| self.title(column)).collect());
        notes.name_all("line", skipped);
        Ok(())
    }

    /// What messages call a column.
    pub(super) fn title(&self, column: usize) -> String {
        match self.header.is_some() && !self.titles[column].is_empty() {
            true => quoted(&self.titles[column]),
            false => (column + 1).to_string(),
        }
    }
}

/// NumPy writes a header as a comment.
fn titles_in<'a>(row: Row<'a>, table: &Table) -> Vec<&'a str> {
    row.cells()
        .skip(usize::from(row.is_remark() && table.delimiter == b' '))
        .collect()
}

/// One cell below an empty row, or the line that ends a printed pandas series.
#[inline]
fn is_note(row: Row) -> bool {
    row.follows_gap && row.filled().count() == 1
        || row.text.ends_with("64") && row.text.contains("dtype: ")
}
