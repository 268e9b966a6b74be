//! A residual network in which all legs from one node to another count as one, the cheapest that is
//! open. A search in the engines' own would scan them all, for each breakpoint that they cause.

use crate::base::order::sort_by_integer;
use crate::base::{ArcId, Error};
use crate::mcmf::adjacency::Adjacency;
use crate::network::{Column, Leg, Network};

/// A run of legs with the same ends.
struct Bundle {
    head: u32,
    /// The position of the first open leg, or `end`.
    open: u32,
    end: u32,
    /// That of the first open leg.
    cost: i128,
}

pub(super) struct Bundles<'a> {
    network: &'a Network,
    pub flows: Column,
    /// Both legs of each arc that is no self-loop, by start, end and cost.
    legs: Vec<Leg>,
    /// For each leg, its bundle and its position in `legs`.
    locations: Vec<(u32, u32)>,
    bundles: Vec<Bundle>,
    /// The first bundle out of each node.
    first: Vec<u32>,
}

fn sorted_legs(network: &Network) -> Vec<Leg> {
    let (nodes, Network { tails, heads, .. }) = (network.node_count(), network);
    let mut arcs: Vec<u32> = (0..tails.len() as u32)
        .filter(|&arc| tails[arc as usize] != heads[arc as usize])
        .collect();
    sort_by_integer(&mut arcs, &|arc| network.costs.get(arc as usize));
    // Backward legs come in the opposite order, and the two lists merge.
    let mut backward = (arcs.iter().rev())
        .map(|&arc| Leg::forward(ArcId(arc)).reversed())
        .peekable();
    let mut by_cost = Vec::with_capacity(2 * arcs.len());
    for &arc in &arcs {
        let forward = Leg::forward(ArcId(arc));
        while let Some(leg) = backward.next_if(|leg| leg.cost(network) < forward.cost(network)) {
            by_cost.push(leg);
        }
        by_cost.push(forward);
    }
    by_cost.extend(backward);
    let by_end = Adjacency::grouped(nodes, &by_cost, [heads, tails]).items;
    Adjacency::grouped(nodes, &by_end, [tails, heads]).items
}

impl<'a> Bundles<'a> {
    pub fn new(network: &'a Network, flows: Column) -> Self {
        let legs = sorted_legs(network);
        let mut locations = vec![(0, 0); 2 * network.arc_count()];
        let (mut bundles, mut first, mut end) = (Vec::new(), Vec::new(), 0);
        for run in legs.chunk_by(|one, other| one.ends(network) == other.ends(network)) {
            let ([tail, head], bundle, open) = (run[0].ends(network), bundles.len() as u32, end);
            for leg in run {
                locations[leg.index()] = (bundle, end);
                end += 1;
            }
            first.resize(tail.index() + 1, bundle);
            bundles.push(Bundle {
                head: head.0,
                open,
                end,
                cost: 0,
            });
        }
        first.resize(network.node_count() + 1, bundles.len() as u32);
        let mut all = Self {
            network,
            flows,
            legs,
            locations,
            bundles,
            first,
        };
        (0..all.bundles.len()).for_each(|bundle| all.skip_saturated(bundle));
        all
    }

    /// Each open bundle out of `node`, with its head and cost.
    #[inline]
    pub fn open_from(&self, node: usize) -> impl Iterator<Item = (u32, usize, i128)> {
        let (start, end) = (self.first[node], self.first[node + 1]);
        let bundles = (start..).zip(&self.bundles[start as usize..end as usize]);
        let open = bundles.filter(|(_, bundle)| bundle.open < bundle.end);
        open.map(|(index, bundle)| (index, bundle.head as usize, bundle.cost))
    }

    /// The cheapest open leg of an open bundle.
    pub fn cheapest(&self, bundle: u32) -> Leg {
        self.legs[self.bundles[bundle as usize].open as usize]
    }

    pub fn residual(&self, leg: Leg) -> i128 {
        leg.residual(self.network, &self.flows)
    }

    /// Sends `amount`, which is positive and within its residual capacity, along `leg`.
    pub fn push(&mut self, leg: Leg, amount: i128) -> Result<(), Error> {
        let flow = self
            .flows
            .get(leg.arc.index())
            .checked_add(leg.sign() * amount);
        self.flows
            .set(leg.arc.index(), flow.ok_or(Error::Overflow)?);
        for leg in [leg, leg.reversed()] {
            let (bundle, position) = self.locations[leg.index()];
            let open = &mut self.bundles[bundle as usize].open;
            *open = position.min(*open);
            self.skip_saturated(bundle as usize);
        }
        Ok(())
    }

    fn skip_saturated(&mut self, bundle: usize) {
        let Bundle { open, end, .. } = self.bundles[bundle];
        let found = (open..end).find(|&position| self.residual(self.legs[position as usize]) > 0);
        self.bundles[bundle].open = found.unwrap_or(end);
        if let Some(position) = found {
            self.bundles[bundle].cost = self.legs[position as usize].cost(self.network);
        }
    }
}
