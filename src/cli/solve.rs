//! `queenflow solve`: hands each input to the code for its format.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use queenflow::{Format, Options, Question};

use super::flags::{EngineFlags, ProblemFlags, from_one};
use super::input::InputFlags;
use super::output::Output;
use super::results::{Style, Table};
use super::stats::Stats;
use super::status::Status;
use super::{boards, grids, problems, tally};

const EXAMPLES: &str = "\
Examples:
  queenflow solve data/sample.txt
  queenflow solve data/staff.csv --maximize -o rota.xlsx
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
    output: Option<Table>,
    /// Write to this .xlsx, .csv or .json file, whole or not at all
    #[arg(short = 'o', value_name = "FILE")]
    pub saved: Option<PathBuf>,
    /// Also find the breakpoints of cost against flow, with --source and --sink or --partial
    #[arg(long)]
    pub curve: bool,
    /// Also split the flow into routes from supplies to demands, and cycles
    #[arg(long, conflicts_with = "output")]
    paths: bool,
    /// Also find what one more unit of each capacity is worth, and the range of each cost
    #[arg(long, conflicts_with = "output")]
    sensitivity: bool,
    /// Limit --sensitivity to these arcs: 7, 7-20 or 'Leeds->Derby'; repeat it for several
    #[arg(long, value_name = "ARC", requires = "sensitivity")]
    arc: Vec<String>,
    /// Give the K best answers in order, where flows are 0 or 1
    #[arg(long, value_name = "K", value_parser = from_one)]
    best: Option<u64>,
    /// Also tell what it would take to give NAME each option that they ranked higher
    #[arg(long, value_name = "NAME", conflicts_with = "output")]
    why: Option<String>,
    /// Solve only the Kth board or grid of the file, counted from 1
    #[arg(long, value_name = "K", value_parser = from_one)]
    pub case: Option<u64>,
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
    pub question: Question,
    pub options: Options,
    pub style: Style,
    pub output: Output,
    pub stats: Stats,
}

pub fn run(mut arguments: Arguments) -> Result<Status> {
    let style = Style::of(arguments.saved.as_deref(), arguments.json, arguments.output)?;
    arguments.json = style == Style::Json;
    let (arguments, saved) = (&arguments, arguments.saved.as_deref());
    let standard_input = arguments.files.is_empty().then_some(None);
    let paths = arguments.files.iter().map(|path| Some(path.as_path()));
    let paths = paths.chain(standard_input);
    arguments.input.spare_places(saved)?;
    (paths.clone()).try_for_each(|path| arguments.problem.spare_inputs(saved, path))?;
    let is_table = saved.is_some() && style.is_for_spreadsheets();
    ensure!(
        !is_table || arguments.files.len() < 2,
        "a workbook or a CSV file holds the results of one input; a .json file holds those of several"
    );
    ensure!(
        !is_table || !(arguments.paths || arguments.sensitivity),
        "--paths and --sensitivity are written as text or JSON, not as a workbook or CSV"
    );
    ensure!(
        style != Style::Csv || arguments.why.is_none(),
        "--why is written as text, JSON or a workbook, not as CSV"
    );
    let (options, mut stats) = (arguments.engine.start()?, Stats::default());
    let mut question = stats.reading(|| arguments.problem.question(&arguments.input))?;
    (question.curve, question.skip_curve_proof) = (arguments.curve, !arguments.json);
    (question.paths, question.sensitivity) = (arguments.paths, arguments.sensitivity);
    question.arcs.clone_from(&arguments.arc);
    (question.best, question.why) = (arguments.best, arguments.why.clone());
    let mut job = Job {
        arguments,
        question,
        options,
        style,
        output: Output::create(saved)?,
        stats,
    };
    let mut status = Status::Solved;
    for path in paths {
        let input = job.stats.reading(|| {
            arguments
                .problem
                .open(path, &arguments.input, &job.question)
        })?;
        if input.format != Format::Solver {
            super::results::check_workbook_name(saved, style, "xlsx")?;
        }
        if matches!(input.format, Format::Baby | Format::Grid) {
            input.refuse(&[
                ("--output", arguments.output.is_some() && !is_table),
                ("--curve", arguments.curve),
                ("--best", arguments.best.is_some()),
                ("--why", arguments.why.is_some()),
            ])?;
            ensure!(
                !arguments.paths && !arguments.sensitivity,
                "{}: --paths and --sensitivity need a network: pipe `queenflow convert --to dimacs FILE` into them",
                input.origin
            );
        }
        status = status.max(match input.format {
            Format::Baby | Format::Grid if is_table => tally::solve(input, &mut job)?,
            Format::Baby => boards::solve(input, &mut job)?,
            Format::Grid => grids::solve(input, &mut job)?,
            _ => problems::solve(input, &mut job)?,
        });
    }
    job.output.finish()?;
    if arguments.stats {
        job.stats.report();
    }
    Ok(status)
}
