//! Tables as people keep them: matrices, lists of arcs, pairs, choices or points, and side tables.
//!
//! ```text
//! Sheet -> Layout -> Contents
//!            \-> a Stop -> suggestions
//! ```
//!
//! A [`Layout`] says which cells hold which part. It is *stated*: by ranges (`pointed`), or by the
//! words of a sheet that holds one table and nothing else to account for (`shape`, `matrix`,
//! `list`). Extraction then has nothing to decide. A guess appears in two places only: a *doubt*,
//! which stops the run, and `suggest`, which looks for layouts to offer.

mod book;
mod headers;
mod joining;
mod layout;
mod list;
mod matrix;
mod nodes;
mod notes;
mod numbers;
mod pointed;
mod shape;
mod sizes;
mod suggest;
mod vector;
mod words;

pub(super) use headers::check_named;
pub(super) use sizes::states_its_size;
pub(super) use words::{is_total, may_stand_for};

use super::Text;
use super::sheet::{CellKind, EVERYTHING, Row, Sheet};
use crate::base::diagnostic::Kind;
use crate::base::{Address, Diagnostic, Range};
use crate::problem::{Format, Problem, Question, Reading};
use book::Book;
use layout::Layout;

type Result<Value, Cause = Stop> = std::result::Result<Value, Cause>;

/// The index of the rows' side, and of the columns'.
const ROWS: usize = 0;
const COLUMNS: usize = 1;
const SIDES: [usize; 2] = [ROWS, COLUMNS];

/// The format of the table in `text`, which is read to its end and not consumed.
pub(super) fn detect(text: &mut Text, question: &Question) -> Result<Format, Diagnostic> {
    let book = Book::open(text, &question.reading)?;
    let layout =
        (book.doubt_model(&question.reading)).and_then(|()| Layout::of(&book, question, None));
    let format = layout.map(|layout| layout.format());
    format.map_err(|stop| suggest::ways_on(&book, question, None, stop))
}

/// The problem in `text`.
pub(super) fn read(
    mut text: Text,
    format: Format,
    question: &Question,
) -> Result<Problem, Diagnostic> {
    let book = Book::open(&mut text, &question.reading)?;
    let extract = Layout::of(&book, question, Some(format)).and_then(Layout::extract);
    let extract = extract.map_err(|stop| suggest::ways_on(&book, question, Some(format), stop))?;
    let question = book.recorded(question);
    // The text may be most of the memory in use.
    drop(book);
    drop(text);
    extract.into_problem(&question)
}

/// The filled cells of the one sheet of a workbook that is to be read, each row on its line, until
/// that is `enough` text.
pub(super) fn as_csv(
    text: &mut Text,
    reading: &Reading,
    enough: usize,
) -> Result<String, Diagnostic> {
    let question = reading.alone();
    let (book, mut csv, mut line) = (Book::open_alone(text, reading, true)?, String::new(), 0);
    let sheet = book.main_sheet(&question).map_err(|stop| stop.cause)?;
    for row in sheet.rows(EVERYTHING) {
        if csv.len() >= enough {
            break;
        }
        let quoted = |cell: &str| {
            if cell.contains([',', '"']) {
                format!("\"{cell}\"")
            } else {
                cell.to_owned()
            }
        };
        csv += &"\n".repeat((row.index - line) as usize);
        csv += &Vec::from_iter(row.filled().map(|cell| quoted(cell.1))).join(",");
        csv.push('\n');
        line = row.index + 1;
    }
    Ok(csv)
}

/// Why a table was not read.
struct Stop {
    cause: Diagnostic,
    /// Whether other ranges are a likely way on.
    is_of_layout: bool,
}

impl Stop {
    fn of_layout(cause: impl Into<Diagnostic>) -> Self {
        let cause = cause.into().of_kind(Kind::Ambiguous);
        Self {
            cause,
            is_of_layout: true,
        }
    }
}

impl<Cause: Into<Diagnostic>> From<Cause> for Stop {
    fn from(cause: Cause) -> Self {
        Self {
            cause: cause.into(),
            is_of_layout: false,
        }
    }
}

impl Reading {
    /// The question that asks nothing else.
    fn alone(&self) -> Question {
        Question {
            reading: self.clone(),
            ..Question::default()
        }
    }

    /// Stops for a doubt that the remedies of `cause` settle. A saved answer was made without
    /// one, or before there was one, and is checked under the plain reading.
    pub(crate) fn doubt(&self, cause: impl Into<Diagnostic>) -> Result<(), Diagnostic> {
        match self.is_saved {
            true => Ok(()),
            false => Err(cause.into().of_kind(Kind::Ambiguous)),
        }
    }
}

/// The cells that are read as one table: a whole sheet, or the ranges that were pointed at.
#[derive(Clone)]
struct Table<'a> {
    sheet: &'a Sheet<'a>,
    /// From the top down.
    ranges: Vec<Range>,
    question: &'a Question,
}

impl<'a> Table<'a> {
    fn whole(sheet: &'a Sheet<'a>, question: &'a Question) -> Self {
        let ranges = vec![EVERYTHING];
        Self {
            sheet,
            ranges,
            question,
        }
    }

    fn is_pointed_at(&self) -> bool {
        self.ranges != [EVERYTHING]
    }

    fn reading(&self) -> &'a Reading {
        &self.question.reading
    }

    fn rows(&self) -> impl Iterator<Item = Row<'a>> + Clone + use<'a> {
        let sheet = self.sheet;
        self.ranges
            .clone()
            .into_iter()
            .flat_map(move |range| sheet.rows(range))
    }

    /// What a cell holds, where the words that stand for costs count as numbers.
    fn kind_of(&self, cell: &str) -> CellKind {
        numbers::kind_of(cell, self.reading())
    }

    fn fault(&self, address: Address, cause: impl Into<Diagnostic>) -> Stop {
        self.sheet.fault(address, cause).into()
    }

    /// Stops for a doubt about which cells hold what.
    fn doubt(&self, cause: impl Into<Diagnostic>) -> Result<()> {
        self.reading().doubt(cause).map_err(Stop::of_layout)
    }
}

/// Places `cause` on the line of `row`.
fn on_row(row: Row, cause: impl Into<Diagnostic>) -> Diagnostic {
    cause.into().on_line(Some(u64::from(row.index) + 1))
}
