//! Picks, from all of a problem's arcs, the few that are worth bringing into play.

use std::ops::Range;

use fastrand::Rng;

use super::NO_ARC;
use crate::mcmf::instance::Instance;
use crate::mcmf::sweep;
use crate::mcmf::width::{Integer, Width};

/// A sample of violated arcs holds up to this many times the quota for each node.
const SAMPLE: usize = 3;
/// A sample with this many doubtful arcs gets their number right to a quarter.
const DOUBTFUL_PROBES: usize = 16;
/// So many states are compared at once, in vectors.
const GROUP: usize = 32;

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

    /// Chooses as if it had been offered what `other` was, too.
    fn absorb(&mut self, other: Self) {
        for (position, (score, arc)) in other.lists.into_iter().enumerate() {
            if arc != NO_ARC {
                self.insert(position / self.quota, arc, score);
            }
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
    let select = |arcs: Range<usize>| {
        let mut selection = Selection::new(instance.node_count(), quota);
        let ends = instance.tails[arcs.clone()]
            .iter()
            .zip(&instance.heads[arcs.clone()]);
        for (arc, ((tail, head), &cost)) in arcs.clone().zip(ends.zip(&instance.costs[arcs])) {
            selection.offer(arc, (tail.index(), head.index()), cost);
        }
        selection
    };
    let arcs = instance.arc_count();
    sweep::in_lanes(arcs, 4 * arcs, &select, &Selection::absorb).into_arcs()
}

/// Whether pricing sees an arc, or else at which bound it rests.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(i8)]
pub(super) enum ArcState {
    Full = -1,
    InPlay = 0,
    Empty = 1,
}

/// The arcs whose reduced costs support their flows by less than `bound`; for one in play, by 0.
fn supported_below<W: Width>(
    instance: &Instance<'_, W>,
    states: &[ArcState],
    prices: &[W::Sum],
    bound: W::Sum,
) -> Vec<u32> {
    let found = sweep::map(states.len(), &|arcs| {
        let mut found = Vec::new();
        let ends = instance.tails[arcs.clone()]
            .iter()
            .zip(&instance.heads[arcs.clone()]);
        let terms = instance.costs[arcs.clone()]
            .iter()
            .zip(&states[arcs.clone()]);
        for (arc, ((tail, head), (&cost, &state))) in arcs.zip(ends.zip(terms)) {
            let reduced_cost = prices[tail.index()] - prices[head.index()] + cost.cast();
            if reduced_cost * (state as i32).into() < bound {
                found.push(arc as u32);
            }
        }
        found
    });
    found.concat()
}

/// Arcs out of play whose reduced cost calls for another flow: all of them if they are few, and
/// otherwise up to `quota` bad ones at each node.
pub(super) fn violated<W: Width>(
    instance: &Instance<'_, W>,
    states: &[ArcState],
    potentials: &[W::Sum],
    quota: usize,
) -> Vec<u32> {
    let found = supported_below(instance, states, potentials, W::Sum::ZERO);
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

pub(super) fn arcs_in(states: &[ArcState], wanted: ArcState) -> Vec<u32> {
    let mut arcs = Vec::new();
    for (first, group) in (0..).step_by(GROUP).zip(states.chunks(GROUP)) {
        if group
            .iter()
            .fold(false, |any, &state| any | (state == wanted))
        {
            let found = (first..).zip(group).filter(|&(_, &state)| state == wanted);
            arcs.extend(found.map(|(arc, _)| arc));
        }
    }
    arcs
}

/// About `count` arcs out of play: those whose reduced costs least support their flows.
pub(super) fn doubtful<W: Width>(
    instance: &Instance<'_, W>,
    states: &[ArcState],
    prices: &[W::Sum],
    count: usize,
) -> Vec<u32> {
    let (mut rng, mut supports) = (Rng::with_seed(0), Vec::new());
    for _ in 0..DOUBTFUL_PROBES * states.len() / count {
        let arc = rng.usize(..states.len());
        if states[arc] != ArcState::InPlay {
            supports.push(instance.reduced_cost(arc, prices).wide() * states[arc] as i128);
        }
    }
    supports.sort_unstable();
    let bound = supports.get(DOUBTFUL_PROBES);
    let bound = bound.map_or(W::Sum::MAX, |&bound| W::Sum::narrow(bound + 1));
    let mut arcs = supported_below(instance, states, prices, bound);
    arcs.retain(|&arc| states[arc as usize] != ArcState::InPlay);
    arcs
}
