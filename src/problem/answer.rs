//! The answer to a problem from a file.

use super::Problem;
use crate::base::{ArcId, Decimal};
use crate::mcmf::Engine;
use crate::solve::{Curve, Flow, FlowOutcome, membership};

/// The verdict on a [`Problem`] with its proof, ready to be written in the file's own terms.
///
/// The writers make many small writes, so give them a buffered stream.
#[derive(Clone, Debug)]
pub struct Answer<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) outcome: FlowOutcome,
    pub(crate) curve: Option<Curve>,
    pub(crate) engine: Option<Engine>,
}

impl Answer<'_> {
    /// The optimal cost, or the value of a max flow, as an exact decimal number. `None` if the
    /// problem is infeasible or unbounded.
    pub fn objective(&self) -> Option<String> {
        self.optimum()
            .map(|flow| self.objective_of(flow).to_string())
    }

    /// The min-cost engine that ran. `None` if a max flow was enough to settle the problem.
    pub fn engine(&self) -> Option<Engine> {
        self.engine
    }

    pub(crate) fn status(&self) -> &'static str {
        match self.outcome {
            FlowOutcome::Optimal(_) => "optimal",
            FlowOutcome::Infeasible(_) => "infeasible",
            FlowOutcome::Unbounded(_) | FlowOutcome::Unlimited { .. } => "unbounded",
        }
    }

    pub(crate) fn optimum(&self) -> Option<&Flow> {
        match &self.outcome {
            FlowOutcome::Optimal(flow) => Some(flow),
            _ => None,
        }
    }

    pub(crate) fn objective_of(&self, flow: &Flow) -> Decimal {
        match self.problem.is_max_flow() {
            true => self.problem.amount(flow.value),
            false => self.problem.total(flow.solution.cost),
        }
    }

    /// The file's arcs that carry flow.
    pub(crate) fn used_arcs<'f>(
        &self,
        flow: &'f Flow,
    ) -> impl Iterator<Item = ArcId> + Clone + use<'f> {
        self.problem
            .reduction
            .arcs()
            .filter(|&arc| flow.solution.flow(arc) != 0)
    }

    /// The file's arcs that leave the source side of the minimum cut. No pair does.
    pub(crate) fn bottleneck(&self, flow: &Flow) -> Vec<ArcId> {
        let reduction = &self.problem.reduction;
        let network = &reduction.network;
        let inside = membership(network, flow.source_side().unwrap_or_default());
        let leaves =
            |&arc: &ArcId| inside[network.tail(arc).index()] && !inside[network.head(arc).index()];
        reduction.arcs().filter(leaves).collect()
    }

    /// The breakpoints of cost against flow, if they were asked for.
    pub(crate) fn breakpoints(
        &self,
    ) -> Option<impl ExactSizeIterator<Item = [Decimal; 2]> + Clone> {
        let point = |&(amount, cost): &(i128, i128)| {
            [self.problem.amount(amount), self.problem.total(cost)]
        };
        Some(self.curve.as_ref()?.breakpoints.iter().map(point))
    }
}
