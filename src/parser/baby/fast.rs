//! The fast path: small cases laid out as the judge lays them out, many at a time.
//!
//! It accepts only what the general reader accepts, with the same result, and stops before
//! anything else, so that every message comes from there.

use std::io::BufRead;

use super::codes::{Codes, LARGEST_WINDOW, NEWLINE};
use super::oddities::Oddity;
use super::{BabyReader, JUDGE_SIZES, Place};
use crate::board::batch::{Batch, SmallRow};

pub(super) const LARGEST: usize = size_of::<SmallRow>();

/// A window of text starts small and doubles while cases come of it, so that input in another
/// layout wastes little.
const FIRST_WINDOW: usize = 1 << 8;

/// A column's bit in a mask of columns. Any other code sets all bits, and so looks out of range.
const COLUMN_BITS: [u64; 256] = {
    let mut bits = [u64::MAX; 256];
    let mut column = 1;
    while column <= LARGEST {
        bits[column] = 1 << (column - 1);
        column += 1;
    }
    bits
};

/// What is odd about a case whose columns are in range.
struct Findings {
    queens_repeat: bool,
    targets_repeat: bool,
    has_attack: bool,
}

impl BabyReader<'_> {
    /// Moves cases from the text that has arrived into `batch`. It starts and stops at the line
    /// end that closes a case.
    pub(super) fn read_plain_cases(&mut self, batch: &mut Batch) {
        if self.place != Place::BetweenCases
            || self.runs_on
            || self.read_ahead.is_some()
            || self.is_past_zero
        {
            return;
        }
        let mut codes = Codes::new();
        let mut reach = FIRST_WINDOW;
        while !batch.is_full() {
            let text = self.tokens.text.buffered();
            let Some(end) = memchr::memrchr(b'\n', &text[..text.len().min(reach)]) else {
                return;
            };
            if text[0] != b'\n' || end == 0 {
                return;
            }
            let count = codes.encode(&text[..=end]);
            let used = self.take_cases(codes.padded(), batch);
            if used == 0 {
                return;
            }
            let lines_left = codes.padded()[used..count]
                .iter()
                .filter(|&&code| code == NEWLINE)
                .count();
            let window = &self.tokens.text.buffered()[..=end];
            let stop = memchr::memrchr_iter(b'\n', window).nth(lines_left);
            self.tokens.text.consume(stop.unwrap_or(end));
            reach = LARGEST_WINDOW.min(2 * reach);
        }
    }

    /// Takes cases from the start of `codes`, and gives the number of codes that they make up.
    fn take_cases(&mut self, codes: &[u8], batch: &mut Batch) -> usize {
        let mut used = 0;
        while !batch.is_full() {
            let blank_lines = codes[used..]
                .iter()
                .take_while(|&&code| code == NEWLINE)
                .count();
            let case = &codes[used + blank_lines..][..2 * LARGEST + 4];
            let size = usize::from(case[0]);
            if !(1..=LARGEST).contains(&size)
                || [case[1], case[size + 2], case[2 * size + 3]] != [NEWLINE; 3]
            {
                break;
            }
            let [queens, targets] = [2, size + 3].map(|start| {
                let mut row = SmallRow::default();
                row.copy_from_slice(&case[start..][..LARGEST]);
                row
            });
            let Some(found) = inspect(&case[2..][..size], &case[size + 3..][..size]) else {
                break;
            };
            let is_odd = found.queens_repeat || found.targets_repeat || found.has_attack;
            if self.is_strict && (is_odd || !JUDGE_SIZES.contains(&size)) {
                break;
            }
            self.cases += 1;
            self.tokens.line += blank_lines as u64 + 3;
            self.last_line = self.tokens.line;
            if found.queens_repeat || found.targets_repeat {
                let line = self.last_line - u64::from(found.queens_repeat);
                self.oddities.note(Oddity::RepeatedColumn, self.cases, line);
            }
            if found.has_attack {
                self.oddities
                    .note(Oddity::AttackingTarget, self.cases, self.last_line);
            }
            batch.push_small(size, queens, targets);
            used += blank_lines + 2 * size + 4;
        }
        used
    }
}

/// `None` if a column is out of range.
#[inline]
fn inspect(queens: &[u8], targets: &[u8]) -> Option<Findings> {
    let (mut of_queens, mut of_targets, mut left, mut right, mut attacked) = (0, 0, 0, 0, 0);
    for (&queen, &target) in queens.iter().zip(targets) {
        let bit = COLUMN_BITS[usize::from(target)];
        of_queens |= COLUMN_BITS[usize::from(queen)];
        of_targets |= bit;
        attacked |= bit & (left | right);
        (left, right) = ((left | bit) << 1, (right | bit) >> 1);
    }
    let all = (1 << queens.len()) - 1;
    (of_queens | of_targets <= all).then_some(Findings {
        queens_repeat: of_queens != all,
        targets_repeat: of_targets != all,
        has_attack: attacked != 0,
    })
}
