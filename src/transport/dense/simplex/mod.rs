//! The network simplex on a matrix: on a few candidates a row, which passes over the matrix renew.

mod exact;
mod number;
mod pivots;
mod pricing;
mod rough;
mod sketch;
mod start;
mod tree;

pub(super) use exact::Optimum;
use tree::Tree;

use super::amounts::Amounts;
use super::costs::Costs;
use super::plan::Shipment;
use crate::base::{Control, Error};

pub(super) fn transport(
    costs: &Costs<'_>,
    amounts: &Amounts,
    with_potentials: bool,
    control: &Control,
) -> Result<Optimum, Error> {
    let tree = rough::solve(costs, amounts, control)?;
    exact::finish(costs, tree, with_potentials, control)
}

/// Goes on to the exact optimum from `shipments`, a forest, and estimates of the nodes' potentials.
pub(super) fn mend(
    costs: &Costs<'_>,
    shipments: &[Shipment],
    potential: impl Fn(usize) -> f64,
    with_potentials: bool,
    control: &Control,
) -> Result<Optimum, Error> {
    let tree = Tree::new(costs, shipments, potential);
    exact::finish(costs, tree, with_potentials, control)
}
