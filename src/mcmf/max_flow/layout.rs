//! Lays a network out as a [`Graph`], and reads its flows back.

use std::borrow::Cow;

use super::Task;
use super::graph::{Graph, NONE};
use crate::base::NodeId;
use crate::mcmf::instance::view;
use crate::mcmf::residual::{Degrees, Residual};
use crate::mcmf::width::{Integer, Width};
use crate::network::{Column, Network};

/// An arc looks for its opposite only while its lower end has no more residual arcs than this, which is
/// enough for a voxel with 26 neighbours. It keeps the layout linear in time.
const LONGEST_SEARCH: u32 = 32;
/// Marks the link of an arc that shares the residual arcs of the earlier arc in the other bits.
const SHARES: u32 = 1 << 31;

/// Where each arc of a network lies in its graph.
pub(super) struct Layout<'a, W: Width> {
    network: &'a Network,
    /// Negative where unlimited.
    capacities: Cow<'a, [W::Value]>,
    ceiling: W::Value,
    /// A source and a sink whose arcs have become excesses and deficits at their other ends.
    folded: [NodeId; 2],
    /// The position of each arc that has one.
    positions: Vec<u32>,
}

/// The arcs so far between a node and higher ones that have no opposite yet.
#[derive(Clone, Copy, Default)]
struct Unpaired {
    /// One more than the latest; its link leads to the one before in the same way.
    last: u32,
    /// A Bloom filter of their other ends and directions, which spares most vain searches.
    filter: u32,
}

enum Role {
    Inner,
    FromSource,
    ToSink,
    /// From the source straight to the sink.
    Direct,
    /// A self-loop, or an arc into the source or out of the sink.
    Useless,
}

/// A link for each arc, which tells whether it shares the residual arcs of an earlier one.
fn pair_up(network: &Network, folded: [NodeId; 2]) -> (Vec<u32>, Degrees) {
    let Network { tails, heads, .. } = network;
    let nodes = network.node_count();
    let mut links = vec![0u32; tails.len()];
    let mut degrees = Degrees::new(nodes);
    let mut unpaired = vec![Unpaired::default(); nodes];
    'arcs: for (arc, (tail, head, role)) in arcs(network, folded).enumerate() {
        let Role::Inner = role else { continue };
        let (low, high) = (tail.min(head) as usize, tail.max(head));
        let bit = |leads_up: bool| {
            1 << ((high.wrapping_mul(0x9E37_79B9) >> 28) + 16 * u32::from(leads_up))
        };
        let list = &mut unpaired[low];
        if list.filter & bit(head != high) != 0 && degrees.of(low) <= LONGEST_SEARCH {
            let (mut later, mut link) = (None, list.last);
            while let Some(other) = (link as usize).checked_sub(1) {
                link = links[other];
                if tails[other].0 == head && heads[other].0 == tail {
                    *later.map_or(&mut list.last, |later| &mut links[later]) = link;
                    links[arc] = SHARES + other as u32;
                    continue 'arcs;
                }
                later = Some(other);
            }
        }
        links[arc] = std::mem::replace(&mut list.last, arc as u32 + 1);
        list.filter |= bit(head == high);
        degrees.add((tail as usize, head as usize));
    }
    (links, degrees)
}

/// The tail, the head and the role of each arc.
#[inline(always)]
fn arcs(network: &Network, [source, sink]: [NodeId; 2]) -> impl Iterator<Item = (u32, u32, Role)> {
    let ends = network.tails.iter().zip(&network.heads);
    ends.map(move |(&tail, &head)| {
        let role = match (tail == source, head == sink) {
            _ if tail == head || head == source || tail == sink => Role::Useless,
            (false, false) => Role::Inner,
            (true, false) => Role::FromSource,
            (false, true) => Role::ToSink,
            (true, true) => Role::Direct,
        };
        (tail.0, head.0, role)
    })
}

impl<'a, W: Width> Layout<'a, W> {
    /// The graph of the zero flow, with capacities cut down to the ceiling. Twice that must fit a value,
    /// since an arc and its opposite share one pair of residual arcs.
    pub fn build(task: &Task<'a>, folded: Option<[NodeId; 2]>) -> (Self, Graph<W>) {
        let mut layout = Self {
            network: task.network,
            capacities: view(&task.network.rooms, task.ceiling),
            ceiling: task.ceiling.cast(),
            folded: folded.unwrap_or([NodeId(NONE); 2]),
            positions: Vec::new(),
        };
        let (mut links, degrees) = pair_up(layout.network, layout.folded);
        let mut residual = Residual::new(degrees);
        let mut excess = view::<W::Sum>(task.supplies, i128::MAX).into_owned();
        for (arc, (tail, head, role)) in arcs(layout.network, layout.folded).enumerate() {
            let (ends, capacity) = ((tail as usize, head as usize), layout.capacity(arc));
            match role {
                Role::Inner if links[arc] & SHARES == 0 => {
                    links[arc] = residual.connect(ends, [capacity, W::Value::ZERO], [(); 2]);
                }
                Role::Inner => {
                    let backward = links[(links[arc] - SHARES) as usize];
                    let opposite = residual.arcs[backward as usize];
                    links[arc] = opposite.mate();
                    residual.set(
                        [links[arc], backward],
                        ends,
                        [capacity, opposite.capacity],
                        [(); 2],
                    );
                }
                Role::FromSource => excess[head as usize] += capacity.cast(),
                Role::ToSink => excess[tail as usize] -= capacity.cast(),
                Role::Direct | Role::Useless => {}
            }
        }
        layout.positions = links;
        (layout, Graph { residual, excess })
    }

    #[inline(always)]
    fn capacity(&self, arc: usize) -> W::Value {
        let capacity = self.capacities[arc];
        if capacity < W::Value::ZERO {
            self.ceiling
        } else {
            capacity.min(self.ceiling)
        }
    }

    /// Takes from each node of `source_side` all that its arcs from the source gave it. Its
    /// deficit is then what it could still hand back.
    pub fn reclaim(&self, graph: &mut Graph<W>, source_side: &[bool]) {
        for (arc, &tail) in self.network.tails.iter().enumerate() {
            if tail != self.folded[0] {
                continue;
            }
            // The terminals hold no excess and have no residual arcs, so neither is marked.
            let head = self.network.heads[arc].index();
            if source_side[head] {
                graph.excess[head] -= self.capacity(arc).cast();
            }
        }
    }

    /// The flow on each arc, and their sum out of a folded source. No excess may be left. A
    /// deficit is what the node draws from the source if it is on the `source_side`, and
    /// otherwise what it fails to send to the sink.
    pub fn flows(mut self, mut graph: Graph<W>, source_side: &[bool]) -> (Column, i128) {
        let mut value = W::Sum::ZERO;
        let mut settle = |node: u32, capacity: W::Value| -> W::Value {
            let deficit = &mut graph.excess[node as usize];
            let amount = (-*deficit).min(capacity.cast());
            *deficit += amount;
            amount.cast()
        };
        // Flows of 32 bits take over the memory of the positions.
        let positions = std::mem::take(&mut self.positions).into_iter();
        let flows = positions.zip(arcs(self.network, self.folded)).enumerate();
        let flows = flows.map(|(arc, (position, (tail, head, role)))| {
            let capacity = self.capacity(arc);
            let flow = match role {
                // With less than none, the opposite arc carries the flow.
                Role::Inner => {
                    return (capacity - graph.residual.arcs[position as usize].capacity)
                        .max(W::Value::ZERO);
                }
                Role::Useless => return W::Value::ZERO,
                Role::ToSink if source_side[tail as usize] => return capacity,
                Role::ToSink => return capacity - settle(tail, capacity),
                Role::FromSource if source_side[head as usize] => settle(head, capacity),
                Role::FromSource | Role::Direct => capacity,
            };
            value += flow.cast();
            flow
        });
        (W::Value::column(flows.collect()), value.wide())
    }
}
