//! Chooses how to solve an assignment in doubles.

use super::matching::Matching;
use super::proof::Doubts;
use super::shortlists::Shortlists;
use super::{auction, paths, small};
use crate::base::{Control, Error};
use crate::mcmf::Meter;
use crate::transport::dense::costs::Costs;
use crate::transport::dense::likeness::{self, GROUP};
use crate::transport::dense::scan::{Scanner, highest_prices};

/// A sketch of fewer rows than a quarter of this says too little.
const SHORTEST_SKETCHED: usize = 48;
/// The rows that are asked for their favourite column.
const PROBES: usize = 12;

/// `None` if the simplex would be faster.
pub(super) fn solve(
    costs: &Costs<'_>,
    control: &Control,
) -> Result<Option<(Matching, Doubts)>, Error> {
    // Spare columns must end with no price, so only a square problem may start from any.
    let is_square = costs.rows == costs.columns;
    if costs.columns <= small::MAX_COLUMNS {
        let prices = if is_square {
            sketched_prices(costs, control)?
        } else {
            None
        };
        return Ok(Some(small::solve(costs, prices)));
    }
    let mut meter = Meter::new(control);
    let zeros = || vec![0.0; costs.columns];
    // A limit mostly keeps paths short, and its ties would slow an auction.
    if !is_square || costs.has_limit() {
        let lists = Shortlists::new(costs, &zeros(), control)?;
        let found = paths::solve(lists, None, &mut meter)?;
        if found.is_some() || !is_square {
            return Ok(found);
        }
    }
    let prices = sketched_prices(costs, control)?;
    let (is_sketched, mut prices) = (prices.is_some(), prices.unwrap_or_else(zeros));
    let mut lists = Shortlists::new(costs, &prices, control)?;
    if !auction::lower_prices(&mut lists, &mut prices, is_sketched, &mut meter)? {
        return Ok(None);
    }
    paths::solve(lists, Some(prices), &mut meter)
}

/// Prices from a problem with a quarter of the rows and columns, where that is likely to pay.
fn sketched_prices(costs: &Costs<'_>, control: &Control) -> Result<Option<Vec<f64>>, Error> {
    let is_large = costs.columns > small::MAX_COLUMNS;
    let orders = match is_large.then(|| likeness::orders(costs)).flatten() {
        Some(orders) => orders,
        None if costs.rows >= SHORTEST_SKETCHED && is_crowded(costs) => {
            [(); 2].map(|()| Vec::from_iter(0..costs.rows))
        }
        None => return Ok(None),
    };
    let [rows, columns] = orders.map(|order| Vec::from_iter(order.into_iter().step_by(GROUP)));
    let Some((sketch, _)) = solve(&costs.part(&rows, &columns, &mut Vec::new()), control)? else {
        return Ok(None);
    };
    let potentials = Vec::from_iter((0..rows.len()).map(|row| sketch.row_potential(row)));
    highest_prices(costs, &rows, &potentials, control).map(Some)
}

/// Whether, without prices, most rows want the same few columns.
fn is_crowded(costs: &Costs<'_>) -> bool {
    let (mut scanner, zeros) = (Scanner::new(), vec![0.0; costs.columns]);
    let mut favourites = Vec::with_capacity(PROBES);
    for probe in 0..PROBES {
        scanner.scan(costs, probe * costs.rows / PROBES, &zeros);
        scanner.pick_below(scanner.least().next_up());
        let mut best = scanner.picked().map(|(column, _)| column);
        favourites.extend(best.find(|column| !favourites.contains(column)));
        if favourites.len() > PROBES / 2 {
            return false;
        }
    }
    true
}
