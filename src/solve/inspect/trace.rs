//! Successive shortest paths, one path at a time.

use std::fmt;

use super::Route;
use crate::base::{ArcId, Error};
use crate::mcmf::{Augmentations, Options};
use crate::network::{Column, Leg, Network, Outcome};

/// The augmentations of successive shortest paths, made by [`Network::trace`].
///
/// Each item is a path of the residual network with its cost a unit, and those costs never fall.
/// The items end when no demand is within reach. If the network is feasible, the flow is then
/// optimal. A path takes one SPFA search, O(nm) at worst, and moves at least one unit.
pub struct Trace {
    paths: Augmentations,
    cycles: Vec<Route>,
    flows: Vec<i128>,
}

impl Network {
    /// Starts a trace. Each arc first gets its lower bound, and then negative cycles are filled,
    /// since shortest paths are not defined until none is left. `None` if one has no limit.
    ///
    /// ```
    /// use queenflow::{ArcSpec, Network, Options};
    ///
    /// let mut network = Network::new();
    /// let (plant, shop) = (network.add_node(5), network.add_node(-5));
    /// network.add_arc(plant, shop, ArcSpec::new().cost(7))?;
    /// network.add_arc(plant, shop, ArcSpec::new().capacity(3).cost(2))?;
    /// let mut steps = Vec::new();
    /// for step in network.trace(&Options::new())?.expect("no cycle is unlimited") {
    ///     let (route, unit_cost) = step?;
    ///     steps.push((route.amount, unit_cost));
    /// }
    /// assert_eq!(steps, [(3, 2), (2, 7)]);
    /// # Ok::<(), queenflow::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`solve_with`](Self::solve_with).
    pub fn trace(&self, options: &Options) -> Result<Option<Trace>, Error> {
        let Some(cycles) = self.negative_cycles(options)? else {
            return Ok(None);
        };
        let mut flows = vec![0; self.arc_count()];
        for cycle in &cycles {
            add(&mut flows, cycle)?;
        }
        let paths = Augmentations::new(self, &flows, &options.control)?;
        for (flow, lower) in flows.iter_mut().zip(self.lowers.iter()) {
            *flow = flow.checked_add(lower).ok_or(Error::Overflow)?;
        }
        Ok(Some(Trace {
            paths,
            cycles,
            flows,
        }))
    }

    /// The cycles of a cheapest circulation above the lower bounds, without those that cost nothing.
    fn negative_cycles(&self, options: &Options) -> Result<Option<Vec<Route>>, Error> {
        if self.costs.iter().all(|cost| cost >= 0) {
            return Ok(Some(Vec::new()));
        }
        let mut closed = self.clone();
        closed.supplies = Column::Zeros(self.node_count());
        closed.lowers = Column::Zeros(self.arc_count());
        let Outcome::Optimal(circulation) = closed.solve_with(options)? else {
            return Ok(None);
        };
        let mut cycles = closed.routes(&circulation, options)?;
        // The solve has shown that n times the largest cost fits.
        let cost = |leg: &Leg| self.spec(leg.arc).cost;
        cycles.retain(|cycle| cycle.legs.iter().map(cost).sum::<i128>() < 0);
        Ok(Some(cycles))
    }
}

fn add(flows: &mut [i128], route: &Route) -> Result<(), Error> {
    for leg in &route.legs {
        let flow = &mut flows[leg.arc.index()];
        *flow = (flow.checked_add(leg.sign() * route.amount)).ok_or(Error::Overflow)?;
    }
    Ok(())
}

impl Trace {
    /// The negative cycles that were filled before the first path.
    pub fn cycles(&self) -> &[Route] {
        &self.cycles
    }

    /// The flow on `arc` after the paths so far; 0 for an arc that the network does not have.
    pub fn flow(&self, arc: ArcId) -> i128 {
        self.flows.get(arc.index()).copied().unwrap_or(0)
    }
}

impl Iterator for Trace {
    type Item = Result<(Route, i128), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let path = self.paths.next_path().transpose()?;
        Some(path.and_then(|path| {
            let (legs, amount) = (path.legs, path.amount);
            let route = Route { legs, amount };
            add(&mut self.flows, &route).map(|()| (route, path.unit_cost))
        }))
    }
}

impl fmt::Debug for Trace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Trace")
            .field("cycles", &self.cycles)
            .field("flows", &self.flows)
            .finish_non_exhaustive()
    }
}
