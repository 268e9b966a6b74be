//! Looks through the whole matrix for pairs that are worth a place on the list of candidates.

use std::ops::Range;

use super::basis::Basis;
use super::number::Number;
use super::pivots::Candidate;
use crate::base::order;
use crate::base::{Control, Error};
use crate::transport::dense::costs::Costs;
use crate::transport::dense::passes::in_blocks;
use crate::transport::dense::scan::Scanner;
use crate::transport::fixed::Fixed;

/// The most violated pairs that one stretch of a row gives in one pass.
pub(super) const QUOTA: usize = 10;

/// Adds candidates from a stretch of the given row, which the scanner holds.
type Pick<'a> = &'a (dyn Fn(usize, &mut Scanner, &mut Vec<Candidate<f64>>) + Sync);

/// Calls `pick` on each stretch of each row, scanned against `prices`. The rows of a wide matrix
/// have several stretches, so that the columns get their share of candidates.
fn collect(
    costs: &Costs<'_>,
    prices: &[f64],
    control: &Control,
    pick: Pick<'_>,
) -> Result<Vec<Candidate<f64>>, Error> {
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
    Ok(in_blocks(costs.rows, costs.columns, control, &work)?.concat())
}

/// For each row, the cheapest pairs against `prices` that are below its `ceiling`.
pub(super) fn cheapest(
    costs: &Costs<'_>,
    prices: &[f64],
    quota: usize,
    ceiling: &(dyn Fn(usize) -> f64 + Sync),
    control: &Control,
) -> Result<Vec<Candidate<f64>>, Error> {
    collect(costs, prices, control, &|row, scanner, found| {
        scanner.pick_cheapest(quota, ceiling(row));
        found.extend(
            scanner
                .picked()
                .map(|(column, _)| Candidate::new(costs, row, column)),
        );
    })
}

/// Some pairs of negative reduced cost; none only if there is none.
///
/// Doubles clear most pairs. A pair is in doubt only if its cost is about the sum of its two
/// potentials, so the errors of all three estimates and of one subtraction are below 2⁻⁴⁹ of the
/// potentials' sizes, plus what underflows. Each potential is moved by more than its share.
pub(super) fn violated<const WORDS: usize>(
    costs: &Costs<'_>,
    basis: &Basis<Fixed<WORDS>>,
    control: &Control,
) -> Result<Vec<Candidate<f64>>, Error> {
    const MARGIN: f64 = 1.0 / (1u64 << 48) as f64;
    let raised = |value: f64| value + (value.abs() * MARGIN + f64::MIN_POSITIVE);
    let columns = basis.potentials[costs.rows..].iter();
    let prices: Vec<_> = columns
        .map(|potential| raised(-potential.estimate(costs)))
        .collect();
    collect(costs, &prices, control, &|row, scanner, found| {
        scanner.pick_below(raised(basis.potentials[row].estimate(costs)));
        let mut worst = Vec::new();
        for (column, _) in scanner.picked() {
            let cost = Fixed::cost(costs, row, column);
            let reduced_cost = basis.reduced_cost(row as u32, (costs.rows + column) as u32, cost);
            if reduced_cost.is_negative() {
                worst.push((u64::from(!(-reduced_cost).rank()), column as u32, 0));
            }
        }
        if worst.len() > QUOTA {
            order::select(&mut worst, QUOTA);
            worst.truncate(QUOTA);
        }
        for (_, column, _) in worst {
            found.push(Candidate::new(costs, row, column as usize));
        }
    })
}
