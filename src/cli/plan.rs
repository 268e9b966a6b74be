//! `queenflow plan`: the moves that solve each board or grid.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use queenflow::{Board, Error, Format, Grid, GridOutcome, GridReader, Options, ParseError, Plan};

use super::flags::{EngineFlags, from_one};
use super::input::InputFlags;
use super::input::{Input, Origin};
use super::output::{Output, spare_input};
use super::status::{self, Status};
use super::{boards, cases, grids};

const EXAMPLES: &str = "\
A grid is rows of . floor, # wall, o token, x target and * token on a target.

Examples:
  queenflow plan data/sample.txt
  queenflow plan --svg array.svg data/array.txt
  echo 'o**.x' | queenflow plan --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// BABY cases or grids; none, or -, reads standard input
    file: Option<PathBuf>,
    /// Write one JSON object a line, with every single step
    #[arg(long)]
    json: bool,
    /// Also write an animated picture of the first plan; - writes only that, to standard output
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    /// Plan only the Kth problem of the file, counted from 1
    #[arg(long, value_name = "K", value_parser = from_one)]
    case: Option<u64>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

struct Job<'a> {
    arguments: &'a Arguments,
    options: Options,
    /// Where the moves go, unless the picture takes standard output.
    listing: Option<Output>,
    /// Where the picture goes, until the first problem has had its turn.
    picture: Option<Output>,
    planned: u64,
    status: Status,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let only_draws = arguments.svg.as_deref() == Some(Path::new("-"));
    ensure!(
        !(only_draws && arguments.json),
        "--json and --svg - cannot share standard output"
    );
    spare_input(arguments.svg.as_deref(), arguments.file.as_deref())?;
    let options = arguments.engine.start()?;
    let input = Input::open(arguments.file.as_deref(), &arguments.input)?;
    let mut job = Job {
        arguments,
        options,
        listing: (!only_draws).then(Output::stdout),
        picture: arguments
            .svg
            .as_deref()
            .map(|path| Output::create(Some(path)))
            .transpose()?,
        planned: 0,
        status: Status::Solved,
    };
    match input.format {
        Format::Baby => {
            let (origin, mut reader) = boards::reader(input);
            job.plan_each(&origin, &mut reader, Job::plan_board)?;
            origin.warn(reader.warning())?;
        }
        Format::Grid => {
            job.plan_each(&input.origin, GridReader::new(input.text), Job::plan_grid)?
        }
        format => bail!(
            "{}: plans are for boards and grids, and this looks like {format} input; \
             if it is not, name its format with --format",
            input.origin
        ),
    }
    job.listing.map(Output::finish).transpose()?;
    Ok(job.status)
}

impl Job<'_> {
    fn plan_each<T>(
        &mut self,
        origin: &Origin,
        problems: impl Iterator<Item = Result<T, ParseError>>,
        plan: fn(&mut Self, &Origin, &T) -> Result<()>,
    ) -> Result<()> {
        cases::for_each(origin, problems, self.arguments.case, |number, problem| {
            if self.planned == 1 && self.arguments.svg.is_some() {
                status::warn(format_args!(
                    "{origin}: only the first problem is drawn; choose another with --case"
                ));
                if self.listing.is_none() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            // Nothing tells that a file has several problems until the second comes.
            if number > 1 && !self.arguments.json {
                let gap = if self.planned > 0 { "\n" } else { "" };
                self.list(|out| writeln!(out, "{gap}case {number}"))?;
            }
            plan(self, origin, problem)?;
            self.planned += 1;
            if origin.is_terminal {
                self.list(Output::flush)?;
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    fn plan_board(&mut self, origin: &Origin, board: &Board) -> Result<()> {
        self.check_picture_size(origin, board.size() as u64, board.size() as u64)?;
        let pairing = origin.blame(board.solve_with(&self.options))?;
        self.write(origin, &board.plan(&pairing)?)
    }

    fn plan_grid(&mut self, origin: &Origin, grid: &Grid) -> Result<()> {
        self.check_picture_size(origin, grid.rows().into(), grid.columns().into())?;
        let outcome = origin.blame(grid.solve_with(&self.options))?;
        match &outcome {
            GridOutcome::Optimal(solution) => return self.write(origin, &solution.plan()),
            GridOutcome::Infeasible(shortage) if self.picture.take().is_some() => {
                status::warn(format_args!("{origin}: no picture is written: {shortage}"));
            }
            GridOutcome::Infeasible(_) => {}
        }
        self.status = Status::NoSolution;
        let as_json = self.arguments.json;
        self.list(|out| grids::write_outcome(&outcome, as_json, out))
    }

    /// Refuses before solving what could not be drawn afterwards.
    fn check_picture_size(&self, origin: &Origin, rows: u64, columns: u64) -> Result<()> {
        let limit = Plan::MAX_SQUARES_DRAWN as u64;
        ensure!(
            self.picture.is_none() || rows * columns <= limit,
            "{origin}: {rows}x{columns} is too large for --svg, which draws up to {limit} squares"
        );
        Ok(())
    }

    fn write(&mut self, origin: &Origin, plan: &Plan) -> Result<()> {
        // The picture comes first, so that it is there even if the list is cut short by `head`.
        if let Some(mut picture) = self.picture.take() {
            plan.write_svg(&mut picture)
                .map_err(|error| explain(origin, error))?;
            picture.finish()?;
        }
        let written = match &mut self.listing {
            Some(out) if self.arguments.json => plan.write_json(out, &self.options),
            Some(out) => plan.write_text(out, &self.options),
            None => Ok(()),
        };
        written.map_err(|error| explain(origin, error))
    }

    fn list(&mut self, write: impl FnOnce(&mut Output) -> io::Result<()>) -> Result<()> {
        Ok(self.listing.as_mut().map_or(Ok(()), write)?)
    }
}

/// A plan's writers report limits as I/O errors. Those concern the problem, not the destination.
fn explain(origin: &Origin, error: io::Error) -> anyhow::Error {
    match error.downcast::<Error>() {
        Ok(cause) => anyhow::Error::new(cause).context(origin.to_string()),
        Err(error) => error.into(),
    }
}
