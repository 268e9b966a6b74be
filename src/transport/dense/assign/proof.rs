//! Shows from doubles alone that a matching is exactly optimal, where they can show it.
//!
//! Another matching differs by cycles of rows that each take the next one's column. A cycle costs
//! the sum of its reduced costs, of which there are at most n. If none is below -δ, a cycle that
//! saves has only pairs below nδ. So the matching is optimal if those pairs form no cycle.

use super::matching::Matching;
use crate::base::{Binary, Control, Error};
use crate::transport::dense::costs::Costs;
use crate::transport::dense::passes::in_blocks;
use crate::transport::dense::scan::{Scanner, lower};
use crate::transport::powers::magnitude;

/// As a share of the largest potential: a bound on the rounding error of a reduced cost near 0,
/// which takes five roundings of numbers at most three times that size.
const ROUNDING: f64 = 1.0 / (1u64 << 49) as f64;
/// As a share of the largest potential: the largest δ that is provided for.
const LARGEST_SLIP: f64 = 1.0 / (1u64 << 40) as f64;
/// With more doubtful pairs than this for each row, most rows are in doubt, and the list is dropped.
const DOUBTS_PER_ROW: usize = 8;

/// The pairs outside a matching whose reduced cost is near 0.
pub(super) struct Doubts {
    largest_potential: f64,
    pairs: Vec<Doubt>,
    is_complete: bool,
}

#[derive(Clone, Copy)]
struct Doubt {
    row: u32,
    column: u32,
    /// The column's row, or else the number of rows, which stands for all free columns.
    owner: u32,
    reduced_cost: f64,
}

/// Outside these rows and columns, the matching is certainly right.
#[derive(Default)]
pub(super) struct Core {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

/// Given a row and a threshold, adds every column whose cost less price is below it, with that
/// value.
type Lister<'a> = &'a mut dyn FnMut(usize, f64, &mut Vec<(usize, f64)>);

impl Doubts {
    pub fn gather(matching: &Matching, list: Lister<'_>) -> Self {
        let rows = matching.column_of.len();
        let mut doubts = Self {
            largest_potential: matching.largest_potential(),
            pairs: Vec::with_capacity(2 * rows),
            is_complete: false,
        };
        let reach = doubts.reach(rows, doubts.largest_potential * LARGEST_SLIP);
        let mut found = Vec::with_capacity(16);
        for row in 0..rows {
            let potential = matching.row_potential(row);
            list(row, potential + reach, &mut found);
            for (column, value) in found.drain(..) {
                let owner = matching.row_of[column];
                if owner != row as u32 {
                    doubts.pairs.push(Doubt {
                        row: row as u32,
                        column: column as u32,
                        owner: owner.min(rows as u32),
                        reduced_cost: value - potential,
                    });
                }
            }
            if doubts.pairs.len() > DOUBTS_PER_ROW * rows {
                return doubts;
            }
        }
        doubts.is_complete = true;
        doubts
    }

    /// What a pair's computed reduced cost must be below to be in a cycle that saves, if none is
    /// below `-slip`.
    fn reach(&self, rows: usize, slip: f64) -> f64 {
        (rows + 1) as f64 * (slip + self.largest_potential * ROUNDING + f64::MIN_POSITIVE)
    }

    /// A part that holds every cycle of doubtful pairs, if the list of them is complete.
    pub fn core(mut self, matching: &Matching) -> Option<Core> {
        let rows = matching.column_of.len();
        let least = self
            .pairs
            .iter()
            .map(|pair| pair.reduced_cost)
            .fold(0.0, lower);
        if !self.is_complete || -least > self.largest_potential * LARGEST_SLIP {
            return None;
        }
        let reach = self.reach(rows, -least);
        self.pairs.retain(|pair| pair.reduced_cost < reach);
        // A cycle through a free column sets another free, which loses its price.
        if matching.row_of.len() > rows {
            for (owner, &column) in (0..).zip(&matching.column_of) {
                let reduced_cost = -matching.prices[column as usize];
                if reduced_cost < reach {
                    let row = rows as u32;
                    self.pairs.push(Doubt {
                        row,
                        column,
                        owner,
                        reduced_cost,
                    });
                }
            }
        }
        peel(&mut self.pairs, rows + 1, |pair| (pair.row, pair.owner));
        if self.pairs.is_empty() {
            return Some(Core::default());
        }
        peel(&mut self.pairs, rows + 1, |pair| (pair.owner, pair.row));
        // Each row that is left is the owner of a pair, so its own column is among these.
        let mut core = Core {
            rows: self.pairs.iter().map(|pair| pair.owner as usize).collect(),
            columns: self.pairs.iter().map(|pair| pair.column as usize).collect(),
        };
        core.rows.sort_unstable();
        core.rows.dedup();
        core.rows.pop_if(|row| *row == rows);
        core.columns.sort_unstable();
        core.columns.dedup();
        Some(core)
    }
}

/// Drops the pairs that no cycle leads to (Kahn, "Topological sorting of large networks", 1962).
fn peel(pairs: &mut Vec<Doubt>, nodes: usize, ends: impl Fn(&Doubt) -> (u32, u32)) {
    const END: u32 = u32::MAX;
    let mut store = vec![0u32; 3 * nodes + 1 + pairs.len()];
    // The pairs that leave a node form a linked list.
    let (firsts, rest) = store.split_at_mut(nodes);
    let (nexts, rest) = rest.split_at_mut(pairs.len());
    let (entering, dropped) = rest.split_at_mut(nodes);
    firsts.fill(END);
    for (index, pair) in pairs.iter().enumerate() {
        let (tail, head) = ends(pair);
        nexts[index] = std::mem::replace(&mut firsts[tail as usize], index as u32);
        entering[head as usize] += 1;
    }
    let (mut count, mut done) = (0, 0);
    for (node, &entering) in (0..).zip(&*entering) {
        dropped[count] = node;
        count += usize::from(entering == 0);
    }
    while done < count {
        let mut index = firsts[dropped[done] as usize];
        while index != END {
            let (_, head) = ends(&pairs[index as usize]);
            index = nexts[index as usize];
            entering[head as usize] -= 1;
            dropped[count] = head;
            count += usize::from(entering[head as usize] == 0);
        }
        done += 1;
    }
    pairs.retain(|pair| entering[ends(pair).0 as usize] > 0);
}

/// Whether the potentials are a proof as they stand, as with small whole costs. If they have so few
/// digits that any two add up exactly, comparing a cost with their sum is exact too.
pub(super) fn is_exact(
    costs: &Costs<'_>,
    matching: &Matching,
    control: &Control,
) -> Result<bool, Error> {
    let unit = magnitude(matching.largest_potential()) + 1 - f64::MANTISSA_DIGITS as i32;
    let is_short = |value: f64| {
        let lowest_bit = Binary::from_f64(value).and_then(Binary::lowest_bit);
        lowest_bit.is_none_or(|bit| bit >= unit)
    };
    let is_tight = |row: usize| {
        let (potential, column) = (matching.row_potential(row), matching.column_of[row]);
        is_short(potential)
            && potential + matching.prices[column as usize] == matching.own_costs[row]
    };
    // Estimates are exact unless they were shrunk, or are integers beyond the sums' range.
    let mut holds = costs.shrink == 0
        && unit <= 0
        && matching.prices.iter().all(|&price| is_short(price))
        && (0..costs.rows).all(is_tight);
    if holds {
        let work = |mut rows: std::ops::Range<usize>| {
            let (mut scanner, mut sums) = (Scanner::new(), Vec::new());
            rows.all(|row| {
                let potential = matching.row_potential(row);
                sums.clear();
                sums.extend(matching.prices.iter().map(|price| potential + price));
                scanner.scan(costs, row, &sums);
                scanner.least() >= 0.0
            })
        };
        holds = !in_blocks(costs.rows, costs.columns, control, &work)?.contains(&false);
    }
    Ok(holds)
}
