//! Gathers plain arcs, so that a network's columns check their width once a batch, not once an arc.

use crate::base::NodeId;
use crate::network::{Column, Network, UNLIMITED};

/// Small enough to stay in the first-level cache.
const SIZE: usize = 256;

pub(super) struct Batch {
    length: usize,
    tails: [NodeId; SIZE],
    heads: [NodeId; SIZE],
    lowers: [i64; SIZE],
    rooms: [i64; SIZE],
    costs: [i64; SIZE],
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            length: 0,
            tails: [NodeId(0); SIZE],
            heads: [NodeId(0); SIZE],
            lowers: [0; SIZE],
            rooms: [0; SIZE],
            costs: [0; SIZE],
        }
    }
}

impl Batch {
    /// Takes the fields of a `p min` arc, each below 10¹⁸ in size, unless `network` would refuse it.
    #[inline(always)]
    pub(super) fn push(&mut self, network: &mut Network, nodes: usize, fields: [i64; 5]) -> bool {
        let [tail, head, lower, capacity, cost] = fields;
        let (tail, head) = ((tail - 1) as u64, (head - 1) as u64);
        let room = match capacity - lower {
            room @ 0.. => room,
            _ if capacity == -1 => UNLIMITED as i64,
            _ => return false,
        };
        if tail.max(head) >= nodes as u64 {
            return false;
        }
        if self.length >= SIZE {
            self.flush(network);
        }
        let at = self.length % SIZE;
        (self.tails[at], self.heads[at]) = (NodeId(tail as u32), NodeId(head as u32));
        (self.lowers[at], self.rooms[at], self.costs[at]) = (lower, room, cost);
        self.length += 1;
        true
    }

    /// Moves the arcs to the end of `network`.
    #[inline(never)]
    pub(super) fn flush(&mut self, network: &mut Network) {
        let length = std::mem::take(&mut self.length);
        network.tails.extend_from_slice(&self.tails[..length]);
        network.heads.extend_from_slice(&self.heads[..length]);
        append(&mut network.lowers, &self.lowers[..length]);
        append(&mut network.rooms, &self.rooms[..length]);
        append(&mut network.costs, &self.costs[..length]);
    }
}

fn append(column: &mut Column, values: &[i64]) {
    // Without an early exit, these tests vectorise.
    let bits = |offset: i64| values.iter().fold(0, |bits, value| bits | (value + offset));
    match column {
        Column::Zeros(count) if bits(0) == 0 => *count += values.len(),
        Column::Narrow(narrow) if bits(1 << 31) >> 32 == 0 => {
            narrow.extend(values.iter().map(|&value| value as i32));
        }
        Column::Medium(medium) => medium.extend_from_slice(values),
        _ => values.iter().for_each(|&value| column.push(value.into())),
    }
}
