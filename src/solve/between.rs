//! The largest flow between two nodes, and the cheapest such flow.

use ethnum::I256;

use super::{Curve, Flow, FlowOutcome};
use crate::base::{Error, NodeId, Whole};
use crate::mcmf::{self, Engine, LargestFlow, MaxFlowMethod, Options, Reach, unlimited_path};
use crate::network::{Amount, ArcSpec, Column, Network, Outcome, Solution};

/// A question about flow from one node to another, made by [`Network::between`].
///
/// The network's own supplies and lower bounds hold as always; the flow comes on top of them.
///
/// ```
/// use queenflow::{ArcSpec, FlowOutcome, Network};
///
/// let mut network = Network::new();
/// let (mine, port) = (network.add_node(0), network.add_node(0));
/// network.add_arc(mine, port, ArcSpec::new().capacity(5).cost(2))?;
/// let road = network.add_arc(mine, port, ArcSpec::new().capacity(3).cost(7))?;
///
/// let question = network.between(mine, port).limit(6);
/// let FlowOutcome::Optimal(flow) = question.min_cost_max_flow()? else { panic!() };
/// assert_eq!((flow.value(), flow.solution().cost()), (6, 17));
/// assert_eq!(flow.solution().flow(road), 1);
/// assert_eq!(question.cost_curve()?, Some(vec![(0, 0), (5, 10), (6, 17)]));
/// # Ok::<(), queenflow::Error>(())
/// ```
///
/// # Errors
/// Each method fails as [`Network::solve`] does, and if the two nodes are the same or not in the
/// network, or the limit is negative.
#[derive(Clone, Debug)]
#[must_use]
pub struct Between<'a> {
    network: &'a Network,
    terminals: Terminals,
    options: Options,
}

impl Network {
    /// Asks about flow from `source` to `sink`.
    pub fn between(&self, source: NodeId, sink: NodeId) -> Between<'_> {
        let terminals = Terminals {
            source,
            sink,
            limit: None,
        };
        Between {
            network: self,
            terminals,
            options: Options::new(),
        }
    }
}

impl Between<'_> {
    /// Sends no more than `limit` units.
    pub fn limit(mut self, limit: impl Amount) -> Self {
        self.terminals.limit = Some(limit.widen());
        self
    }

    /// Sets the engine and the time limit.
    pub fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// The largest flow and a minimum cut, whatever the costs. [`Engine::Auto`] uses pseudoflow
    /// and search trees, in polynomial time.
    pub fn max_flow(&self) -> Result<FlowOutcome, Error> {
        self.terminals.max_flow(self.network, &self.options)
    }

    /// The cheapest of the largest flows, by one max flow and one min-cost solve.
    pub fn min_cost_max_flow(&self) -> Result<FlowOutcome, Error> {
        Ok(self
            .terminals
            .min_cost_max_flow(self.network, &self.options)?
            .0)
    }

    /// The `(amount, least cost)` pairs at which the cost of one more unit changes, from the
    /// least feasible amount to the largest. After two solves, each pair takes a few searches
    /// and at most one max flow, however large the amounts.
    /// `None` if [`min_cost_max_flow`](Self::min_cost_max_flow) finds no optimum.
    pub fn cost_curve(&self) -> Result<Option<Vec<(i128, i128)>>, Error> {
        let FlowOutcome::Optimal(largest) = self.min_cost_max_flow()? else {
            return Ok(None);
        };
        let curve = Curve::trace(self.network, self.terminals, &largest, &self.options, false)?;
        let narrow =
            |(amount, cost): &(i128, Whole)| Ok((*amount, cost.small().ok_or(Error::Overflow)?));
        curve
            .breakpoints
            .iter()
            .map(narrow)
            .collect::<Result<_, _>>()
            .map(Some)
    }
}

/// Where a flow starts and ends, and the most that is wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terminals {
    pub(crate) source: NodeId,
    pub(crate) sink: NodeId,
    pub(crate) limit: Option<i128>,
}

impl Terminals {
    pub(crate) fn check(self, network: &Network) -> Result<(), Error> {
        let last = self.source.max(self.sink);
        if last.index() >= network.node_count() {
            Err(Error::UnknownNode(last))
        } else if self.source == self.sink {
            Err(Error::invalid("the source and the sink are the same node"))
        } else if self.limit.is_some_and(|limit| limit < 0) {
            Err(Error::invalid("the flow limit is negative"))
        } else {
            Ok(())
        }
    }

    /// Adds `amount` to the source's supply and to the sink's demand.
    pub(crate) fn send(self, network: &mut Network, amount: i128) -> Result<(), Error> {
        let supply = network.supply(self.source).checked_add(amount);
        let demand = network.supply(self.sink).checked_sub(amount);
        let (supply, demand) = supply.zip(demand).ok_or(Error::Overflow)?;
        network.supplies.set(self.source.index(), supply);
        network.supplies.set(self.sink.index(), demand);
        Ok(())
    }

    /// The network with a last arc that returns up to the limit from the sink to the source, at
    /// a gain of 1 a unit. All other arcs are free.
    pub(crate) fn closed(self, network: &Network) -> Result<Network, Error> {
        let mut closed = network.without_costs();
        let back = ArcSpec {
            lower: 0,
            capacity: self.limit,
            cost: -1,
        };
        closed.add_arc(self.sink, self.source, back)?;
        Ok(closed)
    }

    /// What the source sends under `flows` beyond its own supply.
    pub(crate) fn value_of(self, network: &Network, flows: &Column) -> Option<i128> {
        let mut value = -I256::new(network.supply(self.source));
        for (arc, flow) in network.arcs().zip(flows.iter()) {
            match [network.tail(arc), network.head(arc)].map(|end| end == self.source) {
                [true, false] => value += flow,
                [false, true] => value -= flow,
                _ => {}
            }
        }
        value.try_into().ok()
    }

    pub(crate) fn max_flow(
        self,
        network: &Network,
        options: &Options,
    ) -> Result<FlowOutcome, Error> {
        Ok(self.max_flow_and_method(network, options)?.0)
    }

    /// Also tells which method for maximum flows ran, if any.
    pub(crate) fn max_flow_and_method(
        self,
        network: &Network,
        options: &Options,
    ) -> Result<(FlowOutcome, Option<MaxFlowMethod>), Error> {
        self.check(network)?;
        let (largest, method) = match options.engine {
            Engine::Auto => mcmf::largest_flow(
                network,
                self.source,
                self.sink,
                self.limit,
                &options.control,
            )?,
            _ => (self.largest_by_costs(network, options)?, None),
        };
        let (value, flows, source_side) = match largest {
            LargestFlow::Found {
                value,
                flows,
                source_side,
            } => (value, flows, source_side),
            LargestFlow::Infeasible(cut) => return Ok((FlowOutcome::Infeasible(cut), method)),
            LargestFlow::Unlimited { flows } => {
                let value = self.value_of(network, &flows).ok_or(Error::Overflow)?;
                let path = unlimited_path(network, self.source, self.sink);
                let start = Flow::feasible(value, flows);
                return Ok((FlowOutcome::Unlimited { path, start }, method));
            }
        };
        let source_side = (Some(value) != self.limit).then_some(source_side);
        let potentials = match &source_side {
            Some(nodes) => {
                let mut potentials = vec![1; network.node_count()];
                nodes.iter().for_each(|node| potentials[node.index()] = 0);
                Column::Narrow(potentials)
            }
            None => Column::Zeros(network.node_count()),
        };
        let solution = Solution {
            cost: 0,
            flows,
            potentials,
        };
        let flow = Flow {
            value,
            solution,
            source_side,
        };
        Ok((FlowOutcome::Optimal(flow), method))
    }

    /// Every largest flow leaves the same nodes within reach, so all engines give one cut.
    fn largest_by_costs(self, network: &Network, options: &Options) -> Result<LargestFlow, Error> {
        let opened = |flows: &Column| flows.iter().take(network.arc_count()).collect();
        Ok(match mcmf::solve(&self.closed(network)?, options)?.0 {
            Outcome::Optimal(Solution { cost, flows, .. }) => LargestFlow::Found {
                value: -cost,
                flows: opened(&flows),
                source_side: Reach::residual(network, &flows, self.source).nodes(),
            },
            Outcome::Infeasible(cut) => LargestFlow::Infeasible(cut),
            Outcome::Unbounded(cycle) => LargestFlow::Unlimited {
                flows: opened(&cycle.feasible_flows),
            },
        })
    }

    /// Also returns the engine that minimised the cost, if it came to that.
    pub(crate) fn min_cost_max_flow(
        self,
        network: &Network,
        options: &Options,
    ) -> Result<(FlowOutcome, Option<Engine>), Error> {
        let (value, source_side) =
            match self.max_flow(network, &options.clone().engine(Engine::Auto))? {
                FlowOutcome::Optimal(flow) => (flow.value, flow.source_side),
                other => return Ok((other, None)),
            };
        let mut loaded = network.clone();
        self.send(&mut loaded, value)?;
        let (outcome, engine) = mcmf::solve(&loaded, options)?;
        Ok((FlowOutcome::at(value, source_side, outcome), Some(engine)))
    }
}
