//! `queenflow solve`: hands each input to the code for its format.

use std::path::PathBuf;

use anyhow::{Result, bail};
use queenflow::{Format, Options};

use super::flags::{EngineFlags, ProblemFlags};
use super::input::InputFlags;
use super::output::Output;
use super::stats::Stats;
use super::status::Status;
use super::{boards, grids, problems};

const EXAMPLES: &str = "\
Examples:
  queenflow solve data/sample.txt
  queenflow solve data/staff.csv --maximize --output csv
  queenflow solve data/shipping.csv --source Leeds --sink London --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(id = "solve")]
pub struct Arguments {
    /// Problem files; none, or -, reads standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Write one JSON object a line, one for each problem
    #[arg(long)]
    pub json: bool,
    /// Write the flows of a network, or the pairs of a matrix, in this format
    #[arg(
        long,
        value_name = "FORMAT",
        ignore_case = true,
        conflicts_with = "json"
    )]
    pub output: Option<problems::Table>,
    /// Also find the breakpoints of cost against flow, with --source and --sink or --partial
    #[arg(long)]
    pub curve: bool,
    /// End standard error with a JSON line: the engine, and the seconds spent reading and solving
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    pub problem: ProblemFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

/// What the code for each format works with.
pub struct Job<'a> {
    pub arguments: &'a Arguments,
    pub options: Options,
    pub output: Output,
    pub stats: Stats,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let mut job = Job {
        arguments,
        options: arguments.engine.start()?,
        output: Output::stdout(),
        stats: Stats::default(),
    };
    let standard_input = arguments.files.is_empty().then_some(None);
    let paths = arguments.files.iter().map(|path| Some(path.as_path()));
    let mut status = Status::Solved;
    for path in paths.chain(standard_input) {
        let input = job
            .stats
            .reading(|| arguments.problem.open(path, &arguments.input))?;
        if matches!(input.format, Format::Baby | Format::Grid) {
            input.refuse(&[
                ("--output", arguments.output.is_some()),
                ("--curve", arguments.curve),
            ])?;
        }
        status = status.max(match input.format {
            Format::Dimacs | Format::Edges | Format::Matrix => problems::solve(input, &mut job)?,
            Format::Baby => boards::solve(input, &mut job)?,
            Format::Grid => grids::solve(input, &mut job)?,
            format => bail!("{}: cannot solve {format} input", input.origin),
        });
    }
    job.output.finish()?;
    if arguments.stats {
        job.stats.report();
    }
    Ok(status)
}
