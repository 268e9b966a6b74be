//! Finds a table's header, and reads the rows below it as items whose columns each play a role.

use itertools::Itertools;

use super::headers::{Vocabulary, candidates, is_total};
use super::{EARLY, Notes, Result, Row, Table, has_number, is_cost, is_word};
use crate::base::{Diagnostic, ParseError, Setting, message, quoted};
use crate::problem::Role;

pub(super) struct List<'a> {
    pub(super) table: &'a Table<'a>,
    /// Each above the cells that it heads. Without a header, they are the columns' numbers.
    pub(super) titles: Vec<String>,
    pub(super) header: Option<Row<'a>>,
    /// The line on which the data may start, and their first rows.
    pub(super) start: u64,
    pub(super) early: Vec<Row<'a>>,
    pub(super) notes: Notes,
}

impl<'a> List<'a> {
    /// The header is the first row that `is_known`, or else such a comment, as NumPy writes it.
    /// Failing that, it is a row of words as wide as the first full row of data, above it.
    pub(super) fn find(table: &'a Table, is_known: impl Fn(&[&str]) -> bool) -> Self {
        let early = table.rows().take(EARLY);
        let (mut remarks, plain): (Vec<_>, Vec<_>) = early.partition(|row| row.is_remark());
        remarks.iter_mut().for_each(|row| row.text = &row.text[2..]);
        let mut all = plain.iter().chain(remarks.iter().rev());
        let known = all.find(|row| is_known(&row.cells().collect_vec()));
        // With three cells, a row is full.
        let fullness = |row: &&Row| has_number(**row).then(|| row.filled().take(3).count());
        let first = (plain.iter().rev().max_by_key(fullness)).filter(|it| fullness(it) > Some(1));
        let above = plain.iter().filter(|row| {
            // One cell is a title, unless it stands over the numbers of a series.
            let is_over = |first: &Row| row.end() == first.end() && first.filled().count() == 2;
            let is_short = row.len() == 1 && row.text.starts_with([' ', '"']);
            let is_title = row.filled().count() == 1 && !is_short && !first.is_some_and(is_over);
            let is_wide = |first: &Row| row.line < first.line && row.end() + 1 >= first.end();
            first.is_none_or(is_wide) && !is_title && !has_number(**row)
        });
        // The lowest, but not a name followed by marks such as x, which are all the same.
        let is_alike = |row: Row| row.cells().skip(1).filter(|it| is_word(it)).all_equal();
        let above = above.take(first.map_or(1, |_| EARLY));
        let header = known.or(above.max_by_key(|row| row.cell(0).is_empty() || !is_alike(**row)));
        Self::below(table, header.copied(), first.map_or(u64::MAX, |it| it.line))
    }

    /// The list below `header`, or without one, from line `start` on.
    pub(super) fn below(table: &'a Table, header: Option<Row<'a>>, start: u64) -> Self {
        let start = header.map_or(start, |row| row.line + 1);
        let early = Vec::from_iter(table.rows().filter(|row| row.line >= start).take(EARLY));
        let numbers = (1..=early.first().map_or(0, |row| row.len())).map(|it| it.to_string());
        let titles = header.map_or(numbers.collect(), |row| {
            // Without R's quoted row numbers, a comma too many is more likely a decimal comma.
            let is_numbered = |it: &Row| it.text.starts_with('"') && is_cost(it.cell(0));
            let is_clear = row.delimiter != b',' || early.iter().all(is_numbered);
            let corner = (is_clear && lacks_corner(row, &early)).then_some("");
            Vec::from_iter(corner.into_iter().chain(row.cells()).map(String::from))
        });
        Self {
            table,
            titles,
            header,
            start,
            early,
            notes: table.notes.clone(),
        }
    }

    /// What messages call a column.
    pub(super) fn title(&self, column: usize) -> String {
        let title = self.header.and(self.titles.get(column));
        (title.filter(|title| !title.is_empty()))
            .map_or((column + 1).to_string(), |title| quoted(title).to_string())
    }

    /// A fault of the header.
    pub(super) fn error(&self, cause: impl Into<Diagnostic>) -> ParseError {
        let row = self.header.or(self.early.first().copied());
        cause.into().on_line(row.map(|row| row.line)).into()
    }

    pub(super) fn warn(&mut self, cause: impl Into<Diagnostic>) {
        self.notes.warn(self.header.map(|row| row.line), cause);
    }

    /// The column of each role. A second cost or bound is left out with a warning.
    pub(super) fn columns<const COUNT: usize>(
        &mut self,
        roles: &[Vocabulary; COUNT],
    ) -> Result<[Option<usize>; COUNT]> {
        let found = candidates(&self.titles, roles, &self.table.question.reading);
        for (rivals, (role, ..)) in found.iter().zip(roles).filter(|it| it.0.len() > 1) {
            let [first, second] = [0, 1].map(|rival| self.title(rivals[rival].1));
            let setting = message!("{} {role}=HEADER chooses", Setting::COLUMNS);
            let is_name = matches!(role, Role::From | Role::To | Role::Node);
            if rivals[0].0 == rivals[1].0 {
                let cause = format!(
                    "both {first} and {second} could be the {role}; {}",
                    setting.clone()
                );
                return Err(self.error(cause).at_column(rivals[1].1 as u64 + 1));
            } else if !is_name && self.has_numbers(rivals[1].1) {
                let cause = format!(
                    "the {role} is {first}, and {second} is left out; {}",
                    setting.clone()
                );
                self.warn(cause);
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
        &mut self,
        used: &[usize],
        names: &[Role],
        mut take: impl FnMut(Row<'a>, &[&'a str]) -> Result<()>,
    ) -> Result<()> {
        let width = (used.iter()).fold(self.titles.len(), |most, it| most.max(it + 1));
        let (mut cells, mut is_filled, mut skipped) = (vec![""; width], vec![false; width], vec![]);
        let (header, mut is_note, mut length) = (self.header.map_or(0, |it| it.line), false, 0);
        for row in self.table.rows().filter(|row| row.line != header) {
            let mut rest = row.cells();
            cells[..length].fill("");
            length = cells.iter_mut().set_from(rest.by_ref().take(width));
            let missing = (0..names.len()).find(|&role| cells[used[role]].is_empty());
            let is_title = |&it: &usize| self.titles.get(it).is_some_and(|own| own == cells[it]);
            // Lone cells below an empty row, or the line that ends a printed pandas series.
            is_note = (is_note || row.gap > 0) && row.filled().count() == 1
                || row.text.ends_with("64") && row.text.contains("dtype: ");
            let is_data = || row.len() == width && missing.is_none() && has_number(row);
            if row.line < self.start && !(header == 0 && is_data()) || row.is_remark() {
                skipped.extend(has_number(row).then(|| row.line.to_string()));
                if row.line >= self.start && is_data() {
                    let cause = "this row is left out as a comment; put a name with # in quotes";
                    self.notes.warn(row.line, cause);
                }
            } else if is_note || missing.is_some() && is_total(row.lead().1) {
                self.notes.leave_out(row.line, "row", row.lead().1);
            } else if let Some(role) = missing {
                return Err(row.error_at(used[role], format!("the {} cell is empty", names[role])));
            } else if used.iter().take(2).all(is_title) && !has_number(row) {
                // Files that were joined repeat their header.
                if !used.iter().all(is_title) {
                    return Err(row.error("a second header, with other columns than the first"));
                }
            } else if let Some(more) = rest.position(|cell| !cell.is_empty()) {
                let advice = "put a name or number that holds the delimiter in quotes";
                let cause = format!("more cells than the first row's {width}; {advice}");
                return Err(row.error_at(width + more, cause));
            } else {
                (0..length).for_each(|column| is_filled[column] |= !cells[column].is_empty());
                take(row, &cells)?;
            }
        }
        used.iter().for_each(|&column| is_filled[column] = false);
        let unread = is_filled.iter().positions(|&it| it);
        (self.notes).name_all("column", unread.map(|it| self.title(it)).collect());
        self.notes.name_all("line", skipped);
        Ok(())
    }
}

/// Whether the rows `below` start with names that `header` has no title for, as in R and pandas.
pub(super) fn lacks_corner(header: Row, below: &[Row]) -> bool {
    let below = below.iter().take(EARLY).filter(|row| row.len() > 1);
    let numbers = below.clone().map(|row| row.cell(0).parse::<usize>().ok());
    let counts = (0..2).any(|first| numbers.clone().zip(first..).all(|it| it.0 == Some(it.1)));
    below.map(|row| row.end()).all_equal_value().ok() == Some(header.len() + 1)
        && (counts || header.text.starts_with([' ', '"']))
}
