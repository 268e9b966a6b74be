//! The network simplex on a matrix: on a few candidates a row, which passes over the matrix renew.

mod exact;
mod number;
mod pivots;
mod pricing;
mod rough;
mod start;
mod tree;

pub(super) use exact::Optimum;

use super::amounts::Amounts;
use super::costs::Costs;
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
