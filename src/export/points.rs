//! Writes a plan between two point sets: a summary, CSV, JSON and a report.

use std::io::{self, Write};

use super::columns::write_columns;
use super::report::write_point_report;
use super::spreadsheet::Spreadsheet;
use super::{Cell, Workbook};
use crate::base::{Exact, plural};
use crate::problem::{PointAnswer, PointLeg, PointTable, SIDES, double};
use crate::schema::SavedPointAnswer;
use crate::transport::Metric;

pub(super) const HEADINGS: [&str; 5] = [SIDES[0], SIDES[1], "amount", "distance", "cost"];
/// The digits of a number in a table for a person.
const DIGITS: usize = 6;

impl PointAnswer<'_> {
    /// Writes the cost, and up to `most_rows` of the plan, for a person. Returns how many rows
    /// were left out.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_summary(&self, mut out: impl Write, most_rows: usize) -> io::Result<usize> {
        self.summary(&mut out, most_rows)
    }

    fn summary(&self, out: &mut dyn Write, most_rows: usize) -> io::Result<usize> {
        writeln!(
            out,
            "optimal: cost {}\n{}",
            double(self.objective()),
            self.extent()
        )?;
        let shown = self
            .legs()
            .take(most_rows)
            .map(|leg| self.row(leg, rounded));
        let rows: Vec<[String; 5]> = [HEADINGS.map(String::from)]
            .into_iter()
            .chain(shown)
            .collect();
        write_columns(out, rows.iter(), most_rows)?;
        Ok(self.legs().len().saturating_sub(most_rows))
    }

    /// Writes the plan with the header `source,target,amount,distance,cost`.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        self.csv(&mut out)
    }

    fn csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let names = self
            .problem
            .tables
            .iter()
            .flat_map(|table| table.names.iter().flatten());
        let mut sheet = Spreadsheet::new(out, names.map(String::as_str));
        sheet.row(HEADINGS)?;
        self.legs()
            .try_for_each(|leg| sheet.row(self.row(leg, double)))?;
        sheet.finish()
    }

    /// Writes a workbook with the sheets `Summary` and `Plan`.
    ///
    /// # Errors
    /// If the plan is too long for Excel, or `out` fails.
    pub fn write_xlsx(&self, out: &mut dyn Write) -> io::Result<()> {
        let number = |digits: &str| Exact::parse(digits).map_or(digits.into(), Cell::Number);
        let mut workbook = Workbook::new();
        workbook.add_row("Summary", &["status".into(), "optimal".into()])?;
        workbook.add_row(
            "Summary",
            &["minimum cost".into(), number(&double(self.objective()))],
        )?;
        workbook.add_row("Summary", &["note".into(), Cell::Text(self.extent())])?;
        workbook.add_row("Plan", &HEADINGS.map(Cell::from))?;
        for leg in self.legs() {
            let texts = self.row(leg, double);
            let is_name = |place| {
                (self.problem.tables.get(place))
                    .is_some_and(|table: &PointTable| table.names.is_some())
            };
            let cell = |(place, text): (usize, &String)| {
                if is_name(place) {
                    text.as_str().into()
                } else {
                    number(text)
                }
            };
            workbook.add_row("Plan", &Vec::from_iter(texts.iter().enumerate().map(cell)))?;
        }
        workbook.write(out)
    }

    /// Writes the plan and its proof as one line, which [`SavedPointAnswer`] reads.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        self.json(&mut out)
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "{}",
            serde_json::to_string(&SavedPointAnswer::of(self))?
        )
    }

    /// Writes one HTML page under `title` that needs no other file, with a picture of the plan and
    /// its costliest moves. Of a large plan it shows a part, and says so.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_report(&self, title: &str, mut out: impl Write) -> io::Result<()> {
        write_point_report(self, title, &mut out)
    }

    pub(super) fn extent(&self) -> String {
        let metric = match self.problem.question.metric {
            Metric::SquaredEuclidean => "squared Euclidean",
            Metric::Euclidean => "Euclidean",
            Metric::Manhattan => "Manhattan",
            Metric::Haversine => "great-circle",
        };
        let unit = if self.problem.question.metric == Metric::Haversine {
            " in kilometres"
        } else {
            ""
        };
        let (weight, moves) = (rounded(self.problem.total_weight()), self.legs().len());
        format!(
            "{moves} move{} for a total weight of {weight}, by {metric} distance{unit}",
            plural(moves)
        )
    }

    fn row(&self, leg: PointLeg, number: fn(f64) -> String) -> [String; 5] {
        let [source, target] =
            [0, 1].map(|side| self.problem.tables[side].name(leg.ends[side]).into_owned());
        [
            source,
            target,
            number(leg.amount),
            number(leg.distance),
            number(leg.amount * leg.distance),
        ]
    }
}

/// `value` to [`DIGITS`] digits, or all those before its point.
pub(super) fn rounded(value: f64) -> String {
    let is_long = (10f64.powi(DIGITS as i32)..1e16).contains(&value.abs());
    double(if is_long {
        value.round()
    } else {
        format!("{value:.0$e}", DIGITS - 1).parse().unwrap_or(value)
    })
}
