//! Lays a network out as a [`Graph`], and reads its flows back.
//!
//! Each node lists the arcs that leave it, in the network's order. An arc and its opposite become
//! each other's mates, so a picture needs no more. The mates that other arcs lack follow those lists.

use std::borrow::Cow;

use super::Task;
use super::graph::{Graph, NONE};
use crate::base::NodeId;
use crate::mcmf::adjacency::accumulate;
use crate::mcmf::instance::view;
use crate::mcmf::residual::{Residual, ResidualArc};
use crate::mcmf::width::{Integer, Width};
use crate::network::{Column, Network};

/// An arc looks for its opposite only among this many, which is enough for a voxel with 26
/// neighbours. It keeps the layout linear in time.
const LONGEST_SEARCH: usize = 32;
/// Set in the head of an arc until it has a mate.
const IS_SINGLE: u32 = 1 << 31;

/// How the arcs of a network lie in its graph.
pub(super) struct Layout<'a, W: Width> {
    network: &'a Network,
    /// Negative where unlimited.
    capacities: Cow<'a, [W::Value]>,
    ceiling: W::Value,
    /// A source and a sink whose arcs have become excesses and deficits at their other ends.
    folded: [NodeId; 2],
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
    /// The graph of the zero flow, with capacities cut down to the ceiling. Twice that must fit a value,
    /// since an arc and its opposite share one pair of residual arcs.
    pub fn build(task: &Task<'a>, folded: Option<[NodeId; 2]>) -> (Self, Graph<W>) {
        let layout = Self {
            network: task.network,
            capacities: view(&task.network.rooms, task.ceiling),
            ceiling: task.ceiling.cast(),
            folded: folded.unwrap_or([NodeId(NONE); 2]),
        };
        let mut excess = match folded {
            Some(_) => vec![W::Sum::ZERO; task.network.node_count()],
            None => view(task.supplies, i128::MAX).into_owned(),
        };
        // Counts are kept two entries up, so that listing leaves each node's start in its own entry.
        let mut first = vec![0; excess.len() + 2];
        for (tail, head, capacity, role) in layout.arcs() {
            match role {
                Role::Inner => first[tail + 2] += 1,
                Role::FromSource => excess[head] += capacity.cast(),
                Role::ToSink => excess[tail] -= capacity.cast(),
                Role::Direct | Role::Useless => {}
            }
        }
        let count = accumulate(&mut first);
        let mut arcs = Vec::with_capacity(2 * count);
        arcs.resize(count, ResidualArc::default());
        for (tail, head, capacity, role) in layout.arcs() {
            if let Role::Inner = role {
                let arc = &mut arcs[take_next(&mut first[tail + 1])];
                (arc.head, arc.capacity) = (head as u32 | IS_SINGLE, capacity);
            }
        }
        first.pop();
        let mut residual = Residual { first, arcs };
        if 2 * pair_opposites(&mut residual) < count {
            add_mates(&mut residual);
        }
        (layout, Graph { residual, excess })
    }

    /// The tail, the head, the capacity and the role of each arc.
    #[inline(always)]
    fn arcs(&self) -> impl Iterator<Item = (usize, usize, W::Value, Role)> {
        let ([source, sink], ceiling) = (self.folded, self.ceiling);
        let ends = self.network.tails.iter().zip(&self.network.heads);
        ends.zip(&self.capacities[..])
            .map(move |((&tail, &head), &capacity)| {
                let role = match (tail == source, head == sink) {
                    _ if tail == head || head == source || tail == sink => Role::Useless,
                    (false, false) => Role::Inner,
                    (true, false) => Role::FromSource,
                    (false, true) => Role::ToSink,
                    (true, true) => Role::Direct,
                };
                let capacity = match capacity < W::Value::ZERO {
                    true => ceiling,
                    false => capacity.min(ceiling),
                };
                (tail.index(), head.index(), capacity, role)
            })
    }

    /// What each node of `source_side` is given by its arcs from the source; 0 for the others.
    pub fn gifts(&self, source_side: &[bool]) -> Vec<W::Sum> {
        let mut gifts = vec![W::Sum::ZERO; source_side.len()];
        for (_, head, capacity, role) in self.arcs() {
            if matches!(role, Role::FromSource) && source_side[head] {
                gifts[head] += capacity.cast();
            }
        }
        gifts
    }

    /// The flow on each arc, and their sum out of a folded source. An excess is what the node does
    /// not draw from the source, and a deficit what it fails to send to the sink.
    pub fn flows(self, graph: Graph<W>) -> (Column, i128) {
        let (Residual { mut first, arcs }, mut excess) = (graph.residual, graph.excess);
        let mut value = W::Sum::ZERO;
        let mut flows = vec![W::Value::ZERO; self.network.arc_count()];
        for (flow, (tail, head, capacity, role)) in flows.iter_mut().zip(self.arcs()) {
            let unused = match role {
                // It exceeds the capacity if the opposite arc carries the flow.
                Role::Inner => arcs[take_next(&mut first[tail])].capacity.min(capacity),
                Role::FromSource => {
                    let unused = excess[head].max(W::Sum::ZERO).min(capacity.cast());
                    excess[head] -= unused;
                    value += capacity.cast::<W::Sum>() - unused;
                    unused.cast()
                }
                Role::ToSink => {
                    let unused = (-excess[tail]).max(W::Sum::ZERO).min(capacity.cast());
                    excess[tail] += unused;
                    unused.cast()
                }
                Role::Direct => {
                    value += capacity.cast();
                    W::Value::ZERO
                }
                Role::Useless => capacity,
            };
            *flow = capacity - unused;
        }
        debug_assert!(excess.iter().all(|&left| left == W::Sum::ZERO));
        (W::Value::column(flows), value.wide())
    }
}

#[inline(always)]
fn take_next(position: &mut u32) -> usize {
    *position += 1;
    *position as usize - 1
}

/// Makes mates of opposite arcs, and returns the number of such pairs.
fn pair_opposites<Value: Integer>(residual: &mut Residual<Value, ()>) -> usize {
    let mut pairs = 0;
    for tail in 0..residual.first.len() - 1 {
        for forward in residual.positions(tail) {
            let ResidualArc { head, capacity, .. } = residual.arcs[forward];
            let head = (head & !IS_SINGLE) as usize;
            // The higher end looks, since the lists of lower nodes are still in the cache.
            if head > tail {
                continue;
            }
            let others = residual.out(head);
            let is_opposite = |arc: &ResidualArc<Value, ()>| arc.head == tail as u32 | IS_SINGLE;
            if others.len() <= LONGEST_SEARCH
                && let Some(index) = others.iter().position(is_opposite)
            {
                let positions = [forward as u32, residual.first[head] + index as u32];
                let capacities = [capacity, others[index].capacity];
                residual.set(positions, (tail, head), capacities, [(); 2]);
                pairs += 1;
            }
        }
    }
    pairs
}

/// Spreads the lists apart, and gives each single arc a mate at the end of its head's list.
fn add_mates<Value: Integer>(residual: &mut Residual<Value, ()>) {
    let Residual { first, arcs } = residual;
    let mut shifts = vec![0; first.len()];
    for arc in arcs.iter().filter(|arc| arc.head >= IS_SINGLE) {
        shifts[(arc.head - IS_SINGLE) as usize + 1] += 1;
    }
    let added = accumulate(&mut shifts);
    arcs.resize(arcs.len() + added, ResidualArc::default());
    for node in (0..first.len() - 1).rev() {
        for position in (first[node]..first[node + 1]).rev() {
            let mut arc = arcs[position as usize];
            if arc.head < IS_SINGLE {
                arc.shift_mate(shifts[arc.head as usize]);
            }
            arcs[(position + shifts[node]) as usize] = arc;
        }
    }
    let mut free: Vec<u32> = (first[1..].iter().zip(&shifts))
        .map(|(end, shift)| end + shift)
        .collect();
    for (tail, &shift) in shifts[..free.len()].iter().enumerate() {
        for forward in residual.first[tail] + shift..residual.first[tail + 1] + shift {
            let ResidualArc { head, capacity, .. } = residual.arcs[forward as usize];
            if let Some(head) = head.checked_sub(IS_SINGLE) {
                let positions = [forward, take_next(&mut free[head as usize]) as u32];
                let capacities = [capacity, Value::ZERO];
                residual.set(positions, (tail, head as usize), capacities, [(); 2]);
            }
        }
    }
    residual.first[1..].copy_from_slice(&free);
}
