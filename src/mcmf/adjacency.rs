//! A list for each node, all in one allocation.

pub(crate) struct Adjacency<Item> {
    first: Vec<u32>,
    items: Vec<Item>,
}

impl<Item: Copy> Adjacency<Item> {
    /// Groups `entries` by their node, keeping their order, with a counting sort.
    pub fn new(nodes: usize, entries: impl Iterator<Item = (usize, Item)> + Clone) -> Self {
        // Counts go two places up, so that filling leaves each node's start in its own place.
        let mut first = vec![0u32; nodes + 2];
        entries.clone().for_each(|(node, _)| first[node + 2] += 1);
        for node in 0..nodes {
            first[node + 2] += first[node + 1];
        }
        let filler = entries.clone().next();
        let mut items = filler.map_or(Vec::new(), |(_, item)| {
            vec![item; first[nodes + 1] as usize]
        });
        entries.for_each(|(node, item)| {
            items[first[node + 1] as usize] = item;
            first[node + 1] += 1;
        });
        Self { first, items }
    }

    #[inline(always)]
    pub fn of(&self, node: usize) -> &[Item] {
        &self.items[self.first[node] as usize..self.first[node + 1] as usize]
    }
}
