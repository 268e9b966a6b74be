//! The streaming reader of BABY cases.

mod case;
mod codes;
mod fast;
mod oddities;
mod tokens;

use std::fmt::Display;
use std::ops::RangeInclusive;

pub(super) use self::tokens::whole_number;

use self::case::{Case, Row};
use self::oddities::{Oddities, Oddity, repeated_column, shared_diagonal};
use self::tokens::{Token, Tokens};
use super::Text;
use crate::base::{Diagnostic, ParseError};
use crate::board::Board;
use crate::board::batch::Batch;

/// The sizes that the contest's statement allows.
const JUDGE_SIZES: RangeInclusive<usize> = 4..=16;

/// Reads the cases of a BABY file one at a time, in memory that does not grow with their number.
///
/// A case is n, the column of the baby's queen in each row, and the same for the solution, with
/// columns counted from 1. The iterator ends after the first error.
///
/// ```
/// use queenflow::{BabyReader, Text};
///
/// let file = "4\n1 2 3 4\n3 1 4 2\n0\n";
/// for board in BabyReader::new(Text::new(file.as_bytes())) {
///     assert_eq!(board?.solve()?.moves(), 6);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct BabyReader<'a> {
    tokens: Tokens<'a>,
    is_strict: bool,
    stops_at_zero: bool,
    place: Place,
    /// Whether a closing 0 has been passed.
    is_past_zero: bool,
    runs_on: bool,
    /// The line on which the last case ended.
    last_line: u64,
    read_ahead: Option<(Token, u64)>,
    cases: u64,
    oddities: Oddities,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    /// Before the first case or after a closing 0, where titles may stand.
    Margin,
    BetweenCases,
    End,
}

impl<'a> BabyReader<'a> {
    /// A reader at the start of `text`.
    pub fn new(text: Text<'a>) -> Self {
        Self {
            tokens: Tokens::new(text),
            is_strict: false,
            stops_at_zero: false,
            place: Place::Margin,
            is_past_zero: false,
            runs_on: false,
            last_line: 0,
            read_ahead: None,
            cases: 0,
            oddities: Oddities::default(),
        }
    }

    /// Makes an error of all that would be a [`warning`](Self::warning), and of any n outside 4..=16.
    #[must_use]
    pub fn strict(mut self, is_strict: bool) -> Self {
        self.is_strict = is_strict;
        self
    }

    /// Ends at the closing 0 instead of looking for more cases, as someone typing expects.
    #[must_use]
    pub fn stop_at_zero(mut self, stops: bool) -> Self {
        self.stops_at_zero = stops;
        self
    }

    /// One summary of what was odd in the cases so far: repeated columns, target queens that
    /// attack each other, and data after the closing 0.
    pub fn warning(&self) -> Option<Diagnostic> {
        self.oddities.summary()
    }

    /// Refills `batch` with at least one case, unless the input ends, and with as many more as
    /// have arrived and fit. An error belongs after the cases in it.
    pub(crate) fn read_batch(&mut self, batch: &mut Batch) -> Result<(), ParseError> {
        batch.clear();
        let mut size = 0;
        loop {
            // A large case is likely to be followed by another, which the fast path would refuse.
            if size <= fast::LARGEST {
                self.read_plain_cases(batch);
            }
            // Waiting for the rest of a case would hold back the answers before it.
            let has_arrived = self.tokens.text.buffered().len() > 1024 + 16 * size;
            if batch.is_full() || batch.len() > 0 && !has_arrived {
                return Ok(());
            }
            let Some(board) = self.next().transpose()? else {
                return Ok(());
            };
            size = board.size();
            batch.push(board);
        }
    }

    pub(crate) fn cases_read(&self) -> u64 {
        self.cases
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.place == Place::End
    }

    fn next_board(&mut self) -> Result<Option<Board>, ParseError> {
        let Some((token, line)) = self.next_size()? else {
            return self.end();
        };
        if self.is_past_zero && self.is_strict {
            return Err(case_error(
                self.cases + 1,
                line,
                "there is more data after the closing 0",
            ));
        }
        let [queens, targets] = match self.read_case(token, line) {
            Ok(rows) => rows,
            // The file has ended by the rules, so what follows need not be a case.
            Err(_) if self.is_past_zero && self.place == Place::Margin => {
                // If it was the source that failed, it fails again.
                self.tokens.at_line_end()?;
                self.oddities.ignored_from = (self.cases > 0).then_some(line);
                return self.end();
            }
            Err(error) => return Err(error),
        };
        self.cases += 1;
        self.last_line = targets.last_line;
        self.place = Place::BetweenCases;
        self.inspect(&queens, &targets)?;
        if self.is_past_zero {
            self.oddities
                .note(Oddity::AfterClosingZero, self.cases, line);
        }
        Ok(Some(Board::from_checked(queens.columns, targets.columns)))
    }

    fn end(&self) -> Result<Option<Board>, ParseError> {
        match self.cases {
            0 => Err(ParseError::new(
                1,
                "no case found; a case is a line with n, then two lines of n columns each",
            )),
            _ => Ok(None),
        }
    }

    /// Passes titles and closing zeros, up to what should be a case's n. Also gives its line.
    fn next_size(&mut self) -> Result<Option<(Token, u64)>, ParseError> {
        loop {
            let (token, line) = match self.read_ahead.take() {
                Some(found) => found,
                None => match self.tokens.next()? {
                    Some(token) => (token, self.tokens.line),
                    None => return Ok(None),
                },
            };
            match (token, self.place) {
                (Token::Whole(0), _) if self.stops_at_zero => return Ok(None),
                (Token::Whole(0), _) => {
                    (self.place, self.is_past_zero) = (Place::Margin, true);
                    if !self.runs_on {
                        self.tokens.skip_line()?;
                    }
                }
                (Token::Word, Place::Margin) => self.skip_title(line)?,
                // A title may start with a number, such as a year.
                (_, Place::Margin) if self.tokens.at_letter()? => self.skip_title(line)?,
                _ => return Ok(Some((token, line))),
            }
        }
    }

    /// Passes the rest of a title, unless it looks like a mistyped case, whose loss would go unseen.
    fn skip_title(&mut self, line: u64) -> Result<(), ParseError> {
        let (mut numbers, mut words) = (0_u64, 1);
        while !self.tokens.at_line_end()? {
            match self.tokens.next()? {
                Some(Token::Word) => words += 1,
                _ => numbers += 1,
            }
        }
        if numbers >= 7 && numbers > 2 * words && !self.is_past_zero {
            return Err(case_error(
                1,
                line,
                "words stand among its numbers; if this is a title, start it with #",
            ));
        }
        Ok(())
    }

    fn read_case(&mut self, token: Token, line: u64) -> Result<[Row; 2], ParseError> {
        let number = self.cases + 1;
        let size = (self.size_of(token)).map_err(|cause| case_error(number, line, cause))?;
        // An n on a line of its own brings back the usual layout.
        self.runs_on &= line == self.last_line || !self.tokens.at_line_end()?;
        Case {
            tokens: &mut self.tokens,
            number,
            size,
            size_line: line,
            runs_on: &mut self.runs_on,
            read_ahead: &mut self.read_ahead,
            may_follow_count: false,
        }
        .read()
    }

    /// The n that the last token gives, or the reason why it gives none.
    fn size_of(&self, token: Token) -> Result<usize, String> {
        let limit = Board::MAX_SIZE;
        match token {
            Token::Whole(size) if size > limit as u64 => Err(format!(
                "n is {}, past the limit of {limit}",
                self.tokens.shown_number()
            )),
            Token::Whole(size) if self.is_strict && !JUDGE_SIZES.contains(&(size as usize)) => {
                Err(format!("n is {size}, outside the contest's 4..16"))
            }
            Token::Whole(size) => Ok(size as usize),
            Token::OtherNumber => Err(format!(
                "expected n, a whole number from 1 to {limit}, but found {}",
                self.tokens.shown()
            )),
            Token::Word => Err(format!(
                "expected n, but found {}; start a remark with #, or end the cases with a line 0",
                self.tokens.shown()
            )),
        }
    }

    /// Notes what is odd in the case just read or, if strict, refuses it.
    fn inspect(&mut self, queens: &Row, targets: &Row) -> Result<(), ParseError> {
        let repeat = [queens, targets]
            .into_iter()
            .find_map(|row| Some((Oddity::RepeatedColumn, row, repeated_column(&row.columns)?)));
        let attack =
            shared_diagonal(&targets.columns).map(|pair| (Oddity::AttackingTarget, targets, pair));
        for (oddity, row, [first, second]) in repeat.into_iter().chain(attack) {
            if self.is_strict {
                let fault = match oddity {
                    Oddity::RepeatedColumn => format!("are both in column {}", row.columns[first]),
                    _ => "attack each other along a diagonal".to_owned(),
                };
                let cause = format!(
                    "the queens of rows {} and {} {fault}",
                    first + 1,
                    second + 1
                );
                return Err(case_error(self.cases, row.first_line, cause));
            }
            self.oddities.note(oddity, self.cases, row.first_line);
        }
        Ok(())
    }
}

impl Iterator for BabyReader<'_> {
    type Item = Result<Board, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.place == Place::End {
            return None;
        }
        let next = self.next_board().transpose();
        if !matches!(next, Some(Ok(_))) {
            self.place = Place::End;
        }
        next
    }
}

fn case_error(case: u64, line: u64, cause: impl Display) -> ParseError {
    ParseError::new(line, format!("case {case}: {cause}"))
}
