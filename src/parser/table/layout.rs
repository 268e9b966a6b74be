//! Where a matrix's costs lie among its titles, labels and notes.

use foldhash::HashMap;
use itertools::Itertools;

use super::margins::heads_amounts;
use super::{COLUMNS, List, Notes, ROWS, Row, Table, has_number, is_cost, is_word, labels};
use crate::base::Message;

#[derive(Default)]
pub(super) struct Layout<'a> {
    /// All rows between the titles and the notes.
    pub(super) rows: Vec<Row<'a>>,
    /// The rows that hold costs, and the columns: the index of each, and its label or nothing.
    pub(super) lines: [Vec<(usize, String)>; 2],
    /// What to ask, if there is another plausible reading.
    pub(super) doubt: Option<Message>,
    pub(super) notes: Notes,
}

impl<'a> Layout<'a> {
    /// Takes time linear in the table, and looks closely only at its edges.
    pub(super) fn of(table: &'a Table) -> Self {
        let mut layout = Self::default();
        (layout.rows, layout.notes) = (table.rows().collect(), table.notes.clone());
        let is_stacked = layout.drop_titles(&List::find(table, |_| false)) == Some(true);
        if !layout.rows.is_empty() {
            layout.drop_notes();
            layout.drop_asides();
            labels::take(&mut layout, table.question.reading.labels, is_stacked);
        }
        layout
    }

    pub(super) fn size(&self) -> [usize; 2] {
        self.lines.each_ref().map(Vec::len)
    }

    pub(super) fn labels(&self, side: usize) -> impl DoubleEndedIterator<Item = &str> {
        self.lines[side].iter().map(|line| &*line.1)
    }

    /// The cells of a row or column; empty ones past the last.
    pub(super) fn cells(&self, side: usize, index: usize) -> Vec<&'a str> {
        let place = self.lines[side].get(index).map_or(usize::MAX, |it| it.0);
        let row = self.rows.get(place).filter(|_| side == ROWS);
        let row = Vec::from_iter(row.into_iter().flat_map(|row| row.cells()));
        let cell = |across: usize| match side {
            ROWS => row.get(across).copied().unwrap_or(""),
            _ => self.rows[across].cell(place),
        };
        self.lines[1 - side].iter().map(|it| cell(it.0)).collect()
    }

    /// Leaves out the empty columns that have no label, where others have one.
    pub(super) fn drop_spacers(&mut self) {
        if !self.labels(COLUMNS).map(str::is_empty).all_equal() {
            let filled = HashMap::from_iter(self.rows.iter().flat_map(|row| row.filled()));
            self.lines[COLUMNS].retain(|it| filled.contains_key(&it.0));
        }
    }

    /// Leaves out what stands above the table, and tells whether that ends in a row of headers.
    fn drop_titles(&mut self, list: &List) -> Option<bool> {
        let (rows, is_headed) = (&self.rows, list.header.is_some());
        let lone = rows.iter().find(|&&row| has_number(row));
        let full = *list.header.as_ref().or(list.early.first()).or(lone)?;
        // Rows above the first full one may just be sparse. One may state the size.
        let is_data = |row: Row, below: &[Row]| {
            let (is_short, size) = (row.len() < full.len(), [below.len(), full.len()]);
            let is_size = is_short && row.cells().zip(size).all(|it| it.0.parse() == Ok(it.1));
            let is_apart = row.end() <= 2 && below[0].gap > 0 && below[below.len() - 1].gap == 0;
            let is_labelled = is_word(full.cell(row.lead().0)) && !is_short && !is_apart;
            has_number(row) && !is_size && (is_labelled || !is_word(row.lead().1))
        };
        let mut start = rows.partition_point(|row| row.line < full.line);
        while !is_headed && start > 0 && is_data(rows[start - 1], &rows[start..]) {
            start -= 1;
        }
        // A header with merged or repeated cells may go on in a row of numbers.
        if is_headed && let [header, next, after, ..] = rows[start..] {
            let mut labels = header.cells().take(next.end()).skip(1).tuple_windows();
            let is_level = next.lead().0 > after.lead().0 || after.end() == 1 && !has_number(after);
            start += usize::from(is_level && labels.any(|(it, right)| [it, ""].contains(&right)));
        }
        let (above, gap) = (rows[..start].last().copied(), rows[start].gap);
        let titles = self.rows.drain(..start).filter(|&row| has_number(row));
        (self.notes).name_all("line", titles.map(|it| it.line.to_string()).collect());
        let above = above.filter(|it| it.len() == full.len() && (gap == 0 || has_number(*it)))?;
        if !is_headed && is_word(full.cell(0)) {
            let cause = "this row is read as a title; to forbid a whole row, fill it with inf";
            self.notes.warn(above.line, cause);
        }
        Some(above.end() > 1 && !has_number(above))
    }

    /// A note, below an empty row, is one cell of text, or in a wider table two such as "Best, 74".
    fn drop_notes(&mut self) {
        let (rows, span) = (&self.rows, |row: &Row| row.end() - row.lead().0);
        let most = 1 + usize::from(rows.iter().take(2).any(|row| span(row) > 2));
        let is_brief = |row: &Row| is_word(row.lead().1) && span(row) <= most || row.is_remark();
        // In a table with empty rows all through, one more sets no numbers apart.
        let is_spaced = rows.iter().skip(1).all(|row| row.gap > 0);
        let starts = |row: Row| row.gap > 0 && !(is_spaced && has_number(row)) || row.is_remark();
        let tail = (1..rows.len()).rev().take_while(|&it| is_brief(&rows[it]));
        let first = tail.filter(|&it| starts(rows[it])).last();
        let first = first.filter(|&first| first > 1 || has_number(rows[0]));
        for row in self.rows.split_off(first.unwrap_or(rows.len())) {
            self.notes.leave_out(row.line, "note", row.lead().1);
        }
    }

    /// pandas writes its row numbers before the labels, and people write remarks after the costs.
    fn drop_asides(&mut self) {
        let left = self.rows.iter().map(|row| row.lead().0).min().unwrap_or(0);
        let right = self.rows.iter().map(|row| row.end()).max().unwrap_or(0);
        let unlabelled = |place| (place, String::new());
        self.lines = [0..self.rows.len(), left..right].map(|it| it.map(unlabelled).collect());
        // Only a few, since each takes time linear in the table.
        for count in (3..=right - left).rev().take(5) {
            let (second, last) = (self.cells(COLUMNS, 1), self.lines[COLUMNS][count - 1].0);
            let is_name = |cell: &&str| cell.starts_with(char::is_alphabetic) && is_word(cell);
            let are_names = second[1..].iter().all(is_name) && second[1..].iter().all_unique();
            // An x is a slip for a forbidden pair, and "Demand" is no remark.
            let cells = self.rows.iter().map(|row| row.cell(last));
            let is_text = (cells.clone()).all(|it| !it.contains(char::is_numeric) && !is_cost(it));
            let is_margin = cells.clone().next_back().is_some_and(heads_amounts);
            let index = match is_text && cells.skip(1).any(|it| it.len() > 1 && is_word(it)) {
                _ if second[0].starts_with("Unnamed: 0") || are_names && second.len() > 2 => 0,
                true if !is_margin && self.rows[0].len() != last => count - 1,
                _ => break,
            };
            let number = self.lines[COLUMNS].remove(index).0 + 1;
            self.notes.left_out.push(format!("column {number}"));
        }
    }
}
