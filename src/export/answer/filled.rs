//! A copy of a Solver workbook with the optimum in its changing cells.
//!
//! Only the cells that change are written anew. All other bytes of a sheet, and all other parts of
//! the file, are copied.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::iter::Peekable;
use std::slice;

use crate::base::{Address, Diagnostic};
use crate::parser::solver::{Cursor, Edit, SheetEdits, refill};
use crate::parser::workbook::package::Package;
use crate::parser::workbook::xml::{Tag, Xml, damaged};
use crate::problem::{Answer, SolverModel};

impl Answer {
    pub(super) fn write_filled_copy(
        &self,
        model: &SolverModel,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        out.write_all(&self.filled_copy(model).map_err(io::Error::other)?)
    }

    fn filled_copy(&self, model: &SolverModel) -> Result<Vec<u8>, Diagnostic> {
        self.optimum()
            .ok_or("there is no optimum to put in the changing cells")?;
        let values = Vec::from_iter(
            self.cell_units()
                .into_iter()
                .map(|units| self.problem.amount(units)),
        );
        let edits = refill(model, &values)?;
        let mut package = Package::open(&model.workbook)?;
        let mut copy = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
        let failed = |error: zip::result::ZipError| damaged(&error);
        let edited = Vec::from_iter(edits.iter().map(|sheet| package.find(&sheet.part)));
        let main_part = package.find(&package.main_part);
        for index in 0..package.archive.len() {
            let part = package.archive.by_index_raw(index).map_err(failed)?;
            let name = String::from_utf8_lossy(part.name_raw()).into_owned();
            let sheet =
                (edited.iter().position(|&part| part == Some(index))).map(|sheet| &edits[sheet]);
            if sheet.is_none() && main_part != Some(index) {
                copy.raw_copy_file(part).map_err(failed)?;
                continue;
            }
            drop(part);
            let text = package.part(&name)?;
            let text = sheet.map_or_else(
                || ask_for_recalculation(&text),
                |sheet| edit_sheet(&text, sheet),
            )?;
            let options = zip::write::SimpleFileOptions::DEFAULT
                .compression_method(zip::CompressionMethod::Deflated);
            copy.start_file(name, options).map_err(failed)?;
            copy.write_all(text.as_bytes())?;
        }
        Ok(copy.finish().map_err(failed)?.into_inner())
    }
}

/// `tag` without the attributes called `dropped`, and without its closing bracket.
fn open_tag(tag: &Tag<'_>, dropped: &[&str]) -> String {
    let mut text = format!("<{}{}", tag.prefix(), tag.name());
    for (name, value) in tag.attributes().filter(|(name, _)| !dropped.contains(name)) {
        let _ = write!(text, " {name}=\"{}\"", value.replace('"', "&quot;"));
    }
    text
}

/// Has Excel compute every formula when it opens the file, even if it is set not to.
fn ask_for_recalculation(text: &str) -> Result<String, Diagnostic> {
    let (mut xml, mut after_names) = (Xml::new(text), None);
    while let Some(tag) = xml.next_in("workbook")? {
        match tag.name() {
            "calcPr" => {
                xml.text(&tag)?;
                let (before, after) = (&text[..tag.start], &text[xml.offset()..]);
                return Ok(format!(
                    "{before}{} fullCalcOnLoad=\"1\"/>{after}",
                    open_tag(&tag, &["fullCalcOnLoad"])
                ));
            }
            // The schema has `calcPr` next, and a model has names.
            "definedNames" => {
                xml.text(&tag)?;
                after_names = Some((xml.offset(), tag.prefix().to_owned()));
            }
            _ => {}
        }
    }
    let (offset, prefix) = after_names.ok_or_else(|| damaged(&"it has no list of names"))?;
    Ok(format!(
        "{}<{prefix}calcPr fullCalcOnLoad=\"1\"/>{}",
        &text[..offset],
        &text[offset..]
    ))
}

/// Copies the XML of a sheet, with edits.
struct Editor<'a> {
    text: &'a str,
    xml: Xml<'a>,
    copy: String,
    /// How much of the text has been copied or replaced.
    done: usize,
    edits: Peekable<slice::Iter<'a, (Address, Edit)>>,
    prefix: String,
    /// The style of each span of columns that has one, which a new cell takes on.
    column_styles: Vec<(std::ops::RangeInclusive<u32>, String)>,
}

fn edit_sheet(text: &str, sheet: &SheetEdits) -> Result<String, Diagnostic> {
    let mut editor = Editor {
        text,
        xml: Xml::new(text),
        copy: String::with_capacity(text.len()),
        done: 0,
        edits: sheet.cells.iter().peekable(),
        prefix: String::new(),
        column_styles: Vec::new(),
    };
    while let Some(tag) = editor.xml.next_in("worksheet")? {
        let number = |name| {
            tag.attribute(name)
                .and_then(|number| number.parse::<u32>().ok())
        };
        match (
            tag.name(),
            number("min"),
            number("max"),
            tag.attribute("style"),
        ) {
            ("col", Some(first), Some(last), Some(style)) => {
                editor.column_styles.push((first..=last, style))
            }
            ("sheetData", ..) => {
                editor.prefix = tag.prefix().to_owned();
                editor.edit_rows(&tag)?;
                break;
            }
            _ => {}
        }
    }
    editor.copy_to(text.len());
    Ok(editor.copy)
}

impl Editor<'_> {
    fn copy_to(&mut self, offset: usize) {
        self.copy += &self.text[self.done..offset];
        self.done = offset;
    }

    /// Copies all that is in the element just read, so that more can follow before its end.
    fn copy_content(&mut self, tag: &Tag<'_>) {
        let end = self.xml.offset();
        if tag.is_empty {
            self.copy_to(end - "/>".len());
            self.copy.push('>');
        } else {
            self.copy_to(self.text[..end].rfind('<').unwrap_or(end));
        }
        self.done = end;
    }

    fn close(&mut self, name: &str) {
        let _ = write!(self.copy, "</{}{name}>", self.prefix);
    }

    fn edit_rows(&mut self, rows: &Tag<'_>) -> Result<(), Diagnostic> {
        let (mut cursor, mut last_row) = (Cursor::default(), None);
        while !rows.is_empty
            && let Some(tag) = self.xml.next_in("sheetData")?
        {
            let row = cursor.row(&tag)?;
            if last_row.replace(row) >= Some(row) {
                return Err(damaged(&"its rows are out of order"));
            }
            self.copy_to(tag.start);
            self.add_rows_before(row);
            if self
                .edits
                .peek()
                .is_some_and(|(address, _)| address.row == row)
            {
                self.edit_row(&tag, row, &mut cursor)?;
            } else {
                self.xml.text(&tag)?;
            }
        }
        self.copy_content(rows);
        self.add_rows_before(u32::MAX);
        self.close("sheetData");
        Ok(())
    }

    fn edit_row(
        &mut self,
        row_tag: &Tag<'_>,
        row: u32,
        cursor: &mut Cursor,
    ) -> Result<(), Diagnostic> {
        let style = row_tag
            .attribute("s")
            .filter(|_| row_tag.is_set("customFormat"));
        while !row_tag.is_empty
            && let Some(tag) = self.xml.next_in("row")?
        {
            if tag.name() != "c" {
                continue;
            }
            let address = cursor.cell(tag.attribute("r").as_deref())?;
            self.copy_to(tag.start);
            self.add_cells_before(address, style.as_deref());
            if let Some((_, edit)) = self.edits.next_if(|(edited, _)| *edited == address) {
                self.edit_cell(&tag, edit)?;
            }
        }
        self.copy_content(row_tag);
        self.add_cells_before(Address::new(row + 1, 0), style.as_deref());
        self.close("row");
        Ok(())
    }

    fn edit_cell(&mut self, tag: &Tag<'_>, edit: &Edit) -> Result<(), Diagnostic> {
        // The type, and the metadata of the old value.
        self.copy += &open_tag(tag, &["t", "vm"]);
        self.copy.push('>');
        while !tag.is_empty
            && let Some(child) = self.xml.next_in("c")?
        {
            self.xml.text(&child)?;
            if child.name() == "f" {
                self.copy += &self.text[child.start..self.xml.offset()];
            }
        }
        self.done = self.xml.offset();
        self.end_cell(edit);
        Ok(())
    }

    fn end_cell(&mut self, edit: &Edit) {
        if let Edit::Set(number) | Edit::Result(Some(number)) = edit {
            let _ = write!(self.copy, "<{}v>{number}", self.prefix);
            self.close("v");
        }
        self.close("c");
    }

    /// A changing cell that was empty is not in the file, and nor may its row be.
    fn add_rows_before(&mut self, end: u32) {
        while let Some(row) = self
            .edits
            .peek()
            .map(|(address, _)| address.row)
            .filter(|&row| row < end)
        {
            let _ = write!(self.copy, "<{}row r=\"{}\">", self.prefix, row + 1);
            self.add_cells_before(Address::new(row + 1, 0), None);
            self.close("row");
        }
    }

    fn add_cells_before(&mut self, end: Address, row_style: Option<&str>) {
        while let Some((address, edit)) = self.edits.next_if(|(address, _)| *address < end) {
            let _ = write!(self.copy, "<{}c r=\"{address}\"", self.prefix);
            let column = self
                .column_styles
                .iter()
                .find(|(columns, _)| columns.contains(&(address.column + 1)));
            if let Some(style) = row_style
                .or(column.map(|(_, style)| style.as_str()))
                .and_then(|style| style.parse::<u32>().ok())
            {
                let _ = write!(self.copy, " s=\"{style}\"");
            }
            self.copy.push('>');
            self.end_cell(edit);
        }
    }
}
