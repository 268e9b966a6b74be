//! `queenflow points`: transport between two tables of points.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use queenflow::{
    AtMost, Control, Metric, ParseError, PointProblem, PointQuestion, PointTable, SavedPointAnswer,
    Text,
};

use super::flags::one_of;
use super::input::{InputFlags, open_table, open_text};
use super::output::{Output, spare_input};
use super::results::{Style, Table, write_csv};
use super::status::{self, Status};
use super::subject::title_of;
use super::work::WorkFlags;

/// The rows of the plan that a summary shows.
const SUMMARY_ROWS: usize = 20;

const EXAMPLES: &str = "\
Each file has a row for each point: its coordinates, and maybe a name and a weight. With
--columns, node=HEADER names the names, supply=HEADER the sources' weights and demand=HEADER the
targets'.

Examples:
  queenflow points data/points-depots.csv data/points-shops.csv --metric euclidean
  queenflow points sources.csv targets.csv -o plan.xlsx
  queenflow points sources.csv targets.csv --json --report plan.html > plan.json
  queenflow points sources.csv targets.csv --verify plan.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("format", hide), mut_arg("labels", hide))]
pub struct Arguments {
    /// The table of points that send; - reads standard input
    sources: PathBuf,
    /// The table of points that receive
    targets: PathBuf,
    /// The cost of a unit: sqeuclidean, euclidean, cityblock, or haversine for kilometres between
    /// latitudes and longitudes [default: sqeuclidean]
    #[arg(long, value_name = "NAME")]
    metric: Option<Metric>,
    /// The columns of the coordinates [default: x, y and z, or else all that hold numbers]
    #[arg(long, value_name = "HEADER,...", value_delimiter = ',')]
    axes: Vec<String>,
    /// Scale the weights of each side to a total of 1
    #[arg(long)]
    normalize: bool,
    /// Take the weights of the sources (supply) or of the targets (demand) as upper limits
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = one_of(&[AtMost::Supply, AtMost::Demand]))]
    at_most: Option<AtMost>,
    /// Write the plan and its proof as one JSON object
    #[arg(long)]
    json: bool,
    /// Write the plan in this format
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = ["csv"], conflicts_with = "json")]
    output: Option<String>,
    /// Write to this .xlsx, .csv or .json file, whole or not at all
    #[arg(short = 'o', value_name = "FILE")]
    saved: Option<PathBuf>,
    /// Also write a web page that draws the plan
    #[arg(long, value_name = "PAGE.html")]
    report: Option<PathBuf>,
    /// Instead of solving, check what --json wrote, over all pairs; it records its own flags
    #[arg(long, value_name = "ANSWER.json", conflicts_with_all = ["json", "output", "saved", "report"])]
    verify: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    work: WorkFlags,
}

fn hide(argument: clap::Arg) -> clap::Arg {
    argument.hide(true)
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let control = arguments.work.start()?;
    let files = [arguments.sources.as_path(), &arguments.targets];
    let mut question = PointQuestion::default();
    (question.metric, question.normalize) =
        (arguments.metric.unwrap_or_default(), arguments.normalize);
    question.at_most = arguments.at_most;
    (question.axes, question.reading) = (arguments.axes, arguments.input.reading());
    ensure!(
        arguments.input.format.is_none() && question.reading.labels.is_none(),
        "--format and --labels do not apply to tables of points"
    );
    if let Some(saved) = &arguments.verify {
        let is_asked = arguments.metric.is_some() || question != PointQuestion::default();
        return verify(
            files,
            saved,
            is_asked.then_some(question),
            arguments.input.strict,
            &control,
        );
    }
    let report = arguments.report.as_deref();
    super::report::check_name(report)?;
    ensure!(
        report != Some(Path::new("-")),
        "--report needs the name of a file"
    );
    let saved = arguments.saved.as_deref();
    ensure!(
        saved.is_none() || saved != report,
        "-o and --report name the same file"
    );
    for written in [report, saved] {
        files
            .iter()
            .try_for_each(|&file| spare_input(written, Some(file)))?;
    }
    let style = Style::of(saved, arguments.json, arguments.output.map(|_| Table::Csv))?;
    let page = report.map(|path| Output::create(Some(path))).transpose()?;
    let mut output = Output::create(saved)?;
    let problem = read(
        files,
        &question,
        arguments.input.strict,
        style == Style::Text || io::stderr().is_terminal(),
    )?;
    let answer = problem.solve(&control)?;

    if let Some(mut page) = page {
        let [sources, targets] = files.map(title_of);
        answer.write_report(&format!("{sources} to {targets}"), &mut page)?;
        page.finish()?;
    }
    match style {
        Style::Json => answer.write_json(&mut output)?,
        Style::Xlsx => answer.write_xlsx(&mut output)?,
        Style::Csv => write_csv(&mut output, saved, &mut |out| Ok(answer.write_csv(out)?))?,
        _ => {
            if let more @ 1.. = answer.write_summary(&mut output, SUMMARY_ROWS)? {
                writeln!(output, "  and {more} more; --output csv lists them all")?;
            }
        }
    }
    output.finish()?;
    Ok(Status::Solved)
}

/// Says how each file was read if something of it is left out, or if a person `is_watching`.
fn read(
    files: [&Path; 2],
    question: &PointQuestion,
    is_strict: bool,
    is_watching: bool,
) -> Result<PointProblem> {
    ensure!(
        files != [Path::new("-"); 2],
        "only one table can come from standard input"
    );
    type Reader = fn(Text<'static>, &PointQuestion) -> Result<PointTable, ParseError>;
    let table = |path, reader: Reader| -> Result<PointTable> {
        let (mut origin, text) = open_table(Some(path), &question.reading)?;
        origin.is_strict = is_strict;
        let table = origin.blame(reader(text, question))?;
        origin.warn(table.warnings().iter().cloned())?;
        if is_watching || !table.left_out().is_empty() {
            status::tell(format_args!("{origin}: {}", table.description()));
        }
        Ok(table)
    };
    let sources = table(files[0], PointTable::read_sources)?;
    Ok(PointProblem::new(
        sources,
        table(files[1], PointTable::read_targets)?,
        question,
    )?)
}

/// Checks the plan in `saved` against the question that it records, or the one that is `asked`.
pub fn verify(
    files: [&Path; 2],
    saved: &Path,
    asked: Option<PointQuestion>,
    is_strict: bool,
    control: &Control,
) -> Result<Status> {
    ensure!(
        saved != Path::new("-") || !files.contains(&saved),
        "a table and the answer cannot both come from standard input"
    );
    let (origin, text) = open_text(Some(saved))?;
    let saved = origin.blame(SavedPointAnswer::read(text))?;
    let question = asked.unwrap_or(origin.blame(saved.question())?);
    // How the tables were read is part of what is verified.
    let problem = read(files, &question, is_strict, true)?;
    let verdict = problem.verify(&saved, control)?;
    let mut output = Output::stdout();
    match &verdict {
        Ok(answer) => {
            let scaled = match question.at_most {
                Some(side) => format!(" --at-most {side}"),
                None if question.normalize => " --normalize".to_owned(),
                None => String::new(),
            };
            let (objective, metric) = (format!("{:?}", answer.objective()), question.metric);
            let objective = objective.trim_end_matches(".0");
            writeln!(
                output,
                "verified: optimal, with objective {objective}\nwith --metric {metric}{scaled}"
            )?;
        }
        Err(reason) => writeln!(output, "rejected: {reason}")?,
    }
    output.finish()?;
    Ok(verdict.map_or(Status::NoSolution, |_| Status::Solved))
}
