//! An answer as the sheets of a workbook.

use std::io::{self, Write};

use super::table::Rows;
use crate::base::{ArcId, NodeId};
use crate::export::{Cell, Workbook};
use crate::mcmf::Adjacency;
use crate::problem::{Answer, Load, Side};

impl Answer {
    /// Writes a workbook that holds this answer, as [`Workbook::add`] has it. For a Solver model
    /// it is a copy of the model's own workbook, with the optimum in the changing cells.
    ///
    /// # Errors
    /// If a sheet would be too large for Excel, a Solver model has no optimum, or `out` fails.
    pub fn write_xlsx(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(model) = self.problem.solver_model() {
            return self.write_filled_copy(model, out);
        }
        let mut workbook = Workbook::new();
        workbook.add(self)?;
        workbook.write(out)
    }
}

impl Workbook {
    /// Adds the sheets `Summary` and `Plan`, and for an assignment `By person` and `By option`.
    /// Each further one of the best answers goes on below.
    ///
    /// # Errors
    /// As [`add_row`](Self::add_row).
    pub fn add(&mut self, answer: &Answer) -> io::Result<()> {
        answer.summarise(&mut |cells| self.add_row("Summary", cells))?;
        answer.for_each_row(&mut |cells| self.add_row("Plan", cells))?;
        let (Some(optimum), Some(overview)) = (answer.optimum(), answer.overview()) else {
            return Ok(());
        };
        let network = &answer.problem.model.network;
        let ends = |arc| [network.tail(arc), network.head(arc)].map(|end| (end.index(), arc));
        let pairs = Vec::from_iter(answer.used_arcs(optimum).flat_map(ends));
        let pairs = Adjacency::new(network.node_count(), pairs.iter().copied());
        answer.numbering(&mut |cells| self.add_row("By person", cells), &|take| {
            answer.list_people(&pairs, take)
        })?;
        answer.numbering(&mut |cells| self.add_row("By option", cells), &|take| {
            answer.list_options(&pairs, &overview.loads, take)
        })
    }
}

fn count(units: i128) -> Cell {
    Cell::Number(units.into())
}

impl Answer {
    fn summarise(&self, take: &mut Rows<'_>) -> io::Result<()> {
        let problem = &self.problem;
        let mut fact = |name: &str, value: Option<Cell>| {
            value.map_or(Ok(()), |value| take(&[name.into(), value]))
        };
        match self.rank() {
            1 => fact("status", Some(Cell::Text(self.status().to_string())))?,
            rank => fact("", Some(Cell::Empty)).and_then(|()| fact("answer", Some(rank.into())))?,
        }
        let objective = if self.rank() == 1 {
            problem.goal()
        } else {
            "total cost"
        };
        fact(objective, self.objective().map(Cell::Number))?;
        let amount = if problem.model.is_assignment {
            "pairs"
        } else {
            "units sent"
        };
        fact(amount, self.flow_value().map(Cell::Number))?;
        fact("reason", self.reason().map(Cell::Text))?;
        if let Some(overview) = self.overview() {
            for (rank, &count) in (1..).zip(&overview.ranks) {
                fact(&format!("choice {rank}"), Some(count.into()))?;
            }
            fact(
                "unlisted",
                (problem.model.rules.first_unlisted).map(|_| overview.unlisted.into()),
            )?;
            fact("unplaced", Some((overview.unplaced.len() as u64).into()))?;
        }
        let notes = match problem.model.is_assignment {
            true => self
                .describe_goal()
                .into_iter()
                .chain(self.describe_places())
                .collect(),
            false => self.remarks(),
        };
        notes
            .into_iter()
            .try_for_each(|note| fact("note", Some(Cell::Text(note))))?;
        if let Some((heading, lines)) = self.describe_wishes() {
            ([heading].into_iter().chain(lines))
                .try_for_each(|line| fact("why", Some(Cell::Text(line))))?;
        }
        fact("seed", problem.model.rules.seed.map(Cell::from))?;
        let description =
            Some(problem.description()).filter(|words| !words.is_empty() && self.rank() == 1);
        fact("read as", description.map(Cell::from))
    }

    /// The partner of `node` in each of its pairs, with the rank and the cost; one empty row if
    /// there is none.
    fn partners(&self, pairs: &Adjacency<ArcId>, node: NodeId) -> Vec<Vec<Cell>> {
        let (problem, network) = (&self.problem, &self.problem.model.network);
        let cells = |&arc: &ArcId| {
            let partner = if network.tail(arc) == node {
                network.head(arc)
            } else {
                network.tail(arc)
            };
            let rank = problem
                .rank(arc)
                .map_or("unlisted".into(), |rank| (rank as u64).into());
            let cost = Cell::Number(problem.price(problem.model.cost(arc)));
            Vec::from_iter(
                [problem.cell(partner)]
                    .into_iter()
                    .chain(problem.has_ranks().then_some(rank))
                    .chain([cost]),
            )
        };
        match pairs.of(node.index()) {
            [] => vec![Vec::new()],
            arcs => arcs.iter().map(cells).collect(),
        }
    }

    /// `first`, and then the headings of [`partners`](Self::partners) on `side`.
    fn headings(&self, first: &[&str], side: Side) -> Vec<Cell> {
        let noun = self.problem.noun(side, 1);
        let rest = [noun.as_str()]
            .into_iter()
            .chain(self.problem.has_ranks().then_some("choice"))
            .chain(["cost"]);
        first.iter().copied().chain(rest).map(Cell::from).collect()
    }

    fn list_people(&self, pairs: &Adjacency<ArcId>, take: &mut Rows<'_>) -> io::Result<()> {
        let (problem, model) = (&self.problem, &self.problem.model);
        take(&self.headings(&[&problem.noun(Side::Sender, 1)], Side::Taker))?;
        for (row, _) in model
            .network
            .nodes()
            .zip(model.is_row.iter().flatten())
            .filter(|node| *node.1)
        {
            for partner in self.partners(pairs, row) {
                take(&[vec![problem.cell(row)], partner].concat())?;
            }
        }
        Ok(())
    }

    fn list_options(
        &self,
        pairs: &Adjacency<ArcId>,
        loads: &[Load],
        take: &mut Rows<'_>,
    ) -> io::Result<()> {
        let (problem, groups) = (&self.problem, &self.problem.model.rules.groups);
        let noun = problem.noun(Side::Taker, 1);
        let headings = [&noun, "taken", "min", "max", "group"];
        let width = headings.len() - usize::from(groups.is_empty());
        take(&self.headings(&headings[..width], Side::Sender))?;
        for load in loads {
            let own = [
                load.column
                    .map_or(load.name.as_str().into(), |column| problem.cell(column)),
                count(load.taken),
                count(load.least),
                load.most.map_or(Cell::Empty, count),
                load.group
                    .map_or(Cell::Empty, |group| groups[group].name.as_str().into()),
            ];
            for partner in load
                .column
                .map_or(vec![Vec::new()], |column| self.partners(pairs, column))
            {
                take(&[&own[..width], &partner].concat())?;
            }
        }
        Ok(())
    }
}
