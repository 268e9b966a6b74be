//! Cuts a graph into runs of consecutive nodes that threads can work on apart.

use std::ops::{Index, IndexMut, Range};

use super::graph::{self, Graph, Slot};
use crate::mcmf::width::{Integer, Width};

/// A stretch of a list, indexed as the whole list is.
pub(super) struct Window<'a, Item> {
    start: u32,
    items: &'a mut [Item],
}

impl<'a, Item> Window<'a, Item> {
    /// Successive windows of `length` items; the last may be shorter.
    pub fn chunks(items: &'a mut [Item], length: usize) -> impl Iterator<Item = Self> {
        let chunks = (0..).step_by(length).zip(items.chunks_mut(length));
        chunks.map(|(start, items): (usize, _)| Self {
            start: start as u32,
            items,
        })
    }

    pub fn indices(&self) -> Range<u32> {
        self.start..self.start + self.items.len() as u32
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> Option<&Item> {
        self.items.get(index.wrapping_sub(self.start) as usize)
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

/// Some nodes with their slots. Flow may move only between two of them.
pub(super) struct Block<'a, W: Width> {
    first: &'a [u32],
    pub slots: Window<'a, Slot<W::Value>>,
    pub excess: Window<'a, W::Sum>,
}

impl<'a, W: Width> Block<'a, W> {
    /// Successive blocks of `length` nodes.
    pub fn chunks(graph: &'a mut Graph<W>, length: usize) -> impl Iterator<Item = Self> {
        let (first, mut rest) = (&graph.first[..], &mut graph.slots[..]);
        Window::chunks(&mut graph.excess, length).map(move |excess| {
            let nodes = excess.indices();
            let (start, end) = (first[nodes.start as usize], first[nodes.end as usize]);
            let items;
            (items, rest) = std::mem::take(&mut rest).split_at_mut((end - start) as usize);
            Self {
                first,
                slots: Window { start, items },
                excess,
            }
        })
    }

    #[inline(always)]
    pub fn places(&self, node: u32) -> Range<u32> {
        self.first[node as usize]..self.first[node as usize + 1]
    }

    /// Moves a positive `amount` along the slot at `place`, and returns whether that fills it.
    #[inline(always)]
    pub fn shift(&mut self, place: u32, amount: W::Value) -> bool {
        graph::shift(self.slots.items, self.slots.start, place, amount)
    }

    /// Lets each excess fill the deficits next to it, which costs far less than any search.
    pub fn serve_neighbours(&mut self) {
        for node in self.excess.indices() {
            let mut excess = self.excess[node];
            for place in self.places(node) {
                if excess <= W::Sum::ZERO {
                    break;
                }
                let Slot { head, room, .. } = self.slots[place];
                let deficit = self
                    .excess
                    .get(head)
                    .map_or(W::Sum::ZERO, |&excess| -excess);
                let amount = excess.min(deficit).min(room.cast());
                if amount > W::Sum::ZERO {
                    self.shift(place, amount.cast());
                    self.excess[head] += amount;
                    excess -= amount;
                }
            }
            self.excess[node] = excess;
        }
    }
}
