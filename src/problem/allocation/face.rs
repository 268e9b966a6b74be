//! The flows that are still in the running, as bounds on a network.

use crate::base::{ArcId, NodeId};
use crate::mcmf::Adjacency;
use crate::network::{Column, Leg, Network, UNLIMITED};

/// The cheapest flows under any cost are those within narrower bounds: a face of their polytope.
#[derive(Clone)]
pub(crate) struct Face {
    pub(super) network: Network,
    /// The arcs with room, and until the next [`sweep`](Self::sweep) some that have lost it.
    pub(super) free: Vec<ArcId>,
    /// Each node's supply, less what the lower bounds carry off.
    excess: Vec<i128>,
}

impl Face {
    /// The lower bounds must add up within 128 bits.
    pub(super) fn new(network: &Network) -> Self {
        let mut face = Self {
            network: network.clone(),
            free: network.arcs().collect(),
            excess: network.supplies.iter().collect(),
        };
        for (arc, lower) in network
            .arcs()
            .zip(network.lowers.iter())
            .filter(|arc| arc.1 != 0)
        {
            face.carry(arc, lower);
        }
        face.sweep();
        face
    }

    fn carry(&mut self, arc: ArcId, units: i128) {
        self.excess[self.network.tail(arc).index()] -= units;
        self.excess[self.network.head(arc).index()] += units;
    }

    pub(super) fn set_bounds(&mut self, arc: ArcId, lower: i128, capacity: Option<i128>) {
        let rise = lower - self.network.lowers.get(arc.index());
        if rise != 0 {
            self.carry(arc, rise);
            self.network.lowers.set(arc.index(), lower);
        }
        let room = capacity.map_or(UNLIMITED, |capacity| capacity - lower);
        self.network.rooms.set(arc.index(), room);
    }

    pub(super) fn fix(&mut self, arc: ArcId, flow: i128) {
        self.set_bounds(arc, flow, Some(flow));
    }

    pub(super) fn is_free(&self, arc: ArcId) -> bool {
        self.network.rooms.get(arc.index()) != 0
    }

    pub(super) fn sweep(&mut self) {
        self.free
            .retain(|arc| self.network.rooms.get(arc.index()) != 0);
    }

    /// The network of what `arcs` can carry above their lower bounds, while all others stay there.
    pub(super) fn part(&self, arcs: &[ArcId]) -> Network {
        Network {
            supplies: self.excess.iter().copied().collect(),
            tails: arcs.iter().map(|&arc| self.network.tail(arc)).collect(),
            heads: arcs.iter().map(|&arc| self.network.head(arc)).collect(),
            lowers: Column::Zeros(arcs.len()),
            rooms: arcs
                .iter()
                .map(|arc| self.network.rooms.get(arc.index()))
                .collect(),
            costs: Column::Zeros(arcs.len()),
        }
    }

    /// The flows on all arcs, given those on a [`part`](Self::part).
    pub(super) fn complete(&self, arcs: &[ArcId], above: &Column) -> Column {
        let mut flows = self.network.lowers.clone();
        for (arc, units) in arcs.iter().zip(above.iter()).filter(|used| used.1 != 0) {
            flows.set(arc.index(), flows.get(arc.index()) + units);
        }
        flows
    }

    /// Fixes the arcs that lie on no cycle of the residual graph, and so have the same flow
    /// throughout the face. Which they are does not depend on the choice of `flows` within it.
    pub(super) fn fix_idle_arcs(&mut self, flows: &Column) {
        let legs = self.free.iter().map(|&arc| Leg::forward(arc));
        let legs = legs.flat_map(|leg| [leg, leg.reversed()]);
        let steps = (legs.filter(|&leg| leg.residual(&self.network, flows) > 0))
            .map(|leg| leg.ends(&self.network).map(NodeId::index));
        let components = strong_components(self.excess.len(), &Vec::from_iter(steps));
        for arc in self.free.clone() {
            if components[self.network.tail(arc).index()]
                != components[self.network.head(arc).index()]
            {
                self.fix(arc, flows.get(arc.index()));
            }
        }
        self.sweep();
    }
}

/// For each node, one that stands for all that it can reach and be reached from (Kosaraju).
fn strong_components(count: usize, steps: &[[usize; 2]]) -> Vec<usize> {
    let [exits, entries] = [0, 1]
        .map(|from| Adjacency::new(count, steps.iter().map(|step| (step[from], step[1 - from]))));
    let (mut finished, mut is_seen, mut walk) = (Vec::new(), vec![false; count], Vec::new());
    for start in 0..count {
        if !std::mem::replace(&mut is_seen[start], true) {
            walk.push((start, exits.of(start).iter()));
        }
        while let Some((node, rest)) = walk.last_mut() {
            match rest.find(|&&next| !std::mem::replace(&mut is_seen[next], true)) {
                Some(&next) => walk.push((next, exits.of(next).iter())),
                None => {
                    finished.push(*node);
                    walk.pop();
                }
            }
        }
    }
    let (mut components, mut open) = (vec![usize::MAX; count], Vec::new());
    for leader in finished.into_iter().rev() {
        open.push(leader);
        while let Some(node) = open.pop() {
            if components[node] == usize::MAX {
                components[node] = leader;
                open.extend_from_slice(entries.of(node));
            }
        }
    }
    components
}
