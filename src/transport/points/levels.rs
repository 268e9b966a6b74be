//! Solves from coarse to fine (Mérigot, "A multiscale approach to optimal transport", 2011).
//!
//! It starts with one cell a side, and halves the cells of each side in turn. The simplex works on
//! a few arcs for each source, which each level inherits from the last and adds to by pricing.

use super::arcs::{Arcs, Pair, Work};
use super::basis::Basis;
use super::cloud::Cloud;
use super::fixed::Fixed;
use super::metric::Ruler;
use super::pricing::{Side, violated};
use super::tree::{Halving, Level, NOWHERE, Tree};
use crate::base::Error;

/// A coarse level only gives the next its start, so it stops after this many rounds of pricing.
const COARSE_ROUNDS: usize = 1;
/// The arcs outside the tree that a source passes on to the next level, where each becomes two.
const INHERITED: usize = 2;
/// The arcs outside the tree that a source keeps from one round to the next.
const RETAINED: usize = 6;
/// The violated arcs that a round adds for one point.
const ADDED: usize = 6;

/// A basis, and the pairs that are likely to enter it.
pub(super) struct Start {
    pub tree: Tree,
    pub pairs: Vec<Pair>,
}

/// A level whose arcs in play are all settled.
pub(super) struct Settled<const WORDS: usize> {
    basis: Basis<WORDS>,
    arcs: Arcs<WORDS>,
}

/// A start for `finest`, from all the coarser levels.
pub(super) fn descend<const WORDS: usize>(
    finest: Level<'_>,
    ruler: Ruler<WORDS>,
    work: &mut Work<'_>,
) -> Result<Start, Error> {
    let coarser = |cloud: &Cloud| {
        let halve = |cloud: &Cloud| (cloud.len() > 1).then(|| cloud.halved());
        std::iter::successors(halve(cloud), halve).collect::<Vec<_>>()
    };
    let (sources, targets) = (coarser(finest.sources), coarser(finest.targets));
    let mut sources = sources.iter().rev().chain([finest.sources]);
    let mut targets = targets.iter().rev().chain([finest.targets]);
    let mut level = Level {
        sources: sources.next().unwrap_or(finest.sources),
        targets: targets.next().unwrap_or(finest.targets),
    };
    let mut start = Start {
        tree: Tree::new(vec![1, NOWHERE]),
        pairs: vec![(0, 1)],
    };
    loop {
        let coarse = level;
        if coarse.sources.len() > coarse.targets.len()
            && let Some(cloud) = targets.next()
        {
            level.targets = cloud;
        } else if let Some(cloud) = sources.next() {
            level.sources = cloud;
        } else if let Some(cloud) = targets.next() {
            level.targets = cloud;
        } else {
            return Ok(start);
        }
        let Start { tree, pairs: kept } =
            Settled::new(start, coarse, ruler, COARSE_ROUNDS, work)?.start(INHERITED);
        let halving = Halving::new(coarse, level);
        let mut pairs = Vec::with_capacity(2 * kept.len());
        for (source, target) in kept {
            for source in halving.parts(source) {
                pairs.extend(halving.parts(target).map(|target| (source, target)));
            }
        }
        start = Start {
            tree: tree.refined(coarse, level, ruler.metric),
            pairs,
        };
    }
}

impl<const WORDS: usize> Settled<WORDS> {
    /// The optimum over all pairs, unless the `rounds` of pricing run out.
    pub fn new(
        Start { tree, pairs }: Start,
        level: Level<'_>,
        ruler: Ruler<WORDS>,
        rounds: usize,
        work: &mut Work<'_>,
    ) -> Result<Self, Error> {
        let mut settled = Self {
            basis: Basis::new(tree, level, ruler),
            arcs: Arcs::new(&pairs, level, ruler),
        };
        drop(pairs);
        settled.arcs.optimize(&mut settled.basis, work)?;
        for round in 0..rounds {
            let (prices, partners) = (settled.prices(level), settled.partners(level));
            let [sources, targets] = level.sides(&prices, &partners);
            // The sides take turns to ask, so that a heavy point of either soon gets many arcs.
            let mut found = if round % 2 == 0 {
                violated(sources, targets, ADDED, ruler, &|| work.checkpoint())?
            } else {
                let found = violated(targets, sources, ADDED, ruler, &|| work.checkpoint())?;
                found
                    .into_iter()
                    .map(|(target, source)| (source, target))
                    .collect()
            };
            if found.is_empty() {
                break;
            }
            found
                .iter_mut()
                .for_each(|(_, target)| *target += level.sources.len() as u32);
            found.extend(settled.arcs.best(&settled.basis, RETAINED));
            settled.arcs = Arcs::new(&found, level, ruler);
            // Where the ruler rounds coordinates, a pair may be violated in doubles alone.
            if !settled.arcs.optimize(&mut settled.basis, work)? {
                break;
            }
        }
        Ok(settled)
    }

    /// The basis, with `spares` other arcs for each source.
    fn start(&self, spares: usize) -> Start {
        Start {
            tree: Tree::new(self.basis.parents()),
            pairs: self.arcs.best(&self.basis, spares),
        }
    }

    /// A start for the same level, with a finer ruler.
    pub fn restart(&self) -> Start {
        self.start(INHERITED)
    }

    /// For each node, its price: the two ends of an edge add up to its cost.
    pub fn prices(&self, level: Level<'_>) -> Vec<Fixed<WORDS>> {
        let (sources, nodes) = (level.sources.len() as u32, level.nodes() as u32);
        let of_sources = (0..sources).map(|node| -self.basis.potential(node));
        of_sources
            .chain((sources..nodes).map(|node| self.basis.potential(node)))
            .collect()
    }

    /// For each node, its parent's index in the other side.
    pub fn partners(&self, level: Level<'_>) -> Vec<u32> {
        let index = |parent: u32| match parent {
            NOWHERE => 0,
            _ => parent
                .checked_sub(level.sources.len() as u32)
                .unwrap_or(parent),
        };
        self.basis.parents().into_iter().map(index).collect()
    }
}

impl<'a> Level<'a> {
    /// The sources and the targets, given a price and a partner for each node.
    pub fn sides<Price>(self, prices: &'a [Price], partners: &'a [u32]) -> [Side<'a, Price>; 2] {
        let count = self.sources.len();
        let side = |cloud, opposite, nodes: std::ops::Range<usize>| Side {
            cloud,
            prices: &prices[nodes.clone()],
            partners: &partners[nodes],
            opposite,
        };
        [
            side(self.sources, self.targets, 0..count),
            side(self.targets, self.sources, count..self.nodes()),
        ]
    }
}
