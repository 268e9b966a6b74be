//! A set of nodes whose size does not depend on what a header declares.

use crate::base::NodeId;

/// One bit for each node up to the highest that is in the set.
#[derive(Default)]
pub(super) struct NodeSet(Vec<u64>);

impl NodeSet {
    pub(super) fn contains(&self, node: NodeId) -> bool {
        self.0
            .get(node.index() / 64)
            .is_some_and(|word| word >> (node.index() % 64) & 1 == 1)
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Returns whether the node is new.
    pub(super) fn insert(&mut self, node: NodeId) -> bool {
        let is_new = !self.contains(node);
        self.0.resize(self.0.len().max(node.index() / 64 + 1), 0);
        self.0[node.index() / 64] |= 1 << (node.index() % 64);
        is_new
    }
}
