//! The costs that the engines minimise: each known exactly, and estimated as a double.

use super::entries::{Cell, Entries, Entry, Values, with_values};
use super::survey::Sizes;
use crate::base::Binary;
use crate::transport::fixed::FINEST;
use crate::transport::powers::{magnitude, times_power_of_two};

/// Estimates stay below 2 to this power, which leaves room for the engines' sums.
const HIGHEST_ESTIMATE: i32 = 960;

/// A matrix with its signs turned for maximising, and with its high entries capped.
#[derive(Clone, Copy)]
pub(super) struct Costs<'a> {
    pub entries: Entries<'a>,
    /// One more than `entries` has, if a last row of zeros takes the columns that are left over.
    pub rows: usize,
    pub columns: usize,
    /// Turns an entry into its estimate: plus or minus 2 to the power `-shrink`.
    pub factor: f64,
    pub shrink: i32,
    /// The estimate of every capped entry.
    pub cap: f64,
    /// No estimate is higher. Where pairs are gated or forbidden, most are just this.
    pub top: f64,
    /// The cap on all entries, if there is one. Otherwise only forbidden pairs are capped, at
    /// 2 to the power `highest_bit`, which is more than any path of other pairs can save.
    limit: Option<f64>,
    /// Every cost is a multiple of 2 to this power.
    pub lowest_bit: i32,
    /// No cost exceeds 2 to this power in size.
    pub highest_bit: i32,
}

impl<'a> Costs<'a> {
    /// `limit` is finite, and in the entries' own sign.
    pub fn new(entries: Entries<'a>, sizes: Sizes, maximize: bool, limit: Option<f64>) -> Self {
        let last_bit = |size: f64, digits: u32| match size.is_finite() {
            true => (magnitude(size) - digits as i32).max(FINEST),
            false => 0,
        };
        let mut lowest_bit = match entries.values {
            Values::F64(_) => last_bit(sizes.smallest, f64::MANTISSA_DIGITS),
            Values::F32(_) => last_bit(sizes.smallest, f32::MANTISSA_DIGITS),
            Values::I64(_) | Values::I32(_) => 0,
        };
        let mut largest = sizes.largest;
        if let Some(limit) = limit {
            lowest_bit = lowest_bit.min(last_bit(limit, f64::MANTISSA_DIGITS));
            largest = largest.max(limit.abs());
        }
        let highest_bit = magnitude(largest) + path_bits(&entries);
        let shrink = (highest_bit - HIGHEST_ESTIMATE).max(0);
        let sign = if maximize { -1.0 } else { 1.0 };
        let factor = times_power_of_two(sign, -shrink);
        let penalty = times_power_of_two(1.0, highest_bit - shrink);
        let cap = limit.map_or(penalty, |limit| limit * factor);
        Self {
            entries,
            rows: entries.rows,
            columns: entries.columns,
            factor,
            shrink,
            cap,
            top: cap.min(sizes.top * factor.abs()),
            limit: limit.map(|limit| limit * sign),
            lowest_bit,
            highest_bit,
        }
    }

    /// Costs that need no pass over the entries. They are capped where doubles might overflow or
    /// round, so a plan is the true optimum only if it has no capped pair that is below the limit.
    /// Whoever reads them must watch for NaN, and for entries beyond `highest_bit` the other way.
    #[inline]
    pub fn unsurveyed(entries: Entries<'a>, maximize: bool, limit: Option<f64>) -> Self {
        let highest_bit = match entries.values {
            Values::I64(_) => f64::MANTISSA_DIGITS as i32,
            _ => HIGHEST_ESTIMATE,
        };
        let factor = if maximize { -1.0 } else { 1.0 };
        let (limit, most) = (
            limit.map(|limit| limit * factor),
            times_power_of_two(1.0, highest_bit),
        );
        let cap = limit.filter(|&limit| limit < most).unwrap_or(most);
        Self {
            entries,
            rows: entries.rows,
            columns: entries.columns,
            factor,
            shrink: 0,
            cap,
            top: cap,
            limit,
            lowest_bit: FINEST,
            highest_bit,
        }
    }

    /// The estimates of some rows and columns, which are copied into `store`.
    pub fn part<'b>(
        &self,
        rows: &[usize],
        columns: &[usize],
        store: &'b mut Vec<f64>,
    ) -> Costs<'b> {
        store.reserve_exact(rows.len() * columns.len());
        for &row in rows {
            if self.is_slack(row) {
                store.resize(store.len() + columns.len(), 0.0);
                continue;
            }
            let (first, step) = (self.entries.position(row, 0), self.entries.column_step);
            with_values!(self.entries.values, values => {
                let entry = |column: usize| values[first + column * step].nearest_double();
                store.extend(columns.iter().map(|&column| self.estimate_of(entry(column))));
            });
        }
        Costs {
            entries: Entries::row_major(store, rows.len(), columns.len()),
            rows: rows.len(),
            columns: columns.len(),
            factor: 1.0,
            ..*self
        }
    }

    pub fn estimates_are_exact(&self) -> bool {
        let is_long = matches!(self.entries.values, Values::I64(_));
        self.shrink == 0 && !(is_long && self.highest_bit > f64::MANTISSA_DIGITS as i32)
    }

    /// For an assignment: with a slack row, if there are spare columns.
    pub fn balanced(self) -> Self {
        Self {
            rows: self.rows + usize::from(self.rows < self.columns),
            ..self
        }
    }

    /// The costs must have no slack row.
    pub fn transposed(self) -> Self {
        Self {
            entries: self.entries.transposed(),
            rows: self.columns,
            columns: self.rows,
            ..self
        }
    }

    pub fn has_limit(&self) -> bool {
        self.limit.is_some()
    }

    pub fn is_capped_at_limit(&self) -> bool {
        self.limit == Some(self.cap)
    }

    /// Whether a plan may use pairs at the top cost.
    pub fn allows_top(&self) -> bool {
        self.limit.is_some() || self.top < self.cap
    }

    /// Costs with the same optimal plans and a narrower range, given the sizes of all entries but
    /// a big M. Any cost that outweighs every path of other pairs does as well as that one.
    pub fn without_big_m(&self, big_m: f64, rest: Sizes) -> Option<Self> {
        let (sign, maximize) = (self.factor.signum(), self.factor < 0.0);
        let enough = times_power_of_two(1.0, magnitude(rest.largest) + path_bits(&self.entries));
        let limit = self.limit.unwrap_or(enough);
        (limit < big_m).then(|| Self::new(self.entries, rest, maximize, Some(limit * sign)))
    }

    pub fn is_slack(&self, row: usize) -> bool {
        row == self.entries.rows
    }

    /// The bits that hold any potential, or the difference of two reduced costs, with its sign.
    pub fn exact_bits(&self) -> i32 {
        self.highest_bit + path_bits(&self.entries) + 4 - self.lowest_bit
    }

    /// The cost times 2 to the power `-shrink`, to the nearest double.
    #[inline(always)]
    pub fn estimate(&self, row: usize, column: usize) -> f64 {
        match self.is_slack(row) {
            true => 0.0,
            false => self.estimate_of(self.entries.nearest_double(row, column)),
        }
    }

    #[inline(always)]
    pub fn estimate_of(&self, entry: f64) -> f64 {
        let cost = entry * self.factor;
        if cost < self.cap { cost } else { self.cap }
    }

    #[inline(always)]
    pub fn exact(&self, row: usize, column: usize) -> Binary {
        self.uncapped(row, column).unwrap_or_else(|| {
            let limit = self.limit.and_then(Binary::from_f64);
            limit.unwrap_or(Binary::new(1, self.highest_bit))
        })
    }

    /// The exact cost, unless the pair is forbidden or not below the limit.
    #[inline(always)]
    fn uncapped(&self, row: usize, column: usize) -> Option<Binary> {
        if self.is_slack(row) {
            return Some(Binary::new(0, 0));
        }
        let is_negated = self.factor < 0.0;
        match self.entries.cell(row, column) {
            Cell::Real(entry) => {
                let cost = if is_negated { -entry } else { entry };
                Binary::from_f64(cost).filter(|_| self.limit.is_none_or(|limit| cost < limit))
            }
            Cell::Whole(entry) => {
                let cost = i128::from(entry) * if is_negated { -1 } else { 1 };
                let is_below = self.limit.is_none_or(|limit| cost < limit.ceil() as i128);
                is_below.then_some(Binary::new(cost, 0))
            }
        }
    }

    #[inline]
    pub fn is_capped(&self, row: usize, column: usize) -> bool {
        self.estimate(row, column) >= self.cap && self.uncapped(row, column).is_none()
    }

    /// Whether a plan may use the pair. Under a limit any may, at the limit's cost.
    pub fn allows(&self, row: usize, column: usize) -> bool {
        self.limit.is_some() || !self.is_capped(row, column)
    }
}

/// A path has fewer than 2 to this power pairs.
fn path_bits(entries: &Entries<'_>) -> i32 {
    (entries.rows + entries.columns + 1).ilog2() as i32 + 1
}
