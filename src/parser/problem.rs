//! Reads a problem: its file, and then the question put to it.

use super::{Text, dimacs, solver, table};
use crate::base::{Message, ParseError, Setting, message};
use crate::problem::{Format, Problem, Question};

impl Problem {
    /// Reads a file in any format but those of boards and grids, in time and memory linear in its
    /// length. Decimals are read exactly.
    ///
    /// # Errors
    /// If the text is not a whole problem in that format, its amounts do not fit in 128 bits once
    /// scaled to whole numbers, or the question does not apply to it.
    pub fn read(text: Text<'_>, format: Format, question: &Question) -> Result<Self, ParseError> {
        if format == Format::Solver {
            return solver::read(text, question).map_err(ParseError::from);
        } else if question.reading.blank.is_some() {
            let cause = message!("{} applies only to a Solver model", Setting::BLANK);
            return Err(ParseError::without_line(cause));
        }
        let refuse = |cause: Message| {
            Err(ParseError::without_line(message!(
                "{} {format} input",
                cause
            )))
        };
        match (format, question.reading.of_tables_only()) {
            (Format::Baby | Format::Grid, _) => refuse("there is no network or matrix in".into()),
            (Format::Dimacs, Some(setting)) => refuse(message!("{} does not apply to", setting)),
            (Format::Dimacs, None) => {
                table::check_named(question, &[])?;
                dimacs::read(text, question.decimals)?.into_problem(format, question)
            }
            _ => Ok(table::read(text, format, question)?),
        }
    }
}
