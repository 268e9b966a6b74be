//! A solver that keeps its last answer, and goes on from it after the network changes.

use super::Options;
use crate::base::{ArcId, Error, NodeId};
use crate::network::{ArcSpec, Network, Outcome};

/// A [`Network`] that is solved again and again, each time going on from the last answer.
///
/// Every solve gives the verdict and cost of [`Network::solve`], with a full proof. Where several
/// flows are optimal, which one comes back depends on the earlier changes and solves.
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
}

impl Solver {
    /// Takes over `network`, in constant time.
    pub fn new(network: Network) -> Self {
        Self { network }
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
    pub fn add_node(&mut self, supply: impl Into<i128>) -> NodeId {
        self.network.add_node(supply)
    }

    /// Adds an arc from `tail` to `head`.
    pub fn add_arc(&mut self, tail: NodeId, head: NodeId, spec: ArcSpec) -> Result<ArcId, Error> {
        self.network.add_arc(tail, head, spec)
    }

    /// Replaces the supply of `node`.
    pub fn set_supply(&mut self, node: NodeId, supply: impl Into<i128>) -> Result<(), Error> {
        if node.index() >= self.network.node_count() {
            return Err(Error::UnknownNode(node));
        }
        self.network.supplies.set(node.index(), supply.into());
        Ok(())
    }

    /// Replaces the cost of `arc`.
    pub fn set_cost(&mut self, arc: ArcId, cost: impl Into<i128>) -> Result<(), Error> {
        self.set_spec(arc, self.network.spec(arc).cost(cost))
    }

    /// Replaces the capacity of `arc`.
    pub fn set_capacity(&mut self, arc: ArcId, capacity: impl Into<i128>) -> Result<(), Error> {
        self.set_spec(arc, self.network.spec(arc).capacity(capacity))
    }

    /// Replaces the bounds and the cost of `arc`.
    pub fn set_spec(&mut self, arc: ArcId, spec: ArcSpec) -> Result<(), Error> {
        if arc.index() >= self.network.arc_count() {
            return Err(Error::Invalid(format!(
                "arc {} is not in this network",
                arc.index()
            )));
        }
        let lower = spec.lower;
        let room = match spec.capacity {
            Some(capacity) if capacity < lower => {
                return Err(Error::CapacityBelowLower { lower, capacity });
            }
            Some(capacity) => capacity.checked_sub(lower).ok_or(Error::Overflow)?,
            None => crate::network::UNLIMITED,
        };
        self.network.lowers.set(arc.index(), lower);
        self.network.rooms.set(arc.index(), room);
        self.network.costs.set(arc.index(), spec.cost);
        Ok(())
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
        self.network.solve_with(options)
    }
}
