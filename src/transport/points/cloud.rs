//! One side of a problem, in the order of a k-d tree, and its coarser forms.

use super::metric::Metric;

/// The pairs of neighbours from which their usual distance is judged.
const SAMPLES: usize = 64;
/// With fewer points, a half is ordered before another thread has woken.
const PARALLEL_POINTS: usize = 2048;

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

    #[inline(always)]
    pub fn point(&self, index: usize) -> &[f64] {
        &self.coordinates[index * self.dimension..][..self.dimension]
    }

    /// The median distance between points 2i and 2i + 1, judged from a sample; 0 for one point.
    pub fn usual_gap(&self, metric: Metric) -> f64 {
        let pairs = (0..self.len() / 2).step_by(self.len() / 2 / SAMPLES + 1);
        let gap = |pair: usize| metric.distance(self.point(2 * pair), self.point(2 * pair + 1));
        let mut gaps: Vec<f64> = pairs.map(gap).filter(|&gap| gap > 0.0).collect();
        gaps.sort_unstable_by(f64::total_cmp);
        gaps.get(gaps.len() / 2).copied().unwrap_or(0.0)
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

/// Puts `indices`, which name rows of `coordinates`, in the order of a [`Cloud`].
pub(super) fn arrange(indices: &mut [u32], coordinates: &[f64], dimension: usize) {
    let mut keyed: Vec<(i64, u32)> = indices.iter().map(|&index| (0, index)).collect();
    bisect(&mut keyed, coordinates, dimension);
    for (index, (_, arranged)) in indices.iter_mut().zip(keyed) {
        *index = arranged;
    }
}

/// Cuts across the axis along which the points vary most.
fn bisect(keyed: &mut [(i64, u32)], coordinates: &[f64], dimension: usize) {
    if keyed.len() <= 2 {
        return;
    }
    let at = |index: u32, axis: usize| coordinates[index as usize * dimension + axis];
    let spread = |axis: usize| {
        let origin = at(keyed[0].1, axis);
        let offsets = keyed.iter().map(|&(_, index)| at(index, axis) - origin);
        let (sum, squares) = offsets.fold((0.0, 0.0), |(sum, squares), offset| {
            (sum + offset, squares + offset * offset)
        });
        sortable(squares - sum * (sum / keyed.len() as f64))
    };
    let axis = (0..dimension).max_by_key(|&axis| spread(axis)).unwrap_or(0);
    for (key, index) in keyed.iter_mut() {
        *key = sortable(at(*index, axis));
    }
    let middle = keyed.len().next_power_of_two() / 2;
    keyed.select_nth_unstable_by_key(middle, |&(key, _)| key);
    let (before, after) = keyed.split_at_mut(middle);
    let half = |keyed| bisect(keyed, coordinates, dimension);
    if after.len() >= PARALLEL_POINTS {
        rayon::join(|| half(before), || half(after));
    } else {
        half(before);
        half(after);
    }
}

/// An integer that sorts as `value` does.
#[inline(always)]
pub(super) fn sortable(value: f64) -> i64 {
    let bits = value.to_bits() as i64;
    bits ^ (bits >> 63 & i64::MAX)
}
