//! The residual network, laid out for searches in both directions.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::mcmf::instance::Instance;
use crate::mcmf::width::{Integer, Width};

/// Set in `mate` while the mate has room, which saves looking it up.
const MATE_HAS_ROOM: u32 = 1 << 31;

/// A cost, potential or excess as a search sees it. One against the flow sees them all negated,
/// which lets both directions share their code.
#[inline(always)]
pub(super) fn signed<const FORWARD: bool, Sum: Integer>(value: Sum) -> Sum {
    if FORWARD { value } else { -value }
}

/// All that a search reads of a node, together.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Node<Sum> {
    pub potential: Sum,
    pub excess: Sum,
    /// From the root of the search, by reduced costs; `MAX` if the search has not come here.
    pub distance: Sum,
    /// The node that the search came from, and the place of the arc back to it.
    pub parent: u32,
    pub way_back: u32,
}

/// One direction of an arc.
#[derive(Clone, Copy)]
pub(super) struct Arc<Value> {
    pub head: u32,
    mate: u32,
    pub room: Value,
    pub cost: Value,
}

impl<Value: Integer> Arc<Value> {
    /// The place of the opposite direction.
    #[inline(always)]
    pub fn mate(&self) -> u32 {
        self.mate & !MATE_HAS_ROOM
    }

    /// Whether a search can go on to the head: with the flow if `FORWARD`, or else against it.
    #[inline(always)]
    pub fn is_open<const FORWARD: bool>(&self) -> bool {
        if FORWARD {
            self.room > Value::ZERO
        } else {
            self.mate >= MATE_HAS_ROOM
        }
    }

    /// The reduced cost as a search sees it, less the potential of the tail.
    #[inline(always)]
    pub fn key<const FORWARD: bool, Sum: Integer>(&self, nodes: &[Node<Sum>]) -> Sum {
        signed::<FORWARD, _>(self.cost.cast::<Sum>() - nodes[self.head as usize].potential)
    }
}

pub(super) struct Graph<W: Width> {
    pub nodes: Vec<Node<W::Sum>>,
    first: Vec<u32>,
    pub arcs: Vec<Arc<W::Value>>,
}

fn mate_field<Value: Integer>(place: u32, room: Value) -> u32 {
    place | select_unpredictable(room > Value::ZERO, MATE_HAS_ROOM, 0)
}

impl<W: Width> Graph<W> {
    /// The residual network of the flow that fills the arcs of negative cost.
    pub fn new(instance: &Instance<'_, W>) -> Self {
        let mut first = vec![0u32; instance.node_count() + 1];
        for ends in [instance.tails, instance.heads] {
            ends.iter().for_each(|end| first[end.index()] += 1);
        }
        for node in 0..instance.node_count() {
            first[node + 1] += first[node];
        }
        let node = |supply: &W::Value| Node {
            potential: W::Sum::ZERO,
            excess: supply.cast(),
            distance: W::Sum::MAX,
            parent: 0,
            way_back: 0,
        };
        let mut nodes: Vec<_> = instance.supplies.iter().map(node).collect();
        let zero = W::Value::ZERO;
        let blank = Arc {
            head: 0,
            mate: 0,
            room: zero,
            cost: zero,
        };
        let mut arcs = vec![blank; 2 * instance.arc_count()];
        // Places are handed out from the last, which leaves `first` at the start of each list.
        for arc in (0..instance.arc_count()).rev() {
            let ((tail, head), cost) = (instance.ends(arc), instance.cost(arc));
            let flow = instance.loop_flow(arc);
            if flow > zero {
                nodes[tail].excess -= flow.cast();
                nodes[head].excess += flow.cast();
            }
            let room = instance.room(arc) - flow;
            let [backward, forward] = [head, tail].map(|end| {
                first[end] -= 1;
                first[end]
            });
            arcs[forward as usize] = Arc {
                head: head as u32,
                mate: mate_field(backward, flow),
                room,
                cost,
            };
            arcs[backward as usize] = Arc {
                head: tail as u32,
                mate: mate_field(forward, room),
                room: flow,
                cost: -cost,
            };
        }
        Self { nodes, first, arcs }
    }

    /// The places of the arcs out of `node`.
    #[inline(always)]
    pub fn out(&self, node: usize) -> Range<usize> {
        self.first[node] as usize..self.first[node + 1] as usize
    }

    /// Moves `amount` along the arc at `place`.
    #[inline(always)]
    pub fn shift(&mut self, place: u32, amount: W::Value) {
        let arc = &mut self.arcs[place as usize];
        arc.room -= amount;
        arc.mate |= MATE_HAS_ROOM;
        let arc = *arc;
        let mate = &mut self.arcs[arc.mate() as usize];
        mate.room += amount;
        mate.mate = mate_field(place, arc.room);
    }

    /// The flow on each arc of `instance`.
    pub fn into_flows(mut self, instance: &Instance<'_, W>) -> Vec<W::Value> {
        let flows = (0..instance.arc_count()).map(|arc| {
            let (tail, head) = instance.ends(arc);
            let place = self.first[tail];
            self.first[tail] += 1;
            self.first[head] += 1;
            instance.room(arc) - self.arcs[place as usize].room
        });
        flows.collect()
    }
}
