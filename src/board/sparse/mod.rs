//! Large boards, solved as Manhattan transport between two point sets.

#[cfg(test)]
mod tests;

use crate::base::{Control, Error};
use crate::transport::{Metric, PointSet, transport_points};

/// For each queen, the index of its target; and for each target, a price such that every queen's
/// own target is among those of least distance minus price. O(n) memory.
pub(crate) fn pair(
    queens: &[u32],
    targets: &[u32],
    control: &Control,
) -> Result<(Vec<u32>, Vec<u64>), Error> {
    let mut target_indices: Vec<u32> = (0..queens.len() as u32).collect();
    if queens == targets {
        return Ok((target_indices, vec![0; queens.len()]));
    }
    // By the triangle inequality, a queen that stands on a target can stay, so both weigh nothing.
    // Their prices still prove it: the queen's is the highest that the other targets allow, which
    // makes no two targets differ in price by more than their distance.
    let weights: Vec<f64> = queens
        .iter()
        .zip(targets)
        .map(|(queen, target)| f64::from(queen != target))
        .collect();
    let [from, to] = [queens, targets].map(|columns| {
        let squares = (0..).zip(columns).flat_map(|(row, &column)| [row, column]);
        squares.map(f64::from).collect::<Vec<f64>>()
    });
    let set = |squares| PointSet::new(squares, 2)?.weights(&weights);
    let plan = transport_points(set(&from)?, set(&to)?, Metric::Manhattan, control)?;
    // A basis splits no unit, and its potentials are sums of whole distances, far below 2⁵³.
    for (queen, target, _) in plan.moves() {
        target_indices[queen] = target as u32;
    }
    let prices = plan.target_potentials();
    let least = prices.iter().copied().fold(f64::INFINITY, f64::min);
    Ok((
        target_indices,
        prices.iter().map(|price| (price - least) as u64).collect(),
    ))
}
