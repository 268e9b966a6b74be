//! Writes `.xlsx`: the few parts of SpreadsheetML (ECMA-376) that a table of values needs.

use std::fmt::{self, Write as _};
use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::base::{Address, Exact};

// What Excel can open.
const MOST_ROWS: usize = 1 << 20;
const MOST_COLUMNS: usize = 1 << 14;
const LONGEST_TEXT: usize = 32_767;
/// In characters. Longer text runs on over empty neighbours.
const WIDEST_COLUMN: usize = 50;

const PROLOGUE: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
const SPREADSHEET: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const MEDIA_TYPE: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml";
/// Style 0 is plain, and 1 is bold.
const STYLES: &str = concat!(
    r#"<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>"#,
    r#"<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>"#,
    r#"<fills count="2"><fill><patternFill patternType="none"/></fill>"#,
    r#"<fill><patternFill patternType="gray125"/></fill></fills>"#,
    r#"<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>"#,
    r#"<cellXfs count="2"><xf xfId="0"/><xf fontId="1" xfId="0" applyFont="1"/></cellXfs>"#,
    r#"<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>"#,
);

/// A value in a table of results. It displays as it would in a CSV file, before any quoting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Nothing.
    Empty,
    /// A name or a heading, even if it looks like a number or a formula.
    Text(String),
    /// An exact number.
    Number(Exact),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Self::Number(Exact::decimal(i128::from(count), 0))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) => text.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
        }
    }
}

/// Sheets of results, gathered in memory and then written as `.xlsx`.
///
/// A spreadsheet's numbers are doubles, so a number that would lose a digit is kept as text.
#[derive(Debug, Default)]
pub struct Workbook {
    sheets: Vec<Sheet>,
}

#[derive(Debug, Default)]
struct Sheet {
    name: &'static str,
    xml: String,
    rows: usize,
    widths: Vec<usize>,
}

impl Workbook {
    /// A workbook with no sheets.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a row to the sheet of that name, which is made if need be. Its first row is its header.
    ///
    /// # Errors
    /// If the sheet would have more rows or columns, or a cell more text, than Excel can open.
    pub fn add_row(&mut self, sheet: &'static str, cells: &[Cell]) -> io::Result<()> {
        let known = self.sheets.iter().position(|known| known.name == sheet);
        let place = known.unwrap_or_else(|| {
            self.sheets.push(Sheet {
                name: sheet,
                ..Sheet::default()
            });
            self.sheets.len() - 1
        });
        self.sheets[place].add_row(cells)
    }

    /// Writes the workbook.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let mut part = |path: &str, pieces: &[&str]| -> io::Result<()> {
            archive.start_file(path, SimpleFileOptions::default())?;
            ([PROLOGUE].iter().chain(pieces))
                .try_for_each(|piece| archive.write_all(piece.as_bytes()))
        };
        let relation = |id: &str, kind: &str, target: &str| {
            format!(r#"<Relationship Id="{id}" Type="{RELATIONS}/{kind}" Target="{target}"/>"#)
        };
        let media_type = |path: &str, kind: &str| {
            format!(r#"<Override PartName="/xl/{path}" ContentType="{MEDIA_TYPE}.{kind}+xml"/>"#)
        };
        let mut types =
            media_type("workbook.xml", "sheet.main") + &media_type("styles.xml", "styles");
        let (mut relations, mut names) =
            (relation("styles", "styles", "styles.xml"), String::new());
        let path = |number: usize| format!("worksheets/sheet{number}.xml");
        for (number, sheet) in (1..).zip(&self.sheets) {
            types += &media_type(&path(number), "worksheet");
            relations += &relation(&format!("rId{number}"), "worksheet", &path(number));
            let name = escaped(sheet.name);
            names += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>"#);
        }
        let types = format!(
            r#"<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>"#
        );
        part("[Content_Types].xml", &[&types])?;
        let start = format!(r#"<Relationships xmlns="{PACKAGE}/relationships">"#);
        let main = relation("book", "officeDocument", "xl/workbook.xml");
        part("_rels/.rels", &[&start, &main, "</Relationships>"])?;
        part(
            "xl/_rels/workbook.xml.rels",
            &[&start, &relations, "</Relationships>"],
        )?;
        let start = format!(r#"<workbook xmlns="{SPREADSHEET}" xmlns:r="{RELATIONS}">"#);
        let views = "<bookViews><workbookView/></bookViews>";
        part(
            "xl/workbook.xml",
            &[&start, views, "<sheets>", &names, "</sheets></workbook>"],
        )?;
        let start = format!(r#"<styleSheet xmlns="{SPREADSHEET}">"#);
        part("xl/styles.xml", &[&start, STYLES, "</styleSheet>"])?;
        for (number, sheet) in (1..).zip(&self.sheets) {
            let pieces = [&sheet.start(), &sheet.xml, "</sheetData></worksheet>"];
            part(&format!("xl/{}", path(number)), &pieces)?;
        }
        out.write_all(archive.finish()?.get_ref())
    }
}

impl Sheet {
    fn add_row(&mut self, cells: &[Cell]) -> io::Result<()> {
        let within = |size: usize, limit: usize, what: &str| match size <= limit {
            true => Ok(()),
            false => Err(io::Error::other(format!(
                "a workbook is limited to {limit} {what}; CSV and JSON have no such limit"
            ))),
        };
        within(self.rows + 1, MOST_ROWS, "rows in a sheet")?;
        within(cells.len(), MOST_COLUMNS, "columns in a sheet")?;
        self.widths
            .resize(self.widths.len().max(cells.len()).max(1), 0);
        let (row, style) = (self.rows + 1, if self.rows == 0 { r#" s="1""# } else { "" });
        let mut xml = format!(r#"<row r="{row}">"#);
        for (column, cell) in cells.iter().enumerate() {
            // Both are within the limits above.
            let address = Address::new(self.rows as u32, column as u32);
            let text = cell.to_string();
            let length = text.encode_utf16().count();
            within(length, LONGEST_TEXT, "characters in a cell")?;
            self.widths[column] = self.widths[column].max(length);
            let written = match cell {
                Cell::Empty => Ok(()),
                Cell::Number(number) if number.to_f64().to_string() == text => {
                    write!(xml, r#"<c r="{address}"{style}><v>{text}</v></c>"#)
                }
                _ => write!(
                    xml,
                    r#"<c r="{address}"{style} t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>"#,
                    escaped(&text)
                ),
            };
            written.map_err(io::Error::other)?;
        }
        self.xml.extend([&xml, "</row>"]);
        self.rows = row;
        Ok(())
    }

    /// All that comes before the rows: the header stays in view, and columns fit their text.
    fn start(&self) -> String {
        let mut xml = format!(
            r#"<worksheet xmlns="{SPREADSHEET}"><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>"#
        );
        for (column, width) in (1..).zip(&self.widths) {
            let width = width.clamp(&8, &WIDEST_COLUMN) + 2;
            xml +=
                &format!(r#"<col min="{column}" max="{column}" width="{width}" customWidth="1"/>"#);
        }
        xml + "</cols><sheetData>"
    }
}

/// A character that XML forbids is spelled `_x0001_`, so a true `_x` needs its own such spelling.
fn escaped(text: &str) -> String {
    let mut xml = String::new();
    for (place, letter) in text.char_indices() {
        let is_spelling =
            || text[place..].starts_with("_x") && text.as_bytes().get(place + 6) == Some(&b'_');
        match letter {
            '&' | '<' | '>' | '"' | '\t' | '\n' | '\r' => {
                xml += &format!("&#{};", u32::from(letter))
            }
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => xml += &format!("_x{:04X}_", u32::from(letter)),
            '_' if is_spelling() => xml += "_x005F_",
            _ => xml.push(letter),
        }
    }
    xml
}
