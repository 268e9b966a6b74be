//! Solves from coarse to fine (Mérigot, "A multiscale approach to optimal transport", 2011).
//!
//! It starts with one cell a side, and halves the cells of each side in turn. The simplex works on
//! a few arcs for each source, which each level inherits from the last and adds to by pricing.

use super::arcs::{Arcs, Pair};
use super::basis::Basis;
use super::cloud::Cloud;
use super::metric::{Metric, Quantizer};
use super::pivots::Work;
use super::pricing::{Side, Wanted, violated};
use super::tree::{Halving, Level, NOWHERE, Tree};
use crate::base::Error;
use crate::transport::fixed::Fixed;

/// The arcs outside the tree that a source passes on to the next level, where each becomes two.
const INHERITED: usize = 2;
/// The arcs outside the tree that a source keeps from one round to the next.
const RETAINED: usize = 6;
/// The violated arcs that a round adds for one point.
const ADDED: usize = 6;
/// The first rounds of a level also add pairs that are nearly violated.
const NEAR_ROUNDS: u32 = 2;
/// A round that finds less than one arc for this many nodes drops none.
const FEW: usize = 16;
/// A side is halved out of turn while its cells are this many times the wider, as a cloud's are
/// beside a curve's. Detail on one side is wasted until the other can tell it apart.
const LOPSIDED: f64 = 2.0;
/// While more arcs are to come, pivots stop once it takes this many rows to find a violated arc.
/// The last pivots are the dearest, and new arcs would undo them.
const PATIENCE: u32 = 32;
/// On a large level, what is left undone spreads far, so the patience is one in this many rows.
const PATIENT_SHARE: u32 = 128;

fn patience(level: Level<'_>) -> u32 {
    PATIENCE.max(level.sources.len() as u32 / PATIENT_SHARE)
}

/// A basis, and the pairs that are likely to enter it.
pub(super) struct Start {
    pub tree: Tree,
    pub pairs: Vec<Pair>,
}

/// The simplex on one level.
pub(super) struct Simplex<const WORDS: usize> {
    basis: Basis<WORDS>,
    arcs: Arcs<WORDS>,
    rounds: u32,
}

/// A start for `finest`, from all the coarser levels. `improve` is [`Simplex::improve_start`].
pub(super) fn descend(
    finest: Level<'_>,
    metric: Metric,
    improve: &mut dyn FnMut(Start, Level<'_>) -> Result<Start, Error>,
) -> Result<Start, Error> {
    let ladders = [finest.sources, finest.targets].map(Ladder::new);
    let level = |rungs: [usize; 2]| Level {
        sources: ladders[0].cloud(rungs[0]),
        targets: ladders[1].cloud(rungs[1]),
    };
    let mut rungs = ladders.each_ref().map(|ladder| ladder.coarser.len());
    let mut start = Start {
        tree: Tree::new(vec![1, NOWHERE]),
        pairs: vec![(0, 1)],
    };
    while rungs != [0, 0] {
        let coarse = level(rungs);
        start = improve(start, coarse)?;
        let [sources, targets] = [0, 1].map(|side| ladders[side].coarseness(rungs[side]));
        let is_lopsided = sources.max(targets) > LOPSIDED * sources.min(targets);
        let side = match rungs {
            [0, _] => 1,
            [_, 0] => 0,
            _ if is_lopsided => usize::from(targets > sources),
            _ => usize::from(coarse.sources.len() > coarse.targets.len()),
        };
        rungs[side] -= 1;
        let halving = Halving::new(coarse, level(rungs));
        let mut pairs = Vec::with_capacity(2 * start.pairs.len());
        for (source, target) in start.pairs {
            for source in halving.parts(source) {
                pairs.extend(halving.parts(target).map(|target| (source, target)));
            }
        }
        start = Start {
            tree: start.tree.refined(coarse, level(rungs), metric),
            pairs,
        };
    }
    Ok(start)
}

/// One side at every level. Rung 0 is the finest.
struct Ladder<'a> {
    finest: &'a Cloud,
    coarser: Vec<Cloud>,
}

impl<'a> Ladder<'a> {
    fn new(finest: &'a Cloud) -> Self {
        let halve = |cloud: &Cloud| (cloud.len() > 1).then(|| cloud.halved());
        Self {
            finest,
            coarser: std::iter::successors(halve(finest), halve).collect(),
        }
    }

    fn cloud(&self, rung: usize) -> &Cloud {
        rung.checked_sub(1)
            .map_or(self.finest, |index| &self.coarser[index])
    }

    /// The width of the cells on `rung`, relative to that of the whole side's quarters.
    fn coarseness(&self, rung: usize) -> f64 {
        let width = |rung: usize| {
            self.cloud(rung.saturating_sub(1))
                .usual_gap(Metric::Euclidean)
        };
        let quarters = self.coarser.len().saturating_sub(2);
        if rung >= quarters {
            1.0
        } else {
            width(rung) / width(quarters)
        }
    }
}

impl<const WORDS: usize> Simplex<WORDS> {
    /// Pivots on the arcs of `start`, until violated ones grow rare.
    pub fn new(
        Start { tree, pairs }: Start,
        level: Level<'_>,
        quantizer: Quantizer<WORDS>,
        work: &mut Work<'_>,
    ) -> Result<Self, Error> {
        let arcs = Arcs::new(pairs, level, quantizer, work)?;
        let mut basis = Basis::new(tree, level, quantizer);
        arcs.optimize(&mut basis, patience(level), work)?;
        Ok(Self {
            basis,
            arcs,
            rounds: 0,
        })
    }

    /// A coarse level only gives the next its start, so one round of pricing will do.
    pub fn improve_start(
        start: Start,
        level: Level<'_>,
        quantizer: Quantizer<WORDS>,
        work: &mut Work<'_>,
    ) -> Result<Start, Error> {
        let mut simplex = Self::new(start, level, quantizer, work)?;
        simplex.improve(level, quantizer, work)?;
        Ok(simplex.start())
    }

    /// Prices all pairs, adds the worst and pivots. Returns how many were added, or 0 if the basis
    /// was optimal.
    pub fn improve(
        &mut self,
        level: Level<'_>,
        quantizer: Quantizer<WORDS>,
        work: &mut Work<'_>,
    ) -> Result<usize, Error> {
        let (prices, partners) = (self.prices(level), self.partners(level));
        let [sources, targets] = level.sides(&prices, &partners);
        let wanted = Wanted {
            most: ADDED,
            with_near: self.rounds < NEAR_ROUNDS,
        };
        let checkpoint = &|| work.checkpoint();
        // The sides take turns as the queries, so that a heavy point of either soon gets many arcs.
        let is_turned = self.rounds % 2 == 1;
        let [queries, references] = if is_turned {
            [targets, sources]
        } else {
            [sources, targets]
        };
        let mut found = violated(queries, references, wanted, quantizer, checkpoint)?;
        let count = found.len();
        if count == 0 {
            return Ok(0);
        }
        for (source, target) in &mut found {
            if is_turned {
                std::mem::swap(source, target);
            }
            *target += level.sources.len() as u32;
        }
        if count < level.nodes() / FEW {
            self.arcs.add(found, level, quantizer);
        } else {
            found.extend(self.arcs.best(&self.basis, RETAINED));
            self.arcs = Arcs::new(found, level, quantizer, work)?;
        }
        let patience = if self.rounds == 0 {
            patience(level)
        } else {
            u32::MAX
        };
        self.rounds += 1;
        // Where the quantizer rounds coordinates, a pair may be violated in doubles alone.
        Ok(if self.arcs.optimize(&mut self.basis, patience, work)? {
            count
        } else {
            0
        })
    }

    pub fn tree(&self) -> Tree {
        Tree::new(self.basis.parents())
    }

    /// The basis, with a few other arcs for each source.
    pub fn start(&self) -> Start {
        Start {
            tree: self.tree(),
            pairs: self.arcs.best(&self.basis, INHERITED),
        }
    }

    /// For each node, its price: the two ends of an edge add up to its cost.
    pub fn prices(&self, level: Level<'_>) -> Vec<Fixed<WORDS>> {
        let (sources, nodes) = (level.sources.len() as u32, level.nodes() as u32);
        let price = |node| {
            let potential = self.basis.potential(node);
            if node < sources {
                -potential
            } else {
                potential
            }
        };
        (0..nodes).map(price).collect()
    }

    /// For each node, its parent's index in the other side.
    pub fn partners(&self, level: Level<'_>) -> Vec<u32> {
        level.indices(self.basis.parents())
    }
}

impl<'a> Level<'a> {
    /// Each node's index in its own side; 0 for none.
    fn indices(self, mut nodes: Vec<u32>) -> Vec<u32> {
        for node in &mut nodes {
            *node = match *node {
                NOWHERE => 0,
                _ => node.checked_sub(self.sources.len() as u32).unwrap_or(*node),
            };
        }
        nodes
    }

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
