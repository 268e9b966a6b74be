//! Shortest augmenting paths over whole rows, for a matrix that fits the processor's cache (Jonker
//! and Volgenant, "A shortest augmenting path algorithm for dense and sparse linear assignment
//! problems", 1987).
//!
//! At 128 a side it takes a half to a fifth of the time of the search over shortlists.

use super::matching::{Matching, NONE};
use super::padded;
use super::proof::Doubts;
use super::rough::Rough;
use crate::transport::dense::costs::Costs;
use crate::transport::vector::{Kernel, LANES, Vector, dispatch};

/// Beyond this many columns, shortlists are faster, and a copy of the costs would outgrow the cache.
pub(super) const MAX_COLUMNS: usize = 256;
/// Rows are padded to a multiple of this many columns: two vectors, to hide their latency.
const STEP: usize = 2 * LANES;
/// A distance's last bits are replaced by its column and, above that, by whether it is taken. The
/// least of these keys then names the nearest column, and of equals a free one.
const TAKEN: u64 = MAX_COLUMNS as u64;
const TAG: u64 = 2 * TAKEN - 1;

/// Starts from `prices`, if there are any.
pub(super) fn solve(costs: &Costs<'_>, prices: Option<Vec<f64>>) -> Rough {
    let width = costs.columns.next_multiple_of(STEP);
    let mut estimates = vec![0.0; costs.rows * width];
    padded::copy(costs, &mut estimates, width);
    let reduces_columns = costs.rows == costs.columns && prices.is_none();
    let prices = prices.unwrap_or_else(|| vec![0.0; costs.columns]);
    let block = |block: usize| Columns {
        prices: std::array::from_fn(|lane| *prices.get(block * STEP + lane).unwrap_or(&f64::NAN)),
        distances: [f64::INFINITY; STEP],
        sources: [0.0; STEP],
        tags: std::array::from_fn(|lane| f64::from_bits((block * STEP + lane) as u64)),
    };
    let mut search = Search {
        estimates: estimates.as_chunks().0,
        blocks: (0..width / STEP).map(block).collect(),
        matching: Matching::new(costs.rows, prices),
        reached: Vec::with_capacity(costs.rows),
        reduces_columns,
    };
    dispatch(&mut search);
    let doubts = Doubts::gather(costs, &search.matching, &mut |row, threshold, found| {
        dispatch(ListBelow {
            search: &search,
            row,
            threshold,
            top: costs.top,
            found,
        });
    });
    (search.matching, doubts)
}

/// What a search knows of [`STEP`] columns.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Columns {
    /// Minus infinity once the column is reached, and NaN for padding.
    prices: [f64; STEP],
    /// Infinity once the column is reached.
    distances: [f64; STEP],
    /// The row that gave the distance, as its bits.
    sources: [f64; STEP],
    tags: [f64; STEP],
}

struct Search<'a> {
    estimates: &'a [[f64; STEP]],
    blocks: Vec<Columns>,
    matching: Matching,
    /// The taken columns that were reached, with their distances.
    reached: Vec<(usize, f64)>,
    /// Whether to start by reducing the rows and then the columns.
    reduces_columns: bool,
}

impl Kernel for &mut Search<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        if self.reduces_columns {
            self.reduce_columns::<V>();
        }
        for row in 0..self.matching.column_of.len() {
            if self.matching.column_of[row] == NONE {
                self.augment::<V>(row);
            }
        }
    }
}

impl<'a> Search<'a> {
    #[inline(always)]
    fn row(&self, row: usize) -> &'a [[f64; STEP]] {
        &self.estimates[row * self.blocks.len()..][..self.blocks.len()]
    }

    #[inline(always)]
    fn cost(&self, row: usize, column: usize) -> f64 {
        self.row(row).as_flattened()[column]
    }

    #[inline(always)]
    fn source(&self, column: usize) -> usize {
        self.blocks[column / STEP].sources[column % STEP].to_bits() as usize
    }

    #[inline(always)]
    fn take(&mut self, column: usize) {
        self.blocks[column / STEP].tags[column % STEP] = f64::from_bits(column as u64 | TAKEN);
    }

    /// Takes each row's least cost off it, prices each column at the least that is left, and gives
    /// it to that row if the row is free.
    #[inline(always)]
    fn reduce_columns<V: Vector>(&mut self) {
        let count = self.matching.column_of.len();
        for row in 0..count {
            let mut least = [V::splat(f64::MAX); 2];
            for (costs, block) in self.row(row).iter().zip(&self.blocks) {
                for (least, at) in least.iter_mut().zip([0, LANES]) {
                    *least = (V::load(&costs[at..]) - V::load(&block.prices[at..])).min(*least);
                }
            }
            self.relax::<V>(row, -least[0].min(least[1]).least().lanes()[0]);
        }
        for column in 0..count {
            let row = self.source(column);
            let (cost, block) = (self.cost(row, column), &mut self.blocks[column / STEP]);
            block.prices[column % STEP] = block.distances[column % STEP];
            self.matching.prices[column] = block.prices[column % STEP];
            if self.matching.column_of[row] == NONE {
                self.matching.pair(row, column, cost);
                self.take(column);
            }
        }
    }

    /// Offers each column the way through `row`, and returns the tag of the nearest one.
    #[inline(always)]
    fn relax<V: Vector>(&mut self, row: usize, offset: f64) -> u64 {
        let (offset, source) = (V::splat(offset), V::splat(f64::from_bits(row as u64)));
        let untagged = V::splat(f64::from_bits(!TAG));
        let mut least = [V::splat(f64::MAX); 2];
        for (costs, block) in self.row(row).iter().zip(&mut self.blocks) {
            for (half, least) in least.iter_mut().enumerate() {
                let at = half * LANES;
                let offer = V::load(&costs[at..]) - V::load(&block.prices[at..]) + offset;
                let known = V::load(&block.distances[at..]);
                let sources = V::load(&block.sources[at..]);
                offer
                    .less(known)
                    .select(source, sources)
                    .store(&mut block.sources[at..]);
                let distances = offer.min(known);
                distances.store(&mut block.distances[at..]);
                // A tagged infinity is a NaN, which `min` passes over.
                *least = distances
                    .and(untagged)
                    .or(V::load(&block.tags[at..]))
                    .min(*least);
            }
        }
        least[0].min(least[1]).least().lanes()[0].to_bits() & TAG
    }

    #[inline(always)]
    fn forget_distances(&mut self) {
        for block in &mut self.blocks {
            block.distances = [f64::INFINITY; STEP];
        }
    }

    /// Dijkstra's search from `start` to the nearest free column.
    #[inline(always)]
    fn augment<V: Vector>(&mut self, start: usize) {
        self.forget_distances();
        self.reached.clear();
        let (mut row, mut offset) = (start, 0.0);
        let (mut column, length) = loop {
            let tag = self.relax::<V>(row, offset);
            let column = (tag & !TAKEN) as usize;
            let (block, lane) = (&mut self.blocks[column / STEP], column % STEP);
            let distance = block.distances[lane];
            if tag & TAKEN == 0 {
                break (column, distance);
            }
            if row == start && offset == 0.0 && distance < 0.0 {
                // Tags order negative distances the wrong way, so these start again from 0.
                offset = -distance;
                self.forget_distances();
                continue;
            }
            row = self.matching.row_of[column] as usize;
            offset = distance - (self.matching.own_costs[row] - block.prices[lane]);
            (block.prices[lane], block.distances[lane]) = (f64::NEG_INFINITY, f64::INFINITY);
            self.reached.push((column, distance));
        };
        for &(column, distance) in &self.reached {
            let price = &mut self.matching.prices[column];
            *price -= if length > distance {
                length - distance
            } else {
                0.0
            };
            self.blocks[column / STEP].prices[column % STEP] = *price;
        }
        self.take(column);
        loop {
            let row = self.source(column);
            column = self.matching.pair(row, column, self.cost(row, column)) as usize;
            if row == start {
                return;
            }
        }
    }
}

/// Adds to `found` the columns of `row` whose cost less price is below `threshold`, and whose
/// cost is below `top`.
struct ListBelow<'a> {
    search: &'a Search<'a>,
    row: usize,
    threshold: f64,
    top: f64,
    found: &'a mut Vec<usize>,
}

impl Kernel for ListBelow<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self {
            search,
            row,
            threshold,
            top,
            found,
        } = self;
        let (threshold, top) = (V::splat(threshold), V::splat(top));
        let parts = search
            .row(row)
            .chunks(64 / STEP)
            .zip(search.blocks.chunks(64 / STEP));
        for (part, (costs, blocks)) in parts.enumerate() {
            let mut hits = 0u64;
            for (position, (costs, block)) in costs.iter().zip(blocks).enumerate() {
                for at in [0, LANES] {
                    let costs = V::load(&costs[at..]);
                    let is_near = (costs - V::load(&block.prices[at..])).less(threshold);
                    hits |=
                        u64::from(is_near.and(costs.less(top)).bits()) << (position * STEP + at);
                }
            }
            while hits != 0 {
                found.push(64 * part + hits.trailing_zeros() as usize);
                hits &= hits - 1;
            }
        }
    }
}
