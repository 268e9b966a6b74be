//! Accounts for what stands around a matrix: titles above, notes below, and columns of text.

use foldhash::HashSet;

use super::block::Matrix;
use super::labels::counts_up;
use crate::base::quoted;
use crate::parser::sheet::{CellKind, EARLY, Numeral, Row, has_number, is_error, is_word};
use crate::parser::table::book::with_hidden_remedies;
use crate::parser::table::notes::Notes;
use crate::parser::table::words::{
    COSTS, are_alike, has_word, heads_amounts, is_fact, is_mark, shows_no_part, speaks_of_gains,
    words,
};
use crate::parser::table::{COLUMNS, Result, Table, on_row, sizes};
use crate::problem::{Format, Hidden};

/// A table that is being peeled down to its costs.
pub(super) struct Frame<'a> {
    pub(super) table: Table<'a>,
    /// As it is stated.
    pub(super) format: Option<Format>,
    pub(super) matrix: Matrix<'a>,
    pub(super) titles: Vec<Row<'a>>,
    /// The cell above the labels of the rows.
    pub(super) corner: String,
    /// Whether each row and column has its amount, and so is surely one of the table.
    pub(super) has_margins: bool,
    pub(super) notes: Notes,
}

impl<'a> Frame<'a> {
    /// Takes time linear in the table, and looks closely only at its edges.
    pub(super) fn of(table: Table<'a>, format: Option<Format>, notes: Notes) -> Result<Self> {
        let rows = without_comments(&table)?;
        let matrix = Matrix::of_rows(table.sheet, Vec::new());
        let mut frame = Self {
            table,
            format,
            matrix,
            titles: Vec::new(),
            corner: String::new(),
            has_margins: false,
            notes,
        };
        let mut rows = frame.without_titles(rows)?;
        if !rows.is_empty() {
            frame.drop_notes(&mut rows)?;
            frame.matrix = Matrix::of_rows(frame.table.sheet, rows);
            frame.drop_leading_asides()?;
            frame.drop_trailing_asides()?;
            frame.take_labels()?;
        }
        Ok(frame)
    }

    pub(super) fn has_value(&self, row: Row) -> bool {
        let reading = self.table.reading();
        has_number(row)
            || row
                .filled()
                .any(|cell| is_error(cell.1) || reading.value_of(cell.1).is_some())
    }

    /// Keeps the header, if there is one.
    fn without_titles(&mut self, mut rows: Vec<Row<'a>>) -> Result<Vec<Row<'a>>> {
        // With three cells, a row is full. Rows above the first full one may just be sparse.
        let fullness = |row: Row| self.has_value(row).then(|| row.filled().take(3).count());
        let most = rows
            .iter()
            .take(EARLY)
            .filter_map(|&row| fullness(row))
            .max();
        let Some(full) = rows
            .iter()
            .position(|&row| fullness(row).is_some_and(|own| most.is_none_or(|most| own == most)))
        else {
            let header = rows.iter().position(|row| row.filled().nth(1).is_some());
            if rows.first().is_some_and(|row| is_word(row.cell(0))) && self.format.is_none() {
                self.table
                    .doubt(on_row(rows[0], "this table holds no number"))?;
            }
            return Ok(rows.split_off(header.unwrap_or(0)));
        };
        let header = self.header_above(&rows, full);
        let mut start = header.unwrap_or(full);
        while header.is_none()
            && start > 0
            && self.is_sparse_data(rows[start - 1], &rows[start..], rows[full])
        {
            start -= 1;
        }
        if header.is_some() && self.goes_on_in_numbers(&rows[start..]) {
            start += 1;
        }
        let body = rows.split_off(start);
        let mut numbered = Vec::new();
        for &title in rows.iter().filter(|&&title| has_number(title)) {
            if !is_fact(&title.texts(EARLY)) && !is_size(title, &body) && !self.is_sentence(title) {
                self.table.doubt(on_row(
                    title,
                    "the numbers of this row stand above the table, and are no part of it",
                ))?;
            }
            numbered.push((title.index + 1).to_string());
        }
        self.notes.leave_out("line", &numbered);
        if let Some(&above) = rows.last()
            && header.is_none()
            && could_be_a_row(above, body[0])
        {
            self.table.doubt(on_row(above, "this could be a title, or a row in which every pair is forbidden; for that, fill it with inf"))?;
        }
        self.titles = rows;
        Ok(body)
    }

    /// Blanks split a title such as "Costs of plan 2" as they do a row.
    fn is_sentence(&self, row: Row) -> bool {
        self.table.sheet.delimiter() == b' ' && row.texts(3).into_iter().all(is_word)
    }

    /// The lowest row of words that stands over the numbers of the row `full`.
    fn header_above(&self, rows: &[Row], full: usize) -> Option<usize> {
        let values = Vec::from_iter(rows[full].filled().filter(|cell| {
            !is_word(cell.1) || is_mark(cell.1) || self.table.kind_of(cell.1).is_numeric()
        }));
        let (left, end) = (values.first()?.0, rows[full].end());
        let is_header = |&index: &usize| {
            let row = rows[index];
            let over = row.filled().filter(|cell| cell.0 >= left).count();
            let is_wide = row.end() + 1 >= end || 2 * over > values.len();
            let is_short = row.written() == 1 && row.text().starts_with([' ', '"']);
            let is_over_all = over == 1 && row.end() == end && rows[full].filled().count() <= 2;
            let is_title =
                distinct_cells(row, 0) == 1 && row.lead().0 < left || row.filled().count() == 1;
            is_wide && !self.has_value(row) && (!is_title || is_short || is_over_all)
        };
        // Not a name followed by marks such as x, nor a row of units.
        let is_plain = |&index: &usize| {
            values.len() == 1
                || distinct_cells(rows[index], left) > 1 && !holds_only_units(rows[index], left)
                || rows[index].written() < rows[full].written()
        };
        let headers = || (0..full).rev().filter(is_header);
        headers().find(is_plain).or_else(|| headers().next_back())
    }

    fn is_sparse_data(&self, row: Row, below: &[Row], full: Row) -> bool {
        let is_short = row.written() < full.written();
        let is_apart =
            row.end() <= 2 && below[0].follows_gap && !below[below.len() - 1].follows_gap;
        let is_labelled = is_word(full.cell(row.lead().0)) && !is_short && !is_apart;
        self.has_value(row)
            && !(is_short && is_size(row, below))
            && (is_labelled || self.table.kind_of(row.lead().1) != CellKind::Word)
    }

    /// Whether a header with merged or repeated cells goes on in a row of numbers.
    fn goes_on_in_numbers(&self, rows: &[Row]) -> bool {
        let [header, next, after, ..] = *rows else {
            return false;
        };
        let columns = Vec::from_iter((after.lead().0 + 1..next.end()).take(EARLY));
        let has_spans = header
            .cells(&columns)
            .windows(2)
            .any(|pair| [pair[0], ""].contains(&pair[1]));
        let numbers = Vec::from_iter(
            next.cells(&columns)
                .into_iter()
                .filter(|cell| !is_word(cell)),
        );
        let is_level = next.lead().0 > after.lead().0
            || after.end() == 1 && !has_number(after)
            || counts_up(&numbers);
        has_spans && is_level && has_number(next)
    }

    /// A note, below an empty row, is text, or a fact such as "Best, 74".
    fn drop_notes(&mut self, rows: &mut Vec<Row<'a>>) -> Result<()> {
        let span = |row: Row| row.end() - row.lead().0;
        let most = 1 + u32::from(rows.iter().take(2).any(|&row| span(row) > 2));
        let is_text = |row: Row| !self.has_value(row) && !row.filled().any(|cell| is_mark(cell.1));
        let is_brief = |row: Row| {
            is_word(row.lead().1) && (span(row) <= most || self.is_sentence(row)) || is_text(row)
        };
        // In a table with empty rows all through, one more sets no numbers apart.
        let is_spaced = rows.iter().skip(1).all(|row| row.follows_gap);
        let is_prose = |row: Row| {
            is_text(row)
                && span(row) == 1
                && (row.lead().1.contains(':') || words(row.lead().1).len() > 3)
        };
        let starts =
            |row: Row| row.follows_gap && !(is_spaced && self.has_value(row)) || is_prose(row);
        let tail = (1..rows.len())
            .rev()
            .take_while(|&index| is_brief(rows[index]));
        let first = tail.filter(|&index| starts(rows[index])).last();
        let first = first.filter(|&first| first > 1 || self.has_value(rows[0]));
        let notes = rows.split_off(first.unwrap_or(rows.len()));
        for &note in &notes {
            if self.has_value(note) && !is_fact(&note.texts(EARLY)) {
                self.table.doubt(on_row(
                    note,
                    "the numbers of this row stand below the table, and are no part of it",
                ))?;
            }
        }
        self.notes.leave_out(
            "note",
            &Vec::from_iter(notes.iter().map(|note| quoted(note.lead().1).to_string())),
        );
        Ok(())
    }

    /// Whether the `cells` of a column, after the first, hold words and no cost.
    fn is_text(&self, cells: &[&str]) -> bool {
        let has_word = cells[1..]
            .iter()
            .any(|cell| is_word(cell) && !is_mark(cell));
        has_word
            && !cells[1..]
                .iter()
                .any(|cell| self.table.kind_of(cell).is_numeric())
    }

    /// pandas writes its row numbers before the labels, and a form the time and an address.
    fn drop_leading_asides(&mut self) -> Result<()> {
        /// More would each take time linear in the table.
        const MOST: usize = 6;
        let [height, width] = self.matrix.size();
        let columns = Vec::from_iter(
            (0..MOST.min(width - 1)).map(|index| self.matrix.start_of_line(COLUMNS, index, EARLY)),
        );
        let are_names = |cells: &[&str]| {
            let names = Vec::from_iter(cells[1..].iter().filter(|cell| !cell.is_empty()));
            let is_name = |cell: &&&str| cell.starts_with(char::is_alphabetic) && is_word(cell);
            2 * names.len() >= cells.len()
                && names.iter().all(is_name)
                && HashSet::from_iter(&names).len() == names.len()
        };
        let is_labels = |cells: &Vec<&str>| {
            cells[0].starts_with("Unnamed: 0")
                || height > 2 && self.is_text(cells) && are_names(cells)
        };
        let run = 1 + columns
            .iter()
            .skip(1)
            .take_while(|cells| !self.is_costs(cells))
            .count();
        let Some(labels) = columns.iter().take(run).rposition(is_labels) else {
            return Ok(());
        };
        // With one column of numbers, two of words are more likely a list.
        let texts = columns[labels + 1..].iter().take_while(|cells| {
            self.is_text(cells) && width > run + 1 && !cells[0].is_empty() && !is_one_word(cells)
        });
        for index in (0..=labels + texts.count())
            .rev()
            .filter(|&index| index != labels)
        {
            let cells = &columns[index];
            let has_numbers = cells[1..]
                .iter()
                .any(|cell| self.table.kind_of(cell) == CellKind::Number);
            if has_numbers
                && !shows_no_part(cells[0])
                && !cells[0].is_empty()
                && !counts_up(&cells[1..])
            {
                let place = self.matrix.address(COLUMNS, index, 0);
                self.table.doubt(self.table.sheet.fault(
                    place,
                    "the numbers of this column stand before the labels, and are no costs",
                ))?;
            }
            self.leave_out_column(index);
        }
        Ok(())
    }

    /// Whether a column holds numbers that its header does not set aside.
    fn is_costs(&self, cells: &[&str]) -> bool {
        cells[1..]
            .iter()
            .any(|cell| self.table.kind_of(cell) == CellKind::Number)
            && !shows_no_part(cells[0])
    }

    /// People write remarks after the costs.
    fn drop_trailing_asides(&mut self) -> Result<()> {
        for _ in 0..5 {
            let [height, width] = self.matrix.size();
            if width < 3 {
                break;
            }
            let (last, rows) = (self.matrix.columns[width - 1], &self.matrix.rows);
            let is_remarks = shows_no_part(rows[0].cell(last));
            // A spoilt cost holds a digit, an x is a slip for a forbidden pair, and "Demand" is no remark.
            let may_be_cost = |cell: &str| {
                self.table.kind_of(cell).is_numeric()
                    || !is_remarks && cell.contains(char::is_numeric)
            };
            if rows[1..].iter().any(|row| may_be_cost(row.cell(last)))
                || self.table.kind_of(rows[0].cell(last)).is_numeric()
            {
                break;
            }
            let cells = self.matrix.line(COLUMNS, width - 1);
            let is_text = cells[1..]
                .iter()
                .any(|cell| cell.len() > 1 && is_word(cell) && !is_mark(cell));
            if !(is_text || is_remarks)
                || heads_amounts(cells[height - 1])
                || rows[0].written() == last
            {
                break;
            } else if !is_remarks
                && !cells[0].is_empty()
                && is_one_word(&cells)
                && !cells[1..].contains(&"")
            {
                let place = self.matrix.address(COLUMNS, width - 1, 1);
                self.table.doubt(self.table.sheet.fault(
                    place,
                    "this column could hold remarks, or a word for pairs that are forbidden",
                ))?;
            }
            self.leave_out_column(width - 1);
            let empty = self.matrix.empty_columns();
            let end = (0..width - 1).rfind(|index| empty.binary_search(index).is_err());
            self.matrix.retain(COLUMNS, &|_, index| Some(index) <= end);
        }
        Ok(())
    }

    pub(super) fn leave_out_column(&mut self, index: usize) {
        self.notes
            .leave_out("column", &[(self.matrix.columns[index] + 1).to_string()]);
        self.matrix.remove(COLUMNS, index);
    }

    /// The first of its titles that says its numbers are sought to be large.
    pub(super) fn word_of_gain(&self) -> Option<&str> {
        let titles = self.titles.iter().flat_map(|title| title.texts(EARLY));
        titles
            .chain([self.corner.as_str()])
            .find(|text| speaks_of_gains(text))
    }
}

/// Its rows, without comments. One that is shaped like the others may be a row that is switched off.
fn without_comments<'a>(table: &Table<'a>) -> Result<Vec<Row<'a>>> {
    let mut rows = Vec::from_iter(table.rows());
    let is_commented = |row: &Row| {
        row.text().starts_with('#')
            && !row.text()[1..].starts_with(char::is_numeric)
            && !is_error(row.lead().1)
    };
    let plain = rows
        .iter()
        .rev()
        .filter(|&row| !is_commented(row) && has_number(*row));
    let Some(width) = plain.take(EARLY).map(|row| row.written()).max() else {
        rows.retain(|&row| !row.is_remark() || has_number(row));
        return Ok(rows);
    };
    let mut kept = Vec::with_capacity(rows.len());
    for row in rows {
        let bare = row.uncommented();
        let is_data = is_commented(&row)
            && bare.written() == width
            && has_number(bare)
            && !bare.filled().skip(1).any(|cell| is_word(cell.1));
        match table.reading().hidden {
            _ if !is_data => kept.extend((!row.is_remark()).then_some(row)),
            Some(Hidden::Keep) => kept.push(bare),
            Some(Hidden::Skip) => {}
            None => {
                table.reading().doubt(with_hidden_remedies(on_row(
                    row,
                    "this row is commented out",
                )))?;
                kept.extend((!kept.is_empty() || !row.is_remark()).then_some(row));
            }
        }
    }
    Ok(kept)
}

/// Whether `row` gives the number of rows `below` it, and perhaps of their columns. Those may
/// include a line of labels or amounts on each side.
fn is_size(row: Row, below: &[Row]) -> bool {
    let width = below
        .iter()
        .take(EARLY)
        .map(|row| row.end() as usize)
        .max()
        .unwrap_or(0);
    let is_labelled = below.last().is_some_and(|last| is_word(last.lead().1));
    let has_header = !has_number(below[0]);
    let size = [
        below.len() - usize::from(has_header),
        width - usize::from(is_labelled),
    ];
    sizes::counts(row).is_some_and(|counts| counts[..] == size[..1] || counts == size)
}

/// A lone name that touches labelled rows of its own length.
fn could_be_a_row(title: Row, first: Row) -> bool {
    let (column, text) = title.lead();
    let label = first.cell(column);
    let is_name =
        are_alike(text, label) || words(text).len() == words(label).len() && !has_word(text, COSTS);
    title.written() == first.written()
        && !first.follows_gap
        && title.end() == column + 1
        && is_word(label)
        && is_name
}

/// How many different texts stand in `row` from the column `left` on; 2 for any more.
fn distinct_cells(row: Row, left: u32) -> usize {
    let mut cells = row
        .filled()
        .filter(|cell| cell.0 >= left)
        .map(|cell| cell.1);
    cells
        .next()
        .map_or(0, |first| 1 + usize::from(cells.any(|cell| cell != first)))
}

pub(super) fn holds_only_units(row: Row, left: u32) -> bool {
    let mut cells = row.filled().filter(|cell| cell.0 >= left).peekable();
    cells.peek().is_some() && cells.all(|cell| Numeral::is_unit(cell.1))
}

/// Whether a column repeats one word under its header.
fn is_one_word(cells: &[&str]) -> bool {
    cells[1..].windows(2).all(|pair| pair[0] == pair[1])
}
