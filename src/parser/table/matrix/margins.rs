//! Whether the outer rows and columns of a matrix hold costs, totals, or supplies and demands.

use foldhash::HashSet;

use super::frame::Frame;
use crate::base::{Diagnostic, message, quoted};
use crate::parser::sheet::{Numeral, is_word};
use crate::parser::table::vector::Vector;
use crate::parser::table::words::{
    AMOUNTS, are_alike, has_word, heads_amounts, is_total, speaks_of_totals,
};
use crate::parser::table::{COLUMNS, ROWS, Result, SIDES, Stop};
use crate::problem::{Format, Role};

/// How many lines are added up to tell totals.
const SAMPLE: usize = 8;

impl<'a> Frame<'a> {
    /// Leaves out the totals, and takes off the margins that are headed as amounts or that the
    /// format says are. A transport table gives its supplies and then its demands.
    pub(super) fn take_margins(&mut self) -> Result<Vec<Vector<'a>>> {
        let has_spacers =
            self.matrix.has_labels(COLUMNS) && self.matrix.labels[COLUMNS].contains(&String::new());
        let with_spacers = has_spacers.then(|| self.matrix.clone());
        if has_spacers || self.format == Some(Format::Transport) {
            self.matrix.drop_spacers();
        }
        let size = self.matrix.size();
        let mut margins = SIDES.map(|side| self.headed_margin(side));
        let is_stated = self.format == Some(Format::Transport);
        // "Total" heads amounts too, where it does not add up and the other margin is clear.
        for side in SIDES {
            let is_vague = margins[1 - side].is_some()
                && self.last_label(side).is_some_and(is_total)
                && !self.sums_up(side, true);
            let is_last = margins[1 - side].is_none_or(|other| other > 0);
            margins[side] = margins[side].or(size[side]
                .checked_sub(1)
                .filter(|_| is_vague || is_stated && is_last));
        }
        match margins {
            _ if self.format == Some(Format::Adjacency) => self.take_amounts_of_nodes(margins),
            [Some(row), Some(column)] if size[ROWS].min(size[COLUMNS]) > 1 => {
                self.take_amounts([row, column])
            }
            _ if is_stated => Err(Stop::of_layout(
                "a transport table needs costs, a column of supplies and a row of demands",
            )),
            _ => {
                self.drop_totals()?;
                // Saved answers count a spacer as a column, where that changes nothing.
                let [rows, columns] = self.matrix.size();
                if let Some(mut matrix) =
                    with_spacers.filter(|_| rows <= columns && self.table.question.quotas.is_none())
                {
                    let own = &self.matrix;
                    matrix.retain(COLUMNS, &|all, index| {
                        all.labels[COLUMNS][index].is_empty() && size == own.size()
                            || own.columns.binary_search(&all.columns[index]).is_ok()
                    });
                    (self.matrix.columns, self.matrix.labels[COLUMNS]) =
                        (matrix.columns, std::mem::take(&mut matrix.labels[COLUMNS]));
                }
                Ok(Vec::new())
            }
        }
    }

    /// The last or the first line that is headed as amounts, with nothing but totals beyond it.
    fn headed_margin(&self, side: usize) -> Option<usize> {
        let labels = &self.matrix.labels[side];
        let is_inner = |label: &String| !is_total(label);
        let ends = [
            labels.iter().rposition(is_inner),
            labels.iter().position(is_inner),
        ];
        let is_of_series = |index: usize| {
            labels
                .iter()
                .take(index + 2)
                .skip(index.saturating_sub(1))
                .filter(|other| are_alike(other, &labels[index]))
                .count()
                > 1
        };
        ends.into_iter()
            .flatten()
            .find(|&index| heads_amounts(&labels[index]) && !is_of_series(index))
    }

    /// The margin at `index` of `side`, which has a cell for each line of the other side.
    fn margin(&self, side: usize, index: usize, role: Role) -> Vector<'a> {
        let cells = self.matrix.line(side, index).into_iter().enumerate();
        Vector {
            role,
            sheet: self.matrix.sheet,
            cells: Vec::from_iter(
                cells.map(|(across, cell)| (self.matrix.address(side, index, across), cell)),
            ),
            labels: Vec::new(),
            touching: 0,
            side: Some(1 - side),
        }
    }

    /// Leaves out the totals beyond the margin at `index`, and gives its new index.
    fn drop_beyond(&mut self, side: usize, index: usize) -> usize {
        let labels = &self.matrix.labels[side];
        let is_last = labels[index + 1..].iter().all(|label| is_total(label));
        let beyond = if is_last {
            index + 1..labels.len()
        } else {
            0..index
        };
        let names = Vec::from_iter(
            labels[beyond.clone()]
                .iter()
                .map(|label| quoted(label).to_string()),
        );
        names
            .iter()
            .for_each(|name| self.notes.leave_out("totals", std::slice::from_ref(name)));
        self.matrix.retain(side, &|_, own| !beyond.contains(&own));
        if is_last { index } else { 0 }
    }

    fn take_amounts(&mut self, margins: [usize; 2]) -> Result<Vec<Vector<'a>>> {
        let margins = SIDES.map(|side| self.drop_beyond(side, margins[side]));
        let heads = |side: usize, role: usize| {
            has_word(&self.matrix.labels[side][margins[side]], AMOUNTS[role])
        };
        let is_transposed =
            (heads(ROWS, 0) || heads(COLUMNS, 1)) && !heads(ROWS, 1) && !heads(COLUMNS, 0);
        let roles = if is_transposed {
            [Role::Supply, Role::Demand]
        } else {
            [Role::Demand, Role::Supply]
        };
        let mut vectors = SIDES.map(|side| self.margin(side, margins[side], roles[side]));
        let [(place, corner), _] = SIDES.map(|side| vectors[side].cells.remove(margins[1 - side]));
        for side in SIDES {
            self.matrix.remove(side, margins[side]);
        }
        if !corner.is_empty() {
            let stated = self.roughly(corner);
            let sums = vectors.each_ref().map(|vector| {
                vector
                    .cells
                    .iter()
                    .map(|cell| self.roughly(cell.1))
                    .sum::<f64>()
            });
            let is_sum = |sum: f64| sum.is_nan() || (sum - stated).abs() <= 1e-6 * sum.abs();
            if stated.is_finite()
                && stated != 0.0
                && ![sums[0], sums[1], sums[0] + sums[1]]
                    .into_iter()
                    .any(is_sum)
            {
                self.table.doubt(self.table.sheet.fault(
                    place,
                    "this corner is neither the total supply nor the total demand",
                ))?;
            }
            self.notes.account.left_out.push("the last corner".into());
        }
        self.doubt_hubs(&vectors)?;
        if !is_transposed {
            vectors.reverse();
        }
        Ok(vectors.into())
    }

    /// A name on both sides that has no amount on either is a hub, through which goods go on.
    fn doubt_hubs(&self, margins: &[Vector; 2]) -> Result<()> {
        let idle = |side: usize| {
            let lines = self.matrix.labels[side]
                .iter()
                .zip(&margins[1 - side].cells);
            HashSet::from_iter(
                lines
                    .filter(|(label, cell)| !label.is_empty() && ["", "0", "-"].contains(&cell.1))
                    .map(|line| line.0),
            )
        };
        let (rows, columns) = (idle(ROWS), idle(COLUMNS));
        if let Some(hub) = self.matrix.labels[ROWS]
            .iter()
            .find(|label| rows.contains(label) && columns.contains(label) && is_word(label))
        {
            let cause = Diagnostic::from(message!(
                "{} is a row and a column with no amount, and so could be a hub",
                quoted(hub)
            ));
            self.table.doubt(cause.with_remedy(
                "To let goods go on from a column to the row of its name",
                vec![Format::Adjacency.setting()],
            ))?;
        }
        let missing = margins.iter().find_map(|margin| {
            Some((
                margin.role,
                margin.cells.iter().find(|cell| cell.1.is_empty())?.0,
            ))
        });
        missing.map_or(Ok(()), |(role, place)| {
            Err(Stop::of_layout(
                self.table
                    .sheet
                    .fault(place, format!("the {role} is missing")),
            ))
        })
    }

    /// In a network either margin may be missing, and a node that only passes on has no amount.
    fn take_amounts_of_nodes(&mut self, margins: [Option<usize>; 2]) -> Result<Vec<Vector<'a>>> {
        let mut vectors = Vec::new();
        for side in SIDES {
            let Some(index) = margins[side].map(|index| self.drop_beyond(side, index)) else {
                continue;
            };
            let label = &self.matrix.labels[side][index];
            let role = match AMOUNTS.map(|known| has_word(label, known)) {
                [true, false] => Role::Supply,
                [false, true] => Role::Demand,
                _ => {
                    return Err(Stop::of_layout(message!(
                        "{} does not say which sign a supply has",
                        quoted(label)
                    )));
                }
            };
            let mut vector = self.margin(side, index, role);
            self.matrix.remove(side, index);
            let mut labels = Vec::new();
            let mut across = self.matrix.labels[1 - side].iter();
            vector.cells.retain(|cell| {
                let label = across.next().filter(|label| {
                    !["", "-"].contains(&cell.1) && !heads_amounts(label) && !is_total(label)
                });
                labels.extend(label.cloned());
                label.is_some()
            });
            (vector.labels, vector.side) = (vec![labels], None);
            vectors.push(vector);
        }
        self.drop_totals()?;
        Ok(vectors)
    }

    pub(super) fn roughly(&self, cell: &str) -> f64 {
        Numeral::roughly(cell, self.table.sheet.delimiter())
    }

    /// The last label; `None` if there is none before it, or it goes on a series such as "Job 1".
    pub(super) fn last_label(&self, side: usize) -> Option<&str> {
        let [before, label] = self.matrix.labels[side].last_chunk()?;
        (!are_alike(before, label)).then_some(label)
    }

    /// The numbers of a row or column. NaN stands for any other cell.
    pub(super) fn numbers(&self, side: usize, index: usize) -> Vec<f64> {
        Vec::from_iter(
            self.matrix
                .line(side, index)
                .iter()
                .map(|cell| self.roughly(cell)),
        )
    }

    fn sums_up(&self, side: usize, is_named: bool) -> bool {
        let count = self.matrix.size()[side];
        count > 0 && self.holds_totals(side, count - 1, is_named)
    }

    /// Whether the line `own` holds the sums of the others or, under a label, their means. Unless it
    /// `is_named`, that takes three totals of three costs, or five of two.
    fn holds_totals(&self, side: usize, own: usize, is_named: bool) -> bool {
        let (labels, size) = (&self.matrix.labels[side], self.matrix.size());
        let (has_label, mut evidence) = (!labels[own].is_empty(), 0);
        // A mean is rounded for show. In costs of the form a + b, one line is often near it.
        let rounding = match (has_label, is_named) {
            (false, _) => 0.0,
            (true, false) => 0.001,
            (true, true) => 0.01,
        };
        let is_summed = |across: usize| {
            let numbers = self.numbers(1 - side, across);
            let is_cost = |index: usize| {
                index != own
                    && numbers[index].is_finite()
                    && !(is_named && is_total(&labels[index]))
            };
            let (total, costs) = (
                numbers[own],
                Vec::from_iter(
                    (0..size[side])
                        .filter(|&index| is_cost(index))
                        .map(|index| numbers[index]),
                ),
            );
            let ends = [f64::min, f64::max].map(|end| costs.iter().copied().fold(f64::NAN, end));
            // Costs may be all alike, or all tiny beside one.
            let slack = rounding * (ends[1] - ends[0]).min(total.abs()) + 1e-9 * total.abs();
            let (sum, count): (f64, _) = (costs.iter().sum(), costs.len());
            let is_whole_mean =
                is_named && total.fract() == 0.0 && (sum / count as f64 - total).abs() <= 0.5;
            if total.is_finite() && !costs.contains(&total) {
                evidence += count.clamp(1, 3) - 1;
            }
            (sum - total).abs() <= slack
                || has_label && (sum / count as f64 - total).abs() <= slack
                || is_named && ends.contains(&total)
                || is_whole_mean && !speaks_of_totals(&labels[own])
                || total.is_nan() && (across > 1 || is_named)
        };
        (size[side] > 2 || is_named)
            && (0..size[1 - side].min(SAMPLE)).all(is_summed)
            && (is_named || evidence >= 5)
    }

    /// Whether the last row or column holds totals, whatever its label.
    pub(super) fn ends_in_totals(&self, side: usize) -> bool {
        let Some(label) = self.last_label(side) else {
            return false;
        };
        let (own, others) = (&self.matrix.labels[side], &self.matrix.labels[1 - side]);
        // A table of distances has the same labels on both sides all along.
        let is_shared = others.last().is_some_and(|other| other == label) && others[0] != own[0];
        let is_vague = has_word(label, "all total totals sum average mean avg");
        own.len() > 2 && self.sums_up(side, is_vague || is_shared)
            || is_vague && is_shared && self.table.reading().is_saved
    }

    /// Leaves out the last lines if they are headed as totals or hold some, and a first "Total".
    fn drop_totals(&mut self) -> Result<()> {
        let mut totals = [Vec::new(), Vec::new()];
        for side in SIDES {
            let labels = &self.matrix.labels[side];
            let first = labels
                .iter()
                .take_while(|label| is_total(label) && speaks_of_totals(label))
                .count();
            let headed = labels[first..]
                .iter()
                .rev()
                .take_while(|label| is_total(label))
                .count();
            totals[side] = Vec::from_iter((0..first).chain(labels.len() - headed..labels.len()));
            if let Some(&index) = totals[side]
                .iter()
                .take(SAMPLE)
                .find(|&&index| !self.holds_totals(side, index, true))
            {
                let cause = message!(
                    "{} heads numbers that are not the sums or the means of the others",
                    quoted(&labels[index])
                );
                let cause = self
                    .table
                    .sheet
                    .fault(self.matrix.address(side, index, 0), cause);
                let are_two = SIDES
                    .iter()
                    .all(|&side| self.last_label(side).is_some_and(is_total));
                self.table.doubt(self.offer_transport(cause, are_two))?;
            }
            if headed == 0 && first < labels.len() && self.ends_in_totals(side) {
                totals[side].push(labels.len() - 1);
            }
        }
        for side in SIDES {
            let places = self.matrix.places(side);
            for &index in &totals[side] {
                let name = match &*self.matrix.labels[side][index] {
                    "" => (places[index] + 1).to_string(),
                    label => quoted(label).to_string(),
                };
                self.notes.leave_out("totals", &[name]);
            }
            self.matrix.retain(side, &|_, index| {
                totals[side].binary_search(&index).is_err()
            });
        }
        Ok(())
    }
}
