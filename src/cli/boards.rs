//! `solve` and `dot` for BABY input.

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow};
use queenflow::{AnswerStyle, BabyReader, BoardDrawing, StreamError, Text};

use super::input::{Input, Origin};
use super::status::Status;
use super::{cases, dot, solve};

/// The cases of `input`, read as its flags ask.
pub fn reader(input: Input) -> (Origin, BabyReader<'static>) {
    let Input { origin, text, .. } = input;
    let reader = BabyReader::new(text)
        .strict(origin.is_strict)
        .stop_at_zero(origin.is_terminal);
    (origin, reader)
}

pub fn solve(input: Input, job: &mut solve::Job) -> Result<Status> {
    let (origin, mut boards) = reader(input);
    let Some(number) = job.arguments.case else {
        return answer_all(&origin, boards, job);
    };
    // A file of that case alone gets the very line that the whole file would have for it.
    let mut case = String::new();
    cases::for_each(&origin, &mut boards, Some(number), |_, board| {
        case = board.to_string();
        Ok(ControlFlow::Break(()))
    })?;
    origin.warn(boards.warning())?;
    let alone = BabyReader::new(Text::new(case.as_bytes()));
    answer_all(&origin, alone, job)
}

fn answer_all(origin: &Origin, mut cases: BabyReader<'_>, job: &mut solve::Job) -> Result<Status> {
    let style = if job.arguments.json {
        AnswerStyle::Json
    } else {
        AnswerStyle::Judge
    };
    let effort = match cases.answer_all(&job.options, style, &mut job.output) {
        Ok(effort) => effort,
        Err(StreamError::Write(error)) => return Err(error.into()),
        Err(error) => {
            // The answers before a bad case stand, and so does what was odd about their cases.
            if matches!(error, StreamError::Parse(_)) {
                origin.warn(cases.warning())?;
            }
            return origin.blame(Err(error));
        }
    };
    job.stats.read += effort.reading;
    job.stats.solve += effort.solving;
    for engine in effort.engines {
        job.stats.used(engine);
    }
    origin.warn(cases.warning())?;
    Ok(Status::Solved)
}

pub fn dot(input: Input, job: &mut dot::Job) -> Result<Status> {
    let (origin, mut boards) = reader(input);
    cases::for_each(&origin, &mut boards, job.arguments.case, |number, board| {
        let place = || format!("{origin}: case {number}");
        let drawing = if job.arguments.used_only {
            BoardDrawing::used_arcs(board)
        } else {
            let hint = "--used-only draws just the arcs with flow";
            BoardDrawing::all_arcs(board)
                .map_err(|error| anyhow!("{}: {error}; {hint}", place()))?
        };
        let pairing = board.solve_with(&job.options).with_context(place)?;
        drawing.case(number).write(&pairing, &mut job.output)?;
        job.output.flush()?;
        Ok(ControlFlow::Continue(()))
    })?;
    origin.warn(boards.warning())?;
    Ok(Status::Solved)
}
