//! What the XML parts of a workbook say of its sheets beside their values, found as they stream by.

use std::io::{BufRead, BufReader};

use quick_xml::events::BytesStart;

use super::package::Package;
use super::xml::{attribute, is_set};
use crate::base::{Diagnostic, Range};
use crate::parser::sheet::Stored;

/// Calls `take` with each opening tag of `part` that has one of `names`. No `<` stands inside a tag
/// or a text, so this needs no parser, and takes a fraction of the time of one.
fn for_each_tag(
    package: &mut Package<'_>,
    part: &str,
    names: &[&str],
    take: &mut dyn FnMut(&str, &BytesStart),
) -> Result<(), Diagnostic> {
    let file = package.file(part)?;
    let (mut reader, mut piece) = (BufReader::new(file), Vec::new());
    while reader.read_until(b'<', &mut piece)? > 0 {
        let length = piece
            .iter()
            .position(|&byte| byte <= b' ' || byte == b'>')
            .unwrap_or(0);
        let local = piece[..length].rsplit(|&byte| byte == b':').next();
        if let Some(name) = names.iter().find(|name| Some(name.as_bytes()) == local) {
            let text = String::from_utf8_lossy(&piece);
            let inner = text
                .rsplit_once('>')
                .map_or("", |(inner, _)| inner.trim_end_matches('/'));
            if inner.is_char_boundary(length) {
                take(name, &BytesStart::from_content(inner, length));
            }
        }
        piece.clear();
    }
    Ok(())
}

/// Notes the hidden rows and columns and the merged ranges of a sheet of an `.xlsx` file.
pub(super) fn read_layout(
    package: &mut Package<'_>,
    part: &str,
    cells: &mut Stored,
) -> Result<(), Diagnostic> {
    let mut next_row = 0u32;
    for_each_tag(
        package,
        part,
        &["row", "col", "mergeCell"],
        &mut |name, tag| {
            let index = |name| attribute(tag, name)?.parse::<u32>().ok()?.checked_sub(1);
            match name {
                "row" => {
                    let row = index("r").unwrap_or(next_row);
                    cells.hidden[0].extend(is_set(tag, "hidden").then_some(row..=row));
                    next_row = row.saturating_add(1);
                }
                "col" if is_set(tag, "hidden") => {
                    cells.hidden[1]
                        .extend(index("min").zip(index("max")).map(|(min, max)| min..=max));
                }
                _ => cells
                    .merged
                    .extend(attribute(tag, "ref").and_then(|text| Range::parse(&text))),
            }
        },
    )
}
