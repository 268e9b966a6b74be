//! Excel's tables, whose cells a formula names as `Lanes[Flow]`.

use super::formula::{Coordinate, Reference};
use crate::base::{Diagnostic, Range};
use crate::parser::workbook::package::Package;
use crate::parser::workbook::xml::Xml;

#[derive(Default)]
pub(super) struct Table {
    /// In lower case, as are the columns.
    pub(super) name: String,
    columns: Vec<String>,
    sheet: u32,
    /// With the header and the totals.
    range: Range,
    header_rows: u32,
    total_rows: u32,
}

impl Table {
    pub(super) fn read_all(package: &mut Package<'_>) -> Result<Vec<Self>, Diagnostic> {
        let mut tables = Vec::new();
        for sheet in 0..package.sheets.len() {
            let links = package.links(&package.sheets[sheet].part.clone())?;
            for link in links.iter().filter(|link| link.kind == "table") {
                tables.push(Self::read(&package.part(&link.part)?, sheet as u32)?);
            }
        }
        Ok(tables)
    }

    fn read(part: &str, sheet: u32) -> Result<Self, Diagnostic> {
        let (mut xml, mut table) = (Xml::new(part), Self::default());
        while let Some(tag) = xml.next_in("table")? {
            let text = |name| tag.attribute(name).unwrap_or_default().to_lowercase();
            match tag.name() {
                "table" if table.name.is_empty() => {
                    (table.name, table.sheet) = (text("displayName"), sheet);
                    table.range = Range::parse(&text("ref")).unwrap_or_default();
                    table.header_rows = u32::from(text("headerRowCount") != "0");
                    table.total_rows = u32::from(text("totalsRowCount") == "1");
                }
                "tableColumn" => table.columns.push(text("name").replace("_x000a_", "\n")),
                _ => {}
            }
        }
        Ok(table)
    }

    /// Takes the brackets that follow the table's name from `rest`, if there are any.
    pub(super) fn reference(&self, rest: &mut &str) -> Option<Reference> {
        let Range { first, last } = self.range;
        let data = [
            first.row + self.header_rows,
            last.row.checked_sub(self.total_rows)?,
        ];
        let (mut rows, mut columns) = (None::<[Coordinate; 2]>, None::<[Coordinate; 2]>);
        for item in take_items(rest)? {
            let (span, ends) = match item.to_lowercase().as_str() {
                "#all" => (&mut rows, [first.row, last.row].map(Coordinate::Fixed)),
                "#data" => (&mut rows, data.map(Coordinate::Fixed)),
                "#headers" if self.header_rows > 0 => {
                    (&mut rows, [Coordinate::Fixed(first.row); 2])
                }
                "#totals" if self.total_rows > 0 => (&mut rows, [Coordinate::Fixed(last.row); 2]),
                "#this row" => (&mut rows, [Coordinate::Relative(0); 2]),
                name => {
                    let offset = self.columns.iter().position(|column| column == name)?;
                    (
                        &mut columns,
                        [Coordinate::Fixed(first.column + offset as u32); 2],
                    )
                }
            };
            *span = Some([span.map_or(ends[0], |span| span[0]), ends[1]]);
        }
        let [top, bottom] = rows.unwrap_or(data.map(Coordinate::Fixed));
        let [left, right] = columns.unwrap_or([first.column, last.column].map(Coordinate::Fixed));
        Some(Reference {
            sheet: Some(self.sheet),
            corners: [[top, left], [bottom, right]],
        })
    }
}

/// The texts in the innermost brackets of `[Flow]` or `[[#This Row],[From]:[To]]`.
fn take_items(rest: &mut &str) -> Option<Vec<String>> {
    let (mut items, mut item, mut depth) = (Vec::new(), String::new(), 0);
    if !rest.starts_with('[') {
        return Some(items);
    }
    let mut marks = rest.chars();
    loop {
        match marks.next()? {
            '[' => (item, depth) = (String::new(), depth + 1),
            ']' => {
                items
                    .extend(Some(std::mem::take(&mut item)).filter(|item| !item.trim().is_empty()));
                depth -= 1;
            }
            // An apostrophe makes the next mark plain.
            '\'' => item.push(marks.next()?),
            mark => item.push(mark),
        }
        if depth == 0 {
            *rest = marks.as_str();
            return Some(items);
        }
    }
}
