//! Prices all pairs for Manhattan distance in the plane, exactly, in O(n log n).
//!
//! Within one quadrant of a point, the distance to it is a sum of a term for each end. So the best
//! offer from a quadrant is a minimum over the rows swept so far and the columns to one side,
//! which a Fenwick tree keeps. Ties, which can be most pairs, cost nothing.

use std::hint::select_unpredictable;

use rayon::prelude::*;

use super::cloud::sortable;
use super::fixed::Fixed;
use super::metric::Ruler;
use super::pricing::Side;
use super::tree::NOWHERE;

/// A pair is nearly violated within this many of the usual gaps between offers.
const REACH: f64 = 2.0;
/// With fewer points, a sweep is over before another thread has woken.
const PARALLEL_POINTS: usize = 2048;

#[derive(Clone, Copy)]
struct Stop<const WORDS: usize> {
    /// The askers are the first nodes, and the offers follow.
    node: u32,
    /// The number of offers in earlier columns.
    rank: u32,
    row: Fixed<WORDS>,
    column: Fixed<WORDS>,
    price: Fixed<WORDS>,
}

/// The most violated pair of each asker in each quadrant, as an asker and an offer.
/// `with_near` also admits one that is nearly violated.
pub(super) fn violated<const WORDS: usize>(
    askers: Side<'_, Fixed<WORDS>>,
    offers: Side<'_, Fixed<WORDS>>,
    with_near: bool,
    ruler: Ruler<WORDS>,
) -> Vec<(u32, u32)> {
    let counts = [askers, offers].map(|side| side.cloud.len() as u32);
    let find = |node: u32| match node.checked_sub(counts[0]) {
        None => (
            askers.cloud.point(node as usize),
            askers.prices[node as usize],
        ),
        Some(offer) => (
            offers.cloud.point(offer as usize),
            offers.prices[offer as usize],
        ),
    };
    let order = |axis: usize| {
        let nodes = 0..counts[0] + counts[1];
        let mut keys: Vec<_> = nodes
            .map(|node| (sortable(find(node).0[axis]), node))
            .collect();
        keys.sort_unstable_by_key(|&(key, _)| key);
        keys
    };
    let is_large = (counts[0] + counts[1]) as usize >= PARALLEL_POINTS;
    let (rows, columns) = if is_large {
        rayon::join(|| order(0), || order(1))
    } else {
        (order(0), order(1))
    };
    let (mut ranks, mut rank) = (vec![0; columns.len()], 0);
    for (_, node) in columns {
        ranks[node as usize] = rank;
        rank += u32::from(node >= counts[0]);
    }
    // Measured from one of the points, a coordinate is no larger than a distance.
    let origin = [0, 1].map(|axis| ruler.floor(find(0).0[axis]));
    let stop = |(_, node): (i64, u32)| {
        let (point, price) = find(node);
        let (row, column) = (
            ruler.floor(point[0]) - origin[0],
            ruler.floor(point[1]) - origin[1],
        );
        Stop {
            node,
            rank: ranks[node as usize],
            row,
            column,
            price,
        }
    };
    let stops: Vec<_> = rows.into_iter().map(stop).collect();
    let reach = ruler.floor(if with_near {
        offers.cloud.usual_gap(ruler.metric) * REACH
    } else {
        0.0
    });
    let quadrants = [(true, true), (true, false), (false, true), (false, false)];
    let quadrant = |&signs: &(bool, bool)| sweep(&stops, counts, signs, reach);
    if is_large {
        quadrants.par_iter().flat_map_iter(quadrant).collect()
    } else {
        quadrants.iter().flat_map(quadrant).collect()
    }
}

fn sweep<const WORDS: usize>(
    stops: &[Stop<WORDS>],
    [askers, offers]: [u32; 2],
    (down, right): (bool, bool),
    reach: Fixed<WORDS>,
) -> Vec<(u32, u32)> {
    let mut least = vec![(Fixed::<WORDS>::HUGE, NOWHERE); offers as usize];
    let mut pairs = Vec::new();
    for step in 0..stops.len() {
        let stop = stops[if down { step } else { stops.len() - 1 - step }];
        let is_offer = stop.node >= askers;
        let mut rank = if right {
            stop.rank
        } else {
            offers - u32::from(is_offer) - stop.rank
        } as usize;
        let along = (if down { stop.row } else { -stop.row })
            + if right { stop.column } else { -stop.column };
        if is_offer {
            // Each range holds the one before it, so the first that has less ends the climb. Of
            // equal offers, the one from the nearest row stays.
            let offer = -along - stop.price;
            while let Some(entry) = least.get_mut(rank)
                && !entry.0.is_below(offer)
            {
                *entry = (offer, stop.node - askers);
                rank |= rank + 1;
            }
            continue;
        }
        let (mut bar, mut best) = (stop.price - along + reach, NOWHERE);
        while rank > 0 {
            let (offer, node) = least[rank - 1];
            let is_less = offer.is_below(bar);
            bar = select_unpredictable(is_less, offer, bar);
            best = select_unpredictable(is_less, node, best);
            rank &= rank - 1;
        }
        if best != NOWHERE {
            pairs.push((stop.node, best));
        }
    }
    pairs
}
