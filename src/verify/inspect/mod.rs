//! Checks the routes and the sensitivity in a saved answer, once its optimum is proven.

mod residual;
mod sensitivity;

use super::problem::agree;
use crate::base::{ArcId, Error};
use crate::problem::{Answer, Optimum, Problem, Whole};
use crate::schema::{List, Rejection, SavedAnswer, SavedInsight, SavedPath};
use crate::solve::{Leg, Route};

impl Answer {
    /// Any split of the flows into routes is accepted. The figures of sensitivity follow from the
    /// flows, so they are worked out again, by other code.
    pub(crate) fn verify_insight(&self, saved: &SavedAnswer) -> Result<(), Rejection> {
        let (said, problem): (SavedInsight, _) = (saved.part()?, &self.problem);
        let mut truth = SavedInsight::default();
        if let Some(optimum) = self.optimum() {
            let has_margins = said.capacity_values.is_some()
                || said.capacity_flows.is_some()
                || said.cost_ranges.is_some()
                || said.marginal_costs.is_some();
            if has_margins {
                let chosen = said.sensitivity_arcs.as_deref();
                truth = margins(problem, optimum, chosen)?;
            }
            if let Some(paths) = &said.paths {
                truth.paths = Some(problem.saved_paths(&routes(problem, optimum, paths)?));
            }
        }
        agree(&said, &truth)
    }
}

fn arc(problem: &Problem, number: usize, key: &str) -> Result<ArcId, Rejection> {
    let arc = (number.checked_sub(1)).and_then(|index| problem.model.network.arc(index));
    arc.ok_or_else(|| {
        Rejection::new(format!(
            "\"{key}\" names arc {number}, which does not exist"
        ))
    })
}

fn margins(
    problem: &Problem,
    optimum: &Optimum,
    chosen: Option<&[usize]>,
) -> Result<SavedInsight, Rejection> {
    let arcs = |numbers: &[usize]| {
        (numbers
            .iter()
            .map(|&number| arc(problem, number, "sensitivity_arcs")))
        .collect()
    };
    let chosen: Option<Vec<ArcId>> = chosen.map(arcs).transpose()?;
    let unchecked = |error| Rejection::new(format!("the sensitivity cannot be checked: {error}"));
    problem
        .check_coverage(chosen.as_deref())
        .map_err(unchecked)?;
    sensitivity::figures(problem, optimum, chosen.as_deref())
        .ok_or_else(|| unchecked(Error::Overflow))
}

/// The routes that `paths` claims, if they are a split of the flows.
fn routes(
    problem: &Problem,
    optimum: &Optimum,
    paths: &List<SavedPath>,
) -> Result<Vec<Route>, Rejection> {
    let (model, network) = (&problem.model, &problem.model.network);
    let outflows = model.outflows(&optimum.flows);
    let mut carried = vec![Whole::ZERO; network.arc_count()];
    let mut routes = Vec::new();
    for (number, path) in (1..).zip(paths.items("paths")?) {
        let (path, fault) = (path?, |fault| {
            Err(Rejection::new(format!(
                "route {number} of \"paths\" {fault}"
            )))
        });
        let leg = |&number: &i64| {
            let arc = arc(
                problem,
                number.unsigned_abs().try_into().unwrap_or(0),
                "paths",
            )?;
            let is_forward = number > 0;
            Ok(Leg { arc, is_forward })
        };
        let legs: Vec<Leg> = path
            .arcs
            .iter()
            .map(leg)
            .collect::<Result<_, Rejection>>()?;
        let amount =
            (path.flow.quantity()).and_then(|flow| problem.scale.amount().count(&flow)?.small());
        let (Some(amount @ 1..), Some(first), Some(last)) = (amount, legs.first(), legs.last())
        else {
            return fault(
                "needs arcs, and a flow above 0 with no more decimal places than the problem's",
            );
        };
        if !legs.is_sorted_by(|one, next| one.ends(network)[1] == next.ends(network)[0]) {
            return fault("has an arc that does not start where the one before ends");
        }
        let (start, end) = (first.ends(network)[0], last.ends(network)[1]);
        let [sent, kept] = [start, end].map(|node| outflows.get(node.index()));
        if start != end && (sent <= Whole::ZERO || kept >= Whole::ZERO) {
            return fault("does not lead from a node that sends to one that receives");
        }
        for leg in &legs {
            if leg.sign() != optimum.flows.get(leg.arc.index()).signum() {
                return fault("has an arc whose flow does not go that way");
            }
            carried[leg.arc.index()] = carried[leg.arc.index()].clone() + leg.sign() * amount;
        }
        routes.push(Route { legs, amount });
    }
    match (network.arcs()).find(|arc| carried[arc.index()] != optimum.flows.get(arc.index()).into())
    {
        Some(arc) => Err(Rejection::new(format!(
            "\"paths\" does not add up to the flow on arc {} ({})",
            arc.index() + 1,
            problem.describe_arc(arc)
        ))),
        None => Ok(routes),
    }
}
