//! Streams the rows of a list, and accounts for each that holds no item.

use super::List;
use crate::base::{Diagnostic, quoted};
use crate::parser::sheet::{EARLY, Numeral, Row, has_number, is_number, is_word};
use crate::parser::table::book::with_hidden_remedies;
use crate::parser::table::numbers::refuse_error;
use crate::parser::table::words::{is_fact, is_total, shows_no_part};
use crate::parser::table::{Result, on_row};
use crate::problem::{Hidden, Role};

/// The slots of the columns whose cells are not handed on.
const UNREAD: u32 = u32::MAX;
const READ_FROM_THE_ROW: u32 = u32::MAX - 1;

/// Which columns an item has.
pub(super) struct Fields<'a> {
    /// Their cells are handed on, in this order.
    pub(super) columns: &'a [u32],
    /// The first of them hold these names, which no item lacks.
    pub(super) names: &'a [Role],
    /// Those that the caller takes from the row itself.
    pub(super) further: &'a [u32],
}

/// A pass over the rows.
struct Pass<'a, 'b> {
    list: &'b List<'a>,
    fields: Fields<'b>,
    /// For each column, its place among the `cells`.
    slots: Vec<u32>,
    cells: Vec<&'a str>,
    /// For each column that is not read, whether a cell of it is filled.
    is_filled: Vec<bool>,
    /// The first filled cell of the current row beyond the header.
    overflow: Option<u32>,
    /// A note that nothing but other notes has followed yet.
    open_note: Option<Row<'a>>,
    notes: Vec<String>,
    lines: Vec<String>,
    has_items: bool,
}

impl<'a> List<'a> {
    /// Calls `take` with each row that holds an item, and its cells.
    pub(super) fn read(
        &mut self,
        fields: Fields,
        take: &mut dyn FnMut(Row<'a>, &[&'a str]) -> Result<()>,
    ) -> Result<()> {
        let all = fields.columns.iter().chain(fields.further);
        let width = all.fold(self.titles.len(), |most, &column| {
            most.max(column as usize + 1)
        });
        let mut slots = vec![UNREAD; width];
        fields
            .further
            .iter()
            .for_each(|&column| slots[column as usize] = READ_FROM_THE_ROW);
        (0..)
            .zip(fields.columns)
            .for_each(|(slot, &column)| slots[column as usize] = slot);
        let mut pass = Pass {
            list: self,
            cells: vec![""; fields.columns.len()],
            fields,
            slots,
            is_filled: vec![false; width],
            overflow: None,
            open_note: None,
            notes: Vec::new(),
            lines: Vec::new(),
            has_items: false,
        };
        let header = self.header.map(|row| row.index);
        for row in self.table.rows().filter(|row| Some(row.index) != header) {
            let is_usual = pass.has_items
                && pass.open_note.is_none()
                && !row.follows_gap
                && !row.text().starts_with('#');
            pass.spread(row)?;
            let item = match is_usual && pass.is_plain_item() {
                true => Some(row),
                false => pass.account_for(row)?,
            };
            if let Some(row) = item {
                pass.has_items = true;
                take(row, &pass.cells)?;
            }
        }
        let Pass {
            is_filled,
            notes,
            lines,
            ..
        } = pass;
        let unread = (0..).zip(is_filled).filter(|column| column.1);
        let unread = Vec::from_iter(unread.map(|(column, _)| self.title(column)));
        self.notes.leave_out("column", &unread);
        self.notes.leave_out("row", &notes);
        self.notes.leave_out("line", &lines);
        Ok(())
    }
}

impl<'a> Pass<'a, '_> {
    #[inline(always)]
    fn spread(&mut self, row: Row<'a>) -> Result<()> {
        self.cells.fill("");
        self.overflow = None;
        let mut filled = row.filled();
        while let Some((column, cell)) = filled.next_inline() {
            match self.slots.get(column as usize) {
                None => {
                    self.overflow = Some(column);
                    break;
                }
                Some(&UNREAD) if !self.is_filled[column as usize] => {
                    self.meet_unread(row, column, cell)?
                }
                Some(&(UNREAD | READ_FROM_THE_ROW)) => {}
                Some(&slot) => self.cells[slot as usize] = cell,
            }
        }
        Ok(())
    }

    /// The first cell of a column that is not read. The columns were judged by their early rows.
    #[cold]
    fn meet_unread(&mut self, row: Row, column: u32, cell: &str) -> Result<()> {
        let list = self.list;
        self.is_filled[column as usize] = row.index >= list.start && !row.is_remark();
        let is_late =
            list.early.last().is_some_and(|last| row.index > last.index) && !row.is_remark();
        let title = list.titles.get(column as usize);
        if is_late
            && is_number(cell)
            && title
                .is_some_and(|title| !shows_no_part(title) && !list.is_named(Role::Ignore, column))
        {
            let cause = list
                .table
                .sheet
                .fault(row.address(column), "nothing says what this number is");
            list.table.doubt(list.offer(cause, Role::Ignore, column))?;
        }
        Ok(())
    }

    /// Whether the row needs no second look.
    #[inline(always)]
    fn is_plain_item(&self) -> bool {
        let names = &self.cells[..self.fields.names.len()];
        let first_title = self.list.titles.get(self.fields.columns[0] as usize);
        self.overflow.is_none()
            && names
                .iter()
                .all(|name| !name.is_empty() && !name.starts_with('#'))
            && first_title.is_none_or(|title| title != self.cells[0])
            && self.cells.last().is_some_and(|last| !last.ends_with("64"))
    }

    fn missing_name(&self) -> Option<usize> {
        (0..self.fields.names.len()).find(|&role| self.cells[role].is_empty())
    }

    /// Whether `row` is as long as an item, and has its names and a number.
    fn is_shaped_like_an_item(&self, row: Row) -> bool {
        let has_length = [self.slots.len() as u32, u32::MAX].contains(&row.written())
            || self.list.table.is_pointed_at();
        let numbers = &self.cells[self.fields.names.len()..];
        let has_data = match numbers.is_empty() {
            true => row.filled().count() > 1 && self.list.table.sheet.delimiter() != b' ',
            false => has_number(row) && !numbers.iter().any(|cell| is_word(cell)),
        };
        has_length && self.overflow.is_none() && self.missing_name().is_none() && has_data
    }

    /// The row as an item, or `None` if it is something that changes nothing.
    #[cold]
    fn account_for(&mut self, mut row: Row<'a>) -> Result<Option<Row<'a>>> {
        let (list, table) = (self.list, self.list.table);
        let is_above = row.index < list.start;
        let rest = row
            .text()
            .strip_prefix('#')
            .filter(|_| is_word(row.lead().1));
        if row.is_remark() || rest.is_some_and(|rest| rest.starts_with(char::is_alphabetic)) {
            self.spread(row.uncommented())?;
            let is_item = !is_above && self.is_shaped_like_an_item(row.uncommented());
            match table.reading().hidden.filter(|_| is_item) {
                Some(Hidden::Keep) => row = row.uncommented(),
                None if is_item && !table.reading().is_saved => {
                    let cause = on_row(
                        row,
                        "this row is commented out; put a name that starts with # in quotes",
                    );
                    return Ok(table
                        .reading()
                        .doubt(with_hidden_remedies(cause))
                        .map(|()| None)?);
                }
                None if is_item && !row.is_remark() => self.spread(row)?,
                _ => {
                    self.lines
                        .extend(has_number(row).then(|| (row.index + 1).to_string()));
                    return Ok(None);
                }
            }
        }
        if is_above && !(list.header.is_none() && self.is_shaped_like_an_item(row)) {
            let is_sentence =
                table.sheet.delimiter() == b' ' && row.texts(3).into_iter().all(is_word);
            if has_number(row) && !is_fact(&row.texts(EARLY)) && !is_sentence {
                table.doubt(on_row(
                    row,
                    "the numbers of this row stand above the list, and are no part of it",
                ))?;
            }
            self.lines
                .extend(has_number(row).then(|| (row.index + 1).to_string()));
            return Ok(None);
        } else if self.is_note(row) {
            self.open_note = self.open_note.or(Some(row));
            self.notes.push(quoted(row.lead().1).to_string());
            return Ok(None);
        } else if !self.has_items && self.is_row_of_units(row)
            || self.missing_name().is_some() && is_total(row.lead().1)
        {
            self.notes.push(quoted(row.lead().1).to_string());
            return Ok(None);
        } else if let Some(note) = self.open_note.take().filter(|_| self.has_items) {
            table.doubt(on_row(note, "this could head a second table"))?;
        }
        self.refuse_faults(row)?;
        self.is_header_again(row)
            .map(|is_header| (!is_header).then_some(row))
    }

    /// Under a header, a first row that has no names and no numbers can say nothing else.
    fn is_row_of_units(&self, row: Row) -> bool {
        let names = &self.cells[..self.fields.names.len()];
        let is_nameless =
            !names.is_empty() && names.concat().is_empty() && self.cells.len() > names.len();
        holds_units(row) || is_nameless && row.filled().all(|cell| is_word(cell.1))
    }

    /// Text below an empty row, or the line that ends a printed pandas series.
    fn is_note(&self, row: Row) -> bool {
        let cells = row.texts(EARLY);
        let is_lone = cells.iter().all(|cell| *cell == cells[0] && is_word(cell));
        let has_numbers = self.cells.len() > self.fields.names.len();
        let is_sentence = has_numbers
            && self.list.table.sheet.delimiter() == b' '
            && !has_number(row)
            && cells.len() > self.slots.len();
        let is_no_item = self.missing_name().is_some()
            || has_numbers && self.cells[self.fields.names.len()..].concat().is_empty();
        let is_fact = is_no_item && cells.len() == 2 && has_number(row) && is_fact(&cells);
        (self.open_note.is_some() || row.follows_gap) && (is_lone || is_sentence || is_fact)
            || row.text().ends_with("64") && row.text().contains("dtype: ")
    }

    fn refuse_faults(&self, row: Row) -> Result<()> {
        let fault =
            |column: u32, cause: Diagnostic| self.list.table.fault(row.address(column), cause);
        for ((&cell, &column), role) in self
            .cells
            .iter()
            .zip(self.fields.columns)
            .zip(self.fields.names)
        {
            refuse_error(cell).map_err(|cause| fault(column, cause))?;
            if cell.is_empty() {
                return Err(fault(column, format!("the {role} cell is empty").into()));
            }
        }
        let width = self.slots.len();
        let advice = "put a name or number that holds the delimiter in quotes";
        (self.overflow).map_or(Ok(()), |column| {
            Err(fault(
                column,
                format!("more cells than the first row's {width}; {advice}").into(),
            ))
        })
    }

    /// Files that were joined repeat their header.
    fn is_header_again(&self, row: Row) -> Result<bool> {
        let is_title = |(&column, cell): (&u32, &&str)| {
            self.list
                .titles
                .get(column as usize)
                .is_some_and(|title| title == cell)
        };
        let fields = || self.fields.columns.iter().zip(&self.cells);
        if self.list.header.is_none() || !fields().take(2).all(is_title) || has_number(row) {
            return Ok(false);
        } else if !fields().all(is_title) {
            return Err(on_row(row, "a second header, with other columns than the first").into());
        } else if row.follows_gap {
            self.list.table.doubt(on_row(
                row,
                "a second table starts here, and nothing says if it goes on with the first",
            ))?;
        }
        Ok(true)
    }
}

/// Whether `row` gives the units of its columns, such as `t` and `EUR/t`.
pub(super) fn holds_units(row: Row) -> bool {
    let is_bracketed =
        |cell: &str| cell.starts_with(['(', '[']) && cell.ends_with([')', ']']) && is_word(cell);
    let is_unit = |cell: &str| {
        Numeral::is_unit(cell) || is_bracketed(cell) || cell.contains('/') && is_word(cell)
    };
    let cells = row.texts(EARLY);
    let units = cells.iter().filter(|cell| is_unit(cell)).count();
    // Under the names there is nothing, or a filler. A list may well join "m" to "t".
    let fillers = cells
        .iter()
        .filter(|cell| ["-", "name", "text", "id"].contains(&&*cell.to_lowercase()))
        .count();
    let starts_late = row.lead().0 > 0 && cells.iter().all(|cell| is_word(cell));
    let is_clear = starts_late || fillers > 0 || cells.iter().any(|cell| is_bracketed(cell));
    units > 0 && units + fillers == cells.len() && is_clear && !has_number(row)
}
