//! Picks, from all of a problem's arcs, the few that are worth bringing into play.

use rayon::prelude::*;

use crate::mcmf::instance::Instance;
use crate::mcmf::width::{Integer, Width};

const NO_ARC: u32 = u32::MAX;
/// A sample of violated arcs holds up to this many times the quota for each node.
const SAMPLE: usize = 3;
/// The arcs that one thread prices at a time: enough to pay for waking it.
const SWEEP_BLOCK: usize = 1 << 17;

/// Orders arcs of equal score. Taken in input order, they would all meet at the same few nodes.
fn scramble(arc: u32) -> u32 {
    let mixed = arc.wrapping_mul(0x9E37_79B1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B)
}

/// For each node, the `quota` lowest-scoring arcs that leave it and as many that enter it.
pub(super) struct Selection<Score> {
    quota: usize,
    /// Sorted lists of `quota` entries: leaving a node at `2 * node`, entering it one further.
    lists: Vec<(Score, u32)>,
    /// The last score of each list, apart, because most arcs are turned away by it.
    bars: Vec<Score>,
}

impl<Score: Integer> Selection<Score> {
    pub fn new(nodes: usize, quota: usize) -> Self {
        Self {
            quota,
            lists: vec![(Score::MAX, NO_ARC); 2 * nodes * quota],
            bars: vec![Score::MAX; 2 * nodes],
        }
    }

    #[inline(always)]
    pub fn offer(&mut self, arc: usize, (tail, head): (usize, usize), score: Score) {
        for list in [2 * tail, 2 * head + 1] {
            if score <= self.bars[list] {
                self.insert(list, arc as u32, score);
            }
        }
    }

    fn insert(&mut self, list: usize, arc: u32, score: Score) {
        let entries = &mut self.lists[list * self.quota..][..self.quota];
        let beats = |(other_score, other): (Score, u32)| {
            score < other_score || score == other_score && scramble(arc) < scramble(other)
        };
        let mut place = self.quota - 1;
        if beats(entries[place]) {
            while place > 0 && beats(entries[place - 1]) {
                entries[place] = entries[place - 1];
                place -= 1;
            }
            entries[place] = (score, arc);
            self.bars[list] = entries[self.quota - 1].0;
        }
    }

    /// The chosen arcs, in increasing order.
    pub fn into_arcs(self) -> Vec<u32> {
        let mut arcs: Vec<u32> = self
            .lists
            .iter()
            .map(|&(_, arc)| arc)
            .filter(|&arc| arc != NO_ARC)
            .collect();
        arcs.sort_unstable();
        arcs.dedup();
        arcs
    }
}

/// The `quota` cheapest arcs out of and into each node.
pub(super) fn cheapest<W: Width>(instance: &Instance<'_, W>, quota: usize) -> Vec<u32> {
    let mut selection = Selection::new(instance.node_count(), quota);
    let ends = instance.tails.iter().zip(instance.heads);
    for (arc, ((tail, head), &cost)) in ends.zip(instance.costs.iter()).enumerate() {
        selection.offer(arc, (tail.index(), head.index()), cost);
    }
    selection.into_arcs()
}

/// Where an arc stands that pricing does not see.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(i8)]
pub(super) enum Standing {
    Full = -1,
    InPlay = 0,
    Empty = 1,
}

/// Arcs out of play whose reduced cost calls for another flow: all of them if they are few, and
/// otherwise up to `quota` bad ones at each node.
pub(super) fn violated<W: Width>(
    instance: &Instance<'_, W>,
    standings: &[Standing],
    potentials: &[W::Sum],
    quota: usize,
) -> Vec<u32> {
    let sweep = |(block, standings): (usize, &[Standing])| {
        let (first, mut found) = (block * SWEEP_BLOCK, Vec::new());
        let ends = instance.tails[first..].iter().zip(&instance.heads[first..]);
        let arcs = ends.zip(instance.costs[first..].iter().zip(standings));
        for (place, ((tail, head), (&cost, &standing))) in arcs.enumerate() {
            let reduced_cost = potentials[tail.index()] - potentials[head.index()] + cost.cast();
            if reduced_cost * (standing as i32).into() < W::Sum::ZERO {
                found.push((first + place) as u32);
            }
        }
        found
    };
    let found = if standings.len() <= SWEEP_BLOCK {
        sweep((0, standings))
    } else {
        let blocks = standings.par_chunks(SWEEP_BLOCK).enumerate();
        blocks.map(sweep).collect::<Vec<_>>().concat()
    };
    if found.len() <= instance.node_count() * quota {
        return found;
    }
    let mut selection = Selection::new(instance.node_count(), quota);
    // The worst of all would often meet at the same few nodes, so it takes the worst of a sample.
    let stride = found.len().div_ceil(SAMPLE * instance.node_count() * quota);
    for arcs in found.chunks(stride) {
        let arc = arcs[scramble(arcs[0]) as usize % arcs.len()] as usize;
        let reduced_cost = instance.reduced_cost(arc, potentials);
        selection.offer(arc, instance.ends(arc), reduced_cost.min(-reduced_cost));
    }
    selection.into_arcs()
}
