//! Excel's three formats. `calamine` reads the values; what it passes over, such as hidden rows,
//! is found in a second pass.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, ExcelDateTime, Reader, SheetType, SheetVisible, Xls, Xlsb, Xlsx};

use super::package::Package;
use super::{Archive, UNREADABLE, Workbook, clock, markup, records};
use crate::base::{Address, Diagnostic, Range, message, quoted};
use crate::parser::sheet::{NEVER_COMPUTED, Stored};

const MILLISECONDS_A_DAY: f64 = 86_400_000.0;

type Fill<'a> =
    &'a mut dyn FnMut(&mut Workbook, usize, &str, &mut Stored) -> Result<(), Diagnostic>;

fn fault(error: impl Display) -> Diagnostic {
    error.to_string().into()
}

impl Workbook {
    pub(super) fn read_xlsx(&mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        let mut file = Xlsx::new(Cursor::new(bytes)).map_err(|_| UNREADABLE)?;
        let mut package = Package::open(bytes)?;
        let (sheets, names) = (
            file.sheets_metadata().to_vec(),
            file.defined_names().to_vec(),
        );
        self.read_sheets(&sheets, names, &mut |workbook, index, name, cells| {
            // Cell by cell, since a range takes memory for all that lies between two far cells.
            let mut reader = file.worksheet_cells_reader(name).map_err(fault)?;
            let (mut zeros, mut has_results) = (Vec::new(), false);
            while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(fault)? {
                let address = Address::new(cell.pos.0, cell.pos.1);
                let value = Data::from(cell.value);
                match (cell.formula, &value) {
                    (Some(_), Data::Empty) => cells.push_text(address, NEVER_COMPUTED),
                    (Some(_), Data::Float(0.0)) => zeros.push(address),
                    (formula, _) => {
                        has_results |= formula.is_some();
                        workbook.push(cells, address, &value)?;
                    }
                }
            }
            // Libraries that compute nothing save 0 for every formula, and leave the rest to Excel.
            let are_results = has_results || !package.recalculates_on_load;
            for address in zeros {
                cells.push_text(address, if are_results { "0" } else { NEVER_COMPUTED });
            }
            let part = package.sheets.get(index).ok_or(UNREADABLE)?.part.clone();
            markup::read_layout(&mut package, &part, cells)
        })
    }

    pub(super) fn read_xlsb(
        &mut self,
        bytes: &[u8],
        archive: &mut Archive,
    ) -> Result<(), Diagnostic> {
        let mut file = Xlsb::new(Cursor::new(bytes)).map_err(|_| UNREADABLE)?;
        let parts = records::xlsb_parts(&mut Package::unread(bytes)?)?;
        let (sheets, names) = (
            file.sheets_metadata().to_vec(),
            file.defined_names().to_vec(),
        );
        self.read_sheets(&sheets, names, &mut |workbook, index, name, cells| {
            records::read_xlsb_layout(archive, parts.get(index).ok_or(UNREADABLE)?, cells)?;
            let mut reader = file.worksheet_cells_reader(name).map_err(fault)?;
            while let Some(cell) = reader.next_cell().map_err(fault)? {
                let (row, column) = cell.get_position();
                workbook.push(
                    cells,
                    Address::new(row, column),
                    &cell.get_value().clone().into(),
                )?;
            }
            Ok(())
        })
    }

    pub(super) fn read_xls(&mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        let mut file = Xls::new(Cursor::new(bytes)).map_err(|_| UNREADABLE)?;
        let stream = records::xls_stream(bytes).map_err(|_| UNREADABLE)?;
        let (sheets, names) = (
            file.sheets_metadata().to_vec(),
            file.defined_names().to_vec(),
        );
        self.read_sheets(&sheets, names, &mut |workbook, index, name, cells| {
            let range = file.worksheet_range(name).map_err(fault)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                workbook.push(
                    cells,
                    Address::new(top + row as u32, left + column as u32),
                    value,
                )?;
            }
            for merged in file.merge_cells_by_sheet_name(name).map_err(fault)? {
                let [first, last] =
                    [merged.start, merged.end].map(|end| Address::new(end.0, end.1));
                cells.merged.push(Range::new(first, last));
            }
            records::read_xls_layout(&stream, index, cells);
            Ok(())
        })
    }

    /// Has `fill` read each worksheet that is requested, given its index among all `sheets`.
    fn read_sheets(
        &mut self,
        sheets: &[calamine::Sheet],
        names: Vec<(String, String)>,
        fill: Fill,
    ) -> Result<(), Diagnostic> {
        self.names = names;
        for (index, sheet) in sheets.iter().enumerate() {
            if sheet.typ != SheetType::WorkSheet {
                continue;
            }
            let mut cells = Stored::default();
            if self.is_requested(&sheet.name) {
                let filled = fill(self, index, &sheet.name, &mut cells);
                filled.map_err(|cause| cause.about(message!("sheet {}", quoted(&sheet.name))))?;
            }
            self.add_sheet(
                sheet.name.clone(),
                sheet.visible == SheetVisible::Visible,
                cells,
            )?;
        }
        Ok(())
    }

    fn push(
        &mut self,
        cells: &mut Stored,
        address: Address,
        value: &Data,
    ) -> Result<(), Diagnostic> {
        if address.row.max(address.column) >= 1 << 20 {
            return Err(format!("the cell {address} lies outside any sheet").into());
        }
        match value {
            Data::Empty => {}
            Data::Float(number) => self.push_number(cells, address, *number),
            Data::String(text) => cells.push_text(address, text),
            Data::DateTime(moment) if !moment.as_f64().is_finite() => {
                cells.push_text(address, "#NUM!")
            }
            Data::DateTime(moment) => cells.push_text(address, &shown(moment)),
            _ => cells.push_text(address, &value.to_string()),
        }
        self.check_room(cells)
    }
}

fn shown(moment: &ExcelDateTime) -> String {
    let milliseconds = |days: f64| (days * MILLISECONDS_A_DAY).round() as i64;
    let days = moment.as_f64();
    if moment.is_duration() || days < 1.0 {
        return clock(milliseconds(days));
    }
    let (year, month, day, hour, minute, second, rest) = moment.to_ymd_hms_milli();
    let seconds = (i64::from(hour) * 60 + i64::from(minute)) * 60 + i64::from(second);
    match 1000 * seconds + i64::from(rest) {
        0 => format!("{year}-{month:02}-{day:02}"),
        time => format!("{year}-{month:02}-{day:02} {}", clock(time)),
    }
}
