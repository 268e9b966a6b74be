//! The augmenting paths, as a table for a person or as lines of JSON.

use std::io::{self, Write};

use super::insight::PLAIN_ARROWS;
use crate::problem::{Answer, InspectError, Inspector, Replay, Status};
use crate::schema::{SavedStart, SavedStep};

impl Inspector<'_> {
    /// Solves by successive shortest paths, and writes a line for each path as it is found, then
    /// the verdict. An infeasible problem is traced until no path is left. The words may change
    /// between releases.
    ///
    /// # Errors
    /// As [`Network::trace`](crate::Network::trace), if a board has n above 4,096, or if `out` fails.
    pub fn write_trace(&self, mut out: impl Write) -> Result<Status, InspectError> {
        self.trace(&mut out)
    }

    fn trace(&self, out: &mut dyn Write) -> Result<Status, InspectError> {
        let answer = self.problem()?.solve(&self.options)?;
        if let Some(mut replay) = Replay::new(&answer, &self.options)? {
            write_steps(&mut replay, out)?;
        }
        writeln!(out, "{}: {}", answer.status(), answer.verdict())?;
        Ok(answer.status())
    }

    /// Like [`write_trace`](Self::write_trace), but writes a line of JSON for each path. If lower
    /// bounds or negative cycles put flow on arcs, a line with `start` comes first.
    ///
    /// # Errors
    /// As `write_trace`.
    pub fn write_trace_json(&self, mut out: impl Write) -> Result<Status, InspectError> {
        self.trace_json(&mut out)
    }

    fn trace_json(&self, out: &mut dyn Write) -> Result<Status, InspectError> {
        fn write_line(out: &mut dyn Write, line: &impl serde::Serialize) -> io::Result<()> {
            writeln!(out, "{}", serde_json::to_string(line)?)
        }
        let answer = self.problem()?.solve(&self.options)?;
        if let Some(mut replay) = Replay::new(&answer, &self.options)? {
            if let Some(start) = SavedStart::new(&replay, replay.settled(PLAIN_ARROWS)) {
                write_line(out, &start)?;
            }
            while let Some(step) = replay.step()? {
                write_line(out, &SavedStep::new(&replay, step))?;
            }
        }
        Ok(answer.status())
    }
}

impl Answer {
    /// "minimum cost 6", or why there is no optimum.
    pub(in crate::export) fn verdict(&self) -> String {
        match self.objective() {
            Some(objective) => format!("{} {objective}", self.problem.goal()),
            None => self.reason().unwrap_or_default(),
        }
    }
}

fn write_steps(replay: &mut Replay<'_>, out: &mut dyn Write) -> Result<(), InspectError> {
    for sentence in replay.settled(PLAIN_ARROWS) {
        writeln!(out, "start: {sentence}")?;
    }
    let has_costs = !replay.problem.is_max_flow();
    // The widths are fixed, since each line is written before the next is known.
    let mut row = |[step, amount, unit_cost, total, path]: [&str; 5]| match has_costs {
        true => writeln!(
            out,
            "{step:>4}  {amount:>6}  {unit_cost:>9}  {total:>8}  {path}"
        ),
        false => writeln!(out, "{step:>4}  {amount:>6}  {total:>8}  {path}"),
    };
    let mut count = 0u64;
    while let Some(step) = replay.step()? {
        if count == 0 {
            row(["step", "amount", "unit cost", "total", "path"])?;
        }
        count += 1;
        let path = replay
            .problem
            .spell(&replay.describe(&step.route, PLAIN_ARROWS));
        let amount = replay.problem.amount(step.route.amount);
        let [amount, unit_cost, total] =
            [amount, step.unit_cost, step.objective].map(|number| number.to_string());
        row([&count.to_string(), &amount, &unit_cost, &total, &path])?;
    }
    for meaning in replay.glossary(PLAIN_ARROWS) {
        writeln!(out, "{meaning}")?;
    }
    Ok(())
}
