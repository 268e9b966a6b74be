//! Picks, from all of a problem's arcs, the few that are worth bringing into play.

use crate::base::{Error, parallel};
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
    thresholds: Vec<Score>,
}

impl<Score: Integer> Selection<Score> {
    pub fn new(nodes: usize, quota: usize) -> Self {
        Self {
            quota,
            lists: vec![(Score::MAX, NO_ARC); 2 * nodes * quota],
            thresholds: vec![Score::MAX; 2 * nodes],
        }
    }

    #[inline(always)]
    pub fn offer(&mut self, arc: usize, (tail, head): (usize, usize), score: Score) {
        for list in [2 * tail, 2 * head + 1] {
            if score <= self.thresholds[list] {
                self.insert(list, arc as u32, score);
            }
        }
    }

    fn insert(&mut self, list: usize, arc: u32, score: Score) {
        let entries = &mut self.lists[list * self.quota..][..self.quota];
        let beats = |(other_score, other): (Score, u32)| {
            score < other_score || score == other_score && scramble(arc) < scramble(other)
        };
        let mut position = self.quota - 1;
        if beats(entries[position]) {
            while position > 0 && beats(entries[position - 1]) {
                entries[position] = entries[position - 1];
                position -= 1;
            }
            entries[position] = (score, arc);
            self.thresholds[list] = entries[self.quota - 1].0;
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

/// Whether pricing sees an arc, or else at which bound it rests.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(i8)]
pub(super) enum ArcState {
    Full = -1,
    InPlay = 0,
    Empty = 1,
}

/// Arcs out of play whose reduced cost calls for another flow: all of them if they are few, and
/// otherwise up to `quota` bad ones at each node.
pub(super) fn violated<W: Width>(
    instance: &Instance<'_, W>,
    states: &[ArcState],
    potentials: &[W::Sum],
    quota: usize,
) -> Result<Vec<u32>, Error> {
    let sweep = |block: usize| {
        let (first, mut found) = (block * SWEEP_BLOCK, Vec::new());
        let ends = instance.tails[first..].iter().zip(&instance.heads[first..]);
        let states = &states[first..states.len().min(first + SWEEP_BLOCK)];
        let arcs = ends.zip(instance.costs[first..].iter().zip(states));
        for (position, ((tail, head), (&cost, &state))) in arcs.enumerate() {
            let reduced_cost = potentials[tail.index()] - potentials[head.index()] + cost.cast();
            if reduced_cost * (state as i32).into() < W::Sum::ZERO {
                found.push((first + position) as u32);
            }
        }
        Ok(found)
    };
    let blocks = states.len().div_ceil(SWEEP_BLOCK);
    let found = parallel::map(blocks, blocks > 1, &sweep)?.concat();
    if found.len() <= instance.node_count() * quota {
        return Ok(found);
    }
    let mut selection = Selection::new(instance.node_count(), quota);
    // The worst of all would often meet at the same few nodes, so it takes the worst of a sample.
    let stride = found.len().div_ceil(SAMPLE * instance.node_count() * quota);
    for arcs in found.chunks(stride) {
        let arc = arcs[scramble(arcs[0]) as usize % arcs.len()] as usize;
        let reduced_cost = instance.reduced_cost(arc, potentials);
        selection.offer(arc, instance.ends(arc), reduced_cost.min(-reduced_cost));
    }
    Ok(selection.into_arcs())
}
