//! A first basis, from prices that are roughly right.

use super::pivots::Candidate;
use crate::base::order::{self, Keyed, float_key};
use crate::transport::dense::amounts::Amounts;
use crate::transport::dense::costs::Costs;
use crate::transport::dense::plan::Shipment;

/// Ships as much as possible along one pair after another, which makes a forest. The candidates
/// come first, by reduced cost; then each row sends what it has left to its cheapest open columns.
pub(super) fn greedy(
    costs: &Costs<'_>,
    amounts: &Amounts,
    potentials: &[f64],
    candidates: &[Candidate<f64>],
) -> Vec<Shipment> {
    let mut left = Left {
        supplies: amounts.supplies.clone(),
        demands: amounts.demands.clone(),
        shipments: Vec::with_capacity(costs.rows + costs.columns),
    };
    // The bits of doubles that are not negative are in their order.
    let rank = |&Candidate { tail, head, cost }| {
        let reduced_cost: f64 = cost + potentials[head as usize] - potentials[tail as usize];
        (reduced_cost.to_bits(), tail, head)
    };
    let mut ranked: Vec<_> = candidates.iter().map(rank).collect();
    order::sort(&mut ranked);
    for (_, tail, head) in ranked {
        left.ship(tail as usize, head as usize - costs.rows);
    }

    let mut open: Vec<Keyed> = (0..costs.columns as u32)
        .map(|column| (0, column, 0))
        .collect();
    for row in 0..costs.rows {
        if left.supplies[row] == 0 {
            continue;
        }
        open.retain_mut(|(key, column, _)| {
            let column = *column as usize;
            let is_open = left.demands[column] > 0;
            if is_open {
                *key = float_key(costs.estimate(row, column) + potentials[costs.rows + column]);
            }
            is_open
        });
        // Most rows need few columns, so they are put in order in growing batches.
        let (mut rest, mut batch) = (&mut open[..], 2);
        while left.supplies[row] > 0 {
            batch = rest.len().min(2 * batch);
            order::select(rest, batch - 1);
            let (cheapest, others) = rest.split_at_mut(batch);
            order::sort(cheapest);
            cheapest
                .iter()
                .for_each(|&(_, column, _)| left.ship(row, column as usize));
            rest = others;
        }
    }
    left.shipments
}

/// What is still to be sent and received.
#[derive(Default)]
pub(super) struct Left {
    pub supplies: Vec<u64>,
    pub demands: Vec<u64>,
    pub shipments: Vec<Shipment>,
}

impl Left {
    pub fn ship(&mut self, row: usize, column: usize) {
        let units = self.supplies[row].min(self.demands[column]);
        if units > 0 {
            self.supplies[row] -= units;
            self.demands[column] -= units;
            self.shipments.push(Shipment { row, column, units });
        }
    }
}
