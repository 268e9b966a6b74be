//! A solver that keeps its last answer, and goes on from it after the network changes.

mod bundles;
mod memory;
mod primal_dual;

use memory::{Memory, Restart};
pub(crate) use primal_dual::PrimalDual;

use super::Options;
use super::solve::{explain, solve_counted};
use crate::base::{ArcId, Error, NodeId};
use crate::network::{Amount, ArcSpec, Network, Outcome};

/// A [`Network`] that is solved again and again, each time going on from the last answer.
///
/// Every solve gives the verdict and cost of [`Network::solve`], with a full proof. Where several
/// flows are optimal, which one comes back depends on the earlier changes and solves.
///
/// A change takes amortised constant time. After a few, a solve takes a few passes over the arcs.
/// After so many that little of the last optimum holds, it starts over.
///
/// ```
/// use queenflow::{ArcSpec, Network, Outcome, Solver};
///
/// let mut network = Network::new();
/// let (plant, shop) = (network.add_node(4), network.add_node(-4));
/// let road = network.add_arc(plant, shop, ArcSpec::new().cost(3))?;
/// let rail = network.add_arc(plant, shop, ArcSpec::new().cost(5))?;
///
/// let mut solver = Solver::new(network);
/// let Outcome::Optimal(first) = solver.solve()? else { panic!() };
/// solver.set_cost(road, 6)?;
/// let Outcome::Optimal(second) = solver.solve()? else { panic!() };
/// assert_eq!((first.cost(), second.cost(), second.flow(rail)), (12, 20, 4));
/// # Ok::<(), queenflow::Error>(())
/// ```
///
/// # Errors
/// Each change fails as the method of [`Network`] with its name does, and then changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    network: Network,
    memory: Option<Memory>,
}

impl Solver {
    /// Takes over `network`, in constant time.
    pub fn new(network: Network) -> Self {
        Self {
            network,
            memory: None,
        }
    }

    /// The network, with all changes so far.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Gives the network back.
    pub fn into_network(self) -> Network {
        self.network
    }

    /// Adds a node that supplies `supply` units; a negative supply is a demand.
    pub fn add_node(&mut self, supply: impl Amount) -> NodeId {
        self.network.add_node(supply)
    }

    /// Adds an arc from `tail` to `head`.
    pub fn add_arc(&mut self, tail: NodeId, head: NodeId, spec: ArcSpec) -> Result<ArcId, Error> {
        let arc = self.network.add_arc(tail, head, spec)?;
        self.note(arc, 0);
        Ok(arc)
    }

    /// Changes the supply of `node`.
    pub fn set_supply(&mut self, node: NodeId, supply: impl Amount) -> Result<(), Error> {
        self.network.set_supply(node, supply)
    }

    /// Changes the cost of `arc`.
    pub fn set_cost(&mut self, arc: ArcId, cost: impl Amount) -> Result<(), Error> {
        self.change_cost(arc, cost.widen())
    }

    /// Leaves the bounds alone, since callers often change every cost.
    #[inline]
    fn change_cost(&mut self, arc: ArcId, cost: i128) -> Result<(), Error> {
        let index = arc.index();
        self.network.arc(index).ok_or(Error::UnknownArc(arc))?;
        if self.network.costs.get(index) != cost {
            self.network.costs.set(index, cost);
            self.note(arc, self.network.lowers.get(index));
        }
        Ok(())
    }

    /// Changes the capacity of `arc`. [`set_spec`](Self::set_spec) can make it unlimited.
    pub fn set_capacity(&mut self, arc: ArcId, capacity: impl Amount) -> Result<(), Error> {
        self.change(arc, |spec| spec.capacity(capacity))
    }

    /// Changes the bounds and the cost of `arc`.
    pub fn set_spec(&mut self, arc: ArcId, spec: ArcSpec) -> Result<(), Error> {
        self.change(arc, |_| spec)
    }

    fn change(&mut self, arc: ArcId, change: impl FnOnce(ArcSpec) -> ArcSpec) -> Result<(), Error> {
        let before = self.network.spec_of(arc).ok_or(Error::UnknownArc(arc))?;
        let after = change(before);
        if after != before {
            self.network.set_spec(arc, after)?;
            self.note(arc, before.lower);
        }
        Ok(())
    }

    #[inline]
    fn note(&mut self, arc: ArcId, lower: i128) {
        if let Some(memory) = &mut self.memory {
            memory.note(arc, lower);
        }
    }

    /// Solves the network as it now stands.
    ///
    /// # Errors
    /// Those of [`Network::solve`].
    pub fn solve(&mut self) -> Result<Outcome, Error> {
        self.solve_with(&Options::new())
    }

    /// Like [`solve`](Self::solve), with a time limit, or a chosen engine for fresh starts.
    ///
    /// # Errors
    /// Those of [`Network::solve_with`]. The solver stays usable after any of them.
    pub fn solve_with(&mut self, options: &Options) -> Result<Outcome, Error> {
        if let Some(memory) = &mut self.memory {
            match memory.restart(&self.network, &options.control)? {
                Restart::Optimal(solution) => return Ok(Outcome::Optimal(solution)),
                Restart::NoOptimum => return explain(&self.network, options),
                Restart::Abandoned => {}
            }
        }
        let (outcome, steps) = solve_counted(&self.network, options)?;
        if let Outcome::Optimal(solution) = &outcome {
            self.memory = Some(Memory::new(solution.clone(), steps));
        }
        Ok(outcome)
    }
}
