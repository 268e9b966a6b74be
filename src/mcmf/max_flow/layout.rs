//! Lays a network out as a [`Graph`], and reads its flows back.
//!
//! Each node lists the arcs that leave it, in the network's order. An arc and its opposite become
//! each other's mates, so a picture needs no more. The mates that other arcs lack follow those lists.

use std::borrow::Cow;
use std::sync::Mutex;

use super::Task;
use super::blocks::Window;
use super::graph::{Graph, NONE};
use super::zones::{BATCH, Batch, Zone, batches, owner, zones};
use crate::base::NodeId;
use crate::mcmf::adjacency::accumulate;
use crate::mcmf::instance::view;
use crate::mcmf::residual::{Residual, ResidualArc};
use crate::mcmf::sweep;
use crate::mcmf::width::{Integer, Width};
use crate::network::{Column, Network};

/// An arc looks for its opposite only among this many, which is enough for a voxel with 26
/// neighbours. It keeps the layout linear in time.
const LONGEST_SEARCH: usize = 32;
/// Opposites are not looked for if under one arc in this many can have one.
const ARCS_TO_A_PAIR: u32 = 16;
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
    zones: Vec<Zone>,
}

type Arcs<'a, Value> = Window<'a, ResidualArc<Value, ()>>;

/// What an arc is to the node that owns it.
enum Role {
    /// It leads to this node.
    Inner(u32),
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
        let terminals = folded.unwrap_or([NodeId(NONE); 2]);
        let batches = batches(task.network, terminals);
        let [down, up] =
            [0, 1].map(|way| batches.iter().map(|batch| batch.inner[way]).sum::<u32>());
        let layout = Self {
            network: task.network,
            capacities: view(&task.network.rooms, task.ceiling),
            ceiling: task.ceiling.cast(),
            folded: terminals,
            zones: zones(task.network.node_count(), batches),
        };
        let mut excess = match folded {
            Some(_) => vec![W::Sum::ZERO; task.network.node_count()],
            None => view(task.supplies, i128::MAX).into_owned(),
        };
        let mut first = vec![0; excess.len() + 1];
        layout.count_arcs(&mut first[1..], &mut excess);
        let residual = match down.min(up) > down.max(up) / ARCS_TO_A_PAIR {
            true => layout.with_opposites(first),
            false => layout.one_way(first),
        };
        (layout, Graph { residual, excess })
    }

    /// Shows `visit` each arc of a batch that `zone` owns: its index there, owner, capacity and role.
    #[inline(always)]
    fn visit(&self, zone: &Zone, batch: &Batch, mut visit: impl FnMut(usize, u32, W::Value, Role)) {
        let (start, [source, sink]) = (batch.index as usize * BATCH, self.folded);
        let (arcs, ceiling) = (
            start..self.capacities.len().min(start + BATCH),
            self.ceiling,
        );
        let Network { tails, heads, .. } = self.network;
        let ends = tails[arcs.clone()].iter().zip(&heads[arcs.clone()]);
        let capacities = self.capacities[arcs].iter().map(|&capacity| {
            let is_limited = capacity >= W::Value::ZERO;
            if is_limited {
                capacity.min(ceiling)
            } else {
                ceiling
            }
        });
        let (arcs, nodes) = (ends.zip(capacities).enumerate(), zone.nodes.clone());
        let [down, up] = batch.inner;
        // Most batches need no test of each arc.
        if (down + up) as usize == BATCH && batch.owners.iter().all(|owner| nodes.contains(owner)) {
            for (index, ((tail, head), capacity)) in arcs {
                visit(index, tail.0, capacity, Role::Inner(head.0));
            }
            return;
        }
        for (index, ((&tail, &head), capacity)) in arcs {
            let owner = owner(tail, head, source);
            if !nodes.contains(&owner) {
                continue;
            }
            let role = match (tail == source, head == sink) {
                _ if tail == head || head == source || tail == sink => Role::Useless,
                (false, false) => Role::Inner(head.0),
                (true, false) => Role::FromSource,
                (false, true) => Role::ToSink,
                (true, true) => Role::Direct,
            };
            visit(index, owner, capacity, role);
        }
    }

    /// As [`visit`](Self::visit), for all arcs, zone by zone.
    #[inline(always)]
    fn visit_all(&self, mut visit: impl FnMut(u32, W::Value, Role)) {
        for zone in &self.zones {
            for batch in &zone.batches {
                self.visit(zone, batch, |_, node, capacity, role| {
                    visit(node, capacity, role)
                });
            }
        }
    }

    /// Counts the inner arcs out of each node, and adds its other arcs to its excess.
    fn count_arcs(&self, degrees: &mut [u32], excess: &mut [W::Sum]) {
        let (mut degrees, mut excess) = (Window::new(degrees), Window::new(excess));
        let parts = self.zones.iter().map(|zone| {
            let end = zone.nodes.end;
            (zone, degrees.take_until(end), excess.take_until(end))
        });
        sweep::consume(parts.collect(), &|(zone, mut degrees, mut excess)| {
            for batch in &zone.batches {
                self.visit(zone, batch, |_, node, capacity, role| match role {
                    Role::Inner(_) => degrees[node] += 1,
                    Role::FromSource => excess[node] += capacity.cast(),
                    Role::ToSink => excess[node] -= capacity.cast(),
                    Role::Direct | Role::Useless => {}
                });
            }
        });
    }

    /// Gives each inner arc a mate of its own. `first` has each node's degree in its next entry.
    fn one_way(&self, mut first: Vec<u32>) -> Residual<W::Value, ()> {
        let mut next_mate = first[1..].to_vec();
        self.visit_all(|_, _, role| {
            if let Role::Inner(head) = role {
                first[head as usize + 1] += 1;
            }
        });
        let arcs = vec![ResidualArc::default(); accumulate(&mut first)];
        (next_mate.iter_mut().zip(&first)).for_each(|(degree, start)| *degree += start);
        let mut cursors = [first.clone(), next_mate].map(|positions| Cursors {
            least: 0,
            positions,
        });
        let mut residual = Residual { first, arcs };
        self.visit_all(|tail, capacity, role| {
            if let Role::Inner(head) = role {
                let positions = [cursors[0].take(tail), cursors[1].take(head)];
                let ends = (tail as usize, head as usize);
                residual.set(positions, ends, [capacity, W::Value::ZERO], [(); 2]);
            }
        });
        residual
    }

    /// As [`one_way`](Self::one_way), but opposite arcs become each other's mates.
    fn with_opposites(&self, mut starts: Vec<u32>) -> Residual<W::Value, ()> {
        let count = accumulate(&mut starts);
        // The memory for further mates is not touched unless they are needed.
        let (mut arcs, first) = (Vec::with_capacity(2 * count), &starts[..]);
        arcs.resize(count, ResidualArc::default());
        let mut rest = Window::new(&mut arcs);
        let part = |zone: &Zone| rest.take_until(first[zone.nodes.end as usize]);
        let parts = self.zones.iter().zip(self.zones.iter().map(part));
        let found = sweep::consume(parts.collect(), &|(zone, mut arcs)| {
            let mut next = Cursors::new(zone, first);
            for batch in &zone.batches {
                self.visit(zone, batch, |_, node, capacity, role| {
                    if let Role::Inner(head) = role {
                        let arc = &mut arcs[next.take(node)];
                        (arc.head, arc.capacity) = (head | IS_SINGLE, capacity);
                    }
                });
            }
            let tails: Vec<u32> = zone.nodes.clone().collect();
            pair_opposites(first, arcs, zone.nodes.start, &tails)
        });
        let mut all = 0;
        for (pairs, border) in found {
            all += pairs + pair_opposites(first, Window::new(&mut arcs), 0, &border).0;
        }
        let mut residual = Residual {
            first: starts,
            arcs,
        };
        if 2 * all < count {
            add_mates(&mut residual);
        }
        residual
    }

    /// What each node of `source_side` is given by its arcs from the source; 0 for the others.
    pub fn gifts(&self, source_side: &[bool]) -> Vec<W::Sum> {
        let mut gifts = vec![W::Sum::ZERO; source_side.len()];
        self.visit_all(|node, capacity, role| {
            if matches!(role, Role::FromSource) && source_side[node as usize] {
                gifts[node as usize] += capacity.cast();
            }
        });
        gifts
    }

    /// The flow on each arc, and their sum out of a folded source. An excess is what the node does
    /// not draw from the source, and a deficit what it fails to send to the sink.
    pub fn flows(self, mut graph: Graph<W>) -> (Column, i128) {
        let Residual { first, arcs } = &graph.residual;
        let mut flows = vec![W::Value::ZERO; self.network.arc_count()];
        let batches: Vec<_> = flows.chunks_mut(BATCH).map(Mutex::new).collect();
        let mut rest = Window::new(&mut graph.excess);
        let parts = (self.zones.iter()).map(|zone| (zone, rest.take_until(zone.nodes.end)));
        let values = sweep::consume(parts.collect(), &|(zone, mut excess)| {
            let (mut next, mut value) = (Cursors::new(zone, first), W::Sum::ZERO);
            for batch in &zone.batches {
                let flows = &mut **sweep::lock(&batches[batch.index as usize]);
                self.visit(zone, batch, |index, node, capacity, role| {
                    let unused = match role {
                        // It exceeds the capacity if the opposite arc carries the flow.
                        Role::Inner(_) => arcs[next.take(node) as usize].capacity.min(capacity),
                        Role::FromSource => {
                            let unused = excess[node].max(W::Sum::ZERO).min(capacity.cast());
                            excess[node] -= unused;
                            value += capacity.cast::<W::Sum>() - unused;
                            unused.cast()
                        }
                        Role::ToSink => {
                            let unused = (-excess[node]).max(W::Sum::ZERO).min(capacity.cast());
                            excess[node] += unused;
                            unused.cast()
                        }
                        Role::Direct => {
                            value += capacity.cast();
                            W::Value::ZERO
                        }
                        Role::Useless => capacity,
                    };
                    flows[index] = capacity - unused;
                });
            }
            value.wide()
        });
        debug_assert!(graph.excess.iter().all(|&left| left == W::Sum::ZERO));
        (W::Value::column(flows), values.iter().sum())
    }
}

/// The position of the next arc of each node of a zone.
struct Cursors {
    least: u32,
    positions: Vec<u32>,
}

impl Cursors {
    fn new(Zone { nodes, .. }: &Zone, first: &[u32]) -> Self {
        Self {
            least: nodes.start,
            positions: first[nodes.start as usize..nodes.end as usize].to_vec(),
        }
    }

    #[inline(always)]
    fn take(&mut self, node: u32) -> u32 {
        let position = &mut self.positions[(node - self.least) as usize];
        *position += 1;
        *position - 1
    }
}

/// Makes mates of the arcs from `tails` to lower nodes and their opposites. `arcs` begins with those
/// of the node `least`. Returns the number of pairs, and the tails with arcs to nodes before that.
fn pair_opposites<Value: Integer>(
    first: &[u32],
    mut arcs: Arcs<'_, Value>,
    least: u32,
    tails: &[u32],
) -> (usize, Vec<u32>) {
    let positions = |node: u32| first[node as usize]..first[node as usize + 1];
    let (mut pairs, mut border) = (0, Vec::new());
    for &tail in tails {
        for forward in positions(tail) {
            // The higher end looks, since the lists of lower nodes are still in the cache. An arc
            // that has its mate seems to lead higher.
            let (head, ahead) = (arcs[forward].head ^ IS_SINGLE, arcs[forward].capacity);
            if head > tail {
                continue;
            }
            if head < least {
                if border.last() != Some(&tail) {
                    border.push(tail);
                }
                continue;
            }
            let others = arcs.slice(positions(head));
            if others.len() <= LONGEST_SEARCH
                && let Some(index) = others.iter().position(|arc| arc.head == tail | IS_SINGLE)
            {
                let (backward, back) =
                    (first[head as usize] + index as u32, others[index].capacity);
                arcs[forward] = ResidualArc::new(head, backward, [ahead, back], ());
                arcs[backward] = ResidualArc::new(tail, forward, [back, ahead], ());
                pairs += 1;
            }
        }
    }
    (pairs, border)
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
                let positions = [forward, free[head as usize]];
                free[head as usize] += 1;
                let capacities = [capacity, Value::ZERO];
                residual.set(positions, (tail, head as usize), capacities, [(); 2]);
            }
        }
    }
    residual.first[1..].copy_from_slice(&free);
}
