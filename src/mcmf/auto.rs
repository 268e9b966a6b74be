//! Combines cost scaling and the simplex, each at the stage that suits it.
//!
//! The first phases of cost scaling come close to the optimum quickly, and its later ones redo
//! much to gain little. The simplex is slow from afar and quick from nearby. So `auto` scales until
//! ε is small beside a typical cost, and lets the simplex finish. Every simplex run has a budget of
//! counted work, after which scaling goes on, so the whole stays polynomial.

use super::Engine;
use super::cost_scale::CostScale;
use super::dispatch::Finding;
use super::instance::Instance;
use super::meter::Meter;
use super::scaling::{Phase, Scaling};
use super::simplex::{self, Budget, Simplex};
use super::width::{Integer, Width};
use crate::base::Error;

/// Up to this many nodes, the simplex needs no head start.
const SMALL: usize = 500;
/// After a phase of scaling, the simplex may work this many times as long as scaling has.
const PATIENCE: u64 = 3;

pub(super) fn solve<W: Width>(
    instance: &Instance<'_, W>,
    meter: &mut Meter<'_>,
) -> Result<Finding, Error> {
    let is_dense = simplex::is_dense(instance);
    if (is_dense || instance.node_count() <= SMALL)
        && let Some(simplex) = try_simplex(instance, meter)?
    {
        return Ok((simplex.into_optimum(), Engine::Simplex));
    }
    // Exponents of ε. A fine one saves more pivots than it costs, unless paths are long. A pivot
    // is dearer in a larger network, and cheap beside a relabel in a dense one.
    let CostScale { typical, spread } = CostScale::of(instance);
    let fineness = (instance.node_count().max(1).ilog2() as i32 / 3).max(4);
    let is_crowded = spread + 3 < typical;
    let fine = if is_crowded { spread + 2 } else { typical } - fineness;
    let near = typical - fineness / 2 + if is_dense { 2 } else { 0 };

    // Flow from many nodes to a few needs little more than one search, unless capacities bind:
    // then it piles up before them, and does better the other way round.
    let count = |sign| {
        instance
            .supplies
            .iter()
            .filter(|supply| supply.wide().signum() == sign)
            .count()
    };
    let (sources, sinks) = (count(1), count(-1));
    let is_lopsided = sources.max(sinks) > 2 * sources.min(sinks);
    let trial_exponents: &[i32] = match (is_lopsided, is_crowded) {
        (false, _) => &[],
        (true, false) => &[fine],
        (true, true) => &[fine, typical - fineness],
    };
    for &exponent in trial_exponents {
        let gather =
            |instance: &Instance<'_, W>| finish(Scaling::on_trial(instance, exponent), near, meter);
        if let Some(finding) = oriented(instance, sinks > sources, gather)? {
            return Ok(finding);
        }
    }
    let scatter = |instance: &Instance<'_, W>| {
        finish(Scaling::starting_at(instance, &[fine, near]), near, meter)
    };
    let finding = oriented(instance, is_lopsided && sources > sinks, scatter)?;
    Ok(finding.expect("only a start on trial is abandoned"))
}

/// Runs `method`, on the reversed problem if `is_reversed`.
fn oriented<W: Width>(
    instance: &Instance<'_, W>,
    is_reversed: bool,
    method: impl FnOnce(&Instance<'_, W>) -> Result<Option<Finding>, Error>,
) -> Result<Option<Finding>, Error> {
    if !is_reversed {
        return method(instance);
    }
    let mut finding = method(&instance.reversed())?;
    if let Some((Some(optimum), _)) = &mut finding {
        optimum.potentials = optimum.potentials.iter().map(|price| -price).collect();
    }
    Ok(finding)
}

/// Runs phases, and lets the simplex try after the first and after each whose ε has an exponent of
/// `near` or less. `None` if the first is abandoned.
fn finish<W: Width>(
    mut scaling: Scaling<'_, W>,
    near: i32,
    meter: &mut Meter<'_>,
) -> Result<Option<Finding>, Error> {
    let mut scaling_steps = 0;
    while !scaling.is_last_phase() {
        let (before, is_first) = (meter.steps(), scaling_steps == 0);
        match scaling.refine(meter)? {
            Phase::Done => scaling_steps += meter.steps() - before,
            Phase::Infeasible => return Ok(Some((None, Engine::Scaling))),
            Phase::Abandoned => return Ok(None),
        }
        if is_first || scaling.epsilon_exponent() <= near {
            let budget = Budget {
                steps: meter.steps() + PATIENCE * scaling_steps,
                ..Budget::UNLIMITED
            };
            let mut simplex = Simplex::from_estimate(scaling.instance, &scaling.estimate());
            if simplex.optimize(meter, budget)? {
                return Ok(Some((simplex.into_optimum(), Engine::Simplex)));
            }
        }
    }
    Ok(Some((scaling.solve(meter)?, Engine::Scaling)))
}

/// The simplex from scratch, if it finishes within its budget. On a dense network it wins by
/// ignoring most arcs, unless many must be filled before the supplies get through.
fn try_simplex<'a, W: Width>(
    instance: &'a Instance<'a, W>,
    meter: &mut Meter<'_>,
) -> Result<Option<Simplex<'a, W>>, Error> {
    let (nodes, arcs) = (instance.node_count() as u64, instance.arc_count() as u64);
    let mut budget = Budget {
        steps: 200 * arcs + 500 * nodes * nodes.isqrt(),
        fillings: 100 + nodes / 4,
    };
    let mut simplex = Simplex::from_scratch(instance);
    let supplied = simplex.unmet();
    let mut is_solved = simplex.optimize(meter, budget)?;
    if !is_solved && simplex.unmet() <= supplied - supplied / 4 {
        budget.fillings *= 8;
        is_solved = simplex.optimize(meter, budget)?;
    }
    Ok(is_solved.then_some(simplex))
}
