//! Splits a flow into paths and cycles (Ahuja, Magnanti and Orlin, *Network Flows*, section 3.5).

use ethnum::I256;

use crate::base::order::sort_by_integer;
use crate::base::{Control, Error, NodeId};
use crate::mcmf::{Meter, Options};
use crate::network::{Column, Leg, Network, Solution};

/// An amount sent along a path or round a cycle. Only the ends of a cycle are the same node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// At least one; each starts where the one before ends.
    pub legs: Vec<Leg>,
    /// The units sent; above 0.
    pub amount: i128,
}

impl Network {
    /// Splits the flow of `solution` into paths from the nodes that send to those that receive, and
    /// cycles. There are at most n + m routes, found in time proportional to their total length.
    ///
    /// ```
    /// use queenflow::{ArcSpec, Network, Options, Outcome};
    ///
    /// let mut network = Network::new();
    /// let [plant, depot, shop] = [5, -2, -3].map(|supply| network.add_node(supply));
    /// network.add_arc(plant, depot, ArcSpec::new())?;
    /// network.add_arc(depot, shop, ArcSpec::new())?;
    /// let Outcome::Optimal(solution) = network.solve()? else { panic!() };
    /// let routes = network.routes(&solution, &Options::new())?;
    /// let found: Vec<_> = routes.iter().map(|route| (route.legs.len(), route.amount)).collect();
    /// assert_eq!(found, [(1, 2), (2, 3)]);
    /// # Ok::<(), queenflow::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TimeLimit`], or [`Error::Overflow`] for a flow of `i128::MIN`.
    pub fn routes(&self, solution: &Solution, options: &Options) -> Result<Vec<Route>, Error> {
        let flows: Column = self.arcs().map(|arc| solution.flow(arc)).collect();
        Route::of_flows(self, &flows, usize::MAX, &options.control)
    }
}

impl Route {
    /// The start, and the node after each leg.
    pub(crate) fn stops(&self, network: &Network) -> impl Iterator<Item = NodeId> {
        let start = self.legs.first().map(|leg| leg.ends(network)[0]);
        (start.into_iter()).chain(self.legs.iter().map(|leg| leg.ends(network)[1]))
    }

    pub(crate) fn is_cycle(&self, network: &Network) -> bool {
        self.stops(network).next() == self.legs.last().map(|leg| leg.ends(network)[1])
    }

    /// The paths in order of their first nodes, with the cycles where they are met. It stops once
    /// they have more than `most_legs` in all.
    pub(crate) fn of_flows(
        network: &Network,
        flows: &Column,
        most_legs: usize,
        control: &Control,
    ) -> Result<Vec<Self>, Error> {
        let (nodes, all) = (network.node_count(), network.arcs().zip(flows.iter()));
        let flows: Vec<_> = all.filter(|&(_, flow)| flow != 0).collect();
        let mut splitter = Splitter {
            exits: vec![Vec::new(); nodes],
            excess: vec![I256::ZERO; nodes],
            is_on_walk: vec![false; nodes],
            routes: Vec::new(),
            legs_left: Some(most_legs),
        };
        // The heaviest exit is taken first, which makes for few and large routes.
        let mut order: Vec<u32> = (0..flows.len() as u32).collect();
        sort_by_integer(&mut order, &|index| {
            -flows[index as usize].1.saturating_abs()
        });
        for index in order.into_iter().rev() {
            let (arc, flow) = flows[index as usize];
            let leg = Leg {
                arc,
                is_forward: flow > 0,
            };
            let [from, to] = leg.ends(network).map(NodeId::index);
            let left = flow.checked_abs().ok_or(Error::Overflow)?;
            splitter.exits[from].push(Exit { leg, to, left });
            splitter.excess[from] += left;
            splitter.excess[to] -= left;
        }
        let meter = &mut Meter::new(control);
        for start in 0..nodes {
            splitter.walk(start, meter, &|splitter| splitter.excess[start] > 0)?;
        }
        for start in 0..nodes {
            splitter.walk(start, meter, &|splitter| !splitter.exits[start].is_empty())?;
        }
        Ok(splitter.routes)
    }
}

#[derive(Clone)]
struct Exit {
    leg: Leg,
    to: usize,
    left: i128,
}

struct Splitter {
    /// The flow out of each node that no route has yet. A walk takes the last.
    exits: Vec<Vec<Exit>>,
    excess: Vec<I256>,
    is_on_walk: Vec<bool>,
    routes: Vec<Route>,
    legs_left: Option<usize>,
}

impl Splitter {
    /// Takes off routes from `start` for as long as `goes_on` says.
    fn walk(
        &mut self,
        start: usize,
        meter: &mut Meter<'_>,
        goes_on: &dyn Fn(&Self) -> bool,
    ) -> Result<(), Error> {
        let (mut walk, mut node) = (Vec::new(), start);
        while self.legs_left.is_some() && goes_on(self) {
            if self.is_on_walk[node] {
                let first = walk.iter().rposition(|&stop| stop == node).unwrap_or(0);
                self.take(walk.split_off(first), i128::MAX.into());
            } else if self.excess[node] < 0 {
                let most = self.excess[start].min(-self.excess[node]);
                let amount = self.take(std::mem::take(&mut walk), most);
                self.excess[start] -= amount;
                self.excess[node] += amount;
                node = start;
            } else {
                self.is_on_walk[node] = true;
                walk.push(node);
                // Flow came in, or starts here, and none ends here: so some leaves.
                node = self.exits[node].last().expect("flow is conserved").to;
            }
            meter.count(1);
            meter.poll("routes", self.routes.len() as u64, None)?;
        }
        Ok(())
    }

    /// Makes a route of the last exit of each of `stops`, and returns its amount.
    fn take(&mut self, stops: Vec<usize>, most: I256) -> i128 {
        let exits = || stops.iter().filter_map(|&stop| self.exits[stop].last());
        let least = exits().fold(most, |least, exit| least.min(exit.left.into()));
        let (amount, legs) = (least.as_i128(), exits().map(|exit| exit.leg).collect());
        self.legs_left = self
            .legs_left
            .and_then(|left| left.checked_sub(stops.len()));
        for stop in stops {
            self.is_on_walk[stop] = false;
            self.exits[stop].pop_if(|exit| {
                exit.left -= amount;
                exit.left == 0
            });
        }
        self.routes.push(Route { legs, amount });
        amount
    }
}
