//! The default engine: settles the forced arcs, measures the rest, chooses a strategy and runs it.

mod attempts;
mod profile;
mod strategy;
#[cfg(test)]
mod tests;

use profile::Profile;
use strategy::SMALL;

use super::Engine;
use super::dispatch::Finding;
use super::forced::{Forced, Reduction};
use super::instance::Instance;
use super::meter::Meter;
use super::simplex;
use super::width::Width;
use crate::base::Error;

pub(super) fn solve<W: Width>(
    instance: &Instance<'_, W>,
    meter: &mut Meter<'_>,
) -> Result<Finding, Error> {
    // The simplex is through with these before a look for forced arcs could pay.
    if instance.node_count() <= SMALL || simplex::is_dense(instance) {
        return run(instance, meter);
    }
    meter.count(instance.arc_count());
    meter.poll("forced arcs", 0, None)?;
    match Forced::find(instance) {
        Reduction::Slight => run(instance, meter),
        Reduction::Infeasible => Ok((None, Engine::Auto)),
        Reduction::Reduced(forced) => {
            let (optimum, engine) = run(&forced.rest(), meter)?;
            Ok((optimum.map(|rest| forced.complete(&rest)), engine))
        }
    }
}

fn run<W: Width>(instance: &Instance<'_, W>, meter: &mut Meter<'_>) -> Result<Finding, Error> {
    for attempt in strategy::choose(&Profile::of(instance)) {
        let own = &mut meter.branch(0);
        let finding = attempts::run(attempt, instance, own)?;
        meter.count(own.steps() as usize);
        if let Some(finding) = finding {
            return Ok(finding);
        }
    }
    unreachable!("the last attempt never gives up")
}
