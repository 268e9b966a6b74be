//! Runs one attempt of a strategy.
//!
//! The first phases of cost scaling come close to the optimum quickly, and its later ones redo
//! much to gain little. The simplex is slow from afar and quick from nearby. So scaling runs until
//! few arcs are in doubt, and the simplex finishes. Every simplex run has a budget of counted work,
//! after which scaling goes on, so the whole stays polynomial.

use super::strategy::{Attempt, GivesUp};
use crate::base::Error;
use crate::mcmf::dispatch::Finding;
use crate::mcmf::instance::Instance;
use crate::mcmf::meter::Meter;
use crate::mcmf::scaling::{Phase, Scaling};
use crate::mcmf::simplex::{Budget, Simplex};
use crate::mcmf::width::Width;
use crate::mcmf::{Engine, levels, paths};
use crate::network::Column;

/// After a phase of scaling, the simplex may work this many times as long as scaling has.
const PATIENCE: u64 = 3;
/// The pivots for one surplus arc take as long as this many times √n steps of scaling,
const SURPLUS_STEPS_A_BLOCK: u64 = 6;
/// but in a large network no longer than this many.
const MOST_SURPLUS_STEPS: u64 = 1200;
/// A simplex from scratch that has brought one part in this many of the supply through is on its way.
const PROMISING_SHARE: i128 = 4;
/// It may then saturate this many times as many arcs.
const FURTHER_SATURATIONS: u64 = 8;

/// `None` if the attempt gives up. `meter` must be fresh.
pub(super) fn run<W: Width>(
    attempt: Attempt,
    instance: &Instance<'_, W>,
    meter: &mut Meter<'_>,
) -> Result<Option<Finding>, Error> {
    match attempt {
        Attempt::Simplex(budget) => simplex_alone(instance, budget, meter),
        Attempt::Levels(likeness, budget) => Ok(levels::solve(instance, likeness, budget, meter)?
            .map(|optimum| (optimum, Engine::Simplex))),
        Attempt::Paths(allowance) => {
            Ok(paths::solve(instance, allowance, meter)?.map(|optimum| (optimum, Engine::Auto)))
        }
        Attempt::Scaling {
            exponent,
            is_reversed,
            gives_up,
        } => {
            let is_on_trial = gives_up == GivesUp::IfSlow;
            let reversed = is_reversed.then(|| instance.reversed());
            let scaling =
                Scaling::starting_at(reversed.as_ref().unwrap_or(instance), exponent, is_on_trial);
            let mut finding = scale_and_finish(scaling, gives_up, meter)?;
            if is_reversed && let Some((Some(optimum), _)) = &mut finding {
                optimum.potentials = negated(&optimum.potentials);
            }
            Ok(finding)
        }
    }
}

fn negated(potentials: &Column) -> Column {
    potentials.iter().map(|potential| -potential).collect()
}

/// On a dense network the simplex wins by ignoring most arcs, unless many must be saturated before
/// the supplies get through.
fn simplex_alone<W: Width>(
    instance: &Instance<'_, W>,
    mut budget: Budget,
    meter: &mut Meter<'_>,
) -> Result<Option<Finding>, Error> {
    let mut simplex = Simplex::from_scratch(instance);
    let supplied = simplex.unmet();
    let mut is_solved = simplex.optimize(meter, budget)?;
    if !is_solved && simplex.unmet() <= supplied - supplied / PROMISING_SHARE {
        budget.saturations *= FURTHER_SATURATIONS;
        is_solved = simplex.optimize(meter, budget)?;
    }
    Ok(is_solved.then(|| (simplex.optimum(), Engine::Simplex)))
}

/// Runs phases, and lets the simplex try whenever it looks cheaper than one more.
fn scale_and_finish<W: Width>(
    mut scaling: Scaling<'_, W>,
    gives_up: GivesUp,
    meter: &mut Meter<'_>,
) -> Result<Option<Finding>, Error> {
    let instance = scaling.instance;
    let surplus_steps =
        MOST_SURPLUS_STEPS.min(SURPLUS_STEPS_A_BLOCK * instance.node_count().isqrt() as u64);
    let mut scaling_steps = 0;
    while !scaling.is_last_phase() {
        let before = meter.steps();
        match scaling.refine(meter)? {
            Phase::Done => {}
            Phase::Infeasible => return Ok(Some((None, Engine::Scaling))),
            Phase::Abandoned => return Ok(None),
        }
        let phase_steps = meter.steps() - before;
        scaling_steps += phase_steps;
        let estimate = scaling.estimate();
        let surplus = estimate.surplus_arcs() as u64;
        // Costs are whole numbers, so below an ε of 1 only ties are left.
        let are_ties = scaling.epsilon_exponent() <= 0;
        if are_ties || surplus * surplus_steps <= phase_steps {
            let budget = Budget {
                steps: meter.steps() + PATIENCE * scaling_steps,
                ..Budget::UNLIMITED
            };
            let mut simplex = Simplex::from_estimate(instance, estimate);
            if simplex.optimize(meter, budget)? {
                return Ok(Some((simplex.optimum(), Engine::Simplex)));
            }
        }
        if gives_up == GivesUp::IfUnfinished {
            return Ok(None);
        }
    }
    Ok(Some((scaling.solve(meter)?, Engine::Scaling)))
}
