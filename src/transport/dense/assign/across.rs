//! Makes the shortlists of rows that lie across the storage, in one pass along it.
//!
//! Each row takes the costs below its bound. When its list is full, it drops the dearest, which
//! becomes the bound. The pass skips about, so that sorted data does not improve at every step, and
//! a list may hold only its share of what has been read, so that the bound falls early.

use std::ops::Range;

use super::shortlists::{LENGTH, Shortlist};
use crate::base::{Control, Error};
use crate::transport::dense::costs::Costs;
use crate::transport::dense::entries::{Entry, load, with_values};
use crate::transport::dense::passes::{BLOCK, in_blocks};
use crate::transport::vector::{Kernel, LANES, Vector, dispatch};

/// The rows to take at once, so that a column's entries fill some cache lines.
const BAND: usize = 128;
/// The entries that are read in a run, for the processor to fetch ahead.
const RUN: usize = 2048;
/// What a list may hold at the start. With fewer, lists would end up too short to be of use.
const FIRST_QUOTA: usize = 4;

/// Whether the rows lie across the storage, and are too long to gather. At 10,000 × 100, gathering
/// them takes three times as long.
pub(super) fn pays(costs: &Costs<'_>) -> bool {
    costs.entries.column_step != 1 && costs.rows * costs.columns > BLOCK
}

/// The lists without prices.
pub(super) fn shortlists(costs: &Costs<'_>, control: &Control) -> Result<Vec<Shortlist>, Error> {
    let entries = costs.columns.min(BLOCK / BAND);
    Ok(in_blocks(costs.rows, entries, control, &|rows| of_band(costs, rows))?.concat())
}

fn of_band(costs: &Costs<'_>, rows: Range<usize>) -> Vec<Shortlist> {
    let mut band = Band {
        lists: vec![Shortlist::EMPTY; rows.len()],
        lengths: vec![0; rows.len()],
        bounds: vec![costs.cap; rows.len()],
        quota: FIRST_QUOTA,
    };
    let length = RUN.div_ceil(rows.len()).min(costs.columns.div_ceil(64));
    let runs = costs.columns.div_ceil(length);
    let bits = runs.next_power_of_two().ilog2();
    let order = (0..1 << bits).map(|run: u64| run.reverse_bits().rotate_left(bits) as usize);
    for (done, run) in order.filter(|&run| run < runs).enumerate() {
        band.quota = (LENGTH * (done + 1)).div_ceil(runs).max(FIRST_QUOTA);
        with_values!(costs.entries.values, entries => dispatch(Read {
            costs,
            entries: &entries[rows.start..],
            columns: run * length..costs.columns.min((run + 1) * length),
            band: &mut band,
        }));
    }
    for (list, bound) in band.lists.iter_mut().zip(band.bounds) {
        list.bound = bound;
    }
    band.lists
}

struct Band {
    lists: Vec<Shortlist>,
    lengths: Vec<usize>,
    bounds: Vec<f64>,
    quota: usize,
}

impl Band {
    #[inline(never)]
    fn offer(&mut self, row: usize, column: usize, cost: f64) {
        let (list, mut slot) = (&mut self.lists[row], self.lengths[row]);
        if slot < self.quota {
            self.lengths[row] += 1;
        } else {
            let mut dearest = cost;
            for (position, &listed) in list.costs[..slot].iter().enumerate() {
                slot = std::hint::select_unpredictable(listed > dearest, position, slot);
                dearest = if listed > dearest { listed } else { dearest };
            }
            self.bounds[row] = dearest;
            if dearest == cost {
                return;
            }
        }
        (list.costs[slot], list.columns[slot]) = (cost, column as u32);
    }
}

struct Read<'a, T> {
    costs: &'a Costs<'a>,
    /// From the band's first row on.
    entries: &'a [T],
    columns: Range<usize>,
    band: &'a mut Band,
}

impl<T: Entry> Kernel for Read<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        const STEP: usize = 4 * LANES;
        let (band, factor) = (self.band, self.costs.factor);
        let count = band.lists.len();
        for column in self.columns {
            let entries = &self.entries[column * self.costs.entries.column_step..][..count];
            let (whole, rest) = entries.as_chunks::<STEP>();
            for (part, entries) in whole.iter().enumerate() {
                let (bounds, mut hits) = (&band.bounds[part * STEP..][..STEP], 0);
                for at in (0..STEP).step_by(LANES) {
                    let costs = load::<V, T>(&entries[at..]) * V::splat(factor);
                    hits |= costs.less(V::load(&bounds[at..])).bits() << at;
                }
                while hits != 0 {
                    let lane = hits.trailing_zeros() as usize;
                    let cost = entries[lane].nearest_double() * factor;
                    band.offer(part * STEP + lane, column, cost);
                    hits &= hits - 1;
                }
            }
            for (row, entry) in (count - rest.len()..).zip(rest) {
                let cost = entry.nearest_double() * factor;
                if cost < band.bounds[row] {
                    band.offer(row, column, cost);
                }
            }
        }
    }
}
