//! `solve` and `dot` for DIMACS files, edge lists and matrices.

use std::io::Write;

use anyhow::{Result, anyhow};
use queenflow::{Answer, Error, Options, Problem, Question, Supplies};

use super::flags::ProblemFlags;
use super::input::{Input, Origin, open_text};
use super::status::{Status, tell};
use super::{dot, solve};

/// A table that `--output` can write.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Table {
    /// Flows, pairs or breakpoints under the file's names
    Csv,
    /// An s line and f lines
    Dimacs,
}

/// The question that the flags ask.
pub fn question(flags: &ProblemFlags) -> Result<Question> {
    let mut question = Question::default();
    if let Some(path) = &flags.supplies {
        let (origin, text) = open_text(Some(path))?;
        question.supplies = Some(origin.blame(Supplies::read(text))?);
    }
    (question.source, question.sink) = (flags.source.clone(), flags.sink.clone());
    (question.flow_limit, question.decimals) = (flags.flow_limit.clone(), flags.decimals);
    (question.partial, question.maximize) = (flags.partial, flags.maximize);
    Ok(question)
}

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

fn answer<'a>(origin: &Origin, problem: &'a Problem, options: &Options) -> Result<Answer<'a>> {
    origin.blame(problem.solve(options).map_err(|error| match error {
        Error::Overflow => anyhow!("{error}; round with --decimals N, or use a larger unit"),
        _ => error.into(),
    }))
}

fn status(answer: &Answer) -> Status {
    if answer.objective().is_some() {
        Status::Solved
    } else {
        Status::NoSolution
    }
}

pub fn solve(input: Input, job: &mut solve::Job) -> Result<Status> {
    let arguments = job.arguments;
    let (origin, problem) = job.stats.reading(|| {
        let mut question = question(&arguments.problem)?;
        question.curve = arguments.curve;
        question.skip_curve_proof = !arguments.json;
        read(input, &question)
    })?;
    let answer = job
        .stats
        .solving(|| answer(&origin, &problem, &job.options))?;
    match answer.engine() {
        Some(engine) => job.stats.used(engine),
        None => job.stats.used_push_relabel = true,
    }
    match arguments.output {
        None if arguments.json => answer.write_json(&mut job.output)?,
        None => {
            if arguments.files.len() > 1 {
                write!(job.output, "{origin}: ")?;
            }
            answer.write_summary(&mut job.output)?;
        }
        Some(Table::Dimacs) => answer.write_dimacs(&mut job.output)?,
        Some(Table::Csv) => {
            answer.write_csv(&mut job.output)?;
            if let Some(reason) = answer.reason() {
                tell(format_args!("queenflow: {origin}: no optimum: {reason}"));
            }
        }
    }
    // The next file may take long.
    job.output.flush()?;
    Ok(status(&answer))
}

pub fn dot(input: Input, job: &mut dot::Job) -> Result<Status> {
    input.refuse(&[("--case", job.arguments.case.is_some_and(|case| case > 1))])?;
    let (origin, problem) = read(input, &question(&job.arguments.problem)?)?;
    let answer = answer(&origin, &problem, &job.options)?;
    answer.write_dot(&mut job.output, job.arguments.used_only)?;
    Ok(status(&answer))
}
