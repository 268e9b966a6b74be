//! The few pairs that the simplex works on.

use std::ops::Range;

use super::basis::Basis;
use super::metric::Quantizer;
use super::pivots::{Pivoting, RUN, SEGMENT, Work, optimize};
use super::tree::{Level, NOWHERE};
use crate::base::Error;
use crate::base::order::{self, Keyed};
use crate::transport::fixed::Fixed;

/// A source and a target, as nodes.
pub(super) type Pair = (u32, u32);

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Arc<const WORDS: usize> {
    target: u32,
    cost: Fixed<WORDS>,
}

/// Arcs in rows, one for each source.
pub(super) struct Arcs<const WORDS: usize> {
    starts: Vec<u32>,
    arcs: Vec<Arc<WORDS>>,
}

impl<const WORDS: usize> Arcs<WORDS> {
    /// A pair may come more than once.
    pub fn new(
        pairs: Vec<Pair>,
        level: Level<'_>,
        quantizer: Quantizer<WORDS>,
        work: &mut Work<'_>,
    ) -> Result<Self, Error> {
        let (starts, targets) = by_source(pairs, level);
        let mut arcs = Vec::with_capacity(targets.len());
        for (source, ends) in starts.windows(2).enumerate() {
            let point = level.sources.point(source);
            let row = &targets[ends[0] as usize..ends[1] as usize];
            for &target in row {
                let cost = quantizer.cost(point, level.point(target));
                arcs.push(Arc { target, cost });
            }
            work.spend(row.len() * point.len())?;
        }
        Ok(Self { starts, arcs })
    }

    /// Adds a few new pairs, without costing the others again.
    pub fn add(&mut self, mut pairs: Vec<Pair>, level: Level<'_>, quantizer: Quantizer<WORDS>) {
        sort_pairs(&mut pairs);
        let mut arcs = Vec::with_capacity(self.arcs.len() + pairs.len());
        let (mut pairs, rows) = (pairs.into_iter().peekable(), level.sources.len());
        for source in 0..rows as u32 {
            let start = arcs.len() as u32;
            arcs.extend_from_slice(self.row(source));
            while let Some((_, target)) = pairs.next_if(|pair| pair.0 == source) {
                arcs.push(Arc {
                    target,
                    cost: quantizer.cost(level.point(source), level.point(target)),
                });
            }
            self.starts[source as usize] = start;
        }
        self.starts[rows] = arcs.len() as u32;
        self.arcs = arcs;
    }

    #[inline]
    fn row(&self, source: u32) -> &[Arc<WORDS>] {
        &self.arcs[self.starts[source as usize] as usize..self.starts[source as usize + 1] as usize]
    }

    /// The tree's edges, and the `spares` other arcs of least reduced cost from each source.
    pub fn best(&self, basis: &Basis<WORDS>, spares: usize) -> Vec<Pair> {
        let (parents, rows) = (basis.parents(), self.starts.len() - 1);
        let mut pairs = edges_of(&parents, rows * spares);
        let mut others = Vec::new();
        for source in 0..rows as u32 {
            let (own, parent) = (basis.potential(source), parents[source as usize]);
            for &Arc { target, cost } in self.row(source) {
                if parent != target && parents[target as usize] != source {
                    let reduced = cost + own - basis.potential(target);
                    let rank = if reduced.is_negative() {
                        0
                    } else {
                        reduced.rank()
                    };
                    others.push(order::pair_key(rank, target));
                }
            }
            keep_best(&mut others, spares, source, &mut pairs);
        }
        pairs
    }

    /// The arc of least reduced cost from `sources`, if that is negative: a rank that puts the worst
    /// first, its source, and its index. Most rows have none, so the arc is looked for afterwards.
    fn most_violated(&self, basis: &Basis<WORDS>, sources: Range<u32>) -> Option<Keyed> {
        let offer = |&Arc { target, cost }: &Arc<WORDS>| cost - basis.potential(target);
        let (mut least, mut best) = (Fixed::ZERO, NOWHERE);
        for source in sources {
            let potential = basis.potential(source);
            let mut lowest = -potential;
            for arc in self.row(source) {
                lowest = lowest.min(offer(arc));
            }
            let reduced = lowest + potential;
            if reduced.is_below(least) {
                (least, best) = (reduced, source);
            }
        }
        let sought = (best != NOWHERE).then(|| least - basis.potential(best))?;
        let arc = self.row(best).iter().position(|arc| offer(arc) == sought)?;
        let rank = u64::from(!(-least).rank());
        Some((rank, best, self.starts[best as usize] + arc as u32))
    }

    /// See [`optimize`].
    pub fn optimize(
        &self,
        basis: &mut Basis<WORDS>,
        patience: u32,
        work: &mut Work<'_>,
    ) -> Result<bool, Error> {
        optimize(
            &mut Pivoter { arcs: self, basis },
            self.starts.len() as u32 - 1,
            patience,
            work,
        )
    }
}

struct Pivoter<'a, const WORDS: usize> {
    arcs: &'a Arcs<WORDS>,
    basis: &'a mut Basis<WORDS>,
}

impl<const WORDS: usize> Pivoting for Pivoter<'_, WORDS> {
    fn scan(&self, firsts: &[u32], listed: &mut Vec<Keyed>) {
        let rows = self.arcs.starts.len() as u32 - 1;
        for &(mut first) in firsts {
            let end = rows.min(first + SEGMENT);
            while first < end {
                if let Some(arc) = self
                    .arcs
                    .most_violated(self.basis, first..end.min(first + RUN))
                {
                    listed.push(arc);
                }
                first += RUN;
            }
        }
    }

    fn enter(&mut self, source: u32, arc: u32) -> Option<usize> {
        let Arc { target, cost } = self.arcs.arcs[arc as usize];
        let reduced = cost + self.basis.potential(source) - self.basis.potential(target);
        reduced
            .is_negative()
            .then(|| self.basis.pivot(source, target, reduced))
    }
}

/// The distinct targets of each source in turn, and where each source's start.
fn by_source(pairs: Vec<Pair>, level: Level<'_>) -> (Vec<u32>, Vec<u32>) {
    let rows = level.sources.len();
    let mut starts = vec![0; rows + 1];
    for &(source, _) in &pairs {
        starts[source as usize] += 1;
    }
    for source in 1..=rows {
        starts[source] += starts[source - 1];
    }
    let mut targets = vec![0; pairs.len()];
    for (source, target) in pairs {
        starts[source as usize] -= 1;
        targets[starts[source as usize] as usize] = target;
    }
    let (mut kept, mut last_source) = (0, vec![NOWHERE; level.targets.len()]);
    for source in 0..rows {
        let row = starts[source] as usize..starts[source + 1] as usize;
        starts[source] = kept as u32;
        for index in row {
            let target = targets[index];
            let last = std::mem::replace(&mut last_source[target as usize - rows], source as u32);
            targets[kept] = target;
            kept += usize::from(last != source as u32);
        }
    }
    starts[rows] = kept as u32;
    targets.truncate(kept);
    (starts, targets)
}

fn sort_pairs(pairs: &mut [Pair]) {
    order::sort_by_key(pairs, |&(source, target)| order::pair_key(source, target));
}

/// The edges of a tree, with memory for `more` pairs.
fn edges_of(parents: &[u32], more: usize) -> Vec<Pair> {
    let mut pairs = Vec::with_capacity(parents.len() + more);
    for (node, &parent) in (0..).zip(parents) {
        if parent != NOWHERE {
            pairs.push((parent.min(node), parent.max(node)));
        }
    }
    pairs
}

/// Empties `ranked`, the ranks and targets of the arcs from `source`, and keeps the `most` best.
fn keep_best(ranked: &mut Vec<u64>, most: usize, source: u32, pairs: &mut Vec<Pair>) {
    if ranked.len() > most {
        ranked.sort_unstable();
    }
    pairs.extend(
        ranked
            .iter()
            .take(most)
            .map(|&entry| (source, entry as u32)),
    );
    ranked.clear();
}
