//! The hidden rows and columns of the binary formats, by the record layouts of [MS-XLSB] and
//! [MS-XLS].

use std::io::{self, Cursor, Read};

use super::package::{Package, linked_part};
use super::{Archive, UNREADABLE};
use crate::base::{Address, Diagnostic, Range};
use crate::parser::sheet::Stored;

/// The number in `length` bytes from `offset` on; 0 past the end.
fn number(data: &[u8], offset: usize, length: usize) -> u32 {
    let bytes = data.get(offset..offset + length).unwrap_or_default();
    (bytes.iter().rev()).fold(0, |value, &byte| value << 8 | u32::from(byte))
}

fn unpacked(archive: &mut Archive, part: &str) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    (archive.by_name(part).map_err(|_| UNREADABLE)?).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Takes the type and the data of a record off `rest`.
fn next_xlsb_record<'a>(rest: &mut &'a [u8]) -> Option<(u32, &'a [u8])> {
    // Seven bits a byte, the lowest first; the eighth says that more follow.
    let mut take_number = |most_bytes: usize| {
        let last = rest
            .iter()
            .take(most_bytes)
            .position(|byte| byte & 0x80 == 0)?;
        let bytes = rest.split_off(..=last)?;
        Some((bytes.iter().rev()).fold(0, |value, byte| value << 7 | u32::from(byte & 0x7f)))
    };
    let (kind, length) = (take_number(2)?, take_number(4)?);
    Some((kind, rest.split_off(..length as usize)?))
}

/// The part that holds each sheet of an `.xlsb` file.
pub(super) fn xlsb_parts(package: &mut Package<'_>) -> Result<Vec<String>, Diagnostic> {
    const SHEET: u32 = 156;
    const MAIN_PART: &str = "xl/workbook.bin";
    let (bytes, links) = (
        unpacked(&mut package.archive, MAIN_PART)?,
        package.links(MAIN_PART)?,
    );
    let mut parts = Vec::new();
    let mut rest = &bytes[..];
    while let Some((kind, data)) = next_xlsb_record(&mut rest) {
        // The id of its relationship, in UTF-16, unless the sheet has no part.
        let length = number(data, 8, 4) as usize;
        if kind == SHEET && length < data.len() {
            let letters = (0..length).map(|letter| number(data, 12 + 2 * letter, 2));
            let id = String::from_iter(letters.filter_map(char::from_u32));
            parts.push(linked_part(&links, &id));
        }
    }
    Ok(parts)
}

/// Also notes the formulas whose result is an error, which `calamine` takes for empty cells, and
/// refuses the short records on which it would panic.
pub(super) fn read_xlsb_layout(
    archive: &mut Archive,
    part: &str,
    cells: &mut Stored,
) -> Result<(), Diagnostic> {
    const ROW: u32 = 0;
    const FAILED_FORMULA: u32 = 11;
    const COLUMNS: u32 = 60;
    const MERGED: u32 = 176;
    /// The least length of a row and of each kind of cell, by its type.
    const LENGTHS: [usize; 12] = [4, 0, 12, 9, 9, 16, 12, 12, 12, 16, 9, 9];
    let bytes = unpacked(archive, part)?;
    let (mut rest, mut row) = (&bytes[..], 0);
    while let Some((kind, data)) = next_xlsb_record(&mut rest) {
        let word = |index: usize| number(data, 4 * index, 4);
        match kind {
            _ if LENGTHS
                .get(kind as usize)
                .is_some_and(|&least| data.len() < least) =>
            {
                return Err(UNREADABLE.into());
            }
            ROW => {
                row = word(0).min(1 << 20);
                cells.hidden[0].extend((number(data, 11, 1) & 0x10 != 0).then_some(row..=row));
            }
            FAILED_FORMULA => cells.push_text(Address::new(row, word(0).min(1 << 14)), "#ERROR!"),
            COLUMNS if number(data, 16, 1) & 1 != 0 => cells.hidden[1].push(word(0)..=word(1)),
            MERGED => {
                let corners = [0, 1].map(|end| Address::new(word(end), word(2 + end)));
                cells.merged.push(Range::new(corners[0], corners[1]));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The records of an `.xls` file.
pub(super) fn xls_stream(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let (mut file, mut stream) = (cfb::CompoundFile::open(Cursor::new(bytes))?, Vec::new());
    let name = if file.is_stream("Workbook") {
        "Workbook"
    } else {
        "Book"
    };
    (file.open_stream(name)?.take(bytes.len() as u64)).read_to_end(&mut stream)?;
    Ok(stream)
}

/// The type and the data of each record from `start` up to the next end of a substream.
fn xls_records(stream: &[u8], start: usize) -> impl Iterator<Item = (u32, &[u8])> {
    const END: u32 = 0x0a;
    let mut rest = stream.get(start..).unwrap_or_default();
    std::iter::from_fn(move || {
        let head = rest.split_off(..4)?;
        let data = rest.split_off(..number(head, 2, 2) as usize)?;
        Some((number(head, 0, 2), data)).filter(|record| record.0 != END)
    })
}

pub(super) fn read_xls_layout(stream: &[u8], sheet: usize, cells: &mut Stored) {
    const SHEET: u32 = 0x85;
    const COLUMNS: u32 = 0x7d;
    const ROW: u32 = 0x208;
    let mut sheets = xls_records(stream, 0).filter(|record| record.0 == SHEET);
    let start = sheets
        .nth(sheet)
        .map_or(usize::MAX, |(_, data)| number(data, 0, 4) as usize);
    for (kind, data) in xls_records(stream, start) {
        let word = |index: usize| number(data, 2 * index, 2);
        match kind {
            ROW if word(6) & 0x20 != 0 => cells.hidden[0].push(word(0)..=word(0)),
            COLUMNS if word(4) & 1 != 0 => cells.hidden[1].push(word(0)..=word(1)),
            _ => {}
        }
    }
}
