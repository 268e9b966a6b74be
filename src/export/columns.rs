//! Tables for a terminal.

use std::io::{self, Write};

/// Longer cells stick out.
const WIDEST: usize = 60;

/// Writes the first row as a header, and up to `most_rows` under it: the first column flush left
/// and the others flush right. Returns how many rows were left out. Writes nothing if there is only
/// the header. It goes through the rows twice, so that it need not hold them.
pub(crate) fn write_columns<Row: AsRef<[String]>>(
    mut out: impl Write,
    rows: impl Iterator<Item = Row> + Clone,
    most_rows: usize,
) -> io::Result<usize> {
    let (mut widths, mut count) = (Vec::new(), 0usize);
    for row in rows.clone() {
        if count <= most_rows {
            widths.resize(widths.len().max(row.as_ref().len()), 0);
            for (width, cell) in widths.iter_mut().zip(row.as_ref()) {
                *width = cell.chars().count().min(WIDEST).max(*width);
            }
        }
        count += 1;
    }
    let shown = if count > 1 {
        count.min(most_rows.saturating_add(1))
    } else {
        0
    };
    for row in rows.take(shown) {
        for (column, (cell, width)) in row.as_ref().iter().zip(&widths).enumerate() {
            match column {
                0 => write!(out, "  {cell:<width$}")?,
                _ => write!(out, "  {cell:>width$}")?,
            }
        }
        writeln!(out)?;
    }
    Ok(count.saturating_sub(1).saturating_sub(most_rows))
}
