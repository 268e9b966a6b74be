//! Whether the last row and column of a matrix hold costs, totals, or supplies and demands.

use super::headers::{AMOUNTS, are_alike, has_word, is_among, is_total, words};
use super::layout::{COLUMNS, Layout, ROWS};
use super::numbers::roughly;
use crate::base::{ParseError, quoted};

const SIDES: [usize; 2] = [ROWS, COLUMNS];
/// With fewer rows and columns together, margins often balance or stand out by chance.
const ENOUGH_LINES: usize = 8;
const DOUBT: &str = "a row or column could hold supplies or demands; give `Format::Transport` if the last row and column both do, or `Format::Matrix` if they hold costs or totals. Amounts for one side go in a table of their own";

impl Layout<'_> {
    /// The label that is `back` from the last; `None` if it goes on a series such as "Job 1".
    pub(super) fn margin_label(&self, side: usize, back: usize) -> Option<&str> {
        match &self.labels[side][..self.labels[side].len().saturating_sub(back)] {
            [.., before, label] => (!are_alike(before, label)).then_some(label),
            _ => Some(""),
        }
    }

    /// The last number of a row or column, and the others. NaN stands for an empty cell.
    fn numbers(&self, side: usize, index: usize) -> (f64, Vec<f64>) {
        let number = |cell| roughly(cell, self.first.delimiter);
        let mut numbers = Vec::from_iter(self.line(side, index).into_iter().map(number));
        (numbers.pop().unwrap_or(f64::NAN), numbers)
    }

    /// Whether the last row or column holds the sums or means of the others, as rounded for show.
    /// Unless it `is_named`, and so may hold extremes too, that takes three totals of three costs, or
    /// five of two.
    fn sums_up(&self, side: usize, is_named: bool) -> bool {
        let (lines, mut telling) = (self.size()[1 - side].min(ENOUGH_LINES), 0);
        // In costs of the form a + b or a × b, one line is often near the mean of the others.
        let has_label = self.margin_label(side, 0) > Some("");
        let rounding = match (has_label, is_named) {
            (true, true) => 0.01,
            (true, false) => 0.001,
            (false, _) => 0.0,
        };
        let is_summed = |index: usize| {
            let (last, mut costs) = self.numbers(1 - side, index);
            costs.retain(|cost| cost.is_finite());
            costs.sort_by(f64::total_cmp);
            let [least, most] = [costs.first(), costs.last()].map(|end| *end.unwrap_or(&0.0));
            // Costs may be all alike, or all tiny beside one.
            let slack = rounding * (most - least).min(last.abs()) + 1e-9 * last.abs();
            let is_near = |total: f64| (total - last).abs() <= slack;
            let (sum, count): (f64, _) = (costs.iter().sum(), costs.len());
            let is_telling = last.is_finite() && !costs.contains(&last);
            telling += usize::from(is_telling) * (count.clamp(1, 3) - 1);
            // The far corner may be empty.
            let is_excused =
                is_named && [least, most].contains(&last) || last.is_nan() && index > 1;
            is_near(sum) || has_label && is_near(sum / count as f64) || is_excused
        };
        self.size()[side] > 2 && (0..lines).all(is_summed) && (is_named || telling >= 5)
    }

    fn has_totals(&self, side: usize) -> bool {
        self.margin_label(side, 0).is_some_and(|label| {
            // A table of distances has the same labels on both sides all along.
            let is_shared = self.labels[1 - side].last().is_some_and(|it| it == label)
                && self.labels[ROWS].first() != self.labels[COLUMNS].first();
            let is_vague = has_word(label, "all total totals sum average mean avg");
            is_total(label) || is_vague && is_shared || self.sums_up(side, is_vague || is_shared)
        })
    }

    /// Leaves out the last rows and columns while they hold totals, such as a sum and a mean.
    pub(super) fn drop_totals(&mut self) {
        for _ in 0..3 {
            let found = Vec::from_iter(SIDES.into_iter().filter(|&side| self.has_totals(side)));
            found.into_iter().for_each(|side| self.drop_last(side));
        }
        let mut labels = self.labels.iter().flatten();
        let is_like_total = |label: &&String| has_word(label, "total subtotal") || *label == "All";
        if let Some(label) = labels.find(is_like_total).map(quoted) {
            let cause = format!("{label} is read as costs; if it holds totals, delete it");
            self.notes.warn(None, cause);
        }
    }

    fn drop_last(&mut self, side: usize) {
        let (number, what) = (self.size()[side].to_string(), ["row", "column"][side]);
        let label = quoted(&self.labels[side].pop().unwrap_or(number));
        let row = self.rows.pop_if(|_| side == ROWS).unwrap_or(self.first);
        self.columns.end -= side;
        let cause = format!("the {what} {label} is left out as totals");
        self.notes.warn(row.line, cause);
        self.notes.left_out.push(format!("totals {label}"));
    }

    /// Whether both margins are headed as amounts, beyond which any totals are left out. Margins
    /// that only may be amounts leave a doubt.
    pub(super) fn has_amounts(&mut self) -> Result<bool, ParseError> {
        for side in SIDES {
            let [last, before] = [0, 1].map(|back| self.margin_label(side, back).unwrap_or(""));
            if is_total(last) && heads_amounts(before) {
                self.drop_last(side);
            }
        }
        let last = SIDES.map(|side| self.margin_label(side, 0).unwrap_or(""));
        let is_sure = |it: &&str| has_word(it, "supply demand capacity quota") && heads_amounts(it);
        let sure = self.labels.each_ref().map(|labels| {
            let mut found = labels.iter().map(String::as_str).filter(is_sure);
            found.next().filter(|_| found.next().is_none())
        });
        if matches!(sure, [Some(row), Some(column)] if row != column && [row, column] != last) {
            let cause = "amounts stand before the costs; a transport table has them last";
            return Err(self.first.error(cause));
        }
        let is_amount = last.map(heads_amounts);
        let is_named = |&it: &usize| is_amount[it] || is_total(last[it]) && !self.sums_up(it, true);
        let are_named = SIDES.iter().all(is_named);
        if are_named && is_amount.contains(&true) {
            return Ok(true);
        } else if are_named
            || sure[ROWS] != sure[COLUMNS]
            || last.iter().any(is_sure)
            || self.looks_like_transport()
        {
            self.doubt.get_or_insert(DOUBT.into());
        }
        Ok(false)
    }

    /// In any language: the far corner is empty or a total, and the margins are full and balance,
    /// or are headed and stand out from the costs.
    fn looks_like_transport(&self) -> bool {
        let [rows @ (3..), columns @ (3..)] = self.size() else {
            return false;
        };
        let (corner, demands) = self.numbers(ROWS, rows - 1);
        let (sum, costs) = (
            |line: &[f64]| line.iter().sum::<f64>(),
            self.numbers(ROWS, 0).1,
        );
        let is_demand = |total: f64| (total - sum(&demands)).abs() < 1e-9 * total.abs();
        let is_large = rows + columns >= ENOUGH_LINES;
        let is_headed = (SIDES.iter()).all(|&side| self.margin_label(side, 0) > Some(""));
        let is_open = corner.is_nan() || (is_large || is_headed) && is_demand(corner);
        if !is_open || costs[0].is_nan() || SIDES.iter().any(|&side| self.has_totals(side)) {
            return false;
        }
        let mean = |line: &[f64]| sum(line) / line.len() as f64;
        let supplies = self.numbers(COLUMNS, columns - 1).1;
        let stands_out = [&supplies, &demands].map(|it| mean(it) > 2.0 * mean(&costs).abs());
        supplies != demands && is_demand(sum(&supplies))
            || is_large && corner.is_nan() && stands_out == [true; 2] && is_headed
    }
}

/// Such as "Supply", "Plant capacity" or "Demand in tons", but not "Supply room".
fn heads_amounts(label: &str) -> bool {
    let is_amount = |word: &String| AMOUNTS.iter().any(|it| is_among(word, it)) || word == "quota";
    let units = "units tons tonnes kg amount quantity qty total limit max";
    match &words(label)[..] {
        [_, last] if !is_among(last, units) => is_amount(last),
        words => words.iter().any(is_amount),
    }
}
