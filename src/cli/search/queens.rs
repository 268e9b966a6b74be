//! `queenflow search queens`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use queenflow::search;

use super::lines::{print_count, write_line};
use crate::cli::output::Output;
use crate::cli::status::Status;
use crate::cli::work::WorkFlags;

/// A drawing grows with the square of the size.
const LARGEST_DRAWN: usize = 1000;
/// On larger boards solutions come so slowly that none should wait in a buffer.
const LARGEST_BUFFERED: usize = 18;

#[derive(clap::Args)]
pub struct Arguments {
    /// The size of the board: up to 1000000, or 32 with --all, or 27 with --count
    #[arg(value_name = "N", value_parser = super::size, allow_negative_numbers = true)]
    size: usize,
    /// List every solution, in lexicographic order
    #[arg(long, group = "every")]
    all: bool,
    /// Print the number of solutions
    #[arg(long, group = "every")]
    count: bool,
    /// With --all or --count, take one solution for each class of rotations and reflections
    #[arg(long, requires = "every")]
    unique: bool,
    /// Draw each board in place of its line of columns; N up to 1000
    #[arg(long, conflicts_with = "count")]
    board: bool,
    /// Pick a random solution; the same seed always gives the same one
    #[arg(long, value_name = "S", conflicts_with_all = ["every", "unique"])]
    seed: Option<u64>,
    #[command(flatten)]
    work: WorkFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let size = arguments.size;
    let control = arguments.work.start()?;
    if arguments.count {
        let count = if arguments.unique {
            search::count_unique_queens
        } else {
            search::count_queens
        };
        return print_count(count(size, &control)?);
    }
    let write = if arguments.board { draw } else { write_line };
    let mut output = Output::stdout();
    let mut found = false;
    if arguments.all {
        let list = if arguments.unique {
            search::unique_queens
        } else {
            search::all_queens
        };
        let mut boards = list(size)?;
        while let Some(columns) = boards.next_with(&control)? {
            if found && arguments.board {
                writeln!(output)?;
            }
            write(&mut output, columns)?;
            if size > LARGEST_BUFFERED {
                output.flush()?;
            }
            found = true;
        }
    } else {
        ensure!(
            !arguments.board || size <= LARGEST_DRAWN,
            "the size of a drawn board is limited to {LARGEST_DRAWN}"
        );
        let solution = match arguments.seed {
            Some(seed) => search::random_queens(size, seed)?,
            None => search::queens(size)?,
        };
        if let Some(columns) = solution {
            write(&mut output, &columns)?;
            found = true;
        }
    }
    output.finish()?;
    Ok(if found {
        Status::Solved
    } else {
        no_board(size)
    })
}

pub fn no_board(size: usize) -> Status {
    super::no_solution(format_args!(
        "{size} queens always attack one another on a {size} by {size} board"
    ))
}

fn draw(output: &mut Output, columns: &[u32]) -> io::Result<()> {
    for &column in columns {
        let (before, after) = (column as usize - 1, columns.len() - column as usize);
        writeln!(output, "{}Q{}", ". ".repeat(before), " .".repeat(after))?;
    }
    Ok(())
}
