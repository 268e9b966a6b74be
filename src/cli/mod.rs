//! The command line: one file for each subcommand, and the parts they share.

mod boards;
mod cases;
mod completions;
mod convert;
mod deadline;
mod diagnostics;
mod dot;
mod draft;
mod flags;
mod generate;
mod grids;
mod input;
mod memory;
mod output;
mod plan;
mod points;
mod problems;
mod progress;
mod replay;
mod report;
mod results;
mod search;
mod solve;
mod stats;
mod status;
mod subject;
mod tally;
mod trace;
mod verify;
mod work;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser, Subcommand};

use self::status::Status;

const EXAMPLES: &str = "\
Input:
  BABY cases    three lines each: n, the column of the baby's queen in each row, the solution's
  Networks      DIMACS (p min, p max, p asn), or CSV with headers such as from,to,capacity,cost
  Tables        CSV or workbooks: a cost matrix, a transport table, pairs or ranked choices
  Grids         rows of . floor, # wall, o token, x target, * token on a target

Examples:
  queenflow data/sample.txt                     the fewest moves for each BABY case
  queenflow --json < cases.txt                  the same, with each queen's target
  queenflow data/staff.csv                      the best assignment in a cost matrix
  queenflow network.min                         a least-cost flow in a DIMACS network
  queenflow dot --case 1 cases.txt | dot -Tsvg > flow.svg
  queenflow trace --case 1 cases.txt            each augmenting path in turn
  queenflow report data/depots.csv -o plan.html a page with the plan and why it is the best
  queenflow plan data/warehouse.txt             the moves themselves, on a grid with walls
  queenflow search queens 8 --board             a solution of the n-queens puzzle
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
    /// List each augmenting path of successive shortest paths
    Trace(trace::Arguments),
    /// Write one self-contained web page with the answer, its picture and its tables
    Report(report::Arguments),
    /// Write a problem's network, unsolved, for another solver
    Convert(convert::Arguments),
    /// Move the weight of one set of points onto another at the least cost, with no matrix
    Points(points::Arguments),
    /// List the moves that solve a board or a grid, or draw them
    Plan(plan::Arguments),
    /// Check a saved JSON answer against its problem, by the proof that it holds
    Verify(verify::Arguments),
    /// Write random BABY cases whose targets are valid n-queens solutions
    Generate(generate::Arguments),
    /// Search for n-queens solutions, permutations, combinations and grid tours
    Search(search::Arguments),
    /// Write a completion script for a shell
    Completions(completions::Arguments),
}

pub fn run() -> ExitCode {
    memory::watch();
    status::conclude(match Arguments::try_parse() {
        Ok(arguments) => dispatch(arguments),
        Err(bad_usage) if bad_usage.use_stderr() => bad_usage.exit(),
        // Left to itself, clap would not tell that it failed to write the help or the version.
        Err(help) => (help.print().map(|()| Status::Solved))
            .map_err(|error| output::explain("standard output", &error).into()),
    })
}

fn dispatch(arguments: Arguments) -> Result<Status> {
    check_for_stray_command(&arguments.solve.files)?;
    match arguments.command.unwrap_or(Command::Solve(arguments.solve)) {
        Command::Solve(arguments) => solve::run(arguments),
        Command::Dot(arguments) => dot::run(&arguments),
        Command::Trace(arguments) => trace::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Points(arguments) => points::run(arguments),
        Command::Plan(arguments) => plan::run(&arguments),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Search(arguments) => search::run(&arguments),
        Command::Completions(arguments) => completions::run(&arguments),
    }
}

/// Since `solve` is the default, a command that is mistyped or does not come first is taken for a
/// file. Says so, if there is no such file.
fn check_for_stray_command(files: &[PathBuf]) -> Result<()> {
    for path in files.iter().filter(|path| !path.exists()) {
        let word = path.to_string_lossy();
        for command in Arguments::command().get_subcommands() {
            let name = command.get_name();
            match strsim::damerau_levenshtein(&word, name) {
                0 => bail!("the command `{name}` must come before its flags and files"),
                1 => bail!("there is no file or command `{word}`; did you mean `{name}`?"),
                _ => {}
            }
        }
    }
    Ok(())
}
