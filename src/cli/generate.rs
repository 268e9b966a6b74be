//! `queenflow generate`.

use std::io::Write;

use anyhow::Result;
use clap::value_parser;
use queenflow::Board;

use super::flags::from_one;
use super::output::Output;
use super::status::Status;

const EXAMPLES: &str = "\
Examples:
  queenflow generate --size 16 --cases 1000 --seed 7 > cases.txt
  queenflow generate --size 100000 | queenflow";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The n of every case: 1, or 4 to 1000000
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=Board::MAX_SIZE as i64))]
    size: u32,
    /// How many cases
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = from_one)]
    cases: u64,
    /// The same seed always gives the same cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let boards = queenflow::random_boards(arguments.size as usize, arguments.seed)?;
    let mut output = Output::stdout();
    for (_, board) in (0..arguments.cases).zip(boards) {
        writeln!(output, "{board}")?;
    }
    writeln!(output, "0")?;
    output.finish()?;
    Ok(Status::Solved)
}
