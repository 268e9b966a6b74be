//! Solves an instance from its matrix of distances. The search for pairs needs flat space and equal
//! totals, so this is for points on the globe, and for weights that are upper limits.

use super::instance::{Instance, Move};
use super::solve::Proof;
use crate::base::{Control, Error, Exact};
use crate::transport::dense::{CostMatrix, MatrixOutcome, MatrixTask};
use crate::transport::fixed::FINEST;

/// Their distances take 2 GiB.
const MOST_PAIRS: usize = 1 << 28;

pub(super) fn solve(instance: &Instance, control: &Control) -> Result<Proof, Error> {
    let [sources, targets] = instance.sides.each_ref().map(|side| side.len());
    if sources.saturating_mul(targets) > MOST_PAIRS {
        return Err(Error::TooLarge {
            what: "the number of pairs of points, on the globe or with upper limits,",
            limit: MOST_PAIRS as u64,
        });
    }
    let mut masses = (instance.sides.each_ref())
        .map(|side| Vec::from_iter(side.masses.iter().map(|&mass| mass as u64)));
    // What stays goes to one more point of the other side, for nothing.
    if let Some(side) = instance.spare_side {
        let [spare, met] = [side, 1 - side].map(|side| masses[side].iter().sum::<u64>());
        masses[1 - side].push(spare - met);
    }
    let (rows, columns) = (masses[0].len(), masses[1].len());
    let mut distances = vec![0.0; rows * columns];
    for (source, row) in (0..sources as u32).zip(distances.chunks_exact_mut(columns)) {
        control.checkpoint("sources measured", source.into(), Some(sources as u64))?;
        for (target, distance) in (0..targets as u32).zip(row) {
            *distance = instance.distance(source, target);
        }
    }
    let matrix = CostMatrix::row_major(&distances, rows, columns)?;
    let matrix = matrix.with_potentials(true).control(control.clone());
    let MatrixOutcome::Optimal(plan) =
        matrix.solve(MatrixTask::TransportUnits(&masses[0], &masses[1]))?
    else {
        unreachable!("finite distances forbid no pair");
    };
    let shipments = plan
        .shipments()
        .iter()
        .filter(|step| step.row < sources && step.column < targets);
    let moves = Vec::from_iter(shipments.map(|step| Move {
        source: step.row as u32,
        target: step.column as u32,
        mass: step.units,
    }));

    let (of_rows, of_columns) = plan.potentials().expect("they were asked for");
    // With that point's price at 0, a spare one's is at most 0, and just that where it keeps weight.
    let shift = match instance.spare_side {
        Some(0) => of_columns[targets].clone(),
        Some(_) => -of_rows[sources].clone(),
        None => Exact::default(),
    };
    let prices = [
        Vec::from_iter(
            of_rows[..sources]
                .iter()
                .map(|price| price.clone() + shift.clone()),
        ),
        Vec::from_iter(
            of_columns[..targets]
                .iter()
                .map(|price| price.clone() - shift.clone()),
        ),
    ];
    let in_units = |unit: i32| {
        let count = |side: usize| {
            prices[side]
                .iter()
                .map(|price| Some(price.count_of(unit)?.big()))
                .collect::<Option<_>>()
        };
        Some((unit, [count(0)?, count(1)?]))
    };
    let coarsest = instance.exact_unit(instance.distances(&moves));
    let (unit, prices) = (FINEST..=coarsest)
        .rev()
        .find_map(in_units)
        .expect("sums of doubles are whole at the finest unit");
    Ok(Proof {
        moves,
        prices,
        exponent: unit - instance.scale,
    })
}
