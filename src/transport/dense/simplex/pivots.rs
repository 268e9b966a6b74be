//! The simplex method on a short list of pairs.

use super::number::Number;
use super::tree::Tree;
use crate::base::Error;
use crate::mcmf::Meter;

/// A pair that may enter the tree: a row and a column, both as nodes.
#[derive(Clone, Copy)]
pub(super) struct Candidate<N> {
    pub tail: u32,
    pub head: u32,
    pub cost: N,
}

/// Pivots until no candidate's reduced cost is below `bar`, or `budget` pivots are done.
///
/// The worst of each block of candidates enters (Grigoriadis, "An efficient implementation of the
/// network simplex method", 1986).
pub(super) fn optimize<N: Number>(
    tree: &mut Tree<N>,
    candidates: &[Candidate<N>],
    bar: N,
    budget: u64,
    meter: &mut Meter<'_>,
) -> Result<(), Error> {
    let length = (candidates.len().isqrt() * 3 / 4).max(8);
    let blocks = candidates.chunks(length);
    let (count, mut clean, mut pivots) = (blocks.len(), 0, 0);
    for block in blocks.cycle() {
        let (mut least, mut best) = (bar, None);
        for candidate in block {
            let reduced_cost = tree.reduced_cost(candidate.tail, candidate.head, candidate.cost);
            if reduced_cost < least {
                (least, best) = (reduced_cost, Some(candidate));
            }
        }
        meter.count(length);
        clean += 1;
        if let Some(best) = best {
            meter.count(tree.pivot(best.tail, best.head, least));
            (clean, pivots) = (0, pivots + 1);
            meter.poll("pivots", pivots, None)?;
        }
        if clean == count || pivots == budget {
            break;
        }
    }
    Ok(())
}
