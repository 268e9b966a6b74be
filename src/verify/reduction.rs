//! Checks the outcome of a reduction in linear time, without solving.

use std::borrow::Cow;

use crate::base::{ArcId, NodeId};
use crate::network::{Column, Cut, Flaw, Network, Outcome, Solution};
use crate::solve::{Flow, FlowOutcome, Goal, Reduction, Terminals, membership};

/// Why an outcome proves nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Objection {
    Flaw(Flaw),
    /// The amount is negative, above the limit, or not that of the problem.
    WrongAmount,
    /// The limit is not reached, and no cut separates the source from the sink.
    NoMinimumCut,
    /// More could cross the minimum cut on this arc.
    CutHasRoom(ArcId),
    /// The arcs are no unlimited way from the source to the sink.
    WrongPath,
    /// The samples do not prove the breakpoints.
    WrongCurve,
}

impl From<Flaw> for Objection {
    fn from(flaw: Flaw) -> Self {
        Self::Flaw(flaw)
    }
}

fn require(holds: bool, objection: Objection) -> Result<(), Objection> {
    if holds { Ok(()) } else { Err(objection) }
}

impl Reduction {
    /// Checks an outcome whose nodes and arcs are all in the network.
    pub(crate) fn verify(&self, outcome: &FlowOutcome) -> Result<(), Objection> {
        match outcome {
            FlowOutcome::Optimal(flow) => {
                self.loaded(flow.value)?.verify_solution(&flow.solution)?;
                self.terminals()
                    .map_or(Ok(()), |terminals| self.verify_largest(terminals, flow))
            }
            FlowOutcome::Infeasible(cut) => self.cut_of(self.own(&cut.nodes)).map(drop),
            FlowOutcome::Unbounded(cycle) => {
                let loaded = self.loaded(self.value_of(&cycle.feasible_flows)?)?;
                Ok(loaded.verify(&Outcome::Unbounded(cycle.clone()))?)
            }
            FlowOutcome::Unlimited {
                path,
                start:
                    Flow {
                        value,
                        solution: Solution { flows, .. },
                        ..
                    },
            } => {
                let terminals = self.terminals().ok_or(Objection::WrongPath)?;
                let mut node = terminals.source;
                for &arc in path {
                    let unlimited = self.network.spec(arc).capacity.is_none();
                    require(
                        unlimited && self.network.tail(arc) == node,
                        Objection::WrongPath,
                    )?;
                    node = self.network.head(arc);
                }
                require(
                    node == terminals.sink && terminals.limit.is_none(),
                    Objection::WrongPath,
                )?;
                Ok(self.loaded(*value)?.verify_feasible(flows)?)
            }
        }
    }

    /// The amount that `flows` send; for a full assignment, the pairs it needs.
    pub(crate) fn value_of(&self, flows: &Column) -> Result<i128, Objection> {
        match self.terminals() {
            Some(terminals) => terminals
                .value_of(&self.network, flows)
                .ok_or(Objection::WrongAmount),
            None => Ok(self.pairs_needed() as i128),
        }
    }

    /// The cut that the own `nodes` form, with whichever hubs it takes to prove infeasibility.
    pub(crate) fn cut_of(&self, nodes: &[NodeId]) -> Result<Cut, Objection> {
        let closed = self
            .terminals()
            .map(|terminals| terminals.closed(&self.network));
        let closed = closed.transpose().map_err(|_| Flaw::OtherNetwork)?;
        let network = closed.as_ref().unwrap_or(&self.network);
        let hubs: Vec<NodeId> = network.nodes().skip(self.own_nodes).collect();
        // There are at most two hubs.
        let cut = (0..1 << hubs.len()).find_map(|choice: usize| {
            let chosen = (0..hubs.len())
                .filter(|hub| choice >> hub & 1 == 1)
                .map(|hub| hubs[hub]);
            network
                .cut_of(&nodes.iter().copied().chain(chosen).collect::<Vec<_>>())
                .ok()
        });
        Ok(cut.ok_or(Flaw::CutIsPassable)?)
    }

    /// The min-cost flow problem that is left once the amount is fixed.
    fn loaded(&self, value: i128) -> Result<Cow<'_, Network>, Objection> {
        let Some(terminals) = self.terminals() else {
            return Ok(Cow::Borrowed(&self.network));
        };
        let mut loaded = self.network.clone();
        if let Goal::MaxFlow(_) = self.goal {
            loaded.costs = Column::Zeros(loaded.arc_count());
        }
        let allowed = (0..=terminals.limit.unwrap_or(i128::MAX)).contains(&value);
        require(
            allowed && terminals.send(&mut loaded, value).is_ok(),
            Objection::WrongAmount,
        )?;
        Ok(Cow::Owned(loaded))
    }

    fn verify_largest(&self, terminals: Terminals, flow: &Flow) -> Result<(), Objection> {
        let Some(source_side) = &flow.source_side else {
            return require(Some(flow.value) == terminals.limit, Objection::NoMinimumCut);
        };
        let inside = membership(&self.network, source_side);
        let separates = inside[terminals.source.index()] && !inside[terminals.sink.index()];
        require(separates, Objection::NoMinimumCut)?;
        self.network.arcs().try_for_each(|arc| {
            let (spec, carried) = (self.network.spec(arc), flow.solution.flow(arc));
            let ends = [self.network.tail(arc), self.network.head(arc)];
            let tight = match ends.map(|end| inside[end.index()]) {
                [true, false] => Some(carried) == spec.capacity,
                [false, true] => carried == spec.lower,
                _ => true,
            };
            require(tight, Objection::CutHasRoom(arc))
        })
    }
}
