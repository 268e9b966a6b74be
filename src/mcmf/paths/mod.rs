//! Successive shortest paths by local searches, for flow that stays near where it starts.
//!
//! This is the method of Tomizawa (1971) and of Edmonds and Karp (1972), but no step after the first
//! looks at the whole network. Each search starts from one node out of balance and ends at the
//! nearest opposite one. A search that grows large is cut short and tried again later with more
//! patience, so that searches from both ends of a long path meet half way.
//!
//! Invariant: no residual arc has a negative reduced cost.

mod frontier;
mod graph;
mod hubs;
mod pace;
mod search;

use std::collections::VecDeque;

use fastrand::Rng;
use graph::Graph;
pub(super) use pace::Allowance;
use pace::Pace;
use search::{Ending, Searcher};

use super::adjacency::Adjacency;
use super::instance::{Instance, Optimum};
use super::meter::Meter;
use super::width::{Integer, Width};
use crate::base::Error;

/// The steps that a node's first search may take: some tens of nodes. Unit tests lower it, to cut
/// searches short at all.
const FIRST_PATIENCE: u64 = if cfg!(test) { 30 } else { 1000 };
/// Each search that is cut short multiplies that by this, which keeps the repeats to a third.
const PATIENCE_GROWTH: u64 = 4;
/// This many roots in a row take their turns together, since neighbours share the cache.
const BATCH: usize = 256;
/// Imbalances count as alike in size within this many bits.
const SIZE_CLASS_BITS: u32 = 4;

/// `None` if the run falls behind its allowance. Otherwise the optimum, or `None` in its place if
/// the supplies cannot be met. `meter` must be fresh.
pub(super) fn solve<W: Width>(
    instance: &Instance<'_, W>,
    allowance: Allowance,
    meter: &mut Meter<'_>,
) -> Result<Option<Option<Optimum>>, Error> {
    let graph = Graph::new(instance);
    let mut excess = 0;
    for node in &graph.nodes {
        excess += node.excess.wide().max(0);
    }
    let pace = Pace::new(
        allowance,
        instance.node_count() + instance.arc_count(),
        excess,
    );
    let mut searcher = Searcher::new(graph, excess.cast(), pace);
    let mut roots = Vec::new();
    for (index, node) in searcher.graph.nodes.iter().enumerate() {
        if let Some(bits) = node.excess.wide().unsigned_abs().checked_ilog2() {
            roots.push((
                index as u32,
                class(bits, searcher.hubs.contains(index as u32)),
            ));
        }
    }
    let mut turns = first_turns(roots);
    while let Some((root, patience)) = turns.pop_front() {
        let ending = match searcher.graph.nodes[root as usize].excess.wide() {
            0 => continue,
            1.. => searcher.search::<true>(root, patience, meter)?,
            _ => searcher.search::<false>(root, patience, meter)?,
        };
        match ending {
            Ending::Moved => turns.push_back((root, patience)),
            Ending::CutShort => turns.push_back((root, patience * PATIENCE_GROWTH)),
            Ending::Stuck => return Ok(Some(None)),
            Ending::GivenUp => return Ok(None),
        }
    }
    let potentials = searcher.graph.nodes.iter().map(|node| node.potential);
    Ok(Some(Some(Optimum {
        potentials: W::Sum::column(potentials.collect()),
        flows: instance.flows_in(searcher.graph.residual),
    })))
}

/// Where a root with an imbalance of this many bits comes in the order, below 256. Large imbalances
/// go first, since one search from them serves many small ones, but hubs last, since all searches
/// end quickly at them.
fn class(bits: u32, is_hub: bool) -> u8 {
    (127 - bits / SIZE_CLASS_BITS) as u8 + 128 * u8::from(is_hub)
}

/// The roots by class, each with its patience. The rest is left to seeded chance: a sweep in order
/// would push a long wave ahead of it.
fn first_turns(mut roots: Vec<(u32, u8)>) -> VecDeque<(u32, u64)> {
    let rng = &mut Rng::with_seed(0);
    let mut batches: Vec<_> = roots.chunks_mut(BATCH).collect();
    batches.iter_mut().for_each(|batch| rng.shuffle(batch));
    rng.shuffle(&mut batches);
    let mut shuffled = Vec::new();
    batches
        .iter()
        .for_each(|batch| shuffled.extend_from_slice(batch));
    let by_class = Adjacency::new(
        256,
        shuffled.iter().map(|&(root, class)| (class.into(), root)),
    );
    let turns = by_class.items.iter().map(|&root| (root, FIRST_PATIENCE));
    Vec::from_iter(turns).into()
}
