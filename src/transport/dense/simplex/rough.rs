//! Comes close to the optimum in doubles. Nothing here has to be right for the answer to be exact.

use super::basis::Basis;
use super::pivots::{Candidate, optimize};
use super::pricing::{QUOTA, cheapest};
use super::sketch::{Groups, SHORTEST_GROUPED, refine};
use super::start::greedy;
use super::tree::Tree;
use crate::base::{Control, Error, order};
use crate::mcmf::Meter;
use crate::transport::dense::amounts::Amounts;
use crate::transport::dense::costs::Costs;
use crate::transport::dense::likeness;
use crate::transport::dense::plan::Shipment;
use crate::transport::dense::scan::{highest_prices, lower};

/// The first candidates of a row. A pass over the matrix costs more than pricing a few more.
const FIRST_QUOTA: usize = 22;
/// The candidates that outlive a round. With fewer, pairs are dropped and then found again.
const KEPT_PER_NODE: usize = 7;
/// After a pass that finds fewer pairs than one for so many nodes, the next would seldom find any,
/// and is left to the exact stage.
const NODES_PER_STRAGGLER: usize = 128;
/// Reduced costs within this share of the largest potential may be rounding errors.
const TOLERANCE: f64 = 1.0 / (1u64 << 42) as f64;
/// Rounding could make the simplex cycle, so its work is bounded, far above what it needs.
const MAX_ROUNDS: usize = 100;
const MAX_PIVOTS_PER_NODE: u64 = 100;

pub(super) fn solve(
    costs: &Costs<'_>,
    amounts: &Amounts,
    control: &Control,
) -> Result<Basis<f64>, Error> {
    let (prices, shipments) = sketch(costs, amounts, control)?;
    let mut candidates = cheapest(costs, &prices, FIRST_QUOTA, &|_| f64::INFINITY, control)?;
    let mut potentials = vec![f64::INFINITY; costs.rows];
    potentials.extend(prices.iter().map(|price| -price));
    for &Candidate { tail, head, cost } in &candidates {
        let value = cost + potentials[head as usize];
        potentials[tail as usize] = lower(value, potentials[tail as usize]);
    }
    let shipments = shipments.unwrap_or_else(|| greedy(costs, amounts, &potentials, &candidates));
    let nodes = potentials.len();
    let mut basis = Basis::new(costs, Tree::new(costs, &shipments), potentials);

    let budget = MAX_PIVOTS_PER_NODE * nodes as u64;
    let (mut meter, mut is_last) = (Meter::new(control), false);
    for _ in 0..MAX_ROUNDS {
        let threshold = -tolerance(&basis);
        optimize(&mut basis, &candidates, threshold, budget, &mut meter)?;
        basis.derive_potentials(costs);
        if is_last {
            break;
        }
        let columns = &basis.potentials[costs.rows..];
        let prices: Vec<f64> = columns.iter().map(|potential| -potential).collect();
        let threshold = -2.0 * tolerance(&basis);
        let found = cheapest(
            costs,
            &prices,
            QUOTA,
            &|row| basis.potentials[row] + threshold,
            control,
        )?;
        if found.is_empty() {
            break;
        }
        is_last = found.len() * NODES_PER_STRAGGLER < nodes;
        prune(&mut candidates, &basis, KEPT_PER_NODE * nodes);
        candidates.extend(found);
    }
    Ok(basis)
}

/// Keeps about the `count` candidates of least reduced cost.
fn prune(candidates: &mut Vec<Candidate<f64>>, basis: &Basis<f64>, count: usize) {
    const STRIDE: usize = 13;
    let reduced_cost = |pair: &Candidate<f64>| basis.reduced_cost(pair.tail, pair.head, pair.cost);
    let sample: Vec<f64> = candidates
        .iter()
        .step_by(STRIDE)
        .map(reduced_cost)
        .collect();
    if count / STRIDE < sample.len() {
        let threshold = order::value_of_rank(&sample, count / STRIDE);
        candidates.retain(|pair| reduced_cost(pair) <= threshold);
    }
}

fn tolerance(basis: &Basis<f64>) -> f64 {
    let sizes = basis.potentials.iter().map(|potential| potential.abs());
    sizes.fold(0.0, f64::max) * TOLERANCE
}

/// Prices that are roughly right and, if rows and columns are alike, a plan that is.
fn sketch(
    costs: &Costs<'_>,
    amounts: &Amounts,
    control: &Control,
) -> Result<(Vec<f64>, Option<Vec<Shipment>>), Error> {
    let is_large = costs.rows.max(costs.columns) >= SHORTEST_GROUPED;
    let Some([rows, columns]) = is_large.then(|| likeness::orders(costs)).flatten() else {
        let rows = Vec::from_iter(0..costs.entries.rows);
        return Ok((
            highest_prices(costs, &rows, &vec![0.0; costs.rows], control)?,
            None,
        ));
    };
    let groups = [
        Groups::new(rows, &amounts.supplies, costs.columns),
        Groups::new(columns, &amounts.demands, costs.rows),
    ];
    let [rows, columns] = &groups;
    let totals = Amounts {
        supplies: rows.totals(),
        demands: columns.totals(),
        exponent: 0,
    };
    let basis = solve(
        &costs.part(&rows.leaders, &columns.leaders, &mut Vec::new()),
        &totals,
        control,
    )?;
    let prices = highest_prices(costs, &rows.leaders, &basis.potentials, control)?;
    Ok((prices, Some(refine(costs, &groups, basis.tree.shipments()))))
}
