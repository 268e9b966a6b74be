//! Flows, pairs, shipments or breakpoints as a table for a spreadsheet.

use std::io::{self, Write};

use crate::base::NodeId;
use crate::export::Cell;
use crate::export::spreadsheet::Spreadsheet;
use crate::problem::{Answer, Label, Optimum, Problem};

/// Takes the rows of a table, the header first.
pub(super) type Rows<'a> = dyn FnMut(&[Cell]) -> io::Result<()> + 'a;

impl Problem {
    pub(super) fn cell(&self, node: NodeId) -> Cell {
        match self.names.label(node) {
            Label::Number(number) => (number as u64).into(),
            Label::Text(text) => text.into(),
        }
    }
}

impl Answer {
    /// Gives `take` the plan row by row, the header first: `from,to,flow,cost` for every arc in the
    /// file's order (a max flow has no `cost`, and a Solver model adds `cell`); `row,column,cost` for the pairs of an assignment;
    /// the table of shipments for a transport table; or `flow,cost` if a curve was asked for.
    /// Without an optimum there is only the header.
    ///
    /// An arc's cost is that of one unit, with any fee for leaving its tail. So flows times costs
    /// add up to the objective. Among the [best](crate::Question::best) answers, a first column
    /// `answer` has the rank, and only the first has a header.
    ///
    /// # Errors
    /// Those of `take`.
    pub fn for_each_row(&self, take: &mut Rows<'_>) -> io::Result<()> {
        self.numbering(take, &|take| self.for_each_plain_row(take))
    }

    /// Gives `take` the rows of `table`, as a part of one table for all the best answers.
    pub(super) fn numbering(
        &self,
        take: &mut Rows<'_>,
        table: &dyn Fn(&mut Rows<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        let (Some(rank), mut is_header) = (self.ruling.rank, true) else {
            return table(take);
        };
        table(&mut |cells| match std::mem::take(&mut is_header) {
            true if rank > 1 => Ok(()),
            true => take(&[&["answer".into()], cells].concat()),
            false => take(&[&[rank.into()], cells].concat()),
        })
    }

    fn for_each_plain_row(&self, take: &mut Rows<'_>) -> io::Result<()> {
        if self.problem.question.curve {
            take(&["flow".into(), "cost".into()])?;
            (self.curve().into_iter().flatten())
                .try_for_each(|point| take(&point.map(Cell::Number)))
        } else if let Some(mut rows) = self.shipment_cells() {
            rows.try_for_each(|row| take(&row))
        } else {
            self.for_each_arc(take)
        }
    }

    /// Writes the [rows](Self::for_each_row) of the plan. A name that a spreadsheet would run as a
    /// formula gets an apostrophe in front.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        self.write_csv_to(&mut out)
    }

    fn write_csv_to(&self, out: &mut dyn Write) -> io::Result<()> {
        let text = |node| match self.problem.names.label(node) {
            Label::Text(text) => Some(text),
            Label::Number(_) => None,
        };
        let mut sheet = Spreadsheet::new(out, self.problem.model.network.nodes().filter_map(text));
        self.for_each_row(&mut |cells| sheet.row(cells))?;
        sheet.finish()
    }

    fn for_each_arc(&self, take: &mut Rows<'_>) -> io::Result<()> {
        let (problem, model) = (&self.problem, &self.problem.model);
        let (has_flows, has_costs) = (!model.is_assignment, !problem.is_max_flow());
        let ends: &[&str] = if has_flows {
            &["from", "to", "flow"]
        } else {
            &["row", "column"]
        };
        let headings = ends.iter().copied().chain(has_costs.then_some("cost"));
        let solver = problem.solver_model();
        let headings = headings.chain(solver.map(|_| "cell"));
        let mut cells = Vec::from_iter(headings.map(Cell::from));
        take(&cells)?;
        let Some(Optimum { flows, .. }) = self.optimum() else {
            return Ok(());
        };
        for (arc, flow) in model.network.arcs().zip(flows.iter()) {
            if has_flows || flow != 0 {
                cells.clear();
                cells.extend(
                    [model.network.tail(arc), model.network.head(arc)].map(|end| problem.cell(end)),
                );
                cells.extend(has_flows.then(|| Cell::Number(problem.amount(flow))));
                cells.extend(
                    has_costs.then(|| Cell::Number(problem.price(model.cost_with_fee(arc)))),
                );
                cells.extend(
                    solver.map(|solver| solver.arc_cell(arc).map_or(Cell::Empty, Cell::Text)),
                );
                take(&cells)?;
            }
        }
        Ok(())
    }

    /// The [`shipment_cells`](Self::shipment_cells) as text.
    pub(crate) fn shipment_table(&self) -> Option<impl Iterator<Item = Vec<String>> + Clone> {
        Some((self.shipment_cells()?).map(|row| row.iter().map(Cell::to_string).collect()))
    }

    /// For a transport problem that came as a table: the header, and then what each row ships to
    /// each column. A forbidden lane is empty.
    fn shipment_cells(&self) -> Option<impl Iterator<Item = Vec<Cell>> + Clone> {
        let (problem, network) = (&self.problem, &self.problem.model.network);
        let rows = problem.table_rows().filter(|_| problem.is_transport())?;
        let columns = network.nodes().skip(rows).map(|node| problem.cell(node));
        let body = self.optimum().into_iter().flat_map(move |optimum| {
            // The arcs of a table with its supplies in the last row come column by column.
            let mut by_row = Vec::from_iter(network.arcs());
            by_row.sort_by_key(|&arc| network.tail(arc));
            network.nodes().take(rows).map(move |row| {
                let mut cells = vec![Cell::Empty; 1 + network.node_count() - rows];
                cells[0] = problem.cell(row);
                let first = by_row.partition_point(|&arc| network.tail(arc) < row);
                for &arc in by_row[first..]
                    .iter()
                    .take_while(|&&arc| network.tail(arc) == row)
                {
                    let flow = problem.amount(optimum.flows.get(arc.index()));
                    cells[1 + network.head(arc).index() - rows] = Cell::Number(flow);
                }
                cells
            })
        });
        Some(
            [[Cell::Empty].into_iter().chain(columns).collect()]
                .into_iter()
                .chain(body),
        )
    }
}
