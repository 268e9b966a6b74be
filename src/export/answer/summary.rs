//! A few lines for a person.

use std::io::{self, Write};

use crate::base::{ArcId, listed, plural, printable};
use crate::problem::Answer;
use crate::solve::{Flow, FlowOutcome};

/// The most arcs or pairs that are listed.
const LISTED: usize = 12;

impl Answer<'_> {
    /// Writes the verdict for a person, with the objective as a word of its own, the flows if
    /// they are few, and the curve if it was asked for. The words may change between releases.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_summary(&self, mut out: impl Write) -> io::Result<()> {
        let Some(flow) = self.optimum() else {
            return self.write_obstacle(out);
        };
        let problem = self.problem;
        let (goal, objective) = (problem.goal(), self.objective_of(flow));
        writeln!(out, "optimal: {goal} {objective}")?;
        if let Some(amount) = self.describe_amount(flow) {
            writeln!(out, "{amount}")?;
        }
        let bottleneck = self.bottleneck(flow);
        if !bottleneck.is_empty() {
            let arcs = listed(bottleneck.iter().map(|&arc| self.describe_arc(arc)));
            writeln!(out, "{}: {arcs}", problem.bottleneck_name())?;
        }
        match self.breakpoints() {
            Some(points) => {
                let rows = points.map(|point| point.map(|number| number.to_string()));
                write_table(out, ["flow", "cost"], rows.collect())
            }
            None => self.write_used_arcs(out, flow),
        }
    }

    fn write_obstacle(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(
            out,
            "{}: {}",
            self.status(),
            self.reason().unwrap_or_default()
        )?;
        // Without lower bounds, shipping nothing is feasible.
        let reduction = &self.problem.reduction;
        if let FlowOutcome::Infeasible(_) = self.outcome
            && reduction.terminals().is_none()
            && reduction.network.lowers.iter().all(|lower| lower == 0)
        {
            let verb = if self.problem.is_assignment() {
                "matches"
            } else {
                "ships"
            };
            writeln!(out, "--partial {verb} as much as possible")?;
        }
        Ok(())
    }

    fn describe_amount(&self, flow: &Flow) -> Option<String> {
        let (problem, reduction) = (self.problem, &self.problem.reduction);
        let value = problem.amount(flow.value);
        let limited = reduction.terminals().is_some() && flow.source_side.is_none();
        let limit = if limited { ", which is the limit" } else { "" };
        if problem.is_assignment() {
            return Some(format!(
                "{value} pair{} matched{limit}",
                plural(flow.value as usize)
            ));
        }
        let terminals = reduction.terminals()?;
        if problem.question.partial {
            return Some(format!("{value} shipped{limit}"));
        }
        let [source, sink] =
            [terminals.source, terminals.sink].map(|end| printable(problem.names.label(end)));
        Some(format!("{value} sent from {source} to {sink}{limit}"))
    }

    fn describe_arc(&self, arc: ArcId) -> String {
        let (names, network) = (&self.problem.names, &self.problem.reduction.network);
        printable(format_args!(
            "{} -> {}",
            names.name(network.tail(arc)),
            names.name(network.head(arc))
        ))
    }

    fn write_used_arcs(&self, mut out: impl Write, flow: &Flow) -> io::Result<()> {
        let (problem, reduction) = (self.problem, &self.problem.reduction);
        let used = self.used_arcs(flow);
        let count = used.clone().count();
        if count > LISTED && problem.is_assignment() {
            return writeln!(out, "--output csv lists the pairs");
        } else if count > LISTED {
            let arcs = reduction.own_arcs;
            return writeln!(
                out,
                "{count} of {arcs} arcs carry flow; --output csv lists them"
            );
        }
        let (heading, number): (_, &dyn Fn(ArcId) -> _) = match problem.is_assignment() {
            true => (["pair", "cost"], &|arc| {
                problem.price(reduction.network.spec(arc).cost)
            }),
            false => (["arc", "flow"], &|arc| {
                problem.amount(flow.solution.flow(arc))
            }),
        };
        write_table(
            out,
            heading,
            used.map(|arc| [self.describe_arc(arc), number(arc).to_string()])
                .collect(),
        )
    }
}

/// Writes nothing if there are no rows.
fn write_table(
    mut out: impl Write,
    heading: [&str; 2],
    mut rows: Vec<[String; 2]>,
) -> io::Result<()> {
    /// Longer cells stick out.
    const WIDEST: usize = 60;
    if rows.is_empty() {
        return Ok(());
    }
    rows.insert(0, heading.map(String::from));
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count().min(WIDEST))
            .max()
            .unwrap_or(0)
    };
    let (left, right) = (width(0), width(1));
    rows.iter()
        .try_for_each(|[first, second]| writeln!(out, "  {first:<left$}  {second:>right$}"))
}
