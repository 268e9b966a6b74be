//! `queenflow search`.

mod lines;
mod nearest;
mod queens;
mod selections;
mod tour;

use std::fmt::Display;
use std::num::IntErrorKind;

use anyhow::Result;
use clap::Subcommand;

use super::status::{self, Status};

const EXAMPLES: &str = "\
Examples:
  queenflow search queens 8 --board             one solution, drawn
  queenflow search queens 16 --count            how many there are
  queenflow search nearest 1 2 3 4 5 6 7 8      the fewest moves to any solution
  queenflow search permutations 4
  queenflow search combinations 6 3
  queenflow search tour 10 --closed";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    search: Search,
}

#[derive(Subcommand)]
enum Search {
    /// Find, list or count the solutions of the n-queens problem
    Queens(queens::Arguments),
    /// Find the n-queens solution that a board reaches in the fewest moves
    Nearest(nearest::Arguments),
    /// List the permutations of 1..N
    Permutations(selections::Permutations),
    /// List the increasing M-subsets of 1..N, in lexicographic order
    Combinations(selections::Combinations),
    /// Number an N by N grid in jumps of 3 cells along a row or column, or 2 along a diagonal
    Tour(tour::Arguments),
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    match &arguments.search {
        Search::Queens(arguments) => queens::run(arguments),
        Search::Nearest(arguments) => nearest::run(arguments),
        Search::Permutations(arguments) => selections::run_permutations(arguments),
        Search::Combinations(arguments) => selections::run_combinations(arguments),
        Search::Tour(arguments) => tour::run(arguments),
    }
}

fn no_solution(reason: impl Display) -> Status {
    status::tell(format_args!("queenflow: no solution: {reason}"));
    Status::NoSolution
}

fn whole_number(text: &str) -> Result<usize, &'static str> {
    match text.trim().parse::<usize>() {
        Ok(number) => Ok(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err("the number is too large"),
        Err(_) => Err("expected a whole number, in digits alone"),
    }
}

fn size(text: &str) -> Result<usize, &'static str> {
    match whole_number(text)? {
        0 => Err("expected 1 or more"),
        size => Ok(size),
    }
}
