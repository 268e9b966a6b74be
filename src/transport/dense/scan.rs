//! Reads a row against the columns' prices, and picks out its cheapest pairs.

use std::ops::Range;

use super::costs::Costs;
use super::entries::{Entry, load, with_values};
use super::vector::{Kernel, LANES, Vector, dispatch};

/// A row is dealt into this many groups in turn. Their minima tell how low its cheapest pairs are.
const GROUPS: usize = 32;

/// Part of a row, as estimated cost less price.
pub(super) struct Scanner {
    /// Padded with infinity to a multiple of [`GROUPS`].
    values: Vec<f64>,
    minima: [f64; GROUPS],
    columns: Range<usize>,
    row: usize,
    picked: Vec<u32>,
}

impl Scanner {
    pub fn new() -> Self {
        Self {
            values: Vec::new(),
            minima: [f64::INFINITY; GROUPS],
            columns: 0..0,
            row: 0,
            picked: Vec::new(),
        }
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
            for (place, (value, price)) in values.iter_mut().zip(prices).enumerate() {
                *value = -price;
                self.minima[place % GROUPS] = self.minima[place % GROUPS].min(*value);
            }
        } else {
            let first = costs.entries.place(row, columns.start);
            with_values!(costs.entries.values, entries => dispatch(Reduce {
                costs,
                entries: &entries[first..],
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
        let lower = |least: f64, &value: &f64| if value < least { value } else { least };
        self.minima.iter().fold(f64::INFINITY, lower)
    }

    /// The columns picked last, each with its value.
    pub fn picked(&self) -> impl ExactSizeIterator<Item = (usize, f64)> {
        let pair = |&place: &u32| {
            let place = place as usize;
            (self.columns.start + place, self.values[place])
        };
        self.picked.iter().map(pair)
    }

    /// Picks every column whose value is below `bar`.
    pub fn pick_below(&mut self, bar: f64) {
        self.picked.clear();
        dispatch(Pick::<false> {
            values: &self.values,
            bar,
            first_group: 0,
            enough: usize::MAX,
            picked: &mut self.picked,
        });
    }

    /// Picks the cheapest columns below `ceiling`: at most `quota`, and at least 2/3 of that if
    /// there are so many. Returns a value that no other column is below. `quota` is 2 to 32.
    pub fn pick_cheapest(&mut self, quota: usize, ceiling: f64) -> f64 {
        if ceiling < f64::INFINITY && self.least() >= ceiling {
            self.picked.clear();
            return ceiling;
        }
        let rank = (2 * quota).div_ceil(3);
        let bar = dispatch(Ranked {
            minima: &self.minima,
            rank,
        })
        .min(ceiling);
        self.pick_below(bar);
        if self.picked.len() > quota {
            let value = |&place: &u32| self.values[place as usize];
            let by_value = |one: &u32, other: &u32| value(one).total_cmp(&value(other));
            let bound = value(self.picked.select_nth_unstable_by(quota, by_value).1);
            self.picked.truncate(quota);
            return bound;
        }
        if self.picked.len() < rank && bar < ceiling {
            self.pick_ties(bar, quota);
        }
        bar
    }

    /// Each row starts elsewhere, or all would pick the same few columns.
    fn pick_ties(&mut self, bar: f64, quota: usize) {
        let before = self.picked.len();
        dispatch(Pick::<true> {
            values: &self.values,
            bar,
            first_group: self.row % (self.values.len() / GROUPS),
            enough: quota,
            picked: &mut self.picked,
        });
        let ties = &mut self.picked[before..];
        let scrambled = (self.row as u32).wrapping_mul(0x9E37_79B1) >> 16;
        ties.rotate_left(scrambled as usize % ties.len().max(1));
        self.picked.truncate(quota);
    }
}

struct Reduce<'a, T> {
    costs: &'a Costs<'a>,
    entries: &'a [T],
    prices: &'a [f64],
    values: &'a mut [f64],
    minima: &'a mut [f64; GROUPS],
}

impl<T: Entry> Kernel for Reduce<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (factor, cap) = (V::splat(self.costs.factor), V::splat(self.costs.cap));
        let step = self.costs.entries.column_step;
        let mut minima = [V::splat(f64::INFINITY); GROUPS / LANES];
        let (values, last_values) = self.values.as_chunks_mut::<GROUPS>();
        let (prices, last_prices) = self.prices.as_chunks::<GROUPS>();
        let done = values.len() * GROUPS;
        if step == 1 {
            let entries = self.entries.as_chunks::<GROUPS>().0;
            for ((values, prices), entries) in values.iter_mut().zip(prices).zip(entries) {
                for (part, minimum) in minima.iter_mut().enumerate() {
                    let at = part * LANES;
                    let cost = (load::<V, T>(&entries[at..]) * factor).min(cap);
                    let value = cost - V::load(&prices[at..]);
                    value.store(&mut values[at..]);
                    *minimum = minimum.min(value);
                }
            }
        } else {
            for (chunk, (values, prices)) in values.iter_mut().zip(prices).enumerate() {
                for (part, minimum) in minima.iter_mut().enumerate() {
                    let at = part * LANES;
                    let entries = &self.entries[(chunk * GROUPS + at) * step..];
                    let entries = [0, step, 2 * step, 3 * step].map(|place| entries[place]);
                    let cost = (load::<V, T>(&entries) * factor).min(cap);
                    let value = cost - V::load(&prices[at..]);
                    value.store(&mut values[at..]);
                    *minimum = minimum.min(value);
                }
            }
        }
        for (part, minimum) in minima.iter().enumerate() {
            minimum.store(&mut self.minima[part * LANES..]);
        }
        let last = last_values.iter_mut().zip(last_prices).zip(self.minima);
        for (place, ((value, price), minimum)) in (done..).zip(last) {
            let entry = self.entries[place * step].nearest_double();
            *value = self.costs.estimate_of(entry) - price;
            *minimum = if *value < *minimum { *value } else { *minimum };
        }
    }
}

/// The minimum that stands at `rank`, from 0, in increasing order.
struct Ranked<'a> {
    minima: &'a [f64; GROUPS],
    rank: usize,
}

impl Kernel for Ranked<'_> {
    type Output = f64;

    #[inline(always)]
    fn run<V: Vector>(self) -> f64 {
        // It is the largest that has no more than `rank` below it.
        let mut ranked = f64::NEG_INFINITY;
        for own in self.minima.as_chunks::<{ GROUPS / 2 }>().0 {
            let mut below = [0u64; GROUPS / 2];
            for other in self.minima {
                for (count, own) in below.iter_mut().zip(own) {
                    *count += u64::from(other < own);
                }
            }
            for (&count, &own) in below.iter().zip(own) {
                let is_low = count <= self.rank as u64;
                let own = std::hint::select_unpredictable(is_low, own, f64::NEG_INFINITY);
                ranked = if own > ranked { own } else { ranked };
            }
        }
        ranked
    }
}

/// Lists the places of the values below the bar, or with `TIES` of those on it.
struct Pick<'a, const TIES: bool> {
    values: &'a [f64],
    bar: f64,
    first_group: usize,
    /// It may stop once the list is this long.
    enough: usize,
    picked: &'a mut Vec<u32>,
}

impl<const TIES: bool> Kernel for Pick<'_, TIES> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let bar = V::splat(self.bar);
        let chunks = self.values.as_chunks::<GROUPS>().0;
        for chunk in (self.first_group..chunks.len()).chain(0..self.first_group) {
            let mut hits = 0;
            for at in (0..GROUPS).step_by(LANES) {
                let values = V::load(&chunks[chunk][at..]);
                let hit = if TIES {
                    values.equal(bar)
                } else {
                    values.less(bar)
                };
                hits |= hit.bits() << at;
            }
            while hits != 0 {
                self.picked
                    .push((chunk * GROUPS) as u32 + hits.trailing_zeros());
                hits &= hits - 1;
            }
            if TIES && self.picked.len() >= self.enough {
                return;
            }
        }
    }
}
