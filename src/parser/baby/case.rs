//! Reads the two rows of a case, and decides from the line breaks whether they are whole.
//!
//! A row may be wrapped, but it must end where a line ends; otherwise it would be borrowing from
//! the next row. Only where cases run on along a line do the breaks mean nothing, and there a row
//! may cross one only in a case that is flawless, which borrowed numbers would hardly be.

use std::fmt::Display;

use super::oddities::{repeated_column, shared_diagonal};
use super::tokens::{Token, Tokens};
use crate::base::ParseError;
use crate::board::counted;

/// The names of the rows in messages.
const QUEENS: &str = "the baby's row";
const TARGETS: &str = "the solution's row";

/// One case's list of columns, with its layout.
pub(super) struct Row {
    name: &'static str,
    pub(super) columns: Vec<u32>,
    pub(super) first_line: u64,
    pub(super) last_line: u64,
    /// How many columns stand on `first_line`.
    on_first_line: usize,
    /// How many columns came before `last_line`.
    before_last_line: usize,
    /// Whether the first column has its line to itself.
    starts_alone: bool,
    ends_line: bool,
}

impl Row {
    fn is_wrapped(&self) -> bool {
        self.first_line != self.last_line
    }

    /// Whether this is rather an n and the rows of another case, one of which repeats that n.
    fn has_swallowed_a_case(&self) -> bool {
        self.starts_alone
            && self.columns.len() > self.before_last_line + 1
            && repeated_column(&self.columns).is_some()
    }
}

fn is_flawless(queens: &Row, targets: &Row) -> bool {
    repeated_column(&queens.columns).is_none()
        && repeated_column(&targets.columns).is_none()
        && shared_diagonal(&targets.columns).is_none()
}

/// A case whose n has just been read.
pub(super) struct Case<'a, 'text> {
    pub(super) tokens: &'a mut Tokens<'text>,
    pub(super) number: u64,
    pub(super) size: usize,
    pub(super) size_line: u64,
    /// Whether cases run on along the lines.
    pub(super) runs_on: &'a mut bool,
    /// Receives the next case's n and its line, if they had to be read to judge this case.
    pub(super) read_ahead: &'a mut Option<(Token, u64)>,
    /// Whether the file starts with two lone numbers, as one does that first counts its cases.
    pub(super) may_follow_count: bool,
}

impl Case<'_, '_> {
    /// The baby's row and the solution's.
    pub(super) fn read(&mut self) -> Result<[Row; 2], ParseError> {
        let queens = self.row(QUEENS, None)?;
        *self.runs_on |= queens.last_line == self.size_line && !queens.ends_line;
        if !*self.runs_on && !queens.ends_line && queens.is_wrapped() {
            return self.finish_as_running_text(queens);
        }
        let shared_line = (!*self.runs_on && !queens.ends_line).then_some(&queens);
        let targets = self.row(TARGETS, shared_line)?;
        if *self.runs_on {
            let wrapped = [&queens, &targets].into_iter().find(|row| row.is_wrapped());
            if let Some(row) = wrapped
                && !is_flawless(&queens, &targets)
            {
                return Err(self.too_short(row));
            }
        } else if !targets.ends_line {
            return Err(match shared_line {
                Some(queens) => self.too_long(queens, self.size)?,
                None if targets.is_wrapped() => self.too_short(&targets),
                None => self.too_long(&targets, 0)?,
            });
        } else if self.ends_with_next_size(&targets)? {
            return Err(self.too_short(&targets));
        }
        Ok([queens, targets])
    }

    /// `queens` is wrapped and ends within a line. Either it is short, or the file is running text:
    /// then n shares its line, the line where the rows meet is not just one row, and nothing is odd.
    fn finish_as_running_text(&mut self, queens: Row) -> Result<[Row; 2], ParseError> {
        let borrowed = self.size - queens.before_last_line;
        if queens.first_line == self.size_line
            && let Ok(targets) = self.row(TARGETS, None)
            && borrowed + targets.on_first_line != self.size
            && is_flawless(&queens, &targets)
        {
            *self.runs_on = true;
            return Ok([queens, targets]);
        }
        Err(self.too_short(&queens))
    }

    /// Reads n columns. `shared_line` is a row that left them the rest of its line.
    fn row(&mut self, name: &'static str, shared_line: Option<&Row>) -> Result<Row, ParseError> {
        let mut row = Row {
            name,
            // Grows with what is really there, whatever n claims.
            columns: Vec::with_capacity(self.size.min(1024)),
            first_line: self.tokens.line,
            last_line: self.tokens.line,
            on_first_line: self.size,
            before_last_line: 0,
            starts_alone: false,
            ends_line: false,
        };
        while row.columns.len() < self.size {
            if let Some(previous) = shared_line
                && self.tokens.at_line_end()?
            {
                return Err(self.too_long(previous, row.columns.len())?);
            }
            let Some(token) = self.tokens.next()? else {
                let (count, size) = (row.columns.len(), self.size);
                let cause =
                    format!("the input is cut off: {name} has {count} of its {size} columns");
                return Err(self.error(row.last_line, cause));
            };
            if row.columns.is_empty() {
                row.first_line = self.tokens.line;
                row.starts_alone = row.last_line != row.first_line
                    && matches!(token, Token::Whole(1..))
                    && self.tokens.at_line_end()?;
                self.may_follow_count |= row.starts_alone && self.number == 1 && name == QUEENS;
            }
            if self.tokens.line != row.last_line {
                if row.last_line == row.first_line {
                    row.on_first_line = row.columns.len();
                }
                (row.last_line, row.before_last_line) = (self.tokens.line, row.columns.len());
            }
            match (token, shared_line) {
                (Token::Whole(column @ 1..), _) if column <= self.size as u64 => {
                    row.columns.push(column as u32);
                    self.tokens.take_plain_columns(&mut row.columns, self.size);
                }
                (Token::Whole(_), Some(previous)) => {
                    return Err(self.too_long(previous, row.columns.len() + 1)?);
                }
                _ => return Err(self.bad_column(&row, token)?),
            }
        }
        if row.has_swallowed_a_case() {
            return Err(self.wrong_length(&row, "short", 1));
        }
        row.ends_line = self.tokens.at_line_end()?;
        Ok(row)
    }

    /// A lone number that completes a row is the next case's n if a row of columns follows it.
    fn ends_with_next_size(&mut self, row: &Row) -> Result<bool, ParseError> {
        if !row.is_wrapped() || row.before_last_line + 1 < self.size {
            return Ok(false);
        }
        let Some(token) = self.tokens.next()? else {
            return Ok(false);
        };
        *self.read_ahead = Some((token, self.tokens.line));
        Ok(matches!(token, Token::Whole(1..)) && !self.tokens.at_line_end()?)
    }

    fn bad_column(&mut self, row: &Row, token: Token) -> Result<ParseError, ParseError> {
        let (size, name, line) = (self.size, row.name, row.last_line);
        let Token::Whole(column) = token else {
            let shown = self.tokens.shown();
            let cause = format!("{shown} in {name} is not a column from 1 to {size}");
            return Ok(self.error(line, cause));
        };
        let shown = self.tokens.shown_number();
        let outside = format!("column {shown} in {name} is outside 1..{size}");
        let is_alone = row.columns.len() == row.before_last_line && self.tokens.at_line_end()?;
        Ok(if is_alone && row.is_wrapped() {
            self.too_short(row)
        } else if is_alone && column == 0 {
            self.error(line, format!("the case is cut off: {name} is missing"))
        } else if is_alone && size > 2 && shown.len() == size {
            self.may_follow_count = false;
            self.error(line, outside + "; put spaces between the columns")
        } else if column == 0 && !row.columns.contains(&(size as u32)) {
            let hint = "; the columns seem to count from 0, so add 1 to each";
            self.error(line, outside + hint)
        } else {
            self.error(line, outside)
        })
    }

    fn too_short(&self, row: &Row) -> ParseError {
        self.wrong_length(row, "short", row.before_last_line)
    }

    /// The error for a row followed on its line by `read` numbers and by whatever is still unread.
    fn too_long(&mut self, row: &Row, read: usize) -> Result<ParseError, ParseError> {
        let count = self.size + read + self.tokens.count_rest_of_line()?;
        Ok(self.wrong_length(row, "long", count))
    }

    fn wrong_length(&self, row: &Row, fault: &str, count: usize) -> ParseError {
        let (name, size) = (row.name, self.size);
        let count = counted(count as u64, "column");
        self.error(
            row.first_line,
            format!("{name} is too {fault}: {count} where n is {size}"),
        )
    }

    fn error(&self, line: u64, cause: impl Display) -> ParseError {
        let hint = if self.may_follow_count {
            "; if the file starts with the number of cases, remove that line"
        } else {
            ""
        };
        super::case_error(self.number, line, format_args!("{cause}{hint}"))
    }
}
