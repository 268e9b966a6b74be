//! A residual network in which all ways from one node to another count as one, the cheapest that
//! has room. A cost made of many parallel arcs then slows no search.

use crate::base::{ArcId, Error, NodeId};
use crate::network::{Column, Network};

/// An arc and a direction: twice its number, plus 1 against it.
#[derive(Clone, Copy)]
pub(super) struct Way(u32);

impl Way {
    /// Both ways of each arc that is no self-loop.
    pub fn all(network: &Network) -> impl Iterator<Item = Self> {
        let arcs = network
            .arcs()
            .filter(|&arc| network.tail(arc) != network.head(arc));
        arcs.flat_map(|arc| [Self(2 * arc.0), Self(2 * arc.0 + 1)])
    }

    pub fn arc(self) -> ArcId {
        ArcId(self.0 / 2)
    }

    fn is_along(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn ends(self, network: &Network) -> (NodeId, NodeId) {
        let (tail, head) = (network.tail(self.arc()), network.head(self.arc()));
        if self.is_along() {
            (tail, head)
        } else {
            (head, tail)
        }
    }

    pub fn cost(self, network: &Network) -> i128 {
        let cost = network.costs.get(self.arc().index());
        if self.is_along() { cost } else { -cost }
    }
}

/// A run of ways with the same ends.
struct Bundle {
    head: u32,
    /// The place of the first way with room, or `end`.
    open: u32,
    end: u32,
    /// That of the first way with room.
    cost: i128,
}

pub(super) struct Bundles<'a> {
    network: &'a Network,
    pub flows: Column,
    /// By tail, head and cost.
    ways: Vec<Way>,
    /// The bundle of each way, and its place in `ways`.
    homes: Vec<(u32, u32)>,
    bundles: Vec<Bundle>,
    /// The first bundle out of each node.
    first: Vec<u32>,
}

impl<'a> Bundles<'a> {
    pub fn new(network: &'a Network, flows: Column) -> Self {
        let mut ways: Vec<Way> = Way::all(network).collect();
        ways.sort_by_key(|way| (way.ends(network), way.cost(network)));
        let mut homes = vec![(0, 0); 2 * network.arc_count()];
        let (mut bundles, mut first, mut end) = (Vec::new(), Vec::new(), 0);
        for run in ways.chunk_by(|one, other| one.ends(network) == other.ends(network)) {
            let ((tail, head), bundle, open) = (run[0].ends(network), bundles.len() as u32, end);
            for way in run {
                homes[way.0 as usize] = (bundle, end);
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
            ways,
            homes,
            bundles,
            first,
        };
        (0..all.bundles.len()).for_each(|bundle| all.skip_full(bundle));
        all
    }

    /// Each bundle out of `node` that has room, with its head and cost.
    #[inline]
    pub fn open_from(&self, node: usize) -> impl Iterator<Item = (u32, usize, i128)> {
        let (start, end) = (self.first[node], self.first[node + 1]);
        let bundles = (start..).zip(&self.bundles[start as usize..end as usize]);
        let open = bundles.filter(|(_, bundle)| bundle.open < bundle.end);
        open.map(|(index, bundle)| (index, bundle.head as usize, bundle.cost))
    }

    /// The cheapest way with room in a bundle that has some.
    pub fn cheapest(&self, bundle: u32) -> Way {
        self.ways[self.bundles[bundle as usize].open as usize]
    }

    /// How much more `way` can carry, up to `i128::MAX`.
    pub fn room(&self, way: Way) -> i128 {
        let (spec, flow) = (
            self.network.spec(way.arc()),
            self.flows.get(way.arc().index()),
        );
        match way.is_along() {
            true => spec.capacity.map_or(i128::MAX, |capacity| capacity - flow),
            false => flow.saturating_sub(spec.lower),
        }
    }

    /// Sends `amount`, which is positive and within its room, along `way`.
    pub fn push(&mut self, way: Way, amount: i128) -> Result<(), Error> {
        let (arc, change) = (
            way.arc().index(),
            if way.is_along() { amount } else { -amount },
        );
        let flow = self.flows.get(arc).checked_add(change);
        self.flows.set(arc, flow.ok_or(Error::Overflow)?);
        for way in [way.0, way.0 ^ 1] {
            let (bundle, place) = self.homes[way as usize];
            let open = &mut self.bundles[bundle as usize].open;
            *open = place.min(*open);
            self.skip_full(bundle as usize);
        }
        Ok(())
    }

    fn skip_full(&mut self, bundle: usize) {
        let Bundle { open, end, .. } = self.bundles[bundle];
        let found = (open..end).find(|&place| self.room(self.ways[place as usize]) > 0);
        self.bundles[bundle].open = found.unwrap_or(end);
        if let Some(place) = found {
            self.bundles[bundle].cost = self.ways[place as usize].cost(self.network);
        }
    }
}
