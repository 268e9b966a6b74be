//! Checks an outcome against its network in linear time. It shares no code with the engines.
//!
//! Sums are taken in 256 bits, which no sum of 2³² 128-bit values can overflow.

use ethnum::I256;

use super::{Column, Cut, Cycle, Network, Outcome, Solution};
use crate::base::{ArcId, NodeId};

/// The first reason found why an outcome proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The outcome has other nodes or arcs than the network.
    #[error("the answer has other nodes or arcs than the network")]
    OtherNetwork,
    /// The arc's flow is outside its bounds.
    #[error("the flow on arc {} is outside its bounds", .0.index())]
    OutOfBounds(ArcId),
    /// The node's net outflow is not its supply.
    #[error("the net flow out of node {} is not its supply", .0.index())]
    NotConserved(NodeId),
    /// The arc's reduced cost calls for another flow.
    #[error("the potentials call for another flow on arc {}", .0.index())]
    NotComplementary(ArcId),
    /// A stated cost, supply or limit is not the sum of its parts.
    #[error("a stated total is not the sum of its parts")]
    WrongTotal,
    /// The cut's net supply can cross its boundary.
    #[error("the net supply of the cut can cross its boundary")]
    CutIsPassable,
    /// The arc does not start where the one before it ends.
    #[error("arc {} does not continue the cycle", .0.index())]
    CycleIsBroken(ArcId),
    /// The arc limits the flow round the cycle.
    #[error("arc {} of the cycle has a capacity", .0.index())]
    CycleIsLimited(ArcId),
    /// Flow round the cycle saves nothing.
    #[error("the cost of the cycle is not negative")]
    CycleIsNotNegative,
    /// The amount sent, or the number of pairs, is not shown to be the most that is allowed.
    #[error("the amount is not shown to be the most that is allowed")]
    NotLargest,
}

pub(crate) fn require(holds: bool, flaw: Flaw) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(flaw) }
}

impl Network {
    /// Checks the proof in `outcome` without solving, in time linear in the network's size.
    ///
    /// ```
    /// let mut network = queenflow::Network::new();
    /// let outcome = network.solve()?;
    /// assert!(network.verify(&outcome).is_ok());
    /// network.add_node(1);
    /// assert!(network.verify(&outcome).is_err());
    /// # Ok::<(), queenflow::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first flaw in the proof.
    pub fn verify(&self, outcome: &Outcome) -> Result<(), Flaw> {
        match outcome {
            Outcome::Optimal(solution) => self.verify_solution(solution),
            Outcome::Infeasible(cut) => self.verify_cut(cut),
            Outcome::Unbounded(cycle) => self.verify_cycle(cycle),
        }
    }

    pub(crate) fn verify_feasible(&self, flows: &Column) -> Result<(), Flaw> {
        require(flows.len() == self.arc_count(), Flaw::OtherNetwork)?;
        let mut unsent: Vec<I256> = self.supplies.iter().map(I256::new).collect();
        for (arc, flow) in self.arcs().zip(flows.iter()) {
            let spec = self.spec(arc);
            let within = spec.lower <= flow && spec.capacity.is_none_or(|most| flow <= most);
            require(within, Flaw::OutOfBounds(arc))?;
            unsent[self.tail(arc).index()] -= flow;
            unsent[self.head(arc).index()] += flow;
        }
        self.nodes()
            .try_for_each(|node| require(unsent[node.index()] == 0, Flaw::NotConserved(node)))
    }

    pub(crate) fn verify_solution(&self, solution: &Solution) -> Result<(), Flaw> {
        let priced = solution.potentials.len();
        require(priced == self.node_count(), Flaw::OtherNetwork)?;
        self.verify_feasible(&solution.flows)?;
        let mut total = I256::ZERO;
        for arc in self.arcs() {
            let (spec, flow) = (self.spec(arc), solution.flow(arc));
            let reduced = I256::new(spec.cost) + solution.potential(self.tail(arc))
                - solution.potential(self.head(arc));
            let complementary = (reduced <= 0 || flow == spec.lower)
                && (reduced >= 0 || Some(flow) == spec.capacity);
            require(complementary, Flaw::NotComplementary(arc))?;
            let cost = I256::new(flow) * spec.cost;
            total = total.checked_add(cost).ok_or(Flaw::WrongTotal)?;
        }
        require(total == solution.cost, Flaw::WrongTotal)
    }

    /// The cut that `nodes` form, if they prove the network infeasible.
    pub(crate) fn cut_of(&self, nodes: &[NodeId]) -> Result<Cut, Flaw> {
        let mut inside = vec![false; self.node_count()];
        for node in nodes {
            *inside.get_mut(node.index()).ok_or(Flaw::OtherNetwork)? = true;
        }
        let nodes: Vec<NodeId> = self.nodes().filter(|node| inside[node.index()]).collect();
        let supply: I256 = nodes.iter().map(|&node| I256::new(self.supply(node))).sum();
        // The range of the net outflow; `None` is an open end.
        let (mut least, mut most) = (Some(I256::ZERO), Some(I256::ZERO));
        for arc in self.arcs() {
            let spec = self.spec(arc);
            match [self.tail(arc), self.head(arc)].map(|end| inside[end.index()]) {
                [true, false] => {
                    least = least.map(|sum| sum + spec.lower);
                    most = most.zip(spec.capacity).map(|(sum, upper)| sum + upper);
                }
                [false, true] => {
                    least = least.zip(spec.capacity).map(|(sum, upper)| sum - upper);
                    most = most.map(|sum| sum - spec.lower);
                }
                _ => {}
            }
        }
        let limit = (most.filter(|&most| supply > most))
            .or(least.filter(|&least| supply < least))
            .ok_or(Flaw::CutIsPassable)?;
        match (supply.try_into(), limit.try_into()) {
            (Ok(supply), Ok(limit)) => Ok(Cut {
                nodes,
                supply,
                limit,
            }),
            _ => Err(Flaw::WrongTotal),
        }
    }

    pub(crate) fn verify_cut(&self, cut: &Cut) -> Result<(), Flaw> {
        require(self.cut_of(&cut.nodes)? == *cut, Flaw::WrongTotal)
    }

    /// Checks that `arcs` close a cycle, and that none of them has a capacity.
    pub(crate) fn verify_unlimited_cycle(&self, arcs: &[ArcId]) -> Result<(), Flaw> {
        let known = arcs.iter().all(|arc| arc.index() < self.arc_count());
        require(known, Flaw::OtherNetwork)?;
        for (&before, &arc) in arcs.iter().zip(arcs.iter().cycle().skip(1)) {
            require(
                self.head(before) == self.tail(arc),
                Flaw::CycleIsBroken(arc),
            )?;
            require(self.spec(arc).capacity.is_none(), Flaw::CycleIsLimited(arc))?;
        }
        Ok(())
    }

    fn verify_cycle(&self, cycle: &Cycle) -> Result<(), Flaw> {
        self.verify_unlimited_cycle(&cycle.arcs)?;
        let costs = cycle.arcs.iter().map(|&arc| I256::new(self.spec(arc).cost));
        let cost: I256 = costs.sum();
        require(cost < 0, Flaw::CycleIsNotNegative)?;
        require(cost == cycle.cost, Flaw::WrongTotal)?;
        self.verify_feasible(&cycle.feasible_flows)
    }
}
