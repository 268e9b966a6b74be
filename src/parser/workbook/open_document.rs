//! `.ods` files, in which one element may stand for many rows or cells. `calamine` would allocate
//! for the empty ones too, and tells neither what is hidden nor what is merged.

use std::io::BufReader;

use quick_xml::events::{BytesStart, Event};

use super::xml::attribute;
use super::{Archive, UNREADABLE, Workbook, check_size, clock, too_large};
use crate::base::{Address, Diagnostic, Range};
use crate::parser::sheet::{NEVER_COMPUTED, Stored};

/// The rows and the columns of the largest sheet.
const LARGEST_SHEET: [u32; 2] = [1 << 20, 1 << 14];

/// The sheet that is being read.
#[derive(Default)]
struct Cursor {
    name: String,
    is_visible: bool,
    cells: Stored,
    /// Of the current cell.
    address: Address,
    /// How many rows, and how many columns, it stands for.
    repeats: [u32; 2],
    /// The columns that have been declared.
    columns: u32,
    value: Value,
    /// The paragraphs of the current cell, while they may be needed.
    text: String,
    is_in_paragraph: bool,
    is_in_comment: bool,
}

#[derive(Default)]
enum Value {
    /// Whatever the paragraphs say.
    #[default]
    Shown,
    /// The same, but without any the cell is a formula with no result.
    Computed,
    Number(f64),
    Text(String),
}

fn count(tag: &BytesStart, name: &str) -> u32 {
    attribute(tag, name).map_or(1, |count| count.parse().unwrap_or(u32::MAX).max(1))
}

fn is_hidden(tag: &BytesStart) -> bool {
    attribute(tag, "visibility").is_some_and(|visibility| visibility != "visible")
}

impl Workbook {
    pub(super) fn read_open_document(&mut self, archive: &mut Archive) -> Result<(), Diagnostic> {
        let content = BufReader::new(archive.by_name("content.xml").map_err(|_| UNREADABLE)?);
        let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
        reader.config_mut().expand_empty_elements = true;
        let (mut sheet, mut style, mut hiding_styles) = (Cursor::default(), None, Vec::new());
        let mut is_spreadsheet = false;
        loop {
            buffer.clear();
            match reader
                .read_event_into(&mut buffer)
                .map_err(|_| UNREADABLE)?
            {
                Event::Start(tag) => match tag.local_name().as_ref() {
                    "spreadsheet" => is_spreadsheet = true,
                    "style" => style = attribute(&tag, "name"),
                    "table-properties"
                        if attribute(&tag, "display").as_deref() == Some("false") =>
                    {
                        hiding_styles.extend(style.take());
                    }
                    "table" => {
                        let style = attribute(&tag, "style-name").unwrap_or_default();
                        sheet = Cursor::default();
                        sheet.name = attribute(&tag, "name").unwrap_or_default();
                        sheet.is_visible = !hiding_styles.contains(&style);
                    }
                    "named-range" => self.names.extend(defined_name(&tag)),
                    _ => sheet.open(&tag)?,
                },
                Event::End(tag) => match tag.local_name().as_ref() {
                    "table" => {
                        let Cursor {
                            name,
                            is_visible,
                            cells,
                            ..
                        } = std::mem::take(&mut sheet);
                        self.add_sheet(name, is_visible, cells)?;
                    }
                    "table-row" => {
                        sheet.address.row = sheet.address.row.saturating_add(sheet.repeats[0])
                    }
                    "table-cell" | "covered-table-cell" => self.close_cell(&mut sheet)?,
                    "p" => sheet.is_in_paragraph = false,
                    "annotation" => sheet.is_in_comment = false,
                    _ => {}
                },
                Event::Text(text) if sheet.is_in_paragraph => sheet.text += &text,
                Event::GeneralRef(entity) if sheet.is_in_paragraph => {
                    let escaped = format!("&{};", &*entity);
                    sheet.text += &quick_xml::escape::unescape(&escaped).map_err(|_| UNREADABLE)?;
                }
                Event::Eof if is_spreadsheet => return Ok(()),
                Event::Eof => return Err(UNREADABLE.into()),
                _ => {}
            }
        }
    }

    fn close_cell(&mut self, sheet: &mut Cursor) -> Result<(), Diagnostic> {
        let (first, [rows, columns]) = (sheet.address, sheet.repeats);
        sheet.address.column = first.column.saturating_add(columns);
        let text = match &sheet.value {
            Value::Text(text) => text,
            Value::Computed if sheet.text.is_empty() => NEVER_COMPUTED,
            Value::Number(_) => "0",
            _ => sheet.text.trim(),
        };
        if text.is_empty() || rows == 0 || !self.is_requested(&sheet.name) {
            return Ok(());
        }
        let end = [first.row.saturating_add(rows), sheet.address.column];
        if end[0] > LARGEST_SHEET[0] || end[1] > LARGEST_SHEET[1] {
            return Err(too_large());
        }
        let needed = u64::from(rows) * u64::from(columns) * Stored::size_of(text);
        check_size(self.size + sheet.cells.size() + needed)?;
        for address in Range::new(first, Address::new(end[0] - 1, end[1] - 1)).addresses() {
            match sheet.value {
                Value::Number(number) => self.push_number(&mut sheet.cells, address, number),
                _ => sheet.cells.push_text(address, text),
            }
        }
        self.check_room(&sheet.cells)
    }
}

impl Cursor {
    fn open(&mut self, tag: &BytesStart) -> Result<(), Diagnostic> {
        let span = |first: u32, count: u32| first..=first.saturating_add(count - 1);
        match tag.local_name().as_ref() {
            "table-column" => {
                let columns = span(self.columns, count(tag, "number-columns-repeated"));
                self.columns = columns.end().saturating_add(1);
                self.cells.hidden[1].extend(is_hidden(tag).then_some(columns));
            }
            "table-row" => {
                (self.address.column, self.repeats[0]) = (0, count(tag, "number-rows-repeated"));
                let rows = span(self.address.row, self.repeats[0]);
                self.cells.hidden[0].extend(is_hidden(tag).then_some(rows));
            }
            "table-cell" | "covered-table-cell" => {
                self.repeats[1] = count(tag, "number-columns-repeated");
                self.value = value(tag);
                self.text.clear();
                let rows = span(self.address.row, count(tag, "number-rows-spanned"));
                let columns = span(self.address.column, count(tag, "number-columns-spanned"));
                let last = Address::new(*rows.end(), *columns.end());
                (self.cells.merged)
                    .extend((last != self.address).then(|| Range::new(self.address, last)));
            }
            "annotation" => self.is_in_comment = true,
            "p" if !self.is_in_comment => {
                self.is_in_paragraph = true;
                self.text.push(' ');
            }
            "s" | "tab" | "line-break" if self.is_in_paragraph => {
                let blanks = count(tag, "c");
                check_size(self.text.len() as u64 + u64::from(blanks))?;
                self.text += &" ".repeat(blanks as usize);
            }
            _ => {}
        }
        Ok(())
    }
}

fn value(tag: &BytesStart) -> Value {
    let number = attribute(tag, "value").map(|digits| digits.parse().unwrap_or(f64::NAN));
    let time = || attribute(tag, "time-value").and_then(|time| duration(&time));
    let text = || {
        ["date-value", "boolean-value", "string-value"]
            .iter()
            .find_map(|name| attribute(tag, name))
    };
    match number {
        // LibreOffice marks an error in an attribute of its own, beside a value of 0.
        _ if tag.contains(r#"value-type="error""#) => Value::Text("#ERROR!".into()),
        Some(number) => Value::Number(number),
        None => match time().or_else(text) {
            Some(text) => Value::Text(text),
            None if attribute(tag, "formula").is_some() => Value::Computed,
            None => Value::Shown,
        },
    }
}

/// `PT01H30M00S` as a clock shows it.
fn duration(text: &str) -> Option<String> {
    let (sign, rest) = text
        .strip_prefix('-')
        .map_or((1.0, text), |rest| (-1.0, rest));
    let (hours, rest) = rest.strip_prefix("PT")?.split_once('H')?;
    let (minutes, seconds) = rest.strip_suffix('S')?.split_once('M')?;
    let [hours, minutes, seconds] =
        [hours, minutes, seconds].map(|field| field.parse::<f64>().ok());
    let seconds = (hours? * 60.0 + minutes?) * 60.0 + seconds?;
    Some(clock((sign * seconds * 1000.0).round() as i64))
}

/// A name, and its `$Plan.$B$4:.$E$6` as Excel would write it.
fn defined_name(tag: &BytesStart) -> Option<(String, String)> {
    let place = attribute(tag, "cell-range-address")?;
    let (start, end) = place.rsplit_once(':').unwrap_or((&place, &place));
    let ((sheet, first), (_, last)) = (start.rsplit_once('.')?, end.rsplit_once('.')?);
    let sheet = sheet.trim_start_matches('$');
    Some((attribute(tag, "name")?, format!("{sheet}!{first}:{last}")))
}
