//! Coarse to fine: the optimal basis of a smaller likeness of the network is the first of its own.
//!
//! Flow that has far to go finds its way on the coarse levels, where the way is short, and each finer
//! level only mends details. Mérigot (2011) and Schmitzer (2016) do so for transport between points;
//! here the likeness comes from the arcs alone. A coarse level decides nothing but the start, so it
//! need not be faithful.

mod coarse;
mod pairs;
mod sample;
mod terminals;
#[cfg(test)]
mod tests;

use pairs::Pairs;
use sample::Sample;

use super::instance::{Instance, Optimum};
use super::meter::Meter;
use super::simplex::{self, Budget, Draft, Simplex};
use super::width::Width;
use crate::base::Error;

/// A level of fewer nodes is solved from scratch. Unit tests lower it, to have levels at all.
const COARSEST: usize = if cfg!(test) { 4 } else { 500 };
/// Pairing is of no use if it stops before one node in this many is left.
const LEAST_SHRINKING: usize = if cfg!(test) { 1 } else { 4 };
/// A level that is still coarse, and has at most this many nodes, is on trial.
const MOST_ON_TRIAL: usize = 4096;
/// It may take this many steps a node. Pictures and roads take 50 to 600. Where it is more, as in
/// three dimensions, the finer levels take longer than scaling.
const TRIAL_STEPS: u64 = if cfg!(test) { 1 << 20 } else { 900 };

/// How a network is made smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Likeness {
    /// Neighbours that arcs join both ways become one node.
    Pairs,
    /// A few of the many sources, or sinks, stand for all.
    Sample,
}

/// `None` if the network has no such likeness, or the budget runs out. Otherwise the optimum, or `None`
/// in its place if the supplies cannot be met.
pub(super) fn solve<W: Width>(
    instance: &Instance<'_, W>,
    likeness: Likeness,
    budget: Budget,
    meter: &mut Meter<'_>,
) -> Result<Option<Option<Optimum>>, Error> {
    let nodes = instance.node_count();
    if likeness == Likeness::Pairs {
        if !pairs::is_two_way(instance.tails, instance.heads) {
            return Ok(None);
        }
        let solved = by_pairs(
            instance,
            COARSEST.max(nodes / LEAST_SHRINKING),
            budget,
            meter,
        )?;
        return Ok(solved.map(|simplex| simplex.optimum()));
    }
    // A dense network gains from loose arcs even without a sample.
    let is_useful = |marks: &Vec<bool>| simplex::is_dense(instance) || sample::is_worthwhile(marks);
    let Some(is_terminal) = terminals::find(instance).filter(is_useful) else {
        return Ok(None);
    };
    let loose = terminals::loosened(instance, &is_terminal);
    let solved = by_samples(&loose, &is_terminal, budget, meter)?;
    Ok(solved.map(|simplex| simplex.optimum()))
}

/// It gives up if more than `most_coarsest` nodes would have to be solved from scratch.
fn by_pairs<'a, W: Width>(
    instance: &'a Instance<'a, W>,
    most_coarsest: usize,
    mut budget: Budget,
    meter: &mut Meter<'_>,
) -> Result<Option<Simplex<'a, W>>, Error> {
    let sketch = match Pairs::of(instance, meter)? {
        None if instance.node_count() > most_coarsest => return Ok(None),
        None => return optimized(Simplex::from_scratch(instance), budget, meter),
        Some((pairs, coarse)) => {
            let coarse = coarse.instance();
            let solved = by_pairs(&coarse, most_coarsest, budget, meter)?;
            // If pairs cannot meet the supplies, nor can their members, which scaling finds sooner.
            let Some(solved) = solved.filter(|solved| solved.unmet() == 0) else {
                return Ok(None);
            };
            pairs.expand(instance, &coarse, &solved.into_draft())
        }
    };
    let Some(mut draft) = Draft::new(instance, sketch) else {
        return Ok(None);
    };
    let nodes = instance.node_count();
    if nodes <= most_coarsest.min(MOST_ON_TRIAL) {
        budget.steps = budget.steps.min(meter.steps() + TRIAL_STEPS * nodes as u64);
    }
    draft.improve_in_pieces(instance, budget, meter)?;
    optimized(draft.into_simplex(instance), budget, meter)
}

fn by_samples<'a, W: Width>(
    instance: &'a Instance<'a, W>,
    is_terminal: &[bool],
    budget: Budget,
    meter: &mut Meter<'_>,
) -> Result<Option<Simplex<'a, W>>, Error> {
    let (sketch, prices) = match Sample::of(instance, is_terminal, meter)? {
        None => return optimized(Simplex::from_scratch(instance), budget, meter),
        Some((sample, coarse)) => {
            let coarse = coarse.instance();
            let Some(solved) = by_samples(&coarse, &sample.is_terminal, budget, meter)? else {
                return Ok(None);
            };
            sample.expand(instance, &solved.potentials(), &solved.into_draft())
        }
    };
    let Some(mut draft) = Draft::new(instance, sketch) else {
        return Ok(None);
    };
    draft.improve_by_prices(instance, &prices, budget, meter)?;
    optimized(draft.into_simplex(instance), budget, meter)
}

fn optimized<'a, W: Width>(
    mut simplex: Simplex<'a, W>,
    budget: Budget,
    meter: &mut Meter<'_>,
) -> Result<Option<Simplex<'a, W>>, Error> {
    Ok(simplex.optimize(meter, budget)?.then_some(simplex))
}
