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
/// A simplex run from scratch gives up after filling this many arcs for each node.
const FILLINGS: u64 = 1;
/// The simplex takes over when a typical cost is this many ε.
const NEAR: i128 = 2;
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
    let (nodes, arcs) = (instance.node_count() as u64, instance.arc_count() as u64);
    if instance.node_count() <= SMALL || simplex::is_dense(instance) {
        // On a dense network the simplex wins by ignoring most arcs, unless many must be filled.
        let budget = Budget {
            steps: 200 * arcs + 500 * nodes * nodes.isqrt(),
            fillings: 2000 + FILLINGS * nodes,
        };
        let mut simplex = Simplex::from_scratch(instance);
        if simplex.optimize(meter, budget)? {
            return Ok((simplex.into_optimum(), Engine::Simplex));
        }
    }
    let mut scaling = Scaling::new(instance);
    let near_enough = (typical_cost(instance) / NEAR).max(1);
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
