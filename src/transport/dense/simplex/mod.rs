//! The network simplex on a matrix: on a few candidates a row, which passes over the matrix renew.
//!
//! It stands beside `mcmf::simplex`, which needs whole costs and a stored arc for each entry. At 800 a
//! side, that one takes as long on random costs, and three times as long on squared distances.

mod basis;
mod exact;
mod number;
mod pivots;
mod pricing;
mod rough;
mod sketch;
mod start;
mod tree;

use basis::Basis;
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
    let basis = rough::solve(costs, amounts, control)?;
    exact::finish(costs, basis, with_potentials, control)
}

/// Goes on to the exact optimum from `shipments`, a forest, and estimates of the nodes' potentials.
pub(super) fn mend(
    costs: &Costs<'_>,
    shipments: &[Shipment],
    potentials: Vec<f64>,
    with_potentials: bool,
    control: &Control,
) -> Result<Optimum, Error> {
    let tree = Tree::new(costs, shipments);
    exact::finish(costs, Basis { tree, potentials }, with_potentials, control)
}
