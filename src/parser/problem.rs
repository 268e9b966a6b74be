//! Hands a network or matrix file to the reader of its format.

use std::io::Read;

use super::{Text, dimacs, table};
use crate::base::ParseError;
use crate::problem::{Format, Problem, Question};

impl Problem {
    /// Reads a DIMACS file, an edge list or a cost matrix, in time and memory linear in its
    /// length. Decimals are read exactly.
    ///
    /// # Errors
    /// If the text is not a whole problem in that format, its numbers do not fit in 128 bits once
    /// scaled to whole numbers, or the question does not apply to it.
    pub fn read(
        text: Text<impl Read>,
        format: Format,
        question: &Question,
    ) -> Result<Self, ParseError> {
        let contents = match format {
            Format::Dimacs => dimacs::read(text, question.decimals)?,
            Format::Edges => table::read_edges(text, question)?,
            Format::Matrix => table::read_matrix(text, question)?,
            _ => {
                return Err(ParseError::without_line(format!(
                    "{format} input is no network or matrix"
                )));
            }
        };
        contents
            .into_problem(question)
            .map_err(ParseError::without_line)
    }
}
