//! Runs the engine that was asked for, or for `auto`, the two that suit each stage.
//!
//! The first phases of cost scaling come close to the optimum quickly, and its later ones redo
//! much to gain little. The simplex is slow from afar and quick from nearby. So `auto` scales until
//! ε is small beside a typical cost, and lets the simplex finish. Every simplex run has a budget of
//! counted work, after which scaling goes on, so the whole stays polynomial.

use super::cost_scale::CostScale;
use super::instance::{Instance, Optimum};
use super::meter::Meter;
use super::normalize::Normalized;
use super::scaling::Scaling;
use super::simplex::{self, Budget, Simplex};
use super::width::{Bits, Width, at_width};
use super::{Engine, Options, spfa};
use crate::Error;

/// Up to this many nodes, the simplex needs no head start.
const SMALL: usize = 500;
/// After a phase of scaling, the simplex may work this many times as long as scaling has.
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
    let instance = Instance::<W>::new(problem);
    let count = |sign| {
        problem
            .supplies
            .iter()
            .filter(|supply| supply.signum() == sign)
            .count()
    };
    if count(-1) <= 2 * count(1) {
        return run_on(&instance, engine, meter);
    }
    // Both fast engines search backwards from the demands, which tells most when those are few.
    let (mut optimum, engine) = run_on(&instance.reversed(), engine, meter)?;
    if let Some(Optimum { potentials, .. }) = &mut optimum {
        *potentials = potentials.iter().map(|potential| -potential).collect();
    }
    Ok((optimum, engine))
}

fn run_on<W: Width>(
    instance: &Instance<'_, W>,
    engine: Engine,
    meter: &mut Meter<'_>,
) -> Result<Finding, Error> {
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
    // Exponents of ε. A fine one saves more pivots than it costs, unless paths are long. A pivot
    // is dearer in a larger network, and cheap beside a relabel in a dense one.
    let CostScale { typical, spread } = CostScale::of(instance);
    let fineness = (instance.node_count().max(1).ilog2() as i32 / 3).max(4);
    let fine = typical.min(spread + 2) - fineness;
    let near_enough = typical - fineness / 2 + if is_dense { 2 } else { 0 };
    let mut scaling = Scaling::starting_at(instance, &[fine, near_enough]);
    let mut scaling_steps = 0;
    while !scaling.is_last_phase() {
        let before = meter.steps();
        if !scaling.refine(meter)? {
            return Ok((None, Engine::Scaling));
        }
        scaling_steps += meter.steps() - before;
        if scaling.epsilon_exponent() <= near_enough {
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
