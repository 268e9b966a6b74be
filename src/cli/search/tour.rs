//! `queenflow search tour`.

use std::io::{self, Write};

use anyhow::Result;
use queenflow::search::Tours;

use super::lines::print_count;
use crate::cli::output::Output;
use crate::cli::status::Status;
use crate::cli::work::WorkFlags;

#[derive(clap::Args)]
pub struct Arguments {
    /// The size of the grid: up to 1000, or 6 with --count
    #[arg(value_name = "N", value_parser = super::size, allow_negative_numbers = true)]
    size: usize,
    /// End one jump from the start
    #[arg(long)]
    closed: bool,
    /// Put the 1 in this cell, counted from 1,1 at the top left
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell)]
    start: Option<(usize, usize)>,
    /// Print the number of tours, from every start unless --start is given
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    work: WorkFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let size = arguments.size;
    let mut tours = Tours::new(size);
    if arguments.closed {
        tours = tours.closed();
    }
    if let Some((row, column)) = arguments.start {
        tours = tours.start(row, column);
    }
    let control = arguments.work.start()?;
    if arguments.count {
        return print_count(tours.count(&control)?);
    }
    let Some(grid) = tours.find(&control)? else {
        let kind = if arguments.closed {
            "closed tour"
        } else {
            "tour"
        };
        return Ok(super::no_solution(format_args!(
            "a {size} by {size} grid has no {kind}; every grid from 5 by 5 up has one"
        )));
    };
    let mut output = Output::stdout();
    draw(&mut output, &grid)?;
    output.finish()?;
    Ok(Status::Solved)
}

fn cell(text: &str) -> Result<(usize, usize), &'static str> {
    let (row, column) = text
        .split_once(',')
        .ok_or("expected a row and a column, such as 2,3")?;
    Ok((super::whole_number(row)?, super::whole_number(column)?))
}

fn draw(output: &mut Output, grid: &[Vec<u32>]) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    let width = digits.format(grid.len() * grid.len()).len() + 1;
    let edge = "-".repeat(grid.len() * width + 1);
    writeln!(output, "+{edge}+")?;
    let mut cells = vec![b' '; grid.len() * width];
    for row in grid {
        cells.fill(b' ');
        for (cell, &number) in cells.chunks_mut(width).zip(row) {
            let number = digits.format(number).as_bytes();
            cell[width - number.len()..].copy_from_slice(number);
        }
        for part in [b"|", &cells[..], b" |\n"] {
            output.write_all(part)?;
        }
    }
    writeln!(output, "+{edge}+")
}
