//! Finds the one problem, board or grid that a subcommand is to inspect.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use queenflow::{
    Error, Format, GridReader, InspectError, Inspector, Options, ParseError, Question,
};

use super::diagnostics::as_flag;
use super::flags::{EngineFlags, ProblemFlags, from_one};
use super::input::{Input, InputFlags, Origin};
use super::output::Output;
use super::status::{self, Status};
use super::{boards, cases, problems};

#[derive(clap::Args)]
pub struct SubjectFlags {
    /// The problem file; none, or -, reads standard input
    file: Option<PathBuf>,
    /// Take the Kth board or grid of the file, counted from 1
    #[arg(long, value_name = "K", value_parser = from_one)]
    pub case: Option<u64>,
    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

/// What a subcommand writes about.
pub struct Subject<'a> {
    pub inspector: Inspector<'a>,
    /// The file's name, with the number of the case.
    pub title: String,
}

impl SubjectFlags {
    /// Starts the clock and opens the file, to ask it the flags' question as `refine` leaves it.
    pub fn open(&self, refine: impl FnOnce(&mut Question)) -> Result<(Options, Question, Input)> {
        let file = self.file.as_deref();
        self.problem.spare_inputs(self.output.as_deref(), file)?;
        self.input.spare_places(self.output.as_deref())?;
        let options = self.engine.start()?;
        let mut question = self.problem.question(&self.input)?;
        refine(&mut question);
        let input = self.problem.open(file, &self.input, &question)?;
        match input.format {
            Format::Baby | Format::Grid => {
                input.refuse(&[
                    ("--curve", question.curve),
                    ("--sensitivity", question.sensitivity),
                    ("--why", question.why.is_some()),
                ])?;
            }
            _ => input.refuse(&[("--case", self.case.is_some_and(|case| case > 1))])?,
        }
        Ok((options, question, input))
    }

    /// Reads the problem and has `write` write about it.
    /// Of several cases it takes the first, and says so.
    pub fn inspect(
        &self,
        refine: impl FnOnce(&mut Question),
        write: impl FnOnce(Subject<'_>, &mut Output) -> Result<queenflow::Status, InspectError>,
    ) -> Result<Status> {
        let (options, question, input) = self.open(refine)?;
        let (file, path) = (self.file.as_deref(), self.output.as_deref());
        let name = title_of(file.unwrap_or(Path::new("-")));
        let run = |origin: &Origin, inspector: Inspector<'_>, title| {
            let mut output = Output::create(path)?;
            let subject = Subject {
                inspector: inspector.options(options).spelling(as_flag),
                title,
            };
            let status = write(subject, &mut output).map_err(|error| explain(origin, error))?;
            output.finish()?;
            Ok(match status {
                queenflow::Status::Optimal => Status::Solved,
                _ => Status::NoSolution,
            })
        };
        let case = format!("{name}, case {}", self.case.unwrap_or(1));
        match input.format {
            Format::Baby => {
                let (origin, mut boards) = boards::reader(input);
                let board = self.pick(&origin, &mut boards)?;
                origin.warn(boards.warning())?;
                run(&origin, Inspector::from(&board), case)
            }
            Format::Grid => {
                let grid = self.pick(&input.origin, GridReader::new(input.text))?;
                run(&input.origin, Inspector::from(&grid), case)
            }
            _ => {
                let (origin, problem) = problems::read(input, &question)?;
                problems::tell_what_is_left_out(&origin, &problem);
                run(&origin, Inspector::from(&problem), name)
            }
        }
    }

    fn pick<T: Clone>(
        &self,
        origin: &Origin,
        mut all: impl Iterator<Item = Result<T, ParseError>>,
    ) -> Result<T> {
        let mut found = None;
        cases::for_each(origin, &mut all, self.case, |_, case| {
            found = Some(case.clone());
            Ok(ControlFlow::Break(()))
        })?;
        let Some(found) = found else {
            bail!("{origin}: there is no case");
        };
        if self.case.is_none() && !origin.is_terminal && all.next().is_some() {
            status::tell(format_args!(
                "queenflow: {origin}: this is case 1; --case K picks another"
            ));
        }
        Ok(found)
    }
}

/// What a page calls a file. A page is passed on, so it shows none of its author's folders.
pub fn title_of(file: &Path) -> String {
    let name = file.file_name().filter(|&name| name != "-");
    name.map_or("standard input".into(), |name| {
        name.to_string_lossy().into_owned()
    })
}

fn explain(origin: &Origin, error: InspectError) -> anyhow::Error {
    match error {
        InspectError::Solve(Error::Overflow) => {
            anyhow!("{origin}: {error}; round with --decimals N, or use a larger unit")
        }
        InspectError::Solve(error) => anyhow::Error::from(error).context(origin.to_string()),
        error => error.into(),
    }
}
