//! What a contest's data must not hold, though it can be solved.

use crate::base::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Oddity {
    RepeatedColumn,
    AttackingTarget,
    AfterClosingZero,
}

#[derive(Clone, Copy, Debug)]
struct Tally {
    oddity: Oddity,
    cases: u64,
    first_case: u64,
    first_line: u64,
}

/// Counts oddities for one summary at the end.
#[derive(Debug, Default)]
pub(super) struct Oddities {
    tallies: Vec<Tally>,
    /// The line of what follows the closing 0 and is no case.
    pub(super) ignored_from: Option<u64>,
}

impl Oddities {
    pub(super) fn note(&mut self, oddity: Oddity, case: u64, line: u64) {
        match self.tallies.iter_mut().find(|tally| tally.oddity == oddity) {
            Some(tally) => tally.cases += 1,
            None => self.tallies.push(Tally {
                oddity,
                cases: 1,
                first_case: case,
                first_line: line,
            }),
        }
    }

    pub(super) fn summary(&self) -> Option<Diagnostic> {
        let describe = |tally: &Tally| {
            let what = match tally.oddity {
                Oddity::RepeatedColumn => "a repeated column",
                Oddity::AttackingTarget => "target queens that attack each other",
                Oddity::AfterClosingZero => "more data after the closing 0",
            };
            let place = format!("case {} (line {})", tally.first_case, tally.first_line);
            match tally.cases {
                1 => format!("{what} in {place}"),
                cases => format!("{what} in {cases} cases, first in {place}"),
            }
        };
        let mut parts: Vec<String> = self.tallies.iter().map(describe).collect();
        if let Some(first) = parts.first_mut() {
            first.insert_str(0, "solved in spite of ");
        }
        if let Some(line) = self.ignored_from {
            parts.push(format!(
                "ignored line {line} and on, which follow the closing 0 and are no whole case"
            ));
        }
        (!parts.is_empty()).then(|| Diagnostic::warning(None, parts.join("; ")))
    }
}

/// The first two rows whose queens share a column.
pub(super) fn repeated_column(columns: &[u32]) -> Option<[usize; 2]> {
    first_clash(columns, |_, column| column)
}

/// Two rows whose queens share a diagonal.
pub(super) fn shared_diagonal(columns: &[u32]) -> Option<[usize; 2]> {
    first_clash(columns, |row, column| row + column)
        .or_else(|| first_clash(columns, |row, column| columns.len() + row - column))
}

/// The first two rows on the same line, where `line_of` numbers the lines below 2n.
fn first_clash(columns: &[u32], line_of: impl Fn(usize, usize) -> usize) -> Option<[usize; 2]> {
    let lines = || {
        columns
            .iter()
            .enumerate()
            .map(|(row, &column)| line_of(row, column as usize))
    };
    let mut is_taken = vec![false; 2 * columns.len()];
    let (later, line) = lines()
        .enumerate()
        .find(|&(_, line)| std::mem::replace(&mut is_taken[line], true))?;
    Some([lines().position(|other| other == line)?, later])
}
