//! Lays a network out as a [`Graph`], and reads its flows back.

use std::borrow::Cow;

use super::Task;
use super::graph::{Graph, NONE, Slot};
use crate::base::NodeId;
use crate::mcmf::width::{Integer, Width};
use crate::network::{Column, Network};

/// An arc looks for its opposite only while its lower end has no more slots than this, which is
/// enough for a voxel with 26 neighbours. It keeps the layout linear in time.
const LONGEST_SEARCH: u32 = 32;
/// Marks the link of an arc that shares the slots of the earlier arc in the other bits.
const SHARES: u32 = 1 << 31;

/// Where each arc of a network lies in its graph.
pub(super) struct Layout<'a, W: Width> {
    network: &'a Network,
    /// Negative where unlimited.
    rooms: Cow<'a, [W::Value]>,
    ceiling: W::Value,
    /// A source and a sink whose arcs have become excesses and deficits at their other ends.
    folded: [NodeId; 2],
    /// The slot along each arc that has one.
    places: Vec<u32>,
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

impl<'a, W: Width> Layout<'a, W> {
    /// The graph of the zero flow, with rooms cut down to the ceiling. Twice that must fit a value,
    /// since an arc and its opposite share one pair of slots.
    pub fn build(task: &Task<'a>, folded: Option<[NodeId; 2]>) -> (Self, Graph<W>) {
        let rooms = &task.network.rooms;
        let cut_down = |room: i128| W::Value::narrow(room.min(task.ceiling));
        let mut layout = Self {
            network: task.network,
            rooms: W::Value::slice(rooms)
                .map_or_else(|| rooms.iter().map(cut_down).collect(), Cow::from),
            ceiling: task.ceiling.cast(),
            folded: folded.unwrap_or([NodeId(NONE); 2]),
            places: Vec::new(),
        };
        let (mut links, mut first) = layout.pair_up();
        let zero = W::Value::ZERO;
        let mut slots = vec![Slot::new(0, zero, 0, zero); first[first.len() - 1] as usize];
        let mut excess: Vec<W::Sum> = task.supplies.iter().map(W::Sum::narrow).collect();
        for (arc, (tail, head, role)) in layout.arcs().enumerate() {
            let room = layout.room(arc);
            match role {
                Role::Inner if links[arc] & SHARES == 0 => {
                    let [along, against] = [tail, head].map(|end| {
                        first[end as usize + 1] += 1;
                        first[end as usize + 1] - 1
                    });
                    slots[along as usize] = Slot::new(head, room, against, zero);
                    slots[against as usize] = Slot::new(tail, zero, along, room);
                    links[arc] = along;
                }
                Role::Inner => {
                    let against = links[(links[arc] - SHARES) as usize];
                    let opposite = slots[against as usize];
                    let along = opposite.mate();
                    slots[along as usize] = Slot::new(head, room, against, opposite.room);
                    slots[against as usize] = Slot::new(tail, opposite.room, along, room);
                    links[arc] = along;
                }
                Role::FromSource => excess[head as usize] += room.cast(),
                Role::ToSink => excess[tail as usize] -= room.cast(),
                Role::Direct | Role::Useless => {}
            }
        }
        layout.places = links;
        (
            layout,
            Graph {
                first,
                slots,
                excess,
            },
        )
    }

    /// A link for each arc, and the start of each node's slots, one place up: handing the slots
    /// out leaves each start in its own place.
    fn pair_up(&self) -> (Vec<u32>, Vec<u32>) {
        let Network { tails, heads, .. } = self.network;
        let nodes = self.network.node_count();
        let mut links = vec![0u32; tails.len()];
        let mut degrees = vec![0u32; nodes + 2];
        let mut unpaired = vec![Unpaired::default(); nodes];
        'arcs: for (arc, (tail, head, role)) in self.arcs().enumerate() {
            let Role::Inner = role else { continue };
            let (low, high) = (tail.min(head) as usize, tail.max(head));
            let bit = |leads_up: bool| {
                1 << ((high.wrapping_mul(0x9E37_79B9) >> 28) + 16 * u32::from(leads_up))
            };
            let list = &mut unpaired[low];
            if list.filter & bit(head != high) != 0 && degrees[low + 2] <= LONGEST_SEARCH {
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
            degrees[tail as usize + 2] += 1;
            degrees[head as usize + 2] += 1;
        }
        for node in 0..nodes {
            degrees[node + 2] += degrees[node + 1];
        }
        (links, degrees)
    }

    #[inline(always)]
    fn arcs(&self) -> impl Iterator<Item = (u32, u32, Role)> + use<'a, W> {
        let [source, sink] = self.folded;
        let ends = self.network.tails.iter().zip(&self.network.heads);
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

    #[inline(always)]
    fn room(&self, arc: usize) -> W::Value {
        let room = self.rooms[arc];
        if room < W::Value::ZERO {
            self.ceiling
        } else {
            room.min(self.ceiling)
        }
    }

    /// Takes from each node of `source_side` all that its arcs from the source gave it. Its
    /// deficit is then what it could still hand back.
    pub fn reclaim(&self, graph: &mut Graph<W>, source_side: &[bool]) {
        let arcs = self.network.tails.iter().enumerate();
        for (arc, _) in arcs.filter(|&(_, &tail)| tail == self.folded[0]) {
            // The terminals hold no excess and have no slots, so neither is marked.
            let head = self.network.heads[arc].index();
            if source_side[head] {
                graph.excess[head] -= self.room(arc).cast();
            }
        }
    }

    /// The flow on each arc, and their sum out of a folded source. No excess may be left. A
    /// deficit is what the node draws from the source if it is on the `source_side`, and
    /// otherwise what it fails to send to the sink.
    pub fn flows(mut self, mut graph: Graph<W>, source_side: &[bool]) -> (Column, i128) {
        let mut value = W::Sum::ZERO;
        let mut settle = |node: u32, room: W::Value| -> W::Value {
            let deficit = &mut graph.excess[node as usize];
            let amount = (-*deficit).min(room.cast());
            *deficit += amount;
            amount.cast()
        };
        // Flows of 32 bits take over the memory of the places.
        let places = std::mem::take(&mut self.places).into_iter();
        let flows = places.zip(self.arcs()).enumerate();
        let flows = flows.map(|(arc, (place, (tail, head, role)))| {
            let room = self.room(arc);
            let flow = match role {
                // With less than none, the opposite arc carries the flow.
                Role::Inner => {
                    return (room - graph.slots[place as usize].room).max(W::Value::ZERO);
                }
                Role::Useless => return W::Value::ZERO,
                Role::ToSink if source_side[tail as usize] => return room,
                Role::ToSink => return room - settle(tail, room),
                Role::FromSource if source_side[head as usize] => settle(head, room),
                Role::FromSource | Role::Direct => room,
            };
            value += flow.cast();
            flow
        });
        (W::Value::column(flows.collect()), value.wide())
    }
}
