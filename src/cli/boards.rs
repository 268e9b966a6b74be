//! `solve` and `dot` for BABY input.

use std::io::Write;

use anyhow::{Context, Result, anyhow, bail};
use queenflow::{AnswerStyle, BabyReader, BoardDrawing, StreamError};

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
    let style = if job.arguments.json {
        AnswerStyle::Json
    } else {
        AnswerStyle::Judge
    };
    let effort = match cases.answer_all(&job.options, style, &mut job.output) {
        Ok(effort) => effort,
        Err(StreamError::Write(error)) => return Err(error.into()),
        Err(error) => return origin.blame(Err(error)),
    };
    job.stats.read += effort.reading;
    job.stats.solve += effort.solving;
    effort
        .engines
        .into_iter()
        .for_each(|engine| job.stats.used(engine));
    origin.warn(cases.warning())?;
    Ok(Status::Solved)
}

pub fn dot(input: Input, job: &mut dot::Job) -> Result<Status> {
    let (origin, mut cases) = reader(input);
    let wanted = job.arguments.case;
    let mut count = 0;
    while wanted != Some(count)
        && let Some(board) = cases.next()
    {
        let board = origin.blame(board)?;
        count += 1;
        if wanted.is_some_and(|wanted| wanted != count) {
            continue;
        }
        let drawing = if job.arguments.used_only {
            BoardDrawing::used_arcs(&board)
        } else {
            BoardDrawing::all_arcs(&board).map_err(|error| {
                anyhow!("{origin}: case {count}: {error}; --used-only draws just the arcs with flow, at any size")
            })?
        };
        let pairing = board
            .solve_with(&job.options)
            .with_context(|| format!("{origin}: case {count}"))?;
        drawing.case(count).write(&pairing, &mut job.output)?;
        job.output.flush()?;
    }
    if let Some(wanted) = wanted.filter(|&wanted| wanted > count) {
        bail!("{origin}: there is no case {wanted}; the last is case {count}");
    }
    origin.warn(cases.warning())?;
    Ok(Status::Solved)
}
