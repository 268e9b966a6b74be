//! Whether the last row and column of a matrix hold costs, totals, or supplies and demands.

use itertools::Itertools;

use super::headers::{AMOUNTS, are_alike, has_word, is_among, is_total, words};
use super::{COLUMNS, Layout, ROWS, roughly};
use crate::base::{Message, message, quoted};

const SIDES: [usize; 2] = [ROWS, COLUMNS];

impl Layout<'_> {
    /// The last label; `None` if there is none before it, or it goes on a series such as "Job 1".
    pub(super) fn last_label(&self, side: usize) -> Option<&str> {
        let (label, before) = self.labels(side).rev().next_tuple()?;
        (!are_alike(before, label)).then_some(label)
    }

    /// The last number of a row or column, and the others. NaN stands for an empty cell.
    fn numbers(&self, side: usize, index: usize) -> (f64, Vec<f64>) {
        let mut numbers = roughly(&self.cells(side, index), self.rows.first());
        (numbers.pop().unwrap_or(f64::NAN), numbers)
    }

    /// Whether the last row or column holds the sums of the others or, under a label, their means.
    /// Unless it `is_named`, that takes three totals of three costs, or five of two.
    fn sums_up(&self, side: usize, is_named: bool) -> bool {
        let (has_label, size, mut telling) = (self.last_label(side) > Some(""), self.size(), 0);
        // A mean is rounded for show. In costs of the form a + b, one line is often near it.
        let rounding = [0.0, if is_named { 0.01 } else { 0.001 }][usize::from(has_label)];
        let is_summed = |index: usize| {
            let (last, mut costs) = self.numbers(1 - side, index);
            costs.retain(|cost| cost.is_finite());
            let ends = [f64::min, f64::max].map(|end| costs.iter().copied().fold(f64::NAN, end));
            // Costs may be all alike, or all tiny beside one.
            let slack = rounding * (ends[1] - ends[0]).min(last.abs()) + 1e-9 * last.abs();
            let (sum, count): (f64, _) = (costs.iter().sum(), costs.len());
            let is_new = last.is_finite() && !costs.contains(&last);
            telling += usize::from(is_new) * (count.clamp(1, 3) - 1);
            (sum - last).abs() <= slack
                || has_label && (sum / count as f64 - last).abs() <= slack
                || is_named && ends.contains(&last)
                || last.is_nan() && index > 1
        };
        size[side] > 2 && (0..size[1 - side].min(8)).all(is_summed) && (is_named || telling >= 5)
    }

    /// The index of the last row or column, if it holds totals whatever its label.
    fn totals(&self, side: usize) -> Option<usize> {
        let (label, others) = (self.last_label(side)?, &self.lines[1 - side]);
        // A table of distances has the same labels on both sides all along.
        let is_shared = others.last()?.1 == label && others[0].1 != self.lines[side][0].1;
        let is_vague = has_word(label, "all total totals sum average mean avg");
        let has_totals = is_vague && is_shared || self.sums_up(side, is_vague || is_shared);
        Some(self.lines[side].last().filter(|_| has_totals)?.0)
    }

    /// Leaves out the last lines if they are headed as totals or hold some, and a first "Total".
    pub(super) fn drop_totals(&mut self) {
        for (side, last) in SIDES.map(|side| (side, self.totals(side))) {
            let is_named = |it: &str| has_word(it, "total subtotal");
            let start = (self.lines[side].iter()).find(|it| !(is_total(&it.1) && is_named(&it.1)));
            let end = self.lines[side].iter().rfind(|it| !is_total(&it.1));
            let costs = start.map(|it| it.0)..=end.map(|it| it.0);
            let is_sum = |it: &mut (_, _)| Some(it.0) == last || !costs.contains(&Some(it.0));
            for (place, label) in self.lines[side].extract_if(.., is_sum) {
                let (what, row) = [("row", place), ("column", 0)][side];
                let label = Some(quoted(&label).to_string()).filter(|_| !label.is_empty());
                let label = label.unwrap_or((place + 1).to_string());
                let cause = format!("the {what} {label} is left out as totals");
                self.notes.warn(self.rows[row].line, cause);
                self.notes.left_out.push(format!("totals {label}"));
            }
            let label = self.labels(side).find(|it| is_named(it)).map(quoted);
            let cause =
                label.map(|it| format!("{it} is read as costs; if it holds totals, delete it"));
            cause.inspect(|cause| self.notes.warn(None, cause.as_str()));
        }
    }

    /// Whether both margins are headed as amounts, beyond which any totals are left out. Margins
    /// that only may be amounts leave a doubt.
    pub(super) fn has_amounts(&mut self) -> bool {
        if (0..2).any(|side| self.labels(side).nth_back(1).is_some_and(heads_amounts)) {
            self.drop_totals();
        }
        let last = SIDES.map(|side| self.last_label(side).unwrap_or(""));
        let is_sure = |it: &&str| has_word(it, "supply demand capacity quota") && heads_amounts(it);
        let sure = SIDES.map(|side| self.labels(side).filter(is_sure).exactly_one().ok());
        let [row, column] = SIDES.map(|side| self.labels(side).find(|it| heads_amounts(it)));
        let is_hinted = sure[0] != sure[1] || row.zip(column).is_some_and(|it| it.0 != it.1);
        let is_amount = last.map(heads_amounts);
        let is_named = |it: usize| is_amount[it] || is_total(last[it]) && !self.sums_up(it, true);
        let are_named = (0..2).all(is_named);
        let has_amounts = are_named && is_amount.contains(&true);
        let is_open = is_hinted || are_named || self.looks_like_transport();
        self.doubt = (self.doubt.take()).or((is_open && !has_amounts).then(doubt));
        has_amounts
    }

    /// In any language: the far corner is empty or a total, and the margins are full and balance,
    /// or are headed and stand out from the costs. Few or small numbers often do so by chance.
    fn looks_like_transport(&self) -> bool {
        let (size, sum) = (self.size(), |line: &[f64]| line.iter().sum::<f64>());
        let (corner, demands) = self.numbers(ROWS, size[ROWS].saturating_sub(1));
        let is_demand = |total: f64| (total - sum(&demands)).abs() < 1e-9 * total.abs();
        let is_headed = SIDES.map(|side| self.last_label(side) > Some("")) == [true; 2];
        let is_open = corner.is_nan() || (is_headed || corner > 50.0) && is_demand(corner);
        if !is_open || (0..2).any(|side| size[side] < 3 || self.totals(side).is_some()) {
            return false;
        }
        let [costs, supplies] = SIDES.map(|it| self.numbers(it, [0, size[COLUMNS] - 1][it]).1);
        let means = [&costs, &supplies, &demands].map(|it| sum(it).abs() / it.len() as f64);
        let stand_out = means[1..].iter().all(|&it| it > 2.0 * means[0]) && size[0] + size[1] > 7;
        !costs[0].is_nan() && supplies != demands && is_demand(sum(&supplies))
            || corner.is_nan() && is_headed && stand_out
    }
}

/// Such as "Supply", "Plant capacity" or "Demand in tons", but not "Supply room".
pub(super) fn heads_amounts(label: &str) -> bool {
    let is_amount = |word: &String| AMOUNTS.iter().any(|it| is_among(word, it)) || word == "quota";
    let units = "units tons tonnes kg amount quantity qty total limit max";
    let words = words(label);
    let is_compound = matches!(&words[..], [_, last] if !is_among(last, units));
    words[usize::from(is_compound)..].iter().any(is_amount)
}

fn doubt() -> Message {
    message!(
        "a row or column could hold supplies or demands; give {} if the last row and column both do, or {} if they hold costs or totals. Amounts for one side go in a table of their own",
        crate::problem::Format::Transport.setting(),
        crate::problem::Format::Matrix.setting()
    )
}
