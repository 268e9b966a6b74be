//! Prices all pairs for Manhattan distance in the plane, exactly, in O(n log n).
//!
//! Within one quadrant of a point, the distance to it is a sum of a term for each end. So the best
//! term from a quadrant is a minimum over the rows swept so far and the columns to one side,
//! which a Fenwick tree keeps. Ties, which can be most pairs, cost nothing.

use std::hint::select_unpredictable;

use super::cloud::Cloud;
use super::metric::Quantizer;
use super::pricing::{Checkpoint, Side};
use super::tree::NOWHERE;
use crate::base::order::{self, Keyed, float_key};
use crate::base::{Error, parallel};
use crate::transport::fixed::Fixed;

/// A pair is nearly violated within this many of the usual gaps between references.
const REACH: f64 = 2.0;
/// With fewer points, a sweep is over before another thread has woken.
const PARALLEL_POINTS: usize = 2048;

/// A point, as the sweep line meets it.
#[derive(Clone, Copy)]
struct Event<const WORDS: usize> {
    /// The queries are the first nodes, and the references follow.
    node: u32,
    /// The number of references in earlier columns.
    rank: u32,
    row: Fixed<WORDS>,
    column: Fixed<WORDS>,
    price: Fixed<WORDS>,
}

/// The most violated pair of each query in each quadrant, as a query and a reference.
/// `with_near` also admits one that is nearly violated.
pub(super) fn violated<const WORDS: usize>(
    queries: Side<'_, Fixed<WORDS>>,
    references: Side<'_, Fixed<WORDS>>,
    with_near: bool,
    quantizer: Quantizer<WORDS>,
    checkpoint: Checkpoint<'_>,
) -> Result<Vec<(u32, u32)>, Error> {
    let counts = [queries.cloud.len() as u32, references.cloud.len() as u32];
    let find = |node: u32| match node.checked_sub(counts[0]) {
        None => (
            queries.cloud.point(node as usize),
            queries.prices[node as usize],
        ),
        Some(reference) => (
            references.cloud.point(reference as usize),
            references.prices[reference as usize],
        ),
    };
    let is_large = (counts[0] + counts[1]) as usize >= PARALLEL_POINTS;
    let (rows, ranks) = sweep_order([queries.cloud, references.cloud], is_large, checkpoint)?;
    // Measured from one of the points, a coordinate is no larger than a distance.
    let origin = [quantizer.floor(find(0).0[0]), quantizer.floor(find(0).0[1])];
    let event = |&(_, node, _): &Keyed| {
        let (point, price) = find(node);
        let (row, column) = (
            quantizer.floor(point[0]) - origin[0],
            quantizer.floor(point[1]) - origin[1],
        );
        Event {
            node,
            rank: ranks[node as usize],
            row,
            column,
            price,
        }
    };
    let events: Vec<_> = rows.iter().map(event).collect();
    let reach = quantizer.floor(if with_near {
        references.cloud.usual_gap(quantizer.metric) * REACH
    } else {
        0.0
    });
    let quadrants = [(true, true), (true, false), (false, true), (false, false)];
    let found = parallel::map(quadrants.len(), is_large, &|quadrant| {
        checkpoint()?;
        Ok(sweep(&events, counts, quadrants[quadrant], reach))
    })?;
    Ok(found.concat())
}

/// The nodes by row, and for each node the number of references in earlier columns.
fn sweep_order(
    [queries, references]: [&Cloud; 2],
    is_large: bool,
    checkpoint: Checkpoint<'_>,
) -> Result<(Vec<Keyed>, Vec<u32>), Error> {
    let mut orders = parallel::map(2, is_large, &|axis| {
        checkpoint()?;
        let mut keyed = Vec::with_capacity(queries.len() + references.len());
        for cloud in [queries, references] {
            for point in cloud.coordinates.chunks_exact(2) {
                keyed.push((float_key(point[axis]), keyed.len() as u32, 0));
            }
        }
        order::sort(&mut keyed);
        Ok(keyed)
    })?;
    let (mut ranks, mut rank) = (vec![0; orders[1].len()], 0);
    for &(_, node, _) in &orders[1] {
        ranks[node as usize] = rank;
        rank += u32::from(node as usize >= queries.len());
    }
    Ok((orders.swap_remove(0), ranks))
}

fn sweep<const WORDS: usize>(
    events: &[Event<WORDS>],
    [queries, references]: [u32; 2],
    (down, right): (bool, bool),
    reach: Fixed<WORDS>,
) -> Vec<(u32, u32)> {
    let mut least = vec![(Fixed::<WORDS>::HUGE, NOWHERE); references as usize];
    let mut pairs = Vec::new();
    for step in 0..events.len() {
        let event = events[if down { step } else { events.len() - 1 - step }];
        let is_reference = event.node >= queries;
        let mut rank = if right {
            event.rank
        } else {
            references - u32::from(is_reference) - event.rank
        } as usize;
        let along = (if down { event.row } else { -event.row })
            + if right { event.column } else { -event.column };
        if is_reference {
            // Each range holds the one before it, so the first that has less ends the climb. Of
            // equal terms, the one from the nearest row stays.
            let term = -along - event.price;
            while let Some(entry) = least.get_mut(rank)
                && !entry.0.is_below(term)
            {
                *entry = (term, event.node - queries);
                rank |= rank + 1;
            }
            continue;
        }
        let (mut threshold, mut best) = (event.price - along + reach, NOWHERE);
        while rank > 0 {
            let (term, node) = least[rank - 1];
            let is_less = term.is_below(threshold);
            threshold = select_unpredictable(is_less, term, threshold);
            best = select_unpredictable(is_less, node, best);
            rank &= rank - 1;
        }
        if best != NOWHERE {
            pairs.push((event.node, best));
        }
    }
    pairs
}
