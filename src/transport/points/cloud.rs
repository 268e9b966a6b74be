//! One side of a problem, in the order of a k-d tree, and its coarser forms.

use super::metric::Metric;
use super::pricing::Checkpoint;
use crate::base::order::{self, Keyed, float_key};
use crate::base::{Error, parallel};

/// The pairs of neighbours from which their usual distance is judged.
const SAMPLES: usize = 64;
/// With fewer points, a half is ordered before another thread has woken.
const PARALLEL_POINTS: usize = 2048;
/// Reading so many coordinates out of order takes up to a millisecond.
pub(super) const COORDINATES_PER_CHECKPOINT: usize = 1 << 16;

/// Points with masses. Each aligned run of a power of two of them is a cell of a k-d tree.
#[derive(Clone)]
pub(super) struct Cloud {
    pub dimension: usize,
    pub coordinates: Vec<f64>,
    pub masses: Vec<i64>,
}

impl Cloud {
    pub fn len(&self) -> usize {
        self.masses.len()
    }

    #[inline]
    pub fn point(&self, index: usize) -> &[f64] {
        &self.coordinates[index * self.dimension..][..self.dimension]
    }

    /// The median distance between points 2i and 2i + 1, judged from a sample; 0 for one point.
    pub fn usual_gap(&self, metric: Metric) -> f64 {
        let pairs = (0..self.len() / 2).step_by(self.len() / 2 / SAMPLES + 1);
        let gap = |pair: usize| metric.distance(self.point(2 * pair), self.point(2 * pair + 1));
        let gaps: Vec<f64> = pairs.map(gap).filter(|&gap| gap > 0.0).collect();
        if gaps.is_empty() {
            0.0
        } else {
            order::value_of_rank(&gaps, gaps.len() / 2)
        }
    }

    /// Points 2i and 2i + 1 merged at their centre of mass.
    pub fn halved(&self) -> Self {
        let mut coordinates = Vec::with_capacity(self.len().div_ceil(2) * self.dimension);
        let masses = self.masses.chunks(2).enumerate().map(|(cell, pair)| {
            let mass: i64 = pair.iter().sum();
            let share = (mass - pair[0]) as f64 / mass as f64;
            let (first, last) = (self.point(2 * cell), self.point(2 * cell + pair.len() - 1));
            let axes = first.iter().zip(last);
            coordinates.extend(axes.map(|(first, last)| first + share * (last - first)));
            mass
        });
        Self {
            masses: masses.collect(),
            dimension: self.dimension,
            coordinates,
        }
    }
}

/// Puts `indices`, which name points of `cloud`, in the order of a [`Cloud`].
pub(super) fn arrange(
    indices: &mut [u32],
    cloud: &Cloud,
    checkpoint: Checkpoint<'_>,
) -> Result<(), Error> {
    let mut keyed: Vec<Keyed> = indices.iter().map(|&index| (0, index, 0)).collect();
    bisect(&mut keyed, cloud, checkpoint)?;
    for (index, (_, arranged, _)) in indices.iter_mut().zip(keyed) {
        *index = arranged;
    }
    Ok(())
}

/// Cuts across the axis along which the points vary most.
fn bisect(keyed: &mut [Keyed], cloud: &Cloud, checkpoint: Checkpoint<'_>) -> Result<(), Error> {
    if keyed.len() <= 2 {
        return Ok(());
    }
    let at = |index: u32, axis: usize| cloud.coordinates[index as usize * cloud.dimension + axis];
    let is_long = keyed.len() * cloud.dimension >= COORDINATES_PER_CHECKPOINT;
    let (mut widest, mut largest_spread) = (0, f64::NEG_INFINITY);
    for axis in 0..cloud.dimension {
        if is_long {
            checkpoint()?;
        }
        let origin = at(keyed[0].1, axis);
        let offsets = keyed.iter().map(|&(_, index, _)| at(index, axis) - origin);
        let (sum, squares) = offsets.fold((0.0, 0.0), |(sum, squares), offset| {
            (sum + offset, squares + offset * offset)
        });
        let spread = squares - sum * (sum / keyed.len() as f64);
        if spread >= largest_spread {
            (widest, largest_spread) = (axis, spread);
        }
    }
    for (key, index, _) in keyed.iter_mut() {
        *key = float_key(at(*index, widest));
    }
    let middle = keyed.len().next_power_of_two() / 2;
    order::select(keyed, middle);
    let (before, after) = keyed.split_at_mut(middle);
    if after.len() < PARALLEL_POINTS {
        bisect(before, cloud, checkpoint)?;
        return bisect(after, cloud, checkpoint);
    }
    let (mut first, mut second) = (Ok(()), Ok(()));
    parallel::join(
        &mut || first = bisect(before, cloud, checkpoint),
        &mut || second = bisect(after, cloud, checkpoint),
    );
    first.and(second)
}
