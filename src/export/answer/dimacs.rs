//! The DIMACS solution format.

use std::io::{self, Write};

use crate::base::{Exact, printable};
use crate::problem::{Answer, Names};

impl Answer {
    /// Writes `s OBJECTIVE`, then `f TAIL HEAD FLOW` for every arc in the file's order, or for
    /// each matched pair. Comment lines give the numbers of named nodes, the breakpoints of a
    /// curve, and the reason after `s infeasible` or `s unbounded`.
    ///
    /// # Errors
    /// If a number is beyond 64 bits, which readers of DIMACS misread, or `out` fails.
    pub fn write_dimacs(&self, mut out: impl Write) -> io::Result<()> {
        let (problem, network) = (&self.problem, &self.problem.model.network);
        let Some((optimum, objective)) = self.optimum().zip(self.objective()) else {
            return writeln!(
                out,
                "s {}\nc {}",
                self.status(),
                self.reason().unwrap_or_default()
            );
        };
        let flows = optimum.flows.iter().take(network.arc_count());
        let extremes = [flows.clone().min(), flows.max()].into_iter().flatten();
        let fits = |number: Exact| {
            (Exact::from(i128::from(i64::MIN))..=i128::from(i64::MAX).into()).contains(&number)
        };
        if !fits(objective.clone()) || !extremes.map(|flow| problem.amount(flow)).all(fits) {
            return Err(io::Error::other(
                "the answer has a number beyond 64 bits, which readers of DIMACS misread; CSV and JSON keep every digit",
            ));
        }
        if !matches!(*problem.names, Names::Numbers) {
            for node in network.nodes() {
                writeln!(
                    out,
                    "c node {} {}",
                    node.index() + 1,
                    printable(problem.names.name(node))
                )?;
            }
        }
        for [amount, cost] in self.curve().into_iter().flatten() {
            writeln!(out, "c curve {amount} {cost}")?;
        }
        writeln!(out, "s {objective}")?;
        for arc in network.arcs() {
            let carried = optimum.flows.get(arc.index());
            if carried != 0 || !problem.model.is_assignment {
                let [tail, head] = [network.tail(arc), network.head(arc)];
                writeln!(
                    out,
                    "f {} {} {}",
                    tail.index() + 1,
                    head.index() + 1,
                    problem.amount(carried)
                )?;
            }
        }
        Ok(())
    }
}
