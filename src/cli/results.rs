//! The form that results take, and the file or stream that gets them.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};

use super::output::Output;

/// A table that `--output` can write.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Table {
    /// Flows, pairs, shipments or breakpoints under the file's names
    Csv,
    /// An s line and f lines
    Dimacs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// For a person.
    Text,
    Json,
    Csv,
    Dimacs,
    Xlsx,
}

impl Style {
    /// What `-o`, `--json` and `--output` ask for together.
    pub fn of(file: Option<&Path>, is_json: bool, table: Option<Table>) -> Result<Self> {
        let named = match table {
            Some(Table::Csv) => Some(Self::Csv),
            Some(Table::Dimacs) => Some(Self::Dimacs),
            None => is_json.then_some(Self::Json),
        };
        let Some(file) = file.filter(|&file| file != Path::new("-")) else {
            return Ok(named.unwrap_or(Self::Text));
        };
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        let implied = match extension.to_str() {
            Some("json" | "jsonl") => Some(Self::Json),
            Some("csv") => Some(Self::Csv),
            Some("xlsx" | "xlsm") => Some(Self::Xlsx),
            _ => None,
        };
        match (implied, named) {
            (Some(implied), Some(named)) if implied != named => bail!(
                "cannot write to {}: its extension names another format than {} does",
                file.display(),
                if is_json { "--json" } else { "--output" }
            ),
            (Some(style), _) | (_, Some(style)) => Ok(style),
            (None, None) => bail!(
                "cannot write to {}: end its name in .xlsx, .csv or .json, or give --json or --output",
                file.display()
            ),
        }
    }

    /// Whether a file of this style holds the results of one input only.
    pub fn is_for_spreadsheets(self) -> bool {
        matches!(self, Self::Csv | Self::Xlsx)
    }
}

/// Excel opens a workbook only under the extension of its kind.
pub fn check_workbook_name(file: Option<&Path>, style: Style, extension: &str) -> Result<()> {
    match file.filter(|_| style == Style::Xlsx) {
        Some(file)
            if !file
                .extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(extension)) =>
        {
            bail!(
                "cannot write to {}: Excel would not open this workbook by that name; give -o {}",
                file.display(),
                file.with_extension(extension).display()
            )
        }
        _ => Ok(()),
    }
}

/// Has `write` write a CSV table. Excel takes a file for UTF-8 only if it starts with a byte-order
/// mark, so a `file` that needs one gets it. Standard output, which programs read, never does.
pub fn write_csv(
    output: &mut Output,
    file: Option<&Path>,
    write: &mut dyn FnMut(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    if file.is_none_or(|file| file == Path::new("-")) {
        return write(output);
    }
    let mut table = Vec::new();
    write(&mut table)?;
    if !table.is_ascii() {
        output.write_all("\u{feff}".as_bytes())?;
    }
    Ok(output.write_all(&table)?)
}
