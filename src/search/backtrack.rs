//! The backtracking core: fill a row at a time, and step back on a conflict.

use crate::base::{Control, Error};

/// About a millisecond of work.
const STEPS_PER_CHECKPOINT: usize = 1 << 16;

/// What a row may hold, given the rows before it. Choices are counted from 1.
pub(super) trait Rule {
    /// The first choice after `previous` that does not conflict with the `filled` rows.
    /// `previous` is 0 when the row has tried nothing yet.
    fn next_choice(&self, filled: &[u32], previous: u32) -> Option<u32>;

    /// Notes that `row`, counted from 0, now holds `choice`.
    fn place(&mut self, _row: usize, _choice: u32) {}

    /// Undoes the latest `place`.
    fn lift(&mut self, _row: usize, _choice: u32) {}

    /// Whether a full set of rows is wanted.
    fn accepts(&self, _filled: &[u32]) -> bool {
        true
    }

    /// What a full set of rows stands for.
    fn result<'a>(&'a self, filled: &'a [u32]) -> &'a [u32] {
        filled
    }
}

/// A search that pauses at each result, whatever its rule.
pub(super) trait Search {
    /// The next result. After [`Error::TimeLimit`], another call carries on from the same place.
    fn advance(&mut self, control: &Control) -> Result<Option<&[u32]>, Error>;
}

/// A depth-first search in O(rows) memory, with no recursion.
pub(super) struct Backtrack<R> {
    rule: R,
    rows: usize,
    filled: Vec<u32>,
    /// The choice that the first empty row tried last, or 0. With no empty row, 0 means that the
    /// result is yet to be given.
    previous: u32,
    /// Work done since the last checkpoint.
    steps: usize,
    found: u64,
}

impl<R: Rule> Backtrack<R> {
    pub(super) fn new(rule: R, rows: usize) -> Self {
        Self {
            rule,
            rows,
            filled: Vec::new(),
            previous: 0,
            steps: 0,
            found: 0,
        }
    }
}

impl<R: Rule> Search for Backtrack<R> {
    fn advance(&mut self, control: &Control) -> Result<Option<&[u32]>, Error> {
        loop {
            self.steps += 1;
            if self.steps >= STEPS_PER_CHECKPOINT {
                self.steps = 0;
                control.checkpoint("found", self.found, None)?;
            }
            let row = self.filled.len();
            if row < self.rows {
                if let Some(choice) = self.rule.next_choice(&self.filled, self.previous) {
                    self.rule.place(row, choice);
                    self.filled.push(choice);
                    self.previous = 0;
                    continue;
                }
            } else if self.previous == 0 && self.rule.accepts(&self.filled) {
                self.previous = 1;
                self.found += 1;
                // The caller reads every row, so long results bring the next checkpoint nearer.
                self.steps += row;
                return Ok(Some(self.rule.result(&self.filled)));
            }
            let Some(choice) = self.filled.pop() else {
                return Ok(None);
            };
            self.rule.lift(row - 1, choice);
            self.previous = choice;
        }
    }
}
