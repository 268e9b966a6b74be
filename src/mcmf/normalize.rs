//! Settles lower bounds, unlimited capacities and integer widths, once for all engines.

use ethnum::I256;

use super::instance::Optimum;
use super::width::{Bits, Integer};
use crate::base::{Error, NodeId};
use crate::network::{ArcSpec, Column, Network, Solution, UNLIMITED};

/// A view of a network in which every arc carries from 0 to a finite *room*: its capacity less its
/// lower bound. The engines call that its capacity.
///
/// Some optimal flow splits into paths, which carry the total supply, and negative cycles, each
/// of which fills part of an arc that bounds it. No arc of that flow reaches `ceiling`, so cutting
/// rooms down to `ceiling` keeps the optimum. It keeps the proof too: optimal potentials suit
/// every optimal flow, that one included, so they give no cut-down arc a negative reduced cost.
pub(super) struct Normalized<'a> {
    pub network: &'a Network,
    /// What each node has left to send once every arc carries its lower bound.
    pub supplies: Column,
    pub balanced: bool,
    /// The largest absolute cost.
    pub largest_cost: i128,
    may_be_unbounded: bool,
    pub bits: Bits,
    pub ceiling: i128,
}

/// The least and the greatest of 0 and the column's values.
fn range(column: &Column) -> (i128, i128) {
    fn of<Value: Integer>(values: &[Value]) -> (i128, i128) {
        let widen = |(least, most): (Value, Value), &value| (least.min(value), most.max(value));
        let (least, most) = values.iter().fold((Value::ZERO, Value::ZERO), widen);
        (least.wide(), most.wide())
    }
    match column {
        Column::Zeros(_) => (0, 0),
        Column::Narrow(values) => of(values),
        Column::Medium(values) => of(values),
        Column::Wide(values) => of(values),
    }
}

/// The exact sum, which turns to 256 bits only when it must.
fn sum(terms: impl Iterator<Item = i128>) -> I256 {
    let mut carried = I256::ZERO;
    let rest = terms.fold(0i128, |sum, term| {
        sum.checked_add(term).unwrap_or_else(|| {
            carried += sum;
            term
        })
    });
    carried + rest
}

/// The sum of flow times cost, or `None` past 256 bits.
fn total_cost(flows: &Column, costs: &Column) -> Option<I256> {
    if let (Column::Narrow(flows), Column::Narrow(costs)) = (flows, costs) {
        let product = |(&flow, &cost)| i128::from(i64::from(flow) * i64::from(cost));
        return Some(I256::new(flows.iter().zip(costs).map(product).sum()));
    }
    let mut used = flows.iter().enumerate().filter(|&(_, flow)| flow != 0);
    used.try_fold(I256::ZERO, |total, (arc, flow)| {
        let cost = costs.get(arc);
        let product = flow.checked_mul(cost);
        total.checked_add(product.map_or_else(|| I256::new(flow) * cost, I256::new))
    })
}

/// A bound on the flow round negative cycles. Each has an arc of negative cost, and unless the
/// network is unbounded, an arc of finite room.
fn circulating(network: &Network, has_unlimited: bool) -> I256 {
    let arcs = network.rooms.iter().zip(network.costs.iter());
    let unlimited_gain =
        has_unlimited && (arcs.clone()).any(|(room, cost)| room == UNLIMITED && cost < 0);
    sum(arcs.map(|(room, cost)| {
        if cost < 0 || unlimited_gain {
            room.max(0)
        } else {
            0
        }
    }))
}

fn fit(value: I256) -> Result<i128, Error> {
    value.try_into().map_err(|_| Error::Overflow)
}

impl Network {
    /// What each node has left to send once every arc carries its lower bound.
    pub(crate) fn shifted_supplies(&self) -> Result<Column, Error> {
        if let Column::Zeros(_) = self.lowers {
            return Ok(self.supplies.clone());
        }
        let mut supplies: Vec<I256> = self.supplies.iter().map(I256::new).collect();
        for (arc, lower) in self.arcs().zip(self.lowers.iter()) {
            supplies[self.tail(arc).index()] -= lower;
            supplies[self.head(arc).index()] += lower;
        }
        supplies.into_iter().map(fit).collect()
    }

    /// Adds the lower bounds back to `flows` that are counted from them.
    pub(crate) fn with_lower_bounds(&self, flows: Column) -> Result<Column, Error> {
        if let Column::Zeros(_) = self.lowers {
            return Ok(flows);
        }
        (flows.iter().zip(self.lowers.iter()))
            .map(|(flow, lower)| flow.checked_add(lower).ok_or(Error::Overflow))
            .collect()
    }

    pub(crate) fn without_costs(&self) -> Self {
        Self {
            supplies: self.supplies.clone(),
            tails: self.tails.clone(),
            heads: self.heads.clone(),
            lowers: self.lowers.clone(),
            rooms: self.rooms.clone(),
            costs: Column::Zeros(self.arc_count()),
        }
    }
}

impl<'a> Normalized<'a> {
    /// Refuses, for every engine alike, a network on which any of them could overflow.
    pub fn new(network: &'a Network) -> Result<Self, Error> {
        Network::check_size(network.node_count(), network.arc_count())?;
        let supplies = network.shifted_supplies()?;
        let supplied = sum(supplies.iter().map(|supply| supply.max(0)));
        let demanded = -sum(supplies.iter().map(|supply| supply.min(0)));
        let moved = supplied.max(demanded);

        let (least_cost, most_cost) = range(&network.costs);
        let (least_room, most_room) = range(&network.rooms);
        let mut ceiling: I256 = moved + 1;
        if least_cost < 0 {
            ceiling += circulating(network, least_room == UNLIMITED);
        }
        if least_room != UNLIMITED {
            ceiling = ceiling.min(most_room.into());
        }
        let largest_cost = I256::new(most_cost).max(-I256::new(least_cost));

        // An excess is at most the supply plus the rooms of the node's arcs. Potentials stay below
        // n²C in SPFA and 3nC in the simplex; cost scaling multiplies costs by up to 2n first.
        let nodes = I256::from(network.node_count() as u64 + 1);
        let excess: I256 = moved + ceiling * (network.arc_count() as i128 + 1);
        let largest_sum = fit(excess.max(nodes * nodes * largest_cost * 16))?;
        let largest_value = fit(ceiling.max(moved).max(largest_cost))?;
        let bits = if largest_sum >= i128::from(i64::MAX) {
            Bits::Wide
        } else if largest_value >= i128::from(i32::MAX) {
            Bits::Medium
        } else {
            Bits::Narrow
        };
        Ok(Self {
            network,
            supplies,
            balanced: supplied == demanded,
            largest_cost: fit(largest_cost)?,
            may_be_unbounded: least_cost < 0 && least_room == UNLIMITED,
            bits,
            ceiling: fit(ceiling)?,
        })
    }

    /// Whether an unlimited arc would rather carry more, which by the argument above means that
    /// the network has no optimum.
    pub fn is_unbounded(&self, optimum: &Optimum) -> bool {
        let network = self.network;
        let potential = |node: NodeId| optimum.potentials.get(node.index());
        self.may_be_unbounded
            && network.arcs().any(|arc| {
                let ArcSpec { capacity, cost, .. } = network.spec(arc);
                capacity.is_none()
                    && cost + potential(network.tail(arc)) < potential(network.head(arc))
            })
    }

    /// The solution in the network's own terms, with the least potential at 0.
    pub fn solution(&self, optimum: Optimum) -> Result<Solution, Error> {
        let flows = self.network.with_lower_bounds(optimum.flows)?;
        let total = total_cost(&flows, &self.network.costs).ok_or(Error::Overflow)?;
        let least = optimum.potentials.iter().min().unwrap_or(0);
        Ok(Solution {
            cost: fit(total)?,
            flows,
            potentials: optimum
                .potentials
                .iter()
                .map(|price| price - least)
                .collect(),
        })
    }
}
