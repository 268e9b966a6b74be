//! Matches every row where costs are small integers: by searches, and by an auction if they are long.

use std::cell::OnceCell;

use super::auction::Auction;
use super::graph::Graph;
use super::paths::{Ending, Pairs, Priced};
use crate::base::Error;
use crate::mcmf::Meter;
use crate::transport::MatrixShortage;

/// The rows times the widest difference of two costs must be below 2 to this power, and so must each
/// price to start from. A search ends at a column that still has such a price, and leaves no other
/// further from it than that product. So prices stay below 2⁶¹, and distances below 2⁶².
pub(super) const SPREAD_BITS: i32 = 60;

/// Long searches may look at so many pairs, and a share of all, before the auction starts. It takes
/// some 30 passes over the pairs or more, and a search is several times slower for each.
const LEAST_PATIENCE: u64 = 1 << 10;
const PATIENCE_DIVISOR: u64 = 8;
/// After the auction they may make so many passes, and twice as many each time that it has to go on.
/// Most problems need one or two.
const FINISHING_PASSES: u64 = 2;

/// Solves one graph under various costs. Its columns are no fewer than its rows.
pub(super) struct Solver<'a> {
    graph: &'a Graph,
    transposed: OnceCell<(Graph, Vec<u32>)>,
}

impl<'a> Solver<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let transposed = OnceCell::new();
        Self { graph, transposed }
    }

    /// Starts from prices of the columns, none negative, and a `hint` of the row that each will have.
    pub fn solve(
        &self,
        costs: &[i64],
        prices: Vec<i64>,
        hint: &[u32],
        meter: &mut Meter<'_>,
    ) -> Result<Result<Priced, MatrixShortage>, Error> {
        let (graph, pass) = (self.graph, costs.len() as u64);
        let pairs = Pairs { graph, costs };
        let mut priced = Priced::new(pairs, prices, hint, meter)?;
        let patience = LEAST_PATIENCE + pass / PATIENCE_DIVISOR;
        let mut ending = self.finish(pairs, &mut priced, patience, meter)?;
        if ending == Ending::OutOfPatience {
            let transposed = (graph.rows() < graph.columns).then(|| self.transposed());
            let mut auction = Auction::new(pairs, transposed, &priced.partners.free_rows());
            if let Some(shortage) = auction.open(meter)? {
                return Ok(Err(shortage));
            }
            let mut patience = FINISHING_PASSES * pass;
            while ending == Ending::OutOfPatience {
                if !auction.refine(meter)? {
                    patience = u64::MAX;
                }
                priced = Priced::new(pairs, auction.prices(), auction.owners(), meter)?;
                ending = self.finish(pairs, &mut priced, patience, meter)?;
                patience = patience.saturating_mul(2);
            }
        }
        if ending == Ending::Matched {
            return Ok(Ok(priced));
        }
        let shortage = graph.crowded_rows(priced.partners, meter)?;
        Ok(Err(shortage.expect("no path leads from a free row")))
    }

    fn transposed(&self) -> &(Graph, Vec<u32>) {
        self.transposed.get_or_init(|| self.graph.transposed())
    }

    /// Matches the free rows. Then each free column comes down to a price of 0, or takes the place of
    /// one that does, by the same search from the other side.
    fn finish(
        &self,
        pairs: Pairs<'_>,
        priced: &mut Priced,
        patience: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Ending, Error> {
        let free = &mut priced.partners.free_rows();
        let ending = priced.augment_each(pairs, free, false, patience, meter)?;
        if ending != Ending::Matched {
            return Ok(ending);
        }
        priced.transpose();
        let overpriced = &mut priced.partners.free_rows();
        overpriced.retain(|&column| priced.row_prices[column as usize] > 0);
        let ending = if overpriced.is_empty() {
            Ending::Matched
        } else {
            let (graph, origins) = self.transposed();
            let costs = &Vec::from_iter(origins.iter().map(|&pair| pairs.costs[pair as usize]));
            priced.augment_each(Pairs { graph, costs }, overpriced, true, patience, meter)?
        };
        priced.transpose();
        Ok(ending)
    }
}
