//! The few pairs that the simplex works on, and the choice of the one that enters.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::basis::Basis;
use super::fixed::Fixed;
use super::metric::Ruler;
use super::tree::{Level, NOWHERE};
use crate::base::{Control, Error};
use crate::mcmf::Meter;

/// The neighbouring rows of which only the best arc is listed: one pivot often mends them all.
const RUN: u32 = 4;
/// The runs that a scan takes at least. They lie far apart.
const BLOCK: u32 = 8;
/// The pivots that one scan serves.
const PICKS: usize = 4;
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

    pub fn checkpoint(&self) -> Result<(), Error> {
        self.control.checkpoint("pivots", self.pivots, None)
    }
}

/// A source and a target, as nodes.
pub(super) type Pair = (u32, u32);

#[derive(Clone, Copy)]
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
    pub fn new(pairs: &[Pair], level: Level<'_>, ruler: Ruler<WORDS>) -> Self {
        let mut starts = vec![0; level.sources.len() + 1];
        pairs
            .iter()
            .for_each(|&(source, _)| starts[source as usize] += 1);
        for source in 1..starts.len() {
            starts[source] += starts[source - 1];
        }
        let mut arcs = vec![
            Arc {
                target: 0,
                cost: Fixed::ZERO
            };
            pairs.len()
        ];
        for &(source, target) in pairs {
            let from = level.sources.point(source as usize);
            let to = level.targets.point(target as usize - level.sources.len());
            starts[source as usize] -= 1;
            arcs[starts[source as usize] as usize] = Arc {
                target,
                cost: ruler.cost(from, to),
            };
        }
        Self { starts, arcs }
    }

    #[inline(always)]
    fn row(&self, source: u32) -> &[Arc<WORDS>] {
        &self.arcs[self.starts[source as usize] as usize..self.starts[source as usize + 1] as usize]
    }

    /// The tree's edges, and the `spares` other arcs of least reduced cost from each source.
    pub fn best(&self, basis: &Basis<WORDS>, spares: usize) -> Vec<Pair> {
        let parents = basis.parents();
        let edges = (0..)
            .zip(&parents)
            .filter(|&(_, &parent)| parent != NOWHERE);
        let mut pairs: Vec<Pair> = edges
            .map(|(node, &parent)| (parent.min(node), parent.max(node)))
            .collect();
        let mut others = Vec::new();
        for source in 0..self.starts.len() as u32 - 1 {
            for &Arc { target, cost } in self.row(source) {
                if parents[source as usize] != target && parents[target as usize] != source {
                    others.push((
                        (cost + basis.potential(source) - basis.potential(target)).rank(),
                        target,
                    ));
                }
            }
            if others.len() > spares {
                others.select_nth_unstable(spares);
            }
            pairs.extend(
                others
                    .drain(..)
                    .take(spares)
                    .map(|(_, target)| (source, target)),
            );
        }
        pairs
    }

    /// The arc of least reduced cost from `sources`, if that is negative, with its source.
    #[inline(always)]
    fn most_violated(
        &self,
        basis: &Basis<WORDS>,
        sources: Range<u32>,
    ) -> Option<(u32, Arc<WORDS>)> {
        let (mut least, mut best) = (Fixed::ZERO, (NOWHERE, 0));
        for source in sources {
            let potential = basis.potential(source);
            for arc in self.row(source) {
                let reduced = arc.cost + potential - basis.potential(arc.target);
                let is_less = reduced.is_below(least);
                least = select_unpredictable(is_less, reduced, least);
                best.0 = select_unpredictable(is_less, source, best.0);
                best.1 = select_unpredictable(is_less, arc.target, best.1);
            }
        }
        let (source, target) = best;
        (source != NOWHERE).then(|| {
            let cost = least - basis.potential(source) + basis.potential(target);
            (source, Arc { target, cost })
        })
    }

    /// Pivots until no arc is violated. Returns whether any was.
    pub fn optimize(&self, basis: &mut Basis<WORDS>, work: &mut Work<'_>) -> Result<bool, Error> {
        let rows = self.starts.len() as u32 - 1;
        // An odd stride visits all of a power of two, and one near the golden section spreads them.
        let runs = rows.div_ceil(RUN).next_power_of_two();
        let stride = (runs * 5 / 13) | 1;
        let (before, mut quiet, mut cursor) = (work.pivots, 0, 0);
        let mut listed = Vec::new();
        while quiet < runs {
            let mut scanned = 0;
            while quiet < runs && (scanned < BLOCK || listed.is_empty()) {
                cursor = (cursor + stride) & (runs - 1);
                listed
                    .extend(self.most_violated(basis, cursor * RUN..rows.min(cursor * RUN + RUN)));
                (scanned, quiet) = (scanned + 1, quiet + 1);
            }
            work.meter.count((scanned * RUN * ROW_STEPS) as usize);
            for _ in 0..PICKS {
                let (mut least, mut best) = (Fixed::ZERO, usize::MAX);
                for (place, &(source, arc)) in listed.iter().enumerate() {
                    let reduced = arc.cost + basis.potential(source) - basis.potential(arc.target);
                    let is_less = reduced.is_below(least);
                    least = select_unpredictable(is_less, reduced, least);
                    best = select_unpredictable(is_less, place, best);
                }
                if best == usize::MAX {
                    break;
                }
                let (source, arc) = listed.swap_remove(best);
                work.meter
                    .count(PIVOT_STEPS + basis.pivot(source, arc.target, least));
                (work.pivots, quiet) = (work.pivots + 1, 0);
            }
            listed.clear();
            work.meter.poll("pivots", work.pivots, None)?;
        }
        Ok(work.pivots > before)
    }
}
