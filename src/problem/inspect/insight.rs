//! The routes and the sensitivity of an answer, and what holds its amount back.

use super::{MarginReport, selection};
use crate::base::order::sort_by_wide_key;
use crate::base::{ArcId, Control, Error, Exact, NodeId};
use crate::mcmf::Options;
use crate::problem::{Answer, ArcRole, Optimum, Problem, Reduction, Whole};
use crate::solve::{Leg, Reach, Route};

/// As JSON, routes with more arcs in all would run to gigabytes.
const MOST_LEGS: usize = 50_000_000;

/// What a question asks for besides the optimum.
#[derive(Clone, Debug, Default)]
pub(crate) struct Insight {
    pub(crate) routes: Option<Vec<Route>>,
    pub(crate) margins: Option<MarginReport>,
}

impl Insight {
    /// Refuses, before any solving, a question that [`find`](Self::find) would.
    pub(crate) fn check(problem: &Problem) -> Result<(), Error> {
        match problem.question.sensitivity {
            true => selection::chosen_arcs(problem, &problem.question.arcs).map(drop),
            false => Ok(()),
        }
    }

    pub(crate) fn find(answer: &Answer, options: &Options) -> Result<Self, Error> {
        let (problem, control) = (&answer.problem, &options.control);
        let Some(optimum) = answer.optimum() else {
            return Ok(Self::default());
        };
        let margins = || {
            let chosen = selection::chosen_arcs(problem, &problem.question.arcs)?;
            MarginReport::find(problem, optimum, chosen, control)
        };
        let routes = || match problem.routes(optimum, MOST_LEGS, control)? {
            (routes, true) => Ok(routes),
            (_, false) => Err(Error::TooLarge {
                what: "the length of all routes together",
                limit: MOST_LEGS as u64,
            }),
        };
        Ok(Self {
            routes: problem.question.paths.then(routes).transpose()?,
            margins: problem.question.sensitivity.then(margins).transpose()?,
        })
    }
}

impl Problem {
    /// The paths of `optimum` and then its cycles, and whether that is all. It stops at `most_legs`:
    /// the routes along a line of n nodes may have n² / 2.
    pub(crate) fn routes(
        &self,
        optimum: &Optimum,
        most_legs: usize,
        control: &Control,
    ) -> Result<(Vec<Route>, bool), Error> {
        let network = &self.model.network;
        let mut routes = Route::of_flows(network, &optimum.flows, most_legs, control)?;
        sort_by_wide_key(&mut routes, |route| route.is_cycle(network));
        let legs: usize = routes.iter().map(|route| route.legs.len()).sum();
        Ok((routes, legs <= most_legs))
    }

    /// The cost of a unit along the model's own `legs`, with the fees on the way.
    pub(crate) fn unit_cost(&self, legs: &[Leg]) -> Exact {
        self.price(self.cost_along(legs))
    }

    /// What all that goes along `route` costs.
    pub(crate) fn route_cost(&self, route: &Route) -> Exact {
        self.total(self.cost_along(&route.legs) * route.amount)
    }

    fn cost_along(&self, legs: &[Leg]) -> Whole {
        let cost = |leg: &Leg| self.model.cost_with_fee(leg.arc) * leg.sign();
        legs.iter().map(cost).sum()
    }
}

impl Answer {
    /// The arcs and the nodes of which each alone would let more through if it were wider: those
    /// that are full, between what the source still reaches and what still reaches the sink.
    pub(crate) fn holding_back(&self) -> (Vec<ArcId>, Vec<NodeId>) {
        let find = || {
            let optimum = self
                .optimum()
                .filter(|optimum| optimum.source_side.is_some())?;
            let reduction = Reduction::new(&self.problem.model).ok()?;
            let (network, ends) = (&reduction.network, reduction.terminals()?);
            let flows = reduction.flows(optimum).ok()?;
            let near = Reach::residual(network, &flows, ends.source);
            let far = Reach::new(network, ends.sink, |arc| {
                let leg = Leg::forward(arc);
                [leg.reversed(), leg].map(|leg| leg.residual(network, &flows) > 0)
            });
            let helps =
                |&arc: &ArcId| near.contains(network.tail(arc)) && far.contains(network.head(arc));
            let (mut arcs, mut nodes) = (Vec::new(), Vec::new());
            for arc in network.arcs().filter(helps) {
                match reduction.role(arc) {
                    ArcRole::Own => arcs.push(arc),
                    ArcRole::Passage(node) => nodes.push(node),
                    ArcRole::Share(..) => {}
                }
            }
            Some((arcs, nodes))
        };
        find().unwrap_or_default()
    }
}
