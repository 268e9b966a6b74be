//! Runs an engine and turns what it finds into a proven outcome.

use super::compact::Compact;
use super::meter::Meter;
use super::normalize::Normalized;
use super::{Engine, Options, dispatch, negative_cycle, route};
use crate::base::Error;
use crate::network::{Column, Cycle, Network, Outcome};

impl Network {
    /// Finds a flow of least cost that meets every supply and demand, or proves there is none.
    ///
    /// # Errors
    /// [`Error::Overflow`] if exact arithmetic could need more than 128 bits, and
    /// [`Error::TooLarge`] past [`MAX_NODES`](Self::MAX_NODES).
    pub fn solve(&self) -> Result<Outcome, Error> {
        self.solve_with(&Options::new())
    }

    /// Like [`solve`](Self::solve), with a chosen engine or a time limit.
    ///
    /// ```
    /// use std::time::Duration;
    /// use queenflow::{Control, Engine, Network, Options, Outcome};
    ///
    /// let control = Control::new().time_limit(Duration::from_secs(60));
    /// let options = Options::new().engine(Engine::Scaling).control(control);
    /// assert!(matches!(Network::new().solve_with(&options)?, Outcome::Optimal(_)));
    /// # Ok::<(), queenflow::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of `solve`, and [`Error::TimeLimit`].
    pub fn solve_with(&self, options: &Options) -> Result<Outcome, Error> {
        solve(self, options).map(|(outcome, _)| outcome)
    }
}

/// The outcome, and the engine that reached it.
pub(crate) fn solve(network: &Network, options: &Options) -> Result<(Outcome, Engine), Error> {
    solve_metered(network, options, &mut Meter::new(&options.control))
}

/// The outcome, and the steps that the engine took: the same on any number of threads.
pub(super) fn solve_counted(network: &Network, options: &Options) -> Result<(Outcome, u64), Error> {
    let meter = &mut Meter::new(&options.control);
    solve_metered(network, options, meter).map(|(outcome, _)| (outcome, meter.steps()))
}

fn solve_metered(
    whole: &Network,
    options: &Options,
    meter: &mut Meter<'_>,
) -> Result<(Outcome, Engine), Error> {
    Network::check_size(whole.node_count(), whole.arc_count())?;
    let compact = Compact::new(whole, &[]);
    let network = compact.as_ref().map_or(whole, |compact| &compact.network);
    let problem = Normalized::new(network)?;
    let (optimum, engine) = dispatch::run(&problem, options.engine, meter)?;
    let outcome = match optimum.filter(|optimum| !problem.is_unbounded(optimum)) {
        Some(optimum) => Outcome::Optimal(problem.solution(optimum)?),
        None => explain(network, options)?,
    };
    Ok(match compact {
        Some(compact) => (compact.restore(outcome), engine),
        None => (outcome, engine),
    })
}

/// Optimal flows and their potentials for a network with no unlimited arc, or `None` if it is
/// infeasible. Unlike [`solve`], it adds up no total that could overflow.
pub(crate) fn optimize(
    network: &Network,
    options: &Options,
) -> Result<(Option<[Column; 2]>, Engine), Error> {
    let problem = Normalized::new(network)?;
    let meter = &mut Meter::new(&options.control);
    let (optimum, engine) = dispatch::run(&problem, options.engine, meter)?;
    let Some(optimum) = optimum else {
        return Ok((None, engine));
    };
    let flows = network.with_lower_bounds(optimum.flows)?;
    Ok((Some([flows, optimum.potentials]), engine))
}

/// Why `network` has no optimum. It starts afresh, so the proof is the same whichever engine ran.
pub(super) fn explain(network: &Network, options: &Options) -> Result<Outcome, Error> {
    let feasible_flows = match route(network, &options.control)? {
        Ok(flows) => flows,
        Err(cut) => return Ok(Outcome::Infeasible(cut)),
    };
    let arcs = negative_cycle::find(network, &mut Meter::new(&options.control))?
        .expect("a feasible network without an optimum has an unlimited negative cycle");
    let cost = arcs.iter().map(|&arc| network.spec(arc).cost).sum();
    Ok(Outcome::Unbounded(Cycle {
        arcs,
        cost,
        feasible_flows,
    }))
}
