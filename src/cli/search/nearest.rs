//! `queenflow search nearest`.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use queenflow::search;

use super::lines::write_line;
use crate::cli::output::Output;
use crate::cli::status::Status;
use crate::cli::work::WorkFlags;

const DETAILS: &str = "\
A move takes one queen one square along a row or a column. The first line of output is the fewest
moves, and the second a solution that they reach.

Example:
  queenflow search nearest 1 2 3 4 5 6 7 8";

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub struct Arguments {
    /// The column of the queen in each row, counted from 1; up to 32 rows
    #[arg(value_name = "COLUMN", required = true, allow_negative_numbers = true)]
    columns: Vec<String>,
    #[command(flatten)]
    work: WorkFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    // A board may come as one quoted line, or with commas.
    let is_separator = |character: char| character == ',' || character.is_whitespace();
    let words = arguments
        .columns
        .iter()
        .flat_map(|text| text.split(is_separator));
    let start = words
        .filter(|word| !word.is_empty())
        .map(column)
        .collect::<Result<Vec<u32>>>()?;
    ensure!(!start.is_empty(), "no columns are given");
    let Some(nearest) = search::nearest_queens(&start, &arguments.work.start()?)? else {
        return Ok(super::queens::no_board(start.len()));
    };
    let mut output = Output::stdout();
    writeln!(output, "{}", nearest.moves())?;
    write_line(&mut output, nearest.columns())?;
    output.finish()?;
    Ok(Status::Solved)
}

fn column(word: &str) -> Result<u32> {
    word.parse().ok().with_context(|| {
        format!("{word:?} is not a column; columns are whole numbers from 1 to the number of rows")
    })
}
