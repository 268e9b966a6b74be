//! The few pairs that the simplex works on, and the choice of the one that enters.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;

use super::basis::Basis;
use super::fixed::Fixed;
use super::metric::Ruler;
use super::tree::{Level, NOWHERE};
use crate::base::{Control, Error};
use crate::mcmf::Meter;

/// The neighbouring rows of which only the best arc is listed: one pivot often mends them all.
const RUN: u32 = 2;
/// The rows that are scanned together. They are neighbours, so they share their cache lines.
const SEGMENT: u32 = 16;
/// A scan takes one in this many segments, from all over, and then serves many pivots. Shorter
/// scans find worse arcs, whose cycles are longer.
const SCANS: u32 = 16;
/// With fewer segments, a scan is over before another thread has woken.
const PARALLEL_SEGMENTS: usize = 64;
/// Violations come in patches, so a segment that has none sits out ever more passes, up to this many.
const LONGEST_REST: u32 = 6;
/// What a pivot costs beyond its cycle, and a row, in steps of the meter.
const PIVOT_STEPS: usize = 300;
const ROW_STEPS: u32 = 10;

/// The count of pivots over all levels, which is reported as progress.
pub(super) struct Work<'a> {
    control: &'a Control,
    meter: Meter<'a>,
    pivots: u64,
}

impl<'a> Work<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self {
            control,
            meter: Meter::new(control),
            pivots: 0,
        }
    }

    fn poll(&mut self) -> Result<(), Error> {
        self.meter.poll("pivots", self.pivots, None)
    }

    pub fn checkpoint(&self) -> Result<(), Error> {
        self.control.checkpoint("pivots", self.pivots, None)
    }
}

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
    pub fn new(pairs: Vec<Pair>, level: Level<'_>, ruler: Ruler<WORDS>) -> Self {
        let rows = level.sources.len();
        let mut starts = vec![0; rows + 1];
        pairs
            .iter()
            .for_each(|&(source, _)| starts[source as usize] += 1);
        for source in 1..=rows {
            starts[source] += starts[source - 1];
        }
        let mut targets = vec![0; pairs.len()];
        for (source, target) in pairs {
            starts[source as usize] -= 1;
            targets[starts[source as usize] as usize] = target;
        }
        let mut arcs = Vec::with_capacity(targets.len());
        let mut last_source = vec![NOWHERE; level.targets.len()];
        for source in 0..rows {
            let row = starts[source] as usize..starts[source + 1] as usize;
            starts[source] = arcs.len() as u32;
            let point = level.sources.point(source);
            for &target in &targets[row] {
                let index = target as usize - rows;
                if std::mem::replace(&mut last_source[index], source as u32) != source as u32 {
                    arcs.push(Arc {
                        target,
                        cost: ruler.cost(point, level.targets.point(index)),
                    });
                }
            }
        }
        starts[rows] = arcs.len() as u32;
        Self { starts, arcs }
    }

    /// Adds a few new pairs, without costing the others again.
    pub fn add(&mut self, mut pairs: Vec<Pair>, level: Level<'_>, ruler: Ruler<WORDS>) {
        pairs.sort_unstable();
        let mut arcs = Vec::with_capacity(self.arcs.len() + pairs.len());
        let (mut pairs, rows) = (pairs.into_iter().peekable(), level.sources.len());
        for source in 0..rows as u32 {
            let start = arcs.len() as u32;
            arcs.extend_from_slice(self.row(source));
            while let Some((_, target)) = pairs.next_if(|pair| pair.0 == source) {
                arcs.push(Arc {
                    target,
                    cost: ruler.cost(level.point(source), level.point(target)),
                });
            }
            self.starts[source as usize] = start;
        }
        self.starts[rows] = arcs.len() as u32;
        self.arcs = arcs;
    }

    #[inline(always)]
    fn row(&self, source: u32) -> &[Arc<WORDS>] {
        &self.arcs[self.starts[source as usize] as usize..self.starts[source as usize + 1] as usize]
    }

    /// The tree's edges, and the `spares` other arcs of least reduced cost from each source.
    pub fn best(&self, basis: &Basis<WORDS>, spares: usize) -> Vec<Pair> {
        let (parents, rows) = (basis.parents(), self.starts.len() - 1);
        let mut pairs = Vec::with_capacity(parents.len() + rows * spares);
        let edges = (0..)
            .zip(&parents)
            .filter(|&(_, &parent)| parent != NOWHERE);
        pairs.extend(edges.map(|(node, &parent)| (parent.min(node), parent.max(node))));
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
                    others.push(u64::from(rank) << 32 | u64::from(target));
                }
            }
            if others.len() > spares {
                others.sort_unstable();
            }
            pairs.extend(
                others
                    .drain(..)
                    .take(spares)
                    .map(|entry| (source, entry as u32)),
            );
        }
        pairs
    }

    /// The arc of least reduced cost from `sources`, if that is negative: a rank that puts the worst
    /// first, its source, and the arc. Most rows have none, so the arc itself is looked for afterwards.
    #[inline(always)]
    fn most_violated(
        &self,
        basis: &Basis<WORDS>,
        sources: Range<u32>,
    ) -> Option<(Reverse<u32>, u32, Arc<WORDS>)> {
        let offer = |&Arc { target, cost }: &Arc<WORDS>| cost - basis.potential(target);
        let (mut least, mut best) = (Fixed::ZERO, NOWHERE);
        for source in sources {
            let potential = basis.potential(source);
            let reduced = self
                .row(source)
                .iter()
                .map(offer)
                .fold(-potential, Fixed::min)
                + potential;
            if reduced.is_below(least) {
                (least, best) = (reduced, source);
            }
        }
        let sought = (best != NOWHERE).then(|| least - basis.potential(best))?;
        let arc = self.row(best).iter().find(|arc| offer(arc) == sought)?;
        Some((Reverse((-least).rank()), best, *arc))
    }

    /// Pivots until no arc is violated, or until it takes more than `patience` rows to find one.
    /// Returns whether any was.
    pub fn optimize(
        &self,
        basis: &mut Basis<WORDS>,
        patience: u32,
        work: &mut Work<'_>,
    ) -> Result<bool, Error> {
        let rows = self.starts.len() as u32 - 1;
        // An odd stride visits all of a power of two, and one near the golden section spreads them.
        let segments = rows.div_ceil(SEGMENT).next_power_of_two();
        let stride = (segments * 5 / 13) | 1;
        let block = segments.div_ceil(SCANS);
        let (before, mut quiet, mut cursor, mut credit) = (work.pivots, 0, 0u32, i64::from(rows));
        let mut listed = Vec::new();
        // For each segment, the passes that it still sits out, and how many it sat out last time.
        let (mut rests, mut chosen) = (vec![(0, 0); segments as usize], Vec::new());
        // Once a quarter of a pass has found nothing, a whole one without rests has the last word.
        let restful = segments / 4;
        while quiet < restful.next_multiple_of(block) + segments
            && (credit >= 0 || work.pivots == before)
        {
            chosen.clear();
            for _ in 0..block {
                cursor = (cursor + stride) & (segments - 1);
                let (left, last) = &mut rests[cursor as usize];
                if *left > 0 && quiet < restful {
                    *left -= 1;
                } else if cursor * SEGMENT < rows {
                    (*left, *last) = (*last, LONGEST_REST.min(*last + 1));
                    chosen.push(cursor * SEGMENT);
                }
            }
            let still = &*basis;
            let scan = |&start: &u32| {
                let end = rows.min(start + SEGMENT);
                let runs = (start..end).step_by(RUN as usize);
                runs.filter_map(move |first| self.most_violated(still, first..end.min(first + RUN)))
            };
            if chosen.len() >= PARALLEL_SEGMENTS {
                listed.par_extend(chosen.par_iter().flat_map_iter(scan));
            } else {
                chosen.iter().for_each(|start| listed.extend(scan(start)));
            }
            let scanned = chosen.len() as u32 * SEGMENT;
            (quiet, credit) = (quiet + block, credit - i64::from(scanned));
            work.meter.count((scanned * ROW_STEPS) as usize);
            work.poll()?;
            listed.sort_unstable_by_key(|&(rank, ..)| rank);
            for (_, source, Arc { target, cost }) in listed.drain(..) {
                rests[(source / SEGMENT) as usize] = (0, 0);
                let reduced = cost + basis.potential(source) - basis.potential(target);
                if reduced.is_negative() {
                    work.meter
                        .count(PIVOT_STEPS + basis.pivot(source, target, reduced));
                    (work.pivots, quiet) = (work.pivots + 1, 0);
                    credit = (credit + i64::from(patience)).min(rows.into());
                    work.poll()?;
                }
            }
        }
        Ok(work.pivots > before)
    }
}
