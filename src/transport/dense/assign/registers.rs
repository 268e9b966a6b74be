//! The search of [`small`](super::small) and the argument of [`proof`](super::proof), for a matrix
//! whose rows fit a few registers and whose sets of columns fit a word.
//!
//! The rows and columns that a solve leaves in doubt are solved again, at their own scale. At 16
//! a side a call from Python takes less than half of the time that it would with those two.

use super::padded;
use super::proof::ROUNDING;
use crate::transport::dense::costs::Costs;
use crate::transport::vector::{Kernel, LANES, Vector, dispatch};

/// From about here on, the search over whole rows is as fast.
pub(super) const MAX_COLUMNS: usize = 32;
/// If at most one column in so many is the cheapest of some row, the rows are lowered by the middle
/// of their range instead. That spares a quarter of the steps on products and on distant clouds.
const CROWDED: u32 = 4;
/// A distance's last bits are replaced by its column and, above that, by whether it is taken.
const TAKEN: u64 = MAX_COLUMNS as u64;
const TAG: u64 = 2 * TAKEN - 1;
/// As a share of the largest potential: how far below 0 the tags may leave a reduced cost.
const SLIP: f64 = 1.0 / (1u64 << 40) as f64;
/// A set mask is a NaN, which comparisons and `min` pass over.
const SET: f64 = f64::from_bits(u64::MAX);

/// The masks of one column are those that start so many doubles before the middle.
static WINDOW: [f64; 2 * MAX_COLUMNS] = {
    let mut window = [0.0; 2 * MAX_COLUMNS];
    window[MAX_COLUMNS] = SET;
    window
};

/// Each row's column in an exact optimum. `None` if the matrix is too large, or if doubles cannot
/// show an optimum. The estimates must be exact.
pub(super) fn solve(costs: &Costs<'_>) -> Option<[u8; MAX_COLUMNS]> {
    let is_tiny = costs.rows > 0 && costs.columns <= MAX_COLUMNS;
    is_tiny.then(|| dispatch(Solve(costs)))?
}

struct Solve<'a>(&'a Costs<'a>);

impl Kernel for Solve<'_> {
    type Output = Option<[u8; MAX_COLUMNS]>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self(costs) = self;
        match costs.columns {
            ..=8 if V::IS_USUAL => solve_in::<V, 2>(costs, &mut [[[0.0; LANES]; 2]; 8]),
            ..=16 if V::IS_USUAL => solve_in::<V, 4>(costs, &mut [[[0.0; LANES]; 4]; 16]),
            _ => solve_in::<V, 8>(costs, &mut vec![[[0.0; LANES]; 8]; costs.rows]),
        }
    }
}

#[inline(always)]
fn solve_in<V: Vector, const VECTORS: usize>(
    costs: &Costs<'_>,
    estimates: &mut [Line<VECTORS>],
) -> Option<[u8; MAX_COLUMNS]> {
    let flat = estimates.as_flattened_mut().as_flattened_mut();
    padded::copy(costs, flat, VECTORS * LANES).then_some(())?;
    let first = |count: usize| u32::MAX >> (MAX_COLUMNS - count);
    let mut part = Part::<V, VECTORS> {
        estimates,
        rows: first(costs.rows),
        columns: first(costs.columns),
        free: 0,
        column_of: [0; MAX_COLUMNS],
        row_of: [0; MAX_COLUMNS],
        own_costs: [[0.0; LANES]; VECTORS],
        prices: [[0.0; LANES]; VECTORS],
        tags: [V::splat(0.0); VECTORS],
    };
    loop {
        part.pair_all();
        let core = part.core()?;
        if core == 0 || part.is_exact() {
            return Some(part.column_of);
        }
        if core == part.columns {
            return None;
        }
        let owners = members(core & !part.free).map(|column| 1 << part.row_of[column]);
        (part.rows, part.columns) = (owners.sum(), core);
    }
}

/// The positions of the set bits, in order.
#[inline(always)]
pub(super) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize % MAX_COLUMNS);
        set &= set.wrapping_sub(1);
        first
    })
}

/// A number for each column.
type Line<const VECTORS: usize> = [[f64; LANES]; VECTORS];

/// Some rows, and no fewer columns.
struct Part<'a, V, const VECTORS: usize> {
    estimates: &'a [Line<VECTORS>],
    rows: u32,
    columns: u32,
    free: u32,
    column_of: [u8; MAX_COLUMNS],
    row_of: [u8; MAX_COLUMNS],
    /// What each taken column costs its row.
    own_costs: Line<VECTORS>,
    /// NaN outside the part.
    prices: Line<VECTORS>,
    tags: [V; VECTORS],
}

impl<V: Vector, const VECTORS: usize> Part<'_, V, VECTORS> {
    /// The mask of a set's columns, in the vector `at`.
    #[inline(always)]
    fn mask(set: u32, at: usize) -> V {
        V::mask(set >> (at * LANES))
    }

    /// The reverse of [`mask`](Self::mask).
    #[inline(always)]
    fn set(mask: V, at: usize) -> u32 {
        mask.bits() << (at * LANES)
    }

    /// As [`mask`](Self::mask) for one column, with less delay.
    #[inline(always)]
    fn mask_of(column: usize, at: usize) -> V {
        V::load(&WINDOW[MAX_COLUMNS - column % MAX_COLUMNS + at * LANES..])
    }

    /// The potential of the column's row.
    #[inline(always)]
    fn potential(&self, column: usize) -> f64 {
        self.own_costs.as_flattened()[column] - self.prices.as_flattened()[column]
    }

    /// Returns the column that the row had.
    #[inline(always)]
    fn pair(&mut self, row: usize, column: usize) -> usize {
        self.own_costs.as_flattened_mut()[column] = self.estimates[row].as_flattened()[column];
        self.row_of[column] = row as u8;
        std::mem::replace(&mut self.column_of[row], column as u8).into()
    }

    #[inline(always)]
    fn pair_all(&mut self) {
        for at in 0..VECTORS {
            self.prices[at] = Self::mask(!self.columns, at).lanes();
            self.own_costs[at] = [0.0; LANES];
        }
        self.free = self.columns;
        let mut unpaired = self.rows;
        // Spare columns must have no price.
        if self.rows.count_ones() == self.columns.count_ones() {
            unpaired ^= self.reduce_columns();
        }
        for at in 0..VECTORS {
            let tag = |lane: usize| f64::from_bits((at * LANES + lane) as u64);
            let taken = Self::mask(!self.free, at).and(V::splat(f64::from_bits(TAKEN)));
            self.tags[at] = V::new([tag(0), tag(1), tag(2), tag(3)]).or(taken);
        }
        for row in members(unpaired) {
            self.augment(row);
        }
    }

    /// The least and the highest cost of a row, while there are no prices.
    #[inline(always)]
    fn range(&self, row: usize) -> [V; 2] {
        let (mut least, mut most) = (V::splat(f64::MAX), V::splat(f64::MIN));
        for (&costs, &outside) in self.estimates[row].iter().zip(&self.prices) {
            let costs = V::new(costs).or(V::new(outside));
            (least, most) = (costs.min(least), costs.max(most));
        }
        let zero = V::splat(0.0);
        [least.least(), zero - (zero - most).least()]
    }

    /// Each column's least cost and its row, once every row is lowered by its own least cost or by
    /// the middle of its range.
    #[inline(always)]
    fn minima(&self, is_centred: bool) -> [Line<VECTORS>; 2] {
        let mut least = [[f64::INFINITY; LANES]; VECTORS];
        let mut sources = [[0.0; LANES]; VECTORS];
        for row in members(self.rows) {
            let (source, [low, high]) = (V::splat(f64::from_bits(row as u64)), self.range(row));
            let level = match is_centred {
                true => (low + high) * V::splat(0.5),
                false => low,
            };
            for at in 0..VECTORS {
                let (costs, known) = (V::new(self.estimates[row][at]) - level, V::new(least[at]));
                sources[at] = costs
                    .less(known)
                    .select(source, V::new(sources[at]))
                    .lanes();
                least[at] = costs.min(known).lanes();
            }
        }
        [least, sources]
    }

    /// Prices each column at its minimum, and returns the rows that this gives a column.
    #[inline(always)]
    fn reduce_columns(&mut self) -> u32 {
        let [mut least, mut sources] = self.minima(false);
        let mut favourites = 0;
        for (at, &least) in least.iter().enumerate() {
            favourites |= Self::set(V::new(least).equal(V::splat(0.0)), at);
        }
        if (favourites & self.columns).count_ones() * CROWDED <= self.rows.count_ones() {
            [least, sources] = self.minima(true);
        }
        for (prices, least) in self.prices.iter_mut().zip(least) {
            *prices = V::new(least).or(V::new(*prices)).lanes();
        }
        // A row keeps the last of its columns, which needs no branch.
        let mut paired = 0;
        for column in members(self.columns) {
            let row = sources.as_flattened()[column].to_bits() as usize % MAX_COLUMNS;
            self.pair(row, column);
            paired |= 1 << row;
        }
        for row in members(paired) {
            self.free ^= 1 << self.column_of[row];
        }
        paired
    }

    /// Dijkstra's search from `start` to the nearest free column.
    #[inline(always)]
    fn augment(&mut self, start: usize) {
        let untagged = V::splat(f64::from_bits(!TAG));
        // These two become NaN once a column is reached.
        let (mut tags, mut prices) = (self.tags, self.tags);
        for (price, own) in prices.iter_mut().zip(self.prices) {
            *price = V::new(own);
        }
        let mut distances = [[f64::INFINITY; LANES]; VECTORS];
        let mut sources = [[0.0; LANES]; VECTORS];
        let (mut row, mut offset) = (start, V::splat(0.0));
        let mut is_first = true;
        let (mut column, length) = loop {
            let (costs, source) = (&self.estimates[row], V::splat(f64::from_bits(row as u64)));
            let mut least = [V::splat(f64::MAX); 2];
            for at in 0..VECTORS {
                let offer = V::new(costs[at]) - prices[at] + offset;
                let known = V::new(distances[at]);
                let is_shorter = offer.less(known);
                sources[at] = is_shorter.select(source, V::new(sources[at])).lanes();
                let distance = offer.min(known);
                distances[at] = distance.lanes();
                least[at % 2] = distance.and(untagged).or(tags[at]).min(least[at % 2]);
            }
            let key = least[0].min(least[1]).least();
            let tag = key.lanes()[0].to_bits();
            let column = tag as usize % (VECTORS * LANES);
            if tag & TAKEN == 0 {
                break (column, distances.as_flattened()[column]);
            }
            if std::mem::take(&mut is_first) && (tag as i64) < 0 {
                // Tags order negative distances the wrong way, so these start again from 0.
                offset = V::splat(-distances.as_flattened()[column]);
                distances = [[f64::INFINITY; LANES]; VECTORS];
                continue;
            }
            row = self.row_of[column].into();
            // The key is the distance but for its last bits, and is at hand an eighth of a step sooner.
            offset = key.and(untagged) - V::splat(self.potential(column));
            for at in 0..VECTORS {
                let reached = Self::mask_of(column, at);
                (tags[at], prices[at]) = (tags[at].or(reached), prices[at].or(reached));
            }
        };
        let zero = V::splat(0.0);
        for at in 0..VECTORS {
            let fall = (V::splat(length) - V::new(distances[at])).max(zero);
            let fall = tags[at].equal(tags[at]).select(zero, fall);
            self.prices[at] = (V::new(self.prices[at]) - fall).lanes();
            let taken = Self::mask_of(column, at).and(V::splat(f64::from_bits(TAKEN)));
            self.tags[at] = self.tags[at].or(taken);
        }
        self.free ^= 1 << column;
        loop {
            let row = sources.as_flattened()[column].to_bits() as usize;
            column = self.pair(row, column);
            if row == start {
                return;
            }
        }
    }

    /// Columns that hold every cycle of doubtful pairs, unless a reduced cost is too far below 0.
    #[inline(always)]
    fn core(&self) -> Option<u32> {
        let zero = V::splat(0.0);
        let mut largest = zero;
        for (&own_costs, &prices) in self.own_costs.iter().zip(&self.prices) {
            let (own_costs, prices) = (V::new(own_costs), V::new(prices));
            largest = prices.abs().max((own_costs - prices).abs().max(largest));
        }
        let largest = -(zero - largest).least().lanes()[0];
        let steps = f64::from(self.rows.count_ones() + 1);
        let reach = V::splat(steps * (largest * (SLIP + ROUNDING) + f64::MIN_POSITIVE));
        // Where each column's row might go instead.
        let (mut doubts, mut least) = ([[0; LANES]; VECTORS], [zero; 2]);
        let doubts = doubts.as_flattened_mut();
        let mut core = 0;
        for column in members(self.columns & !self.free) {
            let costs = &self.estimates[usize::from(self.row_of[column])];
            let (potential, mut near) = (V::splat(self.potential(column)), 0);
            for at in 0..VECTORS {
                let reduced_costs = V::new(costs[at]) - V::new(self.prices[at]) - potential;
                least[at % 2] = reduced_costs.min(least[at % 2]);
                near |= Self::set(reduced_costs.less(reach), at);
            }
            doubts[column] = near & !(1 << column);
            core |= doubts[column];
        }
        if least[0].min(least[1]).least().lanes()[0] < -largest * SLIP {
            return None;
        }
        if core & self.free != 0 {
            // To take a free column sets another free, which loses its price.
            let mut cheap = 0;
            for (at, &prices) in self.prices.iter().enumerate() {
                cheap |= Self::set((zero - V::new(prices)).less(reach), at);
            }
            members(self.free).for_each(|column| doubts[column] = cheap & !self.free);
            core |= cheap & !self.free;
        }
        loop {
            let (mut tails, mut heads) = (0, 0);
            for column in members(core) {
                tails |= u32::from(doubts[column] & core != 0) << column;
                heads |= doubts[column];
            }
            if tails & heads == core {
                return Some(core);
            }
            core = tails & heads;
        }
    }

    /// Whether the potentials are a proof as they stand, as with whole costs or equal ones.
    #[inline(always)]
    fn is_exact(&self) -> bool {
        members(self.columns & !self.free).all(|column| {
            let costs = &self.estimates[usize::from(self.row_of[column])];
            let potential = V::splat(self.potential(column));
            let (mut sound, mut tight) = (0, 0);
            for (at, (&costs, &prices)) in costs.iter().zip(&self.prices).enumerate() {
                let (costs, prices) = (V::new(costs), V::new(prices));
                let sums = potential + prices;
                // Taking the larger term from a sum is exact, so this shows any rounding.
                let is_exact = (sums - potential)
                    .equal(prices)
                    .and((sums - prices).equal(potential));
                let is_tight = is_exact.and(sums.equal(costs));
                // A double above a rounded sum is above the true one.
                sound |= Self::set(is_tight.or(sums.less(costs)), at);
                tight |= Self::set(is_tight, at);
            }
            sound == self.columns && tight >> column & 1 == 1
        })
    }
}
