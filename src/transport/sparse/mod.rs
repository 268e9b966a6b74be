//! Assignment on a sparse set of allowed pairs, exact for any doubles and 64-bit integers.
//!
//! `windows` cuts the costs to 64-bit integers. On those, `paths` does it all while its searches stay
//! short. Otherwise `auction` brings the prices close, and the searches start again from there.
//! Memory is linear in the rows, the columns and the pairs.

mod auction;
mod costs;
mod graph;
mod largest;
mod partial;
mod paths;
mod whole;
mod windows;

pub(crate) use costs::{Cost, PairCosts};
pub(crate) use graph::{Graph, NONE, Partners};

use super::MatrixShortage;
use crate::base::{Control, Error, Exact};
use crate::mcmf::Meter;

/// The cheapest matching of its size.
///
/// No pair costs less than the sum of its two potentials, and a matched pair costs just that. Those
/// left unmatched have the highest potential of their side, which is 0 if the other side is full.
pub(crate) struct Optimum {
    pub partners: Partners,
    pub row_potentials: Vec<Exact>,
    pub column_potentials: Vec<Exact>,
    pub cost: Exact,
}

impl Optimum {
    fn transposed(mut self) -> Self {
        self.partners.transpose();
        std::mem::swap(&mut self.row_potentials, &mut self.column_potentials);
        self
    }
}

impl PairCosts {
    /// Matches the smaller side fully, in O(nm log n) at worst.
    pub fn match_fully(&self, control: &Control) -> Result<Result<Optimum, MatrixShortage>, Error> {
        if self.graph.rows() <= self.graph.columns {
            return windows::match_rows(self, &mut Meter::new(control));
        }
        let (graph, origins) = self.graph.transposed();
        let found = Self::gathered(graph, &origins, &self.costs).match_fully(control)?;
        Ok(found
            .map(Optimum::transposed)
            .map_err(MatrixShortage::transposed))
    }
}
