//! `queenflow search permutations` and `queenflow search combinations`.

use anyhow::Result;
use queenflow::search::{self, Listing};

use super::lines::write_line;
use crate::cli::output::Output;
use crate::cli::status::Status;
use crate::cli::work::WorkFlags;

#[derive(clap::Args)]
pub struct Permutations {
    /// The number of items, up to 1000000
    #[arg(value_name = "N", value_parser = super::size, allow_negative_numbers = true)]
    items: usize,
    /// The order of the list
    #[arg(long, value_enum, ignore_case = true, default_value_t = Order::Lexicographic)]
    order: Order,
    #[command(flatten)]
    work: WorkFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    /// 123, 132, 213, 231, 312, 321
    Lexicographic,
    /// Swap each place with every later one and back: 123, 132, 213, 231, 321, 312
    Swap,
}

#[derive(clap::Args)]
pub struct Combinations {
    /// The number of items, up to 1000000
    #[arg(value_name = "N", value_parser = super::size, allow_negative_numbers = true)]
    items: usize,
    /// How many to choose
    #[arg(value_name = "M", value_parser = super::whole_number, allow_negative_numbers = true)]
    chosen: usize,
    #[command(flatten)]
    work: WorkFlags,
}

pub fn run_permutations(arguments: &Permutations) -> Result<Status> {
    let listing = match arguments.order {
        Order::Lexicographic => search::permutations(arguments.items)?,
        Order::Swap => search::permutations_by_swaps(arguments.items)?,
    };
    print(listing, &arguments.work)
}

pub fn run_combinations(arguments: &Combinations) -> Result<Status> {
    let Combinations { items, chosen, .. } = *arguments;
    let listing = search::combinations(items, chosen)?;
    if chosen > items {
        return Ok(super::no_solution(format_args!(
            "{chosen} items cannot be chosen from {items}"
        )));
    }
    print(listing, &arguments.work)
}

fn print(mut listing: Listing, work: &WorkFlags) -> Result<Status> {
    let control = work.start()?;
    let mut output = Output::stdout();
    while let Some(items) = listing.next_with(&control)? {
        write_line(&mut output, items)?;
    }
    output.finish()?;
    Ok(Status::Solved)
}
