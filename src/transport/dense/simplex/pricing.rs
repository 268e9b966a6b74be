//! Looks through the whole matrix for pairs that are worth a place on the list of candidates.

use std::ops::Range;

use super::number::{Fixed, Number};
use super::pivots::Candidate;
use super::tree::Tree;
use crate::base::{Control, Error};
use crate::transport::dense::costs::Costs;
use crate::transport::dense::passes::in_blocks;
use crate::transport::dense::scan::Scanner;

/// The most violated pairs that one stretch of a row gives in one pass.
pub(super) const QUOTA: usize = 10;

/// Calls `pick` on each stretch of each row, scanned against `prices`. The rows of a wide matrix
/// have several stretches, so that the columns get their share of candidates.
pub(super) fn collect<N: Number>(
    costs: &Costs<'_>,
    prices: &[f64],
    control: &Control,
    pick: impl Fn(usize, &mut Scanner, &mut Vec<Candidate<N>>) + Sync,
) -> Result<Vec<Candidate<N>>, Error> {
    let stretches = costs.columns.div_ceil(2 * costs.rows.max(16));
    let length = costs.columns.div_ceil(stretches);
    let work = |rows: Range<usize>| {
        let (mut scanner, mut found) = (Scanner::for_rows(costs, rows.clone()), Vec::new());
        for row in rows {
            for start in (0..costs.columns).step_by(length) {
                scanner.scan_part(costs, row, start..costs.columns.min(start + length), prices);
                pick(row, &mut scanner, &mut found);
            }
        }
        found
    };
    let mut all = Vec::new();
    in_blocks(costs.rows, costs.columns, control, work, |found| {
        all.extend(found)
    })?;
    Ok(all)
}

fn candidate<N: Number>(costs: &Costs<'_>, row: usize, column: usize) -> Candidate<N> {
    Candidate {
        tail: row as u32,
        head: (costs.rows + column) as u32,
        cost: N::cost(costs, row, column),
    }
}

/// For each row, the cheapest pairs against `prices` that are below its `ceiling`.
pub(super) fn cheapest(
    costs: &Costs<'_>,
    prices: &[f64],
    quota: usize,
    ceiling: impl Fn(usize) -> f64 + Sync,
    control: &Control,
) -> Result<Vec<Candidate<f64>>, Error> {
    collect(costs, prices, control, |row, scanner, found| {
        scanner.pick_cheapest(quota, ceiling(row));
        found.extend(
            scanner
                .picked()
                .map(|(column, _)| candidate(costs, row, column)),
        );
    })
}

/// Some pairs of negative reduced cost; none only if there is none.
///
/// Doubles clear most pairs. A pair is in doubt only if its cost is about the sum of its two
/// potentials, so the errors of all three estimates and of one subtraction are below 2⁻⁴⁹ of the
/// potentials' sizes, plus what underflows. Each potential is moved by more than its share.
pub(super) fn violated<const LIMBS: usize>(
    costs: &Costs<'_>,
    tree: &Tree<Fixed<LIMBS>>,
    control: &Control,
) -> Result<Vec<Candidate<Fixed<LIMBS>>>, Error> {
    const MARGIN: f64 = 1.0 / (1u64 << 48) as f64;
    let raised = |value: f64| value + (value.abs() * MARGIN + f64::MIN_POSITIVE);
    let columns = tree.potentials[costs.rows..][..costs.columns].iter();
    let prices: Vec<_> = columns
        .map(|potential| raised(-potential.estimate(costs)))
        .collect();
    collect(costs, &prices, control, |row, scanner, found| {
        let (ceiling, before) = (raised(tree.potentials[row].estimate(costs)), found.len());
        let reduced_cost = |pair: &Candidate<_>| tree.reduced_cost(pair.tail, pair.head, pair.cost);
        scanner.pick_below(ceiling);
        let doubtful = scanner
            .picked()
            .map(|(column, _)| candidate(costs, row, column));
        found.extend(doubtful.filter(|pair| reduced_cost(pair) < Fixed::ZERO));
        if found.len() > before + QUOTA {
            found[before..].select_nth_unstable_by(QUOTA, |one, other| {
                let order = reduced_cost(one).partial_cmp(&reduced_cost(other));
                order.expect("integers are ordered")
            });
            found.truncate(before + QUOTA);
        }
    })
}
