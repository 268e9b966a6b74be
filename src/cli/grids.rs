//! `solve` and `dot` for grids.

use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::Result;
use queenflow::{GridOutcome, GridReader};

use super::input::Input;
use super::stats::Stats;
use super::status::Status;
use super::{cases, dot, solve};

pub fn solve(input: Input, job: &mut solve::Job) -> Result<Status> {
    let Input { origin, text, .. } = input;
    let (mut grids, mut status) = (GridReader::new(text), Status::Solved);
    let mut clock = Stats::default();
    let grids = std::iter::from_fn(|| clock.reading(|| grids.next()));
    cases::for_each(&origin, grids, job.arguments.case, |_, grid| {
        let outcome = origin.blame(job.stats.solving(|| grid.solve_with(&job.options)))?;
        match &outcome {
            GridOutcome::Optimal(solution) => job.stats.used(solution.engine()),
            GridOutcome::Infeasible(_) => status = Status::NoSolution,
        }
        write_outcome(&outcome, job.arguments.json, &mut job.output)?;
        if origin.is_terminal {
            job.output.flush()?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    job.stats.read += clock.read;
    Ok(status)
}

pub fn dot(input: Input, job: &mut dot::Job) -> Result<Status> {
    let (origin, mut status) = (input.origin, Status::Solved);
    cases::for_each(
        &origin,
        GridReader::new(input.text),
        job.arguments.case,
        |_, grid| {
            let outcome = origin.blame(grid.solve_with(&job.options))?;
            if matches!(outcome, GridOutcome::Infeasible(_)) {
                status = Status::NoSolution;
            }
            outcome.write_dot(&mut job.output, job.arguments.used_only)?;
            Ok(ControlFlow::Continue(()))
        },
    )?;
    Ok(status)
}

pub fn write_outcome(outcome: &GridOutcome, as_json: bool, mut out: impl Write) -> io::Result<()> {
    match outcome {
        _ if as_json => outcome.write_json(out),
        GridOutcome::Optimal(solution) => writeln!(out, "{}", solution.moves()),
        GridOutcome::Infeasible(shortage) => writeln!(out, "infeasible: {shortage}"),
    }
}
