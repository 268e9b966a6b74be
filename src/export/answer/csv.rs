//! Flows, pairs or breakpoints as a table for a spreadsheet.

use std::io::{self, Write};

use crate::base::Decimal;
use crate::problem::Answer;

impl Answer<'_> {
    /// Writes `from,to,flow,cost` for every arc in the file's order, with the cost of one unit
    /// (a max flow has no `cost`); `row,column,cost` for the pairs of an assignment; or
    /// `flow,cost` if a curve was asked for. Without an optimum there is only the header.
    ///
    /// A name that a spreadsheet would run as a formula gets an apostrophe in front.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        let problem = self.problem;
        if problem.question.curve {
            writeln!(out, "flow,cost")?;
            let mut points = self.breakpoints().into_iter().flatten();
            return points.try_for_each(|[amount, cost]| writeln!(out, "{amount},{cost}"));
        }
        let (has_flows, has_costs) = (!problem.is_assignment(), !problem.is_max_flow());
        let ends = if has_flows {
            "from,to,flow"
        } else {
            "row,column"
        };
        writeln!(out, "{ends}{}", if has_costs { ",cost" } else { "" })?;
        let Some(flow) = self.optimum() else {
            return Ok(());
        };
        for arc in problem
            .reduction
            .arcs()
            .filter(|&arc| has_flows || flow.solution.flow(arc) != 0)
        {
            let [tail, head] = problem.labels(arc).map(|label| cell(label.to_string()));
            write!(out, "{tail},{head}")?;
            if has_flows {
                write!(out, ",{}", problem.amount(flow.solution.flow(arc)))?;
            }
            if has_costs {
                write!(
                    out,
                    ",{}",
                    problem.price(problem.reduction.network.spec(arc).cost)
                )?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

fn cell(mut name: String) -> String {
    if name.starts_with(['=', '+', '-', '@', '\t', '\r']) && Decimal::parse(&name).is_err() {
        name.insert(0, '\'');
    }
    // Some spreadsheets split at semicolons and tabs too.
    if name.contains([',', ';', '\t', '"', '\n', '\r']) {
        name = format!("\"{}\"", name.replace('"', "\"\""));
    }
    name
}
