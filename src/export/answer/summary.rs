//! An answer for a person.

use std::io::{self, Write};

use crate::base::{ArcId, NodeId, listed, printable};
use crate::export::columns::write_columns;
use crate::problem::{Aim, Answer, Format, Names, Optimum, Side, Whole};

/// A table of shipments with more columns than this is listed lane by lane.
const MOST_TABLE_COLUMNS: usize = 12;

impl Answer {
    /// Writes the answer for a person. The first line says how the file was read and ends with the
    /// objective. Then comes the plan, or the curve if it was asked for, with at most `most_rows` in
    /// each table. Returns how many rows were left out. The words may change between releases.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_summary(&self, mut out: impl Write, most_rows: usize) -> io::Result<usize> {
        let problem = &self.problem;
        if !problem.description().is_empty() && self.rank() == 1 {
            write!(out, "{} — ", problem.description())?;
        }
        let (Some(optimum), Some(objective)) = (self.optimum(), self.objective()) else {
            writeln!(
                out,
                "{}: {}",
                self.status(),
                self.reason().unwrap_or_default()
            )?;
            return Ok(0);
        };
        match self.rank() {
            1 => writeln!(out, "optimal: {} {objective}", problem.goal())?,
            rank => writeln!(out, "answer {rank}: total cost {objective}")?,
        }
        for remark in self.remarks().into_iter().chain(self.describe_places()) {
            writeln!(out, "{remark}")?;
        }
        self.write_wishes(&mut out)?;
        let mut left_out = match self.curve() {
            Some(points) => {
                let rows = points.map(|point| point.map(|number| number.to_string()));
                write_columns(
                    &mut out,
                    [["flow", "cost"].map(String::from)].into_iter().chain(rows),
                    most_rows,
                )?
            }
            None => self.write_plan(&mut out, optimum, most_rows)?,
        };
        for side in Side::BOTH {
            left_out += self.write_left_over(&mut out, side, most_rows)?;
        }
        Ok(left_out + self.write_insight(&mut out, most_rows)?)
    }

    /// What there is to say of an optimum besides its objective and its tables, a line each.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let amount = self
            .optimum()
            .and_then(|optimum| self.describe_amount(optimum));
        [
            self.describe_goal(),
            amount,
            self.describe_choices(),
            self.describe_bottleneck(),
            self.describe_saved_plan(),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// The minimum cut or, for a partial shipment, those of its capacities whose widening helps.
    fn describe_bottleneck(&self) -> Option<String> {
        let problem = &self.problem;
        let (arcs, nodes) = match problem.question.partial {
            true => self.holding_back(),
            false => self.minimum_cut().map(|cut| (cut.arcs, cut.nodes))?,
        };
        let arcs = arcs.into_iter().map(|arc| problem.describe_arc(arc));
        let nodes = nodes
            .into_iter()
            .map(|node| format!("the capacity of {}", problem.names.name(node)));
        let limits: Vec<String> = arcs.chain(nodes).collect();
        // A pair is used once by its nature, which is no limit that could be lifted.
        let is_told = !limits.is_empty() && !problem.model.is_assignment;
        is_told.then(|| {
            format!(
                "{}: {}",
                problem.bottleneck_name(),
                listed(limits.into_iter())
            )
        })
    }

    /// "45 sent from Leeds to London", "3 pairs matched" or "75 shipped".
    fn describe_amount(&self, optimum: &Optimum) -> Option<String> {
        let (problem, model, value) = (&self.problem, &self.problem.model, self.flow_value()?);
        let [sources, sinks] = model.terminals.each_ref().map(|nodes| problem.list(nodes));
        let deed = match optimum.amount {
            Whole::Small(1) if model.is_assignment => "pair matched".to_owned(),
            _ if model.is_assignment => "pairs matched".to_owned(),
            _ if sources.is_empty() => "shipped".to_owned(),
            _ => format!("sent from {sources} to {sinks}"),
        };
        let why = match (&model.aim, &problem.question.break_even) {
            _ if model.limit.map(Whole::from).as_ref() == Some(&optimum.amount) => {
                ", which is the limit".to_owned()
            }
            (Aim::BreakEven(_), Some(price)) => {
                let test = if problem.question.maximize {
                    "earn more"
                } else {
                    "cost less"
                };
                format!("; no further one would {test} than {price}")
            }
            _ => String::new(),
        };
        Some(format!("{value} {deed}{why}"))
    }

    fn write_plan(
        &self,
        out: impl Write,
        optimum: &Optimum,
        most_rows: usize,
    ) -> io::Result<usize> {
        let (problem, model) = (&self.problem, &self.problem.model);
        if let Some(solver) = problem.solver_model() {
            let cells = Vec::from_iter(
                model
                    .network
                    .arcs()
                    .zip(self.cell_units())
                    .filter(|(_, units)| *units != Whole::ZERO),
            );
            let rows = cells.into_iter().map(|(arc, units)| {
                [
                    solver.arc_name(arc, "->"),
                    problem.amount(units).to_string(),
                ]
            });
            let heading = ["changing cell", "value"].map(String::from);
            return write_columns(out, [heading].into_iter().chain(rows), most_rows);
        }
        let is_narrow = (problem.table_rows())
            .is_some_and(|rows| model.network.node_count() - rows <= MOST_TABLE_COLUMNS);
        if let Some(rows) = self.shipment_table().filter(|_| is_narrow) {
            let plain = |cell: String| printable(cell);
            return write_columns(
                out,
                rows.map(|row| row.into_iter().map(plain).collect::<Vec<_>>()),
                most_rows,
            );
        }
        let heading = match (problem.has_ranks(), model.is_assignment) {
            (true, _) => ["pair", "choice"],
            (_, true) => ["pair", "cost"],
            (_, false) => ["arc", "flow"],
        };
        let row = |arc: ArcId| {
            let number = match model.is_assignment {
                true if problem.has_ranks() => problem.choice(arc),
                true => problem.price(model.cost(arc)).to_string(),
                false => problem.amount(optimum.flows.get(arc.index())).to_string(),
            };
            [problem.describe_arc(arc), number]
        };
        let rows = [heading.map(String::from)]
            .into_iter()
            .chain(self.used_arcs(optimum).map(row));
        write_columns(out, rows, most_rows)
    }

    /// Lists by name who is unmatched, or what is left of each supply, demand or quota.
    fn write_left_over(
        &self,
        mut out: impl Write,
        side: Side,
        most_rows: usize,
    ) -> io::Result<usize> {
        let (problem, model) = (&self.problem, &self.problem.model);
        let name = |node: NodeId| printable(problem.names.name(node));
        if model.is_one_to_one() && matches!(*problem.names, Names::Numbers) {
            // Mere numbers, of which DIMACS may declare millions.
            let nodes: Vec<NodeId> = self.left_over(side).map(|(node, _)| node).collect();
            if !nodes.is_empty() {
                writeln!(
                    out,
                    "unmatched {}: {}",
                    problem.noun(side, nodes.len()),
                    listed(nodes.into_iter().map(name))
                )?;
            }
            return Ok(0);
        }
        let left: Vec<(NodeId, Whole)> = self.left_over(side).collect();
        let is_single = |node: NodeId| model.network.supply(node).abs() == 1;
        let is_place = problem.format == Format::Choices && side == Side::Taker;
        if model.is_assignment && !is_place && left.iter().all(|&(node, _)| is_single(node)) {
            let names: Vec<String> = left
                .iter()
                .take(most_rows)
                .map(|&(node, _)| name(node))
                .collect();
            if !left.is_empty() {
                writeln!(
                    out,
                    "unmatched {}: {}",
                    problem.noun(side, left.len()),
                    names.join(", ")
                )?;
            }
            return Ok(left.len() - names.len());
        }
        let left = self.within_groups(left);
        let (title, heading) = match side {
            _ if model.is_assignment => {
                ("unfilled places", [problem.noun(side, 1), "places".into()])
            }
            Side::Sender => ("spare stock", ["at", "spare"].map(String::from)),
            Side::Taker => ("unmet demand", ["at", "unmet"].map(String::from)),
        };
        if !left.is_empty() && !model.rules.groups.is_empty() {
            writeln!(out, "{title}, each within the room of its group:")?;
        } else if !left.is_empty() {
            let total: Whole = left.iter().map(|(_, amount)| amount.clone()).sum();
            writeln!(out, "{title}: {}", problem.amount(total))?;
        }
        let rows = left
            .iter()
            .map(|(node, amount)| [name(*node), problem.amount(amount.clone()).to_string()]);
        write_columns(out, [heading].into_iter().chain(rows), most_rows)
    }
}
