//! `solve` and `dot` for BABY input.

use std::io::Write;

use anyhow::{Result, bail};
use queenflow::BabyReader;

use super::input::{Input, Origin, Source};
use super::status::Status;
use super::{dot, solve};

/// The cases of `input`, read as its flags ask.
pub fn reader(input: Input) -> (Origin, BabyReader<Source>) {
    let Input { origin, text, .. } = input;
    let reader = BabyReader::new(text)
        .strict(origin.is_strict)
        .stop_at_zero(origin.is_terminal);
    (origin, reader)
}

pub fn solve(input: Input, job: &mut solve::Job) -> Result<Status> {
    let (origin, mut cases) = reader(input);
    while let Some(board) = job.stats.reading(|| cases.next()) {
        let board = origin.blame(board)?;
        let pairing = origin.blame(job.stats.solving(|| board.solve_with(&job.options)))?;
        job.stats.used(pairing.engine());
        if job.arguments.json {
            writeln!(
                job.output,
                r#"{{"status":"optimal","objective":{}}}"#,
                pairing.moves()
            )?;
        } else {
            writeln!(job.output, "{}", pairing.moves())?;
        }
        if origin.is_terminal {
            job.output.flush()?;
        }
    }
    origin.warn(cases.warning())?;
    Ok(Status::Solved)
}

pub fn dot(input: Input, _job: &mut dot::Job) -> Result<Status> {
    bail!("{}: cannot draw baby input", input.origin)
}
