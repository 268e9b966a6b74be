//! Combines cost scaling and the simplex, each at the stage that suits it.
//!
//! The first phases of cost scaling come close to the optimum quickly, and its later ones redo
//! much to gain little. The simplex is slow from afar and quick from nearby. So `auto` scales until
//! ε is small beside a typical cost, and lets the simplex finish. Every simplex run has a budget of
//! counted work, after which scaling goes on, so the whole stays polynomial.

mod profile;
mod strategy;

use profile::Profile;
use strategy::{Strategy, Trial};

use super::Engine;
use super::dispatch::Finding;
use super::instance::Instance;
use super::meter::Meter;
use super::scaling::{Phase, Scaling};
use super::simplex::{Budget, Simplex};
use super::width::Width;
use crate::base::Error;

/// After a phase of scaling, the simplex may work this many times as long as scaling has.
const PATIENCE: u64 = 3;
/// A simplex that has brought one part in this many of the supply through is on its way.
const PROMISING_SHARE: i128 = 4;
/// It may then fill this many times as many arcs.
const FURTHER_FILLINGS: u64 = 8;

pub(super) fn solve<W: Width>(
    instance: &Instance<'_, W>,
    meter: &mut Meter<'_>,
) -> Result<Finding, Error> {
    let strategy = Strategy::choose(&Profile::of(instance));
    let near = strategy.near;
    if let Some(budget) = strategy.simplex_first
        && let Some(simplex) = try_simplex(instance, budget, meter)?
    {
        return Ok((simplex.into_optimum(), Engine::Simplex));
    }
    for Trial {
        exponent,
        is_reversed,
    } in strategy.trials
    {
        let gather =
            |instance: &Instance<'_, W>| finish(Scaling::on_trial(instance, exponent), near, meter);
        if let Some(finding) = oriented(instance, is_reversed, gather)? {
            return Ok(finding);
        }
    }
    let scatter = |instance: &Instance<'_, W>| {
        finish(
            Scaling::starting_at(instance, &[strategy.fine, near]),
            near,
            meter,
        )
    };
    let finding = oriented(instance, strategy.is_reversed, scatter)?;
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
    mut budget: Budget,
    meter: &mut Meter<'_>,
) -> Result<Option<Simplex<'a, W>>, Error> {
    let mut simplex = Simplex::from_scratch(instance);
    let supplied = simplex.unmet();
    let mut is_solved = simplex.optimize(meter, budget)?;
    if !is_solved && simplex.unmet() <= supplied - supplied / PROMISING_SHARE {
        budget.fillings *= FURTHER_FILLINGS;
        is_solved = simplex.optimize(meter, budget)?;
    }
    Ok(is_solved.then_some(simplex))
}
