//! Reads a row against the columns' prices, and picks out its cheapest pairs.

mod kernels;

use std::ops::Range;

use kernels::{Pick, Reduce, Threshold};

use super::costs::Costs;
use super::entries::{Entries, Entry, with_values};
use super::passes::in_blocks;
use crate::base::order::{self, Keyed, float_key};
use crate::base::{Control, Error};
use crate::transport::vector::dispatch;

/// A row is dealt into this many groups in turn. Their minima tell how low its cheapest pairs are.
const GROUPS: usize = 32;

/// As `f64::min` for numbers that are not NaN, in one instruction.
#[inline(always)]
pub(super) fn lower(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

/// Part of a row, as estimated cost less price.
pub(super) struct Scanner {
    /// Padded with infinity to a multiple of [`GROUPS`].
    values: Vec<f64>,
    minima: [f64; GROUPS],
    columns: Range<usize>,
    row: usize,
    picked: Vec<u32>,
    /// Spare memory, to choose among too many picked columns.
    ranked: Vec<Keyed>,
    /// Rows that were gathered ahead, and their entries as doubles.
    band: (Range<usize>, Vec<f64>),
}

impl Scanner {
    pub fn new() -> Self {
        Self {
            values: Vec::new(),
            minima: [f64::INFINITY; GROUPS],
            columns: 0..0,
            row: 0,
            picked: Vec::new(),
            ranked: Vec::new(),
            band: (0..0, Vec::new()),
        }
    }

    /// For a block of a pass. Rows that lie across the storage share their cache lines, so they are
    /// gathered together.
    pub fn for_rows(costs: &Costs<'_>, rows: Range<usize>) -> Self {
        let (rows, mut scanner) = (rows.start..rows.end.min(costs.entries.rows), Self::new());
        if costs.entries.column_step != 1 && rows.len() > 1 {
            let mut band = vec![0.0; rows.len() * costs.columns];
            with_values!(costs.entries.values, entries => for column in 0..costs.columns {
                let entries = &entries[costs.entries.position(rows.start, column)..];
                for (row, entry) in band.chunks_exact_mut(costs.columns).zip(entries) {
                    row[column] = entry.nearest_double();
                }
            });
            scanner.band = (rows, band);
        }
        scanner
    }

    pub fn scan(&mut self, costs: &Costs<'_>, row: usize, prices: &[f64]) {
        self.scan_part(costs, row, 0..costs.columns, prices);
    }

    pub fn scan_part(
        &mut self,
        costs: &Costs<'_>,
        row: usize,
        columns: Range<usize>,
        prices: &[f64],
    ) {
        let length = columns.len();
        if length != self.columns.len() {
            self.values.clear();
            self.values
                .resize(length.next_multiple_of(GROUPS), f64::INFINITY);
        }
        let (values, prices) = (&mut self.values[..length], &prices[columns.clone()]);
        if costs.is_slack(row) {
            self.minima = [f64::INFINITY; GROUPS];
            for (position, (value, price)) in values.iter_mut().zip(prices).enumerate() {
                *value = -price;
                self.minima[position % GROUPS] = self.minima[position % GROUPS].min(*value);
            }
        } else {
            let (source, row) = match &self.band {
                (rows, band) if rows.contains(&row) => (
                    Entries::row_major(band, rows.len(), costs.columns),
                    row - rows.start,
                ),
                _ => (costs.entries, row),
            };
            with_values!(source.values, entries => dispatch(Reduce {
                costs,
                entries: &entries[source.position(row, columns.start)..],
                step: source.column_step,
                prices,
                values,
                minima: &mut self.minima,
            }));
        }
        (self.row, self.columns) = (row, columns);
    }

    pub fn values(&self) -> &[f64] {
        &self.values[..self.columns.len()]
    }

    pub fn least(&self) -> f64 {
        let mut minima = self.minima;
        for half in [16, 8, 4, 2, 1] {
            for position in 0..half {
                minima[position] = lower(minima[position], minima[position + half]);
            }
        }
        minima[0]
    }

    /// The columns picked last, each with its value.
    pub fn picked(&self) -> impl ExactSizeIterator<Item = (usize, f64)> {
        let pair = |&position: &u32| {
            let position = position as usize;
            (self.columns.start + position, self.values[position])
        };
        self.picked.iter().map(pair)
    }

    /// Picks every column whose value is below `threshold`.
    pub fn pick_below(&mut self, threshold: f64) {
        self.picked.clear();
        dispatch(Pick::<false> {
            values: &self.values,
            threshold,
            first_group: 0,
            enough: usize::MAX,
            picked: &mut self.picked,
        });
    }

    /// Picks the cheapest columns below `ceiling`: at most `quota`, and usually two thirds of that.
    /// Returns a value that no other column is below. `quota` is 6 to 32.
    pub fn pick_cheapest(&mut self, quota: usize, ceiling: f64) -> f64 {
        if ceiling < f64::INFINITY && self.least() >= ceiling {
            self.picked.clear();
            return ceiling;
        }
        let depth = (quota + 2) / 6;
        let minima = &self.minima;
        let threshold = lower(dispatch(Threshold { minima, depth }), ceiling);
        self.pick_below(threshold);
        if self.picked.len() > quota {
            let keyed = |&position: &u32| (float_key(self.values[position as usize]), position, 0);
            self.ranked.clear();
            self.ranked.extend(self.picked.iter().map(keyed));
            order::select(&mut self.ranked, quota);
            self.picked.clear();
            self.picked
                .extend(self.ranked[..quota].iter().map(|entry| entry.1));
            return self.values[self.ranked[quota].1 as usize];
        }
        if self.picked.len() < 2 * depth - 1 && threshold < ceiling {
            self.pick_ties(threshold, quota);
        }
        threshold
    }

    /// Each row starts elsewhere, or all would pick the same few columns.
    fn pick_ties(&mut self, threshold: f64, quota: usize) {
        dispatch(Pick::<true> {
            values: &self.values,
            threshold,
            first_group: self.row % (self.values.len() / GROUPS),
            enough: quota,
            picked: &mut self.picked,
        });
        self.picked.truncate(quota);
    }
}

/// The highest prices that keep every pair of `rows` at or above the row's potential.
pub(super) fn highest_prices(
    costs: &Costs<'_>,
    rows: &[usize],
    potentials: &[f64],
    control: &Control,
) -> Result<Vec<f64>, Error> {
    let (zeros, mut prices) = (vec![0.0; costs.columns], vec![f64::INFINITY; costs.columns]);
    let lower_by = |prices: &mut [f64], offers: &[f64], potential: f64| {
        for (price, offer) in prices.iter_mut().zip(offers) {
            *price = lower(offer - potential, *price);
        }
    };
    let work = |positions: Range<usize>| {
        let (mut scanner, mut prices) = (Scanner::new(), vec![f64::INFINITY; costs.columns]);
        for position in positions {
            scanner.scan(costs, rows[position], &zeros);
            lower_by(&mut prices, scanner.values(), potentials[position]);
        }
        prices
    };
    // A block keeps a row of prices, so it must read many.
    let entries = costs.columns.min(1024);
    for part in in_blocks(rows.len(), entries, control, &work)? {
        lower_by(&mut prices, &part, 0.0);
    }
    Ok(prices)
}
