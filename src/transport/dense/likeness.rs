//! Finds rows that are alike, and columns that are alike, from a few of their costs.
//!
//! Where costs come from points in few dimensions, a problem with one row for each group of like
//! rows is a good sketch of the whole. Only speed depends on this.

use super::costs::Costs;
use crate::base::order::{Keyed, float_key, select};

/// So many neighbours in an order form a group.
pub(super) const GROUP: usize = 4;
/// A row is known by its costs to so many columns, less their mean, and a column likewise.
const LANDMARKS: usize = 12;
/// The rows that are compared to tell whether any are alike.
const PROBES: usize = 24;
/// Among the probes, the squared distance to the nearest one is about 0.4 of the mean if costs are
/// independent, and below 0.1 for points in three dimensions.
const NEAR: f32 = 0.2;

type Profile = [f32; LANDMARKS];

/// The rows and the columns in orders that keep like ones together; `None` if few are alike.
pub(super) fn orders(costs: &Costs<'_>) -> Option<[Vec<usize>; 2]> {
    let spaced =
        |position: usize, count: usize, side: usize| (2 * position + 1) * side / (2 * count);
    let landmarks = |side: usize| {
        // A seeded draw, since even spacing could fall along one line of a lattice.
        let mut rng = fastrand::Rng::with_seed(0);
        [(); LANDMARKS].map(|()| rng.u32(..side as u32) as usize)
    };
    let (rows, columns) = (landmarks(costs.rows), landmarks(costs.columns));
    let of_row = |row| centred(columns.map(|column| costs.estimate(row, column)));
    let of_column = |column| centred(rows.map(|row| costs.estimate(row, column)));

    let probes: [_; PROBES] = std::array::from_fn(|probe| match costs.rows >= costs.columns {
        true => of_row(spaced(probe, PROBES, costs.rows)),
        false => of_column(spaced(probe, PROBES, costs.columns)),
    });
    let sizes = probes.as_flattened().iter().map(|cost| cost.abs());
    let scale = sizes.fold(f64::MIN_POSITIVE, f64::max).recip();
    let shorten = |profile: [f64; LANDMARKS]| profile.map(|cost| (cost * scale) as f32);
    if !have_near_neighbours(&probes.map(shorten)) {
        return None;
    }
    Some([
        order(costs.rows, &|row| shorten(of_row(row))),
        order(costs.columns, &|column| shorten(of_column(column))),
    ])
}

fn centred(costs: [f64; LANDMARKS]) -> [f64; LANDMARKS] {
    let mean = costs.iter().sum::<f64>() / LANDMARKS as f64;
    costs.map(|cost| cost - mean)
}

fn have_near_neighbours(probes: &[Profile; PROBES]) -> bool {
    let by_landmark: [[f32; PROBES]; LANDMARKS] =
        std::array::from_fn(|landmark| probes.map(|probe| probe[landmark]));
    let (mut nearest, mut all) = ([f32::INFINITY; PROBES], [0.0; PROBES]);
    for (position, probe) in probes.iter().enumerate() {
        let mut distances = [0.0; PROBES];
        for (own, others) in probe.iter().zip(&by_landmark) {
            for (distance, other) in distances.iter_mut().zip(others) {
                *distance += (own - other) * (own - other);
            }
        }
        for other in 0..PROBES {
            all[other] += distances[other];
            // Equal profiles say little: most are, where most pairs are forbidden.
            if other != position && distances[other] > 0.0 {
                nearest[other] = nearest[other].min(distances[other]);
            }
        }
    }
    nearest.iter().sum::<f32>() < NEAR * all.iter().sum::<f32>() / PROBES as f32
}

/// The leaves of a k-d tree, from left to right.
fn order(count: usize, profile: &dyn Fn(usize) -> Profile) -> Vec<usize> {
    let profiles: Vec<Profile> = (0..count).map(profile).collect();
    let mut positions: Vec<Keyed> = (0..count as u32).map(|position| (0, position, 0)).collect();
    halve(&mut positions, &profiles);
    positions
        .iter()
        .map(|&(_, position, _)| position as usize)
        .collect()
}

fn halve(positions: &mut [Keyed], profiles: &[Profile]) {
    if positions.len() <= GROUP {
        return;
    }
    let (mut low, mut high) = ([f32::INFINITY; LANDMARKS], [f32::NEG_INFINITY; LANDMARKS]);
    for &(_, position, _) in positions.iter().step_by(positions.len().div_ceil(32)) {
        for (axis, &cost) in profiles[position as usize].iter().enumerate() {
            low[axis] = if cost < low[axis] { cost } else { low[axis] };
            high[axis] = if cost > high[axis] { cost } else { high[axis] };
        }
    }
    let width = |axis: usize| high[axis] - low[axis];
    let wider = |best, axis| {
        if width(axis) > width(best) {
            axis
        } else {
            best
        }
    };
    let widest = (1..LANDMARKS).fold(0, wider);
    for (key, position, _) in positions.iter_mut() {
        *key = float_key(profiles[*position as usize][widest].into());
    }
    let middle = (positions.len() / 2).next_multiple_of(GROUP);
    select(positions, middle);
    let (left, right) = positions.split_at_mut(middle);
    halve(left, profiles);
    halve(right, profiles);
}
