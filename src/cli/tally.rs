//! `solve -o` for boards and grids: a table of the fewest moves for each case.

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::Result;
use queenflow::{Cell, Format, GridOutcome, GridReader, Workbook};

use super::input::Input;
use super::results::Style;
use super::status::Status;
use super::{boards, cases, solve};

pub fn solve(input: Input, job: &mut solve::Job) -> Result<Status> {
    let (mut workbook, mut status) = (Workbook::new(), Status::Solved);
    let (wanted, options) = (job.arguments.case, &job.options);
    let mut add = |cells: [Cell; 3]| -> Result<ControlFlow<()>> {
        match (job.style, &cells) {
            (Style::Xlsx, _) => workbook.add_row("Summary", &cells)?,
            (_, [case, status, moves]) => writeln!(job.output, "{case},{status},{moves}")?,
        }
        Ok(ControlFlow::Continue(()))
    };
    _ = add(["case", "status", "moves"].map(Cell::from))?;
    if input.format == Format::Baby {
        let (origin, mut boards) = boards::reader(input);
        cases::for_each(&origin, &mut boards, wanted, |case, board| {
            let pairing = origin.blame(job.stats.solving(|| board.solve_with(options)))?;
            add([case.into(), "optimal".into(), pairing.moves().into()])
        })?;
        origin.warn(boards.warning())?;
    } else {
        let Input { origin, text, .. } = input;
        cases::for_each(
            &origin,
            GridReader::new(text),
            wanted,
            |case, grid| match origin.blame(job.stats.solving(|| grid.solve_with(options)))? {
                GridOutcome::Optimal(solution) => {
                    add([case.into(), "optimal".into(), solution.moves().into()])
                }
                GridOutcome::Infeasible(_) => {
                    status = Status::NoSolution;
                    add([case.into(), "infeasible".into(), Cell::Empty])
                }
            },
        )?;
    }
    if job.style == Style::Xlsx {
        workbook.write(&mut job.output)?;
    }
    Ok(status)
}
