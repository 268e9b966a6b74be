//! Comes close to the optimum in doubles. Nothing here has to be right for the answer to be exact.

use super::pivots::optimize;
use super::pricing::cheapest;
use super::start::greedy;
use super::tree::Tree;
use crate::base::{Control, Error};
use crate::mcmf::Meter;
use crate::transport::dense::amounts::{Amounts, stretch};
use crate::transport::dense::costs::Costs;
use crate::transport::dense::scan::Scanner;

/// A sample has one in so many of the rows and of the columns.
const THINNING: usize = 4;
/// A side that is shorter than this goes into the sample whole.
const SHORTEST_THINNED: usize = 64;
/// Reduced costs within this share of the largest potential may be rounding errors.
const TOLERANCE: f64 = 1.0 / (1u64 << 42) as f64;
/// Rounding could make the simplex cycle, so its work is bounded, far above what it needs.
const MAX_ROUNDS: usize = 100;
const MAX_PIVOTS_PER_NODE: u64 = 100;

pub(super) fn solve(
    costs: &Costs<'_>,
    amounts: &Amounts,
    control: &Control,
) -> Result<Tree<f64>, Error> {
    let prices = sampled_prices(costs, amounts, control)?;
    let mut candidates = cheapest(costs, &prices, |_| f64::INFINITY, control)?;
    let shipments = greedy(costs, amounts, &prices, &candidates);
    let mut tree = Tree::new(costs, &shipments, |_| 0.0);
    let budget = MAX_PIVOTS_PER_NODE * (costs.rows + costs.columns) as u64;
    let mut meter = Meter::new(control);
    for _ in 0..MAX_ROUNDS {
        fastrand::Rng::with_seed(0).shuffle(&mut candidates);
        let bar = -tolerance(&tree);
        optimize(&mut tree, &candidates, bar, budget, &mut meter)?;
        tree.derive_potentials(costs);
        let columns = &tree.potentials[costs.rows..][..costs.columns];
        let prices: Vec<f64> = columns.iter().map(|potential| -potential).collect();
        let bar = -2.0 * tolerance(&tree);
        let found = cheapest(costs, &prices, |row| tree.potentials[row] + bar, control)?;
        if found.is_empty() {
            break;
        }
        candidates.extend(found);
    }
    Ok(tree)
}

fn tolerance(tree: &Tree<f64>) -> f64 {
    let sizes = tree.potentials.iter().map(|potential| potential.abs());
    sizes.fold(0.0, f64::max) * TOLERANCE
}

/// Solves a sample of the problem, and prices each column against the sample's rows.
fn sampled_prices(
    costs: &Costs<'_>,
    amounts: &Amounts,
    control: &Control,
) -> Result<Vec<f64>, Error> {
    let zeros = vec![0.0; costs.columns];
    let (rows, supplies) = thin(&amounts.supplies);
    let (columns, mut demands) = thin(&amounts.demands);
    if rows.is_empty() || rows.len() * columns.len() * 2 > costs.rows * costs.columns {
        return Ok(zeros);
    }
    stretch(&mut demands, supplies.iter().sum());
    let sample = Amounts {
        supplies,
        demands,
        exponent: 0,
    };
    let mut estimates = Vec::with_capacity(rows.len() * columns.len());
    for &row in &rows {
        estimates.extend(columns.iter().map(|&column| costs.estimate(row, column)));
    }
    let tree = solve(
        &costs.sample(&estimates, rows.len(), columns.len()),
        &sample,
        control,
    )?;
    let (mut scanner, mut prices) = (Scanner::new(), vec![f64::INFINITY; costs.columns]);
    for (&row, potential) in rows.iter().zip(tree.potentials) {
        scanner.scan(costs, row, &zeros);
        for (price, cost) in prices.iter_mut().zip(scanner.values()) {
            let offer = cost - potential;
            *price = if offer < *price { offer } else { *price };
        }
    }
    Ok(prices)
}

/// Picks the places of a sample, each with a chance in proportion to its amount, and gives the
/// amounts that they stand for.
fn thin(amounts: &[u64]) -> (Vec<usize>, Vec<u64>) {
    let step = match amounts.len() {
        ..SHORTEST_THINNED => 1,
        length => (amounts.iter().sum::<u64>() / (length / THINNING) as u64).max(1),
    };
    let (mut sample, mut sum) = ((Vec::new(), Vec::new()), step / 2);
    for (place, &amount) in amounts.iter().enumerate() {
        sum += amount;
        if sum >= step {
            sample.0.push(place);
            sample.1.push(sum - sum % step);
            sum %= step;
        }
    }
    sample
}
