//! `solve` for networks and tables.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, anyhow};
use queenflow::{Answer, Error, Options, Problem, Question, Workbook};

use super::diagnostics::as_flag;
use super::input::{Input, Origin};
use super::results::{Style, write_csv};
use super::solve;
use super::status::{Status, tell};

/// On a terminal, a longer table would only scroll its answer's first line away.
const MOST_ROWS_ON_A_TERMINAL: usize = 300;

pub fn read(input: Input, question: &Question) -> Result<(Origin, Problem)> {
    let Input {
        origin,
        format,
        text,
    } = input;
    let problem = origin.blame(Problem::read(text, format, question))?;
    origin.warn(problem.warnings().iter().cloned())?;
    Ok((origin, problem))
}

pub fn answer(origin: &Origin, problem: &Problem, options: &Options) -> Result<Answer> {
    blame(origin, problem.solve(options))
}

fn blame(origin: &Origin, solved: Result<Answer, Error>) -> Result<Answer> {
    origin.blame(solved.map_err(|error| match error {
        Error::Overflow => anyhow!("{error}; round with --decimals N, or use a larger unit"),
        _ => error.into(),
    }))
}

pub fn status(answer: &Answer) -> Status {
    match answer.status() {
        queenflow::Status::Optimal => Status::Solved,
        _ => Status::NoSolution,
    }
}

/// Output for a program has no line that says how the file was read, so what was left out of it
/// goes to standard error.
pub fn tell_what_is_left_out(origin: &Origin, problem: &Problem) {
    if !problem.left_out().is_empty() {
        tell(format_args!(
            "queenflow: {origin}: {}",
            problem.description()
        ));
    }
}

pub fn solve(input: Input, job: &mut solve::Job) -> Result<Status> {
    let arguments = job.arguments;
    input.refuse(&[("--case", arguments.case.is_some_and(|case| case > 1))])?;
    let (origin, problem) = job.stats.reading(|| read(input, &job.question))?;
    let copy = problem.filled_copy_extension();
    if let Some(extension) = copy {
        super::results::check_workbook_name(arguments.saved.as_deref(), job.style, extension)?;
    }
    if job.style != Style::Text {
        tell_what_is_left_out(&origin, &problem);
    }
    let mut answers = problem.answers(&job.options);
    let mut next = || {
        job.stats
            .solving(|| answers.next())
            .map(|solved| blame(&origin, solved))
    };
    let answer = next().expect("there is a first answer")?;
    let mut each = |write: &mut dyn FnMut(&Answer) -> io::Result<()>| -> Result<()> {
        write(&answer)?;
        std::iter::from_fn(&mut next).try_for_each(|answer| Ok(write(&answer?)?))
    };
    let output = &mut job.output;
    match job.style {
        Style::Text => {
            if arguments.files.len() > 1 {
                write!(output, "{origin}: ")?;
            }
            each(&mut |answer| write_summary(answer, &mut *output))?;
        }
        Style::Json => each(&mut |answer| answer.write_json(&mut *output))?,
        Style::Dimacs => each(&mut |answer| answer.write_dimacs(&mut *output))?,
        // There is no plan to fill in, so the file stays as it was.
        Style::Xlsx if copy.is_some() && answer.objective().is_none() => {
            *output = super::output::Output::stdout()
        }
        Style::Xlsx if job.question.best.is_none() => answer.write_xlsx(output)?,
        Style::Xlsx => {
            let mut workbook = Workbook::new();
            each(&mut |answer| workbook.add(answer))?;
            workbook.write(output)?;
        }
        Style::Csv => write_csv(output, arguments.saved.as_deref(), &mut |out| {
            each(&mut |answer| answer.write_csv(&mut *out))
        })?,
    }
    if let Some(method) = answer.max_flow_method() {
        job.stats.used_method(method);
    }
    if let Some(engine) = answer.engine() {
        job.stats.used_method(&engine.to_string());
    }
    let is_untold = job.style.is_for_spreadsheets() || arguments.saved.is_some();
    if let Some(reason) = answer.reason().filter(|_| is_untold) {
        tell(format_args!("queenflow: {origin}: no optimum: {reason}"));
    }
    // The next file may take long.
    job.output.flush()?;
    Ok(status(&answer))
}

fn write_summary(answer: &Answer, mut out: impl Write) -> io::Result<()> {
    let most_rows = if io::stdout().is_terminal() {
        MOST_ROWS_ON_A_TERMINAL
    } else {
        usize::MAX
    };
    let left_out = answer.write_summary(&mut out, most_rows)?;
    if left_out > 0 {
        writeln!(
            out,
            "{left_out} more rows are not shown; a pipe such as `| less`, a file or --output csv gets them all"
        )?;
    }
    (answer.advice().into_iter())
        .try_for_each(|advice| writeln!(out, "{}", advice.spelled(as_flag)))
}
