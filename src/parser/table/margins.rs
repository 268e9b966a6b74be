//! Whether the last row and column of a matrix hold costs, totals, or supplies and demands.

use super::headers::{AMOUNTS, has_word, is_among, is_total, words};
use super::labels::are_alike;
use super::layout::{Layout, cells_in};
use super::numbers::roughly;
use crate::base::quoted;

/// The index of the rows' side, and of the columns'.
pub(super) const ROWS: usize = 0;
pub(super) const COLUMNS: usize = 1;

/// Words that head totals only where the numbers, or the other margin, agree.
const VAGUE_TOTALS: &str = "all total totals sum average mean avg";
/// Totals may be shown rounded, and so be off by this share.
const ROUNDING: f64 = 0.01;
/// This many sums are not right by chance.
const ENOUGH_SUMS: usize = 8;

/// With fewer rows and columns, the last of them often stand out by chance.
const FEWEST_TO_STAND_OUT: usize = 8;

/// What the margins hold beside totals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Margins {
    Costs,
    /// Supplies and demands, by their labels.
    Amounts,
    /// Either.
    Doubtful,
}

impl Layout<'_> {
    pub(super) fn size(&self) -> [usize; 2] {
        [self.rows.len(), self.columns.len()]
    }

    pub(super) fn last_label(&self, side: usize) -> &str {
        self.labels[side].last().map_or("", String::as_str)
    }

    /// The cells of one row or column.
    fn line(&self, side: usize, index: usize) -> Vec<&str> {
        match side {
            ROWS => cells_in(self.rows[index], self.columns.clone()),
            _ => self
                .rows
                .iter()
                .map(|row| row.cell(self.columns.start + index))
                .collect(),
        }
    }

    fn sum(&self, cells: &[&str]) -> f64 {
        cells
            .iter()
            .map(|cell| roughly(cell, self.delimiter))
            .filter(|cost| cost.is_finite())
            .sum()
    }

    /// Whether the last row or column holds the sums of the others, or where `is_named`, their
    /// extremes, or their means or sums as rounded for show.
    fn adds_up(&self, side: usize, is_named: bool) -> bool {
        let (across, mut is_idle) = (self.size()[1 - side], true);
        // The far corner may be empty.
        (0..across.saturating_sub(1).clamp(across.min(1), ENOUGH_SUMS)).all(|index| {
            let line = self.line(1 - side, index);
            let (costs, last) = line.split_at(line.len() - 1);
            let (sum, total) = (self.sum(costs), self.sum(last));
            let mean = sum / costs.iter().filter(|cell| !cell.is_empty()).count() as f64;
            let values = costs.iter().map(|cost| self.sum(&[cost]));
            let [least, most] =
                [f64::min, f64::max].map(|pick| values.clone().reduce(pick).unwrap_or(sum));
            is_idle &= total == 0.0;
            is_near(sum, total, 1e-9)
                || is_named
                    && ([least, most].contains(&total)
                        || is_near(sum, total, ROUNDING)
                        || is_near(mean, total, ROUNDING))
        }) && !is_idle
    }

    fn is_series(&self, side: usize) -> bool {
        matches!(&self.labels[side][..], [.., before, last] if are_alike(before, last))
    }

    fn has_totals(&self, side: usize) -> bool {
        let (label, size) = (self.last_label(side), self.size());
        // A table of distances has the same labels on both sides all along.
        let is_shared = !label.is_empty()
            && label == self.last_label(1 - side)
            && self.labels[ROWS][0] != self.labels[COLUMNS][0];
        let is_vague = has_word(label, VAGUE_TOTALS);
        let is_large = size[side] > 3 && size[1 - side] > 3;
        size[side] > 1
            && (is_total(label)
                || is_vague && is_shared
                || !self.is_series(side)
                    && match is_vague || is_shared && size[side] > 2 {
                        true => self.adds_up(side, true),
                        false => {
                            is_large
                                && self.adds_up(side, false)
                                && (!label.is_empty() || self.adds_up(1 - side, false))
                        }
                    })
    }

    /// Leaves out the last rows and columns while they hold totals.
    pub(super) fn drop_totals(&mut self) {
        /// Such as a sum and a mean. Each round takes time linear in the table.
        const MOST_TOTALS: usize = 3;
        for _ in 0..MOST_TOTALS {
            let found = [ROWS, COLUMNS].map(|side| self.has_totals(side));
            for side in [ROWS, COLUMNS].into_iter().filter(|&side| found[side]) {
                self.drop_last(side);
            }
        }
        let is_like_total = |label: &&String| {
            label.to_lowercase().contains("total") && has_word(label, "total subtotal")
        };
        if let Some(label) = self.labels.iter().flatten().find(is_like_total) {
            self.notes.warn(
                None,
                format!(
                    "{} is read as costs; if it holds totals, delete it",
                    quoted(label)
                ),
            );
        }
    }

    /// Leaves out totals that stand beyond supplies and demands, and would hide them.
    pub(super) fn drop_outer_totals(&mut self) {
        let outer = [ROWS, COLUMNS].map(|side| is_total(self.last_label(side)));
        let has_amounts = |side: usize| {
            let inner = self.labels[side].iter().rev().nth(usize::from(outer[side]));
            inner.is_some_and(|label| AMOUNTS.iter().any(|known| has_word(label, known)))
        };
        if has_amounts(ROWS) && has_amounts(COLUMNS) {
            for side in [ROWS, COLUMNS].into_iter().filter(|&side| outer[side]) {
                self.drop_last(side);
            }
        }
    }

    fn drop_last(&mut self, side: usize) {
        let (label, what) = (
            self.labels[side]
                .pop()
                .unwrap_or_else(|| self.size()[side].to_string()),
            ["row", "column"][side],
        );
        let line = if side == ROWS {
            self.rows.pop().unwrap_or_default().line
        } else {
            self.first.line
        };
        self.columns.end -= side;
        self.notes.warn(
            line,
            format!("the {what} {} is left out as totals", quoted(&label)),
        );
        self.notes
            .left_out
            .push(format!("totals {}", quoted(&label)));
    }

    /// A row and a column of amounts that stand before the costs, or among them.
    pub(super) fn inner_margins(&self) -> Option<[&String; 2]> {
        let [rows, columns] = self.labels.each_ref().map(|labels| {
            let mut amounts = labels.iter().filter(|label| heads_amounts(label));
            amounts.next().filter(|_| amounts.next().is_none())
        });
        let found = [rows?, columns?];
        let are_last = [ROWS, COLUMNS].map(|side| found[side] == self.last_label(side));
        (found[ROWS] != found[COLUMNS] && are_last != [true; 2]).then_some(found)
    }

    /// Whether the supplies are in the last row and the demands in the last column.
    pub(super) fn is_transposed(&self) -> bool {
        has_word(self.last_label(ROWS), AMOUNTS[0])
            && has_word(self.last_label(COLUMNS), AMOUNTS[1])
    }

    pub(super) fn margins(&self) -> Margins {
        let (size, labels) = (
            self.size(),
            [ROWS, COLUMNS].map(|side| self.last_label(side)),
        );
        if size[ROWS] < 2 || size[COLUMNS] < 2 {
            return Margins::Costs;
        }
        let is_amount = labels.map(|label| AMOUNTS.iter().any(|known| has_word(label, known)));
        let is_named = [ROWS, COLUMNS]
            .map(|side| (is_amount[side] || is_total(labels[side])) && !self.is_series(side));
        let bottom = self.line(ROWS, size[ROWS] - 1);
        let (demands, corner) = bottom.split_at(bottom.len() - 1);
        let is_open =
            ["", "-"].contains(&corner[0]) || is_near(self.sum(demands), self.sum(corner), 1e-9);
        let adds_up = |side: usize| is_named[side] && !is_amount[side] && self.adds_up(side, true);
        if adds_up(ROWS) || adds_up(COLUMNS) {
            return Margins::Costs;
        } else if is_named == [true; 2] {
            return if is_amount.contains(&true) {
                Margins::Amounts
            } else {
                Margins::Doubtful
            };
        } else if is_named.contains(&true) && labels.iter().any(|label| heads_amounts(label)) {
            // One margin alone could be meant, or the other may lack its label.
            return Margins::Doubtful;
        } else if !is_open
            || demands.contains(&"")
            || size.contains(&2)
            || self.is_series(COLUMNS)
            || self.line(ROWS, 0)[0].is_empty()
            || self.has_totals(ROWS)
            || self.has_totals(COLUMNS)
        {
            return Margins::Costs;
        }
        // In another language: the margins balance, or both stand out from the costs.
        let right = self.line(COLUMNS, size[COLUMNS] - 1);
        let (supplies, top) = (&right[..right.len() - 1], self.line(ROWS, 0));
        let mean = |cells: &[&str]| self.sum(cells) / cells.len() as f64;
        let stands_out = corner[0].is_empty()
            && !labels.contains(&"")
            && size[ROWS] + size[COLUMNS] >= FEWEST_TO_STAND_OUT
            && mean(supplies).min(mean(demands)) > 2.0 * mean(&top[..top.len() - 1]).abs();
        let balances = supplies != demands && is_near(self.sum(supplies), self.sum(demands), 1e-9);
        match !supplies.contains(&"")
            && (balances
                || stands_out
                || is_named.contains(&true) && !labels.iter().any(|label| is_mere_name(label)))
        {
            true => Margins::Doubtful,
            false => Margins::Costs,
        }
    }
}

/// Such as "Supply", "Plant capacity" or "Demand in tons".
fn heads_amounts(label: &str) -> bool {
    has_word(label, "supply demand capacity quota") && !is_mere_name(label)
}

/// Such as "Supply room", in which an amount's word only qualifies another.
fn is_mere_name(label: &str) -> bool {
    let is_amount = |word: &String| AMOUNTS.iter().any(|known| is_among(word, known));
    matches!(&words(label)[..], [first, noun] if is_amount(first) && !is_amount(noun) && !is_among(noun, "units tons tonnes kg amount quantity qty total limit max"))
}

fn is_near(first: f64, second: f64, share: f64) -> bool {
    (first - second).abs() <= share * second.abs()
}
