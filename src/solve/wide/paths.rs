//! Successive shortest paths on costs of any size, for traces and curves that 128 bits cannot hold.
//!
//! Each path takes one SPFA search in integers of any size, O(nm) at worst.

use std::collections::VecDeque;

use num_bigint::BigInt;

use super::{WideOutcome, solve_wide};
use crate::base::{ArcId, Control, Error, NodeId, Whole};
use crate::mcmf::{Adjacency, Meter, Options};
use crate::network::{Column, Leg, Network};
use crate::solve::Route;

/// Flows on a network whose residual network has no negative cycle.
pub(crate) struct WideFlows {
    /// Its own costs are not read.
    pub(crate) network: Network,
    pub(crate) costs: Vec<Whole>,
    pub(crate) flows: Column,
    pub(crate) control: Control,
}

/// A distance for each node that was reached, with the last leg of its path.
pub(crate) struct Distances {
    pub(crate) lengths: Vec<Option<Whole>>,
    arrivals: Vec<Option<Leg>>,
}

impl Distances {
    /// The distances in the residual network when each node starts at its entry of `lengths`.
    pub(crate) fn new(
        network: &Network,
        flows: &Column,
        cost: &dyn Fn(ArcId) -> Whole,
        mut lengths: Vec<Option<Whole>>,
        control: &Control,
    ) -> Result<Self, Error> {
        let is_open = |leg: Leg| leg.residual(network, flows) > 0;
        let openings = |arc| [Leg::forward(arc), Leg::forward(arc).reversed()].map(is_open);
        let exits = Adjacency::of_network(network, &openings);
        let mut queue: VecDeque<usize> = (0..lengths.len()).collect();
        let (mut is_queued, mut arrivals) = (vec![true; lengths.len()], vec![None; lengths.len()]);
        let mut meter = Meter::new(control);
        while let Some(node) = queue.pop_front() {
            is_queued[node] = false;
            let Some(length) = lengths[node].clone() else {
                continue;
            };
            for &leg in exits.of(node) {
                let (next, offer) = (
                    leg.ends(network)[1].index(),
                    cost(leg.arc) * leg.sign() + length.clone(),
                );
                if lengths[next].as_ref().is_none_or(|known| offer < *known) {
                    (lengths[next], arrivals[next]) = (Some(offer), Some(leg));
                    if !std::mem::replace(&mut is_queued[next], true) {
                        queue.push_back(next);
                    }
                }
            }
            meter.count(exits.of(node).len() + 1);
            meter.poll("shortest paths", 0, None)?;
        }
        Ok(Self { lengths, arrivals })
    }
}

impl WideFlows {
    pub(crate) fn distances(&self, is_start: &dyn Fn(NodeId) -> bool) -> Result<Distances, Error> {
        let starts = self
            .network
            .nodes()
            .map(|node| is_start(node).then_some(Whole::ZERO));
        let cost = |arc: ArcId| self.costs[arc.index()].clone();
        Distances::new(
            &self.network,
            &self.flows,
            &cost,
            starts.collect(),
            &self.control,
        )
    }

    /// The shortest path to `end`, with all that it can take.
    pub(crate) fn path(&self, distances: &Distances, mut end: NodeId) -> Route {
        let (mut legs, mut amount) = (Vec::new(), i128::MAX);
        while let Some(leg) = distances.arrivals[end.index()] {
            amount = amount.min(leg.residual(&self.network, &self.flows));
            legs.push(leg);
            end = leg.ends(&self.network)[0];
        }
        legs.reverse();
        Route { legs, amount }
    }

    pub(crate) fn send(&mut self, route: &Route) -> Result<(), Error> {
        for leg in &route.legs {
            let flow = self
                .flows
                .get(leg.arc.index())
                .checked_add(leg.sign() * route.amount);
            self.flows
                .set(leg.arc.index(), flow.ok_or(Error::Overflow)?);
        }
        Ok(())
    }
}

/// A [`Trace`](crate::Trace) with costs of any size.
pub(crate) struct WideTrace {
    pub(crate) state: WideFlows,
    /// The negative cycles that were filled before the first path.
    pub(crate) cycles: Vec<Route>,
    /// What each node has yet to send.
    excess: Column,
}

impl WideTrace {
    /// `None` if a negative cycle has no limit.
    pub(crate) fn new(
        network: &Network,
        costs: Vec<Whole>,
        options: &Options,
    ) -> Result<Option<Self>, Error> {
        let above_lowers = Network {
            supplies: Column::Zeros(network.node_count()),
            lowers: Column::Zeros(network.arc_count()),
            ..network.without_costs()
        };
        let WideOutcome::Optimal(circulation) = solve_whole(&above_lowers, &costs, options)? else {
            return Ok(None);
        };
        let mut cycles =
            Route::of_flows(network, &circulation.flows, usize::MAX, &options.control)?;
        let cost = |leg: &Leg| costs[leg.arc.index()].clone();
        cycles.retain(|cycle| cycle.legs.iter().map(cost).sum::<Whole>() < Whole::ZERO);
        let mut state = WideFlows {
            network: network.clone(),
            costs,
            flows: network.lowers.clone(),
            control: options.control.clone(),
        };
        for cycle in &cycles {
            state.send(cycle)?;
        }
        let excess = network.shifted_supplies()?;
        Ok(Some(Self {
            state,
            cycles,
            excess,
        }))
    }

    /// The shortest path from any supply to any demand, until none is within reach.
    pub(crate) fn next_path(&mut self) -> Result<Option<Route>, Error> {
        let (network, excess) = (&self.state.network, |node: NodeId| {
            self.excess.get(node.index())
        });
        let distances = self.state.distances(&|node| excess(node) > 0)?;
        let demands = network.nodes().filter(|&node| excess(node) < 0);
        let reached =
            demands.filter_map(|node| Some((distances.lengths[node.index()].as_ref()?, node)));
        let Some((_, end)) = reached.min() else {
            return Ok(None);
        };
        let mut route = self.state.path(&distances, end);
        let start = route.legs[0].ends(network)[0];
        route.amount = route
            .amount
            .min(excess(start))
            .min(excess(end).saturating_neg());
        for (node, sign) in [(start, -1), (end, 1)] {
            self.excess.set(
                node.index(),
                self.excess.get(node.index()) + sign * route.amount,
            );
        }
        self.state.send(&route)?;
        Ok(Some(route))
    }
}

pub(crate) fn solve_whole(
    network: &Network,
    costs: &[Whole],
    options: &Options,
) -> Result<WideOutcome, Error> {
    let cost: &dyn Fn(ArcId) -> BigInt = &|arc| costs[arc.index()].clone().big();
    Ok(solve_wide(network, cost, options)?.0)
}
