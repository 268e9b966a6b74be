//! The queue of a price update: nodes by how far they rise, never less than the last one taken.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const END: u32 = u32::MAX;

/// A bucket for each small rise (Dial, 1969), and a heap for the rest. With the heap alone, as in
/// [`Dijkstra`](crate::mcmf::Dijkstra), the solves that scale take a third longer.
pub(super) struct Buckets {
    /// The newest entry of each bucket.
    buckets: Vec<u32>,
    /// A node, and the next entry of its bucket.
    entries: Vec<(u32, u32)>,
    /// Only the buckets from `first` to `last` hold entries.
    first: usize,
    last: usize,
    far: BinaryHeap<Reverse<(i32, u32)>>,
}

impl Buckets {
    pub fn new(nodes: usize) -> Self {
        Self {
            buckets: vec![END; nodes + 256],
            entries: Vec::new(),
            first: 0,
            last: 0,
            far: BinaryHeap::new(),
        }
    }

    pub fn clear(&mut self) {
        self.buckets[..=self.last].fill(END);
        self.entries.clear();
        self.far.clear();
        (self.first, self.last) = (0, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, rise: i32, node: u32) {
        let Some(bucket) = self.buckets.get_mut(rise as usize) else {
            return self.far.push(Reverse((rise, node)));
        };
        let next = std::mem::replace(bucket, self.entries.len() as u32);
        self.entries.push((node, next));
        self.last = self.last.max(rise as usize);
    }

    /// The least rise, and its node.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(i32, u32)> {
        while self.first <= self.last {
            if let Some(&(node, next)) = self.entries.get(self.buckets[self.first] as usize) {
                self.buckets[self.first] = next;
                return Some((self.first as i32, node));
            }
            self.first += 1;
        }
        self.far.pop().map(|Reverse(entry)| entry)
    }
}
