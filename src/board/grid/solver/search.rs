//! Dijkstra's search backwards from all deficits, on reduced costs.
//!
//! A step has a reduced cost of 0, 1 or 2, and most are 0, so the search is a series of
//! breadth-first floods, one for each distance. It takes most of the solver's time and no branch in
//! it can be predicted, so the inner loop has none, and reads only two bytes for each cell.

use std::collections::BTreeMap;
use std::num::Wrapping;

use super::{DRAIN, Direction, Level};

/// The label of a node from which no deficit can be reached.
pub(super) const UNREACHED: u32 = u32::MAX;
/// In place of a reduced cost: there is no such step.
const CLOSED: u16 = 3;
const REACHED: u16 = 1 << 8;
/// Marks a waiting cell that stands for the drain's arc to it. Cells number under 2²⁷.
const FROM_DRAIN: u32 = 1 << 31;

pub(super) struct Search {
    /// For each node, the flood layer in which it was reached. All but the deficits, which have 0,
    /// have an arc of reduced cost 0 to a lower label.
    pub(super) labels: Vec<u32>,
    /// For each cell, [`REACHED`] and, in two bits each, the reduced costs of the steps into it.
    states: Vec<u16>,
    /// `queue[..reached]` are the nodes reached, in order. One more slot takes idle writes.
    queue: Vec<u32>,
    reached: usize,
    /// `border[..border_length]` are the cells of this flood that a costly step may yet lead into.
    border: Vec<u32>,
    border_length: usize,
    /// Nodes that a costly arc leads from, by their distance that way.
    waiting: BTreeMap<i32, Vec<u32>>,
}

#[inline]
fn reduced_cost(state: u16, direction: Direction) -> u16 {
    state >> (2 * direction as u16) & 3
}

// Its methods are inlined into the loop of rounds, so that its fields can stay in registers.
impl Search {
    #[inline]
    pub(super) fn new(cells: usize) -> Self {
        Self {
            labels: vec![UNREACHED; cells],
            states: vec![0; cells],
            queue: vec![0; cells + 1],
            reached: 0,
            border: vec![0; cells + 1],
            border_length: 0,
            waiting: BTreeMap::new(),
        }
    }

    /// The nodes reached, by rising label.
    #[inline]
    pub(super) fn order(&self) -> &[u32] {
        &self.queue[..self.reached]
    }

    /// Labels the nodes, and lowers each potential by the node's distance to a deficit.
    #[inline]
    pub(super) fn run(&mut self, level: &mut Level) {
        self.price_steps(level);
        self.labels.fill(UNREACHED);
        self.reached = 0;
        for (node, &excess) in level.excess.iter().enumerate() {
            // After the first rounds deficits are few, so this branch is predicted.
            if excess < 0 {
                self.reach_if(true, node);
            }
        }
        let (mut distance, mut start, mut layer) = (0, 0, 0);
        loop {
            let mut next = start;
            while next < self.reached {
                let layer_end = self.reached;
                for index in next..layer_end {
                    self.expand(level, self.queue[index] as usize, distance, layer);
                }
                (next, layer) = (layer_end, layer + 1);
            }
            self.look_over_border(level, distance);
            // The first flood, by far the largest, keeps its potentials.
            if distance > 0 {
                for &node in &self.queue[start..self.reached] {
                    level.potentials[node as usize] -= distance;
                }
            }
            start = self.reached;
            let Some((farther, nodes)) = self.waiting.pop_first() else {
                return;
            };
            distance = farther;
            for node in nodes {
                if node & FROM_DRAIN == 0 {
                    self.reach_if(true, node as usize);
                } else {
                    self.meet_drain(level, (node ^ FROM_DRAIN) as usize);
                }
            }
        }
    }

    #[inline]
    fn price_steps(&mut self, level: &Level) {
        let stride = level.layout.stride();
        let count = self.states.len() - 2 * stride;
        // Slices of one length, for the cells and their neighbours, let the loop be vectorised.
        let [here, right, down, left, up] = [stride, stride + 1, 2 * stride, stride - 1, 0]
            .map(|first| &level.potentials[first..][..count]);
        let [flow, left_flow, up_flow] =
            [stride, stride - 1, 0].map(|first| &level.flows.right_and_down[first..][..count]);
        let exits = &level.exits[stride..][..count];
        self.states[DRAIN] = u16::from(u8::MAX);
        let states = &mut self.states[stride..][..count];
        for index in 0..count {
            let price = |direction: Direction, from: Wrapping<i32>, opposing_flow: i32| {
                let cost = if exits[index] & direction.bit() == 0 {
                    CLOSED
                } else if opposing_flow > 0 {
                    0
                } else {
                    (from - here[index] + Wrapping(1)).0 as u16
                };
                cost << (2 * direction as u16)
            };
            states[index] = price(Direction::Right, right[index], flow[index][0])
                | price(Direction::Down, down[index], flow[index][1])
                | price(Direction::Left, left[index], -left_flow[index][0])
                | price(Direction::Up, up[index], -up_flow[index][1]);
        }
    }

    /// Reaches the nodes that have a free arc to `node`.
    #[inline]
    fn expand(&mut self, level: &mut Level, node: usize, distance: i32, layer: u32) {
        self.labels[node] = layer;
        if node == DRAIN {
            for &cell in &level.linked {
                let cell = cell as usize;
                if level.links[cell].to_drain > 0 && !self.is_reached(cell) {
                    self.offer(cell, distance, level.rise(DRAIN, cell));
                }
            }
            return;
        }
        if !level.linked.is_empty() && !self.is_reached(DRAIN) && level.links[node].from_drain > 0 {
            match level.rise(node, DRAIN) {
                0 => self.meet_drain(level, node),
                cost => self.offer(node | FROM_DRAIN as usize, distance, cost),
            }
        }
        let state = self.states[node];
        let mut is_on_border = false;
        for direction in Direction::ALL {
            let (from, cost) = (
                level.layout.neighbour(node, direction),
                reduced_cost(state, direction),
            );
            is_on_border |= (cost != 0) & (cost != CLOSED) & !self.is_reached(from);
            self.reach_if(cost == 0, from);
        }
        self.border[self.border_length] = node as u32;
        self.border_length += usize::from(is_on_border);
    }

    /// The drain's arc to `cell` has become free. While the drain has excess to fill such arcs, the
    /// search fills them and goes on without it. Stopping at the first would win back only the
    /// nearest spare token, and in a maze take a round for each.
    #[inline]
    fn meet_drain(&mut self, level: &mut Level, cell: usize) {
        let amount = level.links[cell].from_drain;
        if level.excess[DRAIN] > amount && !self.is_reached(DRAIN) {
            level.drain(cell, -amount);
        } else {
            self.reach_if(true, DRAIN);
        }
    }

    /// Once a flood has ended, offers the costly steps into it from the cells it has not reached.
    #[inline]
    fn look_over_border(&mut self, level: &Level, distance: i32) {
        for index in 0..std::mem::take(&mut self.border_length) {
            let cell = self.border[index] as usize;
            for direction in Direction::ALL {
                let from = level.layout.neighbour(cell, direction);
                let cost = reduced_cost(self.states[cell], direction);
                if (cost != CLOSED) & !self.is_reached(from) {
                    self.offer(from, distance, cost.into());
                }
            }
        }
    }

    fn offer(&mut self, node: usize, distance: i32, cost: i32) {
        if cost == 0 {
            self.reach_if(true, node);
        } else {
            self.waiting
                .entry(distance + cost)
                .or_default()
                .push(node as u32);
        }
    }

    #[inline]
    fn is_reached(&self, node: usize) -> bool {
        self.states[node] >= REACHED
    }

    #[inline]
    fn reach_if(&mut self, condition: bool, node: usize) {
        let is_new = condition & !self.is_reached(node);
        self.queue[self.reached] = node as u32;
        self.reached += usize::from(is_new);
        self.states[node] |= u16::from(is_new) * REACHED;
    }
}
