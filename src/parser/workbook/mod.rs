//! The filled cells of an `.xlsx`, `.xlsb`, `.xls` or `.ods` workbook.

mod excel;
mod markup;
mod open_document;
pub(crate) mod package;
mod records;
pub(crate) mod xml;

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::sheet::Stored;
use crate::base::{Address, Diagnostic, excel_number};

/// The most that a workbook may unpack to, and that its cells may take. A full sheet of a million
/// arcs unpacks to about 200 MB.
const MOST_BYTES: u64 = 512 << 20;

const ZIP: &[u8] = b"PK\x03\x04";
const OLE: &[u8] = b"\xd0\xcf\x11\xe0";
const UNREADABLE: &str = "this is an archive or an Office file, but no readable .xlsx, .xlsb, .xls or .ods workbook; unpack it, or save it as CSV";

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// What to read of a workbook.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Request {
    /// The one sheet whose cells are needed, in lower case.
    pub(super) only: Option<String>,
    /// Whether a number keeps the digits beyond Excel's 15.
    pub(super) keeps_noise: bool,
}

#[derive(Default)]
pub(super) struct Workbook {
    pub(super) sheets: Vec<Worksheet>,
    /// Each defined name, and what it stands for, such as `Plan!$B$4:$E$6`.
    pub(super) names: Vec<(String, String)>,
    /// Whether counting to 15 digits has changed a number.
    pub(super) is_rounded: bool,
    pub(super) request: Request,
    /// The bytes that the cells take.
    size: u64,
}

pub(super) struct Worksheet {
    pub(super) name: String,
    pub(super) is_visible: bool,
    /// Empty if the sheet was not requested.
    pub(super) cells: Stored,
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

/// The size that the archive declares. If that is within the limit, it is checked by unpacking.
fn unpacked_size(bytes: &[u8]) -> io::Result<u64> {
    let mut archive = Archive::new(Cursor::new(bytes))?;
    let (mut declared, mut found) = (0u64, 0);
    for index in 0..archive.len() {
        declared = declared.saturating_add(archive.by_index_raw(index)?.size());
    }
    for index in (0..archive.len()).filter(|_| declared <= MOST_BYTES) {
        let mut part = archive.by_index(index)?.take(MOST_BYTES + 1 - found);
        found += io::copy(&mut part, &mut io::sink())?;
    }
    Ok(declared.max(found))
}

fn check_size(bytes: u64) -> Result<(), Diagnostic> {
    (bytes <= MOST_BYTES).then_some(()).ok_or_else(too_large)
}

fn too_large() -> Diagnostic {
    let limit = MOST_BYTES >> 20;
    format!("the workbook unpacks to more than the limit of {limit} MiB; save the sheet as CSV")
        .into()
}

impl Workbook {
    /// Takes time and memory linear in the filled cells.
    pub(super) fn read(bytes: &[u8], request: Request) -> Result<Self, Diagnostic> {
        if bytes.starts_with(ZIP) {
            check_size(unpacked_size(bytes).map_err(|_| UNREADABLE)?)?;
        }
        let mut workbook = Self {
            request,
            ..Self::default()
        };
        match Archive::new(Cursor::new(bytes))
            .ok()
            .filter(|_| bytes.starts_with(ZIP))
        {
            None => workbook.read_xls(bytes)?,
            Some(mut archive) if archive.index_for_name("content.xml").is_some() => {
                workbook.read_open_document(&mut archive)?;
            }
            Some(mut archive) if archive.index_for_name("xl/workbook.bin").is_some() => {
                workbook.read_xlsb(bytes, &mut archive)?;
            }
            Some(_) => workbook.read_xlsx(bytes)?,
        }
        Ok(workbook)
    }

    /// A workbook of one sheet, which has no name.
    pub(super) fn of_one(cells: Stored) -> Self {
        let (name, is_visible) = (String::new(), true);
        let sheets = vec![Worksheet {
            name,
            is_visible,
            cells,
        }];
        Self {
            sheets,
            ..Self::default()
        }
    }

    fn is_requested(&self, sheet: &str) -> bool {
        (self.request.only.as_ref()).is_none_or(|only| *only == sheet.to_lowercase())
    }

    fn add_sheet(
        &mut self,
        name: String,
        is_visible: bool,
        cells: Stored,
    ) -> Result<(), Diagnostic> {
        let cells = cells
            .finish(MOST_BYTES.saturating_sub(self.size))
            .ok_or_else(too_large)?;
        self.size += cells.size();
        self.sheets.push(Worksheet {
            name,
            is_visible,
            cells,
        });
        Ok(())
    }

    fn check_room(&self, cells: &Stored) -> Result<(), Diagnostic> {
        check_size(self.size + cells.size())
    }

    fn push_number(&mut self, cells: &mut Stored, address: Address, number: f64) {
        // A stored 1e400 arrives as infinity, which would pass for a forbidden pair.
        let Some(digits) = excel_number(number) else {
            return cells.push_text(address, "#NUM!");
        };
        let is_changed = digits.parse() != Ok(number);
        self.is_rounded |= is_changed && !self.request.keeps_noise;
        match is_changed && self.request.keeps_noise {
            true => cells.push_number(address, &number.to_string()),
            false => cells.push_number(address, &digits),
        }
    }
}

/// A time of day or a duration as `hh:mm`, with the seconds and their fraction if there are any.
fn clock(milliseconds: i64) -> String {
    let (sign, size) = (
        if milliseconds < 0 { "-" } else { "" },
        milliseconds.unsigned_abs(),
    );
    let (minutes, seconds, fraction) = (size / 60_000, size / 1000 % 60, size % 1000);
    let rest = match (seconds, fraction) {
        (0, 0) => String::new(),
        (_, 0) => format!(":{seconds:02}"),
        _ => format!(":{seconds:02}.{fraction:03}"),
    };
    format!("{sign}{:02}:{:02}{rest}", minutes / 60, minutes % 60)
}
