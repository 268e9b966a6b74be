//! Grows a strongly feasible tree from the arcs whose reduced cost is 0.

use std::collections::VecDeque;

use crate::mcmf::adjacency::Adjacency;
use crate::mcmf::simplex::arcs::Way;
use crate::mcmf::simplex::tree::{NOWHERE, Node};
use crate::mcmf::width::Integer;

/// An artificial edge to `parent` that carries `excess` up.
pub(super) fn artificial<Value: Integer>(parent: u32, excess: Value) -> Node<Value> {
    let room_down = if excess < Value::ZERO {
        Value::MAX + excess
    } else {
        excess
    };
    Node {
        parent,
        mark: 0,
        room_up: Value::MAX - room_down,
        room_down,
    }
}

/// An edge by which `child` could hang.
#[derive(Clone, Copy)]
struct Link<Value> {
    child: u32,
    way: Way,
    edge: Node<Value>,
}

/// The edges that the tree may have.
pub(super) struct Links<Value>(Vec<Link<Value>>);

impl<Value: Integer> Links<Value> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    #[inline(always)]
    pub fn add(&mut self, arc: usize, (tail, head): (usize, usize), flow: Value, room: Value) {
        let mut link = |child: usize, parent: usize, way, room_up, room_down| {
            if room_up > Value::ZERO {
                let edge = Node {
                    parent: parent as u32,
                    mark: 0,
                    room_up,
                    room_down,
                };
                self.0.push(Link {
                    child: child as u32,
                    way,
                    edge,
                });
            }
        };
        link(tail, head, Way::along(arc), room - flow, flow);
        link(head, tail, Way::along(arc).reversed(), flow, room - flow);
    }

    /// The edge above each of `count` nodes, of the hub and of the root, in linear time.
    pub fn span(self, count: usize) -> (Vec<Node<Value>>, Vec<Way>) {
        let entries = (0u32..)
            .zip(&self.0)
            .map(|(place, link)| (link.edge.parent as usize, place));
        let below = Adjacency::new(count, entries);
        let hub = count as u32;
        let mut nodes = vec![artificial(NOWHERE, Value::ZERO); count + 2];
        nodes[count].parent = hub + 1;
        let mut ways_up = vec![Way::ARTIFICIAL; count + 2];
        let mut offers: VecDeque<&Link<Value>> = VecDeque::new();
        for seed in 0..hub {
            if nodes[seed as usize].parent != NOWHERE {
                continue;
            }
            nodes[seed as usize].parent = hub;
            let mut fresh = Some(seed);
            loop {
                for &place in fresh.take().map_or(&[][..], |node| below.of(node as usize)) {
                    // An arc with room both ways belongs in the tree, so it goes first.
                    match &self.0[place as usize] {
                        link if link.edge.room_down > Value::ZERO => offers.push_front(link),
                        link => offers.push_back(link),
                    }
                }
                let Some(&Link { child, way, edge }) = offers.pop_front() else {
                    break;
                };
                // An earlier tree joins whole, which leaves few whatever the order of the seeds.
                let parent = nodes[child as usize].parent;
                if parent == NOWHERE || parent == hub && child != seed {
                    fresh = (parent == NOWHERE).then_some(child);
                    (nodes[child as usize], ways_up[child as usize]) = (edge, way);
                }
            }
        }
        (nodes, ways_up)
    }
}
