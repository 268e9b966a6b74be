//! An answer and its proof as one line of JSON, in format version 1.

use std::fmt::{self, Display};
use std::io::{self, Write};

use crate::base::{ArcId, Decimal, NodeId};
use crate::network::Column;
use crate::problem::{Answer, Label, Names, NodeEntry};
use crate::solve::{Curve, Flow, FlowOutcome};

/// Shows the items as a JSON array. Numbers go through `Display`, which keeps them exact.
struct Array<I>(I);

impl<I: Iterator<Item: Display> + Clone> Display for Array<I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("[")?;
        for (index, item) in self.0.clone().enumerate() {
            formatter.write_str(if index == 0 { "" } else { "," })?;
            item.fmt(formatter)?;
        }
        formatter.write_str("]")
    }
}

fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn label(label: Label<'_>) -> String {
    match label {
        Label::Number(number) => number.to_string(),
        Label::Text(text) => string(text),
    }
}

fn arc_numbers(arcs: &[ArcId]) -> impl Display {
    Array(arcs.iter().map(|arc| arc.index() + 1))
}

/// The members of an object after its first.
struct Members<'a, W> {
    answer: &'a Answer<'a>,
    out: W,
}

impl Answer<'_> {
    /// Writes one line of JSON with the verdict, the question and the whole proof, which
    /// [`Problem::verify`](crate::Problem::verify) checks. Numbers are exact and unquoted.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        write!(out, "{{\"status\":\"{}\"", self.status())?;
        let mut members = Members { answer: self, out };
        // Early, so that a reader can tell from the first bytes what kind of problem this answers.
        match self.problem.names {
            Names::Numbers => {}
            Names::Listed(_) => members.put("format", string("edges"))?,
            Names::Table { .. } => members.put("format", string("matrix"))?,
        }
        members.verdict()?;
        members.question()?;
        if let Some(curve) = &self.curve {
            members.curve_proof(curve)?;
        }
        writeln!(members.out, "}}")
    }
}

impl<W: Write> Members<'_, W> {
    fn put(&mut self, key: &str, value: impl Display) -> io::Result<()> {
        write!(self.out, ",\"{key}\":{value}")
    }

    fn verdict(&mut self) -> io::Result<()> {
        let problem = self.answer.problem;
        if let Some(reason) = self.answer.reason() {
            self.put("reason", string(&reason))?;
        }
        match &self.answer.outcome {
            FlowOutcome::Optimal(flow) => self.optimum(flow),
            FlowOutcome::Infeasible(cut) => self.node_set("cut", &cut.nodes),
            FlowOutcome::Unbounded(cycle) => {
                self.endless("cost", &cycle.arcs, &cycle.feasible_flows)
            }
            FlowOutcome::Unlimited { path, start } => {
                self.endless("flow", path, &start.solution.flows)
            }
        }?;
        if self.answer.optimum().is_some() && !matches!(problem.names, Names::Numbers) {
            self.names("nodes", problem.reduction.nodes())?;
        }
        Ok(())
    }

    fn optimum(&mut self, flow: &Flow) -> io::Result<()> {
        let (answer, problem) = (self.answer, self.answer.problem);
        self.put("objective", answer.objective_of(flow))?;
        if problem.has_flow_value() {
            self.put("flow_value", problem.amount(flow.value))?;
        }
        if let Some(points) = answer.breakpoints() {
            self.put("curve", Array(points.map(|point| Array(point.into_iter()))))?;
        }
        if problem.is_assignment() {
            let pair = |arc| {
                let [row, column] = problem.labels(arc).map(label);
                let cost = problem.price(problem.reduction.network.spec(arc).cost);
                format!("{{\"row\":{row},\"column\":{column},\"cost\":{cost}}}")
            };
            self.put("pairs", Array(answer.used_arcs(flow).map(pair)))?;
        }
        if let Some(source_side) = flow.source_side() {
            self.node_set("min_cut", source_side)?;
            self.put("min_cut_arcs", arc_numbers(&answer.bottleneck(flow)))?;
        }
        self.flows("flows", &flow.solution.flows)?;
        let potential = |node| problem.price(flow.solution.potential(node));
        self.put(
            "potentials",
            Array(problem.reduction.nodes().map(potential)),
        )
    }

    fn endless(
        &mut self,
        quantity: &str,
        arcs: &[ArcId],
        feasible_flows: &Column,
    ) -> io::Result<()> {
        self.put("unbounded", string(quantity))?;
        self.put("cycle", arc_numbers(arcs))?;
        self.names("cycle_nodes", self.answer.problem.stops(arcs).into_iter())?;
        self.flows("feasible_flows", feasible_flows)
    }

    fn flows(&mut self, key: &str, flows: &Column) -> io::Result<()> {
        let problem = self.answer.problem;
        self.put(
            key,
            Array(
                problem
                    .reduction
                    .arcs()
                    .map(|arc| problem.amount(flows.get(arc.index()))),
            ),
        )
    }

    fn names(&mut self, key: &str, nodes: impl Iterator<Item = NodeId> + Clone) -> io::Result<()> {
        match &self.answer.problem.names {
            Names::Numbers => self.put(key, Array(nodes.map(|node| node.index() + 1))),
            names => self.put(key, Array(nodes.map(|node| string(&names.name(node))))),
        }
    }

    /// A matrix may use a label twice, so its nodes are also given by number.
    fn node_set(&mut self, key: &str, nodes: &[NodeId]) -> io::Result<()> {
        let nodes = self.answer.problem.reduction.own(nodes);
        self.names(key, nodes.iter().copied())?;
        if let Names::Table { .. } = self.answer.problem.names {
            self.put(
                &format!("{key}_numbers"),
                Array(nodes.iter().map(|node| node.index() + 1)),
            )?;
        }
        Ok(())
    }

    /// Whatever `verify` needs besides the file to pose the same problem again.
    fn question(&mut self) -> io::Result<()> {
        let problem = self.answer.problem;
        let question = &problem.question;
        for (key, name) in [("source", &question.source), ("sink", &question.sink)] {
            name.iter()
                .try_for_each(|name| self.put(key, string(name)))?;
        }
        if let Some(limit) = problem
            .reduction
            .terminals()
            .and_then(|terminals| terminals.limit)
        {
            self.put("flow_limit", problem.amount(limit))?;
        }
        for (key, is_set) in [
            ("partial", question.partial),
            ("maximize", question.maximize),
        ] {
            if is_set {
                self.put(key, true)?;
            }
        }
        question
            .decimals
            .iter()
            .try_for_each(|places| self.put("decimals", places))?;
        if let Some(supplies) = &question.supplies {
            let entry = |entry: &NodeEntry| {
                let (name, amount) = (&entry.name, entry.supply.as_deref().unwrap_or("0"));
                // The problem was posed with these amounts, so they do parse.
                let amount = Decimal::parse_rounded(amount, question.decimals)
                    .unwrap_or_default()
                    .0;
                format!("[{},{amount}]", string(name))
            };
            self.put("supplies", Array(supplies.entries.iter().map(entry)))?;
        }
        Ok(())
    }

    fn curve_proof(&mut self, curve: &Curve) -> io::Result<()> {
        let problem = self.answer.problem;
        let change = |index: usize, value: Decimal| format!("[{},{value}]", index + 1);
        let samples = curve.samples.iter().map(|sample| {
            let flows = sample
                .flows
                .iter()
                .map(|&(arc, flow)| change(arc, problem.amount(flow)));
            let potentials = sample
                .potentials
                .iter()
                .map(|&(node, price)| change(node, problem.price(price)));
            format!(
                "{{\"flow_value\":{},\"objective\":{},\"flows\":{},\"potentials\":{}}}",
                problem.amount(sample.amount),
                problem.total(sample.cost),
                Array(flows),
                Array(potentials)
            )
        });
        self.put("curve_proof", Array(samples))
    }
}
