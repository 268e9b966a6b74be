//! Hands a network or matrix file to the reader of its format.

use std::io::Read;

use super::Text;
use super::contents::Contents;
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
        let contents = Contents::read(text, format, question)?;
        if contents.draft.wide_costs.is_some() {
            return Err(ParseError::without_line(crate::base::Error::Overflow));
        }
        contents
            .into_problem(question)
            .map_err(ParseError::without_line)
    }
}
