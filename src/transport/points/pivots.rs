//! The choice of the arcs that enter the basis.
//!
//! This simplex stands beside that of `dense` because it needs no matrix. On 4,096 points a side in
//! the plane it takes a fifth of that one's time.

use crate::base::order::{self, Keyed};
use crate::base::{Control, Error, parallel};
use crate::mcmf::Meter;

/// The neighbouring rows of which only the best arc is listed: one pivot often mends them all.
pub(super) const RUN: u32 = 2;
/// The rows that are scanned together. They are neighbours, so they share their cache lines.
pub(super) const SEGMENT: u32 = 16;
/// A scan takes one in this many segments, from all over, and then serves many pivots. Shorter
/// scans find worse arcs, whose cycles are longer.
const SCANS: u32 = 16;
/// With fewer segments, a scan is over before another thread has woken.
const PARALLEL_SEGMENTS: usize = 64;
/// The segments that one thread takes at a time.
const TASK: usize = 16;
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

    /// Counts `steps` of work, with a checkpoint if one is due.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.meter.count(steps);
        self.meter.poll("pivots", self.pivots, None)
    }

    pub fn checkpoint(&self) -> Result<(), Error> {
        self.control.checkpoint("pivots", self.pivots, None)
    }
}

/// What the choice of pivots needs of the arcs and the basis, whatever the width of their numbers.
pub(super) trait Pivoting: Sync {
    /// Lists the most violated arc of each run of rows, in the segments with these `firsts`.
    fn scan(&self, firsts: &[u32], listed: &mut Vec<Keyed>);

    /// Pivots on a listed arc if it is still violated, and returns the length of its cycle.
    fn enter(&mut self, source: u32, arc: u32) -> Option<usize>;
}

/// Pivots until no arc is violated, or until it takes more than `patience` rows to find one.
/// Returns whether any was.
pub(super) fn optimize(
    pivoter: &mut dyn Pivoting,
    rows: u32,
    patience: u32,
    work: &mut Work<'_>,
) -> Result<bool, Error> {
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
        if chosen.len() >= PARALLEL_SEGMENTS {
            let parts = parallel::map(chosen.len().div_ceil(TASK), true, &|task| {
                let mut part = Vec::with_capacity(TASK * SEGMENT as usize / RUN as usize);
                pivoter.scan(
                    &chosen[task * TASK..chosen.len().min((task + 1) * TASK)],
                    &mut part,
                );
                Ok(part)
            })?;
            listed = parts.concat();
        } else {
            pivoter.scan(&chosen, &mut listed);
        }
        let scanned = chosen.len() as u32 * SEGMENT;
        (quiet, credit) = (quiet + block, credit - i64::from(scanned));
        work.spend((scanned * ROW_STEPS) as usize)?;
        order::sort(&mut listed);
        for (_, source, arc) in listed.drain(..) {
            rests[(source / SEGMENT) as usize] = (0, 0);
            if let Some(cycle) = pivoter.enter(source, arc) {
                (work.pivots, quiet) = (work.pivots + 1, 0);
                credit = (credit + i64::from(patience)).min(rows.into());
                work.spend(PIVOT_STEPS + cycle)?;
            }
        }
    }
    Ok(work.pivots > before)
}
