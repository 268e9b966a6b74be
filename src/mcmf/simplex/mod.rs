//! The primal network simplex method.
//!
//! It pivots on a working set of arcs. When that is solved, one pass over all arcs brings in
//! those that the potentials violate, and it goes on from the same basis until there are none.

mod arcs;
mod cycle;
mod forest;
mod pivots;
mod pricing;
mod resume;
mod selection;
mod tour;
mod tree;

use std::cmp::Reverse;

use arcs::{Candidate, Way};
use forest::Forest;
use pivots::Basis;
pub(super) use pivots::Budget;
pub(super) use resume::{Ending, Suspended};
use selection::Standing;

use super::instance::{Instance, Optimum};
use super::meter::Meter;
use super::width::{Integer, Width};
use crate::base::Error;

/// A network with more arcs than this for each node is dense.
const DENSE_DEGREE: usize = 24;
/// From no flow, its working set starts with this many cheapest arcs out of and into each node.
const CHEAPEST: usize = 5;
/// From an estimate, it starts with the arcs whose reduced cost is within this many errors of 0.
const DOUBT: i128 = 3;
/// The first passes over all arcs bring in at most this many out of and into each node.
const FIRST_QUOTA: usize = 3;

/// A guess at the optimum: a flow that meets all supplies, and prices that nearly prove it.
pub(super) struct Estimate<'a, W: Width> {
    pub flows: &'a [W::Value],
    pub prices: Vec<W::Sum>,
    /// About how far a reduced cost may be off; positive.
    pub error: W::Sum,
}

impl<W: Width> Estimate<'_, W> {
    /// An arc stays out of play if its flow is at a bound, and its reduced cost clearly agrees.
    fn standings(&self, instance: &Instance<'_, W>) -> impl Iterator<Item = Standing> {
        let doubt = W::Sum::narrow(self.error.wide() * DOUBT);
        self.flows.iter().enumerate().map(move |(arc, &flow)| {
            let reduced_cost = instance.reduced_cost(arc, &self.prices);
            if flow == W::Value::ZERO && reduced_cost > doubt {
                Standing::Empty
            } else if flow == instance.room(arc) && reduced_cost < -doubt {
                Standing::Full
            } else {
                Standing::InPlay
            }
        })
    }

    /// How many more arcs are in doubt than a basis holds. Each takes a pivot or two to settle.
    pub fn surplus_arcs(&self, instance: &Instance<'_, W>) -> usize {
        let in_doubt = self
            .standings(instance)
            .filter(|&standing| standing == Standing::InPlay);
        in_doubt.count().saturating_sub(instance.node_count())
    }
}

pub(super) struct Simplex<'a, W: Width> {
    instance: &'a Instance<'a, W>,
    basis: Basis<W>,
    standings: Vec<Standing>,
}

/// Whether most arcs can stay out of play from the start.
pub(super) fn is_dense<W: Width>(instance: &Instance<'_, W>) -> bool {
    instance.arc_count() / DENSE_DEGREE > instance.node_count()
}

/// The shift after which `value` has at most `bits` bits.
fn shift_to_fit(value: i128, bits: u32) -> u32 {
    (i128::BITS - value.leading_zeros()).saturating_sub(bits)
}

impl<'a, W: Width> Simplex<'a, W> {
    /// Starts with every supply sent through the root, at a cost above that of any path.
    pub fn from_scratch(instance: &'a Instance<'a, W>) -> Self {
        let mut arcs = if is_dense(instance) {
            selection::cheapest(instance, CHEAPEST)
        } else {
            (0..instance.arc_count() as u32).collect()
        };
        let (zero, nodes) = (W::Value::ZERO, 0..instance.node_count());
        let penalty = W::Sum::narrow(instance.largest_cost.wide() * nodes.len() as i128 + 1);
        let shift = shift_to_fit(instance.largest_cost.wide(), 16);
        let mut forest = Forest::new(
            instance,
            &arcs,
            |_| zero,
            |arc| (instance.cost(arc) >> shift).cast(),
        );
        for (node, &supply) in instance
            .supplies
            .iter()
            .enumerate()
            .filter(|&(_, &supply)| supply != zero)
        {
            forest.plant(
                node,
                supply,
                if supply < zero { penalty } else { W::Sum::ZERO },
            );
        }
        forest.grow(nodes.clone().filter(|&node| instance.supplies[node] < zero));
        for node in nodes {
            if !forest.contains(node) {
                forest.plant(node, zero, W::Sum::ZERO);
            }
        }
        let mut standings = vec![Standing::Empty; instance.arc_count()];
        arcs.iter()
            .for_each(|&arc| standings[arc as usize] = Standing::InPlay);
        let mut simplex = Self {
            instance,
            basis: Basis::new(forest.finish(&mut arcs)),
            standings,
        };
        arcs.iter()
            .for_each(|&arc| simplex.bring_in(arc as usize, zero));
        simplex
    }

    /// Starts from `estimate`, with only the arcs in play that it leaves in doubt.
    ///
    /// The artificial edges all lead up and are empty, so no flow can ever cross the root, and
    /// their potentials are free to follow the estimate.
    pub fn from_estimate(instance: &'a Instance<'a, W>, estimate: &Estimate<'_, W>) -> Self {
        let Estimate {
            flows,
            prices,
            error,
        } = estimate;
        let standings: Vec<Standing> = estimate.standings(instance).collect();
        let is_in_play = |&arc: &u32| standings[arc as usize] == Standing::InPlay;
        let mut arcs: Vec<u32> = (0..instance.arc_count() as u32)
            .filter(is_in_play)
            .collect();
        let shift = shift_to_fit(error.wide(), 10);
        let length = |arc| (instance.reduced_cost(arc, prices) >> shift).clamped(1 << 20);
        let mut forest = Forest::new(instance, &arcs, |arc| flows[arc], length);
        // Flow runs towards higher prices, so the highest reach the most nodes.
        let mut seeds: Vec<usize> = (0..instance.node_count())
            .max_by_key(|&node| prices[node])
            .into_iter()
            .collect();
        while !seeds.is_empty() {
            for &seed in &seeds {
                if !forest.contains(seed) {
                    forest.plant(seed, W::Value::ZERO, prices[seed]);
                    forest.grow([seed].into_iter());
                }
            }
            seeds = (0..instance.node_count())
                .filter(|&node| !forest.contains(node))
                .collect();
            seeds.sort_by_key(|&node| Reverse(prices[node]));
        }
        let mut simplex = Self {
            instance,
            basis: Basis::new(forest.finish(&mut arcs)),
            standings,
        };
        arcs.iter()
            .for_each(|&arc| simplex.bring_in(arc as usize, flows[arc as usize]));
        simplex
    }

    fn bring_in(&mut self, arc: usize, flow: W::Value) {
        let ((tail, head), cost) = (self.instance.ends(arc), self.instance.cost(arc));
        let room = self.instance.room(arc) - flow;
        let along = Candidate {
            tail: tail as u32,
            head: head as u32,
            cost,
            room,
            way: Way::along(arc),
        };
        self.basis.candidates.add(along);
        self.basis.candidates.add(Candidate {
            room: flow,
            ..along.reversed()
        });
        self.standings[arc] = Standing::InPlay;
    }

    fn resting_flow(&self, arc: usize) -> W::Value {
        if self.standings[arc] == Standing::Full {
            self.instance.room(arc)
        } else {
            W::Value::ZERO
        }
    }

    /// Goes on to the optimum over all arcs. Returns false if the budget ran out first.
    pub fn optimize(&mut self, meter: &mut Meter<'_>, budget: Budget) -> Result<bool, Error> {
        // The quota grows, so that a problem that needs most of its arcs gets them in few passes.
        for pass in 0.. {
            let solved = self.basis.optimize(meter, budget)?;
            #[cfg(debug_assertions)]
            self.basis
                .tree
                .assert_consistent(|arc| Some(self.instance.cost(arc)));
            if !solved {
                return Ok(false);
            }
            let potentials = self.basis.tree.potentials();
            let quota = FIRST_QUOTA << (pass / 4).min(20);
            let violated = selection::violated(self.instance, &self.standings, &potentials, quota);
            meter.count(self.instance.arc_count() / 2 + potentials.len());
            if violated.is_empty() {
                break;
            }
            violated
                .into_iter()
                .for_each(|arc| self.bring_in(arc as usize, self.resting_flow(arc as usize)));
        }
        Ok(true)
    }

    /// Falls to 0 as the supplies get through.
    pub fn unmet(&self) -> i128 {
        self.basis.tree.artificial_flow()
    }

    /// The result of a finished [`optimize`](Self::optimize): `None` if supplies cannot be met.
    pub fn into_optimum(self) -> Option<Optimum> {
        if self.basis.tree.has_artificial_flow() {
            return None;
        }
        let mut flows: Vec<_> = (0..self.instance.arc_count())
            .map(|arc| self.resting_flow(arc))
            .collect();
        self.basis
            .flows()
            .for_each(|(arc, flow)| flows[arc] += flow);
        Some(Optimum {
            flows: W::Value::column(flows),
            potentials: W::Sum::column(self.basis.tree.potentials()),
        })
    }
}
