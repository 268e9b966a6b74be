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
    Network::check_size(network.node_count(), network.arc_count())?;
    match Compact::new(network, &[]) {
        Some(compact) => solve_compact(&compact.network, options)
            .map(|(outcome, engine)| (compact.restore(outcome), engine)),
        None => solve_compact(network, options),
    }
}

fn solve_compact(network: &Network, options: &Options) -> Result<(Outcome, Engine), Error> {
    let problem = Normalized::new(network)?;
    let (optimum, engine) = dispatch::run(&problem, options)?;
    let outcome = match optimum.filter(|optimum| !problem.is_unbounded(optimum)) {
        Some(optimum) => Outcome::Optimal(problem.solution(optimum)?),
        None => explain(network, options)?,
    };
    Ok((outcome, engine))
}

/// Optimal flows and their potentials for a network with no unlimited arc, or `None` if it is
/// infeasible. Unlike [`solve`], it adds up no total that could overflow.
pub(crate) fn optimize(
    network: &Network,
    options: &Options,
) -> Result<(Option<[Column; 2]>, Engine), Error> {
    let problem = Normalized::new(network)?;
    let (optimum, engine) = dispatch::run(&problem, options)?;
    let Some(optimum) = optimum else {
        return Ok((None, engine));
    };
    let flows = problem.restore_flows(optimum.flows)?;
    Ok((Some([flows, optimum.potentials]), engine))
}

/// Why `network` has no optimum. It starts afresh, so the proof is the same whichever engine ran.
fn explain(network: &Network, options: &Options) -> Result<Outcome, Error> {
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
