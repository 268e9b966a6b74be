//! Pivots on from a basis that is nearly optimal, in exact numbers, until it is optimal.

use num_bigint::BigInt;

use super::basis::Basis;
use super::pivots::{Candidate, optimize};
use super::pricing::violated;
use crate::base::{Control, Error};
use crate::mcmf::Meter;
use crate::transport::dense::costs::Costs;
use crate::transport::dense::plan::Shipment;
use crate::transport::fixed::Fixed;

/// An optimal flow.
pub(in crate::transport::dense) struct Optimum {
    pub shipments: Vec<Shipment>,
    /// For the rows and then the columns, in units of [`Costs::lowest_bit`], if they were asked
    /// for. No cost is below its row's potential less its column's.
    pub potentials: Option<Vec<BigInt>>,
}

pub(super) fn finish(
    costs: &Costs<'_>,
    rough: Basis<f64>,
    with_potentials: bool,
    control: &Control,
) -> Result<Optimum, Error> {
    // Doubles span 2,098 bits, and paths add less than 70.
    let finish = match costs.exact_bits() {
        ..=128 => finish_in::<2>,
        129..=320 => finish_in::<5>,
        321..=768 => finish_in::<12>,
        _ => finish_in::<34>,
    };
    finish(costs, rough, with_potentials, control)
}

fn finish_in<const WORDS: usize>(
    costs: &Costs<'_>,
    rough: Basis<f64>,
    with_potentials: bool,
    control: &Control,
) -> Result<Optimum, Error> {
    let near = |&potential| Fixed::<WORDS>::near(potential, costs);
    let mut basis = Basis::new(
        costs,
        rough.tree,
        rough.potentials.iter().map(near).collect(),
    );
    let (mut candidates, mut meter) = (Vec::new(), Meter::new(control));
    loop {
        let found = violated(costs, &basis, control)?;
        if found.is_empty() {
            break;
        }
        for Candidate { tail, head, .. } in found {
            candidates.push(Candidate::new(
                costs,
                tail as usize,
                head as usize - costs.rows,
            ));
        }
        optimize(&mut basis, &candidates, Fixed::ZERO, u64::MAX, &mut meter)?;
    }
    let potentials = basis.potentials.iter();
    Ok(Optimum {
        shipments: basis.tree.shipments(),
        potentials: with_potentials.then(|| potentials.map(|number| number.to_big()).collect()),
    })
}
