//! What the XML parts of a workbook say of its sheets beside their values, found as they stream by.

use std::io::{BufRead, BufReader};

use quick_xml::events::BytesStart;

use super::{Archive, UNREADABLE};
use crate::base::{Diagnostic, Range};
use crate::parser::sheet::Stored;

/// The value of the attribute called `name` after any prefix.
pub(super) fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let mut attributes = attributes.with_checks(false).flatten();
    let found = attributes.find(|found| found.key.local_name().as_ref() == name)?;
    Some(quick_xml::escape::unescape(&found.value).ok()?.into_owned())
}

fn is_set(tag: &BytesStart, name: &str) -> bool {
    tag.contains(name) && attribute(tag, name).is_some_and(|value| value == "1" || value == "true")
}

/// Calls `take` with each opening tag of `part` that has one of `names`. No `<` stands inside a tag
/// or a text, so this needs no parser, and takes a fraction of the time of one.
fn for_each_tag(
    archive: &mut Archive,
    part: &str,
    names: &[&str],
    take: &mut dyn FnMut(&str, &BytesStart),
) -> Result<(), Diagnostic> {
    let known = (0..archive.len()).find(|&index| {
        let name = archive.name_for_index(index).and_then(Result::ok);
        name.is_some_and(|name| name.replace('\\', "/").eq_ignore_ascii_case(part))
    });
    let file = archive
        .by_index(known.ok_or(UNREADABLE)?)
        .map_err(|_| UNREADABLE)?;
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

/// The parts that the relationships with these `ids` lead to.
pub(super) fn targets(
    archive: &mut Archive,
    part: &str,
    ids: &[String],
) -> Result<Vec<String>, Diagnostic> {
    let mut known = foldhash::HashMap::default();
    for_each_tag(archive, part, &["Relationship"], &mut |_, tag| {
        known.extend(attribute(tag, "Id").zip(attribute(tag, "Target")));
    })?;
    let target = |id: &String| match known
        .get(id)
        .map_or("", |target| target.trim_start_matches('/'))
    {
        whole if whole.starts_with("xl/") => whole.to_owned(),
        relative => format!("xl/{relative}"),
    };
    Ok(ids.iter().map(target).collect())
}

/// Notes the hidden rows and columns and the merged ranges of a sheet of an `.xlsx` file.
pub(super) fn read_layout(
    archive: &mut Archive,
    part: &str,
    cells: &mut Stored,
) -> Result<(), Diagnostic> {
    let mut next_row = 0u32;
    for_each_tag(
        archive,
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
