//! Chooses how to solve an assignment, short of the exact simplex.

use super::matching::Matching;
use super::proof::Doubts;
use super::shortlists::Shortlists;
use super::{auction, gated, paths, small, ties};
use crate::base::{Control, Error};
use crate::mcmf::Meter;
use crate::transport::dense::costs::Costs;
use crate::transport::dense::likeness::{self, GROUP};
use crate::transport::dense::scan::{Scanner, highest_prices};

/// A sketch of fewer rows than a quarter of this says too little.
const SHORTEST_SKETCHED: usize = 48;
/// The rows that are asked for their favourite column.
const PROBES: usize = 12;

/// A matching that is optimal up to rounding, and its doubts unless they are too many to list.
pub(super) type Rough = (Matching, Option<Doubts>);

/// `None` if the simplex would be faster.
pub(super) fn solve(costs: &Costs<'_>, control: &Control) -> Result<Option<Rough>, Error> {
    // Spare columns must end with no price, so only a square problem may start from any.
    let is_square = costs.rows == costs.columns;
    let is_small = costs.columns <= small::MAX_COLUMNS;
    let is_gated = gated::is_gated(costs);
    let needs_prices = is_square && !is_gated && (is_small || !is_evident(costs));
    let sketch = || sketched_prices(costs, control);
    let first_prices = if needs_prices { sketch()? } else { None };
    if let Some(step) = ties::step(costs, is_gated)
        && let Some(matching) = ties::solve(costs, step, first_prices.as_deref(), control)?
    {
        return Ok(Some((matching, Some(Doubts::default()))));
    }
    let zeros = || vec![0.0; costs.columns];
    if is_small {
        // Under a gate, a column's minimum would tie it with every row that has no good pair.
        let prices = first_prices.or_else(|| is_gated.then(zeros));
        return Ok(Some(small::solve(costs, prices)));
    }
    if is_gated && let Some(matching) = gated::solve(costs, control)? {
        return Ok(Some((matching, Some(Doubts::default()))));
    }
    let mut meter = Meter::new(control);
    // A limit mostly keeps paths short, and its ties would slow an auction.
    if !needs_prices || costs.has_limit() {
        let lists = Shortlists::new(costs, &zeros(), control)?;
        let found = paths::solve(lists, None, &mut meter)?;
        if found.is_some() || !is_square {
            return Ok(found);
        }
    }
    let prices = if needs_prices {
        first_prices
    } else {
        sketch()?
    };
    let (is_sketched, mut prices) = (prices.is_some(), prices.unwrap_or_else(zeros));
    let mut lists = Shortlists::new(costs, &prices, control)?;
    if !auction::lower_prices(&mut lists, &mut prices, is_sketched, &mut meter)? {
        return Ok(None);
    }
    paths::solve(lists, Some(prices), &mut meter)
}

/// Whether nearly every row is the one favourite of its favourite column, as when both sides are
/// the same things a moment apart. An auction would then take five times as long as shortest paths.
fn is_evident(costs: &Costs<'_>) -> bool {
    let (mut scanner, zeros) = (Scanner::new(), vec![0.0; costs.columns]);
    let is_contested = |probe: &usize| {
        let row = probe * costs.rows / PROBES;
        scanner.scan(costs, row, &zeros);
        let least = scanner.least();
        scanner.pick_below(least.next_up());
        let (column, _) = scanner.picked().next().expect("some value is the least");
        (0..costs.rows).any(|other| other != row && costs.estimate(other, column) <= least)
    };
    (0..PROBES).filter(is_contested).nth(1).is_none()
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
