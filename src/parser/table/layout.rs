//! Where a matrix's costs lie among its titles, labels and notes.

use std::ops::Range;

use foldhash::HashSet;

use super::dialect::Table;
use super::labels::{self, Edge, Holds, is_words, pattern};
use super::list::{List, has_number, lacks_corner};
use super::notes::Notes;
use super::numbers::{is_cost, is_word};
use super::rows::{Row, name};
use crate::base::quoted;
use crate::problem::Labels;

/// The index of the rows' side, and of the columns'.
pub(super) const ROWS: usize = 0;
pub(super) const COLUMNS: usize = 1;

/// The most columns beside a matrix that are left out. Each takes time linear in the table.
const MOST_ASIDES: usize = 5;
/// It is copied into each label that it spans.
const LONGEST_UPPER_LABEL: usize = 100;

#[derive(Default)]
pub(super) struct Layout<'a> {
    /// The rows of costs, and the columns of theirs that hold costs.
    pub(super) rows: Vec<Row<'a>>,
    pub(super) columns: Range<usize>,
    /// Empty for a side that has none.
    pub(super) labels: [Vec<String>; 2],
    /// What to ask, if there is another plausible reading.
    pub(super) doubt: Option<String>,
    pub(super) first: Row<'a>,
    pub(super) notes: Notes,
}

impl<'a> Layout<'a> {
    /// Takes time linear in the table, and looks closely only at its edges.
    pub(super) fn of(table: &'a Table, given: Option<Labels>) -> Self {
        let mut layout = Self::default();
        (layout.rows, layout.notes) = (table.rows().collect(), table.notes.clone());
        let upper = layout.drop_titles(&List::find(table, |_| false));
        if let Some(&first) = layout.rows.first() {
            layout.drop_notes();
            let left = layout.rows.iter().map(|row| row.lead().0).min();
            let right = layout.rows.iter().map(|row| row.end()).max();
            (layout.first, layout.columns) = (first, left.unwrap_or(0)..right.unwrap_or(0));
            layout.take_labels(given, upper);
        }
        layout
    }

    pub(super) fn size(&self) -> [usize; 2] {
        [self.rows.len(), self.columns.len()]
    }

    /// The cells of a row or column.
    pub(super) fn line(&self, side: usize, index: usize) -> Vec<&'a str> {
        let cell = |row: &Row<'a>| row.cell(self.columns.start + index);
        match self.rows.get(index) {
            _ if side == COLUMNS => self.rows.iter().map(cell).collect(),
            row => row.map_or(Vec::new(), |row| self.cells_of(*row)),
        }
    }

    fn cells_of(&self, row: Row<'a>) -> Vec<&'a str> {
        let cells = row.cells().chain(std::iter::repeat(""));
        Vec::from_iter(cells.take(self.columns.end).skip(self.columns.start))
    }

    /// Leaves out what stands above the table, and returns the upper row of a header of two.
    fn drop_titles(&mut self, list: &List) -> Option<Row<'a>> {
        let rows = &self.rows;
        let lone = rows.iter().find(|&&row| has_number(row));
        let full = *list.header.as_ref().or(list.early.first()).or(lone)?;
        // Rows above the first full one may just be sparse. One may state the size.
        let is_data = |row: Row, below: &[Row]| {
            let mut sizes = row.cells().zip([below.len(), full.len()]);
            let is_short = row.len() < full.len();
            let is_size = is_short && sizes.all(|(cell, size)| cell.parse() == Ok(size));
            let is_apart = row.end() <= 2 && below[0].gap > 0 && below[below.len() - 1].gap == 0;
            let is_labelled = is_word(full.cell(row.lead().0)) && !is_short && !is_apart;
            has_number(row) && !is_size && (is_labelled || !is_word(row.lead().1))
        };
        let mut start = rows.partition_point(|row| row.line < full.line);
        while list.header.is_none() && start > 0 && is_data(rows[start - 1], &rows[start..]) {
            start -= 1;
        }
        // A header with merged or repeated cells may go on in a row of numbers.
        if let (Some(_), [header, next, after, ..]) = (list.header, &rows[start..]) {
            let labels = Vec::from_iter(header.cells().take(next.end()).skip(1));
            let spans = (labels.windows(2)).any(|pair| pair[0] == pair[1] || pair[1].is_empty());
            let is_level =
                next.lead().0 > after.lead().0 || after.end() == 1 && !has_number(*after);
            start += usize::from(spans && is_level);
        }
        let titles = Vec::from_iter(self.rows.drain(..start));
        let numbered = titles.iter().filter(|&&row| has_number(row));
        let lines = numbered.map(|row| row.line.to_string());
        self.notes.name_all("line", lines.collect());
        let above = (titles.last()).filter(|it| self.rows[0].gap == 0 || has_number(**it))?;
        if list.header.is_none() && is_word(full.cell(0)) && above.len() == full.len() {
            let cause = "is read as a title; to forbid a whole row, fill it with inf";
            (self.notes).warn(above.line, format!("{} {cause}", quoted(above.lead().1)));
        }
        Some(*above).filter(|it| it.len() == full.len() && it.end() > 1 && !has_number(*it))
    }

    /// A note, below an empty row, is one cell of text, or in a wider table two such as "Best, 74".
    fn drop_notes(&mut self) {
        let is_wide = (self.rows.iter().take(2)).any(|row| row.end() - row.lead().0 > 2);
        let most = if is_wide { 2 } else { 1 };
        let is_brief = |row: &Row| is_word(row.lead().1) && row.end() - row.lead().0 <= most;
        let mut tail = self.rows[1..].iter().rev();
        let brief = tail
            .clone()
            .take_while(|it| is_brief(it) || it.is_remark())
            .count();
        // In a table with empty rows all through, one more sets no numbers apart.
        let is_spaced = tail.nth(brief).is_some_and(|row| row.gap > 0);
        let starts = |it: Row| it.gap > 0 && !(is_spaced && has_number(it)) || it.is_remark();
        let length = self.rows.len();
        let first = (length - brief..length).find(|&index| starts(self.rows[index]));
        let first = first.filter(|&first| first > 1 || has_number(self.rows[0]));
        for row in self.rows.split_off(first.unwrap_or(length)) {
            self.notes.leave_out(row.line, "note", row.lead().1);
        }
    }

    fn take_labels(&mut self, given: Option<Labels>, upper: Option<Row<'a>>) {
        let is_short = self.first.len() + 1 == self.columns.end;
        let (width, end) = (self.columns.len(), self.columns.end);
        // pandas writes its row numbers before the labels, and people write notes after the costs.
        for _ in 0..MOST_ASIDES {
            let column = match () {
                _ if is_short || self.columns.len() < 3 => break,
                _ if self.starts_with_index() => self.columns.next(),
                _ if self.ends_with_notes() => self.columns.next_back(),
                _ => break,
            };
            let number = column.unwrap_or(0) + 1;
            self.notes.left_out.push(format!("column {number}"));
        }
        let mut edges = [ROWS, COLUMNS].map(|side| [0, 1].map(|index| self.line(side, index)));
        if is_short && (given == Some(Labels::Both) || self.lacks_corner(&edges)) {
            edges[ROWS][0].rotate_right(1);
            edges[COLUMNS][0][0] = "";
        } else if is_short
            && self.first.delimiter == b' '
            && !has_number(self.first)
            && has_number(self.rows[1])
        {
            // A title that happens to have one word too few.
            self.rows.remove(0);
            self.first = self.rows[0];
            return self.take_labels(given, None);
        }
        let found = labels::find(&edges, self.first.delimiter);
        let has = |side| given.map(|given| [side, Labels::Both].contains(&given));
        let on_top = has(Labels::Columns).unwrap_or(found[0] == Holds::Labels);
        let at_side = has(Labels::Rows).unwrap_or(found[1] == Holds::Labels);
        self.doubt = doubt(found).filter(|_| given.is_none());
        let [[mut top, _], [mut side, _]] = edges;
        if on_top && at_side {
            // pandas gives the noun for the rows a row of its own.
            let is_alone = |row: &Row| {
                row.len() == 1 || upper.is_some() && row.end() <= self.columns.start + 1
            };
            if self.rows.get(1).is_some_and(is_alone) {
                top[0] = side.remove(1);
                self.rows.remove(1);
            }
            if top[0].chars().all(char::is_alphabetic) {
                self.notes.account.nouns[ROWS] = top[0].into();
            }
        }
        self.columns.start += usize::from(at_side);
        if on_top {
            self.rows.remove(0);
            let upper = upper.map_or(Vec::new(), |upper| self.cells_of(upper));
            self.labels[COLUMNS] = joined(&upper, &top[at_side.into()..]);
        } else if top.len() < side.len() && self.rows.iter().all(|it| it.len() > width) {
            // A column that nobody may take matters only if the columns are the side to be matched.
            let cause = "empty columns at the edge are left out; to forbid one, fill it with inf";
            self.notes.warn(None, cause);
        }
        if at_side {
            self.labels[ROWS] = side[on_top.into()..].iter().map(|it| name(it)).collect();
        } else if self.columns.end < end {
            // The last column is all that the rows are known by.
            let cells = self.rows.iter().map(|row| name(row.cell(end - 1)));
            self.labels[ROWS] = Vec::from_iter(cells);
            if HashSet::from_iter(&self.labels[ROWS]).len() < self.rows.len() {
                self.labels[ROWS].clear();
            } else {
                (self.notes.left_out).retain(|it| *it != format!("column {end}"));
            }
        }
    }

    /// Whether a first row that is a cell short is a header, as R and pandas write it.
    fn lacks_corner(&self, [[top, _], side]: &[Edge; 2]) -> bool {
        let side = side.clone().map(|line| [&[""], &line[1..]].concat());
        let is_mixed = is_word(top[0]) && has_number(self.first);
        is_words(&side[0])
            || top.starts_with(&["0", "1"])
            || pattern(&side, self.first.delimiter) > Some(2.5)
            || !is_mixed && lacks_corner(self.first, &self.rows[1..])
    }

    /// Whether the second column holds distinct names, or more row numbers.
    fn starts_with_index(&self) -> bool {
        let next = self.line(COLUMNS, 1);
        let is_name = |cell: &&&str| cell.starts_with(char::is_alphabetic) && is_word(cell);
        let names = HashSet::from_iter(next[1..].iter().filter(is_name));
        next[0].starts_with("Unnamed: 0") || names.len() + 1 == next.len().max(3)
    }

    /// Whether the last column holds text and no digit. An x is a slip for a forbidden pair.
    fn ends_with_notes(&self) -> bool {
        let cells = || self.rows.iter().map(|row| row.cell(self.columns.end - 1));
        !cells().any(|cell| cell.contains(char::is_numeric) || is_cost(cell))
            && cells().skip(1).any(|cell| cell.len() > 1 && is_word(cell))
    }
}

/// Labels that repeat or are missing start with the `upper` ones, which span empty cells.
fn joined(upper: &[&str], labels: &[&str]) -> Vec<String> {
    let is_clear = HashSet::from_iter(labels).len() == labels.len() && !labels.contains(&"");
    let is_prose = upper.iter().any(|label| label.len() > LONGEST_UPPER_LABEL);
    let (mut upper, mut above) = (upper.iter().filter(|_| !is_clear && !is_prose), &"");
    let join = |label: &&str| {
        above = upper.next().filter(|it| !it.is_empty()).unwrap_or(above);
        name(format!("{above} {label}").trim())
    };
    labels.iter().map(join).collect()
}

fn doubt(found: [Holds; 2]) -> Option<String> {
    let (what, labels, costs) = match found {
        [Holds::Either, Holds::Either] => ("row and column", "Both", "None"),
        [Holds::Either, Holds::Costs] => ("row", "Columns", "None"),
        [Holds::Either, Holds::Labels] => ("row", "Both", "Rows"),
        [Holds::Costs, Holds::Either] => ("column", "Rows", "None"),
        [Holds::Labels, Holds::Either] => ("column", "Both", "Columns"),
        _ => return None,
    };
    Some(format!(
        "the numbers in the first {what} could be labels or costs; give `Labels::{labels}` for labels, or `Labels::{costs}` for costs"
    ))
}
