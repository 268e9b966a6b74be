//! Runs the engine that was asked for, or for `auto`, the two that suit each stage.
//!
//! The first phases of cost scaling come close to the optimum quickly, and its later ones redo
//! much to gain little. The simplex is slow from afar and quick from nearby. So `auto` scales until
//! ε is small beside a typical cost, and lets the simplex finish. Every simplex run has a budget of
//! counted work, after which scaling goes on, so the whole stays polynomial.

use super::instance::{Instance, Optimum};
use super::meter::Meter;
use super::normalize::Normalized;
use super::scaling::Scaling;
use super::simplex::{self, Budget, Simplex};
use super::width::{Bits, Integer, Width, at_width};
use super::{Engine, Options, spfa};
use crate::Error;

/// Up to this many nodes, the simplex needs no head start.
const SMALL: usize = 500;
/// Scaling first tries an ε of which a typical cost is this many.
const FINE: i128 = 16;
/// The simplex takes over when a typical cost is this many ε.
const NEAR: i128 = 4;
/// It may then work this many times as long as scaling has.
const PATIENCE: u64 = 3;

/// The optimum, or `None` if supplies cannot be met, and the engine that found so.
type Finding = (Option<Optimum>, Engine);

pub(super) fn run(problem: &Normalized<'_>, options: &Options) -> Result<Finding, Error> {
    if !problem.balanced {
        return Ok((
            None,
            if options.engine == Engine::Auto {
                Engine::Simplex
            } else {
                options.engine
            },
        ));
    }
    let meter = &mut Meter::new(&options.control);
    match at_width!(problem.bits, run_at(problem, options.engine, meter)) {
        // Price updates can take nodes without excess past the usual bound; scaling checks.
        Err(Error::Overflow) if problem.bits != Bits::Wide => {
            at_width!(Bits::Wide, run_at(problem, options.engine, meter))
        }
        result => result,
    }
}

fn run_at<W: Width>(
    problem: &Normalized<'_>,
    engine: Engine,
    meter: &mut Meter<'_>,
) -> Result<Finding, Error> {
    let instance = &Instance::<W>::new(problem);
    let optimum = match engine {
        Engine::Auto => return automatic(instance, meter),
        Engine::Spfa => spfa::solve(instance, meter)?,
        Engine::Scaling => Scaling::new(instance).solve(meter)?,
        Engine::Simplex => {
            let mut simplex = Simplex::from_scratch(instance);
            simplex.optimize(meter, Budget::UNLIMITED)?;
            simplex.into_optimum()
        }
    };
    Ok((optimum, engine))
}

fn automatic<W: Width>(
    instance: &Instance<'_, W>,
    meter: &mut Meter<'_>,
) -> Result<Finding, Error> {
    let is_dense = simplex::is_dense(instance);
    if (is_dense || instance.node_count() <= SMALL)
        && let Some(simplex) = try_simplex(instance, meter)?
    {
        return Ok((simplex.into_optimum(), Engine::Simplex));
    }
    // A fine ε saves more pivots than it costs unless paths are long, which only the work shows.
    // Among many arcs a pivot is cheap beside a relabel, so the simplex takes over sooner.
    let typical = typical_cost(instance);
    let near_enough = (typical / if is_dense { 1 } else { NEAR }).max(1);
    let mut scaling = Scaling::starting_at(instance, typical / FINE, near_enough);
    let mut scaling_steps = 0;
    while !scaling.is_last_phase() {
        let before = meter.steps();
        if !scaling.refine(meter)? {
            return Ok((None, Engine::Scaling));
        }
        scaling_steps += meter.steps() - before;
        if scaling.epsilon().wide() <= near_enough {
            let budget = Budget {
                steps: meter.steps() + PATIENCE * scaling_steps,
                ..Budget::UNLIMITED
            };
            let mut simplex = Simplex::from_estimate(instance, &scaling.estimate());
            if simplex.optimize(meter, budget)? {
                return Ok((simplex.into_optimum(), Engine::Simplex));
            }
        }
    }
    Ok((scaling.solve(meter)?, Engine::Scaling))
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

/// The upper quartile of the absolute costs in an even sample, zeros left out. Unlike the largest
/// cost, it is not misled by a few prohibitive arcs.
fn typical_cost<W: Width>(instance: &Instance<'_, W>) -> i128 {
    let sample = instance
        .costs
        .iter()
        .step_by((instance.arc_count() / 1024) | 1);
    let mut costs: Vec<i128> = sample
        .map(|cost| cost.wide().abs())
        .filter(|&cost| cost > 0)
        .collect();
    costs.sort_unstable();
    costs.get(costs.len() * 3 / 4).copied().unwrap_or(1)
}
