//! Networks whose numbers are doubles, solved with no rounding.

mod outcome;
mod scaled;
mod verify;

pub use outcome::{ExactOutcome, ExactSolution};
use scaled::Scaled;

use super::{WideOutcome, solve_wide};
use crate::base::{Error, Exact, NodeId};
use crate::mcmf::Options;
use crate::network::{Cycle, Network};
use crate::solve::{FlowOutcome, Terminals};

/// A network with doubles in place of some of its numbers, made by [`Network::floats`].
///
/// Each slice has one double for each arc or node, in the order of adding. Numbers that no slice
/// replaces stay the network's own. A double counts as its exact binary value, so supplies of
/// `0.1` and `0.2` do not balance a demand of `0.3`.
///
/// Costs may be any finite doubles. Supplies and bounds are counted in their largest common power
/// of two, and the flows must fit 128 bits in that unit. A capacity that no flow reaches need not.
///
/// ```
/// use queenflow::{ArcSpec, ExactOutcome, Network};
///
/// let mut network = Network::new();
/// let (plant, shop) = (network.add_node(2), network.add_node(-2));
/// for _ in 0..2 {
///     network.add_arc(plant, shop, ArcSpec::new())?;
/// }
/// let question = network.floats().costs(&[1e-300, 3.0]).capacities(&[0.5, f64::MAX]);
/// let outcome = question.solve()?;
/// assert!(question.verify(&outcome).is_ok());
/// let ExactOutcome::Optimal(solution) = outcome else { panic!() };
/// assert_eq!(solution.cost().to_f64(), 4.5);
/// # Ok::<(), queenflow::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Floats<'a> {
    network: &'a Network,
    costs: Option<&'a [f64]>,
    capacities: Option<&'a [f64]>,
    lowers: Option<&'a [f64]>,
    supplies: Option<&'a [f64]>,
    ends: Option<(NodeId, NodeId)>,
    limit: f64,
    ignores_costs: bool,
    options: Options,
}

impl Network {
    /// Asks about this network with doubles for costs, bounds or supplies. With no doubles at all,
    /// it solves whole costs that are too large for [`solve`](Self::solve).
    pub fn floats(&self) -> Floats<'_> {
        Floats {
            network: self,
            costs: None,
            capacities: None,
            lowers: None,
            supplies: None,
            ends: None,
            limit: f64::INFINITY,
            ignores_costs: false,
            options: Options::new(),
        }
    }
}

impl<'a> Floats<'a> {
    /// Replaces the costs.
    pub fn costs(mut self, costs: &'a [f64]) -> Self {
        self.costs = Some(costs);
        self
    }

    /// Replaces the capacities. Infinity is unlimited.
    pub fn capacities(mut self, capacities: &'a [f64]) -> Self {
        self.capacities = Some(capacities);
        self
    }

    /// Replaces the lower bounds.
    pub fn lowers(mut self, lowers: &'a [f64]) -> Self {
        self.lowers = Some(lowers);
        self
    }

    /// Replaces the supplies.
    pub fn supplies(mut self, supplies: &'a [f64]) -> Self {
        self.supplies = Some(supplies);
        self
    }

    /// Asks for the cheapest of the largest flows from `source` to `sink`, on top of the supplies,
    /// as [`Network::between`] does.
    pub fn between(mut self, source: NodeId, sink: NodeId) -> Self {
        self.ends = Some((source, sink));
        self
    }

    /// Sends no more than `limit` units [`between`](Self::between) the two nodes.
    pub fn limit(mut self, limit: f64) -> Self {
        self.limit = limit;
        self
    }

    /// Takes every cost as 0. With [`between`](Self::between), that asks for a maximum flow.
    pub fn ignore_costs(mut self) -> Self {
        self.ignores_costs = true;
        self
    }

    /// Sets the engine and the time limit.
    pub fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// Finds the exact optimum, or proves there is none.
    ///
    /// It takes one min-cost solve on the leading bits of the costs. Where those leave some arcs
    /// in doubt, only they are solved again, with the next bits.
    ///
    /// # Errors
    /// [`Error::Invalid`], which names the place, for a slice of the wrong length, NaN, an infinity
    /// other than a capacity or limit, a capacity below its lower bound, and amounts too far apart
    /// for 128 bits. Otherwise as [`Network::solve_with`] and [`Between`](crate::Between).
    pub fn solve(&self) -> Result<ExactOutcome, Error> {
        let scaled = Scaled::new(self)?;
        let outcome = self.solve_scaled(&scaled).map_err(|error| match error {
            Error::Overflow => scaled.too_far_apart("the sum of the amounts"),
            other => other,
        })?;
        match scaled.ignored_limit_in(&outcome) {
            Some(field) => Err(scaled.too_far_apart(field)),
            None => Ok(outcome),
        }
    }

    fn solve_scaled(&self, scaled: &Scaled<'_>) -> Result<ExactOutcome, Error> {
        let Some(terminals) = scaled.terminals else {
            return self.least_cost(scaled, &scaled.network);
        };
        let flow = match terminals.max_flow(&scaled.network, &self.options)? {
            FlowOutcome::Optimal(flow) => flow,
            FlowOutcome::Infeasible(cut) => return Ok(scaled.infeasible(cut)),
            FlowOutcome::Unlimited { path, start } => {
                let feasible_flows = start.solution.flows().collect();
                return Ok(ExactOutcome::Unlimited {
                    path,
                    feasible_flows,
                });
            }
            FlowOutcome::Unbounded(_) => unreachable!("a maximum flow has no costs"),
        };
        if self.ignores_costs {
            return Ok(ExactOutcome::Optimal(ExactSolution {
                flows: flow.solution.flows,
                potentials: vec![Exact::default(); self.network.node_count()],
                unit: scaled.unit,
                cost: Exact::default(),
                value: flow.value,
                source_side: flow.source_side,
            }));
        }
        let mut outcome =
            self.least_cost(scaled, &loaded(&scaled.network, terminals, flow.value)?)?;
        if let ExactOutcome::Optimal(solution) = &mut outcome {
            (solution.value, solution.source_side) = (flow.value, flow.source_side);
        }
        Ok(outcome)
    }

    fn least_cost(&self, scaled: &Scaled<'_>, network: &Network) -> Result<ExactOutcome, Error> {
        let price = |count| Exact::new(count, scaled.cost_unit);
        let (outcome, _) = solve_wide(network, |arc| scaled.cost(arc), &self.options)?;
        Ok(match outcome {
            WideOutcome::Optimal(solution) => ExactOutcome::Optimal(ExactSolution {
                cost: Exact::new(solution.cost, scaled.cost_unit + scaled.unit),
                flows: solution.flows,
                potentials: solution.potentials.into_iter().map(price).collect(),
                unit: scaled.unit,
                value: 0,
                source_side: None,
            }),
            WideOutcome::Infeasible(cut) => scaled.infeasible(cut),
            WideOutcome::Unbounded(cycle) => ExactOutcome::Unbounded(Cycle {
                arcs: cycle.arcs,
                cost: price(cycle.cost),
                feasible_flows: cycle.feasible_flows,
            }),
        })
    }
}

/// The network in which `value` units must go between the terminals.
fn loaded(network: &Network, terminals: Terminals, value: i128) -> Result<Network, Error> {
    let mut loaded = network.clone();
    terminals.send(&mut loaded, value)?;
    Ok(loaded)
}
