//! Columns for a terminal.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::base::isolated;

/// Longer cells stick out.
const WIDEST: usize = 60;

type Visit<'a> = &'a mut dyn FnMut(&[String]) -> io::Result<()>;

/// Writes the first row as a header, and up to `most_rows` under it: the first column flush left
/// and the others flush right. Returns how many rows were left out. Writes nothing if there is only
/// the header. It goes through the rows twice, so that it need not hold them.
pub(crate) fn write_columns<Row: AsRef<[String]>>(
    mut out: impl Write,
    rows: impl Iterator<Item = Row> + Clone,
    most_rows: usize,
) -> io::Result<usize> {
    let first = |count, visit: Visit<'_>| {
        for row in rows.clone().take(count) {
            visit(row.as_ref())?;
        }
        Ok(())
    };
    write_rows(&mut out, &first, most_rows)
}

/// `first` visits that many rows.
fn write_rows(
    out: &mut dyn Write,
    first: &dyn Fn(usize, Visit<'_>) -> io::Result<()>,
    most_rows: usize,
) -> io::Result<usize> {
    let (mut widths, mut count) = (Vec::new(), 0usize);
    first(usize::MAX, &mut |row| {
        if count <= most_rows {
            widths.resize(widths.len().max(row.len()), 0);
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = isolated(cell).width().min(WIDEST).max(*width);
            }
        }
        count += 1;
        Ok(())
    })?;
    if count > 1 {
        first(most_rows.saturating_add(1), &mut |row| {
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let cell = isolated(cell);
                let padding = width.saturating_sub(cell.width());
                match column {
                    0 => write!(out, "  {cell}{:padding$}", "")?,
                    _ => write!(out, "  {:padding$}{cell}", "")?,
                }
            }
            writeln!(out)
        })?;
    }
    Ok(count.saturating_sub(1).saturating_sub(most_rows))
}
