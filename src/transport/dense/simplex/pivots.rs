//! The simplex method on a short list of pairs.

use super::basis::Basis;
use super::number::Number;
use crate::base::Error;
use crate::mcmf::Meter;
use crate::transport::dense::costs::Costs;

/// A pair that may enter the tree: a row and a column, both as nodes.
#[derive(Clone, Copy)]
pub(super) struct Candidate<N> {
    pub tail: u32,
    pub head: u32,
    pub cost: N,
}

impl<N: Number> Candidate<N> {
    #[inline]
    pub fn new(costs: &Costs<'_>, row: usize, column: usize) -> Self {
        Self {
            tail: row as u32,
            head: (costs.rows + column) as u32,
            cost: N::cost(costs, row, column),
        }
    }
}

/// Pivots until no candidate's reduced cost is below `threshold`, or `budget` pivots are done.
///
/// The worst of each block of candidates enters (Grigoriadis, "An efficient implementation of the
/// network simplex method", 1986).
pub(super) fn optimize<N: Number>(
    basis: &mut Basis<N>,
    candidates: &[Candidate<N>],
    threshold: N,
    budget: u64,
    meter: &mut Meter<'_>,
) -> Result<(), Error> {
    let length = (candidates.len().isqrt() * 3 / 4).max(8);
    let blocks = candidates.chunks(length);
    let (count, mut clean, mut pivots) = (blocks.len(), 0, 0);
    for block in blocks.cycle() {
        let (mut least, mut best) = (threshold, None);
        for candidate in block {
            let reduced_cost = basis.reduced_cost(candidate.tail, candidate.head, candidate.cost);
            if reduced_cost.is_below(least) {
                (least, best) = (reduced_cost, Some(candidate));
            }
        }
        meter.count(length);
        clean += 1;
        if let Some(best) = best {
            meter.count(basis.pivot(best.tail, best.head, least));
            (clean, pivots) = (0, pivots + 1);
            meter.poll("pivots", pivots, None)?;
        }
        if clean == count || pivots == budget {
            break;
        }
    }
    Ok(())
}
