//! The residual network that the engines change as they go, with each node's arcs side by side.
//!
//! Each arc of a network appears twice: forwards, with what more it can carry as its capacity, and
//! backwards, with its flow. Each is the other's *mate*. A residual arc is *open* while its capacity
//! is positive, and is known by its *position* in the one list of them all.

use std::cmp::Ordering;
use std::hint::select_unpredictable;
use std::ops::Range;

use super::adjacency::accumulate;
use super::instance::Instance;
use super::width::{Integer, Width};
use crate::network::Column;

/// Set in `mate` while the mate is open. A search backwards then reads only the node's own arcs.
const MATE_IS_OPEN: u32 = 1 << 31;

/// At 32 bits, four fill a cache line. A maximum flow has `()` for a cost.
#[derive(Clone, Copy, Default)]
pub(super) struct ResidualArc<Value, Cost> {
    pub head: u32,
    mate: u32,
    pub capacity: Value,
    pub cost: Cost,
}

#[inline(always)]
fn mate_field(position: u32, is_open: bool) -> u32 {
    position | select_unpredictable(is_open, MATE_IS_OPEN, 0)
}

impl<Value: Integer, Cost> ResidualArc<Value, Cost> {
    /// The position of the mate.
    #[inline(always)]
    pub fn mate(&self) -> u32 {
        self.mate & !MATE_IS_OPEN
    }

    /// An arc whose mate is at the position `mate`. Its own capacity comes first.
    #[inline(always)]
    pub fn new(head: u32, mate: u32, [capacity, mate_capacity]: [Value; 2], cost: Cost) -> Self {
        Self {
            head,
            mate: mate_field(mate, mate_capacity > Value::ZERO),
            capacity,
            cost,
        }
    }

    /// Notes that the mate has moved up the list.
    #[inline(always)]
    pub fn shift_mate(&mut self, distance: u32) {
        self.mate += distance;
    }

    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.capacity > Value::ZERO
    }

    #[inline(always)]
    pub fn is_mate_open(&self) -> bool {
        self.mate >= MATE_IS_OPEN
    }

    /// Whether a search that follows the flow, or one that goes against it, can go on to the head.
    #[inline(always)]
    pub fn lets_pass(&self, is_forward: bool) -> bool {
        if is_forward {
            self.is_open()
        } else {
            self.is_mate_open()
        }
    }
}

/// Moves a positive `amount` along the arc at `position`, and returns whether that saturates it.
/// `arcs` begins at the position `start`, and holds the mate too.
#[inline(always)]
pub(super) fn push_within<Value: Integer, Cost>(
    arcs: &mut [ResidualArc<Value, Cost>],
    start: u32,
    position: u32,
    amount: Value,
) -> bool {
    let arc = &mut arcs[(position - start) as usize];
    arc.capacity -= amount;
    arc.mate |= MATE_IS_OPEN;
    let (mate, is_open) = (arc.mate(), arc.is_open());
    let mate = &mut arcs[(mate - start) as usize];
    mate.capacity += amount;
    mate.mate = mate_field(position, is_open);
    !is_open
}

/// How many residual arcs each node is to have.
// Counts are kept two entries up, so that connecting leaves each node's start in its own entry.
pub(super) struct Degrees(Vec<u32>);

impl Degrees {
    pub fn new(nodes: usize) -> Self {
        Self(vec![0; nodes + 2])
    }

    #[inline]
    pub fn add(&mut self, (tail, head): (usize, usize)) {
        self.0[tail + 2] += 1;
        self.0[head + 2] += 1;
    }
}

pub(super) struct Residual<Value, Cost> {
    /// The position of each node's first arc.
    pub first: Vec<u32>,
    pub arcs: Vec<ResidualArc<Value, Cost>>,
}

/// The next positions of a tail and a head, which `next` then moves on from.
#[inline(always)]
fn take_positions(next: &mut [u32], (tail, head): (usize, usize)) -> [u32; 2] {
    let forward = next[tail];
    next[tail] += 1;
    let backward = next[head];
    next[head] += 1;
    [forward, backward]
}

impl<Value: Integer, Cost: Copy + Default> Residual<Value, Cost> {
    /// A network that is ready once [`connect`](Self::connect) has had each arc of `degrees`.
    pub fn new(Degrees(mut first): Degrees) -> Self {
        let arcs = vec![ResidualArc::default(); accumulate(&mut first)];
        Self { first, arcs }
    }

    /// Adds an arc and its mate, and returns the arc's position.
    #[inline(always)]
    pub fn connect(
        &mut self,
        (tail, head): (usize, usize),
        capacities: [Value; 2],
        costs: [Cost; 2],
    ) -> u32 {
        let positions = take_positions(&mut self.first, (tail + 1, head + 1));
        self.set(positions, (tail, head), capacities, costs);
        positions[0]
    }

    /// Overwrites an arc and its mate.
    #[inline(always)]
    pub fn set(
        &mut self,
        [forward, backward]: [u32; 2],
        (tail, head): (usize, usize),
        capacities: [Value; 2],
        costs: [Cost; 2],
    ) {
        let [ahead, back] = capacities;
        self.arcs[forward as usize] =
            ResidualArc::new(head as u32, backward, [ahead, back], costs[0]);
        self.arcs[backward as usize] =
            ResidualArc::new(tail as u32, forward, [back, ahead], costs[1]);
    }

    /// The flow on the next arc, when called with the ends that were connected, in that order. That
    /// saves storing their positions, and uses the network up.
    #[inline(always)]
    pub fn take_flow(&mut self, ends: (usize, usize)) -> Value {
        let [_, backward] = take_positions(&mut self.first, ends);
        self.arcs[backward as usize].capacity
    }

    /// The positions of the arcs that leave `node`.
    #[inline(always)]
    pub fn positions(&self, node: usize) -> Range<usize> {
        self.first[node] as usize..self.first[node + 1] as usize
    }

    /// The arcs that leave `node`.
    #[inline(always)]
    pub fn out(&self, node: usize) -> &[ResidualArc<Value, Cost>] {
        &self.arcs[self.positions(node)]
    }

    /// Moves a positive `amount` along the arc at `position`, leaving the excesses to the caller.
    #[inline(always)]
    pub fn push(&mut self, position: u32, amount: Value) {
        push_within(&mut self.arcs, 0, position, amount);
    }

    /// Marks the nodes that open arcs lead to from those marked, or else from which they lead there.
    pub fn spread(&self, is_marked: &mut [bool], is_forward: bool) {
        let mut queue = marked(is_marked);
        let mut done = 0;
        while let Some(&node) = queue.get(done) {
            for arc in self.out(node as usize) {
                if arc.lets_pass(is_forward) & !is_marked[arc.head as usize] {
                    is_marked[arc.head as usize] = true;
                    queue.push(arc.head);
                }
            }
            done += 1;
        }
    }
}

/// The indices of the marks that are set.
pub(super) fn marked(is_marked: &[bool]) -> Vec<u32> {
    let indices = 0..is_marked.len() as u32;
    indices.filter(|&index| is_marked[index as usize]).collect()
}

/// The sum of the positive excesses.
pub(super) fn total_excess<Sum: Integer>(excess: &[Sum]) -> i128 {
    excess.iter().map(|excess| excess.wide().max(0)).sum()
}

/// Whether each excess has this `sign`.
pub(super) fn has_sign<Sum: Integer>(excess: &[Sum], sign: Ordering) -> Vec<bool> {
    excess
        .iter()
        .map(|excess| excess.cmp(&Sum::ZERO) == sign)
        .collect()
}

/// A residual network with the problem's own costs.
pub(super) type WithCosts<W> = Residual<<W as Width>::Value, <W as Width>::Value>;

impl<W: Width> Instance<'_, W> {
    /// The residual network of a `circulation`, or else of the flow that saturates the arcs of
    /// negative cost; and each node's excess.
    pub fn residual(&self, circulation: Option<&[i128]>) -> (WithCosts<W>, Vec<W::Sum>) {
        let mut degrees = Degrees::new(self.node_count());
        for arc in 0..self.arc_count() {
            degrees.add(self.ends(arc));
        }
        let (mut residual, mut excess) = (Residual::new(degrees), self.excess());
        for arc in 0..self.arc_count() {
            let ((tail, head), cost) = (self.ends(arc), self.cost(arc));
            let flow = match circulation {
                Some(flows) => flows[arc].cast(),
                None => self.greedy_flow(arc),
            };
            if flow > W::Value::ZERO {
                excess[tail] -= flow.cast();
                excess[head] += flow.cast();
            }
            residual.connect(
                (tail, head),
                [self.capacity(arc) - flow, flow],
                [cost, -cost],
            );
        }
        (residual, excess)
    }

    /// The flow on each arc, in a network that [`residual`](Self::residual) made.
    pub fn flows_in(&self, mut residual: WithCosts<W>) -> Column {
        let mut flows = vec![W::Value::ZERO; self.arc_count()];
        for (arc, flow) in flows.iter_mut().enumerate() {
            *flow = residual.take_flow(self.ends(arc));
        }
        W::Value::column(flows)
    }
}
