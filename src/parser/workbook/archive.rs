//! How large a zipped workbook will be, found before `calamine` allocates for it.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};

/// What `calamine` holds for each cell between the first and the last of an `.ods` sheet.
const BYTES_A_CELL: u64 = 32;
/// The rows and columns of a sheet. `calamine` cuts off any more.
const LARGEST_SHEET: [u64; 2] = [1 << 20, 1 << 14];

/// The size that the archive declares. If that is at most `limit`, it is checked by unpacking.
pub(super) fn unpacked_size(bytes: &[u8], limit: u64) -> io::Result<u64> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let (mut declared, mut found) = (0u64, 0);
    for index in 0..archive.len() {
        declared = declared.saturating_add(archive.by_index_raw(index)?.size());
    }
    for index in (0..archive.len()).filter(|_| declared <= limit) {
        let mut part = archive.by_index(index)?.take(limit + 1 - found);
        found += io::copy(&mut part, &mut io::sink())?;
    }
    let size = declared.max(found);
    match archive.by_name("content.xml") {
        Ok(content) if size <= limit => Ok(size.max(expanded_size(BufReader::new(content))?)),
        _ => Ok(size),
    }
}

/// The bytes of the sheets of an `.ods` file, in which one element may stand for many rows or cells.
fn expanded_size(content: impl BufRead) -> io::Result<u64> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    // Each pair is for rows and columns. `end` is just past the current element.
    let (mut end, mut repeats, mut extent) = ([0u64; 2], [1u64; 2], [0u64; 2]);
    let mut size = 0u64;
    loop {
        buffer.clear();
        let event = (reader.read_event_into(&mut buffer)).map_err(io::Error::other)?;
        let mut filled = None;
        match &event {
            Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                "table" => (end, extent) = ([0; 2], [0; 2]),
                "table-row" => {
                    repeats[0] = count(tag, "table:number-rows-repeated");
                    end = [end[0].saturating_add(repeats[0]), 0];
                }
                "table-cell" | "covered-table-cell" => {
                    repeats[1] = count(tag, "table:number-columns-repeated");
                    end[1] = end[1].saturating_add(repeats[1]);
                    let has_value = tag.contains("value") || tag.contains("formula");
                    filled = has_value.then_some(tag.len() as u64);
                }
                "s" => filled = Some(count(tag, "text:c")),
                _ => {}
            },
            Event::Text(text) if !text.trim_ascii().is_empty() => filled = Some(text.len() as u64),
            Event::Eof => return Ok(size),
            _ => {}
        }
        if let Some(length) = filled {
            let before = extent[0] * extent[1];
            extent = [0, 1].map(|side| extent[side].max(end[side]));
            if (0..2).any(|side| extent[side] > LARGEST_SHEET[side]) {
                return Ok(u64::MAX);
            }
            let text = length.saturating_mul(repeats[0].saturating_mul(repeats[1]));
            let room = BYTES_A_CELL * (extent[0] * extent[1] - before);
            size = size.saturating_add(text).saturating_add(room);
        }
    }
}

/// The number in an attribute, or 1.
fn count(tag: &BytesStart, attribute: &str) -> u64 {
    let value = tag.try_get_attribute(attribute).ok().flatten();
    value.map_or(1, |value| value.value.parse().unwrap_or(u64::MAX))
}
