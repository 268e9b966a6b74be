//! An answer as the sheets of a workbook.

use std::io::{self, Write};

use crate::export::{Cell, Workbook};
use crate::problem::Answer;

impl Answer {
    /// Writes a workbook that holds this answer, as [`Workbook::add`] has it.
    ///
    /// # Errors
    /// If a sheet would be too large for Excel, or `out` fails.
    pub fn write_xlsx(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut workbook = Workbook::new();
        workbook.add(self)?;
        workbook.write(out)
    }
}

impl Workbook {
    /// Adds the sheets `Summary` and `Plan`.
    ///
    /// # Errors
    /// As [`add_row`](Self::add_row).
    pub fn add(&mut self, answer: &Answer) -> io::Result<()> {
        self.add_summary(answer)?;
        answer.for_each_row(&mut |cells| self.add_row("Plan", cells))
    }

    fn add_summary(&mut self, answer: &Answer) -> io::Result<()> {
        let problem = &answer.problem;
        let mut fact = |name: &str, value: Option<Cell>| {
            value.map_or(Ok(()), |value| {
                self.add_row("Summary", &[name.into(), value])
            })
        };
        fact("status", Some(Cell::Text(answer.status().to_string())))?;
        fact(problem.goal(), answer.objective().map(Cell::Number))?;
        let amount = if problem.model.is_assignment {
            "pairs"
        } else {
            "units sent"
        };
        fact(amount, answer.flow_value().map(Cell::Number))?;
        fact("reason", answer.reason().map(Cell::Text))?;
        for remark in answer.remarks() {
            fact("note", Some(Cell::Text(remark)))?;
        }
        let description = Some(problem.description()).filter(|words| !words.is_empty());
        fact("read as", description.map(Cell::from))
    }
}
