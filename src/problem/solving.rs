//! Solves a model on its reduction, and tells the outcome in the model's own nodes and arcs.

use std::sync::Arc;

use super::{
    Aim, ArcRole, Endless, Model, ModelOutcome, Optimum, Reduction, Whole, Wholes, bipartite,
};
use crate::base::{ArcId, Error, NodeId};
use crate::mcmf::{self, Engine, MaxFlowMethod, Options};
use crate::network::{ArcSpec, Column, Cut, Network, Outcome};
use crate::solve::{Bipartite, FlowOutcome, WideOutcome, cheapest, membership, solve_wide};

/// The outcome, the min-cost engine if one ran, and the method if one found a maximum flow.
pub(super) fn solve(
    model: &Model,
    options: &Options,
) -> Result<(ModelOutcome, Option<Engine>, Option<MaxFlowMethod>), Error> {
    if options.engine == Engine::Auto
        && let Some(optimum) = bipartite::solve(model, &options.control)?
    {
        return Ok((ModelOutcome::Optimal(optimum), Some(Engine::Auto), None));
    }
    let mut run = Run {
        reduction: Reduction::lean(model)?,
        options,
        engine: None,
        max_flow_method: None,
    };
    let mut outcome = run.outcome()?;
    if let (ModelOutcome::Optimal(optimum), true) = (&mut outcome, model.is_two_way) {
        cancel_round_trips(model, &mut optimum.flows);
    }
    Ok((outcome, run.engine, run.max_flow_method))
}

struct Run<'a> {
    reduction: Reduction<'a>,
    options: &'a Options,
    engine: Option<Engine>,
    max_flow_method: Option<MaxFlowMethod>,
}

impl Run<'_> {
    fn outcome(&mut self) -> Result<ModelOutcome, Error> {
        let (model, network) = (self.reduction.model, Arc::clone(&self.reduction.network));
        let Some(terminals) = self.reduction.terminals() else {
            let outcome = self.least_cost(&network, None)?;
            return Ok(with_amount(outcome, model.fixed_amount(), None));
        };
        if let Aim::BreakEven(threshold) = &model.aim {
            // Each unit that returns from the sink to the source earns the threshold.
            let (mut closed, gain) = (Network::clone(&network), -threshold.clone());
            let spec = ArcSpec {
                lower: 0,
                capacity: model.limit,
                cost: gain.small().unwrap_or(0),
            };
            let back = closed.add_arc(terminals.sink, terminals.source, spec)?;
            let mut outcome = self.least_cost(&closed, Some(&gain))?;
            if let ModelOutcome::Optimal(optimum) = &mut outcome {
                optimum.amount = optimum.flows.get(back.index()).into();
                optimum.cost = optimum.cost.clone() - gain * optimum.amount.clone();
            }
            return Ok(outcome);
        }
        let engine = if model.aim == Aim::MaxFlow {
            self.options.engine
        } else {
            Engine::Auto
        };
        self.engine = (engine != Engine::Auto).then_some(engine);
        let options = self.options.clone().engine(engine);
        let (outcome, method) = terminals.max_flow_and_method(&network, &options)?;
        self.max_flow_method = method;
        let flow = match outcome {
            FlowOutcome::Optimal(flow) => flow,
            FlowOutcome::Infeasible(cut) => return self.infeasible(&cut),
            FlowOutcome::Unlimited { path, start } => {
                return Ok(self.endless(true, path, start.solution.flows));
            }
            FlowOutcome::Unbounded(_) => unreachable!("a maximum flow has no costs"),
        };
        let source_side = (flow.source_side.as_deref()).map(|nodes| self.own_side(nodes, true));
        let outcome = if model.aim == Aim::MaxFlow {
            self.optimal(
                Whole::ZERO,
                flow.solution.flows,
                Wholes::Small(flow.solution.potentials),
            )
        } else {
            drop(flow.solution);
            let mut loaded = Network::clone(&network);
            terminals.send(&mut loaded, flow.value)?;
            self.least_cost(&loaded, None)?
        };
        Ok(with_amount(outcome, flow.value.into(), source_side))
    }

    /// Solves the reduction's network with other supplies, or with one more arc of `last_cost`.
    fn least_cost(
        &mut self,
        network: &Network,
        last_cost: Option<&Whole>,
    ) -> Result<ModelOutcome, Error> {
        let reduction = &self.reduction;
        let cost = |arc: ArcId| match last_cost {
            Some(cost) if arc.index() == reduction.network.arc_count() => cost.clone(),
            _ => reduction.cost(arc),
        };
        if let seed @ Some(_) = reduction.model.rules.seed
            && let Some(found) = cheapest(network, &cost, seed, self.options)?
        {
            self.engine = Some(found.engine);
            let used = network
                .arcs()
                .zip(found.flows.iter())
                .filter(|used| used.1 != 0);
            let total = used.map(|(arc, flow)| cost(arc) * flow).sum();
            return Ok(self.optimal(total, found.flows, Wholes::Big(found.potentials)));
        }
        if self.reduction.has_narrow_costs() && last_cost.is_none_or(|cost| cost.small().is_some())
        {
            match mcmf::solve(network, self.options) {
                // The costs fit one by one, but their sums need the wide method.
                Err(Error::Overflow) => {}
                solved => {
                    let (outcome, engine) = solved?;
                    self.engine = Some(engine);
                    return match outcome {
                        Outcome::Optimal(found) => Ok(self.optimal(
                            found.cost.into(),
                            found.flows,
                            Wholes::Small(found.potentials),
                        )),
                        Outcome::Infeasible(cut) => self.infeasible(&cut),
                        Outcome::Unbounded(cycle) => {
                            Ok(self.endless(false, cycle.arcs, cycle.feasible_flows))
                        }
                    };
                }
            }
        }
        let (outcome, engine) = solve_wide(network, |arc| cost(arc).big(), self.options)?;
        self.engine = Some(engine);
        match outcome {
            WideOutcome::Optimal(found) => {
                let potentials = found.potentials.into_iter().map(Whole::from).collect();
                Ok(self.optimal(found.cost.into(), found.flows, Wholes::Big(potentials)))
            }
            WideOutcome::Infeasible(cut) => self.infeasible(&cut),
            WideOutcome::Unbounded(cycle) => {
                Ok(self.endless(false, cycle.arcs, cycle.feasible_flows))
            }
        }
    }

    fn optimal(&self, cost: Whole, flows: Column, mut potentials: Wholes) -> ModelOutcome {
        let (reduction, model) = (&self.reduction, self.reduction.model);
        for node in model.network.nodes() {
            let stand_in = reduction.stand_in(node);
            if stand_in != node {
                potentials.set(node.index(), potentials.get(stand_in.index()));
            }
        }
        // An exit below its node's price carries the least it can, and may as well be raised.
        let tolls = model.passages.iter().enumerate().map(|(place, passage)| {
            let rise = potentials.get(reduction.exit(place).index())
                - potentials.get(passage.node.index());
            (rise - passage.fee.clone()).max(Whole::ZERO)
        });
        ModelOutcome::Optimal(Optimum {
            amount: Whole::ZERO,
            cost,
            flows,
            tolls: tolls.collect(),
            potentials,
            source_side: None,
        })
    }

    /// The own nodes that are among `nodes`, or those that are not.
    fn own_side(&self, nodes: &[NodeId], are_among: bool) -> Vec<NodeId> {
        let reduction = &self.reduction;
        let inside = membership(&reduction.network, nodes);
        let own = reduction.model.network.nodes();
        own.filter(|&node| inside[reduction.stand_in(node).index()] == are_among)
            .collect()
    }

    fn infeasible(&self, cut: &Cut) -> Result<ModelOutcome, Error> {
        let (reduction, model) = (&self.reduction, self.reduction.model);
        let nodes = match &model.is_row {
            Some(is_row) if model.is_one_to_one() => {
                Bipartite::new(&model.network, is_row).crowded_set(&self.options.control)?
            }
            _ => {
                // People know nothing of hubs, so the side without them is theirs.
                let is_inside = |hub: &NodeId| cut.nodes.binary_search(hub).is_ok();
                let has_hubs =
                    model.is_open.contains(&true) && reduction.hubs.iter().flatten().all(is_inside);
                self.own_side(&cut.nodes, !has_hubs)
            }
        };
        let shortfall = model.shortfall(nodes);
        Ok(ModelOutcome::Infeasible(
            shortfall.expect("a cut of the reduction is one of its model"),
        ))
    }

    /// A cycle through the arc that closes the network is a path from the source to the sink.
    fn endless(&self, is_path: bool, mut arcs: Vec<ArcId>, feasible_flows: Column) -> ModelOutcome {
        let closing = ArcId(self.reduction.network.arc_count() as u32);
        let place = arcs.iter().position(|&arc| arc == closing);
        arcs.rotate_left(place.unwrap_or(0));
        arcs.retain(|&arc| arc != closing && self.reduction.role(arc) == ArcRole::Own);
        ModelOutcome::Unbounded(Endless {
            is_path: is_path || place.is_some(),
            arcs,
            feasible_flows,
        })
    }
}

fn with_amount(
    outcome: ModelOutcome,
    amount: Whole,
    source_side: Option<Vec<NodeId>>,
) -> ModelOutcome {
    match outcome {
        ModelOutcome::Optimal(optimum) => ModelOutcome::Optimal(Optimum {
            amount,
            source_side,
            ..optimum
        }),
        other => other,
    }
}

/// Takes out flow that goes along a free road and straight back. Both arcs have a reduced cost of
/// 0 and no toll, so the proof stands.
fn cancel_round_trips(model: &Model, flows: &mut Column) {
    let half = model.network.arc_count() / 2;
    for there in model.network.arcs().take(half) {
        let ways = [there, ArcId((there.index() + half) as u32)];
        let lower = model.network.spec(there).lower;
        let idle = ways
            .map(|arc| flows.get(arc.index()) - lower)
            .into_iter()
            .min()
            .unwrap_or(0);
        if idle > 0
            && ways
                .iter()
                .map(|&arc| model.cost_with_fee(arc))
                .sum::<Whole>()
                == Whole::ZERO
        {
            ways.iter()
                .for_each(|arc| flows.set(arc.index(), flows.get(arc.index()) - idle));
        }
    }
}
