//! Settles lower bounds, unlimited capacities and integer widths, once for all engines.

use ethnum::I256;

use super::width::Bits;
use crate::network::{Column, UNLIMITED};
use crate::{Error, Network, Solution};

/// A view of a network in which every arc carries from 0 to a finite room.
///
/// Some optimal flow splits into paths, which carry the total supply, and negative cycles, each
/// of which fills part of an arc that bounds it. No arc of that flow reaches `ceiling`, so cutting
/// rooms down to `ceiling` keeps the optimum. It keeps the proof too: optimal potentials suit
/// every optimal flow, that one included, so they give no cut-down arc a negative reduced cost.
pub(super) struct Normalized<'a> {
    pub network: &'a Network,
    /// What each node has left to send once every arc carries its lower bound.
    pub supplies: Column,
    pub total_supply: i128,
    pub balanced: bool,
    /// The largest absolute cost.
    pub largest_cost: i128,
    pub has_negative_cost: bool,
    pub bits: Bits,
    ceiling: i128,
}

/// What an engine finds on a [`Normalized`] network.
pub(super) struct Optimum {
    pub flows: Column,
    pub potentials: Column,
}

/// Bounds over all arcs. Sums saturate, and a saturated sum that matters is refused.
#[derive(Default)]
struct Extremes {
    least_cost: i128,
    most_cost: i128,
    most_room: i128,
    finite_room: i128,
    negative_room: i128,
    any_unlimited: bool,
    negative_unlimited: bool,
}

impl Extremes {
    fn of(network: &Network) -> Self {
        let mut found = Self::default();
        for (room, cost) in network.rooms.iter().zip(network.costs.iter()) {
            found.least_cost = found.least_cost.min(cost);
            found.most_cost = found.most_cost.max(cost);
            if room == UNLIMITED {
                found.any_unlimited = true;
                found.negative_unlimited |= cost < 0;
                continue;
            }
            found.most_room = found.most_room.max(room);
            found.finite_room = found.finite_room.saturating_add(room);
            if cost < 0 {
                found.negative_room = found.negative_room.saturating_add(room);
            }
        }
        found
    }
}

fn fit(value: I256) -> Result<i128, Error> {
    value.try_into().map_err(|_| Error::Overflow)
}

fn shifted_supplies(network: &Network) -> Result<Column, Error> {
    if let Column::Zeros(_) = network.lowers {
        return Ok(network.supplies.clone());
    }
    let mut supplies: Vec<I256> = network.supplies.iter().map(I256::new).collect();
    for (arc, lower) in network.arcs().zip(network.lowers.iter()) {
        supplies[network.tail(arc).index()] -= lower;
        supplies[network.head(arc).index()] += lower;
    }
    supplies.into_iter().map(fit).collect()
}

impl<'a> Normalized<'a> {
    /// Refuses, for every engine alike, a network on which any of them could overflow.
    pub fn new(network: &'a Network) -> Result<Self, Error> {
        Network::check_size(network.node_count(), network.arc_count())?;
        let supplies = shifted_supplies(network)?;
        let total = |sign: i128| -> I256 {
            let chosen = supplies.iter().filter(|supply| supply.signum() == sign);
            chosen.map(|supply| I256::new(supply).abs()).sum()
        };
        let (supplied, demanded) = (total(1), total(-1));
        let moved = supplied.max(demanded);

        let extremes = Extremes::of(network);
        let circulating = if extremes.negative_unlimited {
            extremes.finite_room
        } else {
            extremes.negative_room
        };
        let mut ceiling: I256 = moved + circulating + 1;
        if !extremes.any_unlimited {
            ceiling = ceiling.min(extremes.most_room.into());
        }
        let largest_cost = I256::new(extremes.most_cost).max(-I256::new(extremes.least_cost));

        // An excess is at most the supply plus the rooms of the node's arcs. Cost scaling has the
        // largest prices: see `scaling`.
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
            total_supply: fit(supplied)?,
            balanced: supplied == demanded,
            largest_cost: fit(largest_cost)?,
            has_negative_cost: extremes.least_cost < 0,
            bits,
            ceiling: fit(ceiling)?,
        })
    }

    #[inline(always)]
    pub fn node_count(&self) -> usize {
        self.supplies.len()
    }

    #[inline(always)]
    pub fn arc_count(&self) -> usize {
        self.network.arc_count()
    }

    #[inline(always)]
    pub fn ends(&self, arc: usize) -> (usize, usize) {
        (
            self.network.tails[arc].index(),
            self.network.heads[arc].index(),
        )
    }

    #[inline(always)]
    pub fn room(&self, arc: usize) -> i128 {
        match self.network.rooms.get(arc) {
            UNLIMITED => self.ceiling,
            room => room.min(self.ceiling),
        }
    }

    #[inline(always)]
    pub fn cost(&self, arc: usize) -> i128 {
        self.network.costs.get(arc)
    }

    /// Whether an unlimited arc would rather carry more, which by the argument above means that
    /// the network has no optimum.
    pub fn is_unbounded(&self, optimum: &Optimum) -> bool {
        let potential = |node| optimum.potentials.get(node);
        self.has_negative_cost
            && (0..self.arc_count()).any(|arc| {
                let (tail, head) = self.ends(arc);
                self.network.rooms.get(arc) == UNLIMITED
                    && self.cost(arc) + potential(tail) < potential(head)
            })
    }

    /// Adds the lower bounds back.
    pub fn restore_flows(&self, flows: Column) -> Result<Column, Error> {
        if let Column::Zeros(_) = self.network.lowers {
            return Ok(flows);
        }
        (flows.iter().zip(self.network.lowers.iter()))
            .map(|(flow, lower)| flow.checked_add(lower).ok_or(Error::Overflow))
            .collect()
    }

    /// The solution in the network's own terms, with the least potential at 0.
    pub fn solution(&self, optimum: Optimum) -> Result<Solution, Error> {
        let flows = self.restore_flows(optimum.flows)?;
        let mut total = I256::ZERO;
        for (arc, flow) in flows.iter().enumerate().filter(|&(_, flow)| flow != 0) {
            let cost = self.cost(arc);
            let product = flow
                .checked_mul(cost)
                .map_or_else(|| I256::new(flow) * cost, I256::new);
            total = total.checked_add(product).ok_or(Error::Overflow)?;
        }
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
