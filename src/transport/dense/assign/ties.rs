//! The Hungarian method, for costs that take few steps of one size and so tie often (Kuhn, "The
//! Hungarian method for the assignment problem", 1955).
//!
//! A phase makes a largest matching of the tight pairs, and moves the potentials by one step. Each
//! reduced cost is kept as a byte, so a search tests 64 columns at a time. Half of all pairs
//! may be tight, so listing them for the sparse engine would take longer than the whole solve.

use std::ops::Range;

use super::matching::{Matching, NONE};
use super::proof;
use crate::base::{Control, Error};
use crate::transport::dense::costs::Costs;
use crate::transport::dense::passes::in_blocks;
use crate::transport::dense::scan::{Scanner, lower};
use crate::transport::powers::times_power_of_two;
use crate::transport::vector::{BYTES, Kernel, Vector, dispatch};

/// The reduced cost, in steps, that stands for all higher ones too. No potential may move so far.
const FAR: u8 = u8::MAX;
/// Costs that span more steps than this tie too seldom to be worth the phases.
const MOST_STEPS: f64 = 256.0;
/// The same where they miss the multiples. The second run then pays up to about 100 steps.
const MOST_NOISY_STEPS: f64 = 100.0;
/// With so many columns for each row, few rows compete, and shortlists are a fifth faster.
const TOO_WIDE: usize = 4;
/// The step is found from so many costs below the top, in at most so many rows.
const SAMPLE: usize = 128;
const PROBES: usize = 16;
/// As a share of their spread: how far costs may miss a multiple of the step, as tenths do in doubles.
const NOISE: f64 = 1.0 / (1 << 18) as f64;
/// Costs and prices of at most this many last bits leave every reduced cost within 64 bits.
const MOST_UNITS: f64 = (1u64 << 60) as f64;

/// The row of each column, and the steps by which its price fell.
type Matched = (Vec<u32>, Vec<[u8; BYTES]>);

/// A size such that a sample of the costs lie few multiples of it apart. If most pairs have
/// the top cost, some rows are likely to pay it, so it must be as near.
pub(super) fn step(costs: &Costs<'_>, is_gated: bool) -> Option<f64> {
    if costs.columns / TOO_WIDE >= costs.rows {
        return None;
    }
    let rows = (0..costs.rows).step_by(costs.rows.div_ceil(PROBES));
    let all = rows.flat_map(|row| {
        let columns = (0..costs.columns).map(move |column| costs.estimate(row, column));
        columns.filter(|&cost| cost < costs.top).take(SAMPLE / 4)
    });
    let mut sample = all.take(SAMPLE);
    let first = sample.next()?;
    let (mut step, mut spread, mut count) = (0.0, 0.0, 0.0);
    let mut most_steps = MOST_STEPS;
    for cost in sample {
        let gap = (cost - first).abs();
        (spread, count) = (gap.max(spread), count + 1.0);
        // Euclid's algorithm, cut short once the divisor is too small.
        let mut rest = distance_to_multiple(gap, step);
        while rest > spread * NOISE {
            if rest * MOST_STEPS < spread {
                return None;
            }
            (step, rest) = (rest, distance_to_multiple(step, rest));
        }
        if rest > 0.0 {
            most_steps = MOST_NOISY_STEPS;
        }
    }
    // The spread holds the step with the least error.
    let step = match step > 0.0 {
        true => spread / (spread / step).round(),
        false => costs.top - first,
    };
    let spread = if is_gated { costs.top - first } else { spread };
    // Any two costs are one step apart.
    (count >= 4.0 && step * most_steps >= spread).then_some(step)
}

fn distance_to_multiple(size: f64, step: f64) -> f64 {
    match step > 0.0 {
        true => (size - (size / step).round() * step).abs(),
        false => size,
    }
}

/// An exact optimum, from the multiples of `step` that are nearest to `prices`. `None` if they had
/// to move too far.
pub(super) fn solve(
    costs: &Costs<'_>,
    step: f64,
    prices: Option<&[f64]>,
    control: &Control,
) -> Result<Option<Matching>, Error> {
    let nearest =
        |column: usize| prices.map_or(0.0, |prices| (prices[column] / step).round() * step);
    let mut prices = Vec::from_iter((0..costs.columns).map(nearest));
    let count_steps = |scanner: &Scanner, slacks: &mut [u8]| {
        dispatch(CountSteps {
            values: scanner.values(),
            least: scanner.least(),
            step,
            slacks,
        });
        true
    };
    let Some((row_of, falls)) = match_rows(costs, costs.rows, &prices, &count_steps, control)?
    else {
        return Ok(None);
    };
    for (price, &fall) in prices.iter_mut().zip(falls.as_flattened()) {
        *price -= f64::from(fall) * step;
    }
    let matching = matching_of(costs, &row_of, prices);
    match proof::is_exact(costs, &matching, control)? {
        true => Ok(Some(matching)),
        false => settle_last_bits(costs, step, matching.prices, control),
    }
}

/// Where the costs only nearly tie, what `prices` leave of them is few last bits or nearly whole
/// steps. Those reduced costs are counted in integers, so their optimum needs no further proof.
fn settle_last_bits(
    costs: &Costs<'_>,
    step: f64,
    prices: Vec<f64>,
    control: &Control,
) -> Result<Option<Matching>, Error> {
    let scale = times_power_of_two(1.0, -costs.lowest_bit);
    let fits = |value: f64| (value * scale).abs() < MOST_UNITS / 2.0;
    if !costs.estimates_are_exact() || !fits(step) || !prices.iter().all(|&price| fits(price)) {
        return Ok(None);
    }
    let step_units = (step * scale).round() as i64;
    let in_units = |price: &f64| (price / step).round() as i64 * step_units;
    let price_units = Vec::from_iter(prices.iter().map(in_units));
    let count_units = |scanner: &Scanner, slacks: &mut [u8]| {
        // Lowering a cost does no harm unless the matching then takes it.
        let reduced = |(&cost, price): (&f64, &i64)| lower(cost * scale, MOST_UNITS) as i64 - price;
        let is_in_range = fits(scanner.least());
        if is_in_range {
            let values = Vec::from_iter(scanner.values().iter().zip(&price_units).map(reduced));
            let least = values.iter().copied().min().unwrap_or(0);
            for (slack, value) in slacks.iter_mut().zip(values) {
                *slack = u8::try_from(value - least).unwrap_or(FAR);
            }
        }
        is_in_range
    };
    // Rows of zeros take the spare columns, which makes any prices a valid start.
    let zeros = vec![0.0; costs.columns];
    let found = match_rows(costs, costs.columns, &zeros, &count_units, control)?;
    let matching = found.map(|(row_of, _)| matching_of(costs, &row_of, prices));
    Ok(matching.filter(|matching| matching.own_costs.iter().all(|&cost| fits(cost))))
}

fn matching_of(costs: &Costs<'_>, row_of: &[u32], prices: Vec<f64>) -> Matching {
    let mut matching = Matching::new(costs.rows, prices);
    for (column, row) in row_of.iter().map(|&row| row as usize).enumerate() {
        if row < costs.rows {
            matching.pair(row, column, costs.estimate(row, column));
        }
    }
    matching
}

/// The row of each column and the fall of its price, at the least total of the slacks that `count`
/// makes of each scanned row. Rows beyond the matrix cost 0. `None` if `count` refuses one.
fn match_rows(
    costs: &Costs<'_>,
    rows: usize,
    prices: &[f64],
    count: &(dyn Fn(&Scanner, &mut [u8]) -> bool + Sync),
    control: &Control,
) -> Result<Option<Matched>, Error> {
    let words = costs.columns.div_ceil(BYTES);
    let work = |rows: Range<usize>| {
        let mut scanner = Scanner::for_rows(costs, rows.clone());
        let mut slacks = vec![[FAR; BYTES]; rows.len() * words];
        let mut rows = rows.zip(slacks.chunks_exact_mut(words));
        let is_counted = rows.all(|(row, slacks)| {
            scanner.scan(costs, row, prices);
            count(&scanner, slacks.as_flattened_mut())
        });
        is_counted.then_some(slacks)
    };
    // The rows of zeros are alike, so they share the slacks of the first.
    let blocks = in_blocks(rows.min(costs.rows + 1), costs.columns, control, &work)?;
    let Some(blocks) = blocks.into_iter().collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    let mut slacks = Vec::from_iter(blocks.iter().flat_map(|block| block.chunks(words)));
    slacks.resize(rows, slacks[slacks.len() - 1]);
    let mut all = vec![u64::MAX; words];
    all[words - 1] >>= words * BYTES - costs.columns;
    let mut search = Search {
        slacks,
        rises: vec![0; rows],
        falls: vec![[0; BYTES]; words],
        row_of: vec![NONE; costs.columns],
        unpaired: (0..rows as u32).collect(),
        free: all.clone(),
        unseen: all.clone(),
        is_cut_off: vec![false; rows],
        path: Vec::new(),
    };
    for phase in 0..FAR {
        search.is_cut_off.fill(false);
        loop {
            control.checkpoint("steps of the prices", phase.into(), None)?;
            let unpaired = search.unpaired.len();
            search.unseen.copy_from_slice(&all);
            dispatch(&mut search);
            if search.unpaired.is_empty() {
                return Ok(Some((search.row_of, search.falls)));
            } else if search.unpaired.len() == unpaired {
                break;
            }
        }
        search.move_potentials();
    }
    Ok(None)
}

/// Writes how many steps each value is above the least.
struct CountSteps<'a> {
    values: &'a [f64],
    least: f64,
    step: f64,
    slacks: &'a mut [u8],
}

impl Kernel for CountSteps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        // Adding this leaves the nearest whole number in the last bits.
        const ROUNDER: f64 = (1u64 << 52) as f64;
        let scale = self.step.recip();
        for (slack, value) in self.slacks.iter_mut().zip(self.values) {
            let steps = lower((value - self.least) * scale, FAR.into());
            *slack = (steps + ROUNDER).to_bits() as u8;
        }
    }
}

/// A pair is tight if its slack and its column's fall add up to its row's rise.
struct Search<'a> {
    /// The reduced costs at the start.
    slacks: Vec<&'a [[u8; BYTES]]>,
    rises: Vec<u8>,
    falls: Vec<[u8; BYTES]>,
    row_of: Vec<u32>,
    unpaired: Vec<u32>,
    /// A bit for each column.
    free: Vec<u64>,
    /// A bit for each column that this round has not reached.
    unseen: Vec<u64>,
    /// Whether the row is known to have no tight pair with a free column in this phase.
    is_cut_off: Vec<bool>,
    /// Each row on the way, and the column that it is trying.
    path: Vec<(usize, usize)>,
}

impl Kernel for &mut Search<'_> {
    type Output = ();

    /// A round of depth-first searches that share no column (Pothen and Fan, "Computing the block
    /// triangular form of a sparse matrix", 1990).
    #[inline(always)]
    fn run<V: Vector>(self) {
        let mut kept = 0;
        for position in 0..self.unpaired.len() {
            let row = self.unpaired[position];
            self.unpaired[kept] = row;
            kept += usize::from(!self.augment::<V>(row as usize));
        }
        self.unpaired.truncate(kept);
    }
}

impl Search<'_> {
    /// The row's first tight pair with a column of `set`, from the word `first` on.
    #[inline(always)]
    fn tight<V: Vector>(&self, row: usize, set: &[u64], first: usize) -> Option<usize> {
        let (slacks, rise) = (&self.slacks[row][..set.len()], self.rises[row]);
        let falls = &self.falls[..set.len()];
        for word in first..set.len() {
            if set[word] != 0 {
                let hits = V::sums_equal(&slacks[word], &falls[word], rise) & set[word];
                if hits != 0 {
                    return Some(word * BYTES + hits.trailing_zeros() as usize);
                }
            }
        }
        None
    }

    #[inline(always)]
    fn augment<V: Vector>(&mut self, start: usize) -> bool {
        let (mut row, mut first) = (start, 0);
        loop {
            if !self.is_cut_off[row] {
                if let Some(column) = self.tight::<V>(row, &self.free, 0) {
                    self.free[column / BYTES] ^= 1 << (column % BYTES);
                    self.unseen[column / BYTES] ^= 1 << (column % BYTES);
                    self.row_of[column] = row as u32;
                    for (row, column) in self.path.drain(..) {
                        self.row_of[column] = row as u32;
                    }
                    return true;
                }
                self.is_cut_off[row] = true;
            }
            if let Some(column) = self.tight::<V>(row, &self.unseen, first) {
                self.unseen[column / BYTES] ^= 1 << (column % BYTES);
                self.path.push((row, column));
                (row, first) = (self.row_of[column] as usize, 0);
            } else if let Some((earlier, column)) = self.path.pop() {
                (row, first) = (earlier, column / BYTES);
            } else {
                return false;
            }
        }
    }

    /// After a round that paired nothing, no tight pair leaves the rows and columns that it reached.
    fn move_potentials(&mut self) {
        for &row in &self.unpaired {
            self.rises[row as usize] += 1;
        }
        let falls = self.falls.as_flattened_mut();
        for (column, (fall, &row)) in falls.iter_mut().zip(&self.row_of).enumerate() {
            if self.unseen[column / BYTES] >> (column % BYTES) & 1 == 0 {
                *fall += 1;
                self.rises[row as usize] += 1;
            }
        }
    }
}
