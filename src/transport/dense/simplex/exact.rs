//! Pivots on from a basis that is nearly optimal, in exact numbers, until it is optimal.

use num_bigint::BigInt;

use super::number::{Fixed, Number};
use super::pivots::optimize;
use super::pricing::violated;
use super::tree::Tree;
use crate::base::{Control, Error};
use crate::mcmf::Meter;
use crate::transport::dense::costs::Costs;
use crate::transport::dense::plan::Shipment;

/// An optimal flow.
pub(in crate::transport::dense) struct Optimum {
    pub shipments: Vec<Shipment>,
    /// For the rows and then the columns, in units of [`Costs::lowest_bit`], if they were asked
    /// for. No cost is below its row's potential less its column's.
    pub potentials: Option<Vec<BigInt>>,
}

pub(super) fn finish(
    costs: &Costs<'_>,
    tree: Tree<f64>,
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
    finish(costs, tree, with_potentials, control)
}

fn finish_in<const LIMBS: usize>(
    costs: &Costs<'_>,
    tree: Tree<f64>,
    with_potentials: bool,
    control: &Control,
) -> Result<Optimum, Error> {
    let mut tree = tree.convert(costs, |potential| Fixed::<LIMBS>::near(potential, costs));
    let (mut candidates, mut meter) = (Vec::new(), Meter::new(control));
    loop {
        let found = violated(costs, &tree, control)?;
        if found.is_empty() {
            break;
        }
        candidates.extend(found);
        optimize(&mut tree, &candidates, Fixed::ZERO, u64::MAX, &mut meter)?;
    }
    let potentials = tree.potentials[..costs.rows + costs.columns].iter();
    Ok(Optimum {
        shipments: tree.shipments(),
        potentials: with_potentials.then(|| potentials.map(|number| number.to_bigint()).collect()),
    })
}
