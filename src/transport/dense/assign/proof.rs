//! Shows from doubles alone that a matching is exactly optimal, where they can show it.
//!
//! Another matching differs by cycles of rows that each take the next one's column. A cycle costs
//! the sum of its reduced costs, of which there are at most n. If none is below -δ, a cycle that
//! saves has only pairs below nδ. So the matching is optimal if those pairs form no cycle, or
//! none that saves once their reduced costs are known to twice the digits.
//!
//! Rows are the nodes, and one more is a hub. A row reaches it by taking a free column or paying
//! the top cost, and it leads on to every column. So pairs at the top cost need not be listed.

use super::matching::{Matching, NONE};
use crate::base::{Binary, Control, Error};
use crate::transport::dense::costs::Costs;
use crate::transport::dense::passes::in_blocks;
use crate::transport::dense::scan::{Scanner, lower};
use crate::transport::powers::magnitude;

/// As a share of the largest potential: a bound on the rounding error of a reduced cost near 0,
/// which takes five roundings of numbers at most three times that size.
pub(super) const ROUNDING: f64 = 1.0 / (1u64 << 49) as f64;
/// As a share of the largest potential: the largest δ that is provided for.
const LARGEST_SLIP: f64 = 1.0 / (1u64 << 40) as f64;
/// With more doubtful pairs than this for each row, most rows are in doubt, and the list is dropped.
const DOUBTS_PER_ROW: usize = 8;
/// The sweeps after which labels that still fall are taken for a cycle that saves.
const MAX_SWEEPS: usize = 32;

/// The pairs outside a matching whose reduced cost is near 0, and which may lie on a cycle.
#[derive(Default)]
pub(super) struct Doubts {
    pairs: Vec<Doubt>,
}

/// The hub is the row after the last.
#[derive(Clone, Copy)]
struct Doubt {
    row: u32,
    /// [`NONE`] for any at the top cost.
    column: u32,
    owner: u32,
    /// Never above the true one, if the estimates are exact.
    reduced_cost: f64,
}

/// Outside these rows and columns, the matching is certainly right.
pub(super) struct Core {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

/// Given a row and a threshold, adds every column whose cost less price is below it. It may leave
/// out those at the top cost.
type Lister<'a> = &'a mut dyn FnMut(usize, f64, &mut Vec<usize>);

impl Doubts {
    /// `None` if there are too many, or if the prices are not nearly right.
    pub fn gather(costs: &Costs<'_>, matching: &Matching, list: Lister<'_>) -> Option<Self> {
        let (hub, largest) = (costs.rows as u32, matching.largest_potential());
        // What a reduced cost must be below to be in a cycle that saves, if none is below `-slip`.
        let reach =
            |slip: f64| f64::from(hub + 1) * (slip + largest * ROUNDING + f64::MIN_POSITIVE);
        let widest = reach(largest * LARGEST_SLIP);
        // A column that is set free must have the price of the spare ones.
        let highest_price = match costs.rows < costs.columns {
            true => 0.0,
            false => matching.prices.iter().copied().fold(f64::MIN, f64::max),
        };
        let (mut pairs, mut found) = (Vec::with_capacity(2 * costs.rows), Vec::new());
        let mut reaches_hub = false;
        for (row, &own) in matching.column_of.iter().enumerate() {
            let potential = two_sum(matching.own_costs[row], -matching.prices[own as usize]);
            let mut add = |column: u32, owner: u32, cost: f64, price: f64| {
                let value = two_sum(cost, -price);
                let [high, low] = [0, 1].map(|part| sum_down(value[part], -potential[part]));
                reaches_hub |= owner == hub;
                pairs.push(Doubt {
                    row: row as u32,
                    column,
                    owner,
                    reduced_cost: sum_down(high, low),
                });
            };
            let threshold = potential[0] + widest;
            if costs.top - highest_price < threshold {
                add(NONE, hub, costs.top, highest_price);
            }
            list(row, threshold, &mut found);
            for column in found.drain(..).filter(|&column| column != own as usize) {
                let (cost, owner) = (costs.estimate(row, column), matching.row_of[column]);
                if cost < costs.top {
                    add(column as u32, owner.min(hub), cost, matching.prices[column]);
                }
            }
            if pairs.len() > DOUBTS_PER_ROW * costs.rows {
                return None;
            }
        }
        let reduced_costs = pairs.iter().map(|pair| pair.reduced_cost);
        let slip = -reduced_costs.fold(0.0, lower);
        if slip > largest * LARGEST_SLIP {
            return None;
        }
        if reaches_hub {
            pairs.extend(
                (0..)
                    .zip(&matching.column_of)
                    .map(|(owner, &column)| Doubt {
                        row: hub,
                        column,
                        owner,
                        reduced_cost: sum_down(highest_price, -matching.prices[column as usize]),
                    }),
            );
        }
        pairs.retain(|pair| pair.reduced_cost < reach(slip));
        peel(&mut pairs, costs.rows + 1, |pair| (pair.row, pair.owner));
        peel(&mut pairs, costs.rows + 1, |pair| (pair.owner, pair.row));
        Some(Self { pairs })
    }

    /// Whether no cycle saves. Labels that no pair can lower show that, and rounding them down only
    /// makes it harder (Bellman, "On a routing problem", 1958).
    fn are_groundless(&self, costs: &Costs<'_>) -> bool {
        if self.pairs.is_empty() {
            return true;
        }
        let mut labels = vec![0.0; costs.rows + 1];
        let mut is_settled = || {
            let mut is_settled = true;
            for pair in &self.pairs {
                let label = sum_down(labels[pair.row as usize], pair.reduced_cost);
                if label < labels[pair.owner as usize] {
                    (labels[pair.owner as usize], is_settled) = (label, false);
                }
            }
            is_settled
        };
        costs.estimates_are_exact() && (0..MAX_SWEEPS).any(|_| is_settled())
    }

    /// A part that holds every cycle of doubtful pairs. `None` if none of them saves.
    pub fn core(&self, costs: &Costs<'_>, matching: &Matching) -> Option<Core> {
        if self.are_groundless(costs) {
            return None;
        }
        let hub = matching.column_of.len();
        // Each row is the owner of a pair, so its own column is among the pairs'.
        let mut has_row = vec![false; hub + 1];
        let mut has_column = vec![false; matching.row_of.len()];
        let mut at_top = 0;
        for pair in &self.pairs {
            has_row[pair.owner as usize] = true;
            match pair.column {
                NONE => at_top += 1,
                column => has_column[column as usize] = true,
            }
        }
        // Each row that may pay the top cost needs a free column that no other could want.
        let spare = matching
            .free_columns()
            .filter(|&column| !has_column[column]);
        for column in Vec::from_iter(spare.take(at_top)) {
            has_column[column] = true;
        }
        let members = |flags: &[bool]| (0..flags.len()).filter(|&index| flags[index]).collect();
        Some(Core {
            rows: members(&has_row[..hub]),
            columns: members(&has_column),
        })
    }
}

/// The rounded sum and what it lacks (Knuth, "The art of computer programming", section 4.2.2).
#[inline(always)]
fn two_sum(one: f64, other: f64) -> [f64; 2] {
    let sum = one + other;
    let part = sum - one;
    [sum, (one - (sum - part)) + (other - part)]
}

#[inline(always)]
fn sum_down(one: f64, other: f64) -> f64 {
    let [sum, error] = two_sum(one, other);
    if error < 0.0 { sum.next_down() } else { sum }
}

/// Drops the pairs that no cycle leads to (Kahn, "Topological sorting of large networks", 1962).
fn peel(pairs: &mut Vec<Doubt>, nodes: usize, ends: impl Fn(&Doubt) -> (u32, u32)) {
    const END: u32 = u32::MAX;
    if pairs.is_empty() {
        return;
    }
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
            let (mut scanner, mut sums) = (Scanner::for_rows(costs, rows.clone()), Vec::new());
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
