//! A sheet of an `.xlsx`, `.xls` or `.ods` workbook, as CSV with the same rows and columns.

mod archive;
pub(crate) mod package;
pub(crate) mod xml;

use std::io::{Cursor, Read};

use calamine::{Data, Reader, SheetType, SheetVisible, Sheets};

use crate::base::{Diagnostic, Setting, listed, message, quoted};
use crate::problem::suggestion;

/// The most that a workbook may unpack to, and the most text in its sheets. A full sheet of a
/// million arcs takes about 200 MB.
const MOST_BYTES: u64 = 512 << 20;

const ZIP: &[u8] = b"PK\x03\x04";
const OLE: &[u8] = b"\xd0\xcf\x11\xe0";

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;
/// Tells the text of a side table from that of other sheets.
pub(super) type Fits<'a> = &'a dyn Fn(&str) -> bool;

/// The sheet that was read, and the others that hold a table.
pub(super) struct Choice {
    pub(super) name: String,
    pub(super) others: Vec<String>,
}

pub(super) fn has_signature(head: &[u8]) -> bool {
    head.starts_with(ZIP) || head.starts_with(OLE)
}

/// All of `source`, unless that is past the limit.
pub(super) fn fetch(source: &mut dyn Read) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let length = source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(length as u64).map(|()| bytes)
}

/// Reads the sheet called `wanted`, or else the only one with a table. A side table is in a sheet
/// that `fits`, since `wanted` may be meant for the problem's own file.
pub(super) fn read(
    bytes: &[u8],
    wanted: Option<&str>,
    fits: Option<Fits>,
) -> Result<(Choice, String), Diagnostic> {
    let mut workbook = open(bytes)?;
    let sheets = workbook.sheets_metadata().iter();
    let sheets: Vec<_> = (sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet))
        .map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible))
        .collect();
    let is_wanted = |name: &str| wanted.is_some_and(|it| it.to_lowercase() == name.to_lowercase());

    let (mut tables, mut size) = (Vec::new(), 0);
    for (name, is_visible) in &sheets {
        if is_wanted(name) || *is_visible && (wanted.is_none() || fits.is_some()) {
            let text = as_csv(&mut workbook, name, MOST_BYTES - size);
            size += text.as_ref().map_or(0, |text| text.len() as u64);
            tables.push((name.clone(), text));
        }
    }
    // Each test narrows the choice, unless no sheet passes it.
    let mut narrow = |passes: &dyn Fn(&str, &str) -> bool| {
        let passes = |(name, text): &(String, Result<String, Diagnostic>)| {
            text.as_ref().map_or(true, |text| passes(name, text))
        };
        if tables.iter().any(passes) {
            tables.retain(passes);
        }
    };
    narrow(&|_, text| !text.is_empty());
    narrow(&|_, text| (text.lines()).any(|line| line.trim_matches(',').contains(',')));
    narrow(&|_, text| fits.is_none_or(|fits| fits(text)));
    narrow(&|name, _| is_wanted(name));

    let names = || sheets.iter().map(|(name, _)| name);
    match (tables.pop(), wanted) {
        (Some((name, text)), _) if tables.is_empty() => {
            let text = text.map_err(|cause| format!("sheet {}: {cause}", quoted(&name)))?;
            let others = names().filter(|other| **other != name).cloned().collect();
            Ok((Choice { name, others }, text))
        }
        (Some(last), _) => Err(message!(
            "the sheets {} each hold a table; choose one with {} NAME",
            listed(
                tables
                    .iter()
                    .chain([&last])
                    .map(|(name, _)| quoted(name))
                    .collect::<Vec<_>>()
                    .into_iter()
            ),
            Setting::SHEET
        )
        .into()),
        (None, Some(wanted)) => Err(format!(
            "there is no sheet {}, only {}{}",
            quoted(wanted),
            listed(names().map(quoted)),
            suggestion(names(), wanted)
        )
        .into()),
        (None, None) => Err("the workbook shows no sheet".into()),
    }
}

fn check_size(bytes: u64) -> Result<(), Diagnostic> {
    match bytes <= MOST_BYTES {
        true => Ok(()),
        false => Err(format!(
            "the workbook unpacks to more than the limit of {} MiB; save the sheet as CSV",
            MOST_BYTES >> 20
        )
        .into()),
    }
}

fn open(bytes: &[u8]) -> Result<Workbook<'_>, Diagnostic> {
    const UNREADABLE: &str = "this is an archive or an Office file, but no readable .xlsx, .xls or .ods workbook; unpack it, or save it as CSV";
    if bytes.starts_with(ZIP) {
        check_size(archive::unpacked_size(bytes, MOST_BYTES).map_err(|_| UNREADABLE)?)?;
    }
    match calamine::open_workbook_auto_from_rs(Cursor::new(bytes)) {
        Ok(Sheets::Xlsb(_)) | Err(_) => Err(UNREADABLE.into()),
        Ok(workbook) => Ok(workbook),
    }
}

/// The sheet as text of at most `room` bytes.
fn as_csv(workbook: &mut Workbook, name: &str, room: u64) -> Result<String, Diagnostic> {
    let mut cells = filled_cells(workbook, name, room)?;
    cells.sort_by_key(|&(place, _)| place);
    let [height, width] = cells
        .iter()
        .fold([0; 2], |[height, width], ((row, column), _)| {
            [height.max(*row as u64 + 1), width.max(*column as u64 + 1)]
        });
    let text_length: u64 = cells.iter().map(|(_, text)| text.len() as u64).sum();
    check_size((MOST_BYTES - room + text_length).saturating_add(height.saturating_mul(width)))?;

    let mut cells = cells.into_iter().peekable();
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in 0..height as u32 {
        let texts = (0..width as u32).map(|column| {
            let mut text = String::new();
            while let Some((_, found)) = cells.next_if(|(place, _)| *place == (row, column)) {
                text = found;
            }
            text
        });
        writer
            .write_record(texts)
            .map_err(|error| error.to_string())?;
    }
    let bytes = writer.into_inner().map_err(|error| error.to_string())?;
    check_size(MOST_BYTES - room + bytes.len() as u64)?;
    String::from_utf8(bytes).map_err(|error| error.to_string().into())
}

type Cell = ((u32, u32), String);

fn filled_cells(workbook: &mut Workbook, name: &str, room: u64) -> Result<Vec<Cell>, Diagnostic> {
    let (mut cells, mut size) = (Vec::new(), MOST_BYTES - room);
    let mut push = |place, text: String| {
        size += text.len() as u64;
        cells.extend((!text.is_empty()).then_some((place, text)));
        check_size(size)
    };
    if let Sheets::Xlsx(workbook) = workbook {
        // Cell by cell, since a range takes memory for all that lies between two far cells.
        let mut reader =
            (workbook.worksheet_cells_reader(name)).map_err(|error| error.to_string())?;
        while let Some(cell) = reader
            .next_cell_with_formula()
            .map_err(|error| error.to_string())?
        {
            let text = match (Data::from(cell.value), cell.formula) {
                // A formula that was never computed must not pass for an empty cell.
                (Data::Empty, Some(formula)) => format!("={formula}"),
                (value, _) => shown(&value),
            };
            push(cell.pos, text)?;
        }
    } else {
        let range = workbook
            .worksheet_range(name)
            .map_err(|error| error.to_string())?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            push((top + row as u32, left + column as u32), shown(value))?;
        }
    }
    Ok(cells)
}

fn shown(value: &Data) -> String {
    match value {
        Data::DateTime(moment) => match moment.to_ymd_hms_milli() {
            _ if moment.is_duration() || moment.as_f64() < 1.0 => {
                let minutes = (moment.as_f64() * 24.0 * 60.0).round() as i64;
                format!("{:02}:{:02}", minutes / 60, minutes % 60)
            }
            (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
            }
        },
        // With a fourth place, the point cannot be taken to separate thousands.
        Data::Float(number) => match number.to_string() {
            text if matches!(text.as_bytes(), [.., b'.', _, _, _]) => text + "0",
            text => text,
        },
        _ => value.to_string().replace(['\r', '\n'], " "),
    }
}
