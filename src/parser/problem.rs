//! Reads a problem: its file, and then the question put to it.

use super::Text;
use super::contents::Contents;
use crate::base::ParseError;
use crate::problem::{Format, Problem, Question};

impl Problem {
    /// Reads a file in any format but those of boards and grids, in time and memory linear in its
    /// length. Decimals are read exactly.
    ///
    /// # Errors
    /// If the text is not a whole problem in that format, its amounts do not fit in 128 bits once
    /// scaled to whole numbers, or the question does not apply to it.
    pub fn read(text: Text<'_>, format: Format, question: &Question) -> Result<Self, ParseError> {
        Contents::read(text, format, question)?.into_problem(format, question)
    }
}
