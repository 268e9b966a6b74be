//! Prices all pairs of sites in O(n log n).
//!
//! Within one quadrant of a site, the Manhattan distance to it is a sum of a term for each end. So
//! the best offer from a quadrant is a minimum over the rows swept so far and the columns to one
//! side, which a Fenwick tree keeps.

use rayon::prelude::*;

use super::sites::Site;

/// An entry packs an offer above the step of the sweep that made it. There are at most 2n sites,
/// and a potential is less than 2n times the longest arc, 2n; so 21 and 42 bits hold them.
const STEP_BITS: u32 = 21;
const _: () = assert!(2 * crate::board::Board::MAX_SIZE < 1 << STEP_BITS);
const NO_OFFER: i64 = i64::MAX;
const NO_SITE: u32 = u32::MAX;
/// With fewer sites, a sweep is over before another thread has woken.
const PARALLEL_SITES: usize = 16_384;

#[derive(Clone, Copy)]
struct Stop {
    site: u32,
    row: i32,
    column: i32,
    /// The place of the site in the order of columns.
    rank: u32,
}

pub(super) struct Sweeper {
    /// In the order of rows.
    stops: Vec<Stop>,
}

impl Sweeper {
    pub fn new(sites: &[Site]) -> Self {
        let stop = |(site, &Site { row, column, .. })| Stop {
            site,
            row,
            column,
            rank: 0,
        };
        let mut stops: Vec<Stop> = (0..).zip(sites).map(stop).collect();
        stops.sort_unstable_by_key(|stop| i64::from(stop.column) << 32 | i64::from(stop.row));
        (0..)
            .zip(&mut stops)
            .for_each(|(rank, stop)| stop.rank = rank);
        stops.sort_unstable_by_key(|stop| i64::from(stop.row) << 32 | i64::from(stop.column));
        Self { stops }
    }

    /// The arcs into each site from its nearest neighbour in each quadrant, site by site.
    pub fn nearest(&self) -> impl Iterator<Item = (u32, u32)> {
        self.best_arcs(&vec![0; self.stops.len()], i64::MAX)
    }

    /// The most violated arc into each site from each quadrant, site by site. If there is none,
    /// `potentials` prove the optimum over all pairs.
    pub fn violated(&self, potentials: &[i64]) -> impl Iterator<Item = (u32, u32)> + use<> {
        let swept: Vec<i64> = self
            .stops
            .iter()
            .map(|stop| potentials[stop.site as usize])
            .collect();
        self.best_arcs(&swept, 0)
    }

    fn best_arcs(&self, swept: &[i64], bar: i64) -> impl Iterator<Item = (u32, u32)> + use<> {
        let quadrants = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
        let sweep = |&signs: &(i32, i32)| self.sweep(swept, bar, signs);
        let tails: Vec<Vec<u32>> = if swept.len() < PARALLEL_SITES {
            quadrants.iter().map(sweep).collect()
        } else {
            quadrants.par_iter().map(sweep).collect()
        };
        let arcs = (0..4 * swept.len())
            .map(move |index| (tails[index % 4][index / 4], (index / 4) as u32));
        arcs.filter(|&(tail, _)| tail != NO_SITE)
    }

    /// For each site, the tail of the arc from one quadrant whose reduced cost is least, if that is
    /// below `bar`. `swept` has the potentials in the order of rows.
    fn sweep(&self, swept: &[i64], bar: i64, (row_sign, column_sign): (i32, i32)) -> Vec<u32> {
        let count = self.stops.len();
        let mirror = |index: usize, sign: i32| if sign > 0 { index } else { count - 1 - index };
        let mut offers = Fenwick(vec![NO_OFFER; count]);
        let mut tails = vec![NO_SITE; count];
        // Steps count down, so that of equal offers the one from the nearest row wins.
        for step in (0..count).rev() {
            let place = mirror(step, -row_sign);
            let stop = self.stops[place];
            let rank = mirror(stop.rank as usize, column_sign);
            let offer = swept[place] - i64::from(row_sign * stop.row + column_sign * stop.column);
            let best = offers.least_before(rank);
            if best != NO_OFFER && (best >> STEP_BITS) - offer < bar {
                let tail = mirror((best & ((1 << STEP_BITS) - 1)) as usize, -row_sign);
                tails[stop.site as usize] = self.stops[tail].site;
            }
            offers.enter(rank, offer << STEP_BITS | step as i64);
        }
        tails
    }
}

/// The least entry in each of a Fenwick tree's ranges.
struct Fenwick(Vec<i64>);

impl Fenwick {
    #[inline(always)]
    fn least_before(&self, mut rank: usize) -> i64 {
        let mut best = NO_OFFER;
        while rank > 0 {
            best = best.min(self.0[rank - 1]);
            rank &= rank - 1;
        }
        best
    }

    #[inline(always)]
    fn enter(&mut self, mut rank: usize, entry: i64) {
        // Each range holds the one before it, so the first that has less ends the climb.
        while let Some(least) = self.0.get_mut(rank)
            && entry < *least
        {
            *least = entry;
            rank |= rank + 1;
        }
    }
}
