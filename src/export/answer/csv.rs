//! Flows, pairs, shipments or breakpoints as a table for a spreadsheet.

use std::io::{self, Write};

use crate::base::NodeId;
use crate::export::spreadsheet::Spreadsheet;
use crate::problem::{Answer, Label, Optimum};

impl Answer {
    /// Writes `from,to,flow,cost` for every arc in the file's order, with the cost of one unit
    /// (a max flow has no `cost`); `row,column,cost` for the pairs of an assignment; the table of
    /// shipments for a transport table; or `flow,cost` if a curve was asked for. Without an optimum
    /// there is only the header.
    ///
    /// A name that a spreadsheet would run as a formula gets an apostrophe in front.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let labels =
            (self.problem.model.network.nodes()).map(|node| self.problem.names.label(node));
        let texts = labels.filter_map(|label| {
            if let Label::Text(text) = label {
                Some(text)
            } else {
                None
            }
        });
        let mut sheet = Spreadsheet::new(out, texts);
        if self.problem.question.curve {
            sheet.row(["flow", "cost"])?;
            self.curve()
                .into_iter()
                .flatten()
                .try_for_each(|point| sheet.row(point))?;
        } else if let Some(rows) = self.shipment_table() {
            rows.into_iter().try_for_each(|row| sheet.row(row))?;
        } else {
            self.write_arcs(&mut sheet)?;
        }
        sheet.finish()
    }

    fn write_arcs(&self, sheet: &mut Spreadsheet<impl Write>) -> io::Result<()> {
        let (problem, model) = (&self.problem, &self.problem.model);
        let (has_flows, has_costs) = (!model.is_assignment, !problem.is_max_flow());
        let ends: &[&str] = if has_flows {
            &["from", "to", "flow"]
        } else {
            &["row", "column"]
        };
        sheet.row(ends.iter().chain(has_costs.then_some(&"cost")))?;
        let Some(Optimum { flows, .. }) = self.optimum() else {
            return Ok(());
        };
        for arc in model
            .network
            .arcs()
            .filter(|arc| has_flows || flows.get(arc.index()) != 0)
        {
            problem
                .labels(arc)
                .iter()
                .try_for_each(|label| sheet.cell(label))?;
            let flow = has_flows.then(|| problem.amount(flows.get(arc.index())));
            sheet.row(
                flow.into_iter()
                    .chain(has_costs.then(|| problem.price(model.cost(arc)))),
            )?;
        }
        Ok(())
    }

    /// For a transport problem that came as a table: the header, and then what each row ships to
    /// each column. A forbidden lane is empty.
    pub(crate) fn shipment_table(&self) -> Option<impl Iterator<Item = Vec<String>> + Clone> {
        let (problem, network) = (&self.problem, &self.problem.model.network);
        let rows = problem.table_rows().filter(|_| problem.is_transport())?;
        let label = |node: NodeId| problem.names.label(node).to_string();
        let header = [String::new()]
            .into_iter()
            .chain(network.nodes().skip(rows).map(label));
        let body = self.optimum().into_iter().flat_map(move |optimum| {
            // The arcs of a table with its supplies in the last row come column by column.
            let mut by_row = Vec::from_iter(network.arcs());
            by_row.sort_by_key(|&arc| network.tail(arc));
            network.nodes().take(rows).map(move |row| {
                let mut cells = vec![String::new(); 1 + network.node_count() - rows];
                cells[0] = label(row);
                let first = by_row.partition_point(|&arc| network.tail(arc) < row);
                for &arc in by_row[first..]
                    .iter()
                    .take_while(|&&arc| network.tail(arc) == row)
                {
                    let flow = problem.amount(optimum.flows.get(arc.index()));
                    cells[1 + network.head(arc).index() - rows] = flow.to_string();
                }
                cells
            })
        });
        Some([header.collect()].into_iter().chain(body))
    }
}
