//! What a [`Solver`](super::Solver) keeps of its last optimum, and how it goes on from there.

use std::any::Any;
use std::fmt;

use crate::base::order::sort_by_key;
use crate::base::{ArcId, Control, Error};
use crate::mcmf::instance::Instance;
use crate::mcmf::meter::Meter;
use crate::mcmf::normalize::Normalized;
use crate::mcmf::simplex::{Budget, Ending, Suspended};
use crate::mcmf::width::{Integer, Width, at_width};
use crate::network::{Network, Solution};

/// A restart may take this share of the steps of the last fresh solve. Its steps are the dearer, so
/// one that is abandoned costs about half as much again as starting over.
const PATIENCE_DIVISOR: u64 = 4;
/// Mending an arc whose reduced cost calls for another flow takes at least this many times √n steps.
const STEPS_TO_MEND: u64 = 8;
/// With more arcs to mend than one for this many nodes, little of the basis is left, and a restart
/// takes from a tenth to twice the time of a fresh solve. It cannot be told which.
const NODES_TO_A_MENDING: usize = 4;
/// So few arcs are worth mending in however small a network.
const FEW_MENDINGS: usize = 8;
/// Any restart may take this many steps, which pass in under a millisecond.
const LEAST_STEPS: u64 = 100_000;
/// Taking an arc out of the basis costs about as much as building a new basis costs for this many.
const ARCS_WORTH_A_CHANGE: usize = 32;

/// The last optimum, which stays while later solves fail or find none.
pub(super) struct Memory {
    solution: Solution,
    /// What the last fresh solve took.
    fresh_steps: u64,
    /// Built by the first restart, so that a single solve pays nothing for it.
    basis: Option<KeptBasis>,
}

struct KeptBasis {
    /// A [`Suspended`] of some width.
    simplex: Box<dyn Any + Send + Sync>,
    /// What its capacities are cut down to.
    ceiling: i128,
    /// The arcs that differ from it, oldest first. The first entry of each has its flow there.
    changed: Vec<(usize, i128)>,
}

/// What a restart finds.
pub(super) enum Restart {
    Optimal(Solution),
    NoOptimum,
    /// It is better to start over.
    Abandoned,
}

impl Memory {
    pub fn new(solution: Solution, fresh_steps: u64) -> Self {
        Self {
            solution,
            fresh_steps,
            basis: None,
        }
    }

    /// Notes that `arc` is new, or has changed from a lower bound of `lower`.
    #[inline]
    pub fn note(&mut self, arc: ArcId, lower: i128) {
        if let Some(basis) = &mut self.basis {
            let flow = flow_above(&self.solution, arc.index(), lower);
            basis.changed.push((arc.index(), flow));
            if basis.changed.len() > self.solution.flows.len() / ARCS_WORTH_A_CHANGE {
                self.basis = None;
            }
        }
    }

    /// Goes on to the optimum of `network`, and remembers it.
    pub fn restart(&mut self, network: &Network, control: &Control) -> Result<Restart, Error> {
        control.checkpoint("pivots", 0, None)?;
        let steps = (self.fresh_steps / PATIENCE_DIVISOR).max(LEAST_STEPS);
        // A fresh solve skips idle nodes, which may save it from overflow, and from much work.
        let problem = Normalized::new(network).ok();
        let Some(mut problem) =
            problem.filter(|problem| problem.balanced && network.node_count() as u64 <= steps)
        else {
            return Ok(Restart::Abandoned);
        };
        let budget = Budget {
            steps,
            ..Budget::UNLIMITED
        };
        at_width!(
            problem.bits,
            restart_at(self, &mut problem, &mut Meter::new(control), budget)
        )
    }
}

/// How far the flow on `arc` is above `lower`; 0 for an arc that has come since.
#[inline(always)]
fn flow_above(solution: &Solution, arc: usize, lower: i128) -> i128 {
    match arc < solution.flows.len() {
        true => solution.flows.get(arc).saturating_sub(lower),
        false => 0,
    }
}

/// Leaves the first entry of each arc, by increasing arc.
fn keep_oldest(changed: &mut Vec<(usize, i128)>) {
    sort_by_key(changed, |&(arc, _)| arc as u64);
    changed.dedup_by_key(|&mut (arc, _)| arc);
}

fn restart_at<W: Width>(
    memory: &mut Memory,
    problem: &mut Normalized<'_>,
    meter: &mut Meter<'_>,
    budget: Budget,
) -> Result<Restart, Error> {
    let (network, last) = (problem.network, &memory.solution);
    // The basis is put back only with an optimum, so no failure can leave it half changed.
    let kept = memory.basis.take().and_then(|basis| {
        let simplex = basis.simplex.downcast::<Suspended<W>>().ok()?;
        (basis.ceiling >= problem.ceiling && last.potentials.len() == network.node_count()).then(
            || {
                // A higher ceiling keeps the optimum as well, and this one has suited the width.
                problem.ceiling = basis.ceiling;
                (*simplex, basis.changed)
            },
        )
    });
    // Headroom lets the basis outlast the next rise of a capacity or a supply.
    let widest = W::Value::MAX
        .wide()
        .min(W::Sum::MAX.wide() / (network.arc_count() as i128 + 1));
    if kept.is_none() && problem.ceiling < widest / 4 {
        problem.ceiling *= 2;
    }
    let instance = &Instance::<W>::new(problem);
    let flow = |arc: usize| {
        let above_lower = flow_above(last, arc, network.lowers.get(arc));
        W::Value::narrow(above_lower.clamp(0, instance.capacity(arc).wide()))
    };
    let (simplex, mut changed) = match kept {
        Some(kept) => kept,
        None => match new_basis(instance, last, flow, budget) {
            Some(simplex) => (simplex, Vec::new()),
            None => return Ok(Restart::Abandoned),
        },
    };
    keep_oldest(&mut changed);
    match simplex.resume(instance, &changed, flow, meter, budget)? {
        Ending::Optimal(optimum, simplex) if !problem.is_unbounded(&optimum) => {
            memory.solution = problem.solution(optimum)?;
            memory.basis = Some(KeptBasis {
                simplex,
                ceiling: problem.ceiling,
                changed: Vec::new(),
            });
            Ok(Restart::Optimal(memory.solution.clone()))
        }
        Ending::Optimal(..) | Ending::Infeasible => Ok(Restart::NoOptimum),
        Ending::Abandoned => Ok(Restart::Abandoned),
    }
}

/// A basis from the `last` potentials, unless they are too large or too far off for the `budget`.
fn new_basis<W: Width>(
    instance: &Instance<'_, W>,
    last: &Solution,
    flow: impl Fn(usize) -> W::Value,
    budget: Budget,
) -> Option<Suspended<W>> {
    let mut potentials = vec![W::Sum::ZERO; instance.node_count()];
    for (node, potential) in potentials.iter_mut().enumerate() {
        if last.potentials.get(node) > Suspended::<W>::largest_potential() {
            return None;
        }
        *potential = last.potentials.get(node).cast();
    }
    let (nodes, arcs) = (instance.node_count(), 0..instance.arc_count());
    let affordable = budget.steps / (STEPS_TO_MEND * nodes.max(1).isqrt() as u64);
    let most = affordable.min((FEW_MENDINGS + nodes / NODES_TO_A_MENDING) as u64);
    let mut violated = arcs.clone().filter(|&arc| {
        let (reduced_cost, flow) = (instance.reduced_cost(arc, &potentials), flow(arc));
        (reduced_cost > W::Sum::ZERO) & (flow > W::Value::ZERO)
            || reduced_cost < W::Sum::ZERO && flow < instance.capacity(arc)
    });
    // The further off the old optimum is, the sooner this ends.
    if violated.nth(most as usize).is_some() {
        return None;
    }
    let flows: Vec<_> = arcs.map(flow).collect();
    Some(Suspended::new(instance, &flows, potentials))
}

/// A clone builds its own basis when it needs one.
impl Clone for Memory {
    fn clone(&self) -> Self {
        Self::new(self.solution.clone(), self.fresh_steps)
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.solution.fmt(formatter)
    }
}
