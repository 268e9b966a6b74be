//! Seeded point sets of the shapes that trouble geometric solvers.

use fastrand::Rng;
use queenflow::{Control, Metric, PointPlan, PointSet, transport_points};

pub const METRICS: [Metric; 3] = [
    Metric::SquaredEuclidean,
    Metric::Euclidean,
    Metric::Manhattan,
];

#[derive(Clone, Debug)]
pub struct Cloud {
    pub coordinates: Vec<f64>,
    pub dimension: usize,
    pub weights: Vec<f64>,
}

impl Cloud {
    /// Whole coordinates below 100, and whole weights that add up to `total`; some may be 0.
    pub fn whole(count: usize, dimension: usize, total: usize, rng: &mut Rng) -> Self {
        let (kind, shift) = (rng.u8(..6), rng.usize(..30));
        let mut coordinates = Vec::new();
        for index in 0..count {
            let along = rng.usize(..20);
            coordinates.extend((0..dimension).map(|axis| match kind {
                0 => rng.usize(..3),
                1 => along * (axis % 3 + 1),
                2 => (index >> (3 * axis).min(60)) % 8 + shift,
                3 => index % 2 * 60 + rng.usize(..9),
                _ => shift + rng.usize(..70),
            } as f64));
        }
        let mut weights = vec![0.0; count];
        let is_even = rng.bool();
        for unit in 0..total {
            weights[if is_even {
                unit % count
            } else {
                rng.usize(..count)
            }] += 1.0;
        }
        Self {
            coordinates,
            dimension,
            weights,
        }
    }

    /// Coordinates from `draw`, and weights that add up to about 1.
    pub fn real(
        count: usize,
        dimension: usize,
        rng: &mut Rng,
        draw: impl Fn(&mut Rng) -> f64,
    ) -> Self {
        let weights: Vec<f64> = (0..count)
            .map(|index| if index % 7 == 6 { 0.0 } else { rng.f64() })
            .collect();
        let total: f64 = weights.iter().sum();
        Self {
            coordinates: (0..count * dimension).map(|_| draw(rng)).collect(),
            dimension,
            weights: weights.iter().map(|weight| weight / total).collect(),
        }
    }

    pub fn set(&self) -> PointSet<'_> {
        let points = PointSet::new(&self.coordinates, self.dimension).unwrap();
        points.weights(&self.weights).unwrap()
    }

    pub fn distance(&self, source: usize, targets: &Self, target: usize, metric: Metric) -> f64 {
        let at = |cloud: &Self, index: usize, axis: usize| {
            cloud.coordinates[index * cloud.dimension + axis]
        };
        let steps =
            (0..self.dimension).map(|axis| at(self, source, axis) - at(targets, target, axis));
        match metric {
            Metric::Manhattan => steps.map(f64::abs).sum(),
            Metric::Euclidean => steps.map(|step| step * step).sum::<f64>().sqrt(),
            _ => steps.map(|step| step * step).sum(),
        }
    }
}

/// A plan that has passed the check over all pairs.
#[track_caller]
pub fn proven(sources: &Cloud, targets: &Cloud, metric: Metric) -> PointPlan {
    let plan = transport_points(sources.set(), targets.set(), metric, &Control::new()).unwrap();
    assert_eq!(
        plan.check(sources.set(), targets.set(), &Control::new()),
        Ok(()),
        "{metric}"
    );
    assert!(plan.moves().len() < sources.weights.len() + targets.weights.len());
    plan
}
