//! Runs the engine that was asked for, at the width that the problem needs.

use super::instance::{Instance, Optimum};
use super::meter::Meter;
use super::normalize::Normalized;
use super::scaling::Scaling;
use super::simplex::{Budget, Simplex};
use super::width::{Bits, Width, at_width};
use super::{Engine, auto, spfa};
use crate::base::Error;

/// The optimum, or `None` if supplies cannot be met, and the engine that found so.
pub(super) type Finding = (Option<Optimum>, Engine);

pub(super) fn run(
    problem: &Normalized<'_>,
    engine: Engine,
    meter: &mut Meter<'_>,
) -> Result<Finding, Error> {
    if !problem.balanced {
        return Ok((
            None,
            if engine == Engine::Auto {
                Engine::Simplex
            } else {
                engine
            },
        ));
    }
    match at_width!(problem.bits, run_at(problem, engine, meter)) {
        // Price updates can take nodes without excess past the usual bound; scaling checks.
        Err(Error::Overflow) if problem.bits != Bits::Wide => {
            at_width!(Bits::Wide, run_at(problem, engine, meter))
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
        Engine::Auto => return auto::solve(instance, meter),
        Engine::Spfa => spfa::solve(instance, meter)?,
        Engine::Scaling => Scaling::new(instance).solve(meter)?,
        Engine::Simplex => {
            let mut simplex = Simplex::from_scratch(instance);
            simplex.optimize(meter, Budget::UNLIMITED)?;
            simplex.optimum()
        }
    };
    Ok((optimum, engine))
}
