//! The command line: one file for each subcommand, and the parts they share.

mod boards;
mod cases;
mod completions;
mod dot;
mod flags;
mod generate;
mod grids;
mod input;
mod output;
mod plan;
mod problems;
mod progress;
mod replay;
mod search;
mod solve;
mod stats;
mod status;
mod verify;
mod work;

use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  queenflow data/sample.txt                     the fewest moves for each BABY case
  queenflow --json < cases.txt                  the same, with each queen's target
  queenflow dot --case 1 cases.txt | dot -Tsvg > flow.svg
  queenflow generate --size 16 --cases 1000 | queenflow --stats

Exit status:
  0 solved    1 no solution, or a rejected answer    2 bad input, usage or output    3 out of time";

/// An exact min-cost max-flow solver that proves its answers.
///
/// With no command it runs `solve`, which tells the format of each file from its content.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Solve each problem in the files (the default)
    Solve(solve::Arguments),
    /// Solve a problem and write its network and flow for Graphviz
    Dot(dot::Arguments),
    /// List the moves that solve a board or a grid, or draw them
    Plan(plan::Arguments),
    /// Check a saved JSON answer against its problem, without solving
    Verify(verify::Arguments),
    /// Write random BABY cases whose targets are valid n-queens solutions
    Generate(generate::Arguments),
    /// Search for n-queens solutions, permutations, combinations and grid tours
    Search(search::Arguments),
    /// Write a completion script for a shell
    Completions(completions::Arguments),
}

impl Arguments {
    /// Since `solve` is the default, a command that is mistyped or comes after a flag is taken for
    /// a file. Says so, if there is no such file.
    fn check_for_stray_command(&self) -> Result<()> {
        let Some(word) = self.solve.files.first().filter(|path| !path.exists()) else {
            return Ok(());
        };
        let word = word.to_string_lossy();
        for name in Self::command()
            .get_subcommands()
            .map(clap::Command::get_name)
        {
            if word == name {
                bail!("the command `{name}` must come before its flags");
            }
            if strsim::damerau_levenshtein(&word, name) == 1 {
                bail!("there is no file or command `{word}`; did you mean `{name}`?");
            }
        }
        Ok(())
    }
}

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    if let Err(error) = arguments.check_for_stray_command() {
        return status::conclude(Err(error));
    }
    status::conclude(
        match arguments.command.unwrap_or(Command::Solve(arguments.solve)) {
            Command::Solve(arguments) => solve::run(&arguments),
            Command::Verify(arguments) => verify::run(&arguments),
            Command::Dot(arguments) => dot::run(&arguments),
            Command::Plan(arguments) => plan::run(&arguments),
            Command::Generate(arguments) => generate::run(&arguments),
            Command::Search(arguments) => search::run(&arguments),
            Command::Completions(arguments) => completions::run(&arguments),
        },
    )
}
