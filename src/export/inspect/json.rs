//! Routes, sensitivity and augmentations as the types of `schema`.

use crate::problem::{Answer, MarginReport, NodeMargin, Problem, Replay, Step};
use crate::schema::{List, Number, SavedInsight, SavedMargin, SavedPath, SavedStart, SavedStep};
use crate::solve::Route;

impl SavedInsight {
    pub(crate) fn new(answer: &Answer) -> Self {
        let (problem, insight) = (&answer.problem, &answer.insight);
        Self {
            paths: insight
                .routes
                .as_ref()
                .map(|routes| problem.saved_paths(routes)),
            ..(insight.margins.as_ref())
                .map_or_else(Self::default, |found| problem.saved_margins(found))
        }
    }
}

impl Problem {
    pub(crate) fn saved_paths(&self, routes: &[Route]) -> List<SavedPath> {
        let path = |route: &Route| SavedPath {
            nodes: route
                .stops(&self.model.network)
                .map(|node| self.saved_name(node))
                .collect(),
            arcs: route.legs.iter().map(|leg| leg.number()).collect(),
            flow: self.amount(route.amount).into(),
            unit_cost: self.unit_cost(&route.legs).into(),
        };
        routes.iter().map(path).collect()
    }

    pub(crate) fn saved_margins(&self, margins: &MarginReport) -> SavedInsight {
        let (arcs, has_flows) = (|| margins.arcs.iter(), self.trades_amount());
        let node = |margin: &NodeMargin| SavedMargin {
            node: self.saved_name(margin.node),
            of: margin.limit.name(self).to_owned(),
            value: margin
                .worth
                .as_ref()
                .map(|worth| worth.objective.clone().into()),
            flow: (margin.worth.as_ref().filter(|_| has_flows))
                .map(|worth| worth.amount.clone().into()),
        };
        SavedInsight {
            paths: None,
            sensitivity_arcs: (margins.is_chosen)
                .then(|| arcs().map(|found| found.arc.index() + 1).collect()),
            capacity_values: Some(
                arcs()
                    .map(|found| found.worth.objective.clone().into())
                    .collect(),
            ),
            capacity_flows: has_flows.then(|| {
                arcs()
                    .map(|found| found.worth.amount.clone().into())
                    .collect()
            }),
            cost_ranges: Some(
                arcs()
                    .map(|found| found.range.clone().map(|end| end.map(Number::from)))
                    .collect(),
            ),
            marginal_costs: (!margins.nodes.is_empty())
                .then(|| margins.nodes.iter().map(node).collect()),
        }
    }
}

impl SavedStart {
    /// `None` if nothing was `settled`.
    pub(super) fn new(replay: &Replay<'_>, settled: Vec<String>) -> Option<Self> {
        let used = replay
            .reduction
            .network
            .arcs()
            .filter(|&arc| replay.flow(arc) != 0);
        let flows = used.map(|arc| {
            (
                arc.index() + 1,
                replay.problem.amount(replay.flow(arc)).into(),
            )
        });
        (!settled.is_empty()).then(|| Self {
            start: settled,
            flows: flows.collect(),
            objective: replay.objective().into(),
        })
    }
}

impl SavedStep {
    pub(super) fn new(replay: &Replay<'_>, step: Step) -> Self {
        let (problem, nodes) = (replay.problem, replay.nodes(&step.route).into_iter());
        Self {
            path: nodes
                .map(|node| node.map(|node| problem.saved_name(node)))
                .collect(),
            arcs: step.route.legs.iter().map(|leg| leg.number()).collect(),
            amount: problem.amount(step.route.amount).into(),
            unit_cost: step.unit_cost.into(),
            objective: step.objective.into(),
        }
    }
}
