//! Cuts a graph into runs of consecutive nodes that threads can work on apart.

use std::ops::{Index, IndexMut, Range};

use super::graph::{Graph, NODE_STEPS};
use crate::mcmf::residual::{ResidualArc, push_within};
use crate::mcmf::width::{Integer, Width};

/// A stretch of a list, indexed as the whole list is.
pub(super) struct Window<'a, Item> {
    start: u32,
    items: &'a mut [Item],
}

impl<'a, Item> Window<'a, Item> {
    pub fn new(items: &'a mut [Item]) -> Self {
        Self { start: 0, items }
    }

    /// Splits off the items before the index `end`.
    pub fn take_until(&mut self, end: u32) -> Self {
        let (items, start);
        (items, self.items) =
            std::mem::take(&mut self.items).split_at_mut((end - self.start) as usize);
        (start, self.start) = (self.start, end);
        Self { start, items }
    }

    pub fn indices(&self) -> Range<u32> {
        self.start..self.start + self.items.len() as u32
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> Option<&Item> {
        self.items.get(index.wrapping_sub(self.start) as usize)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: u32) -> Option<&mut Item> {
        self.items.get_mut(index.wrapping_sub(self.start) as usize)
    }

    #[inline(always)]
    pub fn slice(&self, indices: Range<u32>) -> &[Item] {
        &self.items[(indices.start - self.start) as usize..(indices.end - self.start) as usize]
    }
}

impl<Item> Index<u32> for Window<'_, Item> {
    type Output = Item;

    #[inline(always)]
    fn index(&self, index: u32) -> &Item {
        &self.items[(index - self.start) as usize]
    }
}

impl<Item> IndexMut<u32> for Window<'_, Item> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut Item {
        &mut self.items[(index - self.start) as usize]
    }
}

/// Some nodes with their arcs. Flow may move only between two of them.
pub(super) struct Block<'a, W: Width> {
    first: &'a [u32],
    pub arcs: Window<'a, ResidualArc<W::Value, ()>>,
    pub excess: Window<'a, W::Sum>,
}

impl<'a, W: Width> Block<'a, W> {
    /// The whole graph.
    pub fn new(graph: &'a mut Graph<W>) -> Self {
        Self {
            first: &graph.residual.first,
            arcs: Window::new(&mut graph.residual.arcs),
            excess: Window::new(&mut graph.excess),
        }
    }

    /// Splits off the nodes before `end`.
    pub fn take_until(&mut self, end: u32) -> Self {
        Self {
            first: self.first,
            arcs: self.arcs.take_until(self.first[end as usize]),
            excess: self.excess.take_until(end),
        }
    }

    /// The steps of one pass over it; at least 1.
    pub fn size(&self) -> u64 {
        1 + self.arcs.items.len() as u64 + NODE_STEPS as u64 * self.excess.items.len() as u64
    }

    #[inline(always)]
    pub fn positions(&self, node: u32) -> Range<u32> {
        self.first[node as usize]..self.first[node as usize + 1]
    }

    /// Moves a positive `amount` along the arc at `position`, and returns whether that saturates it.
    #[inline(always)]
    pub fn push(&mut self, position: u32, amount: W::Value) -> bool {
        push_within(self.arcs.items, self.arcs.start, position, amount)
    }

    /// Lets each excess fill the deficits next to it, which costs far less than any search.
    pub fn serve_neighbours(&mut self) {
        for node in self.excess.indices() {
            let mut excess = self.excess[node];
            for position in self.positions(node) {
                if excess <= W::Sum::ZERO {
                    break;
                }
                let ResidualArc { head, capacity, .. } = self.arcs[position];
                let deficit = self
                    .excess
                    .get(head)
                    .map_or(W::Sum::ZERO, |&excess| -excess);
                let amount = excess.min(deficit).min(capacity.cast());
                if amount > W::Sum::ZERO {
                    self.push(position, amount.cast());
                    self.excess[head] += amount;
                    excess -= amount;
                }
            }
            self.excess[node] = excess;
        }
    }
}
